/* What goes into and on within a funclet:
 * - its token is used only by pads, their returns, call and invoke;
 * - the arguments of a catchpad are constants or allocas;
 * - an Objective-C intrinsic becomes a real call, and so names the funclet that it is in. */
#include "verify/body/pads.h"

static void check_token_uses(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    if (inst->opcode == OP_CALL || inst->opcode == OP_INVOKE || opcode_is_record(inst->opcode) ||
        inst->opcode == OP_CLEANUPPAD)
        return;
    bool takes_only_fixed_values =
        inst->opcode == OP_CATCHPAD && !release_allows(v, FEATURE_ANY_CATCHPAD_ARGUMENT);
    for (uint32_t i = names_pad(inst) ? 1 : 0; i < inst->operands.count; i++) {
        Value value = inst_operand(m, inst, i);
        if (is_funclet(value_inst(m, value)))
            report_operand(v, inst, i, RULE_EXCEPTION_HANDLING,
                           "%s is a funclet's token, which %s cannot use", show_value(v, value),
                           show_opcode(inst));
        else if (takes_only_fixed_values && !value_is_constant(value) &&
                 !value_is_inst(m, value, OP_ALLOCA))
            report_operand(v, inst, i, RULE_EXCEPTION_HANDLING,
                           "this argument of catchpad is %s, expected a constant or an alloca",
                           show_value(v, value));
    }
}

/* LLVM knows by its name whether a personality makes funclets of the pads. */
static bool has_scoped_personality(Verifier *v) {
    const Module *m = v->m;
    const Global *personality = value_global(m, value_strip_casts(m, v->function->personality));
    if (!personality || type_kind(m, personality->value_type) != TYPE_FUNCTION)
        return false;
    Text name = name_text(m, personality->name);
    if (m->target.is_arm64ec && text_consume(&name, "#") &&
        !release_allows(v, FEATURE_ARM64EC_PERSONALITY))
        return false;
    return text_is_among(name, "__CxxFrameHandler3 __C_specific_handler _except_handler3 "
                               "_except_handler4 ProcessCLRException __gxx_wasm_personality_v0");
}

bool inst_calls_objc_runtime(const Module *m, const Inst *inst) {
    Text name = inst_intrinsic(m, inst) ? name_text(m, call_callee(m, inst)->name) : TEXT("");
    if (!text_starts_with(name, "llvm.objc.") || text_contains(name, ".arc."))
        return false;
    return !text_is(name, "llvm.objc.claimAutoreleasedReturnValue") ||
           !release_has(m->release, FEATURE_OBJC_CLAIM_OUTSIDE_FUNCLET);
}

static void check_objc_calls(Verifier *v, uint32_t block) {
    const Module *m = v->m;
    FOR_SPAN (i, body_block(v, block)->insts) {
        const Inst *inst = &m->insts.items[i];
        if (inst_calls_objc_runtime(m, inst) && !call_bundle(m, inst, "funclet"))
            report_inst(v, inst, RULE_EXCEPTION_HANDLING,
                        "this call of %s is within a funclet, but lacks the bundle \"funclet\"",
                        show_text(v, name_text(m, call_callee(m, inst)->name)));
    }
}

/* A funclet reaches from its pad to a catchret or to the next pad. */
static void check_blocks_within(Verifier *v, Heads heads) {
    const Module *m = v->m;
    bool *is_inside = memory_zeroed(v->function->blocks.count, sizeof *is_inside);
    IndexVector work = {0};
    for (uint32_t block = 0; block < v->function->blocks.count; block++)
        if (cfg_is_reachable(&v->cfg, block) && is_funclet(heads.by_block[block]))
            vector_push(&work, block);
    while (work.count) {
        uint32_t block = vector_pop(&work);
        if (is_inside[block])
            continue;
        is_inside[block] = true;
        check_objc_calls(v, block);
        if (block_terminator(m, body_block(v, block))->opcode == OP_CATCHRET)
            continue;
        FOR_SPAN (i, v->cfg.blocks.items[block].successors)
            if (!is_pad(head_of(heads, m->operands.items[i])))
                vector_push(&work, body_block_index(v, m->operands.items[i]));
    }
    vector_free(&work);
    free(is_inside);
}

void check_funclet_contents(Verifier *v, Heads heads) {
    FOR_SPAN (i, v->function->insts)
        if (inst_is_whole(v, &v->m->insts.items[i]))
            check_token_uses(v, &v->m->insts.items[i]);
    if (has_scoped_personality(v) && !release_allows(v, FEATURE_OBJC_CALL_OUTSIDE_FUNCLET))
        check_blocks_within(v, heads);
}
