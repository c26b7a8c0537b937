/* An abstract value is what is known of a value whenever it is computed, whatever the inputs. */
#ifndef IR_ANALYSIS_ABSINT_ABSTRACT_VALUE_H
#define IR_ANALYSIS_ABSINT_ABSTRACT_VALUE_H

#include "ir/module.h"

typedef enum {
    AV_UNKNOWN,
    AV_INTEGER,   /* `number`, sign-extended */
    AV_NULL,      /* null of address space 0, plus `number` bytes */
    AV_UNDEFINED, /* undef, or poison if `number` is 1 */
    /* Read by the load `base` from a slot that nothing has written. If only a part is unwritten,
     * `number` has a bit for each byte of that part, from the least significant byte on. */
    AV_UNWRITTEN,
    /* The value `base`, plus `number` bytes if it is a pointer. An instruction of which nothing
     * else is known is its own base, and that means the result of its latest run. */
    AV_BASED,
    AV_EXTENDED, /* the integer `base`, widened */
    AV_CHOICE,   /* one of the `count` values at index `number` of a ChoicePool */
} AbstractKind;

enum { AV_BITS = 64, MOST_ALTERNATIVES = 4 };

typedef struct {
    uint8_t kind;
    uint8_t known_bits; /* how many low bits of `number` hold; the others are 0 */
    uint8_t count;
    /* For an integer, null or undefined value: the store that left it in a slot, if one did. That
     * serves notes only. */
    Value base;
    int64_t number;
} AbstractValue;

typedef VECTOR(AbstractValue) ChoicePool;

/* The alternatives of a choice. Any other value is its own only alternative. */
typedef struct {
    AbstractValue items[MOST_ALTERNATIVES];
    uint32_t count;
} Alternatives;

#define UNKNOWN_VALUE ((AbstractValue){0})

static inline AbstractValue av_make(AbstractKind kind, Value base, int64_t number) {
    return (AbstractValue){(uint8_t)kind, AV_BITS, 0, base, number};
}

static inline AbstractValue av_integer(int64_t number) {
    return av_make(AV_INTEGER, NO_VALUE, number);
}

static inline AbstractValue av_based(Value base) {
    return av_make(AV_BASED, base, 0);
}

static inline bool av_is_exact(AbstractValue av) {
    return av.known_bits == AV_BITS;
}

static inline bool av_is_literal(AbstractValue av) {
    return av.kind == AV_INTEGER || av.kind == AV_NULL || av.kind == AV_UNDEFINED;
}

/* Whether it is based on a value of this kind. */
static inline bool av_is_based_on(AbstractValue av, ValueKind kind) {
    return av.kind == AV_BASED && value_kind(av.base) == kind;
}

/* A choice is equal only to itself. */
static inline bool av_equal(AbstractValue a, AbstractValue b) {
    return a.kind == b.kind && a.number == b.number && a.known_bits == b.known_bits &&
           (a.base.id == b.base.id || av_is_literal(a));
}

static inline Alternatives av_alternatives(const ChoicePool *pool, AbstractValue av) {
    Alternatives choices;
    choices.items[0] = av;
    choices.count = 1;
    if (av.kind == AV_CHOICE) {
        choices.count = av.count;
        memcpy(choices.items, pool->items + av.number, av.count * sizeof(AbstractValue));
    }
    return choices;
}

/* `pointer` moved by a distance of which the low `known_bits` are known. */
AbstractValue av_add_offset(AbstractValue pointer, uint64_t distance, unsigned known_bits);

/* How a join treats a value that it has not seen before. */
typedef enum {
    JOIN_EXACT, /* as one more alternative */
    JOIN_WIDEN, /* by knowing less, so that a loop converges in a few rounds */
} JoinMode;

/* The least upper bound of two values. It is `a` itself if that covers `b`. */
AbstractValue av_join(const Module *m, ChoicePool *pool, AbstractValue a, AbstractValue b,
                      JoinMode mode);

#endif
