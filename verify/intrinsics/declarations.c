/* What holds for each function named llvm.*: it has no body, the release knows it, and it has the
 * types of its signature. For a retired one, each call has them. */
#include "ir/findings/nearest.h"
#include "ir/intrinsics/retired.h"
#include "verify/intrinsics/signatures.h"

static void warn_unknown(Verifier *v, const Global *function, bool may_search) {
    Text name = name_text(v->m, function->name);
    if (text_starts_with(name, "llvm.pseudoprobe.")) {
        diagnostic_help(
            report(v, function->loc, RULE_PROBE_DECL_UNUSABLE,
                   "%s is not the probe intrinsic, and becomes a call of an external symbol",
                   show_global(v, function)),
            "llvm.pseudoprobe takes no suffix");
        return;
    }
    Diagnostic *finding =
        report(v, function->loc, RULE_UNKNOWN_INTRINSIC,
               "%s is no intrinsic that LLVM knows, so calls of it cannot be compiled",
               show_global(v, function));
    if (!may_search)
        return;
    Text nearest = intrinsic_nearest(name, intrinsic_upgrade_release(v->m));
    if (nearest.size) {
        const char *meant = show_text(v, nearest);
        diagnostic_help(finding, "did you mean '@llvm.%s'?", meant);
        intrinsic_offer_guess(finding, function->loc, name, nearest);
    }
}

/* An intrinsic of another release also counts as unknown, which needs no -Wall, in two cases: the
 * default release has it and an older one reads it, or it was gone before the default release. The
 * back ends that retire the most are spared the second. */
static bool counts_as_unknown(const Global *function, Text name, Releases releases,
                              unsigned release) {
    bool is_long_gone = releases.last < release && releases.last < RELEASE_DEFAULT;
    return function->flags & GLOBAL_NOT_IN_RELEASE ||
           (is_long_gone &&
            !name_matches(name, "llvm.x86.* llvm.nvvm.* llvm.amdgcn.global.atomic.*"));
}

static void warn_outside_function(Verifier *v, const Global *function, bool may_search) {
    Text name = name_text(v->m, function->name);
    Releases releases = intrinsic_name_releases(name);
    unsigned release = dialect_release(v->m->dialect);
    bool is_asked = rule_is_on(v, RULE_INTRINSIC_NOT_IN_RELEASE);
    Rule rule = is_asked ? RULE_INTRINSIC_NOT_IN_RELEASE : RULE_UNKNOWN_INTRINSIC;
    if (!releases.first) {
        warn_unknown(v, function, may_search);
        return;
    }
    if (!is_asked && !counts_as_unknown(function, name, releases, release))
        return;
    if (releases.last < release)
        report(v, function->loc, rule,
               "%s was last an intrinsic in LLVM %u; LLVM %u takes it for an external function",
               show_text(v, name), releases.last, release);
    else
        report(v, function->loc, rule,
               "%s needs LLVM %u; LLVM %u takes it for an external function", show_text(v, name),
               releases.first > release ? releases.first : releases.last, release);
}

static bool is_outside_function(const Global *function) {
    return function->flags & GLOBAL_NOT_IN_RELEASE ||
           (!function->intrinsic.id && !(function->flags & GLOBAL_RETIRED));
}

/* By global. Only a module with a wrong declaration pays for this. */
static bool *find_called(const Module *m) {
    bool *is_called = memory_zeroed(m->globals.count, sizeof *is_called);
    for (uint32_t i = 1; i < m->insts.count; i++)
        if (inst_intrinsic(m, &m->insts.items[i]))
            is_called[value_index(inst_operand(m, &m->insts.items[i], 0))] = true;
    return is_called;
}

static void report_misdeclared(Verifier *v, const Global *function, bool is_called) {
    if (is_called || !dialect_has(v->m->dialect, FEATURE_UNUSED_MISDECLARATION))
        report_signature(v, function, NULL, intrinsic_rule(function, RULE_PROBE_SIGNATURE));
    else if (function->intrinsic.id == INTRINSIC_PSEUDOPROBE)
        report_signature(v, function, NULL, RULE_PROBE_DECL_UNUSABLE);
}

/* The row's signature that comes closest: one with as many parameters, if there is one. */
static SignatureMatch closest_match(const Module *m, const Retired *row, Text name, TypeId type) {
    unsigned last = intrinsic_name_releases(name).last;
    if (!*row->signatures) {
        last = last < row->releases.first ? last : row->releases.first - 1U;
        return intrinsic_match_in(m, intrinsic_find(name, last), last, type, NULL);
    }
    SignatureMatch match = {.fault = SIGNATURE_COUNT};
    for (Text rest = text_of(row->signatures); rest.size && match.fault == SIGNATURE_COUNT;)
        match = signature_match(m, text_trim(text_split(&rest, '|')), type, NULL);
    return match;
}

/* Undeclared calls of one name with two types get two declarations, and one is renamed. */
static Text written_name(const Module *m, const Global *function) {
    Text name = name_text(m, function->name);
    const char *added = memmem(name.bytes, name.size, ".renamed", strlen(".renamed"));
    return added ? (Text){name.bytes, (size_t)(added - name.bytes)} : name;
}

/* LLVM replaces such a call by what it computes, without a look at the declaration. */
static void check_retired_call(Verifier *v, const Inst *call, const Global *callee) {
    const Module *m = v->m;
    Text name = written_name(m, callee);
    TypeId type = inst_call(m, call)->function_type;
    const Retired *row = retired_find(name, dialect_release(m->dialect));
    if (call->opcode != OP_CALL)
        diagnostic_help(report_inst(v, call, RULE_INTRINSIC, "the intrinsic %s cannot be invoked",
                                    show_global(v, callee)),
                        "use 'call', and then 'br' to the normal target");
    else if (row && !retired_admits(m, row, name, type))
        diagnostic_help(
            report_mismatch(v, callee, call, RULE_INTRINSIC, closest_match(m, row, name, type)),
            "LLVM has retired this intrinsic, and expands its calls as it reads them");
}

static void check_retired_calls(Verifier *v) {
    const Module *m = v->m;
    for (uint32_t i = 1; i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        const Global *callee = opcode_is_call(inst->opcode) ? call_callee(m, inst) : NULL;
        if (callee && callee->flags & GLOBAL_RETIRED && inst_is_whole(v, inst))
            check_retired_call(v, inst, callee);
    }
}

void check_intrinsic_declarations(Verifier *v) {
    const Module *m = v->m;
    bool *is_called = NULL, has_retired = false;
    /* A search for the name that was meant goes through the whole table. */
    enum { MOST_SEARCHES = 50 };
    uint32_t outside = 0;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *function = &m->globals.items[i];
        if (function->kind != GLOBAL_FUNCTION || !(function->flags & GLOBAL_RESERVED_NAME))
            continue;
        has_retired |= (function->flags & GLOBAL_RETIRED) != 0;
        if (!global_is_declaration(function)) {
            diagnostic_help(report(v, function->loc, intrinsic_rule(function, RULE_PROBE_DEFINED),
                                   "%s has a body, but names that start with 'llvm.' are for "
                                   "intrinsics, which have none",
                                   show_global(v, function)),
                            "rename the function, or only declare it");
        } else if (v->survey->is_misdeclared[i]) {
            is_called = is_called ? is_called : find_called(m);
            report_misdeclared(v, function, is_called[i]);
        } else if (is_outside_function(function)) {
            warn_outside_function(v, function, outside++ < MOST_SEARCHES);
        }
    }
    free(is_called);
    if (has_retired)
        check_retired_calls(v);
}
