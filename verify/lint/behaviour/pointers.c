/* Where a pointer leads: ub-null-access, ub-constant-write, ub-out-of-bounds, ub-misaligned,
 * ub-lifetime, ub-overlap and ub-inbounds. */
#include "verify/lint/behaviour/judge.h"

#include <sys/param.h>

/* An instruction with one of its demands, as the context of a FactTest. */
typedef struct {
    const Inst *inst;
    const Demand *demand;
} Site;

static Diagnostic *explain(Judge *judge, Diagnostic *finding, Site site, Value object) {
    return note_origin(judge, note_object(judge, finding, object), site.inst, site.demand);
}

/* Further from null than a field lies, an offset may be how a front end spells an address. */
static bool is_no_address(Judge *judge, Fact pointer, const void *context) {
    enum { NULL_PAGE_SIZE = 4096 };
    const Demand *demand = ((const Site *)context)->demand;
    (void)judge;
    if (pointer.kind == FACT_NULL)
        return !(demand->flags & DEMAND_ALLOWS_NULL) && (uint64_t)pointer.number < NULL_PAGE_SIZE;
    return pointer.kind == FACT_UNDEFINED;
}

/* Where it may not branch, LLVM's optimiser marks a place as unreachable by this store. */
static bool marks_unreachable(const Module *m, const Inst *inst) {
    if (inst->opcode != OP_STORE || !constant_is_undefined(m, inst_operand(m, inst, 1)))
        return false;
    Value stored = inst_operand(m, inst, 0);
    return value_type(m, stored).id == ID_I1 && constant_is_integer(m, stored) &&
           !constant_is_zero(m, stored);
}

static void check_null(Judge *judge, Site site, const char *verb) {
    const Demand *demand = site.demand;
    if (!all_options(judge, demand->fact, is_no_address, &site))
        return;
    const Inst *origin = value_inst(judge->m, demand->origin);
    if (origin->flags & FLAG_VOLATILE || marks_unreachable(judge->m, origin))
        return;
    Fact pointer = first_option(judge, demand->fact);
    Diagnostic *finding =
        judge_operand(judge, site.inst, demand->operand, RULE_UB_NULL_ACCESS, "%s %s through %s",
                      show_actor(judge, site.inst), verb, show_literal(judge, pointer));
    note_source(judge, finding, site.inst, demand->operand, pointer);
    note_origin(judge, finding, site.inst, demand);
    diagnostic_help(finding, "give it a valid address; to stop the program, call llvm.trap");
}

void judge_called_pointer(Judge *judge, const Inst *inst, const Demand *demand) {
    check_null(judge, (Site){inst, demand}, demand->operand ? "makes a call" : "goes");
}

static bool is_read_only(Judge *judge, Fact pointer, const void *context) {
    (void)context;
    const Global *global = pointer.kind == FACT_BASED ? value_global(judge->m, pointer.base) : NULL;
    return global && (global->kind == GLOBAL_FUNCTION ||
                      (global->kind == GLOBAL_VARIABLE && global->flags & GLOBAL_CONSTANT));
}

static void check_constant_write(Judge *judge, Site site) {
    const Demand *demand = site.demand;
    /* A cmpxchg that fails writes nothing, but the processor still asks for the right to. */
    bool writes =
        demand->access == ACCESS_WRITE || value_is_inst(judge->m, demand->origin, OP_CMPXCHG);
    if (!writes || !all_options(judge, demand->fact, is_read_only, NULL))
        return;
    Value global = first_option(judge, demand->fact).base;
    bool is_function = value_function(judge->m, global);
    Diagnostic *finding =
        judge_operand(judge, site.inst, demand->operand, RULE_UB_CONSTANT_WRITE,
                      "%s writes to %s, which is %s", show_actor(judge, site.inst),
                      show_value(judge->v, global), is_function ? "a function" : "constant");
    diagnostic_help(explain(judge, finding, site, global), "%s",
                    is_function ? "write to a variable that holds the function's address"
                                : "define it with 'global' for 'constant', or write to a copy");
}

bool overruns_object(const Judge *judge, Fact pointer, uint64_t size) {
    Object object = trace_object(&judge->trace, pointer);
    if (!object.value.id || !size)
        return false;
    /* An offset that is known in part is at least its known bits, if it is inside at all. */
    return size > object.size || (uint64_t)pointer.number > object.size - size;
}

static bool is_out_of_bounds(Judge *judge, Fact pointer, const void *context) {
    return overruns_object(judge, pointer, ((const Site *)context)->demand->size);
}

static uint64_t address_key(Fact pointer) {
    return (uint64_t)pointer.base.id << (FACT_BITS / 2) | (uint32_t)pointer.number;
}

/* So that ub-inbounds does not report the steps that led to the access. */
static void remember_overrun(Judge *judge, Value address) {
    enum { MOST_STEPS = 8 };
    for (unsigned i = 0; i < MOST_STEPS; i++) {
        Fact pointer = first_option(judge, trace_fact(&judge->trace, address));
        *map_at(&judge->overrun, address_key(pointer)) = true;
        Computation step = value_computation(judge->m, address);
        if (!opcode_keeps_object(step.opcode))
            break;
        address = step.operands[0];
    }
}

static void check_bounds(Judge *judge, Site site) {
    const Demand *demand = site.demand;
    if (!all_options(judge, demand->fact, is_out_of_bounds, &site))
        return;
    Fact pointer = first_option(judge, demand->fact);
    Object object = trace_object(&judge->trace, pointer);
    Buffer where = {0};
    if (fact_is_exact(pointer) || pointer.number)
        buffer_format(&where, " at offset %" PRId64 "%s", pointer.number,
                      fact_is_exact(pointer) ? "" : " or more");
    Diagnostic *finding = judge_operand(
        judge, site.inst, demand->operand, RULE_UB_OUT_OF_BOUNDS,
        "%s %s %" PRIu64 " byte%s%s of %s, which has %" PRIu64, show_actor(judge, site.inst),
        access_verb(demand->access), demand->size, plural(demand->size),
        show_text(judge->v, buffer_text(&where)), show_value(judge->v, object.value), object.size);
    buffer_free(&where);
    diagnostic_help(explain(judge, finding, site, object.value),
                    "correct the offset or the size of the access, or make %s larger",
                    show_value(judge->v, object.value));
    if (finding)
        remember_overrun(judge, inst_operand(judge->m, site.inst, demand->operand));
}

/* The most alignment that the offset can have. */
static uint64_t offset_alignment(Fact pointer) {
    return pointer.number ? (uint64_t)1 << __builtin_ctzll((uint64_t)pointer.number) : UINT64_MAX;
}

static bool is_misaligned(Judge *judge, Fact pointer, const void *context) {
    uint64_t claimed = align_bytes(((const Site *)context)->demand->align);
    uint64_t own = align_bytes(trace_object(&judge->trace, pointer).align);
    if (offset_alignment(pointer) < MIN(claimed, own))
        return true;
    /* The object may happen to lie well, and code that looks at addresses can find that out. An
     * offset that is not known may be the one that makes up for it. */
    bool is_offset_known = (unsigned)__builtin_ctzll(claimed) <= pointer.known_bits;
    return own && own < claimed && is_offset_known && !judge->trace.inspects_addresses;
}

static void check_alignment(Judge *judge, Site site) {
    const Demand *demand = site.demand;
    if (align_bytes(demand->align) <= 1 || !all_options(judge, demand->fact, is_misaligned, &site))
        return;
    Fact pointer = first_option(judge, demand->fact);
    Object object = trace_object(&judge->trace, pointer);
    uint64_t claimed = align_bytes(demand->align), own = align_bytes(object.align);
    uint64_t given = MIN(own, offset_alignment(pointer));
    const char *name = show_value(judge->v, object.value);
    Diagnostic *finding = judge_operand(
        judge, site.inst, demand->operand, RULE_UB_MISALIGNED,
        "%s claims align %" PRIu64 ", but offset %" PRId64 " of %s has align %" PRIu64,
        show_actor(judge, site.inst), claimed, pointer.number, name, given);
    explain(judge, finding, site, object.value);
    if (offset_alignment(pointer) >= claimed)
        diagnostic_help(finding, "give %s align %" PRIu64 ", or the access align %" PRIu64, name,
                        claimed, given);
    else
        diagnostic_help(finding, "give the access align %" PRIu64 ", or correct the offset", given);
}

static bool is_dead(Judge *judge, Fact pointer, const void *context) {
    const Trace *trace = &judge->trace;
    uint32_t slot = slots_find(&trace->slots, pointer);
    return slot && slots_is_dead(&trace->slots,
                                 trace_step(trace, ((const Site *)context)->inst)->before, slot);
}

static void check_lifetime(Judge *judge, Site site) {
    const Trace *trace = &judge->trace;
    const Step *step = trace_step(trace, site.inst);
    /* Such a load gives poison, so the optimiser may move one there if a select discards it. */
    bool is_discarded = site.inst->opcode == OP_LOAD &&
                        (step->flags & (STEP_IS_USED | STEP_IS_RELIED_ON)) == STEP_IS_USED;
    if (is_discarded || judge->m->has_lost_lifetime_start ||
        !all_options(judge, site.demand->fact, is_dead, &site))
        return;
    Fact pointer = first_option(judge, site.demand->fact);
    uint32_t slot = slots_find(&trace->slots, pointer);
    Value end = slots_state(&trace->slots, step->before, slot)->ended_by;
    Diagnostic *finding = judge_operand(
        judge, site.inst, site.demand->operand, RULE_UB_LIFETIME, "%s %s %s %s",
        show_actor(judge, site.inst), access_verb(site.demand->access),
        show_value(judge->v, pointer.base),
        end.id ? "after its lifetime has ended" : "where its lifetime has not started");
    Value marker = end.id ? end : trace->slots.list.items[slot].start;
    diagnostic_note_at(finding, place_opcode(value_loc(judge->m, marker)), "it %s here",
                       end.id ? "ends" : "starts");
    diagnostic_help(note_origin(judge, finding, site.inst, site.demand), "move %s this access",
                    end.id ? "llvm.lifetime.end below" : "llvm.lifetime.start above");
}

void judge_access(Judge *judge, const Inst *inst, const Demand *demand) {
    Site site = {inst, demand};
    Fact pointer = first_option(judge, demand->fact);
    if (pointer.kind != FACT_BASED) {
        check_null(judge, site, access_verb(demand->access));
        return;
    }
    if (value_kind(pointer.base) == VALUE_GLOBAL)
        check_constant_write(judge, site);
    if (!trace_object(&judge->trace, pointer).value.id)
        return;
    check_bounds(judge, site);
    check_alignment(judge, site);
    check_lifetime(judge, site);
}

/* 0 unless the two pointers are known to lie a distance apart. */
static uint64_t distance_between(Fact a, Fact b) {
    if (a.kind != FACT_BASED || b.kind != FACT_BASED || a.base.id != b.base.id ||
        !fact_is_exact(a) || !fact_is_exact(b))
        return 0;
    return (uint64_t)MAX(a.number, b.number) - (uint64_t)MIN(a.number, b.number);
}

typedef struct {
    Fact destination;
    uint64_t length;
} Copy;

static bool source_overlaps(Judge *judge, Fact source, const void *context) {
    const Copy *copy = context;
    Options destinations = trace_options(&judge->trace, copy->destination);
    for (uint32_t i = 0; i < destinations.count; i++) {
        uint64_t distance = distance_between(destinations.items[i], source);
        if (!distance || distance >= copy->length)
            return false;
    }
    return true;
}

/* The demand is of the source. */
static void check_overlap(Judge *judge, const Inst *call, uint32_t destination,
                          const Demand *demand) {
    Copy copy = {trace_operand(&judge->trace, call, destination), demand->size};
    if (!all_options(judge, demand->fact, source_overlaps, &copy))
        return;
    Fact source = first_option(judge, demand->fact);
    Diagnostic *finding = judge_operand(
        judge, call, demand->operand, RULE_UB_OVERLAP,
        "%s copies %" PRIu64 " bytes within %s, between places that are %" PRIu64 " apart",
        show_actor(judge, call), copy.length, show_value(judge->v, source.base),
        distance_between(first_option(judge, copy.destination), source));
    diagnostic_note_at(finding, operand_place(judge->m, call, destination),
                       "the source overlaps this destination");
    diagnostic_help(note_origin(judge, finding, call, demand), "use memmove, which allows that");
}

void judge_overlap(Judge *judge, const Inst *call) {
    if (call->operands.count > TRANSFER_LENGTH)
        check_overlap(judge, call, TRANSFER_DESTINATION,
                      &(Demand){.fact = trace_operand(&judge->trace, call, TRANSFER_SOURCE),
                                .size = trace_least_length(&judge->trace, call),
                                .origin = inst_value(judge->m, call),
                                .operand = TRANSFER_SOURCE});
}

void judge_apart(Judge *judge, const Inst *call, const Demand *demand) {
    if (trace_owns(&judge->trace, demand->origin))
        return;
    uint32_t index = parameter_index(trace_callee(&judge->trace, call).function, demand->other);
    if (!attrs_pass_a_copy(judge->m, argument_attrs(judge->m, call, index)))
        check_overlap(judge, call, index + 1, demand);
}

static bool is_outside(Judge *judge, Fact pointer, const void *context) {
    (void)context;
    Object object = trace_object(&judge->trace, pointer);
    return object.value.id && fact_is_exact(pointer) && (uint64_t)pointer.number > object.size;
}

static bool is_inbounds_address(const Module *m, Value value) {
    const Inst *inst = value_inst(m, value);
    const Constant *constant = value_constant(m, value);
    if (inst)
        return inst->opcode == OP_GETELEMENTPTR && inst->flags & FLAG_INBOUNDS;
    return constant && constant->kind == CONST_EXPR && constant->opcode == OP_GETELEMENTPTR &&
           constant->flags & FLAG_INBOUNDS;
}

/* Only the step that leaves the object is at fault, and not those that go on from there. */
static void find_stray(Judge *judge, Value address, Loc loc) {
    Fact result = trace_fact(&judge->trace, address);
    if (!all_options(judge, result, is_outside, NULL))
        return;
    Value base = value_computation(judge->m, address).operands[0];
    if (!all_options(judge, trace_fact(&judge->trace, base), is_outside, NULL))
        vector_push(&judge->strays,
                    (Stray){place_word(loc, "inbounds"), first_option(judge, result)});
}

void find_strays(Judge *judge, const Inst *inst) {
    const Module *m = judge->m;
    if (inst->opcode == OP_GETELEMENTPTR && inst->flags & FLAG_INBOUNDS &&
        trace_step(&judge->trace, inst)->flags & STEP_IS_RELIED_ON)
        find_stray(judge, inst_value(m, inst), inst->loc);
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        Value operand = inst_operand(m, inst, i);
        if (value_kind(operand) == VALUE_CONSTANT && is_inbounds_address(m, operand) &&
            !operand_is_choice(inst, i))
            find_stray(judge, operand, inst_operand_loc(m, inst, i));
    }
}

void report_strays(Judge *judge) {
    for (uint32_t i = 0; i < judge->strays.count; i++) {
        Stray stray = judge->strays.items[i];
        if (map_get(&judge->overrun, address_key(stray.result)))
            continue;
        Object object = trace_object(&judge->trace, stray.result);
        Diagnostic *finding = judge_report(judge, stray.at, RULE_UB_INBOUNDS,
                                           "this 'inbounds' address is at offset %" PRId64
                                           " of %s, which has %" PRIu64 " byte%s, so it is poison",
                                           stray.result.number, show_value(judge->v, object.value),
                                           object.size, plural(object.size));
        diagnostic_help(note_object(judge, finding, object.value),
                        "remove 'inbounds' if the address is meant, or else correct the index");
        fix_remove(diagnostic_guess(finding, "remove 'inbounds'"), stray.at);
    }
    judge->strays.count = 0;
}
