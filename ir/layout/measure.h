/* The sizes, alignments and other traits of types. */
#ifndef IR_LAYOUT_MEASURE_H
#define IR_LAYOUT_MEASURE_H

#include "ir/language/release.h"

#include <limits.h>

/* Fills in the traits, size and alignments of `type` and of all within it, in time linear in the
 * types not measured before and without recursion. Returns whether it is sized. A type that holds a
 * struct with no body yet gets its traits, but is measured again once that struct has one. */
bool type_measure(Module *m, TypeId type);
/* Measures every type for good. Once the parser has called it, readers just look at the record. */
void types_measure_all(Module *m);

/* Of a measured type: the bytes between neighbours in an array. */
uint64_t type_alloc_size(const Module *m, TypeId type);

/* Of a measured struct: the offset of a member, in bytes. */
uint64_t type_member_offset(const Module *m, TypeId type, uint32_t index);

static inline uint64_t bytes_for_bits(uint64_t bits) {
    return bits / CHAR_BIT + (bits % CHAR_BIT != 0);
}

/* What a type holds by value: the members of a struct, or the one element of an array or vector.
 * None past the last. */
TypeId type_part(const Module *m, TypeId type, uint32_t index);

/* The same, and also the parameters and result of a function type and the types of a target type.
 */
TypeId type_contained(const Module *m, TypeId type, uint32_t index);

#endif
