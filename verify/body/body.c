/* One pass over a function's instructions: where each operand may stand, and that its definition
 * dominates it. It hands each instruction to its own rules, and starts the rarer passes. */
#include "verify/checks.h"

typedef struct {
    bool is_naked;
    Map edge_dominates; /* by invoke: 1 if its normal edge dominates its normal block, else 2 */
} Body;

const Inst *inst_next(const Verifier *v, const Inst *inst) {
    const Inst *end = v->m->insts.items + v->function->insts.first + v->function->insts.count;
    for (inst++; inst < end && opcode_is_record(inst->opcode);)
        inst++;
    return inst < end ? inst : NULL;
}

/* Whether every way into `to` comes by the one edge from `from`, or from below `to` itself. */
static bool edge_dominates_block(const Flow *flow, uint32_t from, uint32_t to) {
    uint32_t own = 0;
    FOR_SPAN (i, flow->blocks.items[to].predecessors) {
        uint32_t other = flow->edges.items[i];
        if (other == from ? own++ : !flow_dominates(flow, to, other))
            return false;
    }
    return true;
}

/* The result of an invoke exists only along its normal edge. */
static bool invoke_dominates(Verifier *v, Body *body, const Inst *invoke, uint32_t home,
                             uint32_t block, bool is_phi) {
    uint32_t normal = body_block_index(v, inst_operand(v->m, invoke, invoke->operands.count - 2));
    uint32_t unwind = body_block_index(v, inst_operand(v->m, invoke, invoke->operands.count - 1));
    if (normal == unwind || (is_phi && block == home && v->block == normal))
        return true;
    if (!flow_dominates(&v->flow, normal, block))
        return false;
    if (v->flow.blocks.items[normal].predecessors.count == 1)
        return true;
    uint32_t *known = map_at(&body->edge_dominates, inst_value(v->m, invoke).id);
    if (!*known)
        *known = edge_dominates_block(&v->flow, home, normal) ? 1 : 2;
    return *known == 1;
}

static void report_dominance(Verifier *v, const Inst *user, uint32_t operand, uint32_t home,
                             uint32_t block) {
    Value value = inst_operand(v->m, user, operand);
    const Inst *definition = value_inst(v->m, value);
    bool is_provenance =
        (user->opcode == OP_LOAD && operand == 1) || (user->opcode == OP_STORE && operand == 2);
    Rule rule = is_provenance ? RULE_PROV_DOMINANCE : RULE_DOMINANCE;
    const char *name = show_value(v, value);
    if (definition == user) {
        diagnostic_help(
            report_operand(v, user, operand, rule, "%s is used in its own definition", name),
            "a name is given a value once; carry a value round a loop with a phi");
        return;
    }
    Diagnostic *finding;
    if (definition->opcode == OP_INVOKE && flow_dominates(&v->flow, home, block))
        finding = report_operand(v, user, operand, rule,
                                 "%s is used where its invoke may not have returned", name);
    else if (home == block)
        finding = diagnostic_help(
            report_operand(v, user, operand, rule, "%s is used before it is defined", name),
            "move the definition above this use");
    else
        finding = diagnostic_help(
            report_operand(v, user, operand, rule, "%s is not defined on every path to %s%s", name,
                           user->opcode == OP_PHI ? "the end of " : "this use in ",
                           show_block(v, block)),
            "define it in a block that every such path passes, or merge its values with a phi");
    diagnostic_note(finding, definition->loc, "%s is defined in %s", name, show_block(v, home));
}

static void check_dominance(Verifier *v, Body *body, const Inst *user, uint32_t operand) {
    const Module *m = v->m;
    Value value = inst_operand(m, user, operand);
    const Inst *definition = value_inst(m, value);
    bool is_phi = user->opcode == OP_PHI;
    uint32_t home = flow_block_of(&v->flow, value),
             block = is_phi ? body_block_index(v, inst_operand(m, user, operand + 1)) : v->block;
    bool dominates;
    if (definition->opcode == OP_INVOKE)
        dominates = invoke_dominates(v, body, definition, home, block, is_phi);
    else
        dominates =
            home == block ? is_phi || definition < user : flow_dominates(&v->flow, home, block);
    if (!dominates && flow_is_reachable(&v->flow, block))
        report_dominance(v, user, operand, home, block);
}

static bool is_attached_call(const Module *m, const Inst *inst, uint32_t operand) {
    const Bundle *bundle = call_bundle(m, inst, "clang.arc.attachedcall");
    return bundle && operand - bundle->operands.first < bundle->operands.count;
}

static void check_constant_operand(Verifier *v, const Inst *inst, uint32_t operand) {
    const Module *m = v->m;
    Value value = inst_operand(m, inst, operand);
    bool is_called = opcode_is_call(inst->opcode) && value_function(m, value) &&
                     (!operand || is_attached_call(m, inst, operand));
    /* Where a bare unknown_provenance may stand is the business of lint/provenance.c. */
    if (!is_called && !opcode_is_record(inst->opcode) &&
        !constant_is(m, value, CONST_UNKNOWN_PROVENANCE))
        check_restricted_use(v, value, inst_operand_loc(m, inst, operand));
}

static void check_operands(Verifier *v, Body *body, const Inst *inst) {
    const Module *m = v->m;
    const Value *operands = m->operands.items + inst->operands.first;
    uint32_t block_start = body_block(v, v->block)->insts.first,
             self = value_index(inst_value(m, inst));
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        Value value = operands[i];
        if (value_kind(value) == VALUE_INST) {
            bool is_above =
                value_index(value) - block_start < self - block_start && inst->opcode != OP_PHI;
            if (!is_above && v->has_flow)
                check_dominance(v, body, inst, i);
        } else if (survey_culprit(v->survey, value).id) {
            check_constant_operand(v, inst, i);
        } else if (body->is_naked && value_kind(value) == VALUE_ARGUMENT) {
            body->is_naked = false; /* once is enough */
            report_operand(v, inst, i, RULE_FUNCTION,
                           "%s is a parameter of a naked function, which cannot use its parameters",
                           show_value(v, value));
        }
    }
}

static void check_block(Verifier *v, Body *body) {
    const Module *m = v->m;
    const Inst *first_other = NULL;
    Span insts = body_block(v, v->block)->insts;
    FOR_SPAN (i, insts) {
        const Inst *inst = &m->insts.items[i];
        if (inst->opcode == OP_PHI && first_other)
            diagnostic_note(report_inst(v, inst, RULE_PHI,
                                        "this phi follows %s, but phis come first in their block",
                                        show_opcode(first_other)),
                            first_other->loc, "move it above this");
        if (!first_other && inst->opcode != OP_PHI && inst->opcode != OP_BROKEN)
            first_other = inst;
        v->uses.debug_info |= inst->dbg.id || opcode_is_record(inst->opcode);
        if (opcode_is_record(inst->opcode) || !inst_is_whole(v, inst))
            continue;
        check_operands(v, body, inst);
        check_instruction(v, inst);
        if (inst->attachments.count)
            check_attachments(v, inst);
    }
    if (v->has_flow && m->insts.items[insts.first].opcode == OP_PHI)
        check_phis(v);
}

static void check_entry_block(Verifier *v) {
    FOR_SPAN (i, v->flow.blocks.items[0].predecessors)
        diagnostic_help(
            report_inst(
                v, block_terminator(v->m, body_block(v, v->flow.edges.items[i])), RULE_TERMINATOR,
                "this jumps to %s, the entry block, which nothing may jump to", show_block(v, 0)),
            "put a new entry block before it that holds only 'br label %s'", show_block(v, 0));
}

void check_body(Verifier *v, const Global *function) {
    const Module *m = v->m;
    Body body = {.is_naked = attr_set_has(m, global_attrs(m, function), ATTR_NAKED)};
    v->function = function;
    v->has_flow = !(function->flags & BODY_BROKEN);
    memset(&v->uses, 0, sizeof v->uses);
    for (uint32_t i = 0; i < function->arguments.count; i++)
        v->uses.swifterror |=
            attr_set_has(m, attr_list_param(m, function->attrs, i), ATTR_SWIFTERROR);
    if (v->has_flow) {
        flow_build(&v->flow, m, function);
        check_entry_block(v);
    }
    for (v->block = 0; v->block < function->blocks.count; v->block++)
        check_block(v, &body);
    map_free(&body.edge_dominates);

    if (v->uses.debug_info || function->attachments.count)
        check_debug_body(v);
    if (v->uses.swifterror)
        check_swifterror_uses(v);
    if (v->has_flow && v->uses.exceptions)
        check_exception_handling(v);
    if (v->has_flow && v->uses.convergence)
        check_convergence(v);
    if (v->has_flow)
        check_body_effects(v);
}
