/* The data layout. A back end replaces a module's layout with its own, so the string is changed to
 * the one that it expects, and the module so that nothing moves. */
#include "ir/transform/convert/layout/padding.h"

#include <fnmatch.h>

typedef struct {
    const char *triples;
    Releases releases;
    const char *text, *followers;
} LayoutRow;

static const LayoutRow layout_rows[] = {
#define COMPONENT(...) {__VA_ARGS__},
#define IMPLIED(...)
#include "ir/transform/convert/layout/layouts.def"
};

static const struct {
    const char *triples, *layout;
} implied_layouts[] = {
#define COMPONENT(...)
#define IMPLIED(...) {__VA_ARGS__},
#include "ir/transform/convert/layout/layouts.def"
};

static bool triple_matches(const Module *m, const char *pattern) {
    enum { LONGEST_TRIPLE = 128 };
    Text triple = string_get(m, m->triple);
    Buffer padded = {0};
    /* An architecture may stand alone. */
    buffer_add_text(&padded, triple);
    buffer_add(&padded, text_contains(triple, "-") ? "" : "-");
    bool matches = triple.size <= LONGEST_TRIPLE &&
                   fnmatch(pattern, buffer_string(&padded), FNM_EXTMATCH) == 0;
    buffer_free(&padded);
    return matches;
}

/* The components of a layout string. */
typedef VECTOR(Text) Components;

static Components split_layout(Text layout) {
    Components components = {0};
    for (Text rest = layout; layout.size && rest.bytes;)
        vector_push(&components, text_split(&rest, '-'));
    return components;
}

static StrId join_layout(Module *m, Components *components) {
    Buffer text = {0};
    for (uint32_t i = 0; i < components->count; i++) {
        buffer_add(&text, text.size && components->items[i].size ? "-" : "");
        buffer_add_text(&text, components->items[i]);
    }
    StrId layout = string_intern_copy(m, buffer_text(&text));
    buffer_free(&text);
    vector_free(components);
    return layout;
}

/* What a component is about: `i128`, `p7`, `ni`, `F`. */
static Text subject_of(Text component) {
    bool is_by_size = component.size && strchr("pifv", *component.bytes);
    if (is_by_size || text_starts_with(component, "ni"))
        return text_split(&component, ':');
    return (Text){component.bytes, component.size > 0};
}

static bool starts_with_any(Text component, const char *prefixes) {
    for (Text rest = text_of(prefixes); rest.size;) {
        Text prefix = text_split(&rest, ' ');
        if (component.size >= prefix.size &&
            memcmp(component.bytes, prefix.bytes, prefix.size) == 0)
            return true;
    }
    return false;
}

static void add_component(Components *components, const LayoutRow *row) {
    Text added = text_of(row->text);
    uint32_t place = components->count;
    for (uint32_t i = components->count; i--;) {
        if (text_equal(subject_of(components->items[i]), subject_of(added))) {
            components->items[i] = added;
            return;
        }
        if (starts_with_any(components->items[i], row->followers))
            place = i;
    }
    vector_push(components, added);
    memmove(components->items + place + 1, components->items + place,
            (components->count - 1 - place) * sizeof added);
    components->items[place] = added;
}

/* `layout` as the back end of `release` has it. Of what that adds, only what release `since`
 * lacked, unless that is RELEASE_ANY. */
static StrId layout_for(Module *m, StrId layout, unsigned release, unsigned since) {
    Components components = split_layout(string_get(m, layout));
    for (const LayoutRow *row = layout_rows; row < layout_rows + COUNT_OF(layout_rows); row++) {
        if (!triple_matches(m, row->triples))
            continue;
        bool is_wanted = releases_include(row->releases, release);
        if (is_wanted && (since == RELEASE_ANY || !releases_include(row->releases, since)))
            add_component(&components, row);
        for (uint32_t i = 0; !is_wanted && i < components.count; i++)
            if (text_is(components.items[i], row->text))
                components.items[i].size = 0;
    }
    return join_layout(m, &components);
}

/* Null is all zeros where a layout says nothing, so only `o` has no equivalent. */
static Text without_null_flag(Converter *c, Text pointer) {
    Buffer text = {0};
    bool is_in_flags = true;
    for (size_t i = 0; i < pointer.size; i++) {
        char letter = pointer.bytes[i];
        is_in_flags &= letter >= 'a';
        if (is_in_flags && letter == 'o')
            refuse(c, STEP_NULL_IS_ONES, place_token(c->m->layout_loc));
        else if (is_in_flags && letter == 'z')
            note_change(c, STEP_NULL_IS_ZERO, c->m->layout_loc);
        else
            buffer_add_char(&text, letter);
    }
    StrId kept = string_intern_copy(c->m, buffer_text(&text));
    buffer_free(&text);
    return string_get(c->m, kept);
}

static StrId without_newer_syntax(Converter *c, StrId layout) {
    Components components = split_layout(string_get(c->m, layout));
    for (uint32_t i = 0; i < components.count; i++) {
        Text *component = &components.items[i];
        if (c->applies[STEP_NULL_IS_ZERO] && text_starts_with(*component, "p"))
            *component = without_null_flag(c, *component);
        if (c->applies[STEP_VECTOR_ALIGNMENT] && text_is(*component, "ve")) {
            note_change(c, STEP_VECTOR_ALIGNMENT, c->m->layout_loc);
            component->size = 0;
        }
    }
    return join_layout(c->m, &components);
}

static void convert_implied_layout(Converter *c) {
    Module *m = c->m;
    for (size_t i = 0; i < COUNT_OF(implied_layouts); i++) {
        if (!triple_matches(m, implied_layouts[i].triples))
            continue;
        StrId common = string_intern(m, text_of(implied_layouts[i].layout));
        StrId old = layout_for(m, common, c->from, RELEASE_ANY);
        StrId new = layout_for(m, common, c->to, RELEASE_ANY);
        if (old.id != new.id) {
            measure_under(m, old);
            keep_places_under(c, new);
        }
        return;
    }
}

void convert_layout(Converter *c) {
    Module *m = c->m;
    StrId old = m->layout_string;
    if (c->from == c->to)
        return;
    if (!old.id) {
        convert_implied_layout(c);
        return;
    }
    /* A layout may be older than the release that the file was read as. It then lacks more than the
     * two releases differ in, and is brought up to date only if that would move something. */
    StrId readable = without_newer_syntax(c, old);
    StrId least = layout_for(m, readable, c->to, c->from);
    StrId expected = layout_for(m, readable, c->to, RELEASE_ANY);
    bool has_moved = expected.id != old.id && keep_places_under(c, expected);
    m->layout_string = has_moved ? expected : least;
    if (m->layout_string.id != readable.id)
        note_change(c, STEP_LAYOUT, m->layout_loc);
}
