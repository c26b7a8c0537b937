/* What holds for a call of any intrinsic: only a few can be invoked, and what the release wants as
 * a literal is one. The special rules follow, a file for each subject. */
#include "ir/intrinsics/removed.h"
#include "verify/intrinsics/site.h"

static bool can_be_invoked(Text name) {
    return text_is_among(
        name,
        "donothing fake.use seh.try.begin seh.try.end seh.scope.begin seh.scope.end coro.resume "
        "coro.destroy coro.await.suspend.void coro.await.suspend.bool "
        "coro.await.suspend.handle experimental.patchpoint experimental.patchpoint.void "
        "experimental.gc.statepoint wasm.throw wasm.rethrow");
}

static void check_tile_arguments(const IntrinsicCall *s) {
    for (int i = 0; i < (int)s->count; i++)
        if (site_type(s, i).id == TYPE_X86_AMX)
            site_require(s, !value_is_constant(site_value(s, i)), i,
                         "is a constant, which an x86_amx cannot be");
}

static bool is_in_range_set(Text bounds, uint64_t number) {
    for (uint64_t low, high; text_to_number(text_split(&bounds, ','), UINT64_MAX, &low) &&
                             text_to_number(text_split(&bounds, ','), UINT64_MAX, &high);)
        if (low <= number && number <= high)
            return true;
    return false;
}

static void add_range_set(Buffer *out, Text bounds) {
    while (bounds.size) {
        Text low = text_split(&bounds, ','), high = text_split(&bounds, ',');
        buffer_add(out, !out->size ? "" : bounds.size ? ", " : " or ");
        buffer_add_text(out, low);
        if (!text_equal(low, high))
            buffer_format(out, " to %.*s", (int)high.size, high.bytes);
    }
}

/* Returns false after an error. */
static bool check_range_sets(const IntrinsicCall *s) {
    IntrinsicId intrinsic = {s->row};
    unsigned release = s->m->release;
    bool holds = true;
    if (!text_contains(intrinsic_attribute_words(intrinsic, release), ":rangeset="))
        return true;
    for (int i = 0; i < (int)s->count; i++) {
        Text bounds;
        if (!site_is_literal(s, i) ||
            !intrinsic_parameter_word(intrinsic, release, (uint32_t)i, "rangeset=", &bounds) ||
            is_in_range_set(bounds, site_number(s, i)))
            continue;
        Buffer choices = {0};
        add_range_set(&choices, bounds);
        holds = site_require(s, false, i, "is out of range, expected %s", buffer_string(&choices));
        buffer_free(&choices);
    }
    return holds;
}

/* Before 'immarg', the verifier asked for a literal only in these. */
static void check_older_literals(const IntrinsicCall *s) {
    IntrinsicId intrinsic = {s->row};
    unsigned first = attr_table[ATTR_IMMARG].releases.first;
    Text rest;
    if (s->m->release >= first ||
        !name_matches(s->name, "ctlz cttz memcpy* memmove* memset* lifetime.* invariant.start "
                               "invariant.end localrecover smul.fix experimental.gc.statepoint "
                               "experimental.gc.relocate prefetch"))
        return;
    for (int i = 0; i < (int)s->count; i++)
        if (intrinsic_parameter_word(intrinsic, first, (uint32_t)i, "immarg", &rest))
            site_require(s, site_is_literal(s, i), i, "must be a literal");
}

void check_intrinsic_call(Verifier *v, const Inst *call) {
    const Global *callee = call_callee(v->m, call);
    IntrinsicCall site = site_of(v, call);
    /* Whether a location as an argument is an error depends on who reaches it first. */
    FOR_SPAN (i, call->operands)
        v->saw_suspect_node |= md_node_of(v->m, v->m->operands.items[i], MD_LOCATION) != NULL;
    if (call->opcode == OP_INVOKE && !can_be_invoked(site.name)) {
        diagnostic_help(report_inst(v, call, intrinsic_rule(callee, RULE_PROBE_INVOKE),
                                    "the intrinsic %s cannot be invoked", show_global(v, callee)),
                        "use 'call', and then 'br' to the normal target");
        return;
    }
    if (!site.row || site.row == INTRINSIC_PSEUDOPROBE)
        return;
    if (!check_range_sets(&site))
        return;
    check_older_literals(&site);
    check_tile_arguments(&site);
    check_arithmetic_intrinsic(&site);
    check_vector_intrinsic(&site);
    check_runtime_intrinsic(&site);
    check_coroutine_intrinsic(&site);
    check_frame_intrinsic(&site);
    check_collector_intrinsic(&site);
    check_target_intrinsic(&site);
}
