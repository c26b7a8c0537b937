/* The state of the bitcode reader, and how its parts take the operands of a record.
 *
 * The reader checks each id and count before it uses it, and stops at the first fault. It leaves to
 * ir/validate whatever it does not itself rely on. */
#ifndef PARSER_BITCODE_READER_H
#define PARSER_BITCODE_READER_H

#include "ir/bitcode/format.h"
#include "ir/builder.h"
#include "ir/validate/validate.h"
#include "parser/bitcode/bitcode.h"

#include <setjmp.h>

typedef struct {
    uint64_t value; /* a literal, or a width */
    BitsEncoding encoding;
} AbbreviationPart;

/* A block that is being read. */
typedef struct {
    BitcodeBlock id;
    unsigned entry_width;
    uint64_t end;                  /* in bits */
    uint32_t inherited, first_own; /* its abbreviations from the block info, and in Stream.own */
} OpenBlock;

typedef VECTOR(Span) SpanVector;

typedef struct {
    const uint8_t *bytes; /* the source's padding follows them */
    uint64_t at, size;    /* in bits */
    uint64_t entry;       /* where the present record or block starts */
    OpenBlock block;
    VECTOR(AbbreviationPart) parts;
    SpanVector inherited[BC_BLOCK_LIMIT], own;
    uint64_t described; /* the block whose abbreviations the block info is giving */
} Stream;

/* A value by its id in the file. Until it is defined, it is a VALUE_FORWARD with that id. */
typedef struct {
    Value value;
    TypeId type;
} Numbered;

typedef struct {
    uint32_t id;
    TypeId type;
} ForwardUse;

typedef struct {
    uint32_t position;
    AttrSetId set;
} AttrGroupRecord;

typedef struct {
    StrId name;
    uint32_t kind; /* plus 1, once it is used */
    Loc loc;
} KindRecord;

/* A constant with operands, which may come later in its block. */
typedef struct {
    Constant shape; /* its operands are ids in Reader.pending_operands */
    Value bounds[INRANGE_BOUNDS];
    uint32_t id, block;
    uint32_t operands_ready;
    bool is_open; /* it is waiting for an operand */
    uint64_t entry;
} PendingConstant;

/* The opcodes that share a record, and are told apart by a number. */
typedef enum { ON_INTEGERS, ON_FLOATS, ON_ONE_FLOAT, ON_ANY_SOURCE, OPERATIONS_COUNT } Operations;

/* The function whose body is being read. */
typedef struct {
    Value function;
    uint32_t first_block, block_count, first_bundle;
    bool has_open_block;
    Value last_location;
    IndexVector insts; /* without debug records, as the file numbers them */
    VECTOR(ForwardUse) forward_uses;
    ValueVector bundle_operands;
} BodyState;

typedef struct {
    Module *m;
    BitcodeInfo *info;
    Diagnostics found;
    Validator validator;
    bool has_failed;
    jmp_buf on_failure;
    uint64_t budget; /* what counts in the file may still allocate */
    Stream stream;

    /* The present record. */
    uint64_t code;
    VECTOR(uint64_t) operands;
    uint32_t taken;
    Text blob;
    bool is_in_record;

    uint64_t version;
    Text string_table;
    Buffer text;
    char *spare_text; /* room for strings, which the module owns */
    size_t spare_size;
    StrId next_name; /* of the next struct or named metadata */
    ModuleAsm next_asm;

    TypeVector types;
    Map forward_structs; /* by id */
    IndexVector type_depths, constant_depths;
    bool has_pointer_kind;
    Map groups; /* by id: the index in the next, plus 1 */
    VECTOR(AttrGroupRecord) group_sets;
    VECTOR(AttrListId) lists;
    bool has_untyped_attributes;
    VECTOR(StrId) sections, collectors, bundle_tags, sync_scopes;
    Map kinds; /* by id: the index in the next, plus 1 */
    VECTOR(KindRecord) kind_records;
    IndexVector name_owners; /* by StrId: the scope in which it names something */

    VECTOR(Numbered) values;
    ValueVector metadata, bodies;
    uint32_t bodies_read;
    TypeId constant_type;
    VECTOR(PendingConstant) pending;
    IndexVector pending_operands, block_addresses, unresolved_nodes;
    BodyState body;

    /* The language's tables by code. An attribute's kind is held plus 1. */
    uint8_t attr_kinds[BC_CODE_LIMIT], node_kinds[BC_CODE_LIMIT], opcodes[BC_CODE_LIMIT];
    uint8_t operations[OPERATIONS_COUNT][16];
    uint8_t first_readers[BC_BLOCK_LIMIT][BC_CODE_LIMIT]; /* the oldest release with the record */
    NodeLayout layouts[NODE_KIND_COUNT][RELEASE_NEWEST + 1];

    /* For the record in hand. */
    TypeVector members;
    ValueVector parts;
    VECTOR(Operand) typed;
    VECTOR(Attr) attrs;
    VECTOR(AttrSetId) sets;
    IndexVector stack;
} Reader;

/* reader.c. Each of these ends the reading. */

/* The file contradicts the format or itself. */
_Noreturn void reader_damaged(Reader *r, const char *format, ...) PRINTF_LIKE(2)
    __attribute__((cold));
/* It holds something that only these releases read, of which there may be none. */
_Noreturn void reader_refuse(Reader *r, Releases releases, const char *format, ...) PRINTF_LIKE(3)
    __attribute__((cold));
_Noreturn void reader_refuse_record(Reader *r) __attribute__((cold));
/* For the error that a rule of ir/validate has added to Reader.found. */
_Noreturn void reader_invalid(Reader *r) __attribute__((cold));

static inline Releases later_releases(const Reader *r) {
    return (Releases)SINCE((uint8_t)(r->m->release + 1));
}

/* Follows a call of rules of ir/validate. */
static inline void require_valid(Reader *r, bool is_valid) {
    if (!is_valid || r->has_failed || r->found.list.count)
        reader_invalid(r);
}

static inline void spend(Reader *r, uint64_t items) {
    if (items > r->budget)
        reader_damaged(r, "it describes more than a file of this size can hold");
    r->budget -= items;
}

static inline Loc here(const Reader *r) {
    return (Loc)(r->stream.entry / 8);
}

/* stream.c */

typedef void RecordHandler(Reader *r);
typedef void BlockHandler(Reader *r, BitcodeBlock id);

/* Reads the start of a block at the top level, up to its id. */
BitcodeBlock stream_top_block(Reader *r);
/* These follow the id of a block. `on_block` may be NULL. A handler takes a record's operands. */
void stream_read_block(Reader *r, BitcodeBlock id, RecordHandler *on_record,
                       BlockHandler *on_block);
void stream_skip_block(Reader *r);
void stream_read_info(Reader *r);
/* A number of WIDTH_OPERAND chunks at bit `*at` of a blob. */
uint64_t stream_number_in(Reader *r, Text blob, uint64_t *at);
void stream_free(Stream *s);

/* Operands (operands.c) */

static inline uint32_t operands_left(const Reader *r) {
    return r->operands.count - r->taken;
}

static inline uint64_t take(Reader *r) {
    if (r->taken == r->operands.count)
        reader_damaged(r, "it has too few operands");
    return r->operands.items[r->taken++];
}

/* For an operand that older records lack. */
static inline uint64_t take_or_zero(Reader *r) {
    return operands_left(r) ? r->operands.items[r->taken++] : 0;
}

/* For a record whose operands only help to find others. */
static inline void take_all(Reader *r) {
    r->taken = r->operands.count;
}

static inline uint32_t in_range(Reader *r, uint64_t number, uint64_t limit, const char *what) {
    if (number >= limit)
        reader_damaged(r, "%s is out of range", what);
    return (uint32_t)number;
}

static inline uint32_t take_below(Reader *r, uint64_t limit, const char *what) {
    return in_range(r, take(r), limit, what);
}

static inline TypeId take_type(Reader *r) {
    return r->types.items[take_below(r, r->types.count, "a type's id")];
}

static inline Align take_align(Reader *r) {
    return (Align)take_below(r, align_from_bytes(MOST_ALIGN_BYTES) + 1U, "an alignment");
}

static inline uint32_t take_address_space(Reader *r) {
    return take_below(r, TYPE_MAX_ADDRESS_SPACE + 1, "an address space");
}

/* A word of the vocabulary, or 0. */
uint8_t take_word(Reader *r, Vocabulary vocabulary);
/* The next `count` operands as bytes, until the next call. */
Text take_text(Reader *r, uint64_t count);
StrId take_string(Reader *r, uint64_t count);
/* An integer of `words` signed operands. */
Value take_wide_integer(Reader *r, TypeId type, uint64_t words);
/* The integer type of a width, and then two bounds of a type. */
TypeId take_integer_type(Reader *r);
void take_bounds(Reader *r, TypeId type, Value bounds[2]);
uint32_t take_flags(Reader *r, Opcode opcode);
/* The opcode of a BINOP or UNOP record on this type, or of a CAST or CMP record. */
Opcode opcode_of_binary(Reader *r, uint64_t number, TypeId type);
Opcode take_unary(Reader *r);
Opcode take_cast(Reader *r);
Opcode take_predicate(Reader *r, uint8_t *predicate);
void require_plain_name(Reader *r, StrId name);
/* Fails if the scope, which is any number but 0, has this name already. */
Name claim_name(Reader *r, StrId name, uint32_t scope);
enum { SCOPE_OF_STRUCTS = 1, SCOPE_OF_COMDATS, SCOPE_OF_FIRST_BODY };
/* Notes how deeply item `index` is nested, given its deepest part. */
void set_depth(Reader *r, IndexVector *depths, uint32_t index, uint32_t deepest_part);

static inline uint32_t depth_at(const IndexVector *depths, uint32_t index) {
    return index < depths->count ? depths->items[index] : 0;
}

static inline void define_value(Reader *r, Value value, TypeId type) {
    vector_push(&r->values, (Numbered){value, type});
}

/* The blocks */

void read_module(Reader *r);
void read_types(Reader *r);
void read_attribute_group(Reader *r);
void read_attribute_list(Reader *r);
AttrListId take_list_id(Reader *r);
/* Gives each attribute that lacks its type the pointee of its parameter, from `types`. */
AttrListId with_attribute_types(Reader *r, AttrListId list, const TypeId *types, uint32_t count);
void read_constants(Reader *r);
void resolve_block_addresses(Reader *r);
void read_metadata(Reader *r);
void read_attachment_kind(Reader *r);
/* Takes pairs of a kind and a node. `dbg` gets that of an instruction, and is NULL for a global. */
Span take_attached(Reader *r, Value *dbg);
/* What has an id: a node, a string, or a value, which may be a VALUE_FORWARD. */
Value metadata_at(Reader *r, uint64_t id);
/* An MD_VALUE or MD_ARG_LIST. */
Value wrap_in_node(Reader *r, NodeKind kind, const Value *values, uint32_t count);
void read_body(Reader *r);
void read_instruction(Reader *r, Inst *inst);
void read_bundle(Reader *r);
/* A value that is not yet defined must have this type. */
Value forward_value(Reader *r, uint64_t id, TypeId type);

#endif
