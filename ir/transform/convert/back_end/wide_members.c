/* The older back ends for NVPTX stop at an i128 within a struct or an array that a function takes
 * or returns. PTX passes such a value as its bytes, so the function gets a type with <2 x i64> in
 * that place, and each side converts through a stack slot, which the back end then removes. */
#include "ir/transform/convert/target/target.h"

enum { DEEPEST = 256 };

typedef struct {
    Converter *c;
    Map types; /* by type and whether it is in an array: what it is passed as */
    Step step; /* the one that is listed */
} Repacker;

/* For a function type, that with its result and parameters replaced. */
static TypeId repacked(Repacker *r, TypeId type, bool is_in_array, unsigned depth) {
    Module *m = r->c->m;
    Type old = *type_get(m, type);
    TypeId new = {map_get(&r->types, pair_key(type.id, is_in_array))};
    if (new.id || depth > DEEPEST || (!type_is_aggregate(m, type) && old.kind != TYPE_FUNCTION))
        return new.id ? new : type;
    bool parts_in_array = is_in_array || old.kind == TYPE_ARRAY;
    bool replaces =
        parts_in_array || (old.kind == TYPE_STRUCT && r->step == STEP_NVPTX_WIDE_MEMBER);
    bool has_changed = false;
    TypeVector parts = {0}; /* the element or the result, and then the members */
    for (uint32_t i = 0; i <= (old.kind == TYPE_ARRAY ? 0 : old.members.count); i++) {
        TypeId part = i ? type_member(m, &old, i - 1) : old.element;
        new = !part.id || (!i && old.kind == TYPE_STRUCT) ? part
              : replaces &&is_i128(m, part)               ? type_vector(m, I64, 2, false)
                                            : repacked(r, part, parts_in_array, depth + 1);
        has_changed |= new.id != part.id;
        vector_push(&parts, new);
    }
    new = !has_changed             ? type
          : old.kind == TYPE_ARRAY ? type_array(m, parts.items[0], old.count)
          : old.kind == TYPE_STRUCT
              ? type_struct(m, parts.items + 1, parts.count - 1, old.flags & TYPE_PACKED)
              : type_function(m, parts.items[0], parts.items + 1, parts.count - 1,
                              old.flags & TYPE_VARARG);
    vector_free(&parts);
    *map_at(&r->types, pair_key(type.id, is_in_array)) = new.id;
    return new;
}

static TypeId passed_as(Repacker *r, TypeId type) {
    return repacked(r, type, false, 0);
}

/* Emits a slot, a store and a load. */
static Value reinterpret(const Builder *b, Value value, TypeId type) {
    Module *m = b->m;
    if (value_type(m, value).id == type.id)
        return value;
    type_measure(m, type);
    Align align = align_from_bytes(WIDE_BITS / 8);
    Value slot = emit_alloca(b, type, align);
    emit(b, (Inst){.opcode = OP_STORE, .align = align, .type = TYPE_OF(TYPE_VOID)},
         (Value[]){value, slot}, 2);
    return emit(b, (Inst){.opcode = OP_LOAD, .align = align, .type = type}, &slot, 1);
}

static void convert_call(Repacker *r, const Builder *b) {
    Module *m = b->m;
    Inst old = *value_inst(m, b->before);
    Call record = *inst_call(m, &old);
    const Global *callee = call_callee(m, &old);
    TypeId type = passed_as(r, record.function_type);
    if (type.id == record.function_type.id || (callee && callee->flags & GLOBAL_RESERVED_NAME) ||
        constant_is(m, inst_operand(m, &old, 0), CONST_INLINE_ASM))
        return;
    if (old.opcode != OP_CALL || old.flags & FLAG_MUSTTAIL) {
        refuse(r->c, r->step, range_opcode(old.loc));
        return;
    }
    ValueVector operands = {0};
    (void)vector_append(&operands, m->operands.items + old.operands.first, old.operands.count);
    for (uint32_t i = 0; i < type_get(m, type)->members.count; i++)
        operands.items[1 + i] =
            reinterpret(b, operands.items[1 + i], type_member(m, type_get(m, type), i));
    Inst new = old;
    record.function_type = type;
    new.call = module_append_call(m, record);
    new.type = type_get(m, type)->element;
    new.name = (Name){0};
    *call_to_edit(m, b->before) = (Call){.function_type = type};
    replace_inst(b, reinterpret(b, emit(b, new, operands.items, operands.count), old.type));
    vector_free(&operands);
    note_change(r->c, r->step, old.loc);
}

static void convert_call_or_return(const Builder *b, void *repacker) {
    const Inst *inst = value_inst(b->m, b->before);
    if (opcode_is_call(inst->opcode)) {
        convert_call(repacker, b);
    } else if (inst->opcode == OP_RET && inst->operands.count) {
        Value result = inst_operand(b->m, inst, 0);
        result = reinterpret(b, result, passed_as(repacker, value_type(b->m, result)));
        set_operand(b->m, b->before, 0, result);
    }
}

/* The commit that replaces the uses of an argument would also replace that in its own store. So
 * that store, the second of the three instructions at the start, gets its operand afterwards. */
static void convert_header(Repacker *r, Value function, IndexVector *changed) {
    Module *m = r->c->m;
    Global old = *value_global(m, function);
    TypeId type = old.kind == GLOBAL_FUNCTION ? passed_as(r, old.value_type) : old.value_type;
    if (type.id == old.value_type.id || old.flags & GLOBAL_RESERVED_NAME)
        return;
    global_to_edit(m, function)->value_type = type;
    note_change(r->c, r->step, old.loc);
    FOR_SPAN (i, old.arguments) {
        TypeId own = m->arguments.items[i].type, passed = passed_as(r, own);
        m->arguments.items[i].type = passed;
        if (!old.blocks.count || passed.id == own.id)
            continue;
        Builder b = builder_at(&r->c->edit, function, value_make(VALUE_INST, old.insts.first));
        edit_replace_uses(b.edit, value_make(VALUE_ARGUMENT, i),
                          reinterpret(&b, constant_simple(m, CONST_UNDEF, passed), own));
        vector_push(changed, function.id);
        vector_push(changed, i - old.arguments.first);
    }
}

void convert_wide_members(Converter *c) {
    enum { STORE = 1, EMITTED = 3 };
    Module *m = c->m;
    if (c->arch != ARCH_NVPTX || !c->applies[STEP_NVPTX_WIDE_ELEMENT])
        return;
    Repacker r = {c, .step = c->applies[STEP_NVPTX_WIDE_MEMBER] ? STEP_NVPTX_WIDE_MEMBER
                                                                : STEP_NVPTX_WIDE_ELEMENT};
    IndexVector changed = {0}; /* pairs of a function and the index of an argument */
    each_inst(&c->edit, convert_call_or_return, &r);
    commit(c);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        convert_header(&r, m->global_order.items[i], &changed);
    commit(c);
    for (uint32_t i = 0, earlier = 0; i < changed.count; i += 2) {
        const Global *function = value_global(m, (Value){changed.items[i]});
        earlier = i && changed.items[i - 2] == changed.items[i] ? earlier + 1 : 0;
        set_operand(m, value_make(VALUE_INST, function->insts.first + earlier * EMITTED + STORE), 0,
                    value_make(VALUE_ARGUMENT, function->arguments.first + changed.items[i + 1]));
    }
    vector_free(&changed);
    map_free(&r.types);
}
