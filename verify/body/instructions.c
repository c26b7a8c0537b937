/* Hands each instruction to the rules of its opcode, and holds those that have no other home:
 * - ret gives the function's result type, br tests an i1 and indirectbr goes to a pointer;
 * - the cases of a switch are distinct literals of its type;
 * - fast-math flags need a floating-point result;
 * - bitinsert and bitextract move a scalar that fits within a value of a byte type;
 * - no phi gives a token, and no phi or landingpad gives metadata. */
#include "ir/operation.h"
#include "verify/body/body.h"

static void check_ret(Verifier *v, const Inst *ret) {
    const Module *m = v->m;
    TypeId wanted = type_get(m, v->function->value_type)->element;
    TypeId found = ret->operands.count ? operand_type(m, ret, 0) : TYPE_OF(TYPE_VOID);
    if (found.id == wanted.id)
        return;
    SourceRange place =
        ret->operands.count ? range_operand(inst_operand_loc(m, ret, 0)) : range_opcode(ret->loc);
    Diagnostic *diagnostic =
        report_at(v, place, RULE_TYPE_MISMATCH, "this returns %s, but %s returns %s",
                  show_type(v, found), show_global(v, v->function), show_type(v, wanted));
    diagnostic_note(diagnostic, v->function->loc, "%s is defined here",
                    show_global(v, v->function));
    diagnostic_help(diagnostic, "write 'ret %s%s', or correct the type in the header",
                    show_type(v, wanted), wanted.id == TYPE_VOID ? "" : " VALUE");
}

NEVER_INLINE static void check_switch(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    TypeId type = operand_type(m, inst, 0);
    if (!type_is_integer(m, type)) {
        report_operand_type(v, inst, 0, "condition", "an integer");
        return;
    }
    Map seen = {0};
    uint32_t first_target = inst->operands.count - inst_successor_count(m, inst);
    for (uint32_t i = 1; i < first_target; i++) {
        Value value = inst_operand(m, inst, i);
        uint32_t *earlier = map_at(&seen, value.id);
        if (value_type(m, value).id != type.id)
            report_operand_type(v, inst, i, "case", show_type(v, type));
        else if (!constant_is_integer(m, value))
            report_operand(v, inst, i, RULE_TERMINATOR, "the case %s is not an integer literal",
                           show_value(v, value));
        else if (*earlier)
            diagnostic_note(report_operand(v, inst, i, RULE_TERMINATOR,
                                           "this switch has the case %s twice",
                                           show_value(v, value)),
                            inst_operand_loc(m, inst, *earlier), "the first is here");
        else
            *earlier = i;
    }
    map_free(&seen);
}

NEVER_INLINE static void check_fast_math(Verifier *v, const Inst *inst) {
    Memo memo = memo_start(v, MEMO_FAST_MATH_TYPE, inst->type.id, 0);
    if (memo.has_passed)
        return;
    if (!type_holds_floats(v->m, inst->type))
        diagnostic_help(
            report_inst(v, inst, RULE_INSTRUCTION,
                        "this %s has fast-math flags, but gives %s, which is not floating-point",
                        show_opcode(inst), show_type(v, inst->type)),
            "remove the flags");
    else if (type_kind(v->m, inst->type) == TYPE_STRUCT)
        require_feature_of(v, FEATURE_AGGREGATE_FAST_MATH, inst);
    else if (type_kind(v->m, inst->type) == TYPE_ARRAY)
        require_feature_of(v, FEATURE_ARRAY_FAST_MATH, inst);
    memo_finish(v, memo);
}

static void check_result_type(Verifier *v, const Inst *inst) {
    bool is_phi = inst->opcode == OP_PHI;
    if (inst->type.id == TYPE_METADATA ||
        (is_phi && type_has_trait(v->m, inst->type, TRAIT_TOKEN_LIKE)))
        report_inst(v, inst, is_phi ? RULE_PHI : RULE_INVALID_TYPE, "a %s cannot have type %s",
                    show_opcode(inst), show_type(v, inst->type));
}

NEVER_INLINE static void check_bit_range(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    uint32_t offset = inst->operands.count - 1;
    TypeId whole = operand_type(m, inst, 0),
           part = inst->opcode == OP_BITINSERT ? operand_type(m, inst, 1) : inst->type;
    if (type_kind(m, whole) != TYPE_BYTE)
        report_operand_type(v, inst, 0, "first operand", "a byte type");
    else if (operand_type(m, inst, offset).id != ID_I32)
        report_operand_type(v, inst, offset, "offset", "i32");
    else if (!type_is_number_or_pointer(m, part) && type_kind(m, part) != TYPE_BYTE)
        report_inst(v, inst, RULE_TYPE_MISMATCH,
                    "this %s is of %s, expected an integer, floating-point, pointer or byte type",
                    show_opcode(inst), show_type(v, part));
    else if (type_get(m, part)->size_bits > type_get(m, whole)->size_bits)
        report_inst(v, inst, RULE_TYPE_MISMATCH, "this %s is of %s, which is wider than %s",
                    show_opcode(inst), show_type(v, part), show_type(v, whole));
}

static void check_operation(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    TypedOperation operation = {.opcode = inst->opcode,
                                .operands = m->operands.items + inst->operands.first,
                                .locs = m->operand_locs.items + inst->operands.first,
                                .count = inst->operands.count,
                                .result = inst->type,
                                .loc = inst->loc};
    operation_check(m, &operation, &v->diagnostics);
}

void check_instruction(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    if (inst->flags & FLAG_FAST &&
        (inst->opcode == OP_PHI || inst->opcode == OP_SELECT || inst->opcode == OP_CALL))
        check_fast_math(v, inst);
    switch (inst->opcode) {
    case OP_RET:
        check_ret(v, inst);
        break;
    case OP_BR:
        if (inst->operands.count > 1 && operand_type(m, inst, 0).id != ID_I1)
            diagnostic_help(report_operand_type(v, inst, 0, "condition", "i1"),
                            "compare it first, as with 'icmp ne'");
        break;
    case OP_SWITCH:
        check_switch(v, inst);
        break;
    case OP_INDIRECTBR:
        if (!type_is_pointer(m, operand_type(m, inst, 0)))
            report_operand_type(v, inst, 0, "address", "a pointer");
        break;
    case OP_INVOKE:
    case OP_CALL:
    case OP_CALLBR:
        v->uses.exceptions |= inst->opcode == OP_INVOKE;
        check_call(v, inst);
        break;
    case OP_ALLOCA:
        check_alloca(v, inst);
        break;
    case OP_LOAD:
    case OP_STORE:
        check_access(v, inst);
        break;
    case OP_FENCE:
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
        check_atomic(v, inst);
        break;
    case OP_GETELEMENTPTR:
        check_getelementptr(v, inst);
        break;
    case OP_BITINSERT:
    case OP_BITEXTRACT:
        check_bit_range(v, inst);
        break;
    case OP_VA_ARG:
        if (type_is_aggregate(m, inst->type))
            require_feature_of(v, FEATURE_AGGREGATE_VA_ARG, inst);
        break;
    case OP_PHI:
        if (!inst->operands.count)
            require_feature_of(v, FEATURE_EMPTY_PHI, inst);
        check_result_type(v, inst);
        break;
    case OP_LANDINGPAD:
        check_result_type(v, inst);
        v->uses.exceptions = true;
        break;
    case OP_RESUME:
    case OP_CATCHSWITCH:
    case OP_CATCHRET:
    case OP_CLEANUPRET:
    case OP_CATCHPAD:
    case OP_CLEANUPPAD:
        v->uses.exceptions = true;
        break;
    default:
        if (opcode_table[inst->opcode].syntax != SYNTAX_OWN)
            check_operation(v, inst);
    }
}
