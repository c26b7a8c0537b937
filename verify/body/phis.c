/* A phi has one entry for each edge into its block, and entries for one block agree. */
#include "verify/body/body.h"

/* Verifier.tallies has one for each block of the function. All are zero between phis. */
static PhiTally *tally_of(Verifier *v, uint32_t block) {
    return &v->tallies.items[block];
}

static uint32_t entry_block(const Verifier *v, const Inst *phi, uint32_t operand) {
    return body_block_index(v, inst_operand(v->m, phi, operand + 1));
}

static bool values_differ(const Module *m, Value a, Value b) {
    return a.id != b.id && !value_is_broken(m, a) && !value_is_broken(m, b);
}

/* Counts an entry, and returns whether it passes. */
static bool check_entry(Verifier *v, const Inst *phi, uint32_t operand) {
    const Module *m = v->m;
    uint32_t block = entry_block(v, phi, operand);
    PhiTally *tally = tally_of(v, block);
    if (!tally->entries++)
        tally->first_entry = operand;
    if (!tally->edges) {
        diagnostic_help(report(v, inst_operand_loc(m, phi, operand + 1), RULE_PHI,
                               "this phi has an entry for %s, which does not jump to %s",
                               show_block(v, block), show_block(v, v->block)),
                        "a phi lists exactly the blocks that jump to its own");
        return false;
    }
    Diagnostic *diagnostic;
    if (tally->entries > tally->edges)
        diagnostic =
            report_operand(v, phi, operand, RULE_PHI,
                           "this phi has more entries for %s than the %u edge%s from there",
                           show_block(v, block), tally->edges, plural(tally->edges));
    else if (values_differ(m, inst_operand(m, phi, operand),
                           inst_operand(m, phi, tally->first_entry)))
        diagnostic =
            report_operand(v, phi, operand, RULE_PHI, "this phi has two different values for %s",
                           show_block(v, block));
    else
        return true;
    diagnostic_note(diagnostic, inst_operand_loc(m, phi, tally->first_entry),
                    "the first entry for it");
    return false;
}

static void report_missing_entry(Verifier *v, const Inst *phi, Span edges) {
    FOR_SPAN (i, edges) {
        uint32_t block = v->cfg.edges.items[i];
        const PhiTally *tally = tally_of(v, block);
        if (tally->entries == tally->edges)
            continue;
        Diagnostic *diagnostic =
            report_inst(v, phi, RULE_PHI, "this phi lacks an entry for %s%s",
                        tally->entries ? "one of the edges from " : "", show_block(v, block));
        diagnostic_note(diagnostic, block_terminator(v->m, body_block(v, block))->loc,
                        "%s jumps to %s here", show_block(v, block), show_block(v, v->block));
        diagnostic_help(diagnostic, "add '[ VALUE, %s ]'", show_block(v, block));
        return;
    }
}

static bool names_only_blocks(const Verifier *v, const Inst *phi) {
    for (uint32_t i = 0; i < phi->operands.count && !v->module_info->is_whole; i += PHI_ENTRY_SIZE)
        if (!value_block(v->m, inst_operand(v->m, phi, i + 1)))
            return false;
    return true;
}

/* Reports the first fault. */
static void check_phi(Verifier *v, const Inst *phi, Span edges) {
    bool passes = true;
    for (uint32_t i = 0; passes && i < phi->operands.count; i += PHI_ENTRY_SIZE)
        passes = check_entry(v, phi, i);
    if (passes && phi->operands.count / PHI_ENTRY_SIZE < edges.count)
        report_missing_entry(v, phi, edges);
    for (uint32_t i = 0; i < phi->operands.count; i += PHI_ENTRY_SIZE)
        tally_of(v, entry_block(v, phi, i))->entries = 0;
}

void check_phis(Verifier *v) {
    Span edges = v->cfg.blocks.items[v->block].predecessors;
    vector_extend(&v->tallies, v->function->blocks.count);
    FOR_SPAN (i, edges)
        tally_of(v, v->cfg.edges.items[i])->edges++;
    for (const Inst *phi = &v->m->insts.items[body_block(v, v->block)->insts.first];
         phi->opcode == OP_PHI; phi++)
        if (names_only_blocks(v, phi))
            check_phi(v, phi, edges);
    FOR_SPAN (i, edges)
        tally_of(v, v->cfg.edges.items[i])->edges = 0;
}
