/* Loads a fuzzer's bytes as a module. */
#include "test/fuzz/input.h"

#include <stdio.h>

unsigned input_release(size_t number) {
    static const uint8_t releases[] = {RELEASE_ANY, RELEASE_ANY, RELEASE_ANY, 16, 19, 22, 23, 24};
    return releases[number % COUNT_OF(releases)];
}

bool input_load(FuzzInput *input, Text bytes, unsigned release, Stage stage) {
    LoadOptions options = {.parse = {.release = release, .threads = 1, .errors_shown = 1},
                           .stage = stage};
    *input = (FuzzInput){.source = source_from_text("fuzz.ll", bytes)};
    input->module = load_module(&input->source, &options, &input->diagnostics);
    return !diagnostics_count(&input->diagnostics, SEVERITY_ERROR);
}

void input_free(FuzzInput *input) {
    module_free(input->module);
    diagnostics_free(&input->diagnostics);
    source_free(&input->source);
}

void input_fail(const char *why) {
    fprintf(stderr, "llvet: %s\n", why);
    abort();
}
