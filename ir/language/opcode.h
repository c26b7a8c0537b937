/* Opcodes and the flags that follow them, shared by instructions and constant expressions. */
#ifndef IR_LANGUAGE_OPCODE_H
#define IR_LANGUAGE_OPCODE_H

#include "ir/language/release.h"

enum {
#define FLAG(id, ...) FLAG_BIT_##id,
#include "ir/language/flags.def"
#undef FLAG
    FLAG_WORD_COUNT
};

enum {
#define FLAG(id, ...) FLAG_##id = 1 << FLAG_BIT_##id,
#include "ir/language/flags.def"
#undef FLAG
    FLAG_FAST =
        FLAG_REASSOC | FLAG_NNAN | FLAG_NINF | FLAG_NSZ | FLAG_ARCP | FLAG_CONTRACT | FLAG_AFN,
    /* These are spelt elsewhere than after the opcode. */
    FLAG_TAIL = 1 << FLAG_WORD_COUNT,
    FLAG_MUSTTAIL = FLAG_TAIL << 1,
    FLAG_NOTAIL = FLAG_TAIL << 2,
    FLAG_CLEANUP = FLAG_TAIL << 3, /* landingpad */
    FLAG_UNWINDS = FLAG_TAIL << 4, /* catchswitch, cleanupret: to a block, not to the caller */
    FLAG_INRANGE = FLAG_TAIL << 5, /* a constant getelementptr; see CONST_EXPR */
};

typedef struct {
    const char *spelling;
    Releases releases;
} FlagInfo;

extern const FlagInfo flag_table[FLAG_WORD_COUNT];

typedef enum {
#define OPCODE(id, ...) OP_##id,
#include "ir/language/opcodes.def"
#undef OPCODE
    OPCODE_COUNT
} Opcode;

typedef enum {
    SYNTAX_OWN,
    SYNTAX_UNARY,   /* op flags T a */
    SYNTAX_BINARY,  /* op flags T a, b */
    SYNTAX_CAST,    /* op flags T a to U */
    SYNTAX_COMPARE, /* op flags predicate T a, b */
    SYNTAX_LIST,    /* op flags T a, U b ... */
    SYNTAX_PAD,     /* op within parent [arguments] */
    SYNTAX_RECORD,  /* #op(metadata ...) */
} OpcodeSyntax;

typedef enum {
    OPERANDS_OWN,
    OPERANDS_INTEGERS,
    OPERANDS_FLOATS,
    OPERANDS_COMPARABLE, /* integers or pointers */
    OPERANDS_NARROWS_INT,
    OPERANDS_WIDENS_INT,
    OPERANDS_NARROWS_FLOAT,
    OPERANDS_WIDENS_FLOAT,
    OPERANDS_FLOAT_TO_INT,
    OPERANDS_INT_TO_FLOAT,
    OPERANDS_POINTER_TO_INT,
    OPERANDS_INT_TO_POINTER,
    OPERANDS_SAME_BITS,
    OPERANDS_OTHER_SPACE,
} OperandRule;

typedef struct {
    const char *spelling;
    uint8_t syntax, operand_rule;
    Releases releases, constant_releases;
    uint32_t flags;
} OpcodeInfo;

extern const OpcodeInfo opcode_table[OPCODE_COUNT];

static inline bool opcode_is_terminator(unsigned opcode) {
    return opcode >= OP_RET && opcode <= OP_UNREACHABLE;
}

static inline bool opcode_is_call(unsigned opcode) {
    return opcode == OP_CALL || opcode == OP_INVOKE || opcode == OP_CALLBR;
}

/* Debug records are stored among the instructions, but to LLVM they are none. */
static inline bool opcode_is_record(unsigned opcode) {
    return opcode >= OP_DBG_VALUE;
}

/* Whether the result points into the same object as the first operand. */
static inline bool opcode_keeps_object(unsigned opcode) {
    return opcode == OP_BITCAST || opcode == OP_GETELEMENTPTR || opcode == OP_ADDRSPACECAST;
}

/* Whether an aliasee that is this expression is written without a type before it. */
static inline bool opcode_types_aliasee(unsigned opcode) {
    return opcode == OP_BITCAST || opcode == OP_GETELEMENTPTR || opcode == OP_ADDRSPACECAST ||
           opcode == OP_INTTOPTR;
}

#endif
