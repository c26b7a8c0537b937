/* The result of each instruction other than a call, and what it does to the slots. */
#include "ir/analysis/absint/evaluate.h"

#include "ir/analysis/pointers.h"

AbstractValue join_or_escape(FunctionAnalysis *fa, AbstractValue a, AbstractValue b,
                             JoinMode mode) {
    AbstractValue joined = av_join(fa->m, &fa->pool, a, b, mode);
    if (joined.kind == AV_UNKNOWN) {
        escape(fa, a);
        escape(fa, b);
    }
    return joined;
}

/* Lets the slots escape that an instruction's operands point into. */
static void escape_operands(FunctionAnalysis *fa, const Inst *inst) {
    FOR_SPAN (i, inst->operands)
        if (value_kind(fa->m->operands.items[i]) == VALUE_INST)
            escape(fa, absint_value(fa, fa->m->operands.items[i]));
}

/* Joins the results for each alternative of the operands. */
typedef struct {
    AbstractValue av;
    bool has_any;
} Results;

static void results_add(FunctionAnalysis *fa, Results *results, AbstractValue av) {
    results->av = results->has_any ? join_or_escape(fa, results->av, av, JOIN_EXACT) : av;
    results->has_any = true;
}

/* Memory */

/* The bytes of a scalar that nothing has written, as AV_UNWRITTEN holds them. */
static uint64_t unwritten_part(const FunctionAnalysis *fa, const Inst *load, AbstractValue pointer,
                               uint64_t size) {
    const Module *m = fa->m;
    uint64_t bytes = slots_unwritten_bytes(&fa->slots, fa->memory, pointer, size), reversed = 0;
    if (!bytes || !(type_is_integer(m, load->type) || type_is_pointer(m, load->type) ||
                    type_is_float(load->type)))
        return 0;
    if (!text_starts_with(string_get(m, m->layout_string), "E"))
        return bytes;
    for (; size--; bytes >>= 1)
        reversed = reversed << 1 | (bytes & 1);
    return reversed;
}

static AbstractValue load_from_slot(FunctionAnalysis *fa, const Inst *load, AbstractValue pointer,
                                    uint64_t size) {
    const Cell *cell = slots_cell(&fa->slots, fa->memory, pointer, size);
    if (cell && types_agree_but_for_pointee(fa->m, cell->type, load->type))
        return cell->av;
    if (cell && !cell->type.id) {
        uint64_t offset = (uint64_t)(cell->av.number + pointer.number - cell->offset);
        return fold_load(fa->program, cell->av.base, offset, load->type);
    }
    bool is_dead = slots_is_dead(&fa->slots, fa->memory, slots_find(&fa->slots, pointer));
    if (!is_dead && slots_is_unwritten(&fa->slots, fa->memory, pointer, size))
        return av_make(AV_UNWRITTEN, inst_value(fa->m, load), 0);
    uint64_t part = is_dead ? 0 : unwritten_part(fa, load, pointer, size);
    fa->memory = slots_escape_contents(&fa->slots, fa->memory, pointer);
    return part ? av_make(AV_UNWRITTEN, inst_value(fa->m, load), (int64_t)part) : UNKNOWN_VALUE;
}

static inline AbstractValue load_from(FunctionAnalysis *fa, const Inst *load,
                                      AbstractValue pointer) {
    if (slots_find(&fa->slots, pointer))
        return load_from_slot(fa, load, pointer, type_access_size(fa->m, load->type));
    const Global *constant = av_is_based_on(pointer, VALUE_GLOBAL) && av_is_exact(pointer)
                                 ? program_constant(fa->program, pointer.base)
                                 : NULL;
    if (!constant)
        return UNKNOWN_VALUE;
    return fold_load(fa->program, constant->value, (uint64_t)pointer.number, load->type);
}

static AbstractValue evaluate_load(FunctionAnalysis *fa, const Inst *load) {
    AbstractValue address = absint_operand(fa, load, 0);
    if (load->flags & FLAG_VOLATILE) {
        fa->memory = slots_escape_contents(&fa->slots, fa->memory, address);
        return UNKNOWN_VALUE;
    }
    if (address.kind != AV_CHOICE)
        return load_from(fa, load, address);
    Alternatives choices = absint_alternatives(fa, address);
    Results results = {0};
    for (uint32_t i = 0; i < choices.count; i++)
        results_add(fa, &results, load_from(fa, load, choices.items[i]));
    return results.av;
}

void evaluate_write(FunctionAnalysis *fa, InstState *state, AbstractValue pointer, uint64_t size,
                    TypeId type, AbstractValue contents) {
    if (pointer.kind != AV_BASED || !value_is_inst(fa->m, pointer.base, OP_ALLOCA))
        state->flags |= INST_MAY_WRITE;
    if (pointer.kind == AV_CHOICE || slots_find(&fa->slots, pointer))
        fa->memory = slots_write(&fa->slots, fa->memory, pointer, size, type, contents);
    else
        escape(fa, contents);
}

/* A member of a struct that was loaded from a slot, as the slot held it then. */
static AbstractValue loaded_member(const FunctionAnalysis *fa, const Inst *load, uint32_t index) {
    const Module *m = fa->m;
    AbstractValue pointer = absint_operand(fa, load, 0);
    Memory memory = inst_state(fa, load)->before;
    if (load->flags & FLAG_VOLATILE || type_get(m, load->type)->kind != TYPE_STRUCT ||
        !type_has_fixed_size(m, load->type) || !slots_is_private(&fa->slots, memory, pointer) ||
        slots_is_dead(&fa->slots, memory, slots_find(&fa->slots, pointer)))
        return UNKNOWN_VALUE;
    TypeId type = type_member(m, type_get(m, load->type), index);
    uint64_t size = type_access_size(m, type);
    pointer = av_add_offset(pointer, type_member_offset(m, load->type, index), AV_BITS);
    const Cell *cell = slots_cell(&fa->slots, memory, pointer, size);
    if (cell)
        return types_agree_but_for_pointee(m, cell->type, type) ? cell->av : UNKNOWN_VALUE;
    return slots_is_unwritten(&fa->slots, memory, pointer, size)
               ? av_make(AV_UNWRITTEN, inst_value(m, load), 0)
               : UNKNOWN_VALUE;
}

/* Looks for the insertvalue or the load that set a member of an aggregate. The operands of a flat
 * insertvalue are the aggregate, the member and the index. */
static AbstractValue member_value(const FunctionAnalysis *fa, Value aggregate, uint32_t index) {
    enum { MOST_STEPS = 8, FLAT_INSERTION = 3 };
    const Module *m = fa->m;
    for (unsigned i = 0; i < MOST_STEPS; i++) {
        const Inst *inst = value_inst(m, aggregate);
        if (inst && inst->opcode == OP_LOAD)
            return loaded_member(fa, inst, index);
        if (!inst || inst->opcode != OP_INSERTVALUE || inst->operands.count != FLAT_INSERTION)
            break;
        if (constant_unsigned(m, inst_operand(m, inst, 2)) == index)
            return absint_operand(fa, inst, 1);
        aggregate = inst_operand(m, inst, 0);
    }
    return UNKNOWN_VALUE;
}

/* Gives each known member of a small struct that was stored in a slot a cell of its own. */
static void store_members(FunctionAnalysis *fa, const Inst *store, TypeId type) {
    enum { MOST_MEMBERS = 8 };
    const Module *m = fa->m;
    const Type *whole = type_get(m, type);
    AbstractValue address = absint_operand(fa, store, 1);
    if (whole->members.count > MOST_MEMBERS || !type_has_fixed_size(m, type) ||
        !slots_is_private(&fa->slots, fa->memory, address))
        return;
    for (uint32_t i = 0; i < whole->members.count; i++) {
        AbstractValue member = member_value(fa, inst_operand(m, store, 0), i);
        TypeId own = type_member(m, whole, i);
        if (member.kind != AV_UNKNOWN && !type_is_aggregate(m, own))
            fa->memory =
                slots_write(&fa->slots, fa->memory,
                            av_add_offset(address, type_member_offset(m, type, i), AV_BITS),
                            type_access_size(m, own), own, member);
    }
}

static void evaluate_store(FunctionAnalysis *fa, const Inst *store, InstState *state) {
    const Module *m = fa->m;
    AbstractValue value = absint_operand(fa, store, 0);
    TypeId type = operand_type(m, store, 0);
    uint64_t size = type_access_size(m, type);
    if (av_is_literal(value) && !value.base.id)
        value.base = inst_value(m, store);
    if (av_is_based_on(value, VALUE_CONSTANT) && type_is_aggregate(m, type))
        type = NO_TYPE; /* so that its members can be read one by one */
    evaluate_write(fa, state, absint_operand(fa, store, 1), size, type, value);
    if (av_is_based_on(value, VALUE_INST) && type_kind(m, type) == TYPE_STRUCT)
        store_members(fa, store, type);
}

/* Values */

static AbstractValue evaluate_address(FunctionAnalysis *fa, const Inst *inst) {
    if (!type_is_pointer(fa->m, inst->type)) {
        escape_operands(fa, inst);
        return UNKNOWN_VALUE;
    }
    /* The last index is where a choice is usual, as in `array[c ? 4 : 5]`. */
    uint32_t last = inst->operands.count - 1;
    Distance before_last = distance_start(inst->element_type);
    for (uint32_t i = 1; i < last; i++)
        distance_add(fa->program, &before_last, absint_operand(fa, inst, i));
    AbstractValue base = absint_operand(fa, inst, 0);
    AbstractValue index = last ? absint_operand(fa, inst, last) : av_integer(0);
    if (base.kind != AV_CHOICE && index.kind != AV_CHOICE) {
        distance_add(fa->program, &before_last, index);
        return distance_apply(fa->m, before_last, base, inst->type);
    }
    Alternatives bases = absint_alternatives(fa, base), indices = absint_alternatives(fa, index);
    Results results = {0};
    for (uint32_t i = 0; i < indices.count; i++) {
        Distance distance = before_last;
        distance_add(fa->program, &distance, indices.items[i]);
        for (uint32_t j = 0; j < bases.count; j++)
            results_add(fa, &results, distance_apply(fa->m, distance, bases.items[j], inst->type));
    }
    return results.av;
}

static AbstractValue evaluate_cast(FunctionAnalysis *fa, const Inst *inst) {
    Alternatives choices = absint_alternatives(fa, absint_operand(fa, inst, 0));
    TypeId from = operand_type(fa->m, inst, 0);
    Results results = {0};
    for (uint32_t i = 0; i < choices.count; i++)
        results_add(fa, &results,
                    fold_cast(fa->m, inst->opcode, choices.items[i], from, inst->type));
    if (results.av.kind == AV_UNKNOWN)
        escape_operands(fa, inst);
    fa->inspects_addresses |= inst->opcode == OP_PTRTOINT || inst->opcode == OP_PTRTOADDR;
    return results.av;
}

static AbstractValue fold_pair(const Module *m, const Inst *inst, AbstractValue a,
                               AbstractValue b) {
    return inst->opcode == OP_ICMP ? fold_comparison(m, inst->detail, a, b)
                                   : fold_binary(m, inst->opcode, a, b, inst->type);
}

/* Comparing an address does not let its slot escape: the result gives no right to access it. */
static AbstractValue evaluate_pair(FunctionAnalysis *fa, const Inst *inst) {
    if (!type_is_integer(fa->m, inst->type))
        return UNKNOWN_VALUE;
    AbstractValue a = absint_operand(fa, inst, 0), b = absint_operand(fa, inst, 1);
    if (a.kind != AV_CHOICE && b.kind != AV_CHOICE)
        return fold_pair(fa->m, inst, a, b);
    Alternatives left = absint_alternatives(fa, a), right = absint_alternatives(fa, b);
    Results results = {0};
    for (uint32_t i = 0; i < left.count; i++)
        for (uint32_t j = 0; j < right.count; j++)
            results_add(fa, &results, fold_pair(fa->m, inst, left.items[i], right.items[j]));
    return results.av;
}

static AbstractValue evaluate_select(FunctionAnalysis *fa, const Inst *inst) {
    AbstractValue condition = absint_operand(fa, inst, 0);
    if (condition.kind == AV_INTEGER)
        return absint_operand(fa, inst, condition.number ? 1 : 2);
    if (!type_is_integer(fa->m, operand_type(fa->m, inst, 0)))
        return UNKNOWN_VALUE; /* it mixes the lanes of two vectors */
    return join_or_escape(fa, absint_operand(fa, inst, 1), absint_operand(fa, inst, 2), JOIN_EXACT);
}

/* The operands are the aggregate and the indices. */
static AbstractValue evaluate_extraction(const FunctionAnalysis *fa, const Inst *inst) {
    Value aggregate = inst_operand(fa->m, inst, 0);
    if (absint_value(fa, aggregate).kind == AV_UNWRITTEN)
        return absint_value(fa, aggregate);
    return inst->operands.count == 2
               ? member_value(fa, aggregate,
                              (uint32_t)constant_unsigned(fa->m, inst_operand(fa->m, inst, 1)))
               : UNKNOWN_VALUE;
}

static AbstractValue evaluate_other(FunctionAnalysis *fa, const Inst *inst) {
    const OpcodeInfo *info = &opcode_table[inst->opcode];
    if (info->syntax == SYNTAX_CAST)
        return evaluate_cast(fa, inst);
    if (info->operand_rule == OPERANDS_INTEGERS || inst->opcode == OP_ICMP)
        return evaluate_pair(fa, inst);
    escape_operands(fa, inst);
    return UNKNOWN_VALUE;
}

/* A volatile access may stop the program, unless it is to memory that the program itself defines.
 */
static void evaluate_volatile(const FunctionAnalysis *fa, const Inst *inst, InstState *state) {
    Access access = inst_access(fa->m, inst);
    Alternatives choices = absint_alternatives(fa, absint_operand(fa, inst, access.address));
    for (uint32_t i = 0; i < choices.count; i++) {
        AbstractValue pointer = choices.items[i];
        const Global *global =
            av_is_based_on(pointer, VALUE_GLOBAL) ? value_global(fa->m, pointer.base) : NULL;
        bool is_plain =
            global ? !global_is_declaration(global) && !global->section.id
                   : absint_is_in_frame(fa, pointer) || absint_object(fa, pointer).value.id;
        if (!is_plain)
            state->flags |= INST_MAY_STOP | (access.access == ACCESS_WRITE ? INST_MAY_HALT : 0);
    }
}

/* Only the rules about aliasing and freed memory need two loads to have one base. */
static bool compares_pointers(const FunctionAnalysis *fa) {
    return fa->slots.spare_records || fa->program->has_alias_metadata ||
           fa->program->has_noalias_calls;
}

/* For any instruction but a phi or a call. */
static AbstractValue evaluate_instruction(FunctionAnalysis *fa, const Inst *inst,
                                          InstState *state) {
    if (inst->flags & FLAG_VOLATILE && inst_access(fa->m, inst).access)
        evaluate_volatile(fa, inst, state);
    switch (inst->opcode) {
    case OP_ALLOCA:
    case OP_BR:
    case OP_RET:
        return UNKNOWN_VALUE;
    case OP_LOAD: {
        AbstractValue loaded = evaluate_load(fa, inst);
        return compares_pointers(fa) ? forward_load(fa, inst, loaded) : loaded;
    }
    case OP_STORE:
        evaluate_store(fa, inst, state);
        if (compares_pointers(fa))
            forward_store(fa, inst);
        return UNKNOWN_VALUE;
    case OP_GETELEMENTPTR:
        return evaluate_address(fa, inst);
    case OP_SELECT:
        return evaluate_select(fa, inst);
    case OP_EXTRACTVALUE:
        return evaluate_extraction(fa, inst);
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
    case OP_VA_ARG:
        state->flags |= INST_MAY_WRITE;
        forget_pointers(fa);
        break;
    case OP_FENCE:
        forget_pointers(fa);
        break;
    case OP_RESUME:
        state->flags |= INST_MAY_STOP | INST_THROWS;
        break;
    case OP_CATCHSWITCH:
    case OP_CLEANUPRET:
        state->flags |= INST_MAY_STOP;
        break;
    case OP_BROKEN: /* in part of a module; its operands are lost */
        state->flags |= INST_MAY_STOP | INST_MAY_WRITE;
        fa->needs_coarse = true;
        forget_pointers(fa);
        break;
    default:
        break;
    }
    return evaluate_other(fa, inst);
}

bool evaluate_instructions(FunctionAnalysis *fa, uint32_t block) {
    Span insts = block_insts(fa, block);
    const Inst *inst = &fa->m->insts.items[insts.first];
    InstState *state = &fa->inst_states.items[insts.first - fa->function->insts.first];
    uint32_t next = insts.first, end = insts.first + insts.count;
    unsigned flags = 0;
    bool can_return = true;
    for (; can_return && next < end; next++, inst++, state++) {
        if (inst->opcode == OP_PHI || opcode_is_record(inst->opcode))
            continue;
        *state = (InstState){.before = fa->memory, .block = block};
        AbstractValue av;
        if (opcode_is_call(inst->opcode)) {
            can_return = evaluate_call(fa, inst, state);
            av = state->av;
        } else {
            av = evaluate_instruction(fa, inst, state);
        }
        if (av.kind == AV_UNKNOWN)
            av = av_based(value_make(VALUE_INST, next));
        else if (av.kind == AV_UNWRITTEN)
            fa->has_unwritten = true;
        state->av = av;
        flags |= state->flags;
        fa->work += 1 + inst->operands.count;
    }
    fa->block_states.items[block].runs = (Span){insts.first, next - insts.first};
    fa->block_states.items[block].flags = (uint8_t)flags;
    return can_return;
}
