/* Writes diagnostics as lines of text, for people and for GitHub's log. */
#include "tools/report/formats.h"

#include "ir/support/utf8.h"
#include "tools/report/terminal.h"

#include <stdio.h>

static void set_style(const Presenter *presenter, const char *style) {
    buffer_add(presenter->out, presenter->color ? style : "");
}

static void add_heading(const Presenter *presenter, Loc loc, const char *label, const char *style,
                        const char *message) {
    Position position = presenter_position(presenter, loc);
    set_style(presenter, STYLE_BOLD);
    add_readable(presenter->out, text_of(presenter->source->name), ESCAPE_UNPRINTABLE);
    buffer_format(presenter->out, ":%u:%u: ", position.line, position.column);
    set_style(presenter, style);
    buffer_format(presenter->out, "%s:", label);
    set_style(presenter, STYLE_PLAIN);
    buffer_add_char(presenter->out, ' ');
    add_readable(presenter->out, text_of(message), ESCAPE_UNPRINTABLE);
}

static int gutter_width(const Presenter *presenter, Loc loc) {
    enum { NARROWEST = 5 };
    return MAX(NARROWEST, 1 + snprintf(NULL, 0, "%u", presenter_line_number(presenter, loc)));
}

/* A long line is clipped to a window around the place. */
static void add_excerpt(const Presenter *presenter, SourceRange place, const char *style) {
    enum { WINDOW = 140, LEAD = 70 };
    Loc loc = place.loc;
    Buffer *out = presenter->out;
    Position position = presenter_position(presenter, loc);
    Text line = presenter_line(presenter, loc);
    size_t at = MIN(position.column - 1, line.size);
    size_t start = utf8_character_start(
        line, line.size > WINDOW && at > LEAD ? MIN(at - LEAD, line.size - WINDOW) : 0);
    size_t end = utf8_character_start(line, MIN(line.size, start + WINDOW)),
           stop = MIN(end, at + presenter_extent(presenter, place));
    int gutter = gutter_width(presenter, loc);
    buffer_format(out, "%*u | %s", gutter, position.line, start ? "..." : "");
    size_t before = (start ? strlen("...") : 0) +
                    add_readable(out, (Text){line.bytes + start, at - start}, ESCAPE_UNPRINTABLE);
    size_t marked = add_readable(out, (Text){line.bytes + at, stop - at}, ESCAPE_UNPRINTABLE);
    add_readable(out, (Text){line.bytes + stop, end - stop}, ESCAPE_UNPRINTABLE);
    buffer_format(out, "%s\n%*s | ", end < line.size ? "..." : "", gutter, "");
    buffer_repeat(out, ' ', before);
    set_style(presenter, style);
    buffer_add_char(out, '^');
    buffer_repeat(out, '~', marked ? marked - 1 : 0);
    set_style(presenter, STYLE_PLAIN);
    buffer_add_char(out, '\n');
}

/* As in "in ns::f(int), at a.cpp:3:5". */
static void add_origin(Buffer *out, const ProgramOrigin *origin) {
    buffer_add(out, "in ");
    add_demangled(out, text_of(origin->function));
    if (!origin->file)
        return;
    buffer_add(out, ", at ");
    add_readable(out, text_of(origin->file), ESCAPE_UNPRINTABLE);
    buffer_format(out, origin->column ? ":%u:%u" : ":%u", origin->line, origin->column);
}

void present_text(const Presenter *presenter, const Diagnostic *diagnostic) {
    Buffer *out = presenter->out;
    const char *style = diagnostic->severity == SEVERITY_ERROR ? STYLE_RED : STYLE_YELLOW;
    add_heading(presenter, diagnostic->at.loc, severity_name(diagnostic->severity), style,
                diagnostic->message);
    buffer_format(out, " [%s]\n", rule_name(diagnostic->rule));
    if (presenter->format == FORMAT_SHORT)
        return;
    if (diagnostic->at.end || presenter->source->size) /* a binary file has no lines */
        add_excerpt(presenter, diagnostic->at, style);
    if (diagnostic->origin.function) {
        buffer_format(out, "%*s = ", gutter_width(presenter, diagnostic->at.loc), "");
        add_origin(out, &diagnostic->origin);
        buffer_add_char(out, '\n');
    }
    for (const Note *note = diagnostic->notes.items;
         note && note < diagnostic->notes.items + diagnostic->notes.count; note++) {
        add_heading(presenter, note->at.loc, "note", STYLE_CYAN, note->message);
        buffer_add_char(out, '\n');
        add_excerpt(presenter, note->at, STYLE_CYAN);
    }
    if (diagnostic->help) {
        buffer_format(out, "%*s = ", gutter_width(presenter, diagnostic->at.loc), "");
        set_style(presenter, STYLE_GREEN);
        buffer_add(out, "help:");
        set_style(presenter, STYLE_PLAIN);
        buffer_add_char(out, ' ');
        add_readable(out, text_of(diagnostic->help), ESCAPE_UNPRINTABLE);
        buffer_add_char(out, '\n');
    }
}

/* A workflow command takes these bytes only as %XX, and in a property also `:` and `,`. */
static void add_for_github(Buffer *out, const char *text, const char *reserved) {
    for (size_t size; *text; text += size) {
        size = strcspn(text, reserved);
        if (size)
            add_readable(out, (Text){text, size}, ESCAPE_UNPRINTABLE);
        else
            buffer_format(out, "%%%02X", text[size++]);
    }
}

void present_github(const Presenter *presenter, const Diagnostic *diagnostic) {
    Buffer *out = presenter->out;
    Position position = presenter_position(presenter, diagnostic->at.loc);
    buffer_format(out, "::%s file=", severity_name(diagnostic->severity));
    add_for_github(out, presenter->source->name, "%\r\n:,");
    buffer_format(out, ",line=%u,col=%u,endColumn=%u,title=%s::", position.line, position.column,
                  position.column + presenter_extent(presenter, diagnostic->at),
                  rule_name(diagnostic->rule));
    add_for_github(out, diagnostic->message, "%\r\n");
    if (diagnostic->origin.function) {
        Buffer origin = {0};
        add_origin(&origin, &diagnostic->origin);
        buffer_add(out, "%0A");
        add_for_github(out, buffer_string(&origin), "%\r\n");
        buffer_free(&origin);
    }
    for (uint32_t i = 0; i < diagnostic->notes.count; i++) {
        buffer_format(out, "%%0Aline %u: ",
                      presenter_line_number(presenter, diagnostic->notes.items[i].at.loc));
        add_for_github(out, diagnostic->notes.items[i].message, "%\r\n");
    }
    if (diagnostic->help) {
        buffer_add(out, "%0Ahelp: ");
        add_for_github(out, diagnostic->help, "%\r\n");
    }
    buffer_add_char(out, '\n');
}

void github_add_totals(Buffer *out, const Totals *total) {
    if (!total->files_with_diagnostics)
        return;
    buffer_add(out, "::notice title=llvet::");
    totals_describe(out, total);
    buffer_add_char(out, '\n');
}
