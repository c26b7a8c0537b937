/* A valid module converts to text that the release reads, or is refused with an error. */
#include "tools/convert.h"
#include "test/fuzz/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    unsigned release = input_any_release(size);
    ConvertOptions options = {.release = release, .threads = 1};
    FuzzInput input, again;
    Source text;
    Text bytes = {(const char *)data, size};
    bool is_loaded = input_load(&input, bytes, input_release_for(bytes), STAGE_VERIFY);
    if (is_loaded) {
        if (convert_to_text(input.module, &options, &text, &input.diagnostics)) {
            if (!input_load(&again, (Text){text.bytes, text.size}, release, STAGE_VERIFY))
                input_fail(again.diagnostics.list.items->message);
            input_free(&again);
            source_free(&text);
        } else if (!diagnostics_count(&input.diagnostics, SEVERITY_ERROR)) {
            input_fail("the conversion fails in silence");
        }
    }
    input_free(&input);
    return is_loaded ? INPUT_KEPT : INPUT_DISCARDED;
}
