/* Whatever parses can be printed; whatever is accepted prints, parses again and is equal. */
#include "ir/print/print.h"
#include "test/fuzz/input.h"
#include "tools/commands/round_trip.h"
#include "verify/verify.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput input;
    Diagnostics faults = {0};
    Buffer unverified = {0};
    if (input_parse(&input, (Text){(const char *)data, size}, size)) {
        verify_module(input.module, &(RuleSet){0}, 1, &input.findings);
        if (diagnostics_count(&input.findings, SEVERITY_ERROR))
            print_module_to_buffer(input.module, &unverified);
        else
            roundtrip_module(input.module, print_module_to_buffer, &faults);
    }
    if (faults.list.count)
        input_fail(faults.list.items->message);
    diagnostics_free(&faults);
    buffer_free(&unverified);
    input_free(&input);
    return 0;
}
