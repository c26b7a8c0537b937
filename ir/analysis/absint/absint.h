/* Abstract interpretation of one function of a valid module. It finds the instructions that can
 * run, an abstract value for each result, and the state of the stack slots before each instruction.
 * `fa` is a FunctionAnalysis, and `av` an AbstractValue.
 *
 * Blocks are evaluated in reverse postorder, along the edges that known conditions leave open. A
 * loop is evaluated again until the state at its header converges. The work has a budget in
 * proportion to the function's size. If that runs out, one coarse pass that tracks no slot and no
 * loop gives a less precise result. */
#ifndef IR_ANALYSIS_ABSINT_ABSINT_H
#define IR_ANALYSIS_ABSINT_ABSINT_H

#include "ir/analysis/absint/events.h"
#include "ir/analysis/absint/fold.h"
#include "ir/analysis/absint/slots.h"
#include "ir/analysis/pointers.h"
#include "ir/analysis/reverse_postorder.h"

enum {
    INST_MAY_STOP = 1 << 0,  /* it may throw, exit or never return */
    INST_MAY_WRITE = 1 << 1, /* memory other than the function's own slots */
    INST_THROWS = 1 << 2,    /* surely */
    INST_IS_USED = 1 << 3,   /* see absint_is_used */
    INST_MAY_HALT = 1 << 4,  /* it may make a volatile write that stops the machine */
    /* It runs once, and before it the function writes nothing but its own slots. */
    INST_SEES_ENTRY_MEMORY = 1 << 5,
};

/* What is known of an instruction that can run. */
typedef struct {
    AbstractValue av;
    Memory before;
    uint32_t block;
    uint8_t flags;
    uint8_t execution; /* an Execution: whether every call of the function runs it */
} InstState;

/* What BlockState.successor holds if it is no single block. */
enum { NO_BLOCK = VECTOR_LIMIT, ANY_BLOCK };

typedef struct {
    Span runs;            /* its instructions that can run, in Module.insts; empty if none can */
    uint32_t successor;   /* the only one that it can go to */
    uint32_t predecessor; /* one that can come to it, and is earlier in the order */
    Memory in, out;
    uint8_t flags; /* the INST_MAY_* of its instructions */
    bool is_entered;
    uint32_t mark; /* for searches */
} BlockState;

/* A write through a parameter or to a global that not every call makes. */
typedef struct {
    uint32_t block;
    Precondition pre;
} BranchWrite;

/* What a call is known to call. */
typedef struct {
    const Global *function; /* or NULL; the call has its type */
    uint32_t intrinsic;
    const LibraryFunction *library; /* or NULL */
    const FunctionSummary *summary; /* or NULL */
} Callee;

/* Reasons to think that a correct program never reaches an instruction. See guards.c. */
enum {
    GUARD_UNTRACKED = 1 << 0,    /* a test that the program decides by untracked means */
    GUARD_LOWER_BOUND = 1 << 1,  /* some number is at least a constant */
    GUARD_BOUNDS_CHECK = 1 << 2, /* that number comes from memory, as a length would */
    GUARD_ADDRESS_TEST = 1 << 3, /* an external function's test of an object's address */
    GUARD_MAY_HALT = 1 << 4,     /* a volatile write or inline assembly */
    /* A test whose outcome an earlier test or store rules out. GUARD_UNTRACKED comes with it. */
    GUARD_CONTRADICTED = 1 << 5,
};

typedef struct {
    uint8_t before, after; /* GUARD_* */
    uint8_t dependence;    /* of its result */
} InstGuards;

/* Where poison in a value surely matters. See poison.c. */
typedef struct {
    Value inst;
    bool needs_every_part; /* so poison in one lane or member is enough */
} PoisonUse;

/* A pointer that memory is known to hold. See forwarding.c. */
typedef struct {
    AbstractValue address, pointer;
} RecentPointer;

enum { MOST_RECENT_POINTERS = 4 };

/* What origins.c keeps for an instruction. */
typedef struct {
    Value next_store;    /* of an alloca, a store to it; of that store, another */
    bool has_other_uses; /* of an alloca: it is not only loaded and given pointers to hold */
    uint32_t mark;
} OriginNode;

typedef struct FunctionAnalysis {
    const Program *program;
    const Module *m;
    const Global *function;
    Cfg cfg; /* its edges only */
    ReversePostorder order;
    ChoicePool pool;
    Slots slots;
    VECTOR(InstState) inst_states;   /* counted from the function's first instruction */
    VECTOR(BlockState) block_states; /* by block */
    VECTOR(Precondition) preconditions;
    VECTOR(BranchWrite) branch_writes;
    /* By instruction. Each is empty until it is first needed. */
    VECTOR(InstGuards) guards;
    VECTOR(PoisonUse) poison_uses;
    VECTOR(OriginNode) origins;
    bool has_store_links, has_marked_uses;
    uint32_t last_origin_mark;
    uint64_t origin_work;
    MemoryEvents events;
    RecentPointer recent_pointers[MOST_RECENT_POINTERS];
    uint32_t recent_pointer_count; /* the array holds the last few of them */
    uint32_t last_block;           /* that was evaluated */
    uint32_t level;                /* it may read the summaries of the levels below this */
    /* For absint_run_callee. */
    struct FunctionAnalysis *caller, *callee;
    VECTOR(AbstractValue) arguments; /* empty if there is no caller */
    uint64_t untracked_parameters;   /* a bit for each that depends on no input */
    uint64_t callee_work;
    IndexVector scratch;
    uint64_t work, budget;
    uint32_t last_mark;
    Memory memory;     /* while a block is evaluated */
    bool is_coarse;    /* this is the pass that follows no slot and no loop */
    bool needs_coarse; /* something was met that the slots cannot model */
    bool allows_null;  /* null_pointer_is_valid */
    bool is_coroutine; /* that is not yet split: its slots will move to a frame that outlives it */
    bool inspects_addresses; /* it, or a callee that it gives a pointer, has a ptrtoint */
    bool has_unwritten;      /* a value, or an alternative of one, may be AV_UNWRITTEN */
} FunctionAnalysis;

/* A zeroed FunctionAnalysis is ready, and its storage is reused. The summaries of all lower levels
 * must have been made. */
void absint_run(FunctionAnalysis *fa, const Program *program, const Global *function);
/* Analyses the body of a small callee for one call, with the arguments that are constants. The
 * result holds until this is next called for `fa`. It is NULL if the body is unknown or large, or
 * once the function's budget is spent. */
FunctionAnalysis *absint_run_callee(FunctionAnalysis *fa, const Inst *call);
void absint_free(FunctionAnalysis *fa);

static inline InstState *inst_state(const FunctionAnalysis *fa, const Inst *inst) {
    return &fa->inst_states.items[inst - fa->m->insts.items - fa->function->insts.first];
}

static inline bool absint_runs(const FunctionAnalysis *fa, const Inst *inst) {
    Span runs = fa->block_states.items[inst_state(fa, inst)->block].runs;
    return (uint32_t)(inst - fa->m->insts.items) - runs.first < runs.count;
}

/* Whether an instruction is the function's own, and not a callee's. */
static inline bool absint_owns(const FunctionAnalysis *fa, Value inst) {
    return value_index(inst) - fa->function->insts.first < fa->function->insts.count;
}

static inline AbstractValue absint_value(const FunctionAnalysis *fa, Value value) {
    if (value_kind(value) == VALUE_INST)
        return fa->inst_states.items[value_index(value) - fa->function->insts.first].av;
    if (value_kind(value) == VALUE_ARGUMENT && fa->arguments.count)
        return fa->arguments.items[value_index(value) - fa->function->arguments.first];
    if (value_kind(value) != VALUE_CONSTANT)
        return av_based(value);
    const Constant *constant = value_constant(fa->m, value);
    return constant->kind == CONST_INT ? fold_integer(fa->m, constant)
                                       : fold_constant(fa->program, value);
}

static inline AbstractValue absint_operand(const FunctionAnalysis *fa, const Inst *inst,
                                           uint32_t operand) {
    return absint_value(fa, inst_operand(fa->m, inst, operand));
}

static inline Alternatives absint_alternatives(const FunctionAnalysis *fa, AbstractValue av) {
    return av_alternatives(&fa->pool, av);
}

/* Whether control can pass along an edge of the function. */
static inline bool absint_edge_runs(const FunctionAnalysis *fa, uint32_t from, uint32_t to) {
    const BlockState *block_state = &fa->block_states.items[from];
    return block_state->runs.count &&
           (block_state->successor == ANY_BLOCK || block_state->successor == to);
}

/* The last instruction that runs in a block that can run. */
static inline const Inst *absint_last(const FunctionAnalysis *fa, uint32_t block) {
    Span runs = fa->block_states.items[block].runs;
    return &fa->m->insts.items[runs.first + runs.count - 1];
}

/* The block that a phi's operand comes from. */
static inline uint32_t absint_incoming_block(const FunctionAnalysis *fa, const Inst *phi,
                                             uint32_t operand) {
    return cfg_target(&fa->cfg, fa->m, phi->operands.first + operand + 1);
}

/* The successor that a conditional branch or a switch takes for a condition, or ANY_BLOCK. */
uint32_t absint_branch_target(const FunctionAnalysis *fa, const Inst *last,
                              AbstractValue condition);

/* Whether an instruction that can run uses the result of this one, which can run too. */
bool absint_is_used(FunctionAnalysis *fa, const Inst *inst);

/* calls.c */

Callee absint_callee(const FunctionAnalysis *fa, const Inst *call);
Transfer callee_transfer(Callee callee);
/* Puts the call's arguments in place of the parameters in a value of the callee's summary. */
AbstractValue absint_translate(FunctionAnalysis *fa, const Inst *call, const Global *callee,
                               AbstractValue av);

/* Whether the callee's body is known, and shows no access of what this argument points to. */
bool absint_ignores_pointee(FunctionAnalysis *fa, const Inst *call, uint32_t index);

/* What a memcpy, memmove or memset leaves at its destination, as in a Cell with no type. */
AbstractValue absint_transferred_bytes(const FunctionAnalysis *fa, Transfer transfer,
                                       AbstractValue source);

/* events.c */

/* Appends those of an instruction that can run to FunctionAnalysis.events. */
void absint_add_events(FunctionAnalysis *fa, const Inst *inst);
/* Appends one that event_for_callers has prepared. */
void absint_add_callee_event(FunctionAnalysis *fa, const Inst *call, const Global *callee,
                             MemoryEvent event);
/* Drops from the event what only the function itself can name. Returns whether the rest concerns
 * callers. `execution` is that of its instruction. */
bool event_for_callers(const FunctionAnalysis *fa, MemoryEvent *event, Execution execution);
bool event_may_touch(const FunctionAnalysis *fa, const MemoryEvent *event,
                     const MemoryLocation *at);
/* The callee's parameter through which a call makes the access, if it is noalias; else none. */
Value event_noalias_parameter(const FunctionAnalysis *fa, const MemoryEvent *event);
/* Whether the events of an instruction that can run may add to what callers see. */
bool summary_wants_events(const SummaryEvents *list, const FunctionAnalysis *fa, const Inst *inst);
/* Adds those in FunctionAnalysis.events from `first` on. Instructions come in reverse postorder. */
void summary_add_events(SummaryEvents *list, const FunctionAnalysis *fa, uint32_t first);
void summary_set_events(FunctionSummary *summary, const SummaryEvents *list);

/* heap.c */

/* Whether a call that returns has freed this argument, unless it is null. */
bool absint_frees_argument(const FunctionAnalysis *fa, Callee callee, uint32_t index);
/* See FunctionSummary.freed_parameters. */
uint32_t absint_freed_parameters(const FunctionAnalysis *fa);

/* origins.c */

typedef bool OriginTest(const void *context, Value origin);

/* If the pointer is derived only from parameters and constants, and all of them pass the test, one
 * of them. Otherwise, and once the function's budget is spent, none. */
Value absint_all_origins(FunctionAnalysis *fa, Value pointer, OriginTest *test,
                         const void *context);

/* replay.c */

/* Follows a small callee with the call's constant arguments, as far as they decide its path. The
 * events on that path are appended to FunctionAnalysis.events. */
void absint_replay_call(FunctionAnalysis *fa, const Inst *call);

/* conditions.c */

static inline uint64_t edge_key(uint32_t from, uint32_t to) {
    return (uint64_t)(from + 1) << (AV_BITS / 2) | to;
}

/* The edge_key of each edge that an earlier test or store presumably rules out. The dominators must
 * have been built. The caller frees the result. */
Map absint_contradicted_edges(FunctionAnalysis *fa);
/* Whether a branch that dominates the instruction has found the value equal to some other. */
bool absint_is_found_equal(FunctionAnalysis *fa, const Inst *inst, AbstractValue av);

/* guards.c */

/* The GUARD_* that control passes on every path to an instruction that can run. */
unsigned absint_guards(FunctionAnalysis *fa, const Inst *inst);

/* poison.c */

/* If the result were poison, an instruction that it would surely reach and at which it would
 * matter: as a condition, an address, a divisor, or a value that is stored, passed or returned.
 * Else NULL. */
const Inst *absint_poison_use(FunctionAnalysis *fa, const Inst *inst);
/* The same for one operand. */
const Inst *absint_operand_poison_use(FunctionAnalysis *fa, const Inst *inst, uint32_t operand);

/* objects.c */

/* Memory whose extent is known. */
typedef struct {
    Value value; /* none if the pointer leads to no object */
    uint64_t size;
    Align align; /* 0 if it is not known */
} Object;

/* An alloca of constant size, a byval parameter, a variable whose definition is final, or the
 * result of malloc or calloc for a constant size. `pointer` must not be an AV_CHOICE. */
Object absint_object(const FunctionAnalysis *fa, AbstractValue pointer);
/* Whether it points into an alloca or a byval parameter, which end when the function returns. */
bool absint_is_in_frame(const FunctionAnalysis *fa, AbstractValue pointer);
/* The bytes of a constant array from the pointer on; no bytes at all if they are not known. */
Text absint_constant_bytes(const FunctionAnalysis *fa, AbstractValue pointer);

/* preconditions.c */

/* Lists the preconditions of an instruction that can run, in `fa->preconditions`. It leaves out
 * some that neither the function nor a caller can be found to break. If `restricts_memory`, the
 * function's attributes may forbid an access through any pointer. */
void absint_preconditions(FunctionAnalysis *fa, const Inst *inst, bool restricts_memory);

/* Of a memcpy, memmove or memset; 0 if it may be that, or is not known. */
uint64_t absint_least_length(const FunctionAnalysis *fa, const Inst *call);
/* The ACCESS_* that a library function surely makes to the first byte of an argument. */
unsigned absint_library_access(const FunctionAnalysis *fa, const Inst *call,
                               const LibraryFunction *library, uint32_t index);

/* paths.c */

/* A `ret` that can follow the instruction with nothing between that may overwrite `holder`; or
 * NULL. It gives up once the budget is spent. */
const Inst *absint_return_after_store(FunctionAnalysis *fa, const Inst *inst, Value holder);
/* Whether every call of the function reaches a block whose mark is `fa->last_mark`. */
Execution absint_reaches_marked(FunctionAnalysis *fa);
/* Sets BlockState.mark to 1 in the blocks that lie on a cycle of blocks which `is_cut` does not
 * name, and to 0 in the others. */
void absint_mark_cycles(FunctionAnalysis *fa, const bool *is_cut);

/* summary.c */

/* Adds those of `fa->preconditions` to the summary that every call of the function must meet. */
void summary_add_preconditions(FunctionSummary *summary, FunctionAnalysis *fa, const Inst *inst);
/* Completes the summary. Callers may use it from then on. */
void summary_finish(FunctionSummary *summary, FunctionAnalysis *fa);

#endif
