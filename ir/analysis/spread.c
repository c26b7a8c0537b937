/* A work list over the edges from each value to the instructions that take its fact in. */
#include "ir/analysis/spread.h"

/* One of the users that take in an instruction's fact. */
typedef struct {
    uint32_t user, next;
} Edge;

uint64_t spread_fact(const Spread *spread, Value value) {
    return value_kind(value) == VALUE_INST
               ? spread->facts[value_index(value) - spread->function->insts.first]
               : spread->seed(spread, value);
}

void spread_run(Spread *spread) {
    const Module *m = spread->m;
    Span insts = spread->function->insts;
    uint64_t *facts = spread->facts = memory_zeroed(insts.count, sizeof *facts);
    uint32_t *first_edge = memory_zeroed(insts.count, sizeof *first_edge);
    VECTOR(Edge) edges = {0};
    IndexVector work = {0};
    vector_push(&edges, (Edge){0});
    for (uint32_t at = 0; at < insts.count; at++) {
        const Inst *inst = &m->insts.items[insts.first + at];
        bool takes_any = false;
        for (uint32_t i = 0; i < inst->operands.count; i++) {
            Value value = inst_operand(m, inst, i);
            if (!spread->passes(spread, inst, i))
                continue;
            takes_any = true;
            if (value_kind(value) == VALUE_INST) {
                uint32_t *first = &first_edge[value_index(value) - insts.first];
                vector_push(&edges, (Edge){at, *first});
                *first = edges.count - 1;
            } else {
                facts[at] = spread->join(facts[at], spread->seed(spread, value));
            }
        }
        if (!takes_any)
            facts[at] = spread->seed(spread, inst_value(m, inst));
        if (facts[at])
            vector_push(&work, at);
    }
    while (work.count) {
        uint32_t from = vector_pop(&work);

        for (uint32_t at = first_edge[from]; at; at = edges.items[at].next) {
            uint32_t user = edges.items[at].user;
            uint64_t joined = spread->join(facts[user], facts[from]);
            if (joined != facts[user])
                vector_push(&work, user);
            facts[user] = joined;
        }
    }
    vector_free(&edges);
    vector_free(&work);
    free(first_edge);
}
