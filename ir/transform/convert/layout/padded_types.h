/* For each type, one that lies in memory under the new layout as that type did under the old. */
#ifndef IR_TRANSFORM_CONVERT_LAYOUT_PADDED_TYPES_H
#define IR_TRANSFORM_CONVERT_LAYOUT_PADDED_TYPES_H

#include "ir/module.h"

typedef struct {
    uint64_t size; /* with its padding */
    Align abi_align, preferred_align;
    bool is_fixed;         /* it has a size, which is not scalable */
    TypeId padded;         /* none until it is asked for; the type itself if nothing in it moves */
    uint32_t first_member; /* of a struct, in PaddedTypes.members */
} OldType;

/* Where a member of a struct was, and which member of the padded struct it is. */
typedef struct {
    uint64_t offset;
    uint32_t index;
} PaddedMember;

typedef struct {
    Module *m;
    VECTOR(OldType) old; /* by TypeId */
    VECTOR(PaddedMember) members;
    Map struct_names; /* by StrId: whether a struct has it. Made when it is first needed */
} PaddedTypes;

/* Remembers the measures that the types have now. */
PaddedTypes padded_types_start(Module *m);
void padded_types_free(PaddedTypes *p);

/* These are for after the module has been measured anew. */

/* A struct becomes a packed one with arrays of bytes between its members. An integer whose size
 * changes becomes an array of bytes, and such a vector an array of its lanes. */
TypeId padded_type(PaddedTypes *p, TypeId type);
/* The same bytes as a constant of the padded type; none if they cannot be written so. */
Value padded_constant(PaddedTypes *p, Value constant);

static inline PaddedMember padded_member(const PaddedTypes *p, TypeId type, uint32_t member) {
    return p->members.items[p->old.items[type.id].first_member + member];
}

#endif
