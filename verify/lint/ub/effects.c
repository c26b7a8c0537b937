/* Memory attributes, across calls and through slots: mem-call-write, mem-call-read and
 * mem-captured, and the accesses for which the check of one body (accesses.c) could not find an
 * origin. What a callee's own attributes forbid is reported in the callee. */
#include "verify/lint/ub/checker.h"

bool is_body_effect_rule(Rule rule) {
    return rule == RULE_MEM_BODY_WRITE || rule == RULE_MEM_BODY_READ ||
           rule == RULE_MEM_PARAM_WRITE || rule == RULE_MEM_PARAM_READ;
}

static Rule call_rule(const Precondition *pre) {
    return pre->access == ACCESS_WRITE ? RULE_MEM_CALL_WRITE : RULE_MEM_CALL_READ;
}

/* One diagnostic of each rule is enough for a call. */
static bool is_first_diagnostic(UbChecker *ub, const Inst *call, const Precondition *pre) {
    uint64_t key = (uint64_t)pre->access << (AV_BITS / 2) | inst_value(ub->m, call).id;
    return !(*map_at(&ub->reported, key))++;
}

/* An attribute that forbids an access. `owner` is what has it, such as "this call". */
typedef struct {
    const char *owner, *spelling;
    SourceRange at;
} BrokenAttribute;

static BrokenAttribute broken_effects(UbChecker *ub, const char *owner, AttrListId attrs, Loc loc) {
    const Module *m = ub->m;
    Effects effects = attr_set_effects(m, attr_list_get(m, attrs)->function);
    return (BrokenAttribute){owner, describe_effects(&ub->v->diagnostics, m, effects),
                             range_token(effects_loc(m, attrs, loc))};
}

static BrokenAttribute broken_access_attr(UbChecker *ub, const char *owner, AttrSetId attrs,
                                          Loc loc) {
    const char *word = parameter_access_attr(ub->m, attrs);
    return (BrokenAttribute){owner, word, range_word(loc, word)};
}

/* `target` is what is accessed. If it is none, the precondition says that. */
static void report_call(UbChecker *ub, const Inst *call, const Precondition *pre, Value target,
                        BrokenAttribute broken) {
    if (inst_accesses_fixed_memory(ub->m, value_inst(ub->m, pre->origin)) ||
        !is_first_diagnostic(ub, call, pre))
        return;
    AbstractValue root = first_alternative(ub, pre->av);
    if (!target.id)
        target = root.kind == AV_BASED ? root.base : inst_operand(ub->m, call, pre->operand);
    bool is_state = pre->kind == PRE_CHANGES_STATE;
    const char *way = value_kind(target) == VALUE_GLOBAL ? "the global" : "through";
    Diagnostic *diagnostic = ub_report(
        ub, operand_range(ub->m, call, pre->operand), call_rule(pre), "%s %s %s %s, but %s is '%s'",
        show_accessor(ub, call), access_verb(pre->access), is_state ? "the state of" : way,
        is_state ? "the C library" : show_value(ub->v, target), broken.owner, broken.spelling);
    note_origin(ub, diagnostic, call, pre);
    diagnostic_note_at(diagnostic, broken.at, "the attribute is here");
    diagnostic_help(diagnostic, "remove the attribute, or widen it to allow this");
}

static unsigned state_allows(Effects effects, const Precondition *pre) {
    return effects_at(effects, MEMLOC_INACCESSIBLEMEM) | effects_at(effects, MEMLOC_OTHER) |
           (pre->flags & PRE_USES_STREAM ? effects_at(effects, MEMLOC_ARGMEM) : 0);
}

/* The optimiser puts a global in place of a parameter that is always given it. */
static bool is_passed(const UbChecker *ub, const Inst *call, Value global) {
    for (uint32_t i = 0; i < inst_call(ub->m, call)->argument_count; i++)
        if (absint_operand(&ub->fa, call, i + 1).base.id == global.id)
            return true;
    return false;
}

static unsigned effects_allow(const UbChecker *ub, const Inst *call, const Precondition *pre,
                              Effects effects) {
    if (pre->kind == PRE_CHANGES_STATE)
        return state_allows(effects, pre);
    if (pre->operand)
        return argmem_allows(effects);
    return global_allows(ub->m, effects, value_global(ub->m, pre->av.base)) |
           (is_passed(ub, call, pre->av.base) ? argmem_allows(effects) : 0);
}

static bool is_forbidden_in_callee(const UbChecker *ub, const Precondition *pre,
                                   const Global *callee) {
    const Module *m = ub->m;
    Effects effects = attr_set_effects(m, global_attrs(m, callee));
    if (pre->kind == PRE_CHANGES_STATE)
        return !(state_allows(effects, pre) & pre->access);
    unsigned allowed =
        pre->operand ? argmem_allows(effects) &
                           parameter_allows(m, attr_list_param(m, callee->attrs, pre->operand - 1))
                     : global_allows(m, effects, value_global(m, pre->av.base));
    return !(allowed & pre->access);
}

static bool is_constant_memory(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)context;
    return av_is_based_on(pointer, VALUE_GLOBAL) &&
           value_global(ub->m, pointer.base)->flags & GLOBAL_CONSTANT;
}

/* `attrs` are those of a library function's `declaration`, or if that is NULL of the call. */
static void check_call_attrs(UbChecker *ub, const Inst *call, const Precondition *pre,
                             AttrListId attrs, const Global *declaration) {
    const Module *m = ub->m;
    AttrSetId own = pre->operand ? attr_list_param(m, attrs, pre->operand - 1) : (AttrSetId){0};
    if (!(parameter_allows(m, own) & pre->access))
        report_call(ub, call, pre, NO_VALUE,
                    declaration ? broken_access_attr(ub, "its parameter", own, declaration->loc)
                                : broken_access_attr(ub, "this argument", own,
                                                     inst_operand_loc(m, call, pre->operand)));
    Effects effects = attr_set_effects(m, attr_list_get(m, attrs)->function);
    if (effects != EFFECTS_ALL && !(effects_allow(ub, call, pre, effects) & pre->access))
        report_call(ub, call, pre, NO_VALUE,
                    declaration ? broken_effects(ub, "its declaration", attrs, declaration->loc)
                                : broken_effects(ub, "this call", attrs, call->loc));
}

typedef struct {
    const DeclaredEffects *declared;
    unsigned access;
    bool by_parameter; /* only the attributes of parameters count */
} AccessQuestion;

static bool forbids_access(const void *context, Value origin) {
    const AccessQuestion *question = context;
    AllowedAccess allowed = declared_effects_allow(question->declared, origin);
    unsigned by_effects = question->by_parameter ? ACCESS_READWRITE : allowed.by_effects;
    return !(allowed.by_parameter & by_effects & question->access);
}

/* If the function's attributes forbid the access through every origin of its pointer, one of those
 * origins; else none. */
static Value forbidden_origin(UbChecker *ub, const Inst *inst, const Precondition *pre,
                              bool by_parameter) {
    const Module *m = ub->m;
    AccessQuestion question = {&ub->declared, pre->access, by_parameter};
    if (opcode_is_call(inst->opcode) && !pre->operand)
        return forbids_access(&question, pre->av.base) ? pre->av.base : NO_VALUE;
    bool has_provenance = (inst->opcode == OP_LOAD || inst->opcode == OP_STORE) &&
                          pre->operand + 1 < inst->operands.count;
    for (uint32_t operand = pre->operand + has_provenance;; operand--) {
        Value origin =
            absint_all_origins(&ub->fa, inst_operand(m, inst, operand), forbids_access, &question);
        if (!origin.id || operand == pre->operand)
            return origin;
    }
}

static void check_caller_effects(UbChecker *ub, const Inst *call, const Precondition *pre) {
    const Module *m = ub->m;
    const Global *function = ub->fa.function;
    Value origin = NO_VALUE;
    if (pre->kind == PRE_CHANGES_STATE ? state_allows(ub->declared.effects, pre) & pre->access
                                       : !(origin = forbidden_origin(ub, call, pre, false)).id)
        return;
    if (origin.id && forbidden_origin(ub, call, pre, true).id)
        report_call(ub, call, pre, origin,
                    broken_access_attr(ub, show_value(ub->v, origin),
                                       parameter_attrs(m, function, origin), value_loc(m, origin)));
    else
        report_call(
            ub, call, pre, origin,
            broken_effects(ub, show_global(ub->v, function), function->attrs, function->loc));
}

static void check_own_access(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    Value origin = forbidden_origin(ub, inst, pre, false);
    if (!origin.id || inst_accesses_fixed_memory(ub->m, inst) ||
        map_get(ub->forbidden_accesses, inst_operand_loc(ub->m, inst, pre->operand)))
        return;
    bool is_by_parameter = forbidden_origin(ub, inst, pre, true).id;
    if (ub_should_report(ub, forbidden_access_rule(pre->access, is_by_parameter)) ||
        ub_should_report(ub, call_rule(pre)))
        report_forbidden_access(&ub->declared, inst, pre->operand, pre->access, origin,
                                is_by_parameter);
}

static bool call_restricts_access(const Module *m, const Inst *call, const Precondition *pre) {
    return attr_set_effects(m, call_attrs(m, call)) != EFFECTS_ALL ||
           (pre->operand &&
            !(parameter_allows(m, argument_attrs(m, call, pre->operand - 1)) & pre->access));
}

void check_effect(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    const Module *m = ub->m;
    const Inst *origin = value_inst(m, pre->origin);
    if (pre->flags & PRE_UNOBSERVED ||
        (origin != inst && !ub->declares_effects && !call_restricts_access(m, inst, pre)))
        return;
    Callee callee = opcode_is_call(inst->opcode) ? absint_callee(&ub->fa, inst) : (Callee){0};
    if (ub->declares_effects && pre->kind == PRE_ACCESS)
        check_argmem_access(ub, inst, pre);
    if (origin == inst && !callee.library) {
        if (ub->declares_effects)
            check_own_access(ub, inst, pre);
        return;
    }
    bool is_sure = pre->execution == MUST_EXECUTE ||
                   call_has(m, inst, callee.function, ATTR_WILLRETURN) ||
                   function_has(m, ub->fa.function, ATTR_WILLRETURN);
    if (!is_sure || all_alternatives(ub, pre->av, is_constant_memory, NULL) ||
        (callee.summary && is_forbidden_in_callee(ub, pre, callee.function)))
        return;
    check_call_attrs(ub, inst, pre, inst_call(m, inst)->attrs, NULL);
    if (callee.library && callee.function)
        check_call_attrs(ub, inst, pre, callee.function->attrs, callee.function);
    if (ub->declares_effects)
        check_caller_effects(ub, inst, pre);
}

/* The two halves of captures(...). */
typedef enum { ROUTE_ELSEWHERE, ROUTE_RESULT } Route;

static bool forbids_capture(const Module *m, AttrSetId attrs, Route route) {
    const Attr *captures = attr_set_find(m, attrs, ATTR_CAPTURES);
    return (attr_set_has(m, attrs, ATTR_NOCAPTURE) ||
            (captures && captures->pair[route] == CAPTURE_NONE)) &&
           !attrs_pass_a_copy(m, attrs);
}

/* A parameter of the function in hand that the pointer may be, and that must not escape this way.
 */
static Value uncapturable_parameter(const UbChecker *ub, AbstractValue pointer, Route route) {
    Alternatives choices = absint_alternatives(&ub->fa, pointer);
    for (uint32_t i = 0; i < choices.count; i++) {
        AbstractValue option = choices.items[i];
        if (av_is_based_on(option, VALUE_ARGUMENT) &&
            forbids_capture(ub->m, parameter_attrs(ub->m, ub->fa.function, option.base), route))
            return option.base;
    }
    return NO_VALUE;
}

static SourceRange captures_range(Loc loc) {
    SourceRange range = range_word(loc, "captures");
    range.synonym = "nocapture";
    return range;
}

static Diagnostic *note_captures(Diagnostic *diagnostic, Loc loc) {
    diagnostic_note_at(diagnostic, captures_range(loc), "the attribute is here");
    return diagnostic_help(diagnostic, "remove the attribute, since the pointer outlives the call");
}

void check_returned_parameter(UbChecker *ub, const Inst *ret) {
    if (!ret->operands.count)
        return;
    Value parameter = uncapturable_parameter(ub, absint_operand(&ub->fa, ret, 0), ROUTE_RESULT);
    if (parameter.id)
        note_captures(ub_report_operand(ub, ret, 0, RULE_MEM_CAPTURED,
                                        "this returns %s, which is promised not to be captured",
                                        show_value(ub->v, parameter)),
                      value_loc(ub->m, parameter));
}

/* Whether the call promises of an argument what its callee does not. */
static bool call_alone_forbids(const Module *m, const Inst *call, const Global *callee,
                               uint32_t index, Route route) {
    return forbids_capture(m, argument_attrs(m, call, index), route) &&
           !forbids_capture(m, attr_list_param(m, callee->attrs, index), route);
}

void check_returned_argument(UbChecker *ub, const Inst *call, Callee callee) {
    AbstractValue result = callee.summary->result;
    if (!av_is_based_on(result, VALUE_ARGUMENT) || !absint_is_used(&ub->fa, call))
        return;
    uint32_t index = parameter_index(callee.function, result.base);
    if (!call_alone_forbids(ub->m, call, callee.function, index, ROUTE_RESULT))
        return;
    Diagnostic *diagnostic = ub_report_operand(
        ub, call, index + 1, RULE_MEM_CAPTURED,
        "%s returns this argument, which is promised not to be captured", show_accessor(ub, call));
    note_captures(note_object(ub, diagnostic, result.base),
                  inst_operand_loc(ub->m, call, index + 1));
}

void check_captured(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    const Module *m = ub->m;
    const Global *callee =
        opcode_is_call(inst->opcode) ? absint_callee(&ub->fa, inst).function : NULL;
    if (callee && call_alone_forbids(m, inst, callee, pre->operand - 1, ROUTE_ELSEWHERE)) {
        Diagnostic *diagnostic = ub_report_operand(
            ub, inst, pre->operand, RULE_MEM_CAPTURED,
            "%s leaves this argument in %s, but it is promised not to be captured",
            show_accessor(ub, inst), show_value(ub->v, pre->other));
        note_captures(note_origin(ub, diagnostic, inst, pre),
                      inst_operand_loc(m, inst, pre->operand));
        return;
    }
    Value parameter = uncapturable_parameter(ub, pre->av, ROUTE_ELSEWHERE);
    const Inst *ret = parameter.id ? absint_return_after_store(&ub->fa, inst, pre->other) : NULL;
    if (!ret)
        return;
    Diagnostic *diagnostic = ub_report_operand(
        ub, inst, pre->operand, RULE_MEM_CAPTURED,
        "%s leaves %s in %s, but it is promised not to be captured", show_accessor(ub, inst),
        show_value(ub->v, parameter), show_value(ub->v, pre->other));
    note_captures(note_origin(ub, diagnostic, inst, pre), value_loc(m, parameter));
    diagnostic_note(diagnostic, ret->loc, "it is still there at this return");
}
