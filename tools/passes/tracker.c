/* Most dumps repeat the one before. Those are only compared as text, and the others are loaded. */
#include "tools/passes/tracker.h"

#include "ir/compare/selection.h"
#include "tools/passes/losses.h"

static void set_text(Buffer *buffer, Text text) {
    buffer->size = 0;
    buffer_add_text(buffer, text);
}

static bool is_selected(Tracker *tracker, Text name) {
    bool matches = glob_selects(tracker->loader.settings->argument[OPTION_FUNCTION], name);
    tracker->has_matched |= matches;
    return matches;
}

/* Who is to answer for what the dump shows of a record. */
static Step start_step(const Tracker *tracker, const Dump *dump, const Record *record) {
    Step step = {.line = dump->line,
                 .pass = dump->banner.pass,
                 .loop_passes = buffer_text(record->loop_passes.size ? &record->loop_passes
                                                                     : &tracker->loop_passes),
                 .sizes = {record->text.size ? record->size : NO_SIZE, NO_SIZE}};
    bool is_first = !record->text.size && !tracker->has_seen_module;
    const Buffer *running = record->text.size ? &record->running : &tracker->rest.running;
    if (record != &tracker->rest)
        step.function = buffer_text(&record->name);
    if (dump->banner.kind == BANNER_AFTER)
        step.author = is_first ? AUTHOR_PASS_OR_INPUT : AUTHOR_PASS;
    else if (dump->banner.kind == BANNER_START)
        step.author = AUTHOR_INPUT;
    else if (running->size && !is_first)
        step.pass = buffer_text(running);
    else
        step.author = AUTHOR_UNSEEN;
    return step;
}

static void mark_seen(Record *record, const Dump *dump) {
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
    Record *record;
    Text text;
    uint32_t line;
    bool has_changed;
    const Global *function; /* NULL if it could not be built */
    FindingList findings;
} Sighting;

static Sighting sight(Tracker *tracker, const Dump *dump, const Definition *definition) {
    Sighting sighting = {.text = definition_text(dump, definition), .line = definition->line};
    Text name = definition_name(sighting.text);
    if (is_selected(tracker, name)) {
        sighting.record = history_record(&tracker->history, name);
        sighting.has_changed = !dumps_are_alike(buffer_text(&sighting.record->text), sighting.text);
    }
    return sighting;
}

static void keep(const Sighting *sighting, const Dump *dump) {
    set_text(&sighting->record->text, sighting->text);
    sighting->record->line = sighting->line;
    mark_seen(sighting->record, dump);
}

static Snapshot *load_record(const Tracker *tracker, const Record *record) {
    return snapshot_of_function(&tracker->loader, buffer_text(&record->text), record->line,
                                STAGE_PARSE);
}

/* Brings the record's size and probes up to date. */
static void measure(const Tracker *tracker, const Sighting *sighting, const Module *m, Step *step,
                    Diagnostics *losses) {
    Record *record = sighting->record;
    Map probes = probes_count(m, sighting->function);
    step->probes_gone = probes_gone(&record->probes, &probes);
    if (step->probes_gone && settings_show_warning(tracker->loader.settings, RULE_PROBE_LOST)) {
        Snapshot *old = load_record(tracker, record);
        if (snapshot_function(old))
            report_lost_probes((Version){old->m, snapshot_function(old), &record->probes},
                               (Version){m, sighting->function, &probes}, losses);
        snapshot_free(old);
    }
    map_free(&record->probes);
    record->probes = probes;
    record->size = count_instructions(m, sighting->function);
}

static void show_changes(Tracker *tracker, const Sighting *sighting, bool is_first_fault) {
    if (!sighting->record->text.size || !journal_wants_changes(&tracker->journal, is_first_fault))
        return;
    Snapshot *old = load_record(tracker, sighting->record),
             *new = snapshot_of_function(&tracker->loader, sighting->text, sighting->line,
                                         STAGE_PARSE);
    journal_add_changes(&tracker->journal, old->m, new->m, is_first_fault);
    snapshot_free(old);
    snapshot_free(new);
}

/* Returns whether it is the first fault of some kind. */
static bool judge(Tracker *tracker, const Dump *dump, Sighting *sighting,
                  const Snapshot *snapshot) {
    Record *record = sighting->record;
    bool is_in_module = !snapshot->m->is_fragment;
    Step step = start_step(tracker, dump, record);
    Diagnostics losses = {0};
    known_update(&record->known, is_in_module, &snapshot->source, &sighting->findings);
    if (sighting->has_changed && sighting->function)
        measure(tracker, sighting, snapshot->m, &step, &losses);
    for (uint32_t i = 0; i < losses.list.count; i++)
        vector_push(&sighting->findings, losses.list.items[i]);
    step.sizes[1] = record->size;
    step.source = &snapshot->source;
    step.findings = sighting->findings;
    step.may_be_earlier = record->has_changed_alone && !sighting->has_changed;
    record->has_changed_alone = !is_in_module;
    bool is_news = sighting->has_changed && (record->text.size || tracker->has_seen_module);
    bool is_first_fault =
        (is_news || step.findings.count) && journal_add_step(&tracker->journal, &step);
    diagnostics_free(&losses);
    return is_first_fault;
}

static void take_function(Tracker *tracker, const Dump *dump, const Definition *definition) {
    Sighting sighting = sight(tracker, dump, definition);
    if (!sighting.record)
        return;
    if (sighting.has_changed) {
        Snapshot *snapshot =
            snapshot_of_function(&tracker->loader, sighting.text, sighting.line, STAGE_VERIFY);
        loader_settle_release(&tracker->loader, snapshot);
        sighting.function = snapshot_function(snapshot);
        for (uint32_t i = 0; i < snapshot->findings.list.count; i++)
            vector_push(&sighting.findings, snapshot->findings.list.items[i]);
        show_changes(tracker, &sighting, judge(tracker, dump, &sighting, snapshot));
        vector_free(&sighting.findings);
        snapshot_free(snapshot);
    }
    keep(&sighting, dump);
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

/* The sighting of the definition that holds `loc`, or else the one after them all. */
static Sighting *sighting_at(const Dump *dump, Sighting *sightings, Loc loc) {
    uint32_t low = 0, high = dump->definitions.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        Span text = dump->definitions.items[middle].text;
        if (loc < text.first)
            high = middle;
        else if (loc - text.first >= text.count)
            low = middle + 1;
        else
            return &sightings[middle];
    }
    return &sightings[dump->definitions.count];
}

static void share_out(const Dump *dump, const Snapshot *snapshot, Sighting *sightings) {
    const Module *m = snapshot->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (global->blocks.count)
            sighting_at(dump, sightings, global->loc)->function = global;
    }
    for (uint32_t i = 0; i < snapshot->findings.list.count; i++) {
        const Diagnostic *finding = &snapshot->findings.list.items[i];
        Sighting *sighting = sighting_at(dump, sightings, finding->at.loc);
        vector_push(&sighting->findings, *finding);
    }
}

static void note_deletions(Tracker *tracker, const Dump *dump) {
    for (uint32_t i = 0; i < tracker->history.records.count; i++) {
        Record *record = tracker->history.records.items[i];
        if (!record->text.size || record->seen_in == dump->line)
            continue;
        Step step = start_step(tracker, dump, record);
        journal_add_step(&tracker->journal, &step);
        record_clear(record);
    }
}

/* `is_only_change`: nothing else accounts for the module's differing from the dump before. */
static bool judge_rest(Tracker *tracker, const Dump *dump, FindingList *findings,
                       const Snapshot *snapshot, bool is_only_change) {
    if (tracker->loader.settings->has[OPTION_FUNCTION])
        return false;
    Step step = start_step(tracker, dump, &tracker->rest);
    known_update(&tracker->rest.known, true, &snapshot->source, findings);
    step.source = &snapshot->source;
    step.findings = *findings;
    step.may_be_earlier = tracker->has_seen_module && !tracker->module;
    return (is_only_change || findings->count) && journal_add_step(&tracker->journal, &step);
}

/* Between two modules, the changes are shown once for the whole; else for each function. */
static void judge_module(Tracker *tracker, const Dump *dump, const Snapshot *snapshot) {
    uint32_t count = dump->definitions.count, steps = tracker->journal.steps;
    Sighting *sightings = memory_zeroed(count + 1, sizeof *sightings);
    for (uint32_t i = 0; i < count; i++)
        sightings[i] = sight(tracker, dump, &dump->definitions.items[i]);
    share_out(dump, snapshot, sightings);
    bool has_first_fault = false;
    for (Sighting *sighting = sightings; sighting < sightings + count; sighting++) {
        if (!sighting->record)
            continue;
        bool is_first_fault = judge(tracker, dump, sighting, snapshot);
        if (!tracker->module && sighting->has_changed)
            show_changes(tracker, sighting, is_first_fault);
        has_first_fault |= is_first_fault;
        keep(sighting, dump);
    }
    note_deletions(tracker, dump);
    has_first_fault |= judge_rest(tracker, dump, &sightings[count].findings, snapshot,
                                  tracker->module && steps == tracker->journal.steps);
    if (tracker->module && steps != tracker->journal.steps &&
        journal_wants_changes(&tracker->journal, has_first_fault))
        journal_add_changes(&tracker->journal, tracker->module->m, snapshot->m, has_first_fault);
    for (uint32_t i = 0; i <= count; i++)
        vector_free(&sightings[i].findings);
    free(sightings);
}

static bool has_finding(const Snapshot *snapshot, Rule rule) {
    for (uint32_t i = 0; i < snapshot->findings.list.count; i++)
        if (snapshot->findings.list.items[i].rule == rule)
            return true;
    return false;
}

/* A module that ends between two lines shows it only by lacking what would have come later. */
static bool lacks_its_end(const Tracker *tracker, const Dump *dump, const Snapshot *snapshot) {
    bool lacks_groups = has_finding(snapshot, RULE_UNDEFINED_ATTRIBUTE_GROUP) ||
                        (tracker->had_trailer && !dump->has_trailer);
    if (!dump->is_last || !has_finding(snapshot, RULE_UNDEFINED_NAME))
        return dump->is_last && lacks_groups;
    Snapshot *part = snapshot_of_module(&tracker->loader, dump->text, dump->line + 1, true);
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
        history_free(&tracker->history);
        record_clear(&tracker->rest);
        forget_module(tracker);
        tracker->has_seen_module = tracker->had_trailer = false;
    }
    set_text(&tracker->rest.name, id);
}

static bool repeats_module(const Tracker *tracker, const Dump *dump) {
    const Source *last = tracker->module ? &tracker->module->source : NULL;
    return last && text_equal(dump->text, (Text){last->bytes, last->size});
}

static void move_module(Tracker *tracker, const Dump *dump) {
    uint32_t distance = dump->line - tracker->module->source.lines_before;
    tracker->module->source.lines_before = dump->line;
    for (uint32_t i = 0; i < tracker->history.records.count; i++) {
        Record *record = tracker->history.records.items[i];
        record->line += distance;
        if (record->text.size)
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
    Snapshot *snapshot = snapshot_of_module(&tracker->loader, dump->text, dump->line + 1, false);
    if (lacks_its_end(tracker, dump, snapshot)) {
        snapshot_free(snapshot);
        return false;
    }
    loader_settle_release(&tracker->loader, snapshot);
    if (!snapshot_errors(snapshot))
        loader_learn_target(&tracker->loader, snapshot->m);
    judge_module(tracker, dump, snapshot);
    forget_module(tracker);
    tracker->module = snapshot;
    tracker->has_seen_module = true;
    tracker->had_trailer = dump->has_trailer;
    return true;
}

/* What a loop pass did shows only in the next dump of its function. From LLVM 18 on, the banner
 * says which that is. */
static void note_loop_pass(Tracker *tracker, const Dump *dump) {
    static const char words[] = " in function ";
    Text unit = dump->banner.unit, pass = dump->banner.pass;
    const char *found = memmem(unit.bytes, unit.size, words, strlen(words));
    Buffer *passes = &tracker->loop_passes;
    if (found) {
        Text name = text_drop(unit, (size_t)(found - unit.bytes) + strlen(words));
        passes = &history_record(&tracker->history, name)->loop_passes;
    }
    if (passes->size && memmem(passes->bytes, passes->size, pass.bytes, pass.size))
        return;
    buffer_add(passes, passes->size ? ", " : "");
    buffer_add_text(passes, pass);
}

void tracker_take(Tracker *tracker, const Dump *dump) {
    bool is_cut_off = dump->is_cut_off;
    if (dump->kind == DUMP_LOOP) {
        note_loop_pass(tracker, dump);
    } else if (dump->kind != DUMP_OTHER) {
        if (dump->kind == DUMP_MODULE && !is_cut_off)
            is_cut_off = !take_module(tracker, dump);
        if (dump->kind == DUMP_FUNCTIONS || is_cut_off)
            take_functions(tracker, dump);
        mark_seen(&tracker->rest, dump);
        tracker->loop_passes.size = 0;
        tracker->journal.dumps++;
    }
    if (is_cut_off)
        journal_add_cut(&tracker->journal, dump);
    report_flush(&tracker->journal.report);
}

void tracker_free(Tracker *tracker) {
    forget_module(tracker);
    history_free(&tracker->history);
    record_clear(&tracker->rest);
    known_free(&tracker->loader.tried);
    buffer_free(&tracker->rest.name);
    buffer_free(&tracker->loop_passes);
    buffer_free(&tracker->loader.target);
}
