/* The attributes that LLVM upgrades when it reads bitcode, and not text. */
#include "ir/edit.h"
#include "ir/transform/upgrade/upgrade.h"

static Text string_value(const Module *m, const Attr *attr) {
    return attr ? string_get(m, attr->text) : TEXT("");
}

/* Removes a string attribute. Returns whether it was there, and gives its value. */
static bool take_string(Module *m, AttrSetId *set, const char *key, Text *value) {
    const Attr *attr = attr_set_find_string(m, *set, key);
    *value = string_value(m, attr);
    if (attr)
        *set = attr_set_remove(m, *set, *attr);
    return attr;
}

/* What holds for functions and calls alike. */
static AttrSetId upgrade_set(Module *m, AttrSetId set) {
    Text value;
    if (release_has(m->release, FEATURE_BITCODE_UPGRADES_FRAME_POINTER)) {
        const char *kind = NULL;
        if (take_string(m, &set, "no-frame-pointer-elim", &value))
            kind = text_is(value, "true") ? "all" : "none";
        bool is_all = text_is(value, "true");
        if (take_string(m, &set, "no-frame-pointer-elim-non-leaf", &value) && !is_all)
            kind = "non-leaf";
        if (kind)
            set = attr_set_add(m, set, attr_from_strings(m, "frame-pointer", text_of(kind)));
    }
    if (module_supports(m, attr_table[ATTR_NULL_POINTER_IS_VALID].releases) &&
        take_string(m, &set, "null-pointer-is-valid", &value) && text_is(value, "true"))
        set = attr_set_add(m, set, (Attr){.kind = ATTR_NULL_POINTER_IS_VALID});
    const char *uniform = "uniform-work-group-size";
    if (release_has(m->release, FEATURE_BARE_UNIFORM_WORK_GROUP) &&
        string_value(m, attr_set_find_string(m, set, uniform)).size &&
        take_string(m, &set, uniform, &value) && text_is(value, "true"))
        set = attr_set_add(m, set, attr_from_strings(m, uniform, TEXT("")));
    return set;
}

static AttrSetId upgrade_denormal_modes(Module *m, AttrSetId set) {
    Attr modes = {.kind = ATTR_DENORMAL_FPENV};
    bool has_modes = false;
    for (size_t i = 0; i < COUNT_OF(modes.pair); i++) {
        const Attr *string = attr_set_find_string(m, set, denormal_keys[i]);
        modes.pair[i] = modes.pair[0];
        if (string && denormal_mode_of_text(string_value(m, string), &modes.pair[i])) {
            set = attr_set_remove(m, set, *string);
            has_modes = true;
        }
    }
    return has_modes ? attr_set_add(m, set, modes) : set;
}

static void attach_empty_node(Module *m, Inst *inst, Text kind_name) {
    Attachment added = {attachment_kind_intern(m, string_intern(m, kind_name)),
                        node_intern(m, MD_TUPLE, &NO_VALUE, 0, inst->loc), inst->loc};
    Span old = inst->attachments;
    inst->attachments.first = m->attachments.count;
    FOR_SPAN (i, old) {
        Attachment kept = m->attachments.items[i];
        if (kept.kind != added.kind)
            vector_push(&m->attachments, kept);
    }
    vector_push(&m->attachments, added);
    inst->attachments.count = m->attachments.count - inst->attachments.first;
    m->has_reordered_attachments = true;
}

static void mark_unsafe_atomics(Module *m, const Global *function) {
    FOR_SPAN (i, function->insts) {
        Inst *inst = &m->insts.items[i];
        if (inst->opcode != OP_ATOMICRMW || !rmw_is_on_floats(inst->detail))
            continue;
        attach_empty_node(m, inst, TEXT("amdgpu.no.fine.grained.host.memory"));
        attach_empty_node(m, inst, TEXT("amdgpu.no.remote.memory.access"));
        attach_empty_node(m, inst,
                          release_has(m->release, FEATURE_AMDGPU_DENORMAL_KIND)
                              ? TEXT("amdgpu.ignore.denormal.mode")
                              : attachment_kind_name(m, ATTACH_IGNORE_DENORMAL_MODE));
    }
}

static AttrSetId upgrade_function_set(Module *m, Global *function, AttrSetId set) {
    Text value;
    if (release_has(m->release, FEATURE_BITCODE_UPGRADES_SECTION) &&
        take_string(m, &set, "implicit-section-name", &value))
        function->section = string_intern(m, value);
    if (!release_has(m->release, FEATURE_NOOUTLINE_STRING) &&
        take_string(m, &set, "nooutline", &value))
        set = attr_set_add(m, set, (Attr){.kind = ATTR_NOOUTLINE});
    if (release_has(m->release, FEATURE_BITCODE_UPGRADES_UNSAFE_ATOMICS) &&
        function->blocks.count && take_string(m, &set, "amdgpu-unsafe-fp-atomics", &value) &&
        text_is(value, "true"))
        mark_unsafe_atomics(m, function);
    return release_has(m->release, FEATURE_DENORMAL_STRINGS) ? set : upgrade_denormal_modes(m, set);
}

/* Outside a strictfp function, 'strictfp' on a call once meant 'nobuiltin'. */
static void upgrade_strict_calls(Module *m, const Global *function) {
    FOR_SPAN (i, function->insts) {
        const Inst *inst = &m->insts.items[i];
        if (!opcode_is_call(inst->opcode))
            continue;
        Call *call = &m->calls.items[inst->call];
        AttrSetId set = attr_list_get(m, call->attrs)->function;
        const Global *callee = call_callee(m, inst);
        if (!attr_set_has(m, set, ATTR_STRICTFP) ||
            (callee &&
             text_starts_with(name_text(m, callee->name), "llvm.experimental.constrained.")))
            continue;
        set = attr_set_remove(m, set, (Attr){.kind = ATTR_STRICTFP});
        call->attrs = attr_list_with_function(m, call->attrs,
                                              attr_set_add(m, set, (Attr){.kind = ATTR_NOBUILTIN}));
    }
}

static bool mentions_old_string(const Module *m) {
    static const char *const keys[] = {"implicit-section-name", "nooutline", "denormal-fp-math",
                                       "denormal-fp-math-f32", "amdgpu-unsafe-fp-atomics"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (string_find(m, text_of(keys[i])).id)
            return true;
    return false;
}

void upgrade_attributes_of_bitcode(Module *m) {
    Map upgraded = {0}; /* by AttrSetId, plus 1 */
    bool has_strict_sets = false, has_old_strings = mentions_old_string(m);
    for (uint32_t i = 1; i < m->attr_lists.count; i++) {
        AttrSetId set = m->attr_lists.items[i].function;
        if (!map_get(&upgraded, set.id))
            *map_at(&upgraded, set.id) = upgrade_set(m, set).id + 1;
        m->attr_lists.items[i].function.id = map_get(&upgraded, set.id) - 1;
        has_strict_sets |= attr_set_has(m, set, ATTR_STRICTFP);
    }
    map_free(&upgraded);
    has_strict_sets &= release_has(m->release, FEATURE_BITCODE_UPGRADES_STRICT_CALLS);
    for (uint32_t i = 1; (has_strict_sets || has_old_strings) && i < m->globals.count; i++) {
        Global *function = &m->globals.items[i];
        AttrSetId set = global_attrs(m, function);
        if (function->kind != GLOBAL_FUNCTION)
            continue;
        if (has_strict_sets && !attr_set_has(m, set, ATTR_STRICTFP))
            upgrade_strict_calls(m, function);
        AttrSetId changed = has_old_strings ? upgrade_function_set(m, function, set) : set;
        if (changed.id != set.id)
            function->attrs = function->written_attrs =
                attr_list_with_function(m, function->attrs, changed);
    }
}
