/* Lists the preconditions of each instruction. See precondition.h. */
#include "ir/analysis/absint/absint.h"

#include "ir/analysis/parameters.h"
#include "ir/analysis/pointers.h"

/* The result holds until the next precondition is added. */
static Precondition *add_precondition(FunctionAnalysis *fa, const Inst *inst, PreconditionKind kind,
                                      uint32_t operand) {
    vector_push(&fa->preconditions, (Precondition){.av = absint_operand(fa, inst, operand),
                                                   .origin = inst_value(fa->m, inst),
                                                   .operand = operand,
                                                   .kind = (uint8_t)kind,
                                                   .flags = fa->allows_null ? PRE_ALLOWS_NULL : 0,
                                                   .execution = MUST_EXECUTE});
    return &vector_last(&fa->preconditions);
}

static Precondition *require_access(FunctionAnalysis *fa, const Inst *inst, uint32_t operand,
                                    unsigned access, uint64_t size) {
    Precondition *pre = add_precondition(fa, inst, PRE_ACCESS, operand);
    pre->access = (uint8_t)access;
    pre->size = size;
    return pre;
}

/* Whether the value is what the caller left where a parameter points. */
static bool is_load_of_entry_memory(const FunctionAnalysis *fa, AbstractValue av) {
    const Inst *load = value_inst(fa->m, av.base);
    return load && (av.kind == AV_BASED || av.kind == AV_EXTENDED) && load->opcode == OP_LOAD &&
           inst_state(fa, load)->flags & INST_SEES_ENTRY_MEMORY && !(load->flags & FLAG_VOLATILE) &&
           av_is_based_on(absint_operand(fa, load, 0), VALUE_ARGUMENT);
}

static bool may_be_unwritten(AbstractValue av) {
    return av.kind == AV_UNWRITTEN || av.kind == AV_CHOICE;
}

/* Whether an undefined operand could be found: here, or by callers if every call computes it. */
static bool may_find_undefined(const FunctionAnalysis *fa, const Inst *inst) {
    return fa->has_unwritten || inst_state(fa, inst)->execution != MAY_EXECUTE;
}

/* Computing with an unwritten value is a fault in the function that loads it. Callers are not held
 * to it, since optimised code computes ahead of the test that says whether a value is there. */
static inline void require_written(FunctionAnalysis *fa, const Inst *inst, uint32_t operand) {
    if (!fa->has_unwritten)
        return;
    Value value = inst_operand(fa->m, inst, operand);
    if (value_kind(value) == VALUE_INST && may_be_unwritten(absint_value(fa, value)))
        add_precondition(fa, inst, PRE_DEFINED, operand)->flags |= PRE_SPOILS_RESULT;
}

/* Back through a few operations whose result is undefined if their first operand is. */
static AbstractValue source_of(const FunctionAnalysis *fa, AbstractValue av) {
    enum { MOST_STEPS = 4 };
    for (unsigned i = 0; i < MOST_STEPS; i++) {
        const Inst *inst = value_inst(fa->m, av.base);
        if (!inst || (inst->opcode != OP_ICMP && inst->opcode != OP_FCMP &&
                      inst->opcode != OP_ADD && inst->opcode != OP_SUB && inst->opcode != OP_TRUNC))
            break;
        av = absint_operand(fa, inst, 0);
    }
    return av;
}

/* This lists only the values that a rule or a caller could find fault with. */
static void require_defined_source(FunctionAnalysis *fa, const Inst *inst, uint32_t operand) {
    Value value = inst_operand(fa->m, inst, operand);
    if (!value_is_local(value))
        return;
    AbstractValue av = source_of(fa, absint_value(fa, value));
    if (may_be_unwritten(av) || value_kind(av.base) == VALUE_ARGUMENT) {
        add_precondition(fa, inst, PRE_DEFINED, operand)->av = av;
    } else if (is_load_of_entry_memory(fa, av)) {
        const Inst *load = value_inst(fa->m, av.base);
        Precondition *pre = add_precondition(fa, inst, PRE_CONTENTS, operand);
        pre->av = absint_operand(fa, load, 0);
        pre->size = type_access_size(fa->m, load->type);
        pre->origin = av.base;
    }
}

static inline void require_defined(FunctionAnalysis *fa, const Inst *inst, uint32_t operand) {
    if (may_find_undefined(fa, inst))
        require_defined_source(fa, inst, operand);
}

static void preconditions_of_store(FunctionAnalysis *fa, const Inst *store, AbstractValue address) {
    const Module *m = fa->m;
    if (!av_is_based_on(address, VALUE_GLOBAL) || !type_is_pointer(m, operand_type(m, store, 0)))
        return;
    if (av_is_based_on(absint_operand(fa, store, 0), VALUE_ARGUMENT))
        add_precondition(fa, store, PRE_CAPTURED, 0)->other = address.base;
}

/* Whether the bytes lie inside a live alloca, and are aligned as the instruction claims. */
static bool is_valid_stack_access(const FunctionAnalysis *fa, const Inst *inst,
                                  AbstractValue address, uint64_t size) {
    uint32_t slot = slots_find(&fa->slots, address);
    if (!slot)
        return false;
    const Inst *alloca = value_inst(fa->m, address.base);
    uint64_t offset = (uint64_t)address.number, room = fa->slots.list.items[slot].size;
    return alloca->opcode == OP_ALLOCA && size <= room && offset <= room - size &&
           inst->align <= alloca->align && !(offset & (align_bytes(inst->align) - 1)) &&
           !slots_is_dead(&fa->slots, inst_state(fa, inst)->before, slot);
}

/* Whether the access is to no known object, cannot follow a free, and does not concern callers. */
static bool is_opaque_access(const FunctionAnalysis *fa, const Inst *inst, AbstractValue address) {
    if (address.kind != AV_BASED || fa->slots.spare_records)
        return false;
    return value_is_inst(fa->m, address.base, OP_LOAD) ||
           (inst->opcode == OP_LOAD && value_kind(address.base) == VALUE_ARGUMENT &&
            inst_state(fa, inst)->execution == MAY_EXECUTE && !absint_is_in_frame(fa, address));
}

static void preconditions_of_access(FunctionAnalysis *fa, const Inst *inst, bool restricts_memory) {
    const Module *m = fa->m;
    Access access = inst_access(m, inst);
    AbstractValue address = absint_operand(fa, inst, access.address);
    uint64_t size = type_access_size(m, access.type);
    if ((!size && type_has_fixed_size(m, access.type)) ||
        is_valid_stack_access(fa, inst, address, size))
        return;
    if (!restricts_memory && is_opaque_access(fa, inst, address)) {
        require_defined(fa, inst, access.address);
        return;
    }
    Precondition *pre = require_access(fa, inst, access.address, access.access, size);
    pre->align = inst->align;
    if (inst->flags & FLAG_VOLATILE)
        pre->flags |= PRE_ALLOWS_NULL;
    if (inst->opcode == OP_LOAD && !absint_is_used(fa, inst))
        pre->flags |= PRE_UNOBSERVED;
    if (inst->opcode == OP_STORE)
        preconditions_of_store(fa, inst, address);
    require_defined(fa, inst, access.address);
}

static void require_below(FunctionAnalysis *fa, const Inst *inst, PreconditionKind kind,
                          uint32_t operand, uint64_t limit) {
    Precondition *pre = add_precondition(fa, inst, kind, operand);
    pre->size = limit;
    pre->flags |= PRE_SPOILS_RESULT;
}

static void require_lane(FunctionAnalysis *fa, const Inst *inst) {
    const Type *vector = type_get(fa->m, operand_type(fa->m, inst, 0));
    if (!(vector->flags & TYPE_SCALABLE))
        require_below(fa, inst, PRE_LANE, inst->operands.count - 1, vector->count);
}

/* Calls */

static Align argument_align(const Module *m, const Inst *call, uint32_t operand) {
    const Attr *align = attr_set_find(m, argument_attrs(m, call, operand - 1), ATTR_ALIGN);
    return align_from_bytes(align ? align->number : 0);
}

uint64_t absint_least_length(const FunctionAnalysis *fa, const Inst *call) {
    Alternatives lengths = absint_alternatives(fa, absint_operand(fa, call, TRANSFER_LENGTH));
    uint64_t width = type_get(fa->m, operand_type(fa->m, call, TRANSFER_LENGTH))->count;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < lengths.count; i++) {
        AbstractValue length = lengths.items[i];
        least = MIN(least, length.kind == AV_INTEGER ? av_unsigned(length, width) : 0);
    }
    return least;
}

/* The precondition is about the source, as if the destination were at offset 0 of its parameter. */
static void require_disjoint(FunctionAnalysis *fa, const Inst *call, uint64_t size) {
    AbstractValue destination = absint_operand(fa, call, TRANSFER_DESTINATION);
    AbstractValue source = absint_operand(fa, call, TRANSFER_SOURCE);
    if (!av_is_based_on(destination, VALUE_ARGUMENT) || !av_is_based_on(source, VALUE_ARGUMENT) ||
        source.base.id == destination.base.id)
        return;
    Precondition *pre = add_precondition(fa, call, PRE_DISJOINT, TRANSFER_SOURCE);
    pre->av = av_add_offset(source, -(uint64_t)destination.number, destination.known_bits);
    pre->other = destination.base;
    pre->size = size;
}

static void preconditions_of_transfer(FunctionAnalysis *fa, const Inst *call, Callee callee) {
    const Module *m = fa->m;
    uint64_t size = absint_least_length(fa, call);
    bool is_volatile = callee.intrinsic && call->operands.count > TRANSFER_VOLATILE &&
                       !constant_is_zero(m, inst_operand(m, call, TRANSFER_VOLATILE));
    uint32_t last =
        callee_transfer(callee) == TRANSFER_FILL ? TRANSFER_DESTINATION : TRANSFER_SOURCE;
    require_defined(fa, call, TRANSFER_LENGTH);
    if (size && callee_transfer(callee) == TRANSFER_COPY)
        require_disjoint(fa, call, size);
    for (uint32_t i = TRANSFER_DESTINATION; size && i <= last; i++) {
        Precondition *pre =
            require_access(fa, call, i, i == TRANSFER_SOURCE ? ACCESS_READ : ACCESS_WRITE, size);
        pre->align = argument_align(m, call, i);
        if (is_volatile)
            pre->flags |= PRE_ALLOWS_NULL;
        require_defined(fa, call, i);
    }
}

unsigned absint_library_access(const FunctionAnalysis *fa, const Inst *call,
                               const LibraryFunction *library, uint32_t index) {
    char letter = library->parameters[index];
    if (!type_is_pointer(fa->m, operand_type(fa->m, call, index + 1)))
        return ACCESS_NONE;
    if (letter == PARAM_STRING || letter == PARAM_FORMAT)
        return ACCESS_READ;
    if (letter == PARAM_WRITTEN)
        return ACCESS_WRITE;
    const char *length = strchr(library->parameters + index, PARAM_INTEGER);
    if (!length || (letter != PARAM_READ && letter != PARAM_MAYBE_WRITTEN))
        return ACCESS_NONE;
    AbstractValue count = absint_operand(fa, call, (uint32_t)(length - library->parameters) + 1);
    if (count.kind != AV_INTEGER || !count.number)
        return ACCESS_NONE;
    return letter == PARAM_READ ? ACCESS_READ : ACCESS_WRITE;
}

static void preconditions_of_library(FunctionAnalysis *fa, const Inst *call,
                                     const LibraryFunction *library) {
    bool uses_stream = false;
    for (uint32_t i = 0; library->parameters[i]; i++) {
        char letter = library->parameters[i];
        unsigned access = absint_library_access(fa, call, library, i);
        if (access)
            require_access(fa, call, i + 1, access, 1);
        if (letter == PARAM_STRING || letter == PARAM_FORMAT)
            add_precondition(fa, call, PRE_STRING, i + 1);
        else
            uses_stream |= type_is_pointer(fa->m, operand_type(fa->m, call, i + 1));
    }
    if (library->role == LIBRARY_FREE || library->role == LIBRARY_REALLOCATE) {
        add_precondition(fa, call, PRE_FREEABLE, 1);
        if (absint_operand(fa, call, 1).kind != AV_NULL)
            require_access(fa, call, 1, ACCESS_WRITE, 0)->flags |= PRE_EFFECT_ONLY;
    }
    if (library_changes_state(library)) {
        Precondition *pre = add_precondition(fa, call, PRE_CHANGES_STATE, 0);
        pre->av = UNKNOWN_VALUE;
        pre->access = ACCESS_WRITE;
        pre->flags = uses_stream ? PRE_USES_STREAM : 0;
    }
}

/* Only callers need this. In the function itself, the rule reads the attributes. */
static void require_nonnull(FunctionAnalysis *fa, const Inst *call, uint32_t operand) {
    AbstractValue av = absint_operand(fa, call, operand);
    if (av_is_based_on(av, VALUE_ARGUMENT) && av_equal(av, av_based(av.base)))
        add_precondition(fa, call, PRE_NONNULL, operand);
}

static bool either_has(const Module *m, AttrSetId a, AttrSetId b, AttrKind kind) {
    return attr_set_has(m, a, kind) || attr_set_has(m, b, kind);
}

static void preconditions_of_arguments(FunctionAnalysis *fa, const Inst *call, Callee callee) {
    const Module *m = fa->m;
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++) {
        AttrSetId own = argument_attrs(m, call, i);
        AttrSetId declared = callee.function ? attr_list_param(m, callee.function->attrs, i) : own;
        bool is_noundef = either_has(m, own, declared, ATTR_NOUNDEF);
        if (callee.library || is_noundef)
            require_defined(fa, call, i + 1);
        if (is_noundef && either_has(m, own, declared, ATTR_NONNULL))
            require_nonnull(fa, call, i + 1);
        uint64_t copied = attr_set_has(m, own, ATTR_BYVAL)
                              ? type_access_size(m, attr_set_find(m, own, ATTR_BYVAL)->type)
                              : 0;
        if (copied)
            require_access(fa, call, i + 1, ACCESS_READ, copied)->flags |= PRE_UNOBSERVED;
    }
}

static void preconditions_of_callee(FunctionAnalysis *fa, const Inst *call, Callee callee) {
    for (uint32_t i = 0; i < callee.summary->precondition_count; i++) {
        if (callee.summary->preconditions[i].kind == PRE_DEFINED && !may_find_undefined(fa, call))
            continue;
        Precondition pre = callee.summary->preconditions[i];
        bool is_parameter = value_kind(pre.av.base) == VALUE_ARGUMENT;
        pre.operand = is_parameter ? parameter_index(callee.function, pre.av.base) + 1 : 0;
        pre.av = absint_translate(fa, call, callee.function, pre.av);
        if (!is_parameter)
            pre.flags |= PRE_EFFECT_ONLY;
        vector_push(&fa->preconditions, pre);
    }
}

static void preconditions_of_call(FunctionAnalysis *fa, const Inst *call) {
    const Module *m = fa->m;
    Callee callee = absint_callee(fa, call);
    if (!call_target(m, call)) {
        add_precondition(fa, call, PRE_CALLABLE, 0);
        require_defined(fa, call, 0);
    }
    if (callee_transfer(callee) && call->operands.count > TRANSFER_LENGTH) {
        preconditions_of_transfer(fa, call, callee);
        return;
    }
    preconditions_of_arguments(fa, call, callee);
    if (callee.library)
        preconditions_of_library(fa, call, callee.library);
    if (callee.summary)
        preconditions_of_callee(fa, call, callee);
}

static bool result_matters(const FunctionAnalysis *fa) {
    const Module *m = fa->m;
    return attr_set_has(m, attr_list_get(m, fa->function->attrs)->result, ATTR_NOUNDEF) ||
           text_is(name_text(m, fa->function->name), "main");
}

/* The bitwise operations are not among those for which a value matters: front ends use them to set
 * one bit field in a word whose other bits are not written yet. */
static void preconditions_of_arithmetic(FunctionAnalysis *fa, const Inst *inst) {
    const Module *m = fa->m;
    switch (inst->opcode) {
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM:
        add_precondition(fa, inst, PRE_DIVISOR, 1);
        require_written(fa, inst, 0);
        require_defined(fa, inst, 1);
        break;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        require_below(fa, inst, PRE_SHIFT, 1, type_get(m, type_scalar(m, inst->type))->count);
        require_written(fa, inst, 1);
        break;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        break;
    default:
        require_written(fa, inst, 0);
        require_written(fa, inst, 1);
    }
}

void absint_preconditions(FunctionAnalysis *fa, const Inst *inst, bool restricts_memory) {
    fa->preconditions.count = 0;
    switch (inst->opcode) {
    case OP_LOAD:
    case OP_STORE:
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
        preconditions_of_access(fa, inst, restricts_memory);
        break;
    case OP_CALL:
    case OP_INVOKE:
        preconditions_of_call(fa, inst);
        break;
    case OP_RET:
        if (inst->operands.count && result_matters(fa))
            require_defined(fa, inst, 0);
        break;
    case OP_BR:
    case OP_SWITCH:
    case OP_INDIRECTBR:
    case OP_ALLOCA:
        require_defined(fa, inst, 0);
        break;
    case OP_SELECT:
        require_written(fa, inst, 0);
        break;
    case OP_GETELEMENTPTR:
        for (uint32_t i = 1; fa->has_unwritten && i < inst->operands.count; i++)
            require_written(fa, inst, i);
        break;
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
        require_lane(fa, inst);
        break;
    default:
        if (opcode_table[inst->opcode].syntax == SYNTAX_BINARY ||
            opcode_table[inst->opcode].syntax == SYNTAX_COMPARE)
            preconditions_of_arithmetic(fa, inst);
    }
}
