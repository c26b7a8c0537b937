/* What is known of a run-time function from its name alone. */
#ifndef IR_ANALYSIS_LIBRARY_H
#define IR_ANALYSIS_LIBRARY_H

#include "ir/module.h"

typedef enum {
    LIBRARY_PLAIN,
    LIBRARY_STATEFUL, /* it does input or output, or changes other state of the library */
    LIBRARY_PRINT,
    LIBRARY_SCAN,
    LIBRARY_COPY,
    LIBRARY_MOVE,
    LIBRARY_FILL,
    LIBRARY_ALLOCATE, /* as many bytes as the product of its arguments */
    LIBRARY_FREE,     /* its first argument */
    LIBRARY_REALLOCATE,
    LIBRARY_DELETE, /* C++'s operator delete */
    LIBRARY_EXIT,   /* it neither returns nor throws */
    LIBRARY_THROW,
    LIBRARY_RETURNS_TWICE,
} LibraryRole;

/* The letters of library.def. */
enum {
    PARAM_STRING = 's',
    PARAM_FORMAT = 'f',
    PARAM_READ = 'r',
    PARAM_WRITTEN = 'w',
    PARAM_MAYBE_WRITTEN = 'm',
    PARAM_INTEGER = 'i'
};

typedef struct {
    const char *name;
    LibraryRole role;
    const char *parameters;
} LibraryFunction;

/* NULL if library.def has no such row. */
const LibraryFunction *library_find(Text name);

/* Whether the attributes of a call, of its callee and of its caller allow the callee's name to mean
 * the C library's function. */
bool library_allows_builtin(const Module *m, const Global *caller, const Inst *call,
                            const Global *callee);

/* Whether a call of `callee`, a declaration with the name of `library`, really calls that function.
 * The attributes must allow it, and the number of fixed parameters must be the library's. A
 * variadic function may also be declared without `...`, if its leading parameters match. */
bool library_is_called(const Module *m, const Global *caller, const Inst *call,
                       const Global *callee, const LibraryFunction *library);

/* Whether it surely writes memory that the module cannot name, such as a stream or the state of the
 * allocator. */
bool library_changes_state(const LibraryFunction *function);

static inline bool library_is(const LibraryFunction *function, LibraryRole role) {
    return function && function->role == role;
}

#endif
