/* The ways in which a check reports. */
#include "verify/verifier.h"

Diagnostic *report(Verifier *v, Loc loc, Rule rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding =
        diagnostics_add_list(&v->diagnostics, place_token(loc), rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *report_at(Verifier *v, Place at, Rule rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = diagnostics_add_list(&v->diagnostics, at, rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *report_inst(Verifier *v, const Inst *inst, Rule rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding =
        diagnostics_add_list(&v->diagnostics, place_opcode(inst->loc), rule, format, arguments);
    va_end(arguments);
    return finding;
}

/* A pad's parent is one token, and no comma ends it. */
static Place operand_place(const Module *m, const Inst *inst, uint32_t operand) {
    Loc loc = inst_operand_loc(m, inst, operand);
    bool is_parent =
        operand == 0 && (opcode_table[inst->opcode].syntax == SYNTAX_PAD ||
                         inst->opcode == OP_CATCHSWITCH || inst->opcode == OP_CLEANUPRET);
    return is_parent ? place_token(loc) : place_operand(loc);
}

Diagnostic *report_operand(Verifier *v, const Inst *inst, uint32_t operand, Rule rule,
                           const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Place place = operand_place(v->m, inst, operand);
    Diagnostic *finding = diagnostics_add_list(&v->diagnostics, place, rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *report_operand_type(Verifier *v, const Inst *inst, uint32_t operand, const char *role,
                                const char *wanted) {
    return report_operand(v, inst, operand, RULE_TYPE_MISMATCH,
                          "the %s of %s has type %s, expected %s", role, show_opcode(inst),
                          show_type(v, operand_type(v->m, inst, operand)), wanted);
}
