/* What every check is handed, and how it reports. Each thread has its own Verifier. */
#ifndef VERIFY_VERIFIER_H
#define VERIFY_VERIFIER_H

#include "ir/analysis/cfg.h"
#include "ir/print/describe.h"
#include "verify/module_info.h"

/* The checks whose result depends on two ids alone, and is worth remembering. */
typedef enum {
    MEMO_PARAM_SET = 1,
    MEMO_FUNCTION_SET,
    MEMO_FUNCTION_SET_FOR_TYPE,
    MEMO_CALL_ATTRS,
    MEMO_FAST_MATH_TYPE,
} MemoKind;

enum { MEMO_BITS = 12 };

/* What the phi in hand says of one block. */
typedef struct {
    uint32_t edges, entries;
    uint32_t first_entry; /* an operand */
} PhiTally;

typedef struct {
    const Module *m;
    const ModuleInfo *module_info;
    const RuleSet *opted;
    Diagnostics diagnostics;
    uint64_t passed[1 << MEMO_BITS];
    Map node_cache;             /* see verify/metadata/node_cache.h */
    VECTOR(uint64_t) tbaa_legs; /* what CACHE_TBAA_LEG points to */
    bool saw_suspect_node;
    unsigned required_release; /* what the parser has found that the text needs, if on trial */

    /* While a body is checked. */
    const Global *function;
    uint32_t block; /* counted from the function's first */
    bool has_cfg;   /* false if the function has BODY_BROKEN */
    Cfg cfg;
    VECTOR(PhiTally) tallies; /* see body/phis.c */
    Map edge_dominates;       /* by invoke or callbr; see body/dominance.c */
    Map origins;              /* by pointer; see calls/arguments.c */
    /* What its own parameters have that a musttail call under tailcc does not allow, or NULL. */
    struct {
        bool is_known;
        const char *refused_attr;
    } tail_convention;
    /* What the pass over its instructions met, and so which further passes it needs. */
    struct {
        bool exceptions, convergence, swifterror, debug_info;
    } uses;
    char padding[2 * CACHE_LINE]; /* keeps those writes away from the next thread's Verifier */
} Verifier;

/* At the token. */
#define report(v, ...) diagnostics_add(&(v)->diagnostics, __VA_ARGS__)
#define report_at(v, ...) diagnostics_add_at(&(v)->diagnostics, __VA_ARGS__)
/* At the opcode. */
#define report_inst(v, inst, ...) report_at(v, range_opcode((inst)->loc), __VA_ARGS__)
Diagnostic *report_operand(Verifier *v, const Inst *inst, uint32_t operand, Rule rule,
                           const char *format, ...) PRINTF_LIKE(5);
/* Reports that an operand, called `role`, does not have the type that `wanted` describes. */
Diagnostic *report_operand_type(Verifier *v, const Inst *inst, uint32_t operand, const char *role,
                                const char *wanted);

/* For an operand that is a pointer: whether it points to `pointee`, as any opaque one does. */
bool check_operand_pointee(Verifier *v, const Inst *inst, uint32_t operand, TypeId pointee);

/* Lets a check skip what has passed before:
 *
 *     Memo memo = memo_start(v, kind, a, b);
 *     if (memo.has_passed) return;
 *     ...
 *     memo_finish(v, memo);
 */
typedef struct {
    uint64_t key, *slot;
    uint32_t diagnostics;
    bool has_passed;
} Memo;

static inline Memo memo_start(Verifier *v, MemoKind kind, uint32_t a, uint32_t b) {
    enum { ID_BITS = 28, KEY_BITS = 64 };              /* see VECTOR_LIMIT */
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U; /* spreads neighbouring keys apart */
    uint64_t key = ((uint64_t)kind << ID_BITS | a) << ID_BITS | b;
    uint64_t *slot = &v->passed[key * golden_ratio >> (KEY_BITS - MEMO_BITS)];
    return (Memo){key, slot, v->diagnostics.list.count, *slot == key};
}

/* Returns whether the check has passed. */
static inline bool memo_finish(Verifier *v, Memo memo) {
    if (v->diagnostics.list.count == memo.diagnostics)
        *memo.slot = memo.key;
    return v->diagnostics.list.count == memo.diagnostics;
}

/* Checks ask about the release only through these, so that their errors say which releases may
 * differ. The answer counts until the next start_subject: ask it once a fault is in sight. */
static inline bool release_is_among(Verifier *v, Releases releases) {
    return release_query(v->m, releases, &v->diagnostics);
}

static inline bool release_allows(Verifier *v, Feature feature) {
    return release_is_among(v, feature_releases(feature));
}

/* The checks of another instruction, global or node begin. */
static inline void start_subject(Verifier *v) {
    v->diagnostics.differing = 0;
}

/* For a row that only later releases read. If not, the caller words the error. */
static inline bool release_accepts(Verifier *v, Feature feature, SourceRange at) {
    return release_admits(v->m, feature, &v->diagnostics, at);
}

/* These report it themselves. */
static inline bool require_feature_at(Verifier *v, Feature feature, Loc loc) {
    return release_require(v->m, feature, &v->diagnostics, range_token(loc));
}

static inline bool require_feature_of(Verifier *v, Feature feature, const Inst *inst) {
    return release_require(v->m, feature, &v->diagnostics, range_opcode(inst->loc));
}

/* A check for an opt-in rule asks this first, so that it costs nothing when it is off. */
static inline bool rule_is_on(const Verifier *v, Rule rule) {
    return v->opted->has[rule];
}

static inline const char *show_type(Verifier *v, TypeId type) {
    return describe_type(&v->diagnostics, v->m, type);
}

static inline const char *show_value(Verifier *v, Value value) {
    return describe_value(&v->diagnostics, v->m, value);
}

static inline const char *show_global(Verifier *v, const Global *global) {
    return describe_name(&v->diagnostics, v->m, '@', global->name);
}

static inline const char *show_text(Verifier *v, Text text) {
    return diagnostics_fragment(&v->diagnostics, text);
}

static inline const char *show_convention(Verifier *v, uint32_t convention) {
    return describe_convention(&v->diagnostics, v->m, convention);
}

static inline const char *show_opcode(const Inst *inst) {
    return opcode_table[inst->opcode].spelling;
}

/* A block of the function in hand, counted from its first. */
static inline const Block *body_block(const Verifier *v, uint32_t block) {
    return &v->m->blocks.items[v->function->blocks.first + block];
}

static inline uint32_t body_block_index(const Verifier *v, Value block) {
    return value_index(block) - v->function->blocks.first;
}

static inline const char *show_block(Verifier *v, uint32_t block) {
    return describe_name(&v->diagnostics, v->m, '%', body_block(v, block)->name);
}

#endif
