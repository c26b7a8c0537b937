/* Chooses the intrinsic that a name refers to, and declares it under the name that LLVM gives it.
 */
#include "ir/transform/upgrade/upgrader.h"

bool type_suits(const Module *m, IntrinsicId intrinsic, TypeId type) {
    return intrinsic.id &&
           intrinsic_fits_in(m, intrinsic, intrinsic_form_release(m, intrinsic), type);
}

IntrinsicId choose_intrinsic(const Module *m, Text name) {
    IntrinsicId own = intrinsic_find(name, m->release);
    return !own.id && module_supports(m, (Releases)EXTENSION) ? intrinsic_find(name, RELEASE_NEVER)
                                                              : own;
}

/* `base` and what `suffix` makes of the number. */
static StrId extended_name(Module *m, StrId base, const char *suffix, uint32_t number) {
    Buffer name = {0};
    buffer_add_text(&name, string_get(m, base));
    buffer_format(&name, suffix, number);
    StrId string = string_intern_copy(m, buffer_text(&name));
    buffer_free(&name);
    return string;
}

/* Structs without a name mangle alike, so a number tells such functions apart: the first that is
 * free, or that a function of this type has. */
static StrId numbered_name(Upgrader *u, StrId base, TypeId type) {
    uint64_t key = pair_key(base.id, type.id);
    while (!map_get(&u->numbered, key)) {
        uint32_t number = (*map_at(&u->numbered, pair_key(base.id, 0)))++;
        StrId name = extended_name(u->m, base, ".%u", number);
        const Global *holder = value_global(u->m, global_find(u->m, string_get(u->m, name)));
        uint32_t *known =
            map_at(&u->numbered, holder ? pair_key(base.id, holder->value_type.id) : key);
        *known = *known ? *known : name.id;
    }
    return (StrId){map_get(&u->numbered, key)};
}

static StrId mangled_name(Upgrader *u, IntrinsicId intrinsic, TypeId type, Loc loc) {
    bool is_ambiguous;
    StrId name = intrinsic_mangled_name(u->m, intrinsic, intrinsic_form_release(u->m, intrinsic),
                                        type, &is_ambiguous);
    if (string_get(u->m, name).size > MOST_MANGLED_BYTES)
        diagnostics_add(u->diagnostics, loc, RULE_LIMIT,
                        "the type suffixes of llvm.%s would be longer than %d bytes",
                        intrinsic_name(intrinsic).bytes, MOST_MANGLED_BYTES);
    return is_ambiguous ? numbered_name(u, name, type) : name;
}

void free_name(Upgrader *u, StrId name) {
    Value holder = global_find(u->m, string_get(u->m, name));
    if (!holder.id)
        return;
    StrId other = extended_name(u->m, name, ".renamed%.0u", 0); /* which spells no digit for 0 */
    while (global_find(u->m, string_get(u->m, other)).id)
        other = extended_name(u->m, name, ".renamed.%u", ++u->next_displaced);
    global_rename(u->m, holder, other);
}

/* The function of this name and type, which is declared if there is none. Any other global with the
 * name is renamed.
 */
static Value find_or_declare(Upgrader *u, StrId name, TypeId type, IntrinsicId intrinsic,
                             Global like) {
    Value function = global_find(u->m, string_get(u->m, name));
    if (value_function(u->m, function) && global_to_edit(u->m, function)->value_type.id == type.id)
        return function;
    free_name(u, name);
    function = declare_function(u->m, name, type, like.loc);
    Global *record = global_to_edit(u->m, function);
    record->flags |= like.flags & GLOBAL_IMPLICIT;
    record->type = type_pointer_to(u->m, type, type_address_space(u->m, like.type));
    record->convention = like.convention;
    function_set_intrinsic(u->m, function, intrinsic, intrinsic_form_release(u->m, intrinsic));
    return function;
}

Value declaration_for(Upgrader *u, Text name, TypeId type, const Global *like) {
    StrId written = string_intern_copy(u->m, name);
    uint64_t key = pair_key(written.id, type.id);
    Value function = {map_get(&u->declared, key)};
    if (function.id && global_to_edit(u->m, function)->kind == GLOBAL_FUNCTION)
        return function;
    IntrinsicId intrinsic = choose_intrinsic(u->m, name);
    StrId wanted =
        type_suits(u->m, intrinsic, type) ? mangled_name(u, intrinsic, type, like->loc) : written;
    function = find_or_declare(u, wanted, type, intrinsic, *like);
    *map_at(&u->declared, key) = function.id;
    return function;
}

/* Older releases give all structs without a name one suffix. A function that has made way for
 * another with the same right to the name stays as it is, or each reading would exchange them. */
static bool has_made_way(Upgrader *u, const Global *function, StrId wanted) {
    const Module *m = u->m;
    Text name = name_text(m, function->name), proper = string_get(m, wanted);
    if (!text_starts_with(text_drop(name, MIN(name.size, proper.size)), ".renamed"))
        return false;
    const Global *holder = value_function(m, global_find(m, proper));
    return holder && holder->value_type.id != function->value_type.id &&
           type_suits(m, function->intrinsic, holder->value_type) &&
           mangled_name(u, function->intrinsic, holder->value_type, holder->loc).id == wanted.id;
}

Value normalize_declaration(Upgrader *u, Value function, IntrinsicId intrinsic) {
    function_set_intrinsic(u->m, function, intrinsic, intrinsic_form_release(u->m, intrinsic));
    Global old = *global_to_edit(u->m, function);
    if (intrinsic_is_provenance(intrinsic.id))
        return function;
    StrId wanted = mangled_name(u, intrinsic, old.value_type, old.loc);
    if (wanted.id == old.name.id || has_made_way(u, &old, wanted))
        return function;
    Value successor = find_or_declare(u, wanted, old.value_type, intrinsic, old);
    edit_replace_uses(&u->edit, function, successor);
    edit_remove_global(&u->edit, function);
    return successor;
}
