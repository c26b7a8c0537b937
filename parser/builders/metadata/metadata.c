/* Metadata other than the fields of specialised nodes: references, tuples, expressions, named
 * metadata and attachments. */
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

#define METADATA TYPE_OF(TYPE_METADATA)

static Operand metadata_operand(Value value, Loc loc) {
    return (Operand){.value = value, .type = METADATA, .loc = loc};
}

Value node_slot_create(Parser *p, uint32_t number, Loc loc) {
    uint32_t *entry = symbol_entry(&p->scope.nodes, (Symbol){number, true});
    if (!*entry) {
        vector_push(
            &p->m->nodes,
            (Node){.flags = NODE_PENDING, .is_numbered = true, .number = number, .loc = loc});
        *entry = value_make(VALUE_NODE, p->m->nodes.count - 1).id;
        p->scope.pending_nodes++;
    }
    return (Value){*entry};
}

ALWAYS_INLINE Value slot_of(Parser *p, Token number) {
    return node_slot(p, (uint32_t)number.number, number.loc);
}

Operand build_metadata_string(Parser *p, Token string) {
    return metadata_operand(value_make(VALUE_STRING, literal_string(p, string).id), string.loc);
}

/* A node over the values from `mark`, which is not shared if one of them is local. */
static Value wrap_values(Parser *p, NodeKind kind, uint32_t mark, Loc loc) {
    const Value *values = p->values.items + mark;
    uint32_t count = p->values.count - mark, constants = 0;
    p->values.count = mark;
    while (constants < count && value_is_constant(values[constants]))
        constants++;
    if (constants == count)
        return node_intern(p->m, kind, values, count, loc);
    Value node = node_reserve(p->m, loc);
    node_define(p->m, node, kind, values, count);
    vector_last(&p->m->nodes).flags = NODE_LOCAL;
    return node;
}

Operand build_metadata_argument(Parser *p, Token keyword, Operand metadata) {
    Value value = metadata.value;
    if (operand_is_broken(metadata))
        value = broken_value(METADATA);
    else if (value_kind(value) == VALUE_NODE)
        vector_push(&p->scope.node_arguments, value);
    else if (value_kind(value) != VALUE_STRING)
        value = wrap_values(p, MD_VALUE, push_value(p, value), metadata.loc);
    return metadata_operand(value, keyword.loc);
}

Operand build_arg_list(Parser *p, Token open, uint32_t mark) {
    require_feature(p, FEATURE_ARG_LIST, open.loc);
    vector_reserve(&p->values, 1);
    uint32_t first = take_values(p, mark);
    return metadata_operand(wrap_values(p, MD_ARG_LIST, first, open.loc), open.loc);
}

Value node_element(Parser *p, Operand element) {
    return validate_node_element(VALIDATOR(p), element) ? element.value : broken_value(METADATA);
}

uint32_t push_element(Parser *p, Operand element) {
    return push_value(p, node_element(p, element));
}

uint32_t push_expression_item(Parser *p, Token item) {
    uint64_t number = 0;
    if (item.kind == TOKEN_INTEGER) {
        literal_unsigned(p, item, UINT64_MAX, "this operand of !DIExpression", &number);
    } else {
        bool is_encoding = text_starts_with(literal_text(p, item), "DW_ATE_");
        const Word *word =
            literal_word(p, item, is_encoding ? WORDS_DW_ATE : WORDS_DW_OP, RULE_METADATA);
        p->statement.failed |= !word;
        number = word ? word->value : 0;
    }
    return push_value(p, md_from_number(p->m, number));
}

uint32_t push_named_node(Parser *p, Operand node) {
    const Node *record = value_node(p->m, node.value);
    if (record && !record->is_numbered && record->kind != MD_EXPRESSION)
        diagnostic_help(parser_report(p, node.loc, RULE_METADATA,
                                      "named metadata cannot hold a node written in place"),
                        "define it on a line of its own, as '!0 = ...', and list '!0' here");
    return push_value(p, node.value);
}

static bool check_uniqued(Parser *p, NodeDraft draft) {
    return validate_uniqued(VALIDATOR(p), draft.kind, p->values.items + draft.mark, draft.loc);
}

Operand build_inline_node(Parser *p, NodeDraft draft) {
    Value node = broken_value(METADATA);
    vector_reserve(&p->values, 1);
    if (draft.kind != MD_BROKEN && !p->statement.failed && check_uniqued(p, draft))
        node = node_intern(p->m, draft.kind, p->values.items + draft.mark,
                           p->values.count - draft.mark, draft.loc);
    p->values.count = draft.mark;
    p->statement.failed |= value_kind(node) == VALUE_BROKEN;
    return metadata_operand(node, draft.loc);
}

/* The slot to fill, or NULL if the number is taken. */
ALWAYS_INLINE Node *claim_node(Parser *p, Value slot, Loc loc) {
    Node *node = &p->m->nodes.items[value_index(slot)];
    if (!(node->flags & NODE_PENDING))
        return NULL;
    p->scope.pending_nodes--;
    node->flags = 0;
    node->loc = loc;
    return node;
}

NEVER_INLINE static void report_second_definition(Parser *p, Loc loc, Value slot) {
    diagnostic_note(
        parser_report(p, loc, RULE_REDEFINITION, "%s is defined twice", show_token(p, loc)),
        value_loc(p->m, slot), "the first definition");
}

void build_numbered_node(Parser *p, Token number, bool distinct, NodeDraft draft) {
    Value slot = slot_of(p, number);
    Node *node = claim_node(p, slot, number.loc);
    if (!node) {
        report_second_definition(p, number.loc, slot);
    } else if (draft.kind != MD_BROKEN && !p->statement.failed &&
               (distinct || check_uniqued(p, draft))) {
        node->flags = distinct ? NODE_DISTINCT : 0;
        vector_reserve(&p->values, 1);
        node_define(p->m, slot, draft.kind, p->values.items + draft.mark,
                    p->values.count - draft.mark);
    }
}

void define_broken_node(Parser *p, Token number, Loc statement) {
    Value slot = slot_of(p, number);
    Node *node = &p->m->nodes.items[value_index(slot)];
    if (!claim_node(p, slot, number.loc) && node->loc >= statement) {
        node->kind = MD_BROKEN;
        node->flags = 0;
        node->operands = (Span){0};
    }
}

void build_named_metadata(Parser *p, Token name, uint32_t mark) {
    NamedMetadata *named = named_metadata_intern(p->m, literal_unescaped(p, name), name.loc);
    for (uint32_t i = mark; i < p->values.count; i++)
        if (value_kind(p->values.items[i]) == VALUE_NODE)
            vector_push(&named->nodes, p->values.items[i]);
}

static uint32_t attachment_kind_of(Parser *p, Token name) {
    Text text = literal_text(p, name);
    RecentKind *recent =
        &p->scope.recent_kinds[(text.size + (unsigned char)*text.bytes) % RECENT_KINDS];
    if (text_equal(recent->name, text))
        return recent->kind;
    uint32_t kind = attachment_kind_intern(p->m, literal_unescaped(p, name));
    if (!text_contains(text, "\\")) /* an escape may be warned of each time */
        *recent = (RecentKind){text, kind};
    return kind;
}

void push_attachment(Parser *p, Token kind, Operand node) {
    if (operand_is_broken(node))
        return;
    Attachment attachment = {attachment_kind_of(p, kind), node.value, kind.loc};
    vector_push(&p->attachments, attachment);
}

Span take_attachments(Parser *p, bool keep_repeats) {
    Attachment *items = p->attachments.items;
    uint32_t count = p->attachments.count, sorted = 1;
    while (sorted < count && items[sorted - 1].kind <= items[sorted].kind)
        sorted++;
    if (sorted < count)
        sort_items(items, count, sizeof *items, attachment_compare);
    Span span = {p->m->attachments.count, 0};
    for (uint32_t i = 0; i < count; i++)
        if (keep_repeats || i + 1 == count || items[i].kind != items[i + 1].kind)
            vector_push(&p->m->attachments, items[i]);
    span.count = p->m->attachments.count - span.first;
    p->attachments.count = 0;
    return span;
}
