/* Landing pads and funclets: where a pad stands, what may jump to it, how pads nest, and that all
 * ways out of a funclet unwind to one place. */
#include "verify/checks.h"

typedef struct {
    Verifier *v;
    const Inst *first_typed; /* the first landingpad or resume */
    bool lacks_personality;
    Map exits; /* by pad: the first instruction found to unwind out of it */
} Pass;

static bool is_funclet(const Inst *inst) {
    return inst && (inst->opcode == OP_CATCHPAD || inst->opcode == OP_CLEANUPPAD);
}

static bool is_nested_pad(const Inst *inst) {
    return is_funclet(inst) || (inst && inst->opcode == OP_CATCHSWITCH);
}

static bool is_pad(const Inst *inst) {
    return is_nested_pad(inst) || (inst && inst->opcode == OP_LANDINGPAD);
}

/* NULL for `none`. */
static const Inst *parent_of(const Module *m, const Inst *pad) {
    return value_inst(m, inst_operand(m, pad, 0));
}

static const Inst *head_of(const Module *m, Value block) {
    return block_first_after_phis(m, value_block(m, block));
}

/* NULL if it unwinds to the caller, or not at all. */
static const Inst *unwind_target(const Module *m, const Inst *inst) {
    return inst->opcode == OP_INVOKE || inst->flags & FLAG_UNWINDS
               ? head_of(m, inst_operand(m, inst, inst->operands.count - 1))
               : NULL;
}

/* The pad that an unwinding instruction leaves first; NULL outside all. */
static const Inst *unwind_source(const Module *m, const Inst *inst) {
    if (inst->opcode != OP_INVOKE)
        return inst->opcode == OP_CATCHSWITCH ? inst : parent_of(m, inst);
    const Bundle *funclet = call_bundle(m, inst, "funclet");
    return funclet && funclet->operands.count
               ? value_inst(m, inst_operand(m, inst, funclet->operands.first))
               : NULL;
}

static void check_personality(Pass *pass, const Inst *inst) {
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

static void check_exception_type(Pass *pass, const Inst *inst) {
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
        else if (is_filter && !constant_is(m, clause, CONST_AGGREGATE) &&
                 !constant_is(m, clause, CONST_ZERO))
            report_operand(v, pad, i, RULE_EXCEPTION_HANDLING,
                           "this filter is %s, expected an array of constants",
                           show_value(v, clause));
    }
}

static void check_parent(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    const Inst *parent = parent_of(m, inst);
    Opcode wanted = inst->opcode == OP_CATCHPAD     ? OP_CATCHSWITCH
                    : inst->opcode == OP_CATCHRET   ? OP_CATCHPAD
                    : inst->opcode == OP_CLEANUPRET ? OP_CLEANUPPAD
                                                    : OP_BROKEN;
    if (wanted ? !parent || parent->opcode != wanted
               : !is_funclet(parent) && !constant_is_zero(m, inst_operand(m, inst, 0)))
        report_operand(v, inst, 0, RULE_EXCEPTION_HANDLING, "this %s names %s, expected a %s",
                       show_opcode(inst), show_value(v, inst_operand(m, inst, 0)),
                       wanted ? opcode_table[wanted].spelling : "catchpad, a cleanuppad or 'none'");
}

/* An edge may leave many pads, but enters only one. */
static void check_nesting(Verifier *v, const Inst *jump, const Inst *pad) {
    const Module *m = v->m;
    const Inst *from = unwind_source(m, jump), *parent = parent_of(m, pad);
    const char *fault = NULL;
    if (jump->opcode == OP_INVOKE && inst_intrinsic(m, jump) &&
        !text_starts_with(name_text(m, call_callee(m, jump)->name), "llvm.objc.") &&
        attr_set_has(m, global_attrs(m, call_callee(m, jump)), ATTR_NOUNWIND))
        return;
    if (jump->opcode == OP_CLEANUPRET && !is_funclet(from))
        return; /* its operand is the error */
    if (jump->opcode == OP_CLEANUPRET && from == parent)
        fault = "lies within the cleanup that it should leave";
    for (uint32_t steps = 0; !fault && (from != parent || from == pad); steps++) {
        if (from == pad)
            fault = "cannot handle what is thrown within itself";
        else if (!is_nested_pad(from) || !inst_is_whole(v, from))
            fault = "lies within a pad that this instruction is not in";
        else if (steps > v->function->blocks.count)
            fault = "is reached through pads that are nested in a circle";
        else
            from = parent_of(m, from);
    }
    if (fault)
        diagnostic_note(report_inst(v, jump, RULE_EXCEPTION_HANDLING,
                                    "this %s unwinds to a pad that %s", show_opcode(jump), fault),
                        pad->loc, "the pad is here");
}

static void check_edges_into(Verifier *v, const Inst *pad) {
    const Module *m = v->m;
    FOR_SPAN (i, v->flow.blocks.items[v->block].predecessors) {
        const Inst *jump = block_terminator(m, body_block(v, v->flow.edges.items[i]));
        if (!inst_is_whole(v, jump))
            continue;
        bool is_unwind = unwind_target(m, jump) == pad &&
                         (jump->opcode != OP_INVOKE ||
                          head_of(m, inst_operand(m, jump, jump->operands.count - 2)) != pad);
        bool fits = pad->opcode == OP_CATCHPAD
                        ? jump == parent_of(m, pad) && !is_unwind
                        : is_unwind && (jump->opcode == OP_INVOKE || pad->opcode != OP_LANDINGPAD);
        if (!fits)
            diagnostic_note(
                report_inst(v, jump, RULE_EXCEPTION_HANDLING,
                            "this %s jumps to %s, which starts with %s and can be reached only %s",
                            show_opcode(jump), show_block(v, v->block), show_opcode(pad),
                            pad->opcode == OP_CATCHPAD     ? "as a handler of its catchswitch"
                            : pad->opcode == OP_LANDINGPAD ? "as the unwind target of an invoke"
                                                           : "by unwinding"),
                pad->loc, "the pad is here");
        else if (pad->opcode == OP_CLEANUPPAD || pad->opcode == OP_CATCHSWITCH)
            check_nesting(v, jump, pad);
    }
}

static void check_pad(Pass *pass, const Inst *pad) {
    Verifier *v = pass->v;
    const Inst *first = block_first_after_phis(v->m, body_block(v, v->block));
    check_personality(pass, pad);
    if (!v->block)
        report_inst(v, pad, RULE_EXCEPTION_HANDLING, "%s cannot be in the entry block",
                    show_opcode(pad));
    else if (first == pad)
        check_edges_into(v, pad);
    else if (first->opcode != OP_BROKEN)
        report_inst(v, pad, RULE_EXCEPTION_HANDLING,
                    "this %s follows %s, but only phis may come before it", show_opcode(pad),
                    show_opcode(first));
}

static void check_targets(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    const Inst *target = unwind_target(m, inst);
    uint32_t last = inst->operands.count - 1;
    if (target && target->opcode != OP_BROKEN && !is_pad(target))
        diagnostic_note(
            report_operand(
                v, inst, last, RULE_EXCEPTION_HANDLING,
                "this %s unwinds to %s, which does not start with a pad such as landingpad",
                show_opcode(inst), show_value(v, inst_operand(m, inst, last))),
            target->loc, "it starts with this %s", show_opcode(target));
    for (uint32_t i = 1; inst->opcode == OP_CATCHSWITCH && i < (target ? last : last + 1); i++) {
        const Inst *handler = head_of(m, inst_operand(m, inst, i));
        if (handler->opcode != OP_CATCHPAD && handler->opcode != OP_BROKEN)
            report_operand(v, inst, i, RULE_EXCEPTION_HANDLING,
                           "the handler %s starts with %s, expected catchpad",
                           show_value(v, inst_operand(m, inst, i)), show_opcode(handler));
    }
}

/* Marks each funclet that the instruction unwinds out of, and compares with earlier ways out. */
static void check_exits(Pass *pass, const Inst *jump) {
    Verifier *v = pass->v;
    const Module *m = v->m;
    const Inst *target = unwind_target(m, jump), *from = unwind_source(m, jump);
    if (target && (!is_nested_pad(target) || !inst_is_whole(v, target)))
        return;
    if (jump->opcode == OP_CATCHSWITCH) /* one that says `to caller` may simply never unwind */
        from = target ? parent_of(m, jump) : NULL;
    for (;
         is_nested_pad(from) && inst_is_whole(v, from) && (!target || from != parent_of(m, target));
         from = parent_of(m, from)) {
        uint32_t *known = map_at(&pass->exits, inst_value(m, from).id);
        const Inst *earlier =
            from->opcode == OP_CATCHSWITCH ? from : value_inst(m, (Value){*known});
        if (earlier && unwind_target(m, earlier) != target)
            diagnostic_note(
                report_inst(v, jump, RULE_EXCEPTION_HANDLING,
                            "this %s unwinds out of %s to another place than an earlier way out",
                            show_opcode(jump), show_value(v, inst_value(m, from))),
                earlier->loc, "the other way out");
        if (earlier)
            return;
        *known = inst_value(m, jump).id;
    }
}

/* The pad with the same parent that `pad` unwinds to, or NULL. */
static const Inst *next_sibling(const Pass *pass, const Inst *pad) {
    const Module *m = pass->v->m;
    const Inst *exit = pad->opcode == OP_CATCHSWITCH
                           ? pad
                           : value_inst(m, (Value){map_get(&pass->exits, inst_value(m, pad).id)});
    const Inst *target = exit ? unwind_target(m, exit) : NULL;
    return is_nested_pad(target) && target != pad && inst_is_whole(pass->v, target) &&
                   parent_of(m, target) == parent_of(m, pad)
               ? target
               : NULL;
}

static const Inst *next_parent(const Pass *pass, const Inst *pad) {
    const Inst *parent = parent_of(pass->v->m, pad);
    return is_nested_pad(parent) && inst_is_whole(pass->v, parent) ? parent : NULL;
}

static void check_no_circle(Pass *pass, const Inst *(*next)(const Pass *, const Inst *),
                            const char *fault) {
    Verifier *v = pass->v;
    Map walks = {0}; /* by pad: the instruction at which the walk that met it began */
    FOR_SPAN (start, v->function->insts) {
        const Inst *pad = &v->m->insts.items[start];
        if (!is_nested_pad(pad) || !inst_is_whole(v, pad))
            continue;
        for (; pad && !map_get(&walks, inst_value(v->m, pad).id); pad = next(pass, pad))
            *map_at(&walks, inst_value(v->m, pad).id) = start;
        if (pad && map_get(&walks, inst_value(v->m, pad).id) == start)
            report_inst(v, pad, RULE_EXCEPTION_HANDLING, "this %s %s", show_opcode(pad), fault);
    }
    map_free(&walks);
}

static void check_pad_uses(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    bool names_parent =
        is_nested_pad(inst) || inst->opcode == OP_CATCHRET || inst->opcode == OP_CLEANUPRET;
    for (uint32_t i = names_parent; i < inst->operands.count && !opcode_is_call(inst->opcode) &&
                                    !opcode_is_record(inst->opcode);
         i++) {
        Value value = inst_operand(m, inst, i);
        if (is_funclet(value_inst(m, value)) && inst->opcode != OP_CLEANUPPAD)
            report_operand(v, inst, i, RULE_EXCEPTION_HANDLING,
                           "%s is a funclet's token, which %s cannot use", show_value(v, value),
                           show_opcode(inst));
        else if (follows_llvm_23(v) && inst->opcode == OP_CATCHPAD && !value_is_constant(value) &&
                 !value_is_inst(m, value, OP_ALLOCA))
            report_operand(v, inst, i, RULE_EXCEPTION_HANDLING,
                           "this argument of catchpad is %s, expected a constant or an alloca",
                           show_value(v, value));
    }
}

/* An Objective-C intrinsic becomes a real call, and so must name the funclet that it is in. */
static void check_funclet_tokens(Verifier *v, uint32_t block) {
    const Module *m = v->m;
    FOR_SPAN (i, body_block(v, block)->insts) {
        const Inst *inst = &m->insts.items[i];
        Text name = inst_intrinsic(m, inst) ? name_text(m, call_callee(m, inst)->name) : TEXT("");
        if (text_starts_with(name, "llvm.objc.") && !text_contains(name, ".arc.") &&
            !call_bundle(m, inst, "funclet"))
            report_inst(v, inst, RULE_EXCEPTION_HANDLING,
                        "this call of %s is within a funclet, but lacks the bundle \"funclet\"",
                        show_text(v, name));
    }
}

static void check_funclet_bodies(Verifier *v) {
    const Module *m = v->m;
    bool *is_inside = memory_zeroed(v->function->blocks.count, sizeof *is_inside);
    IndexVector work = {0};
    for (uint32_t block = 0; block < v->function->blocks.count; block++)
        if (flow_is_reachable(&v->flow, block) &&
            is_funclet(block_first_after_phis(m, body_block(v, block))))
            vector_push(&work, block);
    while (work.count) {
        uint32_t block = vector_pop(&work);
        if (is_inside[block])
            continue;
        is_inside[block] = true;
        check_funclet_tokens(v, block);
        FOR_SPAN (i, v->flow.blocks.items[block].successors)
            if (block_terminator(m, body_block(v, block))->opcode != OP_CATCHRET &&
                !is_pad(head_of(m, m->operands.items[i])))
                vector_push(&work, body_block_index(v, m->operands.items[i]));
    }
    vector_free(&work);
    free(is_inside);
}

static void check_one(Pass *pass, const Inst *inst) {
    Verifier *v = pass->v;
    if (is_pad(inst))
        check_pad(pass, inst);
    if (inst->opcode == OP_RESUME)
        check_personality(pass, inst);
    if (inst->opcode == OP_LANDINGPAD)
        check_clauses(v, inst);
    if (inst->opcode == OP_LANDINGPAD || inst->opcode == OP_RESUME)
        check_exception_type(pass, inst);
    if (is_nested_pad(inst) || inst->opcode == OP_CATCHRET || inst->opcode == OP_CLEANUPRET)
        check_parent(v, inst);
    if (inst->opcode == OP_INVOKE || inst->opcode == OP_CATCHSWITCH ||
        inst->opcode == OP_CLEANUPRET) {
        check_targets(v, inst);
        check_exits(pass, inst);
    }
}

void check_exception_handling(Verifier *v) {
    const Module *m = v->m;
    Pass pass = {.v = v};
    bool has_funclets = false;
    for (v->block = 0; v->block < v->function->blocks.count; v->block++)
        FOR_SPAN (i, body_block(v, v->block)->insts) {
            const Inst *inst = &m->insts.items[i];
            has_funclets |= is_funclet(inst);
            if ((is_pad(inst) || opcode_is_terminator(inst->opcode)) && inst_is_whole(v, inst))
                check_one(&pass, inst);
        }
    if (has_funclets) {
        FOR_SPAN (i, v->function->insts)
            if (inst_is_whole(v, &m->insts.items[i]))
                check_pad_uses(v, &m->insts.items[i]);
        check_no_circle(&pass, next_parent, "is nested within itself");
        check_no_circle(&pass, next_sibling,
                        "is one of a circle of pads that unwind to each other");
        check_funclet_bodies(v);
    }
    map_free(&pass.exits);
}
