/* Parsing in chunks gives the same result as each serial mode. */
#include "test/fuzz/input.h"
#include "test/parser/parse_modes.h"

/* Starting threads costs more than a run. One thread goes through the same workers and merge, so
 * most runs use that mode. */
static ParseMode parallel_mode(size_t number) {
    enum { RUNS_FOR_EACH_WITH_THREADS = 32 };
    if (number % RUNS_FOR_EACH_WITH_THREADS)
        return number / 2 % 2 ? PARSE_ENTITIES : PARSE_IN_TURNS;
    return number / RUNS_FOR_EACH_WITH_THREADS % 2 ? PARSE_THREADS : PARSE_CHUNKS;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source = source_from_text("fuzz.ll", (Text){(const char *)data, size});
    ParseMode serial = (ParseMode)(size % PARSE_ENTITIES), parallel = parallel_mode(size);
    unsigned release = input_release_for(source_whole(&source));
    ParseTestHooks hooks;
    Buffer one = parse_and_describe(serial, &source, release, &hooks);
    Buffer other = parse_and_describe(parallel, &source, release, &hooks);
    if (!text_equal(buffer_text(&one), buffer_text(&other)))
        input_fail("a serial and a parallel mode differ");
    buffer_free(&one);
    buffer_free(&other);
    source_free(&source);
    /* What threads cover depends on their timing, and must not steer the run. */
    return parse_modes[parallel].threads == 1 ? INPUT_KEPT : INPUT_DISCARDED;
}
