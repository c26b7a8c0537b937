/* Removes debug records, locations and the lists of debug info. As in LLVM, the module flags stay,
 * and so does a node that some other kind of attachment leads to. */
#include "ir/transform/strip_debug.h"

#include "ir/edit.h"

/* What a node that a loop's metadata leads to has become. */
typedef struct {
    Value result;   /* the node itself if it holds no location; none if it holds nothing else */
    uint32_t round; /* in which that was found, or 0 */
} Stripped;

typedef struct {
    Value node;
    uint32_t next; /* of its operands */
} Frame;

typedef struct {
    Edit edit;
    unsigned release;
    Stripped *nodes; /* by index */
    /* LLVM copies the nodes anew for each loop, which is a round. Rounds stop advancing once the
     * work would outgrow the module, and later loops then share their copies. */
    uint32_t round;
    uint64_t work, most_work;
    Map loops; /* of the current function, by node: its replacement */
    VECTOR(Frame) stack;
    ValueVector operands;
} Stripper;

static bool is_settled(const Stripper *s, Value node) {
    Stripped known = s->nodes[value_index(node)];
    return known.round == s->round || known.result.id == node.id;
}

static Value stripped_operand(const Stripper *s, Value operand) {
    const Module *m = s->edit.m;
    if (md_node_of(m, operand, MD_LOCATION))
        return NO_VALUE;
    if (!md_node_of(m, operand, MD_TUPLE) || !release_has(s->release, FEATURE_STRIPS_LOOP_HINTS))
        return operand;
    Value result = s->nodes[value_index(operand)].result;
    return result.id == operand.id || release_has(s->release, FEATURE_STRIPS_INSIDE_LOOP_HINTS)
               ? result
               : NO_VALUE;
}

/* Only once its operands are settled. */
static Value stripped_tuple(Stripper *s, Value tuple) {
    Module *m = s->edit.m;
    Node old = *value_node(m, tuple);
    bool names_itself = node_operand(m, &old, 0).id == tuple.id, has_changed = false;
    s->operands.count = 0;
    s->work += old.operands.count;
    for (uint32_t i = 0; i < old.operands.count; i++) {
        Value operand = node_operand(m, &old, i);
        Value result = operand.id == tuple.id ? operand : stripped_operand(s, operand);
        has_changed |= result.id != operand.id;
        if (result.id || !operand.id)
            vector_push(&s->operands, result);
    }
    if (!has_changed)
        return tuple;
    if (s->operands.count == names_itself)
        return NO_VALUE;
    if (!names_itself)
        return node_intern(m, MD_TUPLE, s->operands.items, s->operands.count, old.loc);
    Value copy = s->operands.items[0] = node_reserve(m, old.loc);
    node_define(m, copy, MD_TUPLE, s->operands.items, s->operands.count);
    m->nodes.items[value_index(copy)].flags = NODE_DISTINCT;
    return copy;
}

/* A node stands for itself while it is on the stack, which ends a cycle. */
static void enter_tuple(Stripper *s, Value value) {
    if (!md_node_of(s->edit.m, value, MD_TUPLE) || is_settled(s, value))
        return;
    s->nodes[value_index(value)] = (Stripped){value, s->round};
    vector_push(&s->stack, (Frame){value, 0});
}

/* None if nothing but locations was in it. */
static Value stripped_loop(Stripper *s, Value loop) {
    const Module *m = s->edit.m;
    if (!md_node_of(m, loop, MD_TUPLE))
        return loop;
    if (map_get(&s->loops, loop.id))
        return (Value){map_get(&s->loops, loop.id)};
    s->round += s->work < s->most_work;
    for (enter_tuple(s, loop); s->stack.count;) {
        Frame top = vector_last(&s->stack);
        const Node *node = value_node(m, top.node);
        if (top.next < node->operands.count) {
            enter_tuple(s, node_operand(m, node, vector_last(&s->stack).next++));
        } else {
            s->nodes[value_index(top.node)].result = stripped_tuple(s, top.node);
            s->stack.count--;
        }
    }
    Value result = s->nodes[value_index(loop)].result;
    *map_at(&s->loops, loop.id) = result.id;
    return result;
}

static bool is_debug_attachment(const Stripper *s, uint32_t kind) {
    return kind == ATTACH_ASSIGN_ID ||
           (text_is(attachment_kind_name(s->edit.m, kind), "heapallocsite") &&
            release_has(s->release, FEATURE_STRIPS_LOOP_HINTS));
}

static void strip_attachments(Stripper *s, Span *attachments, bool of_global) {
    Module *m = s->edit.m;
    uint32_t kept = 0;
    FOR_SPAN (i, *attachments) {
        Attachment attachment = m->attachments.items[i];
        if (of_global ? attachment.kind == ATTACH_DBG : is_debug_attachment(s, attachment.kind))
            continue;
        if (!of_global && attachment.kind == ATTACH_LOOP)
            attachment.node = stripped_loop(s, attachment.node);
        if (attachment.node.id)
            m->attachments.items[attachments->first + kept++] = attachment;
    }
    attachments->count = kept;
}

/* A call that is malformed, or whose callee a fragment does not declare, is not held as a record.
 */
static bool is_debug_inst(const Module *m, const Inst *inst) {
    if (inst->opcode != OP_CALL)
        return opcode_is_record(inst->opcode);
    const Global *callee = value_global(m, inst_operand(m, inst, 0));
    Text name = callee ? name_text(m, callee->name) : TEXT("");
    return text_consume(&name, "llvm.dbg.") &&
           text_is_among(name, "value declare addr assign label");
}

static void strip_global(Stripper *s, Global *global) {
    Module *m = s->edit.m;
    strip_attachments(s, &global->attachments, true);
    FOR_SPAN (i, global->insts) {
        Inst *inst = &m->insts.items[i];
        inst->dbg = NO_VALUE;
        strip_attachments(s, &inst->attachments, false);
        if (is_debug_inst(m, inst))
            edit_remove(&s->edit, inst_value(m, inst));
    }
    map_free(&s->loops);
}

void strip_debug_info(Module *m, unsigned release) {
    enum { WORK_FOR_EACH_OPERAND = 8 };
    Stripper s = {.edit = {.m = m},
                  .release = release,
                  .nodes = memory_zeroed(m->nodes.count, sizeof *s.nodes),
                  .round = 1,
                  .most_work = (uint64_t)WORK_FOR_EACH_OPERAND * m->node_operands.count};
    for (uint32_t i = 0; i < m->global_order.count; i++)
        strip_global(&s, global_to_edit(m, m->global_order.items[i]));
    for (uint32_t i = 0; i < m->named_metadata.count; i++) {
        NamedMetadata *list = &m->named_metadata.items[i];
        Text name = string_get(m, list->name);
        if (text_starts_with(name, "llvm.dbg.") || text_is(name, "llvm.gcov"))
            edit_remove_named_metadata(&s.edit, list);
    }
    edit_release_all_nodes(&s.edit);
    edit_commit(&s.edit);
    free(s.nodes);
    vector_free(&s.stack);
    vector_free(&s.operands);
}
