/* Convergence control tokens:
 * - the entry intrinsic comes first in the entry block of a convergent function;
 * - the loop intrinsic, and no other that makes a token, takes one;
 * - either every convergent call of a function has a token, or none has;
 * - regions nest;
 * - a token enters a cycle only through one loop intrinsic at its head. */
#include "verify/attributes/attributes.h"
#include "verify/body/body.h"
#include "verify/body/cycles.h"
#include "verify/body/tree.h"

typedef struct {
    Verifier *v;
    Cycles cycles;
    /* A node for each token, below the innermost region that is open where it is made. */
    Tree regions;
    Map region_by_token, heart_by_cycle;
    bool has_uncontrolled;
} ConvergenceCheck;

bool value_is_convergence_token(const Module *m, Value value) {
    return value_intrinsic_call(m, value, INTRINSIC_EXPERIMENTAL_CONVERGENCE_ENTRY) ||
           value_intrinsic_call(m, value, INTRINSIC_EXPERIMENTAL_CONVERGENCE_ANCHOR) ||
           value_intrinsic_call(m, value, INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP);
}

static void refuse(ConvergenceCheck *pass, const Inst *call, const char *fault) {
    report_inst(pass->v, call, RULE_CONVERGENCE, "this call of %s %s",
                show_value(pass->v, inst_operand(pass->v->m, call, 0)), fault);
}

static void check_placement(ConvergenceCheck *pass, const Inst *call, bool has_token,
                            bool follows_convergent) {
    const Verifier *v = pass->v;
    uint32_t intrinsic = inst_intrinsic(v->m, call);
    bool is_entry = intrinsic == INTRINSIC_EXPERIMENTAL_CONVERGENCE_ENTRY,
         is_loop = intrinsic == INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP;
    if (is_entry && !attr_set_has(v->m, global_attrs(v->m, v->function), ATTR_CONVERGENT) &&
        !v->m->is_fragment)
        refuse(pass, call, "is in a function that is not 'convergent'");
    else if (is_entry && v->block)
        refuse(pass, call, "is not in the entry block");
    else if ((is_entry || is_loop) && follows_convergent)
        refuse(pass, call, "must be the first convergent operation of its block");
    else if (has_token != is_loop)
        refuse(pass, call,
               is_loop ? "lacks the bundle \"convergencectrl\""
                       : "cannot have the bundle \"convergencectrl\"");
}

/* Whether a cycle around a use does not hold `home`, which dominates that use. */
static bool leaves_out(const ConvergenceCheck *pass, uint32_t cycle, uint32_t home) {
    return cycle != NO_CYCLE && pass->cycles.blocks[cycle].enter > pass->cycles.blocks[home].enter;
}

static void refuse_token(ConvergenceCheck *pass, const Inst *call, uint32_t operand,
                         const char *fault) {
    Verifier *v = pass->v;
    report_operand(v, call, operand, RULE_CONVERGENCE, "this call of %s %s",
                   show_value(v, inst_operand(v->m, call, 0)), fault);
}

static void check_cycle(ConvergenceCheck *pass, const Inst *call, uint32_t operand) {
    const Verifier *v = pass->v;
    uint32_t home = cfg_block_of(&v->cfg, inst_operand(v->m, call, operand));
    uint32_t cycle = cycles_innermost(&pass->cycles, v->block);
    if (!leaves_out(pass, cycle, home))
        return;
    const CycleBlock *header = &pass->cycles.blocks[cycle];
    if (inst_intrinsic(v->m, call) != INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP)
        refuse_token(pass, call, operand,
                     "uses a token from outside its cycle, which only "
                     "llvm.experimental.convergence.loop can");
    else if (cycle != v->block || header->has_side_entry || leaves_out(pass, header->parent, home))
        refuse(pass, call, "does not dominate all of its cycle");
    else if ((*map_at(&pass->heart_by_cycle, cycle))++)
        refuse(pass, call, "is the second to bring a token into its cycle");
}

/* Returns the innermost region that is open after the use. */
static uint32_t check_token_use(ConvergenceCheck *pass, const Inst *call, uint32_t operand,
                                uint32_t open) {
    uint32_t region = map_get(&pass->region_by_token, inst_operand(pass->v->m, call, operand).id);
    if (!region) /* an error of the bundle, or of dominance */
        return open;
    if (!tree_holds(&pass->regions, region, open)) {
        refuse_token(pass, call, operand,
                     "uses a token whose region has ended: convergence regions must nest");
        return open;
    }
    check_cycle(pass, call, operand);
    return region;
}

static uint32_t check_block(ConvergenceCheck *pass, uint32_t open) {
    Verifier *v = pass->v;
    const Module *m = v->m;
    bool follows_convergent = false;
    FOR_SPAN (i, body_block(v, v->block)->insts) {
        const Inst *call = &m->insts.items[i];
        if (!opcode_is_call(call->opcode) || !inst_is_whole(v, call))
            continue;
        const Bundle *bundle = call_bundle(m, call, "convergencectrl");
        bool is_convergent = call_has_attr(m, call, ATTR_CONVERGENT),
             is_source = value_is_convergence_token(m, inst_value(m, call));
        if (is_source) {
            check_placement(pass, call, bundle, follows_convergent);
        } else if (!bundle && is_convergent && !pass->has_uncontrolled) {
            pass->has_uncontrolled = true;
            refuse(pass, call, "is convergent and has no token, but others in this function have");
        }
        if (bundle && !is_convergent && !m->is_fragment)
            require_feature_at(v, FEATURE_TOKEN_ON_PLAIN_CALL, bundle->loc);
        follows_convergent |= is_convergent;
        if (bundle && bundle->operands.count && cfg_is_reachable(&v->cfg, v->block))
            open = check_token_use(pass, call, bundle->operands.first, open);
        if (is_source) {
            open = tree_add(&pass->regions, open);
            *map_at(&pass->region_by_token, inst_value(m, call).id) = open;
        }
    }
    return open;
}

void check_convergence(Verifier *v) {
    ConvergenceCheck pass = {
        .v = v, .cycles = cycles_build(v->m, &v->cfg), .regions = tree_start()};
    /* By block: the innermost region that is open on every way in so far, plus one. */
    uint32_t *open_at = memory_zeroed(v->function->blocks.count, sizeof *open_at);
    for (uint32_t left = pass.cycles.postorder.count; left--;) {
        v->block = pass.cycles.postorder.items[left];
        uint32_t open = check_block(&pass, open_at[v->block] ? open_at[v->block] - 1 : TREE_ROOT);
        FOR_SPAN (i, v->cfg.blocks.items[v->block].successors) {
            uint32_t *next = &open_at[body_block_index(v, v->m->operands.items[i])];
            *next = 1 + (*next ? tree_common(&pass.regions, *next - 1, open) : open);
        }
    }
    for (v->block = 0; v->block < v->function->blocks.count; v->block++)
        if (!cfg_is_reachable(&v->cfg, v->block))
            check_block(&pass, TREE_ROOT);
    free(open_at);
    cycles_free(&pass.cycles);
    map_free(&pass.region_by_token);
    map_free(&pass.heart_by_cycle);
    vector_free(&pass.regions);
}
