/* Types. All but named structs are interned, and a type's parts exist before it does, except for
 * the members of a named struct. The predicates are in module.h. */
#ifndef IR_TYPE_H
#define IR_TYPE_H

#include "ir/language/release.h"

typedef enum {
    TYPE_BROKEN, /* only type 0, which represents a type that had an error */
#define SIMPLE_TYPE(id, ...) TYPE_##id,
#include "ir/language/types.def"
#undef SIMPLE_TYPE
    TYPE_INTEGER,
    TYPE_BYTE,
    TYPE_POINTER,
    TYPE_VECTOR,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_FUNCTION,
    TYPE_TARGET,
} TypeKind;

enum {
    TYPE_MAX_BITS = 1 << 23,
    TYPE_OLD_MAX_BITS = (1 << 24) - 1,
    TYPE_MAX_ADDRESS_SPACE = (1 << 24) - 1
};

/* Fixed ids: a simple type's is its kind, and these follow. */
#define TYPE_OF(kind) ((TypeId){kind})
#define NO_TYPE TYPE_OF(TYPE_BROKEN)
enum { ID_I1 = TYPE_INTEGER, ID_I8, ID_I16, ID_I32, ID_I64, ID_PTR };
#define I1 TYPE_OF(ID_I1)
#define I8 TYPE_OF(ID_I8)
#define I16 TYPE_OF(ID_I16)
#define I32 TYPE_OF(ID_I32)
#define I64 TYPE_OF(ID_I64)
#define PTR TYPE_OF(ID_PTR)

/* What was written. */
enum {
    TYPE_PACKED = 1 << 0,
    TYPE_VARARG = 1 << 1,
    TYPE_SCALABLE = 1 << 2,
    TYPE_NAMED = 1 << 3,   /* a struct defined as %name or %N */
    TYPE_OPAQUE = 1 << 4,  /* a named struct with no body, or none yet */
    TYPE_UNKNOWN = 1 << 5, /* a named struct that a fragment does not define */
};

/* What follows from it; see type_measure. */
enum {
    TRAIT_MEASURED = 1 << 0,
    TRAIT_SIZED = 1 << 1,
    TRAIT_HOLDS_SCALABLE = 1 << 2, /* is or holds a scalable vector or scalable target type */
    TRAIT_NOT_GLOBAL = 1 << 3,     /* is or holds a target type that no global may have */
    TRAIT_NOT_LOCAL = 1 << 4,      /* is or holds a target type that no alloca may have */
    TRAIT_ZERO_TARGET = 1 << 5,    /* a target type that has a zeroinitializer */
    TRAIT_TOKEN_LIKE = 1 << 6,     /* token, or a target type that behaves like it */
    TRAIT_BROKEN = 1 << 7,         /* is or holds a named struct that had an error */
};

typedef struct {
    uint8_t kind, flags, traits;
    Align abi_align, preferred_align;
    /* Of a vector or array; the result of a function; the pointee of a typed pointer. */
    TypeId element;
    Name name;      /* of a named struct or a target type */
    uint64_t count; /* bits, address space, lanes or elements; the integers of a target type */
    /* In Module.type_members: fields, parameters, or a target type's types. The integers of a
     * target type follow them there, outside the span, each in the id of a TypeId. */
    Span members;
    /* As the data layout has it; the minimum for a scalable type. Before the type is measured for
     * good, measure.c may keep here the id of a struct whose body it awaits. */
    uint64_t size_bits;
    Loc loc; /* of a named struct: its definition, or until then its first mention */
} Type;

/* The spelling of a simple type. */
const char *type_kind_spelling(TypeKind kind);
Releases type_kind_releases(TypeKind kind);

/* These check nothing, and `members` must not point into the module. */
void types_initialize(Module *m);
TypeId type_integer(Module *m, uint32_t bits);
TypeId type_byte(Module *m, uint32_t bits);
TypeId type_pointer(Module *m, uint32_t address_space); /* opaque */
TypeId type_typed_pointer(Module *m, TypeId pointee, uint32_t address_space);
TypeId type_vector(Module *m, TypeId element, uint32_t lanes, bool scalable);
TypeId type_array(Module *m, TypeId element, uint64_t count);
TypeId type_struct(Module *m, const TypeId *members, uint32_t count, bool packed);
TypeId type_function(Module *m, TypeId result, const TypeId *params, uint32_t count, bool vararg);
/* `members` holds `types` types and then `integers` integers. */
TypeId type_target(Module *m, StrId name, const TypeId *members, uint32_t types, uint32_t integers);
/* Any type but a named struct. `stored` counts the members and the integers of a target type. */
TypeId type_intern(Module *m, Type shape, const TypeId *members, uint32_t stored);
TypeId type_named_struct(Module *m, Name name, Loc loc);
void type_set_body(Module *m, TypeId named, const TypeId *members, uint32_t count, bool packed);

/* `element`, or a vector of it if `shape` is a vector, with as many lanes. */
TypeId type_like(Module *m, TypeId shape, TypeId element);

/* The bits of an integer, byte or float type or a vector of them (the minimum if scalable), else
 * 0. It needs no data layout. */
uint64_t type_primitive_bits(const Module *m, TypeId type);

/* Whether the two are both scalars, or vectors of the same length. */
bool type_same_shape(const Module *m, TypeId a, TypeId b);

/* The type of member `index` of a struct, array or vector, or none if there is no such member. */
TypeId type_member_at(const Module *m, TypeId aggregate, uint64_t index);

#endif
