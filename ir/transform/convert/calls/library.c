/* Intrinsics that a back end turns into calls of the C library. Here they become those calls. */
#include "ir/transform/convert/calls/rewrites.h"

/* Where there is no C library, or its `int` does not have 32 bits. */
static bool lacks_library(const Module *m) {
    static const char *const architectures[] = {"amdg", "r600", "nvptx", "spir",  "dxil",
                                                "air",  "bpf",  "avr",   "msp430"};
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (target_is(m, architectures[i]))
            return true;
    return false;
}

/* What follows the function's name for this type, or NULL if C has no such type everywhere. */
static const char *suffix_for(const Module *m, TypeId type) {
    Text triple = string_get(m, m->triple);
    bool has_long_quad =
        (target_is(m, "aarch64") || target_is(m, "riscv") || target_is(m, "s390x")) &&
        text_contains(triple, "linux");
    if (type.id == TYPE_X86_FP80 || (type.id == TYPE_FP128 && has_long_quad))
        return "l";
    if (type.id == TYPE_FLOAT)
        return "f";
    return type.id == TYPE_DOUBLE ? "" : NULL;
}

/* None if the module has something else under that name. */
static Value library_function(const Site *site, TypeId type) {
    Module *m = site->m;
    Buffer name = {0};
    buffer_add_text(&name, intrinsic_name(site->intrinsic));
    buffer_add(&name, suffix_for(m, type_get(m, type)->element));
    Value function = global_find(m, buffer_text(&name));
    if (!function.id)
        function =
            edit_declare(m, string_intern_copy(m, buffer_text(&name)), type, site_inst(site)->loc);
    buffer_free(&name);
    const Global *record = value_function(m, function);
    bool fits = record && record->value_type.id == type.id && record->convention == CC_C &&
                !record->blocks.count;
    return fits ? function : NO_VALUE;
}

/* As the intrinsic did, the call promises to leave errno alone. */
static Value call_library(const Site *site, Value function, const Value *arguments,
                          uint32_t count) {
    Module *m = site->m;
    bool has_pointer = site->intrinsic.id == INTRINSIC_FREXP;
    Attr attrs[] = {{.kind = ATTR_NOUNWIND},
                    {.kind = ATTR_WILLRETURN},
                    {.kind = ATTR_MEMORY,
                     .number = effects_with(0, PLACE_ARGMEM, has_pointer ? ACCESS_WRITE : 0)}};
    AttrListParts parts = {.function = attr_set_intern(m, attrs, COUNT_OF(attrs))};
    Value call = emit_call(site->b, function, arguments, count);
    AttrListId list = attr_list_intern(m, parts);
    if (site->intrinsic.id == INTRINSIC_LDEXP)
        list = attr_list_with_param(m, list, 1,
                                    attr_set_add(m, (AttrSetId){0}, (Attr){.kind = ATTR_SIGNEXT}));
    m->calls.items[value_inst(m, call)->call].attrs = list;
    return call;
}

static Value lane_of(const Site *site, Value value, uint32_t lane) {
    bool is_vector = type_kind(site->m, value_type(site->m, value)) == TYPE_VECTOR;
    return is_vector ? emit_extract(site->b, value, lane) : value;
}

static Value with_lane(const Site *site, Value whole, Value part, uint32_t lane) {
    bool is_vector = type_kind(site->m, value_type(site->m, whole)) == TYPE_VECTOR;
    return is_vector ? emit_insert(site->b, whole, part, lane) : part;
}

/* frexp gives its second result through a pointer. */
static bool call_frexp(const Site *site, Value function, uint32_t lanes) {
    Module *m = site->m;
    const Builder *b = site->b;
    Align align = align_from_bytes(sizeof(int32_t));
    Value slot = emit_alloca(b, I32, align);
    Value fractions = constant_simple(m, CONST_POISON, type_member_at(m, site->result, 0));
    Value exponents = constant_simple(m, CONST_POISON, type_member_at(m, site->result, 1));
    for (uint32_t i = 0; i < lanes; i++) {
        Value arguments[] = {lane_of(site, site_argument(site, 0), i), slot};
        fractions = with_lane(site, fractions, call_library(site, function, arguments, 2), i);
        Value exponent = emit(b, (Inst){.opcode = OP_LOAD, .align = align, .type = I32}, &slot, 1);
        exponents = with_lane(site, exponents, exponent, i);
    }
    Value whole = emit_insert(b, constant_simple(m, CONST_POISON, site->result), fractions, 0);
    return site_replace(site, emit_insert(b, whole, exponents, 1));
}

static bool call_for_each_lane(const Site *site, Value function, uint32_t lanes, uint32_t count) {
    Value result = constant_simple(site->m, CONST_POISON, site->result);
    for (uint32_t i = 0; i < lanes; i++) {
        Value arguments[2];
        for (uint32_t k = 0; k < count; k++)
            arguments[k] = lane_of(site, site_argument(site, k), i);
        result = with_lane(site, result, call_library(site, function, arguments, count), i);
    }
    return site_replace(site, result);
}

bool call_math_library(const Site *site, uint32_t unused) {
    Module *m = site->m;
    bool is_frexp = site->intrinsic.id == INTRINSIC_FREXP;
    uint32_t count = is_frexp ? 2 : inst_call(m, site_inst(site))->argument_count;
    TypeId type = value_type(m, site_argument(site, 0)), number = type_scalar(m, type),
           second = NO_TYPE;
    uint64_t lanes = type_kind(m, type) == TYPE_VECTOR ? type_get(m, type)->count : 1;
    (void)unused;
    if (count > 1)
        second =
            is_frexp ? type_member_at(m, site->result, 1) : value_type(m, site_argument(site, 1));
    second = type_scalar(m, second);
    if (lacks_library(m) || !suffix_for(m, number) || lanes > MOST_EXPANDED ||
        type_get(m, type)->flags & TYPE_SCALABLE ||
        (type_is_integer(m, second) && second.id != ID_I32))
        return false;
    /* Only the GNU library and its kin have this one. */
    if (site->intrinsic.id == INTRINSIC_EXP10 && m->triple.id &&
        !text_contains(string_get(m, m->triple), "linux"))
        return false;
    TypeId params[] = {number, is_frexp ? PTR : second};
    Value function = library_function(site, type_function(m, number, params, count, false));
    if (!function.id)
        return false;
    return is_frexp ? call_frexp(site, function, (uint32_t)lanes)
                    : call_for_each_lane(site, function, (uint32_t)lanes, count);
}
