/* A use-list order has one index for each use that LLVM has seen of its value by then. */
#include "verify/checks.h"

typedef struct {
    const Module *m;
    Map uses;        /* by Value */
    Map has_counted; /* by constant: its own operands, which it uses once however often it is used
                      */
    ValueVector work;
} Counter;

static void count_use(Counter *counter, Value value) {
    vector_push(&counter->work, value);
    while (counter->work.count) {
        Value used = vector_pop(&counter->work);
        const Constant *constant = value_constant(counter->m, used);
        ++*map_at(&counter->uses, used.id);
        /* A blockaddress uses its block alone. */
        if (constant && !(*map_at(&counter->has_counted, used.id))++)
            for (uint32_t i = constant->kind == CONST_BLOCKADDRESS;
                 i < constant_operand_count(constant); i++)
                vector_push(&counter->work, constant_operand(counter->m, constant, i));
    }
}

static void count_global(Counter *counter, const Global *global) {
    const Module *m = counter->m;
    const Value held[] = {global->value, global->prefix, global->prologue, global->personality};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        count_use(counter, held[i]);
    FOR_SPAN (at, global->insts) {
        const Inst *inst = &m->insts.items[at];
        for (uint32_t i = 0; i < inst->operands.count && !opcode_is_record(inst->opcode); i++)
            if (inst->opcode != OP_PHI || i % 2 == 0) /* a phi's blocks are no uses */
                count_use(counter, inst_operand(m, inst, i));
    }
}

static int compare_places(const void *a, const void *b, void *module) {
    Loc left = value_loc(module, *(const Value *)a), right = value_loc(module, *(const Value *)b);
    return (left > right) - (left < right);
}

static void check_order(Verifier *v, const Counter *counter, const UseListOrder *order) {
    const Constant *constant = value_constant(v->m, order->value);
    uint32_t uses = map_get(&counter->uses, order->value.id);
    /* LLVM keeps no list for plain data, and ignores its order. */
    if ((constant && constant->kind < CONST_AGGREGATE) || uses == order->indexes.count)
        return;
    report(v, order->loc, RULE_USE_LIST_ORDER,
           "this order has %u indexes, but %s has %u use%s before it", order->indexes.count,
           show_value(v, order->value), uses, plural(uses));
}

void check_use_lists(Verifier *v) {
    const Module *m = v->m;
    if (!m->use_list_orders.count || !v->survey->is_whole)
        return;
    Counter counter = {.m = m};
    ValueVector globals = {0};
    vector_append(&globals, m->global_order.items, m->global_order.count);
    qsort_r(globals.items, globals.count, sizeof *globals.items, compare_places, (void *)m);
    for (uint32_t i = 0, counted = 0; i < m->use_list_orders.count; i++) {
        const UseListOrder *order = &m->use_list_orders.items[i];
        while (counted < globals.count && value_loc(m, globals.items[counted]) < order->loc)
            count_global(&counter, value_global(m, globals.items[counted++]));
        check_order(v, &counter, order);
    }
    vector_free(&globals);
    vector_free(&counter.work);
    map_free(&counter.uses);
    map_free(&counter.has_counted);
}
