/* Evaluates the blocks of a function until their states converge. */
#include "ir/analysis/absint/evaluate.h"

#include "ir/analysis/parameters.h"
#include "ir/analysis/pointers.h"
#include "ir/intrinsics/intrinsic.h"

/* A loop takes about three rounds, and compilers nest few. */
enum { BUDGET_FOR_EACH_PART = 12, BUDGET_AT_LEAST = 4096 };

static void add_slot(FunctionAnalysis *fa, const Inst *alloca) {
    const Module *m = fa->m;
    Value value = inst_value(m, alloca);
    if (!constant_is_integer(m, inst_operand(m, alloca, 0)))
        return;
    Object object = absint_object(fa, av_based(value));
    if (object.size && object.size <= INT32_MAX)
        slots_add(&fa->slots, value, (uint32_t)object.size);
}

static void note_lifetime_start(FunctionAnalysis *fa, const Inst *call) {
    const Module *m = fa->m;
    Value marked = inst_operand(m, call, inst_call(m, call)->argument_count);
    if (!value_is_inst(m, marked, OP_ALLOCA))
        marked = pointer_sole_object(m, marked);
    uint32_t slot = slots_find(&fa->slots, av_based(marked));
    if (slot && value_is_inst(m, marked, OP_ALLOCA) && !fa->slots.list.items[slot].start.id)
        fa->slots.list.items[slot].start = inst_value(m, call);
}

/* An alloca in a loop makes a new slot each time, so it is not followed. Returns the number of
 * instructions and operands. */
static uint64_t find_slots(FunctionAnalysis *fa) {
    uint64_t parts = 0;
    for (uint32_t at = 0; at < fa->order.blocks.count; at++) {
        uint32_t block = fa->order.blocks.items[at];
        Span insts = block_insts(fa, block);
        const Inst *inst = &fa->m->insts.items[insts.first], *end = inst + insts.count;
        for (; inst < end; inst++) {
            parts += 1 + inst->operands.count;
            if (inst->opcode == OP_ALLOCA && !fa->order.of.items[block].may_repeat)
                add_slot(fa, inst);
            else if (inst->opcode == OP_CALL &&
                     inst_intrinsic(fa->m, inst) == INTRINSIC_LIFETIME_START)
                note_lifetime_start(fa, inst);
            else if (opcode_is_call(inst->opcode))
                heap_find_slots(fa, inst, block);
        }
    }
    return parts;
}

/* Entering a block */

static bool comes_back(const FunctionAnalysis *fa, uint32_t from, uint32_t to) {
    return fa->order.of.items[from].position >= fa->order.of.items[to].position;
}

/* Which edges into a block are joined. */
typedef enum { EDGES_FORWARD, EDGES_BACK } Edges;

static bool is_joined(const FunctionAnalysis *fa, uint32_t from, uint32_t to, Edges edges) {
    return absint_edge_runs(fa, from, to) && comes_back(fa, from, to) == (edges == EDGES_BACK);
}

/* The head of a loop keeps what earlier rounds brought, so that its state only ever grows. */
static bool remembers(const FunctionAnalysis *fa, uint32_t block) {
    return fa->order.of.items[block].loop_end && fa->block_states.items[block].is_entered;
}

/* Returns whether its abstract value has changed. */
static bool join_phi(FunctionAnalysis *fa, const Inst *phi, uint32_t block, Edges edges) {
    InstState *state = inst_state(fa, phi);
    AbstractValue itself = av_based(inst_value(fa->m, phi));
    bool has_value = remembers(fa, block);
    JoinMode mode = has_value ? JOIN_WIDEN : JOIN_EXACT;
    AbstractValue av = av_equal(state->av, itself) ? UNKNOWN_VALUE : state->av;
    for (uint32_t i = 0; i < phi->operands.count; i += 2) {
        if (!is_joined(fa, absint_incoming_block(fa, phi, i), block, edges))
            continue;
        AbstractValue incoming = absint_operand(fa, phi, i);
        av = has_value ? join_or_escape(fa, av, incoming, mode) : incoming;
        has_value = true;
    }
    if (av.kind == AV_UNKNOWN || (fa->is_coarse && fa->order.of.items[block].loop_end))
        av = itself;
    bool has_changed = !av_equal(av, state->av);
    *state = (InstState){av, .block = block};
    fa->work += phi->operands.count;
    return has_changed;
}

/* Leaves the result in `fa->memory`. Returns whether any of the edges can run. */
static bool join_memories(FunctionAnalysis *fa, uint32_t block, Edges edges) {
    BlockState *block_state = &fa->block_states.items[block];
    bool has_memory = remembers(fa, block), is_reached = false;
    JoinMode mode = has_memory ? JOIN_WIDEN : JOIN_EXACT;
    Span predecessors = fa->cfg.blocks.items[block].predecessors;
    Memory previous = fa->memory = block_state->in;
    fa->work += predecessors.count;
    FOR_SPAN (i, predecessors) {
        uint32_t from = fa->cfg.edges.items[i];
        if (!is_joined(fa, from, block, edges))
            continue;
        Memory out = heap_edge_memory(fa, from, block);
        fa->memory = has_memory ? slots_join(&fa->slots, fa->memory, out, previous, mode) : out;
        previous = out;
        if (!block_state->is_entered || edges == EDGES_FORWARD)
            block_state->predecessor = from;
        has_memory = is_reached = true;
        if (fa->slots.work > fa->budget)
            break;
    }
    return is_reached;
}

/* The same for the forward edges. Most blocks have one edge, and so nothing to join. */
static bool join_forward_memories(FunctionAnalysis *fa, uint32_t block) {
    Span predecessors = fa->cfg.blocks.items[block].predecessors;
    if (predecessors.count != 1 || fa->order.of.items[block].loop_end)
        return join_memories(fa, block, EDGES_FORWARD);
    uint32_t from = fa->cfg.edges.items[predecessors.first];
    fa->work++;
    if (!absint_edge_runs(fa, from, block))
        return false;
    fa->memory = heap_edge_memory(fa, from, block);
    fa->block_states.items[block].predecessor = from;
    return true;
}

/* Returns whether the state at the start of the block has changed. */
static inline bool join_phis(FunctionAnalysis *fa, uint32_t block, Edges edges) {
    BlockState *block_state = &fa->block_states.items[block];
    bool has_changed = !block_state->is_entered;
    const Inst *inst = &fa->m->insts.items[block_insts(fa, block).first];
    for (; inst->opcode == OP_PHI; inst++)
        has_changed |= join_phi(fa, inst, block, edges);
    has_changed |= block_state->in.id != fa->memory.id;
    block_state->in = fa->memory;
    block_state->is_entered = true;
    return has_changed;
}

/* Leaving a block */

static uint32_t successor_from_end(const FunctionAnalysis *fa, const Inst *last,
                                   uint32_t from_end) {
    return cfg_target(&fa->cfg, fa->m, last->operands.first + last->operands.count - from_end);
}

/* The operands are the value, the cases, the default and the cases' targets. */
static uint32_t switch_target(const FunctionAnalysis *fa, const Inst *last, AbstractValue value) {
    uint32_t cases = (last->operands.count - 2) / 2;
    for (uint32_t i = 0; i < cases; i++)
        if (av_equal(absint_operand(fa, last, 1 + i), value))
            return successor_from_end(fa, last, cases - i);
    return successor_from_end(fa, last, cases + 1);
}

uint32_t absint_branch_target(const FunctionAnalysis *fa, const Inst *last,
                              AbstractValue condition) {
    if (condition.kind != AV_INTEGER)
        return ANY_BLOCK;
    if (last->opcode == OP_SWITCH)
        return switch_target(fa, last, condition);
    return successor_from_end(fa, last, condition.number ? 2 : 1);
}

/* Under Windows' structured exception handling, even a nounwind callee may unwind. */
static bool catches_hardware_faults(const FunctionAnalysis *fa) {
    const Module *m = fa->m;
    const Global *personality = value_global(m, value_strip_casts(m, fa->function->personality));
    Text name = personality ? name_text(m, personality->name) : TEXT("");
    text_consume(&name, "#"); /* on Arm64EC */
    return fa->program->has_asynchronous_exceptions ||
           text_is_among(name, "__C_specific_handler _except_handler3 _except_handler4");
}

static uint32_t find_successor(const FunctionAnalysis *fa, const Inst *last, bool can_return) {
    if (last->opcode == OP_BR && last->operands.count == 1)
        return ANY_BLOCK;
    if (last->opcode == OP_INVOKE) {
        bool can_throw = !call_has(fa->m, last, call_target(fa->m, last), ATTR_NOUNWIND) ||
                         catches_hardware_faults(fa);
        if (can_return == can_throw)
            return can_return ? ANY_BLOCK : NO_BLOCK;
        return successor_from_end(fa, last, can_return ? 2 : 1);
    }
    if (!can_return || !inst_successor_count(fa->m, last))
        return NO_BLOCK;
    if (last->opcode != OP_SWITCH && last->opcode != OP_BR)
        return ANY_BLOCK;
    Alternatives conditions = absint_alternatives(fa, absint_operand(fa, last, 0));
    uint32_t target = absint_branch_target(fa, last, conditions.items[0]);
    for (uint32_t i = 1; i < conditions.count; i++)
        if (absint_branch_target(fa, last, conditions.items[i]) != target)
            return ANY_BLOCK;
    return target;
}

void evaluate_block(FunctionAnalysis *fa, uint32_t block) {
    BlockState *block_state = &fa->block_states.items[block];
    bool can_return = evaluate_instructions(fa, block);
    block_state->out = fa->memory;
    block_state->successor = find_successor(fa, absint_last(fa, block), can_return);
}

static void visit_block(FunctionAnalysis *fa, uint32_t block) {
    /* The coarse pass never comes back, so it takes each loop's head to be reached. */
    bool is_assumed = fa->is_coarse && fa->order.of.items[block].loop_end;
    bool is_reached = join_forward_memories(fa, block) || remembers(fa, block);
    if (!is_reached && !is_assumed && block) {
        fa->block_states.items[block].runs.count = 0;
        fa->work++;
        return;
    }
    join_phis(fa, block, EDGES_FORWARD);
    Span predecessors = fa->cfg.blocks.items[block].predecessors;
    if (predecessors.count != 1 || fa->cfg.edges.items[predecessors.first] != fa->last_block)
        forget_pointers(fa);
    fa->last_block = block;
    evaluate_block(fa, block);
}

/* The position to evaluate after a block: the header of the first loop that ends with it and has
 * not converged, or else the next position. */
static uint32_t next_position(FunctionAnalysis *fa, uint32_t block) {
    uint32_t position = fa->order.of.items[block].position, next = position + 1;
    if (fa->is_coarse || !fa->order.of.items[block].may_repeat)
        return next;
    uint32_t mark = ++fa->last_mark;
    FOR_SPAN (i, fa->cfg.blocks.items[block].successors) {
        uint32_t head = cfg_target(&fa->cfg, fa->m, i);
        RpoBlock loop = fa->order.of.items[head];
        fa->work++;
        if (loop.loop_end != position || fa->block_states.items[head].mark == mark)
            continue;
        fa->block_states.items[head].mark = mark;
        if (join_memories(fa, head, EDGES_BACK) && join_phis(fa, head, EDGES_BACK) &&
            loop.position < next)
            next = loop.position;
    }
    return next;
}

/* Returns whether the states have converged. */
static bool evaluate_blocks(FunctionAnalysis *fa) {
    fa->block_states.count = fa->pool.count = 0;
    vector_extend(&fa->block_states, fa->function->blocks.count);
    for (uint32_t position = 1; position <= fa->order.blocks.count;) {
        uint32_t block = fa->order.blocks.items[position - 1];
        visit_block(fa, block);
        position = next_position(fa, block);
        bool is_spent = fa->work + fa->slots.work > fa->budget;
        if (!fa->is_coarse && (is_spent || fa->needs_coarse))
            return false;
    }
    return true;
}

static void mark_uses_by(FunctionAnalysis *fa, const Inst *inst, uint32_t block) {
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        const Inst *used = value_inst(fa->m, inst_operand(fa->m, inst, i));
        if (!used || (inst->opcode == OP_PHI &&
                      !absint_edge_runs(fa, absint_incoming_block(fa, inst, i), block)))
            continue;
        inst_state(fa, used)->flags |= INST_IS_USED;
    }
}

static void mark_uses(FunctionAnalysis *fa) {
    fa->has_marked_uses = true;
    for (uint32_t block = 0; block < fa->block_states.count; block++)
        FOR_SPAN (i, fa->block_states.items[block].runs)
            if (!opcode_is_record(fa->m->insts.items[i].opcode))
                mark_uses_by(fa, &fa->m->insts.items[i], block);
}

static bool is_used_nearby(const FunctionAnalysis *fa, const Inst *inst) {
    enum { MOST_STEPS = 16, MOST_OPERANDS = 8 };
    Value result = inst_value(fa->m, inst);
    const Inst *last = absint_last(fa, inst_state(fa, inst)->block);
    for (const Inst *user = inst + 1; user <= last && user - inst <= MOST_STEPS; user++)
        for (uint32_t i = 0; i < user->operands.count && i < MOST_OPERANDS; i++)
            if (inst_operand(fa->m, user, i).id == result.id && user->opcode != OP_PHI &&
                !opcode_is_record(user->opcode))
                return true;
    return false;
}

/* Most results are used at once, so that few functions need a pass over all their operands. */
bool absint_is_used(FunctionAnalysis *fa, const Inst *inst) {
    if (!fa->has_marked_uses) {
        if (is_used_nearby(fa, inst))
            return true;
        mark_uses(fa);
    }
    return inst_state(fa, inst)->flags & INST_IS_USED;
}

static void analyse(FunctionAnalysis *fa, const Program *program, const Global *function) {
    const Module *m = fa->m = program->m;
    fa->program = program;
    fa->function = function;
    fa->has_store_links = fa->is_coarse = fa->needs_coarse = fa->inspects_addresses = false;
    fa->has_marked_uses = fa->has_unwritten = false;
    fa->is_coroutine = function_has(m, function, ATTR_PRESPLITCOROUTINE);
    fa->allows_null = function_allows_null(m, function);
    fa->work = fa->last_mark = fa->inst_states.count = fa->branch_writes.count = 0;
    fa->origin_work = fa->origins.count = fa->last_origin_mark = fa->events.count = 0;
    fa->callee_work = fa->guards.count = fa->poison_uses.count = 0;
    vector_extend(&fa->inst_states, function->insts.count);
    cfg_build_edges(&fa->cfg, m, function);
    rpo_build(&fa->order, m, &fa->cfg);
    slots_start(&fa->slots, m, &fa->pool, function);
    fa->budget = BUDGET_AT_LEAST + BUDGET_FOR_EACH_PART * find_slots(fa);
    if (!evaluate_blocks(fa)) {
        fa->is_coarse = true;
        memset(fa->inst_states.items, 0, fa->inst_states.count * sizeof(InstState));
        slots_start(&fa->slots, m, &fa->pool, function);
        evaluate_blocks(fa);
    }
    fa->work = 0;
    for (uint32_t i = 0; i < fa->pool.count; i++)
        fa->has_unwritten |= fa->pool.items[i].kind == AV_UNWRITTEN;
    find_must_execute(fa);
}

void absint_run(FunctionAnalysis *fa, const Program *program, const Global *function) {
    fa->level = program_global(program, function)->level;
    analyse(fa, program, function);
}

FunctionAnalysis *absint_run_callee(FunctionAnalysis *fa, const Inst *call) {
    enum { MOST_INSTS = 256, MOST_DEPTH = 4 };
    const Global *function = absint_callee(fa, call).function;
    FunctionAnalysis *root = fa;
    unsigned depth = 1;
    for (; root->caller; depth++)
        root = root->caller;
    if (!function || !function->blocks.count || function->insts.count > MOST_INSTS ||
        function->flags & BODY_BROKEN || global_is_interposable(function, false) ||
        function_has(fa->m, function, ATTR_NAKED) || depth > MOST_DEPTH ||
        root->callee_work > root->budget)
        return NULL;
    if (!fa->callee)
        fa->callee = memory_zeroed(1, sizeof *fa->callee);
    FunctionAnalysis *callee = fa->callee;
    callee->caller = fa;
    callee->level = fa->level;
    callee->untracked_parameters = callee->arguments.count = 0;
    for (uint32_t i = 0; i < function->arguments.count; i++) {
        AbstractValue argument = absint_operand(fa, call, i + 1);
        bool is_constant = av_is_literal(argument) || av_is_based_on(argument, VALUE_GLOBAL);
        vector_push(&callee->arguments,
                    is_constant ? argument : av_based(parameter_at(function, i)));
    }
    analyse(callee, fa->program, function);
    root->callee_work += (callee->budget - BUDGET_AT_LEAST) / BUDGET_FOR_EACH_PART;
    return callee;
}

void absint_free(FunctionAnalysis *fa) {
    if (fa->callee)
        absint_free(fa->callee);
    free(fa->callee);
    vector_free(&fa->arguments);
    vector_free(&fa->guards);
    vector_free(&fa->poison_uses);
    vector_free(&fa->origins);
    vector_free(&fa->events);
    cfg_free(&fa->cfg);
    rpo_free(&fa->order);
    slots_free(&fa->slots);
    vector_free(&fa->pool);
    vector_free(&fa->inst_states);
    vector_free(&fa->block_states);
    vector_free(&fa->preconditions);
    vector_free(&fa->branch_writes);
    vector_free(&fa->scratch);
}
