/* The operand types of each instruction, apart from calls, atomics and exception handling. */
#include "ir/operation.h"
#include "verify/checks.h"

static void check_ret(Verifier *v, const Inst *ret) {
    const Module *m = v->m;
    TypeId wanted = type_get(m, v->function->value_type)->element;
    TypeId found = ret->operands.count ? operand_type(m, ret, 0) : TYPE_OF(TYPE_VOID);
    if (found.id == wanted.id)
        return;
    Diagnostic *finding =
        report(v, ret->operands.count ? inst_operand_loc(m, ret, 0) : ret->loc, RULE_TYPE_MISMATCH,
               "this returns %s, but %s returns %s", show_type(v, found),
               show_global(v, v->function), show_type(v, wanted));
    diagnostic_note(finding, v->function->loc, "%s is defined here", show_global(v, v->function));
}

static void check_switch(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    TypeId type = operand_type(m, inst, 0);
    if (!type_is_integer(m, type)) {
        report_operand_type(v, inst, 0, "condition", "an integer");
        return;
    }
    Map seen = {0};
    for (uint32_t i = 1; i < inst->operands.count / 2; i++) {
        Value value = inst_operand(m, inst, i);
        uint32_t *earlier = map_at(&seen, value.id);
        if (value_type(m, value).id != type.id)
            report_operand_type(v, inst, i, "case", show_type(v, type));
        else if (!constant_is_integer(m, value))
            report_operand(v, inst, i, RULE_TERMINATOR, "the case %s is not an integer literal",
                           show_value(v, value));
        else if (*earlier)
            diagnostic_note(report_operand(v, inst, i, RULE_TERMINATOR,
                                           "this switch has the case %s twice",
                                           show_value(v, value)),
                            inst_operand_loc(m, inst, *earlier), "the first is here");
        else
            *earlier = i;
    }
    map_free(&seen);
}

static void check_logical_pointers(Verifier *v, const Inst *inst) {
    if (v->survey->forbids_physical_pointers)
        report_inst(v, inst, RULE_INSTRUCTION,
                    "the module flag \"require-logical-pointer\" forbids %s", show_opcode(inst));
}

static void check_alloca(Verifier *v, const Inst *inst) {
    enum { AMDGPU_PRIVATE_SPACE = 5 };
    const Module *m = v->m;
    TypeId type = inst->element_type;
    Value count = inst_operand(m, inst, 0);
    check_logical_pointers(v, inst);
    if (!type_has_trait(m, type, TRAIT_SIZED) || type_has_trait(m, type, TRAIT_NOT_LOCAL))
        report_inst(v, inst, RULE_INVALID_TYPE, "alloca cannot make room for %s, which %s",
                    show_type(v, type),
                    type_has_trait(m, type, TRAIT_SIZED) ? "cannot be on the stack"
                                                         : "has no size");
    if (!type_is_integer(m, value_type(m, count)))
        report_operand_type(v, inst, 0, "count", "an integer");
    if (inst->flags & FLAG_SWIFTERROR) {
        v->uses.swifterror = true;
        if (!type_is_pointer(m, type) || !constant_is_integer(m, count) ||
            constant_unsigned(m, count) != 1)
            report_inst(v, inst, RULE_INSTRUCTION,
                        "a swifterror alloca must hold exactly one pointer");
    }
    if (type_get(m, inst->type)->count != AMDGPU_PRIVATE_SPACE &&
        (target_is(m, "amdgcn") || target_is(m, "r600")))
        diagnostic_help(report_inst(v, inst, RULE_INSTRUCTION,
                                    "this alloca is not in address space 5, as AMD GPUs need"),
                        "add ', addrspace(5)'");
}

static void check_access(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    uint32_t address = inst->opcode == OP_STORE;
    TypeId type = address ? operand_type(m, inst, 0) : inst->type;
    if (!type_is_pointer(m, operand_type(m, inst, address)))
        report_operand_type(v, inst, address, "address", "a pointer");
    else if (!type_has_trait(m, type, TRAIT_SIZED))
        report_inst(v, inst, RULE_INVALID_TYPE, "this %s is of type %s, which has no size",
                    show_opcode(inst), show_type(v, type));
    else if (inst->flags & FLAG_ATOMIC)
        check_atomic(v, inst);
    if (inst->operands.count > address + 1)
        check_provenance_operand(v, inst, address);
}

static void check_vector_steps(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    TypeId type = inst->element_type;
    for (uint32_t i = 2; i < inst->operands.count && type.id; i++) {
        const Type *outer = type_get(m, type);
        Value index = inst_operand(m, inst, i);
        if (outer->kind == TYPE_VECTOR && type_get(m, outer->element)->size_bits % 8)
            report_operand(v, inst, i, RULE_INSTRUCTION,
                           "this index goes into %s, whose lanes are not whole bytes",
                           show_type(v, type));
        type = outer->kind != TYPE_STRUCT ? outer->element
               : constant_is_integer(m, index)
                   ? type_member_at(m, type, constant_unsigned(m, index))
                   : NO_TYPE;
    }
}

static void check_getelementptr(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    TypeId type = inst->element_type;
    check_logical_pointers(v, inst);
    if (!type_has_trait(m, type, TRAIT_SIZED))
        report_inst(v, inst, RULE_INVALID_TYPE,
                    "getelementptr cannot step over %s, which has no size", show_type(v, type));
    else if (type_kind(m, type) == TYPE_STRUCT && type_has_trait(m, type, TRAIT_HOLDS_SCALABLE))
        report_inst(v, inst, RULE_INVALID_TYPE,
                    "getelementptr cannot step over %s, a struct with a scalable member",
                    show_type(v, type));
    else if (follows_llvm_23(v))
        check_vector_steps(v, inst);
}

static void check_fast_math(Verifier *v, const Inst *inst) {
    if (!type_holds_floats(v->m, inst->type))
        diagnostic_help(
            report_inst(v, inst, RULE_INSTRUCTION,
                        "this %s has fast-math flags, but gives %s, which is not floating-point",
                        show_opcode(inst), show_type(v, inst->type)),
            "remove the flags");
    else if (type_kind(v->m, inst->type) == TYPE_STRUCT)
        require_feature_of(v, FEATURE_AGGREGATE_FAST_MATH, inst);
}

static void check_operation(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    Operation operation = {inst->opcode,
                           m->operands.items + inst->operands.first,
                           m->operand_locs.items + inst->operands.first,
                           inst->operands.count,
                           inst->type,
                           NO_TYPE,
                           inst->loc};
    operation_check(m, &operation, &v->diagnostics);
}

void check_instruction(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    if (inst->flags & FLAG_FAST &&
        (inst->opcode == OP_PHI || inst->opcode == OP_SELECT || inst->opcode == OP_CALL))
        check_fast_math(v, inst);
    switch (inst->opcode) {
    case OP_RET:
        check_ret(v, inst);
        break;
    case OP_BR:
        if (inst->operands.count > 1 && operand_type(m, inst, 0).id != ID_I1)
            diagnostic_help(report_operand_type(v, inst, 0, "condition", "i1"),
                            "compare it first, as with 'icmp ne'");
        break;
    case OP_SWITCH:
        check_switch(v, inst);
        break;
    case OP_INDIRECTBR:
        if (!type_is_pointer(m, operand_type(m, inst, 0)))
            report_operand_type(v, inst, 0, "address", "a pointer");
        break;
    case OP_INVOKE:
    case OP_CALL:
    case OP_CALLBR:
        v->uses.exceptions |= inst->opcode == OP_INVOKE;
        check_call(v, inst);
        break;
    case OP_ALLOCA:
        check_alloca(v, inst);
        break;
    case OP_LOAD:
    case OP_STORE:
        check_access(v, inst);
        break;
    case OP_FENCE:
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
        check_atomic(v, inst);
        break;
    case OP_GETELEMENTPTR:
        check_getelementptr(v, inst);
        break;
    case OP_PHI:
        if (type_has_trait(m, inst->type, TRAIT_TOKEN_LIKE) || inst->type.id == TYPE_METADATA)
            report_inst(v, inst, RULE_PHI, "a phi cannot have type %s", show_type(v, inst->type));
        break;
    case OP_RESUME:
    case OP_CATCHSWITCH:
    case OP_CATCHRET:
    case OP_CLEANUPRET:
    case OP_LANDINGPAD:
    case OP_CATCHPAD:
    case OP_CLEANUPPAD:
        v->uses.exceptions = true;
        break;
    default:
        if (opcode_table[inst->opcode].syntax != SYNTAX_OWN)
            check_operation(v, inst);
    }
}
