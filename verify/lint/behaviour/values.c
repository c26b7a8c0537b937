/* What a value is: ub-arithmetic and ub-uninitialized. */
#include "verify/lint/behaviour/judge.h"

#include <sys/param.h>

typedef struct {
    const Demand *demand;
    uint64_t width; /* of the operand, or of its lanes */
} Operand;

static bool is_bad_number(Fact fact, const Operand *operand) {
    if (fact.kind != FACT_INTEGER)
        return false;
    return operand->demand->kind == DEMAND_DIVISOR
               ? !fact.number
               : fact_unsigned(fact, operand->width) >= operand->demand->size;
}

/* The number itself, or the first such lane of a constant vector; else no fact. */
static Fact find_bad_number(const Judge *judge, Fact fact, const Operand *operand) {
    enum { MOST_LANES = 256 };
    const Constant *vector = fact.kind == FACT_BASED ? value_constant(judge->m, fact.base) : NULL;
    if (fact.kind == FACT_UNDEFINED && operand->demand->kind == DEMAND_DIVISOR)
        return fact;
    if (vector && vector->kind == CONST_ZERO)
        fact = fact_integer(0);
    if (!vector || (vector->kind != CONST_AGGREGATE && vector->kind != CONST_SPLAT))
        return is_bad_number(fact, operand) ? fact : NO_FACT;
    for (uint32_t i = 0; i < MIN(vector->operands.count, MOST_LANES); i++) {
        Fact lane = trace_fact(&judge->trace, constant_operand(judge->m, vector, i));
        if (is_bad_number(lane, operand))
            return lane;
    }
    return NO_FACT;
}

static bool has_bad_number(Judge *judge, Fact fact, const void *context) {
    return find_bad_number(judge, fact, context).kind != FACT_UNKNOWN;
}

void judge_arithmetic(Judge *judge, const Inst *inst, const Demand *demand) {
    const Module *m = judge->m;
    Operand operand = {demand,
                       type_get(m, type_scalar(m, operand_type(m, inst, demand->operand)))->count};
    if (!all_options(judge, demand->fact, has_bad_number, &operand))
        return;
    Fact bad = find_bad_number(judge, first_option(judge, demand->fact), &operand);
    const char *actor = show_actor(judge, inst), *number = show_literal(judge, bad);
    Diagnostic *finding;
    if (demand->kind == DEMAND_DIVISOR) {
        finding = judge_operand(judge, inst, demand->operand, RULE_UB_ARITHMETIC,
                                "%s divides by %s", actor, number);
        diagnostic_help(finding, "test the divisor first, and branch round the division");
    } else if (demand->kind == DEMAND_SHIFT) {
        finding = judge_operand(judge, inst, demand->operand, RULE_UB_ARITHMETIC,
                                "%s shifts %" PRIu64 " bits by %s, which gives poison", actor,
                                demand->size, number);
        diagnostic_help(finding, "shift by less than %" PRIu64 ", or widen the value first",
                        demand->size);
    } else {
        finding = judge_operand(judge, inst, demand->operand, RULE_UB_ARITHMETIC,
                                "%s names lane %s of a vector of %" PRIu64 ", which gives poison",
                                actor, number, demand->size);
        diagnostic_help(finding, "lanes are counted from 0 to %" PRIu64, demand->size - 1);
    }
    note_origin(judge, note_source(judge, finding, inst, demand->operand, bad), inst, demand);
}

void judge_signed_division(Judge *judge, const Inst *inst) {
    uint64_t width = type_get(judge->m, inst->type)->count;
    Fact dividend = trace_operand(&judge->trace, inst, 0);
    Fact divisor = trace_operand(&judge->trace, inst, 1);
    if (dividend.kind != FACT_INTEGER || !fact_equal(divisor, fact_integer(-1)) ||
        width > FACT_BITS || fact_unsigned(dividend, width) != (uint64_t)1 << (width - 1))
        return;
    Diagnostic *finding = judge_operand(judge, inst, 1, RULE_UB_ARITHMETIC,
                                        "this %s divides %" PRId64 " by -1, which overflows",
                                        show_opcode(inst), dividend.number);
    diagnostic_help(note_source(judge, finding, inst, 1, divisor),
                    "test for that case first, and branch round the division");
}

static bool is_unwritten(Judge *judge, Fact fact, const void *context) {
    (void)judge, (void)context;
    return fact.kind == FACT_UNWRITTEN;
}

static Diagnostic *help_initialize(Diagnostic *finding) {
    return diagnostic_help(finding, "store a value in the slot before it is read");
}

static void report_unwritten_load(Judge *judge, const Inst *load, Place use) {
    Value slot = first_option(judge, trace_operand(&judge->trace, load, 0)).base;
    Diagnostic *finding =
        judge_operand(judge, load, 0, RULE_UB_UNINITIALIZED,
                      "this reads %s where nothing has written it", show_value(judge->v, slot));
    diagnostic_note_at(note_object(judge, finding, slot), use, "the value matters here");
    help_initialize(finding);
}

void judge_noundef_load(Judge *judge, const Inst *load) {
    const Attachment *noundef = attachment_find(judge->m, load->attachments, ATTACH_NOUNDEF);
    Fact result = trace_step(&judge->trace, load)->fact;
    if (noundef && result.kind == FACT_UNWRITTEN &&
        result.base.id == inst_value(judge->m, load).id &&
        !(*map_at(&judge->blamed, result.base.id))++)
        report_unwritten_load(judge, load, place_token(noundef->loc));
}

/* Whether the load's block leads only to the user's, and hands the value to a phi there. */
static bool flows_straight_to(const Judge *judge, const Inst *load, const Inst *user,
                              uint32_t operand) {
    const Trace *trace = &judge->trace;
    uint32_t from = trace_step(trace, load)->block, to = trace_step(trace, user)->block;
    Span edges = trace->flow.blocks.items[from].successors;
    const Inst *phi = value_inst(judge->m, inst_operand(judge->m, user, operand));
    if (edges.count != 1 || flow_target(&trace->flow, judge->m, edges.first) != to || !phi ||
        phi->opcode != OP_PHI || trace_step(trace, phi)->block != to ||
        phi->operands.count > 2 * MOST_EDGES)
        return false;
    for (uint32_t i = 0; i < phi->operands.count; i += 2)
        if (trace_incoming_block(trace, phi, i) == from)
            return inst_operand(judge->m, phi, i).id == inst_value(judge->m, load).id;
    return false;
}

/* Returns whether there is such a load among the options. */
static bool check_loads_before_phi(Judge *judge, const Inst *inst, const Demand *demand) {
    Options options = trace_options(&judge->trace, demand->fact);
    bool has_any = false;
    for (uint32_t i = 0; i < options.count; i++) {
        Fact option = options.items[i];
        if (option.kind != FACT_UNWRITTEN || !trace_owns(&judge->trace, option.base) ||
            !flows_straight_to(judge, value_inst(judge->m, option.base), inst, demand->operand))
            continue;
        report_unwritten_load(judge, value_inst(judge->m, option.base),
                              operand_place(judge->m, inst, demand->operand));
        has_any = true;
    }
    return has_any;
}

/* The load is at fault if the use is bound to follow it. Otherwise only the use is wrong whenever
 * it runs. */
void judge_defined(Judge *judge, const Inst *inst, const Demand *demand) {
    const Trace *trace = &judge->trace;
    if ((demand->fact.kind == FACT_CHOICE && check_loads_before_phi(judge, inst, demand)) ||
        !all_options(judge, demand->fact, is_unwritten, NULL))
        return;
    Value read = first_option(judge, demand->fact).base;
    const Inst *load = value_inst(judge->m, read);
    const Step *use = trace_step(trace, inst);
    if ((*map_at(&judge->blamed, read.id))++)
        return;
    if (demand->fact.kind == FACT_UNWRITTEN && trace_owns(&judge->trace, read) &&
        (use->certainty != CERTAINTY_MAYBE || trace_step(trace, load)->block == use->block)) {
        report_unwritten_load(judge, load, operand_place(judge->m, inst, demand->operand));
        return;
    }
    Diagnostic *finding = judge_operand(judge, inst, demand->operand, RULE_UB_UNINITIALIZED,
                                        "%s uses a value from a slot that nothing has written",
                                        show_actor(judge, inst));
    diagnostic_note_at(finding, place_opcode(load->loc), "it is read here");
    help_initialize(note_origin(judge, finding, inst, demand));
}

void judge_contents(Judge *judge, const Inst *inst, const Demand *demand) {
    const Trace *trace = &judge->trace;
    if (!slots_is_unwritten(&trace->slots, trace_step(trace, inst)->before, demand->fact,
                            demand->size))
        return;
    Diagnostic *finding =
        judge_operand(judge, inst, demand->operand, RULE_UB_UNINITIALIZED,
                      "%s reads %s where nothing has written it", show_actor(judge, inst),
                      show_value(judge->v, demand->fact.base));
    help_initialize(
        note_origin(judge, note_object(judge, finding, demand->fact.base), inst, demand));
}
