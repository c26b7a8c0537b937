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

static void commit(Converter *c) {
    bool has_moved = c->edit.links.count;
    edit_commit(&c->edit);
    if (has_moved) {
        map_free(&c->m->invoke_by_pad);
        statepoints_index(c->m);
    }
}

/* Types and the layout come first, because the other steps make values. Attributes come late,
 * because the others add calls that have some. */
static void convert_contents(Converter *c) {
    note_spellings(c);
    convert_types(c);
    convert_ranges_of_constants(c);
    convert_layout(c);
    convert_variadic_calls(c);
    commit(c); /* so that the constants in their instructions are seen */
    convert_constants(c);
    convert_intrinsics(c);
    convert_instructions(c);
    convert_debug_nodes(c);
    convert_debug_expressions(c);
    convert_debug_lists(c);
    convert_record_kinds(c);
    commit(c);
    convert_attachments(c);
    convert_targets(c);
    convert_attributes(c);
    convert_globals(c);
    convert_summary_fields(c);
    convert_summary_names(c);
    if (c->has_equal_nodes)
        nodes_unique(c->m, 1);
}

static bool passes_verifier(Converter *c, const Conversion *conversion) {
    if (!conversion->verify || c->refusals || needs_parser(c))
        return false;
    c->m->dialect = (Dialect){.release = (uint8_t)c->to};
    return conversion->verify(c->m, conversion->context);
}

/* What the parser would upgrade again, and so the verifier does not know. */
static void restore_older_forms(Converter *c) {
    restore_older_calls(c);
    convert_records(c);
    commit(c);
    convert_summary_names(c); /* again, for the declarations that have just gone */
}

static int by_place(const void *left, const void *right) {
    const Change *a = left, *b = right;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return a->subject ? strcmp(a->subject, b->subject) : 0;
}

ConversionResult convert_module(Module *m, const Conversion *conversion, Diagnostics *findings) {
    Changes *changes = conversion->changes;
    Converter c = {.m = m,
                   .from = dialect_release(m->dialect),
                   .to = conversion->release,
                   .edit = {.m = m},
                   .changes = changes,
                   .findings = findings};
    for (Step step = 0; step < STEP_COUNT; step++)
        c.applies[step] = step_applies(step, c.to);
    if (!convert_provenance(&c))
        return CONVERSION_REFUSED;
    convert_contents(&c);
    bool is_verified = passes_verifier(&c, conversion);
    restore_older_forms(&c);
    if (changes && changes->count)
        qsort(changes->items, changes->count, sizeof *changes->items, by_place);
    vector_free(&c.constant_uses);
    vector_free(&c.type_uses);
    map_free(&c.declared);
    if (c.refusals)
        return CONVERSION_REFUSED;
    return is_verified ? CONVERSION_VERIFIED : CONVERSION_UNCHECKED;
}
