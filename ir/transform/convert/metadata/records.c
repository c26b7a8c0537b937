/* Debug records, which older releases have as calls of llvm.dbg.*. */
#include "ir/transform/convert/calls/rewrites.h"

enum { MOST_RECORD_OPERANDS = 6 };

static const uint32_t record_intrinsics[OPCODE_COUNT] = {
    [OP_DBG_VALUE] = INTRINSIC_DBG_VALUE,
    [OP_DBG_DECLARE] = INTRINSIC_DBG_DECLARE,
    [OP_DBG_ASSIGN] = INTRINSIC_DBG_ASSIGN,
    [OP_DBG_LABEL] = INTRINSIC_DBG_LABEL,
};

typedef struct {
    Converter *c;
    Value callees[OPCODE_COUNT];
} Recorder;

/* A call takes a plain value as metadata only in a wrapper. */
static Value as_argument(Module *m, Value operand, Loc loc) {
    if (value_kind(operand) == VALUE_NODE || value_kind(operand) == VALUE_STRING)
        return operand;
    if (!operand.id)
        return node_intern(m, MD_TUPLE, NULL, 0, loc);
    Value wrapper = node_reserve(m, loc);
    node_define(m, wrapper, MD_VALUE, &operand, 1);
    m->nodes.items[value_index(wrapper)].flags = NODE_LOCAL;
    return wrapper;
}

static Value callee_for(Recorder *r, const Inst *record) {
    Value *callee = &r->callees[record->opcode];
    if (callee->id)
        return *callee;
    TypeId params[MOST_RECORD_OPERANDS];
    for (uint32_t i = 0; i < record->operands.count; i++)
        params[i] = TYPE_OF(TYPE_METADATA);
    TypeId type = type_function(r->c->m, TYPE_OF(TYPE_VOID), params, record->operands.count, false);
    *callee = declare_intrinsic(r->c, (IntrinsicId){record_intrinsics[record->opcode]}, type,
                                record->loc);
    return *callee;
}

static void make_call(Recorder *r, Value value) {
    Module *m = r->c->m;
    Inst *inst = inst_to_edit(m, value);
    uint32_t count = inst->operands.count;
    Value operands[1 + MOST_RECORD_OPERANDS] = {callee_for(r, inst)};
    for (uint32_t i = 0; i < count; i++)
        operands[i + 1] = as_argument(m, inst_operand(m, inst, i), inst->loc);
    set_operands(m, value, operands, NULL, count + 1);
    inst->opcode = OP_CALL;
    inst->call = module_append_call(m, (Call){.argument_count = count});
    call_set_callee(m, value, operands[0]);
    note_change(r->c, STEP_RECORD, inst->loc);
}

/* Whether nothing but a return may follow. */
static bool must_return_next(const Module *m, const Inst *inst) {
    return inst->opcode == OP_CALL &&
           (inst->flags & FLAG_MUSTTAIL ||
            inst_intrinsic(m, inst) == INTRINSIC_EXPERIMENTAL_DEOPTIMIZE);
}

static bool is_pad(Opcode opcode) {
    return opcode == OP_LANDINGPAD || opcode == OP_CATCHPAD || opcode == OP_CLEANUPPAD;
}

static void drop_record(Recorder *r, Value record) {
    note_change(r->c, STEP_STRANDED_RECORD, value_loc(r->c->m, record));
    edit_remove(&r->c->edit, record);
}

/* A pad must open its block, so the records before it go behind it. Returns the new last of them.
 */
static Value move_behind(Recorder *r, Value record, Value after) {
    Module *m = r->c->m;
    Inst inst = *value_inst(m, record);
    Value operands[MOST_RECORD_OPERANDS];
    for (uint32_t i = 0; i < inst.operands.count; i++)
        operands[i] = inst_operand(m, &inst, i);
    edit_remove(&r->c->edit, record);
    Value moved = edit_insert_after(
        &r->c->edit, after, (Inst){.opcode = inst.opcode, .type = inst.type, .dbg = inst.dbg},
        operands, inst.operands.count);
    make_call(r, moved);
    return moved;
}

static void convert_block(Recorder *r, const Block *block) {
    Module *m = r->c->m;
    Value opener = inst_value(m, block_first_after_phis(m, block)), last_moved = opener;
    Opcode opening = value_inst(m, opener)->opcode;
    bool is_closed = false;
    FOR_SPAN (i, block->insts) {
        Value value = value_make(VALUE_INST, i);
        bool is_early = i < value_index(opener);
        if (!opcode_is_record(m->insts.items[i].opcode))
            is_closed |= must_return_next(m, &m->insts.items[i]);
        else if (is_closed || opening == OP_CATCHSWITCH)
            drop_record(r, value);
        else if (is_early && is_pad(opening))
            last_moved = move_behind(r, value, last_moved);
        else
            make_call(r, value);
    }
}

/* An assignment that is tied to an alloca says where a variable lives, and any other its value. */
static void convert_assignments(Converter *c) {
    enum { VALUE, VARIABLE, EXPRESSION, ID, ADDRESS, ADDRESS_EXPRESSION };
    Module *m = c->m;
    Map allocas = {0}; /* by !DIAssignID */
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        const Attachment *id = inst->opcode == OP_ALLOCA
                                   ? attachment_find(m, inst->attachments, ATTACH_ASSIGN_ID)
                                   : NULL;
        if (id)
            *map_at(&allocas, id->node.id) = inst_value(m, inst).id;
    }
    for (Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (inst->opcode != OP_DBG_ASSIGN)
            continue;
        Value address = inst_operand(m, inst, ADDRESS);
        const Node *offset = value_node(m, inst_operand(m, inst, ADDRESS_EXPRESSION));
        bool declares = address.id &&
                        map_get(&allocas, inst_operand(m, inst, ID).id) == address.id && offset &&
                        !offset->operands.count;
        Value operands[] = {declares ? address : inst_operand(m, inst, VALUE),
                            inst_operand(m, inst, VARIABLE), inst_operand(m, inst, EXPRESSION)};
        set_operands(m, inst_value(m, inst), operands, NULL, COUNT_OF(operands));
        inst->opcode = declares ? OP_DBG_DECLARE : OP_DBG_VALUE;
        note_change(c, STEP_ASSIGNMENT, inst->loc);
    }
    map_free(&allocas);
}

void convert_record_kinds(Converter *c) {
    Module *m = c->m;
    if (c->applies[STEP_ASSIGNMENT])
        convert_assignments(c);
    for (uint32_t i = 1; c->applies[STEP_DECLARE_VALUE] && i < m->insts.count; i++) {
        if (m->insts.items[i].opcode == OP_DBG_DECLARE_VALUE) {
            note_change(c, STEP_DECLARE_VALUE, m->insts.items[i].loc);
            m->insts.items[i].opcode = OP_DBG_VALUE;
        }
    }
}

void convert_records(Converter *c) {
    Module *m = c->m;
    Recorder r = {.c = c};
    for (uint32_t i = 0; c->applies[STEP_RECORD] && i < m->global_order.count; i++)
        FOR_SPAN (block, value_global(m, m->global_order.items[i])->blocks)
            convert_block(&r, &m->blocks.items[block]);
}
