/* How a call passes its values: ub-call-abi and ub-tail-call. */
#include "verify/lint/ub/checker.h"

#include "ir/analysis/pointers.h"

/* Those that decide where a value is passed, or in what form. */
static const AttrKind abi_attributes[] = {
    ATTR_BYVAL,   ATTR_SRET,    ATTR_INALLOCA, ATTR_PREALLOCATED, ATTR_BYREF,      ATTR_INREG,
    ATTR_SIGNEXT, ATTR_ZEROEXT, ATTR_NEST,     ATTR_SWIFTSELF,    ATTR_SWIFTASYNC, ATTR_SWIFTERROR,
};

/* One argument or the result, as the call and its callee see it. */
typedef struct {
    const Inst *call;
    const Global *callee;
    uint32_t operand; /* 0 for the result */
    AttrSetId own, declared;
} Passing;

static inline bool has_abi_attribute(const Module *m, AttrSetId attrs) {
    bool has_any = false;
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT_OF(abi_attributes); i++)
        has_any |= attr_set_has(m, attrs, abi_attributes[i]);
    return has_any;
}

static bool is_extension(AttrKind kind) {
    return kind == ATTR_SIGNEXT || kind == ATTR_ZEROEXT;
}

/* Whether a difference in this attribute cannot change a value that either side receives. */
static bool is_harmless(UbChecker *ub, const Passing *passing, AttrKind kind) {
    const Module *m = ub->m;
    if (!is_extension(kind))
        return false;
    TypeId type =
        passing->operand ? operand_type(m, passing->call, passing->operand) : passing->call->type;
    bool call_extends =
        attr_set_has(m, passing->own, ATTR_SIGNEXT) || attr_set_has(m, passing->own, ATTR_ZEROEXT);
    if (type.id == ID_I64) /* it fills a register */
        return true;
    if (!passing->operand)
        return !call_extends || !absint_is_used(&ub->fa, passing->call);
    /* Flang and LLVM's own passes leave the extension to the declaration, which code generation
     * reads for a direct call. */
    return global_is_declaration(passing->callee) && call_target(m, passing->call) && !call_extends;
}

/* Compilers declare their own run-time support with less care than they call it: clang gives
 * @__muldc3 no sret, and @objc_getProperty no zeroext. */
static bool is_runtime_support(const Module *m, const Global *function) {
    Text name = name_text(m, function->name);
    bool is_named_so = text_starts_with(name, "__") || text_starts_with(name, "objc_");
    return function->flags & GLOBAL_RESERVED_NAME ||
           (global_is_declaration(function) && is_named_so);
}

static bool agree(const Module *m, const Attr *own, const Attr *declared) {
    if (!own || !declared)
        return own == declared;
    /* Only a copy's size shows; linking may give one struct two names. */
    bool is_copied = own->kind == ATTR_BYVAL;
    return !is_copied || !type_has_fixed_size(m, own->type) ||
           !type_has_fixed_size(m, declared->type) ||
           type_alloc_size(m, own->type) == type_alloc_size(m, declared->type);
}

/* The callee decides, since its other callers depend on it too. */
static void add_missing_attribute(UbChecker *ub, Diagnostic *diagnostic, const Passing *passing,
                                  const Attr *declared) {
    const Module *m = ub->m;
    Value argument = inst_operand(m, passing->call, passing->operand);
    bool is_one_token = value_kind(argument) != VALUE_CONSTANT || constant_is_integer(m, argument);
    const char *words = describe_attribute(&ub->v->diagnostics, m, declared);
    bool is_clipped = strstr(words, "...");
    if (!passing->operand || !is_one_token || has_abi_attribute(m, passing->own) || is_clipped)
        return;
    Fix *fix = diagnostic_fix(diagnostic, "add '%s' to the call", words);
    SourceRange value = range_value(inst_operand_loc(m, passing->call, passing->operand));
    const Attr *align = attr_set_find(m, passing->declared, ATTR_ALIGN);
    if (declared->kind == ATTR_BYVAL && align && !attr_set_has(m, passing->own, ATTR_ALIGN))
        fix_edit(fix, SPLICE_BEFORE, value, "%s align %" PRIu64 " ", words, align->number);
    else
        fix_edit(fix, SPLICE_BEFORE, value, "%s ", words);
}

static void report_disagreement(UbChecker *ub, const Passing *passing, const Attr *own,
                                const Attr *declared) {
    Verifier *v = ub->v;
    const Module *m = ub->m;
    const char *name = show_global(v, passing->callee);
    const char *role = passing->operand ? "argument" : "result";
    const char *here = own ? describe_attribute(&v->diagnostics, m, own) : NULL;
    const char *there = declared ? describe_attribute(&v->diagnostics, m, declared) : NULL;
    SourceRange at = operand_range(m, passing->call, passing->operand);

    Diagnostic *diagnostic;
    if (here && there)
        diagnostic = ub_report(ub, at, RULE_UB_CALL_ABI, "this %s is '%s', but %s has '%s'", role,
                               here, name, there);
    else if (here)
        diagnostic = ub_report(ub, at, RULE_UB_CALL_ABI, "this %s is '%s' here, but not in %s",
                               role, here, name);
    else
        diagnostic = ub_report(ub, at, RULE_UB_CALL_ABI, "this %s is '%s' in %s, but not here",
                               role, there, name);
    Loc loc = passing->operand ? value_loc(m, parameter_at(passing->callee, passing->operand - 1))
                               : passing->callee->loc;
    diagnostic_note(diagnostic, loc, "%s is declared here",
                    passing->operand ? "the parameter" : name);
    diagnostic_help(diagnostic,
                    "it decides how the value is passed, so write it alike on both sides");
    if (declared && !own)
        add_missing_attribute(ub, diagnostic, passing, declared);
}

static void check_passing(UbChecker *ub, const Passing *passing) {
    const Module *m = ub->m;
    if (passing->own.id == passing->declared.id ||
        (!has_abi_attribute(m, passing->own) && !has_abi_attribute(m, passing->declared)))
        return;
    for (size_t i = 0; i < COUNT_OF(abi_attributes); i++) {
        const Attr *own = attr_set_find(m, passing->own, abi_attributes[i]);
        const Attr *declared = attr_set_find(m, passing->declared, abi_attributes[i]);
        if (agree(m, own, declared) || is_harmless(ub, passing, abi_attributes[i]))
            continue;
        report_disagreement(ub, passing, own, declared);
        return;
    }
}

void check_abi(UbChecker *ub, const Inst *call, Callee callee) {
    const Module *m = ub->m;
    const Global *function = callee.function;
    AttrListId attrs = inst_call(m, call)->attrs;
    if (!function || attrs.id == function->attrs.id || is_runtime_support(m, function))
        return;
    check_passing(ub, &(Passing){call, function, 0, attr_list_get(m, attrs)->result,
                                 attr_list_get(m, function->attrs)->result});
    for (uint32_t i = 0; i < function->arguments.count; i++)
        check_passing(ub, &(Passing){call, function, i + 1, attr_list_param(m, attrs, i),
                                     attr_list_param(m, function->attrs, i)});
}

/* `tail` promises that the callee does not access the frame, which one that only looks at the
 * address does not. */
static bool may_access_argument(const Module *m, const Inst *call, Callee callee, uint32_t index) {
    AttrSetId own = argument_attrs(m, call, index);
    AttrSetId declared = callee.function ? attr_list_param(m, callee.function->attrs, index) : own;
    Effects effects = attr_set_effects(m, call_attrs(m, call));
    if (callee.function)
        effects &= attr_set_effects(m, global_attrs(m, callee.function));
    return effects_at(effects, MEMLOC_ARGMEM) && !attrs_pass_a_copy(m, own) &&
           !attr_set_has(m, own, ATTR_SWIFTERROR) && !attr_set_has(m, own, ATTR_READNONE) &&
           !attr_set_has(m, declared, ATTR_READNONE);
}

void check_tail_call_arguments(UbChecker *ub, const Inst *call, Callee callee) {
    const Module *m = ub->m;
    if (!(call->flags & (FLAG_TAIL | FLAG_MUSTTAIL)) ||
        (callee.intrinsic && !callee_transfer(callee)))
        return;
    const char *word = call->flags & FLAG_TAIL ? "tail" : "musttail";
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++) {
        AbstractValue argument = absint_operand(&ub->fa, call, i + 1);
        if (!all_alternatives(ub, argument, is_in_frame, NULL) ||
            !may_access_argument(m, call, callee, i) || absint_ignores_pointee(&ub->fa, call, i))
            continue;
        Value slot = first_alternative(ub, argument).base;
        Diagnostic *diagnostic =
            ub_report(ub, operand_range(m, call, i + 1), RULE_UB_TAIL_CALL,
                      "this points into %s, but a '%s' call may not use its caller's frame",
                      show_value(ub->v, slot), word);
        diagnostic_help(note_object(ub, diagnostic, slot),
                        "remove '%s', or pass memory that outlives the caller", word);
        /* Without `musttail`, a program that counts on it may run out of stack. */
        Fix *fix = call->flags & FLAG_TAIL ? diagnostic_fix(diagnostic, "remove 'tail'")
                                           : diagnostic_guess(diagnostic, "remove 'musttail'");
        fix_remove(fix, range_word(call->loc, word));
        return;
    }
}
