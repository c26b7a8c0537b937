/* Fills batches with filtered tokens, which come from the scanner and from the token cache. */
#include "lexer/stream.h"

#include "lexer/filter_rules.h"
#include "lexer/token_cache.h"

/* A summary entry ends with a number or a closing bracket that is outside all brackets. */
static void adapt_to_summary(TokenFilter *filter, Token *token) {
    if (token->kind >= TOKEN_FLAG && token->kind < TOKEN_COMMA) {
        token->kind = TOKEN_WORD;
        token->form = 0;
    } else if (token->kind == TOKEN_INTEGER || token->kind == TOKEN_CLOSE_PAREN) {
        filter->in_summary = filter->depth > (token->kind == TOKEN_CLOSE_PAREN);
    }
}

/* Fills `tokens`, which holds `capacity` + BATCH_SLACK, and returns their number. TOKEN_END ends a
 * batch. Sets `*foreign` if a token may have FORM_FOREIGN.
 *
 * With link-time optimisation the scanner is inlined here, and its cursor stays in a register. */
static __attribute__((flatten)) uint32_t fill_batch(TokenFilter *filter, Token *tokens,
                                                    uint32_t capacity, bool *foreign) {
    Token *last = tokens, *end = tokens + capacity;
    *last = filter->held;
    unsigned forms = last->form, hash_count = 0;
    Lexer lexer = filter->lexer;
    while (last < end && last->kind != TOKEN_END) {
        if (filter->cache && !filter->in_summary) {
            const char *cursor = lexer.cursor;
            last = token_cache_replay(filter, &cursor, last, end);
            lexer.cursor = cursor;
        }
        lexer_scan(&lexer, ++last);
        if (filter->in_summary)
            adapt_to_summary(filter, last);
        forms |= last->form;
        filter->hashes[hash_count] = last->hash;
        hash_count += token_has_hash(*last) & (hash_count < MOST_NOTED_HASHES - 1);
        last = filter_token(filter, last);
    }
    filter->lexer = lexer;
    filter->held = *last;
    filter->hash_count = hash_count;
    *foreign = forms & FORM_FOREIGN;
    return (uint32_t)(last - tokens) + (last->kind == TOKEN_END);
}

void stream_start(TokenStream *stream, const Source *source, unsigned release) {
    stream->filter.lexer = lexer_start(source, 0);
    stream->filter.lexer.release = release;
    stream->halt = NO_HALT;
}

static void stream_stop(TokenStream *stream) {
    stream->next = stream->end = stream->halted = NULL;
}

void stream_seek(TokenStream *stream, Loc at, Token first) {
    stream_stop(stream);
    TokenFilter *filter = &stream->filter;
    filter->lexer.cursor = filter->lexer.source->bytes + at;
    filter->held = first;
    filter->in_summary = false;
    filter->depth = 0;
    filter->brackets[0] = TOKEN_END;
}

static void halt_if_due(TokenStream *stream) {
    if (stream->end[-1].loc < stream->halt)
        return;
    for (Token *token = stream->next; token < stream->end; token++)
        if (token->loc >= stream->halt && token_starts_chunk(token->kind)) {
            stream->halted = token;
            stream->displaced = *token;
            *token = (Token){.kind = TOKEN_END, .loc = token->loc};
            stream->end = token + 1;
            return;
        }
}

static void read_ahead(TokenStream *stream) {
    if (stream->halted) { /* the end comes again and again */
        stream->next = stream->halted;
        return;
    }
    stream->next = stream->tokens;
    stream->end = stream->tokens +
                  fill_batch(&stream->filter, stream->tokens, BATCH_SIZE, &stream->has_foreign);
    halt_if_due(stream);
}

TokenBatch stream_next(TokenStream *stream) {
    if (stream->next == stream->end)
        read_ahead(stream);
    Token *first = stream->next, *end = stream->has_foreign ? first + 1 : stream->end;
    /* A foreign word starts a batch, so that it is reported when the parser gets to it. */
    while (end < stream->end && !(end->form & FORM_FOREIGN))
        end++;
    stream->next = end;
    return (TokenBatch){first, end, first->form & FORM_FOREIGN};
}

/* The lexer records each location plus one. */
static bool is_noted_before(Loc note, Loc end) {
    return note && note - 1 < end;
}

static void forget_from(Loc *note, Loc start) {
    if (!is_noted_before(*note, start))
        *note = 0;
}

void stream_rewind(TokenStream *stream, Loc found) {
    Lexer *lexer = &stream->filter.lexer;
    for (LexError error = 0; error < LEX_ERROR_COUNT; error++)
        forget_from(&lexer->skipped[error], found + 1);
    forget_from(&lexer->block_comment, found + 1);
    if (stream->halted)
        *stream->halted = stream->displaced;
    stream_stop(stream);
}

bool stream_has_skipped(const TokenStream *stream, Loc end) {
    const Lexer *lexer = &stream->filter.lexer;
    for (LexError error = 0; error < LEX_ERROR_COUNT; error++)
        if (is_noted_before(lexer->skipped[error], end))
            return true;
    return is_noted_before(lexer->block_comment, end);
}
