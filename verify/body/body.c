/* One pass over a function's instructions. It hands each to its own rules, starts the rarer passes,
 * and holds these rules itself:
 * - phis come first in their block;
 * - nothing jumps to the entry block, or has it as an operand;
 * - a naked function does not use its parameters. */
#include "verify/body/body.h"

typedef struct {
    bool refuses_parameters;
} Body;

static bool type_is_broken(const Module *m, TypeId type) {
    return type_has_trait(m, type, TRAIT_BROKEN);
}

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
    /* The bundles stand in the order of their operands. */
    Span bundles = inst_call(m, inst)->bundles;
    uint32_t low = bundles.first, high = bundles.first + bundles.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Bundle *bundle = &m->bundles.items[middle];
        if (operand < bundle->operands.first)
            high = middle;
        else if (operand >= bundle->operands.first + bundle->operands.count)
            low = middle + 1;
        else
            return text_is(string_get(m, bundle->tag), "clang.arc.attachedcall");
    }
    return false;
}

static void check_constant_operand(Verifier *v, const Inst *inst, uint32_t operand) {
    const Module *m = v->m;
    Value value = inst_operand(m, inst, operand);
    bool is_called = opcode_is_call(inst->opcode) && value_function(m, value) &&
                     (operand == CALLEE_OPERAND || is_attached_call(m, inst, operand));
    /* Where a bare unknown_provenance may stand is the business of lint/provenance.c. */
    if (!is_called && !constant_is(m, value, CONST_UNKNOWN_PROVENANCE))
        check_restricted_use(v, value, place_operand(inst_operand_loc(m, inst, operand)));
}

/* LLVM takes any use of a block for an edge into it. */
static void check_entry_operand(Verifier *v, const Inst *inst, uint32_t operand) {
    bool is_incoming_block = inst->opcode == OP_PHI && operand % PHI_ENTRY_SIZE;
    if (is_incoming_block)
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
    if (v->survey->is_whole)
        return true;
    return v->has_flow && !value_is_broken(v->m, inst_operand(v->m, user, operand)) &&
           (user->opcode != OP_PHI || value_block(v->m, inst_operand(v->m, user, operand + 1)));
}

/* These rules need no other operand to be whole. */
static void check_operands(Verifier *v, Body *body, const Inst *inst) {
    const Module *m = v->m;
    const Value *operands = m->operands.items + inst->operands.first;
    Value entry = value_make(VALUE_BLOCK, v->function->blocks.first);
    uint32_t block_start = body_block(v, v->block)->insts.first,
             self = value_index(inst_value(m, inst));
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        Value value = operands[i];
        if (value_kind(value) == VALUE_INST) {
            bool is_above =
                value_index(value) - block_start < self - block_start && inst->opcode != OP_PHI;
            if (!is_above && has_known_ends(v, inst, i))
                check_dominance(v, inst, i);
        } else if (survey_culprit(v->survey, value).id) {
            check_constant_operand(v, inst, i);
        } else if (value.id == entry.id && v->has_flow) {
            check_entry_operand(v, inst, i);
        } else if (body->refuses_parameters && value_kind(value) == VALUE_ARGUMENT) {
            body->refuses_parameters = false; /* once is enough */
            report_operand(v, inst, i, RULE_FUNCTION,
                           "%s is a parameter of a naked function, which cannot use its parameters",
                           show_value(v, value));
        }
    }
}

static void check_block(Verifier *v, Body *body) {
    const Module *m = v->m;
    const Inst *first_other = NULL;
    Span insts = body_block(v, v->block)->insts;
    FOR_SPAN (i, insts) {
        const Inst *inst = &m->insts.items[i];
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
        check_operands(v, body, inst);
        if (!inst_is_whole(v, inst))
            continue;
        check_instruction(v, inst);
        if (inst->attachments.count)
            check_attachments(v, inst);
    }
    if (v->has_flow && m->insts.items[insts.first].opcode == OP_PHI)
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
    Body body = {.refuses_parameters = attr_set_has(m, global_attrs(m, function), ATTR_NAKED) &&
                                       !release_allows(v, FEATURE_NAKED_PARAMETER_USE)};
    prefetch_body(m, function);
    v->function = function;
    v->has_flow = !(function->flags & BODY_BROKEN);
    v->tail_convention.is_known = false;
    memset(&v->uses, 0, sizeof v->uses);
    for (uint32_t i = 0; i < function->arguments.count; i++)
        v->uses.swifterror |=
            attr_set_has(m, attr_list_param(m, function->attrs, i), ATTR_SWIFTERROR);
    if (v->has_flow)
        flow_build(&v->flow, m, function);
    for (v->block = 0; v->block < function->blocks.count; v->block++)
        check_block(v, &body);
    map_free(&v->edge_dominates);
    map_free(&v->origins);

    if (v->uses.debug_info || function->attachments.count)
        check_debug_body(v);
    if (v->uses.swifterror)
        check_swifterror_uses(v);
    if (v->has_flow && v->uses.exceptions)
        check_exception_handling(v);
    if (v->has_flow && v->uses.convergence)
        check_convergence(v);
    if (v->has_flow)
        check_body_effects(v);
}
