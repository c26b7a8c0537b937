/* Follows pointers back through the instructions that keep their object. */
#include "ir/analysis/pointers.h"

#include "ir/intrinsics/intrinsic.h"

Transfer intrinsic_transfer(uint32_t row) {
    switch (row) {
    case INTRINSIC_MEMCPY:
    case INTRINSIC_MEMCPY_INLINE:
        return TRANSFER_COPY;
    case INTRINSIC_MEMMOVE:
        return TRANSFER_MOVE;
    case INTRINSIC_MEMSET:
    case INTRINSIC_MEMSET_INLINE:
        return TRANSFER_FILL;
    default:
        return TRANSFER_NONE;
    }
}

bool intrinsic_keeps_object(uint32_t row) {
    return row == INTRINSIC_THREADLOCAL_ADDRESS ||
           (intrinsic_is_provenance(row) && row != INTRINSIC_NOALIAS_DECL);
}

bool operand_leads_to_object(const Module *m, const Inst *inst, uint32_t operand) {
    if (inst->opcode == OP_CALL)
        return operand == 1 && intrinsic_keeps_object(inst_intrinsic(m, inst));
    return operand_is_choice(inst, operand) || (!operand && opcode_keeps_object(inst->opcode));
}

Value pointer_strip_constant(const Module *m, Value pointer) {
    while (constant_is(m, pointer, CONST_EXPR) &&
           opcode_keeps_object(value_constant(m, pointer)->opcode))
        pointer = constant_operand(m, value_constant(m, pointer), 0);
    return pointer;
}

enum { MOST_STEPS = 64 };

/* The values met on the way back, each once. */
typedef struct {
    Value values[MOST_STEPS];
    uint32_t count;
} Trail;

static bool trail_add(Trail *trail, Value value) {
    for (uint32_t i = 0; i < trail->count; i++)
        if (trail->values[i].id == value.id)
            return true;
    if (trail->count == MOST_STEPS)
        return false;
    trail->values[trail->count++] = value;
    return true;
}

/* Returns false if the instruction makes a pointer of its own, or the trail is full. */
static bool trail_add_sources(Trail *trail, const Module *m, const Inst *inst) {
    bool has_source = false;
    if (inst->operands.count > 2 * MOST_STEPS)
        return false;
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        if (!operand_leads_to_object(m, inst, i))
            continue;
        if (!trail_add(trail, pointer_strip_constant(m, inst_operand(m, inst, i))))
            return false;
        has_source = true;
    }
    return has_source;
}

Value pointer_sole_object(const Module *m, Value pointer) {
    Trail trail = {{pointer_strip_constant(m, pointer)}, 1};
    Value object = NO_VALUE;
    for (uint32_t i = 0; i < trail.count; i++) {
        Value value = trail.values[i];
        const Global *global = value_global(m, value);
        if (value_is_inst(m, value, OP_ALLOCA) || (global && global->kind == GLOBAL_VARIABLE)) {
            if (object.id)
                return NO_VALUE;
            object = value;
        } else if (!value_inst(m, value) || !trail_add_sources(&trail, m, value_inst(m, value))) {
            return NO_VALUE;
        }
    }
    return object;
}

Access inst_access(const Module *m, const Inst *inst) {
    switch (inst->opcode) {
    case OP_LOAD:
        return (Access){ACCESS_READ, 0, inst->type};
    case OP_STORE:
        return (Access){ACCESS_WRITE, 1, operand_type(m, inst, 0)};
    case OP_CMPXCHG:
        return (Access){ACCESS_READ, 0, operand_type(m, inst, 1)};
    case OP_ATOMICRMW:
        return (Access){ACCESS_WRITE, 0, operand_type(m, inst, 1)};
    default:
        return (Access){ACCESS_NONE, 0, NO_TYPE};
    }
}

/* A tag is (base, type, offset, [immutable]), or in the newer format, whose types start with their
 * parent, (base, type, offset, size, [immutable]). */
static bool tag_is_immutable(const Module *m, const Node *tag) {
    enum { TAG_TYPE = 1, OLD_FLAG = 3, NEW_FLAG = 4, NEW_TYPE_FIELDS = 3 };
    const Node *type = md_node(m, node_operand(m, tag, TAG_TYPE));
    if (!type)
        return false;
    bool is_new = type->operands.count >= NEW_TYPE_FIELDS && md_node(m, node_operand(m, type, 0));
    Value flag = node_operand(m, tag, is_new ? NEW_FLAG : OLD_FLAG);
    return constant_is_integer(m, flag) && !constant_is_zero(m, flag);
}

bool inst_accesses_fixed_memory(const Module *m, const Inst *inst) {
    const Attachment *tbaa = attachment_find(m, inst->attachments, ATTACH_TBAA);
    const Node *tag = tbaa ? md_node(m, tbaa->node) : NULL;
    return (tag && tag_is_immutable(m, tag)) ||
           (inst->opcode == OP_LOAD &&
            attachment_find(m, inst->attachments, ATTACH_INVARIANT_LOAD));
}

/* Aliases let a short text stand for a huge type. What `budget` does not reach counts as agreeing.
 */
static bool types_agree_within(const Module *m, TypeId a, TypeId b, uint32_t *budget) {
    if (types_agree_but_for_pointee(m, a, b) || !*budget)
        return true;
    --*budget;
    const Type *left = type_get(m, a), *right = type_get(m, b);
    bool has_parts =
        type_is_aggregate(m, a) || left->kind == TYPE_VECTOR || left->kind == TYPE_FUNCTION;
    if (!has_parts || left->kind != right->kind || left->flags != right->flags ||
        left->flags & TYPE_NAMED || left->count != right->count ||
        left->members.count != right->members.count)
        return false;
    for (uint32_t i = 0; i < left->members.count; i++)
        if (!types_agree_within(m, type_member(m, left, i), type_member(m, right, i), budget))
            return false;
    return types_agree_within(m, left->element, right->element, budget);
}

bool types_agree_without_pointees(const Module *m, TypeId a, TypeId b) {
    enum { MOST_PARTS = 64 };
    return a.id == b.id ||
           (m->has_typed_pointers && types_agree_within(m, a, b, &(uint32_t){MOST_PARTS}));
}

Value value_uncast(const Module *m, Value value) {
    for (unsigned step = 0; m->has_typed_pointers && step < MOST_STEPS; step++) {
        Computation cast = value_computation(m, value);
        if (cast.opcode != OP_BITCAST || !type_is_pointer(m, value_type(m, value)))
            break;
        value = cast.operands[0];
    }
    return value;
}

bool function_allows_null(const Module *m, const Global *function) {
    AttrSetId set = global_attrs(m, function);
    const Attr *older = attr_set_find_string(m, set, "null-pointer-is-valid");
    return attr_set_has(m, set, ATTR_NULL_POINTER_IS_VALID) ||
           (older && text_is(string_get(m, older->text), "true"));
}
