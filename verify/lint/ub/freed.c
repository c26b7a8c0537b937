/* ub-freed: an access to a heap block, or a second free, after the block was freed on every path.
 */
#include "verify/lint/ub/checker.h"

/* Programs go on using the old pointer once they have seen that realloc has not moved the block. */
static bool may_have_stayed(const UbChecker *ub, const Inst *call, const Inst *use, Value old) {
    enum { MOST_STEPS = 256 };
    const FunctionAnalysis *fa = &ub->fa;
    if (!library_is(absint_callee(fa, call).library, LIBRARY_REALLOCATE))
        return false;
    if (use < call || use - call > MOST_STEPS)
        return true;
    for (const Inst *inst = call; inst < use; inst++) {
        if (inst->opcode != OP_ICMP || !absint_runs(fa, inst))
            continue;
        if (absint_operand(fa, inst, 0).base.id == old.id ||
            absint_operand(fa, inst, 1).base.id == old.id)
            return true;
    }
    return false;
}

static Deallocation deallocation_before(const UbChecker *ub, const Inst *inst,
                                        AbstractValue pointer) {
    const FunctionAnalysis *fa = &ub->fa;
    if (pointer.kind != AV_BASED || !fa->slots.spare_records)
        return (Deallocation){0};
    Deallocation known = slots_deallocation(&fa->slots, inst_state(fa, inst)->before, pointer.base);
    if (known.call.id && may_have_stayed(ub, value_inst(ub->m, known.call), inst, pointer.base))
        return (Deallocation){0};
    return known;
}

/* A guard excuses a use only if it comes after the free. The pair is wrong in any code, dead or
 * not.
 */
static bool is_guarded(UbChecker *ub, const Inst *use, Value call) {
    return absint_guards(&ub->fa, use) & (GUARD_UNTRACKED | GUARD_CONTRADICTED) &
           ~absint_guards(&ub->fa, value_inst(ub->m, call));
}

static Diagnostic *note_deallocation(UbChecker *ub, Diagnostic *diagnostic, Value call) {
    return diagnostic_note_at(diagnostic, range_opcode(value_loc(ub->m, call)), "it is freed here");
}

/* Freeing null twice is correct, so a path that has found the pointer null excuses it. */
static void check_second_free(UbChecker *ub, const Inst *call, uint32_t operand,
                              AbstractValue pointer) {
    Deallocation first = deallocation_before(ub, call, pointer);
    if (!first.call.id || first.may_be_null || is_guarded(ub, call, first.call))
        return;
    Diagnostic *diagnostic =
        ub_report_operand(ub, call, operand, RULE_UB_FREED, "%s frees %s, which is already freed",
                          show_accessor(ub, call), show_value(ub->v, pointer.base));
    diagnostic_help(note_deallocation(ub, diagnostic, first.call), "free the block only once");
}

void check_freed_arguments(UbChecker *ub, const Inst *call, Callee callee) {
    if (!ub->fa.slots.spare_records)
        return;
    for (uint32_t i = 0; i < inst_call(ub->m, call)->argument_count; i++)
        if (absint_frees_argument(&ub->fa, callee, i))
            check_second_free(ub, call, i + 1, absint_operand(&ub->fa, call, i + 1));
}

void check_use_after_free(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    if (pre->kind == PRE_FREEABLE) {
        check_second_free(ub, inst, pre->operand, pre->av);
        return;
    }
    Value call = deallocation_before(ub, inst, pre->av).call;
    if (!call.id || is_guarded(ub, inst, call))
        return;
    Diagnostic *diagnostic = ub_report_operand(
        ub, inst, pre->operand, RULE_UB_FREED, "%s %s %s after it was freed",
        show_accessor(ub, inst), access_verb(pre->access), show_value(ub->v, pre->av.base));
    note_origin(ub, note_deallocation(ub, diagnostic, call), inst, pre);
    diagnostic_help(diagnostic, "free the block after its last use");
}
