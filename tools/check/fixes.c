/* The engine of --fix.
 *
 * It works in rounds. A round tries all fixes at once and checks the result. If that has a new
 * error, the fixes are halved until those that are harmless stand apart. Each round depends on its
 * text alone, and the last one changes nothing: so neither does a second run. */
#include "tools/check/fixes.h"

#include "ir/support/hash.h"
#include "tools/report/totals.h"

#include <sys/param.h>

enum {
    MOST_ROUNDS = 100,   /* beyond which the fixes are taken to undo each other */
    MOST_FOLLOW_UPS = 8, /* of fixes for the errors that a fix brings to light */
    /* A round checks no more text than this, unless the file is so large that it allows too few
     * trials. That keeps the cost linear where most fixes are harmful. */
    ROUND_BYTES = 16 * 1024 * 1024,
    LEAST_TRIALS = 16,
};

typedef VECTOR(const Fix *) Fixes;

void draft_free(Draft *draft) {
    source_free(&draft->source);
    diagnostics_free(&draft->findings);
    vector_free(&draft->moved);
}

static size_t count_comment_marks(Text text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.bytes[i] == ';' || text_starts_with(text_drop(text, i), "/*");
    return count;
}

/* A colour code has a semicolon that starts no comment. */
static bool may_lose_comment(const Source *source, const TextEdit *edit) {
    Text removed = {source->bytes + edit->at.loc, edit->at.end - edit->at.loc};
    bool is_colour_code = text_starts_with(removed, "\033[") && !text_contains(removed, " ");
    return !is_colour_code &&
           count_comment_marks(removed) > count_comment_marks(text_of(edit->text));
}

/* An insertion claims the byte after it, so that two never meet at one place. */
static size_t claimed_size(const TextEdit *edit) {
    return MAX(1, edit->at.end - edit->at.loc);
}

/* Adds the finding's fix, unless it touches the bytes of an earlier one: then it waits its round.
 */
static void offer(Fixes *fixes, char *is_claimed, const Source *source, const Diagnostic *finding) {
    const Fix *fix = finding_sure_fix(finding);
    if (!fix)
        return;
    const TextEdit *edits = fix->edits.items, *end = edits + fix->edits.count;
    for (const TextEdit *edit = edits; edit < end; edit++)
        if (memchr(is_claimed + edit->at.loc, true, claimed_size(edit)) ||
            may_lose_comment(source, edit))
            return;
    for (const TextEdit *edit = edits; edit < end; edit++)
        memset(is_claimed + edit->at.loc, true, claimed_size(edit));
    vector_push(fixes, fix);
}

/* Of the findings whose numbers are given, or with NULL of all. */
static Fixes gather_fixes(const Draft *draft, const IndexVector *only) {
    Fixes fixes = {0};
    char *is_claimed = memory_zeroed((size_t)draft->source.size + 1, 1);
    for (uint32_t i = 0; i < (only ? only->count : draft->findings.list.count); i++)
        offer(&fixes, is_claimed, &draft->source,
              &draft->findings.list.items[only ? only->items[i] : i]);
    free(is_claimed);
    return fixes;
}

/* Edits at one place belong to one fix, and keep its order. */
static int by_place(const void *left, const void *right) {
    const TextEdit *a = *(const TextEdit *const *)left, *b = *(const TextEdit *const *)right;
    if (a->at.loc != b->at.loc)
        return a->at.loc < b->at.loc ? -1 : 1;
    if (a->at.end != b->at.end)
        return a->at.end < b->at.end ? -1 : 1;
    return (a > b) - (a < b);
}

typedef struct {
    const Draft *from;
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

/* Returns false, with nothing to free, if the text would stay as it is or pass the limit. */
static bool splice(const Review *review, const Draft *from, const Fixes *fixes, Draft *result) {
    VECTOR(const TextEdit *) edits = {0};
    for (uint32_t i = 0; i < fixes->count; i++)
        for (uint32_t j = 0; j < fixes->items[i]->edits.count; j++)
            vector_push(&edits, &fixes->items[i]->edits.items[j]);
    if (!edits.count)
        return false;
    qsort(edits.items, edits.count, sizeof *edits.items, by_place);
    Text old = source_whole(&from->source), rest = old;
    bool ends_in_crlf = text_ends_with(text_split(&rest, '\n'), "\r");
    Splicer splicer = {.from = from};
    for (uint32_t i = 0; i < edits.count; i++) {
        advance(&splicer, edits.items[i]->at.loc, true);
        add_replacement(&splicer.text, text_of(edits.items[i]->text), ends_in_crlf);
        advance(&splicer, edits.items[i]->at.end, false);
    }
    advance(&splicer, from->source.size, true);
    vector_free(&edits);

    bool is_usable =
        splicer.text.size <= SOURCE_SIZE_LIMIT && !text_equal(buffer_text(&splicer.text), old);
    *result = (Draft){.source = source_from_buffer(from->source.name, splicer.text),
                      .moved = splicer.moved,
                      .fixed = from->fixed + fixes->count};
    if (is_usable)
        review_source(review, &result->source, &result->findings);
    else
        draft_free(result);
    return is_usable;
}

/* An error is known by its rule, its message and its line in the original. */
static uint64_t error_key(const Draft *draft, const Diagnostic *error) {
    enum { HASH_BITS = 32 };
    uint64_t line = line_index_position(&draft->moved, error->at.loc).line;
    return line << HASH_BITS | hash_bytes(error->message, strlen(error->message), error->rule);
}

/* The numbers of the errors of `after` that `before` lacks. */
static IndexVector find_new_errors(const Draft *before, const Draft *after) {
    Map known = {0};
    IndexVector fresh = {0};
    for (uint32_t i = 0; i < before->findings.list.count; i++)
        if (before->findings.list.items[i].severity == SEVERITY_ERROR)
            ++*map_at(&known, error_key(before, &before->findings.list.items[i]));
    for (uint32_t i = 0; i < after->findings.list.count; i++) {
        if (after->findings.list.items[i].severity != SEVERITY_ERROR)
            continue;
        uint32_t *left = map_at(&known, error_key(after, &after->findings.list.items[i]));
        if (*left)
            --*left;
        else
            vector_push(&fresh, i);
    }
    map_free(&known);
    return fresh;
}

/* A fix may uncover a further mistake, as on a line that did not parse before. It is harmless if
 * that one can be fixed in turn. */
static bool try_fixes(const Review *review, const Draft *base, const Fixes *fixes, Draft *result) {
    bool has_result = splice(review, base, fixes, result);
    for (int step = 0; has_result; step++) {
        IndexVector fresh = find_new_errors(base, result);
        if (!fresh.count && !text_equal(source_whole(&base->source), source_whole(&result->source)))
            return true;
        Draft last = *result;
        Fixes further = gather_fixes(&last, &fresh);
        has_result = step < MOST_FOLLOW_UPS && splice(review, &last, &further, result);
        vector_free(&fresh);
        vector_free(&further);
        draft_free(&last);
    }
    return false;
}

typedef struct {
    const Review *review;
    const Draft *base;
    Fixes accepted;
    Draft best; /* with the accepted fixes, if there is one */
    uint32_t trials_left;
} Round;

static void accept_harmless(Round *round, const Fix **fixes, uint32_t count) {
    if (!count || !round->trials_left)
        return;
    round->trials_left--;
    (void)vector_append(&round->accepted, fixes, count);
    Draft result;
    if (try_fixes(round->review, round->base, &round->accepted, &result)) {
        draft_free(&round->best);
        round->best = result;
        return;
    }
    round->accepted.count -= count;
    if (count > 1) {
        accept_harmless(round, fixes, count / 2);
        accept_harmless(round, fixes + count / 2, count - count / 2);
    }
}

static bool run_round(const Review *review, const Draft *base, Draft *result) {
    Round round = {review, base,
                   .trials_left = MAX(LEAST_TRIALS, ROUND_BYTES / (base->source.size + 1))};
    Fixes fixes = gather_fixes(base, NULL);
    accept_harmless(&round, fixes.items, fixes.count);
    bool has_result = round.accepted.count;
    *result = round.best;
    vector_free(&fixes);
    vector_free(&round.accepted);
    return has_result;
}

bool fixes_apply(const Review *review, const Source *source, const Diagnostics *findings,
                 Draft *result) {
    if (!findings->list.count)
        return false;
    /* It only borrows the source and its findings. */
    Draft original = {*source, *findings, .moved = line_index_build(source)};
    bool has_result = run_round(review, &original, result);
    vector_free(&original.moved);
    for (int round = 1; has_result && round < MOST_ROUNDS; round++) {
        Draft next;
        if (!run_round(review, result, &next))
            return true;
        draft_free(result);
        *result = next;
    }
    draft_free(result);
    return false;
}
