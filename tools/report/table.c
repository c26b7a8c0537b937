/* Measures columns, and lays rows out in them. */
#include "tools/report/table.h"

#include "ir/support/vector.h"
#include "tools/report/terminal.h"

#include <ctype.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

enum { GUTTER = 2, MARGIN = 8, WIDEST_ALIGNED = 48, NARROWEST = 7 };

static const char ellipsis[] = "...";

/* Cells that are wider than `most` do not count. */
static IndexVector measure(Text rows, size_t most) {
    IndexVector widths = {0};
    while (rows.size) {
        Text row = text_split(&rows, '\n');
        for (uint32_t column = 0; row.bytes; column++) {
            size_t width = count_characters(text_split(&row, '\t'));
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
            size_t width = count_characters(cell);
            buffer_add_text(out, cell);
            if (row.size)
                add_spaces(out, GUTTER + MAX(widths.items[column], width) - width);
        }
        buffer_add_char(out, '\n');
    }
    vector_free(&widths);
}

/* How many bytes the first `count` characters take. */
static size_t size_of_characters(Text text, size_t count) {
    enum { CONTINUATION_MASK = 0xC0, CONTINUATION = 0x80 }; /* of UTF-8 */
    size_t size = 0;
    for (; size < text.size; size++)
        if ((text.bytes[size] & CONTINUATION_MASK) != CONTINUATION && !count--)
            break;
    return size;
}

void add_elided(Buffer *out, Text text, size_t width) {
    size_t count = count_characters(text);
    if (count <= MAX(width, NARROWEST)) {
        buffer_add_text(out, text);
        return;
    }
    size_t room = MAX(width, NARROWEST) - strlen(ellipsis), back = room / 2;
    buffer_add_text(out, (Text){text.bytes, size_of_characters(text, room - back)});
    buffer_add(out, ellipsis);
    buffer_add_text(out, text_drop(text, size_of_characters(text, count - back)));
}

typedef struct {
    Buffer *out;
    IndexVector widths; /* 0 for a column that is left out */
    size_t indent, width;
    uint32_t kept;
    Text heading;
} Layout;

static void narrow_columns(Layout *layout) {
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
static size_t add_wrapped(const Layout *layout, Text heading, Text cell, size_t used) {
    size_t margin = layout->indent + MARGIN, room = layout->width - margin, gap = GUTTER;
    Buffer words = {0};
    for (size_t i = 0; i < heading.size; i++)
        buffer_add_char(&words, (char)tolower((unsigned char)heading.bytes[i]));
    buffer_add_char(&words, ' ');
    buffer_add_text(&words, cell);
    for (Text rest = buffer_text(&words); rest.bytes; gap = 1) {
        Text word = text_split(&rest, ' ');
        size_t width = MIN(count_characters(word), room);
        if (used + gap + width > layout->width) {
            buffer_add_char(layout->out, '\n');
            used = 0;
            gap = margin;
        }
        add_spaces(layout->out, gap);
        add_elided(layout->out, word, room);
        used += gap + width;
    }
    buffer_free(&words);
    return used;
}

static void add_row(const Layout *layout, Text row) {
    size_t used = layout->indent, start = layout->indent;
    bool has_wrapped = false, is_heading = row.bytes == layout->heading.bytes;
    Text headings = layout->heading;
    for (uint32_t column = 0; row.size && column < layout->widths.count; column++) {
        Text cell = text_split(&row, '\t'), heading = text_split(&headings, '\t');
        size_t room = layout->widths.items[column], width = count_characters(cell);
        if (!room)
            continue;
        bool has_room = start + MAX(width, heading.size) <= layout->width;
        if (width && (column < layout->kept || (has_room && !has_wrapped))) {
            add_spaces(layout->out, start - used);
            add_elided(layout->out, cell, room);
            used = start + MIN(width, room);
        } else if (width && !is_heading) {
            used = add_wrapped(layout, heading, cell, has_wrapped ? used : layout->width);
            has_wrapped = true;
        }
        start += room + GUTTER;
    }
    buffer_add_char(layout->out, '\n');
}

void table_fit(Buffer *out, Text cells, const char *indent, size_t width, uint32_t kept) {
    Text body = cells, heading = text_split(&body, '\n');
    Layout layout = {out, measure(cells, SIZE_MAX), strlen(indent), width, kept, heading};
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
    struct winsize window;
    if (columns && text_to_number(text_of(columns), MOST, &width) && width)
        return MAX(width, LEAST);
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col)
        return MAX(window.ws_col, LEAST);
    return USUAL;
}
