/* Builds the entries of a module summary. */
#ifndef PARSER_BUILDERS_METADATA_SUMMARY_H
#define PARSER_BUILDERS_METADATA_SUMMARY_H

#include "parser/state.h"

uint32_t push_summary_leaf(Parser *p, Token token);
uint32_t push_summary_list(Parser *p, Token open, uint32_t mark);
uint32_t build_summary_key(Parser *p, Token key, uint32_t item);
uint32_t build_summary_prefixed(Parser *p, Token prefix, Token reference);
void build_summary_entry(Parser *p, Token number, uint32_t item);

#endif
