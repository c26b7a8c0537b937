/* Feeds the grammar a stretch of text, and runs it again after each syntax error. */
#include "parser/reader.h"

#include "lexer/phrases.h"
#include "parser/builders/bodies/locals.h"
#include "parser/grammar_run.h"
#include "parser/recovery/recovery.h"

static bool wants_phrases(const Source *source, const ParseOptions *options) {
    /* A shorter text does not repeat enough to pay for the learning. */
    enum { LEAST_REPETITIVE = 4 << 20 };
    return options->with_phrases || source->size >= LEAST_REPETITIVE;
}

Parser *parser_create(const Source *source, const ParseOptions *options, Diagnostics *diagnostics) {
    Dialect dialect = options->dialect;
    Parser *p = memory_zeroed(1, sizeof *p);
    p->m = module_create(source, dialect);
    p->diagnostics = diagnostics;
    p->keywords = keywords_get();
    p->has_shortcuts = !options->without_shortcuts;
    scope_start(&p->scope, source, options->errors_shown);
    p->scope.is_fragment = options->is_fragment;
    p->body.locals.dense_limit = dense_limit_for(source);
    locals_forget(p);
    stream_start(&p->stream, source, dialect_release(dialect));
    if (wants_phrases(source, options))
        p->stream.joiner.phrases = phrases_create(options->with_phrases);
    return p;
}

void parser_free(Parser *p) {
    void *arrays[] = {
        p->operands.items,      p->values.items,          p->types.items,    p->tokens.items,
        p->attrs.items,         p->attr_locs.items,       p->written.items,  p->param_attrs.items,
        p->attachments.items,   p->summary.items,         p->type_ids.items, p->text.bytes,
        p->body.forwards.items, p->stream.joiner.phrases,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    symbol_table_free(&p->body.locals);
    scope_free(&p->scope);
    free(p);
}

static void start_at(Parser *p, Loc from, Loc halt) {
    p->batch = p->next = p->end = NULL;
    p->stream.halt = halt;
    stream_seek(&p->stream, from, (Token){.kind = TOKEN_AT_TOP_LEVEL});
}

static Loc end_of_run(const Parser *p) {
    return p->stream.halted ? p->stream.displaced.loc : p->m->source->size;
}

Loc parser_read(Parser *p, Loc from, Loc halt) {
    start_at(p, from, halt);
    while (!grammar_run(p)) {
        stream_rewind(&p->stream, p->next[-1].loc);
        if (!recover(p))
            return p->m->source->size;
    }
    return end_of_run(p);
}

Loc parser_try(Parser *p, Loc from, Loc halt) {
    p->scope.budget.work_left = 0; /* text with an error is read again, by parser_read */
    start_at(p, from, halt);
    return grammar_run(p) ? end_of_run(p) : NO_HALT;
}
