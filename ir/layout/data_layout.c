#include "ir/module.h"

/* One component, split at its colons. Each reader returns what it expected, or NULL if all is well.
 */
enum { MOST_FIELDS = 5, MOST_SIZE = (1 << 24) - 1 };

typedef struct {
    Module *m;
    Diagnostics *diagnostics;
    Loc loc;
    Text text; /* after the letter */
    Text fields[MOST_FIELDS];
    uint32_t count;
} Component;

static const char *const wanted_size = "a size from 1 to 16777215 bits";
static const char *const wanted_align =
    "an alignment in bits that is 8 times a power of two, below 65536";
static const char *const wanted_space = "an address space from 0 to 16777215";

static bool read_size(Text text, uint32_t *bits) {
    uint64_t number;
    bool fits = text_to_number(text, MOST_SIZE, &number) && number;
    *bits = (uint32_t)number;
    return fits;
}

static bool read_space(Text text, uint32_t *space) {
    uint64_t number;
    bool fits = text_to_number(text, TYPE_MAX_ADDRESS_SPACE, &number);
    *space = fits ? (uint32_t)number : 0;
    return fits;
}

static bool read_align(Text text, bool may_be_zero, Align *align) {
    uint64_t bits;
    if (!text_to_number(text, UINT16_MAX, &bits) || (!bits && !may_be_zero) || bits % 8 ||
        bits & (bits - 1))
        return false;
    *align = align_from_bytes(bits ? bits / 8 : 1);
    return true;
}

static const char *read_aligns(const Component *c, uint32_t first, bool may_be_zero, Align *abi,
                               Align *preferred) {
    if (!read_align(c->fields[first], may_be_zero, abi))
        return wanted_align;
    *preferred = *abi;
    if (first + 1 < c->count && !read_align(c->fields[first + 1], false, preferred))
        return wanted_align;
    return *preferred < *abi ? "a preferred alignment no less than the ABI alignment" : NULL;
}

/* The list is ordered by size. */
static void set_scalar(ScalarLayouts *list, ScalarLayout entry) {
    uint32_t at = 0;
    while (at < list->count && list->items[at].bits < entry.bits)
        at++;
    if (at == list->count || list->items[at].bits != entry.bits) {
        vector_push(list, entry);
        memmove(list->items + at + 1, list->items + at, (list->count - at - 1) * sizeof entry);
    }
    list->items[at] = entry;
}

static const char *read_scalar(const Component *c, ScalarLayouts *list) {
    ScalarLayout entry;
    if (c->count < 2 || c->count > 3)
        return "SIZE:ABI or SIZE:ABI:PREFERRED after the letter";
    if (!read_size(c->fields[0], &entry.bits))
        return wanted_size;
    const char *fault = read_aligns(c, 1, false, &entry.abi_align, &entry.preferred_align);
    if (!fault && list == &c->m->layout.integers && entry.bits == 8 && entry.abi_align != 1)
        fault = "i8 to be aligned to 8 bits";
    if (!fault)
        set_scalar(list, entry);
    return fault;
}

static const char *read_aggregate(const Component *c) {
    uint64_t size;
    DataLayout *layout = &c->m->layout;
    if (c->count < 2 || c->count > 3 ||
        (c->fields[0].size && !text_to_number(c->fields[0], 0, &size)))
        return "a:ABI or a:ABI:PREFERRED";
    return read_aligns(c, 1, true, &layout->aggregate_abi_align,
                       &layout->aggregate_preferred_align);
}

static PointerLayout *pointer_entry(DataLayout *layout, uint32_t space) {
    PointerLayout found = *data_layout_pointer(layout, space);
    if (found.address_space != space) {
        found.address_space = space;
        found.name = (StrId){0};
        vector_push(&layout->pointers, found);
    }
    return (PointerLayout *)data_layout_pointer(layout, space);
}

static const char *read_space_name(const Component *c, Text text, PointerLayout *entry) {
    if (!text_consume(&text, "(") || !text_ends_with(text, ")") || text.size < 2)
        return "an address space, and then at most a name in parentheses";
    text.size--;
    if (text_is_among(text, "P G A"))
        return "a name other than P, G and A";
    dialect_require(c->m->dialect, FEATURE_LAYOUT_POINTER_FLAGS, c->diagnostics,
                    place_token(c->loc));
    entry->name = string_intern(c->m, text);
    const DataLayout *layout = &c->m->layout;
    for (uint32_t i = 0; i < layout->pointers.count; i++)
        if (layout->pointers.items[i].name.id == entry->name.id &&
            layout->pointers.items[i].address_space != entry->address_space)
            return "a name that no other address space has";
    return NULL;
}

/* The flags, number and name between the `p` and the first colon. */
static const char *read_pointer_head(const Component *c, PointerLayout *entry) {
    Text head = c->fields[0];
    unsigned null_flags = 0;
    for (;;) {
        if (text_consume(&head, "u") || text_consume(&head, "e"))
            entry->non_integral = true;
        else if (text_consume(&head, "z") || text_consume(&head, "o"))
            null_flags++;
        else
            break;
    }
    if (null_flags > 1)
        return "at most one of the flags 'z' and 'o'";
    if (null_flags || entry->non_integral)
        dialect_require(c->m->dialect,
                        null_flags ? FEATURE_LAYOUT_NULL_FLAG : FEATURE_LAYOUT_POINTER_FLAGS,
                        c->diagnostics, place_token(c->loc));
    uint64_t space = 0;
    if (head.size && *head.bytes != '(' && !text_take_number(&head, TYPE_MAX_ADDRESS_SPACE, &space))
        return wanted_space;
    entry->address_space = (uint32_t)space;
    if (entry->non_integral && !space)
        return "the flags 'u' and 'e' only on an address space other than 0";
    return head.size ? read_space_name(c, head, entry) : NULL;
}

static const char *read_pointer(const Component *c) {
    PointerLayout entry = {0};
    if (c->count < 3 || c->count > MOST_FIELDS)
        return "p[SPACE]:SIZE:ABI[:PREFERRED[:INDEX]]";
    const char *fault = read_pointer_head(c, &entry);
    if (fault || (fault = read_aligns(c, 2, false, &entry.abi_align, &entry.preferred_align)))
        return fault;
    if (!read_size(c->fields[1], &entry.bits) ||
        !read_size(c->fields[c->count == MOST_FIELDS ? 4 : 1], &entry.index_bits))
        return wanted_size;
    if (entry.index_bits > entry.bits)
        return "an index no wider than the pointer";
    PointerLayout *slot = pointer_entry(&c->m->layout, entry.address_space);
    entry.non_integral |= slot->non_integral;
    *slot = entry;
    return NULL;
}

static const char *read_non_integral(const Component *c, Text rest) {
    if (!text_consume(&rest, ":"))
        return "ni:SPACE[:SPACE...]";
    while (rest.bytes) {
        uint32_t space;
        if (!read_space(text_split(&rest, ':'), &space) || !space)
            return "an address space from 1 to 16777215";
        pointer_entry(&c->m->layout, space)->non_integral = true;
    }
    return NULL;
}

static const char *read_native(const Component *c) {
    Text rest = c->text;
    if (text_consume(&rest, "i"))
        return read_non_integral(c, rest);
    for (uint32_t bits; rest.bytes;)
        if (!read_size(text_split(&rest, ':'), &bits))
            return wanted_size;
    return NULL;
}

static const char *read_component(Component *c, char letter) {
    DataLayout *layout = &c->m->layout;
    Align unused;
    switch (letter) {
    case 'e':
    case 'E':
        return c->text.size ? "'e' or 'E' alone" : NULL;
    case 'i':
        return read_scalar(c, &layout->integers);
    case 'f':
        return read_scalar(c, &layout->floats);
    case 'v':
        if (!text_is(c->text, "e"))
            return read_scalar(c, &layout->vectors);
        layout->vectors_align_like_elements = dialect_require(
            c->m->dialect, FEATURE_LAYOUT_VECTOR_ELEMENT, c->diagnostics, place_token(c->loc));
        return NULL;
    case 'a':
        return read_aggregate(c);
    case 'p':
        return read_pointer(c);
    case 'n':
        return read_native(c);
    case 's': /* obsolete, and ignored */
        return NULL;
    case 'S':
        return read_align(c->text, true, &unused) ? NULL : wanted_align;
    case 'F':
        if (!text_consume(&c->text, "i") && !text_consume(&c->text, "n"))
            return "'Fi' or 'Fn', and an alignment";
        return read_align(c->text, false, &unused) ? NULL : wanted_align;
    case 'P':
        return read_space(c->text, &layout->program_space) ? NULL : wanted_space;
    case 'A':
        return read_space(c->text, &layout->alloca_space) ? NULL : wanted_space;
    case 'G':
        return read_space(c->text, &layout->global_space) ? NULL : wanted_space;
    case 'm':
        return text_is_among(c->text, ":e :l :m :o :x :w :a") ? NULL
                                                              : "m: and one of e, l, m, o, x, w, a";
    default:
        return "a component that starts with one of e, E, S, P, G, A, p, i, v, f, a, F, m, n";
    }
}

static void set_defaults(DataLayout *layout) {
    static const ScalarLayout integers[] = {{8, 1, 1}, {16, 2, 2}, {32, 3, 3}, {64, 3, 4}};
    static const ScalarLayout floats[] = {{16, 2, 2}, {32, 3, 3}, {64, 4, 4}, {128, 5, 5}};
    (void)vector_append(&layout->integers, integers, (uint32_t)COUNT_OF(integers));
    (void)vector_append(&layout->floats, floats, (uint32_t)COUNT_OF(floats));
    (void)vector_append(&layout->vectors, floats + 2, 2);
    vector_push(
        &layout->pointers,
        (PointerLayout){.bits = 64, .index_bits = 64, .abi_align = 4, .preferred_align = 4});
    layout->aggregate_abi_align = 1;
    layout->aggregate_preferred_align = 4;
}

void data_layout_parse(Module *m, Text text, Loc loc, Diagnostics *diagnostics) {
    set_defaults(&m->layout);
    for (Text rest = text; text.size && rest.bytes;) {
        Text whole = text_split(&rest, '-');
        Component c = {.m = m,
                       .diagnostics = diagnostics,
                       .loc = loc,
                       .text = text_drop(whole, whole.size > 0)};
        for (Text fields = c.text; fields.bytes; c.count++) {
            Text field = text_split(&fields, ':');
            if (c.count < MOST_FIELDS)
                c.fields[c.count] = field;
        }
        const char *wanted = read_component(&c, (char)(whole.size ? *whole.bytes : 0));
        if (wanted) {
            diagnostics_add(diagnostics, loc, RULE_DATA_LAYOUT,
                            "the data layout has '%s', expected %s",
                            diagnostics_fragment(diagnostics, whole), wanted);
            return;
        }
    }
}

void data_layout_free(DataLayout *layout) {
    vector_free(&layout->pointers);
    vector_free(&layout->integers);
    vector_free(&layout->floats);
    vector_free(&layout->vectors);
}

const PointerLayout *data_layout_pointer(const DataLayout *layout, uint32_t address_space) {
    for (uint32_t i = 1; i < layout->pointers.count; i++)
        if (layout->pointers.items[i].address_space == address_space)
            return &layout->pointers.items[i];
    return layout->pointers.items;
}
