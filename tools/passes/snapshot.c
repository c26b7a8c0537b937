/* Parses and verifies the text of a dump. */
#include "tools/passes/snapshot.h"

#include "tools/check/checker.h"

/* Whoever ran LLVM knows which release it was. */
static bool is_about_release(void *context, const Diagnostic *diagnostic) {
    const Settings *settings = context;
    return rule_release(diagnostic->rule) != RELEASE_ANY ||
           (diagnostic->rule == RULE_INTRINSIC_NOT_IN_RELEASE && !settings->has[OPTION_LLVM]);
}

static void unload(Snapshot *snapshot) {
    module_free(snapshot->m);
    diagnostics_free(&snapshot->diagnostics);
    snapshot->diagnostics = (Diagnostics){0};
}

/* A newer release would read such a dump, but only because it ignores the pointee types. */
static bool has_only_pointee_errors(const Snapshot *snapshot) {
    for (uint32_t i = 0; i < snapshot->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &snapshot->diagnostics.list.items[i];
        if (diagnostic->severity == SEVERITY_ERROR && diagnostic->rule != RULE_TYPE_MISMATCH)
            return false;
    }
    return snapshot->m->has_typed_pointers;
}

/* A log does not say which release wrote it. The one that read the last dump is tried first. */
static Snapshot *load(Loader *loader, Text text, uint32_t line, bool is_fragment, Stage stage) {
    const Settings *settings = loader->settings;
    Snapshot *snapshot = memory_zeroed(1, sizeof *snapshot);
    snapshot->source = source_from_text(loader->name, text);
    snapshot->source.lines_before = line - 1;
    LoadOptions options = load_options_for(settings, stage, settings->jobs);
    options.parse.release = loader->release;
    options.parse.is_fragment = is_fragment;
    options.accepts_older = options.prefers_typed = true;
    /* Otherwise another release's intrinsic could not be told from an unknown one. */
    if (!settings->has[OPTION_LLVM])
        options.opted.has[RULE_INTRINSIC_NOT_IN_RELEASE] = true;
    for (;; options.parse.release = settings->release, unload(snapshot)) {
        snapshot->m = load_source(settings, &snapshot->source, &options, LAYOUT_AS_LLC,
                                  &snapshot->diagnostics);
        if (!snapshot_errors(snapshot) || options.parse.release == settings->release ||
            has_only_pointee_errors(snapshot))
            break;
    }
    if (stage == STAGE_VERIFY && !snapshot_errors(snapshot))
        loader->release = snapshot->m->release;
    diagnostics_drop(&snapshot->diagnostics, is_about_release, (void *)settings);
    if (snapshot->diagnostics.list.count)
        filter_diagnostics(settings, &snapshot->source, &snapshot->diagnostics);
    return snapshot;
}

Snapshot *snapshot_of_module(Loader *loader, Text text, uint32_t line, bool is_fragment) {
    return load(loader, text, line, is_fragment, STAGE_VERIFY);
}

/* The target takes the place of the line above, which is at least the banner. */
Snapshot *snapshot_of_function(Loader *loader, Text text, uint32_t line, Stage stage) {
    Buffer whole = {0};
    buffer_add_text(&whole, buffer_text(&loader->target));
    buffer_add_char(&whole, '\n');
    buffer_add_text(&whole, text);
    Snapshot *snapshot = load(loader, buffer_text(&whole), line - 1, true, stage);
    buffer_free(&whole);
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    if (!snapshot)
        return;
    unload(snapshot);
    presenter_free(&snapshot->presenter);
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
    /* "e" spells out the default layout, since a function without one has an unknown layout. */
    add_target_line(&loader->target, "datalayout",
                    m->layout_string.id ? string_get(m, m->layout_string) : TEXT("e"));
    add_target_line(&loader->target, "triple", string_get(m, m->triple));
    enum { LONGEST = 2048 }; /* each dump of a function reads it again; no real target is near */
    if (loader->target.size > LONGEST)
        loader->target.size = 0;
}
