/* Lists of half-open ranges, which may wrap around: each is in order, and touches no other. */
#include "ir/numbers/bigint.h"
#include "verify/metadata/metadata.h"

/* The sign of a - b, as signed numbers. */
static int compare(const Module *m, Value a, Value b) {
    if (constant_is(m, a, CONST_INT)) {
        int64_t left = constant_signed(m, a), right = constant_signed(m, b);
        return (left > right) - (left < right);
    }
    mpz_t left, right;
    mpz_inits(left, right, NULL);
    bigint_from_constant(m, a, left);
    bigint_from_constant(m, b, right);
    int order = mpz_cmp(left, right);
    mpz_clears(left, right, NULL);
    return order;
}

/* Whether `point` lies in the range at `at`, or at its end. */
static bool reaches(const Module *m, const Node *node, uint32_t at, Value point) {
    Value low = node_operand(m, node, at), high = node_operand(m, node, at + 1);
    bool is_after_low = compare(m, low, point) <= 0, is_before_high = compare(m, point, high) <= 0;
    return compare(m, low, high) < 0 ? is_after_low && is_before_high
                                     : is_after_low || is_before_high;
}

static bool touch(const Module *m, const Node *node, uint32_t a, uint32_t b) {
    return reaches(m, node, a, node_operand(m, node, b)) ||
           reaches(m, node, b, node_operand(m, node, a));
}

static const char *range_fault(const Module *m, const Node *node, uint32_t at,
                               AttachmentKind kind) {
    Value low = node_operand(m, node, at);
    bool may_be_full_set = kind == ATTACH_ABSOLUTE_SYMBOL && constant_signed(m, low) == -1;
    if (low.id == node_operand(m, node, at + 1).id && !may_be_full_set)
        return "has equal bounds";
    if (at && compare(m, low, node_operand(m, node, at - 2)) <= 0)
        return "does not start after the one before it";
    if (at && (touch(m, node, at, at - 2) || (at + 2 == node_size(node) && touch(m, node, at, 0))))
        return "overlaps or touches another";
    return NULL;
}

void check_ranges(Verifier *v, const Node *node, TypeId type, AttachmentKind kind) {
    const Module *m = v->m;
    Question question = kind == ATTACH_ABSOLUTE_SYMBOL ? ASK_SYMBOL_RANGES : ASK_RANGES;
    if (!is_first_asking(v, question, node, type.id))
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
        const char *fault = range_fault(m, node, at, kind);
        if (!node_require(v, !fault, node, "range %u of this node %s", at / 2 + 1, fault))
            return;
    }
}
