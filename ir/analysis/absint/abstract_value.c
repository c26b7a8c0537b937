/* Adds offsets to abstract values, and joins them. */
#include "ir/analysis/absint/abstract_value.h"

static int64_t low_bits(uint64_t number, unsigned count) {
    return (int64_t)(count < AV_BITS ? number & (((uint64_t)1 << count) - 1) : number);
}

AbstractValue av_add_offset(AbstractValue pointer, uint64_t distance, unsigned known_bits) {
    if (pointer.kind == AV_UNDEFINED || pointer.kind == AV_UNWRITTEN)
        return pointer;
    /* A variable distance from null is how some front ends turn a number into a pointer. */
    bool is_tracked =
        pointer.kind == AV_BASED || (pointer.kind == AV_NULL && known_bits == AV_BITS);
    if (!is_tracked)
        return UNKNOWN_VALUE;
    pointer.known_bits = (uint8_t)MIN(pointer.known_bits, known_bits);
    pointer.number = low_bits((uint64_t)pointer.number + distance, pointer.known_bits);
    return pointer;
}

static bool have_same_base(AbstractValue a, AbstractValue b) {
    return a.kind == AV_BASED && b.kind == AV_BASED && a.base.id == b.base.id;
}

/* Of two pointers with one base: the bits of the offset on which they agree. */
static AbstractValue merge_offsets(AbstractValue a, AbstractValue b) {
    uint64_t difference = (uint64_t)(a.number ^ b.number);
    unsigned agreed = difference ? (unsigned)__builtin_ctzll(difference) : AV_BITS;
    return av_add_offset(a, 0, MIN(agreed, b.known_bits));
}

static bool covers(AbstractValue a, AbstractValue b) {
    return av_equal(a, b) || (have_same_base(a, b) && av_equal(a, merge_offsets(a, b)));
}

/* An instruction's result cannot be an alternative, because the instruction may run again while the
 * choice is still held. */
static bool can_be_alternative(const Module *m, AbstractValue av) {
    if (av_is_based_on(av, VALUE_INST))
        return value_is_inst(m, av.base, OP_ALLOCA);
    return av.kind != AV_UNKNOWN && av.kind != AV_EXTENDED;
}

typedef enum { ALTERNATIVE_COVERED, ALTERNATIVE_ADDED, ALTERNATIVE_REFUSED } Addition;

static Addition add_alternative(const Module *m, Alternatives *choices, AbstractValue added,
                                JoinMode mode) {
    AbstractValue *relative = NULL;
    for (uint32_t i = 0; i < choices->count; i++) {
        if (covers(choices->items[i], added))
            return ALTERNATIVE_COVERED;
        if (have_same_base(choices->items[i], added))
            relative = &choices->items[i];
    }
    if (mode == JOIN_EXACT && choices->count < MOST_ALTERNATIVES && can_be_alternative(m, added) &&
        can_be_alternative(m, choices->items[0])) {
        choices->items[choices->count++] = added;
        return ALTERNATIVE_ADDED;
    }
    if (!relative)
        return ALTERNATIVE_REFUSED;
    *relative = merge_offsets(*relative, added);
    return ALTERNATIVE_ADDED;
}

AbstractValue av_join(const Module *m, ChoicePool *pool, AbstractValue a, AbstractValue b,
                      JoinMode mode) {
    if (a.kind == AV_UNKNOWN || av_equal(a, b))
        return a;
    Alternatives choices = av_alternatives(pool, a), others = av_alternatives(pool, b);
    bool has_grown = false;
    for (uint32_t i = 0; i < others.count; i++) {
        Addition addition = add_alternative(m, &choices, others.items[i], mode);
        if (addition == ALTERNATIVE_REFUSED)
            return UNKNOWN_VALUE;
        has_grown |= addition == ALTERNATIVE_ADDED;
    }
    if (!has_grown)
        return a;
    if (choices.count == 1)
        return choices.items[0];
    AbstractValue choice = av_make(AV_CHOICE, NO_VALUE, pool->count);
    choice.count = (uint8_t)choices.count;
    vector_append(pool, choices.items, choices.count);
    return choice;
}
