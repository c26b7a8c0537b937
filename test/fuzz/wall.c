/* The rules of -Wall never crash, and change no verdict. */
#include "test/fuzz/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text bytes = {(const char *)data, size};
    LoadOptions options = input_options(input_release_for(bytes), STAGE_VERIFY, false);
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        options.opted.has[rule] = true;
    FuzzInput all, plain;
    input_load_with(&all, bytes, options);
    uint32_t usual = 0;
    for (uint32_t i = 0; i < all.diagnostics.list.count; i++)
        usual += !rule_is_opt_in(all.diagnostics.list.items[i].rule);
    if (usual != all.diagnostics.list.count) {
        input_load(&plain, bytes, options.parse.release, STAGE_VERIFY);
        if (diagnostics_count(&plain.diagnostics, SEVERITY_ERROR) !=
            diagnostics_count(&all.diagnostics, SEVERITY_ERROR))
            input_fail("-Wall changes the errors");
        input_free(&plain);
    }
    input_free(&all);
    return INPUT_KEPT;
}
