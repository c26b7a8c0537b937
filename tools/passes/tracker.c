/* Most dumps repeat the previous one. Those are only compared as text, and the others are parsed.
 */
#include "tools/passes/tracker.h"

#include "ir/compare/compare.h"
#include "lexer/locate.h"
#include "tools/passes/lost_probes.h"

static void set_text(Buffer *buffer, Text text) {
    buffer->size = 0;
    buffer_add_text(buffer, text);
}

static bool is_selected(Tracker *tracker, Text name) {
    bool matches = glob_selects(tracker->loader.settings->argument[OPTION_FUNCTION], name);
    tracker->has_matched |= matches;
    return matches;
}

/* Decides which pass is responsible for the changes that the dump shows. */
static PassStep start_step(const Tracker *tracker, const Dump *dump, const FunctionRecord *record) {
    PassStep step = {.line = dump->line,
                     .pass = dump->banner.pass,
                     .loop_passes = buffer_text(record->loop_passes.size ? &record->loop_passes
                                                                         : &tracker->loop_passes),
                     .sizes = {record->text.size ? record->size : NO_SIZE, NO_SIZE}};
    bool is_first = !record->text.size && (!tracker->has_seen_module || record->is_deferred);
    const Buffer *running = record->text.size ? &record->running : &tracker->rest.running;
    if (record != &tracker->rest)
        step.function = buffer_text(&record->name);
    if (dump->banner.kind == BANNER_AFTER)
        step.blame = is_first ? BLAME_PASS_OR_INPUT : BLAME_PASS;
    else if (dump->banner.kind == BANNER_START)
        step.blame = BLAME_INPUT;
    else if (running->size && !is_first)
        step.pass = buffer_text(running);
    else
        step.blame = BLAME_UNSEEN;
    return step;
}

static void mark_seen(FunctionRecord *record, const Dump *dump) {
    record->seen_in = dump->line;
    record->loop_passes.size = 0;
    set_text(&record->running, dump->banner.kind == BANNER_BEFORE ? dump->banner.pass : TEXT(""));
}

static uint32_t count_instructions(const Module *m, const Global *function) {
    uint32_t count = 0;
    FOR_SPAN (i, function->insts)
        count += !opcode_is_record(m->insts.items[i].opcode);
    return count;
}

/* One function in the dump that is being read. */
typedef struct {
    FunctionRecord *record;
    Text text;
    uint32_t line;
    bool has_changed;
    const Global *function; /* NULL if it could not be built */
    DiagnosticList diagnostics;
    const Inventory *inventory; /* NULL unless the dump is of a module with probes */
    Span probes;                /* in the inventory */
} DumpedFunction;

static DumpedFunction find_function(Tracker *tracker, const Dump *dump,
                                    const DumpedDefinition *definition) {
    DumpedFunction dumped = {.text = definition_text(dump, definition), .line = definition->line};
    Text name = definition_name(dumped.text);
    if (is_selected(tracker, name)) {
        dumped.record = history_record(&tracker->history, name);
        dumped.has_changed = !dumps_are_equivalent(buffer_text(&dumped.record->text), dumped.text);
    }
    return dumped;
}

static void mark_live(Tracker *tracker, FunctionRecord *record, const Dump *dump) {
    if (!record->is_live)
        vector_push(&tracker->history.live, record);
    record->is_live = true;
    mark_seen(record, dump);
}

static void remember(Tracker *tracker, const DumpedFunction *dumped, const Dump *dump) {
    set_text(&dumped->record->text, dumped->text);
    dumped->record->line = dumped->line;
    dumped->record->is_deferred = false;
    mark_live(tracker, dumped->record, dump);
}

static Snapshot *load_record(Tracker *tracker, const FunctionRecord *record) {
    return snapshot_of_function(&tracker->loader, buffer_text(&record->text), record->line,
                                STAGE_PARSE);
}

static bool may_have_call_probes(const Module *m, const Global *function) {
    FOR_SPAN (i, function->insts)
        if (m->insts.items[i].dbg.id && is_real_call(m, &m->insts.items[i]))
            return true;
    return false;
}

/* Brings the record's size and probes up to date. */
static void update_probes(Tracker *tracker, const DumpedFunction *dumped, const Module *m,
                          PassStep *step, Diagnostics *losses) {
    FunctionRecord *record = dumped->record;
    Map probes = probes_count(m, dumped->function);
    step->probes_gone = probes_gone(&record->probes, &probes);
    if (step->probes_gone && settings_show_warning(tracker->loader.settings, RULE_PROBE_LOST)) {
        Snapshot *old = load_record(tracker, record);
        if (snapshot_function(old))
            report_lost_probes((FunctionVersion){old->m, snapshot_function(old), &record->probes},
                               (FunctionVersion){m, dumped->function, &probes}, losses);
        snapshot_free(old);
    }
    map_free(&record->probes);
    record->probes = probes;
    record->hides_call_probes = probes.entries.count && may_have_call_probes(m, dumped->function);
    record->size = count_instructions(m, dumped->function);
}

/* Compares the calls with those in the last dump of the module. A pass may change their probes and
 * leave the text of the function alone. Returns whether it has added to `losses`. */
static bool compare_calls(const Tracker *tracker, const DumpedFunction *dumped, PassStep *step,
                          Diagnostics *losses) {
    FunctionRecord *record = dumped->record;
    CallSites calls = call_sites_find(dumped->inventory, dumped->function, dumped->probes);
    Diagnostics lost = {0};
    GoneProbes gone =
        call_sites_compare(&record->calls, &calls, dumped->inventory, dumped->function, &lost);
    vector_free(&record->calls);
    record->calls = calls;
    if (!record->was_dumped_alone)
        step->probes_gone = MAX(step->probes_gone, gone.blocks);
    step->probes_gone += gone.calls;
    bool has_lost =
        lost.list.count && settings_show_warning(tracker->loader.settings, RULE_PROBE_LOST);
    if (has_lost) {
        diagnostics_merge(losses, &lost);
        diagnostics_locate(dumped->inventory->m->source, losses);
    }
    diagnostics_free(&lost);
    return has_lost;
}

static void show_changes(Tracker *tracker, const DumpedFunction *dumped, bool is_first_problem) {
    if (!dumped->record->text.size ||
        !pass_report_wants_changes(&tracker->report, is_first_problem))
        return;
    Snapshot *old = load_record(tracker, dumped->record),
             *new = snapshot_of_function(&tracker->loader, dumped->text, dumped->line, STAGE_PARSE);
    pass_report_add_changes(&tracker->report, old->m, new->m, is_first_problem);
    snapshot_free(old);
    snapshot_free(new);
}

/* Returns whether the function has the first problem of some kind. */
static bool check_function(Tracker *tracker, const Dump *dump, DumpedFunction *dumped,
                           Snapshot *snapshot) {
    FunctionRecord *record = dumped->record;
    bool is_in_module = !snapshot->m->is_fragment;
    PassStep step = start_step(tracker, dump, record);
    Diagnostics losses = {0};
    known_update(&record->known, is_in_module, &snapshot->source, &dumped->diagnostics);
    if (dumped->has_changed && dumped->function)
        update_probes(tracker, dumped, snapshot->m, &step, &losses);
    bool has_lost_call =
        dumped->inventory && dumped->function && compare_calls(tracker, dumped, &step, &losses);
    for (uint32_t i = 0; i < losses.list.count; i++)
        vector_push(&dumped->diagnostics, losses.list.items[i]);
    step.sizes[1] = record->size;
    step.snapshot = snapshot;
    step.diagnostics = dumped->diagnostics;
    step.may_be_earlier = (record->has_changed_alone && !dumped->has_changed) ||
                          (record->was_dumped_alone && has_lost_call);
    record->has_changed_alone = !is_in_module;
    bool shows_change = dumped->has_changed &&
                        (record->text.size || (tracker->has_seen_module && !record->is_deferred));
    bool is_first_problem = (shows_change || step.diagnostics.count || step.probes_gone) &&
                            pass_report_add_step(&tracker->report, &step);
    diagnostics_free(&losses);
    return is_first_problem;
}

static void take_function(Tracker *tracker, const Dump *dump, const DumpedDefinition *definition) {
    DumpedFunction dumped = find_function(tracker, dump, definition);
    if (!dumped.record)
        return;
    /* The legacy pass manager dumps no IR after machine code, so this is another compilation. */
    dumped.record->is_compiled &= dump->banner.unit.size > 0;
    if (dumped.record->is_compiled)
        return;
    dumped.record->was_dumped_alone = true;
    if (dumped.has_changed) {
        Snapshot *snapshot =
            snapshot_of_function(&tracker->loader, dumped.text, dumped.line, STAGE_VERIFY);
        dumped.function = snapshot_function(snapshot);
        for (uint32_t i = 0; i < snapshot->diagnostics.list.count; i++)
            vector_push(&dumped.diagnostics, snapshot->diagnostics.list.items[i]);
        show_changes(tracker, &dumped, check_function(tracker, dump, &dumped, snapshot));
        vector_free(&dumped.diagnostics);
        snapshot_free(snapshot);
    }
    /* A later dump of the module will have nothing to be compared with. */
    if (dumped.record->hides_call_probes && !dumped.record->calls.count)
        tracker->report.has_unchecked_call_probes = true;
    remember(tracker, &dumped, dump);
}

static void forget_module(Tracker *tracker) {
    snapshot_free(tracker->module);
    tracker->module = NULL;
}

static void take_functions(Tracker *tracker, const Dump *dump) {
    forget_module(tracker);
    for (uint32_t i = 0; i < dump->definitions.count; i++)
        take_function(tracker, dump, &dump->definitions.items[i]);
}

/* Returns the function that contains `loc`, or else the extra entry for the rest of the module. */
static DumpedFunction *function_at(const Dump *dump, DumpedFunction *functions, Loc loc) {
    uint32_t count = dump->definitions.count;
    uint32_t next = LOWER_BOUND(i, count, dump->definitions.items[i].text.first <= loc);
    Span text = next ? dump->definitions.items[next - 1].text : (Span){0};
    return &functions[loc - text.first < text.count ? next - 1 : count];
}

static void assign_to_functions(const Dump *dump, const Snapshot *snapshot,
                                DumpedFunction *functions) {
    const Module *m = snapshot->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (global->blocks.count)
            function_at(dump, functions, global->loc)->function = global;
    }
    for (uint32_t i = 0; i < snapshot->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &snapshot->diagnostics.list.items[i];
        DumpedFunction *dumped = function_at(dump, functions, diagnostic->at.loc);
        vector_push(&dumped->diagnostics, *diagnostic);
    }
}

static void assign_probes(const Dump *dump, const Inventory *inventory, DumpedFunction *functions) {
    for (uint32_t i = 0; i < dump->definitions.count; i++)
        functions[i].inventory = inventory;
    ProbeTotals totals = {0};
    for (Span probes = {0}; inventory_next_function(inventory, &probes, &totals);)
        function_at(dump, functions, inventory->probes.items[probes.first].function->loc)->probes =
            probes;
}

/* Instruction selection and machine passes such as StackColoring edit the IR of the function that
 * they compile, and need not leave it valid. A dump of the module shows that later, under the name
 * of an unrelated pass. So this skips the functions whose machine code was dumped. Since a log may
 * omit machine code, it also skips changes to the functions above the one that is being compiled.
 * Returns whether it has skipped a change. */
static bool skip_compiled(Tracker *tracker, const Dump *dump, DumpedFunction *functions) {
    Text name = dump->banner.function;
    FunctionRecord *current = name.size ? history_record_unescaped(&tracker->history, name) : NULL;
    bool is_above = false, has_skipped = false;
    if (current)
        current->is_compiled = false;
    for (DumpedFunction *dumped = functions + dump->definitions.count; dumped-- > functions;) {
        FunctionRecord *record = dumped->record;
        if (record && dumped->has_changed && (record->is_compiled || is_above)) {
            has_skipped = record->is_deferred = true;
            mark_live(tracker, record, dump);
            dumped->record = NULL;
        }
        is_above |=
            current && text_equal(definition_name(dumped->text), buffer_text(&current->name));
    }
    return has_skipped;
}

/* For a function that no later dump of the module shows. */
static void note_unchecked_calls(Tracker *tracker, const FunctionRecord *record) {
    tracker->report.has_unchecked_call_probes |=
        record->was_dumped_alone && record->hides_call_probes;
}

static void note_deletions(Tracker *tracker, const Dump *dump) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tracker->history.live.count; i++) {
        FunctionRecord *record = tracker->history.live.items[i];
        if (record->seen_in == dump->line) {
            tracker->history.live.items[kept++] = record;
            continue;
        }
        PassStep step = start_step(tracker, dump, record);
        if (record->text.size)
            pass_report_add_step(&tracker->report, &step);
        note_unchecked_calls(tracker, record);
        record_clear(record);
    }
    tracker->history.live.count = kept;
}

/* `is_only_change`: nothing else accounts for the module's differing from the dump before. */
static bool check_rest(Tracker *tracker, const Dump *dump, DiagnosticList *diagnostics,
                       Snapshot *snapshot, bool is_only_change) {
    if (tracker->loader.settings->has[OPTION_FUNCTION])
        return false;
    PassStep step = start_step(tracker, dump, &tracker->rest);
    known_update(&tracker->rest.known, true, &snapshot->source, diagnostics);
    step.snapshot = snapshot;
    step.diagnostics = *diagnostics;
    step.may_be_earlier = tracker->has_seen_module && !tracker->module;
    return (is_only_change || diagnostics->count) && pass_report_add_step(&tracker->report, &step);
}

/* Between two modules, the changes are shown once for the whole; else for each function. */
static void check_module(Tracker *tracker, const Dump *dump, Snapshot *snapshot) {
    uint32_t count = dump->definitions.count, steps = tracker->report.steps;
    DumpedFunction *functions = memory_zeroed(count + 1, sizeof *functions);
    for (uint32_t i = 0; i < count; i++)
        functions[i] = find_function(tracker, dump, &dump->definitions.items[i]);
    assign_to_functions(dump, snapshot, functions);
    bool has_probes = probe_descriptors(snapshot->m), has_first_problem = false,
         has_skipped = skip_compiled(tracker, dump, functions);
    Inventory inventory = {0};
    if (has_probes || tracker->had_probes) {
        inventory = inventory_take(snapshot->m, NULL);
        assign_probes(dump, &inventory, functions);
    }
    tracker->had_probes = has_probes;
    for (DumpedFunction *dumped = functions; dumped < functions + count; dumped++) {
        if (!dumped->record)
            continue;
        bool is_first_problem = check_function(tracker, dump, dumped, snapshot);
        if (!tracker->module && dumped->has_changed)
            show_changes(tracker, dumped, is_first_problem);
        has_first_problem |= is_first_problem;
        dumped->record->was_dumped_alone = false;
        remember(tracker, dumped, dump);
    }
    inventory_free(&inventory);
    note_deletions(tracker, dump);
    has_first_problem |=
        check_rest(tracker, dump, &functions[count].diagnostics, snapshot,
                   tracker->module && !has_skipped && steps == tracker->report.steps);
    if (tracker->module && steps != tracker->report.steps &&
        pass_report_wants_changes(&tracker->report, has_first_problem))
        pass_report_add_changes(&tracker->report, tracker->module->m, snapshot->m,
                                has_first_problem);
    for (uint32_t i = 0; i <= count; i++)
        vector_free(&functions[i].diagnostics);
    free(functions);
}

static bool has_diagnostic(const Snapshot *snapshot, Rule rule) {
    for (uint32_t i = 0; i < snapshot->diagnostics.list.count; i++)
        if (snapshot->diagnostics.list.items[i].rule == rule)
            return true;
    return false;
}

/* If a module is cut off between two lines, the only sign is that later definitions are missing. */
static bool lacks_its_end(Tracker *tracker, const Dump *dump, const Snapshot *snapshot) {
    bool lacks_groups = has_diagnostic(snapshot, RULE_UNDEFINED_ATTRIBUTE_GROUP) ||
                        (tracker->had_trailer && !dump->has_trailer);
    if (!dump->is_last || !has_diagnostic(snapshot, RULE_UNDEFINED_NAME))
        return dump->is_last && lacks_groups;
    Snapshot *part = snapshot_of_module(&tracker->loader, dump->text, dump->text_line, true);
    bool lacks_nodes = false;
    for (uint32_t i = 1; i < part->m->nodes.count; i++)
        lacks_nodes |= part->m->nodes.items[i].kind == MD_BROKEN;
    bool lacks_functions = !dump->has_trailer && snapshot_errors(part) < snapshot_errors(snapshot);
    snapshot_free(part);
    return lacks_groups || lacks_nodes || lacks_functions;
}

/* A log may hold several compilations. */
static void restart_if_other_module(Tracker *tracker, const Dump *dump) {
    Text rest = dump->text, id = text_split(&rest, '\n');
    bool is_other = tracker->has_seen_module && !text_equal(id, buffer_text(&tracker->rest.name));
    if (is_other || dump->banner.kind == BANNER_START) {
        for (uint32_t i = 0; i < tracker->history.live.count; i++)
            note_unchecked_calls(tracker, tracker->history.live.items[i]);
        history_free(&tracker->history);
        record_clear(&tracker->rest);
        forget_module(tracker);
        tracker->has_seen_module = tracker->had_trailer = false;
    }
    set_text(&tracker->rest.name, id);
}

static bool repeats_module(Tracker *tracker, const Dump *dump) {
    Text name = dump->banner.function;
    if (name.size && history_record_unescaped(&tracker->history, name)->is_deferred)
        return false;
    const Source *last = tracker->module ? &tracker->module->source : NULL;
    return last && text_equal(dump->text, (Text){last->bytes, last->size});
}

static void move_module(Tracker *tracker, const Dump *dump) {
    uint32_t distance = dump->text_line - 1 - tracker->module->source.lines_before;
    tracker->module->source.lines_before += distance;
    for (uint32_t i = 0; i < tracker->history.live.count; i++) {
        FunctionRecord *record = tracker->history.live.items[i];
        record->line += record->is_deferred ? 0 : distance;
        mark_seen(record, dump);
    }
}

/* Returns false, and does nothing, if the dump turns out to be cut off. */
static bool take_module(Tracker *tracker, const Dump *dump) {
    restart_if_other_module(tracker, dump);
    if (repeats_module(tracker, dump)) {
        move_module(tracker, dump);
        return true;
    }
    Snapshot *snapshot = snapshot_of_module(&tracker->loader, dump->text, dump->text_line, false);
    if (lacks_its_end(tracker, dump, snapshot)) {
        snapshot_free(snapshot);
        return false;
    }
    if (!has_diagnostic(snapshot, RULE_DATA_LAYOUT))
        loader_learn_target(&tracker->loader, snapshot->m);
    check_module(tracker, dump, snapshot);
    forget_module(tracker);
    tracker->module = snapshot;
    tracker->has_seen_module = true;
    tracker->had_trailer = dump->has_trailer;
    return true;
}

/* What a loop pass did shows only in the next dump of its function. From LLVM 18 on, the banner
 * says which that is. */
static void note_loop_pass(Tracker *tracker, const Dump *dump) {
    enum { MOST_BYTES = 1000 };
    static const char words[] = " in function ";
    Text unit = dump->banner.unit, pass = dump->banner.pass;
    const char *found = system_memmem(unit.bytes, unit.size, words, strlen(words));
    Buffer *passes = &tracker->loop_passes;
    if (found) {
        Text name = text_drop(unit, (size_t)(found - unit.bytes) + strlen(words));
        passes = &history_record_unescaped(&tracker->history, name)->loop_passes;
    }
    if (passes->size > MOST_BYTES ||
        (passes->size && system_memmem(passes->bytes, passes->size, pass.bytes, pass.size)))
        return;
    buffer_add(passes, passes->size ? ", " : "");
    buffer_add_text(passes, pass);
}

void tracker_take(Tracker *tracker, const Dump *dump) {
    bool is_cut_off = dump->is_cut_off;
    if (dump->kind == DUMP_LOOP) {
        note_loop_pass(tracker, dump);
    } else if (dump->kind == DUMP_MACHINE) {
        history_record_unescaped(&tracker->history, machine_function_name(dump))->is_compiled =
            true;
    } else if (dump->kind == DUMP_FUNCTIONS || dump->kind == DUMP_MODULE) {
        if (dump->kind == DUMP_MODULE && !is_cut_off)
            is_cut_off = !take_module(tracker, dump);
        if (dump->kind == DUMP_FUNCTIONS || is_cut_off)
            take_functions(tracker, dump);
        mark_seen(&tracker->rest, dump);
        tracker->loop_passes.size = 0;
        tracker->report.dumps++;
    }
    if (is_cut_off)
        pass_report_add_cut_off(&tracker->report, dump);
    report_stream_flush(&tracker->report.stream);
}

void tracker_finish(Tracker *tracker) {
    PassReport *report = &tracker->report;
    report->has_unchecked_loops = tracker->loop_passes.size;
    for (uint32_t i = 0; i < tracker->history.live.count; i++) {
        const FunctionRecord *record = tracker->history.live.items[i];
        report->has_unchecked_loops |= record->loop_passes.size > 0;
        note_unchecked_calls(tracker, record);
    }
}

void tracker_free(Tracker *tracker) {
    forget_module(tracker);
    history_free(&tracker->history);
    record_clear(&tracker->rest);
    buffer_free(&tracker->rest.name);
    buffer_free(&tracker->loop_passes);
    buffer_free(&tracker->loader.target);
}
