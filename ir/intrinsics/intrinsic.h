/* The table of intrinsics: what each release of LLVM says of each name. It is constant data without
 * pointers, so starting the program neither initialises nor relocates it. A row of intrinsics.tsv
 * holds for a run of releases, and has five columns:
 *
 *   name         after `llvm.`, without type suffixes
 *   first, last  the releases that define it so; `-` for no end, `x` for the provenance extension
 *   signature    results `:` parameters
 *   attributes   of the function, or after `N:` of the result (0) or a parameter (from 1);
 *                `default` is nocallback nofree nosync nounwind willreturn, or as many of them
 *                as the release gives by default
 *
 * A signature or attributes of `=` are those of the row above.
 *
 * In a signature, a fixed type is spelt as in a mangled name. `pointersN` and
 * `any[scalar|vector][int|float|pointer]` are overloaded, and counted from 0; a bare `anypointer`
 * is no vector. The others derive from overloaded type N: sameN, wideN and narrowN (lanes of twice
 * or half the bits), laneN, bitsN (integer lanes), likeN/T (T in as many lanes), partN/K (a Kth of
 * the lanes) and splitN/K (each lane cut in K).
 *
 * A typed pointer `pN` points to i8, and `pN/T` to T. `anypointer` may point to anything; in
 * `anypointer/T`, T is what the verifier or the back end expects. An opaque pointer fits whatever
 * the pointee, in every release.
 *
 * Among the attributes, `memory=` lists `ACCESS` (everywhere) or `ACCESS:PLACE,...` with `;`
 * between. Three words for a parameter are not attributes: with `comment=LABEL,SPELLER` LLVM prints
 * a comment before the argument, `default=VALUE` is what a call gets that leaves the argument out,
 * and `rangeset=LOW,HIGH,...` lists the closed ranges that the argument may be in. */
#ifndef IR_INTRINSICS_INTRINSIC_H
#define IR_INTRINSICS_INTRINSIC_H

#include "ir/language/release.h"
#include "ir/module.h"

/* Defines an enumerator for each name, whichever releases have it: `llvm.memcpy.inline` is
 * INTRINSIC_MEMCPY_INLINE. Generated from the table by the build. */
#include "intrinsic_ids.h"

/* In all of these, the extension's release is RELEASE_NEVER. */

/* What `release` takes a function called `name` for: the longest name in its table that `name` is
 * or, if that one is overloaded, extends by `.suffix`. None for an external function. */
IntrinsicId intrinsic_find(Text name, unsigned release);
/* The first and the last release that take `name` for an intrinsic. `first` is 0 if none does. */
Releases intrinsic_name_releases(Text name);
/* The releases that take `name` for another intrinsic than `release` does, or give it another
 * signature, other parameters that must be literals, or other ranges for them. */
ReleaseSet intrinsic_differences(Text name, unsigned release);
/* The name of `release` that a misspelt `llvm.*` stands for, without `llvm.`; or an empty text. */
Text intrinsic_nearest(Text name, unsigned release);
/* Offers to write that, with the suffixes of `name`, for the token at `loc`. */
void intrinsic_offer_guess(Diagnostic *diagnostic, Loc loc, Text name, Text nearest);

/* After `llvm.`, without suffixes. */
Text intrinsic_name(IntrinsicId intrinsic);
bool intrinsic_exists(IntrinsicId intrinsic, unsigned release);
/* The first and the last release that have it. A few are missing from one in between. */
Releases intrinsic_releases(IntrinsicId intrinsic);
/* The columns of the table; empty if the release lacks the intrinsic. */
Text intrinsic_signature(IntrinsicId intrinsic, unsigned release);
Text intrinsic_attribute_words(IntrinsicId intrinsic, unsigned release);
/* Finds the word for a parameter, counted from 0, that starts with `start`, and gives its rest. */
bool intrinsic_parameter_word(IntrinsicId intrinsic, unsigned release, uint32_t parameter,
                              const char *start, Text *rest);

/* Where a function type departs from a signature. */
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
    bool is_ambiguous; /* a suffix stands for a struct without a name; LLVM then appends a number */
} SignatureMatch;

/* Matches against a signature in the table's notation. If the type fits and `suffixes` is not NULL,
 * appends `.suffix` for each overloaded type. */
SignatureMatch signature_match(const Module *m, Text text, TypeId function_type, Buffer *suffixes);

/* The type of a word that is a fixed integer, float or pointer, or a vector of them. A pointer is
 * of the module's kind. */
TypeId signature_fixed_type(Module *m, Text word);

/* For a release that has the intrinsic. If the type fits and `mangled` is not NULL, appends the
 * full name that it calls for there. */
SignatureMatch intrinsic_match_in(const Module *m, IntrinsicId intrinsic, unsigned release,
                                  TypeId function_type, Buffer *mangled);
/* Whether the release has the intrinsic, and with this type. */
bool intrinsic_fits_in(const Module *m, IntrinsicId intrinsic, unsigned release,
                       TypeId function_type);
/* For a type that fits but for its pointees: the type with those that the release requires. An
 * overloaded pointer that nothing ties keeps its pointee, or if it is opaque gets i8. Pointers
 * inside an overloaded aggregate are left as they are. */
TypeId intrinsic_type_with_pointees(Module *m, IntrinsicId intrinsic, unsigned release,
                                    TypeId function_type);
/* The attributes that the release gives a declaration whose type fits, whatever was written. */
AttrListId intrinsic_attributes_in(Module *m, IntrinsicId intrinsic, unsigned release,
                                   TypeId function_type);

/* The release whose form an intrinsic has in the module: the module's own, or the extension's. */
unsigned intrinsic_form_release(const Module *m, IntrinsicId intrinsic);
/* intrinsic_match_in for that release. */
SignatureMatch intrinsic_match(const Module *m, IntrinsicId intrinsic, TypeId function_type,
                               Buffer *mangled);

static inline bool intrinsic_is_provenance(uint32_t row) {
    return row == INTRINSIC_NOALIAS || row == INTRINSIC_NOALIAS_DECL ||
           row == INTRINSIC_PROVENANCE_NOALIAS || row == INTRINSIC_NOALIAS_ARG_GUARD ||
           row == INTRINSIC_NOALIAS_COPY_GUARD || row == INTRINSIC_EXPERIMENTAL_PTR_PROVENANCE;
}

/* Whether the table gives any argument of the intrinsic a comment in `release`. */
bool intrinsic_has_comments(IntrinsicId intrinsic, unsigned release);

/* Appends the comment for an argument, with its marks and a space. False if it has none, or one
 * without a label, such as that of llvm.is.fpclass, which is for the printer to spell. */
bool intrinsic_argument_comment(const Module *m, const Inst *call, uint32_t argument,
                                unsigned release, Buffer *out);

/* Through aliases, a short text can make a type whose spelling has no end in sight. The spelling is
 * cut short once the buffer holds more than this. */
enum { MOST_MANGLED_BYTES = 1 << 16 };

/* Appends it, without the dot. Returns false if other types are spelt the same, which is so where
 * it holds a struct without a name. */
bool mangle_type(Buffer *out, const Module *m, TypeId id);

#endif
