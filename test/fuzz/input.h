/* What the fuzz targets share. */
#ifndef TEST_FUZZ_INPUT_H
#define TEST_FUZZ_INPUT_H

#include "ir/module.h"

typedef struct {
    Source source;
    Module *module;
    Diagnostics findings;
} FuzzInput;

/* Parses the bytes, in the dialect that any number picks, and returns whether there is no error. */
bool input_parse(FuzzInput *input, Text bytes, size_t dialect);
void input_free(FuzzInput *input);
_Noreturn void input_fail(const char *why);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
