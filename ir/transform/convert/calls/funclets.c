/* The funclet that an instruction is in. An intrinsic need not name it, but a back end deletes a
 * handler in which an ordinary call does not. */
#include "ir/transform/convert/calls/rewrites.h"

/* A block's funclet is the handle of its pad, or one of these, or 0 if the block is unreachable. */
enum { IN_NO_FUNCLET = 1, IN_SEVERAL_FUNCLETS };

static uint32_t funclet_of_pad(const Module *m, Value pad) {
    return value_inst(m, pad) ? pad.id : IN_NO_FUNCLET;
}

static uint32_t funclet_after(const Module *m, const Block *from, uint32_t funclet,
                              const Block *to) {
    const Inst *first = block_first_after_phis(m, to), *last = block_terminator(m, from);
    if (first->opcode == OP_CATCHPAD || first->opcode == OP_CLEANUPPAD ||
        first->opcode == OP_CATCHSWITCH)
        return inst_value(m, first).id;
    if (last->opcode != OP_CATCHRET)
        return funclet;
    const Inst *pad = value_inst(m, inst_operand(m, last, 0));
    return funclet_of_pad(m, inst_operand(m, value_inst(m, inst_operand(m, pad, 0)), 0));
}

/* Each block is visited at most twice. */
static void find_funclets(const Module *m, const Global *function, Map *by_inst) {
    const Block *blocks = m->blocks.items + function->blocks.first;
    uint32_t *funclets = memory_zeroed(function->blocks.count, sizeof *funclets);
    IndexVector pending = {0};
    funclets[0] = IN_NO_FUNCLET;
    vector_push(&pending, 0);
    while (pending.count) {
        uint32_t from = vector_pop(&pending);
        const Inst *last = block_terminator(m, &blocks[from]);
        for (uint32_t i = inst_successor_count(m, last); i; i--) {
            uint32_t to = value_index(inst_operand(m, last, last->operands.count - i)) -
                          function->blocks.first;
            uint32_t funclet = funclet_after(m, &blocks[from], funclets[from], &blocks[to]);
            if (funclets[to] == funclet || funclets[to] == IN_SEVERAL_FUNCLETS)
                continue;
            funclets[to] = funclets[to] ? IN_SEVERAL_FUNCLETS : funclet;
            vector_push(&pending, to);
        }
    }
    for (uint32_t block = 0; block < function->blocks.count; block++)
        FOR_SPAN (i, blocks[block].insts)
            *map_at(by_inst, value_make(VALUE_INST, i).id) =
                funclets[block] ? funclets[block] : IN_NO_FUNCLET;
    vector_free(&pending);
    free(funclets);
}

bool find_funclet(Converter *c, const Builder *b, Value *pad) {
    const Global *function = value_global(c->m, b->function);
    if (function->personality.id && !map_get(&c->funclets, b->before.id))
        find_funclets(c->m, function, &c->funclets);
    uint32_t funclet = map_get(&c->funclets, b->before.id);
    *pad = funclet > IN_SEVERAL_FUNCLETS ? (Value){funclet} : NO_VALUE;
    return funclet != IN_SEVERAL_FUNCLETS;
}
