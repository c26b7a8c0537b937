/* The rules that hold for a node wherever it is used. LLVM drops a node that nothing uses, and
 * never verifies it. So all nodes are first screened in order, which is fast and can be shared out;
 * only if one has a fault are they walked from their users. */
#include "verify/metadata/metadata.h"

bool node_require(Verifier *v, bool holds, const Node *node, const char *format, ...) {
    if (holds)
        return true;
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_list(&v->diagnostics, place_token(node->loc), RULE_METADATA, format, arguments);
    va_end(arguments);
    return false;
}

static void check_tuple(Verifier *v, const Node *node) {
    const Module *m = v->m;
    if (text_is(md_text(m, node_operand(m, node, 0)), "llvm.loop.estimated_trip_count"))
        node_require(v,
                     node->operands.count == 2 && node_has_integer(m, node, 1) &&
                         type_get(m, value_type(m, node_operand(m, node, 1)))->count <= 32,
                     node, "llvm.loop.estimated_trip_count takes one integer of at most 32 bits");
}

static void check_node(Verifier *v, const Node *node) {
    if (node->flags & (NODE_TAINTED | NODE_MERGED))
        return;
    if (node->kind == MD_TUPLE)
        check_tuple(v, node);
    else if (node->kind >= MD_EXPRESSION)
        check_debug_node(v, node);
}

/* NULL unless the node holds a location as something other than a place of inlining. */
static const Node *held_location(const Module *m, const Node *node) {
    for (uint32_t i = 0; i < node->operands.count && node->kind != MD_LOCATION; i++)
        if (md_node_of(m, node_operand(m, node, i), MD_LOCATION))
            return value_node(m, node_operand(m, node, i));
    return NULL;
}

void screen_nodes(Verifier *v, Span nodes) {
    const Module *m = v->m;
    Diagnostics kept = v->diagnostics;
    v->diagnostics = (Diagnostics){0};
    FOR_SPAN (i, nodes) {
        const Node *node = &m->nodes.items[i];
        check_node(v, node);
        /* A loop's own node refers to itself, and holds locations by right. */
        if (node_operand(m, node, 0).id != value_make(VALUE_NODE, i).id && held_location(m, node))
            v->saw_suspect_node = true;
        if (v->diagnostics.list.count || v->saw_suspect_node) {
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
} Walk;

static void push_node(Walk *walk, Value value) {
    if (value_kind(value) == VALUE_NODE && !walk->is_seen[value_index(value)]) {
        walk->is_seen[value_index(value)] = true;
        vector_push(&walk->stack, value_index(value));
    }
}

static void walk_from(Walk *walk, Value root, bool allows_locations) {
    const Module *m = walk->v->m;
    push_node(walk, root);
    while (walk->stack.count) {
        const Node *node = &m->nodes.items[vector_pop(&walk->stack)];
        size_t before = walk->v->diagnostics.list.count;
        check_node(walk->v, node);
        if (!allows_locations && before == walk->v->diagnostics.list.count &&
            !(node->flags & NODE_TAINTED) && held_location(m, node))
            report(walk->v, node->loc, RULE_DEBUG_INFO,
                   "this node holds a !DILocation, which belongs only in !dbg and !llvm.loop");
        for (uint32_t i = 0; i < node->operands.count; i++)
            push_node(walk, node_operand(m, node, i));
    }
}

static void walk_attachments(Walk *walk, Span attachments) {
    FOR_SPAN (i, attachments) {
        const Attachment *attachment = &walk->v->m->attachments.items[i];
        walk_from(walk, attachment->node, attachment->kind == ATTACH_LOOP);
    }
}

static void walk_global(Walk *walk, const Global *global) {
    const Module *m = walk->v->m;
    walk_attachments(walk, global->attachments);
    FOR_SPAN (at, global->insts) {
        const Inst *inst = &m->insts.items[at];
        /* LLVM looks at the arguments of the intrinsics that it knows, and of no others. */
        if (opcode_is_record(inst->opcode) || inst_intrinsic(m, inst))
            FOR_SPAN (i, inst->operands)
                walk_from(walk, m->operands.items[i], false);
        walk_from(walk, inst->dbg, true);
        walk_attachments(walk, inst->attachments);
    }
}

void check_used_nodes(Verifier *v) {
    const Module *m = v->m;
    Walk walk = {.v = v, .is_seen = memory_zeroed(m->nodes.count, sizeof(bool))};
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
