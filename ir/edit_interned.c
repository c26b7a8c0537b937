/* Rebuilds the types, attribute sets and constants that contain something that an edit replaces.
 * They are interned, so they cannot be changed in place. Each is visited after its parts. */
#include "ir/edit.h"

static bool update_type(const Edit *edit, TypeId *type) {
    uint32_t replacement = map_get(&edit->type_replacements, type->id);
    type->id = replacement ? replacement : type->id;
    return replacement;
}

static void rebuild_type(Edit *edit, TypeId id) {
    Module *m = edit->m;
    Type shape = *type_get(m, id);
    if (shape.flags & TYPE_NAMED || map_get(&edit->type_replacements, id.id))
        return;
    TypeVector members = {0};
    uint32_t integers = shape.kind == TYPE_TARGET ? (uint32_t)shape.count : 0;
    (void)vector_append(&members, m->type_members.items + shape.members.first,
                        shape.members.count + integers);
    bool has_changed = update_type(edit, &shape.element);
    for (uint32_t i = 0; i < shape.members.count; i++)
        has_changed |= update_type(edit, &members.items[i]);
    if (has_changed)
        edit_replace_type(edit, id, type_intern(m, shape, members.items, members.count));
    vector_free(&members);
}

static AttrSetId rebuild_attr_set(Edit *edit, AttrSetId set) {
    Module *m = edit->m;
    FOR_SPAN (i, m->attr_sets.items[set.id].attrs) {
        Attr attr = m->attrs.items[i];
        if (attr.kind == ATTR_STRING || !update_type(edit, &attr.type))
            continue;
        for (size_t k = 0; attr.kind == ATTR_RANGE && k < COUNT_OF(attr.bounds); k++)
            attr.bounds[k] = edit_resolve(edit, attr.bounds[k]);
        set = attr_set_add(m, set, attr);
    }
    return set;
}

static void update_attributes(Edit *edit) {
    Module *m = edit->m;
    uint32_t count = m->attr_sets.count;
    AttrSetId *sets = memory_allocate(count, sizeof *sets);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = rebuild_attr_set(edit, (AttrSetId){i});
    for (AttrList *list = m->attr_lists.items; list < &vector_last(&m->attr_lists) + 1; list++) {
        list->function = sets[list->function.id];
        list->result = sets[list->result.id];
    }
    for (uint32_t i = 0; i < m->param_attrs.count; i++)
        m->param_attrs.items[i] = sets[m->param_attrs.items[i].id];
    for (uint32_t i = 0; i < m->attr_groups.count; i++)
        m->attr_groups.items[i].set = sets[m->attr_groups.items[i].set.id];
    free(sets);
}

static void update_users_of_types(Edit *edit) {
    Module *m = edit->m;
    update_attributes(edit);
    for (uint32_t i = 1; i < m->globals.count; i++) {
        update_type(edit, &m->globals.items[i].type);
        update_type(edit, &m->globals.items[i].value_type);
    }
    for (uint32_t i = 1; i < m->arguments.count; i++)
        update_type(edit, &m->arguments.items[i].type);
    for (uint32_t i = 1; i < m->calls.count; i++)
        update_type(edit, &m->calls.items[i].function_type);
    for (Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        update_type(edit, &inst->type);
        if (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR)
            update_type(edit, &inst->element_type);
    }
    for (uint32_t id = 1; id < m->types.count; id++) {
        Type *type = &m->types.items[id];
        type->traits = 0; /* it is measured again */
        if (id > ID_PTR && map_get(&edit->type_replacements, id))
            *type = (Type){.kind = TYPE_VOID};
        FOR_SPAN (i, type->members)
            update_type(edit, &m->type_members.items[i]);
    }
}

/* As in LLVM, the address of a removed block is 1. */
static bool replace_dangling_constant(Edit *edit, Value old, Constant shape,
                                      const Value *operands) {
    Module *m = edit->m;
    if (shape.kind == CONST_BLOCKADDRESS && value_block(m, operands[1]) && edit->inst_links.count &&
        edit_link(edit, operands[1])->is_removed) {
        Constant cast = {.kind = CONST_EXPR, .opcode = OP_INTTOPTR, .type = shape.type};
        Value one = constant_integer(m, I32, 1);
        edit_replace_uses(edit, old, constant_like(m, cast, &one, 1));
        return true;
    }
    if ((shape.kind == CONST_DSO_LOCAL_EQUIVALENT || shape.kind == CONST_NO_CFI) &&
        constant_is(m, operands[0], CONST_POISON)) {
        edit_replace_uses(edit, old, operands[0]);
        return true;
    }
    return false;
}

static void rebuild_constant(Edit *edit, Value old, ValueVector *operands) {
    Module *m = edit->m;
    Constant shape = *value_constant(m, old);
    bool has_changed = false;
    if (edit->type_replacements.entries.count) {
        has_changed = update_type(edit, &shape.type);
        has_changed |= update_type(edit, &shape.element_type);
    }
    operands->count = 0;
    for (uint32_t i = 0; i < constant_operand_count(&shape); i++) {
        vector_push(operands, edit_resolve(edit, constant_operand(m, &shape, i)));
        has_changed |= vector_last(operands).id != constant_operand(m, &shape, i).id;
    }
    if ((!has_changed && shape.kind != CONST_BLOCKADDRESS) || map_get(&edit->replacements, old.id))
        return;
    if (!replace_dangling_constant(edit, old, shape, operands->items) && has_changed)
        edit_replace_uses(edit, old, constant_like(m, shape, operands->items, operands->count));
}

/* A replaced constant becomes a poison of type void, which no lookup finds. Numbers stay, because
 * attributes and metadata fields can refer to them. */
static void clear_replaced_constants(const Edit *edit) {
    Module *m = edit->m;
    for (uint32_t i = 0; i < edit->replacements.entries.count; i++) {
        Value old = {(uint32_t)edit->replacements.entries.items[i].key};
        const Constant *constant = value_constant(m, old);
        if (!constant || constant->kind <= CONST_WIDE_FLOAT)
            continue;
        for (uint32_t k = 0; k < constant_operand_count(constant); k++)
            m->constant_operands.items[constant->operands.first + k] = NO_VALUE;
        m->constants.items[value_index(old)] =
            (Constant){.kind = CONST_POISON, .type = TYPE_OF(TYPE_VOID)};
    }
}

void edit_intern_again(Edit *edit) {
    Module *m = edit->m;
    bool has_new_types = edit->type_replacements.entries.count;
    for (uint32_t count = m->types.count, id = 1; has_new_types && id < count; id++)
        rebuild_type(edit, (TypeId){id});
    /* This reaches the new constants too, whose operands may have been replaced in turn. */
    ValueVector operands = {0};
    vector_reserve(&operands, 2);
    for (uint32_t i = 1; i < m->constants.count; i++)
        if (has_new_types || m->constants.items[i].kind >= CONST_AGGREGATE)
            rebuild_constant(edit, value_make(VALUE_CONSTANT, i), &operands);
    vector_free(&operands);
    if (has_new_types)
        update_users_of_types(edit);
    clear_replaced_constants(edit);
}
