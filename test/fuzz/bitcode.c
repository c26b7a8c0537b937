/* Any bytes are read as bitcode without a crash. A module that they give is verified and printed,
 * and if it is valid, the bitcode that it is written as is read again. */
#include "parser/bitcode/bitcode.h"
#include "ir/bitcode/write.h"
#include "ir/print/print.h"
#include "test/fuzz/input.h"
#include "verify/verify.h"

static bool discard(void *unused, Text piece) {
    (void)unused;
    (void)piece;
    return true;
}

static void read_again(const Buffer *written) {
    Source source = source_from_text("again.bc", buffer_text(written));
    Diagnostics diagnostics = {0};
    BitcodeInfo info;
    Module *m = bitcode_read(&source, 1, &info, &diagnostics);
    if (!m)
        input_fail(diagnostics.list.items->message);
    module_free(m);
    diagnostics_free(&diagnostics);
    source_free(&source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source = source_from_text("fuzz.bc", (Text){(const char *)data, size});
    Diagnostics diagnostics = {0};
    BitcodeInfo info;
    Buffer written = {0};
    Module *m = bitcode_read(&source, 1, &info, &diagnostics);
    if (!diagnostics_count(&diagnostics, SEVERITY_ERROR)) {
        verify_module(m, &(RuleSet){0}, 1, &diagnostics);
        bool is_valid = !diagnostics_count(&diagnostics, SEVERITY_ERROR);
        if (print_is_within_limits(m, m->release, &diagnostics))
            print_module(m, m->release, 1, discard, NULL);
        if (is_valid && bitcode_write(m, &written, &diagnostics))
            read_again(&written);
    }
    buffer_free(&written);
    module_free(m);
    diagnostics_free(&diagnostics);
    source_free(&source);
    return INPUT_KEPT;
}
