/* The call-mismatch warning: a direct call has the type and the convention of its callee. */
#include "verify/calls/calls.h"

static void note_callee(Verifier *v, Diagnostic *finding, const Global *callee) {
    if (!(callee->flags & GLOBAL_IMPLICIT))
        diagnostic_note(finding, callee->loc, "%s is %s here", show_global(v, callee),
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

static void offer_variadic_type(Verifier *v, Diagnostic *finding, const Inst *inst, TypeId type) {
    Text params = text_of(show_type(v, type));
    bool is_shown_whole = text_consume(&params, show_type(v, inst->type)) &&
                          text_consume(&params, " ") && text_ends_with(params, "...)");
    if (is_shown_whole)
        fix_edit(diagnostic_fix(finding, "write the parameter types"), SPLICE_BEFORE,
                 place_token(inst_operand_loc(v->m, inst, CALLEE_OPERAND)), "%s ", params.bytes);
}

static void report_type_mismatch(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *own = type_get(m, call->function_type), *declared = type_get(m, callee->value_type);
    /* C calls a function that has no prototype with the types of its arguments before the `...`. */
    if (!declared->members.count && declared->flags & TYPE_VARARG &&
        own->element.id == declared->element.id &&
        (own->flags & TYPE_VARARG || global_is_declaration(callee)))
        return;
    Diagnostic *finding =
        report(v, inst_operand_loc(m, inst, CALLEE_OPERAND), RULE_CALL_MISMATCH,
               "this calls %s as %s, but its type is %s", show_global(v, callee),
               show_type(v, call->function_type), show_type(v, callee->value_type));
    note_callee(v, finding, callee);
    if (!(declared->flags & TYPE_VARARG) || own->flags & TYPE_VARARG)
        return;
    diagnostic_help(finding, "a variadic function is called with its whole type: 'call %s %s(...)'",
                    show_type(v, callee->value_type), show_global(v, callee));
    if (only_lacks_type(m, own, declared))
        offer_variadic_type(v, finding, inst, callee->value_type);
}

static void offer_convention(Verifier *v, Diagnostic *finding, const Inst *inst, uint32_t wanted) {
    uint32_t own = inst_call(v->m, inst)->convention;
    const char *written = word_spelling(WORDS_CC, own), *name = show_convention(v, wanted);
    if (own == CC_C && inst->flags & FLAG_FAST)
        return; /* it would go after the last flag, whose place is not kept */
    if (own == CC_C)
        fix_edit(diagnostic_fix(finding, "write '%s'", name), SPLICE_AFTER,
                 place_word(inst->loc, show_opcode(inst)), " %s", name);
    else if (written && wanted == CC_C)
        fix_remove(diagnostic_fix(finding, "remove '%s'", written), place_word(inst->loc, written));
    else if (written)
        fix_edit(diagnostic_fix(finding, "write '%s'", name), SPLICE_REPLACE,
                 place_word(inst->loc, written), "%s", name);
}

static void report_convention_mismatch(Verifier *v, const Inst *inst, const Global *callee) {
    const char *wanted = show_convention(v, callee->convention);
    Diagnostic *finding =
        report(v, inst_operand_loc(v->m, inst, CALLEE_OPERAND), RULE_CALL_MISMATCH,
               "this calls %s with the convention %s, but it has %s", show_global(v, callee),
               show_convention(v, inst_call(v->m, inst)->convention), wanted);
    diagnostic_help(finding,
                    "write '%s %s'; the optimiser deletes a call with the wrong convention",
                    show_opcode(inst), wanted);
    note_callee(v, finding, callee);
    offer_convention(v, finding, inst, callee->convention);
}

/* A thunk passes on whatever it is given. The others are runtime functions that clang itself calls
 * otherwise than it declares them. */
static bool is_called_loosely(const Module *m, const Global *callee) {
    Text name = name_text(m, callee->name);
    return attr_set_find_string(m, global_attrs(m, callee), "thunk") ||
           text_starts_with(name, "objc_") || text_is(name, "_CxxThrowException");
}

/* Each becomes a call of something else, and the convention at the site is that call's. */
static bool stands_for_another_call(const Module *m, const Global *callee) {
    Text name = name_text(m, callee->name);
    return text_starts_with(name, "llvm.experimental.patchpoint") ||
           callee->intrinsic.id == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT ||
           callee->intrinsic.id == INTRINSIC_EXPERIMENTAL_GUARD;
}

void check_against_callee(Verifier *v, const Inst *inst, const Global *callee) {
    const Call *call = inst_call(v->m, inst);
    if ((call->function_type.id == callee->value_type.id &&
         call->convention == callee->convention) ||
        is_called_loosely(v->m, callee))
        return;
    if (call->function_type.id != callee->value_type.id)
        report_type_mismatch(v, inst, callee);
    else if (!stands_for_another_call(v->m, callee))
        report_convention_mismatch(v, inst, callee);
}
