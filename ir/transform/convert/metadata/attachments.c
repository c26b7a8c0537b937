/* What is attached to instructions and globals. */
#include "ir/transform/convert/converter.h"

/* Who has the attachments. */
typedef struct {
    Converter *c;
    Module *m;
    const Global *global;
    const Inst *inst; /* NULL if it is the global itself */
    Span attachments;
} Owner;

static Value tuple_of(Module *m, ValueVector *operands, Loc loc) {
    Value tuple = node_intern(m, MD_TUPLE, operands->items, operands->count, loc);
    vector_free(operands);
    return tuple;
}

static Value without_operand(Module *m, Value tuple, uint32_t place) {
    const Node *node = value_node(m, tuple);
    ValueVector kept = {0};
    for (uint32_t i = 0; i < node->operands.count; i++)
        if (i != place)
            vector_push(&kept, node_operand(m, node, i));
    return tuple_of(m, &kept, node->loc);
}

static Text text_at(const Module *m, Value tuple, uint32_t place) {
    return md_text(m, node_operand(m, value_node(m, tuple), place));
}

/* The types of callees */

/* `!{!"name"}` in the one form, and `!{i64 0, !"name"}` in the other. */
static Value callee_entry(Module *m, Value entry, bool with_offset) {
    const Node *node = md_node_of(m, entry, MD_TUPLE);
    if (!node || !node->operands.count)
        return entry;
    Value parts[] = {constant_zero(m, I64), node_operand(m, node, node->operands.count - 1)};
    return node_intern(m, MD_TUPLE, parts + !with_offset, 1 + with_offset, node->loc);
}

static Value callee_entries(Module *m, Value list, bool with_offset) {
    ValueVector entries = {0};
    for (uint32_t i = 0; i < value_node(m, list)->operands.count; i++) {
        Value entry = callee_entry(m, node_operand(m, value_node(m, list), i), with_offset);
        vector_push(&entries, entry);
    }
    return tuple_of(m, &entries, value_loc(m, list));
}

/* A function's own entry was one of its !type attachments, and is now !callgraph. */
static void convert_callee_type(const Owner *o, Attachment *attachment) {
    Converter *c = o->c;
    bool goes_down = step_is_crossed(c, STEP_BARE_CALLEE_TYPE) && !c->applies[STEP_CALLEE_TYPE];
    if (!goes_down && !step_is_crossed(c, STEP_OFFSET_CALLEE_TYPE))
        return;
    if (attachment->kind == ATTACH_CALLEE_TYPE) {
        attachment->node = callee_entries(o->m, attachment->node, goes_down);
    } else if (goes_down && attachment->kind == ATTACH_CALLGRAPH && !o->inst) {
        attachment->kind = ATTACH_TYPE;
        attachment->node = callee_entry(o->m, attachment->node, true);
    } else {
        return;
    }
    note_change(c, goes_down ? STEP_BARE_CALLEE_TYPE : STEP_OFFSET_CALLEE_TYPE, attachment->loc);
}

static void add_callgraph(Converter *c, Global *function) {
    Module *m = c->m;
    VECTOR(Attachment) all = {0};
    (void)vector_append(&all, m->attachments.items + function->attachments.first,
                        function->attachments.count);
    FOR_SPAN (i, function->attachments) {
        Attachment type = m->attachments.items[i];
        if (type.kind == ATTACH_TYPE && text_ends_with(text_at(m, type.node, 1), ".generalized"))
            vector_push(
                &all, (Attachment){ATTACH_CALLGRAPH, callee_entry(m, type.node, false), type.loc});
    }
    if (all.count > function->attachments.count)
        function->attachments = vector_append(&m->attachments, all.items, all.count);
    vector_free(&all);
}

/* What goes */

static bool holds_node(const Module *m, Value tuple) {
    bool found = false;
    FOR_SPAN (i, value_node(m, tuple)->operands)
        found |= value_kind(m->node_operands.items[i]) == VALUE_NODE;
    return found;
}

/* In each context of a !memprof, they follow the call stack and a string. */
static bool gives_sizes(const Module *m, Value contexts) {
    enum { FIRST_SIZE = 2 };
    bool found = false;
    FOR_SPAN (i, value_node(m, contexts)->operands) {
        const Node *context = value_node(m, m->node_operands.items[i]);
        found |= context && value_node(m, node_operand(m, context, FIRST_SIZE));
    }
    return found;
}

/* The step that would drop this use of a kind that every release knows, or STEP_COUNT. */
static Step step_against_use(const Owner *o, const Attachment *attachment) {
    const Module *m = o->m;
    bool is_load = o->inst && o->inst->opcode == OP_LOAD;
    switch (attachment->kind) {
    case ATTACH_PROF:
        return text_is(text_at(m, attachment->node, 0), "unknown") ? STEP_UNKNOWN_PROFILE
                                                                   : STEP_COUNT;
    case ATTACH_ANNOTATION:
        return holds_node(m, attachment->node) ? STEP_ANNOTATION_TUPLE : STEP_COUNT;
    case ATTACH_FPMATH:
        return o->inst && type_is_aggregate(m, o->inst->type) ? STEP_AGGREGATE_FPMATH : STEP_COUNT;
    case ATTACH_NOUNDEF:
        return o->inst && (!is_load || value_node(m, attachment->node)->operands.count)
                   ? STEP_MISPLACED_NOUNDEF
                   : STEP_COUNT;
    case ATTACH_INVARIANT_LOAD:
        return o->inst && !is_load && !inst_intrinsic(m, o->inst) ? STEP_MISPLACED_INVARIANT
                                                                  : STEP_COUNT;
    case ATTACH_RANGE:
        return o->inst && type_kind(m, o->inst->type) == TYPE_VECTOR ? STEP_VECTOR_RANGE
                                                                     : STEP_COUNT;
    case ATTACH_MEMPROF:
        if (o->c->applies[STEP_SIZED_MEMPROF] && gives_sizes(m, attachment->node))
            return STEP_SIZED_MEMPROF;
        return attachment_find(m, o->attachments, ATTACH_CALLSITE) ? STEP_COUNT : STEP_LONE_MEMPROF;
    default:
        return STEP_COUNT;
    }
}

/* A release keeps a kind that it does not know, but neither obeys it nor keeps it true. */
static bool drops_kind(const Owner *o, const Attachment *attachment) {
    Converter *c = o->c;
    if (!attachment_kind_is_known(attachment->kind, c->from) ||
        attachment_kind_is_known(attachment->kind, c->to))
        return false;
    Step step = step_for(TIE_KIND, attachment->kind, STEP_OTHER_ATTACHMENT);
    if (step == STEP_OUTSIDE_FRAME &&
        !attr_set_has(o->m, global_attrs(o->m, o->global), ATTR_PRESPLITCOROUTINE))
        step = STEP_SPENT_OUTSIDE_FRAME;
    if (step_table[step].action == ACTION_REFUSED)
        refuse(c, step, place_token(attachment->loc));
    else if (step == STEP_OTHER_ATTACHMENT)
        note_change_of(c, step, attachment_kind_name(c->m, attachment->kind).bytes,
                       attachment->loc);
    else
        note_change(c, step, attachment->loc);
    return true;
}

/* Returns whether the attachment stays. */
static bool convert_attachment(const Owner *o, Attachment *attachment) {
    Converter *c = o->c;
    if (attachment->kind == ATTACH_CALLEE_TYPE || attachment->kind == ATTACH_CALLGRAPH)
        convert_callee_type(o, attachment);
    if (attachment->kind == ATTACH_PROF && c->applies[STEP_EXPECTED_WEIGHTS] &&
        text_is(text_at(o->m, attachment->node, 0), "branch_weights") &&
        text_at(o->m, attachment->node, 1).size) {
        note_change(c, STEP_EXPECTED_WEIGHTS, attachment->loc);
        attachment->node = without_operand(o->m, attachment->node, 1);
    }
    Step step = step_against_use(o, attachment);
    if (step == STEP_COUNT || !c->applies[step])
        return !drops_kind(o, attachment);
    note_change(c, step, attachment->loc);
    return false;
}

static Span convert_all_of(Owner o) {
    Span kept = {o.attachments.first, 0};
    FOR_SPAN (i, o.attachments) {
        Attachment attachment = o.m->attachments.items[i];
        if (convert_attachment(&o, &attachment))
            o.m->attachments.items[kept.first + kept.count++] = attachment;
    }
    return kept;
}

/* Returns whether a call has !callee_type. */
static bool convert_body(Converter *c, const Global *function) {
    bool has_callee_types = false;
    FOR_SPAN (i, function->insts) {
        Inst *inst = &c->m->insts.items[i];
        if (inst->attachments.count) {
            inst->attachments = convert_all_of((Owner){c, c->m, function, inst, inst->attachments});
            has_callee_types |=
                attachment_find(c->m, inst->attachments, ATTACH_CALLEE_TYPE) != NULL;
        }
    }
    return has_callee_types;
}

void convert_attachments(Converter *c) {
    Module *m = c->m;
    bool has_callee_types = false;
    if (c->from == c->to)
        return;
    for (const Global *global = m->globals.items; global < m->globals.items + m->globals.count;
         global++)
        has_callee_types |= convert_body(c, global);
    for (Global *global = m->globals.items; global < m->globals.items + m->globals.count;
         global++) {
        global->attachments = convert_all_of((Owner){c, m, global, NULL, global->attachments});
        if (global->kind == GLOBAL_FUNCTION && has_callee_types &&
            step_is_crossed(c, STEP_OFFSET_CALLEE_TYPE))
            add_callgraph(c, global);
        if (global->kind == GLOBAL_IFUNC && global->attachments.count &&
            c->applies[STEP_IFUNC_ATTACHMENT]) {
            note_change(c, STEP_IFUNC_ATTACHMENT, global->loc);
            global->attachments.count = 0;
        }
    }
    attachments_order_for(m, c->to);
}
