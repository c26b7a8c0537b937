/* A work list over the edges from each value to the instructions that depend on it. */
#include "ir/analysis/sparse_dataflow.h"

/* An edge to an instruction that depends on a value. */
typedef struct {
    uint32_t user, next;
} UseEdge;

uint64_t dataflow_value(const SparseDataflow *dataflow, Value value) {
    return value_kind(value) == VALUE_INST
               ? dataflow->values[value_index(value) - dataflow->function->insts.first]
               : dataflow->seed(dataflow, value);
}

void dataflow_run(SparseDataflow *dataflow) {
    const Module *m = dataflow->m;
    Span insts = dataflow->function->insts;
    uint64_t *values = dataflow->values = memory_zeroed(insts.count, sizeof *values);
    uint32_t *first_edge = memory_zeroed(insts.count, sizeof *first_edge);
    VECTOR(UseEdge) edges = {0};
    IndexVector work = {0};
    vector_push(&edges, (UseEdge){0});
    for (uint32_t at = 0; at < insts.count; at++) {
        const Inst *inst = &m->insts.items[insts.first + at];
        bool takes_any = false;
        for (uint32_t i = 0; i < inst->operands.count; i++) {
            Value value = inst_operand(m, inst, i);
            if (!dataflow->passes(dataflow, inst, i))
                continue;
            takes_any = true;
            if (value_kind(value) == VALUE_INST) {
                uint32_t *first = &first_edge[value_index(value) - insts.first];
                vector_push(&edges, (UseEdge){at, *first});
                *first = edges.count - 1;
            } else {
                values[at] = dataflow->join(values[at], dataflow->seed(dataflow, value));
            }
        }
        if (!takes_any)
            values[at] = dataflow->seed(dataflow, inst_value(m, inst));
        if (values[at])
            vector_push(&work, at);
    }
    while (work.count) {
        uint32_t from = vector_pop(&work);

        for (uint32_t at = first_edge[from]; at; at = edges.items[at].next) {
            uint32_t user = edges.items[at].user;
            uint64_t joined = dataflow->join(values[user], values[from]);
            if (joined != values[user])
                vector_push(&work, user);
            values[user] = joined;
        }
    }
    vector_free(&edges);
    vector_free(&work);
    free(first_edge);
}
