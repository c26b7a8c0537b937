/* Drives the front end: feeds the grammar its tokens, runs it again after each syntax error, and
 * has the module finished. */
#include "parser/parser.h"

#include "parser/builders/bodies/locals.h"
#include "parser/grammar_run.h"
#include "parser/recovery/recovery.h"
#include "parser/recovery/syntax_error.h"
#include "parser/resolve/finish.h"

#include <sys/param.h>

/* Below this size a second thread costs more than it saves. */
enum { PIPELINE_THRESHOLD = 256 * 1024 };

/* Moving a large array stalls every thread, so the largest start with room for compiler output of
 * this size. Room that is not used is never touched, and costs only addresses. */
static void reserve_for_source(Module *m) {
    enum { MOST_RESERVED_FOR = 64 << 20 };
    uint32_t size = MIN(m->source->size, MOST_RESERVED_FOR);
    vector_reserve(&m->insts, size / 64);
    vector_reserve(&m->operands, size / 24);
    vector_reserve(&m->operand_locs, size / 24);
    vector_reserve(&m->calls, size / 256);
    vector_reserve(&m->blocks, size / 256);
    vector_reserve(&m->attachments, size / 256);
    vector_reserve(&m->nodes, size / 96);
    vector_reserve(&m->node_operands, size / 16);
    vector_reserve(&m->strings, size / 256);
}

static Parser *parser_create(const Source *source, Dialect dialect, Diagnostics *diagnostics) {
    Parser *p = memory_zeroed(1, sizeof *p);
    p->m = module_create(source, dialect);
    reserve_for_source(p->m);
    p->diagnostics = diagnostics;
    p->keywords = keywords_get();
    scope_start(&p->scope, source);
    p->body.locals.dense_limit = dense_limit_for(source);
    locals_forget(p);
    return p;
}

static void parser_free(Parser *p) {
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

Module *parse_module(const Source *source, const ParseOptions *options, Diagnostics *diagnostics) {
    Dialect dialect = options->dialect;
    Parser *p = parser_create(source, dialect, diagnostics);
    p->has_shortcuts = !options->without_shortcuts;
    p->scope.is_fragment = options->is_fragment;
    stream_start(&p->stream, source,
                 dialect.release == RELEASE_ANY ? RELEASE_DEFAULT : dialect.release,
                 (Token){.kind = TOKEN_AT_TOP_LEVEL},
                 options->threads > 1 && source->size >= PIPELINE_THRESHOLD);
    while (!grammar_run(p) && recover(p))
        continue;
    stream_stop(&p->stream);
    Module *m = p->m;
    if (p->scope.is_abandoned) {
        module_free(m);
        m = module_create(source, dialect);
        types_measure_all(m);
    } else {
        report_skipped_text(p);
        finish_module(p);
    }
    parser_free(p);
    return m;
}
