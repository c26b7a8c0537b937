/* Picks the release that a module is evidently written for. This is a guess, made to spare a second
 * reading: tools/load.c tries the other release if the guess does not hold. */
#include "parser/resolve/release.h"

#include "parser/upgrade/upgrade.h"

static bool has_evidence_for(const Diagnostics *findings, unsigned release) {
    for (uint32_t i = 0; i < findings->list.count; i++)
        if (finding_speaks_for(&findings->list.items[i], release))
            return true;
    return false;
}

static void drop_evidence_for(Diagnostics *findings, unsigned release) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        if (finding_speaks_for(&findings->list.items[i], release))
            diagnostic_free(&findings->list.items[i]);
        else
            findings->list.items[kept++] = findings->list.items[i];
    }
    findings->list.count = kept;
}

/* The default release retains only variables, labels and imports. */
static bool retains_type_or_global(const Module *m, const Node *subprogram) {
    const Node *list =
        md_node_of(m, node_operand(m, subprogram, DI_SUBPROGRAM_RETAINED_NODES), MD_TUPLE);
    for (uint32_t i = 0; list && i < list->operands.count; i++) {
        const Node *item = value_node(m, node_operand(m, list, i));
        if (item && (item->kind == MD_GLOBAL_EXPRESSION || item->kind == MD_COMPOSITE_TYPE ||
                     item->kind == MD_DERIVED_TYPE || item->kind == MD_BASIC_TYPE))
            return true;
    }
    return false;
}

/* The default release has an offset before the name of each type. */
static bool names_callee_type_alone(const Module *m, const Attachment *attachment) {
    const Node *list = md_node_of(m, attachment->node, MD_TUPLE);
    const Node *first = list ? md_node_of(m, node_operand(m, list, 0), MD_TUPLE) : NULL;
    return first && first->operands.count == 1;
}

/* What only the verifier refuses, and the alternate release's clang writes as a matter of course.
 */
static bool has_alternate_metadata(const Module *m) {
    for (uint32_t i = 1; i < m->nodes.count; i++)
        if (m->nodes.items[i].kind == MD_SUBPROGRAM &&
            retains_type_or_global(m, &m->nodes.items[i]))
            return true;
    for (uint32_t i = 0; i < m->attachments.count; i++)
        if (m->attachments.items[i].kind == ATTACH_CALLEE_TYPE &&
            names_callee_type_alone(m, &m->attachments.items[i]))
            return true;
    return false;
}

void settle_release(Module *m, Diagnostics *findings) {
    if (dialect_is_settled(m->dialect))
        return;
    bool is_alternate = has_evidence_for(findings, RELEASE_ALTERNATE) ||
                        has_alternate_metadata(m) || intrinsics_need_release(m, RELEASE_ALTERNATE);
    m->dialect.settled = is_alternate ? RELEASE_ALTERNATE : RELEASE_DEFAULT;
    bool took_default_way = has_evidence_for(findings, RELEASE_DEFAULT);
    m->dialect.is_mixed = is_alternate && took_default_way;
    m->dialect.is_unreadable = !took_default_way && diagnostics_count(findings, SEVERITY_ERROR);
    drop_evidence_for(findings, RELEASE_DEFAULT);
}
