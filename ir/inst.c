/* The tables of opcodes and flags, and the layout of instructions. */
#include "ir/module.h"

#include <stdio.h>

const FlagInfo flag_table[FLAG_WORD_COUNT] = {
#define FLAG(id, spelling, mask, ...) {spelling, __VA_ARGS__},
#include "ir/language/flags.def"
#undef FLAG
};

const OpcodeInfo opcode_table[OPCODE_COUNT] = {
#define OPCODE(id, spelling, syntax, rule, flags, record, number, releases, constant_releases)     \
    {spelling, SYNTAX_##syntax, OPERANDS_##rule, releases, constant_releases, flags},
#include "ir/language/opcodes.def"
#undef OPCODE
};

uint32_t inst_successor_count(const Module *m, const Inst *inst) {
    uint32_t count = inst->operands.count;
    switch (inst->opcode) {
    case OP_BR:
        return count == 1 ? 1 : 2;
    case OP_SWITCH:
        return count / 2;
    case OP_INDIRECTBR:
    case OP_CATCHSWITCH:
    case OP_CATCHRET:
    case OP_CLEANUPRET:
        return count - 1;
    case OP_INVOKE:
        return 2;
    case OP_CALLBR: {
        const Call *call = inst_call(m, inst);
        count -= 1 + call->argument_count;
        FOR_SPAN (i, call->bundles)
            count -= m->bundles.items[i].operands.count;
        return count;
    }
    default:
        return 0;
    }
}

const Bundle *call_bundle(const Module *m, const Inst *inst, const char *tag) {
    FOR_SPAN (i, inst_call(m, inst)->bundles)
        if (text_is(string_get(m, m->bundles.items[i].tag), tag))
            return &m->bundles.items[i];
    return NULL;
}

const Inst *block_first_after_phis(const Module *m, const Block *block) {
    FOR_SPAN (i, block->insts)
        if (m->insts.items[i].opcode != OP_PHI && !opcode_is_record(m->insts.items[i].opcode))
            return &m->insts.items[i];
    return NULL;
}

Computation value_computation(const Module *m, Value value) {
    const Inst *inst = value_inst(m, value);
    const Constant *constant = value_constant(m, value);
    if (inst)
        return (Computation){inst->opcode, m->operands.items + inst->operands.first,
                             inst->operands.count};
    if (!constant || constant->kind != CONST_EXPR)
        return (Computation){OP_BROKEN, NULL, 0};
    return (Computation){constant->opcode, m->constant_operands.items + constant->operands.first,
                         constant->operands.count -
                             (constant->flags & FLAG_INRANGE ? INRANGE_BOUNDS : 0)};
}

Value value_strip_casts(const Module *m, Value value) {
    /* In unreachable code a cast may be its own operand. */
    enum { MOST_STEPS = 4096 };
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        Computation cast = value_computation(m, value);
        uint32_t zeros = 1;
        while (zeros < cast.count && constant_is_zero(m, cast.operands[zeros]))
            zeros++;
        if (!opcode_keeps_object(cast.opcode) || zeros < cast.count)
            break;
        value = cast.operands[0];
    }
    return value;
}

Value debug_call_callee(const Module *m, const Inst *record) {
    char name[sizeof "llvm.dbg.declare"];
    snprintf(name, sizeof name, "llvm.dbg.%s",
             record->detail == RECORD_OF_ADDRESS
                 ? "addr"
                 : opcode_table[record->opcode].spelling + strlen("#dbg_"));
    return global_find(m, text_of(name));
}
