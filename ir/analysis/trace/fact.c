/* Moves and joins facts. */
#include "ir/analysis/trace/fact.h"

#include <sys/param.h>

static int64_t low_bits(uint64_t number, unsigned count) {
    return (int64_t)(count < FACT_BITS ? number & (((uint64_t)1 << count) - 1) : number);
}

Fact fact_moved(Fact pointer, uint64_t distance, unsigned known_bits) {
    if (pointer.kind == FACT_UNDEFINED || pointer.kind == FACT_UNWRITTEN)
        return pointer;
    /* A variable distance from null is how some front ends turn a number into a pointer. */
    bool is_traced =
        pointer.kind == FACT_BASED || (pointer.kind == FACT_NULL && known_bits == FACT_BITS);
    if (!is_traced)
        return NO_FACT;
    pointer.known_bits = (uint8_t)MIN(pointer.known_bits, known_bits);
    pointer.number = low_bits((uint64_t)pointer.number + distance, pointer.known_bits);
    return pointer;
}

static bool have_same_base(Fact a, Fact b) {
    return a.kind == FACT_BASED && b.kind == FACT_BASED && a.base.id == b.base.id;
}

/* Of two pointers with one base: the bits of the offset on which they agree. */
static Fact merge_offsets(Fact a, Fact b) {
    uint64_t difference = (uint64_t)(a.number ^ b.number);
    unsigned agreed = difference ? (unsigned)__builtin_ctzll(difference) : FACT_BITS;
    return fact_moved(a, 0, MIN(agreed, b.known_bits));
}

static bool covers(Fact a, Fact b) {
    return fact_equal(a, b) || (have_same_base(a, b) && fact_equal(a, merge_offsets(a, b)));
}

/* An instruction's result is no option: a choice would outlive the run that it came from. */
static bool can_be_option(const Module *m, Fact fact) {
    if (fact_rests_on(fact, VALUE_INST))
        return value_is_inst(m, fact.base, OP_ALLOCA);
    return fact.kind != FACT_UNKNOWN && fact.kind != FACT_EXTENDED;
}

typedef enum { OPTION_COVERED, OPTION_ADDED, OPTION_REFUSED } Addition;

static Addition add_option(const Module *m, Options *options, Fact added, JoinMode mode) {
    Fact *relative = NULL;
    for (uint32_t i = 0; i < options->count; i++) {
        if (covers(options->items[i], added))
            return OPTION_COVERED;
        if (have_same_base(options->items[i], added))
            relative = &options->items[i];
    }
    if (mode == JOIN_EXACT && options->count < MOST_OPTIONS && can_be_option(m, added) &&
        can_be_option(m, options->items[0])) {
        options->items[options->count++] = added;
        return OPTION_ADDED;
    }
    if (!relative)
        return OPTION_REFUSED;
    *relative = merge_offsets(*relative, added);
    return OPTION_ADDED;
}

Fact fact_join(const Module *m, FactPool *pool, Fact a, Fact b, JoinMode mode) {
    if (a.kind == FACT_UNKNOWN || fact_equal(a, b))
        return a;
    Options options = fact_options(pool, a), others = fact_options(pool, b);
    bool has_grown = false;
    for (uint32_t i = 0; i < others.count; i++) {
        Addition addition = add_option(m, &options, others.items[i], mode);
        if (addition == OPTION_REFUSED)
            return NO_FACT;
        has_grown |= addition == OPTION_ADDED;
    }
    if (!has_grown)
        return a;
    if (options.count == 1)
        return options.items[0];
    Fact choice = fact_make(FACT_CHOICE, NO_VALUE, pool->count);
    choice.count = (uint8_t)options.count;
    vector_append(pool, options.items, options.count);
    return choice;
}
