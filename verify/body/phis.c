/* A phi has one entry for each edge into its block, and entries for one block agree. */
#include "verify/checks.h"

/* For each block of the function, in Verifier.scratch; all zero between phis. */
enum { EDGES, ENTRIES, FIRST_ENTRY, TALLY_SIZE };

static uint32_t *tally_of(Verifier *v, uint32_t block) {
    return &v->scratch.items[(size_t)block * TALLY_SIZE];
}

static uint32_t entry_block(const Verifier *v, const Inst *phi, uint32_t operand) {
    return body_block_index(v, inst_operand(v->m, phi, operand + 1));
}

/* Counts the entries, and reports the first that is wrong. */
static bool check_entries(Verifier *v, const Inst *phi) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < phi->operands.count; i += 2) {
        uint32_t block = entry_block(v, phi, i), *tally = tally_of(v, block);
        if (!tally[ENTRIES]++)
            tally[FIRST_ENTRY] = i;
        if (!tally[EDGES]) {
            diagnostic_help(report(v, inst_operand_loc(m, phi, i + 1), RULE_PHI,
                                   "this phi has an entry for %s, which does not jump to %s",
                                   show_block(v, block), show_block(v, v->block)),
                            "a phi lists exactly the blocks that jump to its own");
            return false;
        }
        if (tally[ENTRIES] > tally[EDGES] ||
            inst_operand(m, phi, i).id != inst_operand(m, phi, tally[FIRST_ENTRY]).id) {
            Diagnostic *finding =
                tally[ENTRIES] > tally[EDGES]
                    ? report_operand(
                          v, phi, i, RULE_PHI,
                          "this phi has more entries for %s than the %u edge%s from there",
                          show_block(v, block), tally[EDGES], plural(tally[EDGES]))
                    : report_operand(v, phi, i, RULE_PHI,
                                     "this phi has two different values for %s",
                                     show_block(v, block));
            diagnostic_note(finding, inst_operand_loc(m, phi, tally[FIRST_ENTRY]),
                            "the first entry for it");
            return false;
        }
    }
    return true;
}

static void report_missing_entry(Verifier *v, const Inst *phi, Span edges) {
    FOR_SPAN (i, edges) {
        uint32_t block = v->flow.edges.items[i];
        const uint32_t *tally = tally_of(v, block);
        if (tally[ENTRIES] == tally[EDGES])
            continue;
        Diagnostic *finding =
            report_inst(v, phi, RULE_PHI, "this phi lacks an entry for %s%s",
                        tally[ENTRIES] ? "one of the edges from " : "", show_block(v, block));
        diagnostic_note(finding, block_terminator(v->m, body_block(v, block))->loc,
                        "%s jumps to %s here", show_block(v, block), show_block(v, v->block));
        diagnostic_help(finding, "add '[ VALUE, %s ]'", show_block(v, block));
        return;
    }
}

void check_phis(Verifier *v) {
    const Module *m = v->m;
    Span edges = v->flow.blocks.items[v->block].predecessors;
    uint32_t size = v->function->blocks.count * TALLY_SIZE;
    vector_extend(&v->scratch, size);
    FOR_SPAN (i, edges)
        tally_of(v, v->flow.edges.items[i])[EDGES]++;
    for (const Inst *phi = &m->insts.items[body_block(v, v->block)->insts.first];
         phi->opcode == OP_PHI; phi++) {
        if (!inst_is_whole(v, phi))
            continue;
        if (check_entries(v, phi) && phi->operands.count / 2 < edges.count)
            report_missing_entry(v, phi, edges);
        for (uint32_t i = 0; i < phi->operands.count; i += 2)
            tally_of(v, entry_block(v, phi, i))[ENTRIES] = 0;
    }
    FOR_SPAN (i, edges)
        tally_of(v, v->flow.edges.items[i])[EDGES] = 0;
}
