/* Executes a callee for one call, a block at a time. Unlike the analysis, this never joins paths,
 * so a loop whose bounds are constants is unrolled. It stops at the first branch or call whose
 * outcome is unknown, so everything before that point surely happens. */
#include "ir/analysis/absint/evaluate.h"

#include "ir/analysis/parameters.h"
#include "ir/analysis/pointers.h"

enum { MOST_STEPS = 2048, MOST_EVENTS = 96, MOST_PHIS = 16, MOST_HELD_POINTERS = 8 };

/* A pointer that the callee has loaded from a slot of the caller. */
typedef struct {
    Value load;
    AbstractValue pointer; /* in the caller's terms */
} HeldPointer;

typedef struct {
    FunctionAnalysis *caller, *callee;
    const Inst *call;
    uint32_t first_event; /* of the call, among the caller's */
    HeldPointer held[MOST_HELD_POINTERS];
    uint32_t held_count;
    bool has_unknown_write; /* which is not among those events */
} Replay;

/* The phis take their values at once. Returns false if there are too many. */
static bool enter_block(FunctionAnalysis *fa, uint32_t from, uint32_t block) {
    const Module *m = fa->m;
    const Inst *phis =
        &m->insts.items[m->blocks.items[fa->function->blocks.first + block].insts.first];
    AbstractValue values[MOST_PHIS];
    uint32_t count = 0;
    for (; phis[count].opcode == OP_PHI; count++) {
        if (count == MOST_PHIS || phis[count].operands.count > 2 * MOST_PHIS)
            return false;
        values[count] = UNKNOWN_VALUE;
        for (uint32_t i = 0; i < phis[count].operands.count; i += 2)
            if (absint_incoming_block(fa, &phis[count], i) == from)
                values[count] = absint_operand(fa, &phis[count], i);
    }
    for (uint32_t i = 0; i < count; i++)
        inst_state(fa, &phis[i])->av = values[i];
    return true;
}

/* Whether an instruction gave a pointer of its own. A second run of it would have the same base,
 * and so the two results would be taken for equal. */
static bool makes_new_pointer(const FunctionAnalysis *fa, uint32_t block) {
    FOR_SPAN (i, fa->block_states.items[block].runs) {
        const Inst *inst = &fa->m->insts.items[i];
        if (type_is_pointer(fa->m, inst->type) &&
            inst_state(fa, inst)->av.base.id == inst_value(fa->m, inst).id)
            return true;
    }
    return false;
}

/* Remembers the pointer that a read finds, if the caller's slot holds one and the callee has not
 * yet written to that slot. */
static void note_held_pointer(Replay *replay, const Inst *load, const MemoryEvent *read) {
    const FunctionAnalysis *caller = replay->caller;
    if (load->opcode != OP_LOAD || !type_is_plain_pointer(caller->m, load->type) ||
        load->ordering || load->flags & FLAG_VOLATILE || read->at.index.id || !read->at.base.id ||
        replay->has_unknown_write || replay->held_count == MOST_HELD_POINTERS)
        return;
    AbstractValue address = av_make(AV_BASED, read->at.base, read->at.offset);
    Memory before = inst_state(caller, replay->call)->before;
    const Cell *cell = slots_is_private(&caller->slots, before, address)
                           ? slots_cell(&caller->slots, before, address, read->at.size)
                           : NULL;
    if (!cell || !type_is_plain_pointer(caller->m, cell->type) || cell->av.kind != AV_BASED ||
        !av_is_exact(cell->av))
        return;
    for (const MemoryEvent *event = caller->events.items + replay->first_event; event < read;
         event++)
        if (event->kind != EVENT_READ &&
            (!event->at.base.id || event->at.base.id == read->at.base.id))
            return;
    replay->held[replay->held_count++] = (HeldPointer){inst_value(caller->m, load), cell->av};
}

/* Returns whether the event is an access through a held pointer. Its route is the load. */
static bool pass_held_access(Replay *replay, MemoryEvent event) {
    if (!event_is_access(&event) || event.at.index.id || !event.at.size ||
        event.execution != MUST_EXECUTE)
        return false;
    for (uint32_t i = 0; i < replay->held_count; i++) {
        HeldPointer held = replay->held[i];
        if (held.load.id != event.at.base.id)
            continue;
        AbstractValue at = av_add_offset(held.pointer, (uint64_t)event.at.offset, AV_BITS);
        vector_push(&replay->caller->events,
                    (MemoryEvent){.at = {at.base, .offset = at.number, .size = event.at.size},
                                  .inst = inst_value(replay->caller->m, replay->call),
                                  .origin = event.origin,
                                  .route = held.load,
                                  .inner_inst = event.inst,
                                  .kind = event.kind,
                                  .execution = MUST_EXECUTE});
        return true;
    }
    return false;
}

static void pass_event(Replay *replay, const Inst *inst, MemoryEvent event) {
    FunctionAnalysis *caller = replay->caller;
    if (pass_held_access(replay, event) || !event_for_callers(replay->callee, &event, MUST_EXECUTE))
        return;
    if (!event_is_access(&event)) {
        replay->has_unknown_write = true;
        return;
    }
    uint32_t count = caller->events.count;
    absint_add_callee_event(caller, replay->call, replay->callee->function, event);
    if (caller->events.count > count)
        note_held_pointer(replay, inst, &vector_last(&caller->events));
}

/* Hands the block's events to the caller. Returns whether control surely reaches its end. */
static bool pass_events(Replay *replay, uint32_t block) {
    FunctionAnalysis *fa = replay->callee;
    FOR_SPAN (i, fa->block_states.items[block].runs) {
        const Inst *inst = &fa->m->insts.items[i];
        if (inst->opcode == OP_PHI || opcode_is_record(inst->opcode))
            continue;
        fa->events.count = 0;
        absint_add_events(fa, inst);
        for (uint32_t j = 0; j < fa->events.count; j++)
            pass_event(replay, inst, fa->events.items[j]);
        if (inst_state(fa, inst)->flags & INST_MAY_STOP ||
            replay->caller->events.count - replay->first_event >= MOST_EVENTS)
            return false;
    }
    return true;
}

static uint32_t next_block(const FunctionAnalysis *fa, uint32_t block) {
    Span edges = fa->cfg.blocks.items[block].successors;
    uint32_t successor = fa->block_states.items[block].successor;
    if (successor != ANY_BLOCK)
        return successor;
    return edges.count == 1 ? cfg_target(&fa->cfg, fa->m, edges.first) : NO_BLOCK;
}

void absint_replay_call(FunctionAnalysis *fa, const Inst *call) {
    FunctionAnalysis *callee = absint_run_callee(fa, call);
    if (!callee)
        return;
    /* An event must show which parameter leads to it, even if the argument is a global. */
    for (uint32_t i = 0; i < callee->arguments.count; i++)
        if (!av_is_literal(callee->arguments.items[i]))
            callee->arguments.items[i] = av_based(parameter_at(callee->function, i));
    uint32_t mark = ++callee->last_mark;
    Replay replay = {fa, callee, call, .first_event = fa->events.count};
    callee->memory = (Memory){0};
    callee->work = callee->recent_pointer_count = 0;
    for (uint32_t from = NO_BLOCK, block = 0; block != NO_BLOCK && callee->work < MOST_STEPS;) {
        BlockState *state = &callee->block_states.items[block];
        if ((state->mark == mark && makes_new_pointer(callee, block)) ||
            !enter_block(callee, from, block))
            break;
        state->mark = mark;
        evaluate_block(callee, block);
        if (!pass_events(&replay, block))
            break;
        from = block;
        block = next_block(callee, block);
    }
    fa->callee_work += callee->work;
}
