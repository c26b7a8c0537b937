/* Compares nodes, attachments and named metadata, and knows which of them are debug info. */
#include "ir/compare/comparer.h"

/* The next operand from `at` on that is compared: a loop's locations are debug info. */
static uint32_t next_operand(const Comparer *c, const Module *m, const Node *node, uint32_t at) {
    while (c->ignores_debug_info && node->kind == MD_TUPLE &&
           md_node_of(m, node_operand(m, node, at), MD_LOCATION))
        at++;
    return at;
}

/* Older releases print an empty `source:` as none. */
static bool is_absent_source(const Module *m, const Node *node, uint32_t index) {
    return node->kind == MD_FILE && index == DI_FILE_SOURCE &&
           !md_text(m, node_operand(m, node, index)).size &&
           !release_has(m->release, FEATURE_KEEPS_EMPTY_SOURCE);
}

void compare_nodes(Comparer *c, const Node *a, const Node *b) {
    const NodeInfo *info = &node_table[a->kind];
    uint32_t i = next_operand(c, c->a, a, 0), k = next_operand(c, c->b, b, 0);
    for (; i < a->operands.count || k < b->operands.count;
         i = next_operand(c, c->a, a, i + 1), k = next_operand(c, c->b, b, k + 1)) {
        bool is_field = i < info->field_count;
        if (!is_field && (i >= a->operands.count || k >= b->operands.count)) {
            differ(c, a->loc, b->loc, "the nodes differ in length");
            return;
        }
        if (same_value(c, node_operand(c->a, a, i), node_operand(c->b, b, k)) ||
            (is_absent_source(c->a, a, i) && is_absent_source(c->b, b, k)))
            continue;
        if (is_field)
            differ(c, a->loc, b->loc, "the !%s nodes differ in '%s:'", info->spelling,
                   info->fields[i].spelling);
        else
            differ(c, a->loc, b->loc, "the nodes differ in operand %u", i + 1);
    }
}

/* The specialised kinds follow MD_EXPRESSION. */
static bool is_debug_node(const Node *node) {
    return node->kind > MD_EXPRESSION;
}

/* Whether it holds only itself and locations. Many branches may share it. */
static bool is_plain_loop(Comparer *c, const Module *m, Value loop) {
    const Node *node = value_node(m, loop);
    uint32_t *answer = map_at(&c->plain_loops, pair_key(loop.id, m == c->a));
    if (!*answer)
        *answer =
            1U + (node->operands.count > 1 && next_operand(c, m, node, 1) == node->operands.count);
    return *answer > 1;
}

static bool is_ignored(Comparer *c, const Module *m, const Attachment *attachment) {
    if (!c->ignores_debug_info)
        return false;
    const Node *node = value_node(m, attachment->node);
    if (attachment->kind == ATTACH_LOOP)
        return is_plain_loop(c, m, attachment->node);
    return attachment->kind == ATTACH_DBG || is_debug_node(node);
}

/* The attachments of one kind are neighbours. For each attachment of `owned`, finds the one of
 * `others` that is as far into the same kind. The caller frees the indexes, in which 0 is none and
 * the others count from 1. */
static uint32_t *find_counterparts(const Module *own, Span owned, const Module *other,
                                   Span others) {
    const Attachment *mine = own->attachments.items + owned.first,
                     *theirs = other->attachments.items + others.first;
    uint32_t *found = memory_zeroed(owned.count, sizeof *found);
    if (owned.count == 1 && others.count == 1) { /* as most are */
        *found = text_equal(attachment_kind_name(own, mine->kind),
                            attachment_kind_name(other, theirs->kind));
        return found;
    }
    HashIndex firsts = {0};
    for (uint32_t i = 0; i < others.count; i++) {
        if (i && theirs[i].kind == theirs[i - 1].kind)
            continue;
        Text name = attachment_kind_name(other, theirs[i].kind);
        HashProbe probe = hash_probe(&firsts, hash_bytes(name.bytes, name.size, 0));
        while (hash_next(&probe))
            continue;
        hash_insert(&firsts, &probe, i + 1);
    }
    for (uint32_t i = 0; others.count && i < owned.count; i++) {
        if (i && mine[i].kind == mine[i - 1].kind) {
            uint32_t next = found[i - 1];
            if (next && next < others.count && theirs[next].kind == theirs[next - 1].kind)
                found[i] = next + 1;
            continue;
        }
        Text name = attachment_kind_name(own, mine[i].kind);
        HashProbe probe = hash_probe(&firsts, hash_bytes(name.bytes, name.size, 0));
        for (uint32_t id; !found[i] && (id = hash_next(&probe));)
            if (text_equal(name, attachment_kind_name(other, theirs[id - 1].kind)))
                found[i] = id;
    }
    hash_free(&firsts);
    return found;
}

/* The first attachment of `a` that `b` lacks or has with another node, or NULL. */
static const Attachment *changed_attachment(Comparer *c, Span a, Span b) {
    const Attachment *changed = NULL;
    uint32_t *places = find_counterparts(c->a, a, c->b, b);
    for (uint32_t i = 0; i < a.count && !changed; i++) {
        const Attachment *own = &c->a->attachments.items[a.first + i];
        if (!is_ignored(c, c->a, own) &&
            (!places[i] ||
             !same_value(c, own->node, c->b->attachments.items[b.first + places[i] - 1].node)))
            changed = own;
    }
    free(places);
    return changed;
}

/* The first attachment of `b` that `a` lacks, or NULL. */
static const Attachment *added_attachment(Comparer *c, Span a, Span b) {
    const Attachment *added = NULL;
    uint32_t *places = find_counterparts(c->b, b, c->a, a);
    for (uint32_t i = 0; i < b.count && !added; i++) {
        const Attachment *own = &c->b->attachments.items[b.first + i];
        if (!is_ignored(c, c->b, own) &&
            (!places[i] || is_ignored(c, c->a, &c->a->attachments.items[a.first + places[i] - 1])))
            added = own;
    }
    free(places);
    return added;
}

const char *different_attachment(Comparer *c, Span a, Span b) {
    const Attachment *changed = a.count ? changed_attachment(c, a, b) : NULL,
                     *added = b.count && !changed ? added_attachment(c, a, b) : NULL;
    if (!changed && !added)
        return NULL;
    return diagnostics_fragment(&c->found.words, changed ? attachment_kind_name(c->a, changed->kind)
                                                         : attachment_kind_name(c->b, added->kind));
}

/* The next entry from `at` on that is compared. */
static uint32_t next_entry(const Comparer *c, const Module *m, const NamedMetadata *list,
                           uint32_t at) {
    enum { FLAG_KEY = 1 }; /* after its behaviour */
    static const char *const flags[] = {"Debug Info Version", "Dwarf Version", "CodeView",
                                        "debug-info-assignment-tracking"};
    Text name = string_get(m, list->name);
    for (; c->ignores_debug_info && at < list->nodes.count; at++) {
        const Node *node = value_node(m, list->nodes.items[at]);
        bool is_debug_info = is_debug_node(node) || text_is(name, "llvm.gcov");
        for (size_t i = 0; i < COUNT_OF(flags) && text_is(name, "llvm.module.flags"); i++)
            is_debug_info |= text_is(md_text(m, node_operand(m, node, FLAG_KEY)), flags[i]);
        if (!is_debug_info)
            break;
    }
    return at;
}

static bool same_entries(Comparer *c, const NamedMetadata *a, const NamedMetadata *b) {
    uint32_t i = next_entry(c, c->a, a, 0), k = next_entry(c, c->b, b, 0);
    while (i < a->nodes.count && k < b->nodes.count &&
           same_value(c, a->nodes.items[i], b->nodes.items[k])) {
        i = next_entry(c, c->a, a, i + 1);
        k = next_entry(c, c->b, b, k + 1);
    }
    return i == a->nodes.count && k == b->nodes.count;
}

static void report_if_alone(Comparer *c, const Module *m, const NamedMetadata *list,
                            bool is_first) {
    Text name = string_get(m, list->name);
    if (!named_metadata_find(is_first ? c->b : c->a, name) &&
        (!list->nodes.count || next_entry(c, m, list, 0) < list->nodes.count))
        differ(c, is_first ? list->loc : NOWHERE, is_first ? NOWHERE : list->loc,
               "!%s is only in one module", diagnostics_fragment(&c->found.words, name));
}

void compare_named_metadata(Comparer *c) {
    for (uint32_t i = 0; i < c->a->named_metadata.count; i++) {
        const NamedMetadata *a = &c->a->named_metadata.items[i],
                            *b = named_metadata_find(c->b, string_get(c->a, a->name));
        if (b && !same_entries(c, a, b))
            differ(c, a->loc, b->loc, "!%s lists other nodes",
                   diagnostics_fragment(&c->found.words, string_get(c->a, a->name)));
        report_if_alone(c, c->a, a, true);
    }
    for (uint32_t i = 0; i < c->b->named_metadata.count; i++)
        report_if_alone(c, c->b, &c->b->named_metadata.items[i], false);
}
