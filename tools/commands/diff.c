/* diff: each difference, with its line in both files. */
#include "ir/compare/compare.h"
#include "tools/commands/commands.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

#include <unistd.h>

static void add_excerpt(const Presenter *side, Loc loc, bool is_first) {
    enum { MOST_BYTES = 240 };
    Text line = text_trim(presenter_line(side, loc));
    buffer_add(side->out, !side->color ? "" : is_first ? STYLE_RED : STYLE_GREEN);
    buffer_add(side->out, is_first ? "  - " : "  + ");
    add_readable(side->out, (Text){line.bytes, line.size < MOST_BYTES ? line.size : MOST_BYTES},
                 ESCAPE_UNPRINTABLE);
    buffer_format(side->out, "%s%s\n", line.size > MOST_BYTES ? "..." : "",
                  side->color ? STYLE_PLAIN : "");
}

static void add_difference(const Presenter *sides, const Difference *difference) {
    Buffer *out = sides->out;
    for (int i = 0; i < 2; i++) {
        if (difference->locs[i] == NOWHERE)
            continue;
        buffer_add(out, i && difference->locs[0] != NOWHERE ? " " : "");
        add_readable(out, text_of(sides[i].source->name), ESCAPE_UNPRINTABLE);
        buffer_format(out, ":%u", line_index_position(&sides[i].lines, difference->locs[i]).line);
    }
    buffer_add(out, ": ");
    add_readable(out, text_of(difference->message), ESCAPE_UNPRINTABLE);
    buffer_add_char(out, '\n');
    for (int i = 0; i < 2 && sides->format != FORMAT_SHORT; i++)
        if (difference->locs[i] != NOWHERE)
            add_excerpt(&sides[i], difference->locs[i], !i);
}

static Status diff_loaded(Job *jobs, uint32_t count) {
    const Settings *run = jobs->run;
    Differences differences =
        modules_compare(jobs[0].module, jobs[count - 1].module, run->has[OPTION_IGNORE_DEBUG_INFO]);
    Presenter sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = presenter_start(&jobs[i].source, run->format,
                                   wants_color(run->color, STDOUT_FILENO), &jobs->outcome.out);
    for (uint32_t i = 0; i < differences.list.count; i++)
        add_difference(sides, &differences.list.items[i]);
    Status status = differences.list.count ? EXIT_FINDINGS : EXIT_CLEAN;
    presenter_free(&sides[0]);
    presenter_free(&sides[1]);
    differences_free(&differences);
    return status;
}

Status run_diff(const Inputs *inputs) {
    return with_modules(inputs, inputs->settings.has[OPTION_NO_VERIFY] ? STAGE_PARSE : STAGE_VERIFY,
                        diff_loaded);
}
