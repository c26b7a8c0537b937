/* Interns the sets and lists of attributes, and looks attributes up in them. */
#include "ir/module.h"

_Static_assert(ATTR_GROUP < 128, "AttrSet.present has a bit for each kind");

const AttrInfo attr_table[ATTR_WORD_COUNT] = {
#define ATTRIBUTE(id, spelling, argument, positions, needs, code, ...)                             \
    {spelling, ARGUMENT_##argument, positions, NEEDS_##needs, __VA_ARGS__},
#include "ir/language/attributes.def"
#undef ATTRIBUTE
};

typedef VECTOR(Attr) AttrVector;

static int attr_order(const void *left, const void *right, void *module) {
    const Attr *a = left, *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->kind != ATTR_STRING || a->key.id == b->key.id)
        return 0;
    return text_compare(string_get(module, a->key), string_get(module, b->key));
}

/* Breaks ties by position, so that the order of repeats survives any qsort. */
static int attr_pointer_order(const void *left, const void *right, void *module) {
    const Attr *a = *(const Attr *const *)left, *b = *(const Attr *const *)right;
    int order = attr_order(a, b, module);
    return order ? order : COMPARE(a, b);
}

static bool attrs_are_canonical(Module *m, const Attr *attrs, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (attr_order(&attrs[i - 1], &attrs[i], m) >= 0)
            return false;
    return true;
}

/* Sorts, keeps the last of each run of repeats, and returns the new count. */
static uint32_t attrs_canonicalize(Module *m, Attr *attrs, uint32_t count) {
    Attr *copy = memcpy(memory_allocate(count, sizeof *copy), attrs, count * sizeof *copy);
    const Attr **order = memory_allocate(count, sizeof(const Attr *));
    for (uint32_t i = 0; i < count; i++)
        order[i] = &copy[i];
    sort_items_with(order, count, sizeof(const Attr *), attr_pointer_order, m);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (i + 1 == count || attr_order(order[i], order[i + 1], m) != 0)
            attrs[kept++] = *order[i];
    free(order);
    free(copy);
    return kept;
}

AttrSetId attr_set_intern(Module *m, Attr *attrs, uint32_t count) {
    if (!count)
        return (AttrSetId){0};
    if (!attrs_are_canonical(m, attrs, count))
        count = attrs_canonicalize(m, attrs, count);
    size_t size = count * sizeof *attrs;
    HashProbe probe = hash_probe(&m->attr_set_index, hash_bytes(attrs, size, 0));
    for (uint32_t id; (id = hash_next(&probe));) {
        Span old = m->attr_sets.items[id].attrs;
        if (old.count == count && memcmp(m->attrs.items + old.first, attrs, size) == 0)
            return (AttrSetId){id};
    }
    AttrSet set = {.attrs = vector_append(&m->attrs, attrs, count)};
    for (uint32_t i = 0; i < count; i++)
        set.present[attrs[i].kind / 64] |= (uint64_t)1 << attrs[i].kind % 64;
    hash_insert(&m->attr_set_index, &probe, m->attr_sets.count);
    vector_push(&m->attr_sets, set);
    return (AttrSetId){m->attr_sets.count - 1};
}

static AttrSetId attr_set_from_vector(Module *m, AttrVector *attrs) {
    AttrSetId set = attr_set_intern(m, attrs->items, attrs->count);
    vector_free(attrs);
    return set;
}

static void attr_set_gather(const Module *m, AttrSetId set, AttrVector *into) {
    Span attrs = attr_set_get(m, set)->attrs;
    (void)vector_append(into, m->attrs.items + attrs.first, attrs.count);
}

AttrSetId attr_sets_merge(Module *m, const AttrSetId *sets, uint32_t count) {
    AttrVector attrs = {0};
    for (uint32_t i = 0; i < count; i++)
        attr_set_gather(m, sets[i], &attrs);
    return attr_set_from_vector(m, &attrs);
}

static AttrSetId copy_with_edit(Module *m, AttrSetId set, Attr attr, bool adds) {
    AttrVector attrs = {0};
    FOR_SPAN (i, attr_set_get(m, set)->attrs)
        if (attr_order(&m->attrs.items[i], &attr, m) != 0)
            vector_push(&attrs, m->attrs.items[i]);
    if (adds)
        vector_push(&attrs, attr);
    return attr_set_from_vector(m, &attrs);
}

/* Each of the many users of a large set may ask for the same edit. */
static AttrSetId edit_set(Module *m, AttrSetId set, Attr attr, bool adds) {
    enum { FEW = 32 };
    if (attr_set_get(m, set)->attrs.count <= FEW)
        return copy_with_edit(m, set, attr, adds);
    uint32_t *known =
        map_at(&m->attr_set_edits, pair_key(set.id, 2 * attr_set_intern(m, &attr, 1).id + adds));
    if (!*known)
        *known = copy_with_edit(m, set, attr, adds).id;
    return (AttrSetId){*known};
}

AttrSetId attr_set_add(Module *m, AttrSetId set, Attr attr) {
    return edit_set(m, set, attr, true);
}

AttrSetId attr_set_remove(Module *m, AttrSetId set, Attr attr) {
    return attr_set_has(m, set, attr.kind) ? edit_set(m, set, attr, false) : set;
}

const Attr *attr_set_find(const Module *m, AttrSetId set, AttrKind kind) {
    if (attr_set_has(m, set, kind))
        FOR_SPAN (i, attr_set_get(m, set)->attrs)
            if (m->attrs.items[i].kind == kind)
                return &m->attrs.items[i];
    return NULL;
}

const Attr *attr_set_find_string(const Module *m, AttrSetId set, const char *key) {
    if (!attr_set_has(m, set, ATTR_STRING))
        return NULL;
    Text wanted = text_of(key);
    Span attrs = attr_set_get(m, set)->attrs;
    enum { MANY = 64 }; /* a search of more costs more than a hash */
    if (attrs.count > MANY && !string_find(m, wanted).id)
        return NULL;
    const Attr *first = &m->attrs.items[attrs.first];
    uint32_t at = LOWER_BOUND(i, attrs.count,
                              first[i].kind != ATTR_STRING ||
                                  text_compare(string_get(m, first[i].key), wanted) < 0);
    return at < attrs.count && text_equal(string_get(m, first[at].key), wanted) ? &first[at] : NULL;
}

const AttrKind attr_legacy_keywords[LEGACY_KEYWORD_COUNT] = {ATTR_READNONE,
                                                             ATTR_READONLY,
                                                             ATTR_WRITEONLY,
                                                             ATTR_ARGMEMONLY,
                                                             ATTR_INACCESSIBLEMEMONLY,
                                                             ATTR_INACCESSIBLEMEM_OR_ARGMEMONLY};

unsigned effects_to_keywords(Effects effects) {
    unsigned keywords = 0;
    Effects said = EFFECTS_ALL, allowed = 0;
    for (unsigned i = 0; i < LEGACY_KEYWORD_COUNT; i++) {
        attr_legacy_effects(attr_legacy_keywords[i], &allowed);
        if (!(effects & ~allowed) && said & ~allowed) {
            keywords |= 1U << i;
            said &= allowed;
        }
    }
    return keywords;
}

Effects effects_of_keywords(unsigned keywords) {
    Effects said = EFFECTS_ALL, allowed = 0;
    for (unsigned i = 0; i < LEGACY_KEYWORD_COUNT; i++)
        if (keywords >> i & 1 && attr_legacy_effects(attr_legacy_keywords[i], &allowed))
            said &= allowed;
    return said;
}

enum { KEYWORDS_SHIFT = 16 };

Attr attr_from_keywords(unsigned keywords) {
    Effects effects = effects_of_keywords(keywords);
    uint64_t written = keywords == effects_to_keywords(effects) ? 0 : keywords;
    return (Attr){.kind = ATTR_MEMORY, .number = written << KEYWORDS_SHIFT | effects};
}

unsigned attr_keywords(const Attr *memory) {
    unsigned written = (unsigned)(memory->number >> KEYWORDS_SHIFT);
    return written && effects_of_keywords(written) == (Effects)memory->number
               ? written
               : effects_to_keywords((Effects)memory->number);
}

Effects attr_set_effects(const Module *m, AttrSetId set) {
    const Attr *memory = attr_set_find(m, set, ATTR_MEMORY);
    return memory ? (Effects)memory->number : EFFECTS_ALL;
}

/* A mention of a group is the same wherever it appears; an effect written inline is not. */
static uint64_t written_identity(WrittenEffect written) {
    return written.kind == ATTR_GROUP ? (uint64_t)1 << 32 | written.value : written.loc;
}

static bool attr_list_equals(const Module *m, const AttrList *list, const AttrListParts *parts) {
    if (list->function.id != parts->function.id || list->result.id != parts->result.id ||
        list->params.count != parts->param_count || list->written.count != parts->written_count)
        return false;
    for (uint32_t i = 0; i < parts->param_count; i++)
        if (m->param_attrs.items[list->params.first + i].id != parts->params[i].id)
            return false;
    for (uint32_t i = 0; i < parts->written_count; i++)
        if (written_identity(m->written_effects.items[list->written.first + i]) !=
            written_identity(parts->written[i]))
            return false;
    return true;
}

AttrListId attr_list_intern(Module *m, AttrListParts parts) {
    while (parts.param_count && !parts.params[parts.param_count - 1].id)
        parts.param_count--;
    uint64_t salt = (uint64_t)parts.function.id << 32 | parts.result.id;
    if (!salt && !parts.param_count && !parts.written_count)
        return (AttrListId){0};
    for (uint32_t i = 0; i < parts.written_count; i++)
        salt = hash_pair(salt, written_identity(parts.written[i]));
    uint32_t hash = hash_bytes(parts.params, parts.param_count * sizeof *parts.params, salt);
    HashProbe probe = hash_probe(&m->attr_list_index, hash);
    for (uint32_t id; (id = hash_next(&probe));)
        if (attr_list_equals(m, &m->attr_lists.items[id], &parts))
            return (AttrListId){id};
    AttrList list = {.function = parts.function, .result = parts.result};
    list.params = vector_append(&m->param_attrs, parts.params, parts.param_count);
    list.written = vector_append(&m->written_effects, parts.written, parts.written_count);
    hash_insert(&m->attr_list_index, &probe, m->attr_lists.count);
    vector_push(&m->attr_lists, list);
    return (AttrListId){m->attr_lists.count - 1};
}

static AttrListId attr_list_add(Module *m, AttrList list) {
    vector_push(&m->attr_lists, list);
    return (AttrListId){m->attr_lists.count - 1};
}

AttrListId attr_list_with_params(Module *m, AttrListId list, const AttrSetId *params,
                                 uint32_t count) {
    AttrList changed = *attr_list_get(m, list);
    while (count && !params[count - 1].id)
        count--;
    changed.params = vector_append(&m->param_attrs, params, count);
    return attr_list_add(m, changed);
}

AttrListId attr_list_with_function(Module *m, AttrListId list, AttrSetId function) {
    AttrList changed = *attr_list_get(m, list);
    changed.function = function;
    return attr_list_add(m, changed);
}

Attr attr_from_strings(Module *m, const char *key, Text text) {
    Attr attr = {.kind = ATTR_STRING, .key = string_intern_copy(m, text_of(key)), .number = 0};
    attr.text = string_intern_copy(m, text);
    return attr;
}

bool attr_legacy_effects(AttrKind kind, Effects *effects) {
    Effects argmem = effects_with(0, MEMLOC_ARGMEM, ACCESS_READWRITE);
    Effects inaccessible = effects_with(0, MEMLOC_INACCESSIBLEMEM, ACCESS_READWRITE);
    switch (kind) {
    case ATTR_READNONE:
        *effects = 0;
        return true;
    case ATTR_READONLY:
    case ATTR_WRITEONLY:
        *effects = effects_everywhere(kind == ATTR_READONLY ? ACCESS_READ : ACCESS_WRITE);
        return true;
    case ATTR_ARGMEMONLY:
    case ATTR_INACCESSIBLEMEMONLY:
        *effects = kind == ATTR_ARGMEMONLY ? argmem : inaccessible;
        return true;
    case ATTR_INACCESSIBLEMEM_OR_ARGMEMONLY:
        *effects = argmem | inaccessible;
        return true;
    default:
        return false;
    }
}

AttrListId attr_list_with_param(Module *m, AttrListId list, uint32_t index, AttrSetId set) {
    VECTOR(AttrSetId) sets = {0};
    Span old = attr_list_get(m, list)->params;
    (void)vector_append(&sets, m->param_attrs.items + old.first, old.count);
    vector_extend(&sets, index + 1);
    sets.items[index] = set;
    list = attr_list_with_params(m, list, sets.items, sets.count);
    vector_free(&sets);
    return list;
}

AttrListId attr_list_change_param(Module *m, AttrListId original, AttrListId list, uint32_t index,
                                  AttrSetId set) {
    Span *params = &m->attr_lists.items[list.id].params;
    if (list.id == original.id || params->first + params->count != m->param_attrs.count)
        return attr_list_with_param(m, list, index, set);
    if (!set.id && index >= params->count)
        return list;
    vector_extend(&m->param_attrs, params->first + index + 1);
    m->param_attrs.items[params->first + index] = set;
    while (m->param_attrs.count > params->first && !vector_last(&m->param_attrs).id)
        m->param_attrs.count--;
    params->count = m->param_attrs.count - params->first;
    return list;
}

const char *const denormal_keys[2] = {"denormal-fp-math", "denormal-fp-math-f32"};
const char *const denormal_words[4] = {[DENORMAL_IEEE] = "ieee",
                                       [DENORMAL_PRESERVESIGN] = "preserve-sign",
                                       [DENORMAL_POSITIVEZERO] = "positive-zero",
                                       [DENORMAL_DYNAMIC] = "dynamic"};

static uint32_t denormal_kind(Text word) {
    uint32_t kind = 0;
    while (word.size && kind < COUNT_OF(denormal_words) && !text_is(word, denormal_words[kind]))
        kind++;
    return kind;
}

bool denormal_mode_of_text(Text text, uint32_t *mode) {
    uint32_t results = denormal_kind(text_split(&text, ','));
    uint32_t inputs = text.size ? denormal_kind(text) : results;
    bool is_valid = MAX(results, inputs) < COUNT_OF(denormal_words);
    if (is_valid)
        *mode = denormal_mode(results, inputs);
    return is_valid;
}
