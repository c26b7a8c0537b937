/* AMD GPUs: the processor in the triple, the code object version, and the XNACK and ECC modes. */
#include "ir/transform/convert/target/target.h"

#include <ctype.h>

/* The triple */

static void replace_architecture(Module *m, Text name) {
    Text old = string_get(m, m->triple);
    Buffer triple = {0};
    buffer_add_text(&triple, name);
    buffer_add_text(&triple, text_drop(old, m->target.arch_name.size));
    module_set_triple(m, buffer_text(&triple));
    buffer_free(&triple);
}

/* `amdgpu9.0a` is `amdgcn` with the processor gfx90a, and `amdgpu9.4` with gfx9-4-generic. The
 * families before 9 have no generic processor. */
static void move_processor_to_functions(Converter *c) {
    Module *m = c->m;
    Text minor = m->target.subarch, major = text_split(&minor, '.');
    Buffer processor = {0};
    buffer_add(&processor, "gfx");
    buffer_add_text(&processor, major);
    buffer_add(&processor, minor.size == 1 ? "-" : "");
    buffer_add_text(&processor, minor);
    buffer_add(&processor, minor.size <= 1 ? "-generic" : "");
    bool has_processor = minor.size || (major.size && !text_is_among(major, "6 7 8"));
    FOR_FUNCTIONS (function, m)
        if (has_processor && function->blocks.count &&
            !function_string(m, function, "target-cpu").size)
            function_add_string(m, function, "target-cpu", buffer_text(&processor));
    replace_architecture(m, TEXT("amdgcn"));
    note_change(c, STEP_AMDGPU_TRIPLE, m->triple_loc);
    buffer_free(&processor);
}

/* Empty unless every definition names the same one. */
static Text common_processor(Module *m) {
    Text common = {0};
    FOR_FUNCTIONS (function, m) {
        if (!function->blocks.count)
            continue;
        Text own = function_string(m, function, "target-cpu");
        if (common.bytes && !text_equal(common, own))
            return TEXT("");
        common = own;
    }
    return common.bytes ? common : TEXT("");
}

static void move_processor_to_triple(Converter *c) {
    Text name = common_processor(c->m), minor;
    if (!text_consume(&name, "gfx") || name.size <= 2 || !isdigit((unsigned char)name.bytes[0]))
        return;
    if (text_ends_with(name, "-generic")) {
        minor = (Text){name.bytes, name.size - strlen("-generic")};
        name = text_split(&minor, '-');
    } else if (text_contains(name, "-")) {
        return;
    } else {
        name.size -= 2;
        minor = (Text){name.bytes + name.size, 2};
    }
    Buffer architecture = {0};
    buffer_add(&architecture, "amdgpu");
    buffer_add_text(&architecture, name);
    buffer_add(&architecture, minor.size ? "." : "");
    buffer_add_text(&architecture, minor);
    replace_architecture(c->m, buffer_text(&architecture));
    note_change(c, STEP_AMDGCN_TRIPLE, c->m->triple_loc);
    buffer_free(&architecture);
}

void convert_amdgpu_triple(Converter *c) {
    bool is_amdgcn = text_is(c->m->target.arch_name, "amdgcn");
    if (!is_amdgcn && c->applies[STEP_AMDGPU_TRIPLE])
        move_processor_to_functions(c);
    else if (is_amdgcn && c->applies[STEP_AMDGCN_TRIPLE])
        move_processor_to_triple(c);
}

/* The code object version */

static const char version_key[] = "amdhsa_code_object_version";

typedef struct {
    uint16_t number;
    Releases written, assumed; /* by a back end if the flag asks for it, and if there is no flag */
    bool has_newer_arguments;  /* the layout of a kernel's hidden arguments changed once */
} CodeObjectVersion;

static const CodeObjectVersion versions[] = {
    {200, BETWEEN(17, 17), EXTENSION, false}, {300, BETWEEN(17, 17), EXTENSION, false},
    {400, ALWAYS, UNTIL(17), false},          {500, SINCE(17), BETWEEN(18, 20), true},
    {600, SINCE(19), SINCE(21), true},
};

static const CodeObjectVersion *version_of_module(const Converter *c) {
    Value flag = module_flag(c->m, version_key);
    for (const CodeObjectVersion *row = versions; row < versions + COUNT_OF(versions); row++)
        if (flag.id
                ? constant_is_integer(c->m, flag) && constant_unsigned(c->m, flag) == row->number
                : releases_include(row->assumed, c->m->release))
            return row;
    return NULL;
}

static const CodeObjectVersion *nearest_version(const Converter *c, const CodeObjectVersion *own) {
    const CodeObjectVersion *best = NULL;
    for (const CodeObjectVersion *row = versions; row < versions + COUNT_OF(versions); row++)
        if (target_has(c, row->written) && (!best || row <= own))
            best = row;
    return best;
}

/* The first call that reads hidden arguments or, if `counts_external`, whose callee might. */
static const Inst *find_hidden_argument_use(const Module *m, bool counts_external) {
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        const Global *callee =
            opcode_is_call(inst->opcode) ? value_function(m, inst_operand(m, inst, 0)) : NULL;
        if (!callee)
            continue;
        if (callee->flags & GLOBAL_RESERVED_NAME
                ? text_is(name_text(m, callee->name), "llvm.amdgcn.implicitarg.ptr")
                : counts_external && !callee->blocks.count)
            return inst;
    }
    return NULL;
}

static bool assumes_arguments_of(const Converter *c, const CodeObjectVersion *own) {
    for (const CodeObjectVersion *row = versions; row < versions + COUNT_OF(versions); row++)
        if (target_has(c, row->assumed) && row->has_newer_arguments == own->has_newer_arguments)
            return true;
    return false;
}

/* A module without the flag gets one only if the release would assume the other layout. */
/* Without the flag, each release assumes a version of its own. */
static bool refuse_unknown_version(Converter *c, const CodeObjectVersion *own, const Inst *use) {
    ReleaseSet others = 0;
    for (const CodeObjectVersion *row = versions; row < versions + COUNT_OF(versions); row++)
        others |=
            row->has_newer_arguments == own->has_newer_arguments ? 0 : release_set_of(row->assumed);
    if (!text_may_be_from(c, others))
        return false;
    Diagnostic *error = refuse_with(c, range_token(use->loc),
                                    "the module states no code object version, and where this "
                                    "finds the kernel's hidden arguments depends on the release");
    ask_for_release(c, error, ~others);
    return true;
}

static void convert_code_object_version(Converter *c) {
    Module *m = c->m;
    const CodeObjectVersion *own = version_of_module(c);
    if (!own)
        return;
    const CodeObjectVersion *nearest = nearest_version(c, own);
    bool is_stated = module_flag(m, version_key).id;
    bool moves_arguments = nearest->has_newer_arguments != own->has_newer_arguments;
    const Inst *use = find_hidden_argument_use(m, is_stated && moves_arguments);
    if (!is_stated && use && refuse_unknown_version(c, own, use))
        return;
    if (is_stated ? nearest == own : !use || assumes_arguments_of(c, own))
        return;
    Loc loc = module_flag_loc(m, version_key);
    if (use && (is_stated || moves_arguments)) {
        Diagnostic *error = refuse_with(
            c, range_token(loc),
            "LLVM %u cannot write code object version %u, and this module depends on the version",
            c->to, own->number);
        diagnostic_note(error, use->loc, "this call may read the kernel's hidden arguments");
        diagnostic_help(error, "compile for code object version %u", nearest->number);
        return;
    }
    module_flag_set(m, version_key, constant_integer(m, I32, nearest->number), loc);
    note_change(c, is_stated ? STEP_CODE_OBJECT_VERSION : STEP_IMPLIED_CODE_OBJECT_VERSION, loc);
}

/* Modes that were features of each function, and are now flags of the module */

typedef struct {
    const char *flag, *on, *off;
} GpuMode;

static const GpuMode modes[] = {{"amdgpu.xnack", "+xnack", "-xnack"},
                                {"amdgpu.sramecc", "+sramecc", "-sramecc"}};

static void move_mode_to_functions(Converter *c, const GpuMode *mode) {
    Module *m = c->m;
    Value value = module_flag(m, mode->flag);
    if (!value.id || !constant_is_integer(m, value))
        return;
    const char *feature = constant_is_zero(m, value) ? mode->off : mode->on;
    Map converted = {0}; /* by attribute set */
    FOR_FUNCTIONS (function, m) {
        if (!function->blocks.count)
            continue;
        uint32_t *set = map_at(&converted, global_attrs(m, function).id);
        if (!*set)
            *set = attr_set_with_feature(m, global_attrs(m, function), feature).id;
        function->attrs = attr_list_with_function(m, function->attrs, (AttrSetId){*set});
    }
    map_free(&converted);
    note_change(c, STEP_GPU_MODE_FLAG, module_flag_loc(m, mode->flag));
    module_flag_remove(m, mode->flag);
}

/* The mode that a function states, if any, and its attributes without that. */
typedef struct {
    Value value;
    AttrSetId rest;
} StatedMode;

static StatedMode take_mode(Module *m, const GpuMode *mode, const Global *function) {
    Buffer others = {0};
    Value value = NO_VALUE;
    for (Text rest = function_string(m, function, "target-features"); rest.size;) {
        Text feature = text_split(&rest, ',');
        if (text_is(feature, mode->on) || text_is(feature, mode->off))
            value = constant_integer(m, I32, text_is(feature, mode->on));
        else
            feature_list_add(&others, feature);
    }
    AttrSetId set = global_attrs(m, function);
    if (value.id)
        set = attr_set_with_string(m, set, "target-features", buffer_text(&others));
    buffer_free(&others);
    return (StatedMode){value, set};
}

static void move_mode_to_flag(Converter *c, const GpuMode *mode) {
    Module *m = c->m;
    Value common = module_flag(m, mode->flag);
    Map by_set = {0}; /* a place in `stated`, from 1 */
    VECTOR(StatedMode) stated = {0};
    FOR_FUNCTIONS (function, m) {
        uint32_t *place = map_at(&by_set, global_attrs(m, function).id);
        if (!*place) {
            vector_push(&stated, take_mode(m, mode, function));
            *place = stated.count;
        }
        StatedMode own = stated.items[*place - 1];
        if (own.value.id && common.id && common.id != own.value.id) {
            refuse_with(
                c, range_token(function->loc),
                "LLVM %u sets '%s' for the whole module, but this function differs from others",
                c->to, mode->on + 1);
        } else if (own.value.id) {
            function->attrs = attr_list_with_function(m, function->attrs, own.rest);
            if (!common.id)
                module_flag_set(m, mode->flag, own.value, function->loc);
            common = own.value;
            note_change(c, STEP_GPU_MODE_FEATURE, function->loc);
        }
    }
    vector_free(&stated);
    map_free(&by_set);
}

void convert_amdgpu_flags(Converter *c) {
    if (c->m->target.os == OS_AMDHSA)
        convert_code_object_version(c);
    for (const GpuMode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        if (c->applies[STEP_GPU_MODE_FLAG])
            move_mode_to_functions(c, mode);
        else
            move_mode_to_flag(c, mode);
    }
}
