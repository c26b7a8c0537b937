/* The attributes of functions, calls and variables. */
#include "ir/transform/convert/target/target.h"

/* What each holder of a set is told: a change, or that an attribute of this kind is refused. */
typedef struct {
    Step step;
    AttrKind kind;
    bool is_refusal;
} Notice;

typedef struct {
    AttrSetId set;
    Span notices;
} ConvertedSet;

/* Many lists may share a large set, so each is converted once for each kind of holder. */
typedef struct {
    Map index; /* by set and kind of holder: its place in `sets`, plus one */
    VECTOR(ConvertedSet) sets;
    VECTOR(Notice) notices;
} KnownSets;

/* The set that is being converted, and who has it. */
typedef struct {
    Converter *c;
    Module *m;
    AttrSetId set, written;
    Loc loc;
    bool is_call, calls_intrinsic;
    bool is_of_function; /* and not of a parameter or the result */
    bool is_implied;     /* by an intrinsic's row, so that the user never wrote it */
    KnownSets *known;    /* if there is one, it keeps the notices, which are given later */
} Holder;

static void give_notice(const Holder *h, Notice notice) {
    const AttrInfo *info = &attr_table[notice.kind];
    if (h->known)
        vector_push(&h->known->notices, notice);
    else if (notice.is_refusal)
        refuse_row(h->c, notice.step, info->spelling, info->releases,
                   range_word(h->loc, info->spelling));
    else
        note_change(h->c, notice.step, h->loc);
}

static void note(const Holder *h, Step step) {
    if (!h->is_implied)
        give_notice(h, (Notice){.step = step});
}

static void drop(Holder *h, Step step, Attr attr) {
    note(h, step);
    h->set = attr_set_remove(h->m, h->set, attr);
}

static void add(Holder *h, Attr attr) {
    h->set = attr_set_add(h->m, h->set, attr);
}

static void replace(Holder *h, Step step, Attr old, Attr new) {
    drop(h, step, old);
    add(h, new);
}

/* Memory effects */

static const unsigned target_locations[] = {MEMLOC_TARGET_MEM0, MEMLOC_TARGET_MEM1};

static Effects widen(Effects effects, unsigned location, unsigned by) {
    return effects_with(effects, location, effects_at(effects, location) | effects_at(effects, by));
}

/* A memory location that the release lacks is given the default access, and so is not printed. */
static Effects hide(Effects effects, unsigned location) {
    return effects_with(effects, location, effects_at(effects, MEMLOC_OTHER));
}

/* Whether `inaccessiblemem` may be meant to cover this location, as it does in older releases. Only
 * AArch64 has any state there. */
static bool includes_target_memory(const Holder *h, Effects effects, unsigned location) {
    ReleaseSet older = release_set_of(step_releases(STEP_INACCESSIBLE_MEMORY));
    if (!h->c->applies[STEP_INACCESSIBLE_MEMORY] ||
        widen(effects, location, MEMLOC_INACCESSIBLEMEM) == effects)
        return false;
    return release_set_has(older, h->m->release) ||
           (h->m->target.arch == ARCH_AARCH64 && text_may_be_from(h->c, older));
}

static Effects convert_target_memory(const Holder *h, Effects old) {
    /* A module that was read by an older release holds no effects for these locations. */
    bool folds = !step_applies(STEP_TARGET_MEMORY, h->m->release) || h->is_implied;
    Effects new = old;
    for (size_t i = 0; i < COUNT_OF(target_locations); i++) {
        if (h->c->applies[STEP_TARGET_MEMORY])
            new = hide(folds ? widen(new, MEMLOC_INACCESSIBLEMEM, target_locations[i]) : new,
                       target_locations[i]);
        else if (!h->is_implied && includes_target_memory(h, old, target_locations[i]))
            new = widen(new, target_locations[i], MEMLOC_INACCESSIBLEMEM);
    }
    if (new != old && h->c->applies[STEP_TARGET_MEMORY] && folds)
        note(h, STEP_TARGET_MEMORY);
    else if (new != old && !h->c->applies[STEP_TARGET_MEMORY])
        note(h, STEP_INACCESSIBLE_MEMORY);
    return new;
}

/* An older release takes a function that has any of these keywords to return, and deletes a call
 * of one that writes nothing. */
static bool may_not_return(const Holder *h) {
    return h->c->applies[STEP_ENDLESS_MEMORY] && !h->is_implied &&
           !attr_set_has(h->m, h->written, ATTR_WILLRETURN) &&
           !attr_set_has(h->m, h->written, ATTR_MUSTPROGRESS) &&
           !attr_set_has(h->m, h->written, ATTR_SPECULATABLE) &&
           step_fits_text(h->c, STEP_ENDLESS_MEMORY);
}

static void spell_keywords(Holder *h, Attr attr, Effects effects) {
    Effects said = effects_of_keywords(effects_to_keywords(effects));
    if (may_not_return(h)) {
        drop(h, STEP_ENDLESS_MEMORY, attr);
        return;
    }
    note(h, said == effects ? STEP_MEMORY : STEP_MIXED_MEMORY);
    if (said == EFFECTS_ALL)
        h->set = attr_set_remove(h->m, h->set, attr);
    else if (said != (Effects)attr.number)
        add(h, (Attr){.kind = ATTR_MEMORY, .number = said});
}

static void convert_memory(Holder *h, Attr attr) {
    Effects effects = convert_target_memory(h, (Effects)attr.number);
    if (h->c->applies[STEP_ERRNO_MEMORY] && effects != hide(effects, MEMLOC_ERRNOMEM)) {
        note(h, STEP_ERRNO_MEMORY);
        effects = hide(widen(effects, MEMLOC_OTHER, MEMLOC_ERRNOMEM), MEMLOC_ERRNOMEM);
        for (size_t i = 0; i < COUNT_OF(target_locations); i++)
            effects = hide(effects, target_locations[i]);
    }
    if (h->c->applies[STEP_MEMORY])
        spell_keywords(h, attr, effects);
    else if (effects != attr.number)
        add(h, (Attr){.kind = ATTR_MEMORY, .number = effects});
}

/* Denormal modes */

enum { MODE_INPUT_SHIFT = 4, MODE_MASK = (1 << MODE_INPUT_SHIFT) - 1 };

static void spell_denormal_strings(Holder *h, Attr attr) {
    drop(h, STEP_DENORMAL_FPENV, attr);
    for (size_t i = 0; i < COUNT_OF(denormal_keys); i++) {
        uint32_t mode = attr.pair[i], implied = i ? attr.pair[0] : DENORMAL_IEEE;
        Buffer text = {0};
        buffer_format(&text, "%s,%s", denormal_words[mode & MODE_MASK],
                      denormal_words[mode >> MODE_INPUT_SHIFT]);
        Attr string = attr_from_strings(h->m, denormal_keys[i], buffer_text(&text));
        h->set = mode == implied ? attr_set_remove(h->m, h->set, string)
                                 : attr_set_add(h->m, h->set, string);
        buffer_free(&text);
    }
}

static void read_denormal_strings(Holder *h) {
    Attr modes = {.kind = ATTR_DENORMAL_FPENV};
    for (size_t i = 0; i < COUNT_OF(denormal_keys); i++) {
        const Attr *string = attr_set_find_string(h->m, h->set, denormal_keys[i]);
        modes.pair[i] = modes.pair[0];
        if (!string)
            continue;
        denormal_mode_of_text(string_get(h->m, string->text), &modes.pair[i]);
        drop(h, STEP_DENORMAL_STRING, *string);
    }
    /* On a call the strings had no effect, and the attribute is refused. */
    if (modes.number && !h->is_call)
        add(h, modes);
}

/* Before each had two modes, only the general one was read, and NVPTX had its own for float. */
static void keep_one_denormal_mode(Holder *h) {
    const Attr *general = attr_set_find_string(h->m, h->set, denormal_keys[0]);
    const Attr *single = attr_set_find_string(h->m, h->set, denormal_keys[1]);
    Text modes = general ? string_get(h->m, general->text) : TEXT("");
    Text for_float = single ? string_get(h->m, single->text) : modes;
    bool has_two = text_contains(modes, ",");
    if (!single && !has_two)
        return;
    h->set = attr_set_with_string(h->m, h->set, denormal_keys[1], TEXT(""));
    h->set = attr_set_with_string(h->m, h->set, denormal_keys[0], text_split(&modes, ','));
    if (h->m->target.arch == ARCH_NVPTX && text_starts_with(for_float, "preserve-sign"))
        h->set = attr_set_with_string(h->m, h->set, "nvptx-f32ftz", TEXT("true"));
    note(h, STEP_DENORMAL_PAIR);
}

/* String attributes */

/* Where the new value is NULL, the attribute is removed. A row sees what earlier rows have made. */
static const struct {
    Step step;
    const char *key, *value, *new_value;
    const char *new_key; /* NULL if it stays */
} string_changes[] = {
    {STEP_RESERVED_FRAME, "frame-pointer", "reserved", "all", NULL},
    {STEP_UNRESERVED_FRAME, "frame-pointer", "non-leaf-no-reserve", "non-leaf", NULL},
    {STEP_FRAME_POINTER, "frame-pointer", "all", "true", "no-frame-pointer-elim"},
    {STEP_FRAME_POINTER, "frame-pointer", "none", "false", "no-frame-pointer-elim"},
    {STEP_FRAME_POINTER, "frame-pointer", "non-leaf", "", "no-frame-pointer-elim-non-leaf"},
    {STEP_BARE_UNIFORM, "uniform-work-group-size", "", "true", NULL},
    {STEP_VALUED_UNIFORM, "uniform-work-group-size", "true", "", NULL},
    {STEP_VALUED_UNIFORM, "uniform-work-group-size", "false", NULL, NULL},
    {STEP_BRANCH_PROTECTION, "branch-target-enforcement", "", "true", NULL},
    {STEP_BRANCH_PROTECTION, "branch-protection-pauth-lr", "", "true", NULL},
    {STEP_BRANCH_PROTECTION, "guarded-control-stack", "", "true", NULL},
};

/* Attributes that were strings before they were words. */
static const struct {
    AttrKind kind;
    Step to_string, to_word;
    const char *key, *value;
    const char *values; /* those that turn it on, or NULL for any */
} former_strings[] = {
    {ATTR_NOOUTLINE, STEP_NOOUTLINE, STEP_NOOUTLINE_STRING, "nooutline", "", NULL},
    {ATTR_NULL_POINTER_IS_VALID, STEP_NULL_POINTER_IS_VALID, STEP_VALID_NULL_STRING,
     "null-pointer-is-valid", "true", "true"},
    {ATTR_PRESPLITCOROUTINE, STEP_PRESPLITCOROUTINE, STEP_PRESPLIT_STRING, "coroutine.presplit",
     "0", NULL},
};

static bool has_string(const Holder *h, const char *key, const char *value) {
    const Attr *found = attr_set_find_string(h->m, h->written, key);
    return found && (!value || text_is(string_get(h->m, found->text), value));
}

/* The strings that a newer release upgrades in bitcode, and ignores in text. */
static void convert_older_string(Holder *h, Attr attr, Text key, Text value) {
    if (text_starts_with(key, "no-frame-pointer-elim") &&
        step_is_needed(h->c, STEP_FRAME_ELIMINATION)) {
        const char *kept = has_string(h, "no-frame-pointer-elim", "true")          ? "all"
                           : has_string(h, "no-frame-pointer-elim-non-leaf", NULL) ? "non-leaf"
                                                                                   : "none";
        drop(h, STEP_FRAME_ELIMINATION, attr);
        if (!has_string(h, "frame-pointer", NULL))
            add(h, attr_from_strings(h->m, "frame-pointer", text_of(kept)));
    }
    if (text_is(key, "nvptx-f32ftz") && text_is(value, "true") &&
        step_fits_text(h->c, STEP_NVPTX_FLUSH))
        replace(h, STEP_NVPTX_FLUSH, attr,
                attr_from_strings(h->m, denormal_keys[1], TEXT("preserve-sign,preserve-sign")));
    for (size_t i = 0; i < COUNT_OF(former_strings); i++)
        if (text_is(key, former_strings[i].key) &&
            step_is_needed(h->c, former_strings[i].to_word) &&
            (!former_strings[i].values || text_is(value, former_strings[i].values)))
            replace(h, former_strings[i].to_word, attr, (Attr){.kind = former_strings[i].kind});
}

static void convert_string(Holder *h, Attr attr) {
    Text key = string_get(h->m, attr.key), value = string_get(h->m, attr.text);
    for (size_t i = 0; i < COUNT_OF(string_changes); i++) {
        if (!h->c->applies[string_changes[i].step] || !text_is(key, string_changes[i].key) ||
            !text_is(value, string_changes[i].value))
            continue;
        drop(h, string_changes[i].step, attr);
        if (!string_changes[i].new_value)
            return;
        const char *new_key = string_changes[i].new_key;
        value = text_of(string_changes[i].new_value);
        add(h, attr_from_strings(h->m, new_key ? new_key : string_changes[i].key, value));
    }
    convert_older_string(h, attr, key, value);
}

/* The other attributes */

static void convert_missing(Holder *h, Attr attr) {
    Step step = step_for(TABLE_ATTRIBUTE, attr.kind, STEP_OTHER_ATTRIBUTE);
    if (step == STEP_DENORMAL_FPENV)
        spell_denormal_strings(h, attr);
    else
        drop(h, step, attr);
    for (size_t i = 0; i < COUNT_OF(former_strings); i++)
        if (former_strings[i].to_string == step)
            add(h,
                attr_from_strings(h->m, former_strings[i].key, text_of(former_strings[i].value)));
    for (unsigned kind = ATTR_SANITIZE_ADDRESS;
         step == STEP_UNSANITIZED && kind <= ATTR_SANITIZE_TYPE; kind++)
        h->set = attr_set_remove(h->m, h->set, (Attr){.kind = kind});
    if (step_table[step].action == ACTION_REFUSED)
        give_notice(h, (Notice){step, attr.kind, .is_refusal = true});
}

/* Whether 'align' says where a copy lies, and so is no mere promise. */
static bool places_copy(const Holder *h) {
    return attr_set_has(h->m, h->written, ATTR_BYVAL) ||
           attr_set_has(h->m, h->written, ATTR_BYREF) ||
           attr_set_has(h->m, h->written, ATTR_INALLOCA) ||
           attr_set_has(h->m, h->written, ATTR_PREALLOCATED);
}

/* A pointer that breaks this promise is poison, but undefined behaviour in an older release. The
 * alignments of an intrinsic's arguments are those of its accesses. */
static bool allows_poison(const Holder *h) {
    return h->c->applies[STEP_POISONING_ATTRIBUTE] && !h->is_implied && !h->calls_intrinsic &&
           !h->is_of_function && !places_copy(h) && !attr_set_has(h->m, h->written, ATTR_NOUNDEF) &&
           !attr_set_has(h->m, h->written, ATTR_DEREFERENCEABLE) &&
           !attr_set_has(h->m, h->written, ATTR_SRET) &&
           step_fits_text(h->c, STEP_POISONING_ATTRIBUTE);
}

/* NVPTX has it in an annotation by now, and AArch64 aligns an argument to 8 bytes anyway. */
static bool stack_alignment_is_implied(const Holder *h, Attr attr) {
    enum { AARCH64_SLOT = 8 };
    return (h->m->target.arch == ARCH_NVPTX && !h->is_call) ||
           (h->m->target.arch == ARCH_AARCH64 && attr.number == AARCH64_SLOT);
}

/* Returns whether the attribute is one that older releases read in fewer forms or places. */
static bool convert_older_form(Holder *h, Attr attr) {
    const bool *applies = h->c->applies;
    if ((attr.kind == ATTR_NONNULL || attr.kind == ATTR_ALIGN) && allows_poison(h))
        drop(h, STEP_POISONING_ATTRIBUTE, attr);
    else if (attr.kind == ATTR_ALIGN && applies[STEP_HUGE_ALIGNMENT] &&
             attr.number > OLDER_MOST_ALIGNMENT && !places_copy(h))
        replace(h, STEP_HUGE_ALIGNMENT, attr,
                (Attr){.kind = ATTR_ALIGN, .number = OLDER_MOST_ALIGNMENT});
    else if (attr.kind == ATTR_UWTABLE && applies[STEP_UWTABLE_KIND] && attr.number == UWTABLE_SYNC)
        replace(h, STEP_UWTABLE_KIND, attr, (Attr){.kind = ATTR_UWTABLE, .number = UWTABLE_ASYNC});
    else if (attr.kind == ATTR_NOFREE && applies[STEP_NOFREE_PARAMETER] && !h->is_of_function)
        drop(h, STEP_NOFREE_PARAMETER, attr);
    else if (attr.kind == ATTR_ALIGNSTACK && applies[STEP_ALIGNSTACK_PARAMETER] &&
             !h->is_of_function && stack_alignment_is_implied(h, attr))
        drop(h, STEP_ALIGNSTACK_PARAMETER, attr);
    else
        return attr.kind == ATTR_ELEMENTTYPE; /* it is needed for the pointee type */
    return true;
}

static void convert_attribute(Holder *h, Attr attr) {
    const bool *applies = h->c->applies;
    if (attr.kind == ATTR_STRING)
        convert_string(h, attr);
    else if (attr.kind == ATTR_MEMORY)
        convert_memory(h, attr);
    else if (attr.kind == ATTR_CAPTURES && applies[STEP_NOCAPTURE] && !attr.number)
        replace(h, STEP_NOCAPTURE, attr, (Attr){.kind = ATTR_NOCAPTURE});
    else if (attr.kind == ATTR_NOCAPTURE && !applies[STEP_NOCAPTURE])
        h->set =
            attr_set_add(h->m, attr_set_remove(h->m, h->set, attr), (Attr){.kind = ATTR_CAPTURES});
    else if (attr.kind == ATTR_CAPTURES && applies[STEP_PARTIAL_CAPTURES])
        drop(h, STEP_PARTIAL_CAPTURES, attr);
    else if (attr.kind == ATTR_DEAD_ON_RETURN && attr.number && applies[STEP_DEAD_SIZE])
        drop(h, STEP_DEAD_SIZE, attr); /* the bare word would promise it of the whole object */
    else if (attr.kind == ATTR_JUMPTABLE && h->is_call)
        drop(h, STEP_JUMPTABLE_CALL, attr); /* LLVM 22 reads it only by chance */
    else if (attr.kind == ATTR_HOT && applies[STEP_HOT_AND_COLD] &&
             attr_set_has(h->m, h->set, ATTR_COLD))
        drop(h, STEP_HOT_AND_COLD, attr);
    else if (!convert_older_form(h, attr) && !target_has(h->c, attr_table[attr.kind].releases))
        convert_missing(h, attr);
}

static AttrSetId convert_new_set(Holder h, AttrSetId set) {
    h.set = h.written = set;
    FOR_SPAN (i, attr_set_get(h.m, set)->attrs)
        convert_attribute(&h, h.m->attrs.items[i]);
    if (step_is_needed(h.c, STEP_DENORMAL_STRING))
        read_denormal_strings(&h);
    if (h.c->applies[STEP_DENORMAL_PAIR])
        keep_one_denormal_mode(&h);
    return h.set;
}

static AttrSetId convert_set(Holder h, AttrSetId set) {
    KnownSets *known = h.known;
    if (!known)
        return convert_new_set(h, set);
    uint32_t holder = (uint32_t)(h.is_call << 2 | h.calls_intrinsic << 1 | h.is_of_function);
    uint32_t *place = map_at(&known->index, pair_key(set.id, holder));
    if (!*place) {
        uint32_t first = known->notices.count;
        set = convert_new_set(h, set);
        vector_push(&known->sets, (ConvertedSet){set, {first, known->notices.count - first}});
        *place = known->sets.count;
    }
    ConvertedSet converted = known->sets.items[*place - 1];
    h.known = NULL;
    FOR_SPAN (i, converted.notices)
        give_notice(&h, known->notices.items[i]);
    return converted.set;
}

static AttrListId convert_list(Holder h, AttrListId id) {
    AttrList list = *attr_list_get(h.m, id);
    VECTOR(AttrSetId) params = {0};
    for (uint32_t i = 0; i < list.params.count; i++)
        vector_push(&params, convert_set(h, attr_list_param(h.m, id, i)));
    AttrListParts parts = {.params = params.items, .param_count = params.count};
    parts.result = convert_set(h, list.result);
    h.is_of_function = true;
    parts.function = convert_set(h, list.function);
    id = attr_list_intern(h.m, parts);
    vector_free(&params);
    return id;
}

/* Lists are shared by many. `known` has what each became, plus one, unless every user of it must be
 * told of or counted. */
static void convert_shared(Holder h, AttrListId *list, uint32_t *known, KnownSets *sets) {
    h.known = sets;
    uint32_t old = list->id, refusals = h.c->refusals;
    if (!old)
        return;
    *list = known[old] ? (AttrListId){known[old] - 1} : convert_list(h, *list);
    if (!h.c->changes && refusals == h.c->refusals)
        known[old] = list->id + 1;
}

static bool is_or_repeats_struct(const Module *m, TypeId type) {
    while (type_kind(m, type) == TYPE_ARRAY)
        type = type_get(m, type)->element;
    return type_kind(m, type) == TYPE_STRUCT;
}

static AttrSetId without_misfits(Holder h, AttrSetId set, TypeId type) {
    h.set = set;
    if (h.c->applies[STEP_MISPLACED_NOFREE] && attr_set_has(h.m, set, ATTR_NOFREE) &&
        !type_is_pointer(h.m, type))
        drop(&h, STEP_MISPLACED_NOFREE, (Attr){.kind = ATTR_NOFREE});
    if (h.c->applies[STEP_AGGREGATE_NOFPCLASS] && attr_set_has(h.m, set, ATTR_NOFPCLASS) &&
        is_or_repeats_struct(h.m, type))
        drop(&h, STEP_AGGREGATE_NOFPCLASS, (Attr){.kind = ATTR_NOFPCLASS});
    Step step =
        type_is_pointer(h.m, type_scalar(h.m, type)) ? STEP_VECTOR_ALIGN : STEP_MISPLACED_ALIGN;
    if (h.c->applies[step] && attr_set_has(h.m, set, ATTR_ALIGN) && !type_is_pointer(h.m, type))
        drop(&h, step, (Attr){.kind = ATTR_ALIGN});
    return h.set;
}

/* What a release takes only on other types. */
static AttrListId convert_for_types(Holder h, AttrListId list, TypeId function_type) {
    Module *m = h.m;
    Type type = *type_get(m, function_type);
    if (!list.id || type.kind != TYPE_FUNCTION)
        return list;
    AttrListId original = list;
    for (uint32_t i = 0; i < type.members.count; i++) {
        AttrSetId old = attr_list_param(m, list, i),
                  new = without_misfits(h, old, type_member(m, &type, i));
        list = old.id == new.id ? list : attr_list_change_param(m, original, list, i, new);
    }
    AttrSetId result = without_misfits(h, attr_list_get(m, list)->result, type.element);
    if (!is_or_repeats_struct(m, type.element) && result.id == attr_list_get(m, list)->result.id)
        return list;
    h.set = attr_list_get(m, list)->function;
    const Attr *variant = attr_set_find_string(m, h.set, "vector-function-abi-variant");
    if (variant && is_or_repeats_struct(m, type.element) && h.c->applies[STEP_STRUCT_VARIANT])
        drop(&h, STEP_STRUCT_VARIANT, *variant);
    VECTOR(AttrSetId) params = {0};
    while (params.count < attr_list_get(m, list)->params.count) {
        AttrSetId param = attr_list_param(m, list, params.count);
        vector_push(&params, param);
    }
    list = attr_list_intern(m, (AttrListParts){h.set, result, params.items, params.count, NULL, 0});
    vector_free(&params);
    return list;
}

static bool drop_tail_call_hints(Module *m, AttrListId *list) {
    AttrListId old = *list;
    VECTOR(AttrSetId) params = {0};
    bool has_changed = false;
    while (params.count < attr_list_get(m, old)->params.count) {
        Holder h = {.m = m, .written = attr_list_param(m, old, params.count)};
        h.set = attr_set_remove(m, h.written, (Attr){.kind = ATTR_RETURNED});
        h.set = places_copy(&h) ? h.set : attr_set_remove(m, h.set, (Attr){.kind = ATTR_ALIGN});
        has_changed |= h.set.id != h.written.id;
        vector_push(&params, h.set);
    }
    if (has_changed)
        *list = attr_list_with_params(m, old, params.items, params.count);
    vector_free(&params);
    return has_changed;
}

/* An older release wants them to be the same on the call and on its caller. */
static void convert_tail_call(const Builder *b, void *converter) {
    const Inst *inst = value_inst(b->m, b->before);
    if (inst->opcode == OP_CALL && inst->flags & FLAG_MUSTTAIL &&
        drop_tail_call_hints(b->m, &call_to_edit(b->m, b->before)->attrs) +
            drop_tail_call_hints(b->m, &global_to_edit(b->m, b->function)->attrs))
        note_change(converter, STEP_TAIL_CALL_HINT, inst->loc);
}

AttrListId convert_implied_attributes(Converter *c, AttrListId list) {
    return convert_list((Holder){c, c->m, .is_implied = true}, list);
}

void convert_attributes(Converter *c) {
    Module *m = c->m;
    uint32_t count = m->attr_lists.count;
    uint32_t *of_globals = memory_zeroed(count, sizeof *of_globals);
    uint32_t *of_calls = memory_zeroed(2 * (size_t)count, sizeof *of_calls);
    KnownSets sets = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Global *global = &m->globals.items[value_index(m->global_order.items[i])];
        Holder h = {c, m, .loc = global->start_loc};
        if (global->intrinsic.id)
            continue;
        convert_shared(h, &global->attrs, of_globals, &sets);
        global->attrs = convert_for_types(h, global->attrs, global->value_type);
    }
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (!opcode_is_call(inst->opcode))
            continue;
        Holder h = {c, m, .loc = inst->loc, .is_call = true};
        h.calls_intrinsic = inst_intrinsic(m, inst);
        Call *call = &m->calls.items[inst->call];
        convert_shared(h, &call->attrs, of_calls + (h.calls_intrinsic ? count : 0), &sets);
        call->attrs = convert_for_types(h, call->attrs, call->function_type);
    }
    if (step_is_needed(c, STEP_TAIL_CALL_HINT))
        each_inst(&c->edit, convert_tail_call, c);
    free(of_globals);
    free(of_calls);
    map_free(&sets.index);
    vector_free(&sets.sets);
    vector_free(&sets.notices);
}
