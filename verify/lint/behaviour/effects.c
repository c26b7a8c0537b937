/* Promises about memory, across calls and through slots: mem-call-write, mem-call-read and
 * mem-captured. What a callee's own attributes forbid is reported in the callee. */
#include "verify/lint/behaviour/judge.h"

static Rule call_rule(const Demand *demand) {
    return demand->access == ACCESS_WRITE ? RULE_MEM_CALL_WRITE : RULE_MEM_CALL_READ;
}

/* One finding of each rule is enough for a call. */
static bool is_first_finding(Judge *judge, const Inst *call, const Demand *demand) {
    uint64_t key = (uint64_t)demand->access << (FACT_BITS / 2) | inst_value(judge->m, call).id;
    return !(*map_at(&judge->blamed, key))++;
}

/* `promiser` is `attribute`: "this call", "memory(none)". */
static void report_call(Judge *judge, const Inst *call, const Demand *demand, const char *promiser,
                        const char *attribute, Place promise) {
    if (!is_first_finding(judge, call, demand))
        return;
    Fact root = first_option(judge, demand->fact);
    Value target =
        root.kind == FACT_BASED ? root.base : inst_operand(judge->m, call, demand->operand);
    Diagnostic *finding = judge_report(
        judge, operand_place(judge->m, call, demand->operand), call_rule(demand),
        "%s %s %s %s, but %s is '%s'", show_actor(judge, call), access_verb(demand->access),
        value_kind(target) == VALUE_GLOBAL ? "the global" : "through", show_value(judge->v, target),
        promiser, attribute);
    note_origin(judge, finding, call, demand);
    diagnostic_note_at(finding, promise, "the attribute is here");
    diagnostic_help(finding, "remove the attribute, or widen it to allow this");
}

/* The optimiser puts a global in place of a parameter that is always given it. */
static bool is_passed(const Judge *judge, const Inst *call, Value global) {
    for (uint32_t i = 0; i < inst_call(judge->m, call)->argument_count; i++)
        if (trace_operand(&judge->trace, call, i + 1).base.id == global.id)
            return true;
    return false;
}

static unsigned effects_permission(const Judge *judge, const Inst *call, const Demand *demand,
                                   Effects effects) {
    if (demand->operand)
        return argmem_permission(effects);
    return global_permission(judge->m, effects, value_global(judge->m, demand->fact.base)) |
           (is_passed(judge, call, demand->fact.base) ? argmem_permission(effects) : 0);
}

static bool is_forbidden_in_callee(const Judge *judge, const Demand *demand, const Global *callee) {
    const Module *m = judge->m;
    Effects effects = attr_set_effects(m, global_attrs(m, callee));
    unsigned permission =
        demand->operand
            ? argmem_permission(effects) &
                  parameter_permission(m, attr_list_param(m, callee->attrs, demand->operand - 1))
            : global_permission(m, effects, value_global(m, demand->fact.base));
    return !(permission & demand->access);
}

static bool is_constant_memory(Judge *judge, Fact pointer, const void *context) {
    (void)context;
    return fact_rests_on(pointer, VALUE_GLOBAL) &&
           value_global(judge->m, pointer.base)->flags & GLOBAL_CONSTANT;
}

static void check_call_promises(Judge *judge, const Inst *call, const Demand *demand) {
    const Module *m = judge->m;
    if (all_options(judge, demand->fact, is_constant_memory, NULL))
        return;
    if (demand->operand) {
        AttrSetId attrs = argument_attrs(m, call, demand->operand - 1);
        if (!(parameter_permission(m, attrs) & demand->access))
            report_call(judge, call, demand, "this argument", parameter_promise(m, attrs),
                        place_word(inst_operand_loc(m, call, demand->operand),
                                   parameter_promise(m, attrs)));
    }
    Effects effects = attr_set_effects(m, call_attrs(m, call));
    if (effects != EFFECTS_ALL &&
        !(effects_permission(judge, call, demand, effects) & demand->access))
        report_call(judge, call, demand, "this call",
                    describe_effects(&judge->v->diagnostics, m, effects),
                    place_token(effects_loc(m, inst_call(m, call)->attrs, call->loc)));
}

static Permission permission_for(const Judge *judge, Fact pointer) {
    return promises_permission(&judge->promises,
                               pointer.kind == FACT_BASED ? pointer.base : NO_VALUE);
}

static bool is_forbidden(Judge *judge, Fact pointer, const void *context) {
    Permission permission = permission_for(judge, pointer);
    return !(permission.by_parameter & permission.by_effects & ((const Demand *)context)->access);
}

static bool is_forbidden_by_parameter(Judge *judge, Fact pointer, const void *context) {
    return !(permission_for(judge, pointer).by_parameter & ((const Demand *)context)->access);
}

static void check_caller_promises(Judge *judge, const Inst *call, const Demand *demand) {
    const Module *m = judge->m;
    const Global *function = judge->trace.function;
    if (!judge->has_promises || !all_options(judge, demand->fact, is_forbidden, demand))
        return;
    Value root = first_option(judge, demand->fact).base;
    if (all_options(judge, demand->fact, is_forbidden_by_parameter, demand)) {
        const char *word = parameter_promise(m, parameter_attrs(m, function, root));
        report_call(judge, call, demand, show_value(judge->v, root), word,
                    place_word(value_loc(m, root), word));
    } else {
        report_call(judge, call, demand, show_global(judge->v, function),
                    describe_effects(&judge->v->diagnostics, m, judge->promises.effects),
                    place_token(effects_loc(m, function->attrs, function->loc)));
    }
}

/* Whether a load or call lies on the way back from the pointer, where accesses.c loses it. */
static bool is_hidden_from_body_check(const Module *m, Value pointer) {
    enum { MOST_STEPS = 16 };
    for (unsigned i = 0; i < MOST_STEPS && value_inst(m, pointer); i++) {
        const Inst *inst = value_inst(m, pointer);
        if (!opcode_keeps_object(inst->opcode))
            return inst->opcode == OP_LOAD ||
                   (opcode_is_call(inst->opcode) && !inst_intrinsic(m, inst));
        pointer = inst_operand(m, inst, 0);
    }
    return false;
}

/* The rules for one body are always on, but only with these do they see through slots. */
static void check_own_access(Judge *judge, const Inst *inst, const Demand *demand) {
    if (!judge->has_promises || !rule_is_on(judge->v, call_rule(demand)) ||
        !all_options(judge, demand->fact, is_forbidden, demand) ||
        !is_hidden_from_body_check(judge->m, inst_operand(judge->m, inst, demand->operand)) ||
        inst_accesses_fixed_memory(judge->m, inst))
        return;
    report_broken_promise(&judge->promises, inst, demand->operand, demand->access,
                          first_option(judge, demand->fact).base,
                          all_options(judge, demand->fact, is_forbidden_by_parameter, demand));
}

void judge_effect(Judge *judge, const Inst *inst, const Demand *demand) {
    const Module *m = judge->m;
    const Inst *origin = value_inst(m, demand->origin);
    if (demand->flags & DEMAND_UNOBSERVED)
        return;
    if (origin == inst) {
        check_own_access(judge, inst, demand);
        return;
    }
    const Global *callee = trace_callee(&judge->trace, inst).function;
    bool is_sure = demand->certainty == CERTAINTY_SURE ||
                   call_has(m, inst, callee, ATTR_WILLRETURN) ||
                   function_has(m, judge->trace.function, ATTR_WILLRETURN);
    if (!is_sure || is_forbidden_in_callee(judge, demand, callee) ||
        inst_accesses_fixed_memory(m, origin))
        return;
    check_call_promises(judge, inst, demand);
    check_caller_promises(judge, inst, demand);
}

/* The two halves of captures(...). */
typedef enum { ROUTE_ELSEWHERE, ROUTE_RESULT } Route;

static bool forbids_capture(const Module *m, AttrSetId attrs, Route route) {
    return attr_set_has(m, attrs, ATTR_CAPTURES) && !attrs_pass_a_copy(m, attrs) &&
           attr_set_find(m, attrs, ATTR_CAPTURES)->pair[route] == CAPTURE_NONE;
}

/* A parameter of the function in hand that the pointer may be, and that must not escape this way.
 */
static Value uncapturable_parameter(const Judge *judge, Fact pointer, Route route) {
    Options options = trace_options(&judge->trace, pointer);
    for (uint32_t i = 0; i < options.count; i++) {
        Fact option = options.items[i];
        if (fact_rests_on(option, VALUE_ARGUMENT) &&
            forbids_capture(judge->m, parameter_attrs(judge->m, judge->trace.function, option.base),
                            route))
            return option.base;
    }
    return NO_VALUE;
}

static Place captures_place(Loc loc) {
    Place place = place_word(loc, "captures");
    place.synonym = "nocapture";
    return place;
}

static Diagnostic *note_captures(Diagnostic *finding, Loc loc) {
    diagnostic_note_at(finding, captures_place(loc), "the attribute is here");
    return diagnostic_help(finding, "remove the attribute, since the pointer outlives the call");
}

void judge_returned_parameter(Judge *judge, const Inst *ret) {
    if (!ret->operands.count)
        return;
    Value parameter =
        uncapturable_parameter(judge, trace_operand(&judge->trace, ret, 0), ROUTE_RESULT);
    if (parameter.id)
        note_captures(judge_operand(judge, ret, 0, RULE_MEM_CAPTURED,
                                    "this returns %s, which is promised not to be captured",
                                    show_value(judge->v, parameter)),
                      value_loc(judge->m, parameter));
}

/* Whether the call promises of an argument what its callee does not. */
static bool call_alone_forbids(const Module *m, const Inst *call, const Global *callee,
                               uint32_t index, Route route) {
    return forbids_capture(m, argument_attrs(m, call, index), route) &&
           !forbids_capture(m, attr_list_param(m, callee->attrs, index), route);
}

void judge_returned_argument(Judge *judge, const Inst *call, Callee callee) {
    Fact result = callee.summary->result;
    if (!fact_rests_on(result, VALUE_ARGUMENT) ||
        !(trace_step(&judge->trace, call)->flags & STEP_IS_USED))
        return;
    uint32_t index = parameter_index(callee.function, result.base);
    if (!call_alone_forbids(judge->m, call, callee.function, index, ROUTE_RESULT))
        return;
    Diagnostic *finding = judge_operand(
        judge, call, index + 1, RULE_MEM_CAPTURED,
        "%s returns this argument, which is promised not to be captured", show_actor(judge, call));
    note_captures(note_object(judge, finding, result.base),
                  inst_operand_loc(judge->m, call, index + 1));
}

void judge_kept(Judge *judge, const Inst *inst, const Demand *demand) {
    const Module *m = judge->m;
    const Global *callee =
        opcode_is_call(inst->opcode) ? trace_callee(&judge->trace, inst).function : NULL;
    if (callee && call_alone_forbids(m, inst, callee, demand->operand - 1, ROUTE_ELSEWHERE)) {
        Diagnostic *finding =
            judge_operand(judge, inst, demand->operand, RULE_MEM_CAPTURED,
                          "%s leaves this argument in %s, but it is promised not to be captured",
                          show_actor(judge, inst), show_value(judge->v, demand->other));
        note_captures(note_origin(judge, finding, inst, demand),
                      inst_operand_loc(m, inst, demand->operand));
        return;
    }
    Value parameter = uncapturable_parameter(judge, demand->fact, ROUTE_ELSEWHERE);
    const Inst *ret =
        parameter.id ? trace_return_keeping(&judge->trace, inst, demand->other) : NULL;
    if (!ret)
        return;
    Diagnostic *finding = judge_operand(judge, inst, demand->operand, RULE_MEM_CAPTURED,
                                        "%s leaves %s in %s, but it is promised not to be captured",
                                        show_actor(judge, inst), show_value(judge->v, parameter),
                                        show_value(judge->v, demand->other));
    note_captures(note_origin(judge, finding, inst, demand), value_loc(m, parameter));
    diagnostic_note(finding, ret->loc, "it is still there at this return");
}
