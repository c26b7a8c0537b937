/* The size, alignment and contents of what a pointer leads to. */
#include "ir/analysis/parameters.h"
#include "ir/analysis/trace/trace.h"

#include <sys/param.h>

#define NO_OBJECT ((Object){0})

/* Multiplies `*size` by an operand. Returns false if that is unknown, or the product is absurd. */
static bool scale_size(const Trace *trace, const Inst *inst, uint32_t operand, uint64_t *size) {
    Fact count = trace_operand(trace, inst, operand);
    uint64_t width = type_get(trace->m, operand_type(trace->m, inst, operand))->count;
    return count.kind == FACT_INTEGER &&
           !__builtin_mul_overflow(*size, fact_unsigned(count, width), size) && *size <= INT64_MAX;
}

static Object object_of_type(const Module *m, Value value, TypeId type, Align align) {
    return type_has_fixed_size(m, type) ? (Object){value, type_alloc_size(m, type), align}
                                        : NO_OBJECT;
}

static Object instruction_object(const Trace *trace, const Inst *inst) {
    const Module *m = trace->m;
    Object object = {inst_value(m, inst), 1, 0};
    if (inst->opcode == OP_ALLOCA) {
        object = object_of_type(m, object.value, inst->element_type, inst->align);
        return scale_size(trace, inst, 0, &object.size) ? object : NO_OBJECT;
    }
    const LibraryFunction *library =
        opcode_is_call(inst->opcode) ? trace_callee(trace, inst).library : NULL;
    if (!library_is(library, LIBRARY_ALLOCATE))
        return NO_OBJECT;
    for (uint32_t i = 0; library->parameters[i]; i++)
        if (!scale_size(trace, inst, i + 1, &object.size))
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

static Object variable_object(const Trace *trace, const Global *global) {
    const Module *m = trace->m;
    if (global->kind != GLOBAL_VARIABLE || !program_global(trace->program, global)->is_final)
        return NO_OBJECT;
    Object object =
        object_of_type(m, global_value(m, global), global->value_type, variable_align(m, global));
    /* An empty variable marks a place, such as the start of a section. */
    return object.size ? object : NO_OBJECT;
}

static Object parameter_object(const Trace *trace, Value parameter) {
    const Module *m = trace->m;
    AttrSetId attrs = parameter_attrs(m, trace->function, parameter);
    if (!attr_set_has(m, attrs, ATTR_BYVAL))
        return NO_OBJECT;
    const Attr *align = attr_set_find(m, attrs, ATTR_ALIGN);
    return object_of_type(m, parameter, attr_set_find(m, attrs, ATTR_BYVAL)->type,
                          align_from_bytes(align ? align->number : 0));
}

Object trace_object(const Trace *trace, Fact pointer) {
    if (pointer.kind != FACT_BASED)
        return NO_OBJECT;
    switch (value_kind(pointer.base)) {
    case VALUE_INST:
        return instruction_object(trace, value_inst(trace->m, pointer.base));
    case VALUE_GLOBAL:
        return variable_object(trace, value_global(trace->m, pointer.base));
    case VALUE_ARGUMENT:
        return parameter_object(trace, pointer.base);
    default:
        return NO_OBJECT;
    }
}

bool trace_is_in_frame(const Trace *trace, Fact pointer) {
    const Module *m = trace->m;
    if (fact_rests_on(pointer, VALUE_ARGUMENT))
        return attr_set_has(m, parameter_attrs(m, trace->function, pointer.base), ATTR_BYVAL);
    return pointer.kind == FACT_BASED && value_is_inst(m, pointer.base, OP_ALLOCA);
}

Text trace_constant_bytes(const Trace *trace, Fact pointer) {
    const Module *m = trace->m;
    const Global *constant = pointer.kind == FACT_BASED && fact_is_exact(pointer)
                                 ? program_constant(trace->program, pointer.base)
                                 : NULL;
    if (!constant || !constant_is(m, constant->value, CONST_BYTES))
        return (Text){0};
    Text bytes = string_get(m, value_constant(m, constant->value)->bytes);
    return (uint64_t)pointer.number < bytes.size ? text_drop(bytes, (size_t)pointer.number)
                                                 : (Text){0};
}
