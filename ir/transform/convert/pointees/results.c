/* Chooses the pointee type of each instruction's result. An alloca, a getelementptr and a call have
 * natural types. A phi or a similar instruction keeps the type on which its inputs agree, and is
 * otherwise `i8*`. Each of those changes at most twice, so the work is linear. */
#include "ir/transform/convert/pointees/pointees.h"

bool opcode_keeps_pointee(Opcode opcode) {
    return opcode == OP_PHI || opcode == OP_SELECT || opcode == OP_FREEZE ||
           opcode == OP_ADDRSPACECAST || opcode == OP_EXTRACTELEMENT ||
           opcode == OP_INSERTELEMENT || opcode == OP_SHUFFLEVECTOR;
}

typedef struct {
    bool is_open;        /* its inputs decide its type */
    TypeId pointee;      /* none until an input is known */
    uint32_t first_user; /* in Inference.uses */
} Result;

typedef struct {
    uint32_t user, next;
} ResultUse;

/* Instructions are counted from the first of the function. */
typedef struct {
    const Pointees *p;
    Span insts;
    Result *results;
    VECTOR(ResultUse) uses;
    IndexVector pending;
} Inference;

static void meet(Inference *inference, uint32_t index, TypeId pointee) {
    TypeId *known = &inference->results[index].pointee;
    if (!pointee.id || known->id == pointee.id || known->id == ID_I8)
        return;
    *known = known->id ? I8 : pointee;
    vector_push(&inference->pending, index);
}

static void add_input(Inference *inference, uint32_t user, Value input) {
    const Module *m = inference->p->m;
    uint32_t index = value_index(input) - inference->insts.first;
    if (value_kind(input) == VALUE_INST && inference->results[index].is_open) {
        vector_push(&inference->uses, (ResultUse){user, inference->results[index].first_user});
        inference->results[index].first_user = inference->uses.count - 1;
    } else if (!constant_is(m, input, CONST_ZERO) && !constant_is_undefined(m, input)) {
        meet(inference, user, lane_pointee(m, value_type(m, typed_value(inference->p, input))));
    }
}

/* A phi before a catchswitch stays `i8*`, because its block has no place for a cast. So do the phis
 * that use it or the result of an invoke, and no edge ever has to be split. */
static bool open_results(Inference *inference, const Global *function) {
    const Module *m = inference->p->m;
    bool has_any = false;
    FOR_SPAN (b, function->blocks) {
        const Block *block = &m->blocks.items[b];
        if (block_terminator(m, block)->opcode == OP_CATCHSWITCH)
            continue;
        FOR_SPAN (i, block->insts)
            if (opcode_keeps_pointee(m->insts.items[i].opcode) &&
                lane_pointee(m, m->insts.items[i].type).id)
                has_any = inference->results[i - inference->insts.first].is_open = true;
    }
    return has_any;
}

static void solve(Inference *inference) {
    Module *m = inference->p->m;
    Inst *insts = m->insts.items + inference->insts.first;
    const Result *results = inference->results;
    vector_extend(&inference->uses, 1);
    for (uint32_t i = 0; i < inference->insts.count; i++)
        for (uint32_t k = 0; results[i].is_open && k < insts[i].operands.count; k++)
            add_input(inference, i, inst_operand(m, &insts[i], k));
    while (inference->pending.count) {
        const Result *result = &results[vector_pop(&inference->pending)];
        for (uint32_t at = result->first_user; at; at = inference->uses.items[at].next)
            meet(inference, inference->uses.items[at].user, result->pointee);
    }
    for (uint32_t i = 0; i < inference->insts.count; i++)
        if (results[i].pointee.id)
            insts[i].type = with_pointee(m, insts[i].type, results[i].pointee);
}

void type_results(Pointees *p, Value function) {
    Module *m = p->m;
    Span insts = value_global(m, function)->insts;
    FOR_SPAN (i, insts) {
        Inst *inst = &m->insts.items[i];
        if (inst->opcode == OP_ALLOCA)
            inst->type = with_pointee(m, inst->type, inst->element_type);
        else if (inst->opcode == OP_GETELEMENTPTR)
            inst->type =
                natural_gep_type(m, inst->type, inst->element_type,
                                 m->operands.items + inst->operands.first, inst->operands.count);
        else if (opcode_is_call(inst->opcode))
            type_call(p, inst_value(m, inst));
    }
    if (!p->was_opaque)
        return;
    Inference inference = {p, insts, memory_zeroed(insts.count, sizeof(Result)), {0}, {0}};
    if (open_results(&inference, value_global(m, function)))
        solve(&inference);
    free(inference.results);
    vector_free(&inference.uses);
    vector_free(&inference.pending);
}
