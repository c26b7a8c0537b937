/* What the steps of upgrade_intrinsics share: an index of calls, and the making of declarations. As
 * in LLVM, a declaration that is renamed or made anew goes to the end of the module. */
#ifndef PARSER_UPGRADE_UPGRADER_H
#define PARSER_UPGRADE_UPGRADER_H

#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/edit.h"

/* Start with the module, the findings and zeros. The indexes are made when first needed. */
typedef struct {
    Module *m;
    Diagnostics *diagnostics;
    Edit edit;
    uint32_t searches_left; /* for the intrinsic that a misspelt name stands for */
    /* The calls of each global, as lists through the instructions. */
    uint32_t *first_calls, *next_call, known_globals;
    bool *is_used;   /* by written instruction */
    uint32_t *homes; /* by written instruction: its function */
    Map local_names; /* by function and name; by function alone, its last suffix */
    Map declared;    /* by name and type: the function that calls of it go to */
    Map numbered;    /* by ambiguous name and type: its name; by name alone, the next number */
    uint32_t next_displaced; /* the number for a displaced global whose first new name is taken */
} Upgrader;

void upgrader_free(Upgrader *u);

static inline Global *record_of(const Upgrader *u, Value global) {
    return &u->m->globals.items[value_index(global)];
}

static inline uint64_t pair_key(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

/* An index in Module.insts, or 0. `next_call` leads on, in the order in which LLVM visits calls.
 */
uint32_t first_call(Upgrader *u, Value function);
/* Whether a written instruction is an operand of another. */
bool result_is_used(Upgrader *u, Value inst);
/* `base`, with a number if the function of a written instruction has that name already. */
Name fresh_local_name(Upgrader *u, Value inst, Text base);

/* The intrinsic that a function of this name and type is held to, or none. */
IntrinsicId choose_intrinsic(const Module *m, Text name, TypeId type);
/* Whether there is one, and the type fits a form that it may have in the module. */
bool type_suits(const Module *m, IntrinsicId intrinsic, TypeId type);

/* The declaration for calls of this name and type, which gets its place and convention from `like`
 * if it is new. If the type is wrong, the verifier says so. */
Value declaration_for(Upgrader *u, Text name, TypeId type, const Global *like);
/* Gives a declaration whose type suits the intrinsic its attributes and suffixes. Returns the
 * declaration that stands for it from now on. */
Value settle_declaration(Upgrader *u, Value function, IntrinsicId intrinsic);
/* Renames whatever has this name. */
void free_name(Upgrader *u, StrId name);

#endif
