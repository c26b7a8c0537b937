/* The text of an open document, with its lines and columns as the protocol counts them.
 *
 * Changes are made at a gap, so that the thousands that follow a rename cost one pass over the
 * text. sheet_source closes the gap. */
#ifndef TOOLS_SERVER_TEXT_SHEET_H
#define TOOLS_SERVER_TEXT_SHEET_H

#include "ir/support/source.h"

/* Both count from 0. A line ends in "\n", "\r\n" or "\r". */
typedef struct {
    uint32_t line, column;
} Point;

typedef struct {
    Loc start, end;
} Range;

/* What a run of changes has left as it was: this many bytes at each end of the text. */
typedef struct {
    uint32_t head, tail;
} Untouched;

typedef struct {
    bool counts_bytes; /* columns are in UTF-8, not in UTF-16 */
    Buffer store;      /* the text, with the gap in it and SOURCE_PADDING after it */
    uint32_t size;
    size_t gap_size;   /* the gap stands at the start of the last of `lines` */
    bool has_widened;  /* since the gap was last closed */
    LineIndex lines;   /* the starts of the lines up to the gap */
    IndexVector later; /* those of the others as distances from the end, the last line first */
    Untouched untouched;
    /* The last answer of sheet_point, so that many places on one long line cost one pass. */
    Loc known_loc;
    Point known_point;
} Sheet;

Sheet sheet_start(bool counts_bytes);
void sheet_free(Sheet *sheet);

static inline uint32_t sheet_line_count(const Sheet *sheet) {
    return sheet->lines.count + sheet->later.count;
}

/* Returns false, and changes nothing, if the text would pass SOURCE_SIZE_LIMIT. */
bool sheet_replace(Sheet *sheet, Point start, Point end, Text text);
/* Holds until the next change. The functions below it may be called only while it holds. */
Source sheet_source(Sheet *sheet, const char *name);

/* A point beyond its line is at that line's end, and one beyond the last line at the text's. */
Loc sheet_loc(const Sheet *sheet, Point point);
Point sheet_point(Sheet *sheet, Loc loc);
uint32_t sheet_line_of(const Sheet *sheet, Loc loc);
/* Without its end. */
Range sheet_line(const Sheet *sheet, uint32_t line);

static inline Text range_text(const Source *source, Range range) {
    return (Text){source->bytes + range.start, range.end - range.start};
}

#endif
