/* What the text shows about the release that wrote it. The module's own release says only how the
 * text was read: most texts are read by several. */
#include "ir/transform/convert/converter.h"

static bool release_reads_source(Converter *c, unsigned release) {
    if (!release_set_has(c->tried, release) && c->reads(c->m->source, release))
        c->readers |= 1U << release;
    c->tried |= 1U << release;
    return release_set_has(c->readers, release);
}

/* The releases that read a text are neighbours, so the one nearest to the module's own decides. */
static bool some_release_reads_source(Converter *c, ReleaseSet releases) {
    unsigned own = c->m->release;
    ReleaseSet older = releases & ((1U << own) - 1), newer = releases & ~older;
    unsigned highest_bit = sizeof older * CHAR_BIT - 1;
    return release_set_has(releases, own) ||
           (older && release_reads_source(c, highest_bit - (unsigned)__builtin_clz(older))) ||
           (newer && release_reads_source(c, (unsigned)__builtin_ctz(newer)));
}

bool text_may_be_from(Converter *c, ReleaseSet releases) {
    releases &= ALL_RELEASES;
    if (c->m->release_origin == RELEASE_NAMED)
        return source_may_be_in(c, releases);
    /* A data layout that was copied into a newer text shows nothing. */
    if (some_release_reads_source(c, c->layout_releases))
        releases &= c->layout_releases;
    return some_release_reads_source(c, releases);
}

bool step_fits_text(Converter *c, Step step) {
    return c->applies[step] && text_may_be_from(c, release_set_of(step_releases(step)));
}

ReleaseSet alike_releases(const Converter *c, Releases releases) {
    ReleaseSet set = release_set_of(releases);
    return target_has(c, releases) ? set : ALL_RELEASES & ~set;
}

void ask_for_release(Converter *c, Diagnostic *error, ReleaseSet convertible) {
    if (text_may_be_from(c, convertible))
        diagnostic_help(error, "the file does not show which release wrote it; name that with "
                               "--llvm");
}

/* The first `word` at or after `*from` that is not in a comment. */
static bool find_in_source(const Source *source, const char *word, Loc *from) {
    for (Text rest = text_drop(source_whole(source), *from); rest.size;) {
        Text before = text_before(rest, word);
        if (before.size == rest.size)
            return false;
        const char *newline = system_memrchr(before.bytes, '\n', before.size);
        Text line = text_drop(before, newline ? (size_t)(newline + 1 - before.bytes) : 0);
        rest = text_drop(rest, before.size);
        if (!text_contains(line, ";")) {
            *from = (Loc)(rest.bytes - source->bytes);
            return true;
        }
        text_split(&rest, '\n');
    }
    return false;
}

/* The parser upgrades these older forms, and the steps restore them. */
static const char *const newer_spellings[STEP_COUNT] = {
    [STEP_SPLAT] = "splat (",
    [STEP_IDLE_FREEZE] = "freeze",
    [STEP_POISON] = "poison",
    [STEP_MEMORY] = "memory(",
    [STEP_NOCAPTURE] = "captures(",
    [STEP_RECORD] = "#dbg_",
    [STEP_AMDHSA_FLAG] = "\"amdhsa_code_object_version\"",
    [STEP_NVVM_RESULT_ALIGN] = "alignstack",
    [STEP_NVVM_ALIGN] = "alignstack",
    [STEP_NVVM_KERNEL] = "ptx_kernel",
    [STEP_NVVM_BOUNDS] = "\"nvvm.",
    [STEP_NVVM_GRID_CONSTANT] = "\"nvvm.grid_constant\"",
};

bool step_restores_source(Converter *c, Step step) {
    const StepInfo *info = &step_table[step];
    Loc loc = 0;
    if (newer_spellings[step])
        return !find_in_source(c->m->source, newer_spellings[step], &loc);
    if (info->action != ACTION_REWRITTEN || !info->intrinsic || info->table == TABLE_SIGNATURE)
        return step == STEP_BRANCH_PROTECTION && step_applies(step, c->m->release);
    unsigned first = step_releases(step).first;
    return first > c->to && (first > c->m->release || release_reads_source(c, first - 1));
}

/* The next `@llvm.*` that the text declares, without the `@`. */
static bool next_declared_intrinsic(const Source *source, Loc *loc, Text *name) {
    while (find_in_source(source, "declare ", loc)) {
        const char *at = source->bytes + (*loc)++;
        at += strcspn(at, "@\n");
        if (*at != '@')
            continue;
        *name = (Text){at + 1, strcspn(at + 1, "(\n")};
        if (text_starts_with(*name, "llvm.") && !text_starts_with(*name, "llvm.dbg."))
            return true;
    }
    return false;
}

IndexVector find_upgraded_intrinsics(const Module *m) {
    IndexVector declarations = {0};
    Text name;
    for (Loc loc = 0; next_declared_intrinsic(m->source, &loc, &name);)
        if (!global_find(m, name).id)
            vector_push(&declarations, loc - 1);
    return declarations;
}

void note_upgrades(Converter *c, const IndexVector *declarations) {
    for (uint32_t i = 0; i < declarations->count; i++) {
        Text name;
        Loc loc = declarations->items[i];
        if (next_declared_intrinsic(c->m->source, &loc, &name) && !global_find(c->m, name).id)
            note_change(c, STEP_UPGRADED_INTRINSIC, loc);
    }
}
