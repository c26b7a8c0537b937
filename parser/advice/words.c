/* Advice for a bare word where the grammar takes none. */
#include "parser/advice/advice.h"
#include "parser/advice/remedies.h"
#include "parser/advice/replacements.h"
#include "parser/advice/suggestions.h"

#include <strings.h>
#include <sys/param.h>

static bool wants_value(const Scene *s) {
    bool follows_type = is_type_token(s->last) || s->last.kind == TOKEN_STAR;
    return s->p->expected[TOKEN_POISON] || follows_type;
}

static bool add_sigil(const Scene *s, Certainty certainty, const char *sigil, const char *help) {
    remedy_insert(s->finding, certainty, SPLICE_BEFORE, place_token(s->found.loc), "%s", sigil);
    return scene_help(s, help);
}

static bool is_in_parameters(const Scene *s) {
    return (s->first.kind == TOKEN_DEFINE || s->first.kind == TOKEN_DECLARE) && s->depth == 1;
}

/* The word can only be a name, whatever else it spells. */
static bool advise_on_name(const Scene *s) {
    const Parser *p = s->p;
    if (!s->last.kind && s->next.kind == TOKEN_EQUALS) {
        if (p->body.is_open)
            return add_sigil(s, SURE, "%", "the name of a result starts with '%'");
        return add_sigil(s, SURE, s->after_next.kind == TOKEN_TYPE_WORD ? "%" : "@",
                         "a global's name starts with '@', and a type's with '%'");
    }
    if (text_is(scene_text(s, s->last), "label"))
        return add_sigil(s, SURE, "%", "a block is named with '%', as in 'label %next'");
    if (s->last.kind == TOKEN_BR && !s->next.kind) {
        remedy_insert(s->finding, SURE, SPLICE_BEFORE, place_token(s->found.loc), "label %%");
        return scene_help(s, "write 'br label %next'");
    }
    if (wants_value(s) && scene_local(s, s->found).id)
        return add_sigil(s, SURE, "%", "a local name starts with '%'");
    if (wants_value(s) && global_find(p->m, scene_text(s, s->found)).id)
        return add_sigil(s, SURE, "@", "a global name starts with '@'");
    return false;
}

/* The same, for a word that is no keyword nor close to one. */
static bool advise_on_unknown_name(const Scene *s) {
    const Parser *p = s->p;
    bool ends_item = s->next.kind == TOKEN_COMMA || s->next.kind >= TOKEN_CLOSE_PAREN;
    if (p->expected[TOKEN_GLOBAL] && s->next.kind == TOKEN_OPEN_PAREN && !s->depth)
        return add_sigil(s, p->body.is_open ? GUESS : SURE, "@",
                         "a function's name starts with '@'");
    if (is_in_parameters(s) && wants_value(s) && ends_item)
        return add_sigil(s, GUESS, "%", "a parameter's name starts with '%'");
    if (s->error->between_statements && s->error->starts_line && p->body.is_open) {
        if (s->next.kind == TOKEN_OPEN_PAREN)
            return scene_help(s, "a call is written 'call TYPE @name(...)'");
        if (!s->next.kind || s->next.kind == TOKEN_COLON)
            return scene_help(s, "a label ends in ':' with no space before it");
        return false;
    }
    return wants_value(s) && scene_help(s, "a local name starts with '%', a global one with '@'");
}

/* Every release reads the bits of a double, also for a float. */
static bool advise_on_special_float(const Scene *s) {
    static const struct {
        const char *word, *bits, *what;
    } rows[] = {{"inf", "0x7FF0000000000000", "infinity"},
                {"infinity", "0x7FF0000000000000", "infinity"},
                {"nan", "0x7FF8000000000000", "a NaN"}};
    Text word = scene_text(s, s->found), type = scene_text(s, s->type);
    for (size_t i = 0; wants_value(s) && i < COUNT_OF(rows); i++) {
        if (word.size != strlen(rows[i].word) ||
            strncasecmp(word.bytes, rows[i].word, word.size) != 0)
            continue;
        diagnostic_help(s->finding, "%s is written as its bits: %s for a float or a double",
                        rows[i].what, rows[i].bits);
        if (text_is_among(type, "float double"))
            remedy_replace(s->finding, SURE, place_token(s->found.loc), "%s", rows[i].bits);
        return true;
    }
    return false;
}

/* The grammar may have ended a list of attributes or flags to meet the error, so a keyword that it
 * does not expect is offered too, though warily for a short word, which is near to many. What it
 * expects is tried first, and so wins a tie. */
static bool suggest_keyword(const Scene *s) {
    enum { SHORTEST_TOLD = 5, TOO_SHORT = 1, ONE_SLIP = 1 };
    Parser *p = s->p;
    Text word = scene_text(s, s->found);
    if (word.size <= TOO_SHORT || !may_suggest(p, SEARCH_KEYWORDS))
        return false;
    Nearest nearest = nearest_start(word);
    const Keyword *first = p->keywords->entries + 1, *end = first + p->keywords->count;
    for (const Keyword *keyword = first; keyword < end; keyword++)
        if (keyword->space == SPACE_PLAIN && p->expected[keyword->kind])
            nearest_offer(&nearest, text_of(keyword->spelling));
    bool starts_statement = s->error->starts_line && s->error->between_statements;
    if (word.size < SHORTEST_TOLD)
        nearest.distance = MIN(nearest.distance, ONE_SLIP + 1);
    for (const Keyword *keyword = first; keyword < end && !starts_statement; keyword++) {
        bool is_value = keyword->kind >= TOKEN_TRUE && keyword->kind <= TOKEN_ZEROINITIALIZER;
        if (keyword->space == SPACE_PLAIN && keyword->kind != TOKEN_WORD &&
            (word.size >= SHORTEST_TOLD || is_value || !wants_value(s)))
            nearest_offer(&nearest, text_of(keyword->spelling));
    }
    return suggest(p, s->finding, "", &nearest);
}

bool advise_on_word(const Scene *s) {
    if (!scene_is_word(s, s->found) || s->error->starts_statement)
        return false;
    if (advise_on_name(s))
        return true;
    return s->found.kind == TOKEN_WORD &&
           (advise_on_special_float(s) || advise_replacement(s->p, s->finding, s->found) ||
            suggest_keyword(s) || advise_on_unknown_name(s));
}
