/* Formatting keeps the module, and changes nothing the second time. */
#include "ir/compare/compare.h"
#include "test/fuzz/input.h"
#include "tools/fmt/layout.h"

static void check_layout(const FuzzInput *input, unsigned release) {
    Buffer once = {0}, twice = {0};
    FuzzInput tidy;
    layout_tidy(&input->source, &once);
    if (!input_load(&tidy, buffer_text(&once), release, STAGE_PARSE))
        input_fail("the tidy text does not parse");
    Differences differences = modules_compare(input->module, tidy.module, false);
    if (differences.list.count)
        input_fail(differences.list.items->message);
    layout_tidy(&tidy.source, &twice);
    if (!text_equal(buffer_text(&once), buffer_text(&twice)))
        input_fail("the second pass changes the text");
    differences_free(&differences);
    input_free(&tidy);
    buffer_free(&once);
    buffer_free(&twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput input;
    Text bytes = {(const char *)data, size};
    unsigned release = input_release_for(bytes);
    bool is_loaded = input_load(&input, bytes, release, STAGE_PARSE);
    if (is_loaded)
        check_layout(&input, release);
    input_free(&input);
    return is_loaded ? INPUT_KEPT : INPUT_DISCARDED;
}
