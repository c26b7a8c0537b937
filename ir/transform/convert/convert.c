/* Runs the steps of a conversion in their order. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/convert/converter.h"
#include "ir/transform/lower_provenance.h"
#include "ir/transform/upgrade/upgrade.h"

static bool convert_provenance(Converter *c) {
    const Module *m = c->m;
    if (!module_supports(m, feature_releases(FEATURE_PTR_PROVENANCE)) || !module_has_provenance(m))
        return true;
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++)
        if (inst_uses_provenance(m, inst))
            note_change(c, STEP_PROVENANCE, inst->loc);
    return lower_provenance(c->m, c->diagnostics);
}

/* Types and the layout come first, because the other steps make values. Attributes come late,
 * because the others add calls that have some. */
static void convert_contents(Converter *c) {
    note_spellings(c);
    find_layout_releases(c);
    convert_triple(c);
    find_implied_arch(c);
    check_calling_conventions(c);
    check_runtime_conventions(c);
    convert_types(c);
    convert_ranges_of_constants(c);
    convert_layout(c);
    state_stack_space(c);
    commit(c);
    convert_wide_arguments(c);
    convert_wide_members(c);
    convert_stack_probes(c);
    commit(c); /* so that the constants in their instructions are seen */
    convert_statepoints(c);
    convert_constants(c);
    expand_atomic_operations(c);
    convert_intrinsics(c);
    convert_instructions(c);
    convert_debug_nodes(c);
    convert_debug_expressions(c);
    convert_debug_lists(c);
    convert_record_kinds(c);
    commit(c); /* so that the next step sees what the expansions use */
    convert_unselectable(c);
    commit(c);
    convert_flags_and_opcodes(c);
    convert_progress(c);
    convert_freezes(c);
    convert_atomics(c);
    commit(c);
    convert_encodings(c);
    convert_module_flags(c);
    convert_attachments(c);
    convert_alias_domains(c);
    convert_loop_hints(c);
    convert_targets(c);
    add_nvvm_version(c);
    convert_attributes(c);
    convert_globals(c);
    convert_summary_fields(c);
    convert_summary_names(c);
    if (c->has_equal_nodes)
        nodes_unique(c->m, 1);
}

static int by_location(const void *left, const void *right) {
    const Change *a = left, *b = right;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return a->subject ? strcmp(a->subject, b->subject) : 0;
}

bool convert_module(Module *m, const Conversion *conversion, Diagnostics *diagnostics) {
    Changes *changes = conversion->changes;
    Converter c = {.m = m,
                   .reads = conversion->reads,
                   .to = conversion->release,
                   .edit = {.m = m},
                   .changes = changes,
                   .diagnostics = diagnostics};
    for (Step step = 0; step < STEP_COUNT; step++)
        c.applies[step] = step_applies(step, c.to);
    convert_typed_forms(&c);
    convert_to_opaque_pointers(&c);
    upgrade_for_conversion(m, c.to, diagnostics);
    if (!convert_provenance(&c))
        return false;
    /* An upgrade that the release would make by itself is no change. */
    IndexVector upgraded =
        changes && c.to < m->release ? find_upgraded_intrinsics(m) : (IndexVector){0};
    convert_contents(&c);
    restore_older_calls(&c);
    commit(&c);
    convert_records(&c);
    commit(&c);
    convert_to_typed_pointers(&c);
    convert_poison(&c);
    convert_summary_names(&c); /* again, for the declarations that have just gone */
    note_upgrades(&c, &upgraded);
    vector_free(&upgraded);
    if (changes && changes->count)
        vector_sort(changes, by_location);
    vector_free(&c.constant_uses);
    vector_free(&c.type_uses);
    vector_free(&c.noted);
    map_free(&c.declared);
    map_free(&c.funclets);
    return !c.refusals;
}
