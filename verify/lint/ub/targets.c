/* What the target and the passes that follow need of a module: target-triple, target-layout,
 * target-intrinsic, main-signature and coro-presplit. */
#include "ir/target/target.h"
#include "verify/lint/ub/checker.h"

static bool some_release_knows_arch(Text triple) {
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        if (triple_parse(triple, release).arch != ARCH_UNKNOWN)
            return true;
    return false;
}

void check_triple(Verifier *v) {
    const Module *m = v->m;
    Text triple = string_get(m, m->triple);
    if (!rule_is_on(v, RULE_TARGET_TRIPLE) || some_release_knows_arch(triple))
        return;
    Text nearest = triple_nearest_arch(m->target.arch_name);
    if (nearest.size)
        diagnostic_help(report(v, m->triple_loc, RULE_TARGET_TRIPLE,
                               "no release of LLVM knows the architecture '%s' of this triple",
                               show_text(v, m->target.arch_name)),
                        "did you mean '%s'?", show_text(v, nearest));
}

void check_layout_against_triple(Verifier *v) {
    const Module *m = v->m;
    const Triple *target = &m->target;
    if (!rule_is_on(v, RULE_TARGET_LAYOUT) || !m->layout_string.id ||
        target->arch == ARCH_UNKNOWN || target->arch == ARCH_OTHER)
        return;
    /* An option of MIPS changes the size of a pointer without changing the triple. */
    unsigned wanted = target->arch == ARCH_MIPS ? 0 : target_c_types(target).pointer_bits,
             given = data_layout_pointer(&m->layout, 0)->bits;
    Diagnostic *diagnostic = NULL;
    if (m->layout.is_big_endian != target->is_big_endian)
        diagnostic = report(v, m->layout_loc, RULE_TARGET_LAYOUT,
                            "this data layout is %s-endian, but the target is not",
                            m->layout.is_big_endian ? "big" : "little");
    else if (wanted && wanted != given)
        diagnostic = report(v, m->layout_loc, RULE_TARGET_LAYOUT,
                            "this data layout has %u-bit pointers, but the target has %u-bit ones",
                            given, wanted);
    diagnostic_note(diagnostic, m->triple_loc, "the target is named here");
    diagnostic_help(diagnostic,
                    "remove this line, so that opt and llc use the target's own layout");
}

/* IR for these is handed on to another compiler, which may know any intrinsic. */
static bool is_portable_target(Arch arch) {
    return arch == ARCH_UNKNOWN || arch == ARCH_OTHER || arch == ARCH_AIR || arch == ARCH_DXIL ||
           arch == ARCH_SPIR || arch == ARCH_SPIRV || arch == ARCH_SPIRV_LOGICAL;
}

void check_intrinsic_target(UbChecker *ub, const Inst *call, uint32_t intrinsic) {
    const Module *m = ub->m;
    Arch own = m->target.arch == ARCH_R600 ? ARCH_AMDGPU : m->target.arch,
         needed = arch_of_intrinsic(intrinsic_name((IntrinsicId){intrinsic}));
    if (needed == ARCH_UNKNOWN || needed == own || is_portable_target(own))
        return;
    Diagnostic *diagnostic =
        ub_report(ub, operand_range(m, call, 0), RULE_TARGET_INTRINSIC,
                  "%s belongs to another architecture, so it cannot be compiled for %s",
                  show_accessor(ub, call), show_text(ub->v, m->target.arch_name));
    diagnostic_note(diagnostic, m->triple_loc, "the target is named here");
    diagnostic_help(diagnostic, "correct the triple, or use an intrinsic that this target has");
}

/* A module without a triple is compiled for its host. */
static bool is_hosted(const Module *m) {
    OperatingSystem os = m->target.normalized_os;
    return !string_get(m, m->triple).size ||
           (target_has_c_library(&m->target) && os != OS_UNKNOWN && os != OS_UEFI &&
            os != OS_FIRMWARE);
}

void check_main_result(UbChecker *ub, const Inst *ret) {
    const Module *m = ub->m;
    const Global *function = ub->v->function;
    TypeId result = type_get(m, function->value_type)->element;
    if (!text_is(name_text(m, function->name), "main") || type_is_integer(m, result) ||
        global_is_local(function) || function->convention != CC_C || !is_hosted(m) ||
        attr_set_find_string(m, global_attrs(m, function), "no-builtins"))
        return;
    Diagnostic *diagnostic =
        ub_report(ub, range_opcode(ret->loc), RULE_MAIN_SIGNATURE,
                  "@main returns %s here, so the program's exit status is arbitrary",
                  show_type(ub->v, result));
    diagnostic_note(diagnostic, function->loc, "@main is defined here");
    diagnostic_help(diagnostic, "define it as 'i32 @main', and return 0 for success");
}

/* Splitting replaces these calls, so a function that has one has not been split. The other kinds
 * of coroutine get the attribute from LLVM itself. */
void check_presplit(UbChecker *ub, const Inst *id) {
    const Module *m = ub->m;
    const Global *function = ub->v->function;
    if (ub->has_checked_coroutine || !ub->v->module_info->is_whole ||
        function_has(m, function, ATTR_PRESPLITCOROUTINE) ||
        release_has(m->release, FEATURE_PRESPLIT_STRING)) /* whose own passes add the mark */
        return;
    ub->has_checked_coroutine = true;
    FOR_SPAN (i, function->insts) {
        uint32_t intrinsic = inst_intrinsic(m, &m->insts.items[i]);
        if (intrinsic != INTRINSIC_CORO_SUSPEND && intrinsic != INTRINSIC_CORO_SIZE)
            continue;
        Diagnostic *diagnostic =
            ub_report(ub, operand_range(m, id, 0), RULE_CORO_PRESPLIT,
                      "%s is a coroutine that has not been split, but it lacks 'presplitcoroutine'",
                      show_global(ub->v, function));
        diagnostic_note(diagnostic, m->insts.items[i].loc, "no back end can compile this call");
        diagnostic_help(
            diagnostic,
            "add 'presplitcoroutine' to the function, so that the coroutine passes split it");
        return;
    }
}
