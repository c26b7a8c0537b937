/* Looks a name up in library.def. */
#include "ir/analysis/library.h"

#include "ir/support/vector.h"

static const LibraryFunction functions[] = {
#define LIBRARY(name, role, parameters) {name, LIBRARY_##role, parameters},
#include "ir/analysis/library.def"
#undef LIBRARY
};

static int compare_name(const void *key, const void *row) {
    const Text *name = key;
    const char *other = ((const LibraryFunction *)row)->name;
    size_t size = strlen(other);
    int order = memcmp(name->bytes, other, name->size < size ? name->size : size);
    return order ? order : (name->size > size) - (name->size < size);
}

const LibraryFunction *library_find(Text name) {
    if (!name.size)
        return NULL;
    return bsearch(&name, functions, COUNT_OF(functions), sizeof *functions, compare_name);
}
