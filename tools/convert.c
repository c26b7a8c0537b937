/* Edits a module, prints it, and checks it under the rules of the release that will read it. The
 * steps of a conversion handle what they know, and the check keeps anything else from being
 * written. */
#include "tools/convert.h"

#include "ir/print/print.h"
#include "ir/transform/lower_provenance.h"
#include "ir/transform/upgrade/upgrade.h"
#include "ir/validate/validate.h"
#include "tools/load.h"
#include "verify/verify.h"

static bool append_piece(void *context, Text piece) {
    Buffer *text = context;
    buffer_add_text(text, piece);
    return text->size <= SOURCE_SIZE_LIMIT;
}

/* Forgets what depends on the module's old release, and what its print does not hold. */
static void change_release(Module *m, unsigned release, Diagnostics *diagnostics) {
    m->release = release;
    m->release_origin = RELEASE_NAMED;
    m->use_list_orders.count = 0;
    data_layout_free(&m->layout);
    m->layout = (DataLayout){0};
    data_layout_parse(m, string_get(m, m->layout_string), m->layout_loc, diagnostics);
    for (uint32_t i = 1; i < m->types.count; i++)
        m->types.items[i].traits = 0;
    types_measure_all(m);
    for (uint32_t i = 1; i < m->globals.count; i++) {
        Global *global = &m->globals.items[i];
        global->intrinsic = (IntrinsicId){0};
        global->written_attrs = global->attrs;
        global->flags &= ~(uint32_t)(GLOBAL_REMOVED_INTRINSIC | GLOBAL_IMPLICIT);
    }
}

void check_module_as(Module *m, unsigned release, const RuleSet *opted, unsigned threads,
                     Diagnostics *diagnostics) {
    change_release(m, release, diagnostics);
    validate_module(m, diagnostics);
    /* A construct of another release is well formed, but the verifier relies on all other rules. */
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].rule != RULE_LLVM_VERSION)
            return;
    upgrade_new_module(m, threads, diagnostics, 0);
    verify_module(m, opted, threads, diagnostics);
}

static bool is_fault(const Diagnostic *diagnostic, const ConvertOptions *options) {
    bool is_excused = options->release == RELEASE_ANY && options->allows_broken_debug_info &&
                      diagnostic->rule == RULE_DEBUG_INFO;
    return diagnostic->rule == RULE_INTRINSIC_NOT_IN_RELEASE ||
           (diagnostic->severity == SEVERITY_ERROR && !is_excused);
}

/* Reports the faults among `found`, except on a line where a step has refused the same thing. */
static void report_faults(const Module *m, const ConvertOptions *options, const Diagnostics *found,
                          Diagnostics *diagnostics) {
    LineIndex lines = line_index_build(m->source);
    Map refused_lines = {0};
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].severity == SEVERITY_ERROR)
            *map_at(&refused_lines,
                    line_index_position(&lines, diagnostics->list.items[i].at.loc).line) = true;
    /* An intrinsic is refused at its calls, and its declaration is left. */
    for (uint32_t i = 1; refused_lines.entries.count && i < m->globals.count; i++)
        if (m->globals.items[i].flags & GLOBAL_RESERVED_NAME)
            *map_at(&refused_lines, line_index_position(&lines, m->globals.items[i].loc).line) =
                true;
    for (uint32_t i = 0; i < found->list.count; i++) {
        const Diagnostic *fault = &found->list.items[i];
        if (is_fault(fault, options) &&
            !map_get(&refused_lines, line_index_position(&lines, fault->at.loc).line))
            diagnostics_add(diagnostics, fault->at.loc, RULE_LLVM_VERSION,
                            "LLVM %u would refuse this: %s", m->release, fault->message);
    }
    map_free(&refused_lines);
    vector_free(&lines);
}

static bool passes_check(Module *m, unsigned release, const ConvertOptions *options,
                         Diagnostics *diagnostics) {
    RuleSet opted = {.has[RULE_INTRINSIC_NOT_IN_RELEASE] = options->release != RELEASE_ANY};
    Diagnostics found = {0};
    check_module_as(m, release, &opted, options->threads, &found);
    bool passes = true;
    for (uint32_t i = 0; i < found.list.count; i++)
        passes &= !is_fault(&found.list.items[i], options);
    if (!passes)
        report_faults(m, options, &found, diagnostics);
    diagnostics_free(&found);
    return passes;
}

/* The check in memory takes only whole modules, so a fragment's print is read again. */
static bool fragment_passes_check(const Source *text, unsigned release,
                                  const ConvertOptions *options, Diagnostics *diagnostics) {
    LoadOptions reader = {.parse = {.release = release, .threads = 1, .is_fragment = true},
                          .stage = STAGE_VERIFY};
    reader.parse.release_origin = RELEASE_NAMED;
    Diagnostics found = {0};
    module_free(load_module(text, &reader, &found));
    bool passes = true;
    for (uint32_t i = 0; i < found.list.count; i++) {
        if (!is_fault(&found.list.items[i], options))
            continue;
        passes = false;
        diagnostics_add(diagnostics, 0, RULE_LLVM_VERSION, "LLVM %u would refuse the result: %s",
                        release, found.list.items[i].message);
    }
    diagnostics_free(&found);
    return passes;
}

static bool release_reads(const Source *source, unsigned release) {
    LoadOptions reader = {
        .parse = {.release = release, .release_origin = RELEASE_CHOSEN, .threads = 1},
        .stage = STAGE_VERIFY,
        .opted.has[RULE_INTRINSIC_NOT_IN_RELEASE] = true};
    Diagnostics found = {0};
    module_free(load_module(source, &reader, &found));
    bool reads = true;
    for (uint32_t i = 0; i < found.list.count; i++)
        reads &= !is_fault(&found.list.items[i], &(ConvertOptions){.release = release});
    diagnostics_free(&found);
    return reads;
}

static bool edit(Module *m, const ConvertOptions *options, Diagnostics *diagnostics) {
    if (options->release == RELEASE_ANY)
        return lower_provenance(m, diagnostics);
    Conversion conversion = {options->release, options->changes, release_reads};
    return convert_module(m, &conversion, diagnostics);
}

bool convert_to_text(Module *m, const ConvertOptions *options, Source *text,
                     Diagnostics *diagnostics) {
    unsigned release = options->release == RELEASE_ANY ? m->release : options->release;
    bool is_edited = edit(m, options, diagnostics);
    /* After a refusal the module is still checked, so that one run shows every obstacle. */
    if ((!is_edited && module_has_provenance(m)) ||
        !print_is_within_limits(m, release, diagnostics))
        return false;
    Buffer printed = {0};
    buffer_reserve(&printed, (size_t)m->source->size + m->source->size / 2);
    if (!print_module(m, release, options->threads, append_piece, &printed)) {
        diagnostics_add(diagnostics, 0, RULE_LIMIT,
                        "the result is larger than the limit of %u bytes", SOURCE_SIZE_LIMIT);
        buffer_free(&printed);
        return false;
    }
    *text = source_from_buffer(m->source->name, printed);
    /* The check comes last, because it upgrades the module as a reader would. */
    if (m->is_fragment ? is_edited && fragment_passes_check(text, release, options, diagnostics)
                       : passes_check(m, release, options, diagnostics) && is_edited)
        return true;
    source_free(text);
    return false;
}
