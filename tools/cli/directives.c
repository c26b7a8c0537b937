#include "tools/cli/directives.h"
#include "ir/support/hash.h"
#include "lexer/lexer.h"
#include "lexer/locate.h"

typedef enum { IGNORE_FILE, IGNORE, EXPECT } Verb;

/* One rule or pattern of one comment. */
typedef struct {
    Verb verb;
    Text pattern;
    RuleSet rules;
    uint32_t line;     /* that it applies to; 0 for the whole file */
    uint32_t previous; /* the one before it for that line, plus one */
    bool is_used;
} Directive;

typedef struct {
    const Source *source;
    LineIndex lines;
    VECTOR(Directive) list;
    Map last_by_line;
    Diagnostics own;
} Directives;

static Loc loc_of(const Directives *all, Text text) {
    return (Loc)(text.bytes - all->source->bytes);
}

static bool names_a_warning(const RuleSet *rules) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules->has[rule] &&
            (rule_severity(rule) == SEVERITY_WARNING || rule == RULE_DEBUG_INFO))
            return true;
    return false;
}

static void add_directive(Directives *all, Directive directive) {
    const char *shown = diagnostics_fragment(&all->own, directive.pattern);
    Loc loc = loc_of(all, directive.pattern);
    if (!rules_match(directive.pattern, &directive.rules)) {
        Text nearest = rule_nearest(directive.pattern);
        diagnostic_help(
            diagnostics_add(&all->own, loc, RULE_BAD_DIRECTIVE, "no rule matches '%s'", shown),
            nearest.size ? "did you mean '%s'?" : "'llvet explain' lists the rules", nearest.bytes);
    } else if (directive.verb != EXPECT && !names_a_warning(&directive.rules)) {
        diagnostic_help(diagnostics_add(&all->own, loc, RULE_BAD_DIRECTIVE,
                                        "'%s' is an error, which cannot be ignored", shown),
                        "if the mistake is there on purpose, write 'expect[%s]'", shown);
    } else {
        uint32_t *last = map_at(&all->last_by_line, directive.line);
        directive.previous = *last;
        vector_push(&all->list, directive);
        *last = all->list.count;
    }
}

/* `text` follows `llvet:`. Whatever stands after the closing bracket is the writer's own remark. */
static void read_directive(Directives *all, Text text, uint32_t line) {
    static const char *const openings[] = {"ignore-file[", "ignore[", "expect["};
    Text rest = text = text_trim(text);
    Verb verb = IGNORE_FILE;
    while (verb <= EXPECT && !text_consume(&rest, openings[verb]))
        verb++;
    Text patterns = text_split(&rest, ']');
    if (verb > EXPECT || !rest.bytes) {
        diagnostics_add(&all->own, loc_of(all, text), RULE_BAD_DIRECTIVE,
                        "found '%s' after 'llvet:', expected ignore[RULES], ignore-file[RULES] or "
                        "expect[RULES]",
                        diagnostics_fragment(&all->own, text));
        return;
    }
    while (patterns.bytes)
        add_directive(all, (Directive){.verb = verb,
                                       .pattern = text_trim(text_split(&patterns, ',')),
                                       .line = verb == IGNORE_FILE ? 0 : line});
}

/* `gap` lies between two tokens. A comment that stands alone applies to the line of the second. */
static void read_gap(Directives *all, Text gap) {
    uint32_t next_line = line_index_position(&all->lines, loc_of(all, gap) + (Loc)gap.size).line;
    for (Text rest = gap; rest.bytes;) {
        Text line = text_split(&rest, '\n');
        bool stands_alone = line.bytes != gap.bytes || gap.bytes == all->source->bytes;
        uint32_t number =
            stands_alone ? next_line : line_index_position(&all->lines, loc_of(all, line)).line;
        for (text_split(&line, ';'); line.bytes;) {
            Text comment = text_trim(text_split(&line, ';'));
            if (text_consume(&comment, "llvet:"))
                read_directive(all, comment, number);
        }
    }
}

static void read_comments(Directives *all) {
    Lexer lexer = lexer_start(all->source, 0);
    for (Token token = {.kind = TOKEN_WORD}; token.kind != TOKEN_END;) {
        Loc start = lexer_position(&lexer);
        token = lexer_next(&lexer);
        Text gap = {all->source->bytes + start, token.loc - start};
        if (gap.size > 1 && text_contains(gap, "llvet:"))
            read_gap(all, gap);
    }
}

static bool is_claimed(Directives *all, const Diagnostic *finding) {
    uint32_t lines[] = {line_index_position(&all->lines, finding->at.loc).line, 0};
    bool claimed = false;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        for (uint32_t at = map_get(&all->last_by_line, lines[i]); at;
             at = all->list.items[at - 1].previous) {
            Directive *directive = &all->list.items[at - 1];
            if (directive->rules.has[finding->rule] &&
                (directive->verb == EXPECT || finding->severity == SEVERITY_WARNING))
                claimed = directive->is_used = true;
        }
    }
    return claimed;
}

static void drop_claimed(Directives *all, Diagnostics *findings) {
    uint32_t kept = 0;
    bool has_said_23 = false;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        Diagnostic *finding = &findings->list.items[i];
        bool repeats = has_said_23 && finding->rule == RULE_NEEDS_LLVM_23;
        has_said_23 |= finding->rule == RULE_NEEDS_LLVM_23;
        if (repeats || (all->list.count && is_claimed(all, finding)))
            diagnostic_free(finding);
        else
            findings->list.items[kept++] = *finding;
    }
    findings->list.count = kept;
}

/* An error can keep a lint from running, so beside one no `ignore` counts as stale. */
static void report_unused(Directives *all, bool has_errors) {
    for (uint32_t i = 0; i < all->list.count; i++) {
        const Directive *directive = &all->list.items[i];
        const char *shown = diagnostics_fragment(&all->own, directive->pattern);
        Loc loc = loc_of(all, directive->pattern);
        if (directive->is_used)
            continue;
        if (directive->verb == EXPECT)
            diagnostics_add(&all->own, loc, RULE_MISSING_FINDING,
                            "this comment expects '%s' on line %u, but there is no such finding",
                            shown, directive->line);
        else if (!has_errors && !directive->rules.has[RULE_UNUSED_DIRECTIVE] &&
                 !directive->rules.has[RULE_BAD_DIRECTIVE])
            diagnostic_help(diagnostics_add(&all->own, loc, RULE_UNUSED_DIRECTIVE,
                                            "there is no '%s' warning for this comment to ignore",
                                            shown),
                            "remove it");
    }
}

/* Semicolons are rare, so this is much faster than a search for the word. */
static bool may_have_directives(const Source *source) {
    const char *end = source->bytes + source->size;
    for (const char *at = source->bytes; (at = memchr(at, ';', (size_t)(end - at)));) {
        at += 1 + strspn(at + 1, " \t\r");
        if (!strncmp(at, "llvet:", strlen("llvet:")))
            return true;
    }
    return false;
}

void findings_settle(const Source *source, Diagnostics *findings) {
    Directives all = {.source = source};
    if (may_have_directives(source)) {
        all.lines = line_index_build(source);
        read_comments(&all);
    }
    findings_locate(source, findings);
    drop_claimed(&all, findings);
    report_unused(&all, diagnostics_count(findings, SEVERITY_ERROR));
    drop_claimed(&all, &all.own);
    bool has_own = all.own.list.count;
    diagnostics_merge(findings, &all.own);
    if (has_own)
        findings_locate(source, findings);
    vector_free(&all.lines);
    vector_free(&all.list);
    map_free(&all.last_by_line);
}
