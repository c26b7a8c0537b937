/* What a call does: by the callee's summary, its row in library.def, or its attributes. */
#include "ir/analysis/absint/evaluate.h"

#include "ir/analysis/parameters.h"
#include "ir/analysis/pointers.h"
#include "ir/intrinsics/intrinsic.h"

Callee absint_callee(const FunctionAnalysis *fa, const Inst *call) {
    const Module *m = fa->m;
    AbstractValue target = absint_operand(fa, call, 0);
    const Global *function = target.kind == AV_BASED && av_is_exact(target) && !target.number
                                 ? value_function(m, target.base)
                                 : NULL;
    if (!function)
        return (Callee){0};
    const ProgramGlobal *known = program_global(fa->program, function);
    Callee callee = {0};
    if (known->library && library_is_called(m, fa->function, call, function, known->library))
        callee.library = known->library;
    if (!types_agree_without_pointees(m, function->value_type, inst_call(m, call)->function_type))
        return callee;
    callee.function = function;
    callee.intrinsic = function->intrinsic.id;
    /* The level is asked first: another thread may be writing a summary that is not below it. */
    if (known->level < fa->level && known->summary.is_known)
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

AbstractValue absint_translate(FunctionAnalysis *fa, const Inst *call, const Global *callee,
                               AbstractValue av) {
    if (!av_is_based_on(av, VALUE_ARGUMENT))
        return av;
    uint32_t index = parameter_index(callee, av.base);
    if (index >= inst_call(fa->m, call)->argument_count ||
        attrs_pass_a_copy(fa->m, argument_attrs(fa->m, call, index)))
        return UNKNOWN_VALUE;
    AbstractValue argument = absint_operand(fa, call, index + 1);
    if (av_is_exact(av) && !av.number)
        return argument;
    if (argument.kind != AV_CHOICE)
        return av_add_offset(argument, (uint64_t)av.number, av.known_bits);
    Alternatives choices = absint_alternatives(fa, argument);
    AbstractValue joined = UNKNOWN_VALUE;
    for (uint32_t i = 0; i < choices.count; i++) {
        AbstractValue moved = av_add_offset(choices.items[i], (uint64_t)av.number, av.known_bits);
        joined = i ? av_join(fa->m, &fa->pool, joined, moved, JOIN_EXACT) : moved;
    }
    return joined;
}

static void evaluate_marker(FunctionAnalysis *fa, const Inst *call, bool starts) {
    AbstractValue pointer = absint_operand(fa, call, inst_call(fa->m, call)->argument_count);
    uint32_t slot = slots_find(&fa->slots, pointer);
    bool is_other_alloca =
        !slot && pointer.kind == AV_BASED && value_is_inst(fa->m, pointer.base, OP_ALLOCA);
    if (is_other_alloca || pointer.kind == AV_UNDEFINED)
        return;
    /* Older releases take any pointer, which may be to any slot or to a part of one. */
    if (!slot || !absint_is_in_frame(fa, pointer) || !av_is_exact(pointer) || pointer.number)
        fa->needs_coarse = true;
    else if (starts)
        fa->memory = slots_start_life(&fa->slots, fa->memory, slot);
    else
        fa->memory = slots_end_life(&fa->slots, fa->memory, slot, inst_value(fa->m, call));
}

AbstractValue absint_transferred_bytes(const FunctionAnalysis *fa, Transfer transfer,
                                       AbstractValue source) {
    if (transfer == TRANSFER_FILL)
        return source.kind == AV_INTEGER && !source.number ? av_integer(0) : UNKNOWN_VALUE;
    const Global *constant = source.kind == AV_BASED && av_is_exact(source)
                                 ? program_constant(fa->program, source.base)
                                 : NULL;
    bool is_inside = source.number >= 0 && source.number <= INT32_MAX;
    return constant && is_inside ? av_make(AV_BASED, constant->value, source.number)
                                 : UNKNOWN_VALUE;
}

static AbstractValue evaluate_transfer(FunctionAnalysis *fa, const Inst *call, InstState *state,
                                       Transfer transfer) {
    AbstractValue destination = absint_operand(fa, call, TRANSFER_DESTINATION);
    AbstractValue source = absint_operand(fa, call, TRANSFER_SOURCE);
    AbstractValue length = absint_operand(fa, call, TRANSFER_LENGTH);
    uint64_t size = length.kind == AV_INTEGER && length.number > 0 ? (uint64_t)length.number : 0;
    if (transfer == TRANSFER_FILL ||
        !slots_copy(&fa->slots, &fa->memory, destination, source, size)) {
        fa->memory = slots_escape_contents(&fa->slots, fa->memory, source);
        evaluate_write(fa, state, destination, size, NO_TYPE,
                       absint_transferred_bytes(fa, transfer, source));
    } else if (!value_is_inst(fa->m, destination.base, OP_ALLOCA)) {
        state->flags |= INST_MAY_WRITE;
    }
    /* The library's versions return their destination. */
    return types_agree_but_for_pointee(fa->m, call->type,
                                       operand_type(fa->m, call, TRANSFER_DESTINATION))
               ? destination
               : UNKNOWN_VALUE;
}

/* Returns whether it is one that touches no slot, or only as this says. */
static bool evaluate_intrinsic(FunctionAnalysis *fa, const Inst *call, InstState *state,
                               uint32_t row) {
    switch (row) {
    case INTRINSIC_LIFETIME_START:
    case INTRINSIC_LIFETIME_END:
        evaluate_marker(fa, call, row == INTRINSIC_LIFETIME_START);
        return true;
    case INTRINSIC_EXPECT:
    case INTRINSIC_EXPECT_WITH_PROBABILITY:
    case INTRINSIC_LAUNDER_INVARIANT_GROUP:
    case INTRINSIC_STRIP_INVARIANT_GROUP:
        break;
    case INTRINSIC_CORO_BEGIN: /* part of a module does not show the attribute */
        fa->is_coroutine = true;
        return false;
    case INTRINSIC_SEH_TRY_BEGIN: /* any instruction after these may lead to the handler */
    case INTRINSIC_SEH_SCOPE_BEGIN:
    case INTRINSIC_EH_SJLJ_SETJMP:
        fa->needs_coarse = true;
        return false;
    default:
        if (!intrinsic_keeps_object(row))
            return false;
    }
    if (!inst_call(fa->m, call)->argument_count)
        return false;
    state->av = absint_operand(fa, call, 1);
    return true;
}

/* The callee gets a copy of what a byval argument points to, and not its address. */
static void escape_arguments(FunctionAnalysis *fa, const Inst *call) {
    const Module *m = fa->m;
    for (uint32_t i = 0; i < call->operands.count; i++) {
        Value operand = inst_operand(m, call, i);
        if (value_kind(operand) != VALUE_INST)
            continue;
        AbstractValue av = absint_value(fa, operand);
        if (i && attr_set_has(m, argument_attrs(m, call, i - 1), ATTR_BYVAL))
            fa->memory = slots_escape_contents(&fa->slots, fa->memory, av);
        else
            escape(fa, av);
    }
}

/* Whether a format of printf may have a `%n`, which stores through its argument. */
static bool may_store_count(const FunctionAnalysis *fa, const Inst *call,
                            const LibraryFunction *library) {
    enum { MOST_BYTES = 256 };
    uint32_t format = (uint32_t)strlen(library->parameters);
    if (inst_call(fa->m, call)->argument_count == format)
        return false;
    Text rest = absint_constant_bytes(fa, absint_operand(fa, call, format));
    if (!rest.size || rest.size > MOST_BYTES)
        return true;
    bool is_in_conversion = false;
    for (size_t i = 0; i < rest.size; i++) {
        if (is_in_conversion && rest.bytes[i] == 'n')
            return true;
        is_in_conversion =
            rest.bytes[i] == '%'
                ? !is_in_conversion
                : is_in_conversion && strchr("0123456789$-+ #'.*hljztLq", rest.bytes[i]);
    }
    return false;
}

static bool may_write(const FunctionAnalysis *fa, const Inst *call, Callee callee) {
    const Module *m = fa->m;
    if (callee.summary)
        return callee.summary->may_write;
    if (callee.library)
        return callee.library->role == LIBRARY_SCAN ||
               (callee.library->role == LIBRARY_PRINT &&
                may_store_count(fa, call, callee.library)) ||
               strchr(callee.library->parameters, PARAM_WRITTEN) ||
               strchr(callee.library->parameters, PARAM_MAYBE_WRITTEN);
    Effects effects = attr_set_effects(m, call_attrs(m, call));
    if (callee.function)
        effects &= attr_set_effects(m, global_attrs(m, callee.function));
    return (effects_at(effects, MEMLOC_ARGMEM) | effects_at(effects, MEMLOC_OTHER)) & ACCESS_WRITE;
}

static bool can_return(const Module *m, const Inst *call, Callee callee) {
    return !call_has(m, call, callee.function ? callee.function : call_target(m, call),
                     ATTR_NORETURN) &&
           (!callee.summary || callee.summary->can_return) &&
           !library_is(callee.library, LIBRARY_EXIT) && !library_is(callee.library, LIBRARY_THROW);
}

static bool surely_returns(const Module *m, const Inst *call, Callee callee) {
    return callee.library || (callee.summary && callee.summary->always_returns) ||
           (call_has(m, call, callee.function, ATTR_WILLRETURN) &&
            call_has(m, call, callee.function, ATTR_NOUNWIND));
}

static bool passes_pointer(const Module *m, const Inst *call) {
    for (uint32_t i = 0; i < inst_call(m, call)->argument_count; i++)
        if (type_is_pointer(m, operand_type(m, call, i + 1)))
            return true;
    return false;
}

bool evaluate_call(FunctionAnalysis *fa, const Inst *call, InstState *state) {
    const Module *m = fa->m;
    Callee callee = absint_callee(fa, call);
    if (call->opcode == OP_CALLBR || !library_is(callee.library, LIBRARY_FREE))
        forget_pointers(fa);
    if (callee.intrinsic && evaluate_intrinsic(fa, call, state, callee.intrinsic))
        return true;
    Transfer transfer = callee_transfer(callee);
    if (transfer && call->operands.count > TRANSFER_LENGTH) {
        state->av = evaluate_transfer(fa, call, state, transfer);
        return true;
    }
    /* The second return comes from anywhere later, along no edge. Here the name is enough, since
     * -fno-builtin does not change what setjmp does. */
    const Global *named = call_target(m, call);
    if (library_is(named ? program_global(fa->program, named)->library : callee.library,
                   LIBRARY_RETURNS_TWICE) ||
        call_has(m, call, named, ATTR_RETURNS_TWICE))
        fa->needs_coarse = true;

    escape_arguments(fa, call);
    evaluate_heap_call(fa, call, callee);
    if (callee.summary)
        state->av = absint_translate(fa, call, callee.function, callee.summary->result);
    if (callee.summary && callee.summary->may_halt)
        state->flags |= INST_MAY_HALT;
    fa->inspects_addresses |=
        callee.summary && callee.summary->inspects_addresses && passes_pointer(m, call);
    bool returns = can_return(m, call, callee);
    if (!returns || !surely_returns(m, call, callee))
        state->flags |= INST_MAY_STOP;
    if (may_write(fa, call, callee))
        state->flags |= INST_MAY_WRITE;
    if (library_is(callee.library, LIBRARY_THROW) || (callee.summary && callee.summary->thrower.id))
        state->flags |= INST_THROWS;
    return returns;
}

/* A search of a callee's body for accesses through one parameter. */
typedef struct {
    FunctionAnalysis *fa;
    Value parameter;
    bool has_escaped; /* it has been stored outside the callee's frame */
} PointeeSearch;

static bool may_be_parameter(const PointeeSearch *search, const Inst *inst, uint32_t operand) {
    const FunctionAnalysis *fa = search->fa;
    if (!type_is_pointer(fa->m, operand_type(fa->m, inst, operand)))
        return false;
    Alternatives choices = absint_alternatives(fa, absint_operand(fa, inst, operand));
    for (uint32_t i = 0; i < choices.count; i++) {
        AbstractValue av = choices.items[i];
        const Inst *source = av.kind == AV_BASED ? value_inst(fa->m, av.base) : NULL;
        if (av.base.id == search->parameter.id)
            return true;
        if (!source || source->opcode == OP_ALLOCA)
            continue;
        bool is_from_outside = source->opcode == OP_LOAD
                                   ? !absint_is_in_frame(fa, absint_operand(fa, source, 0))
                                   : opcode_is_call(source->opcode) &&
                                         !absint_callee(fa, source).summary &&
                                         !inst_intrinsic(fa->m, source);
        if (search->has_escaped || !is_from_outside)
            return true;
    }
    return false;
}

static bool may_access_pointee(PointeeSearch *search, const Inst *inst) {
    FunctionAnalysis *fa = search->fa;
    Access access = inst_access(fa->m, inst);
    if (inst->opcode == OP_STORE && may_be_parameter(search, inst, 0))
        search->has_escaped |= !absint_is_in_frame(fa, absint_operand(fa, inst, 1));
    if (!opcode_is_call(inst->opcode))
        return access.access && may_be_parameter(search, inst, access.address);
    Callee callee = absint_callee(fa, inst);
    if (callee.intrinsic && !callee_transfer(callee))
        return false;
    for (uint32_t i = 1; i <= inst_call(fa->m, inst)->argument_count; i++)
        if (may_be_parameter(search, inst, i) && !absint_ignores_pointee(fa, inst, i - 1))
            return true;
    return search->has_escaped && !callee.library;
}

bool absint_ignores_pointee(FunctionAnalysis *fa, const Inst *call, uint32_t index) {
    FunctionAnalysis *callee = absint_run_callee(fa, call);
    if (!callee || index >= callee->function->arguments.count)
        return false;
    PointeeSearch search = {callee, parameter_at(callee->function, index), false};
    for (uint32_t at = 0; at < callee->order.blocks.count; at++)
        FOR_SPAN (i, callee->block_states.items[callee->order.blocks.items[at]].runs)
            if (may_access_pointee(&search, &fa->m->insts.items[i]))
                return false;
    return true;
}
