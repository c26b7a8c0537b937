/* Learns a phrase: scans and joins its tokens for as long as its key alone decides them. */
#include "lexer/joins.h"
#include "lexer/phrases.h"

enum {
    PLAIN = 1 << 0, /* it starts no string or comment, which may run on */
    WALL = 1 << 1,  /* the scanner never looks past it for the end of a token of plain bytes */
    LAST = 1 << 2,  /* no such token goes on after it */
};

/* clang-format off */
static const uint8_t byte_roles[UCHAR_MAX + 1] = {
    ['a' ... 'z'] = PLAIN, ['A' ... 'Z'] = PLAIN, ['0' ... '9'] = PLAIN,
    ['.'] = PLAIN, ['_'] = PLAIN, ['-'] = PLAIN, ['+'] = PLAIN, ['#'] = PLAIN, ['='] = PLAIN,
    ['|'] = PLAIN, ['('] = PLAIN, [')'] = PLAIN, ['['] = PLAIN, [']'] = PLAIN, ['{'] = PLAIN,
    ['}'] = PLAIN, ['<'] = PLAIN, ['>'] = PLAIN,
    [':'] = PLAIN | LAST,
    [' '] = PLAIN | WALL, ['\n'] = PLAIN | WALL, ['!'] = PLAIN | WALL, [','] = PLAIN | WALL,
    ['%'] = WALL, ['@'] = WALL, ['"'] = WALL, [';'] = WALL,
};
/* clang-format on */

/* A token that ends within this many bytes is the same whatever follows the key. */
static uint32_t decided_size(Text key) {
    uint32_t decided = 0;
    for (uint32_t i = 0; i < key.size; i++) {
        unsigned roles = byte_roles[(unsigned char)key.bytes[i]];
        if (roles & (WALL | LAST))
            decided = i + !!(roles & LAST);
        if (!(roles & PLAIN))
            break;
    }
    return decided;
}

/* A phrase being joined apart from the text, after a stand-in for the token before it. */
typedef struct {
    Joiner joiner;
    Token tokens[1 + PHRASE_TOKENS], *last;
    uint32_t least_depth;
    unsigned setting, unfit;
} Rehearsal;

/* Deep enough that no phrase closes every bracket. */
enum { START_DEPTH = PHRASE_WINDOW };

static void rehearsal_start(Rehearsal *r, unsigned setting) {
    r->last = r->tokens;
    *r->last = (Token){.kind = setting & AFTER_NAME ? TOKEN_LOCAL : TOKEN_INTEGER};
    r->setting = setting;
    r->unfit = AFTER_JOINABLE;
    r->joiner.in_summary = false;
    r->joiner.depth = r->least_depth = START_DEPTH;
    r->joiner.brackets[START_DEPTH] = setting & IN_NODE ? TOKEN_NODE_OPEN : TOKEN_END;
}

/* Returns whether a phrase can still say all that has happened, with a slot left for a number. */
static bool rehearse(Rehearsal *r, Token token) {
    Joiner *joiner = &r->joiner;
    bool is_in_unknown_bracket = r->least_depth < START_DEPTH && joiner->depth == r->least_depth;
    if (token.kind == TOKEN_END || token.kind == TOKEN_INVALID || token.form & FORM_FOREIGN ||
        (token.kind == TOKEN_LABEL && is_in_unknown_bracket))
        return false;
    if (token.kind == TOKEN_EQUALS && r->last == r->tokens)
        r->unfit |= (AFTER_NAME | AFTER_OTHER) & ~r->setting;
    if (token.kind == TOKEN_LABEL && joiner->depth == START_DEPTH)
        r->unfit |= (IN_NODE | OUTSIDE_NODE) & ~r->setting;
    *++r->last = token;
    r->last = join(joiner, r->last);
    if (joiner->depth < r->least_depth)
        r->least_depth = joiner->depth;
    return !joiner->in_summary && r->last - r->tokens < PHRASE_TOKENS &&
           joiner->depth - r->least_depth <= PHRASE_BRACKETS;
}

static void note_rehearsal(Phrase *phrase, const Rehearsal *r, Loc start, Loc end) {
    phrase->size = (uint8_t)(end - start);
    phrase->count = (uint8_t)(r->last - r->tokens);
    phrase->unfit = (uint8_t)r->unfit;
    phrase->kind_shift =
        r->tokens->kind == TOKEN_LOCAL_DEFINITION ? TOKEN_LOCAL_DEFINITION - TOKEN_LOCAL : 0;
    phrase->closes = (uint8_t)(START_DEPTH - r->least_depth);
    phrase->opens = (uint8_t)(r->joiner.depth - r->least_depth);
    for (uint32_t i = 0; i < phrase->opens; i++)
        phrase->opened[i] = r->joiner.brackets[r->least_depth + 1 + i];
    /* A join reaches back by one token. */
    for (uint32_t i = phrase->count > 2 ? phrase->count - 2U : 0; i < phrase->count; i++) {
        phrase->tokens[i] = r->tokens[1 + i];
        phrase->tokens[i].loc -= start;
    }
}

/* The token that digits would make after `rest`, which is what the tokens have left of the key. */
static Token number_after(const Phrase *phrase, Text rest) {
    Token number = {.form = FORM_NUMBERED, .row = NO_ROW, .loc = phrase->size};
    bool follows_bang = phrase->count && phrase->tokens[phrase->count - 1].kind == TOKEN_BANG;
    if (text_is(rest, "%")) {
        number.kind = TOKEN_LOCAL;
    } else if (text_is(rest, "!")) {
        number.kind = TOKEN_MD_NUMBER;
    } else if (!rest.size && !follows_bang) {
        number.kind = TOKEN_INTEGER;
        number.form = 0;
    }
    return number;
}

static void note_sequel(Phrase *phrase, Text key) {
    while (phrase->size < key.size && key.bytes[phrase->size] == ' ')
        phrase->size++;
    Token number = number_after(phrase, text_drop(key, phrase->size));
    phrase->tokens[phrase->count] = number;
    if (key.size == PHRASE_WINDOW && phrase->size && number.kind != TOKEN_LOCAL)
        phrase->sequel = SEQUEL_PHRASE;
    else
        phrase->sequel = number.kind ? SEQUEL_NUMBER : SEQUEL_TOKEN;
}

/* The scanner may run on past the key, so it is one of its own. A phrase cannot repeat its notes,
 * and so ends before the marker of a conflict, the one thing of plain bytes that is noted. */
void phrase_learn(Phrase *phrase, const Lexer *model, Text key, unsigned setting) {
    Lexer lexer = {.source = model->source, .keywords = model->keywords, .release = model->release};
    lexer.cursor = key.bytes;
    Loc at = lexer_position(&lexer), decided = at + decided_size(key);
    Rehearsal r;
    rehearsal_start(&r, setting);
    Token token;
    do {
        note_rehearsal(phrase, &r, at, lexer_position(&lexer));
        token = lexer_next(&lexer);
    } while (lexer_position(&lexer) <= decided && !lexer.skipped[FAULT_MERGE_CONFLICT] &&
             rehearse(&r, token));
    note_sequel(phrase, key);
}
