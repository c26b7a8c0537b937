/* Words the steps and the verdict. In the formats for programs there are only the findings, each of
 * which names its pass, and the verdict goes to standard error. */
#include "tools/passes/journal.h"

#include "tools/cli/output.h"
#include "tools/passes/differences.h"
#include "tools/probes/show.h"
#include "tools/report/terminal.h"
#include "tools/report/totals.h"

Journal journal_start(const char *name, const Settings *settings) {
    Journal journal = {.name = name, .settings = settings, .report = report_start(settings)};
    document_open(settings->format);
    return journal;
}

static bool is_for_people(const Journal *journal) {
    return journal->report.format == FORMAT_FULL || journal->report.format == FORMAT_SHORT;
}

static void add_words(Buffer *out, const char *before, Text text) {
    buffer_add(out, before);
    add_readable(out, text, ESCAPE_UNPRINTABLE);
}

static void add_place(Buffer *out, const Journal *journal, uint32_t line) {
    add_words(out, "", text_of(journal->name));
    buffer_format(out, ":%u: ", line);
}

static void add_author(Buffer *out, const Step *step) {
    if (step->author == AUTHOR_INPUT)
        buffer_add(out, "the input");
    else
        add_words(out, step->author == AUTHOR_UNSEEN ? "a pass before " : "", step->pass);
    if (step->function.bytes)
        add_words(out, step->author == AUTHOR_INPUT ? ", in @" : " on @", step->function);
    else if (step->author != AUTHOR_INPUT)
        buffer_add(out, " on the module");
}

static void add_doubts(Buffer *out, const Step *step) {
    if (step->author == AUTHOR_PASS_OR_INPUT)
        buffer_add(out, " (or its input: this is the first dump)");
    else if (step->may_be_earlier)
        buffer_add(out, " (or an earlier pass: -print-module-scope would tell)");
    else if (step->loop_passes.size) {
        add_words(out, " (or a loop pass: ", step->loop_passes);
        buffer_add_char(out, ')');
    }
}

static void add_sizes(Buffer *out, const Step *step) {
    const uint32_t *sizes = step->sizes;
    if (!step->function.bytes)
        buffer_add(out, "outside its functions");
    else if (sizes[0] == NO_SIZE)
        buffer_format(out, "new, %u instruction%s", sizes[1], plural_s(sizes[1]));
    else if (sizes[1] == NO_SIZE)
        buffer_format(out, "deleted, %u instruction%s", sizes[0], plural_s(sizes[0]));
    else
        buffer_format(out, "%u -> %u instructions", sizes[0], sizes[1]);
    if (step->probes_gone)
        buffer_format(out, ", %u probe%s gone", step->probes_gone, plural_s(step->probes_gone));
}

static void add_row(Journal *journal, const Step *step) {
    Buffer *out = &journal->report.out;
    add_place(out, journal, step->line);
    add_author(out, step);
    buffer_add(out, ": ");
    add_sizes(out, step);
    add_doubts(out, step);
    buffer_add_char(out, '\n');
}

static FaultKind fault_of(const Diagnostic *finding) {
    if (finding->severity == SEVERITY_ERROR)
        return FAULT_ERROR;
    return finding->rule == RULE_PROBE_LOST ? FAULT_LOST_PROBE : FAULT_WARNING;
}

/* Returns whether it is the first of its kind. */
static bool note_fault(Journal *journal, const Step *step, const Diagnostic *finding,
                       uint32_t line) {
    static const char *const outcomes[] = {[FAULT_WARNING] = "a warning appears",
                                           [FAULT_LOST_PROBE] = "a probe is lost",
                                           [FAULT_ERROR] = "the IR is invalid"};
    Buffer *verdict = &journal->faults[fault_of(finding)];
    if (verdict->size)
        return false;
    add_place(verdict, journal, step->line);
    buffer_add(verdict, "first at fault: ");
    add_author(verdict, step);
    add_doubts(verdict, step);
    buffer_format(verdict, ": %s on line %u\n", outcomes[fault_of(finding)], line);
    return true;
}

static void count_finding(Journal *journal, const Diagnostic *finding) {
    ++*(finding->severity == SEVERITY_ERROR ? &journal->errors : &journal->warnings);
    if (settings_fail_on(journal->settings, finding))
        journal->status = EXIT_FINDINGS;
}

static void present_in_step(Journal *journal, Presenter *presenter, const Step *step,
                            Diagnostic finding) {
    Buffer message = {0};
    if (!is_for_people(journal)) {
        add_author(&message, step);
        add_doubts(&message, step);
        buffer_add(&message, ": ");
    }
    buffer_add(&message, finding.message);
    finding.message = buffer_string(&message);
    present(presenter, &finding);
    buffer_free(&message);
}

static bool add_findings(Journal *journal, const Step *step) {
    Report *report = &journal->report;
    Presenter presenter =
        presenter_start(step->source, report->format, report->color, &report->out);
    uint32_t most = journal->settings->max_errors, errors = 0;
    bool is_first_fault = false;
    for (uint32_t i = 0; i < step->findings.count; i++) {
        const Diagnostic *finding = &step->findings.items[i];
        count_finding(journal, finding);
        is_first_fault |=
            note_fault(journal, step, finding, presenter_line_number(&presenter, finding->at.loc));
        if (finding->severity != SEVERITY_ERROR || ++errors <= most || !most)
            present_in_step(journal, &presenter, step, *finding);
    }
    if (most && errors > most && is_for_people(journal))
        buffer_format(&report->out, "%u more; --max-errors=0 shows all\n", errors - most);
    presenter_free(&presenter);
    return is_first_fault;
}

bool journal_add_step(Journal *journal, const Step *step) {
    journal->steps++;
    journal->probes_gone += step->probes_gone;
    if (is_for_people(journal))
        add_row(journal, step);
    return step->findings.count && add_findings(journal, step);
}

bool journal_wants_changes(const Journal *journal, bool is_first_fault) {
    const bool *has = journal->settings->has;
    bool explains_fault = is_first_fault && journal->report.format == FORMAT_FULL;
    return is_for_people(journal) && (has[OPTION_DIFF] || has[OPTION_PROBES] || explains_fault);
}

static void add_differences(Journal *journal, const Module *before, const Module *after) {
    enum { MOST_UNASKED = 20 };
    Report *report = &journal->report;
    CompareOptions options = {.functions = journal->settings->argument[OPTION_FUNCTION]};
    Differences differences = modules_compare_with(before, after, options);
    uint32_t count = differences.list.count, shown = count;
    if (!journal->settings->has[OPTION_DIFF] && count > MOST_UNASKED)
        shown = MOST_UNASKED;
    DifferenceView view = view_start(before, after, report->format, report->color, &report->out);
    for (uint32_t i = 0; i < shown; i++)
        view_add(&view, &differences.list.items[i]);
    if (shown < count)
        buffer_format(&report->out, "%u more; --diff shows all differences\n", count - shown);
    view_free(&view);
    differences_free(&differences);
}

static void add_probe_changes(Journal *journal, const Module *before, const Module *after) {
    Inventory old = inventory_take(before), new = inventory_take(after);
    Changes changes = changes_find(&old, &new, journal->settings->argument[OPTION_FUNCTION]);
    if (changes.list.count || changes.stale.count)
        changes_as_table(&journal->report.out, &changes, "  ");
    changes_free(&changes);
    inventory_free(&old);
    inventory_free(&new);
}

void journal_add_changes(Journal *journal, const Module *before, const Module *after,
                         bool is_first_fault) {
    const bool *has = journal->settings->has;
    if (has[OPTION_DIFF] || (is_first_fault && journal->report.format == FORMAT_FULL))
        add_differences(journal, before, after);
    if (has[OPTION_PROBES])
        add_probe_changes(journal, before, after);
}

void journal_add_cut(Journal *journal, const Dump *dump) {
    journal->cut_off_line = dump->line;
    if (!settings_show_warning(journal->settings, RULE_LOG_CUT_OFF))
        return;
    Source source = source_from_text(journal->name, dump->banner_line);
    source.lines_before = dump->line - 1;
    Diagnostics findings = {0};
    count_finding(journal,
                  diagnostics_add_at(&findings, place_range(0, source.size), RULE_LOG_CUT_OFF,
                                     "the log is cut off in this dump, as after a crash; "
                                     "it is read up to there"));
    report_findings(&journal->report, &source, &findings);
    diagnostics_free(&findings);
    source_free(&source);
}

static void add_acquittal(Buffer *out, const Journal *journal) {
    buffer_format(out, "no pass is at fault: %u dump%s, %u change%s", journal->dumps,
                  plural_s(journal->dumps), journal->steps, plural_s(journal->steps));
    if (journal->probes_gone)
        buffer_format(out, ", %u probe%s gone", journal->probes_gone,
                      plural_s(journal->probes_gone));
    if (journal->cut_off_line)
        buffer_format(out, "; the log is cut off in the dump on line %u", journal->cut_off_line);
    buffer_add_char(out, '\n');
}

Status journal_finish(Journal *journal) {
    Buffer verdict = {0};
    for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        buffer_add_text(&verdict, buffer_text(&journal->faults[kind]));
        buffer_free(&journal->faults[kind]);
    }
    if (!verdict.size && journal->status != EXIT_TROUBLE)
        add_acquittal(&verdict, journal);
    report_flush(&journal->report);
    document_finish(journal->report.format,
                    &(Totals){.files = 1,
                              .files_with_findings = journal->errors || journal->warnings,
                              .errors = journal->errors,
                              .warnings = journal->warnings});
    (is_for_people(journal) ? write_stdout : write_stderr)(buffer_text(&verdict));
    buffer_free(&verdict);
    buffer_free(&journal->report.out);
    return journal->status;
}
