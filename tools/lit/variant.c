/* Builds variants of a test, and maps diagnostics in them back to it. */
#include "tools/lit/variant.h"

#include "ir/support/hash.h"

Variant variant_of_test(const Source *test) {
    return (Variant){source_from_text(test->name, source_whole(test)), line_index_build(test),
                     .first_line = 1};
}

static Loc line_start(const Variant *variant, uint32_t line) {
    return line <= variant->lines.count ? variant->lines.items[line - 1] : variant->source.size;
}

Variant variant_of_lines(const Variant *from, uint32_t first, uint32_t end) {
    Loc start = line_start(from, first);
    Text text = {from->source.bytes + start, line_start(from, end) - start};
    Variant variant = {source_from_text(from->source.name, text), .start = from->start + start,
                       .first_line = from->first_line + first - 1};
    variant.lines = line_index_build(&variant.source);
    for (uint32_t i = 0; !variant_is_slice(from) && i < variant.lines.count; i++)
        vector_push(&variant.origins, variant_origin(from, first + i));
    return variant;
}

void variant_free(Variant *variant) {
    source_free(&variant->source);
    vector_free(&variant->lines);
    vector_free(&variant->origins);
}

uint32_t variant_line_count(const Variant *variant) {
    return variant->lines.count - (vector_last(&variant->lines) == variant->source.size);
}

Text variant_line(const Variant *variant, uint32_t line) {
    Text text = line_index_text(&variant->lines, &variant->source, line);
    text.size -= text_ends_with(text, "\n");
    return text;
}

uint32_t variant_origin(const Variant *variant, uint32_t line) {
    if (variant_is_slice(variant))
        return variant->first_line + line - 1;
    return variant->origins.items[MIN(line, variant->origins.count) - 1];
}

void variant_add_line(VariantBuilder *builder, Text text, uint32_t origin) {
    do {
        buffer_add_text(&builder->text, text_split(&text, '\n'));
        buffer_add_char(&builder->text, '\n');
        vector_push(&builder->origins, origin);
    } while (text.bytes);
}

Variant variant_finish(VariantBuilder *builder, const char *name) {
    Variant variant = {source_from_buffer(name, builder->text), .origins = builder->origins,
                       .first_line = 1};
    variant.lines = line_index_build(&variant.source);
    return variant;
}

/* How many bytes a line of a variant shares with its origin, at the front and then at the back. */
typedef struct {
    uint32_t head, tail;
} Shared;

typedef struct {
    const Variant *variant, *test;
    Map known; /* by line, a place in `shared` from 1 */
    VECTOR(Shared) shared;
} Mapper;

static Shared find_shared(Mapper *mapper, uint32_t line, Text now, Text before) {
    uint32_t *known = map_at(&mapper->known, line);
    if (*known)
        return mapper->shared.items[*known - 1];
    size_t shorter = MIN(now.size, before.size);
    Shared shared = {0};
    /* The back goes first, since tests mostly strip a marker from the front. */
    while (shared.tail < shorter &&
           now.bytes[now.size - 1 - shared.tail] == before.bytes[before.size - 1 - shared.tail])
        shared.tail++;
    while (shared.head + shared.tail < shorter &&
           now.bytes[shared.head] == before.bytes[shared.head])
        shared.head++;
    vector_push(&mapper->shared, shared);
    *known = mapper->shared.count;
    return shared;
}

/* Returns whether the place lies in text that the test has too. */
static bool map_place(Mapper *mapper, SourceRange *at) {
    if (variant_is_slice(mapper->variant)) {
        *at = range_between(at->loc + mapper->variant->start, at->end + mapper->variant->start);
        return true;
    }
    Position position = line_index_position(&mapper->variant->lines, at->loc);
    uint32_t origin = variant_origin(mapper->variant, position.line);
    Text now = variant_line(mapper->variant, position.line),
         before = variant_line(mapper->test, origin);
    Shared shared = find_shared(mapper, position.line, now, before);
    Loc start = position.column - 1, wanted_end = start + (at->end - at->loc);
    Loc end = MIN(wanted_end, (Loc)now.size);
    Loc tail_now = (Loc)now.size - shared.tail, tail_before = (Loc)before.size - shared.tail;
    Loc new_start = start >= tail_now ? tail_before + (start - tail_now) : MIN(start, shared.head);
    Loc new_end = end >= tail_now ? tail_before + (end - tail_now) : tail_before;
    if (end <= shared.head && start < tail_now)
        new_end = end;
    Loc base = line_start(mapper->test, origin);
    *at = range_between(base + new_start, base + new_end);
    return end == wanted_end && (start >= tail_now || end <= shared.head);
}

static void map_fixes(Mapper *mapper, Diagnostic *diagnostic) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < diagnostic->fixes.count; i++) {
        Fix *fix = &diagnostic->fixes.items[i];
        bool is_exact = true;
        for (uint32_t j = 0; j < fix->edits.count; j++) {
            TextEdit *edit = &fix->edits.items[j];
            /* A new line has no counterpart in the test, and sed would rewrite it too. */
            is_exact &= map_place(mapper, &edit->at) &&
                        (variant_is_slice(mapper->variant) || !strchr(edit->text, '\n'));
        }
        if (is_exact)
            diagnostic->fixes.items[kept++] = *fix;
        else
            fix_free(fix);
    }
    diagnostic->fixes.count = kept;
}

void variant_map_diagnostics(const Variant *variant, const Variant *test,
                             Diagnostics *diagnostics) {
    Mapper mapper = {variant, .test = test};
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *diagnostic = &diagnostics->list.items[i];
        map_place(&mapper, &diagnostic->at);
        for (uint32_t j = 0; j < diagnostic->notes.count; j++)
            map_place(&mapper, &diagnostic->notes.items[j].at);
        map_fixes(&mapper, diagnostic);
    }
    map_free(&mapper.known);
    vector_free(&mapper.shared);
}
