/* What follows from a target triple in each release. */
#ifndef IR_TARGET_TARGET_H
#define IR_TARGET_TARGET_H

#include "ir/module.h"

/* The data layout that `release` gives this target. It is empty if the release has none for it.
 * The caller frees it. */
Buffer target_data_layout(const Triple *triple, unsigned release);

/* Whether programs have the usual C library, in which an `int` has 32 bits. They do not on GPUs,
 * under BPF or on 16-bit processors. */
bool target_has_c_library(const Triple *triple);

/* The C types of a target. A field is 0 where it is not known, and nothing may be assumed then. */
typedef struct {
    uint8_t int_bits, long_bits;
    uint8_t pointer_bits; /* also of size_t and ptrdiff_t */
    TypeId long_double;
    /* Clang may pass an extra, undefined integer before an argument, to align its registers. */
    bool pads_arguments;
} CTypes;

CTypes target_c_types(const Triple *triple);

/* PowerPC once gave the format of `long double` in the module flag "float-abi". Later releases have
 * the flag "long-double-type" for it, and use "float-abi" for the calling convention. */

/* Whether this value of "float-abi" has the older meaning. */
bool flag_gives_long_double(const Module *m, Value float_abi);
/* The value of "long-double-type" that says the same. */
const char *long_double_type_of_abi(Text float_abi);
/* The other way. NULL if the module is not for PowerPC, or "float-abi" cannot name the type. */
const char *long_double_abi_of_type(const Module *m, Text type);

/* `name` follows `llvm.`. ARCH_UNKNOWN for an intrinsic of all targets. */
Arch arch_of_intrinsic(Text name);

#endif
