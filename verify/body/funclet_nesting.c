/* How catchpads, cleanuppads and catchswitches lie within and unwind to each other:
 * - no pad is nested within itself;
 * - an edge may leave many pads but enters only one, and not one that it leaves;
 * - all ways out of a funclet unwind to one place;
 * - pads with one parent do not unwind to each other in a circle. */
#include "verify/body/pads.h"
#include "verify/body/tree.h"

/* In place of a node of the tree: the way from the pad to `none` has an error, or is being found.
 */
enum { UNPLACED = INT32_MAX, ON_THE_PATH = UNPLACED - 1 };

typedef struct {
    Verifier *v;
    Heads heads;
    Tree nest;       /* the root stands for `none` */
    Map node_by_pad; /* in `nest` */
    Map exits;       /* by pad: the first instruction found to unwind out of it */
    ValueVector path;
} NestingCheck;

static bool is_whole_pad(const NestingCheck *pass, const Inst *inst) {
    return is_nested_pad(inst) && inst_is_whole(pass->v, inst);
}

/* Adds a pad to the tree after those around it, and returns its node. NULL stands for `none`. */
static uint32_t place_pad(NestingCheck *pass, const Inst *pad) {
    Verifier *v = pass->v;
    uint32_t node = TREE_ROOT;
    for (; pad; pad = parent_of(v->m, pad)) {
        uint32_t *known = map_at(&pass->node_by_pad, inst_value(v->m, pad).id);
        if (!*known && !is_whole_pad(pass, pad))
            *known = UNPLACED;
        if (*known) {
            node = *known;
            break;
        }
        *known = ON_THE_PATH;
        vector_push(&pass->path, inst_value(v->m, pad));
    }
    if (pad && node == ON_THE_PATH) {
        report_operand(v, pad, 0, RULE_EXCEPTION_HANDLING, "this %s is nested within itself",
                       show_opcode(pad));
        node = UNPLACED;
    }
    while (pass->path.count) {
        if (node != UNPLACED)
            node = tree_add(&pass->nest, node);
        *map_at(&pass->node_by_pad, vector_pop(&pass->path).id) = node;
    }
    return node;
}

/* The pad that an unwinding instruction leaves first; NULL outside all. */
static const Inst *unwind_source(const Module *m, const Inst *jump) {
    if (jump->opcode == OP_CATCHSWITCH)
        return jump;
    if (jump->opcode == OP_CLEANUPRET)
        return parent_of(m, jump);
    const Bundle *funclet = call_bundle(m, jump, "funclet");
    if (!funclet || !funclet->operands.count)
        return NULL;
    return value_inst(m, inst_operand(m, jump, funclet->operands.first));
}

/* An invoke of an intrinsic that never unwinds only marks a place, and may enter any pad. */
static bool is_marker(const Module *m, const Inst *jump) {
    return inst_intrinsic(m, jump) && !inst_calls_objc_runtime(m, jump) &&
           attr_set_has(m, global_attrs(m, call_callee(m, jump)), ATTR_NOUNWIND);
}

/* NULL if `jump` may unwind to `pad`. */
static const char *entry_fault(NestingCheck *pass, const Inst *jump, const Inst *pad) {
    const Module *m = pass->v->m;
    const Inst *source = unwind_source(m, jump);
    uint32_t from = place_pad(pass, source), to = place_pad(pass, pad);
    if (from == UNPLACED || to == UNPLACED || (jump->opcode == OP_CLEANUPRET && !source))
        return NULL; /* an operand is the error */
    uint32_t parent = pass->nest.items[to].parent;
    if (jump->opcode == OP_CLEANUPRET && from == parent)
        return "lies within the cleanup that it should leave";
    if (tree_holds(&pass->nest, to, from))
        return "cannot handle what is thrown within itself";
    if (!tree_holds(&pass->nest, parent, from))
        return "lies within a pad that this instruction is not in";
    return NULL;
}

/* Returns whether the edge passes. */
static bool check_entry(NestingCheck *pass, const Inst *jump, const Inst *pad) {
    Verifier *v = pass->v;
    if (pad->opcode == OP_CATCHPAD || is_marker(v->m, jump))
        return true;
    const char *fault = entry_fault(pass, jump, pad);
    if (fault)
        diagnostic_note_at(
            report_operand(v, jump, jump->operands.count - 1, RULE_EXCEPTION_HANDLING,
                           "this %s unwinds to a pad that %s", show_opcode(jump), fault),
            range_opcode(pad->loc), "the pad is here");
    return !fault;
}

/* The first instruction that is known to unwind out of a pad, or NULL. */
static const Inst *exit_of(const NestingCheck *pass, const Inst *pad) {
    const Module *m = pass->v->m;
    if (pad->opcode == OP_CATCHSWITCH)
        return pad;
    return value_inst(m, (Value){map_get(&pass->exits, inst_value(m, pad).id)});
}

/* Marks each funclet that the instruction unwinds out of, and compares with earlier ways out. */
static void check_exits(NestingCheck *pass, const Inst *jump, const Inst *target) {
    Verifier *v = pass->v;
    const Module *m = v->m;
    const Inst *from = unwind_source(m, jump), *stays_in = target ? parent_of(m, target) : NULL;
    if (jump->opcode == OP_CATCHSWITCH) /* one that says `to caller` may simply never unwind */
        from = target ? parent_of(m, jump) : NULL;
    for (; from != stays_in && is_whole_pad(pass, from); from = parent_of(m, from)) {
        const Inst *earlier = exit_of(pass, from);
        if (earlier && unwind_target(pass->heads, earlier) != target)
            diagnostic_note_at(
                report_inst(v, jump, RULE_EXCEPTION_HANDLING,
                            "this %s unwinds out of %s to another place than an earlier way out",
                            show_opcode(jump), show_value(v, inst_value(m, from))),
                range_opcode(earlier->loc), "the other way out");
        if (earlier)
            return;
        *map_at(&pass->exits, inst_value(m, from).id) = inst_value(m, jump).id;
    }
}

static void check_jump(NestingCheck *pass, const Inst *jump) {
    const Inst *target = unwind_target(pass->heads, jump);
    if (!target || (is_whole_pad(pass, target) && check_entry(pass, jump, target)))
        check_exits(pass, jump, target);
}

/* The pad with the same parent that `pad` unwinds to, or NULL. */
static const Inst *next_sibling(const NestingCheck *pass, const Inst *pad) {
    const Module *m = pass->v->m;
    const Inst *exit = exit_of(pass, pad);
    const Inst *target = exit ? unwind_target(pass->heads, exit) : NULL;
    if (exit == target || !is_whole_pad(pass, target)) /* check_entry reports the first */
        return NULL;
    return parent_of(m, target) == parent_of(m, pad) ? target : NULL;
}

static void check_siblings(const NestingCheck *pass) {
    Verifier *v = pass->v;
    Map walks = {0}; /* by pad: the instruction at which the walk that met it began */
    FOR_SPAN (start, v->function->insts) {
        const Inst *pad = &v->m->insts.items[start];
        if (!is_whole_pad(pass, pad))
            continue;
        for (; pad && !map_get(&walks, inst_value(v->m, pad).id); pad = next_sibling(pass, pad))
            *map_at(&walks, inst_value(v->m, pad).id) = start;
        if (pad && map_get(&walks, inst_value(v->m, pad).id) == start)
            report_inst(v, pad, RULE_EXCEPTION_HANDLING,
                        "this %s is one of a cycle of pads that unwind to each other",
                        show_opcode(pad));
    }
    map_free(&walks);
}

void check_funclet_nesting(Verifier *v, Heads heads) {
    NestingCheck pass = {.v = v, .heads = heads, .nest = tree_start()};
    FOR_SPAN (i, v->function->insts) {
        const Inst *inst = &v->m->insts.items[i];
        if (is_nested_pad(inst))
            place_pad(&pass, inst);
        if (can_unwind(inst) && inst_is_whole(v, inst))
            check_jump(&pass, inst);
    }
    check_siblings(&pass);
    vector_free(&pass.nest);
    vector_free(&pass.path);
    map_free(&pass.node_by_pad);
    map_free(&pass.exits);
}
