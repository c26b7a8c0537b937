/* A use-list order has one index for each use that LLVM has seen of its value by then. */
#include "verify/checks.h"

typedef struct {
    const Module *m;
    Map uses;        /* by Value */
    Map has_counted; /* by constant, which uses its operands once however often it is used */
    ValueVector work;
} UseCounter;

static void add_uses(UseCounter *counter, Value value, uint32_t count) {
    *map_at(&counter->uses, value.id) += count;
    vector_push(&counter->work, value);
}

static void count_operands(UseCounter *counter, const Constant *constant) {
    const Module *m = counter->m;
    const Type *type = type_get(m, constant->type);
    bool lists_lanes = constant->kind == CONST_SPLAT && !(type->flags & TYPE_SCALABLE);
    uint32_t first = constant->kind == CONST_BLOCKADDRESS ? 1 : 0; /* it uses its block alone */
    for (uint32_t i = first; i < constant_operand_count(constant); i++)
        add_uses(counter, constant_operand(m, constant, i),
                 lists_lanes ? (uint32_t)type->count : 1);
}

/* Counts `count` uses of a value, and the uses within it if it is a constant not met before. */
static void count_uses(UseCounter *counter, Value value, uint32_t count) {
    add_uses(counter, value, count);
    while (counter->work.count) {
        Value used = vector_pop(&counter->work);
        const Constant *constant = value_constant(counter->m, used);
        if (constant && !constant_is_plain_data(counter->m, used) &&
            !(*map_at(&counter->has_counted, used.id))++)
            count_operands(counter, constant);
    }
}

static void count_global(UseCounter *counter, const Global *global) {
    const Module *m = counter->m;
    for (size_t i = 0; i < GLOBAL_OPERAND_COUNT; i++)
        count_uses(counter, global->operands[i], 1);
    FOR_SPAN (at, global->insts) {
        const Inst *inst = &m->insts.items[at];
        uint32_t step = inst->opcode == OP_PHI ? PHI_ENTRY_SIZE : 1; /* its blocks are no uses */
        for (uint32_t i = 0; i < inst->operands.count; i += step)
            count_uses(counter, inst_operand(m, inst, i), opcode_is_record(inst->opcode) ? 0 : 1);
    }
}

/* Metadata uses nothing, but a constant in it uses its own operands. */
static void count_node(UseCounter *counter, const Node *node) {
    for (uint32_t i = 0; i < node->operands.count; i++)
        if (value_constant(counter->m, node_operand(counter->m, node, i)))
            count_uses(counter, node_operand(counter->m, node, i), 0);
}

static void check_order(Verifier *v, const UseCounter *counter, const UseListOrder *order) {
    const Constant *constant = value_constant(v->m, order->value);
    uint32_t uses = map_get(&counter->uses, order->value.id);
    /* Newer releases keep no list for plain data, and ignore its order. */
    bool is_data = (constant && !constant_operand_count(constant)) ||
                   constant_is_plain_data(v->m, order->value);
    if (uses == order->indexes.count || (is_data && !release_allows(v, FEATURE_DATA_USE_LISTS)))
        return;
    report(v, order->loc, RULE_USE_LIST_ORDER,
           "this order has %u indexes, but %s has %u use%s before it", order->indexes.count,
           show_value(v, order->value), uses, plural(uses));
}

void check_use_lists(Verifier *v) {
    const Module *m = v->m;
    if (!m->use_list_orders.count || !v->module_info->is_whole)
        return;
    UseCounter counter = {.m = m};
    ValueVector users = {0};
    vector_append(&users, m->global_order.items, m->global_order.count);
    for (uint32_t i = 1; i < m->nodes.count; i++)
        vector_push(&users, value_make(VALUE_NODE, i));
    sort_items_with(users.items, users.count, sizeof *users.items, value_compare_locs, (void *)m);
    for (uint32_t i = 0, counted = 0; i < m->use_list_orders.count; i++) {
        const UseListOrder *order = &m->use_list_orders.items[i];
        for (; counted < users.count && value_loc(m, users.items[counted]) < order->loc;
             counted++) {
            Value user = users.items[counted];
            if (value_node(m, user))
                count_node(&counter, value_node(m, user));
            else
                count_global(&counter, value_global(m, user));
        }
        check_order(v, &counter, order);
    }
    vector_free(&users);
    vector_free(&counter.work);
    map_free(&counter.uses);
    map_free(&counter.has_counted);
}
