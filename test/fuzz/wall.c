/* The rules of -Wall never crash, and change no verdict. */
#include "test/fuzz/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    LoadOptions options = {.parse = {.threads = 1, .errors_shown = 1}, .stage = STAGE_VERIFY};
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        options.opted.has[rule] = true;
    FuzzInput all = {.source = source_from_text("fuzz.ll", (Text){(const char *)data, size})},
              plain;
    all.module = load_module(&all.source, &options, &all.diagnostics);
    uint32_t usual = 0;
    for (uint32_t i = 0; i < all.diagnostics.list.count; i++)
        usual += !rule_is_opt_in(all.diagnostics.list.items[i].rule);
    if (usual != all.diagnostics.list.count) {
        input_load(&plain, (Text){(const char *)data, size}, RELEASE_ANY, STAGE_VERIFY);
        if (diagnostics_count(&plain.diagnostics, SEVERITY_ERROR) !=
            diagnostics_count(&all.diagnostics, SEVERITY_ERROR))
            input_fail("-Wall changes the errors");
        input_free(&plain);
    }
    input_free(&all);
    return 0;
}
