/* What landing pads and funclets have in common:
 * - the function has a personality, and its exceptions have one type;
 * - a pad comes first in a block other than the entry, and is reached only by unwinding;
 * - whatever unwinds goes to a pad;
 * - a landingpad has clauses of the right types, and a funclet a parent of the right sort. */
#include "verify/body/pads.h"

typedef struct {
    Verifier *v;
    Heads heads;
    const Inst *first_typed; /* the first landingpad or resume */
    bool lacks_personality;
} ExceptionCheck;

static void check_personality(ExceptionCheck *pass, const Inst *inst) {
    Verifier *v = pass->v;
    if (v->function->personality.id || pass->lacks_personality)
        return;
    pass->lacks_personality = true;
    diagnostic_help(report_inst(v, inst, RULE_EXCEPTION_HANDLING,
                                "%s uses %s, but has no personality", show_global(v, v->function),
                                show_opcode(inst)),
                    "add one to its header, such as 'personality ptr @__gxx_personality_v0'");
}

static TypeId exception_type(const Module *m, const Inst *inst) {
    return inst->opcode == OP_RESUME ? operand_type(m, inst, 0) : inst->type;
}

static void check_exception_type(ExceptionCheck *pass, const Inst *inst) {
    Verifier *v = pass->v;
    if (!pass->first_typed)
        pass->first_typed = inst;
    TypeId found = exception_type(v->m, inst), wanted = exception_type(v->m, pass->first_typed);
    if (found.id != wanted.id)
        diagnostic_note(
            report_inst(v, inst, RULE_EXCEPTION_HANDLING,
                        "this %s has type %s, but the function's exceptions have type %s",
                        show_opcode(inst), show_type(v, found), show_type(v, wanted)),
            pass->first_typed->loc, "they get that type here");
}

static bool is_filter_list(const Module *m, Value clause) {
    return constant_is(m, clause, CONST_ZERO) ||
           (constant_is(m, clause, CONST_AGGREGATE) && !constant_is_plain_data(m, clause));
}

static void check_clauses(Verifier *v, const Inst *pad) {
    const Module *m = v->m;
    if (!pad->operands.count && !(pad->flags & FLAG_CLEANUP))
        report_inst(v, pad, RULE_EXCEPTION_HANDLING,
                    "this landingpad has no clause, expected 'cleanup', 'catch' or 'filter'");
    for (uint32_t i = 0; i < pad->operands.count; i++) {
        Value clause = inst_operand(m, pad, i);
        bool is_filter = type_kind(m, value_type(m, clause)) == TYPE_ARRAY;
        if (!is_filter && !type_is_pointer(m, value_type(m, clause)))
            report_operand_type(v, pad, i, "catch clause", "a pointer");
        else if (is_filter && !is_filter_list(m, clause))
            report_operand(v, pad, i, RULE_EXCEPTION_HANDLING,
                           "this filter is %s, expected an array of constants such as pointers",
                           show_value(v, clause));
    }
}

/* NULL if the first operand suits, else what would. */
static const char *parent_wanted(const Module *m, const Inst *inst) {
    Value parent = inst_operand(m, inst, 0);
    switch (inst->opcode) {
    case OP_CATCHPAD:
        return value_is_inst(m, parent, OP_CATCHSWITCH) ? NULL : "a catchswitch";
    case OP_CATCHRET:
        return value_is_inst(m, parent, OP_CATCHPAD) ? NULL : "a catchpad";
    case OP_CLEANUPRET:
        return value_is_inst(m, parent, OP_CLEANUPPAD) ? NULL : "a cleanuppad";
    default:
        if (is_funclet(value_inst(m, parent)) || constant_is_zero(m, parent))
            return NULL;
        return "a catchpad, a cleanuppad or 'none'";
    }
}

static void check_parent(Verifier *v, const Inst *inst) {
    const char *wanted = parent_wanted(v->m, inst);
    if (wanted)
        report_operand(v, inst, 0, RULE_EXCEPTION_HANDLING, "this %s names %s, expected %s",
                       show_opcode(inst), show_value(v, inst_operand(v->m, inst, 0)), wanted);
}

/* NULL if `jump`, which has an edge to the block of `pad`, may go there; else how that is reached.
 */
static const char *way_wanted(const ExceptionCheck *pass, const Inst *jump, const Inst *pad) {
    const Module *m = pass->v->m;
    bool is_invoke = jump->opcode == OP_INVOKE;
    bool returns_there = is_invoke && head_of(pass->heads, invoke_normal_block(m, jump)) == pad;
    bool unwinds_there = unwind_target(pass->heads, jump) == pad && !returns_there;
    switch (pad->opcode) {
    case OP_CATCHPAD:
        return jump == parent_of(m, pad) && !unwinds_there ? NULL
                                                           : "as a handler of its catchswitch";
    case OP_LANDINGPAD:
        return unwinds_there && is_invoke ? NULL : "as the unwind target of an invoke";
    default:
        return unwinds_there ? NULL : "by unwinding";
    }
}

static void check_edges_into(const ExceptionCheck *pass, const Inst *pad) {
    Verifier *v = pass->v;
    FOR_SPAN (i, v->cfg.blocks.items[v->block].predecessors) {
        const Inst *jump = block_terminator(v->m, body_block(v, v->cfg.edges.items[i]));
        bool is_repeat = i > v->cfg.blocks.items[v->block].predecessors.first &&
                         v->cfg.edges.items[i - 1] == v->cfg.edges.items[i];
        const char *wanted = is_repeat ? NULL : way_wanted(pass, jump, pad);
        if (wanted && inst_is_whole(v, jump))
            diagnostic_note_at(
                report_inst(v, jump, RULE_EXCEPTION_HANDLING,
                            "this %s jumps to %s, which starts with %s and can be reached only %s",
                            show_opcode(jump), show_block(v, v->block), show_opcode(pad), wanted),
                range_opcode(pad->loc), "the pad is here");
    }
}

static void check_pad(ExceptionCheck *pass, const Inst *pad) {
    Verifier *v = pass->v;
    const Inst *first = pass->heads.by_block[v->block];
    check_personality(pass, pad);
    if (!v->block)
        report_inst(v, pad, RULE_EXCEPTION_HANDLING, "%s cannot be in the entry block",
                    show_opcode(pad));
    else if (first == pad)
        check_edges_into(pass, pad);
    else if (first->opcode != OP_BROKEN)
        report_inst(v, pad, RULE_EXCEPTION_HANDLING,
                    "this %s follows %s, but only phis may come before it", show_opcode(pad),
                    show_opcode(first));
}

static void check_targets(const ExceptionCheck *pass, const Inst *inst) {
    Verifier *v = pass->v;
    const Module *m = v->m;
    const Inst *target = unwind_target(pass->heads, inst);
    uint32_t last = inst->operands.count - 1;
    if (target && target->opcode != OP_BROKEN && !is_pad(target))
        diagnostic_note(
            report_operand(
                v, inst, last, RULE_EXCEPTION_HANDLING,
                "this %s unwinds to %s, which does not start with a pad such as landingpad",
                show_opcode(inst), show_value(v, inst_operand(m, inst, last))),
            target->loc, "it starts with this %s", show_opcode(target));
    if (inst->opcode != OP_CATCHSWITCH)
        return;
    uint32_t last_handler = target ? last - 1 : last;
    for (uint32_t i = 1; i <= last_handler; i++) {
        const Inst *handler = head_of(pass->heads, inst_operand(m, inst, i));
        if (handler->opcode != OP_CATCHPAD && handler->opcode != OP_BROKEN)
            report_operand(v, inst, i, RULE_EXCEPTION_HANDLING,
                           "the handler %s starts with %s, expected catchpad",
                           show_value(v, inst_operand(m, inst, i)), show_opcode(handler));
    }
}

static void check_one(ExceptionCheck *pass, const Inst *inst) {
    Verifier *v = pass->v;
    if (is_pad(inst))
        check_pad(pass, inst);
    if (inst->opcode == OP_RESUME)
        check_personality(pass, inst);
    if (inst->opcode == OP_LANDINGPAD)
        check_clauses(v, inst);
    if (inst->opcode == OP_LANDINGPAD || inst->opcode == OP_RESUME)
        check_exception_type(pass, inst);
    if (names_pad(inst))
        check_parent(v, inst);
    if (can_unwind(inst))
        check_targets(pass, inst);
}

void check_exception_handling(Verifier *v) {
    const Module *m = v->m;
    uint32_t blocks = v->function->blocks.count;
    ExceptionCheck pass = {.v = v, .heads = {v, memory_zeroed(blocks, sizeof(const Inst *))}};
    bool has_nested_pads = false;
    for (uint32_t block = 0; block < blocks; block++)
        pass.heads.by_block[block] = block_first_after_phis(m, body_block(v, block));
    for (v->block = 0; v->block < blocks; v->block++)
        FOR_SPAN (i, body_block(v, v->block)->insts) {
            const Inst *inst = &m->insts.items[i];
            has_nested_pads |= is_nested_pad(inst);
            if ((is_pad(inst) || opcode_is_terminator(inst->opcode)) && inst_is_whole(v, inst))
                check_one(&pass, inst);
        }
    if (has_nested_pads) {
        check_funclet_nesting(v, pass.heads);
        check_funclet_contents(v, pass.heads);
    }
    free(pass.heads.by_block);
}
