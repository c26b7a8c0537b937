/* Operations of !DIExpression that a release lacks. The one location or bound that is computed with
 * such an operation becomes unknown; its variable or type stays. */
#include "ir/expression.h"
#include "ir/transform/convert/converter.h"

/* The first operation that the release lacks, or 0. */
static uint64_t newer_operation(const Converter *c, Value value) {
    const Module *m = c->m;
    const Node *node = md_node_of(m, value, MD_EXPRESSION);
    for (uint32_t at = 0; node && at < node->operands.count;) {
        uint64_t operation = node_number(m, node, at);
        if (!target_has(c, expression_operation_releases(operation)) &&
            word_spelling(WORDS_DW_OP, operation))
            return operation;
        at += expression_operation_size(operation);
    }
    return 0;
}

/* Whether it is an entry value, and the release refuses some of those. */
static bool is_doubtful_entry_value(const Converter *c, Value value) {
    const Node *node =
        c->applies[STEP_UNDEFINED_ENTRY_VALUE] ? md_node_of(c->m, value, MD_EXPRESSION) : NULL;
    return node && node_number(c->m, node, expression_start(c->m, node)) == DW_OP_LLVM_entry_value;
}

static bool is_lost(Converter *c, Value expression, Loc loc) {
    uint64_t operation = newer_operation(c, expression);
    if (operation)
        note_change_of(c, STEP_OPERATION, word_spelling(WORDS_DW_OP, operation), loc);
    return operation;
}

/* Only its fragment, which says what part of the variable is meant. */
static Value fragment_of(Module *m, Value expression) {
    enum { FRAGMENT_SIZE = 3 };
    Node node = *value_node(m, expression);
    uint32_t at = 0;
    while (at < node.operands.count && node_number(m, &node, at) != DW_OP_LLVM_fragment)
        at += expression_operation_size(node_number(m, &node, at));
    Value parts[FRAGMENT_SIZE];
    for (uint32_t i = 0; i < FRAGMENT_SIZE; i++)
        parts[i] = node_operand(m, &node, at + i);
    return node_intern(m, MD_EXPRESSION, parts, at < node.operands.count ? FRAGMENT_SIZE : 0,
                       node.loc);
}

/* A list of one value, which the expression pushes first, is that value. Returns false for any
 * other list. */
static bool unwrap_list(Converter *c, Value record, uint32_t location, uint32_t expression) {
    Module *m = c->m;
    const Inst *inst = value_inst(m, record);
    const Node *list = value_node(m, inst_operand(m, inst, location));
    const Node *steps = md_node_of(m, inst_operand(m, inst, expression), MD_EXPRESSION);
    uint32_t start = steps ? expression_start(m, steps) : 0;
    if (list->operands.count != 1 || !start)
        return false;
    ValueVector rest = {0};
    (void)vector_append(&rest, m->node_operands.items + steps->operands.first + start,
                        steps->operands.count - start);
    set_operand(m, record, location, node_operand(m, list, 0));
    set_operand(m, record, expression,
                node_intern(m, MD_EXPRESSION, rest.items, rest.count, steps->loc));
    vector_free(&rest);
    note_change(c, STEP_SINGLE_LIST, inst->loc);
    return true;
}

/* A record's value or address comes with an expression. */
static void forget_location(Converter *c, Value record, uint32_t location, uint32_t expression) {
    Module *m = c->m;
    const Inst *inst = value_inst(m, record);
    if (expression >= inst->operands.count ||
        !md_node_of(m, inst_operand(m, inst, expression), MD_EXPRESSION))
        return;
    bool has_list = c->applies[STEP_ARG_LIST] &&
                    md_node_of(m, inst_operand(m, inst, location), MD_ARG_LIST) &&
                    !unwrap_list(c, record, location, expression);
    bool is_gone = constant_is_undefined(m, md_unwrap(m, inst_operand(m, inst, location)));
    Step step = is_gone ? STEP_UNDEFINED_ENTRY_VALUE : STEP_ENTRY_VALUE;
    if (has_list)
        note_change(c, STEP_ARG_LIST, inst->loc);
    else if (c->applies[step] && is_doubtful_entry_value(c, inst_operand(m, inst, expression)))
        note_change(c, step, inst->loc);
    else if (!is_lost(c, inst_operand(m, inst, expression), inst->loc))
        return;
    set_operand(m, record, location, constant_simple(m, CONST_POISON, PTR));
    set_operand(m, record, expression, fragment_of(m, inst_operand(m, inst, expression)));
}

static void detach_from_globals(Converter *c) {
    Module *m = c->m;
    for (Global *global = m->globals.items; global < m->globals.items + m->globals.count;
         global++) {
        uint32_t kept = 0;
        FOR_SPAN (i, global->attachments) {
            const Node *node = md_node_of(m, m->attachments.items[i].node, MD_GLOBAL_EXPRESSION);
            if (!node || !newer_operation(c, node_operand(m, node, DI_GLOBAL_EXPRESSION_EXPR)))
                m->attachments.items[global->attachments.first + kept++] = m->attachments.items[i];
        }
        global->attachments.count = kept;
    }
}

static void forget_in_node(Converter *c, Value value) {
    Module *m = c->m;
    for (uint32_t i = 0; i < node_table[value_node(m, value)->kind].field_count; i++) {
        Node node = *value_node(m, value);
        Value old = node_operand(m, &node, i), new = NO_VALUE;
        if (!is_lost(c, old, node.loc))
            continue;
        if (node.kind == MD_GLOBAL_EXPRESSION)
            new = fragment_of(m, old);
        else if (node.kind == MD_SUBRANGE && i == DI_SUBRANGE_COUNT)
            new = md_from_number(m, UINT64_MAX);
        else if (node.kind == MD_SUBRANGE && i == DI_SUBRANGE_UPPER_BOUND)
            node_set_operand(m, value, DI_SUBRANGE_COUNT, md_from_number(m, UINT64_MAX));
        node_set_operand(m, value, i, new);
    }
}

static void convert_literals(Converter *c, Value expression) {
    Module *m = c->m;
    Node node = *value_node(m, expression);
    ValueVector items = {0};
    for (uint32_t at = 0, next = 0; at < node.operands.count; at++) {
        uint64_t number = node_number(m, &node, at);
        bool is_operation = at == next;
        next += is_operation ? expression_operation_size(number) : 0;
        if (is_operation && number > DW_OP_lit0 && number <= DW_OP_lit31) {
            vector_push(&items, md_from_number(m, DW_OP_constu));
            vector_push(&items, md_from_number(m, number - DW_OP_lit0));
        } else {
            vector_push(&items, node_operand(m, &node, at));
        }
    }
    if (items.count > node.operands.count) {
        note_change(c, STEP_EXPRESSION_LITERAL, node.loc);
        node_define(m, expression, MD_EXPRESSION, items.items, items.count);
        c->has_equal_nodes = true;
    }
    vector_free(&items);
}

void convert_debug_expressions(Converter *c) {
    enum { VALUE = 0, VALUE_EXPRESSION = 2, ADDRESS = 4, ADDRESS_EXPRESSION = 5 };
    Module *m = c->m;
    bool has_any = false;
    bool has_literals = c->applies[STEP_EXPRESSION_LITERAL];
    for (uint32_t i = 1; i < m->nodes.count; i++) {
        Value node = value_make(VALUE_NODE, i);
        has_any |= m->nodes.items[i].kind == MD_ARG_LIST && c->applies[STEP_ARG_LIST];
        if (m->nodes.items[i].kind != MD_EXPRESSION)
            continue;
        if (has_literals)
            convert_literals(c, node);
        has_any = has_any || newer_operation(c, node) || is_doubtful_entry_value(c, node);
    }
    if (!has_any)
        return;
    for (uint32_t i = 1; i < m->insts.count; i++) {
        if (opcode_is_record(m->insts.items[i].opcode)) {
            forget_location(c, value_make(VALUE_INST, i), VALUE, VALUE_EXPRESSION);
            forget_location(c, value_make(VALUE_INST, i), ADDRESS, ADDRESS_EXPRESSION);
        }
    }
    detach_from_globals(c);
    for (uint32_t i = 1; i < m->nodes.count; i++)
        forget_in_node(c, value_make(VALUE_NODE, i));
}
