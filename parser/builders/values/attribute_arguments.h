/* Builds the attributes that take arguments. */
#ifndef PARSER_BUILDERS_VALUES_ATTRIBUTE_ARGUMENTS_H
#define PARSER_BUILDERS_VALUES_ATTRIBUTE_ARGUMENTS_H

#include "parser/state.h"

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

#endif
