/* Gives the parser its tokens in batches, and can end the text early at a split point. Batch
 * boundaries have no effect on what the parser reports. */
#ifndef LEXER_STREAM_H
#define LEXER_STREAM_H

#include "lexer/token_filter.h"

typedef struct {
    const Token *first, *end; /* a TOKEN_END is at `end`, so that a reader need not count */
    bool foreign;             /* the first token has FORM_FOREIGN; no other has */
} TokenBatch;

enum { BATCH_SIZE = 2048 };

#define NO_HALT UINT32_MAX

typedef struct {
    Lexer lexer;
    TokenFilter filter;
    Token held;     /* read, but may yet be joined with the next */
    Loc last_error; /* the last syntax error, or NO_HALT */
    /* The first token from here on that starts a chunk is given as TOKEN_END. */
    Loc halt;
    Token *halted;     /* that token, once it has been read; else NULL */
    Token displaced;   /* what it really is */
    Token *next, *end; /* read, and not yet handed out */
    Token covered;     /* what belongs at `next`, in place of the last batch's TOKEN_END */
    Token tokens[BATCH_SIZE + 2];
} TokenStream;

void stream_start(TokenStream *stream, const Source *source, unsigned release);
/* Goes on from `at`, with `first` as the first token. */
void stream_seek(TokenStream *stream, Loc at, Token first);
/* Never empty. It holds until the next call. */
TokenBatch stream_next(TokenStream *stream);
/* After a syntax error at `found`: forgets what was read beyond it, and undoes a halt. */
void stream_rewind(TokenStream *stream, Loc found);

/* Returns whether the lexer has skipped anything before `end` that the parser must report. */
bool stream_has_skipped(const TokenStream *stream, Loc end);

#endif
