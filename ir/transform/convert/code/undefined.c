/* 'freeze' and 'poison', for the releases that have only undef.
 *
 * Each use of undef may see another value, so a freeze can simply go only if its operand is known
 * to be neither undef nor poison. Otherwise the value passes through memory by a volatile store and
 * load. No optimiser may repeat that load or assume its result, so all uses see the same bits. */
#include "ir/transform/convert/calls/rewrites.h"

enum { MOST_SEARCHED = 48 }; /* values, for one freeze */

typedef struct {
    Converter *c;
    Map slots; /* by function and type */
} Freezer;

static bool call_gives_defined(const Module *m, const Inst *call) {
    const Global *callee = call_callee(m, call);
    return attr_set_has(m, attr_list_get(m, inst_call(m, call)->attrs)->result, ATTR_NOUNDEF) ||
           (callee && callee->value_type.id == inst_call(m, call)->function_type.id &&
            attr_set_has(m, attr_list_get(m, callee->attrs)->result, ATTR_NOUNDEF));
}

static bool is_literal(const Module *m, Value value) {
    const Constant *constant = value_constant(m, value);
    return constant && (constant->kind <= CONST_ZERO || constant->kind == CONST_BYTES);
}

/* Whether it is neither undef nor poison, whatever its operands are. */
static bool is_always_defined(const Builder *b, Value value) {
    const Module *m = b->m;
    const Inst *inst = value_inst(m, value);
    if (value_kind(value) == VALUE_ARGUMENT) {
        const Global *function = value_global(m, b->function);
        uint32_t index = value_index(value) - function->arguments.first;
        return attr_set_has(m, attr_list_param(m, function->attrs, index), ATTR_NOUNDEF);
    }
    if (!inst)
        return is_literal(m, value) || value_global(m, value) || value_block(m, value);
    if (inst->opcode == OP_LOAD)
        return attachment_find(m, inst->attachments, ATTACH_NOUNDEF);
    if (opcode_is_call(inst->opcode))
        return call_gives_defined(m, inst);
    /* A freeze that this pass has already replaced is OP_BROKEN. */
    return inst->opcode == OP_ALLOCA || inst->opcode == OP_FREEZE || inst->opcode == OP_BROKEN;
}

/* Whether, without its flags, the result is defined whenever the operands are. */
static bool keeps_defined(const Module *m, const Inst *inst) {
    OpcodeSyntax syntax = opcode_table[inst->opcode].syntax;
    if (inst->opcode == OP_SHL || inst->opcode == OP_LSHR || inst->opcode == OP_ASHR)
        return constant_is_integer(m, inst_operand(m, inst, 1)) &&
               constant_unsigned(m, inst_operand(m, inst, 1)) < type_get(m, inst->type)->count;
    /* A number may be out of range, and older releases say so of a rounded one too. */
    if (inst->flags & FLAG_FAST || (inst->opcode >= OP_FPTRUNC && inst->opcode <= OP_SITOFP))
        return false;
    return syntax == SYNTAX_BINARY || syntax == SYNTAX_CAST || syntax == SYNTAX_COMPARE ||
           inst->opcode == OP_SELECT || inst->opcode == OP_PHI || inst->opcode == OP_EXTRACTVALUE ||
           inst->opcode == OP_GETELEMENTPTR;
}

/* The values that the frozen one is computed from, itself first. */
typedef struct {
    Value items[MOST_SEARCHED];
    uint32_t count;
} Sources;

/* Returns false if there are too many. */
static bool add_sources(Sources *sources, const Value *values, uint32_t count) {
    for (uint32_t i = 0; i < count && count <= MOST_SEARCHED; i++) {
        uint32_t at = 0;
        while (at < sources->count && sources->items[at].id != values[i].id)
            at++;
        if (at == MOST_SEARCHED)
            return false;
        sources->items[at] = values[i];
        sources->count += at == sources->count;
    }
    return count <= MOST_SEARCHED;
}

/* Succeeds if only flags such as 'nsw' can make the value undef or poison, and drops those. */
static bool make_defined(Converter *c, const Builder *b, Value value) {
    Module *m = b->m;
    Sources sources = {{value}, 1};
    for (uint32_t i = 0; i < sources.count; i++) {
        const Inst *inst = value_inst(m, sources.items[i]);
        const Constant *constant = value_constant(m, sources.items[i]);
        bool is_known = is_always_defined(b, sources.items[i]);
        if (!is_known && inst && keeps_defined(m, inst))
            is_known = add_sources(&sources, m->operands.items + inst->operands.first,
                                   inst->operands.count);
        else if (constant && (constant->kind == CONST_AGGREGATE || constant->kind == CONST_SPLAT))
            is_known = add_sources(&sources, m->constant_operands.items + constant->operands.first,
                                   constant->operands.count);
        if (!is_known)
            return false;
    }
    for (uint32_t i = 0; i < sources.count; i++) {
        const Inst *inst = value_inst(m, sources.items[i]);
        if (inst && inst->flags && !is_always_defined(b, sources.items[i])) {
            note_change(c, STEP_FROZEN_FLAGS, inst->loc);
            inst_to_edit(m, sources.items[i])->flags = 0;
        }
    }
    return true;
}

/* A back end assumes that the spare bits of a stored i1 or i5 are zero, and they need not be after
 * a store of undef. So such a value is stored as a type without spare bits. */
static TypeId stored_type(Module *m, TypeId type) {
    TypeId lane = type_scalar(m, type);
    if (!type_is_integer(m, lane))
        return type;
    uint32_t bits = (uint32_t)type_get(m, lane)->count;
    return type_like(m, type, type_integer(m, (bits + CHAR_BIT - 1) / CHAR_BIT * CHAR_BIT));
}

static Value pass_through_memory(Freezer *f, const Builder *b, Value value) {
    Module *m = b->m;
    TypeId type = value_type(m, value), stored = stored_type(m, type);
    type_measure(m, stored);
    Align align = type_get(m, stored)->preferred_align;
    uint64_t key = pair_key(b->function.id, stored.id);
    Value slot = {map_get(&f->slots, key)};
    if (!slot.id) {
        slot = emit_alloca(b, stored, align);
        *map_at(&f->slots, key) = slot.id;
    }
    Inst store = {
        .opcode = OP_STORE, .align = align, .flags = FLAG_VOLATILE, .type = TYPE_OF(TYPE_VOID)};
    Inst load = {.opcode = OP_LOAD, .align = align, .flags = FLAG_VOLATILE, .type = stored};
    emit(b, store, (Value[]){emit_cast(b, OP_ZEXT, value, stored), slot}, 2);
    return emit_cast(b, OP_TRUNC, emit(b, load, &slot, 1), type);
}

static uint64_t member_count(const Module *m, TypeId type) {
    const Type *record = type_get(m, type);
    return record->kind == TYPE_STRUCT ? record->members.count : record->count;
}

/* Takes one from `budget` for each member, at any depth. */
static bool fits_budget(const Module *m, TypeId type, uint32_t *budget) {
    for (uint64_t i = 0; type_is_aggregate(m, type) && i < member_count(m, type); i++)
        if (!(*budget)-- || !fits_budget(m, type_member_at(m, type, i), budget))
            return false;
    return true;
}

static Value freeze_members(Freezer *f, const Builder *b, Value value) {
    TypeId type = value_type(b->m, value);
    if (!type_is_aggregate(b->m, type))
        return pass_through_memory(f, b, value);
    Value whole = constant_zero(b->m, type);
    for (uint32_t i = 0; i < member_count(b->m, type); i++)
        whole = emit_insert(b, whole, freeze_members(f, b, emit_extract(b, value, i)), i);
    return whole;
}

static void convert_freeze(const Builder *b, void *context) {
    Freezer *f = context;
    Module *m = b->m;
    Inst inst = *value_inst(m, b->before);
    if (inst.opcode != OP_FREEZE)
        return;
    Value operand = inst_operand(m, &inst, 0);
    uint32_t budget = MOST_EXPANDED;
    if (make_defined(f->c, b, operand)) {
        note_change(f->c, STEP_IDLE_FREEZE, inst.loc);
        replace_inst(b, operand);
    } else if (!type_measure(m, inst.type) || !fits_budget(m, inst.type, &budget)) {
        refuse(f->c, STEP_HUGE_FREEZE, range_opcode(inst.loc));
    } else if (constant_is_undefined(m, operand) && inst.type.id != TYPE_X86_MMX) {
        note_change(f->c, STEP_FROZEN_UNDEF, inst.loc);
        replace_inst(b, constant_zero(m, inst.type));
    } else {
        note_change(f->c, STEP_FREEZE, inst.loc);
        replace_inst(b, freeze_members(f, b, operand));
    }
}

void convert_freezes(Converter *c) {
    Freezer f = {.c = c};
    if (!c->applies[STEP_FREEZE] || c->m->release == c->to)
        return;
    each_inst(&c->edit, convert_freeze, &f);
    map_free(&f.slots);
}

/* Poison allows every value that undef does, and more, so undef may always take its place. */
void convert_poison(Converter *c) {
    Module *m = c->m;
    if (!c->applies[STEP_POISON])
        return;
    c->constant_uses.count = 0; /* the other steps have added uses */
    for (uint32_t count = m->constants.count, i = 1; i < count; i++) {
        Loc loc;
        if (m->constants.items[i].kind != CONST_POISON)
            continue;
        if (c->changes && constant_first_use(c, i, &loc))
            note_change(c, STEP_POISON, loc);
        edit_replace_uses(&c->edit, value_make(VALUE_CONSTANT, i),
                          constant_simple(m, CONST_UNDEF, m->constants.items[i].type));
    }
    commit(c);
}
