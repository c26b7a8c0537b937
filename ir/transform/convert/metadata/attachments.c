/* What is attached to instructions and globals. */
#include "ir/transform/convert/converter.h"

/* Who has the attachments. */
typedef struct {
    Converter *c;
    Module *m;
    const Global *global;
    const Inst *inst; /* NULL if it is the global itself */
    Span attachments;
    Map *answers;      /* by a kind of attachment and its node, for `ask`: the answer plus one */
    Map *callee_lists; /* by node: what it became */
} Owner;

static Value tuple_of(Module *m, ValueVector *operands, Loc loc) {
    Value tuple = node_intern(m, MD_TUPLE, operands->items, operands->count, loc);
    vector_free(operands);
    return tuple;
}

static Value without_operand(Module *m, Value tuple, uint32_t index) {
    const Node *node = value_node(m, tuple);
    ValueVector kept = {0};
    for (uint32_t i = 0; i < node->operands.count; i++)
        if (i != index)
            vector_push(&kept, node_operand(m, node, i));
    return tuple_of(m, &kept, node->loc);
}

static Text text_at(const Module *m, Value tuple, uint32_t index) {
    return md_text(m, node_operand(m, value_node(m, tuple), index));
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
    bool goes_down = step_is_needed(c, STEP_BARE_CALLEE_TYPE) && !c->applies[STEP_CALLEE_TYPE];
    if (!goes_down && !step_is_needed(c, STEP_OFFSET_CALLEE_TYPE))
        return;
    if (attachment->kind == ATTACH_CALLEE_TYPE) {
        Value old = attachment->node;
        uint32_t *known = map_at(o->callee_lists, old.id);
        if (!*known)
            *known = callee_entries(o->m, old, goes_down).id;
        attachment->node.id = *known;
        if (attachment->node.id == old.id)
            return;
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

/* Kinds that were renamed */

static void rename_kind(Converter *c, Attachment *attachment, Step step, const char *name) {
    note_change(c, step, attachment->loc);
    attachment->kind = attachment_kind_intern(c->m, string_intern(c->m, text_of(name)));
}

/* Returns whether the kind has another name in the release. */
static bool convert_kind_name(Converter *c, Attachment *attachment) {
    static const char amdgpu_denormal_mode[] = "amdgpu.ignore.denormal.mode";
    uint32_t kind = attachment->kind;
    if (kind == ATTACH_NOFREEOBJ && step_is_needed(c, STEP_NOFREEOBJ_KIND) &&
        !c->applies[STEP_NOFREE_KIND])
        rename_kind(c, attachment, STEP_NOFREEOBJ_KIND, "nofree");
    else if (kind == ATTACH_NOFREE && step_is_needed(c, STEP_NOFREE_KIND) &&
             !c->applies[STEP_NOFREEOBJ_KIND])
        rename_kind(c, attachment, STEP_NOFREE_KIND, "nofreeobj");
    else if (kind == ATTACH_IGNORE_DENORMAL_MODE && step_is_needed(c, STEP_GENERIC_DENORMAL_MODE))
        rename_kind(c, attachment, STEP_GENERIC_DENORMAL_MODE, amdgpu_denormal_mode);
    else if (kind >= ATTACH_KNOWN_COUNT && step_is_needed(c, STEP_AMDGPU_DENORMAL_MODE) &&
             text_is(attachment_kind_name(c->m, kind), amdgpu_denormal_mode))
        rename_kind(c, attachment, STEP_AMDGPU_DENORMAL_MODE, "atomic.ignore.denormal.mode");
    c->m->has_reordered_attachments |= attachment->kind != kind;
    return attachment->kind != kind;
}

/* Attachments that are dropped */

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

static bool is_old_tbaa_struct(const Module *m, Value fields) {
    const Node *node = value_node(m, fields);
    FOR_SPAN (i, node->operands) {
        const Node *tag = md_node(m, m->node_operands.items[i]);
        if (tag && (!tag->operands.count || tbaa_tag_is_scalar(m, tag)))
            return true;
    }
    return !tbaa_struct_is_well_formed(m, node);
}

static bool has_other_type_name(const Module *m, Value entries) {
    FOR_SPAN (i, value_node(m, entries)->operands) {
        const Node *entry = md_node_of(m, m->node_operands.items[i], MD_TUPLE);
        if (entry && !text_ends_with(md_text(m, node_operand(m, entry, entry->operands.count - 1)),
                                     ".generalized"))
            return true;
    }
    return false;
}

/* Many attachments may share a wide node. Each kind has one test. */
static bool ask(const Owner *o, bool (*test)(const Module *m, Value node),
                const Attachment *attachment) {
    uint32_t *answer = map_at(o->answers, pair_key(attachment->kind, attachment->node.id));
    if (!*answer)
        *answer = 1U + test(o->m, attachment->node);
    return *answer > 1;
}

/* Whether a value that breaks the promise of !range, !nonnull or !align is only poison. */
static bool allows_poison(const Owner *o) {
    const Module *m = o->m;
    if (!o->inst || !o->c->applies[STEP_POISONING_METADATA] ||
        attachment_find(m, o->attachments, ATTACH_NOUNDEF))
        return false;
    if (opcode_is_call(o->inst->opcode) &&
        (inst_intrinsic(m, o->inst) || /* it describes a register such as a thread's index */
         attr_set_has(m, attr_list_get(m, inst_call(m, o->inst)->attrs)->result, ATTR_NOUNDEF)))
        return false;
    return step_fits_text(o->c, STEP_POISONING_METADATA);
}

/* The step that would drop this use of a kind, or STEP_COUNT. */
static Step step_against_use(const Owner *o, const Attachment *attachment) {
    const Module *m = o->m;
    bool is_load = o->inst && o->inst->opcode == OP_LOAD;
    switch (attachment->kind) {
    case ATTACH_TBAA_STRUCT:
        return o->c->applies[STEP_OLD_TBAA_STRUCT] && ask(o, is_old_tbaa_struct, attachment)
                   ? STEP_OLD_TBAA_STRUCT
                   : STEP_COUNT;
    case ATTACH_CALLEE_TYPE:
        return step_is_needed(o->c, STEP_CALLEE_TYPE_NAME) &&
                       ask(o, has_other_type_name, attachment)
                   ? STEP_CALLEE_TYPE_NAME
                   : STEP_COUNT;
    case ATTACH_PROF:
        if (o->inst && o->inst->opcode == OP_INVOKE && o->c->applies[STEP_INVOKE_WEIGHTS] &&
            value_node(m, attachment->node)->operands.count > 2)
            return STEP_INVOKE_WEIGHTS;
        if (text_is(text_at(m, attachment->node, 0), "synthetic_function_entry_count"))
            return STEP_SYNTHETIC_COUNT;
        return text_is(text_at(m, attachment->node, 0), "unknown") ? STEP_UNKNOWN_PROFILE
                                                                   : STEP_COUNT;
    case ATTACH_ANNOTATION:
        return ask(o, holds_node, attachment) ? STEP_ANNOTATION_TUPLE : STEP_COUNT;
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
        if (o->inst && type_kind(m, o->inst->type) == TYPE_VECTOR)
            return STEP_VECTOR_RANGE;
        return allows_poison(o) ? STEP_POISONING_METADATA : STEP_COUNT;
    case ATTACH_NONNULL:
    case ATTACH_ALIGN:
        return allows_poison(o) ? STEP_POISONING_METADATA : STEP_COUNT;
    case ATTACH_DEREFERENCEABLE:
    case ATTACH_DEREFERENCEABLE_OR_NULL:
        return o->inst && !is_load ? STEP_DEREFERENCEABLE_CAST : STEP_COUNT;
    case ATTACH_DBG:
        return o->global->kind == GLOBAL_FUNCTION && !o->global->blocks.count
                   ? STEP_DECLARED_SUBPROGRAM
                   : STEP_COUNT;
    case ATTACH_MEMPROF:
        if (o->c->applies[STEP_SIZED_MEMPROF] && ask(o, gives_sizes, attachment))
            return STEP_SIZED_MEMPROF;
        return attachment_find(m, o->attachments, ATTACH_CALLSITE) ? STEP_COUNT : STEP_LONE_MEMPROF;
    default:
        return STEP_COUNT;
    }
}

/* A release keeps a kind that it does not know, but neither obeys it nor keeps it true. */
static bool drops_kind(const Owner *o, const Attachment *attachment) {
    Converter *c = o->c;
    /* The sanitizers obeyed !nosanitize before it had a fixed number. */
    if (attachment->kind >= ATTACH_KNOWN_COUNT || attachment->kind == ATTACH_NOSANITIZE ||
        attachment_kind_is_known(attachment->kind, c->to) ||
        !source_may_be_in(c, release_set_of(attachment_kind_releases(attachment->kind))))
        return false;
    Step step = step_for(TABLE_KIND, attachment->kind, STEP_OTHER_ATTACHMENT);
    if (step_table[step].action == ACTION_REWRITTEN) /* the release knows neither name */
        step = STEP_OTHER_ATTACHMENT;
    if (step == STEP_OUTSIDE_FRAME &&
        !attr_set_has(o->m, global_attrs(o->m, o->global), ATTR_PRESPLITCOROUTINE))
        step = STEP_SPENT_OUTSIDE_FRAME;
    if (step_table[step].action == ACTION_REFUSED)
        refuse(c, step, range_token(attachment->loc));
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
    enum { TOKEN_FUNCTION = 2 }; /* an operand of !alloc_token */
    if (convert_kind_name(c, attachment))
        return true;
    if (attachment->kind == ATTACH_ALLOC_TOKEN && step_is_needed(c, STEP_ALLOC_TOKEN_FUNCTION) &&
        value_node(o->m, attachment->node)->operands.count > TOKEN_FUNCTION) {
        note_change(c, STEP_ALLOC_TOKEN_FUNCTION, attachment->loc);
        attachment->node = without_operand(o->m, attachment->node, TOKEN_FUNCTION);
    }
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

/* An older release asks for a location even where the callee cannot be inlined. */
static void locate_call(Converter *c, const Global *function, Inst *call) {
    Module *m = c->m;
    const Global *callee = value_function(m, value_strip_casts(m, inst_operand(m, call, 0)));
    Value fields[DI_LOCATION_FIELD_COUNT] = {[DI_LOCATION_SCOPE] =
                                                 global_attachment(m, function, ATTACH_DBG)};
    if (!fields[DI_LOCATION_SCOPE].id || !callee || !global_attachment(m, callee, ATTACH_DBG).id ||
        (!callee->blocks.count && c->applies[STEP_DECLARED_SUBPROGRAM]))
        return;
    call->dbg = node_intern(m, MD_LOCATION, fields, COUNT_OF(fields), call->loc);
    note_change(c, STEP_UNLOCATED_CALL, call->loc);
}

/* Returns whether a call has !callee_type. */
static bool convert_body(Owner o) {
    Converter *c = o.c;
    const Global *function = o.global;
    bool has_callee_types = false;
    FOR_SPAN (i, function->insts) {
        Inst *inst = &c->m->insts.items[i];
        if (!inst->dbg.id && opcode_is_call(inst->opcode) && step_is_needed(c, STEP_UNLOCATED_CALL))
            locate_call(c, function, inst);
        if (inst->attachments.count) {
            o.inst = inst;
            o.attachments = inst->attachments;
            inst->attachments = convert_all_of(o);
            has_callee_types |=
                attachment_find(c->m, inst->attachments, ATTACH_CALLEE_TYPE) != NULL;
        }
    }
    return has_callee_types;
}

void convert_attachments(Converter *c) {
    Module *m = c->m;
    Map answers = {0}, callee_lists = {0};
    bool has_callee_types = false;
    for (const Global *global = m->globals.items; global < m->globals.items + m->globals.count;
         global++)
        has_callee_types |= convert_body((Owner){c, m, global, NULL, {0}, &answers, &callee_lists});
    for (Global *global = m->globals.items; global < m->globals.items + m->globals.count;
         global++) {
        global->attachments = convert_all_of(
            (Owner){c, m, global, NULL, global->attachments, &answers, &callee_lists});
        if (global->kind == GLOBAL_FUNCTION && has_callee_types &&
            !global_attachment(m, global, ATTACH_CALLGRAPH).id &&
            step_is_needed(c, STEP_OFFSET_CALLEE_TYPE))
            add_callgraph(c, global);
        if (global->kind == GLOBAL_IFUNC && global->attachments.count &&
            c->applies[STEP_IFUNC_ATTACHMENT]) {
            note_change(c, STEP_IFUNC_ATTACHMENT, global->loc);
            global->attachments.count = 0;
        }
    }
    map_free(&answers);
    map_free(&callee_lists);
    attachments_order_for(m, c->to);
}
