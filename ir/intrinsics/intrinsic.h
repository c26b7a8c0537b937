/* The table of intrinsics. It is constant data without pointers, so starting the program neither
 * initialises nor relocates it. A row of intrinsics.tsv has five columns:
 *
 *   name         after `llvm.`, without type suffixes
 *   first, last  the releases that define it so; `-` for no end, `x` for the provenance extension
 *   signature    results `:` parameters
 *   attributes   of the function, or after `N:` of the result (0) or a parameter (from 1);
 *                `default` is nocallback nofree nosync nounwind willreturn
 *
 * In a signature, a fixed type is spelt as in a mangled name. `any`, `anyint`, `anyfloat`,
 * `anyvector`, `anypointer` and `pointersN` are overloaded, and counted from 0. The others derive
 * from overloaded type N: sameN, wideN and narrowN (lanes of twice or half the bits), laneN, bitsN
 * (integer lanes), likeN/T (T in as many lanes), partN/K (a Kth of the lanes) and splitN/K (each
 * lane cut in K). */
#ifndef IR_INTRINSICS_INTRINSIC_H
#define IR_INTRINSICS_INTRINSIC_H

#include "ir/handles.h"
#include "ir/language/release.h"

/* Defines an enumerator for each name, for the row that is nearest to LLVM 22: `llvm.memcpy.inline`
 * is INTRINSIC_MEMCPY_INLINE. Generated from the table by the build. */
#include "intrinsic_ids.h"

/* The row of `release` with the longest name that `name` is or, if the row is overloaded, extends
 * by `.suffix`. The extension's release is RELEASE_NEVER. */
IntrinsicId intrinsic_find(Text name, unsigned release);
/* The name of LLVM 22 that a misspelt `llvm.*` stands for, without `llvm.`; or an empty text. */
Text intrinsic_nearest(Text name);
Text intrinsic_name(IntrinsicId intrinsic);
Text intrinsic_signature(IntrinsicId intrinsic);
Text intrinsic_attribute_words(IntrinsicId intrinsic);
Releases intrinsic_releases(IntrinsicId intrinsic);
bool intrinsic_is_overloaded(IntrinsicId intrinsic);

/* Where a function type departs from a row's signature. */
typedef struct {
    enum {
        SIGNATURE_FITS,
        SIGNATURE_RESULT,
        SIGNATURE_MEMBER,       /* of a struct that holds several results */
        SIGNATURE_MEMBER_COUNT, /* the result is not such a struct */
        SIGNATURE_PARAM,
        SIGNATURE_COUNT
    } fault;
    uint32_t place; /* the faulty parameter or member; for a count, how many there should be */
    Text wanted;    /* its word in the signature; for SIGNATURE_COUNT, `...` if more may follow */
    TypeId base;    /* the overloaded type that the word derives from, if it does */
} SignatureMatch;

/* If the type fits and `mangled` is not NULL, appends the full name that it calls for. */
SignatureMatch intrinsic_match(const Module *m, IntrinsicId intrinsic, TypeId function_type,
                               Buffer *mangled);

/* The attributes that LLVM gives a declaration, whatever was written. */
AttrListId intrinsic_attributes(Module *m, IntrinsicId intrinsic, TypeId function_type);

static inline bool intrinsic_is_provenance(uint32_t row) {
    return row == INTRINSIC_NOALIAS || row == INTRINSIC_NOALIAS_DECL ||
           row == INTRINSIC_PROVENANCE_NOALIAS || row == INTRINSIC_NOALIAS_ARG_GUARD ||
           row == INTRINSIC_NOALIAS_COPY_GUARD || row == INTRINSIC_EXPERIMENTAL_PTR_PROVENANCE;
}

#endif
