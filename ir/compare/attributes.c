/* Compares the attributes of two functions or calls, and says which differ. */
#include "ir/compare/comparer.h"

static bool same_attr(Comparer *c, const Attr *a, const Attr *b) {
    if (a->kind != b->kind)
        return false;
    if (a->kind == ATTR_STRING)
        return same_string(c, a->key, b->key) && same_string(c, a->text, b->text);
    if (attr_table[a->kind].argument == ARGUMENT_RANGES)
        return same_value(c, a->ranges, b->ranges);
    if (attr_table[a->kind].argument == ARGUMENT_RANGE)
        return same_value(c, a->bounds[0], b->bounds[0]) &&
               same_value(c, a->bounds[1], b->bounds[1]);
    return same_type(c, a->type, b->type) && a->number == b->number;
}

/* The order of a set: by kind, then strings by key. */
static int order_of(const Comparer *c, const Attr *a, const Attr *b) {
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return a->kind == ATTR_STRING ? text_compare(string_get(c->a, a->key), string_get(c->b, b->key))
                                  : 0;
}

/* A description of the changes, such as `-nounwind, +noundef on parameter 2`. */
typedef struct {
    Buffer words;
    uint32_t count;
} AttrDiff;

enum { OF_FUNCTION = 0, OF_RESULT = UINT32_MAX };

/* `position` counts the parameters from 1. */
static void note(Comparer *c, AttrDiff *diff, const Module *m, const Attr *attr, char sign,
                 uint32_t position) {
    if (diff->count++ >= MOST_NAMED_ATTRS)
        return;
    buffer_format(&diff->words, "%s%c%s", diff->words.size ? ", " : "", sign,
                  describe_attribute(&c->found.words, m, attr));
    if (position == OF_RESULT)
        buffer_add(&diff->words, " on the result");
    else if (position != OF_FUNCTION)
        buffer_format(&diff->words, " on parameter %u", position);
}

static void add_change(SetChanges *changes, const Attr *attr, bool is_added) {
    if (changes->count < MOST_NAMED_ATTRS) {
        changes->attrs[changes->count] = attr;
        changes->is_added[changes->count] = is_added;
    }
    changes->count++;
}

/* Looks each attribute of the smaller set up in the larger, which many others may be compared with.
 */
static uint32_t count_common(Comparer *c, Span left, Span right) {
    const Attr *old = c->a->attrs.items + left.first, *new = c->b->attrs.items + right.first;
    bool is_left = left.count < right.count;
    uint32_t common = 0;
    for (uint32_t at = 0; at < MIN(left.count, right.count); at++) {
        uint32_t i =
            is_left ? at : LOWER_BOUND(j, left.count - 1, order_of(c, &old[j], &new[at]) < 0);
        uint32_t k =
            is_left ? LOWER_BOUND(j, right.count - 1, order_of(c, &old[at], &new[j]) > 0) : at;
        common += same_attr(c, &old[i], &new[k]);
    }
    return common;
}

static SetChanges find_changes(Comparer *c, Span left, Span right) {
    SetChanges changes = {0};
    for (uint32_t i = 0, k = 0; i < left.count || k < right.count;) {
        if (changes.count >= MOST_NAMED_ATTRS) {
            changes.count = left.count + right.count - 2 * count_common(c, left, right);
            break;
        }

        const Attr *old = i < left.count ? &c->a->attrs.items[left.first + i] : NULL,
                   *new = k < right.count ? &c->b->attrs.items[right.first + k] : NULL;
        int order = old && new ? order_of(c, old, new) : !old - !new;
        bool is_same = old && new && !order &&same_attr(c, old, new);
        if (!is_same && order <= 0)
            add_change(&changes, old, false);
        if (!is_same && order >= 0)
            add_change(&changes, new, true);
        i += order <= 0;
        k += order >= 0;
    }
    return changes;
}

/* Many functions or calls may share a large group. */
static SetChanges changes_between(Comparer *c, AttrSetId a, AttrSetId b) {
    enum { FEW = 32 };
    Span left = attr_set_get(c->a, a)->attrs, right = attr_set_get(c->b, b)->attrs;
    if (left.count + right.count <= FEW)
        return find_changes(c, left, right);
    if (!map_get(&c->set_results, pair_key(a.id, b.id))) {
        SetChanges changes = find_changes(c, left, right);
        vector_push(&c->set_changes, changes);
        *map_at(&c->set_results, pair_key(a.id, b.id)) = c->set_changes.count;
    }
    return c->set_changes.items[map_get(&c->set_results, pair_key(a.id, b.id)) - 1];
}

static void compare_sets(Comparer *c, AttrDiff *diff, AttrSetId a, AttrSetId b, uint32_t position) {
    SetChanges changes = changes_between(c, a, b);
    uint32_t kept = MIN(changes.count, MOST_NAMED_ATTRS);
    for (uint32_t i = 0; i < kept; i++)
        note(c, diff, changes.is_added[i] ? c->b : c->a, changes.attrs[i],
             changes.is_added[i] ? '+' : '-', position);
    diff->count += changes.count - kept;
}

/* Returns the attribute group at this position in the list, or NULL. */
static const AttrGroup *group_of(const Module *m, const AttrList *list, uint32_t ordinal) {
    FOR_SPAN (i, list->written)
        if (m->written_effects.items[i].kind == ATTR_GROUP && !ordinal--)
            return &m->attr_groups.items[m->written_effects.items[i].value];
    return NULL;
}

static void blame_groups(Comparer *c, const AttrList *a, const AttrList *b) {
    enum { MOST_TRIED = 8 };
    AttrDiff diff = {0};
    for (uint32_t ordinal = 0; ordinal < MOST_TRIED && !diff.count; ordinal++) {
        const AttrGroup *left = group_of(c->a, a, ordinal), *right = group_of(c->b, b, ordinal);
        if (!left || !right)
            break;
        compare_sets(c, &diff, left->set, right->set, OF_FUNCTION);
        if (diff.count)
            blame(c, left->loc, right->loc);
    }
    buffer_free(&diff.words);
}

const char *different_attributes(Comparer *c, AttrListId a, AttrListId b) {
    const AttrList *left = attr_list_get(c->a, a), *right = attr_list_get(c->b, b);
    AttrDiff diff = {0};
    /* The groups of a fragment read as empty, which only those of another fragment do too. */
    if (c->a->is_fragment == c->b->is_fragment)
        compare_sets(c, &diff, left->function, right->function, OF_FUNCTION);
    if (diff.count)
        blame_groups(c, left, right);
    compare_sets(c, &diff, left->result, right->result, OF_RESULT);
    for (uint32_t i = 0; i < left->params.count || i < right->params.count; i++)
        compare_sets(c, &diff, attr_list_param(c->a, a, i), attr_list_param(c->b, b, i), i + 1);
    if (!diff.count)
        return NULL;
    if (diff.count > MOST_NAMED_ATTRS)
        buffer_format(&diff.words, " and %u more", diff.count - MOST_NAMED_ATTRS);
    const char *words = diagnostics_add(&c->found.words, 0, RULE_DIFFERENCE, "attributes: %s",
                                        buffer_string(&diff.words))
                            ->message;
    buffer_free(&diff.words);
    return words;
}
