/* The names of a function's arguments, instructions and blocks. */
#ifndef PARSER_BUILDERS_BODIES_LOCALS_H
#define PARSER_BUILDERS_BODIES_LOCALS_H

#include "parser/state.h"

/* Starts a function's names afresh. */
void locals_open(Parser *p);
void locals_forget(Parser *p);
/* Gives `value` its name, or the next number if `name` is absent, and returns that. After an error
 * the statement has failed, and the name stands for `value` all the same. */
Name local_define(Parser *p, Token name, Value value);
/* Settles the uses that came before their definitions. */
void locals_close(Parser *p);

/* What the name stands for in this function, or none. */
static inline Value local_find(Parser *p, Symbol symbol) {
    Value value = {*symbol_entry(&p->body.locals, symbol)};
    return value_index(value) >= p->body.first[value_kind(value)] ? value : NO_VALUE;
}

Operand build_any_local(Parser *p, TypeAt type, Token name);

/* The commonest case is settled here: the numbered result of an instruction above. */
static inline Operand build_local(Parser *p, TypeAt type, Token name) {
    if (name.form & FORM_NUMBERED && type.id.id) {
        Value value = local_find(p, (Symbol){(uint32_t)name.number, true});
        const Inst *inst = value_inst(p->m, value);
        if (inst && inst->type.id == type.id.id)
            return (Operand){.value = value, .type = type.id, .loc = type.loc};
    }
    return build_any_local(p, type, name);
}

#endif
