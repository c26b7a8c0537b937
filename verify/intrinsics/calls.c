/* What holds for a call of any intrinsic: only a few can be invoked, and what the release wants as
 * a literal is one. The special rules follow, a file for each subject. */
#include "verify/intrinsics/signatures.h"
#include "verify/intrinsics/site.h"

static bool can_be_invoked(Text name) {
    return text_is_among(
        name,
        "donothing fake.use seh.try.begin seh.try.end seh.scope.begin seh.scope.end coro.resume "
        "coro.destroy coro.await.suspend.void coro.await.suspend.bool "
        "coro.await.suspend.handle experimental.patchpoint experimental.patchpoint.void "
        "experimental.gc.statepoint wasm.throw wasm.rethrow");
}

static void check_tile_arguments(const Site *s) {
    for (int i = 0; i < (int)s->count; i++)
        if (site_type(s, i).id == TYPE_X86_AMX)
            site_require(s, !value_is_constant(site_value(s, i)), i,
                         "is a constant, which an x86_amx cannot be");
}

/* The declaration has the attributes of the release that the module is upgraded to. The older one
 * that reads it may want more literals. */
static void check_older_literals(const Site *s) {
    unsigned release = dialect_release(s->m->dialect);
    IntrinsicId intrinsic = {s->row};
    const Global *callee = call_callee(s->m, s->inst);
    if (release == intrinsic_upgrade_release(s->m))
        return;
    for (uint32_t i = 0; i < s->count; i++) {
        Text rest;
        if (value_is_constant(site_value(s, (int)i)) ||
            !intrinsic_parameter_word(intrinsic, release, i, "immarg", &rest) ||
            attr_set_has(s->m, attr_list_param(s->m, callee->attrs, i), ATTR_IMMARG))
            continue;
        site_require(s, !intrinsic_fits_in(s->m, intrinsic, release, callee->value_type), (int)i,
                     "must be a literal for LLVM %u", release);
    }
}

void check_intrinsic_call(Verifier *v, const Inst *call) {
    const Global *callee = call_callee(v->m, call);
    Site site = site_of(v, call);
    /* Whether a location as an argument is an error depends on who reaches it first. */
    FOR_SPAN (i, call->operands)
        v->saw_suspect_node |= md_node_of(v->m, v->m->operands.items[i], MD_LOCATION) != NULL;
    if (call->opcode == OP_INVOKE && !can_be_invoked(site.name)) {
        diagnostic_help(report_inst(v, call, intrinsic_rule(callee, RULE_PROBE_INVOKE),
                                    "the intrinsic %s cannot be invoked", show_global(v, callee)),
                        "use 'call', and then 'br' to the normal target");
        return;
    }
    if (!site.row || site.row == INTRINSIC_PSEUDOPROBE || callee->flags & GLOBAL_NOT_IN_RELEASE)
        return;
    check_tile_arguments(&site);
    check_older_literals(&site);
    check_arithmetic_intrinsic(&site);
    check_vector_intrinsic(&site);
    check_runtime_intrinsic(&site);
    check_coroutine_intrinsic(&site);
    check_frame_intrinsic(&site);
    check_collector_intrinsic(&site);
    check_target_intrinsic(&site);
}
