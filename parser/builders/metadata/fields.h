/* Builds the fields of specialised metadata nodes. */
#ifndef PARSER_BUILDERS_METADATA_FIELDS_H
#define PARSER_BUILDERS_METADATA_FIELDS_H

#include "parser/state.h"

Draft open_fields(Parser *p, Token open);
Draft build_field(Parser *p, Draft draft, Token name, Token term);
Draft finish_fields(Parser *p, Draft draft);
Token build_metadata_term(Parser *p, Operand metadata);
Token build_flags_term(Parser *p, Token left, Token right);

static inline Token build_operands_term(Token open) {
    return (Token){.kind = TERM_OPERANDS, .loc = open.loc};
}

#endif
