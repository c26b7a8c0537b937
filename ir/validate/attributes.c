/* The rules for the position and the argument of an attribute. */
#include "ir/validate/validate.h"

#include <inttypes.h>

static bool is_about_memory(AttrKind kind) {
    Effects unused;
    return attr_legacy_effects(kind, &unused) || kind == ATTR_MEMORY || kind == ATTR_WRITABLE ||
           kind == ATTR_INITIALIZES || kind == ATTR_CAPTURES || kind == ATTR_NOCAPTURE;
}

void report_attribute_position(const Validator *v, AttrKind kind, const char *spelling, Loc loc,
                               unsigned position) {
    static const char *const owners[] = {
        [ON_FUNCTION] = "a function", [ON_PARAM] = "a parameter", [ON_RESULT] = "a result"};
    unsigned allowed = kind == ATTR_GROUP ? ON_FUNCTION : attr_table[kind].positions;
    Diagnostic *diagnostic = diagnostics_add(
        v->diagnostics, loc, is_about_memory(kind) ? RULE_MEM_POSITION : RULE_ATTRIBUTE,
        "'%s' is not an attribute of %s", spelling, owners[position]);
    if (allowed & ON_FUNCTION)
        diagnostic_help(diagnostic, "it describes a function, and goes after the parameter list");
    else if (allowed & ON_RESULT)
        diagnostic_help(diagnostic,
                        "it goes after a parameter's type, or before the result's type");
    else
        diagnostic_help(diagnostic, "it describes a parameter, and goes after that one's type");
}

bool validate_result_attribute(const Validator *v, AttrKind kind, Loc loc) {
    if (kind == ATTR_ALIGNSTACK)
        return validate_feature(v, FEATURE_ALIGNSTACK_RESULT, loc);
    return kind != ATTR_ELEMENTTYPE || validate_feature(v, FEATURE_ELEMENTTYPE_RESULT, loc);
}

bool validate_parameter_attribute(const Validator *v, AttrKind kind, Loc loc) {
    if (kind == ATTR_ALIGNSTACK)
        return validate_feature(v, FEATURE_ALIGNSTACK_PARAMETER, loc);
    /* A release without the word has been told so. */
    return kind != ATTR_NOFREE || !module_supports(v->m, attr_table[kind].releases) ||
           validate_feature(v, FEATURE_NOFREE_PARAMETER, loc);
}

bool validate_range_type(const Validator *v, TypeAt type) {
    return type_is_integer(v->m, type.id) ||
           !validator_fail(v, range_token(type.loc), RULE_ATTRIBUTE,
                           "range has type %s, expected a scalar integer type",
                           validator_show(v, type.id));
}

static bool refuse_number(const Validator *v, Attr attr, uint64_t number, Loc loc,
                          const char *wanted) {
    return !validator_fail(v, range_token(loc), RULE_ATTRIBUTE,
                           "%s is given %" PRIu64 ", expected %s", attr_table[attr.kind].spelling,
                           number, wanted);
}

bool validate_attribute_argument(const Validator *v, Attr attr, Loc loc) {
    switch (attr_table[attr.kind].argument) {
    case ARGUMENT_TYPE:
        return attr.type.id != TYPE_VOID ||
               !validator_fail(v, range_token(loc), RULE_INVALID_TYPE,
                               "found void, but %s needs the type of a value",
                               attr_table[attr.kind].spelling);
    case ARGUMENT_UWTABLE:
        return attr.number == UWTABLE_ASYNC || validate_feature(v, FEATURE_UWTABLE_KIND, loc);
    case ARGUMENT_MEMORY:
        return ((Effects)attr.number != EFFECTS_ALL &&
                effects_of_keywords(attr_keywords(&attr)) == (Effects)attr.number) ||
               validate_feature(v, FEATURE_MEMORY_ATTRIBUTE, loc);
    case ARGUMENT_STACK_ALIGN:
        return attr.number <= UINT32_MAX ||
               refuse_number(v, attr, attr.number, loc, "a number that fits in 32 bits");
    case ARGUMENT_BYTES:
    case ARGUMENT_OPTIONAL_BYTES:
    case ARGUMENT_FPCLASS:
        return attr.number || refuse_number(v, attr, 0, loc, "a number above 0");
    case ARGUMENT_ALLOC_SIZE:
        return attr.pair[0] != attr.pair[1] ||
               refuse_number(v, attr, attr.pair[1], loc, "two different parameters");
    case ARGUMENT_RANGE:
        if (attr.bounds[0].id != attr.bounds[1].id)
            return true;
        return constant_is_zero(v->m, attr.bounds[0])
                   ? validate_feature(v, FEATURE_EMPTY_RANGE, loc)
                   : !diagnostic_help(
                         validator_fail(v, range_token(loc), RULE_ATTRIBUTE,
                                        "the two bounds of range are equal"),
                         "the upper bound is excluded; the empty range is written 0, 0");
    default:
        return true;
    }
}

bool validate_initializes_bound(const Validator *v, uint32_t index, int64_t previous, int64_t bound,
                                Loc loc) {
    if (!index || bound > previous)
        return true;
    bool is_end = index % 2;
    Diagnostic *diagnostic =
        validator_fail(v, range_token(loc), RULE_MEM_INITIALIZES_RANGE,
                       is_end ? "this range of initializes ends at %" PRId64
                                ", expected an end after its start, %" PRId64
                              : "this range of initializes starts at %" PRId64
                                ", expected a start after the end of the one before, %" PRId64,
                       bound, previous);
    diagnostic_help(is_end ? NULL : diagnostic, "sort the ranges, and merge those that touch");
    return false;
}
