/* Fills batches with the scanner's filtered tokens, and hands them out. */
#include "lexer/stream.h"

/* A summary entry ends with a number or a closing bracket that is outside all brackets. */
static void adapt_to_summary(TokenFilter *filter, Token *token) {
    if (token->kind >= TOKEN_FLAG && token->kind < TOKEN_COMMA) {
        token->kind = TOKEN_WORD;
        token->form = 0;
    } else if (token->kind == TOKEN_INTEGER || token->kind == TOKEN_CLOSE_PAREN) {
        filter->in_summary = filter->depth > 0;
    }
}

/* What is read past the halt or past a syntax error is lost. So batches shrink towards the halt,
 * and after an error they grow with the text that has been read. */
static size_t batch_size(const TokenStream *stream) {
    enum { USUAL_TOKEN_SIZE = 5, SMALLEST = 32 };
    Loc at = lexer_position(&stream->lexer);
    Loc bytes = stream->halt - MIN(at, stream->halt);
    if (stream->last_error != NO_HALT)
        bytes = MIN(bytes, at - MIN(at, stream->last_error));
    return MIN(bytes / USUAL_TOKEN_SIZE + SMALLEST, BATCH_SIZE);
}

/* Returns the end of the batch, which TOKEN_END ends early. */
static Token *fill_batch(TokenStream *stream) {
    TokenFilter *filter = &stream->filter;
    Token *last = stream->tokens, *end = last + batch_size(stream);
    *last = stream->held;
    filter->has_foreign = last->form & FORM_FOREIGN;
    filter->hash_count = 0;
    while (last < end && last->kind != TOKEN_END) {
        bool in_summary = filter->in_summary;
        last = lexer_scan_batch(&stream->lexer, filter, last, in_summary ? last : end);
        if (in_summary)
            adapt_to_summary(filter, last);
    }
    stream->held = *last;
    return last + (last->kind == TOKEN_END);
}

void stream_start(TokenStream *stream, const Source *source, unsigned release) {
    stream->lexer = lexer_start(source, 0);
    stream->lexer.release = release;
    stream->halt = stream->last_error = NO_HALT;
}

static void stream_stop(TokenStream *stream) {
    stream->next = stream->end = stream->halted = NULL;
}

void stream_seek(TokenStream *stream, Loc at, Token first) {
    stream_stop(stream);
    TokenFilter *filter = &stream->filter;
    stream->lexer.cursor = stream->lexer.source->bytes + at;
    stream->held = first;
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
    stream->end = fill_batch(stream);
    halt_if_due(stream);
}

TokenBatch stream_next(TokenStream *stream) {
    if (stream->next)
        *stream->next = stream->covered;
    if (stream->next == stream->end)
        read_ahead(stream);
    Token *first = stream->next, *end = stream->filter.has_foreign ? first + 1 : stream->end;
    /* A foreign word starts a batch, so that it is reported when the parser gets to it. */
    while (end < stream->end && !(end->form & FORM_FOREIGN))
        end++;
    stream->next = end;
    stream->covered = *end;
    end->kind = TOKEN_END;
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
    Lexer *lexer = &stream->lexer;
    stream->last_error = found;
    for (LexError error = 0; error < LEX_ERROR_COUNT; error++)
        forget_from(&lexer->skipped[error], found + 1);
    forget_from(&lexer->block_comment, found + 1);
    if (stream->halted)
        *stream->halted = stream->displaced;
    stream_stop(stream);
}

bool stream_has_skipped(const TokenStream *stream, Loc end) {
    const Lexer *lexer = &stream->lexer;
    for (LexError error = 0; error < LEX_ERROR_COUNT; error++)
        if (is_noted_before(lexer->skipped[error], end))
            return true;
    return is_noted_before(lexer->block_comment, end);
}
