/* Where constants and types are first used. They have no place of their own, being interned. */
#include "ir/transform/convert/converter.h"

/* Returns whether that is earlier than the place known so far. */
static bool mark(IndexVector *uses, uint32_t id, Loc loc) {
    bool is_earlier = !uses->items[id] || loc + 1 < uses->items[id];
    if (is_earlier)
        uses->items[id] = loc + 1;
    return is_earlier;
}

static void mark_value(IndexVector *uses, Value value, Loc loc) {
    if (value_kind(value) == VALUE_CONSTANT)
        mark(uses, value_index(value), loc);
}

static void find_constant_uses(const Module *m, IndexVector *uses) {
    vector_extend(uses, m->constants.count);
    for (uint32_t i = 0; i < m->operands.count; i++)
        mark_value(uses, m->operands.items[i], m->operand_locs.items[i]);
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *global = &m->globals.items[i];
        Value parts[] = {global->prefix, global->prologue, global->personality};
        mark_value(uses, global->value, global->value_loc);
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            mark_value(uses, parts[part], global->loc);
    }
    for (uint32_t i = 1; i < m->nodes.count; i++)
        FOR_SPAN (at, m->nodes.items[i].operands)
            mark_value(uses, m->node_operands.items[at], m->nodes.items[i].loc);
    /* A constant comes after its operands. */
    for (uint32_t i = m->constants.count; --i;) {
        const Constant *constant = &m->constants.items[i];
        for (uint32_t k = 0; uses->items[i] && k < constant_operand_count(constant); k++)
            mark_value(uses, constant_operand(m, constant, k), uses->items[i] - 1);
    }
}

static bool look_up(const IndexVector *uses, uint32_t id, Loc *loc) {
    bool is_used = id < uses->count && uses->items[id];
    *loc = is_used ? uses->items[id] - 1 : 0;
    return is_used;
}

bool constant_first_use(Converter *c, uint32_t constant, Loc *loc) {
    if (!c->constant_uses.count)
        find_constant_uses(c->m, &c->constant_uses);
    return look_up(&c->constant_uses, constant, loc);
}

static void mark_direct_type_uses(Converter *c, IndexVector *uses) {
    const Module *m = c->m;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        mark(uses, m->globals.items[i].value_type.id, m->globals.items[i].loc);
        mark(uses, m->globals.items[i].type.id, m->globals.items[i].loc);
    }
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        mark(uses, inst->type.id, inst->loc);
        if (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR)
            mark(uses, inst->element_type.id, inst->loc);
    }
    Loc loc;
    for (uint32_t i = 1; i < m->constants.count; i++) {
        if (constant_first_use(c, i, &loc)) {
            mark(uses, m->constants.items[i].type.id, loc);
            mark(uses, m->constants.items[i].element_type.id, loc);
        }
    }
}

static int by_first_use(const void *left, const void *right, void *uses) {
    const uint32_t *places = uses;
    uint32_t a = places[*(const uint32_t *)left], b = places[*(const uint32_t *)right];
    return (a < b) - (a > b);
}

/* A type is used where one that holds it is. With the earliest first, each is marked just once. */
static void find_type_uses(Converter *c, IndexVector *uses) {
    const Module *m = c->m;
    IndexVector pending = {0};
    vector_extend(uses, m->types.count);
    mark_direct_type_uses(c, uses);
    vector_push(&pending, NO_TYPE.id);
    for (uint32_t id = 1; id < m->types.count; id++)
        vector_push(&pending, id);
    qsort_r(pending.items, pending.count, sizeof *pending.items, by_first_use, uses->items);
    while (pending.count) {
        uint32_t id = vector_pop(&pending);
        const Type *type = &m->types.items[id];
        for (uint32_t i = 0; uses->items[id] && i <= type->members.count; i++) {
            TypeId part = i < type->members.count ? type_member(m, type, i) : type->element;
            if (mark(uses, part.id, uses->items[id] - 1))
                vector_push(&pending, part.id);
        }
    }
    vector_free(&pending);
}

bool type_first_use(Converter *c, TypeId type, Loc *loc) {
    if (!c->type_uses.count)
        find_type_uses(c, &c->type_uses);
    return look_up(&c->type_uses, type.id, loc);
}
