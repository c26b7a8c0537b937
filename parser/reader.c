/* Feeds tokens to the grammar, restarts it after each syntax error, and finishes the module. */
#include "parser/reader.h"

#include "ir/support/parallel.h"
#include "parser/advice/advice.h"
#include "parser/builders/builders.h"
#include "parser/recovery/recovery.h"
#include "parser/resolve/finish.h"
#include "parser/resolve/pointers.h"

#include <stdatomic.h>

Parser *parser_create(const Source *source, const ParseOptions *options, Diagnostics *diagnostics) {
    Parser *p = memory_zeroed(1, sizeof *p);
    p->m = module_create(source, options->release, options->release_origin);
    if (!p->m->has_typed_pointers && release_has(options->release, FEATURE_TYPED_POINTERS))
        p->m->has_typed_pointers = text_starts_typed(source);
    p->diagnostics = diagnostics;
    p->keywords = keywords_get();
    p->test_hooks = options->test_hooks;
    scope_start(&p->scope, source, options->errors_shown);
    p->scope.is_fragment = options->is_fragment;
    p->scope.is_verbatim = options->is_verbatim;
    p->validator = (Validator){p->m, diagnostics, &p->scope.about_opaque, &p->statement.failed,
                               options->is_fragment};
    p->scope.ignores_own_layout = options->ignores_own_layout;
    if (options->default_layout.size) {
        p->scope.default_layout = string_intern_copy(p->m, options->default_layout);
        set_data_layout(p, p->scope.default_layout, 0);
    }
    p->body.locals.dense_limit = dense_limit_for(source);
    locals_forget(p);
    stream_start(&p->stream, source, options->release);
    return p;
}

void parser_free(Parser *p) {
    void *arrays[] = {
        p->operands.items,      p->values.items,    p->types.items,    p->tokens.items,
        p->attrs.items,         p->attr_locs.items, p->written.items,  p->param_attrs.items,
        p->attachments.items,   p->summary.items,   p->type_ids.items, p->text.bytes,
        p->body.forwards.items,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    symbol_table_free(&p->body.locals);
    scope_free(&p->scope);
    free(p);
}

void parser_refill(Parser *p) {
    if (parser_needs_newer_release(p))
        p->stream.halt = 0;
    if (p->batch)
        p->before_batch = p->end[-1];
    TokenBatch batch = stream_next(&p->stream);
    p->batch = p->next = batch.first;
    p->end = batch.end;
    atomic_store_explicit(&p->progress, batch.first->loc, memory_order_relaxed);
    TokenFilter *filter = &p->stream.filter;
    strings_prefetch(p->m, filter->hashes, filter->hash_count);
    filter->hash_count = 0;
    for (const Token *token = batch.first; batch.foreign && token < batch.end; token++)
        if (token->form & FORM_FOREIGN)
            report_foreign_word(p, *token);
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
    return parser_needs_newer_release(p) ? p->m->source->size : end_of_run(p);
}

Loc parser_try(Parser *p, Loc from, Loc halt) {
    p->scope.budget.work_left = 0; /* text with an error is read again, by parser_read */
    start_at(p, from, halt);
    return grammar_run(p) ? end_of_run(p) : NO_HALT;
}

/* A release that reads `ptr` beside typed pointers still gives globals and allocas typed ones. So
 * a text with opaque pointers throughout has an error at nearly every line. */
static void blame_opaque_pointers(Parser *p) {
    Diagnostics cause = {0};
    if (report_opaque_pointer(p->m, &cause)) {
        diagnostics_free(p->diagnostics);
        *p->diagnostics = cause;
        p->scope.is_abandoned = true;
    }
}

typedef struct {
    const Source *source;
    TextSample lines;
} Preparation;

/* Each of these takes a few percent of the time of a file of 2 MB. */
static void prepare(void *context, unsigned worker, uint32_t task) {
    Preparation *preparation = context;
    (void)worker;
    if (task)
        preparation->lines = text_sample(preparation->source);
    else
        keywords_get();
}

Module *parse_module(const Source *source, const ParseOptions *options, Diagnostics *diagnostics) {
    Preparation preparation = {.source = source};
    parallel_run(source->size < MIN_PARALLEL_SIZE ? 1 : options->threads, 2, prepare, &preparation);
    TextSample lines = preparation.lines;
    Parser *p = parser_create(source, options, diagnostics);
    Module *m = p->m;
    parser_presize(p, lines);
    bool mixes_pointers = release_has(m->release, FEATURE_MIXED_POINTERS);
    if (m->has_typed_pointers && !mixes_pointers && report_opaque_pointer(m, diagnostics))
        p->scope.is_abandoned = true;
    else if (!parse_in_parallel(p, options, lines))
        parser_read(p, 0, NO_HALT);
    if (mixes_pointers && diagnostics_count(diagnostics, SEVERITY_ERROR) &&
        !text_starts_typed(source))
        blame_opaque_pointers(p);
    if (p->scope.is_abandoned || parser_needs_newer_release(p)) {
        module_free(m);
        m = module_create(source, options->release, options->release_origin);
        types_measure_all(m);
    } else {
        report_skipped_text(p);
        finish_module(p, options->threads);
    }
    parser_free(p);
    return m;
}
