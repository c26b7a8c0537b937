/* Cuts the joiner's tokens into batches. */
#include "lexer/stream.h"

void stream_start(TokenStream *stream, const Source *source, unsigned release) {
    stream->joiner.lexer = lexer_start(source, 0);
    stream->joiner.lexer.release = release;
    stream->halt = NO_HALT;
}

void stream_stop(TokenStream *stream) {
    stream->next = stream->end = stream->halted = NULL;
}

void stream_seek(TokenStream *stream, Loc at, Token first) {
    stream_stop(stream);
    joiner_seek(&stream->joiner, at, first);
}

/* Wherever the grammar does not take such a token, it does not take the end of the file either. */
static bool only_starts_entity(TokenKind kind) {
    return kind == TOKEN_DEFINE || kind == TOKEN_DECLARE || kind == TOKEN_GLOBAL_DEFINITION ||
           kind == TOKEN_COMDAT_DEFINITION || kind == TOKEN_MD_NUMBER_DEFINITION ||
           kind == TOKEN_SUMMARY_DEFINITION;
}

static void halt_if_due(TokenStream *stream) {
    if (stream->end[-1].loc < stream->halt)
        return;
    for (Token *token = stream->next; token < stream->end; token++)
        if (token->loc >= stream->halt && only_starts_entity(token->kind)) {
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
                  joiner_fill(&stream->joiner, stream->tokens, BATCH_SIZE, &stream->has_foreign);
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

/* The lexer notes each place plus one. */
static bool is_noted_before(Loc note, Loc end) {
    return note && note - 1 < end;
}

static void forget_from(Loc *note, Loc start) {
    if (!is_noted_before(*note, start))
        *note = 0;
}

void stream_rewind(TokenStream *stream, Loc found) {
    Lexer *lexer = &stream->joiner.lexer;
    for (LexFault fault = 0; fault < FAULT_COUNT; fault++)
        forget_from(&lexer->skipped[fault], found + 1);
    forget_from(&lexer->block_comment, found + 1);
    if (stream->halted)
        *stream->halted = stream->displaced;
    stream_stop(stream);
}

bool stream_has_skipped(const TokenStream *stream, Loc end) {
    const Lexer *lexer = &stream->joiner.lexer;
    for (LexFault fault = 0; fault < FAULT_COUNT; fault++)
        if (is_noted_before(lexer->skipped[fault], end))
            return true;
    return is_noted_before(lexer->block_comment, end);
}
