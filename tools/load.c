/* Runs the parser and the verifier on one source. */
#include "tools/load.h"

#include "lexer/locate.h"
#include "verify/verify.h"

Module *load_module(const Source *source, const LoadOptions *options, Diagnostics *findings) {
    Module *m = parse_module(source, &options->parse, findings);
    if (options->stage == STAGE_VERIFY)
        verify_module(m, &options->opted, options->parse.threads, findings);
    findings_locate(source, findings);
    return m;
}
