/* The bundles of llvm.assume:
 * - the condition is true;
 * - each tag is one of a short list, with the operands that it takes, or in releases up to 22 the
 *   name of any attribute, with a value and a number as the attribute has them. */
#include "verify/attributes/attributes.h"
#include "verify/calls/calls.h"

static bool is_pointer(Verifier *v, Value value) {
    return type_is_pointer(v->m, value_type(v->m, value));
}

static bool is_integer(Verifier *v, Value value) {
    enum { MOST_BITS = 64 };
    const Type *type = type_get(v->m, value_type(v->m, value));
    return type->kind == TYPE_INTEGER &&
           (type->count <= MOST_BITS || release_allows(v, FEATURE_WIDE_ASSUMPTIONS));
}

static const struct {
    Releases releases; /* that know the shape; the others take the tag as they take any attribute */
    BundleShape shape;
} assumptions[] = {
    {SINCE(12),
     {"align",
      2,
      {is_pointer, is_integer, is_integer},
      "a pointer, an alignment and perhaps an offset"}},
    {SINCE(16), {"separate_storage", 2, {is_pointer, is_pointer}, "two pointers"}},
    {SINCE(21), {"dereferenceable", 2, {is_pointer, is_integer}, "a pointer and a size"}},
    {SINCE(23), {"dereferenceable_or_null", 2, {is_pointer, is_integer}, "a pointer and a size"}},
    {SINCE(23), {"cold", 0, {NULL}, "nothing"}},
    {SINCE(23), {"nonnull", 1, {is_pointer}, "one pointer"}},
    {SINCE(23), {"noundef", 1, {is_any_value}, "one value"}},
};

static const BundleShape *find_shape(Verifier *v, Text tag) {
    for (size_t i = 0; i < COUNT_OF(assumptions); i++)
        if (text_is(tag, assumptions[i].shape.tag) && release_is_among(v, assumptions[i].releases))
            return &assumptions[i].shape;
    return NULL;
}

/* The older spellings are no attributes to a release that turns them into others. */
static const AttrInfo *find_attribute(Verifier *v, Text tag) {
    if (text_is(tag, "nocapture") && release_allows(v, FEATURE_NOCAPTURE_ASSUMPTION))
        return &attr_table[ATTR_NOCAPTURE];
    for (size_t i = 0; i < ATTR_ARGMEMONLY; i++)
        if (text_is(tag, attr_table[i].spelling) && release_is_among(v, attr_table[i].releases))
            return &attr_table[i];
    return NULL;
}

static bool holds_number(const AttrInfo *attr) {
    switch ((AttrArgument)attr->argument) {
    case ARGUMENT_NONE:
    case ARGUMENT_TYPE:
    case ARGUMENT_OPTIONAL_BYTES: /* the size came with the release that ended these assumptions */
    case ARGUMENT_RANGE:
    case ARGUMENT_RANGES:
        return false;
    default:
        return true;
    }
}

enum { VALUE_ALONE = 1, VALUE_AND_NUMBER = 2 };

static void report_count(Verifier *v, const Bundle *bundle, const char *bound, uint32_t wanted) {
    uint32_t count = bundle->operands.count;
    report(v, bundle->loc, RULE_OPERAND_BUNDLE,
           "the assumption \"%s\" has %u operand%s, expected %s%u",
           show_text(v, string_get(v->m, bundle->tag)), count, plural(count), bound, wanted);
}

static void check_attribute_assumption(Verifier *v, const Inst *call, const Bundle *bundle,
                                       const AttrInfo *attr) {
    uint32_t wanted = attr->positions & ON_PARAM ? VALUE_ALONE : 0,
             number = bundle->operands.first + 1;
    if (holds_number(attr))
        wanted = VALUE_AND_NUMBER;
    if (bundle->operands.count != wanted) {
        report_count(v, bundle, "", wanted);
        return;
    }
    if (wanted != VALUE_AND_NUMBER || constant_is_integer(v->m, inst_operand(v->m, call, number)))
        return;
    SourceRange place = range_operand(inst_operand_loc(v->m, call, number));
    if (attr == &attr_table[ATTR_DEREFERENCEABLE])
        release_require(v->m, FEATURE_VARIABLE_DEREFERENCEABLE, &v->diagnostics, place);
    else
        report_at(v, place, RULE_OPERAND_BUNDLE,
                  "the number in the assumption \"%s\" must be a literal", attr->spelling);
}

/* Returns whether LLVM goes on to the next bundle. Where it takes any attribute, it stops at the
 * first tag that is not a keyword. */
static bool check_assumption(Verifier *v, const Inst *call, const Bundle *bundle) {
    Text tag = string_get(v->m, bundle->tag);
    const BundleShape *shape = find_shape(v, tag);
    bool takes_attributes = release_allows(v, FEATURE_ATTRIBUTE_ASSUMPTIONS);
    if (shape) {
        check_bundle_shape(v, call, bundle, shape);
        return !release_allows(v, FEATURE_UNCHECKED_LATER_ASSUMPTIONS);
    }
    if (takes_attributes && (text_is(tag, "ignore") || is_builtin_string_attr(v, tag))) {
        if (bundle->operands.count > VALUE_AND_NUMBER)
            report_count(v, bundle, "at most ", VALUE_AND_NUMBER);
        return false;
    }
    const AttrInfo *attr = takes_attributes ? find_attribute(v, tag) : NULL;
    if (attr)
        check_attribute_assumption(v, call, bundle, attr);
    else if (!text_is(tag, "ignore"))
        report(v, bundle->loc, RULE_OPERAND_BUNDLE,
               "llvm.assume does not know the tag \"%s\"; it takes those such as \"align\" and "
               "\"nonnull\"",
               show_text(v, tag));
    return true;
}

void check_assumptions(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    Value condition = call_argument(m, call, 0);
    bool is_true = constant_is_integer(m, condition) && !constant_is_zero(m, condition);
    if (!is_true && !release_allows(v, FEATURE_CONDITIONAL_ASSUME_BUNDLES))
        report_operand(v, call, 1, RULE_OPERAND_BUNDLE,
                       "an llvm.assume with bundles must have the condition 'true'");
    FOR_SPAN (i, inst_call(m, call)->bundles)
        if (!check_assumption(v, call, &m->bundles.items[i]))
            break;
}
