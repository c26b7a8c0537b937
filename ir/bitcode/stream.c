/* Writes the bitstream: blocks, and records with the abbreviations that make the common ones short.
 */
#include "ir/bitcode/writer.h"

typedef struct {
    uint8_t encoding; /* plus 1, so that 0 ends the list */
    uint32_t value;
} Part;

enum { MOST_PARTS = 8, ENTRY_WIDTH = 4, BODY_ENTRY_WIDTH = 5 };

/* clang-format off */
#define IS(literal) {BITS_LITERAL + 1, literal}
#define FIXED(width) {BITS_FIXED + 1, width}
#define VBR(width) {BITS_VBR + 1, width}
#define ARRAY {BITS_ARRAY + 1, 0}
#define CHAR6 {BITS_CHAR6 + 1, 0}
#define FOR(block, record) BC_##block, BC_##block##_##record
/* clang-format on */

/* The rows of a block are together, and so are those of a record, the shortest first. */
static const struct {
    uint8_t block, code;
    Part parts[MOST_PARTS + 1];
} abbreviations[] = {
    {FOR(CONSTANTS, SET_TYPE), {VBR(6)}},
    {FOR(CONSTANTS, ZERO), {{0}}},
    {FOR(CONSTANTS, INTEGER), {VBR(8)}},
    {FOR(CONSTANTS, AGGREGATE), {ARRAY, VBR(8)}},
    {FOR(CONSTANTS, CAST), {FIXED(4), VBR(6), VBR(8)}},
    {FOR(CONSTANTS, STRING), {ARRAY, FIXED(8)}},
    {FOR(CONSTANTS, C_STRING), {ARRAY, CHAR6}},
    {FOR(CONSTANTS, C_STRING), {ARRAY, FIXED(7)}},
    {FOR(CONSTANTS, C_STRING), {ARRAY, FIXED(8)}},

    {FOR(BODY, LOAD), {VBR(6), VBR(6), FIXED(3), IS(0)}},
    {FOR(BODY, STORE), {VBR(6), VBR(6), FIXED(3), IS(0)}},
    {FOR(BODY, GEP), {FIXED(3), VBR(6), ARRAY, VBR(6)}},
    {FOR(BODY, CALL), {VBR(6), IS(CALL_EXPLICIT_TYPE), VBR(6), VBR(8), ARRAY, VBR(6)}},
    {FOR(BODY, CALL), {VBR(6), FIXED(18), ARRAY, VBR(6)}},
    {FOR(BODY, BINOP), {VBR(6), VBR(6), FIXED(4)}},
    {FOR(BODY, BINOP), {VBR(6), VBR(6), FIXED(4), VBR(4)}},
    {FOR(BODY, CAST), {VBR(6), VBR(6), FIXED(4)}},
    {FOR(BODY, CAST), {VBR(6), VBR(6), FIXED(4), VBR(4)}},
    {FOR(BODY, CMP), {VBR(6), VBR(6), FIXED(6)}},
    {FOR(BODY, CMP), {VBR(6), VBR(6), FIXED(6), VBR(4)}},
    {FOR(BODY, BR), {VBR(6)}},
    {FOR(BODY, BR), {VBR(6), VBR(6), VBR(4)}},
    {FOR(BODY, RET), {{0}}},
    {FOR(BODY, RET), {VBR(6)}},
    {FOR(BODY, UNREACHABLE), {{0}}},
    {FOR(BODY, ALLOCA), {VBR(6), VBR(6), VBR(8), FIXED(7)}},
    {FOR(BODY, LOCATION), {VBR(8), VBR(6), VBR(8), VBR(6)}},
    {FOR(BODY, LOCATION), {VBR(8), VBR(6), VBR(8), VBR(6), FIXED(1), VBR(6), FIXED(3)}},
    {FOR(BODY, SAME_LOCATION), {{0}}},
    {FOR(BODY, SIMPLE_DBG_VALUE), {VBR(7), VBR(7), VBR(7), VBR(6)}},
    {FOR(BODY, DBG_VALUE), {VBR(7), VBR(7), VBR(7), VBR(7)}},
    {FOR(BODY, DBG_DECLARE), {VBR(7), VBR(7), VBR(7), VBR(7)}},

    {FOR(NAMES, VALUE), {VBR(8), ARRAY, CHAR6}},
    {FOR(NAMES, VALUE), {VBR(8), ARRAY, FIXED(8)}},
    {FOR(NAMES, LABEL), {VBR(8), ARRAY, CHAR6}},
    {FOR(NAMES, LABEL), {VBR(8), ARRAY, FIXED(8)}},

    {FOR(METADATA, VALUE), {VBR(6), VBR(8)}},

    {FOR(TYPES, TYPED_POINTER), {VBR(6), IS(0)}},
    {FOR(TYPES, NAME), {ARRAY, CHAR6}},
    {FOR(TYPES, NAME), {ARRAY, FIXED(8)}},
    {FOR(TYPES, FUNCTION), {FIXED(1), ARRAY, VBR(6)}},
};

/* Bits. The caller has reserved the room. */

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void add_fixed(BitWriter *out, uint64_t number, unsigned width) {
    out->word |= number << out->used;
    out->used += width;
    if (out->used < WIDTH_WORD)
        return;
    uint32_t word = (uint32_t)out->word;
    memcpy(out->bytes.bytes + out->bytes.size, &word, sizeof word);
    out->bytes.size += sizeof word;
    out->word >>= WIDTH_WORD;
    out->used -= WIDTH_WORD;
}

ALWAYS_INLINE void add_vbr(BitWriter *out, uint64_t number, unsigned width) {
    uint64_t more = UINT64_C(1) << (width - 1);
    for (; number >= more; number >>= width - 1)
        add_fixed(out, (number & (more - 1)) | more, width);
    add_fixed(out, number, width);
}

static void reserve_numbers(BitWriter *out, size_t count) {
    enum { MOST_BYTES_OF_NUMBER = 12, SPARE_NUMBERS = 4 };
    buffer_reserve(&out->bytes, (count + SPARE_NUMBERS) * MOST_BYTES_OF_NUMBER);
}

void bits_add_number(BitWriter *out, uint64_t number) {
    reserve_numbers(out, 1);
    add_vbr(out, number, WIDTH_OPERAND);
}

void bits_align(BitWriter *out) {
    reserve_numbers(out, 1);
    if (out->used)
        add_fixed(out, 0, WIDTH_WORD - out->used);
}

/* Blocks */

void write_magic(Writer *w) {
    buffer_add(&w->out.bytes, BITCODE_MAGIC);
    w->out.entry_width = WIDTH_TOP_ENTRY;
}

void write_words(Writer *w, Text words) {
    buffer_add_text(&w->out.bytes, words);
}

BlockMark begin_block(Writer *w, BitcodeBlock id) {
    BitWriter *out = &w->out;
    unsigned width = id == BC_BODY ? BODY_ENTRY_WIDTH : ENTRY_WIDTH;
    reserve_numbers(out, 0);
    add_fixed(out, ENTRY_BLOCK, out->entry_width);
    add_vbr(out, id, WIDTH_BLOCK_ID);
    add_vbr(out, width, WIDTH_ENTRY_WIDTH);
    bits_align(out);
    add_fixed(out, 0, WIDTH_WORD);
    BlockMark mark = {out->bytes.size, out->block, out->entry_width};
    out->block = id;
    out->entry_width = width;
    return mark;
}

void end_block(Writer *w, BlockMark mark) {
    BitWriter *out = &w->out;
    reserve_numbers(out, 0);
    add_fixed(out, ENTRY_END, out->entry_width);
    bits_align(out);
    uint32_t words = (uint32_t)((out->bytes.size - mark.start) / sizeof words);
    memcpy(out->bytes.bytes + mark.start - sizeof words, &words, sizeof words);
    out->block = mark.outer;
    out->entry_width = mark.outer_width;
}

/* Abbreviations */

void abbreviations_index(Writer *w) {
    for (size_t row = COUNT_OF(abbreviations); row--;) {
        w->abbreviations[abbreviations[row].block][abbreviations[row].code] = (uint8_t)(row + 1);
        w->first_abbreviation[abbreviations[row].block] = (uint8_t)(row + 1);
    }
    w->out.block = BC_MODULE;
    w->out.entry_width = ENTRY_WIDTH;
}

static void add_part(BitWriter *out, Part part) {
    BitsEncoding encoding = part.encoding - 1U;
    add_fixed(out, encoding == BITS_LITERAL, 1);
    if (encoding == BITS_LITERAL)
        add_vbr(out, part.value, WIDTH_LITERAL);
    else
        add_fixed(out, encoding, WIDTH_ENCODING);
    if (encoding == BITS_FIXED || encoding == BITS_VBR)
        add_vbr(out, part.value, WIDTH_WIDTH);
}

static void define_abbreviation(BitWriter *out, unsigned code, const Part *parts) {
    uint32_t count = 0;
    while (parts[count].encoding)
        count++;
    reserve_numbers(out, count);
    add_fixed(out, ENTRY_ABBREVIATION, out->entry_width);
    add_vbr(out, count + 1, WIDTH_PART_COUNT);
    add_part(out, (Part)IS(code));
    for (uint32_t i = 0; i < count; i++)
        add_part(out, parts[i]);
}

void write_block_info(Writer *w) {
    BlockMark mark = begin_block(w, BC_INFO);
    for (size_t row = 0; row < COUNT_OF(abbreviations); row++) {
        if (w->first_abbreviation[abbreviations[row].block] == row + 1) {
            put_operand(w, abbreviations[row].block);
            write_record(w, BC_INFO_SELECT);
        }
        define_abbreviation(&w->out, abbreviations[row].code, abbreviations[row].parts);
    }
    end_block(w, mark);
}

/* Records */

/* 64 for a character that has none. */
ALWAYS_INLINE uint64_t char6_of(uint64_t c) {
    enum { LETTERS = 26, DIGITS = 10, LIMIT = 64 };
    if (c - 'a' < LETTERS)
        return c - 'a';
    if (c - 'A' < LETTERS)
        return c - 'A' + LETTERS;
    if (c - '0' < DIGITS)
        return c - '0' + LETTERS + LETTERS;
    return c == '.' ? LIMIT - 2 : c == '_' ? LIMIT - 1 : LIMIT;
}

ALWAYS_INLINE bool part_holds(Part part, uint64_t operand) {
    switch (part.encoding - 1) {
    case BITS_VBR:
        return true;
    case BITS_FIXED:
        return !(operand >> part.value);
    case BITS_CHAR6:
        return !(char6_of(operand) >> WIDTH_OPERAND);
    default:
        return operand == part.value;
    }
}

ALWAYS_INLINE void add_as(BitWriter *out, Part part, uint64_t operand) {
    if (part.encoding == BITS_VBR + 1)
        add_vbr(out, operand, part.value);
    else if (part.encoding == BITS_FIXED + 1)
        add_fixed(out, operand, part.value);
    else if (part.encoding == BITS_CHAR6 + 1)
        add_fixed(out, char6_of(operand), WIDTH_OPERAND);
}

/* Returns false, with `out` in any state, if the operands do not fit. */
ALWAYS_INLINE bool add_abbreviated(BitWriter *out, const Part *part, const uint64_t *operand,
                                   const uint64_t *end) {
    for (; part->encoding && part->encoding != BITS_ARRAY + 1; part++, operand++) {
        if (operand == end || !part_holds(*part, *operand))
            return false;
        add_as(out, *part, *operand);
    }
    if (!part->encoding)
        return operand == end;
    add_vbr(out, (uint64_t)(end - operand), WIDTH_OPERAND);
    for (Part element = part[1]; operand < end; operand++) {
        if (!part_holds(element, *operand))
            return false;
        add_as(out, element, *operand);
    }
    return true;
}

void write_record(Writer *w, unsigned code) {
    const uint64_t *operands = w->record.items, *end = operands + w->record.count;
    reserve_numbers(&w->out, w->record.count);
    w->record.count = 0;
    BitcodeBlock block = w->out.block;
    for (size_t row = w->abbreviations[block][code] - (size_t)1;
         row < COUNT_OF(abbreviations) && abbreviations[row].code == code &&
         abbreviations[row].block == block;
         row++) {
        BitWriter out = w->out;
        add_fixed(&out, ENTRY_FIRST_ABBREVIATED + row + 1 - w->first_abbreviation[block],
                  out.entry_width);
        if (add_abbreviated(&out, abbreviations[row].parts, operands, end)) {
            w->out = out;
            return;
        }
    }
    BitWriter out = w->out;
    add_fixed(&out, ENTRY_RECORD, out.entry_width);
    add_vbr(&out, code, WIDTH_OPERAND);
    add_vbr(&out, (uint64_t)(end - operands), WIDTH_OPERAND);
    for (; operands < end; operands++)
        add_vbr(&out, *operands, WIDTH_OPERAND);
    w->out = out;
}

/* A block has at most one blob, whose abbreviation follows those of the block info. */
void write_blob_record(Writer *w, unsigned code, Text blob) {
    BitWriter *out = &w->out;
    Part parts[MOST_PARTS] = {0};
    unsigned id = ENTRY_FIRST_ABBREVIATED;
    for (size_t row = 0; row < COUNT_OF(abbreviations); row++)
        id += abbreviations[row].block == out->block;
    for (uint32_t i = 0; i < w->record.count; i++)
        parts[i] = (Part)VBR(WIDTH_OPERAND);
    parts[w->record.count].encoding = BITS_BLOB + 1;
    define_abbreviation(out, code, parts);
    reserve_numbers(out, 0);
    add_fixed(out, id, out->entry_width);
    for (uint32_t i = 0; i < w->record.count; i++)
        bits_add_number(out, w->record.items[i]);
    w->record.count = 0;
    bits_add_number(out, blob.size);
    bits_align(out);
    buffer_add_text(&out->bytes, blob);
    buffer_repeat(&out->bytes, 0, -blob.size % sizeof(uint32_t));
}

void put_characters(Writer *w, Text text) {
    vector_reserve(&w->record, text.size);
    uint64_t *operands = w->record.items + w->record.count;
    for (size_t i = 0; i < text.size; i++)
        operands[i] = (uint8_t)text.bytes[i];
    w->record.count += (uint32_t)text.size;
}

void write_text_record(Writer *w, unsigned code, Text text) {
    put_characters(w, text);
    write_record(w, code);
}
