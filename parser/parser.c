/* Drives the front end: has the text read, on one thread or many, and the module finished. */
#include "parser/parser.h"

#include "parser/parallel/share.h"
#include "parser/recovery/syntax_error.h"
#include "parser/resolve/finish.h"

#include <sys/param.h>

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
    vector_reserve(&m->globals, size / 1024);
    vector_reserve(&m->constants, size / 512);
    vector_reserve(&m->strings, size / 256);
}

Module *parse_module(const Source *source, const ParseOptions *options, Diagnostics *diagnostics) {
    Parser *p = parser_create(source, options, diagnostics);
    Module *m = p->m;
    reserve_for_source(m);
    if (!read_in_parallel(p, options))
        parser_read(p, 0, NO_HALT);
    if (p->scope.is_abandoned) {
        module_free(m);
        m = module_create(source, options->dialect);
        types_measure_all(m);
    } else {
        report_skipped_text(p);
        finish_module(p, options->threads);
    }
    parser_free(p);
    return m;
}
