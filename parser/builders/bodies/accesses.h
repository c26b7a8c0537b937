/* Builds alloca, load, store and the atomic instructions. */
#ifndef PARSER_BUILDERS_BODIES_ACCESSES_H
#define PARSER_BUILDERS_BODIES_ACCESSES_H

#include "parser/state.h"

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

#endif
