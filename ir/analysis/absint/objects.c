/* The size, alignment and contents of what a pointer leads to. */
#include "ir/analysis/absint/absint.h"
#include "ir/analysis/parameters.h"

#define NO_OBJECT ((Object){0})

/* Multiplies `*size` by an operand. Returns false if that is unknown, or the product is absurd. */
static bool scale_size(const FunctionAnalysis *fa, const Inst *inst, uint32_t operand,
                       uint64_t *size) {
    AbstractValue count = absint_operand(fa, inst, operand);
    uint64_t width = type_get(fa->m, operand_type(fa->m, inst, operand))->count;
    return count.kind == AV_INTEGER &&
           !__builtin_mul_overflow(*size, av_unsigned(count, width), size) && *size <= INT64_MAX;
}

static Object object_of_type(const Module *m, Value value, TypeId type, Align align) {
    return type_has_fixed_size(m, type) ? (Object){value, type_alloc_size(m, type), align}
                                        : NO_OBJECT;
}

static Object instruction_object(const FunctionAnalysis *fa, const Inst *inst) {
    const Module *m = fa->m;
    Object object = {inst_value(m, inst), 1, 0};
    if (inst->opcode == OP_ALLOCA) {
        uint32_t slot = slots_find(&fa->slots, av_based(object.value));
        if (slot)
            return (Object){object.value, fa->slots.list.items[slot].size, inst->align};
        object = object_of_type(m, object.value, inst->element_type, inst->align);
        return scale_size(fa, inst, 0, &object.size) ? object : NO_OBJECT;
    }
    const LibraryFunction *library =
        opcode_is_call(inst->opcode) ? absint_callee(fa, inst).library : NULL;
    if (!library_is(library, LIBRARY_ALLOCATE))
        return NO_OBJECT;
    for (uint32_t i = 0; library->parameters[i]; i++)
        if (!scale_size(fa, inst, i + 1, &object.size))
            return NO_OBJECT;
    return object;
}

/* With no `align`, code generation gives a variable its type's preferred alignment, and a large
 * one at least 16. */
static Align variable_align(const Module *m, const Global *variable) {
    enum { LARGE_BYTES = 16 };
    if (variable->align)
        return variable->align;
    Align preferred = type_get(m, variable->value_type)->preferred_align;
    bool is_large = type_access_size(m, variable->value_type) > LARGE_BYTES;
    return is_large ? MAX(preferred, align_from_bytes(LARGE_BYTES)) : preferred;
}

static Object variable_object(const FunctionAnalysis *fa, const Global *global) {
    const Module *m = fa->m;
    if (global->kind != GLOBAL_VARIABLE || !program_global(fa->program, global)->is_final)
        return NO_OBJECT;
    Object object =
        object_of_type(m, global_value(m, global), global->value_type, variable_align(m, global));
    /* An empty variable marks a place, such as the start of a section. */
    return object.size ? object : NO_OBJECT;
}

static Object parameter_object(const FunctionAnalysis *fa, Value parameter) {
    const Module *m = fa->m;
    AttrSetId attrs = parameter_attrs(m, fa->function, parameter);
    if (!attr_set_has(m, attrs, ATTR_BYVAL))
        return NO_OBJECT;
    const Attr *align = attr_set_find(m, attrs, ATTR_ALIGN);
    return object_of_type(m, parameter, attr_set_find(m, attrs, ATTR_BYVAL)->type,
                          align_from_bytes(align ? align->number : 0));
}

Object absint_object(const FunctionAnalysis *fa, AbstractValue pointer) {
    if (pointer.kind != AV_BASED)
        return NO_OBJECT;
    switch (value_kind(pointer.base)) {
    case VALUE_INST:
        return instruction_object(fa, value_inst(fa->m, pointer.base));
    case VALUE_GLOBAL:
        return variable_object(fa, value_global(fa->m, pointer.base));
    case VALUE_ARGUMENT:
        return parameter_object(fa, pointer.base);
    default:
        return NO_OBJECT;
    }
}

bool absint_is_in_frame(const FunctionAnalysis *fa, AbstractValue pointer) {
    const Module *m = fa->m;
    if (av_is_based_on(pointer, VALUE_ARGUMENT))
        return attr_set_has(m, parameter_attrs(m, fa->function, pointer.base), ATTR_BYVAL);
    return pointer.kind == AV_BASED && value_is_inst(m, pointer.base, OP_ALLOCA);
}

Text absint_constant_bytes(const FunctionAnalysis *fa, AbstractValue pointer) {
    const Module *m = fa->m;
    const Global *constant = pointer.kind == AV_BASED && av_is_exact(pointer)
                                 ? program_constant(fa->program, pointer.base)
                                 : NULL;
    if (!constant || !constant_is(m, constant->value, CONST_BYTES))
        return (Text){0};
    Text bytes = string_get(m, value_constant(m, constant->value)->bytes);
    return (uint64_t)pointer.number < bytes.size ? text_drop(bytes, (size_t)pointer.number)
                                                 : (Text){0};
}
