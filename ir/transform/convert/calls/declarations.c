/* Declarations of intrinsics, in the form of the release that is written. */
#include "ir/transform/convert/calls/rewrites.h"

static uint64_t declaration_key(IntrinsicId intrinsic, TypeId type) {
    return (uint64_t)intrinsic.id << 32 | type.id;
}

static StrId name_in(Module *m, IntrinsicId intrinsic, unsigned release, TypeId type) {
    Buffer name = {0};
    if (intrinsic_fits_in(m, intrinsic, release, type))
        intrinsic_match_in(m, intrinsic, release, type, &name);
    StrId string = string_intern_copy(m, buffer_text(&name));
    buffer_free(&name);
    return string;
}

void adopt_intrinsic(Converter *c, Value function, IntrinsicId intrinsic) {
    Module *m = c->m;
    Global old = *value_global(m, function);
    StrId name = name_in(m, intrinsic, c->to, old.value_type);
    StrId before = name_in(m, intrinsic, c->from, old.value_type);
    /* Structs without names mangle alike, and then a number in the name tells functions apart. */
    bool is_renamed = before.id ? name.id != before.id : name.id != old.name.id;
    bool has_plain_name =
        old.name.id == name_in(m, intrinsic, intrinsic_upgrade_release(m), old.value_type).id;
    if (name.id != old.name.id && (is_renamed || has_plain_name) &&
        !global_find(m, string_get(m, name)).id) {
        global_rename(m, function, name);
        if (is_renamed)
            note_change(c, STEP_SUFFIX, old.loc);
    }
    Global *record = &m->globals.items[value_index(function)];
    record->intrinsic = intrinsic;
    record->attrs =
        convert_implied_attributes(c, intrinsic_attributes_in(m, intrinsic, c->to, old.value_type));
    *map_at(&c->declared, declaration_key(intrinsic, old.value_type)) = function.id;
}

Value declare_intrinsic(Converter *c, IntrinsicId intrinsic, TypeId function_type, Loc loc) {
    Module *m = c->m;
    Value function = {map_get(&c->declared, declaration_key(intrinsic, function_type))};
    if (function.id || !intrinsic_fits_in(m, intrinsic, c->to, function_type))
        return function;
    StrId name = name_in(m, intrinsic, c->to, function_type);
    /* What has the name is the same intrinsic in another form, and is about to go. */
    Value holder = global_find(m, string_get(m, name));
    if (holder.id)
        global_rename(m, holder, (StrId){0});
    function = edit_declare(m, name, function_type, loc);
    m->globals.items[value_index(function)].flags = GLOBAL_RESERVED_NAME;
    adopt_intrinsic(c, function, intrinsic);
    return function;
}

Value emit_intrinsic(const Builder *b, uint32_t intrinsic, TypeId result, const Value *arguments,
                     uint32_t count) {
    TypeId params[3];
    for (uint32_t i = 0; i < count; i++)
        params[i] = value_type(b->m, arguments[i]);
    Value function = declare_intrinsic(b->c, (IntrinsicId){intrinsic},
                                       type_function(b->m, result, params, count, false),
                                       value_loc(b->m, b->before));
    return emit_call(b, function, arguments, count);
}
