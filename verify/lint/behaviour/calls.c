/* How a call passes its values: ub-call-abi and ub-tail-call. */
#include "verify/lint/behaviour/judge.h"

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

static const Attr *find_attr(const Module *m, AttrSetId set, AttrKind kind) {
    return attr_set_has(m, set, kind) ? attr_set_find(m, set, kind) : NULL;
}

static bool is_extension(AttrKind kind) {
    return kind == ATTR_SIGNEXT || kind == ATTR_ZEROEXT;
}

/* The library calls that LLVM's passes add leave the extension of an int to the declaration, which
 * code generation then reads. */
static bool may_rely_on_declaration(const Module *m, const Passing *passing, AttrKind kind) {
    TypeId type =
        passing->operand ? operand_type(m, passing->call, passing->operand) : passing->call->type;
    return is_extension(kind) && type.id == ID_I32 && global_is_declaration(passing->callee) &&
           !attr_set_has(m, passing->own, ATTR_SIGNEXT) &&
           !attr_set_has(m, passing->own, ATTR_ZEROEXT);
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
static void add_missing_attribute(Judge *judge, Diagnostic *finding, const Passing *passing,
                                  const Attr *declared) {
    const Module *m = judge->m;
    Value argument = inst_operand(m, passing->call, passing->operand);
    bool is_one_token = value_kind(argument) != VALUE_CONSTANT || constant_is_integer(m, argument);
    bool has_rival = false;
    for (size_t i = 0; i < COUNT_OF(abi_attributes); i++)
        has_rival |= attr_set_has(m, passing->own, abi_attributes[i]);
    const char *words = describe_attribute(&judge->v->diagnostics, m, declared);
    bool is_clipped = strstr(words, "...");
    if (!passing->operand || !is_one_token || has_rival || is_clipped)
        return;
    Fix *fix = diagnostic_fix(finding, "add '%s' to the call", words);
    Place value = place_value(inst_operand_loc(m, passing->call, passing->operand));
    const Attr *align = find_attr(m, passing->declared, ATTR_ALIGN);
    if (declared->kind == ATTR_BYVAL && align && !attr_set_has(m, passing->own, ATTR_ALIGN))
        fix_edit(fix, SPLICE_BEFORE, value, "%s align %" PRIu64 " ", words, align->number);
    else
        fix_edit(fix, SPLICE_BEFORE, value, "%s ", words);
}

static void report_disagreement(Judge *judge, const Passing *passing, const Attr *own,
                                const Attr *declared) {
    Verifier *v = judge->v;
    const Module *m = judge->m;
    const char *name = show_global(v, passing->callee);
    const char *role = passing->operand ? "argument" : "result";
    const char *here = own ? describe_attribute(&v->diagnostics, m, own) : NULL;
    const char *there = declared ? describe_attribute(&v->diagnostics, m, declared) : NULL;
    Place at = operand_place(m, passing->call, passing->operand);

    Diagnostic *finding;
    if (here && there)
        finding = judge_report(judge, at, RULE_UB_CALL_ABI, "this %s is '%s', but %s has '%s'",
                               role, here, name, there);
    else if (here)
        finding = judge_report(judge, at, RULE_UB_CALL_ABI, "this %s is '%s' here, but not in %s",
                               role, here, name);
    else
        finding = judge_report(judge, at, RULE_UB_CALL_ABI, "this %s is '%s' in %s, but not here",
                               role, there, name);
    Loc loc = passing->operand ? value_loc(m, parameter_at(passing->callee, passing->operand - 1))
                               : passing->callee->loc;
    diagnostic_note(finding, loc, "%s is declared here", passing->operand ? "the parameter" : name);
    diagnostic_help(finding, "it decides how the value is passed, so write it alike on both sides");
    if (declared && !own)
        add_missing_attribute(judge, finding, passing, declared);
}

static void check_passing(Judge *judge, const Passing *passing) {
    const Module *m = judge->m;
    if (passing->own.id == passing->declared.id)
        return;
    for (size_t i = 0; i < COUNT_OF(abi_attributes); i++) {
        const Attr *own = find_attr(m, passing->own, abi_attributes[i]);
        const Attr *declared = find_attr(m, passing->declared, abi_attributes[i]);
        if (agree(m, own, declared) || may_rely_on_declaration(m, passing, abi_attributes[i]))
            continue;
        report_disagreement(judge, passing, own, declared);
        return;
    }
}

void judge_abi(Judge *judge, const Inst *call, Callee callee) {
    const Module *m = judge->m;
    const Global *function = callee.function;
    AttrListId attrs = inst_call(m, call)->attrs;
    if (!function || attrs.id == function->attrs.id || is_runtime_support(m, function))
        return;
    check_passing(judge, &(Passing){call, function, 0, attr_list_get(m, attrs)->result,
                                    attr_list_get(m, function->attrs)->result});
    for (uint32_t i = 0; i < function->arguments.count; i++)
        check_passing(judge, &(Passing){call, function, i + 1, attr_list_param(m, attrs, i),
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
    return effects_at(effects, PLACE_ARGMEM) && !attrs_pass_a_copy(m, own) &&
           !attr_set_has(m, own, ATTR_SWIFTERROR) && !attr_set_has(m, own, ATTR_READNONE) &&
           !attr_set_has(m, declared, ATTR_READNONE);
}

void judge_tail_call(Judge *judge, const Inst *call, Callee callee) {
    const Module *m = judge->m;
    if (!(call->flags & (FLAG_TAIL | FLAG_MUSTTAIL)) ||
        (callee.intrinsic && !callee_transfer(callee)))
        return;
    const char *word = call->flags & FLAG_TAIL ? "tail" : "musttail";
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++) {
        Fact argument = trace_operand(&judge->trace, call, i + 1);
        if (!all_options(judge, argument, is_in_frame, NULL) ||
            !may_access_argument(m, call, callee, i))
            continue;
        Value slot = first_option(judge, argument).base;
        Diagnostic *finding =
            judge_report(judge, operand_place(m, call, i + 1), RULE_UB_TAIL_CALL,
                         "this points into %s, but a '%s' call may not use its caller's frame",
                         show_value(judge->v, slot), word);
        diagnostic_help(note_object(judge, finding, slot),
                        "remove '%s', or pass memory that outlives the caller", word);
        /* Without `musttail`, a program that counts on it may run out of stack. */
        Fix *fix = call->flags & FLAG_TAIL ? diagnostic_fix(finding, "remove 'tail'")
                                           : diagnostic_guess(finding, "remove 'musttail'");
        fix_remove(fix, place_word(call->loc, word));
        return;
    }
}
