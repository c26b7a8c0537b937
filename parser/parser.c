/* Drives the front end: has the text read, on one thread or many, and the module finished. */
#include "parser/parser.h"

#include "parser/forecast.h"
#include "parser/parallel/share.h"
#include "parser/recovery/syntax_error.h"
#include "parser/resolve/finish.h"
#include "parser/resolve/release.h"

Module *parse_module(const Source *source, const ParseOptions *options, Diagnostics *diagnostics) {
    Parser *p = parser_create(source, options, diagnostics);
    Module *m = p->m;
    forecast_reserve(m);
    if (!read_in_parallel(p, options))
        parser_read(p, 0, NO_HALT);
    if (p->scope.is_abandoned) {
        module_free(m);
        m = module_create(source, options->dialect);
        settle_release(m, diagnostics);
        types_measure_all(m);
    } else {
        report_skipped_text(p);
        finish_module(p, options->threads);
    }
    parser_free(p);
    return m;
}
