#include "test/fuzz/input.h"

#include "parser/parser.h"

#include <stdio.h>

bool input_parse(FuzzInput *input, Text bytes, size_t dialect) {
    static const uint8_t releases[] = {RELEASE_ANY, RELEASE_ANY, RELEASE_ANY, 16, 19, 22, 23};
    *input = (FuzzInput){.source = source_from_text("fuzz.ll", bytes)};
    input->module =
        parse_module(&input->source,
                     &(ParseOptions){.dialect = {.release = releases[dialect % COUNT_OF(releases)]},
                                     .threads = 1},
                     &input->findings);
    return !diagnostics_count(&input->findings, SEVERITY_ERROR);
}

void input_free(FuzzInput *input) {
    module_free(input->module);
    diagnostics_free(&input->findings);
    source_free(&input->source);
}

void input_fail(const char *why) {
    fprintf(stderr, "llvet: %s\n", why);
    abort();
}
