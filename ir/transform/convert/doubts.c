/* What only the parser judges. Most of what it refuses by release has a step, and the verifier
 * knows the rest of a release's rules. This finds the few things that neither sees. None is common
 * in a compiler's output, and to find one costs only the time of reading the print. */
#include "ir/transform/convert/converter.h"

static bool layout_is_refused(const Converter *c) {
    Module *scratch = module_create(c->m->source, (Dialect){.release = (uint8_t)c->to});
    Diagnostics findings = {0};
    data_layout_parse(scratch, string_get(c->m, c->m->layout_string), 0, &findings);
    bool is_refused = findings.list.count;
    diagnostics_free(&findings);
    module_free(scratch);
    return is_refused;
}

/* Scalable aggregates, structs that may hold themselves, labels as parameters, and target types,
 * whose parameters each release checks in its own way. */
static bool has_doubtful_type(const Module *m) {
    for (const Type *type = m->types.items + 1; type < m->types.items + m->types.count; type++) {
        bool is_aggregate = type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
        bool is_plain = (type->traits & (TRAIT_SIZED | TRAIT_HOLDS_SCALABLE)) == TRAIT_SIZED;
        if (type->kind == TYPE_TARGET ||
            (is_aggregate && !is_plain && !(type->flags & TYPE_OPAQUE)))
            return true;
        FOR_SPAN (i, type->members)
            if (m->type_members.items[i].id == TYPE_LABEL)
                return true;
    }
    return false;
}

static bool has_doubtful_constant(const Module *m) {
    for (uint32_t i = 1; i < m->constants.count; i++) {
        const Constant *constant = &m->constants.items[i];
        if (constant->kind == CONST_PTRAUTH ||
            type_has_trait(m, constant->element_type, TRAIT_HOLDS_SCALABLE))
            return true;
    }
    return false;
}

static bool has_doubtful_attribute(const Converter *c) {
    const Module *m = c->m;
    bool refuses_element_type = !release_has(c->to, FEATURE_ELEMENTTYPE_RESULT);
    bool refuses_stack_alignment = !release_has(c->to, FEATURE_ALIGNSTACK_RESULT);
    for (uint32_t i = 1; i < m->attr_lists.count; i++) {
        AttrSetId result = m->attr_lists.items[i].result;
        if ((refuses_element_type && attr_set_has(m, result, ATTR_ELEMENTTYPE)) ||
            (refuses_stack_alignment && attr_set_has(m, result, ATTR_ALIGNSTACK)))
            return true;
    }
    return false;
}

static bool has_doubtful_function(const Module *m) {
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].flags & GLOBAL_RETIRED)
            return true;
    return false;
}

bool needs_parser(Converter *c) {
    types_measure_all(c->m);
    return c->has_merged_types || layout_is_refused(c) || has_doubtful_type(c->m) ||
           has_doubtful_constant(c->m) || has_doubtful_attribute(c) || has_doubtful_function(c->m);
}
