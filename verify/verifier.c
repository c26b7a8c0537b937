/* The ways in which a check reports. */
#include "verify/verifier.h"

#include "ir/validate/validate.h"

/* A pad's parent is one token, and no comma ends it. */
static SourceRange operand_range(const Module *m, const Inst *inst, uint32_t operand) {
    Loc loc = inst_operand_loc(m, inst, operand);
    bool is_parent =
        operand == 0 && (opcode_table[inst->opcode].syntax == SYNTAX_PAD ||
                         inst->opcode == OP_CATCHSWITCH || inst->opcode == OP_CLEANUPRET);
    return is_parent ? range_token(loc) : range_operand(loc);
}

Diagnostic *report_operand(Verifier *v, const Inst *inst, uint32_t operand, Rule rule,
                           const char *format, ...) {
    SourceRange place = operand_range(v->m, inst, operand);
    return ADD_FORMATTED(&v->diagnostics, place, rule, format);
}

Diagnostic *report_operand_type(Verifier *v, const Inst *inst, uint32_t operand, const char *role,
                                const char *wanted) {
    return report_operand(v, inst, operand, RULE_TYPE_MISMATCH,
                          "the %s of %s has type %s, expected %s", role, show_opcode(inst),
                          show_type(v, operand_type(v->m, inst, operand)), wanted);
}

bool check_operand_pointee(Verifier *v, const Inst *inst, uint32_t operand, TypeId pointee) {
    TypeAt pointer = {operand_type(v->m, inst, operand), inst_operand_loc(v->m, inst, operand)};
    return require_pointee(v->m, &v->diagnostics, pointer, pointee, show_opcode(inst));
}
