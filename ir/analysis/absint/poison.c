/* Finds where poison would matter. Making poison is no fault: the optimiser computes values ahead
 * of the tests that say whether they are wanted, and a select, a phi or a freeze may discard them
 * any number of steps later. One backward pass gives each instruction a use that its result surely
 * reaches. */
#include "ir/analysis/absint/absint.h"

#define NO_USE ((PoisonUse){0})

/* Whether every path from the end of one block leads to the other. It looks at only a few blocks.
 */
static bool leads_to(const FunctionAnalysis *fa, uint32_t from, uint32_t goal) {
    enum { MOST_BLOCKS = 16 };
    uint32_t seen[MOST_BLOCKS] = {from}, count = 1;
    for (uint32_t next = 0; next < count; next++) {
        Span edges = fa->cfg.blocks.items[seen[next]].successors;
        if (fa->block_states.items[seen[next]].successor == NO_BLOCK || edges.count > MOST_BLOCKS)
            return false;
        FOR_SPAN (edge, edges) {
            uint32_t to = cfg_target(&fa->cfg, fa->m, edge);
            bool is_new = to != goal && absint_edge_runs(fa, seen[next], to);
            for (uint32_t i = 0; i < count; i++)
                is_new &= seen[i] != to;
            if (is_new && count == MOST_BLOCKS)
                return false;
            if (is_new)
                seen[count++] = to;
        }
    }
    return true;
}

/* Whether the user is bound to receive this operand once it has been computed. */
static bool surely_receives(const FunctionAnalysis *fa, const Inst *user, uint32_t operand,
                            const Inst *used) {
    uint32_t from = inst_state(fa, used)->block, to = inst_state(fa, user)->block;
    if (user->opcode == OP_PHI) {
        uint32_t incoming = absint_incoming_block(fa, user, operand);
        bool is_only_way = fa->block_states.items[incoming].successor == to ||
                           fa->cfg.blocks.items[incoming].successors.count == 1;
        if (!is_only_way || !absint_edge_runs(fa, incoming, to))
            return false;
        to = incoming;
        user = absint_last(fa, to);
    }
    return from == to || inst_state(fa, user)->execution != MAY_EXECUTE || leads_to(fa, from, to);
}

/* An intrinsic that only computes a scalar passes poison on. A masked or vector one may drop it. */
static PoisonUse use_by_call(const FunctionAnalysis *fa, const Inst *call, uint32_t operand,
                             PoisonUse of_result) {
    const Module *m = fa->m;
    Callee callee = absint_callee(fa, call);
    if (operand > inst_call(m, call)->argument_count)
        return NO_USE;
    if (!callee.intrinsic || callee_transfer(callee) ||
        (operand &&
         attr_set_has(m, attr_list_param(m, callee.function->attrs, operand - 1), ATTR_NOUNDEF)))
        return (PoisonUse){inst_value(m, call), true};
    bool is_lanewise = type_kind(m, operand_type(m, call, operand)) != TYPE_VECTOR;
    return is_lanewise ? of_result : NO_USE;
}

/* The use that poison in this operand leads to. */
static PoisonUse use_through(const FunctionAnalysis *fa, const Inst *inst, uint32_t operand) {
    Value itself = inst_value(fa->m, inst);
    PoisonUse of_result = fa->poison_uses.items[value_index(itself) - fa->function->insts.first];
    switch (inst->opcode) {
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM:
        return operand ? (PoisonUse){itself, true} : of_result;
    case OP_FREEZE:
        return NO_USE;
    case OP_SELECT: {
        AbstractValue condition = absint_operand(fa, inst, 0);
        bool is_chosen = condition.kind == AV_INTEGER && operand == (condition.number ? 1U : 2U);
        return !operand || is_chosen ? of_result : NO_USE;
    }
    case OP_EXTRACTELEMENT:
    case OP_EXTRACTVALUE:
        return (PoisonUse){of_result.inst, operand > 0};
    case OP_INSERTELEMENT:
    case OP_INSERTVALUE:
        return of_result.needs_every_part ? (PoisonUse){of_result.inst, operand > 0} : NO_USE;
    case OP_SHUFFLEVECTOR:
        return NO_USE;
    case OP_CALL:
    case OP_INVOKE:
        return use_by_call(fa, inst, operand, of_result);
    default:
        return inst_access(fa->m, inst).access || inst->opcode == OP_ALLOCA ||
                       inst == absint_last(fa, inst_state(fa, inst)->block)
                   ? (PoisonUse){itself, true}
                   : of_result;
    }
}

static void pass_to_operands(FunctionAnalysis *fa, const Inst *inst) {
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        Value operand = inst_operand(fa->m, inst, i);
        const Inst *used = value_inst(fa->m, operand);
        PoisonUse use = used ? use_through(fa, inst, i) : NO_USE;
        if (!use.inst.id || !surely_receives(fa, inst, i, used))
            continue;
        /* The earliest use comes last, and is the surest to run. */
        PoisonUse *known = &fa->poison_uses.items[value_index(operand) - fa->function->insts.first];
        if (use.needs_every_part || !known->needs_every_part)
            *known = use;
    }
}

static void find_poison_uses(FunctionAnalysis *fa) {
    if (fa->poison_uses.count)
        return;
    vector_extend(&fa->poison_uses, fa->function->insts.count);
    for (uint32_t at = fa->order.blocks.count; at-- > 0;) {
        Span runs = fa->block_states.items[fa->order.blocks.items[at]].runs;
        for (uint32_t i = runs.first + runs.count; i-- > runs.first;)
            if (!opcode_is_record(fa->m->insts.items[i].opcode))
                pass_to_operands(fa, &fa->m->insts.items[i]);
    }
}

const Inst *absint_poison_use(FunctionAnalysis *fa, const Inst *inst) {
    find_poison_uses(fa);
    PoisonUse use = fa->poison_uses.items[inst - fa->m->insts.items - fa->function->insts.first];
    bool spoils_every_part =
        inst->opcode == OP_LOAD || inst->opcode == OP_INSERTELEMENT ||
        type_kind(fa->m, inst->type) != TYPE_VECTOR ||
        constant_is(fa->m, inst_operand(fa->m, inst, inst->operands.count - 1), CONST_SPLAT);
    return spoils_every_part || use.needs_every_part ? value_inst(fa->m, use.inst) : NULL;
}

const Inst *absint_operand_poison_use(FunctionAnalysis *fa, const Inst *inst, uint32_t operand) {
    find_poison_uses(fa);
    return value_inst(fa->m, use_through(fa, inst, operand).inst);
}
