/* The attributes that say where an argument must come from:
 * - 'immarg': a literal number, within any range;
 * - 'inalloca': no plain alloca;
 * - 'swifterror': a swifterror alloca or parameter;
 * - 'preallocated': the call has that bundle, or is musttail. */
#include "ir/numbers/bigint.h"
#include "verify/attributes/attributes.h"
#include "verify/calls/calls.h"

/* The pointer that a cast, an inbounds offset or a 'returned' argument leads to, or none. */
static Value step_to_origin(const Module *m, Value pointer) {
    const Inst *inst = value_inst(m, pointer);
    if (!inst || (inst->opcode == OP_GETELEMENTPTR && !(inst->flags & FLAG_INBOUNDS)))
        return NO_VALUE;
    if (opcode_keeps_object(inst->opcode))
        return inst_operand(m, inst, 0);
    for (uint32_t i = 0; opcode_is_call(inst->opcode) && i < inst_call(m, inst)->argument_count;
         i++)
        if (call_param_attr(m, inst, i, ATTR_RETURNED))
            return call_argument(m, inst, i);
    return NO_VALUE;
}

/* Each pointer on the way remembers the answer. A circle, as unreachable code may hold, ends where
 * it closes. */
static Value find_origin(Verifier *v, Value pointer) {
    ValueVector path = {0};
    Value origin = {map_get(&v->origins, pointer.id)};
    while (!origin.id) {
        *map_at(&v->origins, pointer.id) = pointer.id;
        vector_push(&path, pointer);
        Value next = step_to_origin(v->m, pointer);
        origin.id = next.id ? map_get(&v->origins, next.id) : pointer.id;
        pointer = next;
    }
    while (path.count)
        *map_at(&v->origins, vector_pop(&path).id) = origin.id;
    vector_free(&path);
    return origin;
}

/* NULL if it comes from anything else. */
static const Inst *underlying_alloca(Verifier *v, Value pointer) {
    Value origin = find_origin(v, pointer);
    return value_is_inst(v->m, origin, OP_ALLOCA) ? value_inst(v->m, origin) : NULL;
}

/* A range may wrap round, so it is all one whether numbers count as signed. */
static bool range_holds(const Module *m, const Attr *range, Value value) {
    Value low = range->bounds[0], high = range->bounds[1];
    bool is_from_low = constants_compare(m, value, low) >= 0,
         is_below_high = constants_compare(m, value, high) < 0;
    return constants_compare(m, high, low) < 0 ? is_from_low || is_below_high
                                               : is_from_low && is_below_high;
}

static bool is_literal_number(const Module *m, Value value) {
    return constant_is_integer(m, value) || constant_is(m, value, CONST_FLOAT) ||
           constant_is(m, value, CONST_WIDE_FLOAT);
}

static void check_immediate(Verifier *v, const Inst *call, uint32_t index) {
    const Module *m = v->m;
    Value value = call_argument(m, call, index);
    const Global *callee = call_callee(m, call);
    const Attr *range = call_param_attr(m, call, index, ATTR_RANGE);
    if (!callee || !(callee->flags & GLOBAL_RESERVED_NAME))
        return; /* the attribute itself is the error */
    if (!attr_set_has(m, attr_list_param(m, callee->attrs, index), ATTR_IMMARG))
        report_operand(v, call, index + 1, RULE_ATTRIBUTE,
                       "argument %u is 'immarg' on the call, but not on %s itself", index + 1,
                       show_global(v, callee));
    else if (!is_literal_number(m, value))
        report_operand(v, call, index + 1, RULE_INTRINSIC,
                       "argument %u of %s is %s, but must be a literal number", index + 1,
                       show_global(v, callee), show_value(v, value));
    else if (range && constant_is_integer(m, value) && !range_holds(m, range, value))
        report_operand(v, call, index + 1, RULE_INTRINSIC,
                       "argument %u of %s is %s, expected at least %s and below %s", index + 1,
                       show_global(v, callee), show_value(v, value),
                       show_value(v, range->bounds[0]), show_value(v, range->bounds[1]));
}

static void check_inalloca(Verifier *v, const Inst *call, uint32_t index) {
    const Inst *alloca = underlying_alloca(v, call_argument(v->m, call, index));
    if (alloca && !(alloca->flags & FLAG_INALLOCA))
        diagnostic_note_at(report_operand(v, call, index + 1, RULE_CALL,
                                          "this 'inalloca' argument comes from a plain alloca"),
                           range_opcode(alloca->loc), "write 'alloca inalloca' here");
}

static void check_swifterror(Verifier *v, const Inst *call, uint32_t index) {
    Value value = call_argument(v->m, call, index);
    const Inst *alloca = underlying_alloca(v, value);
    if (!value_is_swifterror(v, alloca ? inst_value(v->m, alloca) : value))
        report_operand(
            v, call, index + 1, RULE_CALL,
            "this 'swifterror' argument is %s, expected a swifterror alloca or parameter",
            show_value(v, value));
}

static void check_preallocated(Verifier *v, const Inst *call, uint32_t index) {
    bool has_bundle = call_bundle(v->m, call, "preallocated"),
         is_musttail = call->flags & FLAG_MUSTTAIL;
    if (has_bundle == is_musttail)
        report_operand(v, call, index + 1, RULE_CALL,
                       "a 'preallocated' argument needs either a \"preallocated\" bundle or a "
                       "musttail call, and not both");
}

static bool either_has(const Module *m, AttrSetId a, AttrSetId b, AttrKind kind) {
    return attr_set_has(m, a, kind) || attr_set_has(m, b, kind);
}

void check_literal_arguments(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++)
        if (attr_set_has(m, attr_list_param(m, call_callee(m, call)->attrs, i), ATTR_IMMARG) &&
            !value_is_broken(m, call_argument(m, call, i)))
            check_immediate(v, call, i);
}

void check_argument_origins(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    const Call *details = inst_call(m, call);
    const Global *callee = call_matching_callee(m, call);
    AttrListId declared_attrs = callee ? callee->attrs : (AttrListId){0};
    bool has_seen_preallocated = false;
    for (uint32_t i = 0; i < type_get(m, details->function_type)->members.count; i++) {
        AttrSetId own = attr_list_param(m, details->attrs, i),
                  declared = attr_list_param(m, declared_attrs, i);
        if (!own.id && !declared.id)
            continue;
        if (either_has(m, own, declared, ATTR_IMMARG))
            check_immediate(v, call, i);
        if (either_has(m, own, declared, ATTR_INALLOCA))
            check_inalloca(v, call, i);
        if (either_has(m, own, declared, ATTR_SWIFTERROR))
            check_swifterror(v, call, i);
        if (either_has(m, own, declared, ATTR_PREALLOCATED) && !has_seen_preallocated) {
            has_seen_preallocated = true;
            check_preallocated(v, call, i);
        }
    }
}
