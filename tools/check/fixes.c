/* The engine of --fix.
 *
 * A trial applies all fixes that are not barred, checks the result, and goes on with the fixes that
 * this brings to light. If it ends with new errors, each bars the fixes nearest to it, and the next
 * trial starts from the original. So the number of checks does not depend on the number of fixes.
 * Last, where an error has barred several fixes, a few trials take them back by halves. */
#include "tools/check/fixes.h"

#include "tools/check/blame.h"
#include "tools/report/totals.h"

enum {
    MOST_PASSES = 24,        /* in one trial; beyond that, the fixes are taken to undo each other */
    MOST_NARROW_TRIALS = 6,  /* after which an error is blamed on its whole function */
    MOST_BLAMING_TRIALS = 9, /* and after these, on the whole file */
    MOST_HALVING_TRIALS = 24,
    MOST_CHECKS_TO_HALVE = 64, /* no halving starts after so many checks in all */
};

typedef struct {
    const Checker *checker;
    FixedText original; /* it only borrows the source and its diagnostics */
    Map old_errors;     /* by error_key */
    bool *is_barred;    /* by site */
    uint32_t checks;
} Fixer;

typedef struct {
    FixedText draft; /* the original, until a pass is made */
    EditLog logs[MOST_PASSES];
    uint32_t passes;
    IndexVector sites; /* of the fixes that were applied, sorted */
    VECTOR(NewError) errors;
} Trial;

static Loc origin_of(const Trial *trial, Loc loc) {
    for (uint32_t pass = trial->passes; pass--;)
        loc = edit_log_origin(&trial->logs[pass], loc);
    return loc;
}

static Loc site_of(const Trial *trial, const Fix *fix) {
    return origin_of(trial, fix->edits.items[0].at.loc);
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

/* The diagnostic's fix, if it may be applied. */
static const Fix *usable_fix(const Fixer *fixer, const Trial *trial, const Diagnostic *diagnostic) {
    const Fix *fix = diagnostic_safe_fix(diagnostic);
    if (!fix || fixer->is_barred[site_of(trial, fix)])
        return NULL;
    for (uint32_t i = 0; i < fix->edits.count; i++)
        if (may_lose_comment(&trial->draft.source, &fix->edits.items[i]))
            return NULL;
    return fix;
}

/* Returns false if the fix touches the bytes of an earlier one, and so must wait a pass. */
static bool claim(char *is_claimed, const Fix *fix) {
    const TextEdit *edits = fix->edits.items, *end = edits + fix->edits.count;
    for (const TextEdit *edit = edits; edit < end; edit++)
        if (memchr(is_claimed + edit->at.loc, true, claimed_size(edit)))
            return false;
    for (const TextEdit *edit = edits; edit < end; edit++)
        memset(is_claimed + edit->at.loc, true, claimed_size(edit));
    return true;
}

/* Returns whether it has changed the text. */
static bool run_pass(Fixer *fixer, Trial *trial) {
    Fixes fixes = {0};
    char *is_claimed = memory_zeroed((size_t)trial->draft.source.size + 1, 1);
    for (uint32_t i = 0; i < trial->draft.diagnostics.list.count; i++) {
        const Fix *fix = usable_fix(fixer, trial, &trial->draft.diagnostics.list.items[i]);
        if (fix && claim(is_claimed, fix)) {
            vector_push(&fixes, fix);
            vector_push(&trial->sites, site_of(trial, fix));
        }
    }
    free(is_claimed);
    FixedText next;
    bool has_changed = draft_edit(&trial->draft, &fixes, &next, &trial->logs[trial->passes]);
    vector_free(&fixes);
    if (!has_changed)
        return false;
    if (trial->passes++)
        draft_free(&trial->draft);
    trial->draft = next;
    check_source(fixer->checker, &trial->draft.source, &trial->draft.diagnostics);
    fixer->checks++;
    return true;
}

/* An error is known by its rule, its message and its offset in the original. */
static uint64_t error_key(const Diagnostic *error, Loc origin) {
    enum { HASH_BITS = 32 };
    return (uint64_t)origin << HASH_BITS |
           hash_bytes(error->message, strlen(error->message), error->rule);
}

static void add_error(Trial *trial, const Diagnostic *diagnostic, SourceRange at,
                      BlameScope narrowest) {
    Loc start = origin_of(trial, at.loc);
    Loc end = at.end > at.loc ? origin_of(trial, at.end - 1) + 1 : start;
    NewError error = {error_key(diagnostic, start), range_between(start, end),
                      .narrowest = narrowest};
    for (uint32_t i = 0; i < diagnostic->notes.count; i++)
        vector_push(&error.notes, origin_of(trial, diagnostic->notes.items[i].at.loc));
    vector_push(&trial->errors, error);
}

/* A fix that is still due after the last pass counts as an error, and so does a construct that
 * needs a newer release than the original does. */
static void find_new_errors(const Fixer *fixer, Trial *trial) {
    for (uint32_t i = 0; trial->passes && i < trial->draft.diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &trial->draft.diagnostics.list.items[i];
        const Fix *due = trial->passes == MOST_PASSES ? usable_fix(fixer, trial, diagnostic) : NULL;
        if (due)
            add_error(trial, diagnostic, due->edits.items[0].at, BLAME_LINE);
        else if (diagnostic->severity == SEVERITY_ERROR &&
                 !map_get(&fixer->old_errors,
                          error_key(diagnostic, origin_of(trial, diagnostic->at.loc))))
            add_error(trial, diagnostic, diagnostic->at, BLAME_PLACE);
    }
    const Requirement *needed = &trial->draft.diagnostics.requirement;
    if (needed->release > fixer->original.diagnostics.requirement.release)
        add_error(trial,
                  &(Diagnostic){.rule = release_rule(needed->release), .message = needed->what},
                  needed->at, BLAME_PLACE);
}

static int by_offset(const void *left, const void *right) {
    Loc a = *(const Loc *)left, b = *(const Loc *)right;
    return COMPARE(a, b);
}

static void sort_offsets(IndexVector *offsets) {
    vector_sort(offsets, by_offset);
}

static Trial run_trial(Fixer *fixer) {
    Trial trial = {.draft = fixer->original};
    while (trial.passes < MOST_PASSES && run_pass(fixer, &trial))
        continue;
    sort_offsets(&trial.sites);
    find_new_errors(fixer, &trial);
    return trial;
}

/* Moves the text to `best` if it is changed and has no new error, and frees all else. */
static void finish_trial(Trial *trial, FixedText *best) {
    if (trial->passes && !trial->errors.count) {
        draft_free(best);
        *best = trial->draft;
    } else if (trial->passes) {
        draft_free(&trial->draft);
    }
    for (uint32_t i = 0; i < trial->passes; i++)
        edit_log_free(&trial->logs[i]);
    for (uint32_t i = 0; i < trial->errors.count; i++)
        vector_free(&trial->errors.items[i].notes);
    vector_free(&trial->errors);
    vector_free(&trial->sites);
}

static bool blame_within(Blame *blame, const Trial *trial, BlameScope narrowest,
                         BlameScope widest) {
    bool is_blamed = false;
    for (uint32_t i = 0; i < trial->errors.count; i++) {
        NewError error = trial->errors.items[i];
        error.narrowest = MAX(error.narrowest, narrowest);
        is_blamed |= blame_error(blame, &error, &trial->sites, widest);
    }
    return is_blamed;
}

/* A wide range would hide whether the narrow ones within it are right, so it waits for them. */
static void blame_errors(Blame *blame, const Trial *trial, int trials) {
    if (trials < MOST_NARROW_TRIALS && blame_within(blame, trial, BLAME_PLACE, BLAME_RELATED))
        return;
    if (trials < MOST_BLAMING_TRIALS && blame_within(blame, trial, BLAME_ENTITY, BLAME_ENTITY))
        return;
    blame_file(blame);
}

/* Bars fixes until a trial has no new error, as one with the whole file blamed cannot have. Returns
 * the sites that are barred only along with others. */
static IndexVector bar_harmful(Fixer *fixer, const IndexVector *first_sites, FixedText *best) {
    Blame blame = {.source = &fixer->original.source};
    IndexVector doubtful = {0};
    for (int trials = 1;; trials++) {
        Trial trial = run_trial(fixer);
        bool is_clean = !trial.errors.count;
        if (!is_clean)
            blame_errors(&blame, &trial, trials);
        finish_trial(&trial, best);
        if (is_clean)
            break;
        memset(fixer->is_barred, false, (size_t)blame.source->size + 1);
        doubtful.count = 0;
        blame_mark(&blame, first_sites, fixer->is_barred, &doubtful);
    }
    blame_free(&blame);
    return doubtful;
}

static void set_barred(Fixer *fixer, const IndexVector *sites, Span part, bool is_barred) {
    for (uint32_t i = 0; i < part.count; i++)
        fixer->is_barred[sites->items[part.first + i]] = is_barred;
}

/* The largest parts are tried first, so that few fixes stay barred when the trials run out. */
static void admit_by_halves(Fixer *fixer, const IndexVector *doubtful, FixedText *best) {
    Span parts[2 * MOST_HALVING_TRIALS + 2] = {
        {0, doubtful->count / 2}, {doubtful->count / 2, doubtful->count - doubtful->count / 2}};
    uint32_t count = 2;
    for (uint32_t i = 0; i < MIN(count, MOST_HALVING_TRIALS); i++) {
        Span part = parts[i];
        if (!part.count || fixer->checks >= MOST_CHECKS_TO_HALVE)
            continue;
        set_barred(fixer, doubtful, part, false);
        Trial trial = run_trial(fixer);
        bool is_clean = !trial.errors.count;
        finish_trial(&trial, best);
        set_barred(fixer, doubtful, part, !is_clean);
        if (!is_clean && part.count > 1) {
            parts[count++] = (Span){part.first, part.count / 2};
            parts[count++] = (Span){part.first + part.count / 2, part.count - part.count / 2};
        }
    }
}

uint32_t fixes_count(const Diagnostics *diagnostics) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        count += diagnostic_safe_fix(&diagnostics->list.items[i]) != NULL;
    return count;
}

bool fixes_apply(const Checker *checker, const Source *source, const Diagnostics *diagnostics,
                 FixedText *result) {
    if (!fixes_count(diagnostics))
        return false;
    Fixer fixer = {checker,
                   {*source, *diagnostics, .moved = line_index_build(source)},
                   .is_barred = memory_zeroed((size_t)source->size + 1, sizeof(bool))};
    IndexVector first_sites = {0};
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        const Fix *fix = diagnostic_safe_fix(diagnostic);
        if (fix)
            vector_push(&first_sites, fix->edits.items[0].at.loc);
        if (diagnostic->severity == SEVERITY_ERROR)
            *map_at(&fixer.old_errors, error_key(diagnostic, diagnostic->at.loc)) = true;
    }
    sort_offsets(&first_sites);

    *result = (FixedText){0};
    IndexVector doubtful = bar_harmful(&fixer, &first_sites, result);
    admit_by_halves(&fixer, &doubtful, result);
    vector_free(&doubtful);
    vector_free(&first_sites);
    vector_free(&fixer.original.moved);
    map_free(&fixer.old_errors);
    free(fixer.is_barred);
    return result->fixed;
}
