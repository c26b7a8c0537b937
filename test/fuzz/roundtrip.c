/* Whatever parses can be printed; whatever is accepted prints, parses again and is equal. */
#include "ir/print/print.h"
#include "test/fuzz/input.h"
#include "tools/commands/commands.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput input;
    Diagnostics faults = {0};
    Buffer unverified = {0};
    bool is_verified = size % 4 != 0;
    Text text = {(const char *)data, size};
    bool is_loaded =
        input_load(&input, text, input_release_for(text), is_verified ? STAGE_VERIFY : STAGE_PARSE);
    if (is_loaded) {
        if (is_verified && !input_may_change_program_space(input.module))
            roundtrip_module(input.module, print_module_to_buffer, &faults);
        else
            print_module_to_buffer(input.module, &unverified);
    }
    if (faults.list.count)
        input_fail(faults.list.items->message);
    diagnostics_free(&faults);
    buffer_free(&unverified);
    input_free(&input);
    return is_loaded ? INPUT_KEPT : INPUT_DISCARDED;
}
