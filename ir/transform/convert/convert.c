/* Runs the steps of a conversion in their order. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/intrinsics/statepoint.h"
#include "ir/transform/convert/converter.h"
#include "ir/transform/lower_provenance.h"

static bool convert_provenance(Converter *c) {
    const Module *m = c->m;
    if (!dialect_has(m->dialect, FEATURE_PTR_PROVENANCE) || !module_has_provenance(m))
        return true;
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++)
        if (inst_uses_provenance(m, inst))
            note_change(c, STEP_PROVENANCE, inst->loc);
    return lower_provenance(c->m, c->findings);
}

/* Types and the layout come first, because the other steps make values. Attributes come last,
 * because the others add declarations and calls that have some. */
static void run_steps(Converter *c) {
    note_spellings(c);
    convert_types(c);
    convert_ranges_of_constants(c);
    convert_layout(c);
    convert_variadic_calls(c);
    edit_commit(&c->edit); /* so that the constants in their instructions are seen */
    convert_constants(c);
    convert_intrinsics(c);
    convert_instructions(c);
    convert_debug_nodes(c);
    convert_debug_expressions(c);
    convert_debug_lists(c);
    convert_records(c);
    edit_commit(&c->edit);
    map_free(&c->m->invoke_by_pad);
    statepoints_index(c->m);
    convert_attachments(c);
    convert_targets(c);
    convert_attributes(c);
    convert_globals(c);
    if (c->has_equal_nodes)
        nodes_unique(c->m);
}

static int by_place(const void *left, const void *right) {
    const Change *a = left, *b = right;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return a->subject ? strcmp(a->subject, b->subject) : 0;
}

bool convert_module(Module *m, unsigned release, Changes *changes, Diagnostics *findings) {
    Converter c = {.m = m,
                   .from = dialect_release(m->dialect),
                   .to = release,
                   .edit = {.m = m},
                   .changes = changes,
                   .findings = findings};
    for (Step step = 0; step < STEP_COUNT; step++)
        c.applies[step] = step_applies(step, release);
    if (!convert_provenance(&c))
        return false;
    run_steps(&c);
    if (changes && changes->count)
        qsort(changes->items, changes->count, sizeof *changes->items, by_place);
    vector_free(&c.constant_uses);
    vector_free(&c.type_uses);
    map_free(&c.declared);
    return !c.refusals;
}
