/* Makes the pointers of a typed module opaque. Adding pointee types shares some of the parts. */
#ifndef IR_TRANSFORM_OPAQUE_POINTERS_H
#define IR_TRANSFORM_OPAQUE_POINTERS_H

#include "ir/edit.h"

/* For a valid module with typed pointers. Attributes then say what pointee types said, the casts
 * between pointee types are gone, and intrinsics have the names for their new types. */
void remove_pointee_types(Module *m);

/* Replaces each bitcast instruction that changes nothing but a pointee type by its operand. */
void fold_pointer_casts(Edit *edit);

/* The argument of an intrinsic whose 'elementtype' is part of the operation, or -1. */
int element_typed_argument(uint32_t intrinsic);
/* Gives 'elementtype' to that argument of a call, or to the indirect arguments of inline asm, from
 * their pointee types. Returns whether any lacked it. */
bool add_element_types(Module *m, Value call);

/* The name that `release` gives an intrinsic of this type, which no other global has unless it is a
 * function of that type. None if the type does not fit. */
StrId available_intrinsic_name(Module *m, IntrinsicId intrinsic, unsigned release, TypeId type);
/* Names each intrinsic for its type, and merges those that get the same name. */
void rename_intrinsics(Edit *edit, unsigned release);

/* The pointee type of a pointer, or of the lanes of a vector of pointers; else none. */
static inline TypeId lane_pointee(const Module *m, TypeId type) {
    return type_pointee(m, type_scalar(m, type));
}

/* The attribute that names the type which a parameter points to, or NULL. */
const Attr *pointee_attribute(const Module *m, AttrSetId set);

#endif
