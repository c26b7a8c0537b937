/* Loads a fuzzer's bytes as a module. */
#include "test/fuzz/input.h"

#include <stdio.h>

unsigned input_any_release(size_t number) {
    return RELEASE_OLDEST + (unsigned)(number % (RELEASE_NEWEST - RELEASE_OLDEST + 1));
}

unsigned input_release_for(Text bytes) {
    /* The counts are primes, so that this choice is independent of a target's other ones. A search
     * for the release may read a text many times, so it gets one input in eleven. */
    static const uint8_t opaque[] = {RELEASE_ANY, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24};
    static const uint8_t typed[] = {RELEASE_ANY, 7, 8, 9, 10, 11, 12, 13, 14, 15, 22};
    Text flag = text_drop(bytes, text_before(bytes, "--llvm=").size);
    uint64_t named;
    if (text_consume(&flag, "--llvm=") && text_take_number(&flag, RELEASE_NEWEST, &named) &&
        named >= RELEASE_OLDEST)
        return (unsigned)named;
    bool is_typed = !text_contains(bytes, "ptr ") &&
                    (text_contains(bytes, "*") || bytes.size / COUNT_OF(typed) % 2);
    return (is_typed ? typed : opaque)[bytes.size % COUNT_OF(typed)];
}

bool input_may_change_program_space(const Module *m) {
    Text above = {m->source->bytes, m->layout_loc};
    return !release_has(m->release, FEATURE_FUNCTION_ADDRESS_SPACE) &&
           text_contains(above, "datalayout") && text_contains(above, "P");
}

LoadOptions input_options(unsigned release, Stage stage, bool is_fragment) {
    return (LoadOptions){
        .parse = {.release = release, .threads = 1, .is_fragment = is_fragment, .errors_shown = 1},
        .stage = stage};
}

bool input_load(FuzzInput *input, Text bytes, unsigned release, Stage stage) {
    return input_load_with(input, bytes, input_options(release, stage, false));
}

bool input_load_with(FuzzInput *input, Text bytes, LoadOptions options) {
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
