/* What the fuzz targets share. Each takes its settings from the size of the input, so that an input
 * is a plain .ll file. */
#ifndef TEST_FUZZ_INPUT_H
#define TEST_FUZZ_INPUT_H

#include "tools/load.h"

typedef struct {
    Source source;
    Module *module;
    Diagnostics diagnostics;
} FuzzInput;

/* The release, or RELEASE_ANY, that any number picks. */
unsigned input_release(size_t number);
/* Takes the bytes through `stage`, and returns whether there is no error. */
bool input_load(FuzzInput *input, Text bytes, unsigned release, Stage stage);
void input_free(FuzzInput *input);
_Noreturn void input_fail(const char *why);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
