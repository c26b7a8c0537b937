/* ub-invariant: memory that is read by an !invariant.load does not change once it is initialised.
 * Front ends fill in an object and then load from it as invariant, so the first write is allowed.
 */
#include "verify/lint/ub/aliasing.h"

#include "ir/analysis/pointers.h"

static bool is_zero(const Module *m, AbstractValue av) {
    if (av.kind == AV_INTEGER || av.kind == AV_NULL)
        return !av.number;
    return av_is_based_on(av, VALUE_CONSTANT) && constant_is_zero(m, av.base);
}

static bool is_constant(AbstractValue av) {
    return av_is_literal(av) || (av.kind == AV_BASED && value_is_constant(av.base));
}

/* What `whole`, which holds the bytes of a constant, has where `part` is; unknown if that cannot be
 * told. */
static AbstractValue value_within(const UbChecker *ub, const MemoryEvent *whole,
                                  const MemoryEvent *part) {
    if (whole->type.id || !part->type.id || !is_constant(whole->value) ||
        type_access_size(ub->m, part->type) != part->at.size)
        return UNKNOWN_VALUE;
    uint64_t offset =
        (uint64_t)whole->value.number + (uint64_t)part->at.offset - (uint64_t)whole->at.offset;
    bool is_inside =
        whole->at.offset <= part->at.offset && part->at.size <= whole->at.size &&
        (uint64_t)part->at.offset - (uint64_t)whole->at.offset <= whole->at.size - part->at.size;
    if (!is_inside)
        return UNKNOWN_VALUE;
    if (!whole->value.base.id || is_zero(ub->m, whole->value))
        return av_integer(0);
    return fold_load(ub->fa.program, whole->value.base, offset, part->type);
}

/* Whether two values are equal, or come from the same operations on equal values. Two loads or two
 * calls count too, although memory may have changed between them. */
static bool are_computed_alike(const FunctionAnalysis *fa, AbstractValue a, AbstractValue b,
                               unsigned depth) {
    enum { MOST_DEPTH = 4, MOST_OPERANDS = 4 };
    const Module *m = fa->m;
    if (av_equal(a, b))
        return true;
    if (depth == MOST_DEPTH || a.kind != b.kind || (a.kind != AV_BASED && a.kind != AV_EXTENDED) ||
        a.number != b.number)
        return false;
    const Inst *left = value_inst(m, a.base), *right = value_inst(m, b.base);
    if (!left || !right || left->opcode != right->opcode || left->opcode == OP_ALLOCA ||
        left->operands.count != right->operands.count || left->operands.count > MOST_OPERANDS ||
        (opcode_is_call(left->opcode) && inst_state(fa, left)->flags & INST_MAY_WRITE))
        return false;
    bool is_alike = true;
    for (uint32_t i = 0; is_alike && i < left->operands.count; i++)
        is_alike = inst_operand(m, left, i).id == inst_operand(m, right, i).id ||
                   are_computed_alike(fa, absint_operand(fa, left, i), absint_operand(fa, right, i),
                                      depth + 1);
    bool commutes = left->opcode == OP_ADD || left->opcode == OP_MUL || left->opcode == OP_AND ||
                    left->opcode == OP_OR || left->opcode == OP_XOR;
    return is_alike || (commutes &&
                        are_computed_alike(fa, absint_operand(fa, left, 0),
                                           absint_operand(fa, right, 1), depth + 1) &&
                        are_computed_alike(fa, absint_operand(fa, left, 1),
                                           absint_operand(fa, right, 0), depth + 1));
}

/* Whether `value` is `old` under another name, at least on one path. */
static bool may_be_copy(const FunctionAnalysis *fa, AbstractValue value, AbstractValue old) {
    enum { MOST_OPERANDS = 16 };
    Alternatives choices = absint_alternatives(fa, value);
    for (uint32_t i = 0; i < choices.count; i++)
        if (av_equal(choices.items[i], old))
            return true;
    const Inst *inst =
        value.kind == AV_BASED && !value.number ? value_inst(fa->m, value.base) : NULL;
    if (!inst ||
        !(inst->opcode == OP_PHI || inst->opcode == OP_SELECT || inst->opcode == OP_FREEZE ||
          inst->opcode == OP_BITCAST || inst->opcode == OP_PTRTOINT || inst->opcode == OP_INTTOPTR))
        return false;
    for (uint32_t i = 0; i < inst->operands.count && i < MOST_OPERANDS; i++)
        if (av_equal(absint_operand(fa, inst, i), old))
            return true;
    return false;
}

/* Two constants of different shapes count as the same if they cannot be compared. So does the
 * result of a call and what that call has read. */
static bool hold_same_value(const UbChecker *ub, const MemoryEvent *a, const MemoryEvent *b) {
    const Module *m = ub->m;
    AbstractValue left = a->value, right = b->value;
    if (right.kind == AV_BASED && right.base.id == a->inst.id)
        return true;
    if (left.kind == AV_UNKNOWN || right.kind == AV_UNKNOWN)
        return false;
    if (locations_are_equal(&a->at, &b->at) && a->type.id && b->type.id &&
        may_be_copy(&ub->fa, right, left))
        return true;
    if (value_within(ub, a, b).kind != AV_UNKNOWN)
        left = value_within(ub, a, b);
    else if (value_within(ub, b, a).kind != AV_UNKNOWN)
        right = value_within(ub, b, a);
    else if (!a->type.id || !types_agree_but_for_pointee(m, a->type, b->type) ||
             !locations_are_equal(&a->at, &b->at))
        return is_constant(left) && is_constant(right);
    return are_computed_alike(&ub->fa, left, right, 0) || (is_zero(m, left) && is_zero(m, right));
}

/* Whether the write may keep what `old` read or wrote, as far as their values and the tests before
 * `inst` show. */
static bool may_keep_value(UbChecker *ub, const MemoryEvent *old, const MemoryEvent *write,
                           Value inst) {
    const Inst *at = value_inst(ub->m, inst);
    return hold_same_value(ub, old, write) || absint_is_found_equal(&ub->fa, at, old->value) ||
           absint_is_found_equal(&ub->fa, at, write->value);
}

static bool sets_value(const MemoryEvent *event) {
    return event->kind == EVENT_WRITE && !event->writes_back && event->value.kind != AV_UNDEFINED &&
           event->value.kind != AV_UNWRITTEN;
}

/* The initializer of a variable, as a write. Returns false if the memory has none. */
static bool initial_write(const UbChecker *ub, Value object, MemoryEvent *write) {
    const Module *m = ub->m;
    const Global *global = value_global(m, object);
    if (!global || global->kind != GLOBAL_VARIABLE || constant_is_undefined(m, global->value))
        return false;
    *write = (MemoryEvent){{object, .size = INT64_MAX}, .kind = EVENT_WRITE};
    if (global->value.id)
        write->value = av_based(global->value);
    return true;
}

/* The write among `earlier`, from index `from` on, that gave `write` the bytes that it replaces and
 * that `load` reads. It is `initial` for an initializer, and NULL if there is none. */
static const MemoryEvent *replaced_write(UbChecker *ub, const MemoryEvent *write,
                                         const MemoryEvent *load, const EarlierEvents *earlier,
                                         uint32_t from, MemoryEvent *initial) {
    for (uint32_t i = from; i < earlier->count; i++) {
        const MemoryEvent *other = earlier->items[i];
        if (sets_value(other) && locations_overlap(&other->at, &write->at) &&
            locations_overlap(&other->at, &load->at) && event_dominates(ub, other, write))
            return other;
    }
    return initial_write(ub, write->at.base, initial) ? initial : NULL;
}

static Diagnostic *help_invariant(Diagnostic *diagnostic) {
    return diagnostic_help(diagnostic, "remove !invariant.load, since the memory changes");
}

static void report_load(UbChecker *ub, const MemoryEvent *load, const MemoryEvent *write) {
    Diagnostic *diagnostic = report_event(ub, load, RULE_UB_INVARIANT,
                                          "which changes although the load is !invariant.load");
    help_invariant(note_event(ub, diagnostic, load, write, "overwrites it"));
}

static void check_writes_before(UbChecker *ub, const MemoryEvent *load,
                                const EarlierEvents *earlier) {
    for (uint32_t i = 0; i < earlier->count; i++) {
        const MemoryEvent *write = earlier->items[i];
        if (!sets_value(write) || event_implying_both(ub, write, load) != load)
            continue;
        MemoryEvent initial;
        const MemoryEvent *old = replaced_write(ub, write, load, earlier, i + 1, &initial);
        if (!old || may_keep_value(ub, old, write, load->inst))
            continue;
        bool is_callees_fault = share_a_route(write, load) &&
                                (old == &initial ? !load->operand : share_a_route(old, load));
        if (!is_callees_fault &&
            (old == &initial || !may_lie_between(ub, old, load, restarts_lifetime, &load->at)))
            report_load(ub, load, write);
        return;
    }
}

static void check_loads_before(UbChecker *ub, const MemoryEvent *write,
                               const EarlierEvents *earlier) {
    for (uint32_t i = 0; i < earlier->count; i++) {
        const MemoryEvent *load = earlier->items[i];
        if (!load->is_invariant || share_a_route(load, write) || load->value.kind == AV_UNWRITTEN)
            continue;
        const MemoryEvent *culprit = event_implying_both(ub, load, write);
        if (!culprit)
            continue;
        MemoryEvent initial;
        const MemoryEvent *old = replaced_write(ub, write, load, earlier, 0, &initial);
        if (may_keep_value(ub, load, write, write->inst) ||
            (old && may_keep_value(ub, old, write, write->inst)) ||
            may_lie_between(ub, load, write, restarts_lifetime, &load->at))
            return;
        if (culprit == load) {
            report_load(ub, load, write);
        } else {
            Diagnostic *diagnostic =
                report_event(ub, write, RULE_UB_INVARIANT, "which an !invariant.load has read");
            help_invariant(note_event(ub, diagnostic, write, load, "says that it never changes"));
        }
        return;
    }
}

void check_invariant(UbChecker *ub, const MemoryEvent *event, const EarlierEvents *earlier) {
    if (!rule_is_on(ub->v, RULE_UB_INVARIANT))
        return;
    if (event->is_invariant)
        check_writes_before(ub, event, earlier);
    else if (sets_value(event))
        check_loads_before(ub, event, earlier);
}
