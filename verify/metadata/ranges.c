/* Lists of half-open ranges, which may wrap around: each is in order, and touches no other. */
#include "ir/numbers/bigint.h"
#include "verify/metadata/metadata.h"

/* Whether `point` lies in the range at `at`, or at its end. */
static bool reaches(const Module *m, const Node *node, uint32_t at, Value point) {
    Value low = node_operand(m, node, at), high = node_operand(m, node, at + 1);
    bool is_after_low = constants_compare(m, low, point) <= 0,
         is_before_high = constants_compare(m, point, high) <= 0;
    return constants_compare(m, low, high) < 0 ? is_after_low && is_before_high
                                               : is_after_low || is_before_high;
}

static bool touch(const Module *m, const Node *node, uint32_t a, uint32_t b) {
    return reaches(m, node, a, node_operand(m, node, b)) ||
           reaches(m, node, b, node_operand(m, node, a));
}

/* Bounds of 0 spell the empty set, and bounds of -1 the full set. */
static bool may_be_both_bounds(Verifier *v, Value bound, AttachmentKind kind) {
    if (constant_signed(v->m, bound) == -1)
        return kind == ATTACH_ABSOLUTE_SYMBOL;
    return !constant_is_zero(v->m, bound) && release_allows(v, FEATURE_EQUAL_RANGE_BOUNDS);
}

static const char *range_fault(Verifier *v, const Node *node, uint32_t at, AttachmentKind kind) {
    const Module *m = v->m;
    Value low = node_operand(m, node, at);
    if (low.id == node_operand(m, node, at + 1).id && !may_be_both_bounds(v, low, kind))
        return "has equal bounds";
    if (at && constants_compare(m, low, node_operand(m, node, at - 2)) <= 0)
        return "does not start after the one before it";
    if (at && (touch(m, node, at, at - 2) || (at + 2 == node_size(node) && touch(m, node, at, 0))))
        return "overlaps or touches another";
    return NULL;
}

void check_ranges(Verifier *v, const Node *node, TypeId type, AttachmentKind kind) {
    const Module *m = v->m;
    CacheKey key_kind = kind == ATTACH_ABSOLUTE_SYMBOL ? CACHE_SYMBOL_RANGES : CACHE_RANGES;
    if (!is_first_check(v, key_kind, node, type.id))
        return;
    if (!node_require(
            v, node_size(node) && node_size(node) % 2 == 0, node,
            "this node is used as a list of ranges, which is one or more pairs of bounds"))
        return;
    for (uint32_t i = 0; i < node_size(node); i++)
        if (!node_has_integer(m, node, i) ||
            value_type(m, node_operand(m, node, i)).id != type.id) {
            node_require(
                v, false, node,
                "bound %u of these ranges is not an integer of type %s, as their use needs", i + 1,
                show_type(v, type));
            return;
        }
    for (uint32_t at = 0; at < node_size(node); at += 2) {
        const char *fault = range_fault(v, node, at, kind);
        if (!node_require(v, !fault, node, "range %u of this node %s", at / 2 + 1, fault))
            return;
    }
}
