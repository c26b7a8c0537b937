/* The tables of opcodes and flags, and the layout of instructions. */
#include "ir/module.h"

const FlagInfo flag_table[FLAG_WORD_COUNT] = {
#define FLAG(id, ...) {__VA_ARGS__},
#include "ir/flags.def"
#undef FLAG
};

const OpcodeInfo opcode_table[OPCODE_COUNT] = {
#define OPCODE(id, spelling, syntax, rule, flags, releases, constant_releases)                     \
    {spelling, SYNTAX_##syntax, OPERANDS_##rule, releases, constant_releases, flags},
#include "ir/opcodes.def"
#undef OPCODE
};

Loc inst_opcode_loc(const Module *m, const Inst *inst) {
    const char *start = m->source->bytes + inst->loc, *at = start;
    if (*at != '%')
        return inst->loc;
    if (at[1] == '"')
        at += 2 + strcspn(at + 2, "\"");
    at += strcspn(at, "=\n");
    return *at == '=' ? inst->loc + (Loc)(at + 1 + strspn(at + 1, " \t") - start) : inst->loc;
}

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
