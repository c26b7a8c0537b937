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

/* What a target returns. One that tests valid modules keeps no other input for further mutation,
 * because nearly all mutations of such an input would be invalid too. */
enum { INPUT_KEPT = 0, INPUT_DISCARDED = -1 };

/* One of all releases. */
unsigned input_any_release(size_t number);
/* The release that a `--llvm=N` in the text names, or else RELEASE_ANY or one that reads its kind
 * of pointer. */
unsigned input_release_for(Text bytes);

/* LLVM 7 does not write the address space of a call. So it cannot read its own print of a module
 * whose data layout may have changed that space below the call, and no print can do better. */
bool input_may_change_program_space(const Module *m);

LoadOptions input_options(unsigned release, Stage stage, bool is_fragment);
/* These take the bytes through a stage, and return whether there is no error. */
bool input_load_with(FuzzInput *input, Text bytes, LoadOptions options);
bool input_load(FuzzInput *input, Text bytes, unsigned release, Stage stage);
void input_free(FuzzInput *input);
_Noreturn void input_fail(const char *why);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
