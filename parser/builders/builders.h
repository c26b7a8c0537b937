/* What the grammar's actions and the fast path call to build the module. Each section names the
 * file that defines its functions. */
#ifndef PARSER_BUILDERS_BUILDERS_H
#define PARSER_BUILDERS_BUILDERS_H

#include "parser/state.h"

/* values/types.c */
static inline TypeAt build_simple_type(Token token) {
    return (TypeAt){{token.row}, token.loc};
}

TypeAt build_sized_type(Parser *p, Token token);
TypeAt build_pointer_type(Parser *p, Token keyword, Token space);
TypeAt build_typed_pointer(Parser *p, TypeAt pointee, Token space);
TypeAt build_array_type(Parser *p, Token open, Token count, TypeAt element);
TypeAt build_vector_type(Parser *p, Token open, Token count, TypeAt element, bool scalable);
TypeAt build_struct_type(Parser *p, Token open, uint32_t mark);
TypeAt build_function_type(Parser *p, TypeAt result, uint32_t mark, bool vararg);
TypeAt build_target_type(Parser *p, Token keyword, Token name, uint32_t mark);
void push_target_integer(Parser *p, Token integer);
Token build_address_space(Parser *p, Token keyword, Token space);
TypeAt build_type_reference(Parser *p, Token name);
void build_named_type(Parser *p, Token name, TypeAt type);
void build_opaque_type(Parser *p, Token name);
void define_broken_type(Parser *p, Token name);

/* values/numbers.c */
Value build_integer(Parser *p, TypeId type, Token literal);
Value build_float(Parser *p, TypeId type, Token literal);

/* values/strings.c */
/* For a TERM_STRING. */
Value build_string(Parser *p, TypeAt type, Token term);

/* values/constants.c */
/* Gives a term its type. */
Operand build_operand(Parser *p, TypeAt type, Token term);
/* Fails the statement unless the operand is a constant. */
bool require_constant(Parser *p, Operand operand, const char *what);
Token typed_term(Value value, Token keyword);
Token build_string_term(Parser *p, Token keyword, Token string);
Token build_list_term(Parser *p, unsigned kind, Token open, uint32_t mark);
Token build_splat_term(Parser *p, Token keyword, Operand lane);
Token build_function_term(Parser *p, Token keyword, Token function, Token label);
Token build_asm_term(Parser *p, Token keyword, uint32_t flags, Token code, Token constraints);
uint32_t build_asm_flag(Parser *p, uint32_t flags, Token word, uint32_t flag);

/* values/operations.c */
Flags build_flag(Parser *p, Flags flags, Token word);
/* For `nonnull`, which the lexer takes for an attribute. */
Flags build_attribute_flag(Parser *p, Token opcode, Token attribute);
/* Reports the flags that `opcode` does not take, and returns the others as they are stored. */
uint32_t flags_for(Parser *p, Opcode opcode, Loc loc, Flags flags);
uint8_t predicate_for(Parser *p, Token opcode, Token predicate);
uint32_t push_index(Parser *p, Token index);

/* These two apply operation_result and gep_result to the operands from `mark` on. */
static inline TypeId result_of_operands(Parser *p, Token opcode, uint32_t mark) {
    return operation_result(VALIDATOR(p), opcode.row, opcode.loc, p->operands.items + mark,
                            p->operands.count - mark);
}

static inline TypeId result_of_gep(Parser *p, TypeAt element, uint32_t mark) {
    return gep_result(VALIDATOR(p), element, p->operands.items + mark, p->operands.count - mark);
}

/* values/expressions.c */
Token build_expression(Parser *p, Token opcode, Flags flags, Token predicate, uint32_t mark);
Token build_cast_expression(Parser *p, Token opcode, Operand source, TypeAt result);
Token build_gep_expression(Parser *p, Token opcode, Flags flags, Token low, Token high,
                           TypeAt element, uint32_t mark);
void push_inrange_operand(Parser *p, Token keyword, Operand index);
Token build_ptrauth(Parser *p, Token keyword, uint32_t mark);

/* values/attributes.c */
void build_attribute(Parser *p, Token word);
void build_string_attribute(Parser *p, Token key, Token text);
void build_bare_type_attribute(Parser *p, Token word);
/* Gives the gathered attributes that lack their type what `pointer` points to. */
void fill_bare_attributes(Parser *p, TypeId pointer);
void build_parenthesized_align(Parser *p, Token word, Token number);
void build_type_attribute(Parser *p, Token word, TypeAt type);
void build_group_reference(Parser *p, Token group);
void build_attribute_group(Parser *p, Token name);
void define_broken_group(Parser *p, Token name);
void push_attribute(Parser *p, Token word, Attr attr);
/* Each takes the attributes gathered so far. */
AttrSetId take_attributes(Parser *p, unsigned position);
/* With the statement's result and parameter attributes. */
AttrListId take_attribute_list(Parser *p, bool may_align);

/* values/attribute_arguments.c */
void build_number_attribute(Parser *p, Token word, uint32_t mark);
void build_group_alignment(Parser *p, Token word, Token number);
void build_word_attribute(Parser *p, Token word, uint32_t mark);
void build_allockind(Parser *p, Token word, Token kinds);
void build_range(Parser *p, Token word, TypeAt type, Token low, Token high);
void open_attribute(Parser *p, Token word, Rule syntax_rule);
void build_initializes(Parser *p, uint32_t mark);
void build_memory(Parser *p);
void build_captures(Parser *p);
void build_denormal_comma(Parser *p, Token comma);
void build_denormal_fpenv(Parser *p);

/* globals/module.c */
void finish_entity(Parser *p);
/* `loc` is where errors in the text are reported. */
void set_data_layout(Parser *p, StrId text, Loc loc);
void build_header_line(Parser *p, Token first, Token which, Token string);
void build_module_asm(Parser *p, Token keyword, Token line);
void build_further_module_asm(Parser *p, Token line);
void build_module_asm_key(Parser *p, Token key, Token value);
void build_use_list_order(Parser *p, Token keyword, Operand value, uint32_t mark);
void build_block_use_list_order(Parser *p, Token keyword, Token function, Token label,
                                uint32_t mark);

/* globals/global_names.c */
/* The global that a use with this type names, defined or not. */
/* For a use that does not say which type the global has. */
Value untyped_global_reference(Parser *p, Token name);
Value global_reference(Parser *p, TypeId type, Token name);
/* Enters `record` under `name`, as broken if the statement has failed. */
Value global_define(Parser *p, Token name, Global record);
void define_broken_global(Parser *p, Token name, Loc statement);
/* The slot that a name has, or none. */
Value global_named(Parser *p, Name name);
/* Once for each global. */
void report_global_mismatch(Parser *p, Value global, TypeId used_as, Loc loc);
ComdatId comdat_reference(Parser *p, StrId name, Loc loc);
void build_comdat(Parser *p, Token name, Token selection);

/* globals/globals.c */
void build_modifier(Parser *p, Token word);
void build_thread_local(Parser *p, Token keyword, Token model);
void build_variable(Parser *p, Token keyword, TypeAt type, Token initializer);
void build_indirect_symbol(Parser *p, Token keyword, TypeAt type, Operand target);
Operand build_untyped_aliasee(Parser *p, Token expression);
void build_property(Parser *p, Token keyword, Token argument);
void build_global_attachment(Parser *p, Token kind, Operand node);
void build_global(Parser *p, Token name);
uint32_t build_convention(Parser *p, Token word, Token number);
void build_function_name(Parser *p, uint32_t convention, TypeAt result, Token name);
void build_parameter(Parser *p, TypeAt type, Token name);
void build_ellipsis(Parser *p, Token ellipsis);
void build_header_attribute(Parser *p);
void build_function_data(Parser *p, Token keyword, Operand value);
void build_declaration(Parser *p, Token keyword);
Value define_function(Parser *p, Token keyword);

/* bodies/body.c */
void open_body(Parser *p, Token keyword, Token brace);
void close_body(Parser *p, Loc brace);
void build_label(Parser *p, Token label);
void finish_instruction(Parser *p, const Token *name);
void build_attachment(Parser *p, Token kind, Operand node);
void build_record(Parser *p, Token opcode, uint32_t mark);
/* Adds a placeholder for a statement that has a syntax error. */
void build_broken_statement(Parser *p, Token name, Loc loc, BlockProgress state_after);
void build_broken_label(Parser *p, Token word);
/* Reports a last block without terminator, and takes no further one. */
void end_blocks(Parser *p, Loc loc);

/* bodies/locals.c */
/* Starts a function's names afresh. */
void locals_open(Parser *p);
void locals_forget(Parser *p);
/* Gives `value` its name, or the next number if `name` is absent, and returns that. After an error
 * the statement has failed, and the name refers to `value` all the same. */
Name local_define_any(Parser *p, Token name, Value value);

/* The same. The commonest case is handled here: the name is the next number. */
static inline Name local_define(Parser *p, const Token *name, Value value) {
    IndexVector *numbered = &p->body.locals.dense[true];
    if (!(name->form & FORM_NUMBERED) || name->number != p->body.next_number ||
        name->number >= numbered->count)
        return local_define_any(p, *name, value);
    numbered->items[p->body.next_number++] = value.id;
    return name_from_number(name->number);
}

/* Resolves the uses that came before their definitions. */
void locals_close(Parser *p);

/* What the name refers to in this function, or none. */
static inline Value local_find(Parser *p, Symbol symbol) {
    Value value = {*symbol_entry(&p->body.locals, symbol)};
    return value_index(value) >= p->body.first[value_kind(value)] ? value : NO_VALUE;
}

Value any_local(Parser *p, TypeId type, const Token *name);

/* The commonest case is handled here: the numbered result of an instruction above. */
ALWAYS_INLINE Operand build_local(Parser *p, TypeAt type, const Token *name) {
    const IndexVector *numbered = &p->body.locals.dense[true];
    if (name->form & FORM_NUMBERED && name->number < numbered->count && type.id.id > TYPE_LABEL) {
        Value value = {numbered->items[name->number]};
        const Inst *inst = value_inst(p->m, value);
        if (inst && value_index(value) >= p->body.first[VALUE_INST] && inst->type.id == type.id.id)
            return (Operand){.value = value, .type = type.id, .loc = type.loc};
    }
    return (Operand){.value = any_local(p, type.id, name), .type = type.id, .loc = type.loc};
}

/* bodies/instructions.c */
/* Starts p->inst. */
void open_instruction(Parser *p, Token opcode, Flags flags, TypeId type);

static inline void add_operand(Parser *p, Operand operand) {
    module_append_operand(p->m, operand.value, operand.loc);
}

void add_operands(Parser *p, uint32_t mark);
void add_successor(Parser *p, Operand block);
void build_plain(Parser *p, Token opcode, Flags flags, uint32_t mark);
void build_binary(Parser *p, Token opcode, Flags flags, Operand left, Token right);
void build_compare(Parser *p, Token opcode, Flags flags, Token predicate, Operand left,
                   Token right);
void build_conversion(Parser *p, Token opcode, Flags flags, Operand source, TypeAt result);
void build_bitextract(Parser *p, Token opcode, TypeAt result, Operand source, Operand offset);
void build_getelementptr(Parser *p, Token opcode, Flags flags, TypeAt element, uint32_t mark);
TypeAt build_phi(Parser *p, Token opcode, Flags flags, TypeAt type);
TypeAt build_incoming(Parser *p, TypeAt type, Token value, Token block);
void build_branch(Parser *p, Token opcode, uint32_t mark);
void push_case(Parser *p, Operand value, Operand target);
void build_switch(Parser *p, Token opcode, Operand value, Operand fallback, uint32_t mark);
void build_indirectbr(Parser *p, Token opcode, Operand address, uint32_t mark);
/* Fails the statement unless the call that `to` continues has this opcode. */
void require_call_opcode(Parser *p, Token to, Opcode opcode);
void build_callbr_targets(Parser *p, Token to, Operand fallthrough, uint32_t mark);
void build_landingpad(Parser *p, Token opcode, TypeAt type);
void build_cleanup(Parser *p, Token keyword);
void build_clause(Parser *p, Token keyword, Operand clause);
void build_pad(Parser *p, Token opcode, Token parent, uint32_t mark);
void build_unwinding_pad(Parser *p, Token opcode, Token parent, uint32_t mark, Operand target);

/* bodies/accesses.c */
void build_alloca(Parser *p, Token opcode, Flags flags, TypeAt type);
void build_alloca_count(Parser *p, Operand count);
void build_alloca_space(Parser *p, Token space);
void finish_alloca(Parser *p);
void build_load(Parser *p, Token opcode, Flags flags, TypeAt type, Operand address);
void build_store(Parser *p, Token opcode, Flags flags, Operand value, Operand address);
void build_cmpxchg(Parser *p, Token opcode, Flags flags, Operand address, Operand expected,
                   Operand replacement);
void build_atomicrmw(Parser *p, Token opcode, Flags flags, Token operation, Operand address,
                     Operand value);
void build_sync_scope(Parser *p, Token keyword, Token scope);
void build_ordering(Parser *p, Token ordering);
void build_provenance(Parser *p, Token keyword, Operand provenance);
void build_access_align(Parser *p, Token keyword, Token bytes);
void finish_access(Parser *p);

/* bodies/calls.c */
TypeAt open_call(Parser *p, Token opcode, Flags flags, uint32_t convention, Token space,
                 TypeAt type);
void build_argument(Parser *p, Operand argument);
void build_bundle(Parser *p, Token tag, uint32_t mark);
void build_call(Parser *p, TypeAt type, Token callee);
void build_invoke_targets(Parser *p, Token to, Operand normal, Operand unwind);
void finish_call_without_targets(Parser *p);

/* metadata/metadata.c */
Value node_slot_create(Parser *p, uint32_t number, Loc loc);

/* The slot of `!number`, which is reserved at its first mention. */
static inline Value node_slot(Parser *p, uint32_t number, Loc loc) {
    const IndexVector *known = &p->scope.nodes.dense[true];
    return number < known->count && known->items[number] ? (Value){known->items[number]}
                                                         : node_slot_create(p, number, loc);
}

static inline Operand build_node_reference(Parser *p, Token number) {
    return (Operand){.value = node_slot(p, (uint32_t)number.number, number.loc),
                     .type = TYPE_OF(TYPE_METADATA),
                     .loc = number.loc};
}

Operand build_metadata_string(Parser *p, Token string);
Operand build_metadata_argument(Parser *p, Token keyword, Operand metadata);
Operand build_arg_list(Parser *p, Token open, uint32_t mark);
/* The operand as part of a node, which no local can be. */
Value node_element(Parser *p, Operand element);
uint32_t push_element(Parser *p, Operand element);
uint32_t push_expression_item(Parser *p, Token item);
uint32_t push_named_node(Parser *p, Operand node);

static inline NodeDraft build_list_node(NodeKind kind, Token open, uint32_t mark) {
    return (NodeDraft){.kind = (uint8_t)kind, .mark = mark, .loc = open.loc};
}

Operand build_inline_node(Parser *p, NodeDraft draft);
void build_numbered_node(Parser *p, Token number, bool distinct, NodeDraft draft);
void define_broken_node(Parser *p, Token number, Loc statement);
void build_named_metadata(Parser *p, Token name, uint32_t mark);
void push_attachment(Parser *p, Token kind, Operand node);
/* Moves them to the module, in order. */
Span take_attachments(Parser *p, bool keep_repeats);

/* metadata/fields.c */
NodeDraft open_fields(Parser *p, Token open);
NodeDraft build_any_field(Parser *p, NodeDraft draft, const Token *name, const Token *term);

#define NO_FIELD_INDEX UINT32_MAX

static inline uint32_t field_index(const Parser *p, NodeDraft draft, const Token *name) {
    return name->row == NO_ROW ? NO_FIELD_INDEX
                               : p->keywords->field_places[draft.kind][name->row] - 1U;
}

/* The commonest cases are handled here: a reference or a small number that the field takes as it
 * is. */
ALWAYS_INLINE NodeDraft build_field(Parser *p, NodeDraft draft, const Token *name,
                                    const Token *term) {
    uint32_t index = field_index(p, draft, name);
    if (index == NO_FIELD_INDEX || draft.seen >> index & 1)
        return build_any_field(p, draft, name, term);
    const FieldInfo *field = &node_table[draft.kind].fields[index];
    if (!releases_include(field->releases, p->m->release))
        return build_any_field(p, draft, name, term);
    Value value;
    if (term->kind == TOKEN_MD_NUMBER &&
        (field->kind == FIELD_NODE || field->kind == FIELD_NONNULL))
        value = node_slot(p, (uint32_t)term->number, term->loc);
    else if (term->kind == TOKEN_INTEGER && field->kind >= FIELD_U3 && field->kind <= FIELD_U64 &&
             !term->form && term->number < VECTOR_LIMIT &&
             term->number <= field_rules[field->kind].most)
        value = term->number ? value_make(VALUE_NUMBER, (uint32_t)term->number) : NO_VALUE;
    else
        return build_any_field(p, draft, name, term);
    p->values.items[draft.mark + index] = value;
    draft.seen |= 1U << index;
    return draft;
}

NodeDraft finish_fields(Parser *p, NodeDraft draft);
Token build_metadata_term(Parser *p, Operand metadata);
Token build_flags_term(Parser *p, Token left, Token right);

static inline Token build_operands_term(Token open) {
    return (Token){.kind = TERM_OPERANDS, .loc = open.loc};
}

/* metadata/summary.c */
uint32_t push_summary_leaf(Parser *p, Token token);
uint32_t push_summary_list(Parser *p, Token open, uint32_t mark);
uint32_t build_summary_key(Parser *p, Token key, uint32_t item);
uint32_t build_summary_prefixed(Parser *p, Token prefix, Token reference);
void build_summary_entry(Parser *p, Token number, uint32_t item);

/* Moves the operands from `mark` on to Parser.values, and returns where they start. */
uint32_t take_values(Parser *p, uint32_t mark);

#endif
