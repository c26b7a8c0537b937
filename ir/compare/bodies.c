/* Compares the blocks and instructions that are partners, and reports those that have none. */
#include "ir/compare/comparer.h"

/* These return NULL if the two are the same, else what differs. */
static const char *call_difference(Comparer *c, const Call *a, const Call *b) {
    if (a->convention != b->convention)
        return "calling convention";
    if (!same_type(c, a->function_type, b->function_type))
        return "function type";
    const char *attributes = different_attributes(c, a->attrs, b->attrs);
    if (attributes)
        return attributes;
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
    if (a->opcode == OP_BROKEN && b->opcode == OP_BROKEN)
        return;
    const char *what = inst_difference(c, a, b),
               *kind = different_attachment(c, a->attachments, b->attachments),
               *opcode = a->opcode == OP_BROKEN ? "instruction" : opcode_table[a->opcode].spelling;
    if (what || kind)
        differ(c, a->loc, b->loc, "in %s, this %s differs in its %s%s", function, opcode,
               what ? "" : "!", what ? what : kind);
}

static void report_removed(Comparer *c, const char *function, const char *what, Loc loc) {
    differ(c, loc, NOWHERE, "in %s, this %s is only in one module", function, what);
}

/* It is listed after `above`, a place in the first module. */
static void report_added(Comparer *c, const char *function, const char *what, Loc loc, Loc above) {
    differ(c, NOWHERE, loc, "in %s, this %s is only in one module", function, what)->order = above;
}

static void report_added_insts(Comparer *c, const char *function, uint32_t first, uint32_t end,
                               Loc above) {
    for (uint32_t i = first; i < end; i++)
        if (pairing_covers(&c->locals, &c->b->insts.items[i]))
            report_added(c, function, "instruction", c->b->insts.items[i].loc, above);
}

static void compare_blocks(Comparer *c, const char *function, const Block *a, const Block *b) {
    uint32_t next = b->insts.first;
    Loc above = a->loc - 1; /* without a label, a block starts at its first instruction */
    FOR_SPAN (i, a->insts) {
        const Inst *inst = &c->a->insts.items[i];
        uint32_t partner = c->locals.insts[i];
        if (partner) {
            report_added_insts(c, function, next, partner, above);
            compare_insts(c, function, inst, &c->b->insts.items[partner]);
            next = partner + 1;
        } else if (pairing_covers(&c->locals, inst)) {
            report_removed(c, function, "instruction", inst->loc);
        }
        above = inst->loc;
    }
    report_added_insts(c, function, next, b->insts.first + b->insts.count, above);
}

void compare_bodies(Comparer *c, const Global *a, const Global *b) {
    const char *function = describe_name(&c->found.words, c->a, '@', a->name);
    uint32_t next = b->blocks.first;
    Loc above = a->loc;
    FOR_SPAN (i, a->blocks) {
        const Block *block = &c->a->blocks.items[i];
        uint32_t partner = c->locals.blocks[i];
        for (; next < partner; next++)
            report_added(c, function, "block", c->b->blocks.items[next].loc, above);
        if (partner)
            compare_blocks(c, function, block, &c->b->blocks.items[next++]);
        else
            report_removed(c, function, "block", block->loc);
        above = block->insts.count ? block_terminator(c->a, block)->loc : block->loc;
    }
    for (; next < b->blocks.first + b->blocks.count; next++)
        report_added(c, function, "block", c->b->blocks.items[next].loc, above);
}
