/* Convergence control tokens: where their intrinsics stand, that regions nest, and that a token
 * enters a cycle only through one llvm.experimental.convergence.loop at its head. */
#include "verify/checks.h"
#include "verify/module/attributes.h"
#include "verify/module/cycles.h"

/* The open regions are a stack, kept as a chain from the innermost token outwards. Tokens are
 * numbered from 1 as they are met, so an outer one has a lower number. */
typedef struct {
    Verifier *v;
    Cycles cycles;
    Map number_by_token, heart_by_cycle;
    IndexVector outer; /* by token number */
    bool has_uncontrolled;
} Pass;

static bool makes_token(uint32_t intrinsic) {
    return intrinsic == INTRINSIC_EXPERIMENTAL_CONVERGENCE_ENTRY ||
           intrinsic == INTRINSIC_EXPERIMENTAL_CONVERGENCE_ANCHOR ||
           intrinsic == INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP;
}

static void refuse(Pass *pass, const Inst *call, const char *fault) {
    report_inst(pass->v, call, RULE_CONVERGENCE, "this call of %s %s",
                show_value(pass->v, inst_operand(pass->v->m, call, 0)), fault);
}

static void check_placement(Pass *pass, const Inst *call, bool has_token, bool follows_convergent) {
    const Verifier *v = pass->v;
    uint32_t intrinsic = inst_intrinsic(v->m, call);
    bool is_entry = intrinsic == INTRINSIC_EXPERIMENTAL_CONVERGENCE_ENTRY,
         is_loop = intrinsic == INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP;
    if (is_entry && !attr_set_has(v->m, global_attrs(v->m, v->function), ATTR_CONVERGENT))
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

/* The outermost cycle that holds the block in hand but not `home`, which dominates it. */
static uint32_t cycle_without(const Pass *pass, uint32_t home) {
    const CycleBlock *blocks = pass->cycles.blocks;
    uint32_t found = NO_CYCLE;
    for (uint32_t cycle = cycles_innermost(&pass->cycles, pass->v->block);
         cycle != NO_CYCLE && blocks[cycle].enter > blocks[home].enter;
         cycle = blocks[cycle].parent)
        found = cycle;
    return found;
}

static void check_cycle(Pass *pass, const Inst *call, uint32_t home) {
    uint32_t cycle = cycle_without(pass, home);
    if (cycle == NO_CYCLE)
        return;
    if (inst_intrinsic(pass->v->m, call) != INTRINSIC_EXPERIMENTAL_CONVERGENCE_LOOP)
        refuse(pass, call,
               "uses a token from outside its cycle, which only llvm.experimental.convergence.loop "
               "can");
    else if (cycle != pass->v->block || pass->cycles.blocks[cycle].side_entries.count)
        refuse(pass, call, "does not dominate all of its cycle");
    else if ((*map_at(&pass->heart_by_cycle, cycle))++)
        refuse(pass, call, "is the second to bring a token into its cycle");
}

/* Returns the innermost region that is open after the use. */
static uint32_t check_token_use(Pass *pass, const Inst *call, Value token, uint32_t open) {
    uint32_t number = map_get(&pass->number_by_token, token.id), region = open;
    if (!number) /* an error of the bundle, or of dominance */
        return open;
    while (region > number)
        region = pass->outer.items[region];
    if (region != number)
        refuse(pass, call, "uses a token whose region has ended: convergence regions must nest");
    else
        check_cycle(pass, call, flow_block_of(&pass->v->flow, token));
    return region == number ? number : open;
}

static uint32_t check_block(Pass *pass, uint32_t open) {
    Verifier *v = pass->v;
    const Module *m = v->m;
    bool follows_convergent = false;
    FOR_SPAN (i, body_block(v, v->block)->insts) {
        const Inst *call = &m->insts.items[i];
        if (!opcode_is_call(call->opcode) || !inst_is_whole(v, call))
            continue;
        const Bundle *bundle = call_bundle(m, call, "convergencectrl");
        bool is_convergent = call_has_attr(m, call, ATTR_CONVERGENT),
             is_source = makes_token(inst_intrinsic(m, call));
        if (is_source) {
            check_placement(pass, call, bundle, follows_convergent);

        } else if (!bundle && is_convergent && !pass->has_uncontrolled) {
            pass->has_uncontrolled = true;
            refuse(pass, call, "is convergent and has no token, but others in this function have");
        }
        follows_convergent |= is_convergent;
        if (bundle && bundle->operands.count && flow_is_reachable(&v->flow, v->block))
            open = check_token_use(pass, call, inst_operand(m, call, bundle->operands.first), open);
        if (is_source) {
            vector_push(&pass->outer, open);
            open = *map_at(&pass->number_by_token, inst_value(m, call).id) = pass->outer.count - 1;
        }
    }
    return open;
}

static uint32_t common_region(const Pass *pass, uint32_t a, uint32_t b) {
    while (a != b) {
        uint32_t *inner = a > b ? &a : &b;
        *inner = pass->outer.items[*inner];
    }
    return a;
}

void check_convergence(Verifier *v) {
    Pass pass = {.v = v, .cycles = cycles_build(v->m, &v->flow)};
    uint32_t *open_at = memory_zeroed(v->function->blocks.count, sizeof *open_at); /* plus one */
    vector_push(&pass.outer, 0);
    for (uint32_t left = pass.cycles.postorder.count; left--;) {
        v->block = pass.cycles.postorder.items[left];
        uint32_t open = check_block(&pass, open_at[v->block] ? open_at[v->block] - 1 : 0);
        FOR_SPAN (i, v->flow.blocks.items[v->block].successors) {
            uint32_t *next = &open_at[body_block_index(v, v->m->operands.items[i])];
            *next = 1 + (*next ? common_region(&pass, *next - 1, open) : open);
        }
    }
    for (v->block = 0; v->block < v->function->blocks.count; v->block++)
        if (!flow_is_reachable(&v->flow, v->block))
            check_block(&pass, 0);
    free(open_at);
    cycles_free(&pass.cycles);
    map_free(&pass.number_by_token);
    map_free(&pass.heart_by_cycle);
    vector_free(&pass.outer);
}
