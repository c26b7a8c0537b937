/* The constants and globals that are allowed only in some places; ModuleInfo finds them:
 * - an intrinsic can only be called, and an array such as @llvm.used not be used at all;
 * - unknown_provenance is no part of a constant;
 * - blockaddress does not name an entry block, and dso_local_equivalent names a function;
 * - the deactivation symbol of a ptrauth constant is a global or null. */
#include "verify/checks.h"

static void report_intrinsic_address(Verifier *v, const Global *intrinsic, SourceRange place) {
    Rule rule = RULE_INTRINSIC;
    if (intrinsic->intrinsic.id == INTRINSIC_PSEUDOPROBE)
        rule = RULE_PROBE_ADDRESS_TAKEN;
    else if (intrinsic_is_provenance(intrinsic->intrinsic.id))
        rule = RULE_PROV_SIGNATURE;
    diagnostic_help(
        report_at(v, place, rule,
                  "this takes the address of the intrinsic %s, which can only be called",
                  show_global(v, intrinsic)),
        "define a function that calls it, and use that");
}

static void report_constant(Verifier *v, const Constant *constant, SourceRange place) {
    switch (constant->kind) {
    case CONST_UNKNOWN_PROVENANCE:
        diagnostic_help(
            report_at(v, place, RULE_PROV_UNKNOWN_CONSTANT,
                      "unknown_provenance appears in a constant, but it has no bits to store"),
            "write null or poison");
        break;
    case CONST_BLOCKADDRESS:
        report_at(v, range_word(place.loc, "blockaddress"), RULE_CONSTANT,
                  "this takes the address of the entry block of %s, which nothing may jump to",
                  show_value(v, constant_operand(v->m, constant, 0)));
        break;
    case CONST_PTRAUTH:
        report_at(
            v, range_word(place.loc, "ptrauth"), RULE_CONSTANT,
            "the deactivation symbol of this ptrauth is %s, expected a global or null",
            show_value(v, constant_operand(v->m, constant, constant_operand_count(constant) - 1)));
        break;
    default:
        report_at(v, range_word(place.loc, "dso_local_equivalent"), RULE_CONSTANT,
                  "dso_local_equivalent names %s, expected a function",
                  show_value(v, constant_operand(v->m, constant, 0)));
    }
}

void check_restricted_use(Verifier *v, Value value, SourceRange place, bool is_in_body) {
    const Module *m = v->m;
    Value restricted = restricted_operand(v->module_info, value);
    if (value_function(m, restricted)) {
        if ((is_in_body && value.id == restricted.id) ||
            value_global(m, restricted)->intrinsic.id ||
            release_allows(v, FEATURE_RESERVED_ADDRESS_RULE))
            report_intrinsic_address(v, value_global(m, restricted), place);
    } else if (value_constant(m, restricted)) {
        report_constant(v, value_constant(m, restricted), place);
    } else if (!release_allows(v, FEATURE_SPECIAL_ARRAY_USE)) {
        report_at(v, place, RULE_GLOBAL, "%s is for the linker alone, and cannot be referred to",
                  show_value(v, restricted));
    }
}

/* Metadata may name an intrinsic, but a constant around it is a use like any other. */
void check_constants_in_nodes(Verifier *v) {
    const Module *m = v->m;
    if (!v->module_info->has_intrinsic_in_constant)
        return;
    for (uint32_t at = 1; at < m->nodes.count; at++) {
        const Node *node = &m->nodes.items[at];
        for (uint32_t i = 0; i < node->operands.count; i++) {
            Value operand = node_operand(m, node, i);
            if (value_constant(m, operand) &&
                value_function(m, restricted_operand(v->module_info, operand)))
                check_restricted_use(v, operand, range_token(node->loc), false);
        }
    }
}

static bool is_common_number(const Module *m, TypeId type) {
    enum { FEWEST_BITS = 8, MOST_BITS = 64 };
    uint64_t bits = type_kind(m, type) == TYPE_VECTOR ? 0 : type_primitive_bits(m, type);
    return is_power_of_two(bits) && FEWEST_BITS <= bits && bits <= MOST_BITS;
}

bool constant_is_plain_data(const Module *m, Value value) {
    const Constant *constant = value_constant(m, value);
    if (!constant || (constant->kind != CONST_AGGREGATE && constant->kind != CONST_SPLAT))
        return constant_is(m, value, CONST_BYTES);
    const Type *type = type_get(m, constant->type);
    if (type->kind == TYPE_STRUCT || type->flags & TYPE_SCALABLE ||
        !is_common_number(m, type->element))
        return false;
    for (uint32_t i = 0; i < constant_operand_count(constant); i++) {
        Value element = constant_operand(m, constant, i);
        if (!constant_is(m, element, CONST_INT) && !constant_is(m, element, CONST_FLOAT))
            return false;
    }
    return true;
}
