/* The two steps between typed and opaque pointers: the first and the last of a conversion. */
#include "ir/transform/convert/pointees/pointees.h"

#include "ir/intrinsics/intrinsic.h"
#include "ir/uses.h"

/* What --verbose lists */

/* By type: whether its spelling has a pointer in it that is typed, or that is opaque. */
static bool *find_pointer_types(const Module *m, bool is_typed) {
    bool *shows = memory_zeroed(m->types.count, sizeof *shows);
    for (uint32_t id = 1; id < m->types.count; id++) {
        const Type *type = &m->types.items[id];
        if (type->flags & TYPE_NAMED)
            continue;
        shows[id] = shows[type->element.id] ||
                    (type->kind == TYPE_POINTER && (type->element.id != 0) == is_typed);
        FOR_SPAN (i, type->members)
            shows[id] |= shows[m->type_members.items[i].id];
    }
    return shows;
}

static bool inst_shows_pointer(const Module *m, const Inst *inst, const bool *shows) {
    if (shows[inst->opcode == OP_ALLOCA ? inst->element_type.id : inst->type.id])
        return true;
    for (uint32_t i = opcode_is_call(inst->opcode); i < inst->operands.count; i++)
        if (shows[operand_type(m, inst, i).id])
            return true;
    return false;
}

/* Counts each global, instruction, constant, node and named struct that spells such a pointer. */
static void note_pointers(Converter *c, Step step, bool is_typed) {
    const Module *m = c->m;
    if (!c->changes)
        return;
    bool *shows = find_pointer_types(m, is_typed);
    Loc loc;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (shows[global->value_type.id] || shows[value_type(m, global->personality).id] ||
            (global->kind >= GLOBAL_ALIAS && shows[global->type.id]))
            note_change(c, step, global->loc);
    }
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++)
        if (inst_shows_pointer(m, inst, shows))
            note_change(c, step, inst->loc);
    for (uint32_t i = 1; i < m->constants.count; i++) {
        const Constant *constant = &m->constants.items[i];
        if (constant->kind == CONST_EXPR && !shows[constant->type.id] &&
            shows[value_type(m, constant_operand(m, constant, 0)).id] &&
            constant_first_use(c, i, &loc))
            note_change(c, step, loc);
    }
    for (const Node *node = m->nodes.items + 1; node < m->nodes.items + m->nodes.count; node++)
        FOR_SPAN (i, node->operands)
            if (shows[value_type(m, m->node_operands.items[i]).id])
                note_change(c, step, node->loc);
    for (TypeId id = {1}; id.id < m->types.count; id.id++)
        FOR_SPAN (i, type_get(m, id)->members)
            if (type_get(m, id)->flags & TYPE_NAMED && shows[m->type_members.items[i].id] &&
                type_first_use(c, id, &loc))
                note_change(c, step, type_get(m, id)->loc);
    free(shows);
}

void convert_to_opaque_pointers(Converter *c) {
    /* Now, so that the pointers that other steps add are not counted. */
    if (!c->m->has_typed_pointers && c->applies[STEP_TYPED_POINTERS]) {
        note_pointers(c, STEP_TYPED_POINTERS, false);
        c->constant_uses.count = c->type_uses.count = 0;
    }
    if (!c->m->has_typed_pointers || !c->applies[STEP_OPAQUE_POINTERS])
        return;
    note_pointers(c, STEP_OPAQUE_POINTERS, true);
    remove_pointee_types(c->m);
    c->constant_uses.count = c->type_uses.count = 0;
}

/* Adding pointee types */

static void exchange_as_integer(Converter *c, Value value) {
    Module *m = c->m;
    Inst old = *value_inst(m, value);
    const PointerLayout *layout = data_layout_pointer(&m->layout, type_address_space(m, old.type));
    if (layout->non_integral) {
        refuse_with(c, range_opcode(old.loc),
                    "LLVM %u can exchange only integers, and this pointer is non-integral", c->to);
        return;
    }
    Builder b = builder_at(&c->edit, NO_VALUE, value);
    Inst exchange = old;
    exchange.type = type_integer(m, (uint32_t)type_get(m, old.type)->size_bits);
    exchange.name = (Name){0};
    Value operands[] = {inst_operand(m, &old, 0),
                        emit_cast(&b, OP_PTRTOINT, inst_operand(m, &old, 1), exchange.type)};
    Value bits = emit(&b, exchange, operands, COUNT_OF(operands));
    replace_inst(&b, emit_cast(&b, OP_INTTOPTR, bits, old.type));
    note_change(c, STEP_POINTER_EXCHANGE, old.loc);
}

static void make_pointers_neutral(Pointees *p) {
    Module *m = p->m;
    Converter *c = p->c;
    for (uint32_t i = 1, count = m->insts.count; i < count; i++)
        if (c->applies[STEP_POINTER_EXCHANGE] && m->insts.items[i].opcode == OP_ATOMICRMW &&
            type_is_pointer(m, m->insts.items[i].type))
            exchange_as_integer(c, value_make(VALUE_INST, i));
    if (p->was_opaque)
        fold_pointer_casts(&c->edit);
    m->has_typed_pointers = true;
    type_intrinsics(p);
    for (TypeId type = {m->types.count}; --type.id;)
        if (type_is_pointer(m, type) && !type_pointee(m, type).id)
            edit_replace_type(&c->edit, type, with_pointee(m, type, I8));
    commit(c);
}

static bool drop_element_types(Module *m, Value call) {
    Call *record = call_to_edit(m, call);
    AttrListId old = record->attrs;
    for (uint32_t i = 0; i < attr_list_get(m, old)->params.count; i++) {
        AttrSetId set = attr_list_param(m, old, i);
        if (attr_set_has(m, set, ATTR_ELEMENTTYPE))
            record->attrs =
                attr_list_change_param(m, old, record->attrs, i,
                                       attr_set_remove(m, set, (Attr){.kind = ATTR_ELEMENTTYPE}));
    }
    return record->attrs.id != old.id;
}

/* The pointee types say the same by now. */
static void convert_element_types(Converter *c, const Inst *call) {
    Module *m = c->m;
    uint32_t intrinsic = inst_intrinsic(m, call);
    bool is_asm = constant_is(m, inst_operand(m, call, 0), CONST_INLINE_ASM);
    if (!target_has(c, attr_table[ATTR_ELEMENTTYPE].releases) ||
        (is_asm && c->applies[STEP_IMPLIED_ELEMENT_TYPE])) {
        if (drop_element_types(m, inst_value(m, call)))
            note_change(c, STEP_IMPLIED_ELEMENT_TYPE, call->loc);
    } else if (is_asm || release_has(c->to, FEATURE_INTRINSIC_ELEMENTTYPE) ||
               intrinsic == INTRINSIC_PRESERVE_ARRAY_ACCESS_INDEX ||
               intrinsic == INTRINSIC_PRESERVE_STRUCT_ACCESS_INDEX) {
        if (add_element_types(m, inst_value(m, call)))
            note_change(c, STEP_STATED_ELEMENT_TYPE, call->loc);
    }
}

void convert_to_typed_pointers(Converter *c) {
    Module *m = c->m;
    if (!c->applies[STEP_TYPED_POINTERS] && !m->has_typed_pointers)
        return;
    Pointees p = {.c = c, .m = m, .was_opaque = !m->has_typed_pointers};
    make_pointers_neutral(&p);
    type_globals(&p);
    type_constants(&p);
    cast_values_of_globals(&p);
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value function = m->global_order.items[i];
        if (!value_global(m, function)->blocks.count)
            continue;
        type_results(&p, function);
        cast_operands(&p, function);
    }
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++)
        if (opcode_is_call(inst->opcode))
            convert_element_types(c, inst);
    rename_intrinsics(&c->edit, c->to);
    commit(c);
    vector_free(&p.plain_types);
    vector_free(&p.constants);
}
