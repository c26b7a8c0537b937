/* The rules that hold for a node wherever it is used. LLVM drops a node that nothing uses, and
 * never verifies it. So all nodes are first screened in order, which is fast and can be shared out;
 * only if one has a fault are they walked from their users. */
#include "verify/metadata/metadata.h"

bool node_require(Verifier *v, bool holds, const Node *node, const char *format, ...) {
    if (holds)
        return true;
    ADD_FORMATTED(&v->diagnostics, range_token(node->loc), RULE_METADATA, format);
    return false;
}

static void check_tuple(Verifier *v, const Node *node) {
    const Module *m = v->m;
    enum { MOST_BITS = 32 };
    Text name = md_text(m, node_operand(m, node, 0));
    if (!text_starts_with(name, "llvm.loop."))
        return;
    if (node->operands.count > 1 && loop_switch_of(m, node).stem.size)
        require_feature_at(v, FEATURE_LOOP_HINT_OPERAND, node->loc);
    if (text_is(name, "llvm.loop.align") && release_allows(v, FEATURE_LOOP_ALIGN_RULE))
        node_require(v,
                     node->operands.count == 2 && node_has_integer(m, node, 1) &&
                         value_type(m, node_operand(m, node, 1)).id == ID_I32 &&
                         is_power_of_two(node_integer(m, node, 1)),
                     node, "llvm.loop.align takes one i32 that is a power of two");
    if (text_is(name, "llvm.loop.estimated_trip_count") &&
        release_allows(v, FEATURE_TRIP_COUNT_RULE))
        node_require(v,
                     node->operands.count == 2 && node_has_integer(m, node, 1) &&
                         type_get(m, value_type(m, node_operand(m, node, 1)))->count <= MOST_BITS,
                     node, "llvm.loop.estimated_trip_count takes one integer of at most 32 bits");
}

static void check_node(Verifier *v, const Node *node) {
    if (node->flags & (NODE_TAINTED | NODE_MERGED))
        return;
    start_subject(v);
    if (node->kind == MD_TUPLE)
        check_tuple(v, node);
    else if (node->kind >= MD_EXPRESSION)
        check_debug_node(v, node);
}

static bool holds_location(const Module *m, const Node *node) {
    FOR_SPAN (i, node->operands)
        if (md_node_of(m, m->node_operands.items[i], MD_LOCATION))
            return true;
    return false;
}

void screen_nodes(Verifier *v, Span nodes) {
    const Module *m = v->m;
    Diagnostics kept = v->diagnostics;
    v->diagnostics = (Diagnostics){0};
    FOR_SPAN (i, nodes) {
        const Node *node = &m->nodes.items[i];
        check_node(v, node);
        bool has_stray_location = !node_may_hold_locations(m, node) && holds_location(m, node);
        if (has_stray_location || v->diagnostics.list.count ||
            v->diagnostics.requirement.release > v->required_release) {
            v->saw_suspect_node = true;
            break;
        }
    }
    diagnostics_free(&v->diagnostics);
    v->diagnostics = kept;
}

typedef struct {
    Verifier *v;
    bool *is_seen;
    IndexVector stack;
} NodeWalk;

static void push_node(NodeWalk *walk, Value value) {
    if (value_kind(value) == VALUE_NODE && !walk->is_seen[value_index(value)]) {
        walk->is_seen[value_index(value)] = true;
        vector_push(&walk->stack, value_index(value));
    }
}

static void walk_from(NodeWalk *walk, Value root, bool allows_locations) {
    const Module *m = walk->v->m;
    push_node(walk, root);
    while (walk->stack.count) {
        const Node *node = &m->nodes.items[vector_pop(&walk->stack)];
        size_t before = walk->v->diagnostics.list.count;
        check_node(walk->v, node);
        if (!allows_locations && before == walk->v->diagnostics.list.count &&
            !(node->flags & NODE_TAINTED) && holds_location(m, node) &&
            !release_allows(walk->v, FEATURE_LOCATION_IN_ANY_NODE))
            report(walk->v, node->loc, RULE_DEBUG_INFO,
                   "this node holds a !DILocation, which belongs only in !dbg and !llvm.loop");
        for (uint32_t i = 0; i < node->operands.count; i++)
            push_node(walk, node_operand(m, node, i));
    }
}

static void walk_attachments(NodeWalk *walk, Span attachments, bool allows_locations) {
    FOR_SPAN (i, attachments) {
        const Attachment *attachment = &walk->v->m->attachments.items[i];
        walk_from(walk, attachment->node,
                  allows_locations || attachment->kind == ATTACH_LOOP ||
                      attachment->kind == ATTACH_DBG);
    }
}

/* Of a variable's attachments LLVM reads only !dbg, and follows that only to the variable that it
 * describes and to its expression. */
static void check_variable_nodes(Verifier *v, const Global *variable) {
    const Module *m = v->m;
    FOR_SPAN (i, variable->attachments) {
        const Node *pair = md_node_of(m, m->attachments.items[i].node, MD_GLOBAL_EXPRESSION);
        if (!pair || m->attachments.items[i].kind != ATTACH_DBG)
            continue;
        const Node *described =
            md_node_of(m, node_operand(m, pair, DI_GLOBAL_EXPRESSION_VAR), MD_GLOBAL_VARIABLE);
        const Node *expression =
            md_node_of(m, node_operand(m, pair, DI_GLOBAL_EXPRESSION_EXPR), MD_EXPRESSION);
        check_node(v, pair);
        if (described)
            check_node(v, described);
        if (expression && is_first_check(v, CACHE_VARIABLE_EXPRESSION, expression, 0))
            check_node(v, expression);
    }
}

/* LLVM does not look into a record's values, or into its label unless it has records as calls. */
static bool record_operand_is_read(Verifier *v, const Inst *record, uint32_t operand) {
    if (record->opcode == OP_DBG_LABEL)
        return !release_allows(v, FEATURE_UNCHECKED_RECORD_PARTS);
    return operand != RECORD_VALUE && operand != RECORD_ADDRESS;
}

static void walk_inst(NodeWalk *walk, const Inst *inst) {
    const Module *m = walk->v->m;
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        /* LLVM looks at the arguments of the intrinsics that it knows, and of no others. */
        bool is_read = opcode_is_record(inst->opcode) ? record_operand_is_read(walk->v, inst, i)
                                                      : inst_intrinsic(m, inst) != 0;
        if (is_read)
            walk_from(walk, inst_operand(m, inst, i), false);
    }
    walk_from(walk, inst->dbg, true);
    walk_attachments(walk, inst->attachments, false);
}

static void walk_global(NodeWalk *walk, const Global *global) {
    if (global->kind == GLOBAL_VARIABLE)
        check_variable_nodes(walk->v, global);
    else
        walk_attachments(walk, global->attachments, global_is_declaration(global));
    FOR_SPAN (at, global->insts)
        walk_inst(walk, &walk->v->m->insts.items[at]);
}

void check_used_nodes(Verifier *v) {
    const Module *m = v->m;
    NodeWalk walk = {.v = v, .is_seen = memory_zeroed(m->nodes.count, sizeof(bool))};
    /* What a node may hold depends on who reaches it first, so the order is LLVM's. */
    for (int functions = 1; functions >= 0; functions--)
        for (uint32_t i = 0; i < m->global_order.count; i++)
            if ((value_function(m, m->global_order.items[i]) != NULL) == functions)
                walk_global(&walk, value_global(m, m->global_order.items[i]));
    for (uint32_t i = 0; i < m->named_metadata.count; i++)
        for (uint32_t k = 0; k < m->named_metadata.items[i].nodes.count; k++)
            walk_from(&walk, m->named_metadata.items[i].nodes.items[k], true);
    free(walk.is_seen);
    vector_free(&walk.stack);
}
