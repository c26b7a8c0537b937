/* Fills a batch with joined tokens, from the scanner and from the phrases that it has met. */
#include "lexer/joiner.h"

#include "lexer/joins.h"
#include "lexer/phrases.h"

/* An entry ends with the number or the closing bracket that stands outside all brackets. */
static void adapt_to_summary(Joiner *joiner, Token *token) {
    if (token->kind >= TOKEN_FLAG && token->kind < TOKEN_COMMA) {
        token->kind = TOKEN_WORD;
        token->form = 0;
    } else if (token->kind == TOKEN_INTEGER || token->kind == TOKEN_CLOSE_PAREN) {
        joiner->in_summary = joiner->depth > (token->kind == TOKEN_CLOSE_PAREN);
    }
}

void joiner_seek(Joiner *joiner, Loc at, Token first) {
    joiner->lexer.cursor = joiner->lexer.source->bytes + at;
    joiner->held = first;
    joiner->in_summary = false;
    joiner->depth = 0;
    joiner->brackets[0] = TOKEN_END;
}

/* With link-time optimisation the scanner becomes part of this loop, and its cursor a register. */
__attribute__((flatten)) uint32_t joiner_fill(Joiner *joiner, Token *tokens, uint32_t capacity,
                                              bool *foreign) {
    Token *last = tokens, *end = tokens + capacity;
    *last = joiner->held;
    unsigned forms = last->form, hash_count = 0;
    Lexer lexer = joiner->lexer;
    while (last < end && last->kind != TOKEN_END) {
        if (joiner->phrases && !joiner->in_summary) {
            const char *cursor = lexer.cursor;
            last = phrases_replay(joiner, &cursor, last, end);
            lexer.cursor = cursor;
        }
        lexer_scan(&lexer, ++last);
        if (joiner->in_summary)
            adapt_to_summary(joiner, last);
        forms |= last->form;
        joiner->hashes[hash_count] = last->hash;
        hash_count += token_has_hash(*last) & (hash_count < MOST_NOTED_HASHES - 1);
        last = join(joiner, last);
    }
    joiner->lexer = lexer;
    joiner->held = *last;
    joiner->hash_count = hash_count;
    *foreign = forms & FORM_FOREIGN;
    return (uint32_t)(last - tokens) + (last->kind == TOKEN_END);
}
