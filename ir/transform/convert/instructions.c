/* The flags and the operations of instructions. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/convert/converter.h"

/* Flags that came to some opcodes later than to others. */
static const struct {
    Opcode opcode;
    uint32_t flags;
    Step step;
} late_flags[] = {
    {OP_GETELEMENTPTR, FLAG_NUW, STEP_GEP_NUW},
    {OP_TRUNC, FLAG_NUW | FLAG_NSW, STEP_TRUNC_WRAP},
    {OP_UITOFP, FLAG_NNEG, STEP_UITOFP_NNEG},
    {OP_FPTRUNC, FLAG_FAST, STEP_FLOAT_CAST_FAST_MATH},
    {OP_FPEXT, FLAG_FAST, STEP_FLOAT_CAST_FAST_MATH},
    {OP_UITOFP, FLAG_FAST, STEP_INT_TO_FLOAT_FAST_MATH},
    {OP_SITOFP, FLAG_FAST, STEP_INT_TO_FLOAT_FAST_MATH},
    {OP_SELECT, FLAG_FAST, STEP_SELECT_FAST_MATH},
    {OP_PHI, FLAG_FAST, STEP_PHI_FAST_MATH},
};

static uint32_t without(Converter *c, Step step, uint32_t flags, uint32_t dropped, Loc loc) {
    if (!c->applies[step] || !(flags & dropped))
        return flags;
    note_change(c, step, loc);
    return flags & ~dropped;
}

uint32_t convert_flags(Converter *c, Opcode opcode, TypeId type, uint32_t flags, Loc loc) {
    for (size_t i = 0; i < COUNT_OF(late_flags); i++)
        if (late_flags[i].opcode == opcode)
            flags = without(c, late_flags[i].step, flags, late_flags[i].flags, loc);
    if (flags & FLAG_ELEMENTWISE && opcode != OP_ATOMICRMW && c->applies[STEP_ELEMENTWISE_ACCESS]) {
        refuse(c, STEP_ELEMENTWISE_ACCESS, range_word(loc, "elementwise"));
        flags &= ~(uint32_t)FLAG_ELEMENTWISE;
    }
    if (flags & FLAG_FAST && type_kind(c->m, type) == TYPE_STRUCT)
        flags = without(c, STEP_AGGREGATE_FAST_MATH, flags, FLAG_FAST, loc);
    if (flags & FLAG_FAST && type_kind(c->m, type) == TYPE_ARRAY)
        flags = without(c, STEP_ARRAY_FAST_MATH, flags, FLAG_FAST, loc);
    for (uint32_t rest = flags & ((1U << FLAG_WORD_COUNT) - 1); rest; rest &= rest - 1) {
        unsigned bit = (unsigned)__builtin_ctz(rest);
        const FlagInfo *info = &flag_table[bit];
        if (target_has(c, info->releases))
            continue;
        Step step = step_for(TABLE_FLAG, bit, STEP_OTHER_FLAG);
        flags = without(c, step, flags, 1U << bit, loc);
        if (step == STEP_OTHER_FLAG)
            refuse_row(c, step, info->spelling, info->releases, range_word(loc, info->spelling));
    }
    return flags;
}

/* A vector of pointers has no bits of its own, and goes by way of integers. */
static TypeId integer_lanes(Module *m, TypeId vector) {
    TypeId lane = type_scalar(m, vector);
    if (!type_is_pointer(m, lane))
        return vector;
    return type_like(m, vector, type_integer(m, (uint32_t)type_get(m, lane)->size_bits));
}

/* For a load, a store or an exchange. */
static void access_as_integer(Converter *c, const Builder *b, Step step, Inst access) {
    Module *m = b->m;
    bool is_store = access.opcode == OP_STORE;
    TypeId vector = is_store ? operand_type(m, &access, 0) : access.type;
    if (step == STEP_VECTOR_EXCHANGE && type_is_float(vector))
        step = STEP_FLOAT_EXCHANGE;
    else if (type_kind(m, vector) != TYPE_VECTOR)
        return;
    if (!c->applies[step] || access.flags & FLAG_ELEMENTWISE)
        return;
    note_change(c, step, access.loc);
    TypeId lanes = integer_lanes(m, vector);
    TypeId whole = type_integer(m, (uint32_t)type_primitive_bits(m, lanes));
    Value address = inst_operand(m, &access, is_store), written = NO_VALUE;
    if (access.opcode != OP_LOAD) {
        written = emit_cast(b, OP_PTRTOINT, inst_operand(m, &access, !is_store), lanes);
        written = emit_cast(b, OP_BITCAST, written, whole);
    }
    if (is_store) {
        set_operand(m, b->before, 0, written);
        return;
    }
    Inst read = {.opcode = access.opcode,
                 .detail = access.detail,
                 .align = access.align,
                 .ordering = access.ordering,
                 .flags = access.flags,
                 .type = whole,
                 .sync_scope = access.sync_scope};
    Value bits = emit(b, read, (Value[]){address, written}, written.id ? 2 : 1);
    replace_inst(b, emit_cast(b, OP_INTTOPTR, emit_cast(b, OP_BITCAST, bits, lanes), vector));
}

/* The releases without 'fneg' read this form as it, and change only the sign. */
static void subtract_from_zero(const Builder *b, void *converter) {
    Module *m = b->m;
    Inst negation = *value_inst(m, b->before);
    if (negation.opcode != OP_FNEG)
        return;
    TypeId lane = type_scalar(m, negation.type);
    FloatBits bits;
    float_parse(TEXT("-0.0"), type_kind(m, lane), RELEASE_NEWEST, &bits);
    Value zero = constant_float(m, lane, bits);
    if (lane.id != negation.type.id)
        zero = constant_splat(m, negation.type, zero);
    set_operands(m, b->before, (Value[]){zero, inst_operand(m, &negation, 0)}, NULL, 2);
    inst_to_edit(m, b->before)->opcode = OP_FSUB;
    note_change(converter, STEP_FNEG, negation.loc);
}

/* That of a load or store is only a promise. */
static void lower_alignment(Converter *c, Inst *inst) {
    if (inst->opcode == OP_ALLOCA)
        refuse(c, STEP_HUGE_PLACEMENT, range_word(inst->loc, "align"));
    else
        note_change(c, STEP_HUGE_ALIGNMENT, inst->loc);
    inst->align = align_from_bytes(OLDER_MOST_ALIGNMENT);
}

/* Shifts and masks would lose the provenance and the poison that a byte type keeps for each bit. */
static void check_bit_operation(Converter *c, const Inst *inst) {
    Step step = inst->opcode == OP_BITINSERT ? STEP_BITINSERT : STEP_BITEXTRACT;
    if (c->applies[step])
        refuse(c, step, range_opcode(inst->loc));
}

static void drop_assumptions(Converter *c, Step step, const Inst *assume) {
    Module *m = c->m;
    Value call = inst_value(m, assume);
    note_change(c, step, assume->loc);
    set_operands(m, call, (Value[]){inst_operand(m, assume, 0), call_argument(m, assume, 0)}, NULL,
                 2);
    FOR_SPAN (i, inst_call(m, assume)->bundles)
        m->bundles.items[i] = (Bundle){0};
    call_to_edit(m, call)->bundles.count = 0;
}

static void convert_assumptions(Converter *c, const Inst *assume) {
    Module *m = c->m;
    FOR_SPAN (i, inst_call(m, assume)->bundles) {
        Bundle *bundle = &m->bundles.items[i];
        Text tag = string_get(m, bundle->tag);
        bool has_variable_size =
            text_starts_with(tag, "dereferenceable") && bundle->operands.count > 1 &&
            !constant_is_integer(m, inst_operand(m, assume, bundle->operands.first + 1));
        bool is_old =
            !has_variable_size && text_is_among(tag, "align nonnull dereferenceable cold");
        Step step = is_old ? STEP_ASSUMPTION : STEP_NEWER_ASSUMPTION;
        if (step_is_needed(c, step) || (c->applies[STEP_ASSUMPTION] && !is_old)) {
            drop_assumptions(c, step, assume);
            return;
        }
        if (has_variable_size) {
            note_change(c, STEP_VARIABLE_ASSUMPTION, bundle->loc);
            bundle->tag = string_intern(m, TEXT("ignore"));
        }
    }
}

static void convert_bitcast(Converter *c, const Builder *b, const Inst *cast) {
    Value source = inst_operand(b->m, cast, 0);
    const Inst *call = value_inst(b->m, source);
    TypeId type = cast->type;
    if (c->applies[STEP_POINTER_LANE] && type_is_pointer(b->m, type) &&
        type_kind(b->m, value_type(b->m, source)) == TYPE_VECTOR) {
        note_change(c, STEP_POINTER_LANE, cast->loc);
        replace_inst(b, emit_cast(b, OP_BITCAST, emit_extract(b, source, 0), type));
    } else if (c->applies[STEP_MUSTTAIL_BITCAST] && call && call->opcode == OP_CALL &&
               call->flags & FLAG_MUSTTAIL && call->type.id == type.id) {
        /* It is left from the time of typed pointers. */
        note_change(c, STEP_MUSTTAIL_BITCAST, cast->loc);
        replace_inst(b, source);
    }
}

/* Without the start that the parser's upgrade has dropped, the other markers could call a live slot
 * dead. With no markers at all, every slot is always alive. */
static void drop_lifetime_marker(const Builder *b, void *converter) {
    const Inst *inst = value_inst(b->m, b->before);
    uint32_t intrinsic = inst->opcode == OP_CALL ? inst_intrinsic(b->m, inst) : 0;
    if (intrinsic == INTRINSIC_LIFETIME_START || intrinsic == INTRINSIC_LIFETIME_END) {
        note_change(converter, STEP_LIFETIMES, inst->loc);
        replace_inst(b, NO_VALUE);
    }
}

static void strip_promise_casts(Converter *c, Value call) {
    enum { PROMISE = 1 };
    Module *m = c->m;
    Value promise = call_argument(m, value_inst(m, call), PROMISE);
    Value object = value_strip_casts(m, promise);
    if (object.id != promise.id && value_type(m, object).id == value_type(m, promise).id) {
        note_change(c, STEP_PROMISE_CAST, value_loc(m, call));
        set_operand(m, call, PROMISE + 1, object);
    }
}

/* Its block is unreachable. */
static void drop_empty_phi(Converter *c, const Builder *b) {
    note_change(c, STEP_EMPTY_PHI, value_loc(b->m, b->before));
    replace_inst(b, NO_VALUE);
}

static void convert_instruction(const Builder *b, void *converter) {
    Converter *c = converter;
    Inst *inst = inst_to_edit(b->m, b->before);
    bool is_access = inst->opcode == OP_LOAD || inst->opcode == OP_STORE;
    if (align_bytes(inst->align) > OLDER_MOST_ALIGNMENT && c->applies[STEP_HUGE_ALIGNMENT])
        lower_alignment(c, inst);
    if (inst->opcode == OP_BITINSERT || inst->opcode == OP_BITEXTRACT)
        check_bit_operation(c, inst);
    else if (inst->opcode == OP_ATOMICRMW && inst->detail == RMW_XCHG)
        access_as_integer(c, b, STEP_VECTOR_EXCHANGE, *inst);
    else if (inst->opcode == OP_CALLBR && c->applies[STEP_CALLBR])
        refuse(c, STEP_CALLBR, range_opcode(inst->loc));
    else if (inst->opcode == OP_CALLBR)
        convert_labels_of_asm(c, b);
    else if (inst->opcode == OP_PHI && !inst->operands.count && c->applies[STEP_EMPTY_PHI])
        drop_empty_phi(c, b);
    else if (inst->opcode == OP_BITCAST)
        convert_bitcast(c, b, inst);
    else if (is_access && inst->ordering)
        access_as_integer(c, b, STEP_ATOMIC_VECTOR, *inst);
    else if (c->applies[STEP_PROMISE_CAST] && inst_intrinsic(b->m, inst) == INTRINSIC_CORO_ID)
        strip_promise_casts(c, b->before);
    else if (c->applies[STEP_VARIABLE_ASSUMPTION] && inst_intrinsic(b->m, inst) == INTRINSIC_ASSUME)
        convert_assumptions(c, inst);
}

void convert_instructions(Converter *c) {
    Module *m = c->m;
    if (m->has_lost_lifetime_start)
        each_inst(&c->edit, drop_lifetime_marker, c);
    each_inst(&c->edit, convert_instruction, c);
}

/* With those that other steps have made. */
void convert_flags_and_opcodes(Converter *c) {
    Module *m = c->m;
    if (c->applies[STEP_FNEG])
        each_inst(&c->edit, subtract_from_zero, c);
    for (Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (inst->flags && inst->opcode != OP_BROKEN)
            inst->flags = convert_flags(c, inst->opcode, inst->type, inst->flags, inst->loc);
        if (inst->opcode == OP_CALL &&
            type_get(m, inst_call(m, inst)->function_type)->flags & TYPE_VARARG)
            inst->flags = without(c, STEP_VARIADIC_FAST_MATH, inst->flags, FLAG_FAST, inst->loc);
        /* Its result is as wide as the address, to which ptrtoint cuts the pointer. */
        if (inst->opcode == OP_PTRTOADDR && c->applies[STEP_PTRTOADDR]) {
            note_change(c, STEP_PTRTOADDR, inst->loc);
            inst->opcode = OP_PTRTOINT;
        }
    }
}
