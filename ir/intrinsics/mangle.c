/* Spells a type as a suffix of an intrinsic's name. */
#include "ir/intrinsics/intrinsic.h"

/* What each spelling starts with. */
static const char *const prefixes[] = {
    [TYPE_VOID] = "isVoid",       [TYPE_LABEL] = "label",    [TYPE_METADATA] = "Metadata",
    [TYPE_TOKEN] = "token",       [TYPE_X86_AMX] = "x86amx", [TYPE_X86_MMX] = "x86mmx",
    [TYPE_HALF] = "f16",          [TYPE_BFLOAT] = "bf16",    [TYPE_FLOAT] = "f32",
    [TYPE_DOUBLE] = "f64",        [TYPE_X86_FP80] = "f80",   [TYPE_FP128] = "f128",
    [TYPE_PPC_FP128] = "ppcf128", [TYPE_INTEGER] = "i",      [TYPE_BYTE] = "b",
    [TYPE_POINTER] = "p",         [TYPE_VECTOR] = "v",       [TYPE_ARRAY] = "a",
    [TYPE_STRUCT] = "s",          [TYPE_FUNCTION] = "f_",    [TYPE_TARGET] = "t"};

typedef struct {
    Buffer *out;
    const Module *m;
    bool is_unique;
} Mangler;

static void mangle(Mangler *mangler, TypeId id);

static void mangle_members(Mangler *mangler, const Type *type, const char *separator) {
    for (uint32_t i = 0; i < type->members.count && mangler->out->size <= MOST_MANGLED_BYTES; i++) {
        buffer_add(mangler->out, separator);
        mangle(mangler, type_member(mangler->m, type, i));
    }
}

static void mangle_struct(Mangler *mangler, const Type *type) {
    if (type->flags & TYPE_NAMED) {
        Text name = name_text(mangler->m, type->name);
        mangler->is_unique &= name.size != 0;
        buffer_add_char(mangler->out, '_');
        buffer_add_text(mangler->out, name);
    } else {
        buffer_add(mangler->out, "l_");
        mangle_members(mangler, type, "");
    }
    buffer_add_char(mangler->out, 's');
}

static void mangle_target(Mangler *mangler, const Type *type) {
    buffer_add_text(mangler->out, name_text(mangler->m, type->name));
    mangle_members(mangler, type, "_");
    for (uint32_t i = 0; i < type->count; i++)
        buffer_format(mangler->out, "_%u",
                      type_member(mangler->m, type, type->members.count + i).id);
    buffer_add_char(mangler->out, 't');
}

static void mangle(Mangler *mangler, TypeId id) {
    Buffer *out = mangler->out;
    const Type *type = type_get(mangler->m, id);
    if (type->kind >= COUNT_OF(prefixes) || !prefixes[type->kind] || out->size > MOST_MANGLED_BYTES)
        return;
    if (type->kind == TYPE_VECTOR && type->flags & TYPE_SCALABLE)
        buffer_add(out, "nx");
    buffer_add(out, prefixes[type->kind]);
    switch (type->kind) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
        buffer_add_unsigned(out, type->count);
        break;
    case TYPE_POINTER:
        buffer_add_unsigned(out, type->count);
        if (type->element.id)
            mangle(mangler, type->element);
        break;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        buffer_add_unsigned(out, type->count);
        mangle(mangler, type->element);
        break;
    case TYPE_STRUCT:
        mangle_struct(mangler, type);
        break;
    case TYPE_FUNCTION:
        mangle(mangler, type->element);
        mangle_members(mangler, type, "");
        buffer_add(out, type->flags & TYPE_VARARG ? "varargf" : "f");
        break;
    case TYPE_TARGET:
        mangle_target(mangler, type);
        break;
    default:
        break;
    }
}

bool mangle_type(Buffer *out, const Module *m, TypeId id) {
    Mangler mangler = {out, m, true};
    mangle(&mangler, id);
    return mangler.is_unique;
}
