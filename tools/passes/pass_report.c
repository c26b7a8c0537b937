/* The JSON, SARIF and GitHub formats hold only the diagnostics, each of which names its pass. The
 * summary then goes to standard error. */
#include "tools/passes/pass_report.h"

#include "tools/cli/output.h"
#include "tools/probes/probes.h"
#include "tools/report/terminal.h"
#include "tools/report/totals.h"

PassReport pass_report_start(const char *name, const Settings *settings) {
    PassReport report = {
        .name = name, .settings = settings, .stream = report_stream_start(settings)};
    document_open(settings->format);
    return report;
}

static bool is_text_format(const PassReport *report) {
    return report->stream.format == FORMAT_FULL || report->stream.format == FORMAT_SHORT;
}

static void add_escaped(Buffer *out, const char *before, Text text) {
    buffer_add(out, before);
    add_readable(out, text, ESCAPE_UNPRINTABLE);
}

static void add_location(Buffer *out, const PassReport *report, uint32_t line) {
    add_escaped(out, "", text_of(report->name));
    buffer_format(out, ":%u: ", line);
}

static void add_blamed_pass(Buffer *out, const PassStep *step) {
    if (step->blame == BLAME_INPUT)
        buffer_add(out, "the input");
    else
        add_escaped(out, step->blame == BLAME_UNSEEN ? "a pass before " : "", step->pass);
    if (step->function.bytes) {
        Buffer name = {0};
        add_escaped(out, step->blame == BLAME_INPUT ? ", in @" : " on @",
                    abridge(&name, step->function));
        add_demangled_remark(out, buffer_text(&name));
        buffer_free(&name);
    } else if (step->blame != BLAME_INPUT) {
        buffer_add(out, " on the module");
    }
}

static void add_other_suspects(Buffer *out, const PassStep *step) {
    if (step->blame == BLAME_PASS_OR_INPUT)
        buffer_add(out, " (or its input: this is the first dump)");
    else if (step->may_be_earlier)
        buffer_add(out, " (or an earlier pass: -print-module-scope would tell)");
    else if (step->loop_passes.size) {
        add_escaped(out, " (or a loop pass: ", step->loop_passes);
        buffer_add_char(out, ')');
    }
}

static void add_sizes(Buffer *out, const PassStep *step) {
    const uint32_t *sizes = step->sizes;
    if (!step->function.bytes)
        buffer_add(out, "outside its functions");
    else if (sizes[0] == NO_SIZE)
        buffer_format(out, "new, %u instruction%s", sizes[1], plural(sizes[1]));
    else if (sizes[1] == NO_SIZE)
        buffer_format(out, "deleted, %u instruction%s", sizes[0], plural(sizes[0]));
    else
        buffer_format(out, "%u -> %u instructions", sizes[0], sizes[1]);
    if (step->probes_gone)
        buffer_format(out, ", %u probe%s gone", step->probes_gone, plural(step->probes_gone));
}

static void add_row(PassReport *report, const PassStep *step) {
    Buffer *out = &report->stream.out;
    add_location(out, report, step->line);
    add_blamed_pass(out, step);
    buffer_add(out, ": ");
    add_sizes(out, step);
    add_other_suspects(out, step);
    buffer_add_char(out, '\n');
}

static ProblemKind problem_of(const Diagnostic *diagnostic) {
    if (diagnostic->severity == SEVERITY_ERROR)
        return PROBLEM_ERROR;
    return diagnostic->rule == RULE_PROBE_LOST ? PROBLEM_LOST_PROBE : PROBLEM_WARNING;
}

/* Returns whether it is the first of its kind. */
static bool note_problem(PassReport *report, const PassStep *step, const Diagnostic *diagnostic,
                         uint32_t line) {
    static const char *const outcomes[] = {[PROBLEM_WARNING] = "a warning appears",
                                           [PROBLEM_LOST_PROBE] = "a probe is lost",
                                           [PROBLEM_ERROR] = "the IR is invalid"};
    Buffer *summary = &report->first_problems[problem_of(diagnostic)];
    if (summary->size)
        return false;
    add_location(summary, report, step->line);
    buffer_add(summary, "first at fault: ");
    add_blamed_pass(summary, step);
    add_other_suspects(summary, step);
    buffer_format(summary, ": %s on line %u\n", outcomes[problem_of(diagnostic)], line);
    return true;
}

static void count_diagnostic(PassReport *report, const Diagnostic *diagnostic) {
    ++*(diagnostic->severity == SEVERITY_ERROR ? &report->errors : &report->warnings);
    if (settings_fail_on(report->settings, diagnostic))
        report->status = EXIT_DIAGNOSTICS;
}

static void present_in_step(PassReport *report, Presenter *presenter, const PassStep *step,
                            Diagnostic diagnostic) {
    Buffer message = {0};
    if (!is_text_format(report)) {
        add_blamed_pass(&message, step);
        add_other_suspects(&message, step);
        buffer_add(&message, ": ");
    }
    buffer_add(&message, diagnostic.message);
    diagnostic.message = buffer_string(&message);
    present(presenter, &diagnostic);
    buffer_free(&message);
}

static bool add_diagnostics(PassReport *report, const PassStep *step) {
    ReportStream *stream = &report->stream;
    Presenter *presenter = &step->snapshot->presenter;
    if (!presenter->source)
        *presenter =
            presenter_start(&step->snapshot->source, stream->format, stream->color, &stream->out);
    uint32_t most = report->settings->max_errors, errors = 0;
    bool is_first_problem = false;
    for (uint32_t i = 0; i < step->diagnostics.count; i++) {
        const Diagnostic *diagnostic = &step->diagnostics.items[i];
        count_diagnostic(report, diagnostic);
        is_first_problem |= note_problem(report, step, diagnostic,
                                         presenter_line_number(presenter, diagnostic->at.loc));
        if (diagnostic->severity != SEVERITY_ERROR || ++errors <= most || !most)
            present_in_step(report, presenter, step, *diagnostic);
    }
    if (most && errors > most && is_text_format(report))
        buffer_format(&stream->out, "%u more; --max-errors=0 shows all\n", errors - most);
    return is_first_problem;
}

bool pass_report_add_step(PassReport *report, const PassStep *step) {
    report->steps++;
    report->probes_gone += step->probes_gone;
    if (is_text_format(report))
        add_row(report, step);
    return step->diagnostics.count && add_diagnostics(report, step);
}

bool pass_report_wants_changes(const PassReport *report, bool is_first_problem) {
    const bool *has = report->settings->has;
    bool explains_problem = is_first_problem && report->stream.format == FORMAT_FULL;
    return is_text_format(report) && (has[OPTION_DIFF] || has[OPTION_PROBES] || explains_problem);
}

static void add_differences(PassReport *report, const Module *before, const Module *after) {
    enum { MOST_BY_DEFAULT = 20 };
    ReportStream *stream = &report->stream;
    CompareOptions options = {.functions = report->settings->argument[OPTION_FUNCTION]};
    Differences differences = modules_compare_with(before, after, options);
    uint32_t count = differences.list.count, shown = count;
    if (!report->settings->has[OPTION_DIFF] && count > MOST_BY_DEFAULT)
        shown = MOST_BY_DEFAULT;
    DifferenceView view = view_start(before, after, stream->format, stream->color, &stream->out);
    for (uint32_t i = 0; i < shown; i++)
        view_add(&view, &differences.list.items[i]);
    if (shown < count)
        buffer_format(&stream->out, "%u more; --diff shows all differences\n", count - shown);
    view_free(&view);
    differences_free(&differences);
}

static void add_probe_changes(PassReport *report, const Module *before, const Module *after) {
    const char *functions = report->settings->argument[OPTION_FUNCTION];
    Inventory old = inventory_take(before, functions), new = inventory_take(after, functions);
    ProbeChanges changes = changes_find(&old, &new, functions);
    if (changes.list.count || changes.stale.count)
        changes_as_table(&report->stream.out, &changes, "  ");
    changes_free(&changes);
    inventory_free(&old);
    inventory_free(&new);
}

void pass_report_add_changes(PassReport *report, const Module *before, const Module *after,
                             bool is_first_problem) {
    const bool *has = report->settings->has;
    if (has[OPTION_DIFF] || (is_first_problem && report->stream.format == FORMAT_FULL))
        add_differences(report, before, after);
    if (has[OPTION_PROBES])
        add_probe_changes(report, before, after);
}

void pass_report_add_cut_off(PassReport *report, const Dump *dump) {
    report->cut_off_line = dump->line;
    if (!settings_show_warning(report->settings, RULE_LOG_CUT_OFF))
        return;
    Source source = source_from_text(report->name, dump->banner_line);
    source.lines_before = dump->line - 1;
    Diagnostics diagnostics = {0};
    count_diagnostic(
        report, diagnostics_add_at(&diagnostics, range_between(0, source.size), RULE_LOG_CUT_OFF,
                                   "the log is cut off in this dump, as after a crash; "
                                   "it is read up to there"));
    report_stream_add(&report->stream, &source, &diagnostics);
    diagnostics_free(&diagnostics);
    source_free(&source);
}

static void add_clean_summary(Buffer *out, const PassReport *report) {
    buffer_format(out, "no pass is at fault: %u dump%s, %u change%s", report->dumps,
                  plural(report->dumps), report->steps, plural(report->steps));
    if (report->probes_gone)
        buffer_format(out, ", %u probe%s gone", report->probes_gone, plural(report->probes_gone));
    if (report->cut_off_line)
        buffer_format(out, "; the log is cut off in the dump on line %u", report->cut_off_line);
    else if (report->crash_line)
        buffer_format(out, "; LLVM reports a crash on line %u", report->crash_line);
    if (report->has_unchecked_loops)
        buffer_add(out, "; checking the last loop passes needs -print-module-scope");
    if (report->has_unchecked_call_probes)
        buffer_add(out, "; checking the probes of calls needs -print-module-scope");
    buffer_add_char(out, '\n');
}

Status pass_report_finish(PassReport *report) {
    Buffer summary = {0};
    for (ProblemKind kind = 0; kind < PROBLEM_KIND_COUNT; kind++) {
        buffer_add_text(&summary, buffer_text(&report->first_problems[kind]));
        buffer_free(&report->first_problems[kind]);
    }
    if (!summary.size && report->status != EXIT_TROUBLE)
        add_clean_summary(&summary, report);
    report_stream_flush(&report->stream);
    document_finish(report->stream.format,
                    &(Totals){.files = 1,
                              .files_with_diagnostics = report->errors || report->warnings,
                              .errors = report->errors,
                              .warnings = report->warnings});
    (is_text_format(report) ? write_stdout : write_stderr)(buffer_text(&summary));
    buffer_free(&summary);
    buffer_free(&report->stream.out);
    return report->status;
}
