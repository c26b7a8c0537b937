/* Special rules of the intrinsics for memory, frames, garbage collection and coroutines. */
#include "ir/statepoint.h"
#include "verify/attributes.h"
#include "verify/intrinsics/site.h"
#include "verify/metadata/metadata.h"

static Value stripped(const Site *s, int argument) {
    return value_strip_casts(s->m, site_value(s, argument));
}

static bool require_alloca(const Site *s, int argument) {
    return site_require(s, value_is_inst(s->m, stripped(s, argument), OP_ALLOCA), argument,
                        "must be an alloca");
}

static void require_collector(const Site *s) {
    site_require(s, s->v->function->gc.id, WHOLE_CALL,
                 "is in a function that names no collector with 'gc'");
}

static void check_lifetime(const Site *s) {
    const Module *m = s->m;
    Value object = site_value(s, 0);
    site_require(s,
                 value_is_inst(m, object, OP_ALLOCA) || constant_is(m, object, CONST_POISON) ||
                     value_intrinsic_call(m, object, INTRINSIC_STRUCTURED_ALLOCA),
                 0, "must be an alloca or poison");
}

static void check_element_atomic(const Site *s, int pointers) {
    uint64_t size = site_number(s, 3);
    if (!site_is_literal(s, 3) || !site_require(s, size && !(size & (size - 1)), 3,
                                                "is the element size, and must be a power of two"))
        return;
    for (int i = 0; i < pointers; i++) {
        const Attr *align = attr_set_find(
            s->m, attr_list_param(s->m, inst_call(s->m, s->inst)->attrs, (uint32_t)i), ATTR_ALIGN);
        site_require(s, align && align->number >= size, i,
                     "needs an 'align' of at least the element size");
    }
}

static void check_gcroot(const Site *s) {
    require_collector(s);
    if (!require_alloca(s, 0) ||
        !site_require(s, value_is_constant(site_value(s, 1)), 1, "must be a constant"))
        return;
    site_require(s,
                 type_is_pointer(s->m, value_inst(s->m, stripped(s, 0))->element_type) ||
                     !constant_is_zero(s->m, site_value(s, 1)),
                 1, "cannot be null, since the alloca holds no pointer");
}

/* The type of the function that a statepoint wraps, or NULL. */
static const Type *wrapped_type(const Module *m, const Inst *statepoint) {
    const Attr *attr = call_param_attr(m, statepoint, 2, ATTR_ELEMENTTYPE);
    return attr && type_kind(m, attr->type) == TYPE_FUNCTION ? type_get(m, attr->type) : NULL;
}

static void check_statepoint(const Site *s) {
    enum { FIRST_WRAPPED = 5 };
    const Module *m = s->m;
    const Type *target = wrapped_type(m, s->inst);
    Effects effects = attr_set_effects(m, attr_list_get(m, inst_call(m, s->inst)->attrs)->function);
    uint64_t count = site_number(s, 3);
    site_require(
        s,
        inst_call(m, s->inst)->bundles.count ||
            (effects & effects_everywhere(ACCESS_WRITE) && effects_with(effects, PLACE_ARGMEM, 0)),
        WHOLE_CALL, "must be free to read and write all memory");
    site_require_at_most(s, 1, INT32_MAX);
    site_require_at_most(s, 4, 3);
    if (!site_require(s, target, 2, "needs 'elementtype' with the type of the function") ||
        !site_require(s,
                      target->flags & TYPE_VARARG ? count >= target->members.count
                                                  : count == target->members.count,
                      3, "must be the number of arguments that the wrapped function takes") ||
        !site_require(s, !(target->flags & TYPE_VARARG) || target->element.id == TYPE_VOID, 2,
                      "is variadic, and so must return void") ||
        !site_require(s, s->count == FIRST_WRAPPED + count + 2, WHOLE_CALL,
                      "must end in the wrapped arguments and two zeros"))
        return;
    for (uint32_t i = 0; i < target->members.count; i++)
        site_require(s, site_type(s, (int)(FIRST_WRAPPED + i)).id == type_member(m, target, i).id,
                     (int)(FIRST_WRAPPED + i),
                     "has another type than that parameter of the wrapped function");
    for (int i = (int)s->count - 2; i < (int)s->count; i++)
        site_require(s, site_is_literal(s, i) && !site_number(s, i), i,
                     "must be 0: such values go in operand bundles");
}

/* NULL if there is nothing more to check. */
static const Inst *require_statepoint(const Site *s) {
    const Inst *statepoint = statepoint_of(s->m, site_value(s, 0));
    if (value_kind(site_value(s, 0)) == VALUE_CONSTANT &&
        (s->row == INTRINSIC_EXPERIMENTAL_GC_RESULT ||
         constant_is_undefined(s->m, site_value(s, 0))))
        return NULL;
    return site_require(s, statepoint, 0, "must be the token of a statepoint") &&
                   inst_fits_intrinsic(s->v, statepoint)
               ? statepoint
               : NULL;
}

static void check_gc_result(const Site *s) {
    const Inst *statepoint = require_statepoint(s);
    const Type *target = statepoint ? wrapped_type(s->m, statepoint) : NULL;
    site_require(s, !target || target->element.id == s->inst->type.id, WHOLE_CALL,
                 "gives another type than the wrapped function returns");
}

static void check_relocate(const Site *s) {
    const Module *m = s->m;
    if (!site_require(s, type_is_pointer(m, site_lane(s, WHOLE_CALL)), WHOLE_CALL,
                      "must give a pointer or a vector of them") ||
        !require_statepoint(s))
        return;
    const Inst *pad = value_inst(m, site_value(s, 0));
    if (pad->opcode == OP_LANDINGPAD && s->v->has_flow)
        site_require(s,
                     s->v->flow.blocks.items[flow_block_of(&s->v->flow, site_value(s, 0))]
                             .predecessors.count == 1,
                     0, "is a landing pad that more than one invoke shares");
    for (int i = 1; i <= 2; i++)
        if (!site_is_literal(s, i) ||
            !site_require(
                s,
                type_is_pointer(m, type_scalar(m, value_type(m, statepoint_relocated(
                                                                    m, s->inst, (uint32_t)i)))),
                i, "must pick a pointer among the statepoint's live values"))
            return;
    TypeId derived = value_type(m, statepoint_relocated(m, s->inst, 2));
    site_require(s,
                 type_scalar(m, derived).id == site_lane(s, WHOLE_CALL).id &&
                     (type_kind(m, derived) == TYPE_VECTOR) ==
                         (site_record(s, WHOLE_CALL)->kind == TYPE_VECTOR),
                 WHOLE_CALL, "gives another kind of pointer than it relocates");
}

static void check_deoptimize(const Site *s) {
    const Inst *next = inst_next(s->v, s->inst);
    site_require(s, call_bundle(s->m, s->inst, "deopt"), WHOLE_CALL, "lacks the bundle \"deopt\"");
    if (s->row == INTRINSIC_EXPERIMENTAL_GUARD || !next || !inst_is_whole(s->v, next))
        return;
    site_require(s,
                 s->inst->type.id == type_get(s->m, s->v->function->value_type)->element.id &&
                     next->opcode == OP_RET &&
                     (!next->operands.count ||
                      inst_operand(s->m, next, 0).id == inst_value(s->m, s->inst).id),
                 WHOLE_CALL, "must be followed by a ret of its result");
}

static void check_localescape(const Site *s) {
    const Module *m = s->m;
    Span entry = body_block(s->v, 0)->insts;
    site_require(s, !s->v->block, WHOLE_CALL, "must be in the entry block");
    for (int i = 0; i < (int)s->count; i++) {
        const Inst *alloca = value_inst(m, stripped(s, i));
        bool is_static = alloca && alloca->opcode == OP_ALLOCA &&
                         constant_is_integer(m, inst_operand(m, alloca, 0)) &&
                         !(alloca->flags & FLAG_INALLOCA) &&
                         value_index(stripped(s, i)) - entry.first < entry.count;
        site_require(s, is_static || constant_is_zero(m, site_value(s, i)), i,
                     "must be an alloca of fixed size in the entry block");
    }
}

static void check_coro_id(const Site *s) {
    const Module *m = s->m;
    const Global *info = value_global(m, stripped(s, 3));
    site_require(s,
                 constant_is_zero(m, stripped(s, 3)) ||
                     (info && info->flags & GLOBAL_CONSTANT && info->value.id &&
                      !global_is_interposable(m, info) &&
                      constant_is(m, info->value, CONST_AGGREGATE)),
                 3, "must be null or a constant global that holds a struct or array");
    if (!follows_llvm_23(s->v))
        return;
    site_require(s, site_is_literal(s, 0), 0, "must be a literal alignment");
    site_require(s,
                 constant_is_zero(m, stripped(s, 1)) || value_is_inst(m, stripped(s, 1), OP_ALLOCA),
                 1, "must be null or an alloca");
    site_require(s, constant_is_zero(m, stripped(s, 2)) || value_function(m, stripped(s, 2)), 2,
                 "must be null or a function");
}

static void check_structured_gep(const Site *s) {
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

static void require_one_string(const Site *s, int argument) {
    const Node *node = md_node(s->m, site_metadata(s, argument));
    site_require(s,
                 node && node->operands.count == 1 &&
                     value_kind(node_operand(s->m, node, 0)) == VALUE_STRING,
                 argument, "must be a node that holds one string");
}

static void check_scope_declaration(const Site *s) {
    const Node *list = md_node(s->m, site_metadata(s, 0));
    if (site_require(s, list && list->operands.count == 1, 0,
                     "must be a list of exactly one scope"))
        check_scope_list(s->v, list);
}

static void check_frame_intrinsic(const Site *s) {
    const Module *m = s->m;
    const Global *global = value_global(m, stripped(s, 0));
    switch (s->row) {
    case INTRINSIC_VA_START:
        site_require(s, type_get(m, s->v->function->value_type)->flags & TYPE_VARARG, WHOLE_CALL,
                     "is in a function that is not variadic");
        break;
    case INTRINSIC_STACKPROTECTOR:
        require_alloca(s, 1);
        break;
    case INTRINSIC_LOCALESCAPE:
        check_localescape(s);
        break;
    case INTRINSIC_LOCALRECOVER:
        site_require(s, global && global->blocks.count, 0,
                     "must be a function that is defined in this module");
        break;
    case INTRINSIC_INIT_TRAMPOLINE:
        site_require(s, value_function(m, stripped(s, 1)), 1, "must be a function");
        break;
    case INTRINSIC_GET_DYNAMIC_AREA_OFFSET:
        site_require(s,
                     type_is_integer(m, s->inst->type) &&
                         site_record(s, WHOLE_CALL)->count ==
                             data_layout_pointer(&m->layout, m->layout.alloca_space)->bits,
                     WHOLE_CALL, "must give an integer as wide as a stack pointer");
        break;
    case INTRINSIC_SPONENTRY:
        site_require(s,
                     !follows_llvm_23(s->v) ||
                         site_record(s, WHOLE_CALL)->count == m->layout.alloca_space,
                     WHOLE_CALL, "must give a pointer in the address space of the stack");
        break;
    case INTRINSIC_THREADLOCAL_ADDRESS:
        site_require(s, value_global(m, site_value(s, 0)) && global->tls_model, 0,
                     "must be a thread_local global");
        break;
    case INTRINSIC_CALL_PREALLOCATED_SETUP:
        site_require(s, site_is_literal(s, 0), 0, "must be a literal");
        break;
    case INTRINSIC_CALL_PREALLOCATED_ARG:
        site_require(s, call_has_attr(m, s->inst, ATTR_PREALLOCATED), WHOLE_CALL,
                     "lacks the attribute 'preallocated'");
        /* fall through */
    case INTRINSIC_CALL_PREALLOCATED_TEARDOWN:
        site_require(s,
                     value_intrinsic_call(m, site_value(s, 0), INTRINSIC_CALL_PREALLOCATED_SETUP),
                     0, "must be the token of llvm.call.preallocated.setup");
        break;
    case INTRINSIC_CALLBR_LANDINGPAD:
        site_require(s, value_is_inst(m, site_value(s, 0), OP_CALLBR), 0,
                     "must be the result of a callbr");
        break;
    case INTRINSIC_EH_EXCEPTIONCODE:
    case INTRINSIC_EH_EXCEPTIONPOINTER:
        site_require(s, value_is_inst(m, site_value(s, 0), OP_CATCHPAD), 0, "must be a catchpad");
        break;
    default:
        break;
    }
}

static void check_callbr_landingpad(const Site *s) {
    const Verifier *v = s->v;
    const Inst *callbr = value_inst(s->m, site_value(s, 0));
    if (!v->has_flow || !callbr || callbr->opcode != OP_CALLBR)
        return;
    uint32_t home = flow_block_of(&v->flow, site_value(s, 0));
    bool is_target = false;
    for (uint32_t i = callbr->operands.count - inst_successor_count(s->m, callbr) + 1;
         i < callbr->operands.count; i++)
        is_target |= body_block_index(v, inst_operand(s->m, callbr, i)) == v->block;
    FOR_SPAN (i, v->flow.blocks.items[v->block].predecessors)
        is_target &= v->flow.edges.items[i] == home;
    site_require(s,
                 is_target && s->inst == &s->m->insts.items[body_block(v, v->block)->insts.first],
                 WHOLE_CALL,
                 "must be first in a block that only its callbr jumps to, as an indirect target");
}

static void check_collector_intrinsic(const Site *s) {
    switch (s->row) {
    case INTRINSIC_GCROOT:
        check_gcroot(s);
        break;
    case INTRINSIC_GCREAD:
    case INTRINSIC_GCWRITE:
        require_collector(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GC_STATEPOINT:
        require_collector(s);
        check_statepoint(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GC_RESULT:
        require_collector(s);
        check_gc_result(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GC_RELOCATE:
        check_relocate(s);
        break;
    case INTRINSIC_EXPERIMENTAL_GUARD:
    case INTRINSIC_EXPERIMENTAL_DEOPTIMIZE:
        check_deoptimize(s);
        break;
    case INTRINSIC_EXPERIMENTAL_PATCHPOINT:
        site_require(s,
                     inst_call(s->m, s->inst)->convention != CC_ANYREG ||
                         !type_is_aggregate(s->m, s->inst->type),
                     WHOLE_CALL, "is anyregcc, and so cannot give an aggregate");
        break;
    default:
        check_frame_intrinsic(s);
    }
}

void check_runtime_intrinsic(const Site *s) {
    const Module *m = s->m;
    switch (s->row) {
    case INTRINSIC_LIFETIME_START:
    case INTRINSIC_LIFETIME_END:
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
        site_require_at_most(s, 1, 1);
        site_require_at_most(s, 2, 3);
        site_require_at_most(s, 3, 1);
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
        require_one_string(s, 0);
        break;
    case INTRINSIC_RELOC_NONE:
        site_require(s, value_kind(site_metadata(s, 0)) == VALUE_STRING, 0,
                     "must be a metadata string");
        break;
    case INTRINSIC_PTRAUTH_AUTH_WITH_PC_AND_RESIGN:
        site_require_at_most(s, 1, 1);
        break;
    case INTRINSIC_CORO_ID:
        check_coro_id(s);
        break;
    case INTRINSIC_CORO_BEGIN:
        site_require(s,
                     !follows_llvm_23(s->v) ||
                         (value_inst(m, site_value(s, 0)) &&
                          text_starts_with(intrinsic_name((IntrinsicId){
                                               inst_intrinsic(m, value_inst(m, site_value(s, 0)))}),
                                           "coro.id")),
                     0, "must be the token of llvm.coro.id");
        break;
    case INTRINSIC_EXPERIMENTAL_CONVERGENCE_ENTRY:
    case INTRINSIC_EXPERIMENTAL_CONVERGENCE_ANCHOR:
    case INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP:
        s->v->uses.convergence = true;
        break;
    case INTRINSIC_CALLBR_LANDINGPAD:
        check_callbr_landingpad(s);
        /* fall through */
    default:
        check_collector_intrinsic(s);
    }
}
