/* The flags and the result types of instructions and constant expressions. */
#include "ir/validate/validate.h"

#include <inttypes.h>

const char *first_flag_spelling(uint32_t flags) {
    return (flags & FLAG_FAST) == FLAG_FAST ? "fast" : flag_table[__builtin_ctz(flags)].spelling;
}

void report_foreign_flag(const Validator *v, Opcode opcode, Loc loc, const char *flag) {
    const OpcodeInfo *info = &opcode_table[opcode];
    Diagnostic *diagnostic =
        diagnostics_add_at(v->diagnostics, range_word(loc, flag), RULE_INSTRUCTION,
                           "%s does not take the flag '%s'", info->spelling, flag);
    Buffer list = {0};
    for (uint32_t bit = 0; bit < FLAG_WORD_COUNT; bit++)
        if (info->flags >> bit & 1)
            buffer_format(&list, "%s%s", list.size ? ", " : "", flag_table[bit].spelling);
    diagnostic_help(diagnostic, "remove it; %s takes %s", info->spelling,
                    list.size ? buffer_string(&list) : "no flags");
    /* The opcode may be what is wrong. */
    fix_remove(diagnostic_guess(diagnostic, "remove '%s'", flag), diagnostic->at);
    buffer_free(&list);
}

/* The flags that came to an opcode later than to the language. */
static const struct {
    Opcode opcode;
    Feature feature;
    uint32_t flags;
} later_flags[] = {
    {OP_GETELEMENTPTR, FEATURE_GEP_NUW, FLAG_NUW},
    {OP_SELECT, FEATURE_SELECT_FAST_MATH, FLAG_FAST},
    {OP_PHI, FEATURE_PHI_FAST_MATH, FLAG_FAST},
    {OP_TRUNC, FEATURE_TRUNC_WRAP, FLAG_NUW | FLAG_NSW},
    {OP_UITOFP, FEATURE_UITOFP_NNEG, FLAG_NNEG},
    {OP_UITOFP, FEATURE_INT_TO_FLOAT_FAST_MATH, FLAG_FAST},
    {OP_SITOFP, FEATURE_INT_TO_FLOAT_FAST_MATH, FLAG_FAST},
    {OP_FPTRUNC, FEATURE_FLOAT_CAST_FAST_MATH, FLAG_FAST},
    {OP_FPEXT, FEATURE_FLOAT_CAST_FAST_MATH, FLAG_FAST},
    {OP_ADDRSPACECAST, FEATURE_NONNULL_CAST, FLAG_NONNULL},
    {OP_LOAD, FEATURE_ELEMENTWISE_ACCESS, FLAG_ELEMENTWISE},
    {OP_STORE, FEATURE_ELEMENTWISE_ACCESS, FLAG_ELEMENTWISE},
};

NEVER_INLINE static void require_later_flags(const Validator *v, Feature feature, Loc loc,
                                             uint32_t flags) {
    const char *flag = first_flag_spelling(flags);
    SourceRange at = range_word(loc, flag);
    if (release_require(v->m, feature, v->diagnostics, at))
        return;
    /* Every other flag only makes a promise, so it is safe to remove. */
    fix_remove(diagnostic_fix(&vector_last(&v->diagnostics->list), "remove '%s'", flag), at)
        ->is_guess = flags & FLAG_ELEMENTWISE;
}

uint32_t validate_flags(const Validator *v, Opcode opcode, Loc loc, uint32_t flags) {
    uint32_t taken = flags & opcode_table[opcode].flags;
    if (taken != flags)
        report_foreign_flag(v, opcode, loc, first_flag_spelling(flags & ~taken));
#pragma GCC unroll 32
    for (size_t i = 0; i < COUNT_OF(later_flags); i++)
        if (later_flags[i].opcode == opcode && taken & later_flags[i].flags &&
            !release_has(v->m->release, later_flags[i].feature))
            require_later_flags(v, later_flags[i].feature, loc, taken & later_flags[i].flags);
    return taken;
}

static TypeId no_result(Diagnostic *diagnostic) {
    diagnostic->at.kind = RANGE_OPERAND;
    return NO_TYPE;
}

static TypeId report_no_member(const Validator *v, TypeId type, Operand index, uint64_t number) {
    if (!type_is_aggregate(v->m, type))
        return no_result(validator_fail(v, range_token(index.loc), RULE_INSTRUCTION,
                                        "this index goes into %s, which is no struct or array",
                                        validator_show(v, type)));
    const Type *record = type_get(v->m, type);
    uint64_t count = record->kind == TYPE_STRUCT ? record->members.count : record->count;
    return no_result(validator_fail_on_type(
        v, type, range_token(index.loc), RULE_INSTRUCTION,
        "index %" PRIu64 " is past the end of %s, which has %" PRIu64 " member%s, counted from 0",
        number, validator_show(v, type), count, plural(count)));
}

static TypeId indexed_member(const Validator *v, TypeId type, const Operand *indices,
                             uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (is_unknown_struct(v->m, v->is_fragment, type))
            return type;
        Operand index = indices[i];
        uint64_t number = constant_unsigned(v->m, index.value);
        TypeId member =
            type_is_aggregate(v->m, type) ? type_member_at(v->m, type, number) : NO_TYPE;
        if (!member.id)
            return report_no_member(v, type, index, number);
        type = member;
    }
    return type;
}

static TypeId insertvalue_result(const Validator *v, const Operand *operands, uint32_t count) {
    Operand aggregate = operands[0], value = operands[1];
    TypeId member = indexed_member(v, aggregate.type, operands + 2, count - 2);
    if (!member.id)
        return NO_TYPE;
    if (member.id == value.type.id || is_unknown_struct(v->m, v->is_fragment, member))
        return aggregate.type;
    return no_result(
        validator_fail(v, range_token(value.loc), RULE_TYPE_MISMATCH,
                       "the inserted value has type %s, but that member of %s has type %s",
                       validator_show(v, value.type), validator_show(v, aggregate.type),
                       validator_show(v, member)));
}

static bool require_vector(const Validator *v, Opcode opcode, Operand operand) {
    if (type_kind(v->m, operand.type) == TYPE_VECTOR)
        return true;
    no_result(validator_fail(v, range_token(operand.loc), RULE_TYPE_MISMATCH,
                             "this operand of %s has type %s, expected a vector",
                             opcode_table[opcode].spelling, validator_show(v, operand.type)));
    return false;
}

/* How many operands with a type of their own are in the opcode's list. */
static uint32_t typed_operand_count(Opcode opcode) {
    if (opcode_table[opcode].syntax == SYNTAX_UNARY || opcode == OP_EXTRACTVALUE)
        return 1;
    bool is_ternary = opcode_table[opcode].syntax == SYNTAX_LIST && opcode != OP_EXTRACTELEMENT;
    return is_ternary ? 3 : 2;
}

TypeId operation_result(const Validator *v, Opcode opcode, Loc loc, const Operand *operands,
                        uint32_t count) {
    uint32_t typed = 0, wanted = typed_operand_count(opcode);
    while (typed < count && !operands[typed].is_bare)
        typed++;
    if (typed != wanted)
        validator_fail(v, range_token(loc), RULE_SYNTAX, "this %s has %u operand%s, expected %u",
                       opcode_table[opcode].spelling, typed, plural(typed), wanted);
    if (*v->failed)
        return NO_TYPE;
    switch (opcode) {
    case OP_ICMP:
    case OP_FCMP:
        return type_like(v->m, operands[0].type, I1);
    case OP_SELECT:
        return operands[1].type;
    case OP_EXTRACTELEMENT:
        return require_vector(v, opcode, operands[0]) ? type_scalar(v->m, operands[0].type)
                                                      : NO_TYPE;
    case OP_SHUFFLEVECTOR:
        if (!require_vector(v, opcode, operands[0]) || !require_vector(v, opcode, operands[2]))
            return NO_TYPE;
        return type_like(v->m, operands[2].type, type_scalar(v->m, operands[0].type));
    case OP_EXTRACTVALUE:
        return indexed_member(v, operands[0].type, operands + 1, count - 1);
    case OP_INSERTVALUE:
        return insertvalue_result(v, operands, count);
    default:
        return operands[0].type;
    }
}

/* The member of a struct that `index` picks. */
static TypeId gep_field(const Validator *v, TypeId type, Operand index) {
    Value value = index.value;
    if (type_kind(v->m, index.type) == TYPE_VECTOR &&
        !(type_get(v->m, index.type)->flags & TYPE_SCALABLE) &&
        (constant_is(v->m, value, CONST_SPLAT) || constant_is(v->m, value, CONST_ZERO)))
        value = constant_element(v->m, value, 0);
    if (!constant_is_integer(v->m, value) || value_type(v->m, value).id != ID_I32) {
        Diagnostic *diagnostic = validator_fail(
            v, range_token(index.loc), RULE_INSTRUCTION,
            "this index picks a member of the struct %s, so it must be an i32 literal",
            validator_show(v, type));
        if (!constant_is_integer(v->m, index.value))
            return no_result(diagnostic_help(
                diagnostic, "only an array can be indexed by a value that is computed"));
        Fix *fix =
            diagnostic_fix(diagnostic_help(diagnostic, "write its type as 'i32'"), "write 'i32'");
        fix_edit(fix, SPLICE_REPLACE, range_token(index.loc), "i32")->is_guess =
            constant_unsigned(v->m, index.value) > INT32_MAX;
        return no_result(diagnostic);
    }
    uint64_t number = constant_unsigned(v->m, value);
    TypeId member = type_member_at(v->m, type, number);
    return member.id ? member : report_no_member(v, type, index, number);
}

static TypeId gep_step(const Validator *v, TypeId type, Operand index) {
    TypeKind kind = type_kind(v->m, type);
    if (is_unknown_struct(v->m, v->is_fragment, type))
        return type;
    if (kind == TYPE_STRUCT)
        return gep_field(v, type, index);
    if (kind == TYPE_ARRAY || kind == TYPE_VECTOR)
        return type_get(v->m, type)->element;
    Diagnostic *diagnostic =
        validator_fail(v, range_token(index.loc), RULE_INSTRUCTION,
                       "this index goes into %s, which has no elements", validator_show(v, type));
    diagnostic_help(diagnostic,
                    "the first index steps over the pointer, and each further one goes one "
                    "level into the type written first");
    return no_result(diagnostic);
}

/* The result so far, widened to a vector if `index` is one. */
static TypeId gep_widened(const Validator *v, TypeId result, Operand index) {
    if (type_kind(v->m, type_scalar(v->m, index.type)) != TYPE_INTEGER)
        return no_result(
            validator_fail(v, range_token(index.loc), RULE_TYPE_MISMATCH,
                           "this index of getelementptr has type %s, expected an integer",
                           validator_show(v, index.type)));
    if (type_kind(v->m, index.type) != TYPE_VECTOR)
        return result;
    if (type_kind(v->m, result) != TYPE_VECTOR || type_same_shape(v->m, result, index.type))
        return type_like(v->m, index.type, type_scalar(v->m, result));
    return no_result(
        validator_fail(v, range_token(index.loc), RULE_TYPE_MISMATCH,
                       "this index has type %s, but an earlier operand has the length of %s",
                       validator_show(v, index.type), validator_show(v, result)));
}

TypeId gep_result(const Validator *v, TypeAt element, const Operand *operands, uint32_t count) {
    Operand base = operands[0];
    if (*v->failed)
        return NO_TYPE;
    if (type_kind(v->m, type_scalar(v->m, base.type)) != TYPE_POINTER)
        return no_result(validator_fail(v, range_token(base.loc), RULE_TYPE_MISMATCH,
                                        "the base of getelementptr has type %s, expected a pointer",
                                        validator_show(v, base.type)));
    if (v->m->has_typed_pointers &&
        !require_pointee(v->m, v->diagnostics, (TypeAt){base.type, base.loc}, element.id,
                         "getelementptr")) {
        *v->failed = true;
        return NO_TYPE;
    }
    if (element.id.id == TYPE_VOID || count > 1)
        if (!validate_sized(v, element, "getelementptr"))
            return NO_TYPE;
    TypeId result = base.type, reached = element.id;
    for (uint32_t i = 1; result.id && reached.id && i < count; i++) {
        result = gep_widened(v, result, operands[i]);
        if (result.id && i > 1)
            reached = gep_step(v, reached, operands[i]);
    }
    if (!reached.id || !result.id)
        return NO_TYPE;
    if (!v->m->has_typed_pointers || !type_pointee(v->m, type_scalar(v->m, base.type)).id)
        return result;
    return type_like(v->m, result,
                     type_typed_pointer(v->m, reached, type_address_space(v->m, result)));
}

bool operand_count_fits(Opcode opcode, uint32_t count) {
    enum { MANY = UINT8_MAX };
    static const uint8_t by_syntax[] = {[SYNTAX_UNARY] = 1,
                                        [SYNTAX_BINARY] = 2,
                                        [SYNTAX_CAST] = 1,
                                        [SYNTAX_COMPARE] = 2,
                                        [SYNTAX_LIST] = 3};
    static const struct {
        uint8_t least, most;
    } by_opcode[OPCODE_COUNT] = {[OP_RET] = {0, 1},
                                 [OP_BR] = {1, 3},
                                 [OP_SWITCH] = {2, MANY},
                                 [OP_INDIRECTBR] = {1, MANY},
                                 [OP_INVOKE] = {3, MANY},
                                 [OP_CALLBR] = {2, MANY},
                                 [OP_RESUME] = {1, 1},
                                 [OP_CATCHSWITCH] = {2, MANY},
                                 [OP_CATCHRET] = {2, 2},
                                 [OP_CLEANUPRET] = {1, 2},
                                 [OP_EXTRACTELEMENT] = {2, 2},
                                 [OP_EXTRACTVALUE] = {2, MANY},
                                 [OP_INSERTVALUE] = {3, MANY},
                                 [OP_BITEXTRACT] = {2, 2},
                                 [OP_GETELEMENTPTR] = {1, MANY},
                                 [OP_ALLOCA] = {1, 1},
                                 [OP_LOAD] = {1, 2},
                                 [OP_STORE] = {2, 3},
                                 [OP_CMPXCHG] = {3, 3},
                                 [OP_ATOMICRMW] = {2, 2},
                                 [OP_PHI] = {0, MANY},
                                 [OP_CALL] = {1, MANY},
                                 [OP_VA_ARG] = {1, 1},
                                 [OP_LANDINGPAD] = {0, MANY},
                                 [OP_CATCHPAD] = {1, MANY},
                                 [OP_CLEANUPPAD] = {1, MANY}};
    if (((opcode == OP_SWITCH || opcode == OP_PHI) && count % 2) || (opcode == OP_BR && count == 2))
        return false;
    if (by_opcode[opcode].most)
        return count >= by_opcode[opcode].least && MIN(count, MANY) <= by_opcode[opcode].most;
    return opcode_is_record(opcode) || count == by_syntax[opcode_table[opcode].syntax];
}
