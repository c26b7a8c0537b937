/* Where constants and types are first used. They are interned, so they have no location. */
#include "ir/uses.h"
#include "ir/transform/convert/converter.h"

/* Returns whether that is earlier than the location known so far. */
static bool mark(IndexVector *uses, uint32_t id, Loc loc) {
    bool is_earlier = !uses->items[id] || loc + 1 < uses->items[id];
    if (is_earlier)
        uses->items[id] = loc + 1;
    return is_earlier;
}

static void mark_use(Use use, void *context) {
    IndexVector *uses = context;
    if (value_kind(*use.operand) == VALUE_CONSTANT)
        mark(uses, value_index(*use.operand),
             value_kind(use.user) == VALUE_CONSTANT ? uses->items[value_index(use.user)] - 1
                                                    : use.loc);
}

static void find_constant_uses(const Module *m, IndexVector *uses) {
    vector_extend(uses, m->constants.count);
    module_visit_uses(m, USES_IN_INSTS | USES_IN_GLOBALS | USES_IN_NODES, mark_use, uses);
    /* A constant comes after its operands. */
    for (uint32_t i = m->constants.count; --i;)
        if (uses->items[i])
            value_visit_operands(m, value_make(VALUE_CONSTANT, i), USES_IN_CONSTANTS, mark_use,
                                 uses);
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

static void mark_attribute_types(const Module *m, IndexVector *uses, AttrListId list, Loc loc) {
    FOR_SPAN (param, attr_list_get(m, list)->params)
        FOR_SPAN (i, attr_set_get(m, m->param_attrs.items[param])->attrs)
            if (m->attrs.items[i].kind < ATTR_WORD_COUNT &&
                attr_table[m->attrs.items[i].kind].argument == ARGUMENT_TYPE)
                mark(uses, m->attrs.items[i].type.id, loc);
}

static void mark_direct_type_uses(Converter *c, IndexVector *uses) {
    const Module *m = c->m;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        mark(uses, m->globals.items[i].value_type.id, m->globals.items[i].loc);
        mark(uses, m->globals.items[i].type.id, m->globals.items[i].loc);
        mark_attribute_types(m, uses, m->globals.items[i].attrs, m->globals.items[i].loc);
    }
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        mark(uses, inst->type.id, inst->loc);
        if (opcode_is_call(inst->opcode))
            mark_attribute_types(m, uses, inst_call(m, inst)->attrs, inst->loc);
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
    const uint32_t *locs = uses;
    uint32_t a = locs[*(const uint32_t *)left], b = locs[*(const uint32_t *)right];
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
    sort_items_with(pending.items, pending.count, sizeof *pending.items, by_first_use, uses->items);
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
