/* Measures columns, and lays rows out in them. */
#include "tools/report/table.h"

#include "ir/support/vector.h"
#include "ir/system/system.h"
#include "tools/report/terminal.h"

#include <ctype.h>

enum { GUTTER = 2, MARGIN = 8, WIDEST_ALIGNED = 48, NARROWEST = 7 };

static const char ellipsis[] = "...";

/* Cells that are wider than `most` do not count. */
static IndexVector measure(Text rows, size_t most) {
    IndexVector widths = {0};
    while (rows.size) {
        Text row = text_split(&rows, '\n');
        for (uint32_t column = 0; row.bytes; column++) {
            size_t width = display_width(text_split(&row, '\t'));
            vector_extend(&widths, column + 1);
            if (width > widths.items[column] && width <= most)
                widths.items[column] = (uint32_t)width;
        }
    }
    return widths;
}

static void add_spaces(Buffer *out, size_t count) {
    buffer_format(out, "%*s", (int)count, "");
}

void table_align(Buffer *out, Text cells, const char *indent) {
    IndexVector widths = measure(cells, WIDEST_ALIGNED);
    for (Text rows = cells; rows.size;) {
        Text row = text_split(&rows, '\n');
        buffer_add(out, indent);
        for (uint32_t column = 0; row.size && column < widths.count; column++) {
            Text cell = text_split(&row, '\t');
            size_t width = display_width(cell);
            buffer_add_text(out, cell);
            if (row.size)
                add_spaces(out, GUTTER + MAX(widths.items[column], width) - width);
        }
        buffer_add_char(out, '\n');
    }
    vector_free(&widths);
}

size_t add_elided(Buffer *out, Text text, size_t width) {
    size_t whole = display_width(text);
    if (whole <= MAX(width, NARROWEST)) {
        buffer_add_text(out, text);
        return whole;
    }
    size_t space = MAX(width, NARROWEST) - strlen(ellipsis), back = space / 2;
    Text rest = text;
    size_t front = take_columns(&rest, space - back);
    buffer_add_text(out, (Text){text.bytes, text.size - rest.size});
    buffer_add(out, ellipsis);
    size_t left = whole - front - take_columns(&rest, whole - front - back);
    if (left > back) /* A wide character crosses the boundary. */
        left -= take_columns(&rest, 2);
    buffer_add_text(out, rest);
    return front + strlen(ellipsis) + left;
}

typedef struct {
    Buffer *out;
    IndexVector widths; /* 0 for a column that is left out */
    size_t indent, width;
    uint32_t kept;
    Text heading;
} TableLayout;

static void narrow_columns(TableLayout *layout) {
    uint32_t *widths = layout->widths.items, count = MIN(layout->kept, layout->widths.count);
    for (;;) {
        size_t total = layout->indent;
        uint32_t widest = 0;
        for (uint32_t i = 0; i < count; i++) {
            total += widths[i] ? widths[i] + GUTTER : 0;
            widest = widths[i] > widths[widest] ? i : widest;
        }
        if (total <= layout->width + GUTTER || widths[widest] <= NARROWEST)
            return;
        widths[widest]--;
    }
}

/* Puts a cell below its row, after its heading in lower case, and breaks it at spaces. `used` and
 * the result are the length of the last line. */
static size_t add_wrapped(const TableLayout *layout, Text heading, Text cell, size_t used) {
    size_t margin = layout->indent + MARGIN, space = layout->width - margin, gap = GUTTER;
    Buffer words = {0};
    for (size_t i = 0; i < heading.size; i++)
        buffer_add_char(&words, (char)tolower((unsigned char)heading.bytes[i]));
    buffer_add_char(&words, ' ');
    buffer_add_text(&words, cell);
    for (Text rest = buffer_text(&words); rest.bytes; gap = 1) {
        Text word = text_split(&rest, ' ');
        size_t width = MIN(display_width(word), space);
        if (used + gap + width > layout->width) {
            buffer_add_char(layout->out, '\n');
            used = 0;
            gap = margin;
        }
        add_spaces(layout->out, gap);
        add_elided(layout->out, word, space);
        used += gap + width;
    }
    buffer_free(&words);
    return used;
}

static void add_row(const TableLayout *layout, Text row) {
    size_t used = layout->indent, start = layout->indent;
    bool has_wrapped = false, is_heading = row.bytes == layout->heading.bytes;
    Text headings = layout->heading;
    for (uint32_t column = 0; row.size && column < layout->widths.count; column++) {
        Text cell = text_split(&row, '\t'), heading = text_split(&headings, '\t');
        size_t space = layout->widths.items[column], width = display_width(cell);
        if (!space)
            continue;
        bool has_room = start + MAX(width, heading.size) <= layout->width;
        if (width && (column < layout->kept || (has_room && !has_wrapped))) {
            add_spaces(layout->out, start - used);
            used = start + add_elided(layout->out, cell, space);
        } else if (width && !is_heading) {
            used = add_wrapped(layout, heading, cell, has_wrapped ? used : layout->width);
            has_wrapped = true;
        }
        start += space + GUTTER;
    }
    buffer_add_char(layout->out, '\n');
}

void table_fit(Buffer *out, Text cells, const char *indent, size_t width, uint32_t kept) {
    Text body = cells, heading = text_split(&body, '\n');
    TableLayout layout = {out, measure(cells, SIZE_MAX), strlen(indent), width, kept, heading};
    IndexVector filled = measure(body, SIZE_MAX);
    vector_extend(&filled, layout.widths.count);
    for (uint32_t i = 0; i < layout.widths.count; i++)
        layout.widths.items[i] = filled.items[i] ? (uint32_t)MIN(layout.widths.items[i], width) : 0;
    if (layout.widths.count)
        narrow_columns(&layout);
    while (cells.size) {
        buffer_add(out, indent);
        add_row(&layout, text_split(&cells, '\n'));
    }
    vector_free(&filled);
    vector_free(&layout.widths);
}

size_t table_width(void) {
    enum { LEAST = 60, USUAL = 100, MOST = 10000 };
    const char *columns = getenv("COLUMNS");
    uint64_t width;
    if (columns && text_to_number(text_of(columns), MOST, &width) && width)
        return MAX(width, LEAST);
    width = system_terminal_width(STANDARD_OUTPUT);
    return width ? MAX(width, LEAST) : USUAL;
}
