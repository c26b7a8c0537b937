/* Gathers attributes into sets, lists and groups. */
#ifndef PARSER_BUILDERS_VALUES_ATTRIBUTES_H
#define PARSER_BUILDERS_VALUES_ATTRIBUTES_H

#include "parser/state.h"

void build_attribute(Parser *p, Token word);
void build_string_attribute(Parser *p, Token key, Token text);
void build_type_attribute(Parser *p, Token word, TypeAt type);
void build_group_reference(Parser *p, Token group);
void build_attribute_group(Parser *p, Token name);
void define_broken_group(Parser *p, Token name);
void push_attribute(Parser *p, Token word, Attr attr);
/* Each takes the attributes gathered so far. */
AttrSetId take_attributes(Parser *p, unsigned position);
/* With the statement's result and parameter attributes. */
AttrListId take_attribute_list(Parser *p, bool may_align);

#endif
