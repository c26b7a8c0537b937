/* Finds every value that a pointer may be derived from, for the memory-effect rules.
 *
 * An abstract value answers most questions at once. It knows nothing where more pointers meet than
 * it has alternatives, or where a loop exchanges them. The search then continues through the
 * operands of the phi or select, or through everything that is ever stored in the slot. */
#include "ir/analysis/absint/absint.h"

#include "ir/intrinsics/intrinsic.h"

static OriginNode *node_of(const FunctionAnalysis *fa, Value inst) {
    return &fa->origins.items[value_index(inst) - fa->function->insts.first];
}

static bool is_plain_slot_use(const Module *m, const Inst *inst, uint32_t operand) {
    uint32_t intrinsic = inst_intrinsic(m, inst);
    if (inst->opcode == OP_STORE)
        return operand == 1 && type_is_pointer(m, operand_type(m, inst, 0));
    return inst->opcode == OP_LOAD || opcode_is_record(inst->opcode) ||
           intrinsic == INTRINSIC_LIFETIME_START || intrinsic == INTRINSIC_LIFETIME_END;
}

/* Links each alloca to the stores to it. */
static void link_stores(FunctionAnalysis *fa) {
    const Module *m = fa->m;
    fa->has_store_links = true;
    FOR_SPAN (at, fa->function->insts) {
        const Inst *inst = &m->insts.items[at];
        for (uint32_t i = 0; i < inst->operands.count; i++) {
            if (!value_is_inst(m, inst_operand(m, inst, i), OP_ALLOCA))
                continue;
            OriginNode *slot = node_of(fa, inst_operand(m, inst, i));
            slot->has_other_uses |= !is_plain_slot_use(m, inst, i);
            if (inst->opcode == OP_STORE && i == 1) {
                node_of(fa, inst_value(m, inst))->next_store = slot->next_store;
                slot->next_store = inst_value(m, inst);
            }
        }
    }
}

static bool push_stored_values(FunctionAnalysis *fa, Value slot) {
    const Module *m = fa->m;
    if (!fa->has_store_links)
        link_stores(fa);
    if (node_of(fa, slot)->has_other_uses)
        return false;
    for (Value store = slot; (store = node_of(fa, store)->next_store).id; fa->origin_work++)
        if (absint_runs(fa, value_inst(m, store)))
            vector_push(&fa->scratch, inst_operand(m, value_inst(m, store), 0).id);
    return true;
}

/* Adds to the search the values that an instruction may have taken its pointer from. Returns false
 * if it makes a pointer of its own. */
static bool push_sources(FunctionAnalysis *fa, const Inst *inst, uint32_t mark) {
    const Module *m = fa->m;
    if (inst->opcode == OP_ALLOCA ||
        (inst->opcode == OP_LOAD && !value_is_inst(m, inst_operand(m, inst, 0), OP_ALLOCA)))
        return false;
    vector_extend(&fa->origins, fa->function->insts.count);
    OriginNode *node = node_of(fa, inst_value(m, inst));
    if (node->mark == mark)
        return true;
    node->mark = mark;
    if (inst->opcode == OP_LOAD)
        return push_stored_values(fa, inst_operand(m, inst, 0));
    bool has_source = false;
    fa->origin_work += inst->operands.count;
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        if (!operand_leads_to_object(m, inst, i))
            continue;
        has_source = true;
        if (inst->opcode != OP_PHI ||
            absint_edge_runs(fa, absint_incoming_block(fa, inst, i), inst_state(fa, inst)->block))
            vector_push(&fa->scratch, inst_operand(m, inst, i).id);
    }
    return has_source;
}

Value absint_all_origins(FunctionAnalysis *fa, Value pointer, OriginTest *test,
                         const void *context) {
    uint32_t mark = ++fa->last_origin_mark;
    Value first = NO_VALUE;
    fa->scratch.count = 0;
    vector_push(&fa->scratch, pointer.id);
    while (fa->scratch.count) {
        Value value = {vector_pop(&fa->scratch)};
        Alternatives choices = absint_alternatives(fa, absint_value(fa, value));
        for (uint32_t i = 0; i < choices.count; i++) {
            AbstractValue av = choices.items[i];
            if (av.kind != AV_BASED)
                return NO_VALUE;
            const Inst *inst = value_inst(fa->m, av.base);
            if (inst ? fa->origin_work > fa->budget || !push_sources(fa, inst, mark)
                     : !test(context, av.base))
                return NO_VALUE;
            if (!inst && !first.id)
                first = av.base;
        }
    }
    return first;
}
