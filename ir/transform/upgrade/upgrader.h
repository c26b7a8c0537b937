/* What the steps of upgrade_intrinsics share: an index of calls, and the making of declarations. As
 * in LLVM, a declaration that is renamed or made anew goes to the end of the module. */
#ifndef IR_TRANSFORM_UPGRADE_UPGRADER_H
#define IR_TRANSFORM_UPGRADE_UPGRADER_H

#include "ir/builder.h"
#include "ir/intrinsics/intrinsic.h"

/* Start with the module, the diagnostics and zeros. The indexes are made when first needed. */
typedef struct {
    Module *m;
    Diagnostics *diagnostics;
    Edit edit;
    uint32_t searches_left; /* for the intrinsic that a misspelt name was meant to be */
    /* The calls of each global, as lists through the instructions. */
    uint32_t *first_calls, *next_call, known_globals;
    uint32_t *use_counts; /* by written instruction */
    uint32_t *homes;      /* by written instruction: its function */
    Map local_names;      /* by function and name; by function alone, its last suffix */
    Map declared;         /* by name and type: the function that calls of it go to */
    Map numbered;         /* by ambiguous name and type: its name; by name alone, the next number */
    uint32_t next_displaced; /* the number for a displaced global whose first new name is taken */
} Upgrader;

void upgrader_free(Upgrader *u);

/* An index in Module.insts, or 0. `next_call` leads on, in the order in which LLVM visits calls.
 */
uint32_t first_call(Upgrader *u, Value function);
/* Whether a written instruction is an operand of another. */
bool result_is_used(Upgrader *u, Value inst);
/* `base`, with a number if the function of a written instruction has that name already. */
Name fresh_local_name(Upgrader *u, Value inst, Text base);

/* The intrinsic that a function of this name is checked against, or none. */
IntrinsicId choose_intrinsic(const Module *m, Text name);
/* Whether there is one, and the type fits its form in the module. */
bool type_suits(const Module *m, IntrinsicId intrinsic, TypeId type);

/* The declaration for calls of this name and type, which gets its location and convention from
 * `like` if it is new. If the type is wrong, the verifier says so. */
Value declaration_for(Upgrader *u, Text name, TypeId type, const Global *like);
/* Gives a declaration whose type suits the intrinsic its attributes and suffixes. Returns the
 * declaration that replaces it from now on. */
Value normalize_declaration(Upgrader *u, Value function, IntrinsicId intrinsic);
/* Renames whatever has this name. */
void free_name(Upgrader *u, StrId name);

/* Declares or reports each. */
void declare_undeclared(Upgrader *u);

/* Gives a call the opcode and the operands of a record. `locs` are those of its arguments. */
void turn_into_record(Module *m, Value call, Opcode opcode, const CallArgument *arguments);
/* Drops what only a call can have: flags, attributes and attachments. */
void forget_call_of_record(Inst *record);
/* The !DIExpression with DW_OP_deref after its computation. Anything else stays. */
Value dereferenced_expression(Module *m, Value expression);

/* For a release without records: turns each well-formed call into one that keeps its Call. */
void hold_debug_calls_as_records(Module *m);
/* Makes plain records of those. */
void forget_debug_calls(Module *m);

#endif
