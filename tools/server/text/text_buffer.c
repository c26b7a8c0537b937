/* A gap buffer whose gap is always at the start of a line, and the counting of columns. */
#include "tools/server/text/text_buffer.h"

#include "tools/report/columns.h"
#include "tools/server/surrogates.h"

/* When the gap must widen a second time, it gets this fraction of the text's size as spare. */
enum { SPARE_PART = 8 };

TextBuffer text_buffer_create(bool counts_bytes) {
    TextBuffer buffer = {.counts_bytes = counts_bytes};
    memset(buffer_reserve(&buffer.store, SOURCE_PADDING), 0, SOURCE_PADDING);
    buffer.store.size = SOURCE_PADDING;
    vector_push(&buffer.lines, 0);
    return buffer;
}

void text_buffer_free(TextBuffer *buffer) {
    buffer_free(&buffer->store);
    vector_free(&buffer->lines);
    vector_free(&buffer->later);
    map_free(&buffer->columns);
}

/* Returns the address of the byte at `loc`, which must not be before the gap. */
static char *past_gap(const TextBuffer *buffer, Loc loc) {
    return buffer->store.bytes + buffer->gap_size + loc;
}

static Loc line_start(const TextBuffer *buffer, uint32_t line) {
    if (line < buffer->lines.count)
        return buffer->lines.items[line];
    return buffer->size - buffer->later.items[text_buffer_line_count(buffer) - 1 - line];
}

Range text_buffer_line(const TextBuffer *buffer, uint32_t line) {
    Range range = {line_start(buffer, line), buffer->size};
    if (line + 1 == text_buffer_line_count(buffer))
        return range;
    range.end = line_start(buffer, line + 1) - 1;
    if (range.end > range.start && memcmp(past_gap(buffer, range.end - 1), "\r\n", 2) == 0)
        range.end--;
    return range;
}

/* Decodes the character at `loc`, which is not before the gap. */
static CodePoint character_at(const TextBuffer *buffer, Loc loc) {
    return wtf8_decode((Text){past_gap(buffer, loc), buffer->size - loc});
}

static uint32_t columns_of(const TextBuffer *buffer, CodePoint character) {
    return buffer->counts_bytes ? (uint32_t)character.size
                                : 1U + (character.code >= FIRST_SUPPLEMENTARY);
}

/* Returns an empty range, or the whole character if the position is inside a character. */
static Range locate(const TextBuffer *buffer, TextPosition position) {
    if (position.line >= text_buffer_line_count(buffer))
        return (Range){buffer->size, buffer->size};
    Range line = text_buffer_line(buffer, position.line);
    Loc before = line.start, at = line.start;
    uint32_t column = 0;
    while (at < line.end && column < position.column) {
        CodePoint next = character_at(buffer, at);
        column += columns_of(buffer, next);
        before = at;
        at += (Loc)next.size;
    }
    return (Range){column > position.column ? before : at, at};
}

Loc text_buffer_offset(const TextBuffer *buffer, TextPosition position) {
    return locate(buffer, position).end;
}

uint32_t text_buffer_line_of(const TextBuffer *buffer, Loc loc) {
    return line_index_position(&buffer->lines, loc).line - 1;
}

static size_t count_utf16_units(Text text) {
    size_t units = 0;
    for (CodePoint next; text.size; text = text_drop(text, next.size)) {
        next = wtf8_decode(text);
        units += 1U + (next.code >= FIRST_SUPPLEMENTARY);
    }
    return units;
}

TextPosition text_buffer_position(TextBuffer *buffer, Loc loc) {
    loc = MIN(loc, buffer->size);
    while (loc < buffer->size && character_at(buffer, loc).code == UTF8_INVALID)
        loc++; /* It is inside a character. */
    uint32_t line = text_buffer_line_of(buffer, loc);
    Loc start = buffer->lines.items[line];
    if (buffer->counts_bytes)
        return (TextPosition){line, loc - start};
    return (TextPosition){
        line, columns_before(&buffer->columns, buffer->store.bytes, start, loc, count_utf16_units)};
}

static void move_gap(TextBuffer *buffer, uint32_t line) {
    Loc from = vector_last(&buffer->lines), to = line_start(buffer, line);
    while (buffer->lines.count > line + 1) {
        Loc start = vector_pop(&buffer->lines);
        vector_push(&buffer->later, buffer->size - start);
    }
    while (buffer->lines.count < line + 1)
        vector_push(&buffer->lines, buffer->size - vector_pop(&buffer->later));
    if (buffer->gap_size && to < from)
        memmove(past_gap(buffer, to), buffer->store.bytes + to, from - to);
    else if (buffer->gap_size)
        memmove(buffer->store.bytes + from, past_gap(buffer, from), to - from);
}

static void resize_gap(TextBuffer *buffer, size_t gap_size) {
    if (gap_size == buffer->gap_size)
        return;
    if (gap_size > buffer->gap_size)
        buffer_reserve(&buffer->store, gap_size - buffer->gap_size);
    Loc gap = vector_last(&buffer->lines);
    const char *rest = past_gap(buffer, gap);
    buffer->gap_size = gap_size;
    buffer->store.size = buffer->size + gap_size + SOURCE_PADDING;
    memmove(past_gap(buffer, gap), rest, (size_t)buffer->size - gap + SOURCE_PADDING);
}

/* Records the lines that start after the gap, up to and including `last`. */
static void find_lines(TextBuffer *buffer, Loc last) {
    Loc gap = vector_last(&buffer->lines);
    for (Loc at = last; at > gap; at--) {
        const char *byte = past_gap(buffer, at);
        if (byte[-1] == '\n' || (byte[-1] == '\r' && *byte != '\n'))
            vector_push(&buffer->later, buffer->size - at);
    }
}

/* The range must not be before the gap. Returns false if the text would be too large. */
static bool replace_bytes(TextBuffer *buffer, Loc from, Loc to, Text text) {
    Loc gap = vector_last(&buffer->lines);
    uint32_t removed = to - from, tail = buffer->size - to;
    if (buffer->size - removed + text.size > SOURCE_SIZE_LIMIT)
        return false;
    if (text.size > buffer->gap_size + removed) {
        resize_gap(buffer,
                   text.size - removed + (buffer->has_widened ? buffer->size / SPARE_PART : 0));
        buffer->has_widened = true;
    }
    const char *kept = past_gap(buffer, gap);
    buffer->gap_size = buffer->gap_size + removed - text.size;
    memmove(past_gap(buffer, gap), kept, from - gap);
    memcpy(past_gap(buffer, from), text_address(text), text.size);
    buffer->size = buffer->size - removed + (uint32_t)text.size;
    while (buffer->later.count && vector_last(&buffer->later) >= tail)
        buffer->later.count--;
    find_lines(buffer, buffer->size - tail);
    buffer->unchanged =
        (UnchangedEnds){MIN(buffer->unchanged.head, from), MIN(buffer->unchanged.tail, tail)};
    map_free(&buffer->columns);
    return true;
}

const char *text_buffer_replace(TextBuffer *buffer, TextPosition start, TextPosition end,
                                Text text) {
    /* The gap moves to the previous line, because a change may join its "\r" to a "\n". */
    uint32_t first_line = MIN(start.line, text_buffer_line_count(buffer) - 1);
    move_gap(buffer, first_line ? first_line - 1 : 0);
    Range first = locate(buffer, start), last = locate(buffer, end);
    if (buffer->counts_bytes && (first.start < first.end || last.start < last.end))
        return "its range splits a character";

    /* The neighbouring bytes are replaced too, since they may be half of a new surrogate pair. */
    Loc from = first.start - MIN(first.start - vector_last(&buffer->lines), SURROGATE_SIZE),
        to = MIN(last.end + SURROGATE_SIZE, buffer->size);
    Buffer joined = {0};
    buffer_add_text(&joined, (Text){past_gap(buffer, from), first.start - from});
    if (first.start < first.end)
        append_surrogate(&joined, character_at(buffer, first.start).code, false);
    wtf8_append(&joined, text);
    if (last.start < last.end)
        append_surrogate(&joined, character_at(buffer, last.start).code, true);
    wtf8_append(&joined, (Text){past_gap(buffer, last.end), to - last.end});
    bool fits = replace_bytes(buffer, from, to, buffer_text(&joined));
    buffer_free(&joined);
    return fits ? NULL : "the text would be too large";
}

Source text_buffer_source(TextBuffer *buffer, const char *name) {
    resize_gap(buffer, 0);
    move_gap(buffer, text_buffer_line_count(buffer) - 1);
    buffer->has_widened = false;
    return (Source){.name = name, .bytes = buffer->store.bytes, .size = buffer->size};
}
