/* The parser's state, and the values that the grammar passes between its rules. None of those owns
 * anything: a list is a mark on one of the scratch stacks. */
#ifndef PARSER_STATE_H
#define PARSER_STATE_H

#include "ir/module.h"
#include "ir/print/describe.h"
#include "lexer/stream.h"
#include "parser/symbols.h"

#define NO_TOKEN ((Token){0})

/* Flags that never leave the parser: mentioned, but not defined yet. */
enum { GLOBAL_PENDING = 1 << 30, NODE_PENDING = 1 << 7 };

/* A type, or none after an error. */
typedef struct {
    TypeId id;
    Loc loc;
} TypeAt;

/* After an error the value is VALUE_BROKEN, and the type may be none. */
typedef struct {
    Value value;
    TypeId type;
    Loc loc;
    bool inrange; /* LLVM 18's marker stands before it */
    bool is_bare; /* an index written without a type */
} Operand;

typedef struct {
    uint32_t mask;
    uint32_t irregular; /* those that were repeated or stood after one that belongs behind them */
} Flags;

#define NO_FLAGS ((Flags){0})

/* A node whose operands are on the `values` stack. */
typedef struct {
    uint8_t kind; /* MD_BROKEN after an error */
    uint32_t mark;
    uint32_t seen; /* a bit for each field */
    Loc loc;
} Draft;

/* A value is read before its type is known. Until then it is a term: its token, or one of these. */
enum {
    TERM_TYPED = TOKEN_KIND_COUNT, /* parts[0]: a Value with a type of its own; row: its opcode */
    TERM_STRING,                   /* parts[0]: the StrId */
    TERM_ARRAY,                    /* these four: parts[0] is a mark on `operands` */
    TERM_VECTOR,
    TERM_STRUCT,
    TERM_PACKED,
    TERM_SPLAT,    /* parts[0]: the Value of each lane */
    TERM_FUNCTION, /* row: the ConstantKind; parts[0]: a mark on `tokens` */
    TERM_ASM,      /* row: ASM_*; parts: the StrIds of the code and the constraints */
    TERM_METADATA, /* parts[0]: the Value */
    TERM_OPERANDS, /* the operands of a GenericDINode, which stand on `values` after its fields */
    TERM_FLAGS,    /* number; row: the Vocabulary of the words, or NO_ROW if it had none */
};

/* A use of a local that was not defined yet, or had another type. The end of the body settles it.
 */
typedef struct {
    Symbol symbol;
    TypeId type;
    Loc loc;
    uint32_t user; /* the instruction */
    Value resolved;
} Forward;

/* A block that is named from outside its function. The end of the module settles it. */
typedef struct {
    Value function;
    Symbol label;
    Loc loc;
    bool in_directive; /* uselistorder_bb, not blockaddress */
    uint32_t user;     /* the directive, or the constant */
} BlockReference;

typedef enum {
    BLOCK_CLOSED,
    BLOCK_OPEN,
    BLOCK_UNSURE, /* its last statement had an error, and may have been a terminator */
    BLOCKS_DONE,  /* a uselistorder directive has been read */
} BlockState;

/* The function whose parameters or body are being read. */
typedef struct {
    Value function;
    bool is_open; /* between the braces */
    bool is_vararg, is_broken, has_hidden_blocks, had_syntax_error;
    BlockState block_state;
    uint32_t first[VALUE_BLOCK + 1]; /* by ValueKind: its first argument, instruction and block */
    uint32_t first_operand, first_node_operand, first_directive;
    uint64_t next_number;
    Loc loc; /* its `{` */
    SymbolTable locals;
    VECTOR(Forward) forwards;
} Body;

/* What one top-level entity or instruction has gathered so far. Zeroed between them. */
typedef struct {
    bool failed;       /* it had an error that leaves it broken */
    uint8_t rank;      /* of the last clause, where clauses have an order */
    Token last_clause; /* that clause */
    Token ellipsis;
    Token open_attribute; /* the attribute whose parentheses are open */
    Rule syntax_rule;     /* for a syntax error within them */
    uint32_t attribute_mark;
    TypeAt accessed; /* what a load, store or alloca is about */
    AttrSetId result_attrs;
    TypeId pointer_type; /* of a callee */
    uint32_t convention;
    uint32_t first_bundle;
} Statement;

/* The same, for the clauses that only a global has. */
typedef struct {
    Global record;
    Token name;
    TypeAt result;
    Token linkage;    /* as written */
    Token own_comdat; /* a `comdat` with no name */
    Token space;
    ModuleAsm assembly; /* the keys of a `module asm` */
} Header;

typedef struct {
    const Token *next, *end; /* what is left of the batch */
    Module *m;
    Diagnostics *diagnostics;
    const Keywords *keywords;

    Statement statement;
    Inst inst;
    Body body;
    Header header;
    bool header_is_dirty;

    /* Scratch stacks, empty between statements. */
    VECTOR(Operand) operands;
    ValueVector values;
    VECTOR(TypeAt) types;
    VECTOR(Token) tokens;
    VECTOR(Attr) attrs;
    VECTOR(Loc) attr_locs;
    VECTOR(WrittenEffect) written;
    VECTOR(AttrSetId) param_attrs;
    VECTOR(Attachment) attachments;
    VECTOR(SummaryItem) summary;
    /* Scratch for one call to a builder. */
    TypeVector type_ids;
    Buffer text;

    SymbolTable type_names, nodes, comdats, groups, numbered_globals;
    uint64_t next_global_number;
    Map global_variants; /* by first slot and type: a forward reference with another type */
    Map disputed;        /* by Value: globals whose type a use has already contradicted */
    IndexVector type_depths;
    TypeVector defined_structs, broken_structs;
    uint32_t pending_nodes;
    ValueVector node_arguments; /* the nodes that are passed to calls */
    Value one;                  /* i32 1 */
    VECTOR(BlockReference) block_references;
    AttrSetId single_attrs[ATTR_WORD_COUNT]; /* the set that holds just that attribute */
    /* Findings about a struct that had no body yet. They are moot if a type is undefined. */
    Diagnostics about_opaque;
    bool past_header_lines;
    Loc first_record; /* plus one */
    uint32_t suggestions_left;

    /* Recovery. */
    bool expected[TOKEN_KIND_COUNT]; /* at the last syntax error */
    Token before_batch;              /* the last token of the batch before this one */
    const Token *batch;
    Loc resumed_at;
    bool saw_curly_quote, has_broken_summary;
    bool is_truncated; /* the file ends early, so that names are missing as a matter of course */
    bool is_abandoned; /* the file is no module at all */

    TokenStream stream;
} Parser;

/* Runs until the end of the file or a syntax error, and returns whether it was the end. */
bool grammar_run(Parser *p);

void parser_refill(Parser *p);

static inline int parser_next_token(Parser *p, Token *token) {
    if (__builtin_expect(p->next == p->end, 0))
        parser_refill(p);
    *token = *p->next++;
    return token->kind;
}

/* Forgets what the current statement has gathered. */
void statement_reset(Parser *p);

/* Reports, and leaves the current statement whole. */
__attribute__((cold)) Diagnostic *complain(Parser *p, Loc loc, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
__attribute__((cold)) Diagnostic *complain_at(Parser *p, Place at, Rule rule, const char *format,
                                              ...) PRINTF_LIKE(4);
/* Reports, and marks the current statement as broken. */
__attribute__((cold)) Diagnostic *fail(Parser *p, Loc loc, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
/* As fail, for a fault in `type` that may only be that it names an undefined struct. */
__attribute__((cold)) Diagnostic *fail_on_type(Parser *p, TypeId type, Loc loc, Rule rule,
                                               const char *format, ...) PRINTF_LIKE(5);

static inline bool require_feature(Parser *p, Feature feature, Loc loc) {
    return dialect_require(p->m->dialect, feature, p->diagnostics, place_token(loc));
}

/* Notes that a clause of this rank has been read; reports and returns false if it is too late. */
bool clause_in_order(Parser *p, Token clause, unsigned rank);

static inline const char *show_type(Parser *p, TypeId type) {
    return describe_type(p->diagnostics, p->m, type);
}

static inline const char *show_text(Parser *p, Text text) {
    return diagnostics_fragment(p->diagnostics, text);
}

/* The token at `loc`, as written. */
const char *show_token(Parser *p, Loc loc);

static inline Value broken_value(TypeId type) {
    return value_make(VALUE_BROKEN, type.id);
}

static inline bool operand_is_broken(Operand operand) {
    return value_kind(operand.value) == VALUE_BROKEN;
}

#endif
