/* The text of an open document, with lines and columns as the protocol counts them. It is a gap
 * buffer, so the thousands of changes that follow a rename cost one pass over the text. */
#ifndef TOOLS_SERVER_TEXT_TEXT_BUFFER_H
#define TOOLS_SERVER_TEXT_TEXT_BUFFER_H

#include "ir/support/hash.h"
#include "ir/support/source.h"

/* Both count from 0. A line ends in "\n", "\r\n" or "\r". */
typedef struct {
    uint32_t line, column;
} TextPosition;

typedef struct {
    Loc start, end;
} Range;

/* The number of bytes at each end of the text that a series of changes has not touched. */
typedef struct {
    uint32_t head, tail;
} UnchangedEnds;

typedef struct {
    bool counts_bytes; /* columns are in UTF-8, not in UTF-16 */
    Buffer store;      /* the text, with the gap in it and SOURCE_PADDING after it */
    uint32_t size;
    size_t gap_size;   /* the gap is at the start of the last entry of `lines` */
    bool has_widened;  /* since the gap was last closed */
    LineIndex lines;   /* the starts of the lines up to the gap */
    IndexVector later; /* the other starts as distances from the end, last line first */
    UnchangedEnds unchanged;
    Map columns; /* for columns_before */
} TextBuffer;

TextBuffer text_buffer_create(bool counts_bytes);
void text_buffer_free(TextBuffer *buffer);

static inline uint32_t text_buffer_line_count(const TextBuffer *buffer) {
    return buffer->lines.count + buffer->later.count;
}

/* Returns NULL, or the reason why the change cannot be made. */
const char *text_buffer_replace(TextBuffer *buffer, TextPosition start, TextPosition end,
                                Text text);
/* Closes the gap. The result is valid, and the functions below work, until the next change. */
Source text_buffer_source(TextBuffer *buffer, const char *name);

/* A position past the end of its line, or of the text, counts as that end. */
Loc text_buffer_offset(const TextBuffer *buffer, TextPosition position);
TextPosition text_buffer_position(TextBuffer *buffer, Loc loc);
uint32_t text_buffer_line_of(const TextBuffer *buffer, Loc loc);
/* The range excludes the line ending. */
Range text_buffer_line(const TextBuffer *buffer, uint32_t line);

static inline Text range_text(const Source *source, Range range) {
    return (Text){source->bytes + range.start, range.end - range.start};
}

#endif
