/* What is known of a run-time function from its name alone. */
#ifndef IR_ANALYSIS_LIBRARY_H
#define IR_ANALYSIS_LIBRARY_H

#include "ir/support/text.h"

typedef enum {
    LIBRARY_PLAIN,
    LIBRARY_PRINT,
    LIBRARY_SCAN,
    LIBRARY_COPY,
    LIBRARY_MOVE,
    LIBRARY_FILL,
    LIBRARY_ALLOCATE, /* as many bytes as the product of its arguments */
    LIBRARY_FREE,     /* its first argument */
    LIBRARY_EXIT,     /* it neither returns nor throws */
    LIBRARY_THROW,
    LIBRARY_RETURNS_TWICE,
} LibraryRole;

/* The letters of library.def. */
enum { PARAM_STRING = 's', PARAM_FORMAT = 'f', PARAM_WRITTEN = 'w', PARAM_MAYBE_WRITTEN = 'm' };

typedef struct {
    const char *name;
    LibraryRole role;
    const char *parameters;
} LibraryFunction;

/* NULL if library.def has no such row. */
const LibraryFunction *library_find(Text name);

static inline bool library_is(const LibraryFunction *function, LibraryRole role) {
    return function && function->role == role;
}

#endif
