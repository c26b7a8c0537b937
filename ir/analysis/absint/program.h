/* What is known of a whole module that verifies: its objects, which definitions are final, and a
 * summary of each function that calls may look into. */
#ifndef IR_ANALYSIS_ABSINT_PROGRAM_H
#define IR_ANALYSIS_ABSINT_PROGRAM_H

#include "ir/analysis/absint/precondition.h"
#include "ir/analysis/library.h"

#include <limits.h>

/* What every call of a function does, in terms of its parameters and of globals. */
typedef struct {
    bool is_known;
    bool can_return, always_returns;
    bool may_write;          /* memory other than its own slots */
    bool may_halt;           /* see INST_MAY_HALT */
    bool inspects_addresses; /* see FunctionAnalysis */
    Value thrower;           /* if it always throws: an instruction by which it does */
    AbstractValue result;
    Precondition *preconditions;
    uint32_t precondition_count;
    struct MemoryEvent *events;
    uint32_t event_count;
    /* A bit for each parameter that, at every return, has been freed or found to be null. */
    uint32_t freed_parameters;
} FunctionSummary;

typedef struct {
    const LibraryFunction *library; /* of a declaration, or NULL */
    bool is_final;                  /* it is defined, and the linker cannot replace it */
    bool is_called;
    /* Above that of each callee that does not lead back to it; 0 without a body. */
    uint32_t level;
    uint32_t string_end; /* of a constant array of bytes: one past its last zero, else 0 */
    FunctionSummary summary;
} ProgramGlobal;

typedef struct {
    const Module *m;
    ProgramGlobal *globals;
    bool has_noalias_calls;           /* a final function is called with a noalias argument */
    bool has_alias_metadata;          /* !tbaa, !alias.scope or !invariant.load */
    bool has_asynchronous_exceptions; /* by the module flag "eh-asynch" */
    /* The definitions, by level. The functions of a level need only the summaries of the levels
     * before it, so they can be analysed side by side, and in any order with the same result. */
    IndexVector functions;
    VECTOR(Span) levels; /* in `functions` */
} Program;

Program program_build(const Module *m);
void program_free(Program *program);

static inline ProgramGlobal *program_global(const Program *program, const Global *global) {
    return &program->globals[global - program->m->globals.items];
}

/* Whether every target gives the type the same size: it is a number of 1, 2, 4, 8 or 16 bytes, or
 * an array of such numbers. */
bool type_size_is_portable(const Module *m, TypeId type);

/* Whether the module names a target that no release knows. llvmlite writes "unknown" for none. */
static inline bool module_has_unknown_target(const Module *m) {
    return m->target.arch == ARCH_UNKNOWN && m->target.arch_name.size &&
           !text_is(m->target.arch_name, "unknown");
}

/* Whether the program will run with the module's data layout. LLVM's default layout holds only for
 * a module that names no target. */
static inline bool layout_is_certain(const Module *m) {
    return m->layout_string.id || (module_knows_layout(m) && m->target.arch == ARCH_UNKNOWN &&
                                   !module_has_unknown_target(m));
}

/* Whether the type's size is known when the program is compiled. */
static inline bool type_has_fixed_size(const Module *m, TypeId type) {
    return (type_get(m, type)->traits & (TRAIT_SIZED | TRAIT_HOLDS_SCALABLE | TRAIT_BROKEN)) ==
               TRAIT_SIZED &&
           (layout_is_certain(m) || type_size_is_portable(m, type));
}

/* The bytes that a load or store of the type touches; 0 if that is not fixed. */
static inline uint64_t type_access_size(const Module *m, TypeId type) {
    return type_has_fixed_size(m, type) ? (type_get(m, type)->size_bits + CHAR_BIT - 1) / CHAR_BIT
                                        : 0;
}

/* The variable, if it is a constant whose initializer is the one that the program will see. */
const Global *program_constant(const Program *program, Value global);

#endif
