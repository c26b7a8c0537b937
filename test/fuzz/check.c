/* Any bytes are checked, and their findings shown, without a crash. */
#include "test/fuzz/input.h"
#include "tools/cli/directives.h"
#include "tools/report/formats.h"
#include "verify/verify.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FuzzInput input;
    Buffer out = {0};
    input_parse(&input, (Text){(const char *)data, size}, size);
    verify_module(input.module, &(RuleSet){0}, 1, &input.findings);
    findings_settle(&input.source, &input.findings);
    Presenter presenter =
        presenter_start(&input.source, (Format)(size % (FORMAT_GITHUB + 1)), false, &out);
    for (uint32_t i = 0; i < input.findings.list.count; i++)
        present(&presenter, &input.findings.list.items[i]);
    presenter_free(&presenter);
    buffer_free(&out);
    input_free(&input);
    return 0;
}
