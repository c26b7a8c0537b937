/* Casts each operand whose instruction needs another pointee type. A cast follows the definition of
 * its value, so it dominates every use, those of phis included, and all of them share it. Where the
 * definition has no such place, each block that uses the value gets a cast. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/convert/pointees/pointees.h"

typedef struct {
    Pointees *p;
    Module *m;
    Global function;
    Value *places; /* by instruction of the function: what its casts go before, or none */
    Value entry;   /* the same for the arguments */
    Map casts;     /* by value and pointee type */
    Value user;
    uint32_t first_in_block; /* instructions from this index on were made for the user's block */
} Caster;

/* Phis and pads must open their block, and allocas are kept together. */
static bool cast_may_precede(Opcode opcode) {
    return opcode != OP_PHI && opcode != OP_LANDINGPAD && opcode != OP_CATCHPAD &&
           opcode != OP_CLEANUPPAD && opcode != OP_CATCHSWITCH && opcode != OP_ALLOCA;
}

typedef struct {
    Value place; /* the first in the block */
    uint32_t edges;
} BlockStart;

static void find_places(Caster *k) {
    const Module *m = k->m;
    Span blocks = k->function.blocks;
    BlockStart *starts = memory_zeroed(blocks.count, sizeof *starts);
    for (uint32_t b = 0; b < blocks.count; b++) {
        const Block *block = &m->blocks.items[blocks.first + b];
        for (uint32_t i = block->insts.first + block->insts.count; i-- > block->insts.first;) {
            k->places[i - k->function.insts.first] = starts[b].place;
            if (cast_may_precede(m->insts.items[i].opcode))
                starts[b].place = value_make(VALUE_INST, i);
        }
        const Inst *last = block_terminator(m, block);
        for (uint32_t i = inst_successor_count(m, last); i; i--)
            starts[value_index(inst_operand(m, last, last->operands.count - i)) - blocks.first]
                .edges++;
    }
    FOR_SPAN (b, blocks) {
        const Inst *last = block_terminator(m, &m->blocks.items[b]);
        if (last->opcode != OP_INVOKE)
            continue;
        Value normal = inst_operand(m, last, last->operands.count - 2);
        BlockStart start = starts[value_index(normal) - blocks.first];
        if (start.edges == 1)
            k->places[value_index(inst_value(m, last)) - k->function.insts.first] = start.place;
    }
    k->entry = starts[0].place;
    free(starts);
}

static Value cast_local(Caster *k, Value value, TypeId pointee) {
    Module *m = k->m;
    const Inst *definition = value_inst(m, value);
    Value place = definition ? k->places[value_index(value) - k->function.insts.first] : k->entry;
    Value shared = {map_get(&k->casts, pair_key(value.id, pointee.id))};
    if (shared.id && (place.id || value_index(shared) >= k->first_in_block))
        return shared;
    /* Only in a module with its own types can a phi need this. The last check refuses it. */
    if (!place.id && value_is_inst(m, k->user, OP_PHI))
        return value;
    Inst cast = {.opcode = OP_BITCAST,
                 .type = with_pointee(m, value_type(m, value), pointee),
                 .dbg = !place.id    ? value_inst(m, k->user)->dbg
                        : definition ? definition->dbg
                                     : NO_VALUE};
    shared = edit_insert_before(&k->p->c->edit, place.id ? place : k->user, cast, &value, 1);
    *map_at(&k->casts, pair_key(value.id, pointee.id)) = shared.id;
    return shared;
}

/* Does nothing if there is no pointee type, or if the operand is no pointer. */
static void point_to(Caster *k, uint32_t index, TypeId pointee) {
    Module *m = k->m;
    Value value = inst_operand(m, value_inst(m, k->user), index);
    TypeId type = value_type(m, value), old = lane_pointee(m, type);
    if (!pointee.id || !old.id || old.id == pointee.id)
        return;
    if (value_is_inst(m, value, OP_BITCAST)) {
        Value source = typed_value(k->p, inst_operand(m, value_inst(m, value), 0));
        if (type_same_shape(m, value_type(m, source), type))
            value = source;
    }
    if (value_is_constant(value))
        value = cast_constant(m, value, with_pointee(m, type, pointee));
    else if (lane_pointee(m, value_type(m, value)).id != pointee.id)
        value = cast_local(k, value, pointee);
    set_operand(m, k->user, index, value);
}

static void require_type(Caster *k, uint32_t index, TypeId type) {
    point_to(k, index, lane_pointee(k->m, type));
}

/* `first` is the operand for the first parameter. */
static void cast_arguments(Caster *k, uint32_t first, TypeId function_type, uint32_t end) {
    Type type = *type_get(k->m, function_type);
    for (uint32_t i = 0; i < type.members.count && first + i < end; i++)
        require_type(k, first + i, type_member(k->m, &type, i));
}

static void cast_call(Caster *k, const Inst *inst) {
    enum { WRAPPED_CALLEE = 3, FIRST_WRAPPED = 6 }; /* operands of a statepoint */
    Module *m = k->m;
    Call call = *inst_call(m, inst);
    point_to(k, 0, call.function_type);
    cast_arguments(k, 1, call.function_type, call.argument_count + 1);
    for (uint32_t i = type_get(m, call.function_type)->members.count; i < call.argument_count;
         i++) {
        const Attr *attr = pointee_attribute(m, attr_list_param(m, call.attrs, i));
        if (attr)
            point_to(k, i + 1, attr->type);
    }
    if (inst_intrinsic(m, inst) == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT)
        cast_arguments(k, FIRST_WRAPPED, type_pointee(m, operand_type(m, inst, WRAPPED_CALLEE)),
                       call.argument_count + 1);
}

/* A pointer is stored as the type that its place has, and else as `i8*`. */
static void cast_store(Caster *k, const Inst *store) {
    Module *m = k->m;
    TypeId stored = operand_type(m, store, 0), place = type_pointee(m, operand_type(m, store, 1));
    if (lane_pointee(m, stored).id && stored.id != place.id)
        point_to(k, 0, I8);
    point_to(k, 1, operand_type(m, store, 0));
}

/* A constant needs no instruction for its cast, so it takes the type of the other operand. */
static void cast_comparison(Caster *k, const Inst *compare) {
    uint32_t changed = !value_is_constant(inst_operand(k->m, compare, 0)) ||
                       value_is_constant(inst_operand(k->m, compare, 1));
    require_type(k, changed, operand_type(k->m, compare, !changed));
}

static TypeId inserted_type(const Module *m, const Inst *insert) {
    TypeId type = insert->type;
    for (uint32_t i = 2; i < insert->operands.count; i++)
        type = type_member_at(m, type, constant_unsigned(m, inst_operand(m, insert, i)));
    return type;
}

/* `inst` is a copy, because new instructions move the others. */
static void cast_instruction(Caster *k, const Inst *inst) {
    Module *m = k->m;
    TypeId accessed = inst->opcode == OP_CMPXCHG ? type_member_at(m, inst->type, 0) : inst->type;
    switch (inst->opcode) {
    case OP_RET:
        if (inst->operands.count)
            require_type(k, 0, type_get(m, k->function.value_type)->element);
        break;
    case OP_CALL:
    case OP_INVOKE:
    case OP_CALLBR:
        cast_call(k, inst);
        break;
    case OP_GETELEMENTPTR:
        point_to(k, 0, inst->element_type);
        break;
    case OP_STORE:
        cast_store(k, inst);
        break;
    case OP_LOAD:
    case OP_CMPXCHG:
    case OP_ATOMICRMW:
        point_to(k, 0, accessed);
        for (uint32_t i = 1; i < inst->operands.count; i++)
            require_type(k, i, accessed);
        break;
    case OP_ICMP:
        cast_comparison(k, inst);
        break;
    case OP_INSERTVALUE:
        require_type(k, 1, inserted_type(m, inst));
        break;
    case OP_LANDINGPAD:
        for (uint32_t i = 0; k->p->was_opaque && i < inst->operands.count; i++)
            point_to(k, i, I8);
        break;
    case OP_ADDRSPACECAST: /* it may change the pointee type too */
        break;
    default:
        for (uint32_t i = 0; opcode_keeps_pointee(inst->opcode) && i < inst->operands.count; i++)
            require_type(k, i, inst->type);
    }
}

void cast_operands(Pointees *p, Value function) {
    Module *m = p->m;
    Caster k = {.p = p, .m = m, .function = *value_global(m, function)};
    k.places = memory_allocate(k.function.insts.count, sizeof *k.places);
    find_places(&k);
    FOR_SPAN (b, k.function.blocks) {
        k.first_in_block = m->insts.count;
        FOR_SPAN (i, m->blocks.items[b].insts) {
            Inst inst = m->insts.items[i];
            FOR_SPAN (at, inst.operands)
                m->operands.items[at] = typed_value(p, m->operands.items[at]);
            k.user = value_make(VALUE_INST, i);
            cast_instruction(&k, &inst);
        }
    }
    free(k.places);
    map_free(&k.casts);
}
