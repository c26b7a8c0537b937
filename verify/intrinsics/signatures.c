/* What holds for every intrinsic: it is known, has no body, and is declared and called with the
 * types of its signature. Only a few can be invoked. */
#include "verify/intrinsics/site.h"
#include "verify/lint/probe.h"

static Rule rule_for(const Global *intrinsic, Rule for_probe) {
    return intrinsic->intrinsic.id == INTRINSIC_PSEUDOPROBE   ? for_probe
           : intrinsic_is_provenance(intrinsic->intrinsic.id) ? RULE_PROV_SIGNATURE
                                                              : RULE_INTRINSIC;
}

/* A word of a signature, for people. The phrase for a derived type ends before its base. */
static Text meaning_of(Text word) {
    static const char *const meanings[][2] = {
        {"anyint", "an integer type"},
        {"anyfloat", "a floating-point type"},
        {"anyvector", "a vector"},
        {"anypointer", "a pointer"},
        {"pointers", "a vector with a pointer for each lane of "},
        {"same", ""},
        {"lane", "the lane type of "},
        {"like", " in the shape of "},
        {"wide", "lanes of twice the width of "},
        {"narrow", "lanes of half the width of "},
        {"bits", "integer lanes of the width of "},
        {"part", "a vector with a fixed share of the lanes of "},
        {"split", "a vector that divides each lane of "},
        {"p0", "ptr"}};
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (text_starts_with(word, meanings[i][0]))
            return text_of(meanings[i][1]);
    return word;
}

static const char *show_wanted(Verifier *v, SignatureMatch match) {
    Buffer phrase = {0};
    if (text_starts_with(match.wanted, "like")) {
        Text lane = match.wanted;
        text_split(&lane, '/');
        buffer_add_text(&phrase, text_starts_with(lane, "lane") ? TEXT("matching lanes") : lane);
    }
    buffer_add_text(&phrase, meaning_of(match.wanted));
    buffer_add(&phrase, match.base.id ? show_type(v, match.base) : "");
    const char *shown = show_text(v, buffer_text(&phrase));
    buffer_free(&phrase);
    return shown;
}

/* `call` is NULL for the declaration. */
static void report_signature(Verifier *v, const Global *intrinsic, const Inst *call, Rule rule) {
    const Module *m = v->m;
    TypeId type_id = call ? inst_call(m, call)->function_type : intrinsic->value_type;
    const Type *type = type_get(m, type_id);
    SignatureMatch match = intrinsic_match(m, intrinsic->intrinsic, type_id, NULL);
    bool is_probe = intrinsic->intrinsic.id == INTRINSIC_PSEUDOPROBE;
    const char *name = show_text(v, name_text(m, intrinsic->name));
    Loc loc = call ? inst_operand_loc(m, call, 0) : intrinsic->loc;
    Diagnostic *finding;
    if (match.fault == SIGNATURE_PARAM) {
        if (call ||
            (match.place < intrinsic->arguments.count && !(intrinsic->flags & GLOBAL_IMPLICIT)))
            loc = call ? inst_operand_loc(m, call, match.place + 1)
                       : m->arguments.items[intrinsic->arguments.first + match.place].loc;
        finding = report(v, loc, rule, "argument %u of %s%s%s%s is %s, expected %s",
                         match.place + 1, name, is_probe ? " (" : "",
                         is_probe ? probe_argument_names[match.place] : "", is_probe ? ")" : "",
                         show_type(v, type_member(m, type, match.place)), show_wanted(v, match));
        finding->at.aim = AIM_OPERAND;
    } else if (match.fault == SIGNATURE_RESULT) {
        finding = report(v, loc, rule, "the result of %s is %s, expected %s", name,
                         show_type(v, type->element), show_wanted(v, match));
    } else if (match.fault == SIGNATURE_MEMBER) {
        finding = report(v, loc, rule, "member %u of the result of %s is %s, expected %s",
                         match.place + 1, name,
                         show_type(v, type_member(m, type_get(m, type->element), match.place)),
                         show_wanted(v, match));
    } else if (match.fault == SIGNATURE_MEMBER_COUNT) {
        finding =
            report(v, loc, rule, "the result of %s is %s, expected a plain struct of %u members",
                   name, show_type(v, type->element), match.place);
    } else {
        finding = report(v, loc, rule, "%s has %u argument%s%s here, expected %u%s", name,
                         type->members.count, plural(type->members.count),
                         type->flags & TYPE_VARARG ? " and '...'" : "", match.place,
                         match.wanted.size ? " and '...'" : "");
    }
    if (is_probe)
        diagnostic_help(finding,
                        "the signature is (i64 guid, i64 index, i32 attributes, i64 factor)");
}

void report_intrinsic_call_type(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    const Global *callee = call_callee(m, call);
    TypeId type = inst_call(m, call)->function_type;
    Rule rule = rule_for(callee, RULE_PROBE_SIGNATURE);
    if (callee->intrinsic.id &&
        intrinsic_match(m, callee->intrinsic, type, NULL).fault != SIGNATURE_FITS)
        report_signature(v, callee, call, rule);
    else
        diagnostic_note(report_operand(v, call, 0, rule,
                                       "this calls the intrinsic %s as %s, but its type is %s",
                                       show_global(v, callee), show_type(v, type),
                                       show_type(v, callee->value_type)),
                        callee->loc, "it gets that type here");
}

static void warn_unknown(Verifier *v, const Global *function) {
    Text name = name_text(v->m, function->name),
         nearest = intrinsic_nearest(name, intrinsic_upgrade_release(v->m));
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
    if (nearest.size)
        diagnostic_help(finding, "did you mean '@llvm.%s'?", show_text(v, nearest));
}

/* By global. Only a module with a wrong declaration pays for this. */
static bool *find_called(const Module *m) {
    bool *is_called = memory_zeroed(m->globals.count, sizeof *is_called);
    for (uint32_t i = 1; i < m->insts.count; i++)
        if (inst_intrinsic(m, &m->insts.items[i]))
            is_called[value_index(inst_operand(m, &m->insts.items[i], 0))] = true;
    return is_called;
}

static bool belongs_to_other_release(const Module *m, const Global *function) {
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        if (release > m->dialect.release && m->dialect.release &&
            intrinsic_find(name_text(m, function->name), release).id)
            return true;
    return false;
}

void check_intrinsic_declarations(Verifier *v) {
    const Module *m = v->m;
    bool *is_called = NULL;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *function = &m->globals.items[i];
        if (function->kind != GLOBAL_FUNCTION || !(function->flags & GLOBAL_RESERVED_NAME))
            continue;
        if (!global_is_declaration(function)) {
            diagnostic_help(report(v, function->loc, rule_for(function, RULE_PROBE_DEFINED),
                                   "%s has a body, but names that start with 'llvm.' are for "
                                   "intrinsics, which have none",
                                   show_global(v, function)),
                            "rename the function, or only declare it");
        } else if (v->survey->is_misdeclared[i]) {
            is_called = is_called ? is_called : find_called(m);
            if (is_called[i] || follows_llvm_23(v))
                report_signature(v, function, NULL, rule_for(function, RULE_PROBE_SIGNATURE));
            else if (function->intrinsic.id == INTRINSIC_PSEUDOPROBE)
                report_signature(v, function, NULL, RULE_PROBE_DECL_UNUSABLE);
        } else if (!function->intrinsic.id && !(function->flags & GLOBAL_RETIRED) &&
                   !belongs_to_other_release(m, function)) {
            warn_unknown(v, function);
        }
    }
    free(is_called);
}

static bool can_be_invoked(Text name) {
    return text_is_among(
        name, "donothing seh.try.begin seh.try.end seh.scope.begin seh.scope.end coro.resume "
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

void check_intrinsic_call(Verifier *v, const Inst *call) {
    const Global *callee = call_callee(v->m, call);
    Site site = site_of(v, call);
    if (call->opcode == OP_INVOKE && !can_be_invoked(site.name)) {
        diagnostic_help(report_inst(v, call, rule_for(callee, RULE_PROBE_INVOKE),
                                    "the intrinsic %s cannot be invoked", show_global(v, callee)),
                        "use 'call', and then 'br' to the normal target");
        return;
    }
    if (!site.row || site.row == INTRINSIC_PSEUDOPROBE)
        return;
    check_tile_arguments(&site);
    check_arithmetic_intrinsic(&site);
    check_vector_intrinsic(&site);
    check_runtime_intrinsic(&site);
    check_frame_intrinsic(&site);
    check_collector_intrinsic(&site);
    check_target_intrinsic(&site);
}
