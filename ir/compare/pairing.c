/* Says what blocks and instructions look like, and has them aligned: first the blocks, then the
 * instructions of each pair of blocks. */
#include "ir/compare/pairing.h"

#include "ir/compare/align.h"

/* An instruction's exact look covers all that it is computed from, and whether it is used. Its
 * close look covers its own constants, globals and arguments. Of one sort are those that may be
 * reported as one instruction that has changed. */
enum { INST_OPCODE = LOOK_CLOSE + 1, INST_SORT };
/* Keeping one instruction is worth more than pairing two of the same opcode. */
static const uint8_t inst_weights[LOOK_COUNT] = {
    [LOOK_EXACT] = 1, [LOOK_CLOSE] = 4, [INST_OPCODE] = 2, [INST_SORT] = 1};

/* A block's exact and close looks are those of its instructions. Any two blocks may be paired. */
enum { BLOCK_FIRST = LOOK_CLOSE + 1, BLOCK_LAST, BLOCK_TERMINATOR, BLOCK_ANY };
static const uint8_t block_weights[LOOK_COUNT] = {
    [LOOK_EXACT] = 1, [LOOK_CLOSE] = 4,       [BLOCK_FIRST] = 3,
    [BLOCK_LAST] = 2, [BLOCK_TERMINATOR] = 1, [BLOCK_ANY] = 1};

typedef struct {
    const Pairing *pairing;
    const Module *m;
    const Global *function;
    Item *insts; /* counted from the function's first */
    Items list;
} Side;

static Item *inst_item(const Side *side, uint32_t index) {
    return &side->insts[index - side->function->insts.first];
}

static bool is_own_inst(const Side *side, Value value) {
    return value_kind(value) == VALUE_INST &&
           value_index(value) - side->function->insts.first < side->function->insts.count;
}

static uint64_t operand_look(const Side *side, Value value) {
    const Module *m = side->m;
    if (value_kind(value) == VALUE_GLOBAL) {
        Text name = name_text(m, value_name(m, value));
        return hash_bytes(name.bytes, name.size, 0);
    }
    if (value_kind(value) == VALUE_ARGUMENT)
        return hash_pair(VALUE_ARGUMENT, value_index(value) - side->function->arguments.first);
    if (constant_is(m, value, CONST_INT) || constant_is(m, value, CONST_FLOAT))
        return hash_pair(VALUE_CONSTANT, value_constant(m, value)->bits);
    return value_kind(value);
}

static uint32_t sort_of(const Module *m, const Inst *inst) {
    bool is_terminator = opcode_is_terminator(inst->opcode);
    return hash_pair(is_terminator ? 0 : type_kind(m, inst->type),
                     (uint64_t)is_terminator << 1 | opcode_is_record(inst->opcode));
}

/* The instructions above it have their looks, and the others still have zeros. */
static Item look_at_inst(const Side *side, uint32_t index) {
    const Module *m = side->m;
    const Inst *inst = &m->insts.items[index];
    uint32_t close =
                 hash_pair(inst->opcode, (uint64_t)inst->detail << 32 | type_kind(m, inst->type)),
             sources = 0;
    FOR_SPAN (i, inst->operands) {
        Value operand = md_unwrap(m, m->operands.items[i]);
        close = hash_pair(close, operand_look(side, operand));
        if (is_own_inst(side, operand))
            sources = hash_pair(sources, inst_item(side, value_index(operand))->looks[LOOK_EXACT]);
    }
    return (Item){index,
                  {[LOOK_EXACT] = hash_pair(close, sources),
                   [LOOK_CLOSE] = close,
                   [INST_OPCODE] = inst->opcode,
                   [INST_SORT] = sort_of(m, inst)}};
}

/* Of two equal instructions, it is the unused one that a pass has removed. */
static void mark_used(const Side *side) {
    const Module *m = side->m;
    Span insts = side->function->insts;
    bool *is_used = memory_zeroed(insts.count, sizeof *is_used);
    FOR_SPAN (user, insts)
        FOR_SPAN (i, m->insts.items[user].operands)
            if (is_own_inst(side, m->operands.items[i]) &&
                !opcode_is_record(m->insts.items[user].opcode))
                is_used[value_index(m->operands.items[i]) - insts.first] = true;
    for (uint32_t i = 0; i < insts.count; i++)
        side->insts[i].looks[LOOK_EXACT] += is_used[i];
    free(is_used);
}

static Side side_start(const Pairing *pairing, const Module *m, const Global *function) {
    Side side = {pairing, m, function, memory_zeroed(function->insts.count, sizeof(Item)), {0}};
    FOR_SPAN (i, function->insts)
        *inst_item(&side, i) = look_at_inst(&side, i);
    mark_used(&side);
    return side;
}

static void side_free(Side *side) {
    free(side->insts);
    vector_free(&side->list);
}

static Item look_at_block(const Side *side, uint32_t index) {
    Item block = {.index = index};
    uint32_t *looks = block.looks;
    FOR_SPAN (i, side->m->blocks.items[index].insts) {
        Opcode opcode = side->m->insts.items[i].opcode;
        const uint32_t *own = inst_item(side, i)->looks;
        if (opcode_is_record(opcode))
            continue;
        looks[LOOK_EXACT] = hash_pair(looks[LOOK_EXACT], own[LOOK_EXACT]);
        looks[LOOK_CLOSE] = hash_pair(looks[LOOK_CLOSE], own[LOOK_CLOSE]);
        if (!looks[BLOCK_FIRST] && opcode != OP_PHI)
            looks[BLOCK_FIRST] = own[LOOK_CLOSE];
        looks[opcode_is_terminator(opcode) ? BLOCK_TERMINATOR : BLOCK_LAST] = own[LOOK_CLOSE];
    }
    return block;
}

static const Items *list_blocks(Side *side) {
    side->list.count = 0;
    FOR_SPAN (block, side->function->blocks)
        vector_push(&side->list, look_at_block(side, block));
    return &side->list;
}

static const Items *list_insts(Side *side, uint32_t block) {
    side->list.count = 0;
    FOR_SPAN (i, side->m->blocks.items[block].insts)
        if (pairing_covers(side->pairing, &side->m->insts.items[i]))
            vector_push(&side->list, *inst_item(side, i));
    return &side->list;
}

enum { SEVERAL = VECTOR_LIMIT };

/* By close look: the one instruction with it that has no partner, or SEVERAL. */
static Map find_strays(const Side *side, const bool *is_paired) {
    Map strays = {0};
    for (uint32_t i = 0; i < side->function->insts.count; i++) {
        if (is_paired[i])
            continue;
        uint32_t *stray = map_at(&strays, side->insts[i].looks[LOOK_CLOSE]);
        *stray = *stray ? SEVERAL : side->insts[i].index;
    }
    return strays;
}

static void find_moves(Pairing *pairing, const Side *left, const Side *right) {
    Span old = left->function->insts, new = right->function->insts;
    bool *in_left = memory_zeroed(old.count, sizeof(bool)),
         *in_right = memory_zeroed(new.count, sizeof(bool));
    FOR_SPAN (i, old)
        if (pairing->insts[i])
            in_left[i - old.first] = in_right[pairing->insts[i] - new.first] = true;
    Map from = find_strays(left, in_left), to = find_strays(right, in_right);
    for (uint32_t i = 0; i < from.entries.count; i++) {
        MapEntry stray = from.entries.items[i];
        if (stray.value != SEVERAL && map_get(&to, stray.key) != SEVERAL)
            pairing->moved[stray.value] = map_get(&to, stray.key);
    }
    map_free(&from);
    map_free(&to);
    free(in_left);
    free(in_right);
}

Pairing pairing_start(const Module *first, bool skips_records) {
    return (Pairing){.arguments = memory_zeroed(first->arguments.count, sizeof(uint32_t)),
                     .blocks = memory_zeroed(first->blocks.count, sizeof(uint32_t)),
                     .insts = memory_zeroed(first->insts.count, sizeof(uint32_t)),
                     .moved = memory_zeroed(first->insts.count, sizeof(uint32_t)),
                     .skips_records = skips_records};
}

void pairing_add(Pairing *pairing, const Module *a, const Global *in_a, const Module *b,
                 const Global *in_b) {
    for (uint32_t i = 0; i < in_a->arguments.count && i < in_b->arguments.count; i++)
        pairing->arguments[in_a->arguments.first + i] = in_b->arguments.first + i;
    if (!in_a->blocks.count || !in_b->blocks.count)
        return;
    Side left = side_start(pairing, a, in_a), right = side_start(pairing, b, in_b);
    items_align(list_blocks(&left), list_blocks(&right), block_weights, pairing->blocks);
    FOR_SPAN (block, in_a->blocks)
        if (pairing->blocks[block])
            items_align(list_insts(&left, block), list_insts(&right, pairing->blocks[block]),
                        inst_weights, pairing->insts);
    find_moves(pairing, &left, &right);
    side_free(&left);
    side_free(&right);
}

void pairing_free(Pairing *pairing) {
    free(pairing->arguments);
    free(pairing->blocks);
    free(pairing->insts);
    free(pairing->moved);
}
