/* Rules that tie calls of intrinsics to each other: escaped locals and their recovery, preallocated
 * arguments, the users of a statepoint, and the convention of llvm.experimental.deoptimize. */
#include "verify/attributes/attributes.h"
#include "verify/intrinsics/site.h"

typedef struct {
    Verifier *v;
    Map escapes; /* by function: its call of llvm.localescape */
    Map calls;   /* by setup token: the call that consumes it */
} Links;

static void check_consumer(Links *links, const Inst *call, const Inst *setup) {
    Verifier *v = links->v;
    const Module *m = v->m;
    IntrinsicCall site = site_of(v, setup);
    uint32_t count = 0;
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++)
        count += call_param_attr(m, call, i, ATTR_PREALLOCATED) != NULL;
    const Bundle *bundle = call_bundle(m, call, "preallocated");
    if (!bundle || !bundle->operands.count ||
        inst_operand(m, call, bundle->operands.first).id != inst_value(m, setup).id)
        report_inst(v, call, RULE_INTRINSIC,
                    "this call uses the token of llvm.call.preallocated.setup outside a "
                    "\"preallocated\" bundle");
    else if ((*map_at(&links->calls, inst_value(m, setup).id))++)
        report_inst(v, call, RULE_INTRINSIC,
                    "this is the second call for one llvm.call.preallocated.setup");
    else if (site_is_literal(&site, 0) && (!count || count != site_number(&site, 0)))
        diagnostic_note(report_inst(v, call, RULE_INTRINSIC,
                                    "this call has %u 'preallocated' argument%s, expected as many "
                                    "as were set up, and at least one",
                                    count, plural(count)),
                        setup->loc, "they are set up here");
}

static void check_setup_user(Links *links, const Inst *user, const Inst *setup) {
    const Module *m = links->v->m;
    if (inst_intrinsic(m, user) == INTRINSIC_CALL_PREALLOCATED_ARG) {
        IntrinsicCall site = site_of(links->v, user), origin = site_of(links->v, setup);
        site_require(&site,
                     site_is_literal(&site, 1) && site_number(&site, 1) < site_number(&origin, 0) &&
                         site_number(&origin, 0) <= INT32_MAX,
                     1, "must be a literal below the number of arguments that were set up");
    } else if (!opcode_is_call(user->opcode)) {
        report_inst(links->v, user, RULE_INTRINSIC,
                    "only a call can use the token of llvm.call.preallocated.setup");
    } else if (inst_intrinsic(m, user) != INTRINSIC_CALL_PREALLOCATED_TEARDOWN) {
        check_consumer(links, user, setup);
    }
}

static void check_token_uses(Links *links, const Inst *user) {
    const Module *m = links->v->m;
    uint32_t row = inst_intrinsic(m, user);
    for (uint32_t i = 0; i < user->operands.count && !opcode_is_record(user->opcode); i++) {
        const Inst *setup =
            value_intrinsic_call(m, inst_operand(m, user, i), INTRINSIC_CALL_PREALLOCATED_SETUP);
        if (setup && inst_fits_intrinsic(links->v, setup))
            check_setup_user(links, user, setup);
        if (value_intrinsic_call(m, inst_operand(m, user, i),
                                 INTRINSIC_EXPERIMENTAL_GC_STATEPOINT) &&
            row != INTRINSIC_EXPERIMENTAL_GC_RESULT && row != INTRINSIC_EXPERIMENTAL_GC_RELOCATE)
            report_operand(links->v, user, i, RULE_INTRINSIC,
                           "only gc.result and gc.relocate can use the token of a statepoint");
    }
}

static void check_function_links(Links *links, const Global *function) {
    const Module *m = links->v->m;
    FOR_SPAN (i, function->insts) {
        const Inst *inst = &m->insts.items[i];
        if (!inst_is_whole(links->v, inst))
            continue;
        check_token_uses(links, inst);
        if (inst_intrinsic(m, inst) != INTRINSIC_LOCALESCAPE)
            continue;
        uint32_t *escape = map_at(&links->escapes, global_value(m, function).id);
        if (*escape)
            report_inst(links->v, inst, RULE_INTRINSIC,
                        "this is the second call of llvm.localescape in %s",
                        show_global(links->v, function));
        *escape = inst_value(m, inst).id;
    }
}

static void check_recovery(Links *links, const Inst *call) {
    const Module *m = links->v->m;
    IntrinsicCall site = site_of(links->v, call);
    Value function = value_strip_casts(m, site_value(&site, 0));
    const Inst *escape = value_inst(m, (Value){map_get(&links->escapes, function.id)});
    if (value_function(m, function) && value_function(m, function)->blocks.count &&
        links->v->module_info->is_whole)
        site_require(
            &site, escape && site_number(&site, 2) < inst_call(m, escape)->argument_count, 2,
            "must be below the number of values that the function passes to llvm.localescape");
}

void check_linked_intrinsics(Verifier *v) {
    const Module *m = v->m;
    const Global *deoptimize = NULL;
    bool has_links = false;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *function = value_global(m, m->global_order.items[i]);
        uint32_t row = function->intrinsic.id;
        has_links |= row == INTRINSIC_LOCALESCAPE || row == INTRINSIC_LOCALRECOVER ||
                     row == INTRINSIC_CALL_PREALLOCATED_SETUP ||
                     row == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT;
        if (row != INTRINSIC_EXPERIMENTAL_DEOPTIMIZE)
            continue;
        if (deoptimize && deoptimize->convention != function->convention)
            report(v, function->loc, RULE_INTRINSIC, "%s has another calling convention than %s",
                   show_global(v, function), show_global(v, deoptimize));
        deoptimize = deoptimize ? deoptimize : function;
    }
    Links links = {.v = v};
    for (uint32_t i = 0; has_links && i < m->global_order.count; i++)
        check_function_links(&links, value_global(m, m->global_order.items[i]));
    for (uint32_t i = 1; has_links && i < m->insts.count; i++)
        if (inst_intrinsic(m, &m->insts.items[i]) == INTRINSIC_LOCALRECOVER &&
            inst_fits_intrinsic(v, &m->insts.items[i]))
            check_recovery(&links, &m->insts.items[i]);
    map_free(&links.escapes);
    map_free(&links.calls);
}
