/* What holds for each function named llvm.*: it has no body, the release knows it, and it has the
 * types of its signature. For a removed one, each call has them. */
#include "ir/intrinsics/removed.h"
#include "verify/intrinsics/site.h"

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
    Diagnostic *diagnostic =
        report(v, function->loc, RULE_UNKNOWN_INTRINSIC,
               "%s is no intrinsic that LLVM knows, so calls of it cannot be compiled",
               show_global(v, function));
    if (!may_search)
        return;
    Text nearest = intrinsic_nearest(name, v->m->release);
    if (nearest.size) {
        const char *meant = show_text(v, nearest);
        diagnostic_help(diagnostic, "did you mean '@llvm.%s'?", meant);
        intrinsic_offer_guess(diagnostic, function->loc, name, nearest);
    }
}

/* An intrinsic of another release also counts as unknown, which needs no -Wall, in two cases: the
 * default release has it and an older one reads it, or it was gone before the default release. The
 * back ends that retire the most are spared the second, for a name that outlived typed pointers. */
static bool counts_as_unknown(Text name, Releases releases, unsigned release) {
    bool is_long_gone = releases.last < release && releases.last < RELEASE_DEFAULT;
    return (release < RELEASE_DEFAULT && intrinsic_find(name, RELEASE_DEFAULT).id) ||
           (is_long_gone &&
            (releases.last < oldest_upgraded_release(release) ||
             !name_matches(name, "llvm.x86.* llvm.nvvm.* llvm.amdgcn.global.atomic.*")));
}

static void warn_external_function(Verifier *v, const Global *function, bool may_search) {
    Text name = name_text(v->m, function->name);
    Releases releases = intrinsic_name_releases(name);
    unsigned release = v->m->release;
    bool is_asked = rule_is_on(v, RULE_INTRINSIC_NOT_IN_RELEASE);
    Rule rule = is_asked ? RULE_INTRINSIC_NOT_IN_RELEASE : RULE_UNKNOWN_INTRINSIC;
    if (!releases.first) {
        warn_unknown(v, function, may_search);
        return;
    }
    if (!is_asked && !counts_as_unknown(name, releases, release))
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

static bool is_external_function(const Global *function) {
    return !function->intrinsic.id && !(function->flags & GLOBAL_REMOVED_INTRINSIC);
}

/* By global. Only a module with a wrong declaration pays for this. */
static bool *find_called(const Module *m) {
    bool *is_called = memory_zeroed(m->globals.count, sizeof *is_called);
    for (uint32_t i = 1; i < m->insts.count; i++)
        if (inst_intrinsic(m, &m->insts.items[i]))
            is_called[value_index(inst_operand(m, &m->insts.items[i], 0))] = true;
    return is_called;
}

/* Returns false unless the type is the one that the intrinsic has gained by the default release. */
static bool report_later_signature(Verifier *v, const Global *function) {
    const Module *m = v->m;
    Releases releases = SINCE(RELEASE_DEFAULT + 1);
    while (intrinsic_fits_in(m, function->intrinsic, releases.first - 1U, function->value_type))
        releases.first--;
    if (releases.first > RELEASE_DEFAULT || releases.first <= m->release ||
        (m->has_typed_pointers && !release_has(releases.first, FEATURE_TYPED_POINTERS)))
        return false;
    report(v, function->loc, RULE_LLVM_VERSION, "this signature of %s needs LLVM %u",
           show_text(v, name_text(m, function->name)), releases.first);
    return true;
}

/* Whether the declaration has each parameter that the release puts an attribute on, and a pointer
 * where the attribute is for one. */
static bool suits_intrinsic_attributes(const Module *m, const Global *function) {
    const Type *type = type_get(m, function->value_type);
    for (Text words = intrinsic_attribute_words(function->intrinsic, m->release); words.size;) {
        Text word = text_split(&words, ' ');
        uint64_t place;
        if (!text_take_number(&word, UINT32_MAX, &place) || !place)
            continue;
        if (place > type->members.count ||
            (name_matches(word, ":nocapture :noalias :readnone :readonly :writeonly") &&
             !type_is_pointer(m, type_member(m, type, (uint32_t)place - 1))))
            return false;
    }
    return true;
}

static void report_misdeclared(Verifier *v, const Global *function, bool is_called) {
    if (is_called && report_later_signature(v, function))
        return;
    if (is_called || !release_allows(v, FEATURE_UNUSED_MISDECLARATION) ||
        (!suits_intrinsic_attributes(v->m, function) &&
         !release_allows(v, FEATURE_UNUSED_SHORT_DECLARATION)))
        report_signature(v, function, NULL, intrinsic_rule(function, RULE_PROBE_SIGNATURE));
    else if (function->intrinsic.id == INTRINSIC_PSEUDOPROBE)
        report_signature(v, function, NULL, RULE_PROBE_DECL_UNUSABLE);
}

/* The row's signature that comes closest: one with as many parameters, if there is one. */
static SignatureMatch closest_match(const Module *m, const RemovedIntrinsic *row, Text name,
                                    TypeId type) {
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
    return text_before(name_text(m, function->name), ".renamed");
}

/* LLVM replaces such a call by what it computes, without a look at the declaration. */
static void check_removed_call(Verifier *v, const Inst *call, const Global *callee) {
    const Module *m = v->m;
    Text name = written_name(m, callee);
    TypeId type = inst_call(m, call)->function_type;
    const RemovedIntrinsic *row = removed_intrinsic_find(name, m->release);
    if (call->opcode != OP_CALL)
        diagnostic_help(report_inst(v, call, RULE_INTRINSIC, "the intrinsic %s cannot be invoked",
                                    show_global(v, callee)),
                        "use 'call', and then 'br' to the normal target");
    else if (row && !removed_intrinsic_admits(m, row, name, type))
        diagnostic_help(
            report_mismatch(v, callee, call, RULE_INTRINSIC, closest_match(m, row, name, type)),
            "LLVM has removed this intrinsic, and expands its calls as it reads them");
}

static void check_removed_calls(Verifier *v) {
    const Module *m = v->m;
    for (uint32_t i = 1; i < m->insts.count; i++) {
        const Inst *inst = &m->insts.items[i];
        const Global *callee = opcode_is_call(inst->opcode) ? call_callee(m, inst) : NULL;
        if (callee && callee->flags & GLOBAL_REMOVED_INTRINSIC && inst_is_whole(v, inst))
            check_removed_call(v, inst, callee);
    }
}

void check_intrinsic_declarations(Verifier *v) {
    const Module *m = v->m;
    bool *is_called = NULL, has_removed = false;
    /* A search for the name that was meant goes through the whole table. */
    enum { MOST_SEARCHES = 50 };
    uint32_t outside = 0;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *function = &m->globals.items[i];
        if (function->kind != GLOBAL_FUNCTION || !(function->flags & GLOBAL_RESERVED_NAME))
            continue;
        has_removed |= (function->flags & GLOBAL_REMOVED_INTRINSIC) != 0;
        if (!global_is_declaration(function)) {
            diagnostic_help(report(v, function->loc, intrinsic_rule(function, RULE_PROBE_DEFINED),
                                   "%s has a body, but names that start with 'llvm.' are for "
                                   "intrinsics, which have none",
                                   show_global(v, function)),
                            "rename the function, or only declare it");
        } else if (v->module_info->is_misdeclared[i]) {
            is_called = is_called ? is_called : find_called(m);
            start_subject(v);
            report_misdeclared(v, function, is_called[i]);
        } else if (is_external_function(function)) {
            warn_external_function(v, function, outside++ < MOST_SEARCHES);
        }
    }
    free(is_called);
    v->diagnostics.differing = ALL_RELEASES; /* each release has removed others */
    if (has_removed)
        check_removed_calls(v);
}
