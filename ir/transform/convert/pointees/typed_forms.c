/* Forms that only the older of the releases with typed pointers read. They are rewritten first,
 * while the pointee types are still there. */
#include "ir/transform/convert/pointees/pointees.h"

/* The pointee type once said what an interrupt leaves on the stack. */
static void state_interrupt_frame(Converter *c, Global *function) {
    Module *m = c->m;
    AttrSetId set = attr_list_param(m, function->attrs, 0);
    if (function->convention != CC_X86_INTR || !function->arguments.count ||
        attr_set_has(m, set, ATTR_BYVAL))
        return;
    TypeId frame = type_pointee(m, m->arguments.items[function->arguments.first].type);
    if (!frame.id)
        return;
    set = attr_set_add(m, set, (Attr){.kind = ATTR_BYVAL, .type = frame});
    function->attrs = attr_list_with_param(m, function->attrs, 0, set);
    note_change(c, STEP_INTERRUPT_FRAME, function->loc);
}

static void add_structor_data(Converter *c, Global *list) {
    Module *m = c->m;
    Type array = *type_get(m, list->value_type), old = *type_get(m, array.element);
    if (array.kind != TYPE_ARRAY || old.kind != TYPE_STRUCT || old.members.count != 2)
        return;
    TypeId fields[] = {type_member(m, &old, 0), type_member(m, &old, 1), type_pointer_to(m, I8, 0)};
    TypeId entry = type_struct(m, fields, COUNT_OF(fields), false);
    list->value_type = type_array(m, entry, array.count);
    list->type = with_pointee(m, list->type, list->value_type);
    note_change(c, STEP_STRUCTOR_DATA, list->loc);
    if (!constant_is(m, list->value, CONST_AGGREGATE)) {
        list->value = list->value.id ? constant_zero(m, list->value_type) : NO_VALUE;
        return;
    }
    ValueVector entries = {0};
    for (uint32_t i = 0; i < array.count; i++) {
        Value pair = constant_element(m, list->value, i);
        Value parts[] = {constant_element(m, pair, 0), constant_element(m, pair, 1),
                         constant_zero(m, fields[2])};
        vector_push(&entries, parts[0].id ? constant_aggregate(m, entry, parts, COUNT_OF(parts))
                                          : constant_zero(m, entry));
    }
    list->value = constant_aggregate(m, list->value_type, entries.items, entries.count);
    vector_free(&entries);
}

void convert_typed_forms(Converter *c) {
    Module *m = c->m;
    if (!m->has_typed_pointers)
        return;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Global *global = global_to_edit(m, m->global_order.items[i]);
        if (global->kind == GLOBAL_FUNCTION && c->applies[STEP_INTERRUPT_FRAME])
            state_interrupt_frame(c, global);
        else if (is_structor_list(m, global) && c->applies[STEP_STRUCTOR_DATA])
            add_structor_data(c, global);
    }
    commit(c); /* which measures the new types */
}
