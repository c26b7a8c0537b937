/* The rules for constants and constant expressions. */
#include "ir/validate/validate.h"

#include "ir/operation.h"

#include <inttypes.h>

bool validate_is_constant(const Validator *v, Operand operand, const char *what) {
    if (value_is_constant(operand.value) && !constant_is(v->m, operand.value, CONST_INLINE_ASM))
        return true;
    *v->failed = true;
    if (!operand_is_broken(operand))
        validator_fail(v, range_operand(operand.loc), RULE_CONSTANT, "%s must be a constant", what);
    return false;
}

bool validate_simple_constant(const Validator *v, ConstantKind kind, TypeAt type) {
    static const char *const words[] = {
        [CONST_ZERO] = "zeroinitializer", [CONST_UNDEF] = "undef", [CONST_POISON] = "poison"};
    Module *m = v->m;
    if (kind == CONST_POISON && m->has_typed_pointers)
        validate_feature(v, FEATURE_POISON, type.loc);
    if (kind == CONST_UNKNOWN_PROVENANCE)
        return validate_feature(v, FEATURE_UNKNOWN_PROVENANCE, type.loc) &&
               (type_is_pointer(m, type.id) ||
                !validator_fail(v, range_token(type.loc), RULE_PROV_UNKNOWN_TYPE,
                                "unknown_provenance has type %s, expected a scalar pointer",
                                validator_show(v, type.id)));
    bool exists =
        type_has_values(v, type.id) && type.id.id != TYPE_LABEL && type.id.id != TYPE_METADATA;
    if (kind == CONST_ZERO && type_kind(m, type.id) == TYPE_TARGET) {
        type_measure(m, type.id);
        exists = type_has_trait(m, type.id, TRAIT_ZERO_TARGET);
    }
    return exists || !validator_fail_on_type(v, type.id, range_token(type.loc), RULE_CONSTANT,
                                             "there is no %s of type %s", words[kind],
                                             validator_show(v, type.id));
}

bool validate_splat(const Validator *v, TypeAt vector, Value lane) {
    if (type_get(v->m, vector.id)->flags & TYPE_SCALABLE) /* which is printed as a shuffle */
        validate_feature(v, FEATURE_SCALABLE_SHUFFLE, vector.loc);
    return value_type(v->m, lane).id == type_get(v->m, vector.id)->element.id ||
           !validator_fail(v, range_token(vector.loc), RULE_TYPE_MISMATCH,
                           "this splat repeats a value of type %s, but the type is %s",
                           validator_show(v, value_type(v->m, lane)), validator_show(v, vector.id));
}

bool validate_element_count(const Validator *v, TypeAt aggregate, uint32_t count) {
    const Type *type = type_get(v->m, aggregate.id);
    uint64_t length = type->kind == TYPE_STRUCT ? type->members.count : type->count;
    if (length == count)
        return true;
    Diagnostic *diagnostic =
        validator_fail_on_type(v, aggregate.id, range_token(aggregate.loc), RULE_CONSTANT,
                               "this constant has %u element%s, but %s has %" PRIu64, count,
                               plural(count), validator_show(v, aggregate.id), length);
    if (count < length)
        diagnostic_help(
            diagnostic,
            "nothing is filled in: list every element, or write 'zeroinitializer' for all");
    return false;
}

bool validate_element(const Validator *v, TypeId aggregate, uint32_t index, Operand element) {
    TypeId wanted = type_member_at(v->m, aggregate, index);
    return element.type.id == wanted.id ||
           !validator_fail_on_type(v, wanted, range_operand(element.loc), RULE_TYPE_MISMATCH,
                                   "this element has type %s, but %s has %s there",
                                   validator_show(v, element.type), validator_show(v, aggregate),
                                   validator_show(v, wanted));
}

bool validate_expression_opcode(const Validator *v, Opcode opcode, Loc loc) {
    const OpcodeInfo *info = &opcode_table[opcode];
    if (module_supports(v->m, info->constant_releases))
        return true;
    if (info->constant_releases.first > info->constant_releases.last) {
        validator_fail(v, range_token(loc), RULE_SYNTAX,
                       "%s is an instruction, and no constant expression", info->spelling);
        return false;
    }
    return release_report(
        v->m, info->constant_releases, v->diagnostics, range_token(loc),
        diagnostics_format(v->diagnostics, "the constant expression '%s'", info->spelling),
        diagnostics_format(v->diagnostics,
                           "compute it with a '%s' instruction, or write its result",
                           info->spelling));
}

/* LLVM joins two bitcasts into one, and only then checks it. Through a byte type, each of the two
 * may be right and the whole wrong. */
static bool bitcasts_join(const Validator *v, Opcode opcode, Operand source, TypeId result,
                          Loc loc) {
    Computation inner = value_computation(v->m, source.value);
    if (opcode != OP_BITCAST || inner.opcode != OP_BITCAST ||
        !types_can_bitcast(v->m, source.type, result))
        return true;
    TypeId first = value_type(v->m, inner.operands[0]);
    if (types_can_bitcast(v->m, first, result))
        return true;
    validator_fail(v, range_token(loc), RULE_TYPE_MISMATCH,
                   "LLVM joins these two bitcasts into one from %s to %s, which is invalid",
                   validator_show(v, first), validator_show(v, result));
    return false;
}

bool validate_expression(const Validator *v, Opcode opcode, TypeAt result, const Operand *operands,
                         uint32_t count) {
    enum { MOST_OPERANDS = 3 };
    Value values[MOST_OPERANDS];
    Loc locs[MOST_OPERANDS];
    for (uint32_t i = 0; i < count && i < MOST_OPERANDS; i++) {
        values[i] = operands[i].value;
        locs[i] = operands[i].loc;
    }
    TypedOperation operation = {opcode,           values, locs, count, .result = result.id,
                                .loc = result.loc};
    return bitcasts_join(v, opcode, operands[0], result.id, result.loc) &&
           operation_check(v->m, &operation, v->diagnostics);
}

bool validate_constant_gep_type(const Validator *v, TypeAt element) {
    type_measure(v->m, element.id);
    return !type_has_trait(v->m, element.id, TRAIT_HOLDS_SCALABLE) ||
           validate_feature(v, FEATURE_SCALABLE_CONSTANT_GEP, element.loc);
}

bool validate_inrange(const Validator *v, const Value bounds[INRANGE_BOUNDS], Loc loc) {
    int64_t start = constant_signed(v->m, bounds[0]), end = constant_signed(v->m, bounds[1]);
    return start < end ||
           !validator_fail(v, range_token(loc), RULE_CONSTANT,
                           "inrange ends at %" PRId64 ", which is not after its start, %" PRId64,
                           end, start);
}

/* The operands of ptrauth. The type is that of its default; `ptr` stands for any pointer. */
static const struct {
    const char *name;
    uint32_t type;
} ptrauth_operands[PTRAUTH_OPERANDS] = {{"pointer", ID_PTR},
                                        {"key", ID_I32},
                                        {"discriminator", ID_I64},
                                        {"address discriminator", ID_PTR},
                                        {"deactivation symbol", ID_PTR}};

static bool ptrauth_operand_fits(const Validator *v, uint32_t index, Operand operand) {
    TypeId wanted = {ptrauth_operands[index].type};
    bool is_pointer = wanted.id == ID_PTR;
    if (is_pointer ? type_kind(v->m, operand.type) == TYPE_POINTER
                   : operand.type.id == wanted.id && constant_is_integer(v->m, operand.value))
        return true;
    validator_fail(v, range_token(operand.loc), RULE_CONSTANT, "the %s of ptrauth must be %s %s%s",
                   ptrauth_operands[index].name, is_pointer ? "a" : "an",
                   is_pointer ? "pointer" : validator_show(v, wanted), is_pointer ? "" : " literal")
        ->at.kind = RANGE_OPERAND;
    return false;
}

TypeId ptrauth_operand_type(uint32_t index) {
    return (TypeId){ptrauth_operands[index].type};
}

bool validate_ptrauth(const Validator *v, Loc loc, const Operand *operands, uint32_t count) {
    validate_feature(v, count == PTRAUTH_OPERANDS ? FEATURE_PTRAUTH_DEACTIVATION : FEATURE_PTRAUTH,
                     loc);
    if (count < PTRAUTH_LEAST_OPERANDS || count > PTRAUTH_OPERANDS)
        return !validator_fail(v, range_token(loc), RULE_SYNTAX,
                               "ptrauth has %u operand%s, expected 2 to %d", count, plural(count),
                               PTRAUTH_OPERANDS);
    for (uint32_t i = 0; i < count; i++)
        if (!validate_is_constant(v, operands[i], "an operand of a constant expression"))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (!ptrauth_operand_fits(v, i, operands[i]))
            return false;
    return true;
}

TypeId blockaddress_type(Module *m, const Global *function) {
    bool has_space = release_has(m->release, FEATURE_BLOCKADDRESS_SPACE);
    return type_pointer_to(m, I8, has_space ? type_address_space(m, function->type) : 0);
}

bool constant_suits_type(Module *m, const Constant *constant) {
    const Type *type = type_get(m, constant->type);
    uint32_t count = constant_operand_count(constant);
    Value first = count ? constant_operand(m, constant, 0) : NO_VALUE;
    switch (constant->kind) {
    case CONST_INT:
    case CONST_WIDE_INT:
        return type->kind == TYPE_INTEGER || type->kind == TYPE_BYTE;
    case CONST_FLOAT:
    case CONST_WIDE_FLOAT:
        return type_is_float(constant->type);
    case CONST_BYTES:
        return type->kind == TYPE_ARRAY && type->count == string_get(m, constant->bytes).size &&
               type_primitive_bits(m, type->element) == CHAR_BIT;
    case CONST_AGGREGATE:
        return type->kind >= TYPE_VECTOR && type->kind <= TYPE_STRUCT &&
               !(type->flags & TYPE_SCALABLE);
    case CONST_SPLAT:
        return type->kind == TYPE_VECTOR && count == 1;
    case CONST_BLOCKADDRESS:
        return count == 2 && value_block(m, constant_operand(m, constant, 1)) &&
               function_owns(value_function(m, first), constant_operand(m, constant, 1)) &&
               blockaddress_type(m, value_function(m, first)).id == constant->type.id;
    case CONST_DSO_LOCAL_EQUIVALENT:
    case CONST_NO_CFI:
        return count == 1 && value_global(m, first) && value_type(m, first).id == constant->type.id;
    case CONST_PTRAUTH:
        return count == PTRAUTH_OPERANDS && value_type(m, first).id == constant->type.id;
    default:
        return true;
    }
}
