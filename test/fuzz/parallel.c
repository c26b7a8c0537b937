/* Parsing in stretches, with phrases or without the shortcuts gives what the usual way gives. */
#include "test/fuzz/input.h"
#include "test/ways/ways.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source = source_from_text("fuzz.ll", (Text){(const char *)data, size});
    /* Starting threads costs more than a run. One thread goes through the same workers and merge,
     * so most runs take that way. */
    enum { RUNS_FOR_EACH_WITH_THREADS = 16 };
    const char *way =
        ways_disagreement(&source, input_release(size), size % RUNS_FOR_EACH_WITH_THREADS == 0);
    if (way)
        input_fail(way);
    source_free(&source);
    return 0;
}
