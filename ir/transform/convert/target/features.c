/* Converts "target-cpu", "tune-cpu" and "target-features" to names that the release knows. */
#include "ir/transform/convert/target/keys.h"
#include "ir/transform/convert/target/target.h"

#include <fnmatch.h>

static const struct {
    Arch arch;
    const char *name, *new_names, *condition;
} renamed_features[] = {
#define RENAMED_FEATURE(arch, ...) {ARCH_##arch, __VA_ARGS__},
#include "ir/transform/convert/target/keys.def"
};

static const struct {
    Arch arch;
    const char *name, *attribute;
} attribute_features[] = {
#define FEATURE_AS_ATTRIBUTE(arch, ...) {ARCH_##arch, __VA_ARGS__},
#include "ir/transform/convert/target/keys.def"
};

static const struct {
    Arch arch;
    const char *pattern;
    FeatureUse use;
} needed_features[] = {
#define NEEDED_FEATURE(arch, pattern, use) {ARCH_##arch, pattern, USE_##use},
#include "ir/transform/convert/target/keys.def"
};

/* What a function's attribute set becomes. */
typedef struct {
    AttrSetId set;
    const BackEndRow *lost[USE_COUNT]; /* a dropped feature that such functions need */
    bool has_unknown_gpu, has_unclear_sve;
    Span changes; /* for repeat_changes */
} FeatureOutcome;

/* What the conversions of all sets share. */
typedef struct {
    Map predecessors; /* by the index of a processor: its predecessor's, plus one */
    bool has_scalable_vectors, asks_for_multivalue;
} FeatureFacts;

/* The conversion of one attribute set. */
typedef struct {
    Converter *c;
    const BackEnd *back_end;
    FeatureFacts *facts;
    Loc loc;
    FeatureSet named;   /* listed with a plus */
    FeatureSet wanted;  /* enabled by the input */
    FeatureSet enabled; /* by the processor and the list so far, in the release */
    Buffer list;
    bool has_changed; /* the list */
    FeatureOutcome outcome;
} FeatureRewriter;

static const BackEndRow *find_feature(const FeatureRewriter *r, Text name) {
    return back_end_find(&r->back_end->features, name);
}

static bool is_known(const FeatureRewriter *r, const BackEndRow *row) {
    return back_end_row_is_in(row, r->c->to);
}

static bool has(const FeatureRewriter *r, const FeatureSet *set, const BackEndRow *feature) {
    return feature_set_has(r->back_end, set, feature);
}

/* Takes the next entry of a list. Its feature is NULL if no release knows it. */
static const BackEndRow *take_entry(const FeatureRewriter *r, Text *rest, Text *entry) {
    *entry = text_split(rest, ',');
    Text name = *entry;
    if (!text_consume(&name, "+"))
        text_consume(&name, "-");
    return find_feature(r, name);
}

static void append(FeatureRewriter *r, const BackEndRow *feature, bool is_enabled) {
    feature_list_add(&r->list, is_enabled ? TEXT("+") : TEXT("-"));
    buffer_add(&r->list, feature->name);
    feature_set_switch(r->back_end, &r->enabled, feature, is_enabled, r->c->to);
    r->has_changed = true;
}

/* Other names */

/* The feature with or without RISC-V's prefix for drafts, or NULL if the release has neither. */
static const BackEndRow *find_in_release(const FeatureRewriter *r, Text name) {
    const BackEndRow *feature = find_feature(r, name);
    if (!is_known(r, feature) && r->back_end->arch == ARCH_RISCV) {
        Buffer other = {0};
        buffer_add(&other, text_consume(&name, "experimental-") ? "" : "experimental-");
        buffer_add_text(&other, name);
        feature = find_feature(r, buffer_text(&other));
        buffer_free(&other);
    }
    return is_known(r, feature) ? feature : NULL;
}

/* Puts into `names` what the release has in place of a feature, and returns whether it has any. */
static bool find_other_names(const FeatureRewriter *r, const BackEndRow *feature, bool is_enabled,
                             FeatureSet *names) {
    const BackEnd *back_end = r->back_end;
    const BackEndRow *other = find_in_release(r, text_of(feature->name));
    bool has_found = other;
    if (other)
        feature_set_put(back_end, names, other, true);
    for (size_t i = 0; i < COUNT_OF(renamed_features); i++) {
        const char *condition = is_enabled ? renamed_features[i].condition : NULL;
        if (renamed_features[i].arch != back_end->arch ||
            strcmp(renamed_features[i].name, feature->name) != 0 ||
            (condition && !has(r, &r->wanted, find_feature(r, text_of(condition)))))
            continue;
        for (Text rest = text_of(renamed_features[i].new_names); rest.bytes;) {
            other = find_in_release(r, text_split(&rest, ' '));
            has_found |= other != NULL;
            if (other)
                feature_set_put(back_end, names, other, true);
        }
    }
    return has_found;
}

/* Enabling */

static bool enable_as_attribute(FeatureRewriter *r, const BackEndRow *feature) {
    for (size_t i = 0; i < COUNT_OF(attribute_features); i++) {
        if (attribute_features[i].arch == r->back_end->arch &&
            strcmp(attribute_features[i].name, feature->name) == 0) {
            Attr attr = attr_from_strings(r->c->m, attribute_features[i].attribute, TEXT(""));
            r->outcome.set = attr_set_add(r->c->m, r->outcome.set, attr);
            return true;
        }
    }
    return false;
}

static void record_loss(FeatureRewriter *r, const BackEndRow *feature) {
    for (size_t i = 0; i < COUNT_OF(needed_features); i++)
        if (row_is_for(needed_features[i].arch, r->back_end->arch) &&
            fnmatch(needed_features[i].pattern, feature->name, 0) == 0)
            r->outcome.lost[needed_features[i].use] = feature;
}

/* Enables what the release has in place of a feature that it lacks, and returns the step. */
static Step enable_equivalent(FeatureRewriter *r, const BackEndRow *feature) {
    FeatureSet names = {0};
    if (!has(r, &r->wanted, feature))
        return STEP_DROPPED_FEATURE;
    if (find_other_names(r, feature, true, &names)) {
        FOR_ROWS (other, r->back_end->features) {
            if (!has(r, &names, other) || has(r, &r->named, other))
                continue;
            feature_set_put(r->back_end, &r->named, other, true);
            append(r, other, true);
        }
        return STEP_RENAMED_FEATURE;
    }
    if (enable_as_attribute(r, feature))
        return STEP_FEATURE_AS_ATTRIBUTE;
    if (r->back_end->arch == ARCH_NVPTX) {
        const BackEndRow *lower =
            back_end_find_lower(&r->back_end->features, text_of(feature->name), r->c->to);
        if (lower) {
            append(r, lower, true);
            return STEP_PTX_VERSION;
        }
    }
    record_loss(r, feature);
    return STEP_DROPPED_FEATURE;
}

/* Spells out what a feature or processor that the release lacks implies. */
static void enable_implied(FeatureRewriter *r, const BackEndRow *row) {
    if (r->back_end->arch == ARCH_NVPTX) /* it implies only lower versions */
        return;
    FeatureSet implied = implied_features(r->back_end, row, r->c->to), indirect = {0};
    FOR_ROWS (feature, r->back_end->features) {
        if (!has(r, &implied, feature) || !has(r, &r->wanted, feature))
            continue;
        if (is_known(r, feature))
            feature_set_add_implied(r->back_end, &indirect, feature, r->c->to);
        else
            enable_equivalent(r, feature);
    }
    FOR_ROWS (feature, r->back_end->features)
        if (has(r, &implied, feature) && has(r, &r->wanted, feature) && is_known(r, feature) &&
            !has(r, &indirect, feature) && !has(r, &r->enabled, feature) &&
            !has(r, &r->named, feature))
            append(r, feature, true);
}

static void enable_missing(FeatureRewriter *r, const BackEndRow *feature) {
    Step step = enable_equivalent(r, feature);
    size_t size = r->list.size;
    enable_implied(r, feature);
    if (step == STEP_DROPPED_FEATURE && size != r->list.size)
        step = STEP_IMPLYING_FEATURE;
    note_change_of(r->c, step, feature->name, r->loc);
}

/* Disabling */

static bool implies(const FeatureRewriter *r, const BackEndRow *feature, const BackEndRow *part,
                    unsigned release) {
    FeatureSet implied = implied_features(r->back_end, feature, release);
    return has(r, &implied, part);
}

/* Whether disabling `part` would disable a feature that the list enables, although in a release
 * that may have written the list it does not. `written` is the part as the list names it. Thus
 * "+a,-zaamo" has atomic instructions in LLVM 19, and none in LLVM 20. */
static bool would_disable_more(const FeatureRewriter *r, const BackEndRow *written,
                               const BackEndRow *part) {
    if (r->back_end->arch != ARCH_RISCV || !has(r, &r->enabled, part))
        return false;
    FOR_ROWS (whole, r->back_end->features) {
        if (!has(r, &r->named, whole) || !implies(r, whole, part, r->c->to))
            continue;
        for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
            if (source_may_be_in(r->c, written->releases & 1U << release) &&
                !implies(r, whole, written, release))
                return true;
    }
    return false;
}

static void disable_missing(FeatureRewriter *r, const BackEndRow *feature) {
    FeatureSet names = {0};
    size_t size = r->list.size;
    if (find_other_names(r, feature, false, &names))
        FOR_ROWS (other, r->back_end->features)
            if (has(r, &names, other) && has(r, &r->enabled, other) && !has(r, &r->named, other) &&
                !would_disable_more(r, feature, other))
                append(r, other, false);
    if (size == r->list.size)
        note_change(r->c, STEP_DISABLED_FEATURE, r->loc);
    else
        note_change_of(r->c, STEP_RENAMED_FEATURE, feature->name, r->loc);
}

/* The list */

static void read_list(FeatureRewriter *r, Text rest) {
    for (Text entry; rest.size;) {
        const BackEndRow *feature = take_entry(r, &rest, &entry);
        if (!feature)
            continue;
        bool is_enabled = text_starts_with(entry, "+");
        feature_set_put(r->back_end, &r->named, feature, is_enabled);
        feature_set_switch(r->back_end, &r->wanted, feature, is_enabled, r->c->to);
    }
    for (size_t i = 0; i < FEATURE_SET_WORDS; i++)
        r->wanted.words[i] |= r->named.words[i];
}

/* A mode for debugging, which changes no defined behaviour. Where the target is only implied, it is
 * left for the back end to warn of. */
static bool is_left_to_back_end(const FeatureRewriter *r, Text entry) {
    return !r->c->m->triple.id && text_is(entry, "+precise-memory");
}

static void convert_list(FeatureRewriter *r, Text rest) {
    for (Text entry; rest.size;) {
        const BackEndRow *feature = take_entry(r, &rest, &entry);
        bool is_enabled = text_starts_with(entry, "+");
        if (!entry.size)
            continue;
        if (is_known(r, feature) && (is_enabled || !would_disable_more(r, feature, feature))) {
            feature_list_add(&r->list, entry);
            feature_set_switch(r->back_end, &r->enabled, feature, is_enabled, r->c->to);
            continue;
        }
        if (is_left_to_back_end(r, entry)) {
            feature_list_add(&r->list, entry);
            continue;
        }
        r->has_changed = true;
        if (!feature)
            note_change(r->c, STEP_FOREIGN_FEATURE, r->loc);
        else if (is_known(r, feature))
            note_change_of(r->c, STEP_DISABLED_PART, feature->name, r->loc);
        else if (is_enabled)
            enable_missing(r, feature);
        else
            disable_missing(r, feature);
    }
}

/* Some releases limit AVX-512 to 256 bits unless told otherwise. A list that asks for the limit
 * keeps it. */
static void allow_512_bits(FeatureRewriter *r, Text list) {
    const BackEndRow *evex512 = find_feature(r, TEXT("evex512"));
    if (!has(r, &r->enabled, find_feature(r, TEXT("avx512f"))) || has(r, &r->enabled, evex512) ||
        text_contains(list, "-evex512") || text_contains(list, "+avx10.1-256") ||
        text_contains(list, "+avx10.2-256") ||
        !source_may_be_in(r->c, ALL_RELEASES & ~release_set_of(step_releases(STEP_EVEX512))))
        return;
    append(r, evex512, true);
    note_change(r->c, STEP_EVEX512, r->loc);
}

/* Disables a feature that the release knows, but with which it would not generate the same program.
 */
static void withhold(FeatureRewriter *r, Step step, const char *name) {
    const BackEndRow *feature = find_feature(r, text_of(name));
    if (!r->c->applies[step] || !has(r, &r->enabled, feature) ||
        !text_may_be_from(r->c, release_set_of(step_releases(step))))
        return;
    Buffer old = r->list;
    r->list = (Buffer){0};
    for (Text entry, rest = buffer_text(&old); rest.size;) {
        const BackEndRow *listed = take_entry(r, &rest, &entry);
        if (listed != feature && !implies(r, listed, feature, r->c->to))
            feature_list_add(&r->list, entry);
    }
    buffer_free(&old);
    append(r, feature, false); /* the processor may have it too */
    note_change(r->c, step, r->loc);
}

/* Whether a release enables the feature for this processor, which may be NULL, and list. */
static bool release_enables(const FeatureRewriter *r, const BackEndRow *processor, Text rest,
                            const BackEndRow *feature, unsigned release) {
    FeatureSet set =
        processor ? implied_features(r->back_end, processor, release) : (FeatureSet){0};
    for (Text entry; rest.size;) {
        const BackEndRow *listed = take_entry(r, &rest, &entry);
        if (listed)
            feature_set_switch(r->back_end, &set, listed, text_starts_with(entry, "+"), release);
    }
    return has(r, &set, feature);
}

static bool has_scalable_vectors(const Module *m) {
    for (const Type *type = m->types.items + 1; type < m->types.items + m->types.count; type++)
        if (type->kind == TYPE_VECTOR && type->flags & TYPE_SCALABLE)
            return true;
    return false;
}

/* Armv9 implies SVE and SVE2 only in some releases. Where the text may be from either kind, a
 * module with scalable vectors needs the feature, and any other is right without it. Streaming mode
 * has such vectors without SVE. */
static void keep_implied_sve(FeatureRewriter *r, const BackEndRow *processor, Text list,
                             const char *name) {
    const BackEndRow *feature = find_feature(r, text_of(name));
    ReleaseSet with = 0;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        with |= (ReleaseSet)release_enables(r, processor, list, feature, release) << release;
    bool is_enabled = has(r, &r->enabled, feature);
    if (!is_known(r, feature) || !text_may_be_from(r->c, is_enabled ? ~with : with))
        return;
    if (text_may_be_from(r->c, is_enabled ? with : ~with)) {
        bool is_used = r->facts->has_scalable_vectors;
        r->outcome.has_unclear_sve |= is_used && text_contains(list, "+sme");
        if (is_used == is_enabled)
            return;
    }
    append(r, feature, !is_enabled);
    note_change_of(r->c, STEP_IMPLIED_FEATURE, feature->name, r->loc);
}

/* Until it became a feature of its own, CRC32 was part of SSE 4.2. */
static void keep_implied_crc(FeatureRewriter *r, Text list) {
    const BackEndRow *crc = find_feature(r, TEXT("crc32"));
    if (!is_known(r, crc) || back_end_row_is_in(crc, r->c->m->release) ||
        has(r, &r->enabled, crc) || text_contains(list, "-crc32") ||
        !has(r, &r->enabled, find_feature(r, TEXT("sse4.2"))))
        return;
    append(r, crc, true);
    note_change_of(r->c, STEP_IMPLIED_FEATURE, crc->name, r->loc);
}

static bool is_wanted(const FeatureRewriter *r, const char *name) {
    return has(r, &r->wanted, find_feature(r, text_of(name)));
}

static void append_named(FeatureRewriter *r, const char *name, bool is_enabled) {
    const BackEndRow *feature = find_feature(r, text_of(name));
    append(r, feature, is_enabled);
    note_change_of(r->c, STEP_IMPLIED_FEATURE, feature->name, r->loc);
}

/* The oldest releases name a whole floating-point unit of Arm and then restrict it. The others have
 * a feature for each restricted unit. */
static void convert_arm_unit(FeatureRewriter *r) {
    static const char *const units[][2] = {{"fp-armv8d16sp", "fp-armv8"},
                                           {"vfp4d16sp", "vfp4"},
                                           {"vfp3d16sp", "vfp3"},
                                           {"vfp2sp", "vfp2"}};
    if (!is_known(r, find_feature(r, TEXT("d16")))) {
        if (has(r, &r->named, find_feature(r, TEXT("d16"))))
            append_named(r, "d32", false);
        if (has(r, &r->named, find_feature(r, TEXT("fp-only-sp"))))
            append_named(r, "fp64", false);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!is_wanted(r, units[i][0]))
            continue;
        if (!has(r, &r->enabled, find_feature(r, text_of(units[i][1]))))
            append_named(r, units[i][1], true);
        if (!is_wanted(r, "d32") && !is_wanted(r, "vfp3"))
            append_named(r, "d16", true);
        if (!is_wanted(r, "fp64") && !is_wanted(r, "vfp2"))
            append_named(r, "fp-only-sp", true);
        return;
    }
}

/* Processors */

static Text string_of(const FeatureRewriter *r, const char *key) {
    const Attr *attr = attr_set_find_string(r->c->m, r->outcome.set, key);
    return attr ? string_get(r->c->m, attr->text) : TEXT("");
}

static const BackEndRow *cached_predecessor(const FeatureRewriter *r, const BackEndRow *processor) {
    const BackEndRow *rows = r->back_end->processors.items;
    uint32_t *known = map_at(&r->facts->predecessors, (uint64_t)(processor - rows));
    if (!*known) {
        const BackEndRow *found = processor_predecessor(r->back_end, processor, r->c->to);
        *known = found ? (uint32_t)(found - rows) + 1 : 0;
    }
    return *known ? &rows[*known - 1] : NULL;
}

/* Returns the processor that the attribute names afterwards, or NULL for the default one. */
static const BackEndRow *convert_processor_name(FeatureRewriter *r, const char *key) {
    const BackEnd *back_end = r->back_end;
    Text name = string_of(r, key);
    const BackEndRow *old = back_end_find(&back_end->processors, name);
    if (!name.size || is_known(r, old))
        return old;
    if (back_end->arch == ARCH_AMDGPU) { /* no GPU runs the code of another */
        r->outcome.has_unknown_gpu = true;
        return NULL;
    }
    if (!old && text_is(name, "generic")) /* a back end may accept it without listing it */
        return NULL;
    const BackEndRow *new = old ? cached_predecessor(r, old)
                                : back_end_find_lower(&back_end->processors, name, r->c->to);
    r->outcome.set =
        attr_set_with_string(r->c->m, r->outcome.set, key, text_of(new ? new->name : ""));
    note_change_of(r->c, old ? STEP_PROCESSOR : STEP_FOREIGN_PROCESSOR, old ? old->name : NULL,
                   r->loc);
    return new;
}

/* Disables what only the predecessor has, and enables what it lacks. These entries come first, so
 * that the function's own list overrides them. */
static void spell_out_differences(FeatureRewriter *r, const BackEndRow *old) {
    unsigned reference = back_end_row_nearest(old, r->c->to);
    FeatureSet own = implied_features(r->back_end, old, reference), kept = own;
    FOR_ROWS (feature, r->back_end->features)
        if (has(r, &own, feature) && is_known(r, feature))
            feature_set_add_implied(r->back_end, &kept, feature, r->c->to);
    FOR_ROWS (feature, r->back_end->features)
        if (has(r, &r->enabled, feature) && !has(r, &kept, feature) &&
            back_end_row_is_in(feature, reference) && strcmp(feature->name, "evex512") != 0)
            append(r, feature, false);
    enable_implied(r, old);
}

static FeatureOutcome convert_set(FeatureRewriter *r) {
    Text list = string_of(r, "target-features");
    const BackEndRow *old = back_end_find(&r->back_end->processors, string_of(r, "target-cpu"));
    const BackEndRow *new = convert_processor_name(r, "target-cpu");
    convert_processor_name(r, "tune-cpu");
    if (old)
        r->wanted = implied_features(r->back_end, old, r->c->to);
    if (new)
        r->enabled = implied_features(r->back_end, new, r->c->to);
    read_list(r, list);
    if (old && !is_known(r, old) && !r->outcome.has_unknown_gpu && r->back_end->arch != ARCH_NVPTX)
        spell_out_differences(r, old);
    convert_list(r, list);
    if (r->back_end->arch == ARCH_X86 && r->c->applies[STEP_EVEX512])
        allow_512_bits(r, list);
    if (r->back_end->arch == ARCH_X86)
        keep_implied_crc(r, list);
    if (r->back_end->arch == ARCH_ARM)
        convert_arm_unit(r);
    if (r->back_end->arch == ARCH_AARCH64 && text_contains(list, "+v9")) {
        keep_implied_sve(r, old, list, "sve");
        keep_implied_sve(r, old, list, "sve2");
    }
    if (r->back_end->arch == ARCH_WASM && !r->facts->asks_for_multivalue)
        withhold(r, STEP_MULTIVALUE, "multivalue");
    if (r->back_end->arch == ARCH_LOONGARCH)
        withhold(r, STEP_LOONGARCH_VECTORS, "lsx");
    if (r->has_changed)
        r->outcome.set =
            attr_set_with_string(r->c->m, r->outcome.set, "target-features", buffer_text(&r->list));
    buffer_free(&r->list);
    return r->outcome;
}

/* Refusals */

static bool type_is_use(const Module *m, TypeId type, FeatureUse use) {
    TypeKind lane = type_kind(m, type_scalar(m, type));
    if (use == USE_BFLOAT)
        return lane == TYPE_BFLOAT;
    return use == USE_HALF_VECTORS && lane == TYPE_HALF && type_get(m, type)->flags & TYPE_SCALABLE;
}

static bool inst_is_use(const Module *m, const Inst *inst, FeatureUse use) {
    if (use == USE_ATOMICS)
        return inst->opcode == OP_ATOMICRMW || inst->opcode == OP_CMPXCHG;
    bool is_use = type_is_use(m, inst->type, use);
    for (uint32_t i = 0; i < inst->operands.count; i++)
        is_use |= type_is_use(m, operand_type(m, inst, i), use);
    return is_use;
}

static void refuse_lost_feature(Converter *c, const Global *function, const BackEndRow *feature,
                                FeatureUse use) {
    Loc loc = function->loc;
    bool is_needed = use == USE_ALWAYS;
    FOR_SPAN (i, function->insts) {
        if (!is_needed && inst_is_use(c->m, &c->m->insts.items[i], use)) {
            is_needed = true;
            loc = c->m->insts.items[i].loc;
        }
    }
    if (is_needed)
        refuse_with(c, range_token(loc), "this %s depends on the feature '%s', which LLVM %u lacks",
                    use == USE_ALWAYS ? "function" : "instruction", feature->name, c->to);
}

/* What concerns all users of an attribute set is reported for the first. */
static void refuse_losses(Converter *c, const Global *function, FeatureOutcome *outcome) {
    if (outcome->has_unknown_gpu) {
        Text name = function_string(c->m, function, "target-cpu");
        refuse_with(c, range_token(function->loc),
                    "LLVM %u does not know the GPU '%.*s', which runs no other GPU's code", c->to,
                    (int)name.size, name.bytes);
    }
    if (outcome->has_unclear_sve)
        ask_for_release(
            c,
            refuse_with(
                c, range_token(function->loc),
                "releases differ in whether Armv9 implies SVE, which this function may depend on"),
            ALL_RELEASES);
    for (FeatureUse use = 0; use < USE_COUNT; use++)
        if (outcome->lost[use])
            refuse_lost_feature(c, function, outcome->lost[use], use);
    outcome->has_unknown_gpu = outcome->has_unclear_sve = false;
    outcome->lost[USE_ALWAYS] = NULL;
}

static StrId string_id_of(const Module *m, AttrSetId set, const char *key) {
    const Attr *attr = attr_set_find_string(m, set, key);
    return attr ? attr->text : (StrId){0};
}

/* A block of module asm has the same two settings as a function. */
static void convert_module_asm(FeatureRewriter r, ModuleAsm *block) {
    Module *m = r.c->m;
    AttrSetId set =
        attr_set_with_string(m, (AttrSetId){0}, "target-cpu", string_get(m, block->cpu));
    r.outcome.set = attr_set_with_string(m, set, "target-features", string_get(m, block->features));
    FeatureOutcome outcome = convert_set(&r);
    block->cpu = string_id_of(m, outcome.set, "target-cpu");
    block->features = string_id_of(m, outcome.set, "target-features");
}

void convert_features(Converter *c, const BackEnd *back_end) {
    Module *m = c->m;
    VECTOR(FeatureOutcome) outcomes = {0};
    Map by_set = {0};
    FeatureFacts facts = {.has_scalable_vectors = has_scalable_vectors(m),
                          .asks_for_multivalue = asks_for_multivalue_abi(m)};
    FOR_FUNCTIONS (function, m) {
        AttrSetId old = global_attrs(m, function);
        FeatureRewriter r = {c, back_end, &facts, function->loc, .outcome.set = old};
        uint32_t *known = map_at(&by_set, old.id);
        if (!*known) {
            uint32_t first = c->noted.count;
            FeatureOutcome outcome = convert_set(&r);
            outcome.changes = changes_since(c, first);
            vector_push(&outcomes, outcome);
            *known = outcomes.count;
        } else if (outcomes.items[*known - 1].set.id != old.id) {
            repeat_changes(c, outcomes.items[*known - 1].changes, function->loc);
        }
        FeatureOutcome *outcome = &outcomes.items[*known - 1];
        if (function->blocks.count)
            refuse_losses(c, function, outcome);
        if (outcome->set.id != old.id)
            function->attrs = attr_list_with_function(m, function->attrs, outcome->set);
    }
    for (uint32_t i = 0; !c->applies[STEP_ASM_KEYS] && i < m->assembly.count; i++) {
        ModuleAsm *block = &m->assembly.items[i];
        convert_module_asm((FeatureRewriter){c, back_end, &facts, .loc = block->loc}, block);
    }
    vector_free(&outcomes);
    map_free(&by_set);
    map_free(&facts.predecessors);
}
