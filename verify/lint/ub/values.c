/* What a value is: ub-arithmetic and ub-uninitialized. */
#include "verify/lint/ub/checker.h"

typedef struct {
    const Precondition *pre;
    uint64_t width; /* of the operand, or of its lanes */
} NumberOperand;

static bool is_bad_number(AbstractValue av, const NumberOperand *operand) {
    if (av.kind != AV_INTEGER)
        return false;
    return operand->pre->kind == PRE_DIVISOR
               ? !av.number
               : av_unsigned(av, operand->width) >= operand->pre->size;
}

/* The number itself, or the first such lane of a constant vector; else no abstract value. */
static AbstractValue find_bad_number(const UbChecker *ub, AbstractValue av,
                                     const NumberOperand *operand) {
    enum { MOST_LANES = 256 };
    const Constant *vector = av.kind == AV_BASED ? value_constant(ub->m, av.base) : NULL;
    if (av.kind == AV_UNDEFINED && operand->pre->kind == PRE_DIVISOR)
        return av;
    if (vector && vector->kind == CONST_ZERO)
        av = av_integer(0);
    if (!vector || (vector->kind != CONST_AGGREGATE && vector->kind != CONST_SPLAT))
        return is_bad_number(av, operand) ? av : UNKNOWN_VALUE;
    for (uint32_t i = 0; i < MIN(vector->operands.count, MOST_LANES); i++) {
        AbstractValue lane = absint_value(&ub->fa, constant_operand(ub->m, vector, i));
        if (is_bad_number(lane, operand))
            return lane;
    }
    return UNKNOWN_VALUE;
}

static bool has_bad_number(UbChecker *ub, AbstractValue av, const void *context) {
    return find_bad_number(ub, av, context).kind != AV_UNKNOWN;
}

void check_arithmetic(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    const Module *m = ub->m;
    NumberOperand operand = {
        pre, type_get(m, type_scalar(m, operand_type(m, inst, pre->operand)))->count};
    if (!all_alternatives(ub, pre->av, has_bad_number, &operand))
        return;
    AbstractValue bad = find_bad_number(ub, first_alternative(ub, pre->av), &operand);
    const char *actor = show_accessor(ub, inst), *number = show_literal(ub, bad);
    Diagnostic *diagnostic;
    if (pre->kind == PRE_DIVISOR) {
        diagnostic = ub_report_operand(ub, inst, pre->operand, RULE_UB_ARITHMETIC,
                                       "%s divides by %s", actor, number);
        diagnostic_help(diagnostic, "test the divisor first, and branch round the division");
    } else if (pre->kind == PRE_SHIFT) {
        diagnostic = ub_report_operand(ub, inst, pre->operand, RULE_UB_ARITHMETIC,
                                       "%s shifts %" PRIu64 " bits by %s, which gives poison",
                                       actor, pre->size, number);
        diagnostic_help(diagnostic, "shift by less than %" PRIu64 ", or widen the value first",
                        pre->size);
    } else {
        diagnostic =
            ub_report_operand(ub, inst, pre->operand, RULE_UB_ARITHMETIC,
                              "%s names lane %s of a vector of %" PRIu64 ", which gives poison",
                              actor, number, pre->size);
        diagnostic_help(diagnostic, "lanes are counted from 0 to %" PRIu64, pre->size - 1);
    }
    note_origin(ub, note_source(ub, diagnostic, inst, pre->operand, bad), inst, pre);
}

void check_signed_division(UbChecker *ub, const Inst *inst) {
    uint64_t width = type_get(ub->m, inst->type)->count;
    AbstractValue dividend = absint_operand(&ub->fa, inst, 0);
    AbstractValue divisor = absint_operand(&ub->fa, inst, 1);
    if (dividend.kind != AV_INTEGER || !av_equal(divisor, av_integer(-1)) || width > AV_BITS ||
        av_unsigned(dividend, width) != (uint64_t)1 << (width - 1))
        return;
    Diagnostic *diagnostic = ub_report_operand(ub, inst, 1, RULE_UB_ARITHMETIC,
                                               "this %s divides %" PRId64 " by -1, which overflows",
                                               show_opcode(inst), dividend.number);
    diagnostic_help(note_source(ub, diagnostic, inst, 1, divisor),
                    "test for that case first, and branch round the division");
}

/* Whether the next few instructions cut off the high bits of a sum or product. */
static bool is_narrowed(const UbChecker *ub, const Inst *inst) {
    enum { MOST_STEPS = 16 };
    const Module *m = ub->m;
    const Inst *last = absint_last(&ub->fa, inst_state(&ub->fa, inst)->block);
    Value result = inst_value(m, inst);
    for (const Inst *next = inst + 1; next <= last && next <= inst + MOST_STEPS; next++) {
        if (!next->operands.count || inst_operand(m, next, 0).id != result.id)
            continue;
        if (next->opcode == OP_TRUNC || next->opcode == OP_AND || next->opcode == OP_SHL)
            return true;
        if (opcode_table[next->opcode].syntax == SYNTAX_BINARY)
            result = inst_value(m, next);
    }
    return false;
}

/* Optimised code computes with an integer that holds a whole struct, and uses only one member. So a
 * partly written value counts only where the unwritten part is sure to matter. */
static bool unwritten_part_matters(const UbChecker *ub, AbstractValue av, const Precondition *pre) {
    const Inst *inst = ub->inst;
    if (value_inst(ub->m, pre->origin) != inst ||
        !av_equal(absint_operand(&ub->fa, inst, pre->operand), pre->av))
        return false;
    if (inst->opcode != OP_ICMP)
        return opcode_table[inst->opcode].syntax != SYNTAX_BINARY || !is_narrowed(ub, inst);
    uint64_t size = type_access_size(ub->m, operand_type(ub->m, inst, 0));
    return inst->detail == ICMP_EQ || inst->detail == ICMP_NE ||
           (size - 1 < AV_BITS && (uint64_t)av.number >> (size - 1) & 1);
}

static bool is_unwritten(UbChecker *ub, AbstractValue av, const void *pre) {
    return av.kind == AV_UNWRITTEN && (!av.number || unwritten_part_matters(ub, av, pre));
}

static Diagnostic *help_initialize(Diagnostic *diagnostic) {
    return diagnostic_help(diagnostic, "store a value in the slot before it is read");
}

static void report_unwritten_load(UbChecker *ub, const Inst *load, SourceRange use) {
    Value slot = first_alternative(ub, absint_operand(&ub->fa, load, 0)).base;
    AbstractValue result = first_alternative(ub, inst_state(&ub->fa, load)->av);
    Diagnostic *diagnostic =
        ub_report_operand(ub, load, 0, RULE_UB_UNINITIALIZED,
                          "this reads %s where nothing has written %s", show_value(ub->v, slot),
                          result.kind != AV_UNWRITTEN || result.number ? "a part of it" : "it");
    diagnostic_note_at(note_object(ub, diagnostic, slot), use, "the value matters here");
    help_initialize(diagnostic);
}

void check_noundef_load(UbChecker *ub, const Inst *load) {
    const Attachment *noundef = attachment_find(ub->m, load->attachments, ATTACH_NOUNDEF);
    AbstractValue result = inst_state(&ub->fa, load)->av;
    if (noundef && result.kind == AV_UNWRITTEN && result.base.id == inst_value(ub->m, load).id &&
        !(*map_at(&ub->reported, result.base.id))++)
        report_unwritten_load(ub, load, range_token(noundef->loc));
}

/* Whether the load's block leads only to the user's, and hands the value to a phi there. */
static bool flows_straight_to(const UbChecker *ub, const Inst *load, const Inst *user,
                              uint32_t operand) {
    const FunctionAnalysis *fa = &ub->fa;
    uint32_t from = inst_state(fa, load)->block, to = inst_state(fa, user)->block;
    Span edges = fa->cfg.blocks.items[from].successors;
    const Inst *phi = value_inst(ub->m, value_uncast(ub->m, inst_operand(ub->m, user, operand)));
    if (edges.count != 1 || cfg_target(&fa->cfg, ub->m, edges.first) != to || !phi ||
        phi->opcode != OP_PHI || inst_state(fa, phi)->block != to ||
        phi->operands.count > 2 * MOST_EDGES)
        return false;
    for (uint32_t i = 0; i < phi->operands.count; i += 2)
        if (absint_incoming_block(fa, phi, i) == from)
            return inst_operand(ub->m, phi, i).id == inst_value(ub->m, load).id;
    return false;
}

/* Returns whether there is such a load among the alternatives. */
static bool check_loads_before_phi(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    Alternatives choices = absint_alternatives(&ub->fa, pre->av);
    bool has_any = false;
    for (uint32_t i = 0; i < choices.count; i++) {
        AbstractValue choice = choices.items[i];
        if (!is_unwritten(ub, choice, pre) || !absint_owns(&ub->fa, choice.base) ||
            !flows_straight_to(ub, value_inst(ub->m, choice.base), inst, pre->operand))
            continue;
        report_unwritten_load(ub, value_inst(ub->m, choice.base),
                              operand_range(ub->m, inst, pre->operand));
        has_any = true;
    }
    return has_any;
}

/* The load is at fault if the use is bound to follow it. Otherwise only the use is wrong whenever
 * it runs. */
void check_defined(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    const FunctionAnalysis *fa = &ub->fa;
    if ((pre->av.kind == AV_CHOICE && check_loads_before_phi(ub, inst, pre)) ||
        !all_alternatives(ub, pre->av, is_unwritten, pre))
        return;
    Value read = first_alternative(ub, pre->av).base;
    const Inst *load = value_inst(ub->m, read);
    const InstState *use = inst_state(fa, inst);
    if (!ub_should_report(ub, RULE_UB_UNINITIALIZED) || (*map_at(&ub->reported, read.id))++)
        return;
    if (pre->av.kind == AV_UNWRITTEN && absint_owns(&ub->fa, read) &&
        (use->execution != MAY_EXECUTE || inst_state(fa, load)->block == use->block)) {
        report_unwritten_load(ub, load, operand_range(ub->m, inst, pre->operand));
        return;
    }
    Diagnostic *diagnostic = ub_report_operand(
        ub, inst, pre->operand, RULE_UB_UNINITIALIZED,
        "%s uses a value from a slot that nothing has written", show_accessor(ub, inst));
    diagnostic_note_at(diagnostic, range_opcode(load->loc), "it is read here");
    help_initialize(note_origin(ub, diagnostic, inst, pre));
}

void check_contents(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    const FunctionAnalysis *fa = &ub->fa;
    if (!slots_is_unwritten(&fa->slots, inst_state(fa, inst)->before, pre->av, pre->size))
        return;
    Diagnostic *diagnostic = ub_report_operand(
        ub, inst, pre->operand, RULE_UB_UNINITIALIZED, "%s reads %s where nothing has written it",
        show_accessor(ub, inst), show_value(ub->v, pre->av.base));
    help_initialize(note_origin(ub, note_object(ub, diagnostic, pre->av.base), inst, pre));
}
