/* Operations that a back end turns into calls of the C library. Here they become those calls. */
#include "ir/transform/convert/calls/rewrites.h"

#include "ir/target/target.h"

enum { MOST_ARGUMENTS = 3, BITS_64 = 64 };

static bool is_constrained(const ConvertedCall *site) {
    return site->intrinsic.id &&
           text_starts_with(intrinsic_name(site->intrinsic), "experimental.constrained.");
}

/* The function for `double`. The only instruction that has one is frem. */
static Text base_name(const ConvertedCall *site) {
    Text name = site->intrinsic.id ? intrinsic_name(site->intrinsic) : TEXT("frem");
    text_consume(&name, "experimental.constrained.");
    if (text_is(name, "frem"))
        return TEXT("fmod");
    if (text_is_among(name, "minnum maxnum"))
        return text_of(text_is(name, "minnum") ? "fmin" : "fmax");
    return name;
}

bool library_function_is_among(const ConvertedCall *site, const char *names) {
    return text_is_among(base_name(site), names);
}

bool has_library_function(const ConvertedCall *site) {
    return library_function_is_among(
        site, "acos asin atan atan2 ceil cos cosh exp exp10 exp2 floor fma fmax fmin "
              "fmod frexp ldexp llrint llround log log10 log2 lrint lround nearbyint "
              "pow rint round roundeven sin sinh sqrt tan tanh trunc");
}

static bool has_microsoft_library(const Triple *target) {
    return target->normalized_os == OS_WINDOWS && target->normalized_environment != ENVIRONMENT_GNU;
}

/* The type in which the library computes. Microsoft's has some functions for `float` only as inline
 * functions of its headers. */
static TypeId computed_type(const ConvertedCall *site, TypeId type) {
    const Triple *target = &site->m->target;
    if (type.id == TYPE_HALF || type.id == TYPE_BFLOAT)
        type = TYPE_OF(TYPE_FLOAT);
    bool lacks_float = text_is_among(base_name(site), "frexp ldexp") ||
                       (target->arch == ARCH_X86 && target->bits != BITS_64);
    return type.id == TYPE_FLOAT && lacks_float && has_microsoft_library(target)
               ? TYPE_OF(TYPE_DOUBLE)
               : type;
}

/* What follows the function's name for this type, or NULL if the library has no such type. The
 * older back ends for 32-bit x86 cannot pass an fp128 as the library expects it. */
static const char *suffix_for(const Triple *target, TypeId type) {
    if (type.id == TYPE_FLOAT || type.id == TYPE_DOUBLE)
        return type.id == TYPE_FLOAT ? "f" : "";
    if (type.id != TYPE_FP128)
        return has_microsoft_library(target) ? NULL : "l";
    if ((target->arch == ARCH_POWERPC || triple_is_x86_64(target)) &&
        target->normalized_os == OS_LINUX && target->normalized_environment == ENVIRONMENT_GNU)
        return "f128";
    return target_c_types(target).long_double.id == TYPE_FP128 ? "l" : NULL;
}

/* None if the library lacks it, or the module has something else under its name. */
static Value library_function(const ConvertedCall *site, TypeId type, TypeId number) {
    Module *m = site->m;
    const char *suffix = suffix_for(&m->target, number);
    bool is_exp10 =
        text_is(base_name(site), "exp10") && m->triple.id && m->target.arch != ARCH_WASM;
    bool is_darwin = m->target.normalized_os == OS_DARWIN;
    if (!suffix || !target_has_c_library(&m->target) ||
        (is_exp10 && m->target.normalized_os != OS_LINUX && !(is_darwin && *suffix != 'l')))
        return NO_VALUE;
    Buffer name = {0};
    buffer_add(&name, is_exp10 && is_darwin ? "__" : "");
    buffer_add_text(&name, base_name(site));
    buffer_add(&name, suffix);
    Value function = global_find(m, buffer_text(&name));
    if (!function.id)
        function = declare_function(m, string_intern_copy(m, buffer_text(&name)), type,
                                    site_inst(site)->loc);
    buffer_free(&name);
    const Global *record = value_function(m, function);
    bool fits = record && record->value_type.id == type.id && record->convention == CC_C &&
                !record->blocks.count;
    return fits ? function : NO_VALUE;
}

/* One operation, which becomes a call for each lane. */
typedef struct {
    const ConvertedCall *site;
    Value function, pad;
    Value operands[MOST_ARGUMENTS];
    uint32_t count;
    TypeId number; /* the type in which it is computed */
    Value slot;    /* through which frexp gives its second result */
} LibraryLowering;

/* As the intrinsic did, the call promises to leave errno alone. A constrained one may use the
 * floating-point environment. */
static void set_attributes(const LibraryLowering *library, Value call) {
    Module *m = library->site->m;
    Effects effects = effects_with(0, MEMLOC_ARGMEM, library->slot.id ? ACCESS_WRITE : 0);
    AttrSetId set = attr_list_get(m, call_to_edit(m, call)->attrs)->function;
    set = attr_set_add(m, set, (Attr){.kind = ATTR_NOUNWIND});
    set = attr_set_add(m, set, (Attr){.kind = ATTR_WILLRETURN});
    if (!is_constrained(library->site))
        set = attr_set_add(m, set, (Attr){.kind = ATTR_MEMORY, .number = effects});
    AttrListId list = attr_list_with_function(m, (AttrListId){0}, set);
    if (text_is(base_name(library->site), "ldexp"))
        list = attr_list_with_param(m, list, 1,
                                    attr_set_add(m, (AttrSetId){0}, (Attr){.kind = ATTR_SIGNEXT}));
    call_to_edit(m, call)->attrs = list;
}

static Value call_for_lane(const LibraryLowering *library, uint32_t lane) {
    const Builder *b = library->site->b;
    Module *m = b->m;
    Value arguments[MOST_ARGUMENTS + 1];
    for (uint32_t i = 0; i < library->count; i++) {
        arguments[i] = library->operands[i];
        if (type_kind(m, value_type(m, arguments[i])) == TYPE_VECTOR)
            arguments[i] = emit_extract(b, arguments[i], lane);
        if (type_is_float(value_type(m, arguments[i])))
            arguments[i] = emit_cast(b, OP_FPEXT, arguments[i], library->number);
    }
    arguments[library->count] = library->slot;
    Value call = emit_call(b, library->function, arguments, library->count + !!library->slot.id);
    if (library->pad.id && !call_bundle(m, value_inst(m, call), "funclet"))
        call_add_bundle(m, call, string_intern(m, TEXT("funclet")), &library->pad, 1);
    set_attributes(library, call);
    return call;
}

static Value with_lane(const Builder *b, Value whole, Value part, uint32_t lane) {
    TypeId type = value_type(b->m, whole), scalar = type_scalar(b->m, type);
    part = emit_cast(b, type_is_float(scalar) ? OP_FPTRUNC : OP_TRUNC, part, scalar);
    return type.id == scalar.id ? part : emit_insert(b, whole, part, lane);
}

static bool call_for_each_lane(LibraryLowering *library, uint32_t lanes) {
    const ConvertedCall *site = library->site;
    const Builder *b = site->b;
    Module *m = site->m;
    Value poison = constant_simple(m, CONST_POISON, site->result), first = poison, second = poison;
    Inst load = {.opcode = OP_LOAD, .align = align_from_bytes(sizeof(int32_t)), .type = I32};
    if (site->intrinsic.id == INTRINSIC_FREXP) {
        library->slot = emit_alloca(b, I32, load.align);
        first = constant_simple(m, CONST_POISON, type_member_at(m, site->result, 0));
        second = constant_simple(m, CONST_POISON, type_member_at(m, site->result, 1));
    }
    for (uint32_t i = 0; i < lanes; i++) {
        first = with_lane(b, first, call_for_lane(library, i), i);
        if (library->slot.id)
            second = with_lane(b, second, emit(b, load, &library->slot, 1), i);
    }
    if (library->slot.id)
        first = emit_insert(b, emit_insert(b, poison, first, 0), second, 1);
    return site_replace(site, first);
}

/* None if an exponent is no `int`. Only 64-bit targets get here with a result of lrint or lround.
 */
static TypeId library_type(const LibraryLowering *library) {
    const ConvertedCall *site = library->site;
    Module *m = site->m;
    TypeId params[MOST_ARGUMENTS + 1], exponent = I32;
    uint32_t count = 0;
    for (; count < library->count; count++) {
        TypeId lane = type_scalar(m, value_type(m, library->operands[count]));
        exponent = type_is_float(lane) ? exponent : lane;
        params[count] = type_is_float(lane) ? library->number : lane;
    }
    if (site->intrinsic.id == INTRINSIC_FREXP) {
        exponent = type_scalar(m, type_member_at(m, site->result, 1));
        params[count++] = PTR;
    }
    TypeId result = type_scalar(m, site->result);
    bool gives_integer = type_is_integer(m, result);
    if (exponent.id != ID_I32 || (gives_integer && type_get(m, result)->count > BITS_64))
        return NO_TYPE;
    return type_function(m, gives_integer ? I64 : library->number, params, count, false);
}

bool call_math_library(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    LibraryLowering library = {.site = site};
    const Inst *inst = site_inst(site);
    uint32_t first = opcode_is_call(inst->opcode);
    uint32_t end = first ? inst_call(m, inst)->argument_count + 1 : inst->operands.count;
    (void)unused;
    for (uint32_t i = first; i < end && library.count < MOST_ARGUMENTS; i++)
        if (operand_type(m, inst, i).id != TYPE_METADATA)
            library.operands[library.count++] = inst_operand(m, inst, i);
    TypeId type = value_type(m, library.operands[0]), lane = type_scalar(m, type);
    uint32_t lanes = type.id == lane.id ? 1 : fixed_lanes(m, type);
    library.number = computed_type(site, lane);
    TypeId function_type = library_type(&library);
    if (!lanes || !function_type.id || (is_constrained(site) && library.number.id != lane.id) ||
        !find_funclet(site->c, site->b, &library.pad))
        return false;
    library.function = library_function(site, function_type, library.number);
    return library.function.id && call_for_each_lane(&library, lanes);
}
