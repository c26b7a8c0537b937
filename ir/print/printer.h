/* What the printer's files share. */
#ifndef IR_PRINT_PRINTER_H
#define IR_PRINT_PRINTER_H

#include "ir/analysis/cfg.h"
#include "ir/print/print.h"

/* The numbers and orders that LLVM gives things as it prints. Made once, then read by all threads.
 */
typedef struct {
    uint32_t *values[VALUE_NODE + 1]; /* by ValueKind and index; for a node, its number plus one */
    uint32_t *groups;                 /* by AttrSetId: the number plus one */
    uint32_t *types;                  /* by TypeId, for a struct without a name */
    IndexVector node_order, group_order;
    TypeVector structs;
    ValueVector global_order; /* variables, aliases, ifuncs, functions */
    /* For the blocks that uselistorder directives sort: each use by its age, 0 for the newest. */
    Map block_orders;        /* by block: the index in use_orders, plus one */
    VECTOR(Span) use_orders; /* of use_ages */
    IndexVector use_ages;
    Map addressed_blocks; /* those that a blockaddress names, if labels have no numbers */
} Numbering;

void numbering_build(Numbering *numbering, const Module *m, unsigned release, unsigned threads);
void numbering_free(Numbering *numbering);
/* The named and numbered structs that the module uses, in the order in which LLVM finds them. */
TypeVector structs_in_use(const Module *m);

typedef struct Printer {
    const Module *m;
    unsigned release;           /* whose spelling is written */
    const Numbering *numbering; /* NULL in a message, which uses the numbers as written */
    Buffer out;
    Cfg cfg;
    size_t limit; /* if not 0, types and constants stop at about this size */
    /* If not NULL, takes and empties `out` when a piece has grown large. */
    void (*spill)(struct Printer *p);
} Printer;

static inline bool printer_has(const Printer *p, Feature feature) {
    return release_has(p->release, feature);
}

static inline bool printer_knows_word(const Printer *p, Vocabulary vocabulary, uint64_t value) {
    const Word *word = word_of_value(vocabulary, value);
    return word && releases_include(word->releases, p->release);
}

ALWAYS_INLINE void put(Printer *p, const char *string) {
    buffer_add(&p->out, string);
}

static inline void put_char(Printer *p, char c) {
    buffer_add_char(&p->out, c);
}

static inline void put_number(Printer *p, uint64_t number) {
    if (number <= '9' - '0')
        put_char(p, (char)('0' + number));
    else
        buffer_add_unsigned(&p->out, number);
}

/* `before`, the number and `after`. */
ALWAYS_INLINE void put_wrapped(Printer *p, const char *before, uint64_t number, const char *after) {
    put(p, before);
    put_number(p, number);
    put(p, after);
}

/* The comma before each item of a list but the first. */
static inline void put_comma(Printer *p, bool is_later) {
    if (is_later)
        put(p, ", ");
}

static inline bool printer_is_full(const Printer *p) {
    return p->limit && p->out.size > p->limit;
}

/* Called wherever the output can outgrow the input, so that memory does not grow with it. */
static inline void printer_may_spill(Printer *p) {
    enum { MOST_HELD = 1 << 20 };
    if (p->out.size > MOST_HELD && p->spill)
        p->spill(p);
}

/* names.c */
void print_escaped(Printer *p, Text text);
void print_quoted(Printer *p, Text text);
/* In quotes if it needs them. */
void print_identifier(Printer *p, Text name);
void print_metadata_name(Printer *p, Text name);
/* A global or local, without its sigil. */
void print_bare_name(Printer *p, Value value);

/* types.c */
void print_any_type(Printer *p, TypeId id);

/* The commonest types need no call. */
static inline void print_type(Printer *p, TypeId id) {
    static const struct {
        char bytes[4];
        uint32_t size;
    } spellings[ID_PTR + 1] = {[ID_I1] = {"i1", 2},   [ID_I8] = {"i8", 2},   [ID_I16] = {"i16", 3},
                               [ID_I32] = {"i32", 3}, [ID_I64] = {"i64", 3}, [ID_PTR] = {"ptr", 3}};
    if (id.id < ID_I1 || id.id > ID_PTR) {
        print_any_type(p, id);
        return;
    }
    size_t most = sizeof spellings->bytes;
    memcpy(buffer_reserve(&p->out, most), spellings[id.id].bytes, most);
    p->out.size += spellings[id.id].size;
}

/* What ends a list of parameters. */
void print_parameters_end(Printer *p, const Type *function);
void print_struct_body(Printer *p, const Type *type);

/* values.c */
void print_value(Printer *p, Value value);
void print_typed(Printer *p, Value value);
/* Whether `release` spells a CONST_SPLAT with that word. */
bool splat_is_printed_as_word(const Module *m, const Constant *splat, unsigned release);
/* With its type. It lists its lanes even if they are equal. */
void print_shuffle_mask(Printer *p, Value mask);
/* Each after a space. */
void print_flags(Printer *p, uint32_t flags);
void print_predicate(Printer *p, Opcode opcode, unsigned predicate);

/* attributes.c */
typedef enum { ATTRS_INLINE, ATTRS_IN_GROUP, ATTRS_IN_COMMENT } AttrStyle;
void print_attribute(Printer *p, const Attr *attr, AttrStyle style);
/* Each after a space. */
void print_attribute_set(Printer *p, AttrSetId set, AttrStyle style);
void print_group_reference(Printer *p, const AttrList *list);
void print_convention(Printer *p, uint32_t convention);
/* The words of a nofpclass mask, in parentheses. */
void print_classes(Printer *p, uint64_t mask);

/* metadata.c */
void print_metadata(Printer *p, Value value);
void print_node_body(Printer *p, const Node *node);
void print_attachments(Printer *p, Span attachments, const char *separator);
void print_named_metadata(Printer *p, const NamedMetadata *named);

/* fragment.c */
/* Replaces the numbers and orders of a fragment's globals, types and nodes by those of its text. */
void number_as_written(Numbering *n, const Module *m);
/* The function attributes of a list, each after a space. */
void print_attributes_as_written(Printer *p, const AttrList *list);
void print_groups_as_written(Printer *p);

/* instructions.c */
void print_instruction(Printer *p, const Global *function, const Inst *inst);

/* globals.c */
void print_global(Printer *p, const Global *global);

#endif
