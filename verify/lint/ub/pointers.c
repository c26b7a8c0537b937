/* Where a pointer leads: ub-null-access, ub-constant-write, ub-out-of-bounds, ub-misaligned,
 * ub-lifetime, ub-overlap and ub-inbounds. */
#include "verify/lint/ub/checker.h"

/* An instruction with one of its preconditions, as the context of a ValueTest. */
typedef struct {
    const Inst *inst;
    const Precondition *pre;
} AccessSite;

static Diagnostic *explain(UbChecker *ub, Diagnostic *diagnostic, AccessSite site, Value object) {
    return note_origin(ub, note_object(ub, diagnostic, object), site.inst, site.pre);
}

/* Further from null than a field lies, an offset may be how a front end spells an address. */
static bool is_no_address(UbChecker *ub, AbstractValue pointer, const void *context) {
    enum { NULL_PAGE_SIZE = 4096 };
    const Precondition *pre = ((const AccessSite *)context)->pre;
    (void)ub;
    if (pointer.kind == AV_NULL)
        return !(pre->flags & PRE_ALLOWS_NULL) && (uint64_t)pointer.number < NULL_PAGE_SIZE;
    return pointer.kind == AV_UNDEFINED;
}

/* Where it may not branch, LLVM's optimiser marks a place as unreachable by this store. */
static bool marks_unreachable(const Module *m, const Inst *inst) {
    if (inst->opcode != OP_STORE || !constant_is_undefined(m, inst_operand(m, inst, 1)))
        return false;
    Value stored = inst_operand(m, inst, 0);
    return value_type(m, stored).id == ID_I1 && constant_is_integer(m, stored) &&
           !constant_is_zero(m, stored);
}

static void check_null(UbChecker *ub, AccessSite site, const char *verb) {
    const Precondition *pre = site.pre;
    if (!all_alternatives(ub, pre->av, is_no_address, &site))
        return;
    const Inst *origin = value_inst(ub->m, pre->origin);
    if (origin->flags & FLAG_VOLATILE || marks_unreachable(ub->m, origin))
        return;
    AbstractValue pointer = first_alternative(ub, pre->av);
    Diagnostic *diagnostic =
        ub_report_operand(ub, site.inst, pre->operand, RULE_UB_NULL_ACCESS, "%s %s through %s",
                          show_accessor(ub, site.inst), verb, show_literal(ub, pointer));
    note_source(ub, diagnostic, site.inst, pre->operand, pointer);
    note_origin(ub, diagnostic, site.inst, pre);
    diagnostic_help(diagnostic, "give it a valid address; to stop the program, call llvm.trap");
}

void check_called_pointer(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    check_null(ub, (AccessSite){inst, pre}, pre->operand ? "makes a call" : "goes");
}

static bool is_read_only(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)context;
    const Global *global = pointer.kind == AV_BASED ? value_global(ub->m, pointer.base) : NULL;
    return global && (global->kind == GLOBAL_FUNCTION ||
                      (global->kind == GLOBAL_VARIABLE && global->flags & GLOBAL_CONSTANT));
}

static void check_constant_write(UbChecker *ub, AccessSite site) {
    const Precondition *pre = site.pre;
    /* A cmpxchg that fails writes nothing, but the processor still asks for the right to. */
    bool writes = pre->access == ACCESS_WRITE || value_is_inst(ub->m, pre->origin, OP_CMPXCHG);
    if (!writes || !all_alternatives(ub, pre->av, is_read_only, NULL))
        return;
    Value global = first_alternative(ub, pre->av).base;
    bool is_function = value_function(ub->m, global);
    Diagnostic *diagnostic =
        ub_report_operand(ub, site.inst, pre->operand, RULE_UB_CONSTANT_WRITE,
                          "%s writes to %s, which is %s", show_accessor(ub, site.inst),
                          show_value(ub->v, global), is_function ? "a function" : "constant");
    diagnostic_help(explain(ub, diagnostic, site, global), "%s",
                    is_function ? "write to a variable that holds the function's address"
                                : "define it with 'global' for 'constant', or write to a copy");
}

bool overruns_object(const UbChecker *ub, AbstractValue pointer, uint64_t size) {
    Object object = absint_object(&ub->fa, pointer);
    if (!object.value.id || !size)
        return false;
    /* An offset that is known in part is at least its known bits, if it is inside at all. */
    return size > object.size || (uint64_t)pointer.number > object.size - size;
}

static bool is_out_of_bounds(UbChecker *ub, AbstractValue pointer, const void *context) {
    return overruns_object(ub, pointer, ((const AccessSite *)context)->pre->size);
}

static uint64_t address_key(AbstractValue pointer) {
    return (uint64_t)pointer.base.id << (AV_BITS / 2) | (uint32_t)pointer.number;
}

/* So that ub-inbounds does not report the steps that led to the access. */
static void remember_overrun(UbChecker *ub, Value address) {
    enum { MOST_STEPS = 8 };
    for (unsigned i = 0; i < MOST_STEPS; i++) {
        AbstractValue pointer = first_alternative(ub, absint_value(&ub->fa, address));
        *map_at(&ub->overrun, address_key(pointer)) = true;
        Computation step = value_computation(ub->m, address);
        if (!opcode_keeps_object(step.opcode))
            break;
        address = step.operands[0];
    }
}

/* The vectoriser makes a loop with wide accesses for long counts, even over an array that only
 * short counts fit. That loop is behind a test of the count. */
static bool is_for_long_counts(UbChecker *ub, AccessSite site) {
    TypeId type = inst_access(ub->m, site.inst).type;
    return type_kind(ub->m, type) == TYPE_VECTOR &&
           absint_guards(&ub->fa, site.inst) & GUARD_LOWER_BOUND;
}

static void check_bounds(UbChecker *ub, AccessSite site) {
    const Precondition *pre = site.pre;
    if (!all_alternatives(ub, pre->av, is_out_of_bounds, &site) || is_for_long_counts(ub, site))
        return;
    AbstractValue pointer = first_alternative(ub, pre->av);
    Object object = absint_object(&ub->fa, pointer);
    Buffer where = {0};
    if (av_is_exact(pointer) || pointer.number)
        buffer_format(&where, " at offset %" PRId64 "%s", pointer.number,
                      av_is_exact(pointer) ? "" : " or more");
    Diagnostic *diagnostic = ub_report_operand(
        ub, site.inst, pre->operand, RULE_UB_OUT_OF_BOUNDS,
        "%s %s %" PRIu64 " byte%s%s of %s, which has %" PRIu64, show_accessor(ub, site.inst),
        access_verb(pre->access), pre->size, plural(pre->size),
        show_text(ub->v, buffer_text(&where)), show_value(ub->v, object.value), object.size);
    buffer_free(&where);
    diagnostic_help(explain(ub, diagnostic, site, object.value),
                    "correct the offset or the size of the access, or make %s larger",
                    show_value(ub->v, object.value));
    if (diagnostic)
        remember_overrun(ub, inst_operand(ub->m, site.inst, pre->operand));
}

/* The most alignment that the offset can have. */
static uint64_t offset_alignment(AbstractValue pointer) {
    return pointer.number ? (uint64_t)1 << __builtin_ctzll((uint64_t)pointer.number) : UINT64_MAX;
}

static bool is_misaligned(UbChecker *ub, AbstractValue pointer, const void *context) {
    uint64_t claimed = align_bytes(((const AccessSite *)context)->pre->align);
    uint64_t own = align_bytes(absint_object(&ub->fa, pointer).align);
    if (offset_alignment(pointer) < MIN(claimed, own))
        return true;
    /* The object may happen to lie well, and code that looks at addresses can find that out. An
     * offset that is not known may be the one that makes up for it. */
    bool is_offset_known = (unsigned)__builtin_ctzll(claimed) <= pointer.known_bits;
    return own && own < claimed && is_offset_known && !ub->fa.inspects_addresses;
}

static void check_alignment(UbChecker *ub, AccessSite site) {
    const Precondition *pre = site.pre;
    if (align_bytes(pre->align) <= 1 || !all_alternatives(ub, pre->av, is_misaligned, &site))
        return;
    AbstractValue pointer = first_alternative(ub, pre->av);
    Object object = absint_object(&ub->fa, pointer);
    uint64_t claimed = align_bytes(pre->align), own = align_bytes(object.align);
    uint64_t given = MIN(own, offset_alignment(pointer));
    const char *name = show_value(ub->v, object.value);
    Diagnostic *diagnostic = ub_report_operand(
        ub, site.inst, pre->operand, RULE_UB_MISALIGNED,
        "%s claims align %" PRIu64 ", but offset %" PRId64 " of %s has align %" PRIu64,
        show_accessor(ub, site.inst), claimed, pointer.number, name, given);
    explain(ub, diagnostic, site, object.value);
    if (offset_alignment(pointer) >= claimed)
        diagnostic_help(diagnostic, "give %s align %" PRIu64 ", or the access align %" PRIu64, name,
                        claimed, given);
    else
        diagnostic_help(diagnostic, "give the access align %" PRIu64 ", or correct the offset",
                        given);
}

static bool is_dead(UbChecker *ub, AbstractValue pointer, const void *context) {
    const FunctionAnalysis *fa = &ub->fa;
    uint32_t slot = slots_find(&fa->slots, pointer);
    return slot && slots_is_dead(&fa->slots,
                                 inst_state(fa, ((const AccessSite *)context)->inst)->before, slot);
}

/* A load from a dead slot only gives poison. */
static bool is_harmless_load(UbChecker *ub, AccessSite site) {
    const Inst *load = value_inst(ub->m, site.pre->origin);
    if (load->opcode != OP_LOAD || attachment_find(ub->m, load->attachments, ATTACH_NOUNDEF))
        return false;
    FunctionAnalysis *fa = load == site.inst ? &ub->fa : absint_run_callee(&ub->fa, site.inst);
    return fa && absint_owns(fa, site.pre->origin) && !absint_poison_use(fa, load);
}

static void check_lifetime(UbChecker *ub, AccessSite site) {
    const FunctionAnalysis *fa = &ub->fa;
    const InstState *state = inst_state(fa, site.inst);
    if (ub->m->has_lost_lifetime_start || !all_alternatives(ub, site.pre->av, is_dead, &site) ||
        is_harmless_load(ub, site))
        return;
    AbstractValue pointer = first_alternative(ub, site.pre->av);
    uint32_t slot = slots_find(&fa->slots, pointer);
    Value end = slots_state(&fa->slots, state->before, slot)->ended_by;
    Diagnostic *diagnostic = ub_report_operand(
        ub, site.inst, site.pre->operand, RULE_UB_LIFETIME, "%s %s %s %s",
        show_accessor(ub, site.inst), access_verb(site.pre->access),
        show_value(ub->v, pointer.base),
        end.id ? "after its lifetime has ended" : "where its lifetime has not started");
    Value marker = end.id ? end : fa->slots.list.items[slot].start;
    diagnostic_note_at(diagnostic, range_opcode(value_loc(ub->m, marker)), "it %s here",
                       end.id ? "ends" : "starts");
    diagnostic_help(note_origin(ub, diagnostic, site.inst, site.pre), "move %s this access",
                    end.id ? "llvm.lifetime.end below" : "llvm.lifetime.start above");
}

void check_pointer_access(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    AccessSite site = {inst, pre};
    AbstractValue pointer = first_alternative(ub, pre->av);
    if (pointer.kind != AV_BASED) {
        check_null(ub, site, access_verb(pre->access));
        return;
    }
    if (value_kind(pointer.base) == VALUE_GLOBAL)
        check_constant_write(ub, site);
    Object object = absint_object(&ub->fa, pointer);
    if (!object.value.id)
        return;
    /* One alternative that is right clears the access, and nearly always the first is. */
    if (pre->size > object.size || (uint64_t)pointer.number > object.size - pre->size)
        check_bounds(ub, site);
    if (pre->align > object.align || offset_alignment(pointer) < align_bytes(pre->align))
        check_alignment(ub, site);
    check_lifetime(ub, site);
}

/* 0 unless the two pointers are known to lie a distance apart. */
static uint64_t distance_between(AbstractValue a, AbstractValue b) {
    if (a.kind != AV_BASED || b.kind != AV_BASED || a.base.id != b.base.id || !av_is_exact(a) ||
        !av_is_exact(b))
        return 0;
    return (uint64_t)MAX(a.number, b.number) - (uint64_t)MIN(a.number, b.number);
}

typedef struct {
    AbstractValue destination;
    uint64_t length;
} Copy;

static bool source_overlaps(UbChecker *ub, AbstractValue source, const void *context) {
    const Copy *copy = context;
    Alternatives destinations = absint_alternatives(&ub->fa, copy->destination);
    for (uint32_t i = 0; i < destinations.count; i++) {
        uint64_t distance = distance_between(destinations.items[i], source);
        if (!distance || distance >= copy->length)
            return false;
    }
    return true;
}

/* The precondition is about the source. */
static void report_if_overlapping(UbChecker *ub, const Inst *call, uint32_t destination,
                                  const Precondition *pre) {
    Copy copy = {absint_operand(&ub->fa, call, destination), pre->size};
    if (!all_alternatives(ub, pre->av, source_overlaps, &copy))
        return;
    AbstractValue source = first_alternative(ub, pre->av);
    Diagnostic *diagnostic = ub_report_operand(
        ub, call, pre->operand, RULE_UB_OVERLAP,
        "%s copies %" PRIu64 " bytes within %s, between places that are %" PRIu64 " apart",
        show_accessor(ub, call), copy.length, show_value(ub->v, source.base),
        distance_between(first_alternative(ub, copy.destination), source));
    diagnostic_note_at(diagnostic, operand_range(ub->m, call, destination),
                       "the source overlaps this destination");
    diagnostic_help(note_origin(ub, diagnostic, call, pre), "use memmove, which allows that");
}

void check_overlap(UbChecker *ub, const Inst *call) {
    if (call->operands.count > TRANSFER_LENGTH)
        report_if_overlapping(ub, call, TRANSFER_DESTINATION,
                              &(Precondition){.av = absint_operand(&ub->fa, call, TRANSFER_SOURCE),
                                              .size = absint_least_length(&ub->fa, call),
                                              .origin = inst_value(ub->m, call),
                                              .operand = TRANSFER_SOURCE});
}

void check_disjoint(UbChecker *ub, const Inst *call, const Precondition *pre) {
    if (absint_owns(&ub->fa, pre->origin))
        return;
    uint32_t index = parameter_index(absint_callee(&ub->fa, call).function, pre->other);
    if (!attrs_pass_a_copy(ub->m, argument_attrs(ub->m, call, index)))
        report_if_overlapping(ub, call, index + 1, pre);
}

static bool is_outside(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)context;
    Object object = absint_object(&ub->fa, pointer);
    return object.value.id && av_is_exact(pointer) && (uint64_t)pointer.number > object.size;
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
static bool leaves_object(UbChecker *ub, Value address) {
    return is_inbounds_address(ub->m, address) &&
           all_alternatives(ub, absint_value(&ub->fa, address), is_outside, NULL) &&
           !all_alternatives(ub,
                             absint_value(&ub->fa, value_computation(ub->m, address).operands[0]),
                             is_outside, NULL);
}

static void add_bad_gep(UbChecker *ub, Value address, Loc loc, const Inst *use) {
    if (use)
        vector_push(&ub->bad_geps,
                    (OutOfBoundsGep){range_word(loc, "inbounds"),
                                     first_alternative(ub, absint_value(&ub->fa, address)), use});
}

void collect_bad_gep(UbChecker *ub, const Inst *gep) {
    const Module *m = ub->m;
    if (first_alternative(ub, inst_state(&ub->fa, gep)->av).number &&
        leaves_object(ub, inst_value(m, gep)))
        add_bad_gep(ub, inst_value(m, gep), gep->loc, absint_poison_use(&ub->fa, gep));
}

bool has_bad_constant_gep(UbChecker *ub) {
    for (uint32_t i = 0; i < ub->m->constants.count; i++)
        if (ub->m->constants.items[i].kind == CONST_EXPR &&
            leaves_object(ub, value_make(VALUE_CONSTANT, i)))
            return true;
    return false;
}

void collect_bad_gep_operands(UbChecker *ub, const Inst *inst) {
    const Module *m = ub->m;
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        Value operand = inst_operand(m, inst, i);
        if (constant_is(m, operand, CONST_EXPR))
            operand = value_uncast(m, operand);
        if (constant_is(m, operand, CONST_EXPR) && leaves_object(ub, operand))
            add_bad_gep(ub, operand, inst_operand_loc(m, inst, i),
                        absint_operand_poison_use(&ub->fa, inst, i));
    }
}

void report_bad_geps(UbChecker *ub) {
    for (uint32_t i = 0; i < ub->bad_geps.count; i++) {
        OutOfBoundsGep gep = ub->bad_geps.items[i];
        if (map_get(&ub->overrun, address_key(gep.result)))
            continue;
        Object object = absint_object(&ub->fa, gep.result);
        ub->inst = gep.use;
        Diagnostic *diagnostic = ub_report(ub, gep.at, RULE_UB_INBOUNDS,
                                           "this 'inbounds' address is at offset %" PRId64
                                           " of %s, which has %" PRIu64 " byte%s, so it is poison",
                                           gep.result.number, show_value(ub->v, object.value),
                                           object.size, plural(object.size));
        diagnostic_help(note_object(ub, diagnostic, object.value),
                        "remove 'inbounds' if the address is meant, or else correct the index");
        fix_remove(diagnostic_guess(diagnostic, "remove 'inbounds'"), gep.at);
    }
    ub->bad_geps.count = 0;
    ub->inst = NULL;
}
