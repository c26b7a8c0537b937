/* Writes a function's block. A value is named by its distance from the next id, and its type
 * follows if it is not yet defined and the record does not imply it. */
#include "ir/bitcode/writer.h"

/* Operands */

static inline void put_value(Writer *w, Value value) {
    uint32_t id = value_kind(value) >= VALUE_NODE ? metadata_id(w, value) : value_id(w, value);
    put_operand(w, (uint32_t)(w->value_count - id));
}

static inline void put_label(Writer *w, Value block) {
    if (value_kind(block) != VALUE_BLOCK)
        writer_refuse(w, "a label that is no block");
    put_operand(w, value_index(block) - w->function->blocks.first);
}

/* For an operand whose type the record implies. */
static inline void put_implied(Writer *w, Value value) {
    if (value_kind(value) == VALUE_BLOCK)
        writer_refuse(w, "a label as this operand");
    else
        put_value(w, value);
}

static inline void put_typed(Writer *w, Value value) {
    if (value_kind(value) >= VALUE_BLOCK) {
        writer_refuse(w, "a label or metadata as this operand");
        return;
    }
    put_value(w, value);
    if (value_id(w, value) >= w->value_count)
        put_type(w, value_type(w->m, value));
}

static void put_all_typed(Writer *w, const Value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_typed(w, values[i]);
}

static void put_labels(Writer *w, const Value *blocks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_label(w, blocks[i]);
}

static inline void put_flags(Writer *w, const Inst *inst) {
    if (inst->flags)
        put_operand(w, flags_encode(inst->opcode, inst->flags));
}

static inline void put_flag(Writer *w, const Inst *inst, uint32_t flag) {
    put_operand(w, (inst->flags & flag) != 0);
}

/* Memory */

static Align written_align(const Writer *w, const Inst *inst) {
    return inst->detail == ALIGN_IMPLIED &&
                   !release_has(w->m->release, FEATURE_ALIGN_ALWAYS_PRINTED)
               ? 0
               : inst->align;
}

static void put_atomicity(Writer *w, const Inst *inst) {
    uint32_t scope = id_in(&w->sync_scopes, inst->sync_scope.id);
    put_operand(w, inst->ordering);
    put_operand(w, scope);
}

static unsigned put_access(Writer *w, const Inst *inst, const Value *operands) {
    bool is_load = inst->opcode == OP_LOAD;
    if (inst->operands.count > (is_load ? 1 : 2))
        writer_refuse(w, "'ptr_provenance'");
    put_typed(w, operands[!is_load]);
    if (is_load)
        put_type(w, inst->type);
    else
        put_typed(w, operands[0]);
    put_operand(w, written_align(w, inst));
    put_flag(w, inst, FLAG_VOLATILE);
    if (!(inst->flags & FLAG_ATOMIC))
        return opcode_codes[inst->opcode].record;
    put_atomicity(w, inst);
    if (inst->flags & FLAG_ELEMENTWISE)
        put_operand(w, true);
    return is_load ? BC_BODY_ATOMIC_LOAD : BC_BODY_ATOMIC_STORE;
}

static unsigned put_update(Writer *w, const Inst *inst, const Value *operands) {
    unsigned code = opcode_codes[inst->opcode].record;
    put_typed(w, operands[0]);
    if (inst->opcode == OP_ATOMICRMW && !has_record(w, BC_BODY, code))
        code = BC_BODY_UNTYPED_ATOMICRMW;
    (code == BC_BODY_UNTYPED_ATOMICRMW ? put_implied : put_typed)(w, operands[1]);
    if (inst->opcode == OP_CMPXCHG)
        put_implied(w, operands[2]);
    else
        put_operand(w, inst->detail | (inst->flags & FLAG_ELEMENTWISE ? RMW_ELEMENTWISE : 0U));
    put_flag(w, inst, FLAG_VOLATILE);
    put_atomicity(w, inst);
    if (inst->opcode == OP_CMPXCHG) {
        put_operand(w, inst->failure_ordering);
        put_flag(w, inst, FLAG_WEAK);
    }
    if (release_has(w->m->release, FEATURE_ATOMIC_ALIGN))
        put_operand(w, inst->align);
    return code;
}

static void put_alloca(Writer *w, const Inst *inst, Value count) {
    unsigned align = written_align(w, inst);
    uint32_t space = type_address_space(w->m, inst->type);
    put_type(w, inst->element_type);
    put_type(w, value_type(w->m, count));
    put_operand(w, value_id(w, count));
    put_operand(w, align % (1U << ALLOCA_LOW_BITS) | align >> ALLOCA_LOW_BITS << ALLOCA_HIGH_SHIFT |
                       ALLOCA_EXPLICIT_TYPE | (inst->flags & FLAG_INALLOCA ? ALLOCA_INALLOCA : 0U) |
                       (inst->flags & FLAG_SWIFTERROR ? ALLOCA_SWIFTERROR : 0U));
    if (space == w->m->layout.alloca_space)
        return;
    if (!release_has(w->m->release, FEATURE_BITCODE_ALLOCA_SPACE))
        writer_refuse(w, "an alloca outside the address space that the data layout gives it");
    put_operand(w, space);
}

/* Calls */

static void write_bundles(Writer *w, Span bundles, const Value *operands) {
    FOR_SPAN (i, bundles) {
        const Bundle *bundle = &w->m->bundles.items[i];
        uint32_t tag = id_in(&w->bundle_tags, bundle->tag.id);
        put_operand(w, tag);
        FOR_SPAN (at, bundle->operands) {
            bool is_metadata = value_kind(operands[at]) >= VALUE_NODE;
            if (is_metadata)
                put_operand(w, BUNDLE_METADATA);
            (is_metadata ? put_value : put_typed)(w, operands[at]);
        }
        write_record(w, BC_BODY_BUNDLE);
    }
}

static void put_call_head(Writer *w, const Inst *inst, const Call *call) {
    uint32_t flags = inst->flags, targets = inst_successor_count(w->m, inst);
    const Value *blocks =
        w->m->operands.items + inst->operands.first + inst->operands.count - targets;
    put_attribute_list(w, call->attrs);
    if (inst->opcode == OP_INVOKE)
        put_operand(w, call->convention | INVOKE_EXPLICIT_TYPE);
    else
        put_operand(w, call->convention << CALL_CONVENTION_SHIFT | CALL_EXPLICIT_TYPE |
                           (flags & FLAG_TAIL ? CALL_TAIL : 0U) |
                           (flags & FLAG_MUSTTAIL ? CALL_TAIL | CALL_MUSTTAIL : 0U) |
                           (flags & FLAG_NOTAIL ? CALL_NOTAIL : 0U) |
                           (flags & FLAG_FAST ? CALL_HAS_FLAGS : 0U));
    if (flags & FLAG_FAST)
        put_operand(w, flags_encode(OP_CALL, flags));
    for (uint32_t i = 0; i < targets; i++) {
        put_label(w, blocks[i]);
        if (!i && inst->opcode == OP_CALLBR)
            put_operand(w, targets - 1);
    }
    put_type(w, call->function_type);
}

static void put_call(Writer *w, const Inst *inst, const Value *operands) {
    const Call *call = inst_call(w->m, inst);
    uint32_t fixed = type_get(w->m, call->function_type)->members.count;
    write_bundles(w, call->bundles, operands);
    put_call_head(w, inst, call);
    put_typed(w, operands[0]);
    for (uint32_t i = 1; i <= call->argument_count; i++) {
        if (i > fixed)
            put_typed(w, operands[i]);
        else if (value_type(w->m, operands[i]).id == TYPE_LABEL)
            put_label(w, operands[i]);
        else
            put_value(w, operands[i]);
    }
}

static void put_debug_call(Writer *w, const Inst *record, const Value *operands) {
    put_call_head(w, record, inst_call(w->m, record));
    put_typed(w, debug_call_callee(w->m, record));
    for (uint32_t i = 0; i < record->operands.count; i++)
        put_operand(w, (uint32_t)(w->value_count - metadata_id(w, operands[i])));
}

/* The others */

static void put_branch(Writer *w, const Value *operands, uint32_t count) {
    put_labels(w, operands + (count > 1), count - (count > 1));
    if (count > 1)
        put_implied(w, operands[0]);
}

static void put_switch(Writer *w, const Value *operands, uint32_t count) {
    const Value *targets = operands + count / 2;
    put_type(w, value_type(w->m, operands[0]));
    put_implied(w, operands[0]);
    put_label(w, targets[0]);
    for (uint32_t i = 1; i < count / 2; i++) {
        put_operand(w, value_id(w, operands[i]));
        put_label(w, targets[i]);
    }
}

static void put_phi(Writer *w, const Inst *inst, const Value *operands) {
    put_type(w, inst->type);
    for (uint32_t i = 0; i < inst->operands.count; i += PHI_ENTRY_SIZE) {
        if (value_kind(operands[i]) >= VALUE_BLOCK)
            writer_refuse(w, "a label or metadata as this operand");
        else
            put_operand(w, signed_encode((int64_t)w->value_count - value_id(w, operands[i])));
        put_label(w, operands[i + 1]);
    }
    put_flags(w, inst);
}

static void put_landingpad(Writer *w, const Inst *inst, const Value *clauses) {
    put_type(w, inst->type);
    put_flag(w, inst, FLAG_CLEANUP);
    put_operand(w, inst->operands.count);
    for (uint32_t i = 0; i < inst->operands.count; i++) {
        put_operand(w, type_kind(w->m, value_type(w->m, clauses[i])) == TYPE_ARRAY);
        put_typed(w, clauses[i]);
    }
}

/* How many of its first operands are values to the file; the others are bare indices. */
static inline uint32_t value_operand_count(const Inst *inst) {
    return inst->opcode == OP_EXTRACTVALUE  ? 1
           : inst->opcode == OP_INSERTVALUE ? 2
                                            : inst->operands.count;
}

static void put_operation(Writer *w, const Inst *inst, const Value *operands) {
    OpcodeCode code = opcode_codes[inst->opcode];
    put_typed(w, operands[0]);
    if (code.record == BC_BODY_CAST)
        put_type(w, inst->type);
    else if (code.record != BC_BODY_UNOP)
        put_implied(w, operands[1]);
    put_operand(w, code.number + (code.record == BC_BODY_CMP ? inst->detail : 0U));
    put_flags(w, inst);
}

/* Returns the record's code. */
static unsigned put_instruction(Writer *w, const Inst *inst) {
    const Value *operands = w->m->operands.items + inst->operands.first;
    uint32_t count = inst->operands.count;
    unsigned code = opcode_codes[inst->opcode].record;
    switch (code) {
    case BC_BODY_LOAD:
    case BC_BODY_STORE:
        return put_access(w, inst, operands);
    case BC_BODY_CMPXCHG:
    case BC_BODY_ATOMICRMW:
        return put_update(w, inst, operands);
    case BC_BODY_BINOP:
    case BC_BODY_UNOP:
    case BC_BODY_CAST:
    case BC_BODY_CMP:
        put_operation(w, inst, operands);
        break;
    case BC_BODY_GEP:
        put_operand(w, flags_encode(OP_GETELEMENTPTR, inst->flags));
        put_type(w, inst->element_type);
        put_all_typed(w, operands, count);
        break;
    case BC_BODY_SELECT:
        put_typed(w, operands[1]);
        put_implied(w, operands[2]);
        put_typed(w, operands[0]);
        put_flags(w, inst);
        break;
    case BC_BODY_INSERTELEMENT:
    case BC_BODY_SHUFFLEVECTOR:
        put_typed(w, operands[0]);
        put_implied(w, operands[1]);
        put_typed(w, operands[2]);
        break;
    case BC_BODY_BITEXTRACT:
        put_type(w, inst->type);
        put_all_typed(w, operands, count);
        break;
    case BC_BODY_VA_ARG:
    case BC_BODY_INDIRECTBR:
        put_type(w, value_type(w->m, operands[0]));
        put_implied(w, operands[0]);
        if (code == BC_BODY_VA_ARG)
            put_type(w, inst->type);
        put_labels(w, operands + 1, count - 1);
        break;
    case BC_BODY_BR:
        put_branch(w, operands, count);
        break;
    case BC_BODY_SWITCH:
        put_switch(w, operands, count);
        break;
    case BC_BODY_PHI:
        put_phi(w, inst, operands);
        break;
    case BC_BODY_CALL:
    case BC_BODY_INVOKE:
    case BC_BODY_CALLBR:
        put_call(w, inst, operands);
        break;
    case BC_BODY_LANDINGPAD:
        put_landingpad(w, inst, operands);
        break;
    case BC_BODY_CATCHSWITCH:
    case BC_BODY_CATCHRET:
    case BC_BODY_CLEANUPRET:
        put_implied(w, operands[0]);
        if (code == BC_BODY_CATCHSWITCH)
            put_operand(w, count - (inst->flags & FLAG_UNWINDS ? 2 : 1));
        put_labels(w, operands + 1, count - 1);
        break;
    case BC_BODY_CATCHPAD:
    case BC_BODY_CLEANUPPAD:
        put_implied(w, operands[0]);
        put_operand(w, count - 1);
        put_all_typed(w, operands + 1, count - 1);
        break;
    case BC_BODY_ALLOCA:
        put_alloca(w, inst, operands[0]);
        break;
    case BC_BODY_FENCE:
        put_atomicity(w, inst);
        break;
    default:
        if (record_was_call(inst)) {
            put_debug_call(w, inst, operands);
            return BC_BODY_CALL;
        }
        put_all_typed(w, operands, value_operand_count(inst));
        for (uint32_t i = value_operand_count(inst); i < count; i++)
            put_operand(w, constant_unsigned(w->m, operands[i]));
    }
    return code;
}

/* Debug info */

static inline bool is_true_record(const Inst *inst) {
    return opcode_is_record(inst->opcode) && !inst->call;
}

/* Whether it names its value as an instruction would, which needs the value to come first. */
static bool is_simple_record(const Module *m, const Inst *record) {
    Value value = inst_operand(m, record, 0);
    return record->opcode == OP_DBG_VALUE && !record->call &&
           (value_kind(value) == VALUE_ARGUMENT ||
            (value_kind(value) == VALUE_INST && value_inst(m, value) < record));
}

static void write_debug_record(Writer *w, const Inst *record) {
    bool is_simple = is_simple_record(w->m, record);
    put_operand(w, metadata_id(w, record->dbg));
    for (uint32_t i = 0; i < record->operands.count; i++) {
        uint32_t index = record->opcode == OP_DBG_LABEL ? 0 : debug_record_order[i];
        Value operand = inst_operand(w->m, record, index);
        if (is_simple && !index)
            put_value(w, operand);
        else
            put_operand(w, metadata_id(w, operand));
    }
    write_record(w, is_simple ? BC_BODY_SIMPLE_DBG_VALUE : opcode_codes[record->opcode].record);
}

static void write_location(Writer *w, const Node *location) {
    uint32_t count = MAX(location->operands.count, DI_LOCATION_INLINED_AT + 1);
    for (uint32_t i = 0; i < count + (count == DI_LOCATION_ATOM_RANK); i++) {
        Value field = node_operand(w->m, location, i);
        put_operand(w, !field.id || md_is_number(field) ? md_number(w->m, field)
                                                        : metadata_id(w, field) + 1);
    }
    write_record(w, BC_BODY_LOCATION);
}

/* The block */

/* A debug record is written after the instruction that follows it. */
static void write_instructions(Writer *w, Span insts) {
    const Module *m = w->m;
    const Inst *first_record = m->insts.items + insts.first;
    Value location = NO_VALUE;
    FOR_SPAN (i, insts) {
        const Inst *inst = &m->insts.items[i];
        if (is_true_record(inst))
            continue;
        w->loc = inst->loc;
        write_record(w, put_instruction(w, inst));
        w->value_count += inst->type.id != TYPE_VOID;
        if (inst->dbg.id && inst->dbg.id == location.id)
            write_record(w, BC_BODY_SAME_LOCATION);
        else if (inst->dbg.id)
            write_location(w, value_node(m, location = inst->dbg));
        for (; first_record < inst; first_record++)
            write_debug_record(w, first_record);
        first_record++;
    }
}

/* A block is opened for its first record. */
static void open_once(Writer *w, BitcodeBlock id, BlockMark *mark) {
    if (!mark->start)
        *mark = begin_block(w, id);
}

static inline void write_name(Writer *w, BlockMark *mark, Value local, Name name) {
    if (!name_string(name).id)
        return;
    bool is_label = value_kind(local) == VALUE_BLOCK;
    open_once(w, BC_NAMES, mark);
    put_operand(w, is_label ? value_index(local) - w->function->blocks.first : value_id(w, local));
    write_text_record(w, is_label ? BC_NAMES_LABEL : BC_NAMES_VALUE, name_text(w->m, name));
}

static void write_names(Writer *w, const Global *function) {
    const Module *m = w->m;
    BlockMark mark = {0};
    FOR_SPAN (i, function->arguments)
        write_name(w, &mark, value_make(VALUE_ARGUMENT, i), m->arguments.items[i].name);
    FOR_SPAN (i, function->blocks)
        write_name(w, &mark, value_make(VALUE_BLOCK, i), m->blocks.items[i].name);
    FOR_SPAN (i, function->insts)
        if (m->insts.items[i].type.id != TYPE_VOID)
            write_name(w, &mark, value_make(VALUE_INST, i), m->insts.items[i].name);
    if (mark.start)
        end_block(w, mark);
}

static void write_attachments(Writer *w, const Global *function) {
    BlockMark mark = {0};
    uint32_t id = 0;
    if (function->attachments.count) {
        open_once(w, BC_ATTACHMENTS, &mark);
        put_attachments(w, function->attachments);
        write_record(w, BC_ATTACHMENTS_ENTRY);
    }
    FOR_SPAN (i, function->insts) {
        const Inst *inst = &w->m->insts.items[i];
        if (inst->attachments.count) {
            open_once(w, BC_ATTACHMENTS, &mark);
            put_operand(w, id);
            put_attachments(w, inst->attachments);
            write_record(w, BC_ATTACHMENTS_ENTRY);
        }
        id += !is_true_record(inst);
    }
    if (mark.start)
        end_block(w, mark);
}

static void use_operands(Writer *w, const Inst *inst) {
    const Value *operands = w->m->operands.items + inst->operands.first;
    bool is_record = opcode_is_record(inst->opcode);
    w->loc = inst->loc;
    for (uint32_t i = is_record && is_simple_record(w->m, inst); i < value_operand_count(inst);
         i++) {
        if (is_record || value_kind(operands[i]) == VALUE_NODE)
            use_local_metadata(w, operands[i]);
        else
            use_constant(w, operands[i]);
    }
}

void write_body(Writer *w, const Global *function) {
    const Module *m = w->m;
    uint32_t global_count = w->value_count;
    w->function = function;
    FOR_SPAN (i, function->arguments)
        number_value(w, value_make(VALUE_ARGUMENT, i));
    FOR_SPAN (i, function->insts)
        use_operands(w, &m->insts.items[i]);
    number_constants(w);
    uint32_t first_inst = w->value_count;
    FOR_SPAN (i, function->insts)
        if (m->insts.items[i].type.id != TYPE_VOID)
            number_value(w, value_make(VALUE_INST, i));
    w->value_count = first_inst;
    BlockMark mark = begin_block(w, BC_BODY);
    put_operand(w, function->blocks.count);
    write_record(w, BC_BODY_BLOCK_COUNT);
    write_constants(w);
    write_local_metadata(w);
    write_instructions(w, function->insts);
    write_names(w, function);
    write_attachments(w, function);
    end_block(w, mark);
    forget_constants(w);
    map_free(&w->md_locals);
    w->value_count = global_count;
}
