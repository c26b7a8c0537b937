/* Turns the rows of replacements.def into helps and fixes. */
#include "parser/advice/advice.h"

#include "parser/advice/error_context.h"
#include "parser/advice/fixits.h"

typedef enum { FIX_NONE, FIX_DROP, FIX_REPLACE, FIX_PROPOSE } FixKind;

typedef struct {
    const char *word;
    FixKind fix;
    const char *spelling, *advice;
} WordReplacement;

static const WordReplacement *replacement_for(Text word) {
    static const WordReplacement rows[] = {
#define REPLACEMENT(word, fix, spelling, advice) {word, FIX_##fix, spelling, advice},
#include "parser/advice/replacements.def"
#undef REPLACEMENT
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_is(word, rows[i].word))
            return &rows[i];
    return NULL;
}

/* `NULL` may be a name that lacks its sigil. */
static bool may_be_name(Parser *p, Token word, const WordReplacement *row) {
    return strcmp(row->spelling, "null") == 0 &&
           (is_name_written(p, word, NAME_OF_GLOBAL) || is_name_written(p, word, NAME_OF_LOCAL));
}

static void add_fix(Parser *p, Diagnostic *diagnostic, Token word, const WordReplacement *row) {
    if (row->fix == FIX_DROP) {
        SourceRange whole = word.kind == TOKEN_FLAG
                                ? range_between(word.loc, end_of_token(p, word.loc))
                                : word_with_arguments(p, word.loc);
        if (text_is((Text){p->m->source->bytes + whole.loc, whole.end - whole.loc},
                    "captures(none)"))
            fixit_replace(diagnostic, SURE, whole, "nocapture");
        else
            fixit_remove(diagnostic, SURE, whole, row->word);
    } else if (row->fix != FIX_NONE) {
        bool is_sure = row->fix == FIX_REPLACE && !may_be_name(p, word, row);
        fixit_replace(diagnostic, is_sure ? SURE : GUESS, range_token(word.loc), "%s",
                      row->spelling);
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
    if (module_supports(p->m, releases))
        return;
    const WordReplacement *row = replacement_for(text);
    const char *what = diagnostics_format(p->diagnostics, "'%s'", show_token(p, word.loc));
    bool is_admitted = release_report(p->m, releases, p->diagnostics, range_token(word.loc), what,
                                      row ? row->advice : NULL);
    if (row && !is_admitted)
        add_fix(p, &vector_last(&p->diagnostics->list), word, row);
}

/* The grammar may have ended a list of parameters or modifiers to meet the error. An integer type
 * is in no table of keywords, and so counts as a word. */
static bool is_allowed_here(const Parser *p, const char *spelling) {
    TokenKind kind = keyword_find_spelling(p->keywords, spelling)->kind;
    if (kind == TOKEN_WORD || kind == TOKEN_TYPE)
        return p->expected[TOKEN_TYPE] || p->expected[TOKEN_CLOSE_PAREN] ||
               p->expected[TOKEN_CLOSE_BRACE] || p->expected[TOKEN_CLOSE_BRACKET];
    if (kind == TOKEN_LINKAGE && !p->body.is_open && p->expected[TOKEN_TYPE])
        return true;
    return kind == TOKEN_NULL || p->expected[kind];
}

bool advise_replacement(Parser *p, Diagnostic *diagnostic, Token word) {
    const WordReplacement *row = replacement_for(token_text(p->m->source, word));
    if (!row)
        return false;
    help_for_pointers(p->m, diagnostic, row->advice);
    if (row->spelling && is_allowed_here(p, row->spelling))
        add_fix(p, diagnostic, word, row);
    return true;
}
