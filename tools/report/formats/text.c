/* Writes findings as lines of text, for people and for GitHub's log. */
#include "tools/report/formats/text.h"

#include "tools/report/terminal.h"

#include <stdio.h>
#include <sys/param.h>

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

static void add_repeated(Buffer *out, char c, size_t count) {
    memset(buffer_reserve(out, count), c, count);
    out->size += count;
}

static int gutter_width(const Presenter *presenter, Loc loc) {
    enum { NARROWEST = 5 };
    return MAX(NARROWEST, 1 + snprintf(NULL, 0, "%u", presenter_line_number(presenter, loc)));
}

static bool continues_character(char byte) {
    enum { TOP_TWO_BITS = 0xC0, CONTINUATION = 0x80 };
    return (byte & TOP_TWO_BITS) == CONTINUATION;
}

static size_t character_start(Text line, size_t at) {
    enum { LONGEST_CHARACTER = 4 };
    for (int size = 1;
         size < LONGEST_CHARACTER && at && at < line.size && continues_character(line.bytes[at]);
         size++)
        at--;
    return at;
}

/* A long line is clipped to a window around the place. */
static void add_excerpt(const Presenter *presenter, Place place, const char *style) {
    enum { WINDOW = 140, LEAD = 70 };
    Loc loc = place.loc;
    Buffer *out = presenter->out;
    Position position = presenter_position(presenter, loc);
    Text line = presenter_line(presenter, loc);
    size_t at = MIN(position.column - 1, line.size);
    size_t start = character_start(
        line, line.size > WINDOW && at > LEAD ? MIN(at - LEAD, line.size - WINDOW) : 0);
    size_t end = character_start(line, MIN(line.size, start + WINDOW)),
           stop = MIN(end, at + presenter_extent(presenter, place));
    int gutter = gutter_width(presenter, loc);
    buffer_format(out, "%*u | %s", gutter, position.line, start ? "..." : "");
    size_t before = (start ? strlen("...") : 0) +
                    add_readable(out, (Text){line.bytes + start, at - start}, ESCAPE_UNPRINTABLE);
    size_t marked = add_readable(out, (Text){line.bytes + at, stop - at}, ESCAPE_UNPRINTABLE);
    add_readable(out, (Text){line.bytes + stop, end - stop}, ESCAPE_UNPRINTABLE);
    buffer_format(out, "%s\n%*s | ", end < line.size ? "..." : "", gutter, "");
    add_repeated(out, ' ', before);
    set_style(presenter, style);
    buffer_add_char(out, '^');
    add_repeated(out, '~', marked ? marked - 1 : 0);
    set_style(presenter, STYLE_PLAIN);
    buffer_add_char(out, '\n');
}

void present_text(const Presenter *presenter, const Diagnostic *finding) {
    Buffer *out = presenter->out;
    const char *style = finding->severity == SEVERITY_ERROR ? STYLE_RED : STYLE_YELLOW;
    add_heading(presenter, finding->at.loc, severity_name(finding->severity), style,
                finding->message);
    buffer_format(out, " [%s]\n", rule_name(finding->rule));
    if (presenter->format == FORMAT_SHORT)
        return;
    add_excerpt(presenter, finding->at, style);
    for (const Note *note = finding->notes.items;
         note && note < finding->notes.items + finding->notes.count; note++) {
        add_heading(presenter, note->at.loc, "note", STYLE_CYAN, note->message);
        buffer_add_char(out, '\n');
        add_excerpt(presenter, note->at, STYLE_CYAN);
    }
    if (finding->help) {
        buffer_format(out, "%*s = ", gutter_width(presenter, finding->at.loc), "");
        set_style(presenter, STYLE_GREEN);
        buffer_add(out, "help:");
        set_style(presenter, STYLE_PLAIN);
        buffer_add_char(out, ' ');
        add_readable(out, text_of(finding->help), ESCAPE_UNPRINTABLE);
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

void present_github(const Presenter *presenter, const Diagnostic *finding) {
    Buffer *out = presenter->out;
    Position position = presenter_position(presenter, finding->at.loc);
    buffer_format(out, "::%s file=", severity_name(finding->severity));
    add_for_github(out, presenter->source->name, "%\r\n:,");
    buffer_format(out, ",line=%u,col=%u,endColumn=%u,title=%s::", position.line, position.column,
                  position.column + presenter_extent(presenter, finding->at),
                  rule_name(finding->rule));
    add_for_github(out, finding->message, "%\r\n");
    for (uint32_t i = 0; i < finding->notes.count; i++) {
        buffer_format(
            out, "%%0Aline %u: ", presenter_line_number(presenter, finding->notes.items[i].at.loc));
        add_for_github(out, finding->notes.items[i].message, "%\r\n");
    }
    if (finding->help) {
        buffer_add(out, "%0Ahelp: ");
        add_for_github(out, finding->help, "%\r\n");
    }
    buffer_add_char(out, '\n');
}

void github_add_totals(Buffer *out, const Totals *total) {
    if (!total->files_with_findings)
        return;
    buffer_add(out, "::notice title=llvet::");
    totals_describe(out, total);
    buffer_add_char(out, '\n');
}
