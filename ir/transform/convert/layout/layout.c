/* The data layout. A back end replaces a module's layout with its own, so the string is changed to
 * the one that it expects, and the module so that nothing moves. */
#include "ir/transform/convert/converter.h"

#include "ir/print/describe.h"
#include "ir/target/target.h"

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

static bool has_component(const Components *components, Text wanted) {
    for (uint32_t i = 0; i < components->count; i++)
        if (text_equal(components->items[i], wanted))
            return true;
    return false;
}

/* The layout of the module's target in each release. It is empty where a release has none. */
typedef struct {
    Components of[RELEASE_NEWEST + 1];
} TargetLayouts;

static TargetLayouts target_layouts(Module *m) {
    TargetLayouts layouts = {0};
    Triple newest = triple_parse(string_get(m, m->triple), RELEASE_NEWEST);
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++) {
        Triple triple = triple_parse(string_get(m, m->triple), release);
        /* The architecture may have had another name then. */
        Buffer text = target_data_layout(triple.arch ? &triple : &newest, release);
        layouts.of[release] =
            split_layout(string_get(m, string_intern_copy(m, buffer_text(&text))));
        buffer_free(&text);
    }
    return layouts;
}

static bool varies_by_release(const TargetLayouts *layouts, Text component) {
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        if (layouts->of[release].count && !has_component(&layouts->of[release], component))
            return true;
    return false;
}

static bool is_in_any_release(const TargetLayouts *layouts, Text component) {
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        if (has_component(&layouts->of[release], component))
            return true;
    return false;
}

/* Adds one component of `model`, in place of one on the same subject, or else before those that
 * follow it there. */
static void add_component(Components *components, const Components *model, uint32_t index) {
    Text added = model->items[index];
    uint32_t position = components->count;
    for (uint32_t i = components->count; i--;) {
        Text subject = subject_of(components->items[i]);
        if (text_equal(subject, subject_of(added))) {
            components->items[i] = added;
            return;
        }
        for (uint32_t later = index + 1; later < model->count; later++)
            if (text_equal(subject, subject_of(model->items[later])))
                position = i;
    }
    vector_push(components, added);
    memmove(components->items + position + 1, components->items + position,
            (components->count - 1 - position) * sizeof added);
    components->items[position] = added;
}

/* `layout` as the back end of `release` has it, in the components that vary by release. */
static StrId layout_for(Module *m, const TargetLayouts *layouts, StrId layout, unsigned release) {
    const Components *model = &layouts->of[release];
    Components components = split_layout(string_get(m, layout));
    for (uint32_t i = 0; i < model->count; i++)
        if (varies_by_release(layouts, model->items[i]))
            add_component(&components, model, i);
    for (uint32_t i = 0; model->count && i < components.count; i++)
        if (!has_component(model, components.items[i]) &&
            is_in_any_release(layouts, components.items[i]))
            components.items[i].size = 0;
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
            refuse(c, STEP_NULL_IS_ONES, range_token(c->m->layout_loc));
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
        Step step = text_is(*component, "ve")           ? STEP_VECTOR_ALIGNMENT
                    : text_starts_with(*component, "F") ? STEP_FUNCTION_ALIGNMENT
                    : text_starts_with(*component, "G") ? STEP_GLOBAL_SPACE
                                                        : STEP_COUNT;
        if (step != STEP_COUNT && c->applies[step]) {
            note_change(c, step, c->m->layout_loc);
            component->size = 0;
        }
    }
    return join_layout(c->m, &components);
}

static void target_layouts_free(TargetLayouts *layouts) {
    for (size_t i = 0; i < COUNT_OF(layouts->of); i++)
        vector_free(&layouts->of[i]);
}

/* Otherwise it was inferred from the triple, for the release that read the text. */
static bool states_layout(const Module *m) {
    return m->layout_string.id && (!m->triple.id || m->layout_loc != m->triple_loc);
}

/* The releases whose back ends would leave this layout as it is. */
static ReleaseSet releases_with(Module *m, const TargetLayouts *layouts, StrId layout) {
    ReleaseSet releases = 0;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        releases |= (ReleaseSet)(layout_for(m, layouts, layout, release).id == layout.id)
                    << release;
    return releases;
}

void find_layout_releases(Converter *c) {
    TargetLayouts layouts = target_layouts(c->m);
    c->layout_releases =
        states_layout(c->m) ? releases_with(c->m, &layouts, c->m->layout_string) : ALL_RELEASES;
    target_layouts_free(&layouts);
}

static Diagnostic *refuse_unstated_layout(Converter *c, TypeId type, Loc loc) {
    return refuse_with(c, range_token(loc),
                       "the module states no data layout, and releases lay out %s differently",
                       describe_type(c->diagnostics, c->m, type));
}

/* More alignment is right for every release that may have written the module, but no offset is. */
static void check_inferred_layout(Converter *c, const TargetLayouts *layouts) {
    Module *m = c->m;
    ReleaseSet own = releases_with(m, layouts, m->layout_string), unseen = ALL_RELEASES & ~own;
    while (unseen && source_may_be_in(c, unseen)) {
        unsigned release = (unsigned)__builtin_ctz(unseen);
        StrId other = layout_for(m, layouts, m->layout_string, release);
        ReleaseSet others = unseen & (releases_with(m, layouts, other) | 1U << release);
        Loc loc;
        TypeId moved = find_moved_type(c, m->layout_string, other, &loc);
        if (moved.id && text_may_be_from(c, others)) {
            ask_for_release(c, refuse_unstated_layout(c, moved, loc), own);
            return;
        }
        unseen &= ~others;
    }
}

/* Without a triple, llc chooses the target. Several targets have raised the alignment of i128, so
 * the module must lie alike under both alignments. */
static void convert_layout_of_any_target(Converter *c) {
    static const char wide[] = "i128:128";
    Module *m = c->m;
    bool is_older = !release_has(c->to, FEATURE_ALIGNED_I128_EVERYWHERE);
    if (!source_may_be_in(c, ALL_RELEASES & ~(1U << c->to)))
        return;
    if (!m->layout_string.id) {
        Loc loc;
        TypeId moved = is_older ? find_moved_type(c, string_intern(m, TEXT("i64:64")),
                                                  string_intern(m, TEXT("i64:64-i128:128")), &loc)
                                : NO_TYPE;
        if (moved.id)
            diagnostic_help(refuse_unstated_layout(c, moved, loc),
                            "add the 'target datalayout' and 'target triple' that it is meant for");
        return;
    }
    Components components = split_layout(string_get(m, m->layout_string));
    bool is_aligned = has_component(&components, text_of(wide));
    for (uint32_t i = 0; i < components.count; i++)
        components.items[i].size *= !text_is(components.items[i], wide);
    if (!is_aligned)
        vector_push(&components, text_of(wide));
    StrId other = join_layout(m, &components);
    if (is_aligned ? is_older : release_has(c->to, FEATURE_X86_WHOLE_I128_ARGUMENT)) {
        keep_offsets_under(c, other);
        commit(c);
        keep_offsets_under(c, m->layout_string);
    }
}

/* Whether the back end of the release lacks a component that other releases have. */
static bool has_foreign_component(const Converter *c, const TargetLayouts *layouts, StrId layout) {
    Components components = split_layout(string_get(c->m, layout));
    bool found = false;
    for (uint32_t i = 0; i < components.count; i++)
        found |= !has_component(&layouts->of[c->to], components.items[i]) &&
                 is_in_any_release(layouts, components.items[i]);
    vector_free(&components);
    return found;
}

void convert_layout(Converter *c) {
    Module *m = c->m;
    StrId old = m->layout_string, readable = without_newer_syntax(c, old);
    TargetLayouts layouts = target_layouts(m);
    StrId expected = old.id ? layout_for(m, &layouts, readable, c->to) : old;
    if (old.id && !states_layout(m))
        check_inferred_layout(c, &layouts);
    bool realigns_vectors = release_has(m->release, FEATURE_PACKED_LANES_ALIGN) !=
                            release_has(c->to, FEATURE_PACKED_LANES_ALIGN);
    bool has_moved = (expected.id != old.id || realigns_vectors) && keep_offsets_under(c, expected);
    /* A layout that is no release's was written by hand, and stays if it can. */
    bool stays = !has_moved && !releases_with(m, &layouts, old) &&
                 !has_foreign_component(c, &layouts, readable);
    target_layouts_free(&layouts);
    m->layout_string = stays ? readable : expected;
    if (m->layout_string.id != readable.id)
        note_change(c, STEP_LAYOUT, m->layout_loc);
    if (!m->triple.id)
        convert_layout_of_any_target(c);
}
