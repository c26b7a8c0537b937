/* The tables of codes, and the encodings of flags and memory effects. */
#include "ir/bitcode/format.h"

const OpcodeCode opcode_codes[OPCODE_COUNT] = {
#define OPCODE(id, spelling, syntax, rule, flags, record, number, ...) {BC_BODY_##record, number},
#include "ir/language/opcodes.def"
#undef OPCODE
};

const uint8_t attr_codes[ATTR_WORD_COUNT] = {
#define ATTRIBUTE(id, spelling, argument, positions, needs, code, ...) code,
#include "ir/language/attributes.def"
#undef ATTRIBUTE
};

const uint8_t simple_type_codes[TYPE_INTEGER] = {
#define SIMPLE_TYPE(id, spelling, bits, code, ...) [TYPE_##id] = (code),
#include "ir/language/types.def"
#undef SIMPLE_TYPE
};

const uint8_t node_codes[NODE_KIND_COUNT] = {
#define MD_NODE(id, spelling, code, ...) [MD_##id] = (code),
#define MD_FIELD(...)
#include "ir/language/md_fields.def"
};

static const uint8_t flag_masks[FLAG_WORD_COUNT] = {
#define FLAG(id, spelling, mask, ...) mask,
#include "ir/language/flags.def"
#undef FLAG
};

RecordInfo bitcode_record(BitcodeBlock block, uint64_t code) {
    switch (code < BC_CODE_LIMIT ? (uint64_t)block * BC_CODE_LIMIT + code : 0) {
#define BLOCK(...)
#define RECORD(block, id, code, ...)                                                               \
    case BC_##block *BC_CODE_LIMIT + (code): /* NOLINT(bugprone-branch-clone): a table */          \
        return (RecordInfo){#id, __VA_ARGS__};
#include "ir/bitcode/records.def"
    default:
        return (RecordInfo){NULL, ALWAYS};
    }
}

const char *bitcode_block_name(uint64_t block) {
    static const char *const names[BC_BLOCK_LIMIT] = {
#define BLOCK(id, number, name) [number] = (name),
#define RECORD(...)
#include "ir/bitcode/records.def"
    };
    return block < BC_BLOCK_LIMIT ? names[block] : NULL;
}

/* On two opcodes, a flag makes room for another. */
static uint64_t flag_mask(Opcode opcode, unsigned bit) {
    if (opcode == OP_GETELEMENTPTR && bit == FLAG_BIT_NUW)
        return (uint64_t)flag_masks[bit] << 2;
    return (uint64_t)flag_masks[bit] << (opcode == OP_UITOFP && bit != FLAG_BIT_NNEG);
}

uint64_t flags_encode(Opcode opcode, uint32_t flags) {
    uint64_t operand = 0;
    for (flags &= opcode_table[opcode].flags; flags; flags &= flags - 1)
        operand |= flag_mask(opcode, (unsigned)__builtin_ctz(flags));
    return operand;
}

bool flags_decode(Opcode opcode, uint64_t operand, uint32_t *flags) {
    enum { UNSAFE_ALGEBRA = 1 }; /* the older way to say 'fast' */
    uint32_t taken = opcode_table[opcode].flags;
    for (uint32_t rest = taken; operand && rest; rest &= rest - 1) {
        unsigned bit = (unsigned)__builtin_ctz(rest);
        uint64_t mask = flag_mask(opcode, bit);
        *flags |= operand & mask ? 1U << bit : 0;
        operand &= ~mask;
    }
    if (*flags & FLAG_INBOUNDS)
        *flags &= ~(uint32_t)FLAG_NUSW;
    if (operand != UNSAFE_ALGEBRA || !(taken & FLAG_FAST))
        return !operand;
    *flags |= FLAG_FAST;
    return true;
}

/* The operand of 'memory' has two bits for each location of its release, in this order, and a
 * version in its top byte. */
static const uint8_t locations[MEMLOC_COUNT] = {MEMLOC_ARGMEM,      MEMLOC_INACCESSIBLEMEM,
                                                MEMLOC_ERRNOMEM,    MEMLOC_OTHER,
                                                MEMLOC_TARGET_MEM0, MEMLOC_TARGET_MEM1};
enum { EFFECTS_VERSION_SHIFT = 56 };

static Releases location_releases(unsigned location) {
    return location == MEMLOC_OTHER ? (Releases)ALWAYS
                                    : word_of_value(WORDS_MEMLOC, location)->releases;
}

uint64_t effects_encode(Effects effects, unsigned release) {
    uint64_t version = (uint64_t)releases_include(location_releases(MEMLOC_ERRNOMEM), release) +
                       release_has(release, FEATURE_BITCODE_MEMORY_VERSION_2);
    uint64_t operand = version << EFFECTS_VERSION_SHIFT;
    for (unsigned i = 0, shift = 0; i < MEMLOC_COUNT; i++)
        if (releases_include(location_releases(locations[i]), release)) {
            operand |= (uint64_t)effects_at(effects, locations[i]) << shift;
            shift += 2;
        }
    return operand;
}

Releases effects_decode(uint64_t operand, unsigned release, Effects *effects) {
    uint64_t version = operand >> EFFECTS_VERSION_SHIFT;
    uint64_t rest = operand ^ version << EFFECTS_VERSION_SHIFT;
    bool is_given[MEMLOC_COUNT] = {0};
    *effects = 0;
    for (unsigned i = 0; i < MEMLOC_COUNT; i++) {
        unsigned location = locations[i];
        if ((!version && location >= MEMLOC_ERRNOMEM && location != MEMLOC_OTHER) ||
            !releases_include(location_releases(location), release))
            continue;
        is_given[location] = true;
        *effects = effects_with(*effects, location, rest & ACCESS_READWRITE);
        rest >>= 2;
    }
    for (unsigned location = 0; location < MEMLOC_COUNT; location++)
        if (!is_given[location])
            *effects = effects_with(*effects, location, effects_at(*effects, MEMLOC_OTHER));
    if (rest || version > 2)
        return (Releases)SINCE((uint8_t)(release + 1));
    if (version == 2)
        return feature_releases(FEATURE_BITCODE_MEMORY_VERSION_2);
    return version ? location_releases(MEMLOC_ERRNOMEM)
                   : feature_releases(FEATURE_MEMORY_ATTRIBUTE);
}

/* The variable, its expression, the value; and the id, the address's expression, the address. */
const uint8_t debug_record_order[6] = {1, 2, 0, 3, 5, 4};

uint32_t debug_record_operand_count(Opcode opcode) {
    return opcode == OP_DBG_LABEL ? 1 : opcode == OP_DBG_ASSIGN ? 6 : 3;
}
