/* The table of intrinsics: names, signatures and attributes. It is constant data without pointers,
 * so starting the program neither initialises nor relocates it. */
#ifndef IR_INTRINSIC_H
#define IR_INTRINSIC_H

#include "ir/handles.h"
#include "ir/release.h"

/* Defines an enumerator for each row, the full-restrict intrinsics included: `llvm.memcpy.inline`
 * is INTRINSIC_MEMCPY_INLINE. INTRINSIC_NONE is 0. Generated from the table by the build. */
#include "intrinsic_ids.h"

/* The row with the longest name that `name` is or, if the row is overloaded, extends by `.suffix`.
 * None if there is no such row in a release that `dialect` reads. */
IntrinsicId intrinsic_find(Text name, Dialect dialect);

/* Without type suffixes. */
Text intrinsic_name(IntrinsicId intrinsic);

/* Where a function type departs from a row's signature. */
typedef struct {
    enum { SIGNATURE_FITS, SIGNATURE_RESULT, SIGNATURE_PARAM, SIGNATURE_COUNT } fault;
    uint32_t param;
} SignatureMatch;

/* If the type fits and `mangled` is not NULL, appends the full name that it calls for. */
SignatureMatch intrinsic_match(const Module *m, IntrinsicId intrinsic, TypeId function_type,
                               Buffer *mangled);

#endif
