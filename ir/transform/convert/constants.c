/* Constant expressions. Those that a release has dropped become instructions. */
#include "ir/transform/convert/converter.h"

/* Dropped expressions */

typedef VECTOR(uint8_t) Opcodes;

typedef struct {
    Converter *c;
    uint32_t count;          /* of the constants that have been examined */
    Opcodes dropped_opcodes; /* by constant: the opcode of a dropped expression within it, or 0 */
    Map computed;            /* by function's entry and constant: the instruction that gives it */
} Expressions;

static bool is_dropped(const Converter *c, const Constant *constant) {
    return constant->kind == CONST_EXPR &&
           !target_has(c, opcode_table[constant->opcode].constant_releases);
}

static uint8_t dropped_opcode_in(const Expressions *e, Value value) {
    bool is_known = value_kind(value) == VALUE_CONSTANT && value_index(value) < e->count;
    return is_known ? e->dropped_opcodes.items[value_index(value)] : 0;
}

static void examine(Expressions *e, uint32_t index, bool is_listed) {
    Converter *c = e->c;
    Module *m = c->m;
    Constant constant = m->constants.items[index];
    Loc loc;
    for (uint32_t i = 0; i < constant_operand_count(&constant); i++) {
        uint8_t dropped =
            dropped_opcode_in(e, m->constant_operands.items[constant.operands.first + i]);
        if (dropped)
            e->dropped_opcodes.items[index] = dropped;
    }
    if (!is_dropped(c, &constant))
        return;
    if (is_listed && constant_first_use(c, index, &loc))
        note_change_of(c, STEP_EXPRESSION, opcode_table[constant.opcode].spelling, loc);
    e->dropped_opcodes.items[index] = constant.opcode;
}

static Value compute_constant(Expressions *e, const Builder *b, Value value);

/* A division is computed at the function's entry, also where its user would not have run. So one
 * that would trap divides by 1 instead. */
static Value safe_divisor(const Builder *b, Opcode opcode, Value dividend, Value divisor) {
    Module *m = b->m;
    TypeId type = value_type(m, divisor);
    if (constant_is_integer(m, divisor) && constant_signed(m, divisor) > 0)
        return divisor;
    Value traps = emit_compare(b, ICMP_EQ, divisor, constant_zero(m, type));
    if (opcode == OP_SDIV || opcode == OP_SREM) {
        int64_t width = (int64_t)type_get(m, type_scalar(m, type))->count;
        Value one = constant_of_lanes(m, type, 1);
        Value least = emit_binary(b, OP_SHL, one, constant_of_lanes(m, type, width - 1));
        Value is_least = emit_compare(b, ICMP_EQ, dividend, least);
        Value negates = emit_compare(b, ICMP_EQ, divisor, constant_of_lanes(m, type, -1));
        traps = emit_binary(b, OP_OR, traps, emit_binary(b, OP_AND, is_least, negates));
    }
    return emit_select(b, traps, constant_of_lanes(m, type, 1), divisor);
}

static Value compute_expression(Expressions *e, const Builder *b, Constant constant) {
    ValueVector operands = {0};
    uint32_t bounds = constant.flags & FLAG_INRANGE ? 2 : 0;
    for (uint32_t i = 0; i < constant.operands.count - bounds; i++) {
        Value operand = compute_constant(e, b, constant_operand(b->m, &constant, i));
        vector_push(&operands, operand);
    }
    if (constant.opcode >= OP_UDIV && constant.opcode <= OP_SREM)
        operands.items[1] = safe_divisor(b, constant.opcode, operands.items[0], operands.items[1]);
    Inst inst = {.opcode = constant.opcode,
                 .detail = constant.opcode == OP_GETELEMENTPTR ? 0 : (uint8_t)constant.detail,
                 .flags = constant.flags & ~(uint32_t)FLAG_INRANGE,
                 .type = constant.type,
                 .element_type = constant.element_type};
    Value result = emit(b, inst, operands.items, operands.count);
    vector_free(&operands);
    return result;
}

static Value compute_splat(Expressions *e, const Builder *b, Constant constant) {
    return emit_splat(b, constant.type,
                      compute_constant(e, b, constant_operand(b->m, &constant, 0)));
}

/* The members that stay constant make a constant, into which the others are inserted. */
static Value compute_aggregate(Expressions *e, const Builder *b, Constant constant) {
    Module *m = b->m;
    ValueVector members = {0};
    for (uint32_t i = 0; i < constant.operands.count; i++) {
        Value member = constant_operand(m, &constant, i);
        if (dropped_opcode_in(e, member))
            member = constant_simple(m, CONST_POISON, value_type(m, member));
        vector_push(&members, member);
    }
    Value whole = constant_aggregate(m, constant.type, members.items, members.count);
    for (uint32_t i = 0; i < constant.operands.count; i++)
        if (dropped_opcode_in(e, constant_operand(m, &constant, i)))
            whole =
                emit_insert(b, whole, compute_constant(e, b, constant_operand(m, &constant, i)), i);
    vector_free(&members);
    return whole;
}

/* The recursion follows the brackets of the text, which are limited. */
static Value compute_constant(Expressions *e, const Builder *b, Value value) {
    uint64_t key = (uint64_t)b->entry.id << 32 | value.id;
    Value known = dropped_opcode_in(e, value) ? (Value){map_get(&e->computed, key)} : value;
    if (known.id)
        return known;
    Constant constant = *value_constant(b->m, value);
    if (constant.kind == CONST_EXPR)
        value = compute_expression(e, b, constant);
    else if (constant.kind == CONST_SPLAT)
        value = compute_splat(e, b, constant);
    else if (constant.kind == CONST_AGGREGATE)
        value = compute_aggregate(e, b, constant);
    *map_at(&e->computed, key) = value.id;
    return value;
}

/* Each is computed once, at the function's entry. That serves a phi too. */
static void compute_operands(const Builder *user, void *context) {
    Expressions *e = context;
    Module *m = user->m;
    Builder entry = *user;
    entry.before = user->entry;
    Inst inst = *value_inst(m, user->before);
    for (uint32_t i = 0; i < inst.operands.count; i++) {
        Value operand = inst_operand(m, &inst, i);
        if (!dropped_opcode_in(e, operand))
            continue;
        set_operand(m, user->before, i,
                    opcode_is_record(inst.opcode)
                        ? constant_simple(m, CONST_POISON, value_type(m, operand))
                        : compute_constant(e, &entry, operand));
    }
}

static void refuse_initializers(const Expressions *e) {
    const Module *m = e->c->m;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        const Global *global = &m->globals.items[i];
        const OpcodeInfo *dropped = &opcode_table[dropped_opcode_in(e, global->value)];
        if (dropped != opcode_table)
            refuse_row(e->c, STEP_EXPRESSION, dropped->spelling, dropped->constant_releases,
                       range_word(global->loc, dropped->spelling));
    }
}

/* Debug info loses the one value. */
static void forget_debug_values(const Expressions *e) {
    Module *m = e->c->m;
    for (uint32_t i = 1; i < m->nodes.count; i++) {
        const Node *node = &m->nodes.items[i];
        if (node->kind != MD_ARG_LIST && node->kind != MD_VALUE_PARAMETER)
            continue;
        FOR_SPAN (at, node->operands) {
            Value *operand = &m->node_operands.items[at];
            if (dropped_opcode_in(e, *operand))
                *operand = constant_simple(m, CONST_POISON, value_type(m, *operand));
        }
    }
}

/* Returns whether any initializer has changed. */
static bool evaluate_initializers(const Expressions *e) {
    Module *m = e->c->m;
    bool has_changed = false;
    for (uint32_t i = 1; i < m->globals.count; i++) {
        Value old = m->globals.items[i].value;
        if (m->globals.items[i].kind != GLOBAL_VARIABLE || !dropped_opcode_in(e, old))
            continue;
        m->globals.items[i].value = evaluate_constant(m, old);
        has_changed |= m->globals.items[i].value.id != old.id;
    }
    return has_changed;
}

/* Extends the table to the constants that have been added since. */
static void examine_new_constants(Expressions *e, bool is_listed) {
    uint32_t first = e->count;
    e->count = e->c->m->constants.count;
    vector_extend(&e->dropped_opcodes, e->count);
    for (uint32_t i = first; i < e->count; i++)
        examine(e, i, is_listed);
}

static void convert_dropped(Converter *c) {
    Expressions e = {.c = c, .count = 1};
    examine_new_constants(&e, true);
    if (evaluate_initializers(&e))
        examine_new_constants(&e, false);
    each_inst(&c->edit, compute_operands, &e);
    forget_debug_values(&e);
    refuse_initializers(&e);
    vector_free(&e.dropped_opcodes);
    map_free(&e.computed);
}

/* Returns whether the release has dropped this kind of expression. */
static bool convert_expression(Converter *c, uint32_t index) {
    Constant old = c->m->constants.items[index], new = old;
    Loc loc = 0;
    /* Finding the first use takes a pass over the module, so it is done only for the report. */
    if (c->changes && !constant_first_use(c, index, &loc) && index < c->constant_uses.count)
        return false;
    new.flags = convert_flags(c, old.opcode, old.type, old.flags, loc);
    if (old.opcode == OP_PTRTOADDR && c->applies[STEP_PTRTOADDR]) {
        note_change(c, STEP_PTRTOADDR, loc);
        new.opcode = OP_PTRTOINT;
    }
    if (new.flags != old.flags || new.opcode != old.opcode)
        edit_replace_constant(&c->edit, value_make(VALUE_CONSTANT, index), new);
    return is_dropped(c, &new);
}

/* Each is the function itself, if that is in the same linkage unit or has no jump table for CFI. */
static void unwrap_function(Converter *c, uint32_t index) {
    Module *m = c->m;
    const Constant *wrapper = &m->constants.items[index];
    Value function = constant_operand(m, wrapper, 0);
    const Global *global = value_global(m, function);
    bool is_no_cfi = wrapper->kind == CONST_NO_CFI;
    Step step = is_no_cfi ? STEP_NO_CFI : STEP_LOCAL_EQUIVALENT;
    Loc loc;
    if (!c->applies[step] || !constant_first_use(c, index, &loc))
        return;
    if (is_no_cfi && (global->kind == GLOBAL_ALIAS || global_attachment(m, global, ATTACH_TYPE).id))
        refuse(c, STEP_CHECKED_NO_CFI, range_word(loc, "no_cfi"));
    else if (!is_no_cfi && !(global->flags & GLOBAL_DSO_LOCAL))
        refuse(c, STEP_FOREIGN_EQUIVALENT, range_word(loc, "dso_local_equivalent"));
    else
        note_change(c, step, loc);
    edit_replace_uses(&c->edit, value_make(VALUE_CONSTANT, index), function);
}

/* A linker makes a direct call reach a function in any linkage unit. */
static void unwrap_callees(Converter *c) {
    Module *m = c->m;
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (!opcode_is_call(inst->opcode) ||
            !constant_is(m, inst_operand(m, inst, 0), CONST_DSO_LOCAL_EQUIVALENT))
            continue;
        set_operand(m, inst_value(m, inst), 0,
                    constant_operand(m, value_constant(m, inst_operand(m, inst, 0)), 0));
        note_change(c, STEP_LOCAL_EQUIVALENT, inst->loc);
        c->constant_uses.count = 0;
    }
}

void convert_constants(Converter *c) {
    Module *m = c->m;
    if (c->applies[STEP_LOCAL_EQUIVALENT])
        unwrap_callees(c);
    bool has_dropped = false;
    for (uint32_t count = m->constants.count, i = 1; i < count; i++) {
        Loc loc;
        if (m->constants.items[i].kind == CONST_EXPR)
            has_dropped |= convert_expression(c, i);
        else if (m->constants.items[i].kind == CONST_NO_CFI ||
                 m->constants.items[i].kind == CONST_DSO_LOCAL_EQUIVALENT)
            unwrap_function(c, i);
        else if (m->constants.items[i].kind == CONST_PTRAUTH && c->applies[STEP_PTRAUTH] &&
                 constant_first_use(c, i, &loc))
            refuse(c, STEP_PTRAUTH, range_word(loc, "ptrauth"));
    }
    commit(c);
    if (has_dropped)
        convert_dropped(c);
}
