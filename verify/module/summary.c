/* Summary entries: their shapes (summary.def), their references, and the globals that they name. */
#include "verify/checks.h"

#include <inttypes.h>

static const char *const shapes[][2] = {
#define SHAPE(name, pattern) {#name, pattern},
#include "verify/module/summary.def"
#undef SHAPE
};

typedef struct {
    Verifier *v;
    Map entry_by_number; /* plus one */
} Summary;

typedef struct {
    Text key, values;
    bool is_optional, repeats;
} Part;

static bool take_last(Text *text, const char *suffix) {
    bool found = text_ends_with(*text, suffix);
    text->size -= found;
    return found;
}

static Part parse_part(Text text) {
    Part part = {.key = TEXT(""), .is_optional = take_last(&text, "?")};
    part.repeats = take_last(&text, "*");
    if (text_contains(text, "="))
        part.key = text_split(&text, '=');
    part.values = text;
    return part;
}

static const char *shape_pattern(Text name) {
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (text_is(name, shapes[i][0]))
            return shapes[i][1];
    return NULL;
}

static bool has_sort(const Module *m, const SummaryItem *item, Text value) {
    Text word = item->kind == SUMMARY_WORD ? string_get(m, item->text) : TEXT("");
    if (text_consume(&value, "'"))
        return text_equal(word, value);
    if (text_consume(&value, "@"))
        return word_find(text_is(value, "linkage") ? WORDS_LINKAGE : WORDS_VISIBILITY, word);
    if (text_is(value, "W"))
        return item->kind == SUMMARY_NUMBER && item->number <= UINT32_MAX;
    if (text_is(value, "B"))
        return item->kind == SUMMARY_RANGE && item->items.count == 2;
    return item->kind == (text_is(value, "N")   ? SUMMARY_NUMBER
                          : text_is(value, "S") ? SUMMARY_STRING
                          : text_is(value, "R") ? SUMMARY_REFERENCE
                                                : SUMMARY_LIST);
}

static bool has_key(const Module *m, const SummaryItem *item, Part part) {
    Text key = string_get(m, item->key);
    return item->prefixed ? !part.key.size && text_is_among(key, "readonly writeonly")
                          : text_equal(key, part.key);
}

static void check_list(Summary *s, Span items, Loc loc, const char *pattern);

static void check_named_things(Summary *s, const SummaryItem *item, Text key) {
    Verifier *v = s->v;
    if (text_is(key, "importType"))
        require_feature_at(v, FEATURE_SUMMARY_IMPORT_TYPE, item->loc);
    else if (text_is(key, "noRenameOnPromotion"))
        require_feature_at(v, FEATURE_SUMMARY_NO_RENAME, item->loc);
    else if (item->kind == SUMMARY_REFERENCE && !map_get(&s->entry_by_number, item->number))
        report(v, item->value_loc, RULE_UNDEFINED_NAME,
               "the summary entry ^%" PRIu64 " is not defined", item->number);
}

/* The recursion is as deep as the table, whatever the input. */
static void check_value(Summary *s, const SummaryItem *item, Part part) {
    for (Text rest = part.values; rest.bytes;) {
        Text value = text_split(&rest, '|');
        if (!has_sort(s->v->m, item, value))
            continue;
        check_named_things(s, item, part.key);
        if (item->kind == SUMMARY_LIST)
            check_list(s, item->items, item->value_loc, shape_pattern(value));
        return;
    }
    static const char *const sorts[] = {"Na number",
                                        "Wa number of at most 32 bits",
                                        "Sa string",
                                        "Ra reference such as ^1",
                                        "Ba range, [low, high]",
                                        "@a linkage or visibility",
                                        "'one of its own words"};
    const char *wanted = "a list in parentheses";
    for (size_t i = 0; i < COUNT_OF(sorts); i++)
        wanted = sorts[i][0] == part.values.bytes[0] ? sorts[i] + 1 : wanted;
    report(s->v, item->value_loc, RULE_SUMMARY,
           "this part of a summary entry has the wrong form, expected %s", wanted);
}

static bool check_unordered(Summary *s, const SummaryItem *item, Text parts) {
    while (parts.bytes) {
        Part part = parse_part(text_split(&parts, ' '));
        if (has_key(s->v->m, item, part)) {
            check_value(s, item, part);
            return true;
        }
    }
    report(s->v, item->loc, RULE_SUMMARY, "a summary entry does not take '%s' here",
           item->key.id ? show_text(s->v, string_get(s->v->m, item->key)) : "this");
    return false;
}

static void check_list(Summary *s, Span items, Loc loc, const char *pattern) {
    const Module *m = s->v->m;
    const SummaryItem *item = m->summary_items.items + items.first, *end = item + items.count;
    Text rest = text_of(pattern);
    while (rest.bytes && !text_consume(&rest, "; ")) {
        Part part = parse_part(text_split(&rest, ' '));
        const SummaryItem *first = item;
        while (item < end && has_key(m, item, part) && (part.repeats || item == first))
            check_value(s, item++, part);
        if (item == first && !part.is_optional) {
            report(s->v, item < end ? item->loc : loc, RULE_SUMMARY,
                   "this list in a summary entry lacks '%s' at this point",
                   show_text(s->v, part.key.size ? part.key : TEXT("an item")));
            return;
        }
    }
    if (!items.count && pattern[0] == ';')
        report(s->v, loc, RULE_SUMMARY, "this list in a summary entry is empty");
    while (item < end && check_unordered(s, item, rest))
        item++;
}

static void check_global_name(Verifier *v, const SummaryItem *gv) {
    const Module *m = v->m;
    const SummaryItem *first = gv->kind == SUMMARY_LIST && gv->items.count
                                   ? &m->summary_items.items[gv->items.first]
                                   : NULL;
    if (!first || !text_is_among(string_get(m, first->key), "name guid"))
        report(v, gv->value_loc, RULE_SUMMARY, "this 'gv' does not start with 'name:' or 'guid:'");
    else if (first->kind == SUMMARY_STRING && !global_find(m, string_get(m, first->text)).id &&
             v->survey->is_whole)
        report(v, first->value_loc, RULE_UNDEFINED_NAME,
               "this summary entry names @%s, which is not in the module",
               show_text(v, string_get(m, first->text)));
}

void check_summary(Verifier *v) {
    const Module *m = v->m;
    Summary s = {.v = v};
    for (uint32_t i = 0; i < m->summary.count; i++)
        *map_at(&s.entry_by_number, m->summary.items[i].number) = i + 1;
    for (uint32_t i = 0; i < m->summary.count; i++) {
        const SummaryItem *item = &m->summary.items[i].item;
        if (check_unordered(&s, item, text_drop(text_of(shapes[0][1]), 2)) &&
            text_is(string_get(m, item->key), "gv"))
            check_global_name(v, item);
    }
    map_free(&s.entry_by_number);
}
