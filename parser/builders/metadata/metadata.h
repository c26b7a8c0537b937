/* Builds references to metadata, tuples, named metadata and attachments. */
#ifndef PARSER_BUILDERS_METADATA_METADATA_H
#define PARSER_BUILDERS_METADATA_METADATA_H

#include "parser/state.h"

/* The slot of `!number`, which is reserved at its first mention. */
Value node_slot(Parser *p, uint32_t number, Loc loc);
Operand build_node_reference(Parser *p, Token number);
Operand build_metadata_string(Parser *p, Token string);
Operand build_metadata_argument(Parser *p, Token keyword, Operand metadata);
Operand build_arg_list(Parser *p, Token open, uint32_t mark);
/* The operand as part of a node, which no local can be. */
Value node_element(Parser *p, Operand element);
uint32_t push_element(Parser *p, Operand element);
uint32_t push_expression_item(Parser *p, Token item);
uint32_t push_named_node(Parser *p, Operand node);

static inline Draft build_list_node(NodeKind kind, Token open, uint32_t mark) {
    return (Draft){.kind = (uint8_t)kind, .mark = mark, .loc = open.loc};
}

Operand build_inline_node(Parser *p, Draft draft);
void build_numbered_node(Parser *p, Token number, bool distinct, Draft draft);
void define_broken_node(Parser *p, Token number, Loc statement);
void build_named_metadata(Parser *p, Token name, uint32_t mark);
void push_attachment(Parser *p, Token kind, Operand node);
/* Moves them to the module, in order. */
Span take_attachments(Parser *p, bool keep_repeats);

#endif
