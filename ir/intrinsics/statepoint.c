/* Follows the token of a statepoint back to its call, and to the values that it keeps alive. */
#include "ir/intrinsics/statepoint.h"
#include "ir/intrinsics/intrinsic.h"

void statepoints_index(Module *m) {
    bool any = false;
    map_free(&m->invoke_by_pad);
    for (uint32_t i = 1; i < m->globals.count; i++)
        any |= m->globals.items[i].intrinsic.id == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT;
    for (uint32_t i = 1; any && i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        if (inst->opcode != OP_INVOKE ||
            inst_intrinsic(m, inst) != INTRINSIC_EXPERIMENTAL_GC_STATEPOINT)
            continue;
        const Block *block = value_block(m, inst_operand(m, inst, inst->operands.count - 1));
        const Inst *pad = block ? block_first_after_phis(m, block) : NULL;
        if (pad)
            *map_at(&m->invoke_by_pad, inst_value(m, pad).id) = inst_value(m, inst).id;
    }
}

const Inst *statepoint_of(const Module *m, Value token) {
    const Inst *inst = value_inst(m, token);
    if (inst && inst->opcode == OP_LANDINGPAD)
        return value_inst(m, (Value){map_get(&m->invoke_by_pad, token.id)});
    return inst && inst_intrinsic(m, inst) == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT ? inst : NULL;
}

/* The operands of a statepoint that gc.relocate counts in. */
static Span statepoint_live_values(const Module *m, const Inst *statepoint) {
    const Bundle *live = release_has(m->release, FEATURE_STATEPOINT_BUNDLES)
                             ? call_bundle(m, statepoint, "gc-live")
                             : NULL;
    return live ? live->operands : (Span){1, inst_call(m, statepoint)->argument_count};
}

Value statepoint_relocated(const Module *m, const Inst *relocate, uint32_t argument) {
    const Inst *statepoint = statepoint_of(m, call_argument(m, relocate, 0));
    Value index = call_argument(m, relocate, argument);
    if (!statepoint || !constant_is_integer(m, index))
        return NO_VALUE;
    Span live = statepoint_live_values(m, statepoint);
    uint64_t at = constant_unsigned(m, index);
    return at < live.count ? inst_operand(m, statepoint, live.first + (uint32_t)at) : NO_VALUE;
}
