/* The 32-bit handles by which parts of a module refer to each other. Each is its own struct, so
 * that mixing two is a compile error. In all of them 0 means none. */
#ifndef IR_HANDLES_H
#define IR_HANDLES_H

#include "ir/support/source.h"

typedef struct Module Module;

/* clang-format off */
typedef struct { uint32_t id; } StrId;
typedef struct { uint32_t id; } TypeId;
typedef struct { uint32_t id; } AttrSetId;
typedef struct { uint32_t id; } AttrListId;
typedef struct { uint32_t id; } ComdatId;
typedef struct { uint32_t id; } IntrinsicId;
/* clang-format on */

/* What the user called something: a string, the number of `%10`, or nothing. A number serves
 * messages only (the printer numbers afresh), so a huge one saturates. */
typedef struct {
    uint32_t id;
} Name;

#define NAME_NUMBERED 0x80000000U

static inline Name name_from_string(StrId string) {
    return (Name){string.id};
}

static inline Name name_from_number(uint64_t number) {
    return (Name){number < NAME_NUMBERED ? NAME_NUMBERED | (uint32_t)number : UINT32_MAX};
}

/* None if the name is a number. */
static inline StrId name_string(Name name) {
    return (StrId){name.id & NAME_NUMBERED ? 0 : name.id};
}

/* Any operand, of an instruction, a constant or a metadata node: a kind and an index. Everything
 * is interned, so two values are the same exactly if their ids are. */
typedef struct {
    uint32_t id;
} Value;

typedef enum {
    VALUE_NONE,       /* absent; `null` in metadata */
    VALUE_CONSTANT,   /* in Module.constants */
    VALUE_GLOBAL,     /* in Module.globals */
    VALUE_ARGUMENT,   /* in Module.arguments */
    VALUE_INST,       /* in Module.insts */
    VALUE_BLOCK,      /* in Module.blocks */
    VALUE_NODE,       /* in Module.nodes */
    VALUE_STRING,     /* a metadata string; the index is a StrId */
    VALUE_NUMBER,     /* a plain number in a metadata field; the index is the number */
    VALUE_BIG_NUMBER, /* one too large for that; the index is that of an i64 constant */
    VALUE_BROKEN,     /* an error was reported here; the index is the TypeId it should have had */
    VALUE_FORWARD,    /* a local that is not defined yet; never leaves the parser */
} ValueKind;

enum { VALUE_KIND_BITS = 4 };

#define NO_VALUE ((Value){0})

static inline Value value_make(ValueKind kind, uint32_t index) {
    return (Value){index << VALUE_KIND_BITS | (uint32_t)kind};
}

static inline ValueKind value_kind(Value value) {
    return (ValueKind)(value.id & ((1U << VALUE_KIND_BITS) - 1));
}

static inline uint32_t value_index(Value value) {
    return value.id >> VALUE_KIND_BITS;
}

/* A constant in LLVM's sense, which includes the address of a global. */
static inline bool value_is_constant(Value value) {
    return value_kind(value) == VALUE_CONSTANT || value_kind(value) == VALUE_GLOBAL;
}

static inline bool value_is_local(Value value) {
    return value_kind(value) >= VALUE_ARGUMENT && value_kind(value) <= VALUE_BLOCK;
}

typedef VECTOR(Value) ValueVector;
typedef VECTOR(TypeId) TypeVector;

/* An alignment as its logarithm plus one, so that 0 means that none was given. */
typedef uint8_t Align;

static inline Align align_from_bytes(uint64_t bytes) {
    return bytes ? (Align)(__builtin_ctzll(bytes) + 1) : 0;
}

static inline uint64_t align_bytes(Align align) {
    return align ? (uint64_t)1 << (align - 1) : 0;
}

#endif
