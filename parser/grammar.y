/* The grammar of LLVM IR: LALR(1), with no conflict and no precedence.
 *
 * There is no syntax tree. Each action is one call to a builder (builders/), which appends to the
 * module. Where the language fixes the order of optional clauses, the grammar takes any order and
 * the builder says which one is out of place. There is no `error` token either: after a syntax
 * error, recovery.c finds the next statement and runs the parser again from there. */
%require "3.8"
%expect 0
%define api.pure full
%define api.prefix {grammar_}
%define api.token.raw
%define api.token.prefix {GRAMMAR_}
%define parse.error custom
%param {Parser *p}

%code requires {
#include "parser/state.h"
}

%code {
#include "parser/builders/builders.h"
#include "parser/reader.h"
#include "parser/fast_path/fast_path.h"

/* No bracket takes more than a few stack entries, so the lexer's limit is met first. */
#define YYMAXDEPTH (16 * NESTING_LIMIT)
#pragma GCC diagnostic ignored "-Wunused-but-set-variable" /* Bison's count of errors */
#define YYMALLOC(size) memory_allocate(size, 1)
#define grammar_lex(value, p) parser_next_token(p, &(value)->token)
/* Puts back any lookahead token, and lets the fast path parse what it can. A change to the action of
 * a common instruction, node or header needs the same change in fast_path/. */
#define FAST_PATH(parse) (p->next -= yychar != GRAMMAR_GRAMMAR_EMPTY, yyclearin, p->test_hooks ? fast_path_with_hooks(p, parse) : parse(p))
#define grammar_error(p, message) memory_exhausted()
_Static_assert((int)GRAMMAR_CLOSE_ANGLE == (int)TOKEN_CLOSE_ANGLE, "both number tokens alike");
}

%union {
    Token token; /* also a value that still lacks its type: a term */
    TypeAt type;
    Operand operand;
    Flags flags;
    NodeDraft draft;
    uint32_t number;
    uint32_t mark; /* where a list starts on its scratch stack */
}

%type <type> type value_type pointee compound_type call_type phi
%type <token> value constant expression address_space word flag predicate operation call_opcode
%type <token> flag_set flag_part field_value summary_key
%type <operand> typed aliasee metadata_argument metadata node inline_node
%type <flags> flags wider_flags
%type <draft> node_body fields
%type <number> convention optional_convention asm_flags
%type <mark> type_list target_parameters operand_list operands indexed index_list
%type <mark> gep_operands cases bundle_operands bundle_operand_list metadata_list tuple_elements
%type <mark> expression_items token_list words named_nodes byte_ranges summary_items summary_item
%type <mark> summary_value layers

%%

module
    : AT_TOP_LEVEL entities
    | IN_BODY body_rest entities
    ;

entities
    : %empty
    | entities header_line
    | entities whole_entity                                 { FAST_PATH(try_parse_entities); }
    ;

whole_entity
    : entity                                                { finish_entity(p); }
    ;

header_line
    : "source_filename" "=" STRING                          { build_header_line(p, $1, $1, $3); }
    | "target" "triple" "=" STRING                          { build_header_line(p, $1, $2, $4); }
    | "target" "datalayout" "=" STRING                      { build_header_line(p, $1, $2, $4); }
    ;

entity
    : module_asm
    | LOCAL_DEFINITION "type" "opaque"                      { build_opaque_type(p, $1); }
    | LOCAL_DEFINITION "type" type                          { build_named_type(p, $1, $3); }
    | COMDAT_DEFINITION "comdat" word                       { build_comdat(p, $1, $3); }
    | global_value
    | "declare" attachments function_header                 { build_declaration(p, $1); }
    | function_opening body_rest
    | "attributes" GROUP "=" "{" group_attributes "}"       { build_attribute_group(p, $2); }
    | MD_NUMBER_DEFINITION node_body                        { build_numbered_node(p, $1, false, $2); }
    | MD_NUMBER_DEFINITION "distinct" node_body             { build_numbered_node(p, $1, true, $3); }
    | MD_NAME_DEFINITION TUPLE_OPEN "}"                     { build_named_metadata(p, $1, p->values.count); }
    | MD_NAME_DEFINITION TUPLE_OPEN named_nodes "}"         { build_named_metadata(p, $1, $3); }
    | "deplibs" "=" "[" "]"                                 { require_feature(p, FEATURE_DEPLIBS, $1.loc); }
    | "deplibs" "=" "[" strings "]"                         { require_feature(p, FEATURE_DEPLIBS, $1.loc); }
    | use_list_order
    | "uselistorder_bb" GLOBAL "," LOCAL "," "{" token_list "}"
                                                            { build_block_use_list_order(p, $1, $2, $4, $7); }
    | SUMMARY_DEFINITION summary_item                       { build_summary_entry(p, $1, $2); }
    ;

strings: STRING | strings "," STRING ;

module_asm
    : "module" "asm" STRING                                 { build_module_asm(p, $1, $3); }
    | "module" "asm" "(" asm_keys ")" STRING                { build_module_asm(p, $1, $6); }
    | module_asm STRING                                     { build_further_module_asm(p, $2); }
    ;

asm_keys
    : LABEL STRING                                          { build_module_asm_key(p, $1, $2); }
    | asm_keys "," LABEL STRING                             { build_module_asm_key(p, $3, $4); }
    ;

use_list_order
    : "uselistorder" typed "," "{" token_list "}"           { build_use_list_order(p, $1, $2, $5); }
    ;

token_list
    : INTEGER                                               { $$ = push_token(p, $1); }
    | token_list "," INTEGER                                { push_token(p, $3); }
    ;

/* The words that are looked up by their spelling, some of which have another role as well. */
word: WORD | "none" | BINARY_OP | FLAG ;

/* Types */

type
    : value_type
    | "void"                                                { $$ = build_simple_type($1); }
    | "metadata"                                            { $$ = build_simple_type($1); }
    ;

/* What an operand can have. `ret void` and `metadata !0` need the other two left out. */
value_type
    : TYPE                                                  { $$ = build_simple_type($1); }
    | "ptr"                                                 { $$ = build_simple_type($1); }
    | "ptr" address_space                                   { $$ = build_pointer_type(p, $1, $2); }
    | compound_type
    ;

pointee
    : TYPE                                                  { $$ = build_simple_type($1); }
    | "void"                                                { $$ = build_simple_type($1); }
    | compound_type
    ;

compound_type
    : SIZED_TYPE                                            { $$ = build_sized_type(p, $1); }
    | LOCAL                                                 { $$ = build_type_reference(p, $1); }
    | "[" INTEGER "x" type "]"                              { $$ = build_array_type(p, $1, $2, $4); }
    | "<" INTEGER "x" type ">"                              { $$ = build_vector_type(p, $1, $2, $4, false); }
    | "<" "vscale" "x" INTEGER "x" type ">"                 { $$ = build_vector_type(p, $1, $4, $6, true); }
    | "{" "}"                                               { $$ = build_struct_type(p, $1, p->types.count); }
    | "{" type_list "}"                                     { $$ = build_struct_type(p, $1, $2); }
    | "<" "{" "}" ">"                                       { $$ = build_struct_type(p, $1, p->types.count); }
    | "<" "{" type_list "}" ">"                             { $$ = build_struct_type(p, $1, $3); }
    | type "(" ")"                                          { $$ = build_function_type(p, $1, p->types.count, false); }
    | type "(" "..." ")"                                    { $$ = build_function_type(p, $1, p->types.count, true); }
    | type "(" type_list ")"                                { $$ = build_function_type(p, $1, $3, false); }
    | type "(" type_list "," "..." ")"                      { $$ = build_function_type(p, $1, $3, true); }
    | "target" "(" STRING target_parameters ")"             { $$ = build_target_type(p, $1, $3, $4); }
    | pointee "*"                                           { $$ = build_typed_pointer(p, $1, NO_TOKEN); }
    | pointee address_space "*"                             { $$ = build_typed_pointer(p, $1, $2); }
    ;

type_list
    : type                                                  { $$ = push_type(p, $1); }
    | type_list "," type                                    { push_type(p, $3); }
    ;

target_parameters
    : %empty                                                { $$ = p->types.count; }
    | target_parameters "," type                            { push_type(p, $3); }
    | target_parameters "," INTEGER                         { push_target_integer(p, $3); }
    ;

/* The keyword, with the number of the address space as its own. */
address_space
    : "addrspace" "(" INTEGER ")"                           { $$ = build_address_space(p, $1, $3); }
    | "addrspace" "(" STRING ")"                            { $$ = build_address_space(p, $1, $3); }
    ;

/* Values */

typed
    : value_type LOCAL                                      { $$ = build_local(p, $1, &$2); }
    | value_type constant                                   { $$ = build_operand(p, $1, $2); }
    ;

value: LOCAL | constant ;

constant
    : INTEGER | FLOAT | GLOBAL | "true" | "false" | "null" | "none" | "undef" | "poison"
    | "zeroinitializer" | "unknown_provenance"
    | "c" STRING                                            { $$ = build_string_term(p, $1, $2); }
    | "[" operands "]"                                      { $$ = build_list_term(p, TERM_ARRAY, $1, $2); }
    | "<" operand_list ">"                                  { $$ = build_list_term(p, TERM_VECTOR, $1, $2); }
    | "{" operands "}"                                      { $$ = build_list_term(p, TERM_STRUCT, $1, $2); }
    | "<" "{" "}" ">"                                       { $$ = build_list_term(p, TERM_PACKED, $1, p->operands.count); }
    | "<" "{" operand_list "}" ">"                          { $$ = build_list_term(p, TERM_PACKED, $1, $3); }
    | "splat" "(" typed ")"                                 { $$ = build_splat_term(p, $1, $3); }
    | "blockaddress" "(" GLOBAL "," LOCAL ")"               { $$ = build_function_term(p, $1, $3, $5); }
    | "dso_local_equivalent" GLOBAL                         { $$ = build_function_term(p, $1, $2, NO_TOKEN); }
    | "no_cfi" GLOBAL                                       { $$ = build_function_term(p, $1, $2, NO_TOKEN); }
    | "ptrauth" "(" operand_list ")"                        { $$ = build_ptrauth(p, $1, $3); }
    | "asm" asm_flags STRING "," STRING                     { $$ = build_asm_term(p, $1, $2, $3, $5); }
    | expression
    ;

asm_flags
    : %empty                                                { $$ = 0; }
    | asm_flags "sideeffect"                                { $$ = build_asm_flag(p, $1, $2, ASM_SIDEEFFECT); }
    | asm_flags "alignstack"                                { $$ = build_asm_flag(p, $1, $2, ASM_ALIGNSTACK); }
    | asm_flags "inteldialect"                              { $$ = build_asm_flag(p, $1, $2, ASM_INTELDIALECT); }
    | asm_flags "unwind"                                    { $$ = build_asm_flag(p, $1, $2, ASM_UNWIND); }
    ;

expression
    : CAST_OP "(" typed "to" type ")"                       { $$ = build_cast_expression(p, $1, $3, $5); }
    | UNARY_OP "(" operand_list ")"                         { $$ = build_expression(p, $1, NO_FLAGS, NO_TOKEN, $3); }
    | BINARY_OP flags "(" operand_list ")"                  { $$ = build_expression(p, $1, $2, NO_TOKEN, $4); }
    | COMPARE_OP predicate "(" operand_list ")"             { $$ = build_expression(p, $1, NO_FLAGS, $2, $4); }
    | LIST_OP "(" operand_list ")"                          { $$ = build_expression(p, $1, NO_FLAGS, NO_TOKEN, $3); }
    | "extractvalue" "(" indexed ")"                        { $$ = build_expression(p, $1, NO_FLAGS, NO_TOKEN, $3); }
    | "insertvalue" "(" indexed ")"                         { $$ = build_expression(p, $1, NO_FLAGS, NO_TOKEN, $3); }
    | "getelementptr" flags "(" type "," gep_operands ")"   { $$ = build_gep_expression(p, $1, $2, NO_TOKEN, NO_TOKEN, $4, $6); }
    | "getelementptr" flags "inrange" "(" INTEGER "," INTEGER ")" "(" type "," gep_operands ")"
                                                            { $$ = build_gep_expression(p, $1, $2, $5, $7, $10, $12); }
    ;

gep_operands
    : typed                                                 { $$ = push_operand(p, $1); }
    | gep_operands "," typed                                { push_operand(p, $3); }
    | gep_operands "," "inrange" typed                      { push_inrange_operand(p, $3, $4); }
    ;

operands
    : %empty                                                { $$ = p->operands.count; }
    | operand_list
    ;

operand_list
    : typed                                                 { $$ = push_operand(p, $1); }
    | operand_list "," typed                                { push_operand(p, $3); }
    ;

/* One or two operands, then plain indices. */
indexed
    : operand_list "," index_list
    ;

index_list
    : INTEGER                                               { $$ = push_index(p, $1); }
    | index_list "," INTEGER                                { push_index(p, $3); }
    ;

flags
    : %empty                                                { $$ = NO_FLAGS; }
    | flags FLAG                                            { $$ = build_flag(p, $1, $2); }
    ;

/* For the opcodes with flags that are a linkage or an attribute elsewhere. */
wider_flags
    : %empty                                                { $$ = NO_FLAGS; }
    | wider_flags flag                                      { $$ = build_flag(p, $1, $2); }
    ;

flag: FLAG | "weak" | "inalloca" | "swifterror" ;
predicate: WORD | "true" | "false" ;

/* Attributes. They gather in the parser until the rule that they belong to takes them. */

attributes: %empty | attribute_list ;
attribute_list: attribute | attribute_list attribute ;

attribute
    : common_attribute
    | "align" INTEGER                                       { build_number_attribute(p, $1, push_token(p, $2)); }
    | "align" "(" INTEGER ")"                               { build_parenthesized_align(p, $1, $3); }
    | "alignstack" "(" INTEGER ")"                          { build_number_attribute(p, $1, push_token(p, $3)); }
    | GROUP                                                 { build_group_reference(p, $1); }
    ;

group_attributes
    : %empty
    | group_attributes common_attribute
    | group_attributes "align" "=" INTEGER                  { build_group_alignment(p, $2, $4); }
    | group_attributes "alignstack" "=" INTEGER             { build_group_alignment(p, $2, $4); }
    ;

common_attribute
    : ATTRIBUTE                                             { build_attribute(p, $1); }
    | "swifterror"                                          { build_attribute(p, $1); }
    | "sanitize_memtag"                                     { build_attribute(p, $1); }
    | "uwtable"                                             { build_attribute(p, $1); }
    | "dead_on_return"                                      { build_attribute(p, $1); }
    | STRING                                                { build_string_attribute(p, $1, NO_TOKEN); }
    | STRING "=" STRING                                     { build_string_attribute(p, $1, $3); }
    | TYPE_ATTRIBUTE "(" type ")"                           { build_type_attribute(p, $1, $3); }
    | TYPE_ATTRIBUTE                                        { build_bare_type_attribute(p, $1); }
    | "inalloca"                                            { build_bare_type_attribute(p, $1); }
    | "inalloca" "(" type ")"                               { build_type_attribute(p, $1, $3); }
    | NUMBER_ATTRIBUTE "(" token_list ")"                   { build_number_attribute(p, $1, $3); }
    | "dead_on_return" "(" token_list ")"                   { build_number_attribute(p, $1, $3); }
    | "nofpclass" "(" INTEGER ")"                           { build_number_attribute(p, $1, push_token(p, $3)); }
    | "nofpclass" "(" words ")"                             { build_word_attribute(p, $1, $3); }
    | "uwtable" "(" word ")"                                { build_word_attribute(p, $1, push_token(p, $3)); }
    | "allockind" "(" STRING ")"                            { build_allockind(p, $1, $3); }
    | "range" "(" type INTEGER "," INTEGER ")"              { build_range(p, $1, $3, $4, $6); }
    | initializes_opening byte_ranges ")"                   { build_initializes(p, $2); }
    | memory_opening settings ")"                           { build_memory(p); }
    | captures_opening settings ")"                         { build_captures(p); }
    | denormal_opening denormal_settings ")"                { build_denormal_fpenv(p); }
    ;

words
    : word                                                  { $$ = push_token(p, $1); }
    | words word                                            { push_token(p, $2); }
    ;

initializes_opening: "initializes" "("                      { open_attribute(p, $1, RULE_MEM_INITIALIZES_RANGE); } ;
memory_opening: "memory" "("                                { open_attribute(p, $1, RULE_MEM_SYNTAX); } ;
captures_opening: "captures" "("                            { open_attribute(p, $1, RULE_MEM_CAPTURES_SYNTAX); } ;
denormal_opening: "denormal_fpenv" "("                      { open_attribute(p, $1, RULE_SYNTAX); } ;

byte_ranges
    : "(" INTEGER "," INTEGER ")"                           { $$ = push_token_pair(p, $2, $4); }
    | byte_ranges "," "(" INTEGER "," INTEGER ")"           { push_token_pair(p, $4, $6); }
    ;

settings: setting | settings "," setting ;

/* Each is pushed as its key, or no token, and its word. */
setting
    : word                                                  { push_token_pair(p, NO_TOKEN, $1); }
    | LABEL word                                            { push_token_pair(p, $1, $2); }
    | word ":" word                                         { push_token_pair(p, $1, $3); }
    | "ret" ":" word                                        { push_token_pair(p, $1, $3); }
    | TYPE ":" word                                         { push_token_pair(p, $1, $3); }
    ;

denormal_settings
    : denormal_setting
    | denormal_setting ","                                  { build_denormal_comma(p, $2); }
    | denormal_setting "," denormal_settings
    ;

denormal_setting
    : setting
    | setting "|" word                                      { push_token_pair(p, $2, $3); }
    ;

/* Globals. Their clauses gather in the parser's record for the global being read. */

modifiers
    : %empty                                                { FAST_PATH(try_parse_modifiers); }
    | modifiers modifier
    ;

modifier
    : LINKAGE                                               { build_modifier(p, $1); }
    | "weak"                                                { build_modifier(p, $1); }
    | "dso_local"                                           { build_modifier(p, $1); }
    | "dso_preemptable"                                     { build_modifier(p, $1); }
    | VISIBILITY                                            { build_modifier(p, $1); }
    | DLL_STORAGE                                           { build_modifier(p, $1); }
    ;

variable_modifiers
    : %empty
    | variable_modifiers modifier
    | variable_modifiers "thread_local"                     { build_thread_local(p, $2, NO_TOKEN); }
    | variable_modifiers "thread_local" "(" word ")"        { build_thread_local(p, $2, $4); }
    | variable_modifiers UNNAMED_ADDR                       { build_modifier(p, $2); }
    | variable_modifiers address_space                      { build_modifier(p, $2); }
    | variable_modifiers "externally_initialized"           { build_modifier(p, $2); }
    ;

global_value
    : GLOBAL_DEFINITION variable_modifiers variable properties attributes
                                                            { build_global(p, $1); }
    | GLOBAL_DEFINITION variable_modifiers indirect_symbol properties
                                                            { build_global(p, $1); }
    ;

variable
    : "global" type                                         { build_variable(p, $1, $2, NO_TOKEN); }
    | "global" type value                                   { build_variable(p, $1, $2, $3); }
    | "constant" type                                       { build_variable(p, $1, $2, NO_TOKEN); }
    | "constant" type value                                 { build_variable(p, $1, $2, $3); }
    ;

indirect_symbol
    : "alias" type "," aliasee                              { build_indirect_symbol(p, $1, $2, $4); }
    | "ifunc" type "," aliasee                              { build_indirect_symbol(p, $1, $2, $4); }
    ;

aliasee
    : typed
    | expression                                            { $$ = build_untyped_aliasee(p, $1); }
    ;

properties
    : %empty
    | properties "," placement
    | properties "," "code_model" STRING                    { build_property(p, $3, $4); }
    | properties "," "no_sanitize_address"                  { build_property(p, $3, NO_TOKEN); }
    | properties "," "no_sanitize_hwaddress"                { build_property(p, $3, NO_TOKEN); }
    | properties "," "sanitize_address_dyninit"             { build_property(p, $3, NO_TOKEN); }
    | properties "," "sanitize_memtag"                      { build_property(p, $3, NO_TOKEN); }
    | properties COMMA_ALIGN INTEGER                        { build_property(p, $2, $3); }
    | properties ATTACHMENT node                            { build_global_attachment(p, $2, $3); }
    ;

placement
    : "section" STRING                                      { build_property(p, $1, $2); }
    | "partition" STRING                                    { build_property(p, $1, $2); }
    | "comdat"                                              { build_property(p, $1, NO_TOKEN); }
    | "comdat" "(" COMDAT_NAME ")"                          { build_property(p, $1, $3); }
    ;

attachments
    : %empty
    | attachments MD_NAME node                              { build_global_attachment(p, $2, $3); }
    ;

function_opening
    : "define" function_header attachments "{"              { open_body(p, $1, $4); }
    ;

function_header
    : function_name parameters_opening parameters ")" function_clauses
    ;

parameters_opening: "("                                     { FAST_PATH(try_parse_parameters); } ;

function_name
    : modifiers optional_convention attributes type GLOBAL  { build_function_name(p, $2, $4, $5); }
    ;

optional_convention
    : %empty                                                { $$ = CC_C; }
    | convention
    ;

convention
    : CONVENTION                                            { $$ = build_convention(p, $1, NO_TOKEN); }
    | "cc" INTEGER                                          { $$ = build_convention(p, $1, $2); }
    | "riscv_vls_cc"                                        { $$ = build_convention(p, $1, NO_TOKEN); }
    | "riscv_vls_cc" "(" INTEGER ")"                        { $$ = build_convention(p, $1, $3); }
    ;

parameters
    : %empty
    | parameter_list
    | ellipsis
    | parameter_list "," ellipsis
    ;

ellipsis: "..."                                             { build_ellipsis(p, $1); } ;
parameter_list: parameter | parameter_list "," parameter ;

parameter
    : type attributes                                       { build_parameter(p, $1, NO_TOKEN); }
    | type attributes LOCAL                                 { build_parameter(p, $1, $3); }
    ;

function_clauses
    : %empty                                                { FAST_PATH(try_parse_clauses); }
    | function_clauses UNNAMED_ADDR                         { build_modifier(p, $2); }
    | function_clauses address_space                        { build_modifier(p, $2); }
    | function_clauses attribute                            { build_header_attribute(p); }
    | function_clauses placement
    | function_clauses "prefalign" "(" INTEGER ")"          { build_property(p, $2, $4); }
    | function_clauses "gc" STRING                          { build_property(p, $2, $3); }
    | function_clauses "prefix" typed                       { build_function_data(p, $2, $3); }
    | function_clauses "prologue" typed                     { build_function_data(p, $2, $3); }
    | function_clauses "personality" typed                  { build_function_data(p, $2, $3); }
    ;

/* Bodies: a flat run of statements. The builders open and close the blocks. */

body_rest
    : statements "}"                                        { close_body(p, $2.loc); }
    ;

statements
    : %empty                                                { FAST_PATH(try_parse_statements); }
    | statements statement                                  { FAST_PATH(try_parse_statements); }
    ;

statement
    : LABEL                                                 { build_label(p, $1); }
    | instruction                                           { finish_instruction(p, &no_token); }
    | LOCAL_DEFINITION instruction                          { finish_instruction(p, &$1); }
    | RECORD "(" metadata_list ")"                          { build_record(p, $1, $3); }
    | use_list_order
    ;

instruction
    : instruction ATTACHMENT MD_NUMBER                      { build_attachment(p, $2, build_node_reference(p, $3)); }
    | instruction ATTACHMENT inline_node                    { build_attachment(p, $2, $3); }

    | "ret" "void"                                          { build_plain(p, $1, NO_FLAGS, p->operands.count); }
    | "ret" typed                                           { build_plain(p, $1, NO_FLAGS, push_operand(p, $2)); }
    | "resume" typed                                        { build_plain(p, $1, NO_FLAGS, push_operand(p, $2)); }
    | "unreachable"                                         { build_plain(p, $1, NO_FLAGS, p->operands.count); }
    | "br" operand_list                                     { build_branch(p, $1, $2); }
    | "switch" typed "," typed "[" cases "]"                { build_switch(p, $1, $2, $4, $6); }
    | "indirectbr" typed "," "[" operands "]"               { build_indirectbr(p, $1, $2, $5); }

    | UNARY_OP flags typed                                  { build_plain(p, $1, $2, push_operand(p, $3)); }
    | BINARY_OP flags typed "," value                       { build_binary(p, $1, $2, $3, $5); }
    | COMPARE_OP flags predicate typed "," value            { build_compare(p, $1, $2, $3, $4, $6); }
    | CAST_OP flags typed "to" type                         { build_conversion(p, $1, $2, $3, $5); }
    | CAST_OP ATTRIBUTE typed "to" type                     { build_conversion(p, $1, build_attribute_flag(p, $1, $2), $3, $5); }
    | "va_arg" typed "," type                               { build_conversion(p, $1, NO_FLAGS, $2, $4); }
    | LIST_OP flags operand_list                            { build_plain(p, $1, $2, $3); }
    | "extractvalue" indexed                                { build_plain(p, $1, NO_FLAGS, $2); }
    | "insertvalue" indexed                                 { build_plain(p, $1, NO_FLAGS, $2); }
    | "bitextract" type "," typed "," typed                 { build_bitextract(p, $1, $2, $4, $6); }
    | "getelementptr" flags type "," operand_list           { build_getelementptr(p, $1, $2, $3, $5); }
    | "phi" flags value_type                                { build_phi(p, $1, $2, $3); }
    | phi
    | alloca                                                { finish_alloca(p); }
    | access                                                { finish_access(p); }

    | call_site                                             { finish_call_without_targets(p); }
    | call_site "to" typed "unwind" typed                   { build_invoke_targets(p, $2, $3, $5); }
    | call_site "to" typed "[" operands "]"                 { build_callbr_targets(p, $2, $3, $5); }

    | landingpad
    | PAD_OP "within" value "[" bundle_operands "]"         { build_pad(p, $1, $3, $5); }
    | "catchswitch" "within" value "[" operand_list "]" "unwind" "to" "caller"
                                                            { build_pad(p, $1, $3, $5); }
    | "catchswitch" "within" value "[" operand_list "]" "unwind" typed
                                                            { build_unwinding_pad(p, $1, $3, $5, $8); }
    | "catchret" "from" value "to" typed                    { build_pad(p, $1, $3, push_operand(p, $5)); }
    | "cleanupret" "from" value "unwind" "to" "caller"      { build_pad(p, $1, $3, p->operands.count); }
    | "cleanupret" "from" value "unwind" typed              { build_unwinding_pad(p, $1, $3, p->operands.count, $5); }
    ;

cases
    : %empty                                                { $$ = p->operands.count; }
    | cases typed "," typed                                 { push_case(p, $2, $4); }
    ;

phi
    : "phi" flags value_type "[" value "," value "]"        { $$ = build_incoming(p, build_phi(p, $1, $2, $3), $5, $7); }
    | phi "," "[" value "," value "]"                       { build_incoming(p, $1, $4, $6); }
    ;

landingpad
    : "landingpad" type                                     { build_landingpad(p, $1, $2); }
    | landingpad "cleanup"                                  { build_cleanup(p, $2); }
    | landingpad "catch" typed                              { build_clause(p, $2, $3); }
    | landingpad "filter" typed                             { build_clause(p, $2, $3); }
    ;

alloca
    : "alloca" wider_flags type                             { build_alloca(p, $1, $2, $3); }
    | alloca "," typed                                      { build_alloca_count(p, $3); }
    | alloca COMMA_ALIGN INTEGER                            { build_access_align(p, $2, $3); }
    | alloca "," address_space                              { build_alloca_space(p, $3); }
    ;

access
    : "load" flags type "," typed                           { build_load(p, $1, $2, $3, $5); }
    | "store" flags typed "," typed                         { build_store(p, $1, $2, $3, $5); }
    | "cmpxchg" wider_flags typed "," typed "," typed       { build_cmpxchg(p, $1, $2, $3, $5, $7); }
    | "atomicrmw" flags operation typed "," typed           { build_atomicrmw(p, $1, $2, $3, $4, $6); }
    | "fence"                                               { build_plain(p, $1, NO_FLAGS, p->operands.count); }
    | access "syncscope" "(" STRING ")"                     { build_sync_scope(p, $2, $4); }
    | access ORDERING                                       { build_ordering(p, $2); }
    | access "," "ptr_provenance" typed                     { build_provenance(p, $3, $4); }
    | access COMMA_ALIGN INTEGER                            { build_access_align(p, $2, $3); }
    ;

operation: WORD | BINARY_OP ;

call_site
    : call_type value "(" arguments ")" attributes bundles  { build_call(p, $1, $2); }
    ;

call_type
    : call_opcode flags optional_convention attributes type { $$ = open_call(p, $1, $2, $3, NO_TOKEN, $5); }
    | call_opcode flags optional_convention attributes address_space type
                                                            { $$ = open_call(p, $1, $2, $3, $5, $6); }
    ;

/* Its value is its first word. */
call_opcode: "call" | "invoke" | "callbr" | "tail" "call" | "musttail" "call" | "notail" "call" ;

arguments
    : %empty
    | argument_list
    | ellipsis
    | argument_list "," ellipsis
    ;

argument_list: argument | argument_list "," argument ;

argument
    : typed                                                 { build_argument(p, $1); }
    | value_type attribute_list value                       { build_argument(p, build_operand(p, $1, $3)); }
    | metadata_argument                                     { build_argument(p, $1); }
    ;

metadata_argument: "metadata" metadata                      { $$ = build_metadata_argument(p, $1, $2); } ;

bundles: %empty | "[" bundle_list "]" ;
bundle_list: bundle | bundle_list "," bundle ;
bundle: STRING "(" bundle_operands ")"                      { build_bundle(p, $1, $3); } ;

bundle_operands
    : %empty                                                { $$ = p->operands.count; }
    | bundle_operand_list
    ;

bundle_operand_list
    : typed                                                 { $$ = push_operand(p, $1); }
    | metadata_argument                                     { $$ = push_operand(p, $1); }
    | bundle_operand_list "," typed                         { push_operand(p, $3); }
    | bundle_operand_list "," metadata_argument             { push_operand(p, $3); }
    ;

/* Metadata */

metadata
    : MD_NUMBER                                             { $$ = build_node_reference(p, $1); }
    | MD_STRING                                             { $$ = build_metadata_string(p, $1); }
    | inline_node
    | ARG_LIST_OPEN operands ")"                            { $$ = build_arg_list(p, $1, $2); }
    | typed
    ;

metadata_list
    : metadata                                              { $$ = push_operand(p, $1); }
    | metadata_list "," metadata                            { push_operand(p, $3); }
    ;

node
    : MD_NUMBER                                             { $$ = build_node_reference(p, $1); }
    | inline_node
    ;

inline_node: node_body                                      { $$ = build_inline_node(p, $1); } ;

node_body
    : TUPLE_OPEN "}"                                        { $$ = build_list_node(MD_TUPLE, $1, p->values.count); }
    | TUPLE_OPEN tuple_elements "}"                         { $$ = build_list_node(MD_TUPLE, $1, $2); }
    | EXPRESSION_OPEN ")"                                   { $$ = build_list_node(MD_EXPRESSION, $1, p->values.count); }
    | EXPRESSION_OPEN expression_items ")"                  { $$ = build_list_node(MD_EXPRESSION, $1, $2); }
    | LAYER_LIST_OPEN ")"                                   { $$ = build_list_node(MD_LAYER_LIST, $1, p->values.count); }
    | LAYER_LIST_OPEN layers ")"                            { $$ = build_list_node(MD_LAYER_LIST, $1, $2); }
    | fields ")"                                            { $$ = finish_fields(p, $1); }
    ;

tuple_elements
    : metadata                                              { $$ = push_element(p, $1); }
    | "null"                                                { $$ = push_value(p, NO_VALUE); }
    | tuple_elements "," metadata                           { push_element(p, $3); }
    | tuple_elements "," "null"                             { push_value(p, NO_VALUE); }
    ;

layers
    : metadata                                              { $$ = push_element(p, $1); }
    | layers "," metadata                                   { push_element(p, $3); }
    ;

expression_items
    : WORD                                                  { $$ = push_expression_item(p, $1); }
    | INTEGER                                               { $$ = push_expression_item(p, $1); }
    | expression_items "," WORD                             { push_expression_item(p, $3); }
    | expression_items "," INTEGER                          { push_expression_item(p, $3); }
    ;

named_nodes
    : node                                                  { $$ = push_named_node(p, $1); }
    | named_nodes "," node                                  { push_named_node(p, $3); }
    ;

/* The three common kinds of value have rules of their own, which saves a step for each field. */
fields
    : NODE_OPEN                                             { $$ = open_fields(p, $1); }
    | fields FIELD INTEGER                                  { $$ = build_field(p, $1, &$2, &$3); }
    | fields FIELD MD_NUMBER                                { $$ = build_field(p, $1, &$2, &$3); }
    | fields FIELD STRING                                   { $$ = build_field(p, $1, &$2, &$3); }
    | fields FIELD field_value                              { $$ = build_field(p, $1, &$2, &$3); }
    ;

field_value
    : WORD | "null" | "true" | "false" | MD_STRING | flag_set
    | inline_node                                           { $$ = build_metadata_term(p, $1); }
    | typed                                                 { $$ = build_metadata_term(p, $1); }
    | ARG_LIST_OPEN operands ")"                            { $$ = build_metadata_term(p, build_arg_list(p, $1, $2)); }
    | "{" "}"                                               { $$ = build_operands_term($1); }
    | "{" tuple_elements "}"                                { $$ = build_operands_term($1); }
    ;

flag_set
    : flag_part "|" flag_part                               { $$ = build_flags_term(p, $1, $3); }
    | flag_set "|" flag_part                                { $$ = build_flags_term(p, $1, $3); }
    ;

flag_part: WORD | INTEGER ;

/* Summary entries: a tree that the verifier checks. */

summary_item
    : summary_value
    | summary_key summary_value                             { $$ = build_summary_key(p, $1, $2); }
    | WORD SUMMARY_NUMBER                                   { $$ = build_summary_prefixed(p, $1, $2); }
    ;

summary_key: LABEL | WORD ":" { $$ = $1; } ;

summary_value
    : WORD                                                  { $$ = push_summary_leaf(p, $1); }
    | INTEGER                                               { $$ = push_summary_leaf(p, $1); }
    | STRING                                                { $$ = push_summary_leaf(p, $1); }
    | SUMMARY_NUMBER                                        { $$ = push_summary_leaf(p, $1); }
    | "(" ")"                                               { $$ = push_summary_list(p, $1, p->summary.count); }
    | "(" summary_items ")"                                 { $$ = push_summary_list(p, $1, $2); }
    | "[" summary_items "]"                                 { $$ = push_summary_list(p, $1, $2); }
    ;

summary_items
    : summary_item
    | summary_items "," summary_item
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *p) {
    yysymbol_kind_t kinds[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    memset(p->expected, 0, sizeof p->expected);
    for (int i = 0; i < count; i++)
        p->expected[kinds[i]] = true;
    /* After a cast the only attribute is `nonnull`, which is a flag there. */
    p->expected[TOKEN_ATTRIBUTE] &= p->expected[TOKEN_TYPE_ATTRIBUTE];
    return 0;
}

bool grammar_run(Parser *p) {
    return grammar_parse(p) == 0;
}
