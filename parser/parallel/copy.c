/* Copies records, and translates each handle in them. */
#include "parser/parallel/merge.h"

/* ARRAY(member of Module, how many slots at its start are unused) */
#define COPIED_ARRAYS(ARRAY)                                                                       \
    ARRAY(arguments, 1)                                                                            \
    ARRAY(blocks, 1)                                                                               \
    ARRAY(insts, 1)                                                                                \
    ARRAY(calls, 1)                                                                                \
    ARRAY(operands, 0)                                                                             \
    ARRAY(bundles, 0)                                                                              \
    ARRAY(attachments, 0)                                                                          \
    ARRAY(node_operands, 0)                                                                        \
    ARRAY(summary, 0)                                                                              \
    ARRAY(summary_items, 0)

void copy_claim(Module *m, Worker *w) {
#define CLAIM(array, unused)                                                                       \
    vector_reserve(&m->array, w->p->m->array.count);                                               \
    w->to_main.array = m->array.count - (unused);                                                  \
    m->array.count += w->p->m->array.count - (unused);
    COPIED_ARRAYS(CLAIM)
#undef CLAIM
    vector_reserve(&m->operand_locs, w->p->m->operand_locs.count);
    m->operand_locs.count = m->operands.count;
}

/* translate_value as data, because a branch on the kind could not be predicted. A kind that is only
 * shifted has a map of one zero. */
static void copy_values(const Translation *t, Value *restrict to, const ValueVector *from) {
    static const uint32_t zero = 0;
    enum { KINDS = 1 << VALUE_KIND_BITS };
    const uint32_t *maps[KINDS];
    uint32_t mapped_bits[KINDS], shifts[KINDS];
    for (ValueKind kind = 0; kind < (unsigned)KINDS; kind++) {
        const IndexVector *map = translation_map(t, kind);
        maps[kind] = map ? map->items : &zero;
        mapped_bits[kind] = map ? UINT32_MAX : 0;
        shifts[kind] = translation_shift(t, kind);
    }
    for (const Value *value = from->items, *end = value + from->count; value < end; value++) {
        ValueKind kind = value_kind(*value);
        uint32_t mapped = value_index(*value) & mapped_bits[kind];
        (to++)->id = value->id + ((maps[kind][mapped] - mapped + shifts[kind]) << VALUE_KIND_BITS);
    }
}

static void copy_arguments_and_blocks(Module *m, const Module *own, const Translation *t) {
    for (uint32_t i = 1; i < own->arguments.count; i++) {
        Argument argument = own->arguments.items[i];
        argument.type = translate_type(t, argument.type);
        argument.name = translate_name(t, argument.name);
        m->arguments.items[t->arguments + i] = argument;
    }
    for (uint32_t i = 1; i < own->blocks.count; i++) {
        Block block = own->blocks.items[i];
        block.name = translate_name(t, block.name);
        block.insts.first += t->insts;
        m->blocks.items[t->blocks + i] = block;
    }
}

static void copy_insts(Module *m, const Module *own, const Translation *translation) {
    const Translation local = *translation, *t = &local; /* which no store can change */
    Inst *restrict to = m->insts.items + t->insts + 1;
    for (const Inst *inst = own->insts.items + 1, *end = own->insts.items + own->insts.count;
         inst < end; inst++, to++) {
        *to = *inst;
        to->type = translate_type(t, inst->type);
        to->name = translate_name(t, inst->name);
        to->operands.first += t->operands;
        if (inst->dbg.id)
            to->dbg = translate_value(t, inst->dbg);
        to->attachments = translate_span(inst->attachments, t->attachments);
        if (opcode_is_call(inst->opcode))
            to->call += t->calls;
        else if (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR)
            to->element_type = translate_type(t, inst->element_type);
        else if (inst->sync_scope.id)
            to->sync_scope = translate_string(t, inst->sync_scope);
    }
    copy_values(t, m->operands.items + t->operands, &own->operands);
    vector_copy_items(m->operand_locs.items + t->operands, own->operand_locs.items,
                      own->operand_locs.count * sizeof(Loc));
}

static void copy_calls(Module *m, const Module *own, const Translation *t) {
    for (uint32_t i = 1; i < own->calls.count; i++) {
        Call call = own->calls.items[i];
        call.function_type = translate_type(t, call.function_type);
        call.attrs = translate_attr_list(t, call.attrs);
        call.bundles = translate_span(call.bundles, t->bundles);
        m->calls.items[t->calls + i] = call;
    }
    for (uint32_t i = 0; i < own->bundles.count; i++) {
        Bundle bundle = own->bundles.items[i];
        bundle.tag = translate_string(t, bundle.tag);
        m->bundles.items[t->bundles + i] = bundle;
    }
}

static void sort_attachments(Attachment *copied, Span own) {
    if (own.count > 1)
        sort_items(copied + own.first, own.count, sizeof *copied, attachment_compare);
}

static void copy_attachments(Module *m, const Module *own, const Translation *t) {
    Attachment *copied = m->attachments.items + t->attachments;
    for (uint32_t i = 0; i < own->attachments.count; i++) {
        Attachment attachment = own->attachments.items[i];
        attachment.node = translate_value(t, attachment.node);
        if (attachment.kind >= ATTACH_KNOWN_COUNT)
            attachment.kind =
                ATTACH_KNOWN_COUNT + t->custom_kinds.items[attachment.kind - ATTACH_KNOWN_COUNT];
        copied[i] = attachment;
    }
    /* Custom kinds are in the order of their first mention, which the worker may not have seen.
     */
    bool keeps_order = true;
    for (uint32_t i = 1; i < t->custom_kinds.count; i++)
        keeps_order &= t->custom_kinds.items[i - 1] < t->custom_kinds.items[i];
    if (keeps_order)
        return;
    for (uint32_t i = 1; i < own->insts.count; i++)
        sort_attachments(copied, own->insts.items[i].attachments);
    for (uint32_t i = 0; i < own->global_order.count; i++)
        sort_attachments(copied, value_global(own, own->global_order.items[i])->attachments);
}

static SummaryItem translate_summary_item(const Translation *t, SummaryItem item) {
    item.key = translate_string(t, item.key);
    if (item.kind == SUMMARY_WORD || item.kind == SUMMARY_STRING)
        item.text = translate_string(t, item.text);
    else if (item.kind == SUMMARY_LIST || item.kind == SUMMARY_RANGE)
        item.items.first += t->summary_items;
    return item;
}

static void copy_summary(Module *m, const Module *own, const Translation *t) {
    for (uint32_t i = 0; i < own->summary_items.count; i++)
        m->summary_items.items[t->summary_items + i] =
            translate_summary_item(t, own->summary_items.items[i]);
    for (uint32_t i = 0; i < own->summary.count; i++) {
        SummaryEntry entry = own->summary.items[i];
        entry.item = translate_summary_item(t, entry.item);
        m->summary.items[t->summary + i] = entry;
    }
}

void copy_chunk(Module *m, const Worker *w) {
    const Module *own = w->p->m;
    const Translation *t = &w->to_main;
    copy_arguments_and_blocks(m, own, t);
    copy_insts(m, own, t);
    copy_calls(m, own, t);
    copy_attachments(m, own, t);
    copy_summary(m, own, t);
    copy_values(t, m->node_operands.items + t->node_operands, &own->node_operands);
}
