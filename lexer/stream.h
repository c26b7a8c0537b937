/* Hands the parser its tokens in batches, made on demand or ahead of time by a second thread. */
#ifndef LEXER_STREAM_H
#define LEXER_STREAM_H

#include "lexer/joiner.h"

typedef struct {
    const Token *first, *end;
    bool foreign; /* a token may have FORM_FOREIGN */
} TokenBatch;

typedef struct Pipeline Pipeline;

enum { DIRECT_BATCH = 1024 };

typedef struct {
    Joiner joiner;      /* belongs to the second thread while there is one */
    Pipeline *pipeline; /* or NULL */
    Token tokens[DIRECT_BATCH + 2];
} TokenStream;

/* `first` is the first token. The stream must stay where it is until it is stopped. */
void stream_start(TokenStream *stream, const Source *source, unsigned release, Token first,
                  bool on_second_thread);
/* Never empty. It holds until the next call. */
TokenBatch stream_next(TokenStream *stream);
/* Ends the second thread, if there is one. joiner_seek then lets the stream go on without it. */
void stream_stop(TokenStream *stream);

#endif
