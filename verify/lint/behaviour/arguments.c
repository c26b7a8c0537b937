/* ub-argument: an argument or result that breaks an attribute in a way that is undefined. */
#include "verify/lint/behaviour/judge.h"

/* The attributes that hold for one argument or result: the call's and the function's. */
typedef struct {
    AttrSetId own, declared;
    const Global *function; /* whose `declared` are, or NULL */
    Loc declared_loc;
} Terms;

static const Attr *find_term(const Module *m, const Terms *terms, AttrKind kind) {
    AttrSetId set = attr_set_has(m, terms->own, kind) ? terms->own : terms->declared;
    return attr_set_has(m, set, kind) ? attr_set_find(m, set, kind) : NULL;
}

static bool is_in_range(const Judge *judge, Fact number, const Attr *range) {
    Fact low = trace_fact(&judge->trace, range->bounds[0]);
    Fact high = trace_fact(&judge->trace, range->bounds[1]);
    uint64_t width = type_get(judge->m, range->type)->count;
    if (width > FACT_BITS)
        return true;
    /* The range may wrap round. */
    Fact place = fact_integer((int64_t)((uint64_t)number.number - (uint64_t)low.number));
    Fact length = fact_integer((int64_t)((uint64_t)high.number - (uint64_t)low.number));
    return fact_unsigned(place, width) < fact_unsigned(length, width);
}

static const Attr *broken_by_pointer(Judge *judge, Fact pointer, const Terms *terms) {
    const Attr *bytes = find_term(judge->m, terms, ATTR_DEREFERENCEABLE);
    if (!bytes)
        bytes = find_term(judge->m, terms, ATTR_DEREFERENCEABLE_OR_NULL);
    return bytes && overruns_object(judge, pointer, bytes->number) ? bytes : NULL;
}

/* Breaking `nonnull` or `range` only gives poison, unless the value is `noundef` too.
 * `dereferenceable` implies `noundef`. */
static const Attr *broken_term(Judge *judge, Fact fact, const Terms *terms) {
    const Module *m = judge->m;
    if (fact.kind == FACT_BASED)
        return broken_by_pointer(judge, fact, terms);
    if (!fact_is_literal(fact))
        return NULL;
    const Attr *dereferenceable = find_term(m, terms, ATTR_DEREFERENCEABLE);
    const Attr *noundef = find_term(m, terms, ATTR_NOUNDEF);
    if (fact.kind == FACT_UNDEFINED)
        return noundef ? noundef : dereferenceable;
    if (fact.kind == FACT_INTEGER) {
        const Attr *range = noundef ? find_term(m, terms, ATTR_RANGE) : NULL;
        return range && !is_in_range(judge, fact, range) ? range : NULL;
    }
    if (fact.number)
        return NULL;
    const Attr *nonnull = noundef ? find_term(m, terms, ATTR_NONNULL) : NULL;
    bool allows_null =
        judge->trace.allows_null ||
        (terms->function && function_has(m, terms->function, ATTR_NULL_POINTER_IS_VALID));
    return nonnull || allows_null ? nonnull : dereferenceable;
}

static bool breaks_terms(Judge *judge, Fact fact, const void *context) {
    return broken_term(judge, fact, context);
}

/* Whether the edge is taken only when the pointer that the phi otherwise passes on is null. That is
 * how C++ converts a pointer to a base class, and whether it is null depends on the input. */
static bool is_null_for_null(const Judge *judge, const Inst *phi, uint32_t operand) {
    const Trace *trace = &judge->trace;
    const Module *m = judge->m;
    uint32_t block = trace_incoming_block(trace, phi, operand);
    const Inst *branch = trace_last(trace, block);
    if (branch->operands.count == 1)
        branch = trace_last(trace, trace->visits.items[block].way_in);
    const Inst *test = branch->opcode == OP_BR ? value_inst(m, inst_operand(m, branch, 0)) : NULL;
    if (!test || test->opcode != OP_ICMP || !constant_is_zero(m, inst_operand(m, test, 1)))
        return false;
    Value tested = inst_operand(m, test, 0);
    for (uint32_t i = 0; i < phi->operands.count; i += 2) {
        Value other = inst_operand(m, phi, i);
        Computation made = value_computation(m, other);
        uint32_t source = opcode_is_call(made.opcode) ? 1 : 0;
        if (other.id == tested.id || (source < made.count && made.operands[source].id == tested.id))
            return type_is_pointer(m, value_type(m, tested));
    }
    return false;
}

/* Whether nothing between the start of its block and the instruction may keep it from running. */
static bool follows_phis_closely(const Judge *judge, const Inst *inst) {
    enum { MOST_BETWEEN = 32 };
    for (unsigned count = 0; (--inst)->opcode != OP_PHI; count++)
        if (count == MOST_BETWEEN || trace_step(&judge->trace, inst)->flags & STEP_MAY_STOP)
            return false;
    return true;
}

/* The operand of a phi just before the instruction that breaks the terms, plus 1; else 0. */
static uint32_t find_bad_edge(Judge *judge, const Inst *inst, const Inst *phi, const Terms *terms) {
    const Trace *trace = &judge->trace;
    uint32_t block = trace_step(trace, inst)->block;
    if (trace_step(trace, phi)->block != block || phi->operands.count > 2 * MOST_EDGES)
        return 0;
    for (uint32_t i = 0; i < phi->operands.count; i += 2)
        if (trace_edge_runs(trace, trace_incoming_block(trace, phi, i), block) &&
            all_options(judge, trace_operand(trace, phi, i), breaks_terms, terms) &&
            follows_phis_closely(judge, inst) && !is_null_for_null(judge, phi, i))
            return i + 1;
    return 0;
}

static Diagnostic *report_term(Judge *judge, const Inst *inst, uint32_t operand, Fact fact,
                               const Terms *terms, const char *when) {
    Verifier *v = judge->v;
    const Attr *term = broken_term(judge, fact, terms);
    const char *attribute = describe_attribute(&v->diagnostics, judge->m, term);
    const char *role = inst->opcode == OP_RET || !operand ? "result" : "argument";
    Diagnostic *finding;
    if (fact.kind == FACT_BASED) {
        finding = judge_operand(judge, inst, operand, RULE_UB_ARGUMENT,
                                "%sthis %s is '%s', but points to offset %" PRId64
                                " of %s, which has %" PRIu64,
                                when, role, attribute, fact.number, show_value(v, fact.base),
                                trace_object(&judge->trace, fact).size);
        note_object(judge, finding, fact.base);
    } else {
        finding = judge_operand(judge, inst, operand, RULE_UB_ARGUMENT,
                                "%sthis %s is %s, which breaks '%s'", when, role,
                                show_literal(judge, fact), attribute);
    }
    if (terms->function && attr_set_has(judge->m, terms->declared, term->kind))
        diagnostic_note_at(finding,
                           place_word(terms->declared_loc, attr_table[term->kind].spelling),
                           "%s promises that here", show_global(v, terms->function));
    return diagnostic_help(finding, "give a value that keeps the promise, or remove '%s'",
                           attribute);
}

static void check_operand(Judge *judge, const Inst *inst, uint32_t operand, const Terms *terms) {
    const Module *m = judge->m;
    Fact fact = trace_operand(&judge->trace, inst, operand);
    if (all_options(judge, fact, breaks_terms, terms)) {
        fact = first_option(judge, fact);
        Diagnostic *finding = report_term(judge, inst, operand, fact, terms, "");
        if (fact_is_literal(fact))
            note_source(judge, finding, inst, operand, fact);
        return;
    }
    const Inst *phi = value_inst(m, inst_operand(m, inst, operand));
    uint32_t edge = phi && phi->opcode == OP_PHI ? find_bad_edge(judge, inst, phi, terms) : 0;
    if (!edge)
        return;
    fact = first_option(judge, trace_operand(&judge->trace, phi, edge - 1));
    diagnostic_note(report_term(judge, inst, operand, fact, terms, "on one path, "),
                    inst_operand_loc(m, phi, edge - 1), "it has that value when it comes from %s",
                    show_value(judge->v, inst_operand(m, phi, edge)));
}

void judge_arguments(Judge *judge, const Inst *call, Callee callee) {
    const Module *m = judge->m;
    const Global *function = callee.function;
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++) {
        Terms terms = {.own = argument_attrs(m, call, i), .function = function};
        if (function && i < function->arguments.count) {
            terms.declared = attr_list_param(m, function->attrs, i);
            terms.declared_loc = m->arguments.items[function->arguments.first + i].loc;
        }
        if (terms.own.id || terms.declared.id)
            check_operand(judge, call, i + 1, &terms);
    }
    /* Only what the call adds: the callee is judged for what it promises itself. */
    Terms terms = {.own = attr_list_get(m, inst_call(m, call)->attrs)->result};
    if (!callee.summary || !terms.own.id)
        return;
    Terms declared = {.own = attr_list_get(m, function->attrs)->result};
    Fact result = callee.summary->result;
    if (fact_is_literal(result) && broken_term(judge, result, &terms) &&
        !broken_term(judge, result, &declared))
        diagnostic_note(report_term(judge, call, 0, result, &terms, ""), function->loc,
                        "%s always returns that", show_global(judge->v, function));
}

static bool is_null(Judge *judge, Fact pointer, const void *context) {
    (void)judge, (void)context;
    return pointer.kind == FACT_NULL && !pointer.number;
}

void judge_nonnull(Judge *judge, const Inst *call, const Demand *demand) {
    if (!all_options(judge, demand->fact, is_null, NULL))
        return;
    Diagnostic *finding = judge_operand(judge, call, demand->operand, RULE_UB_ARGUMENT,
                                        "this argument is null, but %s passes it on as 'nonnull'",
                                        show_actor(judge, call));
    note_source(judge, finding, call, demand->operand, first_option(judge, demand->fact));
    diagnostic_help(note_origin(judge, finding, call, demand),
                    "give a value that keeps the promise, or remove 'nonnull'");
}

void judge_result(Judge *judge, const Inst *ret) {
    const Global *function = judge->trace.function;
    Terms terms = {.declared = attr_list_get(judge->m, function->attrs)->result,
                   .function = function,
                   .declared_loc = function->start_loc};
    if (ret->operands.count && terms.declared.id)
        check_operand(judge, ret, 0, &terms);
}
