/* Atomic instructions: their orderings, and the types and sizes that they work on. */
#include "verify/checks.h"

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
    diagnostic_help(report_at(v, place_word(inst->loc, word), RULE_ATOMIC,
                              "%s cannot have the %s '%s'", show_opcode(inst), role, word),
                    "it takes %s", buffer_string(&choices));
    buffer_free(&choices);
}

static unsigned refused_orderings(const Inst *inst) {
    switch (inst->opcode) {
    case OP_LOAD:
        return BIT(RELEASE) | BIT(ACQ_REL);
    case OP_STORE:
        return BIT(ACQUIRE) | BIT(ACQ_REL);
    case OP_FENCE:
        return BIT(UNORDERED) | BIT(MONOTONIC);
    default:
        return BIT(UNORDERED) | (inst->flags & FLAG_ELEMENTWISE ? BIT(SEQ_CST) : 0);
    }
}

static bool is_float_operation(unsigned operation) {
    return (operation >= RMW_FADD && operation <= RMW_FMINIMUM) || operation >= RMW_FMAXIMUMNUM;
}

/* Each of these returns NULL if the type suits, else what would. */
static const char *rmw_type_wanted(Verifier *v, const Inst *inst, TypeId type) {
    const Module *m = v->m;
    TypeId lane = type_scalar(m, type);
    bool is_vector = lane.id != type.id, is_elementwise = inst->flags & FLAG_ELEMENTWISE;
    if (is_elementwise && !is_vector)
        return "a vector, since it is elementwise";
    if (inst->detail == RMW_XCHG)
        return (type_is_integer(m, lane) || type_is_float(lane) || type_is_pointer(m, lane)) &&
                       is_vector == is_elementwise
                   ? NULL
                   : "an integer, floating-point or pointer type";
    bool wants_float = is_float_operation(inst->detail);
    if (wants_float ? !type_is_float(lane) : !type_is_integer(m, lane))
        return wants_float ? "a floating-point type" : "an integer";
    if (is_vector)
        require_feature_at(
            v, wants_float ? FEATURE_ATOMICRMW_FLOAT_VECTOR : FEATURE_ATOMICRMW_INTEGER_VECTOR,
            inst_operand_loc(m, inst, 1));
    return NULL;
}

static const char *type_wanted(Verifier *v, const Inst *inst, TypeId type) {
    const Module *m = v->m;
    TypeId lane = type_scalar(m, type);
    if (inst->opcode == OP_ATOMICRMW)
        return type_has_trait(m, type, TRAIT_HOLDS_SCALABLE) ? "a type of fixed size"
                                                             : rmw_type_wanted(v, inst, type);
    if (inst->opcode == OP_CMPXCHG)
        return type_is_integer(m, type) || type_is_pointer(m, type) ? NULL
                                                                    : "an integer or a pointer";
    if (!type_is_integer(m, lane) && !type_is_float(lane) && !type_is_pointer(m, lane) &&
        type_kind(m, lane) != TYPE_BYTE)
        return "an integer, floating-point or pointer type, or a vector of one";
    if (lane.id != type.id)
        require_feature_of(v, FEATURE_ATOMIC_VECTOR_ACCESS, inst);
    return NULL;
}

void check_atomic(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    check_ordering(v, inst, inst->ordering, refused_orderings(inst), "ordering");
    if (inst->opcode == OP_FENCE)
        return;
    if (inst->opcode == OP_CMPXCHG)
        check_ordering(v, inst, inst->failure_ordering,
                       BIT(UNORDERED) | BIT(RELEASE) | BIT(ACQ_REL), "failure ordering");
    TypeId type =
        inst->opcode == OP_LOAD ? inst->type : operand_type(m, inst, inst->opcode != OP_STORE);
    const char *wanted = type_wanted(v, inst, type);
    uint64_t bits = type_get(m, type)->size_bits;
    if (inst->opcode != OP_STORE && !type_is_pointer(m, operand_type(m, inst, 0)))
        report_operand_type(v, inst, 0, "address", "a pointer");
    else if (inst->opcode == OP_CMPXCHG && operand_type(m, inst, 2).id != type.id)
        report_operand_type(v, inst, 2, "new value", show_type(v, type));
    else if (wanted)
        report_inst(v, inst, RULE_ATOMIC, "this atomic operation is on %s, expected %s",
                    show_type(v, type), wanted);
    else if (bits < 8 || bits & (bits - 1))
        report_inst(v, inst, RULE_ATOMIC,
                    "this atomic operation is on %s, expected a size of 8, 16, 32 or another power "
                    "of two bits",
                    show_type(v, type));
}
