/* Operand bundles:
 * - a call has each known tag at most once, with the operands that the tag takes;
 * - "ptrauth" is for indirect calls;
 * - "clang.arc.attachedcall" is for calls that return a pointer, or never. */
#include "verify/attributes/attributes.h"
#include "verify/calls/calls.h"

static bool is_i32_literal(Verifier *v, Value value) {
    return value_type(v->m, value).id == ID_I32 && constant_is_integer(v->m, value);
}

static bool is_i64(Verifier *v, Value value) {
    return value_type(v->m, value).id == ID_I64;
}

static bool is_funclet_token(Verifier *v, Value value) {
    return value_is_inst(v->m, value, OP_CATCHPAD) || value_is_inst(v->m, value, OP_CLEANUPPAD);
}

static bool is_setup_token(Verifier *v, Value value) {
    return value_intrinsic_call(v->m, value, INTRINSIC_CALL_PREALLOCATED_SETUP);
}

static bool is_convergence_token(Verifier *v, Value value) {
    return value_is_convergence_token(v->m, value);
}

static bool is_attachable(Verifier *v, Value value) {
    const Global *function = value_function(v->m, value);
    Text name = function ? name_text(v->m, function->name) : TEXT("");
    return (text_consume(&name, "llvm.objc.") || text_consume(&name, "objc_")) &&
           text_is_among(name, "retainAutoreleasedReturnValue claimAutoreleasedReturnValue "
                               "unsafeClaimAutoreleasedReturnValue");
}

/* A row without `wanted` takes any operands. */
static const BundleShape known_bundles[] = {
    {.tag = "deopt"},
    {.tag = "gc-transition"},
    {.tag = "gc-live"},
    {"funclet", 1, {is_funclet_token}, "one catchpad or cleanuppad"},
    {"cfguardtarget", 1, {is_any_value}, "one value"},
    {"ptrauth", 2, {is_i32_literal, is_i64}, "an i32 literal and an i64"},
    {"kcfi", 1, {is_i32_literal}, "one i32 literal"},
    {"preallocated", 1, {is_setup_token}, "the token of one llvm.call.preallocated.setup"},
    {"clang.arc.attachedcall",
     1,
     {is_attachable},
     "objc_retainAutoreleasedReturnValue, objc_claimAutoreleasedReturnValue or "
     "objc_unsafeClaimAutoreleasedReturnValue"},
    {"convergencectrl",
     1,
     {is_convergence_token},
     "the token of one llvm.experimental.convergence intrinsic"},
};

/* The releases that have the rules for a tag, unless all do. */
static const struct {
    const char *tag;
    Releases releases;
} later_tags[] = {{"cfguardtarget", SINCE(10)}, {"gc-live", SINCE(11)},
                  {"preallocated", SINCE(11)},  {"clang.arc.attachedcall", SINCE(13)},
                  {"ptrauth", SINCE(15)},       {"kcfi", SINCE(16)}};

/* NULL if the tag has no rules. */
static const BundleShape *find_shape(Verifier *v, Text tag) {
    if (text_is(tag, "convergencectrl") && !release_allows(v, FEATURE_CONVERGENCE_CONTROL))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(later_tags); i++)
        if (text_is(tag, later_tags[i].tag) && !release_is_among(v, later_tags[i].releases))
            return NULL;
    for (size_t i = 0; i < COUNT_OF(known_bundles); i++)
        if (text_is(tag, known_bundles[i].tag))
            return &known_bundles[i];
    return NULL;
}

static bool suits_attached_call(const Module *m, const Inst *call) {
    if (call->type.id == TYPE_VOID)
        return call_has_attr(m, call, ATTR_NORETURN) || m->is_fragment;
    return type_is_pointer(m, call->type);
}

static void check_context(Verifier *v, const Inst *call, const Bundle *bundle, Text tag) {
    const Module *m = v->m;
    v->uses.convergence |= text_is(tag, "convergencectrl");
    if (text_is(tag, "ptrauth") && call_matching_callee(m, call))
        report(v, bundle->loc, RULE_OPERAND_BUNDLE,
               "the bundle \"ptrauth\" is on a direct call, but is only for indirect ones");
    else if (text_is(tag, "clang.arc.attachedcall") && !suits_attached_call(m, call))
        report(v, bundle->loc, RULE_OPERAND_BUNDLE,
               "the bundle \"clang.arc.attachedcall\" needs a call that returns a pointer, or is "
               "void and noreturn");
}

static void check_operand_types(Verifier *v, const Inst *call, const Bundle *bundle) {
    FOR_SPAN (i, bundle->operands) {
        TypeId type = operand_type(v->m, call, i);
        if (type.id == TYPE_LABEL)
            require_feature_at(v, FEATURE_LABEL_IN_BUNDLE, inst_operand_loc(v->m, call, i));
        else if (type.id == TYPE_METADATA)
            require_feature_at(v, FEATURE_METADATA_IN_BUNDLE, inst_operand_loc(v->m, call, i));
    }
}

void check_bundles(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    const Bundle *first_by_row[COUNT_OF(known_bundles)] = {0};
    FOR_SPAN (at, inst_call(m, call)->bundles) {
        const Bundle *bundle = &m->bundles.items[at];
        Text tag = string_get(m, bundle->tag);
        const BundleShape *shape = find_shape(v, tag);
        check_operand_types(v, call, bundle);
        if (!shape)
            continue;
        const Bundle **first = &first_by_row[shape - known_bundles];
        if (*first) {
            diagnostic_note(report(v, bundle->loc, RULE_OPERAND_BUNDLE,
                                   "this call has the bundle \"%s\" twice", shape->tag),
                            (*first)->loc, "the first is here");
            continue;
        }
        *first = bundle;
        check_context(v, call, bundle, tag);
        if (shape->wanted &&
            (shape->tests[0] != is_attachable || release_allows(v, FEATURE_ATTACHED_FUNCTION_RULE)))
            check_bundle_shape(v, call, bundle, shape);
    }
}

bool check_bundle_shape(Verifier *v, const Inst *call, const Bundle *bundle,
                        const BundleShape *shape) {
    Span operands = bundle->operands;
    uint32_t fitting = 0;
    while (fitting < operands.count && fitting < MOST_BUNDLE_OPERANDS && shape->tests[fitting] &&
           shape->tests[fitting](v, inst_operand(v->m, call, operands.first + fitting)))
        fitting++;
    if (fitting == operands.count && fitting >= shape->required)
        return true;
    SourceRange place = fitting < operands.count
                            ? range_operand(inst_operand_loc(v->m, call, operands.first + fitting))
                            : range_token(bundle->loc);
    report_at(v, place, RULE_OPERAND_BUNDLE,
              "the bundle \"%s\" has the wrong operands, expected %s", shape->tag, shape->wanted);
    return false;
}
