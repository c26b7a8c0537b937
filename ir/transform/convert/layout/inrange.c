/* The two forms of `inrange` on a constant getelementptr. The older marks an index, and keeps
 * accesses within what that index selects. The newer gives those bounds in bytes from the result.
 */
#include "ir/transform/convert/converter.h"

/* What an index selects, as offsets from the base. */
typedef struct {
    uint64_t start, size;
} Extent;

typedef VECTOR(Extent) Extents;

/* One for each index, or none if one is not a plain number or a size is unknown. */
static Extents selected_extents(Module *m, const Constant *gep, uint32_t count) {
    Extents extents = {0};
    TypeId type = gep->element_type;
    uint64_t offset = 0;
    bool is_known = type_measure(m, type) && !type_has_trait(m, type, TRAIT_HOLDS_SCALABLE);
    for (uint32_t i = 1; is_known && i < count; i++) {
        Value index = constant_operand(m, gep, i);
        is_known = constant_is_integer(m, index);
        uint64_t number = is_known ? (uint64_t)constant_signed(m, index) : 0;
        bool is_field = i > 1 && type_kind(m, type) == TYPE_STRUCT;
        if (is_field)
            offset += type_member_offset(m, type, (uint32_t)number);
        if (i > 1)
            type = type_part(m, type, is_field ? (uint32_t)number : 0);
        if (!is_field)
            offset += number * type_alloc_size(m, type);
        vector_push(&extents, (Extent){offset, type_alloc_size(m, type)});
    }
    if (!is_known)
        extents.count = 0;
    return extents;
}

static void bounds_to_index(Converter *c, uint32_t index, Loc loc) {
    Module *m = c->m;
    Constant changed = m->constants.items[index], *gep = &changed;
    uint32_t count = gep->operands.count - 2;
    uint64_t low = (uint64_t)constant_signed(m, constant_operand(m, gep, count));
    uint64_t high = (uint64_t)constant_signed(m, constant_operand(m, gep, count + 1));
    Extents extents = selected_extents(m, gep, count);
    for (uint32_t i = 0; i < extents.count; i++)
        if (extents.items[i].start == vector_last(&extents).start + low &&
            extents.items[i].size == high - low)
            gep->detail = (uint16_t)(i + 1);
    gep->operands.count = count;
    gep->flags &= ~(uint32_t)FLAG_INRANGE;
    edit_replace_constant(&c->edit, value_make(VALUE_CONSTANT, index), changed);
    note_change(c, gep->detail ? STEP_INRANGE_BOUNDS : STEP_INRANGE_OTHER, loc);
    vector_free(&extents);
}

static void index_to_bounds(Converter *c, uint32_t index, Loc loc) {
    Module *m = c->m;
    Constant gep = m->constants.items[index];
    Extents extents = selected_extents(m, &gep, gep.operands.count);
    note_change(c, STEP_INRANGE_INDEX, loc);
    ValueVector operands = {0};
    (void)vector_append(&operands, m->constant_operands.items + gep.operands.first,
                        gep.operands.count);
    if (extents.count && extents.items[gep.detail - 1].size) {
        Extent marked = extents.items[gep.detail - 1];
        uint64_t low = marked.start - vector_last(&extents).start;
        vector_push(&operands, constant_integer(m, I64, (int64_t)low));
        vector_push(&operands, constant_integer(m, I64, (int64_t)(low + marked.size)));
        gep.flags |= FLAG_INRANGE;
    }
    gep.detail = 0;
    edit_replace_uses(&c->edit, value_make(VALUE_CONSTANT, index),
                      constant_like(m, gep, operands.items, operands.count));
    vector_free(&operands);
    vector_free(&extents);
}

void convert_ranges_of_constants(Converter *c) {
    Module *m = c->m;
    for (uint32_t count = m->constants.count, i = 1; i < count; i++) {
        const Constant *gep = &m->constants.items[i];
        if (gep->kind != CONST_EXPR || gep->opcode != OP_GETELEMENTPTR)
            continue;
        bool loses_bounds = gep->flags & FLAG_INRANGE && c->applies[STEP_INRANGE_BOUNDS];
        bool loses_index = gep->detail && c->applies[STEP_INRANGE_INDEX];
        Loc loc = 0;
        if (c->changes && (loses_bounds || loses_index))
            constant_first_use(c, i, &loc);
        if (loses_bounds)
            bounds_to_index(c, i, loc);
        else if (loses_index)
            index_to_bounds(c, i, loc);
    }
    commit(c);
}
