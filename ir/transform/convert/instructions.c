/* The flags and the operations of instructions. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/convert/builder.h"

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
    if (flags & FLAG_FAST && type_kind(c->m, type) == TYPE_STRUCT)
        flags = without(c, STEP_AGGREGATE_FAST_MATH, flags, FLAG_FAST, loc);
    for (uint32_t rest = flags & ((1U << FLAG_WORD_COUNT) - 1); rest; rest &= rest - 1) {
        unsigned bit = (unsigned)__builtin_ctz(rest);
        const FlagInfo *info = &flag_table[bit];
        if (target_has(c, info->releases))
            continue;
        Step step = step_for(TIE_FLAG, bit, STEP_OTHER_FLAG);
        flags = without(c, step, flags, 1U << bit, loc);
        if (step == STEP_OTHER_FLAG)
            refuse_row(c, step, info->spelling, info->releases, place_word(loc, info->spelling));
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

static void convert_atomic_vector(const Builder *b, Inst access) {
    Module *m = b->m;
    bool is_load = access.opcode == OP_LOAD;
    TypeId vector = is_load ? access.type : operand_type(m, &access, 0);
    if (type_kind(m, vector) != TYPE_VECTOR)
        return;
    note_change(b->c, STEP_ATOMIC_VECTOR, access.loc);
    TypeId lanes = integer_lanes(m, vector);
    TypeId whole = type_integer(m, (uint32_t)type_primitive_bits(m, lanes));
    Value first = inst_operand(m, &access, 0);
    if (!is_load) {
        Value bits = emit_cast(b, OP_BITCAST, emit_cast(b, OP_PTRTOINT, first, lanes), whole);
        set_operand(m, b->before, 0, bits);
        return;
    }
    Inst load = {.opcode = OP_LOAD,
                 .align = access.align,
                 .ordering = access.ordering,
                 .flags = access.flags,
                 .type = whole,
                 .sync_scope = access.sync_scope};
    Value bits = emit(b, load, &first, 1);
    replace_inst(b, emit_cast(b, OP_INTTOPTR, emit_cast(b, OP_BITCAST, bits, lanes), vector));
}

static void check_atomic_operation(Converter *c, const Inst *inst) {
    const Word *word = word_of_value(WORDS_RMW, inst->detail);
    if (!target_has(c, word->releases))
        refuse_row(c, STEP_ATOMIC_OPERATION, word->spelling, word->releases,
                   place_word(inst->loc, word->spelling));
}

static void ignore_variable_sizes(Converter *c, const Inst *assume) {
    Module *m = c->m;
    FOR_SPAN (i, inst_call(m, assume)->bundles) {
        Bundle *bundle = &m->bundles.items[i];
        if (text_starts_with(string_get(m, bundle->tag), "dereferenceable") &&
            bundle->operands.count > 1 &&
            !constant_is_integer(m, inst_operand(m, assume, bundle->operands.first + 1))) {
            note_change(c, STEP_VARIABLE_ASSUMPTION, bundle->loc);
            bundle->tag = string_intern(m, TEXT("ignore"));
        }
    }
}

/* It is left from the time of typed pointers. */
static void convert_bitcast(const Builder *b, const Inst *cast) {
    Value source = inst_operand(b->m, cast, 0);
    const Inst *call = value_inst(b->m, source);
    if (call && call->opcode == OP_CALL && call->flags & FLAG_MUSTTAIL &&
        call->type.id == cast->type.id) {
        note_change(b->c, STEP_MUSTTAIL_BITCAST, cast->loc);
        replace_inst(b, source);
    }
}

/* Without the start that the parser's upgrade has dropped, the other markers could call a live slot
 * dead. With no markers at all, every slot is always alive. */
static void drop_lifetime_marker(const Builder *b, void *unused) {
    const Inst *inst = value_inst(b->m, b->before);
    uint32_t intrinsic = inst->opcode == OP_CALL ? inst_intrinsic(b->m, inst) : 0;
    (void)unused;
    if (intrinsic == INTRINSIC_LIFETIME_START || intrinsic == INTRINSIC_LIFETIME_END) {
        note_change(b->c, STEP_LIFETIMES, inst->loc);
        replace_inst(b, NO_VALUE);
    }
}

static void convert_instruction(const Builder *b, void *unused) {
    Converter *c = b->c;
    Inst *inst = inst_to_edit(b->m, b->before);
    bool is_access = inst->opcode == OP_LOAD || inst->opcode == OP_STORE;
    (void)unused;
    if (inst->opcode == OP_ATOMICRMW)
        check_atomic_operation(c, inst);
    else if (inst->opcode == OP_BITCAST && c->applies[STEP_MUSTTAIL_BITCAST])
        convert_bitcast(b, inst);
    else if (is_access && inst->ordering && c->applies[STEP_ATOMIC_VECTOR])
        convert_atomic_vector(b, *inst);
    else if (c->applies[STEP_VARIABLE_ASSUMPTION] && inst_intrinsic(b->m, inst) == INTRINSIC_ASSUME)
        ignore_variable_sizes(c, inst);
}

void convert_instructions(Converter *c) {
    Module *m = c->m;
    if (m->has_lost_lifetime_start)
        each_inst(c, drop_lifetime_marker, NULL);
    each_inst(c, convert_instruction, NULL);
    /* With those that other steps have made of constants. */
    for (Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (inst->flags && inst->opcode != OP_BROKEN)
            inst->flags = convert_flags(c, inst->opcode, inst->type, inst->flags, inst->loc);
        /* Its result is as wide as the address, to which ptrtoint cuts the pointer. */
        if (inst->opcode == OP_PTRTOADDR && c->applies[STEP_PTRTOADDR]) {
            note_change(c, STEP_PTRTOADDR, inst->loc);
            inst->opcode = OP_PTRTOINT;
        }
    }
}
