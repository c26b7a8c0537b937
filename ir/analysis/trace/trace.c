/* Walks the blocks of a function until their states settle. */
#include "ir/analysis/trace/evaluate.h"

#include "ir/analysis/parameters.h"
#include "ir/intrinsics/intrinsic.h"

/* A loop takes about three rounds, and compilers nest few. */
enum { BUDGET_FOR_EACH_PART = 12, BUDGET_AT_LEAST = 4096 };

static Span block_insts(const Trace *trace, uint32_t block) {
    return trace->m->blocks.items[trace->function->blocks.first + block].insts;
}

static void add_slot(Trace *trace, const Inst *alloca) {
    const Module *m = trace->m;
    Value value = inst_value(m, alloca);
    if (!constant_is_integer(m, inst_operand(m, alloca, 0)))
        return;
    Object object = trace_object(trace, fact_based(value));
    if (object.size && object.size <= INT32_MAX)
        slots_add(&trace->slots, value, (uint32_t)object.size);
}

static void note_lifetime_start(Trace *trace, const Inst *call) {
    const Module *m = trace->m;
    Value marked = inst_operand(m, call, inst_call(m, call)->argument_count);
    if (!value_is_inst(m, marked, OP_ALLOCA))
        marked = pointer_sole_object(m, marked);
    uint32_t slot = slots_find(&trace->slots, fact_based(marked));
    if (slot && !trace->slots.list.items[slot].start.id)
        trace->slots.list.items[slot].start = inst_value(m, call);
}

/* An alloca in a loop makes a new slot each time, so it is not followed. Returns the number of
 * instructions and operands. */
static uint64_t find_slots(Trace *trace) {
    uint64_t parts = 0;
    for (uint32_t at = 0; at < trace->order.blocks.count; at++) {
        uint32_t block = trace->order.blocks.items[at];
        FOR_SPAN (i, block_insts(trace, block)) {
            const Inst *inst = &trace->m->insts.items[i];
            parts += 1 + inst->operands.count;
            if (inst->opcode == OP_ALLOCA && !trace->order.of.items[block].may_repeat)
                add_slot(trace, inst);
            else if (inst->opcode == OP_CALL &&
                     inst_intrinsic(trace->m, inst) == INTRINSIC_LIFETIME_START)
                note_lifetime_start(trace, inst);
        }
    }
    return parts;
}

/* Entering a block */

static bool comes_back(const Trace *trace, uint32_t from, uint32_t to) {
    return trace->order.of.items[from].position >= trace->order.of.items[to].position;
}

/* Which edges into a block are joined. */
typedef enum { EDGES_FORWARD, EDGES_BACK } Edges;

static bool is_joined(const Trace *trace, uint32_t from, uint32_t to, Edges edges) {
    return trace_edge_runs(trace, from, to) && comes_back(trace, from, to) == (edges == EDGES_BACK);
}

/* The head of a loop keeps what earlier rounds brought, so that its state only ever grows. */
static bool remembers(const Trace *trace, uint32_t block) {
    return trace->order.of.items[block].loop_end && trace->visits.items[block].is_entered;
}

/* Returns whether its fact has changed. */
static bool join_phi(Trace *trace, const Inst *phi, uint32_t block, Edges edges) {
    Step *step = trace_step(trace, phi);
    Fact itself = fact_based(inst_value(trace->m, phi));
    bool has_fact = remembers(trace, block);
    JoinMode mode = has_fact ? JOIN_WIDE : JOIN_EXACT;
    Fact fact = fact_equal(step->fact, itself) ? NO_FACT : step->fact;
    for (uint32_t i = 0; i < phi->operands.count; i += 2) {
        if (!is_joined(trace, trace_incoming_block(trace, phi, i), block, edges))
            continue;
        Fact incoming = trace_operand(trace, phi, i);
        fact = has_fact ? join_or_release(trace, fact, incoming, mode) : incoming;
        has_fact = true;
    }
    if (fact.kind == FACT_UNKNOWN || (trace->is_coarse && trace->order.of.items[block].loop_end))
        fact = itself;
    bool has_changed = !fact_equal(fact, step->fact);
    *step = (Step){fact, .block = block};
    trace->work += phi->operands.count;
    return has_changed;
}

/* Leaves the result in Trace.memory. Returns whether any of the edges runs. */
static bool join_memories(Trace *trace, uint32_t block, Edges edges) {
    Visit *visit = &trace->visits.items[block];
    bool has_memory = remembers(trace, block), is_reached = false;
    JoinMode mode = has_memory ? JOIN_WIDE : JOIN_EXACT;
    Span predecessors = trace->flow.blocks.items[block].predecessors;
    Memory previous = trace->memory = visit->in;
    trace->work += predecessors.count;
    FOR_SPAN (i, predecessors) {
        uint32_t from = trace->flow.edges.items[i];
        if (!is_joined(trace, from, block, edges))
            continue;
        Memory out = trace->visits.items[from].out;
        trace->memory =
            has_memory ? slots_join(&trace->slots, trace->memory, out, previous, mode) : out;
        previous = out;
        if (!visit->is_entered || edges == EDGES_FORWARD)
            visit->way_in = from;
        has_memory = is_reached = true;
        if (trace->slots.work > trace->budget)
            break;
    }
    return is_reached;
}

/* Returns whether the state at the start of the block has changed. */
static bool join_phis(Trace *trace, uint32_t block, Edges edges) {
    Visit *visit = &trace->visits.items[block];
    bool has_changed = !visit->is_entered;
    const Inst *inst = &trace->m->insts.items[block_insts(trace, block).first];
    for (; inst->opcode == OP_PHI; inst++)
        has_changed |= join_phi(trace, inst, block, edges);
    has_changed |= visit->in.id != trace->memory.id;
    visit->in = trace->memory;
    visit->is_entered = true;
    return has_changed;
}

/* Leaving a block */

static uint32_t successor(const Trace *trace, const Inst *last, uint32_t from_end) {
    return flow_target(&trace->flow, trace->m,
                       last->operands.first + last->operands.count - from_end);
}

/* The operands are the value, the cases, the default and the cases' targets. */
static uint32_t switch_target(const Trace *trace, const Inst *last, Fact value) {
    uint32_t cases = (last->operands.count - 2) / 2;
    for (uint32_t i = 0; i < cases; i++)
        if (fact_equal(trace_operand(trace, last, 1 + i), value))
            return successor(trace, last, cases - i);
    return successor(trace, last, cases + 1);
}

static uint32_t branch_target(const Trace *trace, const Inst *last, Fact condition) {
    if (condition.kind != FACT_INTEGER)
        return WAY_ANY;
    if (last->opcode == OP_SWITCH)
        return switch_target(trace, last, condition);
    return successor(trace, last, condition.number ? 2 : 1);
}

static uint32_t find_way_out(const Trace *trace, const Inst *last, bool can_return) {
    if (last->opcode == OP_INVOKE) {
        bool can_throw = !call_has(trace->m, last, call_callee(trace->m, last), ATTR_NOUNWIND);
        if (can_return == can_throw)
            return can_return ? WAY_ANY : WAY_NONE;
        return successor(trace, last, can_return ? 2 : 1);
    }
    if (!can_return || !inst_successor_count(trace->m, last))
        return WAY_NONE;
    if (last->opcode != OP_SWITCH && !(last->opcode == OP_BR && last->operands.count > 1))
        return WAY_ANY;
    Options conditions = trace_options(trace, trace_operand(trace, last, 0));
    uint32_t way = branch_target(trace, last, conditions.items[0]);
    for (uint32_t i = 1; i < conditions.count; i++)
        if (branch_target(trace, last, conditions.items[i]) != way)
            return WAY_ANY;
    return way;
}

static void evaluate_block(Trace *trace, uint32_t block) {
    const Module *m = trace->m;
    Visit *visit = &trace->visits.items[block];
    Span insts = block_insts(trace, block);
    bool can_return = true;
    visit->flags = 0;
    visit->runs = (Span){insts.first, 0};
    while (can_return && visit->runs.count < insts.count) {
        const Inst *inst = &m->insts.items[insts.first + visit->runs.count++];
        if (inst->opcode == OP_PHI || opcode_is_record(inst->opcode))
            continue;
        Step *step = trace_step(trace, inst);
        *step = (Step){.before = trace->memory, .block = block};
        if (opcode_is_call(inst->opcode))
            can_return = evaluate_call(trace, inst, step);
        else
            step->fact = evaluate_instruction(trace, inst, step);
        if (step->fact.kind == FACT_UNKNOWN)
            step->fact = fact_based(inst_value(m, inst));
        visit->flags |= step->flags;
        trace->work += 1 + inst->operands.count;
    }
    visit->out = trace->memory;
    visit->way_out = find_way_out(trace, trace_last(trace, block), can_return);
}

static void visit_block(Trace *trace, uint32_t block) {
    /* The coarse pass never comes back, so it takes each loop's head to be reached. */
    bool is_assumed = trace->is_coarse && trace->order.of.items[block].loop_end;
    bool is_reached = join_memories(trace, block, EDGES_FORWARD) || remembers(trace, block);
    if (!is_reached && !is_assumed && block) {
        trace->visits.items[block].runs.count = 0;
        trace->work++;
        return;
    }
    join_phis(trace, block, EDGES_FORWARD);
    evaluate_block(trace, block);
}

/* The position to go on from after a block: that of the first loop which ends with it and has not
 * settled, or else the next. */
static uint32_t next_position(Trace *trace, uint32_t block) {
    uint32_t position = trace->order.of.items[block].position, next = position + 1;
    if (trace->is_coarse || !trace->order.of.items[block].may_repeat)
        return next;
    uint32_t mark = ++trace->last_mark;
    FOR_SPAN (i, trace->flow.blocks.items[block].successors) {
        uint32_t head = flow_target(&trace->flow, trace->m, i);
        OrderBlock loop = trace->order.of.items[head];
        trace->work++;
        if (loop.loop_end != position || trace->visits.items[head].mark == mark)
            continue;
        trace->visits.items[head].mark = mark;
        if (join_memories(trace, head, EDGES_BACK) && join_phis(trace, head, EDGES_BACK) &&
            loop.position < next)
            next = loop.position;
    }
    return next;
}

/* Returns whether the states have settled. */
static bool evaluate_blocks(Trace *trace) {
    trace->visits.count = trace->pool.count = 0;
    vector_extend(&trace->visits, trace->function->blocks.count);
    for (uint32_t position = 1; position <= trace->order.blocks.count;) {
        uint32_t block = trace->order.blocks.items[position - 1];
        visit_block(trace, block);
        position = next_position(trace, block);
        bool is_spent = trace->work + trace->slots.work > trace->budget;
        if (!trace->is_coarse && (is_spent || trace->needs_coarse))
            return false;
    }
    return true;
}

static void mark_uses_by(Trace *trace, const Inst *inst, uint32_t block) {
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        const Inst *used = value_inst(trace->m, inst_operand(trace->m, inst, i));
        if (!used || (inst->opcode == OP_PHI &&
                      !trace_edge_runs(trace, trace_incoming_block(trace, inst, i), block)))
            continue;
        bool is_shielded = inst->opcode == OP_FREEZE || (inst->opcode == OP_SELECT && i > 0);
        trace_step(trace, used)->flags |= STEP_IS_USED | (is_shielded ? 0 : STEP_IS_RELIED_ON);
    }
}

static void mark_uses(Trace *trace) {
    for (uint32_t block = 0; block < trace->visits.count; block++)
        FOR_SPAN (i, trace->visits.items[block].runs)
            if (!opcode_is_record(trace->m->insts.items[i].opcode))
                mark_uses_by(trace, &trace->m->insts.items[i], block);
}

void trace_run(Trace *trace, const Program *program, const Global *function) {
    const Module *m = trace->m = program->m;
    trace->program = program;
    trace->function = function;
    trace->is_coarse = trace->needs_coarse = trace->inspects_addresses = false;
    trace->is_coroutine = function_has(m, function, ATTR_PRESPLITCOROUTINE);
    trace->allows_null = function_has(m, function, ATTR_NULL_POINTER_IS_VALID);
    trace->work = trace->last_mark = trace->steps.count = trace->branch_writes.count = 0;
    vector_extend(&trace->steps, function->insts.count);
    flow_build_edges(&trace->flow, m, function);
    order_build(&trace->order, m, &trace->flow);
    slots_start(&trace->slots, m, &trace->pool, function);
    trace->budget = BUDGET_AT_LEAST + BUDGET_FOR_EACH_PART * find_slots(trace);
    if (!evaluate_blocks(trace)) {
        trace->is_coarse = true;
        memset(trace->steps.items, 0, trace->steps.count * sizeof(Step));
        slots_start(&trace->slots, m, &trace->pool, function);
        evaluate_blocks(trace);
    }
    trace->work = 0;
    mark_uses(trace);
    find_certain_steps(trace);
}

void trace_free(Trace *trace) {
    flow_free(&trace->flow);
    order_free(&trace->order);
    slots_free(&trace->slots);
    vector_free(&trace->pool);
    vector_free(&trace->steps);
    vector_free(&trace->visits);
    vector_free(&trace->demands);
    vector_free(&trace->branch_writes);
    vector_free(&trace->scratch);
}
