/* Writes patches that `patch -p0` and `git apply -p0` take. */
#include "tools/report/formats.h"

#include "tools/cli/paths.h"
#include "tools/report/terminal.h"

#include <ctype.h>

enum { CONTEXT = 3 };

typedef struct {
    const Source *source;
    LineIndex lines;
    uint32_t count; /* without the empty line after a last newline */
} Side;

/* Lines that give way to others. They count from 0, and an end is one past the last. */
typedef struct {
    uint32_t old_start, old_end, new_start, new_end;
} ChangedLines;

typedef struct {
    Buffer *out;
    Side before, after;
    VECTOR(ChangedLines) changes;
    bool for_terminal;
} Patch;

static Side side_of(const Source *source) {
    LineIndex lines = line_index_build(source);
    return (Side){source, lines, lines.count - (vector_last(&lines) == source->size)};
}

static Text side_line(const Side *side, uint32_t line) {
    return line_index_text(&side->lines, side->source, line + 1);
}

/* The line of the new text that old line `line` is, if it has come through whole. What was put in
 * before it may share its range, so it is the last one there. */
static bool find_survivor(const Patch *patch, const LineIndex *moved, uint32_t line,
                          uint32_t *survivor) {
    Loc end = line + 1 < moved->count ? moved->items[line + 1] : patch->after.source->size;
    if (line >= moved->count || end == moved->items[line])
        return false;
    *survivor = line_index_position(&patch->after.lines, end - 1).line - 1;
    return text_equal(side_line(&patch->before, line), side_line(&patch->after, *survivor));
}

static void find_changes(Patch *patch, const LineIndex *moved) {
    ChangedLines next = {0};
    for (uint32_t line = 0; line <= patch->before.count; line++) {
        uint32_t survivor = patch->after.count;
        if (line < patch->before.count &&
            (!find_survivor(patch, moved, line, &survivor) || survivor < next.new_start))
            continue;
        next.old_end = line;
        next.new_end = survivor;
        if (next.old_end > next.old_start || next.new_end > next.new_start)
            vector_push(&patch->changes, next);
        next = (ChangedLines){.old_start = line + 1, .new_start = survivor + 1};
    }
}

static void add_lines(const Patch *patch, char mark, const Side *side, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to; i++) {
        Text line = side_line(side, i);
        bool has_end = text_ends_with(line, "\n");
        line.size -= has_end;
        buffer_add_char(patch->out, mark);
        if (patch->for_terminal)
            add_readable(patch->out, line, ESCAPE_UNPRINTABLE);
        else
            buffer_add_text(patch->out, line);
        buffer_add(patch->out, has_end ? "\n" : "\n\\ No newline at end of file\n");
    }
}

/* An empty range is named by the line before it. */
static void add_range(Buffer *out, char mark, uint32_t from, uint32_t to) {
    buffer_format(out, " %c%u,%u", mark, from + (to > from), to - from);
}

static void add_hunk(const Patch *patch, const ChangedLines *first, const ChangedLines *last) {
    uint32_t lead = MIN(CONTEXT, first->old_start),
             tail = MIN(CONTEXT, patch->before.count - last->old_end);
    uint32_t line = first->old_start - lead;
    buffer_add(patch->out, "@@");
    add_range(patch->out, '-', line, last->old_end + tail);
    add_range(patch->out, '+', first->new_start - lead, last->new_end + tail);
    buffer_add(patch->out, " @@\n");
    for (const ChangedLines *change = first; change <= last; line = change++->old_end) {
        add_lines(patch, ' ', &patch->before, line, change->old_start);
        add_lines(patch, '-', &patch->before, change->old_start, change->old_end);
        add_lines(patch, '+', &patch->after, change->new_start, change->new_end);
    }
    add_lines(patch, ' ', &patch->before, line, line + tail);
}

static bool needs_quotes(Text name) {
    Buffer shown = {0};
    add_readable(&shown, name, ESCAPE_UNPRINTABLE);
    bool needs = !text_equal(buffer_text(&shown), text_trim(name)) || text_contains(name, "\"") ||
                 text_contains(name, "\\");
    buffer_free(&shown);
    return needs;
}

/* `patch` ends a name at its first space unless a tab follows it, and takes any other name as a C
 * string. */
static void add_name(Buffer *out, const char *mark, const char *name) {
    if (!needs_quotes(text_of(name))) {
        buffer_format(out, "%s %s%s\n", mark, name, strchr(name, ' ') ? "\t" : "");
        return;
    }
    buffer_format(out, "%s \"", mark);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        buffer_format(out, isprint(*at) && !strchr("\"\\", *at) ? "%c" : "\\%03o", *at);
    buffer_add(out, "\"\n");
}

/* `git apply` refuses `.` and `..` in a name, and neither it nor `patch` takes an absolute path or
 * a symbolic link. So a file below the working directory is named by its real path from there. */
static void add_names(Buffer *out, const char *name) {
    char *here = path_real(TEXT(".")), *real = path_real(text_of(name));
    Buffer relative = {0};
    if (path_is_within(real, here)) {
        path_add_relative(&relative, here, real);
        name = buffer_string(&relative);
    }
    add_name(out, "---", name);
    add_name(out, "+++", name);
    buffer_free(&relative);
    free(real);
    free(here);
}

void patch_add(Buffer *out, const Source *before, const Source *after, const LineIndex *moved,
               bool for_terminal) {
    Patch patch = {out, side_of(before), side_of(after), .for_terminal = for_terminal};
    find_changes(&patch, moved ? moved : &patch.after.lines);
    add_names(out, before->name);
    const ChangedLines *changes = patch.changes.items;
    for (uint32_t first = 0, last = 0; last < patch.changes.count; last++) {
        if (last + 1 < patch.changes.count &&
            changes[last + 1].old_start - changes[last].old_end <= 2 * CONTEXT)
            continue;
        add_hunk(&patch, &changes[first], &changes[last]);
        first = last + 1;
    }
    vector_free(&patch.before.lines);
    vector_free(&patch.after.lines);
    vector_free(&patch.changes);
}
