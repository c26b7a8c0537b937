/* Constant expressions. Those that a release has dropped are folded, or else become instructions.
 */
#include "ir/numbers/bigint.h"
#include "ir/transform/convert/builder.h"

/* Folding */

static bool compares_as(unsigned predicate, int unsigned_order, int signed_order) {
    switch (predicate) {
    case ICMP_EQ:
        return signed_order == 0;
    case ICMP_NE:
        return signed_order != 0;
    case ICMP_UGT:
        return unsigned_order > 0;
    case ICMP_UGE:
        return unsigned_order >= 0;
    case ICMP_ULT:
        return unsigned_order < 0;
    case ICMP_ULE:
        return unsigned_order <= 0;
    case ICMP_SGT:
        return signed_order > 0;
    case ICMP_SGE:
        return signed_order >= 0;
    case ICMP_SLT:
        return signed_order < 0;
    default:
        return signed_order <= 0;
    }
}

/* The operands as signed and as unsigned numbers. */
typedef struct {
    mpz_t with_sign[2], without_sign[2], result;
} Numbers;

static bool compute(const Constant *expression, uint64_t width, Numbers *n) {
    bool can_shift = mpz_cmp_ui(n->without_sign[1], width) < 0;
    mp_bitcnt_t shift = can_shift ? mpz_get_ui(n->without_sign[1]) : 0;
    switch (expression->opcode) {
    case OP_MUL:
        mpz_mul(n->result, n->with_sign[0], n->with_sign[1]);
        return true;
    case OP_AND:
        mpz_and(n->result, n->with_sign[0], n->with_sign[1]);
        return true;
    case OP_OR:
        mpz_ior(n->result, n->with_sign[0], n->with_sign[1]);
        return true;
    case OP_SHL:
        mpz_mul_2exp(n->result, n->with_sign[0], shift);
        return can_shift;
    case OP_LSHR:
    case OP_ZEXT:
        mpz_fdiv_q_2exp(n->result, n->without_sign[0], shift);
        return can_shift;
    case OP_ASHR:
    case OP_SEXT:
        mpz_fdiv_q_2exp(n->result, n->with_sign[0], shift);
        return can_shift;
    case OP_ICMP:
        mpz_set_ui(n->result,
                   compares_as(expression->detail, mpz_cmp(n->without_sign[0], n->without_sign[1]),
                               mpz_cmp(n->with_sign[0], n->with_sign[1])));
        return true;
    default:
        return false;
    }
}

/* None unless the operands are integers. */
static Value fold_dropped(Module *m, const Constant *expression) {
    Value first = constant_operand(m, expression, 0), folded = NO_VALUE;
    if (expression->opcode == OP_SELECT && constant_is_integer(m, first))
        return constant_operand(m, expression, constant_is_zero(m, first) ? 2 : 1);
    if (expression->opcode == OP_SELECT)
        return NO_VALUE;
    for (uint32_t i = 0; i < expression->operands.count; i++)
        if (!constant_is_integer(m, constant_operand(m, expression, i)))
            return NO_VALUE;
    uint64_t width = type_get(m, value_type(m, first))->count;
    Numbers n;
    mpz_inits(n.with_sign[0], n.with_sign[1], n.without_sign[0], n.without_sign[1], n.result, NULL);
    for (uint32_t i = 0; i < expression->operands.count; i++) {
        bigint_from_constant(m, constant_operand(m, expression, i), n.with_sign[i]);
        mpz_fdiv_r_2exp(n.without_sign[i], n.with_sign[i], width);
    }
    if (compute(expression, width, &n))
        folded = bigint_to_constant(m, expression->type, n.result);
    mpz_clears(n.with_sign[0], n.with_sign[1], n.without_sign[0], n.without_sign[1], n.result,
               NULL);
    return folded;
}

/* Dropped expressions */

typedef struct {
    Converter *c;
    uint32_t count;    /* of the constants that there were at the start */
    Value *folded;     /* by constant: its value, or none */
    uint8_t *culprits; /* by constant: the opcode of a dropped expression within it, or 0 */
    Map computed;      /* by function's entry and constant: the instruction that gives it */
} Expressions;

static bool is_dropped(const Converter *c, const Constant *constant) {
    return constant->kind == CONST_EXPR &&
           !target_has(c, opcode_table[constant->opcode].constant_releases);
}

static Value folded_value(const Expressions *e, Value value) {
    bool is_folded = value_kind(value) == VALUE_CONSTANT && value_index(value) < e->count &&
                     e->folded[value_index(value)].id;
    return is_folded ? e->folded[value_index(value)] : value;
}

static uint8_t culprit_in(const Expressions *e, Value value) {
    value = folded_value(e, value);
    bool is_known = value_kind(value) == VALUE_CONSTANT && value_index(value) < e->count;
    return is_known ? e->culprits[value_index(value)] : 0;
}

static void examine(Expressions *e, uint32_t index) {
    Converter *c = e->c;
    Module *m = c->m;
    Constant constant = m->constants.items[index];
    Loc loc;
    for (uint32_t i = 0; i < constant_operand_count(&constant); i++) {
        Value *operand = &m->constant_operands.items[constant.operands.first + i];
        *operand = folded_value(e, *operand);
        if (culprit_in(e, *operand))
            e->culprits[index] = culprit_in(e, *operand);
    }
    if (!is_dropped(c, &constant) || !constant_first_use(c, index, &loc))
        return;
    note_change_of(c, STEP_EXPRESSION, opcode_table[constant.opcode].spelling, loc);
    e->culprits[index] = constant.opcode;
    e->folded[index] = fold_dropped(m, &constant);
    if (e->folded[index].id)
        edit_replace_uses(&c->edit, value_make(VALUE_CONSTANT, index), e->folded[index]);
}

static Value compute_constant(Expressions *e, const Builder *b, Value value);

static Value compute_expression(Expressions *e, const Builder *b, Constant constant) {
    ValueVector operands = {0};
    uint32_t bounds = constant.flags & FLAG_INRANGE ? 2 : 0;
    for (uint32_t i = 0; i < constant.operands.count - bounds; i++) {
        Value operand = compute_constant(e, b, constant_operand(b->m, &constant, i));
        vector_push(&operands, operand);
    }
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
        if (culprit_in(e, member))
            member = constant_simple(m, CONST_POISON, value_type(m, member));
        vector_push(&members, member);
    }
    Value whole = constant_aggregate(m, constant.type, members.items, members.count);
    for (uint32_t i = 0; i < constant.operands.count; i++)
        if (culprit_in(e, constant_operand(m, &constant, i)))
            whole =
                emit_insert(b, whole, compute_constant(e, b, constant_operand(m, &constant, i)), i);
    vector_free(&members);
    return whole;
}

/* The recursion follows the brackets of the text, which are limited. */
static Value compute_constant(Expressions *e, const Builder *b, Value value) {
    value = folded_value(e, value);
    uint64_t key = (uint64_t)b->entry.id << 32 | value.id;
    Value known = culprit_in(e, value) ? (Value){map_get(&e->computed, key)} : value;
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

/* No expression can trap, so each is computed once, at the function's entry. That serves a phi too.
 */
static void compute_operands(const Builder *user, void *context) {
    Expressions *e = context;
    Module *m = user->m;
    Builder entry = *user;
    entry.before = user->entry;
    Inst inst = *value_inst(m, user->before);
    for (uint32_t i = 0; i < inst.operands.count; i++) {
        Value operand = inst_operand(m, &inst, i);
        if (!culprit_in(e, operand))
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
        const OpcodeInfo *culprit = &opcode_table[culprit_in(e, global->value)];
        if (culprit != opcode_table)
            refuse_row(e->c, STEP_EXPRESSION, culprit->spelling, culprit->constant_releases,
                       place_word(global->loc, culprit->spelling));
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
            if (culprit_in(e, *operand))
                *operand = constant_simple(m, CONST_POISON, value_type(m, *operand));
        }
    }
}

static void convert_dropped(Converter *c) {
    uint32_t count = c->m->constants.count;
    Expressions e = {c, count, memory_zeroed(count, sizeof *e.folded),
                     memory_zeroed(count, sizeof *e.culprits), .computed = {.index = {0}}};
    for (uint32_t i = 1; i < count; i++)
        examine(&e, i);
    each_inst(c, compute_operands, &e);
    forget_debug_values(&e);
    refuse_initializers(&e);
    free(e.folded);
    free(e.culprits);
    map_free(&e.computed);
}

void convert_constants(Converter *c) {
    Module *m = c->m;
    bool has_dropped = false;
    for (uint32_t i = 1; i < m->constants.count; i++) {
        Constant *constant = &m->constants.items[i];
        Loc loc = 0;
        if (constant->kind == CONST_PTRAUTH && c->applies[STEP_PTRAUTH] &&
            constant_first_use(c, i, &loc))
            refuse(c, STEP_PTRAUTH, place_word(loc, "ptrauth"));
        /* Finding the place takes a pass over the module, so it waits until it is wanted. */
        if (constant->kind != CONST_EXPR)
            continue;
        if (c->changes && !constant_first_use(c, i, &loc) && i < c->constant_uses.count)
            continue;
        constant->flags = convert_flags(c, constant->opcode, constant->type, constant->flags, loc);
        if (constant->opcode == OP_PTRTOADDR && c->applies[STEP_PTRTOADDR]) {
            note_change(c, STEP_PTRTOADDR, loc);
            constant->opcode = OP_PTRTOINT;
        }
        has_dropped |= is_dropped(c, constant);
    }
    if (has_dropped)
        convert_dropped(c);
}
