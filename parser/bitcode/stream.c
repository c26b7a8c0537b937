/* The bitstream: blocks, abbreviations and records, with no regard to what they mean. */
#include "parser/bitcode/reader.h"

#include <inttypes.h>

/* A longer abbreviation could turn a few bits into any number of operands. */
enum { MOST_PARTS = 128 };

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A copy of the position, which stays in registers while a record is read. Past the end it reads
 * the same few bytes again, and the caller checks the position afterwards. */
typedef struct {
    const uint8_t *bytes;
    uint64_t at, size;
} Bits;

ALWAYS_INLINE Bits bits_of(const Stream *s) {
    return (Bits){s->bytes, s->at, s->size};
}

/* At least the next 57 bits. */
ALWAYS_INLINE uint64_t peek(const Bits *b) {
    uint64_t word;
    memcpy(&word, b->bytes + MIN(b->at, b->size) / 8, sizeof word);
    return word >> b->at % 8;
}

ALWAYS_INLINE uint64_t read_fixed(Bits *b, unsigned width) {
    uint64_t number = peek(b) & ((UINT64_C(1) << width) - 1);
    b->at += width;
    return number;
}

ALWAYS_INLINE uint64_t read_vbr(Reader *r, Bits *b, unsigned width) {
    uint64_t more = UINT64_C(1) << (width - 1), chunk = read_fixed(b, width);
    uint64_t number = chunk & (more - 1);
    for (unsigned shift = width - 1; chunk & more; shift += width - 1) {
        if (shift >= 64)
            reader_damaged(r, "a number has more than 64 bits");
        chunk = read_fixed(b, width);
        number |= (chunk & (more - 1)) << shift;
    }
    return number;
}

ALWAYS_INLINE uint64_t read_scalar(Reader *r, Bits *b, AbbreviationPart part) {
    if (part.encoding == BITS_VBR)
        return read_vbr(r, b, (unsigned)part.value);
    if (part.encoding == BITS_FIXED)
        return read_fixed(b, (unsigned)part.value);
    return part.encoding == BITS_LITERAL ? part.value
                                         : (uint8_t)CHAR6_ALPHABET[read_fixed(b, WIDTH_OPERAND)];
}

ALWAYS_INLINE void align_to_word(Bits *b) {
    b->at = DIVIDE_UP(b->at, WIDTH_WORD) * WIDTH_WORD;
}

ALWAYS_INLINE void require_room(Reader *r, const Bits *b, uint64_t count, uint64_t width) {
    uint64_t end = r->stream.block.end;
    if (b->at > end || count > UINT32_MAX || count * width > end - b->at)
        reader_damaged(r, end == b->size ? "the file ends too early" : "it runs past its block");
}

ALWAYS_INLINE void move_to(Reader *r, const Bits *b) {
    require_room(r, b, 0, 0);
    r->stream.at = b->at;
}

ALWAYS_INLINE void read_array(Reader *r, Bits *b, AbbreviationPart element) {
    uint64_t count = read_vbr(r, b, WIDTH_OPERAND);
    require_room(r, b, count, element.encoding == BITS_CHAR6 ? WIDTH_OPERAND : element.value);
    in_range(r, count, VECTOR_LIMIT / 2, "the number of operands");
    vector_reserve(&r->operands, count);
    uint64_t *out = r->operands.items + r->operands.count;
    for (uint64_t i = 0; i < count; i++)
        out[i] = read_scalar(r, b, element);
    r->operands.count += (uint32_t)count;
}

ALWAYS_INLINE void read_blob(Reader *r, Bits *b) {
    uint64_t size = read_vbr(r, b, WIDTH_OPERAND);
    align_to_word(b);
    require_room(r, b, size, 8);
    r->blob = (Text){(const char *)b->bytes + b->at / 8, (size_t)size};
    b->at += size * 8;
    align_to_word(b);
}

ALWAYS_INLINE void read_abbreviated(Reader *r, Bits *b, uint64_t index) {
    const Stream *s = &r->stream;
    const OpenBlock *block = &s->block;
    if (index >= block->inherited + s->own.count - block->first_own)
        reader_damaged(r, "it uses an abbreviation that is not defined");
    Span span = index < block->inherited
                    ? s->inherited[block->id].items[index]
                    : s->own.items[block->first_own + index - block->inherited];
    if (!span.count)
        reader_damaged(r, "its abbreviation has a misplaced array or blob");
    const AbbreviationPart *part = s->parts.items + span.first, *end = part + span.count;
    uint64_t *out = r->operands.items;
    r->code = read_scalar(r, b, *part++);
    for (; part < end && part->encoding != BITS_ARRAY && part->encoding != BITS_BLOB; part++)
        *out++ = read_scalar(r, b, *part);
    r->operands.count = (uint32_t)(out - r->operands.items);
    if (part < end && part->encoding == BITS_ARRAY)
        read_array(r, b, part[1]);
    else if (part < end)
        read_blob(r, b);
}

static AbbreviationPart read_part(Reader *r, Bits *b) {
    if (read_fixed(b, 1))
        return (AbbreviationPart){read_vbr(r, b, WIDTH_LITERAL), BITS_LITERAL};
    uint64_t encoding = read_fixed(b, WIDTH_ENCODING);
    if (encoding < BITS_FIXED || encoding > BITS_BLOB)
        reader_damaged(r, "an abbreviation has an unknown encoding");
    if (encoding > BITS_VBR)
        return (AbbreviationPart){0, (BitsEncoding)encoding};
    uint64_t width = read_vbr(r, b, WIDTH_WIDTH);
    if (width > WIDTH_WORD || (width == 1 && encoding == BITS_VBR))
        reader_damaged(r, "an abbreviation has a width that is out of range");
    return (AbbreviationPart){width, width ? (BitsEncoding)encoding : BITS_LITERAL};
}

static bool part_is_in_place(const AbbreviationPart *parts, uint32_t index, uint32_t count) {
    BitsEncoding encoding = parts[index].encoding;
    if (index && parts[index - 1].encoding == BITS_ARRAY)
        return encoding == BITS_FIXED || encoding == BITS_VBR || encoding == BITS_CHAR6;
    if (encoding == BITS_ARRAY || encoding == BITS_BLOB)
        return index && index + (encoding == BITS_ARRAY ? 2 : 1) == count;
    return true;
}

/* One that no record could follow is left empty, and is an error only if it is used. Zig defines
 * such abbreviations. */
static void define_abbreviation(Reader *r) {
    Stream *s = &r->stream;
    Bits b = bits_of(s);
    uint64_t count = read_vbr(r, &b, WIDTH_PART_COUNT);
    Span span = {s->parts.count,
                 in_range(r, count - 1, MOST_PARTS, "an abbreviation's length") + 1};
    bool is_usable = true;
    for (uint32_t i = 0; i < span.count; i++) {
        AbbreviationPart part = read_part(r, &b);
        vector_push(&s->parts, part);
        is_usable &= part_is_in_place(s->parts.items + span.first, i, span.count);
    }
    if (!is_usable)
        span.count = 0;
    move_to(r, &b);
    if (s->block.id != BC_INFO)
        vector_push(&s->own, span);
    else if (s->described < BC_BLOCK_LIMIT)
        vector_push(&s->inherited[s->described], span);
}

static BitcodeBlock read_block_id(Reader *r) {
    Bits b = bits_of(&r->stream);
    uint64_t id = read_vbr(r, &b, WIDTH_BLOCK_ID);
    move_to(r, &b);
    if (!bitcode_block_name(id))
        reader_refuse(r, (Releases)EXTENSION, "the block %" PRIu64, id);
    return (BitcodeBlock)id;
}

BitcodeBlock stream_top_block(Reader *r) {
    Stream *s = &r->stream;
    Bits b = bits_of(s);
    s->block = (OpenBlock){.id = BC_BLOCK_LIMIT, .end = s->size};
    s->entry = s->at;
    uint64_t entry = read_fixed(&b, WIDTH_TOP_ENTRY);
    move_to(r, &b);
    if (entry != ENTRY_BLOCK)
        reader_damaged(r, "found something that is no block at the top level");
    return read_block_id(r);
}

static OpenBlock read_block_header(Reader *r) {
    Bits b = bits_of(&r->stream);
    uint64_t width = read_vbr(r, &b, WIDTH_ENTRY_WIDTH);
    align_to_word(&b);
    uint64_t words = read_fixed(&b, WIDTH_WORD);
    require_room(r, &b, words, WIDTH_WORD);
    r->stream.at = b.at;
    return (OpenBlock){.entry_width = in_range(r, width - 1, WIDTH_WORD, "the width of ids") + 1,
                       .end = b.at + words * WIDTH_WORD};
}

void stream_skip_block(Reader *r) {
    r->stream.at = read_block_header(r).end;
}

static void finish_record(Reader *r) {
    if (operands_left(r) || r->blob.size)
        reader_refuse(r, later_releases(r), "this form of the record");
    r->is_in_record = false;
}

void stream_read_block(Reader *r, BitcodeBlock id, RecordHandler *on_record,
                       BlockHandler *on_block) {
    Stream *s = &r->stream;
    OpenBlock outer = s->block, block = read_block_header(r);
    block.id = id;
    block.inherited = s->inherited[id].count;
    block.first_own = s->own.count;
    s->block = block;
    r->operands.count = 0;
    vector_reserve(&r->operands, MOST_PARTS);
    for (;;) {
        Bits b = bits_of(s);
        s->entry = b.at;
        uint64_t entry = read_fixed(&b, block.entry_width);
        if (entry < ENTRY_RECORD) {
            move_to(r, &b);
            if (entry == ENTRY_END)
                break;
            if (entry == ENTRY_ABBREVIATION)
                define_abbreviation(r);
            else if (on_block)
                on_block(r, read_block_id(r));
            else
                reader_damaged(r, "found a block where only records can be");
            continue;
        }
        r->operands.count = r->taken = 0;
        if (entry == ENTRY_RECORD) {
            r->code = read_vbr(r, &b, WIDTH_OPERAND);
            read_array(r, &b, (AbbreviationPart){WIDTH_OPERAND, BITS_VBR});
        } else {
            read_abbreviated(r, &b, entry - ENTRY_FIRST_ABBREVIATED);
        }
        move_to(r, &b);
        r->is_in_record = true;
        if (r->code >= BC_CODE_LIMIT || r->m->release < r->first_readers[id][r->code])
            reader_refuse_record(r);
        on_record(r);
        finish_record(r);
    }
    if (block.end - s->at >= WIDTH_WORD)
        reader_damaged(r, "the block ends before its stated length");
    s->at = block.end;
    s->own.count = block.first_own;
    s->block = outer;
}

static void read_info_record(Reader *r) {
    if (r->code == BC_INFO_SELECT)
        r->stream.described = take(r);
    else if (r->code == BC_INFO_BLOCK_NAME || r->code == BC_INFO_RECORD_NAME)
        take_all(r);
    else
        reader_refuse_record(r);
}

void stream_read_info(Reader *r) {
    r->stream.described = BC_BLOCK_LIMIT;
    stream_read_block(r, BC_INFO, read_info_record, NULL);
}

uint64_t stream_number_in(Reader *r, Text blob, uint64_t *at) {
    Bits b = {(const uint8_t *)blob.bytes, *at, (uint64_t)blob.size * 8};
    uint64_t number = read_vbr(r, &b, WIDTH_OPERAND);
    if (b.at > b.size)
        reader_damaged(r, "the lengths of its strings end too early");
    *at = b.at;
    return number;
}

void stream_free(Stream *s) {
    for (size_t i = 0; i < COUNT_OF(s->inherited); i++)
        vector_free(&s->inherited[i]);
    vector_free(&s->own);
    vector_free(&s->parts);
}
