/* Older releases mark a constant getelementptr as inbounds where they can see that it is. */
#include "ir/edit.h"
#include "ir/transform/upgrade/upgrade.h"

/* Whether each lane of an index is a number up to `most`. */
static bool is_at_most(const Module *m, Value index, uint64_t most) {
    if (constant_is(m, index, CONST_SPLAT) || constant_is(m, index, CONST_AGGREGATE)) {
        Span lanes = value_constant(m, index)->operands;
        FOR_SPAN (i, lanes)
            if (!is_at_most(m, m->constant_operands.items[i], most))
                return false;
        return true;
    }
    return constant_is_zero(m, index) ||
           (constant_is_integer(m, index) && constant_signed(m, index) >= 0 &&
            constant_unsigned(m, index) <= most);
}

/* The address is within the variable, or just past it. */
static bool is_evidently_inbounds(const Module *m, const Constant *gep) {
    const Global *base = value_global(m, constant_operand(m, gep, 0));
    if (!base || base->kind != GLOBAL_VARIABLE || base->linkage == LINKAGE_EXTERN_WEAK ||
        (base->value_type.id != gep->element_type.id &&
         !release_has(m->release, FEATURE_INBOUNDS_OF_ANY_TYPE)) ||
        !is_at_most(m, constant_operand(m, gep, 1), 1))
        return false;
    bool is_past = !constant_is_zero(m, constant_operand(m, gep, 1));
    TypeId reached = gep->element_type;
    for (uint32_t i = 2; i < gep->operands.count; i++) {
        Value index = constant_operand(m, gep, i);
        const Type *type = type_get(m, reached);
        bool is_field = type->kind == TYPE_STRUCT;
        uint64_t last = is_field ? UINT64_MAX : type->count - 1;
        if (type->kind == TYPE_VECTOR || !is_at_most(m, index, is_past ? 0 : last))
            return false;
        reached = type_part(m, reached, is_field ? (uint32_t)constant_unsigned(m, index) : 0);
    }
    return true;
}

/* This waits for the end of the module, since a variable may be defined below its use. */
void infer_inbounds(Module *m) {
    Edit edit = {.m = m};
    for (uint32_t i = 1; i < m->constants.count; i++) {
        Constant gep = m->constants.items[i];
        if (gep.kind != CONST_EXPR || gep.opcode != OP_GETELEMENTPTR || gep.operands.count < 2 ||
            gep.flags & FLAG_INBOUNDS || !is_evidently_inbounds(m, &gep))
            continue;
        gep.flags |= FLAG_INBOUNDS;
        edit_replace_constant(&edit, value_make(VALUE_CONSTANT, i), gep);
    }
    edit_commit(&edit);
}
