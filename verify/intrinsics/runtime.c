/* Special rules of the intrinsics for memory, aliasing and registers. */
#include "verify/attributes/attributes.h"
#include "verify/intrinsics/site.h"
#include "verify/metadata/metadata.h"

enum { HIGHEST_LOCALITY = 3 };

static void check_lifetime(const IntrinsicCall *s) {
    const Module *m = s->m;
    Value object = site_value(s, 0);
    site_require(s,
                 value_is_inst(m, object, OP_ALLOCA) || constant_is(m, object, CONST_POISON) ||
                     value_intrinsic_call(m, object, INTRINSIC_STRUCTURED_ALLOCA),
                 0, "must be an alloca or poison");
}

static void check_element_atomic(const IntrinsicCall *s, int pointers) {
    uint64_t size = site_number(s, 3);
    if (!site_is_literal(s, 3) || !site_require(s, size && !(size & (size - 1)), 3,
                                                "is the element size, and must be a power of two"))
        return;
    site_require(s,
                 !(site_number(s, 2) & (size - 1)) ||
                     release_allows(s->v, FEATURE_PARTIAL_ATOMIC_ELEMENT),
                 2, "must be a multiple of the element size");
    for (int i = 0; i < pointers; i++) {
        const Attr *align = attr_set_find(
            s->m, attr_list_param(s->m, inst_call(s->m, s->inst)->attrs, (uint32_t)i), ATTR_ALIGN);
        site_require(s, align && align->number >= size, i,
                     "needs an 'align' of at least the element size");
    }
}

static void check_structured_gep(const IntrinsicCall *s) {
    const Module *m = s->m;
    if (!site_require_element_type(s, 0))
        return;
    TypeId type = call_param_attr(m, s->inst, 0, ATTR_ELEMENTTYPE)->type;
    for (int i = 1; i < (int)s->count && type.id; i++) {
        if (type_kind(m, type) == TYPE_STRUCT)
            type = site_is_literal(s, i) ? type_member_at(m, type, site_number(s, i)) : NO_TYPE;
        else
            type = type_part(m, type, 0);
        site_require(s, type.id && type_is_integer(m, site_type(s, i)), i,
                     "must be an integer that picks a part of the type before it");
    }
}

static void check_scope_declaration(const IntrinsicCall *s) {
    const Node *list = md_node(s->m, site_metadata(s, 0));
    if (site_require(s, list && list->operands.count == 1, 0,
                     "must be a list of exactly one scope"))
        check_scope_list(s->v, list);
}

void check_runtime_intrinsic(const IntrinsicCall *s) {
    const Module *m = s->m;
    switch (s->row) {
    case INTRINSIC_LIFETIME_START:
    case INTRINSIC_LIFETIME_END:
        if (release_allows(s->v, FEATURE_SIZELESS_LIFETIME))
            check_lifetime(s);
        break;
    case INTRINSIC_MEMCPY_ELEMENT_UNORDERED_ATOMIC:
    case INTRINSIC_MEMMOVE_ELEMENT_UNORDERED_ATOMIC:
    case INTRINSIC_MEMSET_ELEMENT_UNORDERED_ATOMIC:
        check_element_atomic(s, s->row == INTRINSIC_MEMSET_ELEMENT_UNORDERED_ATOMIC ? 1 : 2);
        break;
    case INTRINSIC_EXPERIMENTAL_MEMSET_PATTERN:
        site_require(s, type_has_trait(m, site_type(s, 1), TRAIT_SIZED), 1, "must have a size");
        break;
    case INTRINSIC_PREFETCH:
        site_require_flag(s, 1);
        site_require_at_most(s, 2, HIGHEST_LOCALITY);
        if (release_allows(s->v, FEATURE_PREFETCH_CACHE_RULE))
            site_require_flag(s, 3);
        break;
    case INTRINSIC_INVARIANT_START:
        site_require(s, !site_is_literal(s, 0) || constant_signed(m, site_value(s, 0)) >= -1, 0,
                     "must be a size, or -1");
        break;
    case INTRINSIC_PRESERVE_ARRAY_ACCESS_INDEX:
    case INTRINSIC_PRESERVE_STRUCT_ACCESS_INDEX:
        site_require_element_type(s, 0);
        break;
    case INTRINSIC_STRUCTURED_GEP:
        check_structured_gep(s);
        break;
    case INTRINSIC_STRUCTURED_ALLOCA:
        site_require(s,
                     attr_set_has(m, attr_list_get(m, inst_call(m, s->inst)->attrs)->result,
                                  ATTR_ELEMENTTYPE),
                     WHOLE_CALL, "lacks 'elementtype' on its result");
        break;
    case INTRINSIC_EXPERIMENTAL_NOALIAS_SCOPE_DECL:
        check_scope_declaration(s);
        break;
    case INTRINSIC_WRITE_VOLATILE_REGISTER:
        site_require_one_string(s, 0);
        break;
    case INTRINSIC_RELOC_NONE:
        site_require(s, value_kind(site_metadata(s, 0)) == VALUE_STRING, 0,
                     "must be a metadata string");
        break;
    case INTRINSIC_PTRAUTH_AUTH_WITH_PC_AND_RESIGN:
        site_require_flag(s, 1);
        break;
    case INTRINSIC_EXPERIMENTAL_CONVERGENCE_ENTRY:
    case INTRINSIC_EXPERIMENTAL_CONVERGENCE_ANCHOR:
    case INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP:
        s->v->uses.convergence = true;
        break;
    default:
        break;
    }
}
