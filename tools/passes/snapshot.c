/* Loads dumps. */
#include "tools/passes/snapshot.h"

#include "tools/check/review.h"
#include "tools/check/sieve.h"

/* Which release reads a log is no news to the one who ran it. */
static bool is_about_release(void *context, const Diagnostic *finding) {
    (void)context;
    return finding->rule == RULE_NEEDS_LLVM_23;
}

static void load(const Loader *loader, Snapshot *snapshot, ParseOptions parse, Stage stage) {
    const Settings *settings = loader->settings;
    LoadOptions options = review_load_options(settings, stage, settings->jobs);
    options.parse.dialect = parse.dialect;
    options.parse.is_fragment = parse.is_fragment;
    snapshot->m = review_load(settings, &snapshot->source, &options, &snapshot->findings);
    findings_drop(&snapshot->findings, is_about_release, NULL);
    if (snapshot->findings.list.count)
        review_settle(settings, &snapshot->source, &snapshot->findings);
}

static Snapshot *snapshot_start(const Loader *loader, Text text, uint32_t line) {
    Snapshot *snapshot = memory_zeroed(1, sizeof *snapshot);
    snapshot->source = source_from_text(loader->name, text);
    snapshot->source.lines_before = line - 1;
    return snapshot;
}

Snapshot *snapshot_of_module(const Loader *loader, Text text, uint32_t line, bool is_fragment) {
    Snapshot *snapshot = snapshot_start(loader, text, line);
    load(loader, snapshot, (ParseOptions){.dialect = loader->dialect, .is_fragment = is_fragment},
         STAGE_VERIFY);
    return snapshot;
}

/* The target takes the place of the line above, which is at least the banner. */
Snapshot *snapshot_of_function(const Loader *loader, Text text, uint32_t line, Stage stage) {
    Buffer whole = {0};
    buffer_add_text(&whole, buffer_text(&loader->target));
    buffer_add_char(&whole, '\n');
    buffer_add_text(&whole, text);
    Snapshot *snapshot = snapshot_start(loader, buffer_text(&whole), line - 1);
    buffer_free(&whole);
    load(loader, snapshot, (ParseOptions){.dialect = loader->dialect, .is_fragment = true}, stage);
    return snapshot;
}

static void unload(Snapshot *snapshot) {
    module_free(snapshot->m);
    diagnostics_free(&snapshot->findings);
    snapshot->findings = (Diagnostics){0};
}

void snapshot_free(Snapshot *snapshot) {
    if (!snapshot)
        return;
    unload(snapshot);
    source_free(&snapshot->source);
    free(snapshot);
}

const Global *snapshot_function(const Snapshot *snapshot) {
    const Module *m = snapshot->m;
    for (uint32_t i = 0; i < m->global_order.count; i++)
        if (value_global(m, m->global_order.items[i])->blocks.count)
            return value_global(m, m->global_order.items[i]);
    return NULL;
}

/* An intrinsic that one release lacks is only a warning there. */
static bool may_depend_on_release(const Diagnostic *finding) {
    return finding->severity == SEVERITY_ERROR || finding->rule == RULE_UNKNOWN_INTRINSIC ||
           finding->rule == RULE_INTRINSIC_NOT_IN_RELEASE;
}

static bool has_objection(const Snapshot *snapshot, const KnownFindings *tried) {
    for (uint32_t i = 0; i < snapshot->findings.list.count; i++) {
        const Diagnostic *finding = &snapshot->findings.list.items[i];
        if (may_depend_on_release(finding) && !known_has(tried, finding))
            return true;
    }
    return false;
}

void loader_settle_release(Loader *loader, Snapshot *snapshot) {
    if (loader->settings->has[OPTION_LLVM] || !has_objection(snapshot, &loader->tried))
        return;
    ParseOptions parse = {.is_fragment = snapshot->m->is_fragment};
    for (unsigned release = RELEASE_NEWEST; release >= RELEASE_OLDEST; release--) {
        parse.dialect = (Dialect){.release = (uint8_t)release};
        unload(snapshot);
        load(loader, snapshot, parse, STAGE_VERIFY);
        if (!has_objection(snapshot, &(KnownFindings){0})) {
            loader->dialect = parse.dialect;
            return;
        }
    }
    parse.dialect = loader->dialect;
    unload(snapshot);
    load(loader, snapshot, parse, STAGE_VERIFY);
    for (uint32_t i = 0; i < snapshot->findings.list.count; i++)
        known_add(&loader->tried, &snapshot->findings.list.items[i]);
}

static void add_target_line(Buffer *out, const char *key, Text value) {
    if (!value.size)
        return;
    buffer_format(out, "target %s = \"", key);
    for (size_t i = 0; i < value.size; i++) {
        unsigned char byte = (unsigned char)value.bytes[i];
        buffer_format(out, byte == '"' || byte == '\\' || byte < ' ' ? "\\%02X" : "%c", byte);
    }
    buffer_add(out, "\" ");
}

void loader_learn_target(Loader *loader, const Module *m) {
    loader->target.size = 0;
    add_target_line(&loader->target, "datalayout", string_get(m, m->layout_string));
    add_target_line(&loader->target, "triple", string_get(m, m->triple));
}
