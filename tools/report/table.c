#include "tools/report/table.h"

#include "tools/report/terminal.h"

void table_align(Buffer *out, Text cells, const char *indent) {
    enum { GUTTER = 2, WIDEST_ALIGNED = 48 };
    IndexVector widths = {0};
    for (Text rows = cells; rows.size;) {
        Text row = text_split(&rows, '\n');
        for (uint32_t column = 0; row.bytes; column++) {
            size_t width = count_characters(text_split(&row, '\t'));
            vector_extend(&widths, column + 1);
            if (width > widths.items[column] && width <= WIDEST_ALIGNED)
                widths.items[column] = (uint32_t)width;
        }
    }
    for (Text rows = cells; rows.size;) {
        Text row = text_split(&rows, '\n');
        buffer_add(out, indent);
        for (uint32_t column = 0; row.size && column < widths.count; column++) {
            Text cell = text_split(&row, '\t');
            size_t width = count_characters(cell);
            buffer_add_text(out, cell);
            buffer_format(out, "%*s",
                          row.size ? GUTTER + (int)(width < widths.items[column]
                                                        ? widths.items[column] - width
                                                        : 0)
                                   : 0,
                          "");
        }
        buffer_add_char(out, '\n');
    }
    vector_free(&widths);
}
