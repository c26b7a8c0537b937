/* One pass over a function's instructions. It hands each to its own rules, starts the rarer passes,
 * and holds these rules itself:
 * - phis come first in their block;
 * - nothing jumps to the entry block, or has it as an operand;
 * - a naked function does not use its parameters. */
#include "verify/body/body.h"

bool inst_has_broken_part(const Module *m, const Inst *inst) {
    bool has_element_type = inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR;
    if (inst->opcode == OP_BROKEN)
        return true;
    /* Elsewhere the parser breaks the instruction along with its type. */
    if (m->is_fragment && (type_is_broken(m, inst->type) ||
                           (has_element_type && type_is_broken(m, inst->element_type))))
        return true;
    FOR_SPAN (i, inst->operands) {
        Value operand = m->operands.items[i];
        if (value_is_broken(m, operand) ||
            (m->is_fragment && type_is_broken(m, value_type(m, operand))))
            return true;
    }
    return false;
}

const Inst *inst_next(const Verifier *v, const Inst *inst) {
    const Inst *end = v->m->insts.items + v->function->insts.first + v->function->insts.count;
    for (inst++; inst < end && opcode_is_record(inst->opcode);)
        inst++;
    return inst < end ? inst : NULL;
}

static bool is_attached_call(const Module *m, const Inst *inst, uint32_t operand) {
    /* The bundles are in the order of their operands. */
    Span bundles = inst_call(m, inst)->bundles;
    uint32_t next = LOWER_BOUND(i, bundles.count,
                                m->bundles.items[bundles.first + i].operands.first <= operand);
    const Bundle *bundle = next ? &m->bundles.items[bundles.first + next - 1] : NULL;
    return bundle && operand - bundle->operands.first < bundle->operands.count &&
           text_is(string_get(m, bundle->tag), "clang.arc.attachedcall");
}

NEVER_INLINE static void check_constant_operand(Verifier *v, const Inst *inst, uint32_t operand) {
    const Module *m = v->m;
    Value value = inst_operand(m, inst, operand);
    bool is_called =
        opcode_is_call(inst->opcode) && value_function(m, value) &&
        (operand == CALLEE_OPERAND ||
         (is_attached_call(m, inst, operand) && release_allows(v, FEATURE_ATTACHED_FUNCTION_RULE)));
    /* Where a bare unknown_provenance is allowed is checked in lint/provenance.c. */
    if (!is_called && !constant_is(m, value, CONST_UNKNOWN_PROVENANCE))
        check_restricted_use(v, value, range_operand(inst_operand_loc(m, inst, operand)), true);
}

/* LLVM takes any use of a block for an edge into it. */
NEVER_INLINE static void check_entry_operand(Verifier *v, const Inst *inst, uint32_t operand) {
    bool is_incoming_block = inst->opcode == OP_PHI && operand % PHI_ENTRY_SIZE;
    if (is_incoming_block ||
        (!opcode_is_terminator(inst->opcode) && release_allows(v, FEATURE_ENTRY_BLOCK_OPERAND)))
        return;
    if (operand < inst->operands.count - inst_successor_count(v->m, inst)) {
        report_operand(v, inst, operand, RULE_TERMINATOR,
                       "%s is the entry block, which cannot be an operand", show_block(v, 0));
        return;
    }
    diagnostic_help(report_operand(v, inst, operand, RULE_TERMINATOR,
                                   "this jumps to %s, the entry block, which nothing may jump to",
                                   show_block(v, 0)),
                    "put a new entry block before it that holds only 'br label %s'",
                    show_block(v, 0));
}

/* Whether dominance has a meaning for this use of an instruction. */
static bool has_known_ends(const Verifier *v, const Inst *user, uint32_t operand) {
    if (v->module_info->is_whole)
        return true;
    return v->has_cfg && !value_is_broken(v->m, inst_operand(v->m, user, operand)) &&
           (user->opcode != OP_PHI || value_block(v->m, inst_operand(v->m, user, operand + 1)));
}

/* These rules need no other operand to be whole. `above` is the part of its block before `inst`. */
ALWAYS_INLINE void check_operands(Verifier *v, bool *refuses_parameters, const Inst *inst,
                                  Span above) {
    const Module *m = v->m;
    const Value *operands = m->operands.items + inst->operands.first;
    Value entry = value_make(VALUE_BLOCK, v->function->blocks.first);
    for (uint32_t i = 0, count = inst->operands.count; i < count; i++) {
        Value value = operands[i];
        if (value_kind(value) == VALUE_INST) {
            bool is_above =
                value_index(value) - above.first < above.count && inst->opcode != OP_PHI;
            if (!is_above && has_known_ends(v, inst, i))
                check_dominance(v, inst, i);
        } else if (restricted_operand(v->module_info, value).id) {
            check_constant_operand(v, inst, i);
        } else if (value.id == entry.id && v->has_cfg) {
            check_entry_operand(v, inst, i);
        } else if (*refuses_parameters && value_kind(value) == VALUE_ARGUMENT &&
                   !release_allows(v, FEATURE_NAKED_PARAMETER_USE)) {
            *refuses_parameters = false; /* once is enough */
            report_operand(v, inst, i, RULE_FUNCTION,
                           "%s is a parameter of a naked function, which cannot use its parameters",
                           show_value(v, value));
        }
    }
}

static void check_block(Verifier *v, bool *refuses_parameters) {
    const Module *m = v->m;
    const Inst *first_other = NULL;
    Span insts = body_block(v, v->block)->insts;
    FOR_SPAN (i, insts) {
        const Inst *inst = &m->insts.items[i];
        start_subject(v);
        if (inst->opcode == OP_PHI && first_other)
            diagnostic_note(report_inst(v, inst, RULE_PHI,
                                        "this phi follows %s, but phis come first in their block",
                                        show_opcode(first_other)),
                            first_other->loc, "move it above this");
        if (!first_other && inst->opcode != OP_PHI && inst->opcode != OP_BROKEN)
            first_other = inst;
        v->uses.debug_info |= inst->dbg.id || opcode_is_record(inst->opcode);
        if (opcode_is_record(inst->opcode) || inst->opcode == OP_BROKEN)
            continue;
        check_operands(v, refuses_parameters, inst, (Span){insts.first, i - insts.first});
        if (!inst_is_whole(v, inst)) {
            /* A fragment can be converted, which relies on the form of each intrinsic's call. */
            if (m->is_fragment && inst_intrinsic(m, inst))
                check_call(v, inst);
            continue;
        }
        check_instruction(v, inst);
        if (inst->attachments.count)
            check_attachments(v, inst);
    }
    start_subject(v);
    if (v->has_cfg && m->insts.items[insts.first].opcode == OP_PHI)
        check_phis(v);
}

/* The first passes over a body jump from block to block, which the processor cannot foresee. */
static void prefetch_body(const Module *m, const Global *function) {
    enum { MOST_INSTS = 4096 };
    uint32_t count = function->insts.count < MOST_INSTS ? function->insts.count : MOST_INSTS;
    if (!count)
        return;
    const Inst *first = m->insts.items + function->insts.first;
    memory_prefetch(first, count * sizeof *first);
    if (first->operands.first <= first[count - 1].operands.first)
        memory_prefetch(m->operands.items + first->operands.first,
                        (first[count - 1].operands.first - first->operands.first) * sizeof(Value));
}

void check_body(Verifier *v, const Global *function) {
    const Module *m = v->m;
    bool refuses_parameters = attr_set_has(m, global_attrs(m, function), ATTR_NAKED);
    prefetch_body(m, function);
    v->function = function;
    v->has_cfg = !(function->flags & BODY_BROKEN);
    v->tail_convention.is_known = false;
    memset(&v->uses, 0, sizeof v->uses);
    for (uint32_t i = 0; i < function->arguments.count; i++)
        v->uses.swifterror |=
            attr_set_has(m, attr_list_param(m, function->attrs, i), ATTR_SWIFTERROR);
    if (v->has_cfg)
        cfg_build(&v->cfg, m, function);
    for (v->block = 0; v->block < function->blocks.count; v->block++)
        check_block(v, &refuses_parameters);
    map_free(&v->edge_dominates);
    map_free(&v->origins);

    if (v->uses.debug_info || function->attachments.count)
        check_debug_body(v);
    if (v->uses.swifterror)
        check_swifterror_uses(v);
    if (v->has_cfg && v->uses.exceptions)
        check_exception_handling(v);
    if (v->has_cfg && v->uses.convergence)
        check_convergence(v);
    if (v->has_cfg)
        check_body_effects(v);
}
