/* Lists what each instruction demands of its operands. See demand.h. */
#include "ir/analysis/parameters.h"
#include "ir/analysis/trace/trace.h"

#include <sys/param.h>

/* The result holds until the next demand is added. */
static Demand *add_demand(Trace *trace, const Inst *inst, DemandKind kind, uint32_t operand) {
    vector_push(&trace->demands, (Demand){.fact = trace_operand(trace, inst, operand),
                                          .origin = inst_value(trace->m, inst),
                                          .operand = operand,
                                          .kind = (uint8_t)kind,
                                          .flags = trace->allows_null ? DEMAND_ALLOWS_NULL : 0,
                                          .certainty = CERTAINTY_SURE});
    return &vector_last(&trace->demands);
}

static Demand *demand_access(Trace *trace, const Inst *inst, uint32_t operand, unsigned access,
                             uint64_t size) {
    Demand *demand = add_demand(trace, inst, DEMAND_ACCESS, operand);
    demand->access = (uint8_t)access;
    demand->size = size;
    return demand;
}

/* Whether the value is what the caller left where a parameter points. */
static bool is_pristine_load(const Trace *trace, Fact fact) {
    const Inst *load = value_inst(trace->m, fact.base);
    return load && (fact.kind == FACT_BASED || fact.kind == FACT_EXTENDED) &&
           load->opcode == OP_LOAD && trace_step(trace, load)->flags & STEP_IS_PRISTINE &&
           !(load->flags & FLAG_VOLATILE) &&
           fact_rests_on(trace_operand(trace, load, 0), VALUE_ARGUMENT);
}

static bool may_be_unwritten(Fact fact) {
    return fact.kind == FACT_UNWRITTEN || fact.kind == FACT_CHOICE;
}

/* Computing with an unwritten value is a mistake where the load is in sight. It is no demand on
 * callers, since optimised code computes ahead of the test that says whether a value is there. */
static void demand_written(Trace *trace, const Inst *inst, uint32_t operand) {
    Value value = inst_operand(trace->m, inst, operand);
    if (value_kind(value) == VALUE_INST && may_be_unwritten(trace_fact(trace, value)))
        add_demand(trace, inst, DEMAND_DEFINED, operand);
}

/* Back through a few operations whose result is undefined if their first operand is. */
static Fact source_of(const Trace *trace, Fact fact) {
    enum { MOST_STEPS = 4 };
    for (unsigned i = 0; i < MOST_STEPS; i++) {
        const Inst *inst = value_inst(trace->m, fact.base);
        if (!inst || (inst->opcode != OP_ICMP && inst->opcode != OP_FCMP &&
                      inst->opcode != OP_ADD && inst->opcode != OP_SUB && inst->opcode != OP_TRUNC))
            break;
        fact = trace_operand(trace, inst, 0);
    }
    return fact;
}

/* Only the facts that a rule or a caller can do anything with are listed. */
static void demand_defined(Trace *trace, const Inst *inst, uint32_t operand) {
    Value value = inst_operand(trace->m, inst, operand);
    if (!value_is_local(value))
        return;
    Fact fact = source_of(trace, trace_fact(trace, value));
    if (may_be_unwritten(fact) || value_kind(fact.base) == VALUE_ARGUMENT) {
        add_demand(trace, inst, DEMAND_DEFINED, operand)->fact = fact;
    } else if (is_pristine_load(trace, fact)) {
        const Inst *load = value_inst(trace->m, fact.base);
        Demand *demand = add_demand(trace, inst, DEMAND_CONTENTS, operand);
        demand->fact = trace_operand(trace, load, 0);
        demand->size = type_access_size(trace->m, load->type);
        demand->origin = fact.base;
    }
}

static void demands_of_store(Trace *trace, const Inst *store, Fact address) {
    const Module *m = trace->m;
    if (!fact_rests_on(address, VALUE_GLOBAL) || !type_is_pointer(m, operand_type(m, store, 0)))
        return;
    if (fact_rests_on(trace_operand(trace, store, 0), VALUE_ARGUMENT))
        add_demand(trace, store, DEMAND_KEPT, 0)->other = address.base;
}

static void demands_of_access(Trace *trace, const Inst *inst) {
    const Module *m = trace->m;
    Access access = inst_access(m, inst);
    uint64_t size = type_access_size(m, access.type);
    if (!size && type_has_fixed_size(m, access.type))
        return;
    Demand *demand = demand_access(trace, inst, access.address, access.access, size);
    demand->align = inst->align;
    if (inst->flags & FLAG_VOLATILE)
        demand->flags |= DEMAND_ALLOWS_NULL;
    if (inst->opcode == OP_LOAD && !(trace_step(trace, inst)->flags & STEP_IS_USED))
        demand->flags |= DEMAND_UNOBSERVED;
    if (inst->opcode == OP_STORE)
        demands_of_store(trace, inst, demand->fact);
    demand_defined(trace, inst, access.address);
}

static void demand_below(Trace *trace, const Inst *inst, DemandKind kind, uint32_t operand,
                         uint64_t limit) {
    /* Beyond the limit the result is only poison. */
    if (trace_step(trace, inst)->flags & STEP_IS_RELIED_ON)
        add_demand(trace, inst, kind, operand)->size = limit;
}

static void demand_lane(Trace *trace, const Inst *inst) {
    const Type *vector = type_get(trace->m, operand_type(trace->m, inst, 0));
    if (!(vector->flags & TYPE_SCALABLE))
        demand_below(trace, inst, DEMAND_LANE, inst->operands.count - 1, vector->count);
}

/* Calls */

static Align argument_align(const Module *m, const Inst *call, uint32_t operand) {
    const Attr *align = attr_set_find(m, argument_attrs(m, call, operand - 1), ATTR_ALIGN);
    return align_from_bytes(align ? align->number : 0);
}

uint64_t trace_least_length(const Trace *trace, const Inst *call) {
    Options lengths = trace_options(trace, trace_operand(trace, call, TRANSFER_LENGTH));
    uint64_t width = type_get(trace->m, operand_type(trace->m, call, TRANSFER_LENGTH))->count;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < lengths.count; i++) {
        Fact length = lengths.items[i];
        least = MIN(least, length.kind == FACT_INTEGER ? fact_unsigned(length, width) : 0);
    }
    return least;
}

/* The demand is made of the source, as if the destination were at the start of its parameter. */
static void demand_apart(Trace *trace, const Inst *call, uint64_t size) {
    Fact destination = trace_operand(trace, call, TRANSFER_DESTINATION);
    Fact source = trace_operand(trace, call, TRANSFER_SOURCE);
    if (!fact_rests_on(destination, VALUE_ARGUMENT) || !fact_rests_on(source, VALUE_ARGUMENT) ||
        source.base.id == destination.base.id)
        return;
    Demand *demand = add_demand(trace, call, DEMAND_APART, TRANSFER_SOURCE);
    demand->fact = fact_moved(source, -(uint64_t)destination.number, destination.known_bits);
    demand->other = destination.base;
    demand->size = size;
}

static void demands_of_transfer(Trace *trace, const Inst *call, Callee callee) {
    const Module *m = trace->m;
    uint64_t size = trace_least_length(trace, call);
    bool is_volatile = callee.intrinsic && call->operands.count > TRANSFER_VOLATILE &&
                       !constant_is_zero(m, inst_operand(m, call, TRANSFER_VOLATILE));
    uint32_t last =
        callee_transfer(callee) == TRANSFER_FILL ? TRANSFER_DESTINATION : TRANSFER_SOURCE;
    demand_defined(trace, call, TRANSFER_LENGTH);
    if (size && callee_transfer(callee) == TRANSFER_COPY)
        demand_apart(trace, call, size);
    for (uint32_t i = TRANSFER_DESTINATION; size && i <= last; i++) {
        Demand *demand =
            demand_access(trace, call, i, i == TRANSFER_SOURCE ? ACCESS_READ : ACCESS_WRITE, size);
        demand->align = argument_align(m, call, i);
        if (is_volatile)
            demand->flags |= DEMAND_ALLOWS_NULL;
        demand_defined(trace, call, i);
    }
}

static void demands_of_library(Trace *trace, const Inst *call, const LibraryFunction *library) {
    for (uint32_t i = 0; library->parameters[i]; i++) {
        char letter = library->parameters[i];
        bool is_string = letter == PARAM_STRING || letter == PARAM_FORMAT;
        if (is_string || letter == PARAM_WRITTEN)
            demand_access(trace, call, i + 1, is_string ? ACCESS_READ : ACCESS_WRITE, 1)->flags |=
                DEMAND_UNOBSERVED;
        if (is_string)
            add_demand(trace, call, DEMAND_STRING, i + 1);
    }
    if (library->role == LIBRARY_FREE)
        add_demand(trace, call, DEMAND_HEAP, 1);
}

/* This is for callers only: here, the attributes themselves are judged. */
static void demand_nonnull(Trace *trace, const Inst *call, uint32_t operand) {
    Fact fact = trace_operand(trace, call, operand);
    if (fact_rests_on(fact, VALUE_ARGUMENT) && fact_equal(fact, fact_based(fact.base)))
        add_demand(trace, call, DEMAND_NONNULL, operand);
}

static bool either_has(const Module *m, AttrSetId a, AttrSetId b, AttrKind kind) {
    return attr_set_has(m, a, kind) || attr_set_has(m, b, kind);
}

static void demands_of_arguments(Trace *trace, const Inst *call, Callee callee) {
    const Module *m = trace->m;
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++) {
        AttrSetId own = argument_attrs(m, call, i);
        AttrSetId declared = callee.function ? attr_list_param(m, callee.function->attrs, i) : own;
        bool is_noundef = either_has(m, own, declared, ATTR_NOUNDEF);
        if (callee.library || is_noundef)
            demand_defined(trace, call, i + 1);
        if (is_noundef && either_has(m, own, declared, ATTR_NONNULL))
            demand_nonnull(trace, call, i + 1);
        uint64_t copied = attr_set_has(m, own, ATTR_BYVAL)
                              ? type_access_size(m, attr_set_find(m, own, ATTR_BYVAL)->type)
                              : 0;
        if (copied)
            demand_access(trace, call, i + 1, ACCESS_READ, copied)->flags |= DEMAND_UNOBSERVED;
    }
}

static void demands_of_callee(Trace *trace, const Inst *call, Callee callee) {
    for (uint32_t i = 0; i < callee.summary->demand_count; i++) {
        Demand demand = callee.summary->demands[i];
        bool is_parameter = value_kind(demand.fact.base) == VALUE_ARGUMENT;
        demand.operand = is_parameter ? parameter_index(callee.function, demand.fact.base) + 1 : 0;
        demand.fact = trace_translate(trace, call, callee.function, demand.fact);
        if (!is_parameter)
            demand.flags |= DEMAND_EFFECT_ONLY;
        vector_push(&trace->demands, demand);
    }
}

static void demands_of_call(Trace *trace, const Inst *call) {
    const Module *m = trace->m;
    Callee callee = trace_callee(trace, call);
    if (!call_callee(m, call)) {
        add_demand(trace, call, DEMAND_CODE, 0);
        demand_defined(trace, call, 0);
    }
    if (callee_transfer(callee) && call->operands.count > TRANSFER_LENGTH) {
        demands_of_transfer(trace, call, callee);
        return;
    }
    demands_of_arguments(trace, call, callee);
    if (callee.library)
        demands_of_library(trace, call, callee.library);
    if (callee.summary)
        demands_of_callee(trace, call, callee);
}

static bool result_matters(const Trace *trace) {
    const Module *m = trace->m;
    return attr_set_has(m, attr_list_get(m, trace->function->attrs)->result, ATTR_NOUNDEF) ||
           text_is(name_text(m, trace->function->name), "main");
}

/* The bitwise operations are not among those for which a value matters: front ends use them to set
 * one bit field in a word whose other bits are not written yet. */
static void demands_of_arithmetic(Trace *trace, const Inst *inst) {
    const Module *m = trace->m;
    switch (inst->opcode) {
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM:
        add_demand(trace, inst, DEMAND_DIVISOR, 1);
        demand_written(trace, inst, 0);
        demand_defined(trace, inst, 1);
        break;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        demand_below(trace, inst, DEMAND_SHIFT, 1, type_get(m, type_scalar(m, inst->type))->count);
        demand_written(trace, inst, 1);
        break;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        break;
    default:
        if (trace_step(trace, inst)->flags & STEP_IS_RELIED_ON) {
            demand_written(trace, inst, 0);
            demand_written(trace, inst, 1);
        }
    }
}

void trace_demands(Trace *trace, const Inst *inst) {
    trace->demands.count = 0;
    switch (inst->opcode) {
    case OP_LOAD:
    case OP_STORE:
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
        demands_of_access(trace, inst);
        break;
    case OP_CALL:
    case OP_INVOKE:
        demands_of_call(trace, inst);
        break;
    case OP_RET:
        if (inst->operands.count && result_matters(trace))
            demand_defined(trace, inst, 0);
        break;
    case OP_BR:
    case OP_SWITCH:
    case OP_INDIRECTBR:
    case OP_ALLOCA:
        demand_defined(trace, inst, 0);
        break;
    case OP_SELECT:
        demand_written(trace, inst, 0);
        break;
    case OP_GETELEMENTPTR:
        for (uint32_t i = 1; i < inst->operands.count; i++)
            demand_written(trace, inst, i);
        break;
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
        demand_lane(trace, inst);
        break;
    default:
        if (opcode_table[inst->opcode].syntax == SYNTAX_BINARY ||
            opcode_table[inst->opcode].syntax == SYNTAX_COMPARE)
            demands_of_arithmetic(trace, inst);
    }
}
