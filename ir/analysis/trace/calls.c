/* What a call does: by the callee's summary, its row in library.def, or its attributes. */
#include "ir/analysis/trace/evaluate.h"

#include "ir/analysis/parameters.h"
#include "ir/intrinsics/intrinsic.h"

static bool has_library_shape(const Module *m, const Inst *call, const LibraryFunction *library) {
    if (inst_call(m, call)->argument_count < strlen(library->parameters))
        return false;
    /* -fno-builtin does not change what setjmp does to its caller. */
    return library->role == LIBRARY_RETURNS_TWICE ||
           !attr_set_has(m, call_attrs(m, call), ATTR_NOBUILTIN);
}

Callee trace_callee(const Trace *trace, const Inst *call) {
    const Module *m = trace->m;
    Fact target = trace_operand(trace, call, 0);
    const Global *function = target.kind == FACT_BASED && fact_is_exact(target) && !target.number
                                 ? value_function(m, target.base)
                                 : NULL;
    if (!function)
        return (Callee){0};
    const ProgramGlobal *known = program_global(trace->program, function);
    Callee callee = {0};
    if (known->library && has_library_shape(m, call, known->library))
        callee.library = known->library;
    if (function->value_type.id != inst_call(m, call)->function_type.id)
        return callee;
    callee.function = function;
    callee.intrinsic = function->intrinsic.id;
    /* The level is asked first: another thread may be writing a summary that is not below it. */
    if (known->level < program_global(trace->program, trace->function)->level &&
        known->summary.is_known)
        callee.summary = &known->summary;
    return callee;
}

Transfer callee_transfer(Callee callee) {
    if (library_is(callee.library, LIBRARY_COPY))
        return TRANSFER_COPY;
    if (library_is(callee.library, LIBRARY_MOVE))
        return TRANSFER_MOVE;
    if (library_is(callee.library, LIBRARY_FILL))
        return TRANSFER_FILL;
    return intrinsic_transfer(callee.intrinsic);
}

Fact trace_translate(Trace *trace, const Inst *call, const Global *callee, Fact fact) {
    if (!fact_rests_on(fact, VALUE_ARGUMENT))
        return fact;
    uint32_t index = parameter_index(callee, fact.base);
    if (index >= inst_call(trace->m, call)->argument_count ||
        attrs_pass_a_copy(trace->m, argument_attrs(trace->m, call, index)))
        return NO_FACT;
    Fact argument = trace_operand(trace, call, index + 1);
    if (fact_is_exact(fact) && !fact.number)
        return argument;
    Options options = trace_options(trace, argument);
    Fact joined = NO_FACT;
    for (uint32_t i = 0; i < options.count; i++) {
        Fact moved = fact_moved(options.items[i], (uint64_t)fact.number, fact.known_bits);
        joined = i ? fact_join(trace->m, &trace->pool, joined, moved, JOIN_EXACT) : moved;
    }
    return joined;
}

static void evaluate_marker(Trace *trace, const Inst *call, bool starts) {
    Fact pointer = trace_operand(trace, call, inst_call(trace->m, call)->argument_count);
    uint32_t slot = slots_find(&trace->slots, pointer);
    bool is_other_alloca =
        !slot && pointer.kind == FACT_BASED && value_is_inst(trace->m, pointer.base, OP_ALLOCA);
    if (is_other_alloca || pointer.kind == FACT_UNDEFINED)
        return;
    /* Older releases take any pointer, which may be to any slot or to a part of one. */
    if (!slot || !fact_is_exact(pointer) || pointer.number)
        trace->needs_coarse = true;
    else if (starts)
        trace->memory = slots_start_life(&trace->slots, trace->memory, slot);
    else
        trace->memory =
            slots_end_life(&trace->slots, trace->memory, slot, inst_value(trace->m, call));
}

/* What a transfer leaves at its destination, as the fact of a Cell with no type. */
static Fact transferred_bytes(const Trace *trace, Transfer transfer, Fact source) {
    if (transfer == TRANSFER_FILL)
        return source.kind == FACT_INTEGER && !source.number ? fact_integer(0) : NO_FACT;
    const Global *constant = source.kind == FACT_BASED && fact_is_exact(source)
                                 ? program_constant(trace->program, source.base)
                                 : NULL;
    bool is_inside = source.number >= 0 && source.number <= INT32_MAX;
    return constant && is_inside ? fact_make(FACT_BASED, constant->value, source.number) : NO_FACT;
}

static Fact evaluate_transfer(Trace *trace, const Inst *call, Step *step, Transfer transfer) {
    Fact destination = trace_operand(trace, call, TRANSFER_DESTINATION);
    Fact source = trace_operand(trace, call, TRANSFER_SOURCE);
    Fact length = trace_operand(trace, call, TRANSFER_LENGTH);
    uint64_t size = length.kind == FACT_INTEGER && length.number > 0 ? (uint64_t)length.number : 0;
    trace->memory = slots_release_contents(&trace->slots, trace->memory, source);
    evaluate_write(trace, step, destination, size, NO_TYPE,
                   transferred_bytes(trace, transfer, source));
    /* The library's versions return their destination. */
    return call->type.id == operand_type(trace->m, call, TRANSFER_DESTINATION).id ? destination
                                                                                  : NO_FACT;
}

/* Returns whether it is one that touches no slot, or only as this says. */
static bool evaluate_intrinsic(Trace *trace, const Inst *call, Step *step, uint32_t row) {
    switch (row) {
    case INTRINSIC_LIFETIME_START:
    case INTRINSIC_LIFETIME_END:
        evaluate_marker(trace, call, row == INTRINSIC_LIFETIME_START);
        return true;
    case INTRINSIC_EXPECT:
    case INTRINSIC_EXPECT_WITH_PROBABILITY:
    case INTRINSIC_LAUNDER_INVARIANT_GROUP:
    case INTRINSIC_STRIP_INVARIANT_GROUP:
        break;
    case INTRINSIC_CORO_BEGIN: /* part of a module does not show the attribute */
        trace->is_coroutine = true;
        return false;
    case INTRINSIC_EH_SJLJ_SETJMP:
        trace->needs_coarse = true;
        return false;
    default:
        if (!intrinsic_keeps_object(row))
            return false;
    }
    if (!inst_call(trace->m, call)->argument_count)
        return false;
    step->fact = trace_operand(trace, call, 1);
    return true;
}

/* The callee gets a copy of what a byval argument points to, and not its address. */
static void release_arguments(Trace *trace, const Inst *call) {
    const Module *m = trace->m;
    for (uint32_t i = 0; i < call->operands.count; i++) {
        Value operand = inst_operand(m, call, i);
        if (value_kind(operand) != VALUE_INST)
            continue;
        Fact fact = trace_fact(trace, operand);
        if (i && attr_set_has(m, argument_attrs(m, call, i - 1), ATTR_BYVAL))
            trace->memory = slots_release_contents(&trace->slots, trace->memory, fact);
        else
            release(trace, fact);
    }
}

static bool may_write(const Module *m, const Inst *call, Callee callee) {
    if (callee.summary)
        return callee.summary->may_write;
    if (callee.library)
        return callee.library->role == LIBRARY_SCAN ||
               strchr(callee.library->parameters, PARAM_WRITTEN) ||
               strchr(callee.library->parameters, PARAM_MAYBE_WRITTEN);
    Effects effects = attr_set_effects(m, call_attrs(m, call));
    if (callee.function)
        effects &= attr_set_effects(m, global_attrs(m, callee.function));
    return (effects_at(effects, PLACE_ARGMEM) | effects_at(effects, PLACE_OTHER)) & ACCESS_WRITE;
}

static bool can_return(const Module *m, const Inst *call, Callee callee) {
    return !call_has(m, call, callee.function ? callee.function : call_callee(m, call),
                     ATTR_NORETURN) &&
           (!callee.summary || callee.summary->can_return) &&
           !library_is(callee.library, LIBRARY_EXIT) && !library_is(callee.library, LIBRARY_THROW);
}

static bool surely_returns(const Module *m, const Inst *call, Callee callee) {
    return callee.library || (callee.summary && callee.summary->always_returns) ||
           (call_has(m, call, callee.function, ATTR_WILLRETURN) &&
            call_has(m, call, callee.function, ATTR_NOUNWIND));
}

bool evaluate_call(Trace *trace, const Inst *call, Step *step) {
    const Module *m = trace->m;
    Callee callee = trace_callee(trace, call);
    if (callee.intrinsic && evaluate_intrinsic(trace, call, step, callee.intrinsic))
        return true;
    Transfer transfer = callee_transfer(callee);
    if (transfer && call->operands.count > TRANSFER_LENGTH) {
        step->fact = evaluate_transfer(trace, call, step, transfer);
        return true;
    }
    /* The second return comes from anywhere later, along no edge. */
    if (library_is(callee.library, LIBRARY_RETURNS_TWICE) ||
        call_has(m, call, call_callee(m, call), ATTR_RETURNS_TWICE))
        trace->needs_coarse = true;

    release_arguments(trace, call);
    if (callee.summary)
        step->fact = trace_translate(trace, call, callee.function, callee.summary->result);
    bool returns = can_return(m, call, callee);
    if (!returns || !surely_returns(m, call, callee))
        step->flags |= STEP_MAY_STOP;
    if (may_write(m, call, callee))
        step->flags |= STEP_MAY_WRITE;
    if (library_is(callee.library, LIBRARY_THROW) || (callee.summary && callee.summary->thrower.id))
        step->flags |= STEP_THROWS;
    return returns;
}
