/* What is known of a value. A fact holds whenever the value is computed, whatever the inputs. */
#ifndef IR_ANALYSIS_TRACE_FACT_H
#define IR_ANALYSIS_TRACE_FACT_H

#include "ir/module.h"

typedef enum {
    FACT_UNKNOWN,
    FACT_INTEGER,   /* `number`, sign-extended */
    FACT_NULL,      /* null of address space 0, plus `number` bytes */
    FACT_UNDEFINED, /* undef, or poison if `number` is 1 */
    FACT_UNWRITTEN, /* read by the load `base` from a slot that nothing has written */
    /* The value `base`, plus `number` bytes if it is a pointer. An instruction of which nothing
     * else is known is its own base, and that means the result of its latest run. */
    FACT_BASED,
    FACT_EXTENDED, /* the integer `base`, widened */
    FACT_CHOICE,   /* one of `count` other facts, which stand in a FactPool from `number` on */
} FactKind;

enum { FACT_BITS = 64, MOST_OPTIONS = 4 };

typedef struct {
    uint8_t kind;
    uint8_t known_bits; /* how many low bits of `number` hold; the others are 0 */
    uint8_t count;
    /* For an integer, null or undefined value: the store that left it in a slot, if one did. That
     * serves notes only. */
    Value base;
    int64_t number;
} Fact;

typedef VECTOR(Fact) FactPool;

/* The alternatives of a choice, or any other fact alone. */
typedef struct {
    Fact items[MOST_OPTIONS];
    uint32_t count;
} Options;

#define NO_FACT ((Fact){0})

static inline Fact fact_make(FactKind kind, Value base, int64_t number) {
    return (Fact){(uint8_t)kind, FACT_BITS, 0, base, number};
}

static inline Fact fact_integer(int64_t number) {
    return fact_make(FACT_INTEGER, NO_VALUE, number);
}

static inline Fact fact_based(Value base) {
    return fact_make(FACT_BASED, base, 0);
}

static inline bool fact_is_exact(Fact fact) {
    return fact.known_bits == FACT_BITS;
}

static inline bool fact_is_literal(Fact fact) {
    return fact.kind == FACT_INTEGER || fact.kind == FACT_NULL || fact.kind == FACT_UNDEFINED;
}

/* Whether it is based on a value of this kind. */
static inline bool fact_rests_on(Fact fact, ValueKind kind) {
    return fact.kind == FACT_BASED && value_kind(fact.base) == kind;
}

/* A choice is equal only to itself. */
static inline bool fact_equal(Fact a, Fact b) {
    return a.kind == b.kind && a.number == b.number && a.known_bits == b.known_bits &&
           (a.base.id == b.base.id || fact_is_literal(a));
}

static inline Options fact_options(const FactPool *pool, Fact fact) {
    Options options;
    options.items[0] = fact;
    options.count = 1;
    if (fact.kind == FACT_CHOICE) {
        options.count = fact.count;
        memcpy(options.items, pool->items + fact.number, fact.count * sizeof(Fact));
    }
    return options;
}

/* `pointer` moved by a distance of which the low `known_bits` are known. */
Fact fact_moved(Fact pointer, uint64_t distance, unsigned known_bits);

/* How a join treats a value that it has not seen before. */
typedef enum {
    JOIN_EXACT, /* as one more option */
    JOIN_WIDE,  /* by knowing less, so that a loop settles in a few rounds */
} JoinMode;

/* What holds of a value that is either of two. It is `a` itself if that covers `b`. */
Fact fact_join(const Module *m, FactPool *pool, Fact a, Fact b, JoinMode mode);

#endif
