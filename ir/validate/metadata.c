/* The rules for metadata nodes and their fields. */
#include "ir/validate/validate.h"

#include "ir/numbers/bigint.h"

const FieldRule field_rules[] = {
    [FIELD_BOOL] = {TAKES_BOOL, 0, "'true' or 'false'"},
    [FIELD_U3] = {TAKES_UNSIGNED, 7, "a number"},
    [FIELD_U8] = {TAKES_UNSIGNED, UINT8_MAX, "a number"},
    [FIELD_U16] = {TAKES_UNSIGNED, UINT16_MAX, "a number"},
    [FIELD_U32] = {TAKES_UNSIGNED, UINT32_MAX, "a number"},
    [FIELD_U64] = {TAKES_UNSIGNED, UINT64_MAX, "a number"},
    [FIELD_I32] = {TAKES_SIGNED, INT32_MAX, "a number"},
    [FIELD_FLAGS] = {TAKES_UNSIGNED, UINT32_MAX, NULL},
    [FIELD_SP_FLAGS] = {TAKES_UNSIGNED, UINT32_MAX, NULL},
    [FIELD_TAG] = {TAKES_UNSIGNED, UINT16_MAX, NULL},
    [FIELD_ATE] = {TAKES_UNSIGNED, UINT8_MAX, NULL},
    [FIELD_LANG] = {TAKES_UNSIGNED, UINT16_MAX, NULL},
    [FIELD_LNAME] = {TAKES_UNSIGNED | KEEPS_ZERO, UINT32_MAX, NULL},
    [FIELD_DIALECT] = {TAKES_UNSIGNED, DW_LLVM_LANG_DIALECT_tile, NULL},
    [FIELD_CC] = {TAKES_UNSIGNED, UINT8_MAX, NULL},
    [FIELD_VIRTUALITY] = {TAKES_UNSIGNED, DW_VIRTUALITY_pure_virtual, NULL},
    [FIELD_MACINFO] = {TAKES_UNSIGNED, UINT8_MAX, NULL},
    [FIELD_EMISSION] = {TAKES_UNSIGNED, EMISSION_DIRECTIVES, NULL},
    [FIELD_NAME_TABLE] = {TAKES_UNSIGNED, NAME_TABLE_APPLE, NULL},
    [FIELD_CHECKSUM] = {0, 0, NULL},
    [FIELD_FIXED_POINT] = {TAKES_UNSIGNED, FIXED_POINT_RATIONAL, NULL},
    [FIELD_SIZE] = {TAKES_UNSIGNED | TAKES_ANY_NODE, UINT64_MAX, "a number or a node"},
    [FIELD_MAYBE_U32] = {TAKES_UNSIGNED | KEEPS_ZERO, UINT32_MAX, "a number"},
    [FIELD_ENUM_KIND] = {TAKES_UNSIGNED | KEEPS_ZERO, DW_APPLE_ENUM_KIND_Open, NULL},
    [FIELD_BOUND] = {TAKES_SIGNED | TAKES_ANY_NODE | KEEPS_ZERO, INT64_MAX, "a number or a node"},
    [FIELD_STRING] = {TAKES_STRING, 0, "a string"},
    [FIELD_NAME] = {TAKES_STRING, 0, "a string that is not empty"},
    [FIELD_MAYBE_STRING] = {TAKES_STRING | KEEPS_ZERO, 0, "a string"},
    [FIELD_NODE] = {TAKES_ANY_NODE, 0, "a node such as !0, or 'null'"},
    [FIELD_NONNULL] = {TAKES_METADATA, 0, "a node such as !0"},
    [FIELD_EXPRESSION_BOUND] = {TAKES_SIGNED | TAKES_ANY_NODE | KEEPS_ZERO, INT64_MAX,
                                "a number or a node"},
    [FIELD_REST] = {0, 0, "a list in braces"},
    [FIELD_ANY_INTEGER] = {0, 0, "an integer"},
};

void report_field_value(const Validator *v, const FieldInfo *field, const char *found, Loc loc) {
    const char *wanted = field_rules[field->kind].wanted;
    validator_fail(v, range_token(loc), RULE_METADATA, "'%s:' is given %s, expected %s",
                   field->spelling, found,
                   wanted ? wanted : vocabulary_description(field_vocabulary(field->kind)));
}

bool report_foreign_field(const Validator *v, const FieldInfo *field, SourceRange at) {
    const char *what = diagnostics_format(v->diagnostics, "'%s:' on !%s", field->spelling,
                                          node_table[field->node].spelling);
    return release_report(v->m, field->releases, v->diagnostics, at, what, "drop the field");
}

static bool has_field(uint32_t present, uint32_t field) {
    return present >> field & 1;
}

static bool is_wide_enumerator(const Module *m, Value value) {
    enum { WORD_BITS = 64 };
    if (!constant_is(m, value, CONST_WIDE_INT))
        return false;
    mpz_t number;
    mpz_init(number);
    bigint_from_constant(m, value, number);
    bool is_wide = bigint_signed_bits(number) - (mpz_sgn(number) >= 0) > WORD_BITS;
    mpz_clear(number);
    return is_wide;
}

static const char *fault_between_fields(const Validator *v, NodeKind kind, const Value *fields,
                                        uint32_t present, Loc loc) {
    switch (kind) {
    case MD_FILE:
        return has_field(present, DI_FILE_CHECKSUMKIND) != has_field(present, DI_FILE_CHECKSUM)
                   ? "has only one of 'checksumkind:' and 'checksum:', which go together"
                   : NULL;
    case MD_UNIT:
        if (has_field(present, DI_UNIT_LANGUAGE) ==
            has_field(present, DI_UNIT_SOURCE_LANGUAGE_NAME))
            return "needs exactly one of 'language:' and 'sourceLanguageName:'";
        return has_field(present, DI_UNIT_SOURCE_LANGUAGE_VERSION) &&
                       has_field(present, DI_UNIT_LANGUAGE)
                   ? "has 'sourceLanguageVersion:' without 'sourceLanguageName:'"
                   : NULL;
    case MD_SUBRANGE:
        if (!fields[DI_SUBRANGE_COUNT].id ||
            (fields[DI_SUBRANGE_LOWER_BOUND].id && !md_is_number(fields[DI_SUBRANGE_LOWER_BOUND])))
            validate_feature(v, FEATURE_COMPUTED_BOUNDS, loc);
        return NULL;
    case MD_GLOBAL_VARIABLE:
        if (!fields[DI_GLOBAL_VARIABLE_NAME].id)
            validate_feature(v, FEATURE_UNNAMED_DEBUG_GLOBAL, loc);
        return NULL;
    case MD_ENUMERATOR:
        if (is_wide_enumerator(v->m, fields[DI_ENUMERATOR_VALUE]))
            validate_feature(v, FEATURE_WIDE_ENUMERATOR, loc);
        return fields[DI_ENUMERATOR_IS_UNSIGNED].id &&
                       constant_is_integer(v->m, fields[DI_ENUMERATOR_VALUE]) &&
                       constant_signed(v->m, fields[DI_ENUMERATOR_VALUE]) < 0
                   ? "is unsigned, but has a negative value"
                   : NULL;
    case MD_SUBPROGRAM:
        return fields[DI_SUBPROGRAM_TYPE].id || release_admits(v->m, FEATURE_UNTYPED_SUBPROGRAM,
                                                               v->diagnostics, range_token(loc))
                   ? NULL
                   : "has no 'type:', which LLVM 23 requires";
    default:
        return NULL;
    }
}

bool validate_fields(const Validator *v, NodeKind kind, const Value *fields, uint32_t present,
                     Loc loc) {
    const char *fault = fault_between_fields(v, kind, fields, present, loc);
    return !fault || !validator_fail(v, range_token(loc), RULE_METADATA, "this !%s %s",
                                     node_table[kind].spelling, fault);
}

bool validate_uniqued(const Validator *v, NodeKind kind, const Value *fields, Loc loc) {
    bool is_definition = kind == MD_SUBPROGRAM &&
                         md_number(v->m, fields[DI_SUBPROGRAM_SP_FLAGS]) & SP_FLAG_DEFINITION;
    if (!is_definition && kind != MD_UNIT && kind != MD_ASSIGN_ID)
        return true;
    diagnostic_help(validator_fail(v, range_token(loc), RULE_METADATA, "%s !%s must be distinct",
                                   is_definition ? "as a definition, this" : "a",
                                   node_table[kind].spelling),
                    "define it as '!N = distinct !%s(...)'", node_table[kind].spelling);
    return false;
}

bool validate_node_element(const Validator *v, Operand element) {
    const Node *list = md_node_of(v->m, element.value, MD_ARG_LIST);
    if (value_kind(element.value) != VALUE_FORWARD && !value_is_local(element.value) &&
        !(list && list->flags & NODE_LOCAL))
        return true;
    diagnostic_help(validator_fail(v, range_token(element.loc), RULE_METADATA,
                                   "a metadata node cannot hold a local value"),
                    "a local value can appear only in a call's argument or a debug record");
    return false;
}

bool field_takes(const Module *m, const FieldInfo *field, Value value) {
    const FieldRule *rule = &field_rules[field->kind];
    uint64_t number = md_number(m, value);
    if (!value.id)
        return field->kind != FIELD_NONNULL;
    if (field->kind == FIELD_REST || field->kind == FIELD_ANY_INTEGER)
        return field->kind == FIELD_REST || constant_is_integer(m, value);
    if (!md_is_number(value))
        return rule->takes & TAKES_METADATA ||
               (rule->takes & TAKES_STRING && value_kind(value) == VALUE_STRING);
    if (rule->takes & TAKES_SIGNED)
        return (int64_t)number >= field_least(field) && (int64_t)number <= (int64_t)rule->most;
    if (field->kind == FIELD_CHECKSUM)
        return word_of_value(WORDS_CHECKSUM, number);
    return rule->takes & TAKES_BOOL ? number <= 1
                                    : rule->takes & TAKES_UNSIGNED && number <= rule->most;
}
