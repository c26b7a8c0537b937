/* The operands that records of several blocks have: strings, words, integers and opcodes. */
#include "parser/bitcode/reader.h"

#include "ir/numbers/bigint.h"
#include "lexer/token_filter.h"

#include <inttypes.h>

uint8_t take_word(Reader *r, Vocabulary vocabulary) {
    uint64_t value = take_or_zero(r);
    if (value && !word_of_value(vocabulary, value))
        reader_refuse(r, (Releases)EXTENSION, "%" PRIu64 " as %s", value,
                      vocabulary_description(vocabulary));
    return (uint8_t)value;
}

static void take_bytes(Reader *r, char *out, uint64_t count) {
    const uint64_t *in = r->operands.items + r->taken;
    uint64_t all = 0;
    for (uint64_t i = 0; i < count; i++) {
        all |= in[i];
        out[i] = (char)in[i];
    }
    r->taken += (uint32_t)count;
    if (all <= UINT8_MAX)
        return;
    for (uint64_t i = 0; i < count; i++) /* LLVM writes some strings as signed characters */
        if (in[i] > UINT8_MAX && (uint32_t)in[i] < (uint32_t)INT8_MIN)
            reader_damaged(r, "a character is out of range");
}

Text take_text(Reader *r, uint64_t count) {
    r->text.size = 0;
    size_t size = in_range(r, count, operands_left(r) + 1, "a string's length");
    take_bytes(r, buffer_reserve(&r->text, size + 1), size);
    return (Text){r->text.bytes, size};
}

/* The bytes go where the module will keep them, and use up that room only if they are new. */
StrId take_string(Reader *r, uint64_t count) {
    enum { CHUNK_SIZE = 32 << 10 };
    size_t size = in_range(r, count, operands_left(r) + 1, "a string's length");
    if (size >= r->spare_size) {
        r->spare_size = size + CHUNK_SIZE;
        r->spare_text = memory_allocate(r->spare_size, 1);
        vector_push(&r->m->owned_strings, r->spare_text);
    }
    take_bytes(r, r->spare_text, size);
    uint32_t known = r->m->strings.count;
    StrId string = string_intern(r->m, (Text){r->spare_text, size});
    if (string.id == known) {
        r->spare_text += size;
        r->spare_size -= size;
    }
    return string;
}

Value take_wide_integer(Reader *r, TypeId type, uint64_t words) {
    uint32_t count = in_range(r, words - 1, operands_left(r), "an integer's length") + 1;
    uint64_t *limbs = r->operands.items + r->taken;
    for (uint32_t i = 0; i < count; i++)
        limbs[i] = (uint64_t)signed_decode(limbs[i]);
    r->taken += count;
    mpz_t number;
    mpz_init(number);
    mpz_import(number, count, -1, sizeof *limbs, 0, 0, limbs);
    Value value = bigint_to_constant(r->m, type, number);
    mpz_clear(number);
    return value;
}

TypeId take_integer_type(Reader *r) {
    uint64_t bits = take(r);
    require_valid(r, validate_width(&r->validator, TYPE_INTEGER, bits, here(r)));
    return type_integer(r->m, (uint32_t)bits);
}

void take_bounds(Reader *r, TypeId type, Value bounds[2]) {
    uint64_t words = type_get(r->m, type)->count > 64 ? take(r) : pair_key(1, 1);
    bounds[0] = take_wide_integer(r, type, (uint32_t)words);
    bounds[1] = take_wide_integer(r, type, words >> 32);
}

uint32_t take_flags(Reader *r, Opcode opcode) {
    uint64_t operand = take_or_zero(r);
    uint32_t flags = 0;
    if (operand && !flags_decode(opcode, operand, &flags))
        reader_refuse(r, (Releases)EXTENSION, "the flags %#" PRIx64 " on %s", operand,
                      opcode_table[opcode].spelling);
    return flags;
}

static Opcode operation_of(Reader *r, Operations group, uint64_t number) {
    Opcode opcode = number < COUNT_OF(r->operations[group]) ? r->operations[group][number] : 0;
    if (opcode == OP_BROKEN)
        reader_refuse(r, (Releases)EXTENSION, "the operation %" PRIu64, number);
    return opcode;
}

Opcode opcode_of_binary(Reader *r, uint64_t number, TypeId type) {
    return operation_of(r, type_is_float(type_scalar(r->m, type)) ? ON_FLOATS : ON_INTEGERS,
                        number);
}

Opcode take_unary(Reader *r) {
    return operation_of(r, ON_ONE_FLOAT, take(r));
}

Opcode take_cast(Reader *r) {
    return operation_of(r, ON_ANY_SOURCE, take(r));
}

Opcode take_predicate(Reader *r, uint8_t *predicate) {
    uint64_t number = take(r);
    Opcode opcode = number >= opcode_codes[OP_ICMP].number ? OP_ICMP : OP_FCMP;
    *predicate = (uint8_t)in_range(r, number - opcode_codes[opcode].number,
                                   (opcode == OP_ICMP ? ICMP_SLE : FCMP_TRUE) + 1, "a predicate");
    return opcode;
}

void require_plain_name(Reader *r, StrId name) {
    Text text = string_get(r->m, name);
    if (memchr(text.bytes, 0, text.size))
        reader_damaged(r, "a name holds a zero byte");
}

Name claim_name(Reader *r, StrId name, uint32_t scope) {
    vector_extend(&r->name_owners, r->m->strings.count);
    if (name.id && r->name_owners.items[name.id] == scope)
        reader_damaged(r, "it gives a name for the second time");
    r->name_owners.items[name.id] = scope;
    require_plain_name(r, name);
    return name_from_string(name);
}

void set_depth(Reader *r, IndexVector *depths, uint32_t index, uint32_t deepest_part) {
    if (deepest_part >= NESTING_LIMIT)
        reader_refuse(r, (Releases)EXTENSION, "nesting that is deeper than the limit of %d",
                      NESTING_LIMIT);
    vector_extend(depths, index + 1);
    if (!depths->items[index])
        depths->items[index] = deepest_part + 1;
}
