/* A function's block: its basic blocks, debug locations and records, names and attachments. */
#include "parser/bitcode/reader.h"

Value forward_value(Reader *r, uint64_t id, TypeId type) {
    ForwardUse use = {in_range(r, id, VECTOR_LIMIT, "a value's id"), type};
    vector_push(&r->body.forward_uses, use);
    return value_make(VALUE_FORWARD, use.id);
}

static Inst *last_instruction(Reader *r) {
    if (!r->body.insts.count)
        reader_damaged(r, "no instruction comes before it");
    return &vector_last(&r->m->insts);
}

static void require_no_bundle(Reader *r) {
    if (r->body.first_bundle != r->m->bundles.count)
        reader_damaged(r, "an operand bundle is not followed by its call");
}

static void add_instruction(Reader *r) {
    Module *m = r->m;
    BodyState *body = &r->body;
    if (!body->has_open_block) {
        in_range(r, m->blocks.count - body->first_block, body->block_count, "the number of blocks");
        module_append_block(m, here(r));
    }
    Inst inst = {.type = TYPE_OF(TYPE_VOID), .operands.first = m->operands.count, .loc = here(r)};
    read_instruction(r, &inst);
    require_no_bundle(r);
    inst.operands.count = m->operands.count - inst.operands.first;
    body->has_open_block = !opcode_is_terminator(inst.opcode);
    vector_push(&body->insts, m->insts.count);
    if (inst.type.id != TYPE_VOID)
        define_value(r, value_make(VALUE_INST, m->insts.count), inst.type);
    module_append_inst(m, &inst);
}

static Value take_optional_metadata(Reader *r) {
    uint64_t id = take_or_zero(r);
    Value value = id ? metadata_at(r, id - 1) : NO_VALUE;
    if (id && value_kind(value) != VALUE_NODE)
        reader_damaged(r, "it needs a metadata node");
    return value;
}

static void read_location(Reader *r) {
    Value fields[DI_LOCATION_FIELD_COUNT];
    for (uint32_t i = 0; i < DI_LOCATION_FIELD_COUNT; i++) {
        if (i == DI_LOCATION_SCOPE || i == DI_LOCATION_INLINED_AT || i == DI_LOCATION_IR_LAYERS) {
            fields[i] = take_optional_metadata(r);
        } else {
            uint64_t number = take_or_zero(r);
            fields[i] = number ? md_from_number(r->m, number) : NO_VALUE;
        }
    }
    r->body.last_location = node_intern(r->m, MD_LOCATION, fields, COUNT_OF(fields), here(r));
}

/* In the file, a record follows the instruction that it comes before in the module. That
 * instruction moves, and so is named by its id until the body ends. */
static void read_debug_record(Reader *r, Opcode opcode) {
    Module *m = r->m;
    require_no_bundle(r);
    Inst moved = *last_instruction(r);
    Value moved_value = value_make(VALUE_INST, m->insts.count - 1);
    uint32_t count = debug_record_operand_count(opcode);
    Value operands[COUNT_OF(debug_record_order)];
    Inst record = {.opcode = (uint8_t)opcode,
                   .type = TYPE_OF(TYPE_VOID),
                   .operands = {m->operands.count, count},
                   .dbg = metadata_at(r, take(r)),
                   .loc = here(r)};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = opcode == OP_DBG_LABEL ? 0 : debug_record_order[i];
        if (r->code == BC_BODY_SIMPLE_DBG_VALUE && !index) {
            uint32_t id = r->values.count - (uint32_t)take(r);
            operands[index] =
                r->values.items[in_range(r, id, r->values.count, "a value's id")].value;
        } else {
            operands[index] = metadata_at(r, take(r));
        }
        if (operands[index].id == moved_value.id)
            operands[index] = forward_value(r, r->values.count - 1, moved.type);
    }
    if (value_kind(record.dbg) != VALUE_NODE)
        reader_damaged(r, "it needs a metadata node");
    for (uint32_t i = 0; i < count; i++)
        module_append_operand(m, operands[i], record.loc);
    vector_last(&m->insts) = record;
    vector_last(&r->body.insts) = m->insts.count;
    if (moved.type.id != TYPE_VOID)
        vector_last(&r->values).value = value_make(VALUE_INST, m->insts.count);
    module_append_inst(m, &moved);
}

static void read_body_record(Reader *r) {
    BodyState *body = &r->body;
    switch (r->code) {
    case BC_BODY_BLOCK_COUNT:
        if (body->block_count)
            reader_damaged(r, "the number of blocks is given twice");
        body->block_count = take_below(
            r, MIN(r->stream.block.end - r->stream.at, VECTOR_LIMIT - r->m->blocks.count),
            "the number of blocks");
        break;
    case BC_BODY_LOCATION:
        read_location(r);
        /* fall through */
    case BC_BODY_SAME_LOCATION:
        last_instruction(r)->dbg = body->last_location;
        break;
    case BC_BODY_BUNDLE:
        read_bundle(r);
        break;
    case BC_BODY_BLOCKADDRESS_USERS: /* these follow from the constants */
        take_all(r);
        break;
    case BC_BODY_SIMPLE_DBG_VALUE:
        read_debug_record(r, OP_DBG_VALUE);
        break;
    default:
        if (opcode_is_record(r->opcodes[r->code]))
            read_debug_record(r, r->opcodes[r->code]);
        else
            add_instruction(r);
    }
}

static void read_local_name(Reader *r) {
    Module *m = r->m;
    const BodyState *body = &r->body;
    Name *name;
    if (r->code == BC_NAMES_LABEL) {
        uint32_t id = take_below(r, m->blocks.count - body->first_block, "a block's id");
        name = &m->blocks.items[body->first_block + id].name;
    } else if (r->code == BC_NAMES_VALUE) {
        Value local = r->values.items[take_below(r, r->values.count, "a value's id")].value;
        if (!value_is_local(local))
            reader_damaged(r, "it names a value that is not local");
        name = value_kind(local) == VALUE_INST ? &m->insts.items[value_index(local)].name
                                               : &m->arguments.items[value_index(local)].name;
    } else {
        reader_refuse_record(r);
    }
    *name = claim_name(r, take_string(r, operands_left(r)), SCOPE_OF_FIRST_BODY + r->bodies_read);
}

/* A record of an instruction starts with its id, and so has an odd length. */
static void read_attachments(Reader *r) {
    if (r->code != BC_ATTACHMENTS_ENTRY)
        reader_refuse_record(r);
    Span *attachments = &global_to_edit(r->m, r->body.function)->attachments;
    Value *dbg = NULL;
    if (operands_left(r) % 2) {
        uint32_t id = take_below(r, r->body.insts.count, "an instruction's id");
        Inst *inst = &r->m->insts.items[r->body.insts.items[id]];
        attachments = &inst->attachments;
        dbg = &inst->dbg;
    }
    if (attachments->count)
        reader_damaged(r, "its owner has attachments already");
    *attachments = take_attached(r, dbg);
}

static void read_inner_block(Reader *r, BitcodeBlock id) {
    bool is_early = !r->body.insts.count; /* see read_debug_record */
    if (id == BC_CONSTANTS && is_early) {
        read_constants(r);
    } else if (id == BC_METADATA && is_early) {
        read_metadata(r);
    } else if (id == BC_NAMES || id == BC_ATTACHMENTS) {
        stream_read_block(r, id, id == BC_NAMES ? read_local_name : read_attachments, NULL);
    } else if (id == BC_USE_LISTS) {
        r->info->has_use_list_orders = true;
        stream_skip_block(r);
    } else {
        reader_damaged(r, "the %s block is out of place", bitcode_block_name(id));
    }
}

static void resolve_forwards(const Reader *r, Value *first, const Value *end) {
    for (Value *value = first; value < end; value++)
        if (value_kind(*value) == VALUE_FORWARD)
            *value = r->values.items[value_index(*value)].value;
}

static void check_forward_uses(Reader *r) {
    for (uint32_t i = 0; i < r->body.forward_uses.count; i++) {
        ForwardUse use = r->body.forward_uses.items[i];
        if (use.id >= r->values.count || r->values.items[use.id].type.id != use.type.id)
            reader_damaged(r, "this function uses a value that it does not define with that type");
    }
}

static void close_blocks(Reader *r, Global *function) {
    Module *m = r->m;
    const BodyState *body = &r->body;
    require_no_bundle(r);
    function->blocks = (Span){body->first_block, m->blocks.count - body->first_block};
    if (!body->block_count || function->blocks.count != body->block_count || body->has_open_block)
        reader_damaged(r, "this function ends before its last block does");
    FOR_SPAN (i, function->blocks) {
        uint32_t end =
            i + 1 < m->blocks.count ? m->blocks.items[i + 1].insts.first : m->insts.count;
        m->blocks.items[i].insts.count = end - m->blocks.items[i].insts.first;
    }
    function->insts.first = m->blocks.items[body->first_block].insts.first;
    function->insts.count = m->insts.count - function->insts.first;
}

void read_body(Reader *r) {
    Module *m = r->m;
    BodyState *body = &r->body;
    uint64_t start = r->stream.entry;
    uint32_t values = r->values.count, metadata = r->metadata.count;
    uint32_t operands = m->operands.count, node_operands = m->node_operands.count;
    body->function =
        r->bodies.items[in_range(r, r->bodies_read, r->bodies.count, "the number of bodies")];
    r->bodies_read++;
    body->first_block = m->blocks.count;
    body->block_count = body->insts.count = body->forward_uses.count = 0;
    body->last_location = NO_VALUE;
    FOR_SPAN (i, value_global(m, body->function)->arguments)
        define_value(r, value_make(VALUE_ARGUMENT, i), m->arguments.items[i].type);
    stream_read_block(r, BC_BODY, read_body_record, read_inner_block);
    global_to_edit(m, body->function)->end_loc = here(r);
    r->stream.entry = start;
    close_blocks(r, global_to_edit(m, body->function));
    check_forward_uses(r);
    if (body->forward_uses.count) {
        resolve_forwards(r, m->operands.items + operands, m->operands.items + m->operands.count);
        resolve_forwards(r, m->node_operands.items + node_operands,
                         m->node_operands.items + m->node_operands.count);
    }
    r->values.count = values;
    r->metadata.count = metadata;
    body->function = NO_VALUE;
}
