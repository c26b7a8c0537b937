/* Turns calls of llvm.dbg.* into debug records. */
#include "ir/expression.h"
#include "ir/transform/upgrade/upgrader.h"

enum { LABEL_OPERANDS = 1, VARIABLE_OPERANDS = 3, ASSIGN_OPERANDS = 6, EXPRESSION_INDEX = 2 };

static Value metadata_of(const Module *m, Value argument) {
    return value_type(m, argument).id == TYPE_METADATA ? md_unwrap(m, argument) : NO_VALUE;
}

static uint32_t record_operand_count(Opcode opcode) {
    if (opcode == OP_DBG_LABEL)
        return LABEL_OPERANDS;
    return opcode == OP_DBG_ASSIGN ? ASSIGN_OPERANDS : VARIABLE_OPERANDS;
}

void turn_into_record(Module *m, Value call, Opcode opcode, const CallArgument *arguments) {
    Value operands[ASSIGN_OPERANDS];
    uint32_t count = record_operand_count(opcode);
    Loc locs[ASSIGN_OPERANDS];
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = metadata_of(m, arguments[i].value);
        locs[i] = arguments[i].loc;
    }
    set_operands(m, call, operands, locs, count);
    inst_to_edit(m, call)->opcode = (uint8_t)opcode;
}

void forget_call_of_record(Inst *record) {
    *record = (Inst){.opcode = record->opcode,
                     .type = record->type,
                     .operands = record->operands,
                     .dbg = record->dbg,
                     .loc = record->loc};
}

Value dereferenced_expression(Module *m, Value expression) {
    const Node *old = md_node_of(m, expression, MD_EXPRESSION);
    if (!old)
        return expression;
    ValueVector numbers = {0};
    uint32_t at = expression_end_of_computation(m, old), count = old->operands.count;
    bool adds_zero =
        at == 2 && node_number(m, old, 0) == DW_OP_plus_uconst && !node_number(m, old, 1);
    for (uint32_t i = adds_zero ? at : 0; i <= count; i++)
        vector_push(&numbers,
                    i == at ? md_from_number(m, DW_OP_deref) : node_operand(m, old, i - (i > at)));
    expression = node_intern(m, MD_EXPRESSION, numbers.items, numbers.count, old->loc);
    vector_free(&numbers);
    return expression;
}

/* OP_BROKEN for any other intrinsic. */
static Opcode record_opcode(uint32_t intrinsic) {
    switch (intrinsic) {
    case INTRINSIC_DBG_VALUE:
    case INTRINSIC_DBG_ADDR:
        return OP_DBG_VALUE;
    case INTRINSIC_DBG_DECLARE:
        return OP_DBG_DECLARE;
    case INTRINSIC_DBG_ASSIGN:
        return OP_DBG_ASSIGN;
    case INTRINSIC_DBG_LABEL:
        return OP_DBG_LABEL;
    default:
        return OP_BROKEN;
    }
}

/* A call that is not well formed stays, and the verifier reports it. */
static void hold_as_record(Module *m, Inst *inst) {
    uint32_t intrinsic = inst_intrinsic(m, inst);
    Opcode opcode = record_opcode(intrinsic);
    uint32_t count = record_operand_count(opcode);
    if (opcode == OP_BROKEN || inst->operands.count != count + 1 || inst->type.id != TYPE_VOID)
        return;
    const Call *call = inst_call(m, inst);
    if (call->bundles.count || call->function_type.id != call_callee(m, inst)->value_type.id)
        return;
    CallArgument arguments[ASSIGN_OPERANDS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        arguments[i].value = call_argument(m, inst, i);
        arguments[i].loc = inst_operand_loc(m, inst, i + 1);
        if (value_type(m, arguments[i].value).id != TYPE_METADATA)
            return;
    }
    turn_into_record(m, inst_value(m, inst), opcode, arguments);
    inst->detail = intrinsic == INTRINSIC_DBG_ADDR ? RECORD_OF_ADDRESS : 0;
}

void hold_debug_calls_as_records(Module *m) {
    if (release_has(m->release, FEATURE_DEBUG_RECORDS))
        return;
    for (uint32_t i = 1; i < m->insts.count; i++)
        if (m->insts.items[i].opcode == OP_CALL)
            hold_as_record(m, &m->insts.items[i]);
}

void forget_debug_calls(Module *m) {
    for (Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (!record_was_call(inst))
            continue;
        if (inst->detail == RECORD_OF_ADDRESS)
            m->operands.items[inst->operands.first + EXPRESSION_INDEX] =
                dereferenced_expression(m, inst_operand(m, inst, EXPRESSION_INDEX));
        forget_call_of_record(inst);
    }
}
