/* Atomic instructions:
 * - each opcode takes only some orderings;
 * - the value has a type that suits the operation, and a size that is a power of two in bytes. */
#include "verify/body/body.h"

#include <limits.h>

#define BIT(ordering) (1U << ORDERING_##ordering)

static void check_ordering(Verifier *v, const Inst *inst, unsigned ordering, unsigned refused,
                           const char *role) {
    const char *word = word_spelling(WORDS_ORDERING, ordering);
    if (!(refused >> ordering & 1))
        return;
    Buffer choices = {0};
    for (unsigned other = ORDERING_UNORDERED; other <= ORDERING_SEQ_CST; other++)
        if (!(refused >> other & 1))
            buffer_format(&choices, "%s%s", choices.size ? ", " : "",
                          word_spelling(WORDS_ORDERING, other));
    diagnostic_help(report_at(v, range_word(inst->loc, word), RULE_ATOMIC,
                              "%s cannot have the %s '%s'", show_opcode(inst), role, word),
                    "it takes %s", buffer_string(&choices));
    buffer_free(&choices);
}

static unsigned refused_orderings(const Inst *inst) {
    unsigned if_elementwise = inst->flags & FLAG_ELEMENTWISE ? BIT(SEQ_CST) : 0;
    switch (inst->opcode) {
    case OP_LOAD:
        return BIT(RELEASE) | BIT(ACQ_REL) | if_elementwise;
    case OP_STORE:
        return BIT(ACQUIRE) | BIT(ACQ_REL) | if_elementwise;
    case OP_FENCE:
        return BIT(UNORDERED) | BIT(MONOTONIC);
    default:
        return BIT(UNORDERED) | if_elementwise;
    }
}

/* This and the next return NULL if the type suits, else what would. */
static const char *rmw_type_wanted(Verifier *v, const Inst *inst, TypeId type) {
    const Module *m = v->m;
    TypeId lane = type_scalar(m, type);
    bool is_vector = lane.id != type.id, is_elementwise = inst->flags & FLAG_ELEMENTWISE;
    if (type_has_trait(m, type, TRAIT_HOLDS_SCALABLE))
        return "a type of fixed size";
    if (inst->detail == RMW_XCHG) {
        if (!type_is_number_or_pointer(m, lane))
            return "an integer, floating-point or pointer type";
        if (is_vector && !is_elementwise)
            require_feature_at(v, FEATURE_VECTOR_EXCHANGE, inst_operand_loc(m, inst, 1));
        else if (!type_is_integer(m, lane))
            require_feature_at(
                v, type_is_float(lane) ? FEATURE_FLOAT_EXCHANGE : FEATURE_POINTER_EXCHANGE,
                inst_operand_loc(m, inst, 1));
        return NULL;
    }
    bool wants_float = rmw_is_on_floats(inst->detail);
    if (wants_float && !type_is_float(lane))
        return "a floating-point type";
    if (!wants_float && !type_is_integer(m, lane))
        return "an integer";
    if (is_vector)
        require_feature_at(
            v, wants_float ? FEATURE_ATOMICRMW_FLOAT_VECTOR : FEATURE_ATOMICRMW_INTEGER_VECTOR,
            inst_operand_loc(m, inst, 1));
    return NULL;
}

static const char *type_wanted(Verifier *v, const Inst *inst, TypeId type) {
    const Module *m = v->m;
    TypeId lane = type_scalar(m, type);
    if (inst->flags & FLAG_ELEMENTWISE) {
        if (lane.id == type.id)
            return "a vector, since it is elementwise";
        if (type_has_trait(m, type, TRAIT_HOLDS_SCALABLE))
            return "a type of fixed size";
        if (type_get(m, lane)->size_bits < CHAR_BIT)
            require_feature_of(v, FEATURE_ELEMENTWISE_PACKED_LANES, inst);
    }
    if (inst->opcode == OP_ATOMICRMW)
        return rmw_type_wanted(v, inst, type);
    if (inst->opcode == OP_CMPXCHG)
        return type_is_integer(m, type) || type_is_pointer(m, type) ? NULL
                                                                    : "an integer or a pointer";
    if (!type_is_number_or_pointer(m, lane) && type_kind(m, lane) != TYPE_BYTE)
        return "an integer, floating-point or pointer type, or a vector of one";
    if (lane.id != type.id)
        require_feature_of(v, FEATURE_ATOMIC_VECTOR_ACCESS, inst);
    return NULL;
}

static void check_value_type(Verifier *v, const Inst *inst, TypeId type, SourceRange place) {
    const char *wanted = type_wanted(v, inst, type);
    uint64_t bits = type_get(v->m, type)->size_bits;
    bool is_too_large = inst->opcode == OP_ATOMICRMW && bits > UINT32_MAX;
    if (!wanted && (bits < CHAR_BIT || !is_power_of_two(bits) || is_too_large))
        wanted = "a size of 8, 16, 32 or another power of two bits";
    if (wanted)
        report_at(v, place, RULE_ATOMIC, "this atomic operation is on %s, expected %s",
                  show_type(v, type), wanted);
}

/* Of the orderings that a failure can have, only 'acquire' and 'release' are not in a line. */
static bool fails_more_strongly(const Inst *cmpxchg) {
    return cmpxchg->ordering != ORDERING_UNORDERED && cmpxchg->failure_ordering > cmpxchg->ordering;
}

void check_atomic(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    check_ordering(v, inst, inst->ordering, refused_orderings(inst), "ordering");
    if (inst->opcode == OP_FENCE)
        return;
    if (inst->opcode == OP_CMPXCHG)
        check_ordering(v, inst, inst->failure_ordering,
                       BIT(UNORDERED) | BIT(RELEASE) | BIT(ACQ_REL), "failure ordering");
    if (inst->opcode == OP_CMPXCHG && fails_more_strongly(inst))
        require_feature_of(v, FEATURE_STRONG_FAILURE_ORDERING, inst);
    if (inst->opcode == OP_LOAD) {
        check_value_type(v, inst, inst->type, range_opcode(inst->loc));
        return;
    }
    enum { CMPXCHG_NEW_VALUE = 2 };
    uint32_t address = access_address(inst), value = inst->opcode == OP_STORE ? 0 : 1;
    TypeId type = operand_type(m, inst, value);
    if (!type_is_pointer(m, operand_type(m, inst, address)))
        report_operand_type(v, inst, address, "address", "a pointer");
    else if (inst->opcode == OP_CMPXCHG && operand_type(m, inst, CMPXCHG_NEW_VALUE).id != type.id)
        report_operand_type(v, inst, CMPXCHG_NEW_VALUE, "new value", show_type(v, type));
    else if (!m->has_typed_pointers || check_operand_pointee(v, inst, address, type))
        check_value_type(v, inst, type, range_operand(inst_operand_loc(m, inst, value)));
}
