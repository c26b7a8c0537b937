/* The state of the bitcode writer.
 *
 * Types, attributes and the other tables get their ids as they are first used. So the globals,
 * constants, metadata and bodies are written first, and the tables are then put before them. */
#ifndef IR_BITCODE_WRITER_H
#define IR_BITCODE_WRITER_H

#include "ir/bitcode/format.h"

typedef struct {
    Buffer bytes;
    uint64_t word; /* the bits that are not yet in `bytes` */
    unsigned used;
    BitcodeBlock block;
    unsigned entry_width;
} BitWriter;

/* What closes a block. */
typedef struct {
    size_t start;
    BitcodeBlock outer;
    unsigned outer_width;
} BlockMark;

/* Ids in the order of first use. `ids` holds each plus 1, by the index of what it numbers. */
typedef struct {
    IndexVector ids, order;
} IdTable;

typedef struct {
    Value item;
    uint32_t next; /* of its parts */
} Visit;

typedef struct {
    Module *m;
    Diagnostics *diagnostics;
    Loc loc; /* of what is being written */
    bool has_failed;
    BitWriter out;
    /* By block and code: the first abbreviation to try, plus 1; and each block's first of all. */
    uint8_t abbreviations[BC_BLOCK_LIMIT][BC_CODE_LIMIT], first_abbreviation[BC_BLOCK_LIMIT];
    VECTOR(uint64_t) record;
    Buffer string_table;
    Map string_ends; /* in that table, by StrId */

    IdTable types, lists, sections, collectors, comdats, bundle_tags, sync_scopes, kinds;
    IndexVector kind_locs;

    /* Values. Each id is held plus 1, by the value's index. */
    IndexVector value_ids[VALUE_INST + 1];
    uint32_t value_count;
    ValueVector literals, compounds; /* the constants that wait for their block */
    Map splats;                      /* the expression that stands for each scalable splat */

    /* Metadata: strings, then constants, distinct nodes, other nodes, and a function's own. */
    IdTable strings;
    Map md_values, md_locals;
    uint32_t *node_places;
    ValueVector distinct_nodes, uniqued_nodes;
    uint32_t first_md_value, first_distinct, first_uniqued, md_count;
    NodeLayout layouts[NODE_KIND_COUNT];

    const Global *function;
    VECTOR(Visit) visits, type_visits, node_visits;
} Writer;

/* stream.c */

void abbreviations_index(Writer *w);
void write_magic(Writer *w);
void write_block_info(Writer *w);
BlockMark begin_block(Writer *w, BitcodeBlock id);
void end_block(Writer *w, BlockMark mark);
/* Writes the operands that have been put, with the first abbreviation that fits them. */
void write_record(Writer *w, unsigned code);
/* The same with a blob after them. */
void write_blob_record(Writer *w, unsigned code, Text blob);
void write_text_record(Writer *w, unsigned code, Text text);
/* Appends whole words, at the start or end of a block. */
void write_words(Writer *w, Text words);
/* For the lengths of strings, which are a stream of their own. */
void bits_add_number(BitWriter *out, uint64_t number);
void bits_align(BitWriter *out);

static inline void put_operand(Writer *w, uint64_t operand) {
    vector_push(&w->record, operand);
}

void put_characters(Writer *w, Text text);

/* Leaves out the zeros at the end, down to `least` operands. */
static inline void trim_record(Writer *w, uint32_t least) {
    while (w->record.count > least && !vector_last(&w->record))
        w->record.count--;
}

/* module.c */

void writer_refuse(Writer *w, const char *what);

static inline bool has_record(const Writer *w, BitcodeBlock block, unsigned code) {
    return releases_include(bitcode_record(block, code).releases, w->m->release);
}

static inline uint32_t id_in(IdTable *table, uint32_t index) {
    vector_extend(&table->ids, index + 1);
    if (!table->ids.items[index]) {
        vector_push(&table->order, index);
        table->ids.items[index] = table->order.count;
    }
    return table->ids.items[index] - 1;
}

/* tables.c */

uint32_t number_type(Writer *w, TypeId root);

static inline void put_type(Writer *w, TypeId type) {
    uint32_t id = type.id < w->types.ids.count ? w->types.ids.items[type.id] : 0;
    id = id ? id - 1 : number_type(w, type);
    put_operand(w, id);
}

static inline void put_attribute_list(Writer *w, AttrListId list) {
    uint32_t id = list.id ? id_in(&w->lists, list.id) + 1 : 0;
    put_operand(w, id);
}

void write_attributes(Writer *w);
void write_types(Writer *w);

/* constants.c */

static inline uint32_t value_id(const Writer *w, Value value) {
    return w->value_ids[value_kind(value)].items[value_index(value)] - 1;
}

static inline void number_value(Writer *w, Value value) {
    w->value_ids[value_kind(value)].items[value_index(value)] = ++w->value_count;
}

void enter_constant(Writer *w, Value constant);

/* Makes any value that is a constant, and all within it, wait for the next block. */
static inline void use_constant(Writer *w, Value value) {
    const IndexVector *ids = &w->value_ids[VALUE_CONSTANT];
    if (value_kind(value) == VALUE_CONSTANT &&
        (value_index(value) >= ids->count || !ids->items[value_index(value)]))
        enter_constant(w, value);
}

/* Gives the waiting constants their ids, writes them, and takes the ids back. */
void number_constants(Writer *w);
void write_constants(Writer *w);
void forget_constants(Writer *w);
/* Puts the words that an integer needs at a width, each signed. Returns how many they are. */
uint32_t put_words(Writer *w, Value integer, uint64_t width);
/* Puts the width of two integers, and then the two. */
void put_bounds(Writer *w, const Value bounds[2]);

/* metadata.c */

/* Numbers all that the module's metadata block will hold, and uses its constants. */
void number_metadata(Writer *w);
void write_module_metadata(Writer *w);
/* For an operand of a call or debug record: notes the locals and argument lists in it. */
void use_local_metadata(Writer *w, Value operand);
void write_local_metadata(Writer *w);
uint32_t metadata_id(Writer *w, Value value);
void put_attachments(Writer *w, Span attachments);
void write_attachment_kinds(Writer *w);

/* body.c */

void write_body(Writer *w, const Global *function);

#endif
