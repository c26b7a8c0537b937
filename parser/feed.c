/* Takes the next batch of tokens, and reports the words in it that the release lacks. */
#include "parser/feed.h"

#include "parser/recovery/syntax_error.h"

void parser_refill(Parser *p) {
    if (p->batch)
        p->before_batch = p->end[-1];
    TokenBatch batch = stream_next(&p->stream);
    p->batch = p->next = batch.first;
    p->end = batch.end;
    Joiner *joiner = &p->stream.joiner;
    strings_prefetch(p->m, joiner->hashes, joiner->hash_count);
    joiner->hash_count = 0;
    for (const Token *token = batch.first; batch.foreign && token < batch.end; token++)
        if (token->form & FORM_FOREIGN)
            report_foreign_word(p, *token);
}
