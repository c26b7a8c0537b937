/* Code that may run for ever. An older release assumes that code without side effects comes to an
 * end, and deletes a call of a function that only loops. A call of llvm.sideeffect, which generates
 * no code, tells it not to. One is put on each cycle of blocks or of calls, unless the module
 * promises progress there or the cycle is known to end. */
#include "ir/analysis/reverse_postorder.h"
#include "ir/transform/convert/calls/rewrites.h"

static bool promises_progress(const Module *m, const Global *function) {
    AttrSetId set = global_attrs(m, function);
    return attr_set_has(m, set, ATTR_MUSTPROGRESS) || attr_set_has(m, set, ATTR_WILLRETURN);
}

/* Whether the run of instructions has an effect that every release keeps. */
static bool has_lasting_effect(const Module *m, Span insts) {
    FOR_SPAN (i, insts) {
        const Inst *inst = &m->insts.items[i];
        if (inst->flags & FLAG_VOLATILE || inst_intrinsic(m, inst) == INTRINSIC_SIDEEFFECT)
            return true;
    }
    return false;
}

static void add_side_effect(Converter *c, Value before) {
    Builder b = builder_at(&c->edit, NO_VALUE, before);
    Loc loc = value_loc(c->m, before);
    TypeId type = type_function(c->m, TYPE_OF(TYPE_VOID), NULL, 0, false);
    emit_plain_call(&b, declare_intrinsic(c, (IntrinsicId){INTRINSIC_SIDEEFFECT}, type, loc), NULL,
                    0);
    note_change(c, STEP_ENDLESS_CYCLE, loc);
}

/* Loops */

/* An edge that closes a cycle. Blocks are counted from the function's first. */
typedef struct {
    const Module *m;
    const Cfg *cfg;
    uint32_t latch, header;
} BackEdge;

static const Block *block_at(const BackEdge *e, uint32_t block) {
    return &e->m->blocks.items[e->cfg->function->blocks.first + block];
}

static bool loop_promises_progress(const Module *m, const Node *hints) {
    for (uint32_t i = 1; hints && i < hints->operands.count; i++) {
        const Node *hint = md_node_of(m, node_operand(m, hints, i), MD_TUPLE);
        if (hint && text_is(md_text(m, node_operand(m, hint, 0)), "llvm.loop.mustprogress"))
            return true;
    }
    return false;
}

static bool is_invariant(const BackEdge *e, Value value) {
    if (!value_inst(e->m, value))
        return !constant_is_undefined(e->m, value);
    uint32_t block = cfg_block_of(e->cfg, value);
    return block != e->header && cfg_dominates(e->cfg, block, e->header);
}

/* What `value` adds an odd number to, or none. Repeating that reaches every value of the type. */
static Value stepped_from(const Module *m, Value value) {
    const Inst *sum = value_inst(m, value);
    bool is_odd_step = sum && (sum->opcode == OP_ADD || sum->opcode == OP_SUB) &&
                       constant_is(m, inst_operand(m, sum, 1), CONST_INT) &&
                       constant_unsigned(m, inst_operand(m, sum, 1)) & 1;
    return is_odd_step ? inst_operand(m, sum, 0) : NO_VALUE;
}

/* Whether it is a phi of the header that the edge steps, or a step from one. */
static bool is_counter(const BackEdge *e, Value value) {
    enum { ENTRIES = 2 };
    const Module *m = e->m;
    Value counter = stepped_from(m, value).id ? stepped_from(m, value) : value;
    const Inst *phi = value_inst(m, counter);
    if (!phi || phi->opcode != OP_PHI || phi->operands.count != ENTRIES * PHI_ENTRY_SIZE ||
        cfg_block_of(e->cfg, counter) != e->header)
        return false;
    bool is_second = value_block(m, inst_operand(m, phi, 1)) != block_at(e, e->latch);
    return stepped_from(m, inst_operand(m, phi, is_second * PHI_ENTRY_SIZE)).id == counter.id;
}

/* Whether the edge is taken only by way of `target`. */
static bool must_pass(const BackEdge *e, uint32_t from, Value target) {
    uint32_t to = value_index(target) - e->cfg->function->blocks.first;
    if (from == e->latch)
        return to == e->header;
    return e->cfg->blocks.items[to].predecessors.count == 1 && cfg_dominates(e->cfg, to, e->latch);
}

/* Whether `block` keeps the edge from being taken once a counter has some value. */
static bool ends_by_counting(const BackEdge *e, uint32_t block) {
    enum { CONDITION, THEN, ELSE, OPERANDS };
    const Module *m = e->m;
    const Inst *branch = block_terminator(m, block_at(e, block));
    if (branch->opcode != OP_BR || branch->operands.count != OPERANDS ||
        !value_is_inst(m, inst_operand(m, branch, CONDITION), OP_ICMP))
        return false;
    const Inst *test = value_inst(m, inst_operand(m, branch, CONDITION));
    Value left = inst_operand(m, test, 0), right = inst_operand(m, test, 1);
    bool goes_on_if_true = must_pass(e, block, inst_operand(m, branch, THEN));
    bool is_true_if_equal = test->detail == ICMP_EQ || test->detail == ICMP_UGE ||
                            test->detail == ICMP_ULE || test->detail == ICMP_SGE ||
                            test->detail == ICMP_SLE;
    return goes_on_if_true != must_pass(e, block, inst_operand(m, branch, ELSE)) &&
           goes_on_if_true != is_true_if_equal &&
           ((is_counter(e, left) && is_invariant(e, right)) ||
            (is_counter(e, right) && is_invariant(e, left)));
}

/* `promises` has the answer for each node of hints, plus one. Many loops may share one. */
static bool latch_makes_progress(const BackEdge *e, Map *promises) {
    const Inst *terminator = block_terminator(e->m, block_at(e, e->latch));
    const Attachment *loop = attachment_find(e->m, terminator->attachments, ATTACH_LOOP);
    uint32_t *promise = loop ? map_at(promises, loop->node.id) : NULL;
    if (promise && !*promise)
        *promise = 1U + loop_promises_progress(e->m, value_node(e->m, loop->node));
    /* Nothing may precede a catchswitch, and only a call that throws leads to one. */
    return terminator->opcode == OP_CATCHSWITCH || (promise && *promise > 1) ||
           has_lasting_effect(e->m, block_at(e, e->latch)->insts);
}

static bool may_repeat_for_ever(const BackEdge *e) {
    return !cfg_dominates(e->cfg, e->header, e->latch) ||
           !(ends_by_counting(e, e->latch) || ends_by_counting(e, e->header));
}

static void find_endless_loops(const Module *m, const Cfg *cfg, const ReversePostorder *order,
                               Map *promises, ValueVector *places) {
    for (uint32_t latch = 0; latch < cfg->blocks.count; latch++) {
        FOR_SPAN (i, cfg->blocks.items[latch].successors) {
            BackEdge e = {m, cfg, latch, cfg_target(cfg, m, i)};
            uint32_t from = order->of.items[latch].position;
            if (from && order->of.items[e.header].position <= from && may_repeat_for_ever(&e)) {
                if (!latch_makes_progress(&e, promises))
                    vector_push(places, inst_value(m, block_terminator(m, block_at(&e, latch))));
                break;
            }
        }
    }
}

/* Recursion */

typedef enum { UNSEEN, ACTIVE, FINISHED } Visit;

/* A depth-first search of the direct calls. Each cycle has a call of a function that is active. */
static void find_recursion(const Module *m, Value root, uint8_t *visits, ValueVector *places) {
    typedef struct {
        const Global *function;
        uint32_t next;
    } Frame;
    VECTOR(Frame) stack = {0};
    vector_push(&stack, (Frame){value_global(m, root), 0});
    while (stack.count) {
        Frame top = vector_last(&stack);
        vector_last(&stack).next++;
        bool is_finished = top.next == top.function->insts.count;
        visits[top.function - m->globals.items] = is_finished ? FINISHED : ACTIVE;
        if (is_finished) {
            stack.count--;
            continue;
        }
        uint32_t at = top.function->insts.first + top.next;
        const Inst *inst = &m->insts.items[at];
        const Global *callee =
            opcode_is_call(inst->opcode)
                ? value_function(m, value_strip_casts(m, inst_operand(m, inst, 0)))
                : NULL;
        if (!callee || !callee->blocks.count || promises_progress(m, callee))
            continue;
        if (visits[callee - m->globals.items] == UNSEEN)
            vector_push(&stack, (Frame){callee, 0});
        else if (visits[callee - m->globals.items] == ACTIVE &&
                 inst_intrinsic(m, inst - 1) != INTRINSIC_SIDEEFFECT)
            vector_push(places, inst_value(m, inst));
    }
    vector_free(&stack);
}

void convert_progress(Converter *c) {
    const Module *m = c->m;
    if (!step_is_needed(c, STEP_ENDLESS_CYCLE))
        return;
    ValueVector places = {0};
    Map promises = {0};
    Cfg cfg = {0};
    ReversePostorder order = {0};
    uint8_t *visits = memory_zeroed(m->globals.count, sizeof *visits);
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value value = m->global_order.items[i];
        const Global *function = value_global(m, value);
        if (!function->blocks.count || promises_progress(m, function))
            continue;
        cfg_build(&cfg, m, function);
        rpo_build(&order, m, &cfg);
        find_endless_loops(m, &cfg, &order, &promises, &places);
        if (visits[value_index(value)] == UNSEEN)
            find_recursion(m, value, visits, &places);
    }
    for (uint32_t i = 0; i < places.count && step_fits_text(c, STEP_ENDLESS_CYCLE); i++)
        add_side_effect(c, places.items[i]);
    free(visits);
    map_free(&promises);
    rpo_free(&order);
    cfg_free(&cfg);
    vector_free(&places);
}
