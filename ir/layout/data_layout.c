/* Reads the `target datalayout` string, a component at a time. */
#include "ir/module.h"

/* One component, split at its colons. Each reader returns what it expected, or NULL if all is well.
 */
enum { MOST_FIELDS = 5, MOST_SIZE = (1 << 24) - 1 };

/* The index of each entry in its list, plus one, until the lists are sorted at the end. */
typedef struct {
    Map scalars;  /* by letter and size */
    Map pointers; /* by address space */
    Map names;    /* by StrId: whether that name has been given */
} Entries;

typedef struct {
    Module *m;
    Entries *entries;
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

/* Ask this only where the component would be refused otherwise. */
static bool may_be_loose(const Component *c) {
    return release_query(c->m, feature_releases(FEATURE_LAYOUT_LOOSE_FIELDS), c->diagnostics);
}

static void require(const Component *c, Feature feature) {
    release_require(c->m, feature, c->diagnostics, range_token(c->loc));
}

static bool is_zero_or_empty(Text text) {
    uint64_t number;
    return !text.size || text_to_number(text, 0, &number);
}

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
    if (!text_to_number(text, UINT16_MAX, &bits) || (!bits && !may_be_zero) || bits % CHAR_BIT ||
        bits & (bits - 1))
        return false;
    *align = align_from_bytes(bits ? bits / CHAR_BIT : 1);
    return true;
}

static const char *read_aligns(const Component *c, uint32_t first, bool may_be_zero, Align *abi,
                               Align *preferred) {
    if (!read_align(c->fields[first], may_be_zero, abi))
        return wanted_align;
    *preferred = *abi;
    if (first + 1 < c->count && !read_align(c->fields[first + 1], false, preferred) &&
        !(may_be_zero && read_align(c->fields[first + 1], true, preferred) && may_be_loose(c)))
        return wanted_align;
    return *preferred < *abi ? "a preferred alignment no less than the ABI alignment" : NULL;
}

static void set_scalar(Entries *entries, char letter, ScalarLayouts *list, ScalarLayout entry) {
    uint32_t *place = map_at(&entries->scalars, (uint64_t)entry.bits << CHAR_BIT | (uint8_t)letter);
    if (!*place) {
        vector_push(list, entry);
        *place = list->count;
    }
    list->items[*place - 1] = entry;
}

static const char *read_scalar(const Component *c, char letter, ScalarLayouts *list) {
    ScalarLayout entry;
    if (c->count < 2 || (c->count > 3 && !may_be_loose(c)))
        return "SIZE:ABI or SIZE:ABI:PREFERRED after the letter";
    bool has_size = read_size(c->fields[0], &entry.bits);
    if (!has_size && !(is_zero_or_empty(c->fields[0]) && may_be_loose(c)))
        return wanted_size;
    const char *fault = read_aligns(c, 1, false, &entry.abi_align, &entry.preferred_align);
    if (!fault && letter == 'i' && entry.bits == CHAR_BIT && align_bytes(entry.abi_align) != 1 &&
        release_query(c->m, feature_releases(FEATURE_LAYOUT_BYTE_RULE), c->diagnostics))
        fault = "i8 to be aligned to 8 bits";
    if (!fault && has_size)
        set_scalar(c->entries, letter, list, entry);
    return fault;
}

static const char *read_aggregate(const Component *c) {
    uint64_t size;
    DataLayout *layout = &c->m->layout;
    if (c->count < 2 || (c->count > 3 && !may_be_loose(c)) ||
        (c->fields[0].size && !text_to_number(c->fields[0], 0, &size)))
        return "a:ABI or a:ABI:PREFERRED";
    return read_aligns(c, 1, true, &layout->aggregate_abi_align,
                       &layout->aggregate_preferred_align);
}

/* A new one starts as that of address space 0, which is the first. */
static PointerLayout *pointer_entry(const Component *c, uint32_t space) {
    DataLayout *layout = &c->m->layout;
    if (!space)
        return layout->pointers.items;
    uint32_t *place = map_at(&c->entries->pointers, space);
    if (!*place) {
        PointerLayout entry = layout->pointers.items[0];
        entry.address_space = space;
        entry.name = (StrId){0};
        vector_push(&layout->pointers, entry);
        *place = layout->pointers.count;
    }
    return &layout->pointers.items[*place - 1];
}

static const char *read_space_name(const Component *c, Text text, PointerLayout *entry) {
    if (!text_consume(&text, "(") || !text_ends_with(text, ")") || text.size < 2)
        return "an address space, and then at most a name in parentheses";
    text.size--;
    if (text_is_among(text, "P G A"))
        return "a name other than P, G and A";
    release_require(c->m, FEATURE_LAYOUT_POINTER_FLAGS, c->diagnostics, range_token(c->loc));
    entry->name = string_intern(c->m, text);
    uint32_t *holder = map_at(&c->entries->names, entry->name.id);
    if (*holder)
        return "a name that no other address space has";
    *holder = true;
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
        release_require(c->m, null_flags ? FEATURE_LAYOUT_NULL_FLAG : FEATURE_LAYOUT_POINTER_FLAGS,
                        c->diagnostics, range_token(c->loc));
    uint64_t space = 0;
    if (head.size && *head.bytes != '(' && !text_take_number(&head, TYPE_MAX_ADDRESS_SPACE, &space))
        return wanted_space;
    entry->address_space = (uint32_t)space;
    if (entry->non_integral && !space)
        return "the flags 'u' and 'e' only on an address space other than 0";
    return head.size ? read_space_name(c, head, entry) : NULL;
}

static const char *read_pointer(const Component *c) {
    enum { SIZE = 1, ABI, PREFERRED, INDEX };
    PointerLayout entry = {0};
    if (c->count <= ABI || (c->count > MOST_FIELDS && !may_be_loose(c)))
        return "p[SPACE]:SIZE:ABI[:PREFERRED[:INDEX]]";
    const char *fault = read_pointer_head(c, &entry);
    if (fault || (fault = read_aligns(c, ABI, false, &entry.abi_align, &entry.preferred_align)))
        return fault;
    if (!read_size(c->fields[SIZE], &entry.bits) ||
        !read_size(c->fields[c->count > INDEX ? INDEX : SIZE], &entry.index_bits))
        return wanted_size;
    if (entry.bits % CHAR_BIT || entry.index_bits % CHAR_BIT)
        require(c, FEATURE_LAYOUT_POINTER_BITS);
    if (entry.index_bits > entry.bits &&
        !release_query(c->m, feature_releases(FEATURE_LAYOUT_WIDE_INDEX), c->diagnostics))
        return "an index no wider than the pointer";
    PointerLayout *slot = pointer_entry(c, entry.address_space);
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
        pointer_entry(c, space)->non_integral = true;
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

static const char *read_stack(const Component *c) {
    Align unused;
    if (read_align(c->text, false, &unused))
        return NULL;
    uint64_t bits;
    if (!text_to_number(c->text, UINT16_MAX, &bits) || bits % CHAR_BIT)
        return wanted_align;
    Feature feature = bits ? FEATURE_LAYOUT_ANY_STACK : FEATURE_LAYOUT_ZERO_STACK;
    return release_admits(c->m, feature, c->diagnostics, range_token(c->loc)) ? NULL : wanted_align;
}

static const char *read_component(Component *c, char letter) {
    DataLayout *layout = &c->m->layout;
    Align unused;
    switch (letter) {
    case 'e':
    case 'E':
        layout->is_big_endian = letter == 'E';
        return c->text.size && !may_be_loose(c) ? "'e' or 'E' alone" : NULL;
    case 'i':
        return read_scalar(c, letter, &layout->integers);
    case 'f':
        return read_scalar(c, letter, &layout->floats);
    case 'v':
        if (!text_is(c->text, "e"))
            return read_scalar(c, letter, &layout->vectors);
        layout->vectors_align_like_elements = release_require(c->m, FEATURE_LAYOUT_VECTOR_ELEMENT,
                                                              c->diagnostics, range_token(c->loc));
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
        return read_stack(c);
    case 'F':
        require(c, FEATURE_LAYOUT_FUNCTION_ALIGNMENT);
        if (!text_consume(&c->text, "i") && !text_consume(&c->text, "n"))
            return "'Fi' or 'Fn', and an alignment";
        return read_align(c->text, false, &unused) ||
                       (read_align(c->text, true, &unused) && may_be_loose(c))
                   ? NULL
                   : wanted_align;
    case 'P':
        return read_space(c->text, &layout->program_space) ? NULL : wanted_space;
    case 'A':
        return read_space(c->text, &layout->alloca_space) ? NULL : wanted_space;
    case 'G':
        require(c, FEATURE_LAYOUT_GLOBAL_SPACE);
        return read_space(c->text, &layout->global_space) ? NULL : wanted_space;
    case 'm':
        if (text_is_among(c->text, ":a :l"))
            require(c, text_is(c->text, ":a") ? FEATURE_LAYOUT_XCOFF_MANGLING
                                              : FEATURE_LAYOUT_GOFF_MANGLING);
        return text_is_among(c->text, ":e :l :m :o :x :w :a") ? NULL
                                                              : "m: and one of e, l, m, o, x, w, a";
    default:
        return "a component that starts with one of e, E, S, P, G, A, p, i, v, f, a, F, m, n";
    }
}

/* Stops at the first fault. */
static void read_components(Component blank, Text text) {
    for (Text rest = text; text.size && rest.bytes;) {
        Text whole = text_split(&rest, '-');
        Component c = blank;
        c.text = text_drop(whole, whole.size > 0);
        for (Text fields = c.text; fields.bytes; c.count++) {
            Text field = text_split(&fields, ':');
            if (c.count < MOST_FIELDS)
                c.fields[c.count] = field;
        }
        const char *wanted = read_component(&c, (char)(whole.size ? *whole.bytes : 0));
        if (wanted) {
            diagnostics_add(c.diagnostics, c.loc, RULE_DATA_LAYOUT,
                            "the data layout has '%s', expected %s",
                            diagnostics_fragment(c.diagnostics, whole), wanted);
            return;
        }
    }
}

static int compare_scalars(const void *left, const void *right) {
    const ScalarLayout *a = left, *b = right;
    return COMPARE(a->bits, b->bits);
}

static int compare_pointers(const void *left, const void *right) {
    const PointerLayout *a = left, *b = right;
    return COMPARE(a->address_space, b->address_space);
}

void data_layout_parse(Module *m, Text text, Loc loc, Diagnostics *diagnostics) {
    static const char defaults[] = "p:64:64-a:0:64-i8:8-i16:16-i32:32-i64:32:64-"
                                   "f16:16-f32:32-f64:64-f128:128";
    DataLayout *layout = &m->layout;
    Entries entries = {0};
    Component blank = {.m = m, .entries = &entries, .diagnostics = diagnostics, .loc = loc};
    vector_extend(&layout->pointers, 1);
    read_components(blank, text_of(defaults));
    read_components(blank, text);
    ScalarLayouts *lists[] = {&layout->integers, &layout->floats, &layout->vectors};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vector_sort(lists[i], compare_scalars);
    vector_sort(&layout->pointers, compare_pointers);
    map_free(&entries.scalars);
    map_free(&entries.pointers);
    map_free(&entries.names);
}

void data_layout_free(DataLayout *layout) {
    vector_free(&layout->pointers);
    vector_free(&layout->integers);
    vector_free(&layout->floats);
    vector_free(&layout->vectors);
}

const PointerLayout *data_layout_pointer(const DataLayout *layout, uint32_t address_space) {
    if (!address_space)
        return layout->pointers.items;
    const PointerLayout key = {.address_space = address_space},
                        *found = bsearch(&key, layout->pointers.items, layout->pointers.count,
                                         sizeof key, compare_pointers);
    return found ? found : layout->pointers.items;
}

const ScalarLayout *scalar_layout_for(const ScalarLayouts *list, uint64_t bits) {
    if (!list->count)
        return NULL;
    return &list->items[LOWER_BOUND(i, list->count - 1, list->items[i].bits < bits)];
}
