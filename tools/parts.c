/* Finds what --function selects, says what --strip-debug loses, and prepares a fragment's print. */
#include "tools/parts.h"

#include "ir/compare/compare.h"
#include "ir/print/print.h"
#include "ir/support/glob_index.h"
#include "ir/support/name_table.h"
#include "ir/transform/extract.h"
#include "ir/transform/strip_debug.h"
#include "tools/report/terminal.h"
#include "verify/lint/probe.h"

/* A script may name thousands of functions, so the patterns are not tried in turn. */
typedef struct {
    NameTable matched; /* by pattern: a bool, which says whether it has selected anything */
    VECTOR(const char *) wildcards;
    GlobIndex index; /* of those */
    bool selects;    /* the function that is being tried */
} Patterns;

static const char *pattern_of(const char *argument) {
    return argument + (*argument == '@');
}

static void add_pattern(Patterns *patterns, const char *glob) {
    void **matched = name_table_at(&patterns->matched, glob);
    if (*matched)
        return;
    *matched = memory_zeroed(1, sizeof(bool));
    if (!strpbrk(glob, "*?[\\"))
        return;
    glob_index_add(&patterns->index, text_of(glob), patterns->wildcards.count);
    vector_push(&patterns->wildcards, glob);
}

static void note_match(Patterns *patterns, const char *glob) {
    bool *matched = *name_table_at(&patterns->matched, glob);
    if (matched)
        *matched = patterns->selects = true;
}

/* It never ends the search, since another spelling may be all that some pattern matches. */
static bool try_patterns(void *context, const char *spelling) {
    Patterns *patterns = context;
    note_match(patterns, spelling);
    IndexVector candidates = glob_index_find(&patterns->index, text_of(spelling));
    while (candidates.count) {
        const char *glob = patterns->wildcards.items[vector_pop(&candidates)];
        if (glob_matches(glob, spelling))
            note_match(patterns, glob);
    }
    vector_free(&candidates);
    return false;
}

static ValueVector select_functions(const Module *m, Patterns *patterns) {
    ValueVector selected = {0};
    Buffer name = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (!global_can_be_extracted(m, global))
            continue;
        name.size = 0;
        name_spell(&name, m, global->name);
        patterns->selects = false;
        any_spelling(buffer_text(&name), try_patterns, patterns);
        if (patterns->selects)
            vector_push(&selected, m->global_order.items[i]);
    }
    buffer_free(&name);
    return selected;
}

static void keep_selected_functions(Job *job) {
    const GivenList *given = job->run->given;
    Patterns patterns = {0};
    for (uint32_t i = 0; i < given->count; i++)
        if (given->items[i].option == OPTION_FUNCTION)
            add_pattern(&patterns, pattern_of(given->items[i].argument));
    ValueVector selected = select_functions(job->module, &patterns);
    for (uint32_t i = 0; i < given->count; i++)
        if (given->items[i].option == OPTION_FUNCTION &&
            !*(bool *)*name_table_at(&patterns.matched, pattern_of(given->items[i].argument)))
            job_trouble(job, "no function with a body matches '%s'", given->items[i].argument);
    if (job->outcome.status == EXIT_CLEAN)
        extract_functions(job->module, &selected);
    vector_free(&selected);
    vector_free(&patterns.wildcards);
    glob_index_free(&patterns.index);
    name_table_free(&patterns.matched, free);
}

static void warn_of_call_probes(Job *job) {
    const Module *m = job->module;
    if (!probe_descriptors(m) && !global_find(m, TEXT("llvm.pseudoprobe")).id)
        return;
    uint32_t count = 0;
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++)
        count += is_real_call(m, inst) && probe_of_location(m, inst->dbg).discriminator;
    if (count)
        say_later(&job->outcome.err,
                  "%s: warning: --strip-debug removes %u call probe%s, because a call's probe is "
                  "part of its debug location",
                  job->input->name, count, plural(count));
}

/* The checks need groups merged, intrinsics declared and defaults filled in. The print does not. */
static void read_verbatim(Job *job) {
    ParseOptions options = {.release = job->module->release,
                            .release_origin = job->module->release_origin,
                            .threads = 1,
                            .is_fragment = true,
                            .is_verbatim = true};
    Diagnostics repeated = {0};
    module_free(job->module);
    job->module = parse_module(&job->source, &options, &repeated);
    diagnostics_free(&repeated);
}

/* The rest of the module decides the type of a global, and the members of a struct. */
static void refuse_unknown_pointees(Job *job) {
    const Module *m = job->module;
    unsigned release = (unsigned)strtoul(job->run->argument[OPTION_TO], NULL, 10);
    if (m->has_typed_pointers || release_has(release, FEATURE_OPAQUE_POINTERS))
        return;
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].kind == GLOBAL_BROKEN)
            diagnostics_add(&job->diagnostics, m->globals.items[i].loc, RULE_LLVM_VERSION,
                            "the fragment does not declare this, so its pointee type is not known");
    for (uint32_t i = 1; i < m->types.count; i++)
        if (m->types.items[i].flags & TYPE_UNKNOWN)
            diagnostics_add(&job->diagnostics, m->types.items[i].loc, RULE_LLVM_VERSION,
                            "the fragment does not define this, so its members are not known");
    job_report_errors(job);
}

Status job_take_parts(Job *job, bool is_converted) {
    const Settings *run = job->run;
    if (job->module->is_fragment && is_converted)
        fragment_dissolve_groups(job->module);
    else if (job->module->is_fragment)
        read_verbatim(job);
    if (job->module->is_fragment && run->has[OPTION_TO])
        refuse_unknown_pointees(job);
    if (run->has[OPTION_FUNCTION] && job->outcome.status == EXIT_CLEAN)
        keep_selected_functions(job);
    if (run->has[OPTION_STRIP_DEBUG] && job->outcome.status == EXIT_CLEAN) {
        warn_of_call_probes(job);
        /* Older releases leave locations behind, which a conversion would refuse. */
        strip_debug_info(job->module, is_converted ? RELEASE_NEWEST : job->module->release);
    }
    return job->outcome.status;
}
