/* Instructions and what holds them. opcodes.def gives the order of each one's operands. */
#ifndef IR_INST_H
#define IR_INST_H

#include "ir/language/opcode.h"

typedef struct {
    uint8_t opcode;
    Align align;    /* of a memory access or alloca; the parser fills in the default */
    uint8_t detail; /* ICMP_*, FCMP_*, RMW_*, RECORD_OF_ADDRESS or ALIGN_IMPLIED */
    unsigned ordering : 4, failure_ordering : 4; /* ORDERING_*, or 0 if not atomic */
    uint32_t flags;
    TypeId type;
    Name name;     /* none if it has no result */
    Span operands; /* in Module.operands and Module.operand_locs */
    union {
        TypeId element_type; /* alloca, getelementptr */
        StrId sync_scope;    /* atomics; none for the system scope */
        uint32_t call;       /* call, invoke, callbr, and see record_was_call: in Module.calls */
    };
    Value dbg;        /* the node attached as !dbg, or none */
    Span attachments; /* the others, in Module.attachments */
    Loc loc;          /* its first token */
} Inst;

/* In a release without debug records, a call of llvm.dbg.* is held as a record that keeps its Call,
 * flags and attachments. Its operands are the arguments. */
static inline bool record_was_call(const Inst *inst) {
    return opcode_is_record(inst->opcode) && inst->call;
}

/* A load, store or alloca was written without an alignment, in a release that prints it so. */
enum { ALIGN_IMPLIED = 1 };
enum { PHI_ENTRY_SIZE = 2 };    /* a value and its block */
enum { RECORD_OF_ADDRESS = 1 }; /* such an OP_DBG_VALUE was a call of llvm.dbg.addr */

typedef struct {
    TypeId function_type;
    AttrListId attrs;
    uint32_t convention;
    uint32_t argument_count; /* as written: the verifier compares it with the type */
    Span bundles;            /* in Module.bundles */
} Call;

typedef struct {
    StrId tag;
    Span operands; /* counted from the call's first operand */
    Loc loc;
} Bundle;

typedef struct {
    Name name;
    Span insts; /* ends in a terminator, unless the function has BODY_BROKEN */
    Loc loc;    /* its label, or its first instruction */
} Block;

typedef struct {
    TypeId type;
    Name name;
    Loc loc; /* its type */
} Argument;

/* A `uselistorder` or `uselistorder_bb` directive. */
typedef struct {
    Value value;
    Value function; /* whose body it ends, or none at the top level */
    Span indexes;   /* in Module.use_list_indexes; the parser has checked that they permute */
    Loc loc;
} UseListOrder;

#endif
