/* The attributes of functions, calls and variables. */
#include "ir/transform/convert/converter.h"

/* The set that is being converted, and who has it. */
typedef struct {
    Converter *c;
    Module *m;
    AttrSetId set;
    Loc loc;
    bool is_call;
    bool is_implied; /* by an intrinsic's row, so that the user never wrote it */
} Holder;

static void note(const Holder *h, Step step) {
    if (!h->is_implied)
        note_change(h->c, step, h->loc);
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

static void convert_memory(Holder *h, Attr attr) {
    Effects effects = convert_target_memory(h, (Effects)attr.number);
    if (h->c->applies[STEP_ERRNO_MEMORY] && effects != hide(effects, MEMLOC_ERRNOMEM)) {
        note(h, STEP_ERRNO_MEMORY);
        effects = hide(widen(effects, MEMLOC_OTHER, MEMLOC_ERRNOMEM), MEMLOC_ERRNOMEM);
        for (size_t i = 0; i < COUNT_OF(target_locations); i++)
            effects = hide(effects, target_locations[i]);
    }
    if (effects != attr.number)
        add(h, (Attr){.kind = ATTR_MEMORY, .number = effects});
}

/* Denormal modes */

enum { MODE_INPUT_SHIFT = 4, MODE_MASK = (1 << MODE_INPUT_SHIFT) - 1 };

static const char *const denormal_keys[] = {"denormal-fp-math", "denormal-fp-math-f32"};
static const char *const denormal_words[] = {[DENORMAL_IEEE] = "ieee",
                                             [DENORMAL_PRESERVESIGN] = "preserve-sign",
                                             [DENORMAL_POSITIVEZERO] = "positive-zero",
                                             [DENORMAL_DYNAMIC] = "dynamic"};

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

static uint32_t denormal_kind(Text word) {
    for (uint32_t kind = 0; kind < COUNT_OF(denormal_words); kind++)
        if (text_is(word, denormal_words[kind]))
            return kind;
    return DENORMAL_IEEE;
}

static void read_denormal_strings(Holder *h) {
    Attr modes = {.kind = ATTR_DENORMAL_FPENV};
    for (size_t i = 0; i < COUNT_OF(denormal_keys); i++) {
        const Attr *string = attr_set_find_string(h->m, h->set, denormal_keys[i]);
        modes.pair[i] = modes.pair[0];
        if (!string)
            continue;
        Text inputs = string_get(h->m, string->text), results = text_split(&inputs, ',');
        modes.pair[i] = denormal_kind(results) | denormal_kind(inputs.size ? inputs : results)
                                                     << MODE_INPUT_SHIFT;
        drop(h, STEP_DENORMAL_STRING, *string);
    }
    /* On a call the strings had no effect, and the attribute is refused. */
    if (modes.number && !h->is_call)
        add(h, modes);
}

/* String attributes */

/* Where the new value is NULL, the attribute is removed. */
static const struct {
    Step step;
    const char *key, *value, *new_value;
} string_changes[] = {
    {STEP_RESERVED_FRAME, "frame-pointer", "reserved", "all"},
    {STEP_UNRESERVED_FRAME, "frame-pointer", "non-leaf-no-reserve", "non-leaf"},
    {STEP_BARE_UNIFORM, "uniform-work-group-size", "", "true"},
    {STEP_VALUED_UNIFORM, "uniform-work-group-size", "true", ""},
    {STEP_VALUED_UNIFORM, "uniform-work-group-size", "false", NULL},
    {STEP_BRANCH_PROTECTION, "branch-target-enforcement", "", "true"},
    {STEP_BRANCH_PROTECTION, "branch-protection-pauth-lr", "", "true"},
    {STEP_BRANCH_PROTECTION, "guarded-control-stack", "", "true"},
};

static void convert_string(Holder *h, Attr attr) {
    Text key = string_get(h->m, attr.key), value = string_get(h->m, attr.text);
    for (size_t i = 0; i < COUNT_OF(string_changes); i++) {
        if (!h->c->applies[string_changes[i].step] || !text_is(key, string_changes[i].key) ||
            !text_is(value, string_changes[i].value))
            continue;
        drop(h, string_changes[i].step, attr);
        if (string_changes[i].new_value)
            add(h, attr_from_strings(h->m, string_changes[i].key,
                                     text_of(string_changes[i].new_value)));
    }
    if (step_is_needed(h->c, STEP_NOOUTLINE_STRING) && text_is(key, "nooutline"))
        replace(h, STEP_NOOUTLINE_STRING, attr, (Attr){.kind = ATTR_NOOUTLINE});
}

/* The other attributes */

static void convert_missing(Holder *h, Attr attr) {
    const AttrInfo *info = &attr_table[attr.kind];
    Step step = step_for(TABLE_ATTRIBUTE, attr.kind, STEP_OTHER_ATTRIBUTE);
    if (step == STEP_DENORMAL_FPENV)
        spell_denormal_strings(h, attr);
    else if (step == STEP_NOOUTLINE)
        replace(h, step, attr, attr_from_strings(h->m, "nooutline", TEXT("")));
    else
        drop(h, step, attr);
    if (step_table[step].action == ACTION_REFUSED)
        refuse_row(h->c, step, info->spelling, info->releases, range_word(h->loc, info->spelling));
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
    else if (!target_has(h->c, attr_table[attr.kind].releases))
        convert_missing(h, attr);
}

static AttrSetId convert_set(Holder h, AttrSetId set) {
    h.set = set;
    FOR_SPAN (i, attr_set_get(h.m, set)->attrs)
        convert_attribute(&h, h.m->attrs.items[i]);
    if (step_is_needed(h.c, STEP_DENORMAL_STRING))
        read_denormal_strings(&h);
    return h.set;
}

static AttrListId convert_list(Holder h, AttrListId id) {
    AttrList list = *attr_list_get(h.m, id);
    VECTOR(AttrSetId) params = {0};
    for (uint32_t i = 0; i < list.params.count; i++)
        vector_push(&params, convert_set(h, attr_list_param(h.m, id, i)));
    AttrListParts parts = {.params = params.items, .param_count = params.count};
    parts.result = convert_set(h, list.result);
    parts.function = convert_set(h, list.function);
    id = attr_list_intern(h.m, parts);
    vector_free(&params);
    return id;
}

/* Lists are shared by many. `known` has what each became, plus one, unless every user of it must be
 * told of or counted. */
static void convert_shared(Holder h, AttrListId *list, uint32_t *known) {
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
    return h.set;
}

/* What a release takes only on other types. */
static AttrListId convert_for_types(Holder h, AttrListId list, TypeId function_type) {
    Module *m = h.m;
    Type type = *type_get(m, function_type);
    if (!list.id || type.kind != TYPE_FUNCTION ||
        !(h.c->applies[STEP_AGGREGATE_NOFPCLASS] || h.c->applies[STEP_MISPLACED_NOFREE]))
        return list;
    for (uint32_t i = 0; i < type.members.count; i++) {
        AttrSetId old = attr_list_param(m, list, i),
                  new = without_misfits(h, old, type_member(m, &type, i));
        list = old.id == new.id ? list : attr_list_with_param(m, list, i, new);
    }
    if (!is_or_repeats_struct(m, type.element))
        return list;
    h.set = attr_list_get(m, list)->function;
    const Attr *variant = attr_set_find_string(m, h.set, "vector-function-abi-variant");
    if (variant && h.c->applies[STEP_STRUCT_VARIANT])
        drop(&h, STEP_STRUCT_VARIANT, *variant);
    VECTOR(AttrSetId) params = {0};
    while (params.count < attr_list_get(m, list)->params.count) {
        AttrSetId param = attr_list_param(m, list, params.count);
        vector_push(&params, param);
    }
    AttrSetId result = without_misfits(h, attr_list_get(m, list)->result, type.element);
    list = attr_list_intern(m, (AttrListParts){h.set, result, params.items, params.count, NULL, 0});
    vector_free(&params);
    return list;
}

AttrListId convert_implied_attributes(Converter *c, AttrListId list) {
    return convert_list((Holder){c, c->m, .is_implied = true}, list);
}

void convert_attributes(Converter *c) {
    Module *m = c->m;
    uint32_t count = m->attr_lists.count;
    uint32_t *of_globals = memory_zeroed(count, sizeof *of_globals);
    uint32_t *of_calls = memory_zeroed(count, sizeof *of_calls);
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Global *global = &m->globals.items[value_index(m->global_order.items[i])];
        Holder h = {c, m, .loc = global->start_loc};
        if (global->intrinsic.id)
            continue;
        convert_shared(h, &global->attrs, of_globals);
        global->attrs = convert_for_types(h, global->attrs, global->value_type);
    }
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (!opcode_is_call(inst->opcode))
            continue;
        Holder h = {c, m, .loc = inst->loc, .is_call = true};
        Call *call = &m->calls.items[inst->call];
        convert_shared(h, &call->attrs, of_calls);
        call->attrs = convert_for_types(h, call->attrs, call->function_type);
    }
    free(of_globals);
    free(of_calls);
}
