/* Blocks of metadata, and attachments. Until the end of its block, an operand that refers forwards
 * is a VALUE_BROKEN with the id that it names. */
#include "parser/bitcode/reader.h"

#include "ir/numbers/bigint.h"

Value metadata_at(Reader *r, uint64_t id) {
    Value value = r->metadata.items[in_range(r, id, r->metadata.count, "the id of metadata")];
    if (value_kind(value) == VALUE_FORWARD && value_index(value) < r->values.count)
        return r->values.items[value_index(value)].value;
    return value;
}

static inline Value reference_to(Reader *r, uint64_t id) {
    if (id < r->metadata.count)
        return r->metadata.items[id];
    return value_make(VALUE_BROKEN, in_range(r, id, VECTOR_LIMIT, "the id of metadata"));
}

static inline Value take_reference(Reader *r) {
    uint64_t id = take(r);
    return id ? reference_to(r, id - 1) : NO_VALUE;
}

static Value take_node(Reader *r) {
    Value node = metadata_at(r, take(r));
    if (!md_node(r->m, node))
        reader_damaged(r, "it needs a metadata node");
    return node;
}

Value wrap_in_node(Reader *r, NodeKind kind, const Value *values, uint32_t count) {
    bool is_local = false;
    for (uint32_t i = 0; i < count; i++) {
        if (value_kind(values[i]) >= VALUE_NODE && value_kind(values[i]) != VALUE_FORWARD)
            reader_damaged(r, "it needs a value, and has other metadata");
        is_local |= !value_is_constant(values[i]);
    }
    if (!is_local)
        return node_intern(r->m, kind, values, count, here(r));
    Value node = node_reserve(r->m, here(r));
    node_define(r->m, node, kind, values, count);
    vector_last(&r->m->nodes).flags = NODE_LOCAL;
    return node;
}

/* Fields */

static inline Value number_field(Module *m, uint64_t number) {
    return number ? md_from_number(m, number) : NO_VALUE;
}

/* What a field holds for the metadata that its record names. */
static inline Value held_form(Module *m, const FieldInfo *field, Value value) {
    if (value_kind(value) == VALUE_STRING)
        return value_index(value) || field->kind >= FIELD_MAYBE_STRING ? value : NO_VALUE;
    if (value_kind(value) != VALUE_CONSTANT || !constant_is_integer(m, value))
        return value;
    if (field->kind == FIELD_SIZE) /* a zero is not printed, but keeps two nodes apart */
        return md_from_number(m, constant_unsigned(m, value));
    bool keeps_type = field->node == MD_SUBRANGE_TYPE && value_type(m, value).id != ID_I64;
    return field->kind == FIELD_BOUND && !keeps_type
               ? md_from_number(m, (uint64_t)constant_signed(m, value))
               : value;
}

/* For a FIELD_ANY_INTEGER. */
static Value any_integer(Module *m, Value integer, bool is_unsigned) {
    mpz_t number;
    mpz_init(number);
    bigint_from_constant(m, integer, number);
    if (is_unsigned)
        mpz_fdiv_r_2exp(number, number, (mp_bitcnt_t)type_get(m, value_type(m, integer))->count);
    TypeId type = bigint_signed_bits(number) <= 64 ? I64 : type_integer(m, TYPE_MAX_BITS);
    Value value = bigint_to_constant(m, type, number);
    mpz_clear(number);
    return value;
}

static Value take_counted_words(Reader *r, bool is_unsigned) {
    uint64_t sizes = take(r);
    require_valid(r, validate_width(&r->validator, TYPE_INTEGER, (uint32_t)sizes, here(r)));
    TypeId type = type_integer(r->m, (uint32_t)sizes);
    return any_integer(r->m, take_wide_integer(r, type, sizes >> 32), is_unsigned);
}

static void unpack_ptrauth(Reader *r, uint64_t bits, Value *fields) {
    for (size_t i = 0; bits && i < COUNT_OF(ptrauth_fields); i++) {
        PackedField part = ptrauth_fields[i];
        fields[part.field] = number_field(r->m, bits >> part.shift & ((1U << part.bits) - 1));
    }
}

static void add_subprogram_flag(Reader *r, unsigned field, uint64_t number, Value *flags) {
    const PackedField *part = subprogram_flag_fields;
    while (part->field != field)
        part++;
    number = in_range(r, number, 1U << part->bits, "a flag");
    *flags = number_field(r->m, md_number(r->m, *flags) | number << part->shift);
}

/* For the encodings that few fields have. `width` passes from one slot to a later one. */
static void take_rare_slot(Reader *r, NodeKind kind, Slot slot, Value *fields, TypeId *width) {
    Module *m = r->m;
    Value *field = &fields[slot.field];
    bool is_unsigned = kind == MD_ENUMERATOR ? fields[DI_ENUMERATOR_IS_UNSIGNED].id
                                             : md_number(m, fields[DI_FIXED_POINT_TYPE_ENCODING]) !=
                                                   DW_ATE_signed_fixed;
    if (slot.encoding == SLOT_WIDTH) {
        *width = take_integer_type(r);
        return;
    }
    if (slot.encoding == SLOT_WORDS || slot.encoding == SLOT_COUNTED_WORDS) {
        *field = slot.encoding == SLOT_WORDS
                     ? any_integer(m, take_wide_integer(r, *width, operands_left(r)), is_unsigned)
                     : take_counted_words(r, is_unsigned);
        return;
    }
    uint64_t number = take(r);
    switch (slot.encoding) {
    case SLOT_ID:
        *field = reference_to(r, number);
        break;
    case SLOT_PLUS_ONE:
        *field = number ? md_from_number(m, number - 1) : NO_VALUE;
        break;
    case SLOT_OR_32_ONES:
    case SLOT_OR_64_ONES:
        *field = (uint32_t)number == UINT32_MAX ? NO_VALUE : md_from_number(m, number);
        break;
    case SLOT_ROTATED:
        number = number & 1 ? ~(number >> 1) : number >> 1;
        *field = kind == MD_ENUMERATOR
                     ? any_integer(m, constant_integer(m, I64, (int64_t)number), is_unsigned)
                     : number_field(m, number);
        break;
    case SLOT_LANGUAGE:
        if (number & LANGUAGE_IS_NAME)
            fields[DI_UNIT_SOURCE_LANGUAGE_NAME] = md_from_number(m, number ^ LANGUAGE_IS_NAME);
        else
            *field = number_field(m, number);
        break;
    case SLOT_SUBPROGRAM_FLAG:
        add_subprogram_flag(r, slot.field, number, &fields[DI_SUBPROGRAM_SP_FLAGS]);
        break;
    case SLOT_PTRAUTH:
        unpack_ptrauth(r, number, fields);
        break;
    default:
        if (number)
            reader_refuse(r, (Releases)EXTENSION, "this form of the record");
    }
}

static const NodeLayout *layout_in(Reader *r, NodeKind kind, unsigned release) {
    NodeLayout *layout = &r->layouts[kind][release];
    if (!layout->is_built)
        *layout = node_layout(kind, release);
    return layout;
}

/* A build between two releases writes some records as the earlier one does. So the layout is that
 * of the newest release with the record's version and length, or else with its version and more
 * slots: the last ones may be left out. */
static const NodeLayout *choose_layout(Reader *r, NodeKind kind, uint64_t header) {
    const NodeLayout *longer = NULL;
    for (unsigned release = r->m->release; release >= RELEASE_OLDEST; release--) {
        const NodeLayout *layout = layout_in(r, kind, release);
        uint64_t known = HEADER_DISTINCT | (layout->header_field ? HEADER_FIELD : 0);
        if ((header & ~known) != layout->version)
            continue;
        if (layout->count == operands_left(r) || layout->is_open)
            return layout;
        if (!longer && layout->count > operands_left(r))
            longer = layout;
    }
    /* Those before the oldest release are not known, but these lack only their last field. */
    bool may_end_early = kind == MD_FILE || kind == MD_DERIVED_TYPE;
    uint32_t least = layout_in(r, kind, RELEASE_OLDEST)->count - (may_end_early ? 1U : 0U);
    if (!longer || operands_left(r) < least)
        reader_refuse(r, longer ? (Releases)EXTENSION : later_releases(r),
                      "this form of the record");
    return longer;
}

/* Leaves the operands in Reader.parts. */
static void take_fields(Reader *r, NodeKind kind, uint64_t header) {
    Module *m = r->m;
    const NodeLayout *layout = choose_layout(r, kind, header);
    const NodeInfo *info = &node_table[kind];
    Value *fields = r->parts.items;
    TypeId width = I64;
    memory_clear_few(fields, NODE_MAX_FIELDS * sizeof *fields);
    if (layout->header_field)
        fields[layout->header_field - 1] = number_field(m, (header & HEADER_FIELD) != 0);
    for (uint32_t i = 0; i < layout->count && operands_left(r); i++) {
        Slot slot = layout->slots[i];
        if (slot.encoding == SLOT_NUMBER)
            fields[slot.field] = number_field(m, take(r));
        else if (slot.encoding == SLOT_REFERENCE)
            fields[slot.field] = held_form(m, &info->fields[slot.field], take_reference(r));
        else
            take_rare_slot(r, kind, slot, fields, &width);
    }
    r->parts.count = info->field_count - (kind == MD_GENERIC);
    if (kind == MD_ENUMERATOR && !fields[DI_ENUMERATOR_VALUE].id)
        reader_damaged(r, "it has too few operands");
}

/* Nodes */

static void define_node(Reader *r, NodeKind kind, bool is_distinct) {
    Module *m = r->m;
    bool refers_forwards = false;
    for (uint32_t i = 0; i < r->parts.count; i++)
        refers_forwards |= value_kind(r->parts.items[i]) >= VALUE_BROKEN;
    /* Instructions make these too. The others are left to nodes_unique. */
    if (!is_distinct && !refers_forwards && (kind == MD_LOCATION || kind == MD_EXPRESSION)) {
        Value shared = node_intern(m, kind, r->parts.items, r->parts.count, here(r));
        vector_push(&r->metadata, shared);
        return;
    }
    Value node = node_reserve(m, here(r));
    node_define(m, node, kind, r->parts.items, r->parts.count);
    vector_last(&m->nodes).flags = is_distinct ? NODE_DISTINCT : 0;
    if (refers_forwards)
        vector_push(&r->unresolved_nodes, value_index(node));
    vector_push(&r->metadata, node);
}

static void take_list(Reader *r, NodeKind kind) {
    vector_reserve(&r->parts, operands_left(r));
    while (operands_left(r))
        r->parts.items[r->parts.count++] = kind == MD_EXPRESSION   ? md_from_number(r->m, take(r))
                                           : kind == MD_ARG_LIST   ? metadata_at(r, take(r))
                                           : kind == MD_LAYER_LIST ? reference_to(r, take(r))
                                                                   : take_reference(r);
}

static void read_specialised_node(Reader *r, NodeKind kind) {
    uint64_t header = take(r);
    if (!releases_include(node_table[kind].releases, r->m->release))
        reader_refuse(r, node_table[kind].releases, "!%s", node_table[kind].spelling);
    if (kind != MD_EXPRESSION)
        take_fields(r, kind, header);
    else if ((header & ~(uint64_t)HEADER_DISTINCT) != HEADER_OF_EXPRESSION)
        reader_refuse(r, (Releases)EXTENSION, "this form of the record");
    if (kind == MD_EXPRESSION || kind == MD_GENERIC || kind == MD_LAYER_LIST)
        take_list(r, kind);
    define_node(r, kind, header & HEADER_DISTINCT);
}

static void resolve_node(Reader *r, uint32_t id) {
    Module *m = r->m;
    Node node = m->nodes.items[id];
    const NodeInfo *info = &node_table[node.kind];
    r->stream.entry = (uint64_t)node.loc * 8;
    for (uint32_t i = 0; i < node.operands.count; i++) {
        Value value = node_operand(m, &node, i);
        if (value_kind(value) < VALUE_BROKEN)
            continue;
        if (value_kind(value) == VALUE_BROKEN)
            value = metadata_at(r, value_index(value));
        if (value_kind(value) == VALUE_FORWARD)
            reader_damaged(r, "a metadata node holds a local value");
        if (i < info->field_count)
            value = held_form(m, &info->fields[i], value);
        m->node_operands.items[node.operands.first + i] = value;
    }
}

/* The other records */

static void read_strings(Reader *r) {
    uint64_t count = take(r), at = 0;
    size_t offset = take_below(r, r->blob.size + 1, "the offset of the strings");
    Text lengths = {r->blob.bytes, offset}, rest = offset ? text_drop(r->blob, offset) : r->blob;
    in_range(r, count, (uint64_t)offset * 8 / WIDTH_OPERAND + 1, "the number of strings");
    r->blob = (Text){0};
    while (count--) {
        size_t size = in_range(r, stream_number_in(r, lengths, &at), rest.size + 1, "a length");
        StrId string = string_intern(r->m, (Text){rest.bytes, size});
        vector_push(&r->metadata, value_make(VALUE_STRING, string.id));
        rest = text_drop(rest, size);
    }
}

static void read_value(Reader *r) {
    TypeId type = take_type(r);
    uint64_t id = take(r);
    if (id >= r->values.count && !r->body.function.id)
        reader_damaged(r, "a value's id is out of range");
    if (id < r->values.count && r->values.items[id].type.id != type.id)
        reader_damaged(r, "a value does not have its stated type");
    Value value = id < r->values.count ? r->values.items[id].value : forward_value(r, id, type);
    if (constant_is(r->m, value, CONST_INLINE_ASM))
        reader_damaged(r, "inline asm can only be called");
    vector_push(&r->metadata, value);
}

static void read_named_list(Reader *r) {
    if (!r->next_name.id || r->body.function.id)
        reader_damaged(r, "named metadata lacks its name, or is in a function");
    NamedMetadata *named = named_metadata_intern(r->m, r->next_name, here(r));
    r->next_name = (StrId){0};
    while (operands_left(r)) {
        Value node = take_node(r);
        vector_push(&named->nodes, node);
    }
}

static void read_global_attachments(Reader *r) {
    Value global = r->values.items[take_below(r, r->values.count, "a value's id")].value;
    if (value_kind(global) != VALUE_GLOBAL || value_global(r->m, global)->attachments.count)
        reader_damaged(r, "its value is no global, or has attachments already");
    global_to_edit(r->m, global)->attachments = take_attached(r, NULL);
}

static void read_metadata_record(Reader *r) {
    Value value;
    r->parts.count = 0;
    switch (r->code) {
    case BC_METADATA_STRINGS:
        read_strings(r);
        break;
    case BC_METADATA_STRING:
        value = value_make(VALUE_STRING, take_string(r, operands_left(r)).id);
        vector_push(&r->metadata, value);
        break;
    case BC_METADATA_VALUE:
        read_value(r);
        break;
    case BC_METADATA_TUPLE:
    case BC_METADATA_DISTINCT_TUPLE:
        take_list(r, MD_TUPLE);
        define_node(r, MD_TUPLE, r->code == BC_METADATA_DISTINCT_TUPLE);
        break;
    case BC_METADATA_ARG_LIST:
        take_list(r, MD_ARG_LIST);
        value = wrap_in_node(r, MD_ARG_LIST, r->parts.items, r->parts.count);
        vector_push(&r->metadata, value);
        break;
    case BC_METADATA_EXPRESSION:
        read_specialised_node(r, MD_EXPRESSION);
        break;
    case BC_METADATA_NAME:
        r->next_name = take_string(r, operands_left(r));
        break;
    case BC_METADATA_NAMED_LIST:
        read_named_list(r);
        break;
    case BC_METADATA_KIND:
        read_attachment_kind(r);
        break;
    case BC_METADATA_GLOBAL_ATTACHMENTS:
        read_global_attachments(r);
        break;
    case BC_METADATA_INDEX_OFFSET:
    case BC_METADATA_INDEX:
        take_all(r);
        break;
    default:
        if (!r->node_kinds[r->code])
            reader_refuse_record(r);
        read_specialised_node(r, r->node_kinds[r->code]);
    }
}

void read_metadata(Reader *r) {
    r->parts.count = r->unresolved_nodes.count = 0;
    vector_reserve(&r->parts, NODE_MAX_FIELDS);
    stream_read_block(r, BC_METADATA, read_metadata_record, NULL);
    for (uint32_t i = 0; i < r->unresolved_nodes.count; i++)
        resolve_node(r, r->unresolved_nodes.items[i]);
}

/* Attachments. Each has the location of its kind's record, since LLVM prints them in that order. */

void read_attachment_kind(Reader *r) {
    if (r->code != BC_KINDS_ENTRY)
        reader_refuse_record(r);
    uint64_t id = take(r);
    StrId name = take_string(r, operands_left(r));
    if (!name.id)
        reader_damaged(r, "a kind has no name");
    vector_push(&r->kind_records, (KindRecord){.name = name, .loc = here(r)});
    *map_at(&r->kinds, id) = r->kind_records.count;
}

static Attachment take_attachment(Reader *r) {
    uint32_t index = map_get(&r->kinds, take(r)) - 1;
    KindRecord *record =
        &r->kind_records.items[in_range(r, index, r->kind_records.count, "a kind's id")];
    if (!record->kind)
        record->kind = attachment_kind_intern(r->m, record->name) + 1;
    return (Attachment){record->kind - 1, take_node(r), record->loc};
}

Span take_attached(Reader *r, Value *dbg) {
    Module *m = r->m;
    uint32_t first = m->attachments.count;
    bool is_sorted = true;
    while (operands_left(r)) {
        Attachment attachment = take_attachment(r);
        if (dbg && attachment.kind == ATTACH_DBG) {
            *dbg = attachment.node;
            continue;
        }
        is_sorted &=
            m->attachments.count == first || vector_last(&m->attachments).kind < attachment.kind;
        vector_push(&m->attachments, attachment);
    }
    Attachment *items = m->attachments.items + first;
    uint32_t count = m->attachments.count - first;
    if (!is_sorted)
        sort_items(items, count, sizeof *items, attachment_compare);
    for (uint32_t i = 1; dbg && !is_sorted && i < count; i++)
        if (items[i - 1].kind == items[i].kind)
            reader_damaged(r, "an instruction has two attachments of one kind");
    /* A kind that the release does not know may be out of place. */
    m->has_reordered_attachments |=
        !is_sorted || (count > 1 && items[count - 1].kind >= ATTACH_KNOWN_COUNT);
    return (Span){first, count};
}
