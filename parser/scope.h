/* What the parser knows about the module as a whole: its names, and what only its end can resolve.
 * Everything here outlives the entity being read. */
#ifndef PARSER_SCOPE_H
#define PARSER_SCOPE_H

#include "ir/module.h"
#include "parser/symbols.h"

/* Flags that never leave the parser: mentioned, but not defined yet. */
enum { GLOBAL_PENDING = 1 << 30, NODE_PENDING = 1 << 7 };

/* A block that is named from outside its function. The end of the module resolves it. */
typedef struct {
    Value function;
    Symbol label;
    Loc loc;
    bool in_directive; /* uselistorder_bb, not blockaddress */
    uint32_t user;     /* the directive, or the constant */
} BlockReference;

/* What a near name is looked for among. */
typedef enum {
    SEARCH_KEYWORDS,
    SEARCH_LOCALS,
    SEARCH_GLOBALS,
    SEARCH_TYPES,
    SEARCH_KINDS
} SearchKind;

typedef struct {
    uint64_t work_left; /* as Nearest counts it */
    uint32_t searches[SEARCH_KINDS], most_searches;
} SearchBudget;

/* A module has few kinds of attachment, and names them again and again. */
typedef struct {
    Text name;
    uint32_t kind;
} RecentKind;

enum { RECENT_KINDS = 16, RECENT_FUNCTION_TYPES = 256 };

typedef struct {
    SymbolTable type_names, nodes, comdats, groups, numbered_globals;
    uint64_t next_global_number;
    Map global_variants; /* by first slot and type: a forward reference with another type */
    Map disputed;        /* by Value: globals whose type a use has already contradicted */
    Map misread_types;  /* by Loc: names of values that a syntax error caused to be read as types */
    Map written_names;  /* see parser/advice/names.c */
    Map address_spaces; /* by StrId, plus one: those that the data layout names */
    Map fragment_types; /* by symbol_key: those that a fragment defines */
    bool knows_fragment_types;
    IndexVector type_depths;
    TypeVector defined_structs, broken_structs;
    /* For parallel parsing. */
    IndexVector defined_comdats, defined_groups;
    uint32_t type_name_changes; /* how often the name of a type was first mentioned, or defined */
    bool has_duplicate_globals; /* two share a name, as after uses with two types */
    uint32_t pending_nodes;
    ValueVector node_arguments; /* the nodes that are passed to calls */
    Value one;                  /* i32 1 */
    VECTOR(BlockReference) block_references;
    AttrSetId single_attrs[ATTR_WORD_COUNT]; /* the set that holds just that attribute */
    RecentKind recent_kinds[RECENT_KINDS];
    TypeId recent_function_types[RECENT_FUNCTION_TYPES]; /* see build_function_type */
    /* Diagnostics about a struct that had no body yet. They are moot if a type is undefined. */
    Diagnostics about_opaque;
    uint32_t late_header_lines; /* after a definition, where older releases read them */
    bool past_header_lines, ignores_own_layout;
    StrId default_layout; /* see ParseOptions */
    SearchBudget budget;
    bool has_broken_summary;
    bool is_fragment;  /* see ParseOptions */
    bool is_verbatim;  /* see ParseOptions */
    bool is_truncated; /* the file ends early, so that names are missing as a matter of course */
    bool is_abandoned; /* the file is no module at all */
} ModuleScope;

void scope_start(ModuleScope *scope, const Source *source, uint32_t errors_shown);
void scope_free(ModuleScope *scope);
/* The number up to which a table of numbered names in this source is an array. */
uint32_t dense_limit_for(const Source *source);

/* Holds the Value of the global with this name, or 0. The pointer holds until the next call. */
static inline uint32_t *scope_global_entry(ModuleScope *scope, Module *m, Symbol symbol) {
    if (symbol.numbered)
        return symbol_entry(&scope->numbered_globals, symbol);
    vector_extend(&m->global_by_name, symbol.id + 1);
    return &m->global_by_name.items[symbol.id].id;
}

#endif
