/* A gap buffer whose gap stands at the start of a line, and the counting of columns. */
#include "tools/server/text/sheet.h"

#include <sys/param.h>

/* A gap that must widen twice gets this part of the text's size to spare. */
enum { SPARE_PART = 8 };

Sheet sheet_start(bool counts_bytes) {
    Sheet sheet = {.counts_bytes = counts_bytes};
    memset(buffer_reserve(&sheet.store, SOURCE_PADDING), 0, SOURCE_PADDING);
    sheet.store.size = SOURCE_PADDING;
    vector_push(&sheet.lines, 0);
    return sheet;
}

void sheet_free(Sheet *sheet) {
    buffer_free(&sheet->store);
    vector_free(&sheet->lines);
    vector_free(&sheet->later);
}

/* The byte at `loc`, which is not before the gap. */
static char *past_gap(const Sheet *sheet, Loc loc) {
    return sheet->store.bytes + sheet->gap_size + loc;
}

static Loc line_start(const Sheet *sheet, uint32_t line) {
    if (line < sheet->lines.count)
        return sheet->lines.items[line];
    return sheet->size - sheet->later.items[sheet_line_count(sheet) - 1 - line];
}

Range sheet_line(const Sheet *sheet, uint32_t line) {
    Range range = {line_start(sheet, line), sheet->size};
    if (line + 1 == sheet_line_count(sheet))
        return range;
    range.end = line_start(sheet, line + 1) - 1;
    if (range.end > range.start && memcmp(past_gap(sheet, range.end - 1), "\r\n", 2) == 0)
        range.end--;
    return range;
}

static bool continues_character(char byte) {
    enum { TOP_BITS = 0xC0, CONTINUATION = 0x80 };
    return ((unsigned char)byte & TOP_BITS) == CONTINUATION;
}

/* The columns that a byte stands for. In UTF-16 the first byte of a character stands for all. */
static unsigned columns_of(const Sheet *sheet, char byte) {
    enum { LEADS_SURROGATE_PAIR = 0xF0 };
    if (sheet->counts_bytes)
        return 1;
    return (unsigned char)byte >= LEADS_SURROGATE_PAIR ? 2 : !continues_character(byte);
}

Loc sheet_loc(const Sheet *sheet, Point point) {
    if (point.line >= sheet_line_count(sheet))
        return sheet->size;
    Range line = sheet_line(sheet, point.line);
    Loc at = line.start;
    for (uint32_t column = 0; at < line.end; at++) {
        char byte = *past_gap(sheet, at);
        if (column >= point.column && !continues_character(byte))
            break;
        column += columns_of(sheet, byte);
    }
    return at;
}

uint32_t sheet_line_of(const Sheet *sheet, Loc loc) {
    return line_index_position(&sheet->lines, loc).line - 1;
}

Point sheet_point(Sheet *sheet, Loc loc) {
    loc = MIN(loc, sheet->size);
    Point point = {sheet_line_of(sheet, loc), 0};
    Loc at = sheet->lines.items[point.line];
    if (point.line == sheet->known_point.line) {
        point = sheet->known_point;
        at = sheet->known_loc;
    }
    for (; at < loc; at++)
        point.column += columns_of(sheet, sheet->store.bytes[at]);
    for (; at > loc; at--)
        point.column -= columns_of(sheet, sheet->store.bytes[at - 1]);
    sheet->known_loc = loc;
    sheet->known_point = point;
    return point;
}

static void move_gap(Sheet *sheet, uint32_t line) {
    Loc from = vector_last(&sheet->lines), to = line_start(sheet, line);
    while (sheet->lines.count > line + 1) {
        Loc start = vector_pop(&sheet->lines);
        vector_push(&sheet->later, sheet->size - start);
    }
    while (sheet->lines.count < line + 1)
        vector_push(&sheet->lines, sheet->size - vector_pop(&sheet->later));
    if (sheet->gap_size && to < from)
        memmove(past_gap(sheet, to), sheet->store.bytes + to, from - to);
    else if (sheet->gap_size)
        memmove(sheet->store.bytes + from, past_gap(sheet, from), to - from);
}

static void resize_gap(Sheet *sheet, size_t gap_size) {
    if (gap_size == sheet->gap_size)
        return;
    if (gap_size > sheet->gap_size)
        buffer_reserve(&sheet->store, gap_size - sheet->gap_size);
    Loc gap = vector_last(&sheet->lines);
    const char *rest = past_gap(sheet, gap);
    sheet->gap_size = gap_size;
    sheet->store.size = sheet->size + gap_size + SOURCE_PADDING;
    memmove(past_gap(sheet, gap), rest, (size_t)sheet->size - gap + SOURCE_PADDING);
}

/* Notes the lines that start after the gap and not after `last`. */
static void find_lines(Sheet *sheet, Loc last) {
    Loc gap = vector_last(&sheet->lines);
    for (Loc at = last; at > gap; at--) {
        const char *byte = past_gap(sheet, at);
        if (byte[-1] == '\n' || (byte[-1] == '\r' && *byte != '\n'))
            vector_push(&sheet->later, sheet->size - at);
    }
}

bool sheet_replace(Sheet *sheet, Point start, Point end, Text text) {
    /* The line before is taken in too, since a change may join its "\r" to a "\n". */
    uint32_t first_line = MIN(start.line, sheet_line_count(sheet) - 1);
    move_gap(sheet, first_line ? first_line - 1 : 0);
    Loc gap = vector_last(&sheet->lines), from = sheet_loc(sheet, start),
        to = sheet_loc(sheet, end);
    uint32_t removed = to - from, tail = sheet->size - to;
    if (sheet->size - removed + text.size > SOURCE_SIZE_LIMIT)
        return false;
    if (text.size > sheet->gap_size + removed) {
        resize_gap(sheet,
                   text.size - removed + (sheet->has_widened ? sheet->size / SPARE_PART : 0));
        sheet->has_widened = true;
    }
    const char *kept = past_gap(sheet, gap);
    sheet->gap_size = sheet->gap_size + removed - text.size;
    memmove(past_gap(sheet, gap), kept, from - gap);
    memcpy(past_gap(sheet, from), text.bytes, text.size);
    sheet->size = sheet->size - removed + (uint32_t)text.size;
    while (sheet->later.count && vector_last(&sheet->later) >= tail)
        sheet->later.count--;
    find_lines(sheet, sheet->size - tail);
    sheet->untouched =
        (Untouched){MIN(sheet->untouched.head, from), MIN(sheet->untouched.tail, tail)};
    sheet->known_loc = 0;
    sheet->known_point = (Point){0, 0};
    return true;
}

Source sheet_source(Sheet *sheet, const char *name) {
    resize_gap(sheet, 0);
    move_gap(sheet, sheet_line_count(sheet) - 1);
    sheet->has_widened = false;
    return (Source){.name = name, .bytes = sheet->store.bytes, .size = sheet->size};
}
