/* Inserts new instructions, and computes their types. */
#include "ir/builder.h"

#include "ir/intrinsics/intrinsic.h"

Builder builder_at(Edit *edit, Value function, Value before) {
    Module *m = edit->m;
    Builder b = {edit, m, function, before, NO_VALUE, m->insts.count};
    if (function.id && value_global(m, function)->insts.count)
        b.entry = value_make(VALUE_INST, value_global(m, function)->insts.first);
    else if (function.id)
        b.entry = edit_link(edit, edit_link(edit, function)->next_block)->next;
    return b;
}

void each_inst(Edit *edit, void (*visit)(const Builder *b, void *context), void *context) {
    const Module *m = edit->m;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value function = m->global_order.items[i];
        FOR_SPAN (at, value_global(m, function)->insts) {
            Builder b = builder_at(edit, function, value_make(VALUE_INST, at));
            if (m->insts.items[at].opcode != OP_BROKEN)
                visit(&b, context);
        }
    }
}

Value emit(const Builder *b, Inst inst, const Value *operands, uint32_t count) {
    if (value_kind(b->before) == VALUE_INST)
        inst.dbg = value_inst(b->m, b->before)->dbg;
    return edit_insert_before(b->edit, b->before, inst, operands, count);
}

Value emit_binary(const Builder *b, Opcode opcode, Value left, Value right) {
    return emit(b, (Inst){.opcode = (uint8_t)opcode, .type = value_type(b->m, left)},
                (Value[]){left, right}, 2);
}

Value emit_cast(const Builder *b, Opcode opcode, Value value, TypeId type) {
    if (value_type(b->m, value).id == type.id)
        return value;
    return emit(b, (Inst){.opcode = (uint8_t)opcode, .type = type}, &value, 1);
}

Value emit_compare(const Builder *b, unsigned predicate, Value left, Value right) {
    TypeId type = value_type(b->m, left);
    Inst compare = {.opcode = type_is_float(type_scalar(b->m, type)) ? OP_FCMP : OP_ICMP,
                    .detail = (uint8_t)predicate,
                    .type = type_like(b->m, type, I1)};
    return emit(b, compare, (Value[]){left, right}, 2);
}

Value emit_select(const Builder *b, Value condition, Value then, Value otherwise) {
    return emit(b, (Inst){.opcode = OP_SELECT, .type = value_type(b->m, then)},
                (Value[]){condition, then, otherwise}, 3);
}

Value emit_extract(const Builder *b, Value whole, uint32_t index) {
    TypeId type = value_type(b->m, whole);
    Inst extract = {.opcode = type_is_aggregate(b->m, type) ? OP_EXTRACTVALUE : OP_EXTRACTELEMENT,
                    .type = type_member_at(b->m, type, index)};
    return emit(b, extract, (Value[]){whole, constant_integer(b->m, I32, index)}, 2);
}

Value emit_insert(const Builder *b, Value whole, Value part, uint32_t index) {
    TypeId type = value_type(b->m, whole);
    Inst insert = {.opcode = type_is_aggregate(b->m, type) ? OP_INSERTVALUE : OP_INSERTELEMENT,
                   .type = type};
    return emit(b, insert, (Value[]){whole, part, constant_integer(b->m, I32, index)}, 3);
}

Value emit_shuffle(const Builder *b, Value left, Value right, Value mask) {
    Module *m = b->m;
    TypeId type = type_like(m, value_type(m, mask), type_scalar(m, value_type(m, left)));
    return emit(b, (Inst){.opcode = OP_SHUFFLEVECTOR, .type = type}, (Value[]){left, right, mask},
                3);
}

Value emit_splat(const Builder *b, TypeId vector, Value lane) {
    Module *m = b->m;
    Value poison = constant_simple(m, CONST_POISON, vector);
    Value first = emit_insert(b, poison, lane, 0);
    return emit_shuffle(b, first, poison, constant_zero(m, type_like(m, vector, I32)));
}

Value emit_plain_call(const Builder *b, Value function, const Value *arguments, uint32_t count) {
    Module *m = b->m;
    ValueVector operands = {0};
    vector_push(&operands, function);
    (void)vector_append(&operands, arguments, count);
    Call record = {.argument_count = count};
    Value call = emit(b, (Inst){.opcode = OP_CALL, .call = module_append_call(m, record)},
                      operands.items, operands.count);
    call_set_callee(m, call, function);
    vector_free(&operands);
    return call;
}

Value emit_call(const Builder *b, Value function, const Value *arguments, uint32_t count) {
    Module *m = b->m;
    Value call = emit_plain_call(b, function, arguments, count);
    const Inst *old = value_inst(m, b->before);
    if (!old || !opcode_is_call(old->opcode))
        return call;
    const Bundle *funclet = call_bundle(m, old, "funclet");
    if (funclet) /* its one operand is the pad */
        call_add_bundle(m, call, funclet->tag,
                        (Value[]){inst_operand(m, old, funclet->operands.first)}, 1);
    if (attr_set_has(m, attr_list_get(m, inst_call(m, old)->attrs)->function, ATTR_STRICTFP))
        call_to_edit(m, call)->attrs = attr_list_with_function(
            m, (AttrListId){0}, attr_set_add(m, (AttrSetId){0}, (Attr){.kind = ATTR_STRICTFP}));
    if (type_is_float(type_scalar(m, value_type(m, call))))
        inst_to_edit(m, call)->flags = old->flags & FLAG_FAST;
    return call;
}

Value emit_alloca(const Builder *b, TypeId type, Align align) {
    Module *m = b->m;
    Inst alloca = {.opcode = OP_ALLOCA,
                   .align = align,
                   .type = type_pointer_to(m, type, m->layout.alloca_space),
                   .element_type = type};
    Value one = constant_integer(m, I32, 1);
    return edit_insert_before(b->edit, b->entry, alloca, &one, 1);
}

void replace_inst(const Builder *b, Value value) {
    Module *m = b->m;
    if (value_kind(value) == VALUE_INST && value_index(value) >= b->first_new)
        inst_to_edit(m, value)->name = value_name(m, b->before);
    if (value.id)
        edit_replace_uses(b->edit, b->before, value);
    edit_remove(b->edit, b->before);
}

StrId intrinsic_mangled_name(Module *m, IntrinsicId intrinsic, unsigned release, TypeId type,
                             bool *is_ambiguous) {
    Buffer text = {0};
    SignatureMatch match = {0};
    if (intrinsic_fits_in(m, intrinsic, release, type))
        match = intrinsic_match_in(m, intrinsic, release, type, &text);
    if (is_ambiguous)
        *is_ambiguous = match.is_ambiguous;
    StrId name = string_intern_copy(m, buffer_text(&text));
    buffer_free(&text);
    return name;
}

void function_set_intrinsic(Module *m, Value function, IntrinsicId intrinsic, unsigned release) {
    Global *record = global_to_edit(m, function);
    record->intrinsic = intrinsic;
    record->flags |= GLOBAL_RESERVED_NAME;
    if (intrinsic.id && intrinsic_fits_in(m, intrinsic, release, record->value_type))
        record->attrs = intrinsic_attributes_in(m, intrinsic, release, record->value_type);
}

Value constant_of_lanes(Module *m, TypeId type, int64_t lane) {
    Value scalar = constant_integer(m, type_scalar(m, type), lane);
    return type_kind(m, type) == TYPE_VECTOR ? constant_splat(m, type, scalar) : scalar;
}

TypeId type_of_bits(Module *m, TypeId type) {
    return type_like(m, type,
                     type_integer(m, (uint32_t)type_primitive_bits(m, type_scalar(m, type))));
}
