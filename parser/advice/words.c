/* Advice for a bare word where the grammar takes none. */
#include "parser/advice/advice.h"
#include "parser/advice/fixits.h"

#include <strings.h>

static bool wants_value(const ErrorContext *c) {
    bool follows_type = is_type_token(c->last) || c->last.kind == TOKEN_STAR;
    return c->p->expected[TOKEN_POISON] || follows_type;
}

static bool add_sigil(const ErrorContext *c, Applicability applicability, const char *sigil,
                      const char *help) {
    fixit_insert(c->diagnostic, applicability, SPLICE_BEFORE, range_token(c->found.loc), "%s",
                 sigil);
    return context_help(c, help);
}

static bool is_in_parameters(const ErrorContext *c) {
    return (c->first.kind == TOKEN_DEFINE || c->first.kind == TOKEN_DECLARE) && c->depth == 1;
}

static Applicability unless_written(const ErrorContext *c, NameSort other_sort) {
    return is_name_written(c->p, c->found, other_sort) ? GUESS : SURE;
}

/* The word can only be a name, whatever else it spells. */
static bool advise_on_name(const ErrorContext *c) {
    const Parser *p = c->p;
    if (!c->last.kind && c->next.kind == TOKEN_EQUALS) {
        if (p->body.is_open)
            return add_sigil(c, SURE, "%", "the name of a result starts with '%'");
        return add_sigil(c, SURE, c->after_next.kind == TOKEN_TYPE_WORD ? "%" : "@",
                         "a global's name starts with '@', and a type's with '%'");
    }
    if (text_is(context_text(c, c->last), "label"))
        return add_sigil(c, SURE, "%", "a block is named with '%', as in 'label %next'");
    if (c->last.kind == TOKEN_BR && !c->next.kind) {
        fixit_insert(c->diagnostic, SURE, SPLICE_BEFORE, range_token(c->found.loc), "label %%");
        return context_help(c, "write 'br label %next'");
    }
    if (wants_value(c) && context_local(c, c->found).id)
        return add_sigil(c, unless_written(c, NAME_OF_GLOBAL), "%", "a local name starts with '%'");
    if (wants_value(c) && global_find(p->m, context_text(c, c->found)).id)
        return add_sigil(c, unless_written(c, NAME_OF_LOCAL), "@", "a global name starts with '@'");
    return false;
}

/* The same, for a word that is no keyword nor close to one. */
static bool advise_on_unknown_name(const ErrorContext *c) {
    const Parser *p = c->p;
    bool ends_item = c->next.kind == TOKEN_COMMA || c->next.kind >= TOKEN_CLOSE_PAREN;
    if (p->expected[TOKEN_GLOBAL] && c->next.kind == TOKEN_OPEN_PAREN && !c->depth)
        return add_sigil(c, p->body.is_open ? GUESS : SURE, "@",
                         "a function's name starts with '@'");
    if (is_in_parameters(c) && wants_value(c) && ends_item)
        return add_sigil(c, GUESS, "%", "a parameter's name starts with '%'");
    if (c->error->between_statements && c->error->starts_line && p->body.is_open) {
        if (c->next.kind == TOKEN_OPEN_PAREN)
            return context_help(c, "a call is written 'call TYPE @name(...)'");
        if (!c->next.kind || c->next.kind == TOKEN_COLON)
            return context_help(c, "a label ends in ':' with no space before it");
        return false;
    }
    return wants_value(c) && context_help(c, "a local name starts with '%', a global one with '@'");
}

/* Every release reads the bits of a double, also for a float. */
static bool advise_on_special_float(const ErrorContext *c) {
    static const struct {
        const char *word, *bits, *what;
    } rows[] = {{"inf", "0x7FF0000000000000", "infinity"},
                {"infinity", "0x7FF0000000000000", "infinity"},
                {"nan", "0x7FF8000000000000", "a NaN"}};
    Text word = context_text(c, c->found), type = context_text(c, c->type);
    for (size_t i = 0; wants_value(c) && i < COUNT_OF(rows); i++) {
        if (word.size != strlen(rows[i].word) ||
            strncasecmp(word.bytes, rows[i].word, word.size) != 0)
            continue;
        diagnostic_help(c->diagnostic, "%s is written as its bits: %s for a float or a double",
                        rows[i].what, rows[i].bits);
        if (text_is_among(type, "float double"))
            fixit_replace(c->diagnostic, unless_written(c, NAME_OF_LOCAL),
                          range_token(c->found.loc), "%s", rows[i].bits);
        return true;
    }
    return false;
}

/* The grammar may have closed a list of attributes or flags before it met the error, so unexpected
 * keywords are suggested too. A short word is close to many keywords, and gets a stricter limit.
 * Expected keywords are tried first, and so win a tie. */
static bool suggest_keyword(const ErrorContext *c) {
    enum { SHORTEST_TOLD = 5, TOO_SHORT = 1, ONE_SLIP = 1 };
    Parser *p = c->p;
    Text word = context_text(c, c->found);
    if (word.size <= TOO_SHORT || !may_suggest(p, SEARCH_KEYWORDS))
        return false;
    Nearest nearest = nearest_start(word);
    const Keyword *first = p->keywords->entries + 1, *end = first + p->keywords->count;
    for (const Keyword *keyword = first; keyword < end; keyword++)
        if (keyword->space == SPACE_PLAIN && p->expected[keyword->kind])
            nearest_offer(&nearest, text_of(keyword->spelling));
    bool starts_statement = c->error->starts_line && c->error->between_statements;
    if (word.size < SHORTEST_TOLD)
        nearest.distance = MIN(nearest.distance, ONE_SLIP + 1);
    for (const Keyword *keyword = first; keyword < end && !starts_statement; keyword++) {
        bool is_value = keyword->kind >= TOKEN_TRUE && keyword->kind <= TOKEN_ZEROINITIALIZER;
        if (keyword->space == SPACE_PLAIN && keyword->kind != TOKEN_WORD &&
            (word.size >= SHORTEST_TOLD || is_value || !wants_value(c)))
            nearest_offer(&nearest, text_of(keyword->spelling));
    }
    return suggest(p, c->diagnostic, "", &nearest);
}

bool advise_on_word(const ErrorContext *c) {
    if (!context_is_word(c, c->found) || c->error->starts_statement)
        return false;
    if (advise_on_name(c))
        return true;
    return c->found.kind == TOKEN_WORD &&
           (advise_on_special_float(c) || advise_replacement(c->p, c->diagnostic, c->found) ||
            suggest_keyword(c) || advise_on_unknown_name(c));
}
