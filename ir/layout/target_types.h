/* The target types that LLVM knows: their parameters, layouts and traits. */
#ifndef IR_LAYOUT_TARGET_TYPES_H
#define IR_LAYOUT_TARGET_TYPES_H

#include "ir/language/releases.h"
#include "ir/type.h"

typedef enum {
    LAID_OUT_NOT_AT_ALL,
    LAID_OUT_AS_POINTER,
    LAID_OUT_AS_INTEGER,    /* of `bits` */
    LAID_OUT_AS_VECTOR,     /* of `bits` */
    LAID_OUT_AS_TUPLE,      /* its type, of at least `bits`, as often as its integer says */
    LAID_OUT_AS_PADDING,    /* as many bytes as its integer says */
    LAID_OUT_AS_SPIRV_TYPE, /* as its integers say */
} TargetLayout;

/* The parameters that a type must have. */
typedef struct {
    uint32_t types, least_integers, most_integers;
    const char *description;
} TargetShape;

typedef struct {
    const char *name; /* a prefix, if it ends in a dot */
    TargetLayout layout;
    uint32_t bits;
    uint8_t traits;
    const TargetShape *shape; /* NULL if any will do */
    Releases releases;
} TargetType;

/* A name that the module's release does not know gets a row without layout. */
const TargetType *target_type_row(const Module *m, const Type *type);

/* The releases that give the type other properties than the module's release does. */
ReleaseSet target_type_differences(const Module *m, TypeId type);
/* The releases that know the type. */
ReleaseSet target_type_releases(const Module *m, TypeId type);

/* NULL if the parameters of a target type suit its name, else what they should be. */
const char *target_type_fault(const Module *m, TypeId id);

#endif
