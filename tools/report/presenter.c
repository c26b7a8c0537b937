/* Lines, columns and extents of places, for the output formats. */
#include "tools/report/presenter.h"

Presenter presenter_start(const Source *source, Format format, bool color, Buffer *out) {
    return (Presenter){source, line_index_build(source), format, color, .out = out};
}

void presenter_free(Presenter *presenter) {
    vector_free(&presenter->lines);
    identifier_free(&presenter->identifier);
    map_free(&presenter->columns);
    map_free(&presenter->occurrences);
}

Position presenter_position(const Presenter *presenter, Loc loc) {
    Position position = line_index_position(&presenter->lines, loc);
    position.line += presenter->source->lines_before;
    return position;
}

uint32_t presenter_line_number(const Presenter *presenter, Loc loc) {
    return presenter_position(presenter, loc).line;
}

Text presenter_line(const Presenter *presenter, Loc loc) {
    uint32_t line = line_index_position(&presenter->lines, loc).line;
    return text_chomp(line_index_text(&presenter->lines, presenter->source, line));
}

uint32_t presenter_extent(const Presenter *presenter, SourceRange at) {
    Text line = presenter_line(presenter, at.loc);
    Loc line_end = MAX(at.loc, (Loc)(line.bytes + line.size - presenter->source->bytes));
    return MIN(at.end, line_end) - at.loc;
}
