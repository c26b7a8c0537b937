/* The table of rules, and the lists of diagnostics. */
#include "ir/diagnostics/diagnostic.h"
#include "ir/diagnostics/nearest.h"

#include <fnmatch.h>

typedef enum { LEVEL_ERROR, LEVEL_WARNING, LEVEL_OPT_IN } Level;

static const struct {
    const char *name;
    Level level;
} rules[] = {
#define RULE(id, name, level, ...) {name, LEVEL_##level},
#include "ir/diagnostics/rules.def"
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
    const char *string = buffer_string(&glob);
    bool is_name = !strpbrk(string, "*?[\\");
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if ((is_name ? strcmp(string, rules[rule].name) : fnmatch(string, rules[rule].name, 0)) ==
            0)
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

/* Takes the arguments of the conversion that follows a `%`. Returns NULL unless it is a string. */
static const char *take_conversion(const char **format, va_list *arguments) {
    bool is_wide = false; /* the formats have no other lengths than of 32 and 64 bits */
    for (; **format && strchr("-+ #.0123456789*hlzjt", **format); ++*format) {
        is_wide |= strchr("lzjt", **format) != NULL;
        if (**format == '*')
            (void)va_arg(*arguments, int);
    }
    char letter = *(*format)++;
    if (letter == 's' || letter == 'p')
        return va_arg(*arguments, const char *);
    /* NOLINTBEGIN(bugprone-branch-clone): the types differ. */
    if (strchr("aefgAEFG", letter))
        (void)va_arg(*arguments, double);
    else if (is_wide)
        (void)va_arg(*arguments, uint64_t);
    else if (letter != '%')
        (void)va_arg(*arguments, int);
    /* NOLINTEND(bugprone-branch-clone) */
    return NULL;
}

static bool is_fragment(const Diagnostics *all, const char *text) {
    for (uint32_t i = all->fragments.count; i--;)
        if ((uintptr_t)text - (uintptr_t)all->fragments.items[i].bytes <
            all->fragments.items[i].size)
            return true;
    return false;
}

/* The arguments that diagnostics_fragment has made, as Diagnostic.quoted holds them. */
static char *quoted_fragments(const Diagnostics *all, const char *format, va_list arguments) {
    Buffer quoted = {0};
    va_list rest;
    va_copy(rest, arguments);
    while ((format = strchr(format, '%'))) {
        format++;
        const char *text = take_conversion(&format, &rest);
        if (text && is_fragment(all, text))
            buffer_format(&quoted, "%s\n", text);
    }
    va_end(rest);
    return quoted.size ? buffer_string(&quoted) : NULL;
}

Diagnostic *diagnostics_add_list(Diagnostics *all, SourceRange at, Rule rule, const char *format,
                                 va_list arguments) {
    char *quoted = quoted_fragments(all, format, arguments);
    Buffer message = {0};
    buffer_format_list(&message, format, arguments);
    Diagnostic diagnostic = {.rule = rule,
                             .severity = rule_severity(rule),
                             .at = at,
                             .message = buffer_string(&message),
                             .quoted = quoted,
                             .differing = all->differing};
    vector_push(&all->list, diagnostic);
    return &vector_last(&all->list);
}

Diagnostic *diagnostics_add(Diagnostics *all, Loc loc, Rule rule, const char *format, ...) {
    return ADD_FORMATTED(all, range_token(loc), rule, format);
}

Diagnostic *diagnostics_add_at(Diagnostics *all, SourceRange at, Rule rule, const char *format,
                               ...) {
    return ADD_FORMATTED(all, at, rule, format);
}

Diagnostic *diagnostic_help(Diagnostic *diagnostic, const char *format, ...) {
    if (!diagnostic)
        return NULL;
    free(diagnostic->help);
    diagnostic->help = FORMATTED(format);
    return diagnostic;
}

/* Most of these lists have one item. Spare room would be most of a diagnostic's memory. */
#define PUSH_SPARINGLY(v, ...)                                                                     \
    ((void)((v)->capacity ||                                                                       \
            ((v)->items = memory_allocate((v)->capacity = 1, sizeof *(v)->items))),                \
     vector_push(v, __VA_ARGS__))

Diagnostic *diagnostic_note_at(Diagnostic *diagnostic, SourceRange at, const char *format, ...) {
    if (!diagnostic)
        return NULL;
    PUSH_SPARINGLY(&diagnostic->notes, (Note){at, FORMATTED(format)});
    return diagnostic;
}

Fix *diagnostic_fix(Diagnostic *diagnostic, const char *format, ...) {
    if (!diagnostic)
        return NULL;
    PUSH_SPARINGLY(&diagnostic->fixes, (Fix){.title = FORMATTED(format)});
    return &vector_last(&diagnostic->fixes);
}

Fix *diagnostic_guess(Diagnostic *diagnostic, const char *format, ...) {
    if (!diagnostic)
        return NULL;
    PUSH_SPARINGLY(&diagnostic->fixes, (Fix){.title = FORMATTED(format), .is_guess = true});
    return &vector_last(&diagnostic->fixes);
}

Fix *fix_edit(Fix *fix, Splice splice, SourceRange at, const char *format, ...) {
    if (!fix)
        return NULL;
    PUSH_SPARINGLY(&fix->edits, (TextEdit){at, splice, FORMATTED(format)});
    return fix;
}

Fix *fix_remove(Fix *fix, SourceRange at) {
    return fix_edit(fix, SPLICE_REMOVE, at, "%s", "");
}

void fix_free(Fix *fix) {
    for (uint32_t i = 0; i < fix->edits.count; i++)
        free(fix->edits.items[i].text);
    vector_free(&fix->edits);
    free(fix->title);
}

const char *diagnostics_fragment(Diagnostics *all, Text text) {
    enum { LONGEST = 160, FIRST_BLOCK = 1024 };
    char *clipped = string_clip(text, LONGEST);
    Text kept = {clipped, strlen(clipped) + 1};
    Buffer last = all->fragments.count ? vector_last(&all->fragments) : (Buffer){0};
    if (last.capacity - last.size <= kept.size) {
        size_t capacity = MAX(2 * last.capacity, FIRST_BLOCK);
        last = (Buffer){.bytes = memory_allocate(capacity, 1), .capacity = capacity};
        vector_push(&all->fragments, last);
    }
    buffer_add_text(&vector_last(&all->fragments), kept);
    free(clipped);
    return last.bytes + last.size;
}

const char *diagnostics_format(Diagnostics *all, const char *format, ...) {
    vector_push(&all->formatted, FORMATTED(format));
    return vector_last(&all->formatted);
}

void requirement_free(Requirement *requirement) {
    free(requirement->what);
    free(requirement->advice);
    *requirement = (Requirement){0};
}

void diagnostics_require(Diagnostics *all, Requirement requirement) {
    Requirement *kept = &all->requirement;
    if (requirement.release < kept->release ||
        (requirement.release == kept->release && requirement.at.loc >= kept->at.loc))
        return;
    requirement_free(kept);
    *kept = requirement;
    kept->what = string_copy(text_of(requirement.what));
    kept->advice = requirement.advice ? string_copy(text_of(requirement.advice)) : NULL;
}

void diagnostics_merge(Diagnostics *into, Diagnostics *from) {
    diagnostics_require(into, from->requirement);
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

static Loc first_note(const Diagnostic *diagnostic) {
    return diagnostic->notes.count ? diagnostic->notes.items[0].at.loc : 0;
}

/* Repeats differ at most in their notes, when two users led to one faulty node. */
static int diagnostic_order(const void *left, const void *right) {
    int order = diagnostic_compare(left, right);
    Loc a = first_note(left), b = first_note(right);
    return order ? order : COMPARE(a, b);
}

void diagnostics_sort(Diagnostics *all) {
    if (all->list.count < 2)
        return;
    Diagnostic *items = all->list.items;
    sort_items(items, all->list.count, sizeof *items, diagnostic_order);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < all->list.count; i++) {
        if (diagnostic_compare(&items[kept - 1], &items[i]) == 0)
            diagnostic_free(&items[i]);
        else
            items[kept++] = items[i];
    }
    all->list.count = kept;
}

void diagnostics_drop_from(Diagnostics *all, uint32_t first, DiagnosticPredicate *is_dropped,
                           void *context) {
    uint32_t kept = first;
    for (uint32_t i = first; i < all->list.count; i++) {
        if (is_dropped(context, &all->list.items[i]))
            diagnostic_free(&all->list.items[i]);
        else
            all->list.items[kept++] = all->list.items[i];
    }
    all->list.count = kept;
}

void diagnostics_drop(Diagnostics *all, DiagnosticPredicate *is_dropped, void *context) {
    diagnostics_drop_from(all, 0, is_dropped, context);
}

uint32_t diagnostics_count(const Diagnostics *all, Severity severity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->list.count; i++)
        count += all->list.items[i].severity == severity;
    return count;
}

void diagnostic_detach(Diagnostic *diagnostic) {
    diagnostic->at = range_between(0, 0);
    while (diagnostic->notes.count)
        free(vector_pop(&diagnostic->notes).message);
    while (diagnostic->fixes.count)
        fix_free(&vector_pop(&diagnostic->fixes));
}

void diagnostic_free(Diagnostic *diagnostic) {
    for (uint32_t i = 0; i < diagnostic->notes.count; i++)
        free(diagnostic->notes.items[i].message);
    vector_free(&diagnostic->notes);
    for (uint32_t i = 0; i < diagnostic->fixes.count; i++)
        fix_free(&diagnostic->fixes.items[i]);
    vector_free(&diagnostic->fixes);
    free(diagnostic->message);
    free(diagnostic->help);
    free(diagnostic->quoted);
    free(diagnostic->construct);
    free(diagnostic->origin.function);
    free(diagnostic->origin.file);
}

void diagnostics_free(Diagnostics *all) {
    for (uint32_t i = 0; i < all->list.count; i++)
        diagnostic_free(&all->list.items[i]);
    for (uint32_t i = 0; i < all->fragments.count; i++)
        buffer_free(&all->fragments.items[i]);
    for (uint32_t i = 0; i < all->formatted.count; i++)
        free(all->formatted.items[i]);
    vector_free(&all->list);
    vector_free(&all->fragments);
    vector_free(&all->formatted);
    requirement_free(&all->requirement);
}
