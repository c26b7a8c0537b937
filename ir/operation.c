/* The operand types that instructions and constant expressions need alike. */
#include "ir/operation.h"
#include "ir/module.h"
#include "ir/print/describe.h"

typedef struct {
    const Module *m;
    const TypedOperation *operation;
    Diagnostics *diagnostics;
} OperationCheck;

typedef enum { LANE_OTHER, LANE_INTEGER, LANE_FLOAT, LANE_POINTER } LaneClass;

static LaneClass lane_class_of(const Module *m, TypeId type) {
    TypeId lane = type_scalar(m, type);
    if (type_is_integer(m, lane))
        return LANE_INTEGER;
    if (type_is_pointer(m, lane))
        return LANE_POINTER;
    return type_is_float(lane) ? LANE_FLOAT : LANE_OTHER;
}

static TypeId type_at(const OperationCheck *c, uint32_t index) {
    return value_type(c->m, c->operation->operands[index]);
}

static const char *show(const OperationCheck *c, TypeId type) {
    return describe_type(c->diagnostics, c->m, type);
}

static Diagnostic *refuse(const OperationCheck *c, uint32_t index, const char *role,
                          const char *wanted) {
    Diagnostic *diagnostic = diagnostics_add(
        c->diagnostics, c->operation->locs[index], RULE_TYPE_MISMATCH,
        "%s of %s has type %s, expected %s", role, opcode_table[c->operation->opcode].spelling,
        show(c, type_at(c, index)), wanted);
    diagnostic->at.kind = RANGE_OPERAND;
    return diagnostic;
}

static bool require_type(const OperationCheck *c, uint32_t index, const char *role, TypeId wanted) {
    return type_at(c, index).id == wanted.id || !refuse(c, index, role, show(c, wanted));
}

/* The opcode that does the same for the other kind of number. */
static const char *counterpart(Opcode opcode) {
    static const uint8_t pairs[][2] = {{OP_ADD, OP_FADD},  {OP_SUB, OP_FSUB},  {OP_MUL, OP_FMUL},
                                       {OP_SDIV, OP_FDIV}, {OP_UDIV, OP_FDIV}, {OP_SREM, OP_FREM},
                                       {OP_UREM, OP_FREM}, {OP_ICMP, OP_FCMP}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i][0] == opcode || pairs[i][1] == opcode)
            return opcode_table[pairs[i][pairs[i][0] == opcode]].spelling;
    return NULL;
}

static bool check_arithmetic(const OperationCheck *c, OperandRule rule) {
    static const struct {
        unsigned classes; /* a bit for each */
        const char *wanted;
    } rules[] = {
        [OPERANDS_INTEGERS] = {1 << LANE_INTEGER, "an integer type"},
        [OPERANDS_FLOATS] = {1 << LANE_FLOAT, "a floating-point type"},
        [OPERANDS_COMPARABLE] = {1 << LANE_INTEGER | 1 << LANE_POINTER,
                                 "an integer or pointer type"},
    };
    LaneClass lanes = lane_class_of(c->m, type_at(c, 0));
    if (rules[rule].classes >> lanes & 1)
        return c->operation->count < 2 || require_type(c, 1, "the second operand", type_at(c, 0));
    Diagnostic *diagnostic = refuse(c, 0, "the operand", rules[rule].wanted);
    const char *other = counterpart(c->operation->opcode);
    if (other && (lanes == LANE_INTEGER || lanes == LANE_FLOAT))
        diagnostic_help(diagnostic, "use '%s' for this type", other);
    else if (lanes == LANE_POINTER && rule == OPERANDS_INTEGERS)
        diagnostic_help(diagnostic,
                        "use 'getelementptr' to move a pointer, or 'ptrtoint' to get its number");
    return false;
}

/* What each rule casts between, and how the width changes. */
static const struct {
    uint8_t from, to;
    int8_t growth;
    const char *purpose, *opcodes;
} casts[] = {
    [OPERANDS_NARROWS_INT] = {LANE_INTEGER, LANE_INTEGER, -1, "narrows an integer", "'trunc'"},
    [OPERANDS_WIDENS_INT] = {LANE_INTEGER, LANE_INTEGER, 1, "widens an integer",
                             "'zext' or 'sext'"},
    [OPERANDS_NARROWS_FLOAT] = {LANE_FLOAT, LANE_FLOAT, -1, "narrows a floating-point value",
                                "'fptrunc'"},
    [OPERANDS_WIDENS_FLOAT] = {LANE_FLOAT, LANE_FLOAT, 1, "widens a floating-point value",
                               "'fpext'"},
    [OPERANDS_FLOAT_TO_INT] = {LANE_FLOAT, LANE_INTEGER, 0,
                               "turns a floating-point value into an integer",
                               "'fptosi' or 'fptoui'"},
    [OPERANDS_INT_TO_FLOAT] = {LANE_INTEGER, LANE_FLOAT, 0,
                               "turns an integer into a floating-point value",
                               "'sitofp' or 'uitofp'"},
    [OPERANDS_POINTER_TO_INT] = {LANE_POINTER, LANE_INTEGER, 0, "turns a pointer into an integer",
                                 "'ptrtoint'"},
    [OPERANDS_INT_TO_POINTER] = {LANE_INTEGER, LANE_POINTER, 0, "turns an integer into a pointer",
                                 "'inttoptr'"},
    [OPERANDS_SAME_BITS] = {0, 0, 0, "keeps the size, and a pointer's address space", "'bitcast'"},
    [OPERANDS_OTHER_SPACE] = {LANE_POINTER, LANE_POINTER, 0,
                              "moves a pointer to another address space", "'addrspacecast'"},
};

bool types_can_bitcast(const Module *m, TypeId from, TypeId to) {
    const Type *a = type_get(m, from), *b = type_get(m, to);
    bool from_pointer = lane_class_of(m, from) == LANE_POINTER,
         to_pointer = lane_class_of(m, to) == LANE_POINTER;
    if (from_pointer != to_pointer)
        return type_kind(m, type_scalar(m, from_pointer ? to : from)) == TYPE_BYTE;
    if (type_is_aggregate(m, from) || type_is_aggregate(m, to) ||
        (a->flags ^ b->flags) & TYPE_SCALABLE)
        return false;
    if (!from_pointer)
        return type_primitive_bits(m, from) == type_primitive_bits(m, to);
    if (a->kind == TYPE_VECTOR && b->kind != TYPE_VECTOR &&
        !release_has(m->release, FEATURE_POINTER_LANE_BITCAST))
        return false;
    return type_address_space(m, from) == type_address_space(m, to) &&
           (a->kind == TYPE_VECTOR ? a->count : 1) == (b->kind == TYPE_VECTOR ? b->count : 1);
}

static bool can_cast(const Module *m, OperandRule rule, TypeId from, TypeId to) {
    if (rule == OPERANDS_SAME_BITS)
        return types_can_bitcast(m, from, to);
    if (lane_class_of(m, from) != casts[rule].from || lane_class_of(m, to) != casts[rule].to ||
        !type_same_shape(m, from, to))
        return false;
    if (rule == OPERANDS_OTHER_SPACE)
        return type_address_space(m, from) != type_address_space(m, to);
    uint64_t before = type_primitive_bits(m, from), after = type_primitive_bits(m, to);
    return from.id != to.id &&
           (!casts[rule].growth || casts[rule].growth == COMPARE(after, before));
}

static bool check_address_width(const OperationCheck *c) {
    uint32_t space = (uint32_t)type_get(c->m, type_scalar(c->m, type_at(c, 0)))->count;
    uint32_t bits = data_layout_pointer(&c->m->layout, space)->index_bits;
    return type_get(c->m, type_scalar(c->m, c->operation->result))->count == bits ||
           !module_knows_layout(c->m) ||
           !diagnostics_add(c->diagnostics, c->operation->loc, RULE_TYPE_MISMATCH,
                            "ptrtoaddr gives %s, but an address of this pointer has %u bits",
                            show(c, c->operation->result), bits);
}

static bool is_non_integral(const Module *m, TypeId type) {
    return data_layout_pointer(&m->layout, type_address_space(m, type))->non_integral;
}

static bool check_cast(const OperationCheck *c, OperandRule rule) {
    TypeId from = type_at(c, 0), to = c->operation->result;
    if (c->m->has_typed_pointers &&
        (rule == OPERANDS_POINTER_TO_INT || rule == OPERANDS_INT_TO_POINTER) &&
        (is_non_integral(c->m, from) || is_non_integral(c->m, to)) &&
        !release_require(c->m, FEATURE_NON_INTEGRAL_CAST, c->diagnostics,
                         range_token(c->operation->loc)))
        return false;
    if (can_cast(c->m, rule, from, to))
        return c->operation->opcode != OP_PTRTOADDR || check_address_width(c);
    Diagnostic *diagnostic =
        diagnostics_add(c->diagnostics, c->operation->loc, RULE_TYPE_MISMATCH,
                        "cannot cast %s to %s with %s, which %s", show(c, from), show(c, to),
                        opcode_table[c->operation->opcode].spelling, casts[rule].purpose);
    OperandRule better = OPERANDS_NARROWS_INT;
    while (better <= OPERANDS_OTHER_SPACE && !can_cast(c->m, better, from, to))
        better++;
    if (from.id == to.id)
        diagnostic_help(diagnostic, "the types are the same; use the value as it is");
    else if (better <= OPERANDS_OTHER_SPACE)
        diagnostic_help(diagnostic, "use %s", casts[better].opcodes);
    else if (!type_same_shape(c->m, from, to))
        diagnostic_help(diagnostic, "both types must be scalars, or vectors of the same length");
    return false;
}

static bool check_select(const OperationCheck *c) {
    TypeId condition = type_at(c, 0), arm = type_at(c, 1);
    if (!require_type(c, 2, "the last operand", arm))
        return false;
    if (arm.id == TYPE_TOKEN)
        return !refuse(c, 1, "the second operand", "a type other than a token");
    return condition.id == ID_I1 ||
           (type_scalar(c->m, condition).id == ID_I1 && type_same_shape(c->m, condition, arm)) ||
           !refuse(c, 0, "the condition", "i1, or a vector of i1 as long as the other operands");
}

static bool require_index(const OperationCheck *c, uint32_t index) {
    return type_kind(c->m, type_at(c, index)) == TYPE_INTEGER ||
           !refuse(c, index, "the index", "an integer");
}

static bool mask_lanes_fit(const Module *m, Value mask, uint64_t limit) {
    const Constant *constant = value_constant(m, mask);
    if (constant_is_undefined(m, mask) || constant_is_zero(m, mask))
        return true;
    if (!constant || (constant->kind != CONST_AGGREGATE && constant->kind != CONST_SPLAT) ||
        type_get(m, constant->type)->flags & TYPE_SCALABLE)
        return false;
    for (uint32_t i = 0; i < constant->operands.count; i++) {
        Value lane = constant_operand(m, constant, i);
        if (!constant_is_undefined(m, lane) &&
            !(constant_is_integer(m, lane) && constant_unsigned(m, lane) < limit))
            return false;
    }
    return true;
}

static bool check_shuffle(const OperationCheck *c) {
    const Type *vector = type_get(c->m, type_at(c, 0)), *mask = type_get(c->m, type_at(c, 2));
    if (!require_type(c, 1, "the second operand", type_at(c, 0)))
        return false;
    if (vector->flags & TYPE_SCALABLE &&
        !release_require(c->m, FEATURE_SCALABLE_SHUFFLE, c->diagnostics,
                         range_token(c->operation->loc)))
        return false;
    if (mask->element.id != ID_I32 || mask->flags != vector->flags)
        return !refuse(c, 2, "the mask",
                       vector->flags ? "a scalable vector of i32" : "a fixed vector of i32");
    if (mask_lanes_fit(c->m, c->operation->operands[2], 2 * vector->count))
        return true;
    diagnostics_add(c->diagnostics, c->operation->locs[2], RULE_INSTRUCTION,
                    vector->flags
                        ? "the mask of a scalable shufflevector must be zeroinitializer or poison"
                        : "the mask of shufflevector must be a constant whose lanes are poison or "
                          "below %" PRIu64,
                    2 * vector->count)
        ->at.kind = RANGE_OPERAND;
    return false;
}

bool operation_check(const Module *m, const TypedOperation *operation, Diagnostics *diagnostics) {
    const OperationCheck check = {m, operation, diagnostics}, *c = &check;
    OperandRule rule = opcode_table[operation->opcode].operand_rule;
    if (rule != OPERANDS_OWN)
        return rule <= OPERANDS_COMPARABLE ? check_arithmetic(c, rule) : check_cast(c, rule);
    switch (operation->opcode) {
    case OP_SELECT:
        return check_select(c);
    case OP_EXTRACTELEMENT:
        return require_index(c, 1);
    case OP_INSERTELEMENT:
        if (type_kind(m, type_at(c, 0)) != TYPE_VECTOR)
            return !refuse(c, 0, "the first operand", "a vector");
        return require_type(c, 1, "the element", type_scalar(m, type_at(c, 0))) &&
               require_index(c, 2);
    case OP_SHUFFLEVECTOR:
        return check_shuffle(c);
    default:
        return true;
    }
}
