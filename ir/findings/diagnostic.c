/* The table of rules, and the lists of findings. */
#include "ir/findings/diagnostic.h"
#include "ir/findings/nearest.h"

#include <fnmatch.h>

typedef enum { LEVEL_ERROR, LEVEL_WARNING, LEVEL_OPT_IN } Level;

static const struct {
    const char *name;
    Level level;
} rules[] = {
#define RULE(id, name, level, ...) {name, LEVEL_##level},
#include "ir/findings/rules.def"
#undef RULE
};

const char *rule_name(Rule rule) {
    return rules[rule].name;
}

Severity rule_severity(Rule rule) {
    return rules[rule].level == LEVEL_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING;
}

bool rule_is_opt_in(Rule rule) {
    return rules[rule].level == LEVEL_OPT_IN;
}

bool rules_match(Text pattern, RuleSet *set) {
    Buffer glob = {0};
    bool any = false;
    buffer_add_text(&glob, text_trim(pattern));
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if (fnmatch(buffer_string(&glob), rules[rule].name, 0) == 0)
            any = set->has[rule] = true;
    buffer_free(&glob);
    return any;
}

Text rule_nearest(Text name) {
    Nearest nearest = nearest_start(name);
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        nearest_offer(&nearest, text_of(rules[rule].name));
    return nearest.best;
}

static char *formatted(const char *format, va_list arguments) {
    Buffer buffer = {0};
    buffer_format_list(&buffer, format, arguments);
    return buffer_string(&buffer);
}

Diagnostic *diagnostics_add_list(Diagnostics *all, Place at, Rule rule, const char *format,
                                 va_list arguments) {
    Diagnostic finding = {.rule = rule,
                          .severity = rule_severity(rule),
                          .at = at,
                          .message = formatted(format, arguments)};
    vector_push(&all->list, finding);
    return &vector_last(&all->list);
}

Diagnostic *diagnostics_add(Diagnostics *all, Loc loc, Rule rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = diagnostics_add_list(all, place_token(loc), rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *diagnostics_add_at(Diagnostics *all, Place at, Rule rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = diagnostics_add_list(all, at, rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *diagnostic_help(Diagnostic *finding, const char *format, ...) {
    if (!finding)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    free(finding->help);
    finding->help = formatted(format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *diagnostic_note(Diagnostic *finding, Loc loc, const char *format, ...) {
    if (!finding)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    vector_push(&finding->notes, (Note){place_token(loc), formatted(format, arguments)});
    va_end(arguments);
    return finding;
}

Diagnostic *diagnostic_note_at(Diagnostic *finding, Place at, const char *format, ...) {
    if (!finding)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    vector_push(&finding->notes, (Note){at, formatted(format, arguments)});
    va_end(arguments);
    return finding;
}

Fix *diagnostic_fix(Diagnostic *finding, const char *format, ...) {
    if (!finding)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    vector_push(&finding->fixes, (Fix){.title = formatted(format, arguments)});
    va_end(arguments);
    return &vector_last(&finding->fixes);
}

Fix *diagnostic_guess(Diagnostic *finding, const char *format, ...) {
    if (!finding)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    vector_push(&finding->fixes, (Fix){.title = formatted(format, arguments), .is_guess = true});
    va_end(arguments);
    return &vector_last(&finding->fixes);
}

Fix *fix_edit(Fix *fix, Splice splice, Place at, const char *format, ...) {
    if (!fix)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    vector_push(&fix->edits, (TextEdit){at, splice, formatted(format, arguments)});
    va_end(arguments);
    return fix;
}

Fix *fix_remove(Fix *fix, Place at) {
    return fix_edit(fix, SPLICE_REMOVE, at, "%s", "");
}

void fix_free(Fix *fix) {
    for (uint32_t i = 0; i < fix->edits.count; i++)
        free(fix->edits.items[i].text);
    vector_free(&fix->edits);
    free(fix->title);
}

const char *diagnostics_fragment(Diagnostics *all, Text text) {
    enum { LONGEST = 160 };
    Buffer buffer = {0};
    for (size_t i = 0; i < text.size && i < LONGEST; i++) {
        if (text.bytes[i])
            buffer_add_char(&buffer, text.bytes[i]);
        else
            buffer_add(&buffer, "\\00");
    }
    if (text.size > LONGEST)
        buffer_add(&buffer, "...");
    vector_push(&all->fragments, buffer_string(&buffer));
    return vector_last(&all->fragments);
}

void diagnostics_merge(Diagnostics *into, Diagnostics *from) {
    (void)vector_append(&into->list, from->list.items, from->list.count);
    from->list.count = 0;
    diagnostics_free(from);
}

static int diagnostic_compare(const void *left, const void *right) {
    const Diagnostic *a = left, *b = right;
    if (a->at.loc != b->at.loc)
        return a->at.loc < b->at.loc ? -1 : 1;
    if (a->rule != b->rule)
        return a->rule < b->rule ? -1 : 1;
    return strcmp(a->message, b->message);
}

static Loc first_note(const Diagnostic *finding) {
    return finding->notes.count ? finding->notes.items[0].at.loc : 0;
}

/* Repeats differ at most in their notes, when two users led to one faulty node. */
static int diagnostic_order(const void *left, const void *right) {
    int order = diagnostic_compare(left, right);
    Loc a = first_note(left), b = first_note(right);
    return order ? order : (a > b) - (a < b);
}

void diagnostics_sort(Diagnostics *all) {
    if (all->list.count < 2)
        return;
    Diagnostic *items = all->list.items;
    qsort(items, all->list.count, sizeof *items, diagnostic_order);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < all->list.count; i++) {
        if (diagnostic_compare(&items[kept - 1], &items[i]) == 0)
            diagnostic_free(&items[i]);
        else
            items[kept++] = items[i];
    }
    all->list.count = kept;
}

uint32_t diagnostics_count(const Diagnostics *all, Severity severity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->list.count; i++)
        count += all->list.items[i].severity == severity;
    return count;
}

void diagnostic_free(Diagnostic *finding) {
    for (uint32_t i = 0; i < finding->notes.count; i++)
        free(finding->notes.items[i].message);
    vector_free(&finding->notes);
    for (uint32_t i = 0; i < finding->fixes.count; i++)
        fix_free(&finding->fixes.items[i]);
    vector_free(&finding->fixes);
    free(finding->message);
    free(finding->help);
}

void diagnostics_free(Diagnostics *all) {
    for (uint32_t i = 0; i < all->list.count; i++)
        diagnostic_free(&all->list.items[i]);
    for (uint32_t i = 0; i < all->fragments.count; i++)
        free(all->fragments.items[i]);
    vector_free(&all->list);
    vector_free(&all->fragments);
}
