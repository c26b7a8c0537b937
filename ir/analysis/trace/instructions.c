/* The result of each instruction other than a call, and what it does to the slots. */
#include "ir/analysis/trace/evaluate.h"

Fact join_or_release(Trace *trace, Fact a, Fact b, JoinMode mode) {
    Fact joined = fact_join(trace->m, &trace->pool, a, b, mode);
    if (joined.kind == FACT_UNKNOWN) {
        release(trace, a);
        release(trace, b);
    }
    return joined;
}

void release_operands(Trace *trace, const Inst *inst) {
    FOR_SPAN (i, inst->operands)
        if (value_kind(trace->m->operands.items[i]) == VALUE_INST)
            release(trace, trace_fact(trace, trace->m->operands.items[i]));
}

/* Joins the results for each option of the operands. */
typedef struct {
    Fact fact;
    bool has_any;
} Results;

static void results_add(Trace *trace, Results *results, Fact fact) {
    results->fact =
        results->has_any ? join_or_release(trace, results->fact, fact, JOIN_EXACT) : fact;
    results->has_any = true;
}

/* Memory */

static Fact load_from_slot(Trace *trace, const Inst *load, Fact pointer, uint64_t size) {
    const Cell *cell = slots_cell(&trace->slots, trace->memory, pointer, size);
    if (cell && cell->type.id == load->type.id)
        return cell->fact;
    if (cell && !cell->type.id) {
        uint64_t offset = (uint64_t)(cell->fact.number + pointer.number - cell->offset);
        return fold_load(trace->program, cell->fact.base, offset, load->type);
    }
    bool is_dead = slots_is_dead(&trace->slots, trace->memory, slots_find(&trace->slots, pointer));
    if (!is_dead && slots_is_unwritten(&trace->slots, trace->memory, pointer, size))
        return fact_make(FACT_UNWRITTEN, inst_value(trace->m, load), 0);
    trace->memory = slots_release_contents(&trace->slots, trace->memory, pointer);
    return NO_FACT;
}

static Fact load_from(Trace *trace, const Inst *load, Fact pointer) {
    if (slots_find(&trace->slots, pointer))
        return load_from_slot(trace, load, pointer, type_access_size(trace->m, load->type));
    const Global *constant = fact_rests_on(pointer, VALUE_GLOBAL) && fact_is_exact(pointer)
                                 ? program_constant(trace->program, pointer.base)
                                 : NULL;
    if (!constant)
        return NO_FACT;
    return fold_load(trace->program, constant->value, (uint64_t)pointer.number, load->type);
}

static Fact evaluate_load(Trace *trace, const Inst *load) {
    Fact address = trace_operand(trace, load, 0);
    if (load->flags & FLAG_VOLATILE) {
        trace->memory = slots_release_contents(&trace->slots, trace->memory, address);
        return NO_FACT;
    }
    if (address.kind != FACT_CHOICE)
        return load_from(trace, load, address);
    Options options = trace_options(trace, address);
    Results results = {0};
    for (uint32_t i = 0; i < options.count; i++)
        results_add(trace, &results, load_from(trace, load, options.items[i]));
    return results.fact;
}

void evaluate_write(Trace *trace, Step *step, Fact pointer, uint64_t size, TypeId type,
                    Fact contents) {
    if (pointer.kind != FACT_BASED || !value_is_inst(trace->m, pointer.base, OP_ALLOCA))
        step->flags |= STEP_MAY_WRITE;
    trace->memory = slots_write(&trace->slots, trace->memory, pointer, size, type, contents);
}

static void evaluate_store(Trace *trace, const Inst *store, Step *step) {
    const Module *m = trace->m;
    Fact value = trace_operand(trace, store, 0);
    TypeId type = operand_type(m, store, 0);
    uint64_t size = type_access_size(m, type);
    if (fact_is_literal(value) && !value.base.id)
        value.base = inst_value(m, store);
    if (fact_rests_on(value, VALUE_CONSTANT) && type_is_aggregate(m, type))
        type = NO_TYPE; /* so that its members can be read one by one */
    evaluate_write(trace, step, trace_operand(trace, store, 1), size, type, value);
}

/* Values */

static Fact evaluate_address(Trace *trace, const Inst *inst) {
    if (!type_is_pointer(trace->m, inst->type)) {
        release_operands(trace, inst);
        return NO_FACT;
    }
    /* The last index is where a choice is usual, as in `array[c ? 4 : 5]`. */
    uint32_t last = inst->operands.count - 1;
    Distance before_last = distance_start(inst->element_type);
    for (uint32_t i = 1; i < last; i++)
        distance_add(trace->program, &before_last, trace_operand(trace, inst, i));
    Options bases = trace_options(trace, trace_operand(trace, inst, 0));
    Options indices =
        trace_options(trace, last ? trace_operand(trace, inst, last) : fact_integer(0));
    Results results = {0};
    for (uint32_t i = 0; i < indices.count; i++) {
        Distance distance = before_last;
        distance_add(trace->program, &distance, indices.items[i]);
        for (uint32_t j = 0; j < bases.count; j++)
            results_add(trace, &results,
                        distance_apply(trace->m, distance, bases.items[j], inst->type));
    }
    return results.fact;
}

static Fact evaluate_cast(Trace *trace, const Inst *inst) {
    Options options = trace_options(trace, trace_operand(trace, inst, 0));
    TypeId from = operand_type(trace->m, inst, 0);
    Results results = {0};
    for (uint32_t i = 0; i < options.count; i++)
        results_add(trace, &results,
                    fold_cast(trace->m, inst->opcode, options.items[i], from, inst->type));
    if (results.fact.kind == FACT_UNKNOWN)
        release_operands(trace, inst);
    trace->inspects_addresses |= inst->opcode == OP_PTRTOINT || inst->opcode == OP_PTRTOADDR;
    return results.fact;
}

static Fact fold_pair(const Module *m, const Inst *inst, Fact a, Fact b) {
    return inst->opcode == OP_ICMP ? fold_comparison(m, inst->detail, a, b)
                                   : fold_binary(m, inst->opcode, a, b, inst->type);
}

/* Comparing an address does not let its slot escape: the result gives no right to access it. */
static Fact evaluate_pair(Trace *trace, const Inst *inst) {
    if (!type_is_integer(trace->m, inst->type))
        return NO_FACT;
    Fact a = trace_operand(trace, inst, 0), b = trace_operand(trace, inst, 1);
    if (a.kind != FACT_CHOICE && b.kind != FACT_CHOICE)
        return fold_pair(trace->m, inst, a, b);
    Options left = trace_options(trace, a), right = trace_options(trace, b);
    Results results = {0};
    for (uint32_t i = 0; i < left.count; i++)
        for (uint32_t j = 0; j < right.count; j++)
            results_add(trace, &results, fold_pair(trace->m, inst, left.items[i], right.items[j]));
    return results.fact;
}

static Fact evaluate_select(Trace *trace, const Inst *inst) {
    Fact condition = trace_operand(trace, inst, 0);
    if (condition.kind == FACT_INTEGER)
        return trace_operand(trace, inst, condition.number ? 1 : 2);
    if (!type_is_integer(trace->m, operand_type(trace->m, inst, 0)))
        return NO_FACT; /* it mixes the lanes of two vectors */
    return join_or_release(trace, trace_operand(trace, inst, 1), trace_operand(trace, inst, 2),
                           JOIN_EXACT);
}

/* Looks for the insertvalue that set a member of a flat aggregate. Their operands are the
 * aggregate, for an insertvalue the member, and the index. */
static Fact evaluate_extraction(const Trace *trace, const Inst *inst) {
    enum { MOST_STEPS = 8, FLAT_EXTRACTION = 2, FLAT_INSERTION = 3 };
    const Module *m = trace->m;
    Value aggregate = inst_operand(m, inst, 0);
    if (trace_fact(trace, aggregate).kind == FACT_UNWRITTEN)
        return trace_fact(trace, aggregate);
    for (unsigned i = 0; i < MOST_STEPS && inst->operands.count == FLAT_EXTRACTION; i++) {
        const Inst *insertion = value_inst(m, aggregate);
        if (!insertion || insertion->opcode != OP_INSERTVALUE ||
            insertion->operands.count != FLAT_INSERTION)
            break;
        if (inst_operand(m, insertion, 2).id == inst_operand(m, inst, 1).id)
            return trace_operand(trace, insertion, 1);
        aggregate = inst_operand(m, insertion, 0);
    }
    return NO_FACT;
}

static Fact evaluate_other(Trace *trace, const Inst *inst) {
    const OpcodeInfo *info = &opcode_table[inst->opcode];
    if (info->syntax == SYNTAX_CAST)
        return evaluate_cast(trace, inst);
    if (info->operand_rule == OPERANDS_INTEGERS || inst->opcode == OP_ICMP)
        return evaluate_pair(trace, inst);
    release_operands(trace, inst);
    return NO_FACT;
}

Fact evaluate_instruction(Trace *trace, const Inst *inst, Step *step) {
    switch (inst->opcode) {
    case OP_ALLOCA:
    case OP_BR:
    case OP_RET:
        return NO_FACT;
    case OP_LOAD:
        return evaluate_load(trace, inst);
    case OP_STORE:
        evaluate_store(trace, inst, step);
        return NO_FACT;
    case OP_GETELEMENTPTR:
        return evaluate_address(trace, inst);
    case OP_SELECT:
        return evaluate_select(trace, inst);
    case OP_EXTRACTVALUE:
        return evaluate_extraction(trace, inst);
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
    case OP_VA_ARG:
        step->flags |= STEP_MAY_WRITE;
        break;
    case OP_RESUME:
        step->flags |= STEP_MAY_STOP | STEP_THROWS;
        break;
    case OP_CATCHSWITCH:
    case OP_CLEANUPRET:
        step->flags |= STEP_MAY_STOP;
        break;
    case OP_BROKEN: /* in part of a module; its operands are lost */
        step->flags |= STEP_MAY_STOP | STEP_MAY_WRITE;
        trace->needs_coarse = true;
        break;
    default:
        break;
    }
    return evaluate_other(trace, inst);
}
