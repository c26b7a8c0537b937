/* Reads the `; llvet:` comments, and matches them with diagnostics. */
#include "tools/check/directives.h"

#include "ir/support/hash.h"
#include "ir/support/parallel.h"
#include "lexer/lexer.h"
#include "lexer/locate.h"

#include <stdatomic.h>

#define MARKER "llvet:"

typedef enum { IGNORE_FILE, IGNORE, EXPECT, VERB_COUNT } Verb;

static const char *const openings[VERB_COUNT] = {"ignore-file[", "ignore[", "expect["};

enum { WHOLE_FILE = 0 };

/* One rule or pattern of one comment. */
typedef struct {
    Verb verb;
    Text comment; /* from its semicolon on, if it holds nothing else; or empty */
    Text opening, pattern;
    RuleSet rules;
    uint32_t line; /* that it applies to, or WHOLE_FILE */
} Directive;

/* A comment and a diagnostic meet in a slot, of which there is one for each line and rule. So the
 * cost is that of the comments plus that of the diagnostics, however many of each share a line. */
enum { IS_IGNORED = 1, IS_EXPECTED = 2, HAS_WARNING = 4, HAS_ERROR = 8 };

typedef struct {
    const Source *source;
    LineIndex lines;
    VECTOR(Directive) list;
    Map slots;
    Diagnostics own;
} Directives;

static uint64_t slot_key(uint32_t line, Rule rule) {
    return (uint64_t)line * RULE_COUNT + rule;
}

static Loc loc_of(const Directives *all, Text text) {
    return (Loc)(text.bytes - all->source->bytes);
}

static SourceRange place_of(const Directives *all, Text text) {
    return range_between(loc_of(all, text), loc_of(all, text) + (Loc)text.size);
}

static bool names_a_warning(const RuleSet *rules) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules->has[rule] &&
            (rule_severity(rule) == SEVERITY_WARNING || rule == RULE_DEBUG_INFO))
            return true;
    return false;
}

static void report_unknown_rule(Directives *all, Text pattern) {
    Text nearest = rule_nearest(pattern);
    Diagnostic *diagnostic =
        diagnostics_add_at(&all->own, place_of(all, pattern), RULE_BAD_DIRECTIVE,
                           "no rule matches '%s'", diagnostics_fragment(&all->own, pattern));
    if (!nearest.size) {
        diagnostic_help(diagnostic, "'llvet explain' lists the rules");
        return;
    }
    diagnostic_help(diagnostic, "did you mean '%s'?", nearest.bytes);
    fix_edit(diagnostic_guess(diagnostic, "write '%s'", nearest.bytes), SPLICE_REPLACE,
             place_of(all, pattern), "%s", nearest.bytes);
}

static void report_ignored_error(Directives *all, const Directive *directive) {
    const char *shown = diagnostics_fragment(&all->own, directive->pattern);
    Diagnostic *diagnostic =
        diagnostics_add_at(&all->own, place_of(all, directive->pattern), RULE_BAD_DIRECTIVE,
                           "'%s' is an error, which cannot be ignored", shown);
    diagnostic_help(diagnostic, "if the mistake is there on purpose, write 'expect[%s]'", shown);
    if (directive->verb == IGNORE)
        fix_edit(diagnostic_guess(diagnostic, "expect the error"), SPLICE_REPLACE,
                 place_of(all, directive->opening), "%s", openings[EXPECT]);
}

static void add_directive(Directives *all, Directive directive) {
    if (!rules_match(directive.pattern, &directive.rules)) {
        report_unknown_rule(all, directive.pattern);
    } else if (directive.verb != EXPECT && !names_a_warning(&directive.rules)) {
        report_ignored_error(all, &directive);
    } else {
        vector_push(&all->list, directive);
        for (Rule rule = 0; rule < RULE_COUNT; rule++)
            if (directive.rules.has[rule])
                *map_at(&all->slots, slot_key(directive.line, rule)) |=
                    directive.verb == EXPECT ? IS_EXPECTED : IS_IGNORED;
    }
}

/* `text` follows the marker. Whatever follows the closing bracket is the writer's own remark.
 */
static void read_directive(Directives *all, const char *semicolon, Text text, uint32_t line) {
    Text rest = text = text_trim(text);
    Verb verb = IGNORE_FILE;
    while (verb < VERB_COUNT && !text_consume(&rest, openings[verb]))
        verb++;
    Text patterns = text_split(&rest, ']');
    if (verb == VERB_COUNT || !rest.bytes) {
        diagnostics_add_at(&all->own, place_of(all, text), RULE_BAD_DIRECTIVE,
                           "found '%s' after 'llvet:', expected ignore[RULES], ignore-file[RULES] "
                           "or expect[RULES]",
                           diagnostics_fragment(&all->own, text));
        return;
    }
    bool is_removable = !rest.size && !text_contains(patterns, ",");
    Directive directive = {
        .verb = verb,
        .comment = {semicolon, is_removable ? (size_t)(rest.bytes - semicolon) : 0},
        .opening = {text.bytes, strlen(openings[verb])},
        .line = verb == IGNORE_FILE ? WHOLE_FILE : line};
    while (patterns.bytes) {
        directive.pattern = text_trim(text_split(&patterns, ','));
        add_directive(all, directive);
    }
}

/* `gap` lies between two tokens. A comment on its own line applies to the line of the second. */
static void read_gap(Directives *all, Text gap) {
    uint32_t next_line = line_index_position(&all->lines, loc_of(all, gap) + (Loc)gap.size).line;
    for (Text rest = gap; rest.bytes;) {
        Text line = text_split(&rest, '\n');
        bool stands_alone = line.bytes != gap.bytes || gap.bytes == all->source->bytes;
        uint32_t number =
            stands_alone ? next_line : line_index_position(&all->lines, loc_of(all, line)).line;
        for (text_split(&line, ';'); line.bytes;) {
            const char *semicolon = line.bytes - 1;
            Text comment = text_trim(text_split(&line, ';'));
            if (text_consume(&comment, MARKER))
                read_directive(all, semicolon, comment, number);
        }
    }
}

enum { SEARCHED_AT_ONCE = 256 << 10 };

typedef struct {
    const Source *source;
    atomic_bool is_found;
} MarkerSearch;

/* Semicolons are rare, so this is much faster than a search for the word. */
static void search_part(void *context, unsigned worker, uint32_t part) {
    MarkerSearch *search = context;
    Text rest = text_drop(source_whole(search->source), (size_t)part * SEARCHED_AT_ONCE);
    const char *end = rest.bytes + MIN(rest.size, SEARCHED_AT_ONCE);
    (void)worker;
    for (const char *at = rest.bytes; at < end && (at = memchr(at, ';', (size_t)(end - at)));) {
        for (at++; *at == ' ' || *at == '\t' || *at == '\r';)
            at++;
        if (*at == *MARKER && !strncmp(at, MARKER, strlen(MARKER)))
            search->is_found = true;
    }
}

static bool may_have_directives(const Source *source, unsigned threads) {
    MarkerSearch search = {.source = source};
    uint32_t parts = (uint32_t)DIVIDE_UP((size_t)source->size, SEARCHED_AT_ONCE);
    parallel_run(MIN(threads, parts / 2 + 1), parts, search_part, &search);
    return search.is_found;
}

static Directives read_directives(const Source *source, unsigned threads) {
    Directives all = {.source = source};
    if (!may_have_directives(source, threads))
        return all;
    all.lines = line_index_build(source);
    Lexer lexer = lexer_start(source, 0);
    for (Token token = {.kind = TOKEN_WORD}; token.kind != TOKEN_END;) {
        Loc start = lexer_position(&lexer);
        token = lexer_next(&lexer);
        Text gap = {source->bytes + start, token.loc - start};
        if (gap.size > 1 && text_contains(gap, MARKER))
            read_gap(&all, gap);
    }
    return all;
}

static bool meets_in_slot(Directives *all, uint32_t line, const Diagnostic *diagnostic) {
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    uint64_t key = slot_key(line, diagnostic->rule);
    if (!(map_get(&all->slots, key) & (is_error ? IS_EXPECTED : IS_EXPECTED | IS_IGNORED)))
        return false;
    *map_at(&all->slots, key) |= is_error ? HAS_ERROR : HAS_WARNING;
    return true;
}

static bool is_claimed(void *context, const Diagnostic *diagnostic) {
    Directives *all = context;
    if (!all->list.count)
        return false;
    uint32_t line = line_index_position(&all->lines, diagnostic->at.loc).line;
    bool by_line = meets_in_slot(all, line, diagnostic);
    return meets_in_slot(all, WHOLE_FILE, diagnostic) || by_line;
}

/* A rule that is off gives no diagnostic, so nothing can be said about a comment that names it. */
static bool is_idle(const Directives *all, const Directive *directive, const RuleSet *opted) {
    unsigned use = directive->verb == EXPECT ? HAS_WARNING | HAS_ERROR : HAS_WARNING;
    bool names_one_on = false, names_one_off = false;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (!directive->rules.has[rule])
            continue;
        if (map_get(&all->slots, slot_key(directive->line, rule)) & use)
            return false;
        bool is_off = rule_is_opt_in(rule) && !opted->has[rule];
        names_one_off |= is_off;
        names_one_on |= !is_off;
    }
    return directive->verb == EXPECT ? names_one_on : !names_one_off;
}

static void report_idle(Directives *all, const Directive *directive) {
    const char *shown = diagnostics_fragment(&all->own, directive->pattern);
    SourceRange at = place_of(all, directive->pattern);
    Diagnostic *diagnostic;
    if (directive->verb == EXPECT) {
        diagnostic = diagnostics_add_at(
            &all->own, at, RULE_MISSING_FINDING,
            "this comment expects '%s' on line %u, but there is no such diagnostic", shown,
            directive->line + all->source->lines_before);
    } else {
        diagnostic =
            diagnostics_add_at(&all->own, at, RULE_UNUSED_DIRECTIVE,
                               "there is no '%s' warning for this comment to ignore", shown);
        diagnostic_help(diagnostic, "remove it");
    }
    /* Only a guess, since --fix never takes a comment away. */
    if (directive->comment.size)
        fix_remove(diagnostic_guess(diagnostic, "remove the comment"),
                   place_of(all, directive->comment));
}

/* An error can keep a lint from running, so beside one no `ignore` counts as stale. Nor does one
 * that names the diagnostics about comments, which are yet to be matched. */
static bool may_be_stale(const Directive *directive, bool has_errors) {
    return directive->verb == EXPECT ||
           (!has_errors && !directive->rules.has[RULE_UNUSED_DIRECTIVE] &&
            !directive->rules.has[RULE_BAD_DIRECTIVE]);
}

static void directives_free(Directives *all) {
    vector_free(&all->lines);
    vector_free(&all->list);
    map_free(&all->slots);
    diagnostics_free(&all->own);
}

void directives_apply(const Source *source, const RuleSet *opted, const Diagnostics *excused,
                      unsigned threads, Diagnostics *diagnostics) {
    Directives all = read_directives(source, threads);
    diagnostics_locate(source, diagnostics);
    diagnostics_drop(diagnostics, is_claimed, &all);
    bool has_errors = diagnostics_count(diagnostics, SEVERITY_ERROR);
    for (uint32_t i = 0; excused && i < excused->list.count; i++) {
        is_claimed(&all, &excused->list.items[i]);
        has_errors = true;
    }
    for (uint32_t i = 0; i < all.list.count; i++)
        if (may_be_stale(&all.list.items[i], has_errors) &&
            is_idle(&all, &all.list.items[i], opted))
            report_idle(&all, &all.list.items[i]);
    diagnostics_drop(&all.own, is_claimed, &all);
    if (all.own.list.count) {
        diagnostics_merge(diagnostics, &all.own);
        diagnostics_locate(source, diagnostics);
    }
    directives_free(&all);
}

void directives_drop_expected(const Source *source, Diagnostics *diagnostics) {
    Directives all = read_directives(source, 1);
    diagnostics_drop(diagnostics, is_claimed, &all);
    directives_free(&all);
}
