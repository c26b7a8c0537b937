/* Special rules of the intrinsics for garbage collection and deoptimisation. */
#include "ir/intrinsics/statepoint.h"
#include "verify/intrinsics/site.h"
#include "verify/module/attributes.h"

static void require_collector(const Site *s) {
    site_require(s, s->v->function->gc.id, WHOLE_CALL,
                 "is in a function that names no collector with 'gc'");
}

static void check_gcroot(const Site *s) {
    require_collector(s);
    if (!site_require_alloca(s, 0) ||
        !site_require(s, value_is_constant(site_value(s, 1)), 1, "must be a constant"))
        return;
    site_require(s,
                 type_is_pointer(s->m, value_inst(s->m, site_object(s, 0))->element_type) ||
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

void check_collector_intrinsic(const Site *s) {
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
        break;
    }
}
