/* What the reader and the writer of bitcode share: the bitstream, the codes of the language's
 * tables, and the encodings of operands. */
#ifndef IR_BITCODE_FORMAT_H
#define IR_BITCODE_FORMAT_H

#include "ir/module.h"

#define BITCODE_MAGIC "BC\xC0\xDE"
#define BITCODE_WRAPPER_MAGIC "\xDE\xC0\x17\x0B"

typedef enum {
#define BLOCK(id, number, name) BC_##id = (number),
#define RECORD(...)
#include "ir/bitcode/records.def"
    BC_BLOCK_LIMIT
} BitcodeBlock;

enum {
#define BLOCK(...)
#define RECORD(block, id, code, ...) BC_##block##_##id = (code),
#include "ir/bitcode/records.def"
    BC_BODY_NONE = 0,
    BC_CODE_LIMIT = 128, /* above the code of every record and attribute */
};

/* A row of records.def. Its name is NULL if there is none. */
typedef struct {
    const char *name;
    Releases releases;
} RecordInfo;

RecordInfo bitcode_record(BitcodeBlock block, uint64_t code);
/* NULL for an unknown block. */
const char *bitcode_block_name(uint64_t block);

/* The bitstream */

enum { ENTRY_END, ENTRY_BLOCK, ENTRY_ABBREVIATION, ENTRY_RECORD, ENTRY_FIRST_ABBREVIATED };

typedef enum { BITS_LITERAL, BITS_FIXED, BITS_VBR, BITS_ARRAY, BITS_CHAR6, BITS_BLOB } BitsEncoding;

/* The widths of the stream's own fields. */
enum {
    WIDTH_TOP_ENTRY = 2,
    WIDTH_BLOCK_ID = 8,
    WIDTH_ENTRY_WIDTH = 4,
    WIDTH_WORD = 32,
    WIDTH_OPERAND = 6, /* also of a code, a count and a char6 */
    WIDTH_PART_COUNT = 5,
    WIDTH_LITERAL = 8,
    WIDTH_ENCODING = 3,
    WIDTH_WIDTH = 5,
};

#define CHAR6_ALPHABET "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

/* The columns of the language's tables */

typedef struct {
    uint8_t record, number;
} OpcodeCode;

extern const OpcodeCode opcode_codes[OPCODE_COUNT];
extern const uint8_t attr_codes[ATTR_WORD_COUNT], simple_type_codes[TYPE_INTEGER],
    node_codes[NODE_KIND_COUNT];

/* Operands */

/* The sign is in the lowest bit. */
static inline uint64_t signed_encode(int64_t number) {
    return number < 0 ? -(uint64_t)number << 1 | 1 : (uint64_t)number << 1;
}

static inline int64_t signed_decode(uint64_t operand) {
    if (operand == 1)
        return INT64_MIN;
    return operand & 1 ? -(int64_t)(operand >> 1) : (int64_t)(operand >> 1);
}

uint64_t flags_encode(Opcode opcode, uint32_t flags);
/* Returns false if `operand` has a bit that is no flag of the opcode. */
bool flags_decode(Opcode opcode, uint64_t operand, uint32_t *flags);

uint64_t effects_encode(Effects effects, unsigned release);
/* Returns the releases that read `operand`, of which `release` need not be one. */
Releases effects_decode(uint64_t operand, unsigned release, Effects *effects);

/* How an attribute is held in a group. */
enum {
    HELD_BARE = 0,
    HELD_NUMBER = 1,
    HELD_KEY = 3,
    HELD_KEY_AND_TEXT = 4,
    HELD_NO_TYPE = 5,
    HELD_TYPE = 6,
    HELD_RANGE = 7,
    HELD_RANGES = 8,
};

/* What a release needs for HELD_TYPE with this attribute. */
static inline Feature typed_attribute_feature(AttrKind kind) {
    return kind == ATTR_SRET       ? FEATURE_SRET_TYPE
           : kind == ATTR_INALLOCA ? FEATURE_INALLOCA_TYPE
                                   : FEATURE_BITCODE_TYPE_ATTRIBUTES;
}

/* What a group is for. Parameters follow the result. */
#define GROUP_OF_FUNCTION UINT32_MAX
enum { GROUP_OF_RESULT, GROUP_OF_FIRST_PARAM };

enum { CAPTURE_BITS = 4, DENORMAL_CODE_BITS = 2 };
enum { MODULE_VERSION_RELATIVE = 1, MODULE_VERSION_STRING_TABLE = 2 };
enum { VARIABLE_CONSTANT = 1, VARIABLE_EXPLICIT_TYPE = 2, VARIABLE_SPACE_SHIFT = 2 };
/* A variable's record has the sanitizers' flags in the order of Global.flags. */
enum { SANITIZER_UNIT = GLOBAL_NO_SANITIZE_ADDRESS, SANITIZER_MASK = 0xF };
enum { SYNC_SCOPE_SINGLE_THREAD, SYNC_SCOPE_SYSTEM };
enum { RMW_ELEMENTWISE = 1 << 5 };
enum { FP80_LOW_BITS = 16 }; /* these are in the second operand */
#define BUNDLE_METADATA 0x80000000U

enum {
    CALL_TAIL = 1 << 0,
    CALL_CONVENTION_SHIFT = 1,
    CALL_CONVENTION_MASK = 1023,
    CALL_MUSTTAIL = 1 << 14,
    CALL_EXPLICIT_TYPE = 1 << 15,
    CALL_NOTAIL = 1 << 16,
    CALL_HAS_FLAGS = 1 << 17,
    INVOKE_EXPLICIT_TYPE = 1 << 13,
};

/* The alignment of an alloca is in two parts, around its flags. */
enum {
    ALLOCA_LOW_BITS = 5,
    ALLOCA_INALLOCA = 1 << 5,
    ALLOCA_EXPLICIT_TYPE = 1 << 6,
    ALLOCA_SWIFTERROR = 1 << 7,
    ALLOCA_HIGH_SHIFT = 8,
};

/* The operands of a debug record, in the order in which they follow its location. */
extern const uint8_t debug_record_order[6];
uint32_t debug_record_operand_count(Opcode opcode);

/* Specialised metadata nodes (layouts.c). A record starts with a header. */

enum { HEADER_DISTINCT = 1, HEADER_FIELD = 2, HEADER_OF_EXPRESSION = 6 };
#define LANGUAGE_IS_NAME (UINT64_C(1) << 63)

typedef enum {
    SLOT_NUMBER,
    SLOT_REFERENCE,       /* the id of metadata plus 1, or 0 for none */
    SLOT_ID,              /* the id itself */
    SLOT_SPARE,           /* always 0 */
    SLOT_PLUS_ONE,        /* or 0 for none */
    SLOT_OR_32_ONES,      /* which mean none */
    SLOT_OR_64_ONES,      /* the same */
    SLOT_ROTATED,         /* signed: shifted left by one, and inverted if negative */
    SLOT_WIDTH,           /* the bits of the integer in a later SLOT_WORDS */
    SLOT_WORDS,           /* that integer, in all the remaining operands */
    SLOT_COUNTED_WORDS,   /* an integer behind its number of words and bits */
    SLOT_LANGUAGE,        /* 'language:', or 'sourceLanguageName:' with LANGUAGE_IS_NAME */
    SLOT_SUBPROGRAM_FLAG, /* a field that a module holds in 'spFlags:' */
    SLOT_PTRAUTH,         /* all the fields of pointer authentication */
} SlotEncoding;

typedef struct {
    uint8_t field, encoding;
} Slot;

typedef struct {
    bool is_built;
    bool is_open;         /* the record may have more operands than slots */
    uint8_t version;      /* the other bits of the header */
    uint8_t header_field; /* the field that HEADER_FIELD holds, plus 1; or 0 */
    uint8_t count;
    Slot slots[NODE_MAX_FIELDS];
} NodeLayout;

NodeLayout node_layout(NodeKind kind, unsigned release);

/* A field that is some bits of one number: of SLOT_PTRAUTH, or of 'spFlags:'. */
typedef struct {
    uint8_t field, shift, bits;
} PackedField;

extern const PackedField ptrauth_fields[5], subprogram_flag_fields[4];

#endif
