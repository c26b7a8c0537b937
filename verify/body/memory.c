/* alloca, load, store and getelementptr:
 * - the type that they reach has a size, and the address is a pointer, to that type if it is typed;
 * - an alloca's type may be on the stack, and it is in the address space that the target needs;
 * - a swifterror alloca holds one pointer, which is only loaded, stored and passed on;
 * - getelementptr steps neither over a scalable struct nor between lanes within a byte. */
#include "verify/attributes/attributes.h"
#include "verify/body/body.h"

#include <limits.h>

static void check_logical_pointers(Verifier *v, const Inst *inst) {
    if (v->module_info->forbids_physical_pointers &&
        release_allows(v, FEATURE_LOGICAL_POINTER_FLAG))
        report_inst(v, inst, RULE_INSTRUCTION,
                    "the module flag \"require-logical-pointer\" forbids %s", show_opcode(inst));
}

static void check_amdgpu_alloca(Verifier *v, const Inst *inst) {
    uint64_t space = type_get(v->m, inst->type)->count;
    bool is_static = !v->block && constant_is_integer(v->m, inst_operand(v->m, inst, 0)) &&
                     !(inst->flags & FLAG_INALLOCA);
    if (space == AMDGPU_PRIVATE_SPACE || release_allows(v, FEATURE_AMDGPU_ALLOCA_ANYWHERE))
        return;
    if (space == AMDGPU_REGISTER_SPACE && is_static)
        require_feature_of(v, FEATURE_AMDGPU_REGISTER_ALLOCA, inst);
    else
        diagnostic_help(report_inst(v, inst, RULE_INSTRUCTION,
                                    "this alloca is not in address space 5, as AMD GPUs need"),
                        "add ', addrspace(5)'");
}

void check_alloca(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    TypeId type = inst->element_type;
    Value count = inst_operand(m, inst, 0);
    check_logical_pointers(v, inst);
    if (!type_has_trait(m, type, TRAIT_SIZED) || type_has_trait(m, type, TRAIT_NOT_LOCAL))
        report_inst(v, inst, RULE_INVALID_TYPE, "cannot allocate %s, which %s", show_type(v, type),
                    type_has_trait(m, type, TRAIT_SIZED) ? "cannot be on the stack"
                                                         : "has no size");
    if (!type_is_integer(m, value_type(m, count)))
        report_operand_type(v, inst, 0, "count", "an integer");
    if (inst->flags & FLAG_SWIFTERROR) {
        v->uses.swifterror = true;
        if ((!type_is_pointer(m, type) || !constant_is_integer(m, count) ||
             constant_unsigned(m, count) != 1) &&
            !release_allows(v, FEATURE_ANY_SWIFTERROR_ALLOCA))
            report_at(v, range_word(inst->loc, "swifterror"), RULE_INSTRUCTION,
                      "a swifterror alloca must hold exactly one pointer");
    }
    if (m->has_typed_pointers && module_knows_layout(m) &&
        type_address_space(m, inst->type) != m->layout.alloca_space)
        require_feature_of(v, FEATURE_ALLOCA_IN_ANY_SPACE, inst);
    if (v->module_info->is_for_amd_gpu)
        check_amdgpu_alloca(v, inst);
}

static void report_address(Verifier *v, const Inst *inst, uint32_t address) {
    Diagnostic *diagnostic = report_operand_type(v, inst, address, "address", "a pointer");
    if (inst->opcode == OP_STORE && type_is_pointer(v->m, operand_type(v->m, inst, 0)))
        diagnostic_help(diagnostic, "the value comes first, and then the address");
    else
        diagnostic_help(diagnostic,
                        "only memory has an address; allocate a variable with 'alloca'");
}

void check_access(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    uint32_t address = access_address(inst);
    TypeId type = inst->opcode == OP_STORE ? operand_type(m, inst, 0) : inst->type;
    if (!type_is_pointer(m, operand_type(m, inst, address)))
        report_address(v, inst, address);
    else if (m->has_typed_pointers && !check_operand_pointee(v, inst, address, type))
        return;
    else if (!type_has_trait(m, type, TRAIT_SIZED))
        report_inst(v, inst, RULE_INVALID_TYPE, "this %s is of type %s, which has no size",
                    show_opcode(inst), show_type(v, type));
    else if (inst->flags & FLAG_ATOMIC)
        check_atomic(v, inst);
    else if (inst->flags & FLAG_ELEMENTWISE)
        report_at(v, range_word(inst->loc, "elementwise"), RULE_ATOMIC,
                  "this %s is elementwise, but not atomic", show_opcode(inst));
    if (inst->operands.count > address + 1)
        check_provenance_operand(v, inst, address);
}

/* None if the index selects nothing, which the parser reports. */
static TypeId type_after_index(const Module *m, TypeId outer, Value index) {
    if (type_kind(m, outer) != TYPE_STRUCT)
        return type_get(m, outer)->element;
    if (constant_is(m, index, CONST_SPLAT))
        index = constant_operand(m, value_constant(m, index), 0);
    if (constant_is_zero(m, index))
        return type_member_at(m, outer, 0);
    return constant_is_integer(m, index) ? type_member_at(m, outer, constant_unsigned(m, index))
                                         : NO_TYPE;
}

static void check_vector_steps(Verifier *v, const Inst *inst) {
    enum { FIRST_INNER_INDEX = 2 }; /* after the base, and the index that steps over it */
    const Module *m = v->m;
    TypeId type = inst->element_type;
    for (uint32_t i = FIRST_INNER_INDEX; i < inst->operands.count && type.id; i++) {
        const Type *outer = type_get(m, type);
        if (outer->kind == TYPE_VECTOR && type_get(m, outer->element)->size_bits % CHAR_BIT)
            report_operand(v, inst, i, RULE_INSTRUCTION,
                           "this index goes into %s, whose lanes are not whole bytes",
                           show_type(v, type));
        type = type_after_index(m, type, inst_operand(m, inst, i));
    }
}

void check_getelementptr(Verifier *v, const Inst *inst) {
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
    else if (v->module_info->refuses_packed_lanes &&
             !release_allows(v, FEATURE_GEP_INTO_PACKED_LANES))
        check_vector_steps(v, inst);
}

bool value_is_swifterror(const Verifier *v, Value value) {
    const Module *m = v->m;
    if (value_kind(value) == VALUE_ARGUMENT) {
        uint32_t index = value_index(value) - v->function->arguments.first;
        return attr_set_has(m, attr_list_param(m, v->function->attrs, index), ATTR_SWIFTERROR);
    }
    return value_is_inst(m, value, OP_ALLOCA) && value_inst(m, value)->flags & FLAG_SWIFTERROR;
}

static bool takes_swifterror(const Module *m, const Inst *inst, uint32_t operand) {
    switch (inst->opcode) {
    case OP_LOAD:
        return true;
    case OP_STORE: /* LLVM lets it be stored into itself */
        return inst_operand(m, inst, operand).id == inst_operand(m, inst, access_address(inst)).id;
    case OP_CALL:
    case OP_INVOKE:
        if (operand == CALLEE_OPERAND || operand > inst_call(m, inst)->argument_count)
            return true;
        return call_param_attr(m, inst, operand - 1, ATTR_SWIFTERROR);
    default:
        return opcode_is_record(inst->opcode);
    }
}

void check_swifterror_uses(Verifier *v) {
    const Module *m = v->m;
    FOR_SPAN (at, v->function->insts) {
        const Inst *inst = &m->insts.items[at];
        if (!inst_is_whole(v, inst))
            continue;
        for (uint32_t i = 0; i < inst->operands.count; i++)
            if (value_is_swifterror(v, inst_operand(m, inst, i)) && !takes_swifterror(m, inst, i))
                report_operand(v, inst, i, RULE_INSTRUCTION,
                               "%s is a swifterror value: it can only be loaded from, stored to, "
                               "or passed as 'swifterror'",
                               show_value(v, inst_operand(m, inst, i)));
    }
}
