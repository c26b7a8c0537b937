/* Parsing in stretches gives what each of the serial ways gives. */
#include "test/fuzz/input.h"
#include "test/ways/ways.h"

/* Starting threads costs more than a run. One thread goes through the same workers and merge, so
 * most runs take that way. */
static Way parallel_way(size_t number) {
    enum { RUNS_FOR_EACH_WITH_THREADS = 32 };
    if (number % RUNS_FOR_EACH_WITH_THREADS)
        return WAY_ENTITIES;
    return number / RUNS_FOR_EACH_WITH_THREADS % 2 ? WAY_THREADS : WAY_STRETCHES;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source = source_from_text("fuzz.ll", (Text){(const char *)data, size});
    Way serial = (Way)(size % WAY_ENTITIES), parallel = parallel_way(size);
    Buffer one = way_read(serial, &source, input_release(size));
    Buffer other = way_read(parallel, &source, input_release(size));
    if (!text_equal(buffer_text(&one), buffer_text(&other)))
        input_fail("a serial and a parallel way differ");
    buffer_free(&one);
    buffer_free(&other);
    source_free(&source);
    return 0;
}
