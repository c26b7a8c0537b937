/* The operations, types, alignments and orderings of atomicrmw and cmpxchg. */
#include "ir/transform/convert/calls/rewrites.h"
#include "ir/transform/convert/target/target.h"

enum { ADDRESS, OPERAND }; /* of an atomicrmw */

static bool lacks_operation(const Converter *c, const Inst *inst) {
    if (inst->opcode != OP_ATOMICRMW || inst->detail == RMW_XCHG || inst->flags & FLAG_ELEMENTWISE)
        return false;
    return !target_has(c, word_of_value(WORDS_RMW, inst->detail)->releases) ||
           (type_kind(c->m, inst->type) == TYPE_VECTOR &&
            type_is_float(type_scalar(c->m, inst->type)) && c->applies[STEP_VECTOR_UPDATE]);
}

/* NVPTX has instructions for these, which older releases reach by an intrinsic. 0 if it has none.
 */
static uint32_t nvptx_intrinsic(const Builder *b, const Inst *inst) {
    enum { GLOBAL_SPACE = 1, SHARED_SPACE = 3, FIRST_WITH_DOUBLE = 60 };
    Module *m = b->m;
    uint32_t space = type_address_space(m, operand_type(m, inst, ADDRESS));
    Text processor = function_string(m, value_global(m, b->function), "target-cpu");
    uint64_t version;
    if (m->target.arch != ARCH_NVPTX || (space && space != GLOBAL_SPACE && space != SHARED_SPACE))
        return 0;
    if (inst->detail == RMW_FADD && inst->type.id == TYPE_FLOAT)
        return INTRINSIC_NVVM_ATOMIC_LOAD_ADD_F32;
    if (inst->detail == RMW_FADD && inst->type.id == TYPE_DOUBLE &&
        text_consume(&processor, "sm_") && text_take_number(&processor, UINT32_MAX, &version) &&
        version >= FIRST_WITH_DOUBLE)
        return INTRINSIC_NVVM_ATOMIC_LOAD_ADD_F64;
    if (inst->detail == RMW_UINC_WRAP && inst->type.id == ID_I32)
        return INTRINSIC_NVVM_ATOMIC_LOAD_INC_32;
    return inst->detail == RMW_UDEC_WRAP && inst->type.id == ID_I32
               ? INTRINSIC_NVVM_ATOMIC_LOAD_DEC_32
               : 0;
}

/* Loops */

/* The intrinsic that computes an operation, or 0. */
static uint32_t extreme_of(unsigned operation) {
    static const uint32_t intrinsics[] = {[RMW_FMAX] = INTRINSIC_MAXNUM,
                                          [RMW_FMIN] = INTRINSIC_MINNUM,
                                          [RMW_FMAXIMUM] = INTRINSIC_MAXIMUM,
                                          [RMW_FMINIMUM] = INTRINSIC_MINIMUM,
                                          [RMW_FMAXIMUMNUM] = INTRINSIC_MAXIMUMNUM,
                                          [RMW_FMINIMUMNUM] = INTRINSIC_MINIMUMNUM};
    return operation < COUNT_OF(intrinsics) ? intrinsics[operation] : 0;
}

/* The value that the operation stores. */
static Value emit_update(const ConvertedCall *site, unsigned operation, Value old, Value operand) {
    const Builder *b = site->b;
    if (extreme_of(operation))
        return emit_intrinsic(site, extreme_of(operation), site->result, (Value[]){old, operand},
                              2);
    if (operation == RMW_FADD || operation == RMW_FSUB)
        return emit_binary(b, operation == RMW_FADD ? OP_FADD : OP_FSUB, old, operand);
    Value zero = constant_zero(b->m, site->result), one = constant_of_lanes(b->m, site->result, 1);
    if (operation == RMW_UDEC_WRAP) { /* 0 wraps to the largest number, and so reloads too */
        Value less = emit_binary(b, OP_SUB, old, one);
        return emit_select(b, emit_compare(b, ICMP_ULT, less, operand), less, operand);
    }
    Value reaches = emit_compare(b, ICMP_UGE, old, operand);
    if (operation == RMW_UINC_WRAP)
        return emit_select(b, reaches, zero, emit_binary(b, OP_ADD, old, one));
    return emit_select(b, reaches, emit_binary(b, OP_SUB, old, operand),
                       operation == RMW_USUB_SAT ? zero : old);
}

/* What the loop first expects to find. A racing plain load would give undef. */
static Value emit_first_guess(const Builder *b, const Inst *update, Value address, TypeId bits) {
    Inst load = {.opcode = OP_LOAD, .align = update->align, .type = bits};
    if (b->m->target.arch == ARCH_NVPTX) { /* libnvvm has no atomic load */
        load.flags = FLAG_VOLATILE;
    } else {
        load.flags = FLAG_ATOMIC;
        load.ordering = ORDERING_MONOTONIC;
        load.sync_scope = update->sync_scope;
    }
    return emit(b, load, &address, 1);
}

static void end_block(const Builder *b, Value block, const Value *operands, uint32_t count) {
    Inst branch = {
        .opcode = OP_BR, .type = TYPE_OF(TYPE_VOID), .dbg = value_inst(b->m, b->before)->dbg};
    edit_insert_before(b->edit, block, branch, operands, count);
}

/* Returns the block that holds what followed the instruction. */
static Value expand_to_loop(Converter *c, const Builder *b, Value block) {
    Module *m = b->m;
    Inst update = *value_inst(m, b->before);
    Value address = inst_operand(m, &update, ADDRESS);
    TypeId bits = type_integer(m, (uint32_t)type_primitive_bits(m, update.type));
    ConvertedCall site = {b, c, m, b->before, {0}, update.type};
    Value operand = inst_operand(m, &update, OPERAND);
    if (!type_is_float(type_scalar(m, update.type))) /* it is used twice */
        operand = emit(b, (Inst){.opcode = OP_FREEZE, .type = update.type}, &operand, 1);
    Value guess = emit_first_guess(b, &update, address, bits);

    Value loop = edit_split_block(b->edit, block, b->before);
    Value expected = emit(b, (Inst){.opcode = OP_PHI, .type = bits},
                          (Value[]){guess, block, guess, loop}, 2 * PHI_ENTRY_SIZE);
    Value old = emit_cast(b, OP_BITCAST, expected, update.type);
    Value new = emit_cast(b, OP_BITCAST, emit_update(&site, update.detail, old, operand), bits);
    Inst exchange = {.opcode = OP_CMPXCHG,
                     .align = update.align,
                     .ordering = update.ordering,
                     .failure_ordering = ORDERING_MONOTONIC,
                     .flags = update.flags,
                     .type = type_struct(m, (TypeId[]){bits, I1}, 2, false),
                     .sync_scope = update.sync_scope};
    Value outcome = emit(b, exchange, (Value[]){address, expected, new}, 3);
    set_operand(m, expected, PHI_ENTRY_SIZE, emit_extract(b, outcome, 0));
    Value is_stored = emit_extract(b, outcome, 1);

    Value rest = edit_split_block(b->edit, loop, b->before);
    end_block(b, block, &loop, 1);
    end_block(b, loop, (Value[]){is_stored, rest, loop}, 3);
    replace_inst(b, old);
    return rest;
}

static bool can_expand(const Converter *c, const Inst *update) {
    uint32_t extreme = extreme_of(update->detail);
    return !extreme || intrinsic_exists((IntrinsicId){extreme}, c->to);
}

/* Returns the block that now ends with the terminator of `block`. */
static Value expand_in_block(Converter *c, Value function, Value block) {
    Module *m = c->m;
    Span insts = value_block(m, block)->insts;
    FOR_SPAN (i, insts) {
        const Inst *inst = &m->insts.items[i];
        if (!lacks_operation(c, inst))
            continue;
        const Word *word = word_of_value(WORDS_RMW, inst->detail);
        Builder b = builder_at(&c->edit, function, inst_value(m, inst));
        if (!can_expand(c, inst)) {
            refuse_row(c, STEP_ATOMIC_EXTREME, NULL, word->releases,
                       range_word(inst->loc, word->spelling));
        } else if (!nvptx_intrinsic(&b, inst)) {
            if (target_has(c, word->releases))
                note_change(c, STEP_VECTOR_UPDATE, inst->loc);
            else
                note_change_of(c, STEP_ATOMIC_OPERATION, word->spelling, inst->loc);
            block = expand_to_loop(c, &b, block);
        }
    }
    return block;
}

void expand_atomic_operations(Converter *c) {
    Module *m = c->m;
    uint32_t inst_count = m->insts.count;
    Map last_parts = {0}; /* by block that has been split */
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value function = m->global_order.items[i];
        Span blocks = value_global(m, function)->blocks;
        FOR_SPAN (at, blocks) {
            Value block = value_make(VALUE_BLOCK, at), last = expand_in_block(c, function, block);
            if (last.id != block.id)
                *map_at(&last_parts, block.id) = last.id;
        }
    }
    for (uint32_t i = 1; last_parts.entries.count && i < inst_count; i++) {
        const Inst *phi = &m->insts.items[i];
        for (uint32_t k = 1; phi->opcode == OP_PHI && k < phi->operands.count;
             k += PHI_ENTRY_SIZE) {
            Value last = {map_get(&last_parts, inst_operand(m, phi, k).id)};
            if (last.id)
                set_operand(m, inst_value(m, phi), k, last);
        }
    }
    if (last_parts.entries.count)
        commit(c);
    map_free(&last_parts);
}

/* What remains */

/* Without the word, the address is taken to be aligned to the size of the value. A back end calls a
 * library for one that is not. */
static void convert_alignment(Converter *c, Inst *inst) {
    TypeId type = operand_type(c->m, inst, OPERAND);
    type_measure(c->m, type);
    Align natural = align_from_bytes(bytes_for_bits(type_get(c->m, type)->size_bits));
    if (inst->align < natural)
        refuse(c, STEP_UNALIGNED_ATOMIC, range_word(inst->loc, "align"));
    else if (inst->align > natural)
        note_change(c, STEP_ATOMIC_ALIGN, inst->loc);
    inst->align = natural;
}

static void strengthen_success(Converter *c, Inst *exchange) {
    unsigned failure = exchange->failure_ordering;
    if (failure <= exchange->ordering) /* `release` with `acquire` was always read */
        return;
    exchange->ordering = failure == ORDERING_SEQ_CST ? ORDERING_SEQ_CST : ORDERING_ACQUIRE;
    note_change(c, STEP_FAILURE_ORDERING, exchange->loc);
}

static void convert_atomic(const Builder *b, void *converter) {
    Converter *c = converter;
    Inst *inst = inst_to_edit(b->m, b->before);
    if (inst->opcode != OP_ATOMICRMW && inst->opcode != OP_CMPXCHG)
        return;
    if (c->applies[STEP_ATOMIC_ALIGN])
        convert_alignment(c, inst);
    if (inst->opcode == OP_CMPXCHG && c->applies[STEP_FAILURE_ORDERING])
        strengthen_success(c, inst);
    uint32_t intrinsic = lacks_operation(c, inst) ? nvptx_intrinsic(b, inst) : 0;
    if (!intrinsic)
        return;
    ConvertedCall site = {b, c, b->m, b->before, {0}, inst->type};
    Value arguments[] = {inst_operand(b->m, inst, ADDRESS), inst_operand(b->m, inst, OPERAND)};
    note_change(c, STEP_NVPTX_UPDATE, inst->loc);
    site_replace(&site, emit_intrinsic(&site, intrinsic, site.result, arguments, 2));
}

void convert_atomics(Converter *c) {
    if (c->applies[STEP_NVPTX_UPDATE] || c->applies[STEP_ATOMIC_ALIGN] ||
        c->applies[STEP_FAILURE_ORDERING])
        each_inst(&c->edit, convert_atomic, c);
}
