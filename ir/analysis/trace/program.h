/* What is known of a whole module that verifies: its objects, which definitions are final, and a
 * summary of each function that calls may look into. */
#ifndef IR_ANALYSIS_TRACE_PROGRAM_H
#define IR_ANALYSIS_TRACE_PROGRAM_H

#include "ir/analysis/library.h"
#include "ir/analysis/trace/demand.h"

#include <limits.h>

/* What every call of a function does. Its facts rest on its parameters and on globals. */
typedef struct {
    bool is_known;
    bool can_return, always_returns;
    bool may_write; /* memory other than its own slots */
    Value thrower;  /* if it always throws: an instruction by which it does */
    Fact result;
    Demand *demands;
    uint32_t demand_count;
} Summary;

typedef struct {
    const LibraryFunction *library; /* of a declaration, or NULL */
    bool is_final;                  /* it is defined, and the linker cannot replace it */
    bool is_called;
    /* Above that of each callee that does not lead back to it; 0 without a body. */
    uint32_t level;
    uint32_t string_end; /* of a constant array of bytes: one past its last zero, else 0 */
    Summary summary;
} ProgramGlobal;

typedef struct {
    const Module *m;
    ProgramGlobal *globals;
    uint64_t *member_offsets; /* beside Module.type_members, for the structs that have a size */
    /* The definitions, by level. The functions of a level need only the summaries of the levels
     * before it, so they can be traced side by side, and in any order with the same result. */
    IndexVector functions;
    VECTOR(Span) levels; /* in `functions` */
} Program;

Program program_build(const Module *m);
void program_free(Program *program);

static inline ProgramGlobal *program_global(const Program *program, const Global *global) {
    return &program->globals[global - program->m->globals.items];
}

/* Whether the type's size is known when the program is compiled. */
static inline bool type_has_fixed_size(const Module *m, TypeId type) {
    return (type_get(m, type)->traits & (TRAIT_SIZED | TRAIT_HOLDS_SCALABLE | TRAIT_BROKEN)) ==
           TRAIT_SIZED;
}

/* The bytes that a load or store of the type touches; 0 if that is not fixed. */
static inline uint64_t type_access_size(const Module *m, TypeId type) {
    return type_has_fixed_size(m, type) ? (type_get(m, type)->size_bits + CHAR_BIT - 1) / CHAR_BIT
                                        : 0;
}

/* The variable, if it is a constant whose initializer is the one that the program will see. */
const Global *program_constant(const Program *program, Value global);

#endif
