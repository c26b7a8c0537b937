/* Constants, interned in LLVM's canonical form: an aggregate of zeros is CONST_ZERO, one of undef
 * or poison alone is that, an array of literal bytes is CONST_BYTES and a vector of equal lanes is
 * CONST_SPLAT. A constant's operands always exist before it does. */
#ifndef IR_CONSTANT_H
#define IR_CONSTANT_H

#include "ir/language/opcode.h"
#include "ir/numbers/float.h"

typedef enum {
    CONST_INT,        /* bits, zero-extended; for an integer or byte type of at most 64 bits */
    CONST_WIDE_INT,   /* limbs: the signed value, lowest first, with no redundant sign limb */
    CONST_FLOAT,      /* bits */
    CONST_WIDE_FLOAT, /* limbs: low, high */
    CONST_ZERO,       /* null, none or zeroinitializer, as the type has it */
    CONST_UNDEF,
    CONST_POISON,
    CONST_UNKNOWN_PROVENANCE,
    CONST_BYTES, /* bytes */
    /* The others have operands. */
    CONST_AGGREGATE,
    CONST_SPLAT,
    /* The operands of its opcode. With FLAG_INRANGE, two integers follow: the bounds. */
    CONST_EXPR,
    CONST_BLOCKADDRESS,         /* function, block */
    CONST_DSO_LOCAL_EQUIVALENT, /* function */
    CONST_NO_CFI,               /* function */
    CONST_PTRAUTH, /* pointer, key, discriminator, address discriminator, deactivation symbol */
    /* Two VALUE_STRINGs: the code and the constraints. No constant to LLVM, and only a callee. */
    CONST_INLINE_ASM,
} ConstantKind;

enum { INRANGE_BOUNDS = 2, PTRAUTH_LEAST_OPERANDS = 2 };
enum { ASM_SIDEEFFECT = 1, ASM_ALIGNSTACK = 2, ASM_INTELDIALECT = 4, ASM_UNWIND = 8 };

typedef struct {
    uint8_t kind, opcode;
    /* A comparison's predicate. For getelementptr: the operand that LLVM 18's `inrange` marks. */
    uint16_t detail;
    uint32_t flags; /* FLAG_* or ASM_* */
    TypeId type;
    TypeId element_type; /* getelementptr; the function type of inline asm */
    union {
        uint64_t bits;
        Span limbs;    /* in Module.limbs */
        Span operands; /* in Module.constant_operands */
        StrId bytes;
    };
} Constant;

/* These check nothing, and `operands` must not point into the module. */

/* `value` cut or sign-extended to the width of `type`. */
Value constant_integer(Module *m, TypeId type, int64_t value);
Value constant_from_limbs(Module *m, ConstantKind kind, TypeId type, const uint64_t *limbs,
                          uint32_t count);
Value constant_float(Module *m, TypeId type, FloatBits bits);
/* Zero of any type that has one. */
Value constant_zero(Module *m, TypeId type);
/* CONST_UNDEF, CONST_POISON or CONST_UNKNOWN_PROVENANCE. */
Value constant_simple(Module *m, ConstantKind kind, TypeId type);
Value constant_bytes(Module *m, TypeId type, StrId bytes);
Value constant_aggregate(Module *m, TypeId type, const Value *elements, uint32_t count);
Value constant_splat(Module *m, TypeId type, Value lane);
/* Any kind with operands, exactly as given in `shape`. */
Value constant_with_operands(Module *m, Constant shape, const Value *operands, uint32_t count);
/* A constant of any kind like `shape`, which comes from the module, in its canonical form. */
Value constant_like(Module *m, Constant shape, const Value *operands, uint32_t count);
/* Lets lookups find a constant again after its operands were renumbered. */
void constant_rehash(Module *m, uint32_t id);

/* Element `index` of a constant aggregate or vector in any form; none for an expression. */
Value constant_element(Module *m, Value aggregate, uint64_t index);

/* Each takes any value. */
bool constant_is_zero(const Module *m, Value value);
bool constant_is_integer(const Module *m, Value value); /* a scalar literal of integer type */

/* Of a CONST_INT or CONST_WIDE_INT; both saturate. */
uint64_t constant_unsigned(const Module *m, Value value);
int64_t constant_signed(const Module *m, Value value);

FloatBits constant_float_bits(const Module *m, const Constant *constant);

#endif
