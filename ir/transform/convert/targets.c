/* Runs the steps for the target, and has those for settings that back ends once read from
 * module-level metadata or under other names. An older back end would ignore the newer form. */
#include "ir/target/target.h"
#include "ir/transform/convert/target/target.h"

/* NVPTX */

static void annotate(Converter *c, const Global *function, Text key, Value value) {
    Module *m = c->m;
    Value parts[] = {global_value(m, function), md_string(m, key), value};
    Value node = node_intern(m, MD_TUPLE, parts, COUNT_OF(parts), function->loc);
    vector_push(
        &named_metadata_intern(m, string_intern(m, TEXT("nvvm.annotations")), function->loc)->nodes,
        node);
}

/* An attribute with dimensions holds up to three numbers, each of which is an annotation. */
static const struct {
    const char *attribute, *annotation;
    bool has_dimensions;
} launch_bounds[] = {
    {"nvvm.maxntid", "maxntid", true},          {"nvvm.reqntid", "reqntid", true},
    {"nvvm.cluster_dim", "cluster_dim_", true}, {"nvvm.minctasm", "minctasm", false},
    {"nvvm.maxnreg", "maxnreg", false},         {"nvvm.maxclusterrank", "maxclusterrank", false},
};

static void annotate_launch_bounds(Converter *c, Global *function) {
    Module *m = c->m;
    for (size_t i = 0; i < COUNT_OF(launch_bounds); i++) {
        const Attr *attr =
            attr_set_find_string(m, global_attrs(m, function), launch_bounds[i].attribute);
        if (!attr)
            continue;
        Text rest = string_get(m, attr->text);
        function->attrs = attr_list_with_function(
            m, function->attrs, attr_set_remove(m, global_attrs(m, function), *attr));
        note_change(c, STEP_NVVM_BOUNDS, function->loc);
        uint64_t number;
        for (char axis = 'x';
             axis <= 'z' && rest.bytes &&
             text_to_number(text_trim(text_split(&rest, ',')), UINT32_MAX, &number);
             axis++) {
            Buffer key = {0};
            buffer_add(&key, launch_bounds[i].annotation);
            if (launch_bounds[i].has_dimensions)
                buffer_add_char(&key, axis);
            annotate(c, function, buffer_text(&key), constant_integer(m, I32, (int64_t)number));
            buffer_free(&key);
        }
    }
}

/* Both of these count the parameters from 1. */
static void annotate_grid_constants(Converter *c, Global *function) {
    Module *m = c->m;
    ValueVector places = {0};
    AttrListId original = function->attrs;
    for (uint32_t i = 0; i < function->arguments.count; i++) {
        AttrSetId set = attr_list_param(m, function->attrs, i);
        const Attr *attr = attr_set_find_string(m, set, "nvvm.grid_constant");
        if (!attr)
            continue;
        function->attrs =
            attr_list_change_param(m, original, function->attrs, i, attr_set_remove(m, set, *attr));
        vector_push(&places, constant_integer(m, I32, i + 1));
        note_change(c, STEP_NVVM_GRID_CONSTANT, function->loc);
    }
    if (places.count)
        annotate(c, function, TEXT("grid_constant"),
                 node_intern(m, MD_TUPLE, places.items, places.count, function->loc));
    vector_free(&places);
}

/* `place` is 0 for the result, and counts the parameters from 1. Returns whether there is one. */
static bool annotate_alignment(Converter *c, const Global *function, uint32_t place, AttrSetId set,
                               Step step) {
    enum { PLACE_SHIFT = 16 };
    const Attr *align = attr_set_find(c->m, set, ATTR_ALIGNSTACK);
    if (!align || !c->applies[step])
        return false;
    annotate(c, function, TEXT("align"),
             constant_integer(c->m, I32, (int64_t)(place << PLACE_SHIFT | align->number)));
    note_change(c, step, function->loc);
    return true;
}

static void annotate_alignments(Converter *c, Global *function) {
    Module *m = c->m;
    AttrList list = *attr_list_get(m, function->attrs);
    if (annotate_alignment(c, function, 0, list.result, STEP_NVVM_RESULT_ALIGN)) {
        list.result = attr_set_remove(m, list.result, (Attr){.kind = ATTR_ALIGNSTACK});
        vector_push(&m->attr_lists, list);
        function->attrs = (AttrListId){m->attr_lists.count - 1};
    }
    for (uint32_t i = 0; i < function->arguments.count; i++)
        annotate_alignment(c, function, i + 1, attr_list_param(m, function->attrs, i),
                           STEP_NVVM_ALIGN);
}

static void convert_nvvm_function(Converter *c, Global *function) {
    if (function->convention == CC_PTX_KERNEL && c->applies[STEP_NVVM_KERNEL]) {
        annotate(c, function, TEXT("kernel"), constant_integer(c->m, I32, 1));
        note_change(c, STEP_NVVM_KERNEL, function->loc);
    }
    if (c->applies[STEP_NVVM_BOUNDS])
        annotate_launch_bounds(c, function);
    if (c->applies[STEP_NVVM_GRID_CONSTANT])
        annotate_grid_constants(c, function);
    if (c->applies[STEP_NVVM_RESULT_ALIGN] && c->m->target.arch == ARCH_NVPTX)
        annotate_alignments(c, function);
}

/* Arm */

/* In an older back end, a function that says nothing does as the module's flag says. */
static void spell_out_branch_protection(Converter *c) {
    static const struct {
        const char *key, *off;
    } settings[] = {{"branch-target-enforcement", "false"},
                    {"branch-protection-pauth-lr", "false"},
                    {"guarded-control-stack", "false"},
                    {"sign-return-address", "none"}};
    Module *m = c->m;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        Value flag = module_flag(m, settings[i].key);
        if (!flag.id || constant_is_zero(m, flag))
            continue;
        FOR_FUNCTIONS (function, m) {
            if (!function->blocks.count ||
                attr_set_find_string(m, global_attrs(m, function), settings[i].key))
                continue;
            function_add_string(m, function, settings[i].key, text_of(settings[i].off));
            note_change(c, STEP_BRANCH_PROTECTION, function->loc);
        }
    }
}

/* Module flags */

static void convert_flags_of_module(Converter *c) {
    enum { FRAME_NON_LEAF = 1, FRAME_ALL, FRAME_RESERVED, FRAME_NON_LEAF_NO_RESERVE };
    Module *m = c->m;
    const NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    if (!flags)
        return;
    if (c->applies[STEP_AMDHSA_FLAG] && module_flag(m, "amdhsa_code_object_version").id) {
        module_flag_change(m, "amdhsa_code_object_version", "amdgpu_code_object_version", NO_VALUE);
        note_change(c, STEP_AMDHSA_FLAG, flags->loc);
    }
    const char *abi = long_double_abi_of_type(m, md_text(m, module_flag(m, "long-double-type")));
    if (abi && step_is_needed(c, STEP_LONG_DOUBLE_FLAG) && !module_flag(m, "float-abi").id) {
        module_flag_change(m, "long-double-type", "float-abi", md_string(m, text_of(abi)));
        note_change(c, STEP_LONG_DOUBLE_FLAG, flags->loc);
    }
    /* The release upgrades this flag, but verifies a module with debug info before it does. */
    Value float_abi = module_flag(m, "float-abi");
    if (c->applies[STEP_FLOAT_ABI_FLAG] && float_abi.id && flag_gives_long_double(m, float_abi) &&
        !module_flag(m, "long-double-type").id) {
        module_flag_change(m, "float-abi", "long-double-type",
                           md_string(m, text_of(long_double_type_of_abi(md_text(m, float_abi)))));
        note_change(c, STEP_FLOAT_ABI_FLAG, flags->loc);
    }
    Value frame = module_flag(m, "frame-pointer");
    uint64_t kind = constant_is_integer(m, frame) ? constant_unsigned(m, frame) : 0;
    Step step = kind == FRAME_RESERVED ? STEP_RESERVED_FRAME : STEP_UNRESERVED_FRAME;
    if (kind >= FRAME_RESERVED && c->applies[step]) {
        module_flag_change(
            m, "frame-pointer", "frame-pointer",
            constant_integer(m, I32, kind == FRAME_RESERVED ? FRAME_ALL : FRAME_NON_LEAF));
        note_change(c, step, flags->loc);
    }
}

void convert_triple(Converter *c) {
    Module *m = c->m;
    /* A release that does not know the name still reads the text, and so may be the module's. */
    Triple newest = triple_parse(string_get(m, m->triple), RELEASE_NEWEST);
    if (newest.arch == ARCH_AMDGPU) {
        m->target = newest;
        convert_amdgpu_triple(c);
    }
    convert_triple_keys(c);
}

static void convert_processors(Converter *c) {
    BackEnd back_end = back_end_load(c->arch);
    if (back_end.processors.count)
        convert_features(c, &back_end);
    if (back_end.versions.count)
        convert_riscv_isa(c, &back_end);
    back_end_free(&back_end);
}

void convert_targets(Converter *c) {
    Module *m = c->m;
    convert_keys(c);
    convert_abi_flags(c);
    if (m->target.arch == ARCH_AMDGPU)
        convert_amdgpu_flags(c);
    convert_processors(c); /* after the others, which turn some settings into features */
    for (uint32_t i = 0; i < m->global_order.count; i++)
        if (value_function(m, m->global_order.items[i]))
            convert_nvvm_function(c, global_to_edit(m, m->global_order.items[i]));
    if (triple_is_arm_or_aarch64(&m->target) && c->applies[STEP_BRANCH_PROTECTION])
        spell_out_branch_protection(c);
    convert_flags_of_module(c);
}
