/* Whether types and operands of the two modules are the same. */
#include "ir/compare/comparer.h"

enum { SAME = 1, DIFFERENT };

/* What is larger is compared once, however many uses it has. */
enum { FEW_BYTES = 256, FEW_OPERANDS = 32 };

bool same_string(Comparer *c, StrId a, StrId b) {
    Text left = string_get(c->a, a), right = string_get(c->b, b);
    if (left.size <= FEW_BYTES)
        return text_equal(left, right);
    uint32_t *verdict = map_at(&c->string_results, pair_key(a.id, b.id));
    if (!*verdict)
        *verdict = text_equal(left, right) ? SAME : DIFFERENT;
    return *verdict == SAME;
}

/* The root of its class, as a place among the entries. Each step halves the path. */
static uint32_t class_of(Comparer *c, uint64_t key) {
    uint32_t *parent = map_at(&c->classes, key);
    if (!*parent)
        *parent = c->classes.entries.count;
    MapEntry *entries = c->classes.entries.items;
    uint32_t at = *parent - 1;
    for (; entries[at].value - 1 != at; at = entries[at].value - 1)
        entries[at].value = entries[entries[at].value - 1].value;
    return at;
}

/* Once the pairs outgrow the modules, one is left out if earlier pairs link its two sides, as in
 * Hopcroft and Karp's test of equivalence. If the two differ, so does one of those pairs. */
static bool needs_comparing(Comparer *c, bool are_types, uint32_t a, uint32_t b,
                            uint32_t operands) {
    enum { SPARE = 1 << 12, TIMES = 2 };
    uint64_t size = (uint64_t)c->a->node_operands.count + c->b->node_operands.count +
                    c->a->type_members.count + c->b->type_members.count;
    c->queued_operands += operands;
    if (c->queued_operands <= TIMES * size + SPARE)
        return true;
    uint32_t left = class_of(c, pair_key(a, 2U * are_types)),
             right = class_of(c, pair_key(b, 2U * are_types + 1));
    c->classes.entries.items[left].value = right + 1;
    return left != right;
}

static bool same_type_parts(Comparer *c, const Type *a, const Type *b) {
    if (a->count != b->count || a->members.count != b->members.count ||
        !same_type(c, a->element, b->element))
        return false;
    for (uint32_t i = 0; i < a->members.count; i++)
        if (!same_type(c, type_member(c->a, a, i), type_member(c->b, b, i)))
            return false;
    for (uint32_t i = 0; a->kind == TYPE_TARGET && i < a->count; i++)
        if (type_member(c->a, a, a->members.count + i).id !=
            type_member(c->b, b, a->members.count + i).id)
            return false;
    return true;
}

bool same_type(Comparer *c, TypeId a, TypeId b) {
    if (a.id <= ID_PTR || b.id <= ID_PTR)
        return a.id == b.id;
    uint32_t verdict = map_get(&c->type_results, pair_key(a.id, b.id));
    if (verdict)
        return verdict == SAME;
    const Type *left = type_get(c->a, a), *right = type_get(c->b, b);
    bool is_same = left->kind == right->kind &&
                   same_string(c, name_string(left->name), name_string(right->name));
    if (!(left->flags & right->flags & TYPE_NAMED))
        is_same = is_same && left->flags == right->flags && same_type_parts(c, left, right);
    else if (is_same && !((left->traits | right->traits) & TRAIT_BROKEN) &&
             needs_comparing(c, true, a.id, b.id, left->members.count))
        vector_push(&c->waiting_types, (Pair){a.id, b.id, NO_VALUE});
    *map_at(&c->type_results, pair_key(a.id, b.id)) = is_same ? SAME : DIFFERENT;
    return is_same;
}

static bool same_constant(Comparer *c, const Constant *a, const Constant *b) {
    /* The type of inline asm is not written: it points to that of its call, if pointers do. */
    if (a->kind != b->kind || a->opcode != b->opcode || a->detail != b->detail ||
        a->flags != b->flags || (a->kind != CONST_INLINE_ASM && !same_type(c, a->type, b->type)) ||
        !same_type(c, a->element_type, b->element_type))
        return false;
    if (a->kind == CONST_WIDE_INT || a->kind == CONST_WIDE_FLOAT)
        return a->limbs.count == b->limbs.count &&
               !memcmp(c->a->limbs.items + a->limbs.first, c->b->limbs.items + b->limbs.first,
                       a->limbs.count * sizeof(uint64_t));
    if (a->kind == CONST_BYTES)
        return same_string(c, a->bytes, b->bytes);
    if (a->kind < CONST_AGGREGATE)
        return a->bits == b->bits;
    for (uint32_t i = 0; i < a->operands.count && a->operands.count == b->operands.count; i++)
        if (!same_value(c, constant_operand(c->a, a, i), constant_operand(c->b, b, i)))
            return false;
    return a->operands.count == b->operands.count;
}

static bool same_constant_value(Comparer *c, Value a, Value b) {
    if (!constant_operand_count(value_constant(c->a, a)))
        return same_constant(c, value_constant(c->a, a), value_constant(c->b, b));
    uint32_t verdict = map_get(&c->value_results, pair_key(a.id, b.id));
    if (!verdict) {
        verdict =
            same_constant(c, value_constant(c->a, a), value_constant(c->b, b)) ? SAME : DIFFERENT;
        *map_at(&c->value_results, pair_key(a.id, b.id)) = verdict;
    }
    return verdict == SAME;
}

bool pair_values(Comparer *c, Value a, Value b) {
    uint32_t partner = map_get(&c->partner_in_b, a.id);
    if (partner || map_get(&c->partner_in_a, b.id))
        return partner == b.id;
    *map_at(&c->partner_in_b, a.id) = b.id;
    *map_at(&c->partner_in_a, b.id) = a.id;
    vector_push(&c->waiting_values, (Pair){a.id, b.id, c->subject});
    if (value_kind(a) == VALUE_GLOBAL)
        pairing_add(&c->locals, c->a, value_global(c->a, a), c->b, value_global(c->b, b));
    return true;
}

static bool same_inline_node(Comparer *c, Value a, Value b) {
    const Node *left = value_node(c->a, a), *right = value_node(c->b, b);
    bool is_large = left->operands.count > FEW_OPERANDS;
    if (is_large && map_get(&c->value_results, pair_key(a.id, b.id)))
        return map_get(&c->value_results, pair_key(a.id, b.id)) == SAME;
    bool is_same = true;
    for (uint32_t i = 0; is_same && i < left->operands.count; i++)
        is_same = same_value(c, node_operand(c->a, left, i), node_operand(c->b, right, i));
    is_same &= left->operands.count == right->operands.count;
    if (is_large)
        *map_at(&c->value_results, pair_key(a.id, b.id)) = is_same ? SAME : DIFFERENT;
    return is_same;
}

static bool same_node(Comparer *c, Value a, Value b) {
    const Node *left = value_node(c->a, a), *right = value_node(c->b, b);
    if (left->kind == MD_BROKEN || right->kind == MD_BROKEN)
        return true;
    if (left->kind != right->kind || (left->flags ^ right->flags) & NODE_DISTINCT)
        return blame(c, left->loc, right->loc);
    if (node_is_inline(left))
        return same_inline_node(c, a, b);
    if (left->flags & NODE_DISTINCT)
        return pair_values(c, a, b) || blame(c, left->loc, right->loc);
    if (!(*map_at(&c->value_results, pair_key(a.id, b.id)))++ &&
        needs_comparing(c, false, a.id, b.id, MIN(left->operands.count, right->operands.count)))
        vector_push(&c->waiting_values, (Pair){a.id, b.id, c->subject});
    return true;
}

static bool same_local(Comparer *c, const uint32_t *partners, Value a, Value b) {
    return partners[value_index(a)] == value_index(b) ||
           blame(c, value_loc(c->a, a), value_loc(c->b, b));
}

bool same_value(Comparer *c, Value a, Value b) {
    if (value_kind(a) != value_kind(b))
        return false;
    switch (value_kind(a)) {
    case VALUE_CONSTANT:
        return same_constant_value(c, a, b);
    case VALUE_GLOBAL:
        return same_string(c, name_string(value_name(c->a, a)), name_string(value_name(c->b, b))) &&
               pair_values(c, a, b);
    case VALUE_ARGUMENT:
        return same_local(c, c->locals.arguments, a, b);
    case VALUE_INST:
        /* One that has moved is reported in both places, and its users have not changed. */
        return c->locals.moved[value_index(a)] == value_index(b) ||
               same_local(c, c->locals.insts, a, b);
    case VALUE_BLOCK:
        return same_local(c, c->locals.blocks, a, b);
    case VALUE_NODE:
        return same_node(c, a, b);
    case VALUE_STRING:
        return same_string(c, (StrId){value_index(a)}, (StrId){value_index(b)});
    default:
        return md_number(c->a, a) == md_number(c->b, b);
    }
}
