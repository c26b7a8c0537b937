/* Builds an entry of the token cache, by scanning and filtering those tokens that the key alone
 * determines. */
#include "lexer/filter_rules.h"
#include "lexer/token_cache.h"

enum {
    PLAIN = 1 << 0,      /* it starts no string or comment, which may run on */
    DELIMITER = 1 << 1,  /* the scanner never looks past it for the end of a token of plain bytes */
    TERMINATOR = 1 << 2, /* no such token goes on after it */
};

/* clang-format off */
static const uint8_t byte_roles[UCHAR_MAX + 1] = {
    ['a' ... 'z'] = PLAIN, ['A' ... 'Z'] = PLAIN, ['0' ... '9'] = PLAIN,
    ['.'] = PLAIN, ['_'] = PLAIN, ['-'] = PLAIN, ['+'] = PLAIN, ['#'] = PLAIN, ['='] = PLAIN,
    ['|'] = PLAIN, ['('] = PLAIN, [')'] = PLAIN, ['['] = PLAIN, [']'] = PLAIN, ['{'] = PLAIN,
    ['}'] = PLAIN, ['<'] = PLAIN, ['>'] = PLAIN,
    [':'] = PLAIN | TERMINATOR,
    [' '] = PLAIN | DELIMITER, ['\n'] = PLAIN | DELIMITER, ['!'] = PLAIN | DELIMITER, [','] = PLAIN | DELIMITER,
    ['%'] = DELIMITER, ['@'] = DELIMITER, ['"'] = DELIMITER, [';'] = DELIMITER,
};
/* clang-format on */

/* A token that ends within this many bytes is the same whatever follows the key. */
static uint32_t decided_size(Text key) {
    uint32_t decided = 0;
    for (uint32_t i = 0; i < key.size; i++) {
        unsigned roles = byte_roles[(unsigned char)key.bytes[i]];
        if (roles & (DELIMITER | TERMINATOR))
            decided = i + !!(roles & TERMINATOR);
        if (!(roles & PLAIN))
            break;
    }
    return decided;
}

/* Filters the tokens of a key in isolation, after a placeholder for the previous token. */
typedef struct {
    TokenFilter filter;
    Token tokens[1 + MAX_CACHED_TOKENS], *last;
    uint32_t least_depth;
    unsigned context, invalid_contexts;
} EntryBuilder;

/* Deep enough that no key closes every bracket. */
enum { START_DEPTH = MAX_KEY_SIZE };

static void builder_start(EntryBuilder *b, unsigned context) {
    b->last = b->tokens;
    *b->last = (Token){.kind = context & AFTER_NAME ? TOKEN_LOCAL : TOKEN_INTEGER};
    b->context = context;
    b->invalid_contexts = AFTER_JOINABLE;
    b->filter.in_summary = false;
    b->filter.depth = b->least_depth = START_DEPTH;
    b->filter.brackets[START_DEPTH] = context & IN_NODE ? TOKEN_NODE_OPEN : TOKEN_END;
}

/* Returns whether an entry can still represent the result, with a slot left for a number. */
static bool builder_add(EntryBuilder *b, Token token) {
    TokenFilter *filter = &b->filter;
    bool is_in_unknown_bracket = b->least_depth < START_DEPTH && filter->depth == b->least_depth;
    if (token.kind == TOKEN_END || token.kind == TOKEN_INVALID || token.form & FORM_FOREIGN ||
        (token.kind == TOKEN_LABEL && is_in_unknown_bracket))
        return false;
    if (token.kind == TOKEN_EQUALS && b->last == b->tokens)
        b->invalid_contexts |= (AFTER_NAME | AFTER_OTHER) & ~b->context;
    if (token.kind == TOKEN_LABEL && filter->depth == START_DEPTH)
        b->invalid_contexts |= (IN_NODE | OUTSIDE_NODE) & ~b->context;
    *++b->last = token;
    b->last = filter_token(filter, b->last);
    if (filter->depth < b->least_depth)
        b->least_depth = filter->depth;
    return !filter->in_summary && b->last - b->tokens < MAX_CACHED_TOKENS &&
           filter->depth - b->least_depth <= MAX_CACHED_BRACKETS;
}

static void store_tokens(TokenCacheEntry *entry, const EntryBuilder *b, Loc start, Loc end) {
    entry->size = (uint8_t)(end - start);
    entry->count = (uint8_t)(b->last - b->tokens);
    entry->invalid_contexts = (uint8_t)b->invalid_contexts;
    entry->kind_shift =
        b->tokens->kind == TOKEN_LOCAL_DEFINITION ? TOKEN_LOCAL_DEFINITION - TOKEN_LOCAL : 0;
    entry->closes = (uint8_t)(START_DEPTH - b->least_depth);
    entry->opens = (uint8_t)(b->filter.depth - b->least_depth);
    for (uint32_t i = 0; i < entry->opens; i++)
        entry->opened[i] = b->filter.brackets[b->least_depth + 1 + i];
    /* A join reaches back by one token. */
    for (uint32_t i = entry->count > 2 ? entry->count - 2U : 0; i < entry->count; i++) {
        entry->tokens[i] = b->tokens[1 + i];
        entry->tokens[i].loc -= start;
    }
}

/* The token that digits would make after `rest`, which is what the tokens have left of the key. */
static Token number_after(const TokenCacheEntry *entry, Text rest) {
    Token number = {.form = FORM_NUMBERED, .row = NO_ROW, .loc = entry->size};
    bool follows_bang = entry->count && entry->tokens[entry->count - 1].kind == TOKEN_BANG;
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

static void set_continuation(TokenCacheEntry *entry, Text key) {
    while (entry->size < key.size && key.bytes[entry->size] == ' ')
        entry->size++;
    Token number = number_after(entry, text_drop(key, entry->size));
    entry->tokens[entry->count] = number;
    if (key.size == MAX_KEY_SIZE && entry->size && number.kind != TOKEN_LOCAL)
        entry->continuation = CONTINUE_CACHED;
    else
        entry->continuation = number.kind ? CONTINUE_NUMBER : CONTINUE_SCANNING;
}

/* The scanner may read past the key, so this uses a separate one. An entry cannot replay skipped
 * text, so it ends before a conflict marker, the only skipped text made of PLAIN bytes. */
void token_cache_build_entry(TokenCacheEntry *entry, const Lexer *model, Text key,
                             unsigned context) {
    Lexer lexer = {.source = model->source, .keywords = model->keywords, .release = model->release};
    lexer.cursor = key.bytes;
    Loc at = lexer_position(&lexer), decided = at + decided_size(key);
    EntryBuilder b;
    builder_start(&b, context);
    Token token;
    do {
        store_tokens(entry, &b, at, lexer_position(&lexer));
        token = lexer_next(&lexer);
    } while (lexer_position(&lexer) <= decided && !lexer.skipped[LEX_MERGE_CONFLICT] &&
             builder_add(&b, token));
    set_continuation(entry, key);
}
