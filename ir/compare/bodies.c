/* Lines up the blocks and instructions of two functions, and compares those that are partners. */
#include "ir/compare/comparer.h"

/* A block or instruction, and a hash of what can be seen of it without pairing anything. */
typedef struct {
    uint32_t index, look;
} Item;

typedef VECTOR(Item) Items;

static bool is_compared(const Comparer *c, const Inst *inst) {
    return !c->ignores_debug_info || !opcode_is_record(inst->opcode);
}

static uint32_t look_of(const Module *m, const Inst *inst) {
    uint32_t look = hash_pair(inst->opcode, type_kind(m, inst->type));
    FOR_SPAN (i, inst->operands) {
        Value value = m->operands.items[i];
        Text name =
            value_kind(value) == VALUE_GLOBAL ? name_text(m, value_name(m, value)) : TEXT("");
        look = hash_bytes(
            name.bytes, name.size,
            look + (constant_is(m, value, CONST_INT) ? value_constant(m, value)->bits : 0));
    }
    return look;
}

static Items list_insts(const Comparer *c, const Module *m, uint32_t block) {
    Items items = {0};
    FOR_SPAN (i, m->blocks.items[block].insts)
        if (is_compared(c, &m->insts.items[i]))
            vector_push(&items, (Item){i, look_of(m, &m->insts.items[i])});
    return items;
}

static Items list_blocks(const Comparer *c, const Module *m, const Global *function) {
    Items items = {0};
    FOR_SPAN (block, function->blocks) {
        uint32_t look = 0;
        FOR_SPAN (i, m->blocks.items[block].insts)
            look = is_compared(c, &m->insts.items[i]) ? hash_pair(look, m->insts.items[i].opcode)
                                                      : look;
        vector_push(&items, (Item){block, look});
    }
    return items;
}

/* Pairs the items in order, and frees them. Where the two differ in look, it passes over as many
 * items of the longer list as brings two alike together, if a few will do. */
static void line_up(Items a, Items b, uint32_t *partners) {
    enum { LOOKAHEAD = 64 };
    for (uint32_t i = 0, k = 0; i < a.count && k < b.count; i++, k++) {
        bool a_is_longer = a.count - i > b.count - k;
        uint32_t surplus =
            a_is_longer ? (a.count - i) - (b.count - k) : (b.count - k) - (a.count - i);
        for (uint32_t skip = 0; skip <= surplus && skip <= LOOKAHEAD; skip++)
            if (a.items[i + (a_is_longer ? skip : 0)].look ==
                b.items[k + (a_is_longer ? 0 : skip)].look) {
                *(a_is_longer ? &i : &k) += skip;
                break;
            }
        partners[a.items[i].index] = b.items[k].index;
    }
    vector_free(&a);
    vector_free(&b);
}

void pair_locals(Comparer *c, const Global *a, const Global *b) {
    for (uint32_t i = 0; i < a->arguments.count && i < b->arguments.count; i++)
        c->argument_partners[a->arguments.first + i] = b->arguments.first + i;
    line_up(list_blocks(c, c->a, a), list_blocks(c, c->b, b), c->block_partners);
    FOR_SPAN (block, a->blocks)
        if (c->block_partners[block])
            line_up(list_insts(c, c->a, block), list_insts(c, c->b, c->block_partners[block]),
                    c->inst_partners);
}

/* These return NULL if the two are the same, else what differs. */
static const char *call_difference(Comparer *c, const Call *a, const Call *b) {
    if (a->convention != b->convention)
        return "calling convention";
    if (!same_type(c, a->function_type, b->function_type))
        return "function type";
    if (!same_attr_list(c, a->attrs, b->attrs))
        return "attributes";
    for (uint32_t i = 0; i < a->bundles.count && i < b->bundles.count; i++) {
        const Bundle *left = &c->a->bundles.items[a->bundles.first + i],
                     *right = &c->b->bundles.items[b->bundles.first + i];
        if (!same_string(c, left->tag, right->tag) || left->operands.count != right->operands.count)
            return "operand bundles";
    }
    return a->bundles.count != b->bundles.count ? "operand bundles" : NULL;
}

static const char *inst_difference(Comparer *c, const Inst *a, const Inst *b) {
    bool has_element_type = a->opcode == OP_ALLOCA || a->opcode == OP_GETELEMENTPTR;
    if (a->opcode != b->opcode)
        return "opcode";
    if (!same_type(c, a->type, b->type) ||
        (has_element_type && !same_type(c, a->element_type, b->element_type)))
        return "type";
    if (a->flags != b->flags)
        return "flags";
    if (a->detail != b->detail)
        return a->opcode == OP_ATOMICRMW ? "operation" : "predicate";
    if (a->align != b->align)
        return "alignment";
    if (a->ordering != b->ordering || a->failure_ordering != b->failure_ordering ||
        (a->ordering && !same_string(c, a->sync_scope, b->sync_scope)))
        return "ordering or scope";
    if (a->operands.count != b->operands.count)
        return "number of operands";
    for (uint32_t i = 0; i < a->operands.count; i++)
        if (!same_value(c, inst_operand(c->a, a, i), inst_operand(c->b, b, i)))
            return "operands";
    if (!c->ignores_debug_info && !same_value(c, a->dbg, b->dbg))
        return "debug location";
    return opcode_is_call(a->opcode) ? call_difference(c, inst_call(c->a, a), inst_call(c->b, b))
                                     : NULL;
}

static void compare_insts(Comparer *c, const char *function, const Inst *a, const Inst *b) {
    const char *what = inst_difference(c, a, b),
               *kind = different_attachment(c, a->attachments, b->attachments);
    if (what || kind)
        differ(c, a->loc, b->loc, "in %s, this %s differs in its %s%s", function,
               opcode_table[a->opcode].spelling, what ? "" : "!", what ? what : kind);
}

static void compare_blocks(Comparer *c, const char *function, Span a, Span b) {
    uint32_t next = b.first;
    for (uint32_t i = a.first; i <= a.first + a.count; i++) {
        uint32_t partner = i < a.first + a.count ? c->inst_partners[i] : b.first + b.count;
        for (; next < partner; next++)
            if (is_compared(c, &c->b->insts.items[next]))
                differ(c, NOWHERE, c->b->insts.items[next].loc,
                       "in %s, this instruction is only in one module", function);
        if (i == a.first + a.count || !is_compared(c, &c->a->insts.items[i]))
            continue;
        if (partner)
            compare_insts(c, function, &c->a->insts.items[i], &c->b->insts.items[next++]);
        else
            differ(c, c->a->insts.items[i].loc, NOWHERE,
                   "in %s, this instruction is only in one module", function);
    }
}

void compare_bodies(Comparer *c, const Global *a, const Global *b) {
    const char *function = describe_name(&c->found.words, c->a, '@', a->name);
    uint32_t next = b->blocks.first, end = a->blocks.first + a->blocks.count;
    for (uint32_t i = a->blocks.first; i <= end; i++) {
        uint32_t partner = i < end ? c->block_partners[i] : b->blocks.first + b->blocks.count;
        for (; next < partner; next++)
            differ(c, NOWHERE, c->b->blocks.items[next].loc,
                   "in %s, this block is only in one module", function);
        if (i < end && partner)
            compare_blocks(c, function, c->a->blocks.items[i].insts,
                           c->b->blocks.items[next++].insts);
        else if (i < end)
            differ(c, c->a->blocks.items[i].loc, NOWHERE, "in %s, this block is only in one module",
                   function);
    }
}
