/* Hashes the blocks and instructions, and aligns first the blocks and then the instructions of each
 * pair of blocks. */
#include "ir/compare/pairing.h"

#include "ir/uses.h"

/* An instruction's exact hash covers all that it is computed from, and whether it is used. Its
 * close hash covers its own constants, globals and arguments. Two of one category may be reported
 * as one instruction that has changed. */
enum { INST_OPCODE = HASH_CLOSE + 1, INST_CATEGORY };
/* Keeping one instruction scores more than pairing two of the same opcode. */
static const uint8_t inst_weights[HASH_COUNT] = {
    [HASH_EXACT] = 1, [HASH_CLOSE] = 4, [INST_OPCODE] = 2, [INST_CATEGORY] = 1};

/* A block's exact and close hashes are those of its instructions. Any two blocks may be paired. */
enum { BLOCK_FIRST = HASH_CLOSE + 1, BLOCK_LAST, BLOCK_TERMINATOR, BLOCK_ANY };
static const uint8_t block_weights[HASH_COUNT] = {
    [HASH_EXACT] = 1, [HASH_CLOSE] = 4,       [BLOCK_FIRST] = 3,
    [BLOCK_LAST] = 2, [BLOCK_TERMINATOR] = 1, [BLOCK_ANY] = 1};

typedef struct {
    const Pairing *pairing;
    const Module *m;
    const Global *function;
    AlignItem *insts; /* counted from the function's first */
    AlignItems list;
} PairingSide;

static AlignItem *inst_item(const PairingSide *side, uint32_t index) {
    return &side->insts[index - side->function->insts.first];
}

static bool is_own_inst(const PairingSide *side, Value value) {
    return value_kind(value) == VALUE_INST &&
           value_index(value) - side->function->insts.first < side->function->insts.count;
}

static uint64_t hash_operand(const PairingSide *side, Value value) {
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

static uint32_t category_of(const Module *m, const Inst *inst) {
    bool is_terminator = opcode_is_terminator(inst->opcode);
    return hash_pair(is_terminator ? 0 : type_kind(m, inst->type),
                     (uint64_t)is_terminator << 1 | opcode_is_record(inst->opcode));
}

/* The instructions above it have their hashes, and the others still have zeros. */
static AlignItem hash_inst(const PairingSide *side, uint32_t index) {
    const Module *m = side->m;
    const Inst *inst = &m->insts.items[index];
    uint32_t close =
                 hash_pair(inst->opcode, (uint64_t)inst->detail << 32 | type_kind(m, inst->type)),
             sources = 0;
    FOR_SPAN (i, inst->operands) {
        Value operand = md_unwrap(m, m->operands.items[i]);
        close = hash_pair(close, hash_operand(side, operand));
        if (is_own_inst(side, operand))
            sources = hash_pair(sources, inst_item(side, value_index(operand))->hashes[HASH_EXACT]);
    }
    return (AlignItem){index,
                       {[HASH_EXACT] = hash_pair(close, sources),
                        [HASH_CLOSE] = close,
                        [INST_OPCODE] = inst->opcode,
                        [INST_CATEGORY] = category_of(m, inst)}};
}

/* Of two equal instructions, it is the unused one that a pass has removed. */
static void mark_used(const PairingSide *side) {
    Span insts = side->function->insts;
    uint32_t *use_counts = count_uses_of_insts(side->m, insts);
    for (uint32_t i = 0; i < insts.count; i++)
        side->insts[i].hashes[HASH_EXACT] += use_counts[i] != 0;
    free(use_counts);
}

static PairingSide side_start(const Pairing *pairing, const Module *m, const Global *function) {
    PairingSide side = {
        pairing, m, function, memory_zeroed(function->insts.count, sizeof(AlignItem)), {0}};
    FOR_SPAN (i, function->insts)
        *inst_item(&side, i) = hash_inst(&side, i);
    mark_used(&side);
    return side;
}

static void side_free(PairingSide *side) {
    free(side->insts);
    vector_free(&side->list);
}

static AlignItem hash_block(const PairingSide *side, uint32_t index) {
    AlignItem block = {.index = index};
    uint32_t *hashes = block.hashes;
    FOR_SPAN (i, side->m->blocks.items[index].insts) {
        Opcode opcode = side->m->insts.items[i].opcode;
        const uint32_t *own = inst_item(side, i)->hashes;
        if (opcode_is_record(opcode))
            continue;
        hashes[HASH_EXACT] = hash_pair(hashes[HASH_EXACT], own[HASH_EXACT]);
        hashes[HASH_CLOSE] = hash_pair(hashes[HASH_CLOSE], own[HASH_CLOSE]);
        if (!hashes[BLOCK_FIRST] && opcode != OP_PHI)
            hashes[BLOCK_FIRST] = own[HASH_CLOSE];
        hashes[opcode_is_terminator(opcode) ? BLOCK_TERMINATOR : BLOCK_LAST] = own[HASH_CLOSE];
    }
    return block;
}

static const AlignItems *list_blocks(PairingSide *side) {
    side->list.count = 0;
    FOR_SPAN (block, side->function->blocks)
        vector_push(&side->list, hash_block(side, block));
    return &side->list;
}

static const AlignItems *list_insts(PairingSide *side, uint32_t block) {
    side->list.count = 0;
    FOR_SPAN (i, side->m->blocks.items[block].insts)
        if (pairing_covers(side->pairing, &side->m->insts.items[i]))
            vector_push(&side->list, *inst_item(side, i));
    return &side->list;
}

enum { SEVERAL = VECTOR_LIMIT };

/* By close hash: the one instruction with it that has no partner, or SEVERAL. */
static Map find_unpaired(const PairingSide *side, const bool *is_paired) {
    Map unpaired = {0};
    for (uint32_t i = 0; i < side->function->insts.count; i++) {
        if (is_paired[i])
            continue;
        uint32_t *entry = map_at(&unpaired, side->insts[i].hashes[HASH_CLOSE]);
        *entry = *entry ? SEVERAL : side->insts[i].index;
    }
    return unpaired;
}

static void find_moves(Pairing *pairing, const PairingSide *left, const PairingSide *right) {
    Span old = left->function->insts, new = right->function->insts;
    bool *in_left = memory_zeroed(old.count, sizeof(bool)),
         *in_right = memory_zeroed(new.count, sizeof(bool));
    FOR_SPAN (i, old)
        if (pairing->insts[i])
            in_left[i - old.first] = in_right[pairing->insts[i] - new.first] = true;
    Map from = find_unpaired(left, in_left), to = find_unpaired(right, in_right);
    for (uint32_t i = 0; i < from.entries.count; i++) {
        MapEntry entry = from.entries.items[i];
        if (entry.value != SEVERAL && map_get(&to, entry.key) != SEVERAL)
            pairing->moved[entry.value] = map_get(&to, entry.key);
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
    PairingSide left = side_start(pairing, a, in_a), right = side_start(pairing, b, in_b);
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
