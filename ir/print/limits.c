/* Finds the types and constants that are too large to write out, without writing them. Each size is
 * an estimate that counts what can multiply, and is worked out once from those of its parts. */
#include "ir/print/printer.h"

#include <inttypes.h>

/* About the bytes of a number or short name, with the punctuation around it. */
enum { ITEM_SIZE = 4 };

typedef struct {
    const Module *m;
    Diagnostics *diagnostics;
    uint64_t limit;
    uint64_t *types, *constants; /* by index; a size stops growing just past the limit */
    bool is_within;
} Sizes;

static uint64_t capped(const Sizes *s, uint64_t size) {
    return MIN(size, s->limit + 1);
}

static uint64_t repeated(const Sizes *s, uint64_t size, uint64_t times) {
    return times > s->limit / size ? s->limit + 1 : size * times;
}

/* With its type. */
static uint64_t value_size(const Sizes *s, Value value) {
    if (value_kind(value) == VALUE_CONSTANT)
        return s->constants[value_index(value)];
    return s->types[value_type(s->m, value).id] + ITEM_SIZE;
}

static uint64_t body_size(const Sizes *s, const Type *type) {
    uint64_t size = ITEM_SIZE + s->types[type->element.id];
    FOR_SPAN (i, type->members)
        size = capped(s, size + s->types[s->m->type_members.items[i].id]);
    return size;
}

static uint64_t type_size(const Sizes *s, const Type *type) {
    uint64_t name = name_text(s->m, type->name).size;
    if (type->flags & TYPE_NAMED)
        return ITEM_SIZE + name;
    uint64_t integers = type->kind == TYPE_TARGET ? type->count : 0;
    return capped(s, body_size(s, type) + name + integers);
}

static uint64_t constant_size(const Sizes *s, const Constant *constant, unsigned release) {
    const Type *type = type_get(s->m, constant->type);
    uint64_t size = ITEM_SIZE + s->types[constant->type.id] + s->types[constant->element_type.id];
    for (uint32_t i = 0; i < constant_operand_count(constant); i++) {
        Value operand = constant_operand(s->m, constant, i);
        uint64_t part = value_size(s, operand);
        bool lists_lanes = constant->kind == CONST_SPLAT && !(type->flags & TYPE_SCALABLE) &&
                           !splat_is_printed_as_word(s->m, constant, release);
        if (lists_lanes)
            part = repeated(s, part + name_text(s->m, value_name(s->m, operand)).size, type->count);
        size = capped(s, size + part);
    }
    return size;
}

static void require_size(Sizes *s, uint64_t size, Loc loc) {
    if (size <= s->limit)
        return;
    s->is_within = false;
    diagnostics_add(s->diagnostics, loc, RULE_LIMIT,
                    "written out, a type or constant here is larger than the limit of %" PRIu64
                    " bytes",
                    s->limit);
}

static uint64_t largest_in_set(const Sizes *s, AttrSetId set) {
    uint64_t size = 0;
    FOR_SPAN (i, attr_set_get(s->m, set)->attrs) {
        const Attr *attr = &s->m->attrs.items[i];
        if (attr->kind == ATTR_STRING)
            break;
        if (attr_table[attr->kind].argument == ARGUMENT_TYPE)
            size = MAX(size, s->types[attr->type.id]);
    }
    return size;
}

static uint64_t largest_in_attributes(const Sizes *s, AttrListId id) {
    const AttrList *list = attr_list_get(s->m, id);
    uint64_t size = MAX(largest_in_set(s, list->function), largest_in_set(s, list->result));
    FOR_SPAN (i, list->params)
        size = MAX(size, largest_in_set(s, s->m->param_attrs.items[i]));
    return size;
}

/* A mask lists its lanes even where they are equal. */
static uint64_t mask_size(const Sizes *s, const Inst *inst) {
    if (inst->opcode != OP_SHUFFLEVECTOR)
        return 0;
    Value mask = inst_operand(s->m, inst, inst->operands.count - 1);
    if (!constant_is(s->m, mask, CONST_SPLAT))
        return 0;
    return repeated(s, s->types[ID_I32] + ITEM_SIZE, type_get(s->m, inst->type)->count);
}

static uint64_t largest_in_instruction(const Sizes *s, const Inst *inst) {
    uint64_t size = s->types[inst->type.id];
    FOR_SPAN (i, inst->operands)
        size = MAX(size, value_size(s, s->m->operands.items[i]));
    if (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR)
        size = MAX(size, s->types[inst->element_type.id]);
    if (opcode_is_call(inst->opcode)) {
        size = MAX(size, s->types[inst_call(s->m, inst)->function_type.id]);
        size = MAX(size, largest_in_attributes(s, inst_call(s->m, inst)->attrs));
    }
    return MAX(size, mask_size(s, inst));
}

static void check_global(Sizes *s, const Global *global) {
    uint64_t size = MAX(s->types[global->value_type.id], largest_in_attributes(s, global->attrs));
    for (size_t i = 0; i < GLOBAL_OPERAND_COUNT; i++)
        size = MAX(size, value_size(s, global->operands[i]));
    require_size(s, size, global->loc);
    FOR_SPAN (i, global->insts)
        require_size(s, largest_in_instruction(s, &s->m->insts.items[i]), s->m->insts.items[i].loc);
}

static void check_users(Sizes *s) {
    const Module *m = s->m;
    TypeVector structs = structs_in_use(m);
    for (uint32_t i = 0; i < structs.count; i++) {
        const Type *type = type_get(m, structs.items[i]);
        require_size(s, body_size(s, type), type->loc);
    }
    vector_free(&structs);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        check_global(s, value_global(m, m->global_order.items[i]));
    for (uint32_t i = 1; i < m->nodes.count; i++) {
        uint64_t size = 0;
        FOR_SPAN (at, m->nodes.items[i].operands)
            size = MAX(size, value_size(s, m->node_operands.items[at]));
        require_size(s, size, m->nodes.items[i].loc);
    }
}

/* Fills in the sizes, and returns whether any use of them could pass the limit. */
static bool measure_all(Sizes *s, unsigned release) {
    const Module *m = s->m;
    uint64_t largest = 0;
    for (uint32_t i = 1; i < m->types.count; i++)
        s->types[i] = type_size(s, &m->types.items[i]);
    for (uint32_t i = 1; i < m->types.count; i++) {
        const Type *type = &m->types.items[i];
        largest = MAX(largest, s->types[i] + body_size(s, type));
        if (type->kind == TYPE_VECTOR) /* as a mask */
            largest = MAX(largest, repeated(s, s->types[ID_I32] + ITEM_SIZE, type->count));
    }
    for (uint32_t i = 1; i < m->constants.count; i++) {
        s->constants[i] = constant_size(s, &m->constants.items[i], release);
        largest = MAX(largest, s->constants[i]);
    }
    return largest > s->limit;
}

bool print_is_within_limits(const Module *m, unsigned release, Diagnostics *diagnostics) {
    Sizes s = {.m = m,
               .diagnostics = diagnostics,
               .limit =
                   MAX(PRINT_LIMIT_BYTES, (uint64_t)PRINT_LIMIT_TIMES_SOURCE * m->source->size),
               .types = memory_zeroed(m->types.count, sizeof *s.types),
               .constants = memory_zeroed(m->constants.count, sizeof *s.constants),
               .is_within = true};
    if (measure_all(&s, release))
        check_users(&s);
    free(s.types);
    free(s.constants);
    return s.is_within;
}
