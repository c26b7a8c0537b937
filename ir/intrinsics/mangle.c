/* Spells a type as a suffix of an intrinsic's name. */
#include "ir/intrinsics/mangle.h"

/* What each spelling starts with. */
static const char *const prefixes[] = {
    [TYPE_VOID] = "isVoid",       [TYPE_LABEL] = "label",    [TYPE_METADATA] = "Metadata",
    [TYPE_TOKEN] = "token",       [TYPE_X86_AMX] = "x86amx", [TYPE_X86_MMX] = "x86mmx",
    [TYPE_HALF] = "f16",          [TYPE_BFLOAT] = "bf16",    [TYPE_FLOAT] = "f32",
    [TYPE_DOUBLE] = "f64",        [TYPE_X86_FP80] = "f80",   [TYPE_FP128] = "f128",
    [TYPE_PPC_FP128] = "ppcf128", [TYPE_INTEGER] = "i",      [TYPE_BYTE] = "b",
    [TYPE_POINTER] = "p",         [TYPE_VECTOR] = "v",       [TYPE_ARRAY] = "a",
    [TYPE_STRUCT] = "s",          [TYPE_FUNCTION] = "f_",    [TYPE_TARGET] = "t"};

static void mangle_members(Buffer *out, const Module *m, const Type *type, const char *separator) {
    for (uint32_t i = 0; i < type->members.count; i++) {
        buffer_add(out, separator);
        mangle_type(out, m, type_member(m, type, i));
    }
}

static void mangle_struct(Buffer *out, const Module *m, const Type *type) {
    if (type->flags & TYPE_NAMED) {
        buffer_add_char(out, '_');
        buffer_add_text(out, name_text(m, type->name));
    } else {
        buffer_add(out, "l_");
        mangle_members(out, m, type, "");
    }
    buffer_add_char(out, 's');
}

static void mangle_target(Buffer *out, const Module *m, const Type *type) {
    buffer_add_text(out, name_text(m, type->name));
    mangle_members(out, m, type, "_");
    for (uint32_t i = 0; i < type->count; i++)
        buffer_format(out, "_%u", type_member(m, type, type->members.count + i).id);
    buffer_add_char(out, 't');
}

void mangle_type(Buffer *out, const Module *m, TypeId id) {
    const Type *type = type_get(m, id);
    if (type->kind >= COUNT_OF(prefixes) || !prefixes[type->kind])
        return;
    if (type->kind == TYPE_VECTOR && type->flags & TYPE_SCALABLE)
        buffer_add(out, "nx");
    buffer_add(out, prefixes[type->kind]);
    switch (type->kind) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
    case TYPE_POINTER:
        buffer_add_unsigned(out, type->count);
        break;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        buffer_add_unsigned(out, type->count);
        mangle_type(out, m, type->element);
        break;
    case TYPE_STRUCT:
        mangle_struct(out, m, type);
        break;
    case TYPE_FUNCTION:
        mangle_type(out, m, type->element);
        mangle_members(out, m, type, "");
        buffer_add(out, type->flags & TYPE_VARARG ? "varargf" : "f");
        break;
    case TYPE_TARGET:
        mangle_target(out, m, type);
        break;
    default:
        break;
    }
}
