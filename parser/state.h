/* The state of the entity being read, and the values that the grammar passes between its rules.
 * None of those owns anything: a list is a `mark`, its start on one of the scratch stacks. A push_*
 * returns the index of what it pushed, and the builder that takes the list pops it.
 *
 * A builder reports what it finds wrong and carries on with something broken, about which later
 * builders stay quiet. An absent token has kind 0. */
#ifndef PARSER_STATE_H
#define PARSER_STATE_H

#include "ir/builder.h"
#include "ir/validate/validate.h"
#include "lexer/stream.h"
#include "parser/parser.h"
#include "parser/scope.h"

#define NO_TOKEN ((Token){0})
extern const Token no_token; /* for the builders that take a token by its address */

typedef struct {
    uint32_t mask;
    uint32_t irregular; /* those that were repeated or are out of order */
} Flags;

#define NO_FLAGS ((Flags){0})

/* A node whose operands are on the `values` stack. */
typedef struct {
    uint8_t kind; /* MD_BROKEN after an error */
    uint32_t mark;
    uint32_t seen; /* a bit for each field */
    Loc loc;
} NodeDraft;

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
    TERM_OPERANDS, /* the operands of a GenericDINode, which are on `values` after its fields */
    TERM_FLAGS,    /* number; row: the Vocabulary of the words, or NO_ROW if it had none */
};

/* A use of a local that was not defined yet, or had another type. The end of the body resolves it.
 */
typedef struct {
    Symbol symbol;
    TypeId type;
    Loc loc;
    uint32_t user; /* the instruction */
    Value resolved;
    bool is_in_doubt; /* its statement had a syntax error */
} Forward;

typedef enum {
    BLOCK_CLOSED,
    BLOCK_OPEN,
    BLOCK_UNSURE, /* its last statement had an error, and may have been a terminator */
    BLOCKS_DONE,  /* a uselistorder directive has been read */
} BlockProgress;

/* The function whose parameters or body are being read. */
typedef struct {
    Value function;
    bool is_open; /* between the braces */
    bool is_vararg, is_broken, has_hidden_blocks, had_syntax_error;
    BlockProgress block_state;
    uint32_t first[VALUE_BLOCK + 1]; /* by ValueKind: its first argument, instruction and block */
    uint32_t first_operand, first_node_operand, first_directive;
    uint64_t next_number;
    Value last_unnamed; /* the last to get its number without one being written */
    Loc loc;            /* its `{` */
    SymbolTable locals;
    VECTOR(Forward) forwards;
} BodyState;

/* What one top-level entity or instruction has gathered so far. Zeroed between them. */
typedef struct {
    bool failed; /* it had an error that leaves it broken */
    bool has_bare_attribute;
    uint8_t rank;      /* of the last clause, where clauses have an order */
    Token last_clause; /* that clause */
    Token ellipsis;
    Token open_attribute; /* the attribute whose parentheses are open */
    Rule syntax_rule;     /* for a syntax error within them */
    uint32_t attribute_mark;
    TypeAt accessed; /* what a load, store or alloca is about */
    AttrSetId result_attrs;
    uint32_t callee_space;
    uint32_t convention;
    uint32_t first_bundle;
    Token first_bracket; /* the earliest that opens a struct or vector type */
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
    bool is_asm_block;  /* it has keys or several strings */
} Header;

typedef struct {
    const Token *next, *end; /* what is left of the batch */
    Module *m;
    Diagnostics *diagnostics;
    const Keywords *keywords;
    ParseTestHooks *test_hooks;
    Validator validator;

    Statement statement;
    Inst inst;
    BodyState body;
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

    ModuleScope scope;

    /* Recovery. */
    bool expected[TOKEN_KIND_COUNT]; /* at the last syntax error */
    Token before_batch;              /* the last token of the batch before this one */
    const Token *batch;
    Loc resumed_at;
    bool saw_curly_quote;

    TokenStream stream;
    _Atomic Loc progress; /* about how far it has read, for other threads to see */
} Parser;

static inline uint32_t push_token(Parser *p, Token token) {
    vector_push(&p->tokens, token);
    return p->tokens.count - 1;
}

static inline uint32_t push_token_pair(Parser *p, Token first, Token second) {
    push_token(p, first);
    return push_token(p, second) - 1;
}

static inline uint32_t push_type(Parser *p, TypeAt type) {
    vector_push(&p->types, type);
    return p->types.count - 1;
}

static inline uint32_t push_operand(Parser *p, Operand operand) {
    vector_push(&p->operands, operand);
    return p->operands.count - 1;
}

static inline uint32_t push_value(Parser *p, Value value) {
    vector_push(&p->values, value);
    return p->values.count - 1;
}

/* Forgets what the current statement has gathered. */
void statement_reset(Parser *p);

/* Reports, and does not fail the current statement. */
__attribute__((cold)) Diagnostic *parser_report(Parser *p, Loc loc, Rule rule, const char *format,
                                                ...) PRINTF_LIKE(4);
__attribute__((cold)) Diagnostic *parser_report_at(Parser *p, SourceRange at, Rule rule,
                                                   const char *format, ...) PRINTF_LIKE(4);
/* Reports, and marks the current statement as broken. */
__attribute__((cold)) Diagnostic *parser_fail(Parser *p, Loc loc, Rule rule, const char *format,
                                              ...) PRINTF_LIKE(4);

/* What the rules of ir/validate/ are called with. Their errors fail the current statement. */
#define VALIDATOR(p) ((const Validator *)&(p)->validator)

/* Like parser_fail, for an error that may only mean that `type` names an undefined struct. */
#define parser_fail_on_type(p, type, loc, ...)                                                     \
    validator_fail_on_type(VALIDATOR(p), type, range_token(loc), __VA_ARGS__)

static inline bool require_feature(Parser *p, Feature feature, Loc loc) {
    return release_require(p->m, feature, p->diagnostics, range_token(loc));
}

void report_clause_order(Parser *p, Token clause, unsigned rank);

/* Notes that a clause of this rank has been read; reports and returns false if it is too late. */
static inline bool clause_in_order(Parser *p, Token clause, unsigned rank) {
    if (rank <= p->statement.rank) {
        report_clause_order(p, clause, rank);
        return false;
    }
    p->statement.rank = (uint8_t)rank;
    p->statement.last_clause = clause;
    return true;
}

static inline const char *show_type(Parser *p, TypeId type) {
    return describe_type(p->diagnostics, p->m, type);
}

static inline const char *show_text(Parser *p, Text text) {
    return diagnostics_fragment(p->diagnostics, text);
}

/* The token at `loc`, as written. */
const char *show_token(Parser *p, Loc loc);
/* The word at `loc`, with the parentheses after it if they close on its line. */
SourceRange word_with_arguments(const Parser *p, Loc loc);

/* Whether it is a linkage, a visibility or a like word that precedes `global`. */
static inline bool is_modifier_token(Token token) {
    return (token.kind >= TOKEN_LINKAGE && token.kind <= TOKEN_UNNAMED_ADDR) ||
           token.kind == TOKEN_DSO_LOCAL || token.kind == TOKEN_DSO_PREEMPTABLE ||
           token.kind == TOKEN_WEAK || token.kind == TOKEN_THREAD_LOCAL;
}

static inline Value broken_value(TypeId type) {
    return value_make(VALUE_BROKEN, type.id);
}

#endif
