/* The types of globals and calls. A pointer in a signature is `i8*` unless an attribute says what
 * it points to, so modules that are converted separately agree. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/convert/pointees/pointees.h"

/* The type that a parameter needs for its attributes. */
static TypeId parameter_type(Module *m, TypeId type, AttrSetId set) {
    const Attr *attr = pointee_attribute(m, set);
    if (!type_is_pointer(m, type))
        return type;
    if (attr && attr->type.id)
        return with_pointee(m, type, attr->type);
    if (attr_set_has(m, set, ATTR_SWIFTERROR) && !type_is_pointer(m, type_pointee(m, type)))
        return with_pointee(m, type, type_typed_pointer(m, I8, 0));
    return type;
}

static TypeId refined_signature(Module *m, TypeId function_type, AttrListId attrs) {
    Type shape = *type_get(m, function_type);
    TypeVector params = {0};
    for (uint32_t i = 0; i < shape.members.count && i < attr_list_get(m, attrs)->params.count;
         i++) {
        TypeId old = type_member(m, &shape, i);
        TypeId type = parameter_type(m, old, attr_list_param(m, attrs, i));
        if (type.id == old.id)
            continue;
        if (!params.count)
            (void)vector_append(&params, m->type_members.items + shape.members.first,
                                shape.members.count);
        params.items[i] = type;
    }
    if (params.count)
        function_type =
            type_function(m, shape.element, params.items, params.count, shape.flags & TYPE_VARARG);
    vector_free(&params);
    return function_type;
}

void type_intrinsics(Pointees *p) {
    Module *m = p->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Global *function = global_to_edit(m, m->global_order.items[i]);
        if (function->intrinsic.id && intrinsic_exists(function->intrinsic, p->c->to))
            function->value_type = intrinsic_type_with_pointees(m, function->intrinsic, p->c->to,
                                                                function->value_type);
    }
}

/* An array of constructors or destructors holds `void ()*`. */
static TypeId structor_list_type(Module *m, TypeId list) {
    enum { FUNCTION_FIELD = 1, MOST_FIELDS = 3 };
    Type array = *type_get(m, list), entry = *type_get(m, array.element);
    if (array.kind != TYPE_ARRAY || entry.kind != TYPE_STRUCT || entry.members.count > MOST_FIELDS)
        return list;
    TypeId fields[MOST_FIELDS] = {0};
    for (uint32_t i = 0; i < entry.members.count; i++)
        fields[i] = type_member(m, &entry, i);
    if (type_pointee(m, fields[FUNCTION_FIELD]).id != ID_I8)
        return list;
    fields[FUNCTION_FIELD] = with_pointee(m, fields[FUNCTION_FIELD],
                                          type_function(m, TYPE_OF(TYPE_VOID), NULL, 0, false));
    return type_array(m, type_struct(m, fields, entry.members.count, false), array.count);
}

/* A function called llvm.* cannot be cast, so one that llvet does not know follows its calls. */
static void type_unknown_intrinsics(const Pointees *p) {
    Module *m = p->m;
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        const Global *callee = opcode_is_call(inst->opcode) ? call_callee(m, inst) : NULL;
        if (callee && callee->flags & GLOBAL_RESERVED_NAME && !callee->intrinsic.id)
            global_to_edit(m, global_value(m, callee))->value_type =
                refined_signature(m, callee->value_type, inst_call(m, inst)->attrs);
    }
}

void type_globals(Pointees *p) {
    Module *m = p->m;
    for (uint32_t i = 0; i < m->globals.count; i++)
        vector_push(&p->plain_types, m->globals.items[i].value_type);
    type_unknown_intrinsics(p);
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Global *global = global_to_edit(m, m->global_order.items[i]);
        if (global->kind == GLOBAL_FUNCTION)
            global->value_type = refined_signature(m, global->value_type, global->attrs);
        else if (is_structor_list(m, global))
            global->value_type = structor_list_type(m, global->value_type);
        global->type = with_pointee(m, global->type, global->value_type);
        for (uint32_t k = 0; k < global->arguments.count; k++)
            m->arguments.items[global->arguments.first + k].type =
                type_member(m, type_get(m, global->value_type), k);
    }
}

void cast_values_of_globals(Pointees *p) {
    Module *m = p->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Global *global = global_to_edit(m, m->global_order.items[i]);
        Value value = typed_value(p, global->value);
        TypeId type = global->value_type;
        if (!value.id)
            continue;
        if (global->kind == GLOBAL_IFUNC && !p->was_opaque &&
            release_has(p->c->to, FEATURE_ANY_RESOLVER))
            continue;
        if (global->kind == GLOBAL_IFUNC)
            type = type_function(m, type_typed_pointer(m, type, 0), NULL, 0, false);
        if (global->kind != GLOBAL_VARIABLE)
            type = with_pointee(m, value_type(m, value), type);
        global->value = cast_constant(m, value, type);
    }
}

/* 'elementtype' selects among the overloads of an intrinsic. */
static Value overload_for(const Pointees *p, Value function, TypeId type) {
    Module *m = p->m;
    Global old = *value_global(m, function);
    StrId name = available_intrinsic_name(m, old.intrinsic, p->c->to, type);
    Value found = name.id ? global_find(m, string_get(m, name)) : function;
    if (found.id)
        return found;
    found = declare_function(m, name, type, old.loc);
    function_set_intrinsic(m, found, old.intrinsic, p->c->to);
    global_to_edit(m, found)->attrs = old.attrs;
    return found;
}

void type_call(Pointees *p, Value call) {
    Module *m = p->m;
    Call *record = call_to_edit(m, call);
    Value callee = inst_operand(m, value_inst(m, call), 0);
    const Global *function = value_function(m, callee);
    TypeId type = record->function_type;
    if (function &&
        (function->intrinsic.id || p->plain_types.items[value_index(callee)].id == type.id))
        type = function->value_type;
    type = refined_signature(m, type, record->attrs);
    if (function && function->intrinsic.id) {
        call_set_callee(
            m, call, type.id == function->value_type.id ? callee : overload_for(p, callee, type));
        return;
    }
    record->function_type = type;
    if (constant_is(m, callee, CONST_INLINE_ASM)) {
        Constant code = *value_constant(m, callee);
        Value strings[] = {constant_operand(m, &code, 0), constant_operand(m, &code, 1)};
        code.element_type = type;
        code.type = with_pointee(m, code.type, type);
        set_operand(m, call, 0, constant_like(m, code, strings, COUNT_OF(strings)));
    }
}
