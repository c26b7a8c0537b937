/* What every check is handed, and how it reports. Each thread has its own Verifier. */
#ifndef VERIFY_VERIFIER_H
#define VERIFY_VERIFIER_H

#include "ir/analysis/flow.h"
#include "ir/intrinsics/intrinsic.h"
#include "ir/print/describe.h"
#include "verify/survey.h"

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
    const Survey *survey;
    const RuleSet *opted;
    Diagnostics diagnostics;
    uint64_t passed[1 << MEMO_BITS];
    Map node_answers; /* see verify/metadata/answers.h */
    bool saw_suspect_node;
    const Node
        *first_newer_node; /* of those whose only finding is that they need a newer release */

    /* While a body is checked. */
    const Global *function;
    uint32_t block; /* counted from the function's first */
    bool has_flow;  /* false if the function has BODY_BROKEN */
    Flow flow;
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
} Verifier;

/* At the token. */
Diagnostic *report(Verifier *v, Loc loc, Rule rule, const char *format, ...) PRINTF_LIKE(4);
Diagnostic *report_at(Verifier *v, Place at, Rule rule, const char *format, ...) PRINTF_LIKE(4);
/* At the opcode. */
Diagnostic *report_inst(Verifier *v, const Inst *inst, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *report_operand(Verifier *v, const Inst *inst, uint32_t operand, Rule rule,
                           const char *format, ...) PRINTF_LIKE(5);
/* Reports that an operand, called `role`, does not have the type that `wanted` describes. */
Diagnostic *report_operand_type(Verifier *v, const Inst *inst, uint32_t operand, const char *role,
                                const char *wanted);

/* Lets a check skip what has passed before:
 *
 *     Memo memo = memo_start(v, kind, a, b);
 *     if (memo.has_passed) return;
 *     ...
 *     memo_finish(v, memo);
 */
typedef struct {
    uint64_t key, *slot;
    uint32_t findings;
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
    if (v->diagnostics.list.count == memo.findings)
        *memo.slot = memo.key;
    return v->diagnostics.list.count == memo.findings;
}

/* Whether the release that judges the module lets a row of features.def pass. */
static inline bool release_allows(const Verifier *v, Feature feature) {
    return dialect_has(v->m->dialect, feature);
}

/* For a row that only later releases read. If not, the caller words the error. */
static inline bool release_accepts(Verifier *v, Feature feature, Place at) {
    return dialect_accepts(v->m->dialect, feature, &v->diagnostics, at);
}

/* These report it themselves. */
static inline bool require_feature_at(Verifier *v, Feature feature, Loc loc) {
    return dialect_require(v->m->dialect, feature, &v->diagnostics, place_token(loc));
}

static inline bool require_feature_of(Verifier *v, Feature feature, const Inst *inst) {
    return dialect_require(v->m->dialect, feature, &v->diagnostics, place_opcode(inst->loc));
}

/* A check for an opt-in rule asks this first, so that it costs nothing when it is off. */
static inline bool rule_is_on(const Verifier *v, Rule rule) {
    return v->opted->has[rule];
}

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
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
