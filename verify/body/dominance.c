/* A value is defined on every path to each use of it. A phi uses its value at the end of the block
 * that it names, and uses in unreachable blocks are free. */
#include "verify/body/body.h"

/* What Verifier.edge_dominates holds. */
enum { EDGE_UNKNOWN, EDGE_DOMINATES, EDGE_IS_BYPASSED };

/* Whether every way into `to` comes by the one edge from `from`, or from below `to` itself. */
static bool edge_dominates_block(const Cfg *cfg, uint32_t from, uint32_t to) {
    uint32_t parallel_edges = 0;
    FOR_SPAN (i, cfg->blocks.items[to].predecessors) {
        uint32_t other = cfg->edges.items[i];
        if (other == from)
            parallel_edges++;
        else if (!cfg_dominates(cfg, to, other))
            return false;
    }
    return parallel_edges == 1;
}

/* A use: the block in which the value must be known, and whether a phi needs it there. */
typedef struct {
    uint32_t block;
    bool is_phi;
} OperandUse;

/* For a terminator in `home` whose result exists only along its edge to `onward`. */
static bool edge_dominates_use(Verifier *v, const Inst *terminator, uint32_t home, Value onward,
                               OperandUse use) {
    uint32_t next = body_block_index(v, onward);
    if (use.is_phi && use.block == home && v->block == next)
        return true;
    if (!cfg_dominates(&v->cfg, next, use.block))
        return false;
    if (v->cfg.blocks.items[next].predecessors.count == 1)
        return true;
    uint32_t *known = map_at(&v->edge_dominates, inst_value(v->m, terminator).id);
    if (*known == EDGE_UNKNOWN)
        *known = edge_dominates_block(&v->cfg, home, next) ? EDGE_DOMINATES : EDGE_IS_BYPASSED;
    return *known == EDGE_DOMINATES;
}

static bool invoke_dominates(Verifier *v, const Inst *invoke, uint32_t home, OperandUse use) {
    Value normal = invoke_normal_block(v->m, invoke);
    Value unwind = inst_operand(v->m, invoke, invoke->operands.count - 1);
    /* Two edges to one block are the error of exceptions.c. */
    return normal.id == unwind.id || edge_dominates_use(v, invoke, home, normal, use);
}

static void check_callbr_result(Verifier *v, const Inst *user, uint32_t operand, OperandUse use) {
    const Module *m = v->m;
    Value value = inst_operand(m, user, operand);
    uint32_t home = cfg_block_of(&v->cfg, value);
    Value fallthrough = m->operands.items[v->cfg.blocks.items[home].successors.first];
    if (!edge_dominates_use(v, value_inst(m, value), home, fallthrough, use))
        require_feature_at(v, FEATURE_CALLBR_RESULT_ON_INDIRECT_EDGE,
                           inst_operand_loc(m, user, operand));
}

static bool is_provenance_operand(const Inst *user, uint32_t operand) {
    return (user->opcode == OP_LOAD || user->opcode == OP_STORE) && operand > access_address(user);
}

static void report_dominance(Verifier *v, const Inst *user, uint32_t operand, uint32_t home,
                             uint32_t block) {
    Value value = inst_operand(v->m, user, operand);
    const Inst *definition = value_inst(v->m, value);
    Rule rule = is_provenance_operand(user, operand) ? RULE_PROV_DOMINANCE : RULE_DOMINANCE;
    const char *name = show_value(v, value);
    if (definition == user) {
        diagnostic_help(
            report_operand(v, user, operand, rule, "%s is used in its own definition", name),
            "a name is given a value once; carry a value around a loop with a phi");
        return;
    }
    Diagnostic *diagnostic;
    if (definition->opcode == OP_INVOKE && cfg_dominates(&v->cfg, home, block))
        diagnostic = report_operand(v, user, operand, rule,
                                    "%s is used where its invoke may not have returned", name);
    else if (home == block)
        diagnostic = diagnostic_help(
            report_operand(v, user, operand, rule, "%s is used before it is defined", name),
            "move the definition above this use");
    else
        diagnostic = diagnostic_help(
            report_operand(v, user, operand, rule, "%s is not defined on every path to %s%s", name,
                           user->opcode == OP_PHI ? "the end of " : "this use in ",
                           show_block(v, block)),
            "define it in a block that every such path passes, or merge its values with a phi");
    diagnostic_note(diagnostic, definition->loc, "%s is defined in %s", name, show_block(v, home));
}

void check_dominance(Verifier *v, const Inst *user, uint32_t operand) {
    const Module *m = v->m;
    Value value = inst_operand(m, user, operand);
    const Inst *definition = value_inst(m, value);
    uint32_t home = cfg_block_of(&v->cfg, value);
    OperandUse use = {v->block, user->opcode == OP_PHI};
    if (use.is_phi)
        use.block = body_block_index(v, inst_operand(m, user, operand + 1));
    bool dominates;
    if (definition->opcode == OP_INVOKE)
        dominates = invoke_dominates(v, definition, home, use);
    else if (home == use.block)
        dominates = use.is_phi || definition < user;
    else
        dominates = cfg_dominates(&v->cfg, home, use.block);
    if (!dominates && cfg_is_reachable(&v->cfg, use.block))
        report_dominance(v, user, operand, home, use.block);
    else if (dominates && definition->opcode == OP_CALLBR)
        check_callbr_result(v, user, operand, use);
}
