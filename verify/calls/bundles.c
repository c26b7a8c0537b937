/* Operand bundles: which may occur only once, and what each known tag takes. */
#include "verify/checks.h"
#include "verify/module/attributes.h"

/* A shape has a letter for each operand; see operand_fits. `?` makes the rest optional. */
typedef struct {
    const char *tag, *shape, *wanted;
} BundleRule;

static const BundleRule call_bundles[] = {
    {"deopt", NULL, NULL},
    {"gc-transition", NULL, NULL},
    {"gc-live", NULL, NULL},
    {"funclet", "F", "one catchpad or cleanuppad"},
    {"cfguardtarget", "v", "one value"},
    {"ptrauth", "KL", "an i32 literal and an i64"},
    {"kcfi", "K", "one i32 literal"},
    {"preallocated", "S", "the token of one llvm.call.preallocated.setup"},
    {"clang.arc.attachedcall", "R",
     "objc_retainAutoreleasedReturnValue, objc_claimAutoreleasedReturnValue or "
     "objc_unsafeClaimAutoreleasedReturnValue"},
    {"convergencectrl", "C", "the token of one llvm.experimental.convergence intrinsic"},
};

static const BundleRule assumptions[] = {
    {"align", "pi?i", "a pointer, an alignment and perhaps an offset"},
    {"separate_storage", "pp", "two pointers"},
    {"dereferenceable", "pi", "a pointer and a size"},
    /* LLVM 22 takes these as it takes any attribute. */
    {"dereferenceable_or_null", "pi", "a pointer and a size"},
    {"cold", "", "nothing"},
    {"nonnull", "p", "one pointer"},
    {"noundef", "v", "one value"},
};
enum { ASSUMPTIONS_IN_22 = 3 };

static bool is_attachable(const Module *m, const Global *function) {
    Text name = function ? name_text(m, function->name) : TEXT("");
    return (text_consume(&name, "llvm.objc.") || text_consume(&name, "objc_")) &&
           text_is_among(name, "retainAutoreleasedReturnValue claimAutoreleasedReturnValue "
                               "unsafeClaimAutoreleasedReturnValue");
}

static bool operand_fits(const Verifier *v, char letter, Value value) {
    const Module *m = v->m;
    TypeId type = value_type(m, value);
    switch (letter) {
    case 'p':
        return type_is_pointer(m, type);
    case 'i':
        return type_is_integer(m, type) && (!follows_llvm_23(v) || type_get(m, type)->count <= 64);
    case 'K':
        return type.id == ID_I32 && constant_is_integer(m, value);
    case 'L':
        return type.id == ID_I64;
    case 'F':
        return value_is_inst(m, value, OP_CATCHPAD) || value_is_inst(m, value, OP_CLEANUPPAD);
    case 'S':
        return value_intrinsic_call(m, value, INTRINSIC_CALL_PREALLOCATED_SETUP);
    case 'R':
        return is_attachable(m, value_function(m, value));
    case 'C':
        return value_intrinsic_call(m, value, INTRINSIC_EXPERIMENTAL_CONVERGENCE_ENTRY) ||
               value_intrinsic_call(m, value, INTRINSIC_EXPERIMENTAL_CONVERGENCE_ANCHOR) ||
               value_intrinsic_call(m, value, INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP);
    default:
        return letter == 'v';
    }
}

static void check_shape(Verifier *v, const Inst *call, const Bundle *bundle,
                        const BundleRule *rule) {
    const char *shape = rule->shape;
    bool fits = true;
    for (uint32_t i = 0; fits && i < bundle->operands.count; i++) {
        shape += *shape == '?';
        fits = operand_fits(v, *shape, inst_operand(v->m, call, bundle->operands.first + i));
        shape += fits;
    }
    if (!fits || (*shape && *shape != '?'))
        report(v, bundle->loc, RULE_OPERAND_BUNDLE,
               "the bundle \"%s\" has the wrong operands, expected %s", rule->tag, rule->wanted);
}

static void check_attribute_assumption(Verifier *v, const Inst *call, const Bundle *bundle,
                                       const AttrInfo *attr) {
    bool takes_number = attr->argument != ARGUMENT_NONE && attr->argument != ARGUMENT_TYPE &&
                        attr->argument < ARGUMENT_RANGE;
    uint32_t count = bundle->operands.count, wanted = takes_number                 ? 2
                                                      : attr->positions & ON_PARAM ? 1
                                                                                   : 0;
    if (count != wanted)
        report(v, bundle->loc, RULE_OPERAND_BUNDLE,
               "the assumption \"%s\" has %u operand%s, expected %u", attr->spelling, count,
               plural(count), wanted);
    else if (takes_number &&
             !constant_is_integer(v->m, inst_operand(v->m, call, bundle->operands.first + 1)))
        report_operand(v, call, bundle->operands.first + 1, RULE_OPERAND_BUNDLE,
                       "the number in the assumption \"%s\" must be a literal", attr->spelling);
}

static void check_assumption(Verifier *v, const Inst *call, const Bundle *bundle) {
    Text tag = string_get(v->m, bundle->tag);
    if (text_is(tag, "ignore"))
        return;
    for (size_t i = 0; i < (follows_llvm_23(v) ? COUNT_OF(assumptions) : ASSUMPTIONS_IN_22); i++)
        if (text_is(tag, assumptions[i].tag)) {
            check_shape(v, call, bundle, &assumptions[i]);
            return;
        }
    for (size_t i = 0; i < ATTR_ARGMEMONLY && !follows_llvm_23(v); i++)
        if (text_is(tag, attr_table[i].spelling) &&
            releases_include(attr_table[i].releases, RELEASE_DEFAULT)) {
            check_attribute_assumption(v, call, bundle, &attr_table[i]);
            return;
        }
    report(v, bundle->loc, RULE_OPERAND_BUNDLE,
           "llvm.assume does not know the tag \"%s\"; it takes those such as \"align\" and "
           "\"nonnull\"",
           show_text(v, tag));
}

static void check_bundle_context(Verifier *v, const Inst *call, const Bundle *bundle, Text tag) {
    const Module *m = v->m;
    v->uses.convergence |= text_is(tag, "convergencectrl");
    if (text_is(tag, "ptrauth") && call_callee(m, call))
        report(v, bundle->loc, RULE_OPERAND_BUNDLE,
               "the bundle \"ptrauth\" is on a direct call, but is only for indirect ones");
    else if (text_is(tag, "clang.arc.attachedcall") && !type_is_pointer(m, call->type) &&
             !(call->type.id == TYPE_VOID && call_has_attr(m, call, ATTR_NORETURN)))
        report(v, bundle->loc, RULE_OPERAND_BUNDLE,
               "the bundle \"clang.arc.attachedcall\" needs a call that returns a pointer, or is "
               "void and noreturn");
}

void check_bundles(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    const Bundle *first[COUNT_OF(call_bundles)] = {0};
    bool is_assume = inst_intrinsic(m, call) == INTRINSIC_ASSUME;
    if (is_assume && (!constant_is_integer(m, call_argument(m, call, 0)) ||
                      constant_is_zero(m, call_argument(m, call, 0))))
        report_operand(v, call, 1, RULE_OPERAND_BUNDLE,
                       "an llvm.assume with bundles must have the condition 'true'");
    FOR_SPAN (at, inst_call(m, call)->bundles) {
        const Bundle *bundle = &m->bundles.items[at];
        Text tag = string_get(m, bundle->tag);
        if (is_assume)
            check_assumption(v, call, bundle);
        check_bundle_context(v, call, bundle, tag);
        for (size_t i = 0; i < COUNT_OF(call_bundles); i++) {
            if (!text_is(tag, call_bundles[i].tag))
                continue;
            if (first[i])
                diagnostic_note(report(v, bundle->loc, RULE_OPERAND_BUNDLE,
                                       "this call has the bundle \"%s\" twice",
                                       call_bundles[i].tag),
                                first[i]->loc, "the first is here");
            else if (call_bundles[i].shape)
                check_shape(v, call, bundle, &call_bundles[i]);
            first[i] = bundle;
        }
    }
}
