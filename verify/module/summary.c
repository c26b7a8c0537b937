/* Summary entries: their shapes (md_summary.def), their references, and the globals that they name.
 */
#include "verify/checks.h"

#include <inttypes.h>

typedef struct {
    Verifier *v;
    const Module *m;
    Map entry_by_number; /* each of these holds the place of the last such entry, plus one */
    Map global_by_number, type_by_number;
    uint32_t entry; /* the one in hand, plus one */
} Summary;

static const char *const sort_descriptions[] = {
    [SORT_LIST] = "a list in parentheses",
    [SORT_WORD] = "one of its own words",
    [SORT_NUMBER] = "a number",
    [SORT_NUMBER32] = "a number of at most 32 bits",
    [SORT_GUID] = "a number other than 0",
    [SORT_STRING] = "a string",
    [SORT_BOUNDS] = "a range, [low, high]",
    [SORT_LINKAGE] = "a linkage",
    [SORT_VISIBILITY] = "a visibility",
    [SORT_ENTRY] = "a reference such as ^1",
    [SORT_GLOBAL] = "a reference such as ^1",
    [SORT_GLOBAL_OR_NULL] = "a reference such as ^1, or 'null'",
    [SORT_ACCESS] = "a reference such as ^1",
    [SORT_TYPE] = "a reference such as ^1",
    [SORT_TYPE_OR_NUMBER] = "a reference such as ^1, or a number",
};

static bool has_key(const Module *m, const SummaryItem *item, const char *key) {
    return text_is(string_get(m, item->key), key);
}

static bool is_bounds(const Module *m, const SummaryItem *item) {
    if (item->kind != SUMMARY_RANGE || item->items.count != 2)
        return false;
    FOR_SPAN (i, item->items) {
        const SummaryItem *bound = &m->summary_items.items[i];
        if (bound->key.id || (bound->kind != SUMMARY_NUMBER && bound->kind != SUMMARY_NEGATIVE))
            return false;
    }
    return true;
}

static bool has_sort(const Module *m, const SummaryItem *item, const SummaryPart *part) {
    Text word = item->kind == SUMMARY_WORD ? string_get(m, item->text) : TEXT("");
    bool is_number = item->kind == SUMMARY_NUMBER, is_reference = item->kind == SUMMARY_REFERENCE;
    switch (part->sort) {
    case SORT_LIST:
        return item->kind == SUMMARY_LIST;
    case SORT_WORD:
        return word.size && text_is_among(word, part->words);
    case SORT_NUMBER:
        return is_number;
    case SORT_NUMBER32:
        return is_number && item->number <= UINT32_MAX;
    case SORT_GUID:
        return is_number && item->number;
    case SORT_STRING:
        return item->kind == SUMMARY_STRING;
    case SORT_BOUNDS:
        return is_bounds(m, item);
    case SORT_LINKAGE:
        return word_find(WORDS_LINKAGE, word);
    case SORT_VISIBILITY:
        return word_find(WORDS_VISIBILITY, word);
    case SORT_GLOBAL_OR_NULL:
        return is_reference || text_is(word, "null");
    case SORT_TYPE_OR_NUMBER:
        return is_reference || is_number;
    default:
        return is_reference;
    }
}

/* What the entry that a reference names should have been, or NULL. */
static const char *entry_wanted(const Summary *s, uint64_t number, SummarySort sort) {
    /* LLVM fills in a reference to a type id only when it meets the definition. */
    if (sort == SORT_TYPE || sort == SORT_TYPE_OR_NUMBER)
        return map_get(&s->type_by_number, number) > s->entry ? NULL : "a type id further down";
    return sort == SORT_ENTRY || map_get(&s->global_by_number, number) ? NULL : "a 'gv'";
}

static void check_reference(const Summary *s, const SummaryItem *item, SummarySort sort) {
    const char *wanted = entry_wanted(s, item->number, sort);
    uint32_t entry = map_get(&s->entry_by_number, item->number);
    if (!entry)
        report(s->v, item->value_loc, RULE_UNDEFINED_NAME,
               "the summary entry ^%" PRIu64 " is not defined", item->number);
    else if (wanted)
        diagnostic_note(report(s->v, item->value_loc, RULE_SUMMARY,
                               "^%" PRIu64 " is not allowed here, expected %s", item->number,
                               wanted),
                        s->m->summary.items[entry - 1].loc, "that entry is here");
}

static const SummaryItem *find_item(const Module *m, const SummaryItem *list, const char *key) {
    FOR_SPAN (i, list->items)
        if (has_key(m, &m->summary_items.items[i], key))
            return &m->summary_items.items[i];
    return NULL;
}

static void check_global_name(const Summary *s, const SummaryItem *gv) {
    const SummaryItem *name = find_item(s->m, gv, "name");
    if (name && name->kind == SUMMARY_STRING && s->v->module_info->is_whole &&
        !global_find(s->m, string_get(s->m, name->text)).id)
        report(s->v, name->value_loc, RULE_UNDEFINED_NAME,
               "this summary entry names @%s, which is not in the module",
               show_text(s->v, string_get(s->m, name->text)));
}

static void check_call_weight(const Summary *s, const SummaryItem *call) {
    const SummaryItem *frequency = find_item(s->m, call, "relbf");
    uint32_t weights = 0;
    FOR_SPAN (i, call->items) {
        const SummaryItem *item = &s->m->summary_items.items[i];
        bool is_weight = has_key(s->m, item, "hotness") || has_key(s->m, item, "relbf");
        if (is_weight && ++weights == 2 &&
            !require_feature_at(s->v, FEATURE_SUMMARY_REPEATED_WEIGHT, item->loc))
            return;
    }
    if (frequency && find_item(s->m, call, "hotness") &&
        release_allows(s->v, FEATURE_ONE_CALL_WEIGHT))
        report(s->v, frequency->loc, RULE_SUMMARY,
               "this call in a summary entry has both 'hotness:' and 'relbf:', but takes only one");
}

/* The values that came later than their parts. */
static void check_later_values(const Summary *s, const SummaryItem *list, SummaryShapeId id) {
    bool holds_allocation_types = id == SHAPE_VERSIONS || id == SHAPE_CONTEXT;
    if (id == SHAPE_STACK_IDS && !list->items.count)
        require_feature_at(s->v, FEATURE_SUMMARY_EMPTY_STACK, list->value_loc);
    if (!holds_allocation_types && id != SHAPE_ALIAS)
        return;
    FOR_SPAN (i, list->items) {
        const SummaryItem *item = &s->m->summary_items.items[i];
        Text word = item->kind == SUMMARY_WORD ? string_get(s->m, item->text) : TEXT("");
        if (holds_allocation_types && text_is(word, "hot"))
            require_feature_at(s->v, FEATURE_SUMMARY_HOT_ALLOCATION, item->value_loc);
        else if (has_key(s->m, item, "aliasee") && text_is(word, "null"))
            require_feature_at(s->v, FEATURE_SUMMARY_NULL_ALIASEE, item->value_loc);
    }
}

static void check_list(const Summary *s, const SummaryItem *list, SummaryShapeId id);

/* The recursion is as deep as the table, whatever the input. */
static void check_value(const Summary *s, const SummaryItem *item, const SummaryPart *part) {
    if (!has_sort(s->m, item, part)) {
        Diagnostic *diagnostic =
            report(s->v, item->value_loc, RULE_SUMMARY,
                   "this part of a summary entry has the wrong form, expected %s",
                   sort_descriptions[part->sort]);
        if (part->words)
            diagnostic_help(diagnostic, "the words are: %s", part->words);
    } else if (item->kind == SUMMARY_REFERENCE) {
        check_reference(s, item, part->sort);
    } else if (item->kind == SUMMARY_LIST) {
        bool is_flat = part->shape == SHAPE_CONST_VCALLS &&
                       !release_allows(s->v, FEATURE_SUMMARY_NESTED_CALLS);
        check_list(s, item, is_flat ? SHAPE_FLAT_CONST_VCALLS : part->shape);
    }
}

static bool check_unordered(const Summary *s, const SummaryItem *item, SummaryShape shape) {
    const SummaryPart *part = summary_part_of(s->m, item, shape);
    bool fits = part && part->presence == PART_UNORDERED;
    if (fits)
        check_value(s, item, part);
    else
        report(s->v, item->loc, RULE_SUMMARY, "a summary entry does not take '%s' here",
               item->key.id ? show_text(s->v, string_get(s->m, item->key)) : "this");
    return fits;
}

/* The items of a list that are still to be checked. */
typedef struct {
    const SummaryItem *next, *end;
    Loc list;
} Cursor;

static void report_missing(const Summary *s, Cursor at, const SummaryPart *part,
                           const SummaryPart *other) {
    Loc loc = at.next < at.end ? at.next->loc : at.list;
    if (other)
        report(s->v, loc, RULE_SUMMARY,
               "this list in a summary entry does not start with '%s' or '%s'",
               *other->key ? other->key : "^N", part->key);
    else
        report(s->v, loc, RULE_SUMMARY, "this list in a summary entry lacks '%s' at this point",
               *part->key ? part->key : "an item");
}

/* Takes the parts that come in order. Returns whether none is missing. */
static bool check_ordered(const Summary *s, Cursor *at, SummaryShape shape) {
    const SummaryPart *passed_over = NULL;
    for (const SummaryPart *part = shape.parts;
         part < shape.end && part->presence != PART_UNORDERED; part++) {
        if (at->next < at->end && summary_item_is(s->m, at->next, part)) {
            check_value(s, at->next++, part);
            part += part->presence == PART_OR_NEXT;
        } else if (part->presence == PART_REQUIRED &&
                   (part->feature == FEATURE_COUNT || release_allows(s->v, part->feature))) {
            report_missing(s, *at, part, passed_over);
            return false;
        }
        passed_over = part->presence == PART_OR_NEXT ? part : NULL;
    }
    return true;
}

static void check_list(const Summary *s, const SummaryItem *list, SummaryShapeId id) {
    SummaryShape shape = summary_shape(id);
    check_later_values(s, list, id);
    if (!list->items.count) {
        if (shape.form != PARTS_REPEATED_OR_EMPTY)
            report(s->v, list->value_loc, RULE_SUMMARY, "this list in a summary entry is empty");
        return;
    }
    const SummaryItem *first = &s->m->summary_items.items[list->items.first];
    Cursor at = {first, first + list->items.count, list->value_loc};
    do {
        if (!check_ordered(s, &at, shape))
            return;
    } while (shape.form != PARTS_ONCE && at.next < at.end);
    while (at.next < at.end && check_unordered(s, at.next, shape))
        at.next++;
    if (id == SHAPE_GV)
        check_global_name(s, list);
    else if (id == SHAPE_CALL)
        check_call_weight(s, list);
}

void check_summary(Verifier *v) {
    const Module *m = v->m;
    Summary s = {.v = v, .m = m};
    for (uint32_t i = 0; i < m->summary.count; i++) {
        const SummaryEntry *entry = &m->summary.items[i];
        *map_at(&s.entry_by_number, entry->number) = i + 1;
        if (has_key(m, &entry->item, "gv"))
            *map_at(&s.global_by_number, entry->number) = i + 1;
        else if (has_key(m, &entry->item, "typeid") ||
                 has_key(m, &entry->item, "typeidCompatibleVTable"))
            *map_at(&s.type_by_number, entry->number) = i + 1;
    }
    for (s.entry = 1; s.entry <= m->summary.count; s.entry++)
        check_unordered(&s, &m->summary.items[s.entry - 1].item, summary_shape(SHAPE_ENTRY));
    map_free(&s.entry_by_number);
    map_free(&s.global_by_number);
    map_free(&s.type_by_number);
}
