/* Turns the rows of replacements.def into helps and fixes. */
#include "parser/advice/replacements.h"

#include "parser/advice/remedies.h"

typedef enum { CURE_NONE, CURE_DROP, CURE_RESPELL, CURE_PROPOSE } Cure;

typedef struct {
    const char *word;
    Cure cure;
    const char *spelling, *advice;
} Replacement;

static const Replacement *replacement_for(Text word) {
    static const Replacement rows[] = {
#define REPLACEMENT(word, cure, spelling, advice) {word, CURE_##cure, spelling, advice},
#include "parser/advice/replacements.def"
#undef REPLACEMENT
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_is(word, rows[i].word))
            return &rows[i];
    return NULL;
}

static void add_cure(Parser *p, Diagnostic *finding, Token word, const Replacement *row) {
    if (row->cure == CURE_DROP) {
        Place whole = word_with_arguments(p, word.loc);
        if (text_is((Text){p->m->source->bytes + whole.loc, whole.end - whole.loc},
                    "captures(none)"))
            remedy_replace(finding, SURE, whole, "nocapture");
        else
            remedy_remove(finding, SURE, whole, row->word);
    } else if (row->cure != CURE_NONE) {
        remedy_replace(finding, row->cure == CURE_RESPELL ? SURE : GUESS, place_token(word.loc),
                       "%s", row->spelling);
    }
}

static KeywordSpace keyword_space_of(Token word) {
    if (word.kind == TOKEN_NODE_OPEN)
        return SPACE_NODE;
    return word.kind == TOKEN_RECORD ? SPACE_RECORD : SPACE_PLAIN;
}

void report_foreign_word(Parser *p, Token word) {
    KeywordSpace space = keyword_space_of(word);
    Text text = token_text(p->m->source, word);
    if (space == SPACE_RECORD)
        text = text_trim((Text){text.bytes + 1, text.size}); /* the length does not count the `#` */
    Releases releases = keyword_find(p->keywords, space, text)->releases;
    if (dialect_reads(p->m->dialect, releases))
        return;
    const Replacement *row = replacement_for(text);
    Buffer what = {0};
    buffer_format(&what, "'%s'", show_token(p, word.loc));
    bool is_admitted = dialect_report(p->m->dialect, releases, p->diagnostics, word.loc,
                                      buffer_string(&what), row ? row->advice : NULL);
    buffer_free(&what);
    if (row && !is_admitted)
        add_cure(p, &vector_last(&p->diagnostics->list), word, row);
}

/* The grammar may have ended a list of parameters or modifiers to meet the error. An integer type
 * is in no table of keywords, and so counts as a word. */
static bool could_stand_here(const Parser *p, const char *spelling) {
    TokenKind kind = keyword_find_spelling(p->keywords, spelling)->kind;
    if (kind == TOKEN_WORD || kind == TOKEN_TYPE)
        return p->expected[TOKEN_TYPE] || p->expected[TOKEN_CLOSE_PAREN] ||
               p->expected[TOKEN_CLOSE_BRACE];
    if (kind == TOKEN_LINKAGE && !p->body.is_open && p->expected[TOKEN_TYPE])
        return true;
    return kind == TOKEN_NULL || p->expected[kind];
}

bool advise_replacement(Parser *p, Diagnostic *finding, Token word) {
    const Replacement *row = replacement_for(token_text(p->m->source, word));
    if (!row)
        return false;
    diagnostic_help(finding, "%s", row->advice);
    if (row->spelling && could_stand_here(p, row->spelling))
        add_cure(p, finding, word, row);
    return true;
}
