/* ub-argument: an argument or result that breaks an attribute in a way that is undefined. */
#include "verify/lint/ub/checker.h"

/* The attributes that hold for one argument or result: the call's and the function's. */
typedef struct {
    AttrSetId own, declared;
    const Global *function; /* whose `declared` are, or NULL */
    Loc declared_loc;
} ValueAttrs;

static const Attr *find_value_attr(const Module *m, const ValueAttrs *attrs, AttrKind kind) {
    AttrSetId set = attr_set_has(m, attrs->own, kind) ? attrs->own : attrs->declared;
    return attr_set_has(m, set, kind) ? attr_set_find(m, set, kind) : NULL;
}

static bool is_in_range(const UbChecker *ub, AbstractValue number, const Attr *range) {
    AbstractValue low = absint_value(&ub->fa, range->bounds[0]);
    AbstractValue high = absint_value(&ub->fa, range->bounds[1]);
    uint64_t width = type_get(ub->m, range->type)->count;
    if (width > AV_BITS)
        return true;
    /* The range may wrap round. */
    AbstractValue place = av_integer((int64_t)((uint64_t)number.number - (uint64_t)low.number));
    AbstractValue length = av_integer((int64_t)((uint64_t)high.number - (uint64_t)low.number));
    return av_unsigned(place, width) < av_unsigned(length, width);
}

static const Attr *broken_by_pointer(UbChecker *ub, AbstractValue pointer,
                                     const ValueAttrs *attrs) {
    const Attr *bytes = find_value_attr(ub->m, attrs, ATTR_DEREFERENCEABLE);
    if (!bytes)
        bytes = find_value_attr(ub->m, attrs, ATTR_DEREFERENCEABLE_OR_NULL);
    return bytes && overruns_object(ub, pointer, bytes->number) ? bytes : NULL;
}

/* Breaking `nonnull` or `range` only gives poison, unless the value is `noundef` too.
 * `dereferenceable` implies `noundef`. */
static const Attr *broken_attr(UbChecker *ub, AbstractValue av, const ValueAttrs *attrs) {
    const Module *m = ub->m;
    if (av.kind == AV_BASED)
        return broken_by_pointer(ub, av, attrs);
    if (!av_is_literal(av))
        return NULL;
    const Attr *dereferenceable = find_value_attr(m, attrs, ATTR_DEREFERENCEABLE);
    const Attr *noundef = find_value_attr(m, attrs, ATTR_NOUNDEF);
    if (av.kind == AV_UNDEFINED)
        return noundef ? noundef : dereferenceable;
    if (av.kind == AV_INTEGER) {
        const Attr *range = noundef ? find_value_attr(m, attrs, ATTR_RANGE) : NULL;
        return range && !is_in_range(ub, av, range) ? range : NULL;
    }
    if (av.number)
        return NULL;
    const Attr *nonnull = noundef ? find_value_attr(m, attrs, ATTR_NONNULL) : NULL;
    bool allows_null =
        ub->fa.allows_null || (attrs->function && function_allows_null(m, attrs->function));
    return nonnull || allows_null ? nonnull : dereferenceable;
}

static bool breaks_attrs(UbChecker *ub, AbstractValue av, const void *context) {
    return broken_attr(ub, av, context);
}

/* Whether the edge is taken only when the pointer that the phi otherwise passes on is null. That is
 * how C++ converts a pointer to a base class, and whether it is null depends on the input. */
static bool is_null_for_null(const UbChecker *ub, const Inst *phi, uint32_t operand) {
    const FunctionAnalysis *fa = &ub->fa;
    const Module *m = ub->m;
    uint32_t block = absint_incoming_block(fa, phi, operand);
    const Inst *branch = absint_last(fa, block);
    if (branch->operands.count == 1)
        branch = absint_last(fa, fa->block_states.items[block].predecessor);
    const Inst *test = branch->opcode == OP_BR ? value_inst(m, inst_operand(m, branch, 0)) : NULL;
    if (!test || test->opcode != OP_ICMP || !constant_is_zero(m, inst_operand(m, test, 1)))
        return false;
    Value tested = value_uncast(m, inst_operand(m, test, 0));
    for (uint32_t i = 0; i < phi->operands.count; i += 2) {
        Value other = value_uncast(m, inst_operand(m, phi, i));
        Computation made = value_computation(m, other);
        uint32_t source = opcode_is_call(made.opcode) ? 1 : 0;
        if (other.id == tested.id ||
            (source < made.count && value_uncast(m, made.operands[source]).id == tested.id))
            return type_is_pointer(m, value_type(m, tested));
    }
    return false;
}

/* Whether nothing between the start of its block and the instruction may keep it from running. */
static bool follows_phis_closely(const UbChecker *ub, const Inst *inst) {
    enum { MOST_BETWEEN = 32 };
    for (unsigned count = 0; (--inst)->opcode != OP_PHI; count++)
        if (count == MOST_BETWEEN || inst_state(&ub->fa, inst)->flags & INST_MAY_STOP)
            return false;
    return true;
}

/* The operand of a phi just before the instruction that breaks the attributes, plus 1; else 0. */
static uint32_t find_bad_edge(UbChecker *ub, const Inst *inst, const Inst *phi,
                              const ValueAttrs *attrs) {
    const FunctionAnalysis *fa = &ub->fa;
    uint32_t block = inst_state(fa, inst)->block;
    if (inst_state(fa, phi)->block != block || phi->operands.count > 2 * MOST_EDGES)
        return 0;
    for (uint32_t i = 0; i < phi->operands.count; i += 2)
        if (absint_edge_runs(fa, absint_incoming_block(fa, phi, i), block) &&
            all_alternatives(ub, absint_operand(fa, phi, i), breaks_attrs, attrs) &&
            follows_phis_closely(ub, inst) && !is_null_for_null(ub, phi, i))
            return i + 1;
    return 0;
}

static Diagnostic *report_broken_attr(UbChecker *ub, const Inst *inst, uint32_t operand,
                                      AbstractValue av, const ValueAttrs *attrs, const char *when) {
    Verifier *v = ub->v;
    const Attr *broken = broken_attr(ub, av, attrs);
    const char *attribute = describe_attribute(&v->diagnostics, ub->m, broken);
    const char *role = inst->opcode == OP_RET || !operand ? "result" : "argument";
    Diagnostic *diagnostic;
    if (av.kind == AV_BASED) {
        diagnostic = ub_report_operand(
            ub, inst, operand, RULE_UB_ARGUMENT,
            "%sthis %s is '%s', but points to offset %" PRId64 " of %s, which has %" PRIu64, when,
            role, attribute, av.number, show_value(v, av.base), absint_object(&ub->fa, av).size);
        note_object(ub, diagnostic, av.base);
    } else {
        diagnostic = ub_report_operand(ub, inst, operand, RULE_UB_ARGUMENT,
                                       "%sthis %s is %s, which breaks '%s'", when, role,
                                       show_literal(ub, av), attribute);
    }
    if (attrs->function && attr_set_has(ub->m, attrs->declared, broken->kind))
        diagnostic_note_at(diagnostic,
                           range_word(attrs->declared_loc, attr_table[broken->kind].spelling),
                           "%s promises that here", show_global(v, attrs->function));
    return diagnostic_help(diagnostic, "give a value that keeps the promise, or remove '%s'",
                           attribute);
}

static void check_operand(UbChecker *ub, const Inst *inst, uint32_t operand,
                          const ValueAttrs *attrs) {
    const Module *m = ub->m;
    AbstractValue av = absint_operand(&ub->fa, inst, operand);
    if (all_alternatives(ub, av, breaks_attrs, attrs)) {
        av = first_alternative(ub, av);
        Diagnostic *diagnostic = report_broken_attr(ub, inst, operand, av, attrs, "");
        if (av_is_literal(av))
            note_source(ub, diagnostic, inst, operand, av);
        return;
    }
    const Inst *phi = value_inst(m, value_uncast(m, inst_operand(m, inst, operand)));
    uint32_t edge = phi && phi->opcode == OP_PHI ? find_bad_edge(ub, inst, phi, attrs) : 0;
    if (!edge)
        return;
    av = first_alternative(ub, absint_operand(&ub->fa, phi, edge - 1));
    diagnostic_note(report_broken_attr(ub, inst, operand, av, attrs, "on one path, "),
                    inst_operand_loc(m, phi, edge - 1), "it has that value when it comes from %s",
                    show_value(ub->v, inst_operand(m, phi, edge)));
}

/* Old releases of clang pass undef as `this` when they call a lambda that captures nothing through
 * a function pointer. The lambda never uses it, and the programmer cannot change it. */
static bool is_this_of_lambda(const Module *m, const Global *callee, const Inst *call,
                              uint32_t index) {
    uint32_t first = attr_set_has(m, argument_attrs(m, call, 0), ATTR_SRET);
    if (!callee || index != first || !constant_is(m, call_argument(m, call, index), CONST_UNDEF))
        return false;
    Buffer name = {0};
    demangle(&name, name_text(m, callee->name));
    Text text = buffer_text(&name);
    bool is_lambda = text_contains(text, "::operator()") &&
                     (text_contains(text, "{lambda(") || text_contains(text, "$_"));
    buffer_free(&name);
    return is_lambda;
}

void check_argument_values(UbChecker *ub, const Inst *call, Callee callee) {
    const Module *m = ub->m;
    const Global *function = callee.function;
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++) {
        ValueAttrs attrs = {.own = argument_attrs(m, call, i), .function = function};
        if (function && i < function->arguments.count) {
            attrs.declared = attr_list_param(m, function->attrs, i);
            attrs.declared_loc = m->arguments.items[function->arguments.first + i].loc;
        }
        if ((attrs.own.id || attrs.declared.id) && !is_this_of_lambda(m, function, call, i))
            check_operand(ub, call, i + 1, &attrs);
    }
    /* Only what the call adds: the callee is checked for what it promises itself. */
    ValueAttrs attrs = {.own = attr_list_get(m, inst_call(m, call)->attrs)->result};
    if (!callee.summary || !attrs.own.id)
        return;
    ValueAttrs declared = {.own = attr_list_get(m, function->attrs)->result};
    AbstractValue result = callee.summary->result;
    if (av_is_literal(result) && broken_attr(ub, result, &attrs) &&
        !broken_attr(ub, result, &declared))
        diagnostic_note(report_broken_attr(ub, call, 0, result, &attrs, ""), function->loc,
                        "%s always returns that", show_global(ub->v, function));
}

static bool is_null(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)ub, (void)context;
    return pointer.kind == AV_NULL && !pointer.number;
}

void check_nonnull(UbChecker *ub, const Inst *call, const Precondition *pre) {
    if (!all_alternatives(ub, pre->av, is_null, NULL))
        return;
    Diagnostic *diagnostic = ub_report_operand(
        ub, call, pre->operand, RULE_UB_ARGUMENT,
        "this argument is null, but %s passes it on as 'nonnull'", show_accessor(ub, call));
    note_source(ub, diagnostic, call, pre->operand, first_alternative(ub, pre->av));
    diagnostic_help(note_origin(ub, diagnostic, call, pre),
                    "give a value that keeps the promise, or remove 'nonnull'");
}

void check_result_value(UbChecker *ub, const Inst *ret) {
    const Global *function = ub->fa.function;
    ValueAttrs attrs = {.declared = attr_list_get(ub->m, function->attrs)->result,
                        .function = function,
                        .declared_loc = function->start_loc};
    if (ret->operands.count && attrs.declared.id)
        check_operand(ub, ret, 0, &attrs);
}
