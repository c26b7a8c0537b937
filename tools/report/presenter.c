/* Lines, columns and extents of places, for the output formats. */
#include "tools/report/presenter.h"

Presenter presenter_start(const Source *source, Format format, bool color, Buffer *out) {
    KnownLines *lines = memory_zeroed(1, sizeof *lines);
    vector_push(&lines->starts, 0);
    return (Presenter){source, lines, format, color, .out = out};
}

void presenter_free(Presenter *presenter) {
    if (presenter->lines)
        vector_free(&presenter->lines->starts);
    free(presenter->lines);
    presenter->lines = NULL;
    identifier_free(&presenter->identifier);
    map_free(&presenter->columns);
    map_free(&presenter->occurrences);
}

/* With the start of the line after that of `loc`, if there is one. */
static const LineIndex *lines_through(const Presenter *presenter, Loc loc) {
    KnownLines *lines = presenter->lines;
    Text text = source_whole(presenter->source);
    while (!lines->is_complete && vector_last(&lines->starts) <= loc) {
        Text rest = text_drop(text, vector_last(&lines->starts));
        const char *end = memchr(rest.bytes, '\n', rest.size);
        lines->is_complete = !end;
        if (end)
            vector_push(&lines->starts, (Loc)(end + 1 - text.bytes));
    }
    return &lines->starts;
}

Position presenter_position(const Presenter *presenter, Loc loc) {
    Position position = line_index_position(lines_through(presenter, loc), loc);
    position.line += presenter->source->lines_before;
    return position;
}

uint32_t presenter_line_number(const Presenter *presenter, Loc loc) {
    return presenter_position(presenter, loc).line;
}

Text presenter_line(const Presenter *presenter, Loc loc) {
    const LineIndex *lines = lines_through(presenter, loc);
    uint32_t line = line_index_position(lines, loc).line;
    return text_chomp(line_index_text(lines, presenter->source, line));
}

uint32_t presenter_extent(const Presenter *presenter, SourceRange at) {
    Text line = presenter_line(presenter, at.loc);
    Loc line_end = MAX(at.loc, (Loc)(line.bytes + line.size - presenter->source->bytes));
    return MIN(at.end, line_end) - at.loc;
}
