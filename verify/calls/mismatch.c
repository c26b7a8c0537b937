/* The call-mismatch warning: a direct call has the type and the convention of its callee. */
#include "verify/calls/calls.h"

#include "ir/analysis/pointers.h"

static void note_callee(Verifier *v, Diagnostic *diagnostic, const Global *callee) {
    if (!(callee->flags & GLOBAL_IMPLICIT))
        diagnostic_note(diagnostic, callee->loc, "%s is %s here", show_global(v, callee),
                        global_is_declaration(callee) ? "declared" : "defined");
}

/* Whether the call would be right if it gave the callee's variadic type. */
static bool only_lacks_type(const Module *m, const Type *own, const Type *declared) {
    if (own->element.id != declared->element.id || own->members.count < declared->members.count)
        return false;
    for (uint32_t i = 0; i < declared->members.count; i++)
        if (type_member(m, own, i).id != type_member(m, declared, i).id)
            return false;
    return true;
}

/* Whether this file has the body that runs. Otherwise a call may be right about one elsewhere. */
static bool has_final_body(const Verifier *v, const Global *callee) {
    return !global_is_declaration(callee) && callee->linkage != LINKAGE_AVAILABLE_EXTERNALLY &&
           !global_is_interposable(callee, v->module_info->has_semantic_interposition);
}

/* The text of the call from its opcode up to its callee. */
static Text call_head(const Module *m, const Inst *inst) {
    return text_trim((Text){m->source->bytes + inst->loc,
                            inst_operand_loc(m, inst, CALLEE_OPERAND) - inst->loc});
}

/* Returns the offset of the parameter types at the end of `head`, or 0 if it ends in a result type.
 */
static size_t find_parameter_types(Text head) {
    if (!text_ends_with(head, ")"))
        return 0;
    for (int depth = 0; head.size;) {
        char last = head.bytes[--head.size];
        depth += (last == ')') - (last == '(');
        if (!depth)
            break;
    }
    return text_ends_with(text_trim(head), "addrspace") ? 0 : head.size;
}

static void offer_variadic_type(Verifier *v, Diagnostic *diagnostic, const Inst *inst,
                                const Global *callee) {
    Text params = text_of(show_type(v, callee->value_type)), head = call_head(v->m, inst);
    bool is_shown_whole = text_consume(&params, show_type(v, inst->type)) &&
                          text_consume(&params, " ") && text_ends_with(params, "...)");
    Loc written = (Loc)find_parameter_types(head);
    /* A comment or a string could hold a parenthesis. */
    bool is_plain = !text_contains(head, ";") && !text_contains(head, "*/") &&
                    !(text_ends_with(head, ")") && text_contains(head, "\""));
    if (!is_shown_whole || !is_plain)
        return;
    Fix *fix = diagnostic_fix(diagnostic, "write the parameter types");
    if (written)
        fix_edit(fix, SPLICE_REPLACE,
                 range_between(inst->loc + written, inst->loc + (Loc)head.size), "%s",
                 params.bytes);
    else
        fix_edit(fix, SPLICE_BEFORE, range_token(inst_operand_loc(v->m, inst, CALLEE_OPERAND)),
                 "%s ", params.bytes);
    if (fix)
        fix->is_guess = written && !has_final_body(v, callee);
}

static void report_type_mismatch(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *own = type_get(m, call->function_type), *declared = type_get(m, callee->value_type);
    /* C calls a function that has no prototype with the types of its arguments before the `...`. */
    if (!declared->members.count && declared->flags & TYPE_VARARG &&
        types_agree_without_pointees(m, own->element, declared->element) &&
        (own->flags & TYPE_VARARG || global_is_declaration(callee)))
        return;
    Diagnostic *diagnostic =
        report(v, inst_operand_loc(m, inst, CALLEE_OPERAND), RULE_CALL_MISMATCH,
               "this calls %s as %s, but its type is %s", show_global(v, callee),
               show_type(v, call->function_type), show_type(v, callee->value_type));
    note_callee(v, diagnostic, callee);
    if (!(declared->flags & TYPE_VARARG) || own->flags & TYPE_VARARG)
        return;
    diagnostic_help(diagnostic,
                    "a variadic function is called with its whole type: 'call %s %s(...)'",
                    show_type(v, callee->value_type), show_global(v, callee));
    if (call_callee(m, inst) && only_lacks_type(m, own, declared))
        offer_variadic_type(v, diagnostic, inst, callee);
}

/* Whether the call spells out the default convention, as `ccc` or `cc 0`. */
static bool writes_default_convention(const Module *m, const Inst *inst) {
    return text_contains(call_head(m, inst), " cc");
}

static void offer_convention(Verifier *v, Diagnostic *diagnostic, const Inst *inst,
                             const Global *callee) {
    uint32_t own = inst_call(v->m, inst)->convention;
    const char *written = word_spelling(WORDS_CC, own),
               *name = show_convention(v, callee->convention);
    /* LLVM defines the intrinsics, so the declaration may be what is wrong. */
    if (own == CC_C && callee->flags & GLOBAL_RESERVED_NAME)
        return;
    if (own == CC_C) {
        /* It would go after the last flag, whose place is not kept. */
        if (!(inst->flags & FLAG_FAST) && !writes_default_convention(v->m, inst))
            fix_edit(diagnostic_fix(diagnostic, "write '%s'", name), SPLICE_AFTER,
                     range_word(inst->loc, show_opcode(inst)), " %s", name);
        return;
    }
    if (!written)
        return;
    Fix *fix = callee->convention == CC_C
                   ? fix_remove(diagnostic_fix(diagnostic, "remove '%s'", written),
                                range_word(inst->loc, written))
                   : fix_edit(diagnostic_fix(diagnostic, "write '%s'", name), SPLICE_REPLACE,
                              range_word(inst->loc, written), "%s", name);
    if (fix)
        fix->is_guess = !has_final_body(v, callee);
}

static void report_convention_mismatch(Verifier *v, const Inst *inst, const Global *callee) {
    const char *wanted = show_convention(v, callee->convention);
    Diagnostic *diagnostic =
        report(v, inst_operand_loc(v->m, inst, CALLEE_OPERAND), RULE_CALL_MISMATCH,
               "this calls %s with the convention %s, but it has %s", show_global(v, callee),
               show_convention(v, inst_call(v->m, inst)->convention), wanted);
    diagnostic_help(diagnostic,
                    "write '%s %s'; the optimiser deletes a call with the wrong convention",
                    show_opcode(inst), wanted);
    note_callee(v, diagnostic, callee);
    offer_convention(v, diagnostic, inst, callee);
}

/* A thunk passes on whatever it is given. The others are runtime functions that clang itself calls
 * otherwise than it declares them. */
static bool is_called_loosely(const Module *m, const Global *callee) {
    Text name = name_text(m, callee->name);
    return attr_set_find_string(m, global_attrs(m, callee), "thunk") ||
           text_starts_with(name, "objc_") || text_is(name, "_CxxThrowException");
}

/* Each becomes a call of something else, and the convention at the site is that call's. LLVM itself
 * calls gc.relocate as coldcc. */
static bool stands_for_another_call(const Module *m, const Global *callee) {
    Text name = name_text(m, callee->name);
    return text_starts_with(name, "llvm.experimental.patchpoint") ||
           callee->intrinsic.id == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT ||
           callee->intrinsic.id == INTRINSIC_EXPERIMENTAL_GC_RELOCATE ||
           callee->intrinsic.id == INTRINSIC_EXPERIMENTAL_GUARD;
}

void check_against_callee(Verifier *v, const Inst *inst, const Global *callee) {
    const Call *call = inst_call(v->m, inst);
    bool has_type = call->function_type.id == callee->value_type.id ||
                    types_agree_without_pointees(v->m, call->function_type, callee->value_type);
    if ((has_type && call->convention == callee->convention) || is_called_loosely(v->m, callee))
        return;
    if (!has_type)
        report_type_mismatch(v, inst, callee);
    else if (!stands_for_another_call(v->m, callee))
        report_convention_mismatch(v, inst, callee);
}
