/* The tables of metadata, and the storage of nodes, attachment kinds and named metadata. */
#include "ir/module.h"

/* Numbers the fields of all nodes together, and notes where each node's start. */
enum {
#define MD_NODE(id, ...) FIRST_OF_##id, BEFORE_##id = FIRST_OF_##id - 1,
#define MD_FIELD(node, id, ...) ROW_##node##_##id,
#include "ir/language/md_fields.def"
    ROW_COUNT
};

static const FieldInfo field_table[ROW_COUNT] = {
#define MD_NODE(...)
#define MD_FIELD(node, id, spelling, kind, presence, initial, shown, rank, refers, slot, ...)      \
    {spelling,                                                                                     \
     sizeof(spelling) - 1,                                                                         \
     MD_##node,                                                                                    \
     FIELD_##kind,                                                                                 \
     PRESENCE_##presence,                                                                          \
     SHOWN_##shown,                                                                                \
     rank,                                                                                         \
     initial,                                                                                      \
     __VA_ARGS__},
#include "ir/language/md_fields.def"
};

const NodeInfo node_table[NODE_KIND_COUNT] = {
    [MD_TUPLE] = {NULL, NULL, 0, ALWAYS},
    [MD_ARG_LIST] = {"DIArgList", NULL, 0, ALWAYS},
    [MD_EXPRESSION] = {"DIExpression", NULL, 0, ALWAYS},
#define MD_NODE(id, spelling, code, ...)                                                           \
    {spelling, field_table + FIRST_OF_##id, DI_##id##_FIELD_COUNT, __VA_ARGS__},
#define MD_FIELD(...)
#include "ir/language/md_fields.def"
};

static bool field_may_hold_node(FieldKind kind) {
    return kind == FIELD_SIZE || kind == FIELD_BOUND || (kind >= FIELD_NODE && kind <= FIELD_REST);
}

uint32_t node_numbering_order(NodeKind kind, unsigned release, uint8_t indexes[NODE_MAX_FIELDS]) {
    enum { UNRANKED = NODE_MAX_FIELDS + 1 };
    const NodeInfo *info = &node_table[kind];
    uint32_t count = 0;
    for (unsigned rank = 1; rank <= UNRANKED; rank++)
        for (uint32_t index = 0; index < info->field_count; index++) {
            const FieldInfo *field = &info->fields[index];
            if ((field->rank ? field->rank : UNRANKED) == rank &&
                field_may_hold_node(field->kind) && releases_include(field->releases, release))
                indexes[count++] = (uint8_t)index;
        }
    return count;
}

unsigned field_vocabulary(FieldKind kind) {
    static const uint8_t vocabularies[FIELD_ANY_INTEGER + 1] = {
        [FIELD_FLAGS] = WORDS_DI_FLAG,
        [FIELD_SP_FLAGS] = WORDS_SP_FLAG,
        [FIELD_TAG] = WORDS_DW_TAG,
        [FIELD_ATE] = WORDS_DW_ATE,
        [FIELD_LANG] = WORDS_DW_LANG,
        [FIELD_LNAME] = WORDS_DW_LNAME,
        [FIELD_DIALECT] = WORDS_DW_LLVM_LANG_DIALECT,
        [FIELD_CC] = WORDS_DW_CC,
        [FIELD_VIRTUALITY] = WORDS_DW_VIRTUALITY,
        [FIELD_MACINFO] = WORDS_DW_MACINFO,
        [FIELD_EMISSION] = WORDS_EMISSION,
        [FIELD_NAME_TABLE] = WORDS_NAME_TABLE,
        [FIELD_CHECKSUM] = WORDS_CHECKSUM,
        [FIELD_FIXED_POINT] = WORDS_FIXED_POINT,
        [FIELD_ENUM_KIND] = WORDS_DW_APPLE_ENUM_KIND,
    };
    _Static_assert(WORDS_LINKAGE == 0, "no field takes vocabulary 0");
    return vocabularies[kind] ? vocabularies[kind] : VOCABULARY_COUNT;
}

Value node_reserve(Module *m, Loc loc) {
    vector_push(&m->nodes, (Node){.kind = MD_BROKEN, .loc = loc});
    return value_make(VALUE_NODE, m->nodes.count - 1);
}

static uint32_t stored_count(NodeKind kind, const Value *operands, uint32_t count) {
    uint32_t least = 0;
    if (kind <= MD_EXPRESSION || (kind == MD_GENERIC && count > DI_GENERIC_OPERANDS))
        least = count;
    while (count > least && !operands[count - 1].id)
        count--;
    return count;
}

void node_define(Module *m, Value node, NodeKind kind, const Value *operands, uint32_t count) {
    Node *record = &m->nodes.items[value_index(node)];
    count = stored_count(kind, operands, count);
    record->kind = (uint8_t)kind;
    record->operands = vector_append(&m->node_operands, operands, count);
}

Value node_intern(Module *m, NodeKind kind, const Value *operands, uint32_t count, Loc loc) {
    count = stored_count(kind, operands, count);
    size_t size = count * sizeof *operands;
    HashProbe probe = hash_probe(&m->node_index, hash_bytes(operands, size, kind));
    for (uint32_t id; (id = hash_next(&probe));) {
        const Node *old = &m->nodes.items[id];
        if (old->kind == kind && old->operands.count == count && !old->flags &&
            (!size || memcmp(m->node_operands.items + old->operands.first, operands, size) == 0))
            return value_make(VALUE_NODE, id);
    }
    Value node = node_reserve(m, loc);
    node_define(m, node, kind, operands, count);
    hash_insert(&m->node_index, &probe, value_index(node));
    return node;
}

void node_set_operand(Module *m, Value node, uint32_t field, Value operand) {
    Node *record = &m->nodes.items[value_index(node)];
    if (field >= record->operands.count) {
        Value fields[NODE_MAX_FIELDS] = {0};
        for (uint32_t i = 0; i < record->operands.count; i++)
            fields[i] = node_operand(m, record, i);
        fields[field] = operand;
        node_define(m, node, record->kind, fields, field + 1);
        return;
    }
    m->node_operands.items[record->operands.first + field] = operand;
    bool has_fields = node_table[record->kind].field_count && record->kind != MD_GENERIC;
    while (has_fields && record->operands.count &&
           !node_operand(m, record, record->operands.count - 1).id)
        record->operands.count--;
}

Value md_from_number(Module *m, uint64_t number) {
    if (number < VECTOR_LIMIT)
        return value_make(VALUE_NUMBER, (uint32_t)number);
    return value_make(VALUE_BIG_NUMBER, value_index(constant_integer(m, I64, (int64_t)number)));
}

Value node_scope(const Module *m, const Node *node) {
    if (node->kind == MD_GLOBAL_EXPRESSION)
        node = md_node_of(m, node_operand(m, node, DI_GLOBAL_EXPRESSION_VAR), MD_GLOBAL_VARIABLE);
    for (uint32_t index = 0; node && index < node_table[node->kind].field_count; index++)
        if (!strcmp(node_table[node->kind].fields[index].spelling, "scope"))
            return node_operand(m, node, index);
    return NO_VALUE;
}

Value scope_subprogram(const Module *m, Map *known, Value scope) {
    ValueVector path = {0};
    while (md_is_block(m, scope) && !map_get(known, scope.id)) {
        *map_at(known, scope.id) = scope.id;
        vector_push(&path, scope);
        scope = node_scope(m, value_node(m, scope));
    }
    if (md_is_block(m, scope))
        scope.id = map_get(known, scope.id);
    for (uint32_t i = 0; scope.id && i < path.count; i++)
        *map_at(known, path.items[i].id) = scope.id;
    vector_free(&path);
    return md_node_of(m, scope, MD_SUBPROGRAM) ? scope : NO_VALUE;
}

bool tbaa_tag_is_scalar(const Module *m, const Node *tag) {
    enum { LEAST_SIZE = 3 }; /* a base type, an access type and an offset */
    return tag->kind == MD_TUPLE && tag->operands.count &&
           (tag->operands.count < LEAST_SIZE || !value_node(m, node_operand(m, tag, 0)));
}

bool tbaa_struct_is_well_formed(const Module *m, const Node *fields) {
    enum { OFFSET, SIZE, TAG, PART_COUNT };
    uint64_t least = 0;
    for (uint32_t i = 0; i < fields->operands.count; i += PART_COUNT) {
        Value offset = node_operand(m, fields, i + OFFSET), tag = node_operand(m, fields, i + TAG);
        if (!constant_is_integer(m, offset) || constant_unsigned(m, offset) < least ||
            !constant_is_integer(m, node_operand(m, fields, i + SIZE)) ||
            (tag.id && !md_node(m, tag)))
            return false;
        least = constant_unsigned(m, offset);
    }
    return fields->operands.count % PART_COUNT == 0;
}

LoopSwitch loop_switch_of(const Module *m, const Node *node) {
    Text name = node->kind == MD_TUPLE ? md_text(m, node_operand(m, node, 0)) : TEXT("");
    Text rest = name;
    if (!text_consume(&rest, "llvm.loop.") ||
        !(text_consume(&rest, "distribute.") || text_consume(&rest, "vectorize.predicate.") ||
          text_consume(&rest, "vectorize.scalable.") || text_consume(&rest, "vectorize.")))
        return (LoopSwitch){0};
    bool enables = text_is(rest, "enable");
    if (!enables && !text_is(rest, "disable"))
        return (LoopSwitch){0};
    return (LoopSwitch){{name.bytes, name.size - rest.size}, enables};
}

SourceRange node_field_range(const Node *node, unsigned field) {
    const NodeInfo *info = &node_table[node->kind];
    if (field >= info->field_count)
        return range_token(node->loc);
    return range_field(node->loc, info->fields[field].spelling);
}

static const struct {
    const char *spelling;
    Releases releases;
} known_kinds[] = {
#define MD_KIND(id, ...) {__VA_ARGS__},
#include "ir/language/md_kinds.def"
#undef MD_KIND
};

uint32_t attachment_kind_intern(Module *m, StrId name) {
    uint32_t *known = map_at(&m->kind_by_name, name.id);
    for (uint32_t kind = 0; !*known && kind < ATTACH_KNOWN_COUNT; kind++)
        if (text_is(string_get(m, name), known_kinds[kind].spelling))
            *known = kind + 1;
    if (!*known) {
        vector_push(&m->custom_kinds, name);
        *known = ATTACH_KNOWN_COUNT + m->custom_kinds.count;
    }
    return *known - 1;
}

Text attachment_kind_name(const Module *m, uint32_t kind) {
    if (kind < ATTACH_KNOWN_COUNT)
        return text_of(known_kinds[kind].spelling);
    return string_get(m, m->custom_kinds.items[kind - ATTACH_KNOWN_COUNT]);
}

Releases attachment_kind_releases(AttachmentKind kind) {
    return known_kinds[kind].releases;
}

bool attachment_kind_is_known(uint32_t kind, unsigned release) {
    return kind < ATTACH_KNOWN_COUNT && releases_include(known_kinds[kind].releases, release);
}

int attachment_compare(const void *left, const void *right) {
    const Attachment *a = left, *b = right;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->loc, b->loc);
}

/* `ranks` gives each kind its position. */
static int attachment_order(const void *left, const void *right, void *ranks) {
    const Attachment *a = left, *b = right;
    const uint64_t *rank = ranks;
    if (rank[a->kind] != rank[b->kind])
        return rank[a->kind] < rank[b->kind] ? -1 : 1;
    return COMPARE(a->loc, b->loc);
}

static void sort_attachments(Module *m, Span attachments, uint64_t *ranks) {
    if (attachments.count > 1)
        sort_items_with(m->attachments.items + attachments.first, attachments.count,
                        sizeof(Attachment), attachment_order, ranks);
}

/* Whether the kinds that occur have the order of their numbers. */
static bool ranks_rise(const uint64_t *ranks, uint32_t kind_count) {
    uint64_t highest = 0;
    for (uint32_t kind = 0; kind < kind_count; kind++) {
        if (ranks[kind] && ranks[kind] < highest)
            return false;
        highest = ranks[kind] ? ranks[kind] : highest;
    }
    return true;
}

/* The kinds that the release knows come first, and the others in the order of their first mention.
 */
void attachments_order_for(Module *m, unsigned release) {
    uint32_t kind_count = ATTACH_KNOWN_COUNT + m->custom_kinds.count;
    uint64_t *ranks = memory_zeroed(kind_count, sizeof *ranks);
    bool has_later_kind = false;
    for (uint32_t i = 0; i < m->attachments.count; i++) {
        const Attachment *attachment = &m->attachments.items[i];
        uint32_t kind = attachment->kind;
        uint64_t by_mention = (attachment->loc + UINT64_C(1)) << 32 | kind;
        if (attachment_kind_is_known(kind, release))
            ranks[kind] = kind;
        else if (!ranks[kind] || by_mention < ranks[kind])
            ranks[kind] = by_mention;
        has_later_kind |=
            kind < ATTACH_KNOWN_COUNT && !attachment_kind_is_known(kind, RELEASE_OLDEST);
    }
    m->has_reordered_attachments |= has_later_kind && !ranks_rise(ranks, kind_count);
    bool may_move = m->has_reordered_attachments;
    for (uint32_t i = 0; may_move && i < m->insts.count; i++)
        sort_attachments(m, m->insts.items[i].attachments, ranks);
    for (uint32_t i = 0; may_move && i < m->globals.count; i++)
        sort_attachments(m, m->globals.items[i].attachments, ranks);
    free(ranks);
}

const Attachment *attachment_find(const Module *m, Span attachments, AttachmentKind kind) {
    FOR_SPAN (i, attachments)
        if (m->attachments.items[i].kind == kind)
            return &m->attachments.items[i];
    return NULL;
}

NamedMetadata *named_metadata_find(const Module *m, Text name) {
    uint32_t position = map_get(&m->named_metadata_by_name, string_find(m, name).id);
    return position ? &m->named_metadata.items[position - 1] : NULL;
}

NamedMetadata *named_metadata_intern(Module *m, StrId name, Loc loc) {
    uint32_t *position = map_at(&m->named_metadata_by_name, name.id);
    if (!*position) {
        vector_push(&m->named_metadata, (NamedMetadata){.name = name, .loc = loc});
        *position = m->named_metadata.count;
    }
    return &m->named_metadata.items[*position - 1];
}

Value module_flag(const Module *m, const char *key) {
    const NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
        const Node *flag = md_node_of(m, flags->nodes.items[i], MD_TUPLE);
        if (flag && text_is(md_text(m, node_operand(m, flag, MODULE_FLAG_KEY)), key))
            return node_operand(m, flag, MODULE_FLAG_VALUE);
    }
    return NO_VALUE;
}

bool module_flag_is_on(const Module *m, const char *key) {
    Value flag = module_flag(m, key);
    return constant_is_integer(m, flag) && !constant_is_zero(m, flag);
}

/* None unless it is a local scope. */
static Value file_of_scope(const Module *m, const Node *scope) {
    switch (scope ? scope->kind : MD_BROKEN) {
    case MD_SUBPROGRAM:
        return node_operand(m, scope, DI_SUBPROGRAM_FILE);
    case MD_LEXICAL_BLOCK:
        return node_operand(m, scope, DI_LEXICAL_BLOCK_FILE);
    case MD_BLOCK_FILE:
        return node_operand(m, scope, DI_BLOCK_FILE_FILE);
    default:
        return NO_VALUE;
    }
}

Text scope_file_name(const Module *m, const Node *scope) {
    const Node *file = md_node_of(m, file_of_scope(m, scope), MD_FILE);
    return file ? md_text(m, node_operand(m, file, DI_FILE_FILENAME)) : TEXT("");
}

DebugPosition debug_position(const Module *m, Value location) {
    const Node *node = md_node_of(m, location, MD_LOCATION);
    if (!node)
        return (DebugPosition){0};
    const Node *scope = value_node(m, node_operand(m, node, DI_LOCATION_SCOPE));
    return (DebugPosition){scope_file_name(m, scope),
                           (uint32_t)node_number(m, node, DI_LOCATION_LINE),
                           (uint32_t)node_number(m, node, DI_LOCATION_COLUMN)};
}
