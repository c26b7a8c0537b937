/* Declarations of intrinsics, in the form of the release that is written. */
#include "ir/transform/convert/calls/rewrites.h"

void adopt_intrinsic(Converter *c, Value function, IntrinsicId intrinsic) {
    Module *m = c->m;
    Global old = *value_global(m, function);
    StrId name = intrinsic_mangled_name(m, intrinsic, c->to, old.value_type, NULL);
    StrId before = intrinsic_mangled_name(m, intrinsic, m->release, old.value_type, NULL);
    /* Structs without names mangle alike, and then a number in the name tells functions apart. */
    bool is_renamed = before.id ? name.id != before.id : name.id != old.name.id;
    if (name.id != old.name.id && is_renamed && !global_find(m, string_get(m, name)).id) {
        global_rename(m, function, name);
        note_change(c, STEP_SUFFIX, old.loc);
    }
    function_set_intrinsic(m, function, intrinsic, c->to);
    global_to_edit(m, function)->attrs =
        convert_implied_attributes(c, value_global(m, function)->attrs);
    *map_at(&c->declared, pair_key(intrinsic.id, old.value_type.id)) = function.id;
}

Value declare_intrinsic(Converter *c, IntrinsicId intrinsic, TypeId function_type, Loc loc) {
    Module *m = c->m;
    Value function = {map_get(&c->declared, pair_key(intrinsic.id, function_type.id))};
    if (function.id || !intrinsic_fits_in(m, intrinsic, c->to, function_type))
        return function;
    StrId name = intrinsic_mangled_name(m, intrinsic, c->to, function_type, NULL);
    /* What has the name is the same intrinsic in another form, and is about to go. */
    Value holder = global_find(m, string_get(m, name));
    if (holder.id)
        global_rename(m, holder, (StrId){0});
    function = declare_function(m, name, function_type, loc);
    adopt_intrinsic(c, function, intrinsic);
    return function;
}

/* It has no name, because a later pass expands its calls and removes it. */
static Value declare_missing(Converter *c, IntrinsicId intrinsic, TypeId function_type, Loc loc) {
    Value function = declare_function(c->m, (StrId){0}, function_type, loc);
    function_set_intrinsic(c->m, function, intrinsic, c->to);
    *map_at(&c->missing, pair_key(intrinsic.id, function_type.id)) = function.id;
    return function;
}

Value emit_intrinsic(const ConvertedCall *site, uint32_t intrinsic, TypeId result,
                     const Value *arguments, uint32_t count) {
    const Builder *b = site->b;
    TypeId params[4] = {{0}};
    for (uint32_t i = 0; i < count; i++)
        params[i] = value_type(b->m, arguments[i]);
    TypeId type = type_function(b->m, result, params, count, false);
    Loc loc = value_loc(b->m, b->before);
    Value function = declare_intrinsic(site->c, (IntrinsicId){intrinsic}, type, loc);
    if (!function.id)
        function.id = map_get(&site->c->missing, pair_key(intrinsic, type.id));
    if (!function.id)
        function = declare_missing(site->c, (IntrinsicId){intrinsic}, type, loc);
    return emit_call(b, function, arguments, count);
}
