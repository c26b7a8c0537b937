/* Lists the memory events of an instruction, and keeps those of a function for its callers. */
#include "ir/analysis/absint/absint.h"

#include "ir/analysis/parameters.h"
#include "ir/intrinsics/intrinsic.h"

/* Locations */

static bool is_exact_pointer(AbstractValue av) {
    return av.kind == AV_BASED && av_is_exact(av);
}

static int64_t add_bytes(int64_t offset, uint64_t bytes) {
    return (int64_t)((uint64_t)offset + bytes);
}

/* One value for all the copies and extensions of an integer. */
static Value index_identity(const FunctionAnalysis *fa, Value index) {
    AbstractValue av = absint_value(fa, index);
    return av.kind == AV_BASED || av.kind == AV_EXTENDED ? av.base : index;
}

/* Adds a getelementptr's distance. Returns false if that needs a second variable index. */
static bool add_indices(const FunctionAnalysis *fa, const Inst *gep, MemoryLocation *at) {
    Distance distance = distance_start(gep->element_type);
    for (uint32_t i = 1; i < gep->operands.count; i++) {
        AbstractValue index = absint_operand(fa, gep, i);
        if (index.kind == AV_INTEGER) {
            distance_add(fa->program, &distance, index);
            continue;
        }
        Distance next = distance;
        distance_add(fa->program, &next, av_integer(1));
        distance_add(fa->program, &distance, av_integer(0));
        if (at->index.id || next.bytes == distance.bytes)
            return false;
        at->index = index_identity(fa, inst_operand(fa->m, gep, i));
        at->stride = next.bytes - distance.bytes;
    }
    at->offset = add_bytes(at->offset, distance.bytes);
    return distance.known_bits == AV_BITS;
}

static MemoryLocation locate(const FunctionAnalysis *fa, Value pointer, uint64_t size) {
    enum { MOST_STEPS = 8 };
    AbstractValue av = absint_value(fa, pointer);
    MemoryLocation at = {av.kind == AV_BASED ? av.base : NO_VALUE, .size = size};
    if (av.kind != AV_BASED && av.kind != AV_CHOICE)
        return (MemoryLocation){0};
    MemoryLocation by_pointer = at;
    for (unsigned i = 0; !is_exact_pointer(av); i++) {
        if (!at.index.id) {
            by_pointer.index = pointer;
            by_pointer.offset = at.offset;
        }
        const Inst *gep = value_inst(fa->m, value_uncast(fa->m, pointer));
        if (i == MOST_STEPS || !gep || gep->opcode != OP_GETELEMENTPTR ||
            gep->operands.count > MOST_STEPS || !add_indices(fa, gep, &at))
            return by_pointer;
        pointer = inst_operand(fa->m, gep, 0);
        av = absint_value(fa, pointer);
    }
    at.base = av.base;
    at.offset = add_bytes(at.offset, (uint64_t)av.number);
    return at;
}

/* An object that no other base of this kind can point into. */
static bool is_identified_object(const FunctionAnalysis *fa, Value base) {
    const Global *global = value_global(fa->m, base);
    return global
               ? global->kind == GLOBAL_VARIABLE
               : absint_is_in_frame(fa, av_based(base)) || slots_find(&fa->slots, av_based(base));
}

static bool is_new_to_parameter(const FunctionAnalysis *fa, Value object, Value parameter) {
    return value_kind(parameter) == VALUE_ARGUMENT && value_kind(object) == VALUE_INST &&
           is_identified_object(fa, object);
}

bool event_may_touch(const FunctionAnalysis *fa, const MemoryEvent *event,
                     const MemoryLocation *at) {
    Value a = event->at.base, b = at->base;
    if (locations_are_comparable(&event->at, at))
        return locations_overlap(&event->at, at);
    if (!a.id || !b.id || a.id == b.id)
        return true;
    Memory before = inst_state(fa, value_inst(fa->m, event->inst))->before;
    return !(is_identified_object(fa, a) && is_identified_object(fa, b)) &&
           !is_new_to_parameter(fa, a, b) && !is_new_to_parameter(fa, b, a) &&
           !slots_is_private(&fa->slots, before, av_based(a)) &&
           !slots_is_private(&fa->slots, before, av_based(b));
}

/* The events of an instruction */

static Value tbaa_of(const Module *m, const Inst *inst) {
    const Attachment *tbaa =
        inst->attachments.count ? attachment_find(m, inst->attachments, ATTACH_TBAA) : NULL;
    return tbaa ? tbaa->node : NO_VALUE;
}

/* For an event whose bytes are not known exactly, or that may not happen. Returns whether anything
 * is left to say. */
static bool weaken(MemoryEvent *event) {
    if (event->kind == EVENT_WRITE)
        event->kind = EVENT_MAY_WRITE;
    event->at = (MemoryLocation){.base = event->at.base};
    return event->kind != EVENT_READ;
}

/* The result holds until the next event is added. */
static MemoryEvent *add_event(FunctionAnalysis *fa, const Inst *inst, MemoryEventKind kind) {
    Value itself = inst_value(fa->m, inst);
    vector_push(&fa->events, (MemoryEvent){.inst = itself,
                                           .origin = itself,
                                           .kind = (uint8_t)kind,
                                           .execution = MUST_EXECUTE});
    return &vector_last(&fa->events);
}

static MemoryEvent *add_event_at(FunctionAnalysis *fa, const Inst *inst, MemoryEventKind kind,
                                 uint32_t operand, uint64_t size) {
    MemoryEvent *event = add_event(fa, inst, kind);
    event->at = locate(fa, inst_operand(fa->m, inst, operand), size);
    event->operand = operand;
    event->tbaa = tbaa_of(fa->m, inst);
    if (!event->at.size)
        weaken(event);
    return event;
}

/* The load that gave a stored value, also by way of a slot. */
static const Inst *source_load(const FunctionAnalysis *fa, Value stored) {
    AbstractValue av = absint_value(fa, stored);
    stored = value_uncast(fa->m, stored);
    if (av.kind == AV_BASED && av_is_exact(av) && !av.number &&
        value_is_inst(fa->m, av.base, OP_LOAD))
        stored = av.base;
    return value_is_inst(fa->m, stored, OP_LOAD) ? value_inst(fa->m, stored) : NULL;
}

static void events_of_access(FunctionAnalysis *fa, const Inst *inst, Access access) {
    const Module *m = fa->m;
    uint64_t size = type_access_size(m, access.type);
    MemoryEvent *event = add_event_at(
        fa, inst, access.access == ACCESS_WRITE ? EVENT_WRITE : EVENT_READ, access.address, size);
    event->type = access.type;
    if (inst->opcode == OP_LOAD) {
        event->value = inst_state(fa, inst)->av;
        event->is_invariant =
            inst->attachments.count && attachment_find(m, inst->attachments, ATTACH_INVARIANT_LOAD);
    } else if (inst->opcode == OP_STORE) {
        event->value = absint_operand(fa, inst, 0);
        if (av_is_based_on(event->value, VALUE_CONSTANT) && type_is_aggregate(m, access.type))
            event->type = NO_TYPE;
        const Inst *load = source_load(fa, inst_operand(m, inst, 0));
        MemoryLocation from =
            load ? locate(fa, inst_operand(m, load, 0), size) : (MemoryLocation){0};
        event->writes_back = locations_are_equal(&from, &event->at);
    } else if (inst->opcode == OP_CMPXCHG) {
        add_event_at(fa, inst, EVENT_MAY_WRITE, access.address, size);
    }
}

static void events_of_transfer(FunctionAnalysis *fa, const Inst *call, Transfer transfer) {
    uint64_t size = absint_least_length(fa, call);
    AbstractValue source = absint_operand(fa, call, TRANSFER_SOURCE);
    MemoryLocation from = {0};
    if (size && transfer != TRANSFER_FILL)
        from = add_event_at(fa, call, EVENT_READ, TRANSFER_SOURCE, size)->at;
    if (absint_operand(fa, call, TRANSFER_LENGTH).kind != AV_INTEGER)
        add_event_at(fa, call, EVENT_MAY_WRITE, TRANSFER_DESTINATION, 0);
    if (!size)
        return;
    MemoryEvent *write = add_event_at(fa, call, EVENT_WRITE, TRANSFER_DESTINATION, size);
    write->writes_back = locations_are_equal(&from, &write->at);
    write->value = absint_transferred_bytes(fa, transfer, source);
    if (transfer == TRANSFER_FILL && write->value.kind == AV_UNKNOWN) {
        write->value = source;
        write->type = TYPE_OF(ID_I8);
    }
}

static void events_of_library(FunctionAnalysis *fa, const Inst *call,
                              const LibraryFunction *library) {
    for (uint32_t i = 0; library->parameters[i]; i++) {
        unsigned access = absint_library_access(fa, call, library, i);
        if (access)
            add_event_at(fa, call, access == ACCESS_WRITE ? EVENT_WRITE : EVENT_READ, i + 1, 1);
    }
}

/* Makes a callee's location the caller's. Returns whether the bytes are still known. */
static bool translate_location(const FunctionAnalysis *fa, const Inst *call, const Global *callee,
                               MemoryEvent *event) {
    const Module *m = fa->m;
    MemoryLocation own = event->at;
    if (value_kind(own.base) == VALUE_ARGUMENT) {
        uint32_t index = parameter_index(callee, own.base);
        bool is_copy = attrs_pass_a_copy(m, argument_attrs(m, call, index));
        event->operand = index + 1;
        event->at =
            is_copy ? (MemoryLocation){0} : locate(fa, call_argument(m, call, index), own.size);
        event->at.offset = add_bytes(event->at.offset, (uint64_t)own.offset);
    } else {
        event->at.index = NO_VALUE;
        event->at.stride = 0;
    }
    if (!own.index.id)
        return event->at.size;
    Value index = call_argument(m, call, parameter_index(callee, own.index));
    AbstractValue number = absint_value(fa, index);
    /* The location does not say how a negative index is extended. */
    if (number.kind == AV_INTEGER) {
        event->at.offset = add_bytes(event->at.offset, (uint64_t)number.number * own.stride);
        return event->at.size && number.number >= 0;
    }
    if (event->at.index.id)
        return false;
    event->at.index = index_identity(fa, index);
    event->at.stride = own.stride;
    return event->at.size;
}

void absint_add_callee_event(FunctionAnalysis *fa, const Inst *call, const Global *callee,
                             MemoryEvent event) {
    event.inst = inst_value(fa->m, call);
    event.route = event.at.base;
    event.operand = 0;
    if (!translate_location(fa, call, callee, &event) && !weaken(&event))
        return;
    event.value = absint_translate(fa, call, callee, event.value);
    if (!event.tbaa.id)
        event.tbaa = tbaa_of(fa->m, call);
    vector_push(&fa->events, event);
}

static void events_of_call(FunctionAnalysis *fa, const Inst *call) {
    Callee callee = absint_callee(fa, call);
    Transfer transfer = callee_transfer(callee);
    if (callee.intrinsic == INTRINSIC_LIFETIME_START ||
        callee.intrinsic == INTRINSIC_LIFETIME_END) {
        add_event_at(fa, call, EVENT_LIFETIME, inst_call(fa->m, call)->argument_count, 0);
    } else if (callee.intrinsic == INTRINSIC_EXPERIMENTAL_NOALIAS_SCOPE_DECL) {
        add_event(fa, call, EVENT_SCOPE);
    } else if (transfer && call->operands.count > TRANSFER_LENGTH) {
        events_of_transfer(fa, call, transfer);
    } else if (callee.summary) {
        for (uint32_t i = 0; i < callee.summary->event_count; i++)
            absint_add_callee_event(fa, call, callee.function, callee.summary->events[i]);
    } else {
        if (callee.library)
            events_of_library(fa, call, callee.library);
        if (inst_state(fa, call)->flags & INST_MAY_WRITE)
            add_event(fa, call, EVENT_MAY_WRITE);
    }
}

void absint_add_events(FunctionAnalysis *fa, const Inst *inst) {
    Access access = inst_access(fa->m, inst);
    if (access.access)
        events_of_access(fa, inst, access);
    else if (opcode_is_call(inst->opcode))
        events_of_call(fa, inst);
    else if (inst_state(fa, inst)->flags & INST_MAY_WRITE)
        add_event(fa, inst, EVENT_MAY_WRITE);
}

/* Summaries */

Value event_noalias_parameter(const FunctionAnalysis *fa, const MemoryEvent *event) {
    const Module *m = fa->m;
    if (value_kind(event->route) != VALUE_ARGUMENT)
        return NO_VALUE;
    const Inst *call = value_inst(m, event->inst);
    const Global *callee = absint_callee(fa, call).function;
    bool is_noalias = attr_set_has(m, argument_attrs(m, call, event->operand - 1), ATTR_NOALIAS) ||
                      attr_set_has(m, parameter_attrs(m, callee, event->route), ATTR_NOALIAS);
    return is_noalias ? event->route : NO_VALUE;
}

static bool is_visible_to_callers(Value value) {
    return value_kind(value) == VALUE_ARGUMENT || value_is_constant(value);
}

bool event_for_callers(const FunctionAnalysis *fa, MemoryEvent *event, Execution execution) {
    MemoryLocation *at = &event->at;
    AbstractValue base = av_based(at->base);
    if (absint_is_in_frame(fa, base) || slots_find(&fa->slots, base))
        return false;
    event->execution = (uint8_t)MIN(event->execution, execution);
    event->inner_inst = event->inst;
    event->inner_noalias = event_noalias_parameter(fa, event);
    if (!av_is_literal(event->value) &&
        (event->value.kind != AV_BASED || !is_visible_to_callers(event->value.base)))
        event->value = UNKNOWN_VALUE;
    if (!is_visible_to_callers(at->base))
        at->base = NO_VALUE;
    bool has_own_index = at->index.id && (!at->stride || value_kind(at->index) != VALUE_ARGUMENT);
    return (at->base.id && at->size && !has_own_index && event->execution) || weaken(event);
}

static bool repeats(const MemoryEvent *last, const MemoryEvent *event) {
    return last->kind == EVENT_MAY_WRITE && event->kind == EVENT_MAY_WRITE &&
           (!last->at.base.id || last->at.base.id == event->at.base.id);
}

/* Events that do not fit are left out, and the last entry then says that anything may be written.
 */
static void add_to_summary(SummaryEvents *list, const MemoryEvent *event) {
    if (list->count == MOST_SUMMARY_EVENTS ||
        (list->count && repeats(&list->items[list->count - 1], event)))
        return;
    if (list->count < MOST_SUMMARY_EVENTS - 1)
        list->items[list->count++] = *event;
    else if (event->kind != EVENT_READ)
        list->items[list->count++] = (MemoryEvent){.kind = EVENT_MAY_WRITE};
}

static bool ends_in_unknown_write(const SummaryEvents *list) {
    return list->count &&
           repeats(&list->items[list->count - 1], &(MemoryEvent){.kind = EVENT_MAY_WRITE});
}

/* Whether a call may start or end a lifetime, or declare an alias scope. */
static bool may_have_markers(const FunctionAnalysis *fa, const Inst *call) {
    Callee callee = absint_callee(fa, call);
    for (uint32_t i = 0; callee.summary && i < callee.summary->event_count; i++)
        if (callee.summary->events[i].kind > EVENT_MAY_WRITE)
            return true;
    return callee.intrinsic;
}

bool summary_wants_events(const SummaryEvents *list, const FunctionAnalysis *fa, const Inst *inst) {
    if (list->count == MOST_SUMMARY_EVENTS)
        return false;
    /* An access that need not happen is at most a possible write. */
    if (inst_state(fa, inst)->execution == MAY_EXECUTE && ends_in_unknown_write(list))
        return opcode_is_call(inst->opcode) && may_have_markers(fa, inst);
    if (inst->opcode != OP_LOAD && inst->opcode != OP_STORE)
        return true;
    AbstractValue address = absint_operand(fa, inst, inst->opcode == OP_STORE);
    return !av_is_exact(address) || !slots_find(&fa->slots, address);
}

void summary_add_events(SummaryEvents *list, const FunctionAnalysis *fa, uint32_t first) {
    for (uint32_t i = first; i < fa->events.count && list->count < MOST_SUMMARY_EVENTS; i++) {
        MemoryEvent event = fa->events.items[i];
        const InstState *state = inst_state(fa, value_inst(fa->m, event.inst));
        if ((event.kind == EVENT_READ && !state->execution) ||
            !event_for_callers(fa, &event, state->execution))
            continue;
        /* In a loop, a write that is listed later may come first. */
        if (list->count && state->block != list->block &&
            fa->order.of.items[state->block].may_repeat)
            add_to_summary(list, &(MemoryEvent){.kind = EVENT_MAY_WRITE});
        list->block = state->block;
        add_to_summary(list, &event);
    }
}

void summary_set_events(FunctionSummary *summary, const SummaryEvents *list) {
    if (!list->count)
        return;
    summary->events = memory_allocate(list->count, sizeof(MemoryEvent));
    summary->event_count = list->count;
    memcpy(summary->events, list->items, list->count * sizeof(MemoryEvent));
}
