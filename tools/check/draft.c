/* Splices the edits into a copy of the text. */
#include "tools/check/draft.h"

void draft_free(FixedText *draft) {
    source_free(&draft->source);
    diagnostics_free(&draft->diagnostics);
    vector_free(&draft->moved);
}

void edit_log_free(EditLog *log) {
    vector_free(&log->old_starts);
    vector_free(&log->old_ends);
    vector_free(&log->starts);
    vector_free(&log->ends);
}

uint32_t offsets_below(const IndexVector *offsets, Loc loc) {
    return LOWER_BOUND(i, offsets->count, offsets->items[i] < loc);
}

Loc edit_log_origin(const EditLog *log, Loc loc) {
    uint32_t before = offsets_below(&log->starts, loc + 1);
    if (!before)
        return loc;
    Loc end = log->ends.items[before - 1];
    return loc < end ? log->old_starts.items[before - 1]
                     : log->old_ends.items[before - 1] + (loc - end);
}

/* Edits at one place belong to one fix, and keep its order. */
static int by_place(const void *left, const void *right) {
    const TextEdit *a = *(const TextEdit *const *)left, *b = *(const TextEdit *const *)right;
    if (a->at.loc != b->at.loc)
        return a->at.loc < b->at.loc ? -1 : 1;
    if (a->at.end != b->at.end)
        return a->at.end < b->at.end ? -1 : 1;
    return COMPARE(a, b);
}

typedef struct {
    const FixedText *from;
    Loc done; /* how much of its text is dealt with */
    Buffer text;
    LineIndex moved;
} Splicer;

/* Copies or drops the old text up to `end`, and notes where its lines start in the new. */
static void advance(Splicer *splicer, Loc end, bool copies) {
    const LineIndex *old = &splicer->from->moved;
    end = MAX(end, splicer->done);
    while (splicer->moved.count < old->count && old->items[splicer->moved.count] <= end) {
        Loc offset = copies ? old->items[splicer->moved.count] - splicer->done : 0;
        vector_push(&splicer->moved, (Loc)splicer->text.size + offset);
    }
    if (copies)
        buffer_add_text(&splicer->text,
                        (Text){splicer->from->source.bytes + splicer->done, end - splicer->done});
    splicer->done = end;
}

/* A line that a fix adds ends as the file's first line does. */
static void add_replacement(Buffer *out, Text text, bool ends_in_crlf) {
    for (size_t i = 0; i < text.size; i++) {
        if (ends_in_crlf && text.bytes[i] == '\n' && !text_ends_with(buffer_text(out), "\r"))
            buffer_add_char(out, '\r');
        buffer_add_char(out, text.bytes[i]);
    }
}

bool draft_edit(const FixedText *from, const Fixes *fixes, FixedText *result, EditLog *log) {
    VECTOR(const TextEdit *) edits = {0};
    for (uint32_t i = 0; i < fixes->count; i++)
        for (uint32_t j = 0; j < fixes->items[i]->edits.count; j++)
            vector_push(&edits, &fixes->items[i]->edits.items[j]);
    if (!edits.count)
        return false;
    vector_sort(&edits, by_place);
    Text old = source_whole(&from->source), rest = old;
    bool ends_in_crlf = text_ends_with(text_split(&rest, '\n'), "\r");
    Splicer splicer = {.from = from};
    *log = (EditLog){0};
    for (uint32_t i = 0; i < edits.count; i++) {
        advance(&splicer, edits.items[i]->at.loc, true);
        vector_push(&log->old_starts, splicer.done);
        vector_push(&log->starts, (Loc)splicer.text.size);
        add_replacement(&splicer.text, text_of(edits.items[i]->text), ends_in_crlf);
        advance(&splicer, edits.items[i]->at.end, false);
        vector_push(&log->old_ends, splicer.done);
        vector_push(&log->ends, (Loc)splicer.text.size);
    }
    advance(&splicer, from->source.size, true);
    vector_free(&edits);

    bool is_usable =
        splicer.text.size <= SOURCE_SIZE_LIMIT && !text_equal(buffer_text(&splicer.text), old);
    *result = (FixedText){.source = source_from_buffer(from->source.name, splicer.text),
                          .moved = splicer.moved,
                          .fixed = from->fixed + fixes->count};
    if (!is_usable) {
        draft_free(result);
        edit_log_free(log);
    }
    return is_usable;
}
