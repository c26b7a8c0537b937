/* Compares the condition of a branch with what the function has already established: the outcomes
 * of the branches that dominate it, and the values that it has stored outside its slots.
 *
 * The answers only ever silence a diagnostic, so they may be presumptions. A write through another
 * base is presumed to leave a variable alone, and an extension to keep a number. Every search has a
 * fixed length. */
#include "ir/analysis/absint/absint.h"

#include "ir/analysis/pointers.h"

enum { MOST_DOMINATORS = 64, MOST_FACTS = 4, MOST_CASES = 16 };

/* A branch takes its first edge if `(left & mask) predicate right` differs from `is_negated`. A
 * switch has only `left`. That is unknown if the block ends in another way. */
typedef struct {
    AbstractValue left, right;
    int64_t mask;
    unsigned predicate;
    bool is_negated;
} Condition;

typedef struct {
    uint32_t from, to;
} CfgEdge;

typedef struct {
    FunctionAnalysis *fa;
    Condition *of_block;
    Map tested_loads; /* to a place in `values`, from 1 */
    ChoicePool values;
} Conditions;

static bool is_number(AbstractValue av) {
    return av.kind == AV_INTEGER || av.kind == AV_NULL;
}

static AbstractValue without_extension(AbstractValue av) {
    return av.kind == AV_EXTENDED ? av_based(av.base) : av;
}

static const Inst *defining_inst(const Module *m, AbstractValue av) {
    return av_equal(av, av_based(av.base)) ? value_inst(m, av.base) : NULL;
}

/* The value of a load */

typedef enum { BYTES_UNCHANGED, BYTES_KNOWN, BYTES_UNKNOWN } BytesEffect;

static BytesEffect effect_of_event(const FunctionAnalysis *fa, const MemoryEvent *event,
                                   const MemoryEvent *read, AbstractValue *value) {
    bool is_elsewhere =
        event->kind == EVENT_WRITE && event->at.base.id && event->at.base.id != read->at.base.id;
    if (event->kind == EVENT_READ || event->kind == EVENT_SCOPE || is_elsewhere ||
        !event_may_touch(fa, event, &read->at))
        return BYTES_UNCHANGED;
    if (event->kind != EVENT_WRITE || !locations_overlap(&event->at, &read->at))
        return BYTES_UNKNOWN;
    *value = without_extension(event->value);
    bool is_whole = types_agree_but_for_pointee(fa->m, event->type, read->type) &&
                    locations_are_equal(&event->at, &read->at);
    bool is_zero = is_number(*value) && !value->number && event->at.size >= read->at.size;
    return is_whole || is_zero ? BYTES_KNOWN : BYTES_UNKNOWN;
}

/* The C library is presumed to write only to the objects that its arguments are based on. */
static bool is_unrelated_library_call(const FunctionAnalysis *fa, const Inst *inst, Value base) {
    enum { MOST_ARGUMENTS = 16 };
    const LibraryFunction *library =
        opcode_is_call(inst->opcode) ? absint_callee(fa, inst).library : NULL;
    if (!library || inst_call(fa->m, inst)->argument_count > MOST_ARGUMENTS)
        return false;
    for (uint32_t i = 1; i <= inst_call(fa->m, inst)->argument_count; i++)
        if (absint_operand(fa, inst, i).base.id == base.id)
            return false;
    return true;
}

static BytesEffect effect_of_inst(Conditions *all, const Inst *inst, const MemoryEvent *read,
                                  AbstractValue *value) {
    FunctionAnalysis *fa = all->fa;
    bool is_load = inst->opcode == OP_LOAD;
    uint32_t tested = is_load ? map_get(&all->tested_loads, inst_value(fa->m, inst).id) : 0;
    if ((is_load && !tested) || is_unrelated_library_call(fa, inst, read->at.base))
        return BYTES_UNCHANGED;
    fa->events.count = 0;
    absint_add_events(fa, inst);
    if (tested && locations_are_equal(&fa->events.items[0].at, &read->at)) {
        *value = all->values.items[tested - 1];
        return BYTES_KNOWN;
    }
    BytesEffect effect = BYTES_UNCHANGED;
    for (uint32_t i = fa->events.count; i-- > 0 && effect == BYTES_UNCHANGED;)
        effect = effect_of_event(fa, &fa->events.items[i], read, value);
    return effect;
}

enum { MOST_SEARCHED_BLOCKS = 24, MOST_SEARCHED_INSTS = 192 };

/* A search backwards from a load. */
typedef struct {
    uint32_t blocks[MOST_SEARCHED_BLOCKS], block_count;
} LoadSearch;

/* Returns false if there are none, or too many. */
static bool add_predecessors(const FunctionAnalysis *fa, LoadSearch *search, uint32_t block) {
    Span predecessors = fa->cfg.blocks.items[block].predecessors;
    if (!predecessors.count || predecessors.count > MOST_SEARCHED_BLOCKS)
        return false;
    FOR_SPAN (i, predecessors) {
        uint32_t from = fa->cfg.edges.items[i];
        bool is_new = absint_edge_runs(fa, from, block);
        for (uint32_t j = 1; j < search->block_count; j++)
            is_new &= search->blocks[j] != from;
        if (is_new && search->block_count == MOST_SEARCHED_BLOCKS)
            return false;
        if (is_new)
            search->blocks[search->block_count++] = from;
    }
    return true;
}

/* What every path has last stored at the load's address, or has loaded from there for a test. If
 * there is no such value, it is the load itself. */
static AbstractValue find_available_value(Conditions *all, const Inst *load) {
    FunctionAnalysis *fa = all->fa;
    fa->events.count = 0;
    absint_add_events(fa, load);
    MemoryEvent read = fa->events.items[0];
    LoadSearch search = {{inst_state(fa, load)->block}, 1};
    AbstractValue found = UNKNOWN_VALUE, value = UNKNOWN_VALUE;
    for (uint32_t i = 0, steps = 0; i < search.block_count; i++) {
        uint32_t block = search.blocks[i];
        const Inst *first = &fa->m->insts.items[fa->block_states.items[block].runs.first];
        const Inst *inst = i ? absint_last(fa, block) + 1 : load;
        BytesEffect effect = BYTES_UNCHANGED;
        while (effect == BYTES_UNCHANGED && inst > first)
            if (!opcode_is_record((--inst)->opcode))
                effect = ++steps > MOST_SEARCHED_INSTS ? BYTES_UNKNOWN
                                                       : effect_of_inst(all, inst, &read, &value);
        if (effect == BYTES_UNCHANGED && add_predecessors(fa, &search, block))
            continue;
        if (effect != BYTES_KNOWN || value.kind == AV_UNKNOWN ||
            (found.kind != AV_UNKNOWN && !av_equal(found, value)))
            return read.value;
        found = value;
    }
    return found.kind == AV_UNKNOWN ? read.value : found;
}

/* `all` may have no blocks, and then loads are left as they are. */
static AbstractValue presumed_value(Conditions *all, AbstractValue av) {
    av = without_extension(av);
    const Inst *load = defining_inst(all->fa->m, av);
    if (!all->of_block || !load || load->opcode != OP_LOAD || load->ordering ||
        load->flags & FLAG_VOLATILE)
        return av;
    if (!map_get(&all->tested_loads, av.base.id)) {
        AbstractValue available = find_available_value(all, load);
        vector_push(&all->values, available);
        *map_at(&all->tested_loads, av.base.id) = all->values.count;
    }
    return all->values.items[map_get(&all->tested_loads, av.base.id) - 1];
}

/* Conditions */

static AbstractValue presumed_operand(Conditions *all, const Inst *inst, uint32_t operand) {
    return presumed_value(all, absint_operand(all->fa, inst, operand));
}

/* Rewrites a comparison with zero in terms of the operands of the instruction that it tests.
 * Returns whether it could. */
static bool look_through(Conditions *all, Condition *condition) {
    const Inst *inst = defining_inst(all->fa->m, condition->left);
    if (!inst || !is_number(condition->right) || condition->right.number ||
        (condition->predicate != ICMP_EQ && condition->predicate != ICMP_NE))
        return false;
    bool is_boolean = inst->type.id == ID_I1;
    AbstractValue second =
        inst->operands.count == 2 ? absint_operand(all->fa, inst, 1) : UNKNOWN_VALUE;
    if (inst->opcode == OP_ICMP) {
        condition->is_negated ^= condition->predicate == ICMP_EQ;
        condition->predicate = inst->detail;
        condition->right = presumed_operand(all, inst, 1);
        condition->mask = -1;
    } else if (inst->opcode == OP_XOR && is_boolean && second.kind == AV_INTEGER) {
        condition->is_negated ^= second.number != 0;
    } else if (inst->opcode == OP_AND && second.kind == AV_INTEGER) {
        condition->mask &= second.number;
    } else if (inst->opcode != OP_FREEZE && !(inst->opcode == OP_TRUNC && is_boolean)) {
        return false;
    }
    condition->left = presumed_operand(all, inst, 0);
    return true;
}

static uint32_t case_count(const Inst *branch) {
    return (branch->operands.count - 2) / 2;
}

static Condition read_condition(Conditions *all, uint32_t block) {
    enum { MOST_STEPS = 8 };
    const FunctionAnalysis *fa = all->fa;
    const BlockState *state = &fa->block_states.items[block];
    if (!state->runs.count || state->successor != ANY_BLOCK)
        return (Condition){0};
    const Inst *branch = absint_last(fa, block);
    bool is_branch = branch->opcode == OP_BR && branch->operands.count > 1;
    if (!is_branch && !(branch->opcode == OP_SWITCH && case_count(branch) <= MOST_CASES))
        return (Condition){0};
    Condition condition = {presumed_operand(all, branch, 0), av_integer(0), -1, ICMP_NE, false};
    for (unsigned i = 0; is_branch && i < MOST_STEPS; i++)
        if (!look_through(all, &condition))
            break;
    return condition;
}

/* Whether control takes the edge if the operands of its condition have these values. */
static bool is_taken(const Conditions *all, CfgEdge edge, int64_t left, int64_t right) {
    const FunctionAnalysis *fa = all->fa;
    const Condition *condition = &all->of_block[edge.from];
    const Inst *branch = absint_last(fa, edge.from);
    if (branch->opcode == OP_BR) {
        bool holds = fold_comparison(fa->m, condition->predicate,
                                     av_integer(left & condition->mask), av_integer(right))
                         .number;
        left = holds != condition->is_negated;
    }
    return absint_branch_target(fa, branch, av_integer(left)) == edge.to;
}

/* Edges that control has taken, whose conditions test the same operands. */
typedef struct {
    CfgEdge edges[MOST_FACTS];
    uint32_t count;
} Facts;

static bool are_same_operand(AbstractValue a, AbstractValue b) {
    return is_number(a) ? is_number(b) : a.kind == AV_BASED && av_is_exact(a) && av_equal(a, b);
}

/* `x` and `y` stand for the operands of the first fact that are not numbers. */
static bool satisfies(const Conditions *all, const Facts *facts, int64_t x, int64_t y) {
    const Condition *first = &all->of_block[facts->edges[0].from];
    for (uint32_t i = 0; i < facts->count; i++) {
        const Condition *own = &all->of_block[facts->edges[i].from];
        int64_t left = av_equal(own->left, first->left) ? x : y;
        int64_t right = are_same_operand(own->right, first->left) ? x : y;
        if (!is_taken(all, facts->edges[i], is_number(own->left) ? own->left.number : left,
                      is_number(own->right) ? own->right.number : right))
            return false;
    }
    return true;
}

static bool has_solution_near(const Conditions *all, const Facts *facts, int64_t number) {
    for (uint64_t step = 0; step < 3; step++) {
        int64_t near = (int64_t)((uint64_t)number + step - 1);
        if (satisfies(all, facts, near, 0) || satisfies(all, facts, 0, near))
            return true;
    }
    return false;
}

/* If comparisons have a solution, they have one next to a constant that they name, or next to a
 * point where the signed or the unsigned numbers wrap. */
static bool is_satisfiable(const Conditions *all, const Facts *facts) {
    if (has_solution_near(all, facts, 0) || has_solution_near(all, facts, INT64_MIN))
        return true;
    for (uint32_t i = 0; i < facts->count; i++) {
        const Condition *own = &all->of_block[facts->edges[i].from];
        const Inst *branch = absint_last(all->fa, facts->edges[i].from);
        if (has_solution_near(all, facts, own->left.number) ||
            has_solution_near(all, facts, own->right.number))
            return true;
        for (uint32_t j = 0; branch->opcode == OP_SWITCH && j < case_count(branch); j++)
            if (has_solution_near(all, facts, absint_operand(all->fa, branch, 1 + j).number))
                return true;
    }
    return false;
}

static bool test_same_operands(const Condition *a, const Condition *b) {
    if (a->mask != b->mask || (is_number(a->left) && is_number(a->right)))
        return false;
    return (are_same_operand(a->left, b->left) && are_same_operand(a->right, b->right)) ||
           (are_same_operand(a->left, b->right) && are_same_operand(a->right, b->left));
}

/* Moves to the edge from the dominator of `edge->from`. Returns whether that is its only way in. */
static bool step_to_dominator(const FunctionAnalysis *fa, CfgEdge *edge) {
    const CfgBlock *block = &fa->cfg.blocks.items[edge->from];
    *edge = (CfgEdge){block->dominator, edge->from};
    return block->predecessors.count == 1;
}

/* The first fact is an edge from the block, and its target is left for the caller to set. */
static Facts find_facts(const Conditions *all, uint32_t block) {
    CfgEdge edge = {.from = block};
    const Condition *own = &all->of_block[edge.from];
    Facts facts = {{edge}, 1};
    for (unsigned i = 0; edge.from && i < MOST_DOMINATORS && facts.count < MOST_FACTS; i++)
        if (step_to_dominator(all->fa, &edge) && test_same_operands(own, &all->of_block[edge.from]))
            facts.edges[facts.count++] = edge;
    return facts;
}

Map absint_contradicted_edges(FunctionAnalysis *fa) {
    MemoryEvents events = fa->events; /* a rule may hold pointers to them */
    fa->events = (MemoryEvents){0};
    Conditions all = {fa, .of_block = memory_zeroed(fa->block_states.count, sizeof(Condition))};
    Map edges = {0};
    for (uint32_t at = 0; at < fa->order.blocks.count; at++) {
        uint32_t from = fa->order.blocks.items[at];
        all.of_block[from] = read_condition(&all, from);
        if (all.of_block[from].left.kind == AV_UNKNOWN)
            continue;
        Facts facts = find_facts(&all, from);
        FOR_SPAN (i, fa->cfg.blocks.items[from].successors) {
            uint32_t to = cfg_target(&fa->cfg, fa->m, i);
            if (to == facts.edges[0].to)
                continue;
            facts.edges[0].to = to;
            if (!is_satisfiable(&all, &facts))
                *map_at(&edges, edge_key(from, to)) = true;
        }
    }
    free(all.of_block);
    map_free(&all.tested_loads);
    vector_free(&all.values);
    vector_free(&fa->events);
    fa->events = events;
    return edges;
}

bool absint_is_found_equal(FunctionAnalysis *fa, const Inst *inst, AbstractValue av) {
    if (av.kind != AV_BASED && av.kind != AV_EXTENDED)
        return false;
    absint_guards(fa, inst); /* for the dominators */
    av = without_extension(av);
    Conditions all = {.fa = fa};
    CfgEdge edge = {.from = inst_state(fa, inst)->block};
    for (unsigned i = 0; edge.from && i < MOST_DOMINATORS; i++) {
        if (!step_to_dominator(fa, &edge))
            continue;
        Condition condition = read_condition(&all, edge.from);
        if (!av_equal(condition.left, av) && !av_equal(condition.right, av))
            continue;
        const Inst *branch = absint_last(fa, edge.from);
        bool holds =
            condition.is_negated != (absint_branch_target(fa, branch, av_integer(1)) == edge.to);
        if (branch->opcode == OP_SWITCH || condition.predicate == (holds ? ICMP_EQ : ICMP_NE))
            return true;
    }
    return false;
}
