/* Writes metadata. The module's block holds all of it but what names a local. Distinct nodes come
 * first, and each other node follows its operands, which is the order that LLVM reads fastest. */
#include "ir/bitcode/writer.h"

#include "ir/numbers/bigint.h"

/* Writer.node_places holds an index in one of the two lists, shifted left, and these. */
enum { PLACE_SEEN = 1, PLACE_DISTINCT = 2, PLACE_SHIFT = 2 };

static const NodeLayout *layout_of(Writer *w, NodeKind kind) {
    if (!w->layouts[kind].is_built)
        w->layouts[kind] = node_layout(kind, w->m->release);
    return &w->layouts[kind];
}

/* What a slot refers to. A number there is a constant. */
static Value referent(Writer *w, const Node *node, Slot slot) {
    Value value = node_operand(w->m, node, slot.field);
    if (md_is_number(value))
        return constant_integer(w->m, I64, (int64_t)md_number(w->m, value));
    return !value.id && slot.encoding == SLOT_ID ? value_make(VALUE_STRING, 0) : value;
}

/* The operands that follow the fields. */
static uint32_t first_listed(const Node *node) {
    if (node->kind == MD_GENERIC)
        return DI_GENERIC_OPERANDS;
    return node->kind == MD_TUPLE || node->kind == MD_LAYER_LIST ? 0 : node->operands.count;
}

/* Numbering */

static void visit_metadata(Writer *w, Value value) {
    if (value_kind(value) == VALUE_STRING) {
        id_in(&w->strings, value_index(value));
    } else if (value_is_constant(value)) {
        uint32_t *place = map_at(&w->md_values, value.id);
        if (!*place)
            *place = w->md_values.entries.count;
    } else if (value_kind(value) == VALUE_NODE && !w->node_places[value_index(value)]) {
        const Node *node = value_node(w->m, value);
        uint32_t *place = &w->node_places[value_index(value)];
        *place = PLACE_SEEN;
        if (node->kind == MD_ARG_LIST) {
            writer_refuse(w, "a !DIArgList within a node");
        } else if (node->flags & NODE_DISTINCT) {
            *place |= w->distinct_nodes.count << PLACE_SHIFT | PLACE_DISTINCT;
            vector_push(&w->distinct_nodes, value);
        } else {
            vector_push(&w->node_visits, (Visit){value, 0});
        }
    }
}

/* Visits its operands from `next` on, until one must wait for its own. Returns whether all are
 * done.
 */
static bool visit_operands(Writer *w, Value value, uint32_t *next) {
    const Node *node = value_node(w->m, value);
    const NodeLayout *layout = layout_of(w, node->kind);
    uint32_t depth = w->node_visits.count, listed = first_listed(node);
    uint32_t count = layout->count + node->operands.count - MIN(listed, node->operands.count);
    while (*next < count && w->node_visits.count == depth) {
        uint32_t i = (*next)++;
        if (i >= layout->count)
            visit_metadata(w, node_operand(w->m, node, listed + i - layout->count));
        else if (layout->slots[i].encoding == SLOT_REFERENCE ||
                 layout->slots[i].encoding == SLOT_ID)
            visit_metadata(w, referent(w, node, layout->slots[i]));
    }
    return w->node_visits.count == depth;
}

static void finish_visits(Writer *w) {
    while (w->node_visits.count) {
        uint32_t top = w->node_visits.count - 1;
        Visit visit = w->node_visits.items[top];
        if (!visit_operands(w, visit.item, &visit.next)) {
            w->node_visits.items[top] = visit;
            continue;
        }
        w->node_visits.count--;
        w->node_places[value_index(visit.item)] |= w->uniqued_nodes.count << PLACE_SHIFT;
        vector_push(&w->uniqued_nodes, visit.item);
    }
}

static void use_metadata(Writer *w, Value value) {
    const Node *node = value_node(w->m, value);
    if (node && (node->kind == MD_VALUE || node->kind == MD_ARG_LIST)) {
        FOR_SPAN (i, node->operands)
            visit_metadata(w, w->m->node_operands.items[i]);
        return;
    }
    visit_metadata(w, value);
    finish_visits(w);
}

static void use_attachments(Writer *w, Span attachments) {
    FOR_SPAN (i, attachments) {
        Attachment attachment = w->m->attachments.items[i];
        uint32_t id = id_in(&w->kinds, attachment.kind);
        if (id == w->kind_locs.count)
            vector_push(&w->kind_locs, attachment.loc);
        w->kind_locs.items[id] = MIN(w->kind_locs.items[id], attachment.loc);
        use_metadata(w, attachment.node);
    }
}

/* An instruction's location is a record of its body, and only a debug record's is a node. */
static void use_metadata_of(Writer *w, const Inst *inst) {
    const Module *m = w->m;
    bool is_record = opcode_is_record(inst->opcode);
    const Node *location = md_node_of(m, inst->dbg, MD_LOCATION);
    w->loc = inst->loc;
    for (uint32_t i = 0; (is_record || opcode_is_call(inst->opcode)) && i < inst->operands.count;
         i++)
        if (is_record || value_kind(inst_operand(m, inst, i)) >= VALUE_NODE)
            use_metadata(w, inst_operand(m, inst, i));
    if (inst->dbg.id && !location)
        writer_refuse(w, "a !dbg that is no !DILocation");
    else if (is_record && !record_was_call(inst))
        use_metadata(w, inst->dbg);
    else if (location)
        FOR_SPAN (i, location->operands)
            if (value_kind(m->node_operands.items[i]) != VALUE_NUMBER)
                use_metadata(w, m->node_operands.items[i]);
    use_attachments(w, inst->attachments);
}

static void finish_distinct_nodes(Writer *w, uint32_t *done) {
    for (; *done < w->distinct_nodes.count; ++*done)
        for (uint32_t next = 0; !visit_operands(w, w->distinct_nodes.items[*done], &next);)
            finish_visits(w);
}

void number_metadata(Writer *w) {
    const Module *m = w->m;
    uint32_t done = 0;
    w->node_places = memory_zeroed(m->nodes.count, sizeof *w->node_places);
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        w->loc = global->loc;
        use_attachments(w, global->attachments);
        FOR_SPAN (at, global->insts)
            use_metadata_of(w, &m->insts.items[at]);
        finish_distinct_nodes(w, &done);
    }
    for (uint32_t i = 0; i < m->named_metadata.count; i++) {
        w->loc = m->named_metadata.items[i].loc;
        for (uint32_t k = 0; k < m->named_metadata.items[i].nodes.count; k++)
            use_metadata(w, m->named_metadata.items[i].nodes.items[k]);
    }
    finish_distinct_nodes(w, &done);
    for (uint32_t i = 0; i < w->md_values.entries.count; i++)
        use_constant(w, (Value){(uint32_t)w->md_values.entries.items[i].key});
    w->first_md_value = w->strings.order.count;
    w->first_distinct = w->first_md_value + w->md_values.entries.count;
    w->first_uniqued = w->first_distinct + w->distinct_nodes.count;
    w->md_count = w->first_uniqued + w->uniqued_nodes.count;
}

uint32_t metadata_id(Writer *w, Value value) {
    if (value_kind(value) == VALUE_STRING)
        return w->strings.ids.items[value_index(value)] - 1;
    if (value_is_constant(value))
        return w->first_md_value + map_get(&w->md_values, value.id) - 1;
    uint32_t place = value_kind(value) == VALUE_NODE ? w->node_places[value_index(value)] : 0;
    if (place)
        return (place & PLACE_DISTINCT ? w->first_distinct : w->first_uniqued) +
               (place >> PLACE_SHIFT);
    if (md_node_of(w->m, value, MD_VALUE))
        return metadata_id(w, md_unwrap(w->m, value));
    return w->md_count + map_get(&w->md_locals, value.id) - 1;
}

/* Records */

static inline void put_reference(Writer *w, Value value) {
    uint32_t id = value.id ? metadata_id(w, value) + 1 : 0;
    put_operand(w, id);
}

static uint64_t field_number(const Module *m, const Node *node, uint32_t field) {
    Value value = node_operand(m, node, field);
    return value_kind(value) == VALUE_CONSTANT ? constant_unsigned(m, value) : md_number(m, value);
}

/* The width at which an integer of any size is written. */
static uint64_t integer_width(const Module *m, const Node *node, Value integer) {
    mpz_t number;
    mpz_init(number);
    bigint_from_constant(m, integer, number);
    bool is_unsigned =
        node->kind == MD_ENUMERATOR && node_number(m, node, DI_ENUMERATOR_IS_UNSIGNED);
    uint64_t width = bigint_signed_bits(number) - is_unsigned;
    mpz_clear(number);
    return MAX(width, 64);
}

static void put_integer_field(Writer *w, const Node *node, Slot slot) {
    Value integer = node_operand(w->m, node, slot.field);
    if (!integer.id)
        integer = constant_zero(w->m, I64);
    uint64_t width = integer_width(w->m, node, integer);
    uint32_t head = w->record.count;
    if (slot.encoding != SLOT_WORDS)
        put_operand(w, width);
    uint32_t words = slot.encoding == SLOT_WIDTH ? 0 : put_words(w, integer, width);
    if (slot.encoding == SLOT_COUNTED_WORDS)
        w->record.items[head] |= (uint64_t)words << 32;
}

static uint64_t rotated(const Module *m, const Node *node, uint32_t field) {
    Value value = node_operand(m, node, field);
    uint64_t number = constant_is(m, value, CONST_WIDE_INT) && constant_signed(m, value) < 0
                          ? (uint64_t)constant_signed(m, value)
                          : field_number(m, node, field);
    return number > INT64_MAX ? ~(number << 1) : number << 1;
}

static uint64_t slot_number(const Module *m, const Node *node, Slot slot) {
    bool is_set = node_operand(m, node, slot.field).id;
    uint64_t number = node_number(m, node, slot.field);
    switch (slot.encoding) {
    case SLOT_PLUS_ONE:
        return number + is_set;
    case SLOT_OR_32_ONES:
        return is_set ? number : UINT32_MAX;
    case SLOT_OR_64_ONES:
        return is_set ? number : UINT64_MAX;
    case SLOT_ROTATED:
        return rotated(m, node, slot.field);
    case SLOT_LANGUAGE:
        return node_operand(m, node, DI_UNIT_SOURCE_LANGUAGE_NAME).id
                   ? node_number(m, node, DI_UNIT_SOURCE_LANGUAGE_NAME) | LANGUAGE_IS_NAME
                   : number;
    case SLOT_PTRAUTH:
        for (size_t i = 0; i < COUNT_OF(ptrauth_fields); i++)
            number |= node_number(m, node, ptrauth_fields[i].field) << ptrauth_fields[i].shift;
        return number;
    case SLOT_SUBPROGRAM_FLAG:
        for (size_t i = 0; i < COUNT_OF(subprogram_flag_fields); i++) {
            PackedField part = subprogram_flag_fields[i];
            if (part.field == slot.field)
                number = node_number(m, node, DI_SUBPROGRAM_SP_FLAGS) >> part.shift &
                         ((1U << part.bits) - 1);
        }
        return number;
    default:
        return 0;
    }
}

static void put_fields(Writer *w, const Node *node) {
    const Module *m = w->m;
    const NodeLayout *layout = layout_of(w, node->kind);
    bool has_field = layout->header_field && node_number(m, node, layout->header_field - 1U);
    put_operand(w, (node->kind == MD_EXPRESSION ? HEADER_OF_EXPRESSION : layout->version) |
                       (has_field ? HEADER_FIELD : 0U) |
                       (node->flags & NODE_DISTINCT ? HEADER_DISTINCT : 0U));
    for (uint32_t i = 0; i < layout->count; i++) {
        Slot slot = layout->slots[i];
        if (slot.encoding == SLOT_NUMBER) {
            put_operand(w, node_number(m, node, slot.field));
        } else if (slot.encoding == SLOT_REFERENCE || slot.encoding == SLOT_ID) {
            put_reference(w, referent(w, node, slot));
            vector_last(&w->record) -= slot.encoding == SLOT_ID;
        } else if (slot.encoding >= SLOT_WIDTH && slot.encoding <= SLOT_COUNTED_WORDS) {
            put_integer_field(w, node, slot);
        } else {
            put_operand(w, slot_number(m, node, slot));
        }
    }
    /* LLVM tells by the length whether these have their last field. */
    if (node->kind == MD_FILE ||
        (node->kind == MD_LOCATION && layout->count == DI_LOCATION_FIELD_COUNT))
        trim_record(w, layout->count);
}

static void write_node(Writer *w, const Node *node) {
    unsigned code = node->kind == MD_EXPRESSION ? BC_METADATA_EXPRESSION : node_codes[node->kind];
    if (node->kind == MD_TUPLE)
        code = node->flags & NODE_DISTINCT ? BC_METADATA_DISTINCT_TUPLE : BC_METADATA_TUPLE;
    else
        put_fields(w, node);
    for (uint32_t i = first_listed(node); i < node->operands.count; i++) {
        put_reference(w, node_operand(w->m, node, i));
        vector_last(&w->record) -= node->kind == MD_LAYER_LIST;
    }
    for (uint32_t i = 0; node->kind == MD_EXPRESSION && i < node->operands.count; i++)
        put_operand(w, node_number(w->m, node, i));
    write_record(w, code);
}

static void write_strings(Writer *w) {
    const IndexVector *order = &w->strings.order;
    BitWriter blob = {0};
    for (uint32_t i = 0; i < order->count; i++)
        bits_add_number(&blob, w->m->strings.items[order->items[i]].size);
    bits_align(&blob);
    put_operand(w, order->count);
    put_operand(w, blob.bytes.size);
    for (uint32_t i = 0; i < order->count; i++)
        buffer_add_text(&blob.bytes, w->m->strings.items[order->items[i]]);
    write_blob_record(w, BC_METADATA_STRINGS, buffer_text(&blob.bytes));
    buffer_free(&blob.bytes);
}

static void write_value(Writer *w, Value value) {
    put_type(w, value_type(w->m, value));
    put_operand(w, value_id(w, value));
    write_record(w, BC_METADATA_VALUE);
}

void put_attachments(Writer *w, Span attachments) {
    FOR_SPAN (i, attachments) {
        put_operand(w, w->kinds.ids.items[w->m->attachments.items[i].kind] - 1);
        put_operand(w, metadata_id(w, w->m->attachments.items[i].node));
    }
}

void write_module_metadata(Writer *w) {
    const Module *m = w->m;
    BlockMark mark = begin_block(w, BC_METADATA);
    if (w->strings.order.count)
        write_strings(w);
    for (uint32_t i = 0; i < w->md_values.entries.count; i++)
        write_value(w, (Value){(uint32_t)w->md_values.entries.items[i].key});
    for (uint32_t i = 0; i < w->distinct_nodes.count; i++)
        write_node(w, value_node(m, w->distinct_nodes.items[i]));
    for (uint32_t i = 0; i < w->uniqued_nodes.count; i++)
        write_node(w, value_node(m, w->uniqued_nodes.items[i]));
    for (uint32_t i = 0; i < m->named_metadata.count; i++) {
        const NamedMetadata *named = &m->named_metadata.items[i];
        write_text_record(w, BC_METADATA_NAME, string_get(m, named->name));
        for (uint32_t k = 0; k < named->nodes.count; k++)
            put_operand(w, metadata_id(w, named->nodes.items[k]));
        write_record(w, BC_METADATA_NAMED_LIST);
    }
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (!global->attachments.count || global->blocks.count)
            continue;
        put_operand(w, value_id(w, m->global_order.items[i]));
        put_attachments(w, global->attachments);
        write_record(w, BC_METADATA_GLOBAL_ATTACHMENTS);
    }
    end_block(w, mark);
}

static int compare_first_mentions(const void *left, const void *right, void *writer) {
    const Writer *w = writer;
    return COMPARE(w->kind_locs.items[w->kinds.ids.items[*(const uint32_t *)left] - 1],
                   w->kind_locs.items[w->kinds.ids.items[*(const uint32_t *)right] - 1]);
}

/* LLVM prints the kinds that it does not know in the order of this block. */
void write_attachment_kinds(Writer *w) {
    IndexVector *kinds = &w->kinds.order;
    if (!kinds->count)
        return;
    sort_items_with(kinds->items, kinds->count, sizeof *kinds->items, compare_first_mentions, w);
    BlockMark mark = begin_block(w, BC_KINDS);
    for (uint32_t i = 0; i < kinds->count; i++) {
        put_operand(w, w->kinds.ids.items[kinds->items[i]] - 1);
        write_text_record(w, BC_KINDS_ENTRY, attachment_kind_name(w->m, kinds->items[i]));
    }
    end_block(w, mark);
}

/* A function's own block */

void use_local_metadata(Writer *w, Value operand) {
    Value value = md_unwrap(w->m, operand);
    const Node *list = md_node_of(w->m, value, MD_ARG_LIST);
    for (uint32_t i = 0; list && i < list->operands.count; i++)
        use_local_metadata(w, node_operand(w->m, list, i));
    if (value_kind(value) == VALUE_BLOCK)
        writer_refuse(w, "a label as metadata");
    if (!list && value_kind(value) != VALUE_INST && value_kind(value) != VALUE_ARGUMENT)
        return;
    uint32_t *place = map_at(&w->md_locals, value.id);
    if (!*place)
        *place = w->md_locals.entries.count;
}

void write_local_metadata(Writer *w) {
    if (!w->md_locals.entries.count)
        return;
    BlockMark mark = begin_block(w, BC_METADATA);
    for (uint32_t i = 0; i < w->md_locals.entries.count; i++) {
        Value value = {(uint32_t)w->md_locals.entries.items[i].key};
        const Node *list = value_node(w->m, value);
        if (!list) {
            write_value(w, value);
            continue;
        }
        FOR_SPAN (at, list->operands)
            put_operand(w, metadata_id(w, w->m->node_operands.items[at]));
        write_record(w, BC_METADATA_ARG_LIST);
    }
    end_block(w, mark);
}
