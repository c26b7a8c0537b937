/* Takes the commonest instructions and nodes from the batch of tokens straight to the builders,
 * without the grammar's tables. Each form is written once, and run twice: first only to look, and
 * then to build. */
#include "parser/shortcuts.h"

#include "parser/builders/bodies/accesses.h"
#include "parser/builders/bodies/body.h"
#include "parser/builders/bodies/calls.h"
#include "parser/builders/bodies/instructions.h"
#include "parser/builders/bodies/locals.h"
#include "parser/builders/globals/globals.h"
#include "parser/builders/globals/module.h"
#include "parser/builders/metadata/fields.h"
#include "parser/builders/metadata/metadata.h"
#include "parser/builders/values/attribute_arguments.h"
#include "parser/builders/values/attributes.h"
#include "parser/builders/values/constants.h"
#include "parser/builders/values/operations.h"
#include "parser/builders/values/types.h"

typedef struct {
    bool builds; /* not beside `fits`: GCC would test both at once, through memory */
    Parser *p;
    const Token *at, *last;
    bool fits; /* so far. Once it does not, every token reads as none */
} Run;

/* So that each of the two runs gets code of its own. */
#define INLINED static inline __attribute__((always_inline))

/* A builder's result when building, and otherwise nothing. */
#define BUILT(r, Result, call) ((r)->builds ? (call) : (Result){0})
#define BUILD(r, call) ((r)->builds ? (void)(call) : (void)0)

INLINED TokenKind peek(const Run *r) {
    return r->builds || r->fits ? r->at->kind : TOKEN_END;
}

INLINED Token take_if(Run *r, bool is_wanted) {
    const Token *token = r->at;
    if (!r->builds)
        r->fits &= is_wanted && token < r->last;
    r->at += r->builds || r->fits;
    return *token;
}

INLINED Token take(Run *r, TokenKind kind) {
    return take_if(r, peek(r) == kind);
}

INLINED bool takes(Run *r, TokenKind kind) {
    bool is_there = peek(r) == kind;
    if (is_there)
        take(r, kind);
    return is_there;
}

INLINED TypeAt take_simple_type(Run *r) {
    return build_simple_type(take_if(r, peek(r) == TOKEN_TYPE || peek(r) == TOKEN_PTR));
}

/* As in `<4 x float>` or `[8 x i8]`. */
INLINED TypeAt take_sequence_type(Run *r) {
    bool is_vector = peek(r) == TOKEN_OPEN_ANGLE;
    Token open = take_if(r, true), count = take(r, TOKEN_INTEGER);
    take(r, TOKEN_X);
    TypeAt element = take_simple_type(r);
    take(r, is_vector ? TOKEN_CLOSE_ANGLE : TOKEN_CLOSE_BRACKET);
    return BUILT(r, TypeAt,
                 is_vector ? build_vector_type(r->p, open, count, element, false)
                           : build_array_type(r->p, open, count, element));
}

INLINED TypeAt take_type(Run *r) {
    if (peek(r) == TOKEN_TYPE || peek(r) == TOKEN_PTR)
        return take_simple_type(r);
    if (peek(r) == TOKEN_LOCAL) {
        Token name = take(r, TOKEN_LOCAL);
        return BUILT(r, TypeAt, build_type_reference(r->p, name));
    }
    r->fits &= peek(r) == TOKEN_OPEN_ANGLE || peek(r) == TOKEN_OPEN_BRACKET;
    return take_sequence_type(r);
}

INLINED Token take_value(Run *r) {
    TokenKind kind = peek(r);
    return take_if(r, kind == TOKEN_LOCAL || kind == TOKEN_INTEGER || kind == TOKEN_GLOBAL ||
                          kind == TOKEN_NULL || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
                          kind == TOKEN_POISON || kind == TOKEN_UNDEF || kind == TOKEN_FLOAT ||
                          kind == TOKEN_ZEROINITIALIZER);
}

INLINED Operand take_operand(Run *r, TypeAt type) {
    Token value = take_value(r);
    return BUILT(r, Operand,
                 value.kind == TOKEN_LOCAL ? build_local(r->p, type, value)
                                           : build_operand(r->p, type, value));
}

INLINED Operand take_typed(Run *r) {
    return take_operand(r, take_type(r));
}

INLINED Operand take_comma_typed(Run *r) {
    take(r, TOKEN_COMMA);
    return take_typed(r);
}

INLINED uint32_t take_operand_list(Run *r) {
    uint32_t mark = r->p->operands.count;
    do {
        Operand operand = take_typed(r);
        BUILD(r, push_operand(r->p, operand));
    } while (takes(r, TOKEN_COMMA));
    return mark;
}

INLINED Flags take_flags(Run *r) {
    Flags flags = NO_FLAGS;
    while (peek(r) == TOKEN_FLAG) {
        Token flag = take(r, TOKEN_FLAG);
        flags = BUILT(r, Flags, build_flag(r->p, flags, flag));
    }
    return flags;
}

INLINED void take_attributes_if_any(Run *r) {
    for (TokenKind kind; (kind = peek(r)) == TOKEN_ATTRIBUTE || kind == TOKEN_GROUP ||
                         kind == TOKEN_ALIGN || kind == TOKEN_NUMBER_ATTRIBUTE;) {
        Token word = take(r, kind);
        if (kind == TOKEN_ATTRIBUTE || kind == TOKEN_GROUP) {
            BUILD(r, kind == TOKEN_GROUP ? build_group_reference(r->p, word)
                                         : build_attribute(r->p, word));
            continue;
        }
        if (kind == TOKEN_NUMBER_ATTRIBUTE)
            take(r, TOKEN_OPEN_PAREN);
        Token number = take(r, TOKEN_INTEGER);
        if (kind == TOKEN_NUMBER_ATTRIBUTE)
            take(r, TOKEN_CLOSE_PAREN);
        BUILD(r, build_number_attribute(r->p, word, push_token(r->p, number)));
    }
}

INLINED void take_call(Run *r, Token first) {
    if (first.kind == TOKEN_TAIL)
        take(r, TOKEN_CALL);
    Flags flags = take_flags(r);
    Token word = peek(r) == TOKEN_CONVENTION ? take(r, TOKEN_CONVENTION) : NO_TOKEN;
    uint32_t convention = r->builds && word.kind ? build_convention(r->p, word, NO_TOKEN) : CC_C;
    take_attributes_if_any(r);
    TypeAt type = peek(r) == TOKEN_VOID ? build_simple_type(take(r, TOKEN_VOID)) : take_type(r);
    type = BUILT(r, TypeAt, open_call(r->p, first, flags, convention, NO_TOKEN, type));
    Token callee = take_value(r);
    take(r, TOKEN_OPEN_PAREN);
    for (bool has_more = peek(r) != TOKEN_CLOSE_PAREN; has_more; has_more = takes(r, TOKEN_COMMA)) {
        TypeAt argument_type = take_type(r);
        take_attributes_if_any(r);
        Operand argument = take_operand(r, argument_type);
        BUILD(r, build_argument(r->p, argument));
    }
    take(r, TOKEN_CLOSE_PAREN);
    take_attributes_if_any(r);
    BUILD(r, (build_call(r->p, type, callee), finish_call_without_targets(r->p)));
}

INLINED void take_access(Run *r, Token opcode) {
    Flags flags = take_flags(r);
    if (opcode.kind == TOKEN_STORE) {
        Operand value = take_typed(r), address = take_comma_typed(r);
        BUILD(r, build_store(r->p, opcode, flags, value, address));
    } else if (opcode.kind == TOKEN_LOAD) {
        TypeAt type = take_type(r);
        Operand address = take_comma_typed(r);
        BUILD(r, build_load(r->p, opcode, flags, type, address));
    } else {
        TypeAt type = take_type(r);
        BUILD(r, build_alloca(r->p, opcode, flags, type));
    }
    Token keyword = take(r, TOKEN_COMMA_ALIGN), bytes = take(r, TOKEN_INTEGER);
    BUILD(r, build_access_align(r->p, keyword, bytes));
    BUILD(r, opcode.kind == TOKEN_ALLOCA ? finish_alloca(r->p) : finish_access(r->p));
}

INLINED void take_phi(Run *r, Token opcode) {
    Flags flags = take_flags(r);
    TypeAt type = take_type(r);
    type = BUILT(r, TypeAt, build_phi(r->p, opcode, flags, type));
    do {
        take(r, TOKEN_OPEN_BRACKET);
        Token value = take_value(r);
        take(r, TOKEN_COMMA);
        Token block = take(r, TOKEN_LOCAL);
        take(r, TOKEN_CLOSE_BRACKET);
        BUILD(r, build_incoming(r->p, type, value, block));
    } while (takes(r, TOKEN_COMMA));
}

INLINED void take_operation(Run *r, Token opcode) {
    Flags flags = take_flags(r);
    Token predicate = opcode.kind == TOKEN_COMPARE_OP ? take(r, TOKEN_WORD) : NO_TOKEN;
    Operand left = take_typed(r);
    if (opcode.kind == TOKEN_CAST_OP) {
        take(r, TOKEN_TO);
        TypeAt type = take_type(r);
        BUILD(r, build_conversion(r->p, opcode, flags, left, type));
        return;
    }
    take(r, TOKEN_COMMA);
    Token right = take_value(r);
    BUILD(r, predicate.kind ? build_compare(r->p, opcode, flags, predicate, left, right)
                            : build_binary(r->p, opcode, flags, left, right));
}

INLINED void take_list_instruction(Run *r, Token opcode) {
    Flags flags = opcode.kind == TOKEN_BR ? NO_FLAGS : take_flags(r);
    TypeAt type = {0};
    if (opcode.kind == TOKEN_GETELEMENTPTR) {
        type = take_type(r);
        take(r, TOKEN_COMMA);
    }
    uint32_t mark = take_operand_list(r);
    if (opcode.kind == TOKEN_GETELEMENTPTR)
        BUILD(r, build_getelementptr(r->p, opcode, flags, type, mark));
    else
        BUILD(r, opcode.kind == TOKEN_BR ? build_branch(r->p, opcode, mark)
                                         : build_plain(r->p, opcode, flags, mark));
}

INLINED void take_return(Run *r, Token opcode) {
    uint32_t mark = r->p->operands.count;
    if (!takes(r, TOKEN_VOID)) {
        Operand result = take_typed(r);
        BUILD(r, push_operand(r->p, result));
    }
    BUILD(r, build_plain(r->p, opcode, NO_FLAGS, mark));
}

INLINED void take_instruction(Run *r) {
    Token name = peek(r) == TOKEN_LOCAL_DEFINITION ? take(r, TOKEN_LOCAL_DEFINITION) : NO_TOKEN,
          opcode = take_if(r, true);
    switch (opcode.kind) {
    case TOKEN_LOAD:
    case TOKEN_STORE:
    case TOKEN_ALLOCA:
        take_access(r, opcode);
        break;
    case TOKEN_CALL:
    case TOKEN_TAIL:
        take_call(r, opcode);
        break;
    case TOKEN_BINARY_OP:
    case TOKEN_COMPARE_OP:
    case TOKEN_CAST_OP:
        take_operation(r, opcode);
        break;
    case TOKEN_BR:
    case TOKEN_GETELEMENTPTR:
    case TOKEN_LIST_OP:
        take_list_instruction(r, opcode);
        break;
    case TOKEN_RET:
        take_return(r, opcode);
        break;
    case TOKEN_PHI:
        take_phi(r, opcode);
        break;
    default:
        take_if(r, false);
    }
    while (peek(r) == TOKEN_ATTACHMENT) {
        Token kind = take(r, TOKEN_ATTACHMENT), node = take(r, TOKEN_MD_NUMBER);
        BUILD(r, build_attachment(r->p, kind, build_node_reference(r->p, node)));
    }
    TokenKind next = peek(r);
    r->fits &= next == TOKEN_LOCAL_DEFINITION || next == TOKEN_LABEL || next == TOKEN_RECORD ||
               next == TOKEN_CLOSE_BRACE || token_starts_instruction(next);
    BUILD(r, finish_instruction(r->p, name));
}

INLINED Operand take_metadata(Run *r) {
    if (peek(r) == TOKEN_MD_NUMBER) {
        Token number = take(r, TOKEN_MD_NUMBER);
        return BUILT(r, Operand, build_node_reference(r->p, number));
    }
    if (peek(r) != TOKEN_EXPRESSION_OPEN)
        return take_typed(r);
    Draft expression =
        build_list_node(MD_EXPRESSION, take(r, TOKEN_EXPRESSION_OPEN), r->p->values.count);
    for (bool has_more = peek(r) != TOKEN_CLOSE_PAREN; has_more; has_more = takes(r, TOKEN_COMMA)) {
        Token item = take_if(r, peek(r) == TOKEN_WORD || peek(r) == TOKEN_INTEGER);
        BUILD(r, push_expression_item(r->p, item));
    }
    take(r, TOKEN_CLOSE_PAREN);
    return BUILT(r, Operand, build_inline_node(r->p, expression));
}

INLINED void take_record(Run *r) {
    Token opcode = take(r, TOKEN_RECORD);
    uint32_t mark = r->p->operands.count;
    take(r, TOKEN_OPEN_PAREN);
    do {
        Operand operand = take_metadata(r);
        BUILD(r, push_operand(r->p, operand));
    } while (takes(r, TOKEN_COMMA));
    take(r, TOKEN_CLOSE_PAREN);
    BUILD(r, build_record(r->p, opcode, mark));
}

INLINED void take_statement(Run *r) {
    if (peek(r) == TOKEN_RECORD) {
        take_record(r);
    } else if (peek(r) == TOKEN_LABEL) {
        Token label = take(r, TOKEN_LABEL);
        BUILD(r, build_label(r->p, label));
    } else {
        take_instruction(r);
    }
}

INLINED bool is_field_value(TokenKind kind) {
    return kind == TOKEN_INTEGER || kind == TOKEN_MD_NUMBER || kind == TOKEN_STRING ||
           kind == TOKEN_WORD || kind == TOKEN_TRUE || kind == TOKEN_FALSE || kind == TOKEN_NULL;
}

INLINED Draft take_fields(Run *r) {
    Token open = take(r, TOKEN_NODE_OPEN);
    Draft draft = BUILT(r, Draft, open_fields(r->p, open));
    while (peek(r) == TOKEN_FIELD) {
        Token name = take(r, TOKEN_FIELD), value = take_if(r, is_field_value(peek(r)));
        r->fits &= value.kind == TOKEN_WORD || peek(r) != TOKEN_BAR;
        while (takes(r, TOKEN_BAR)) {
            Token flag = take(r, TOKEN_WORD);
            value = BUILT(r, Token, build_flags_term(r->p, value, flag));
        }
        draft = BUILT(r, Draft, build_field(r->p, draft, name, value));
    }
    take(r, TOKEN_CLOSE_PAREN);
    return BUILT(r, Draft, finish_fields(r->p, draft));
}

INLINED Draft take_tuple(Run *r) {
    Draft tuple = build_list_node(MD_TUPLE, take(r, TOKEN_TUPLE_OPEN), r->p->values.count);
    do {
        Token number = take_if(r, peek(r) == TOKEN_MD_NUMBER || peek(r) == TOKEN_NULL);
        BUILD(r, number.kind == TOKEN_NULL
                     ? push_value(r->p, NO_VALUE)
                     : push_element(r->p, build_node_reference(r->p, number)));
    } while (takes(r, TOKEN_COMMA));
    take(r, TOKEN_CLOSE_BRACE);
    return tuple;
}

INLINED void take_node(Run *r) {
    Token number = take(r, TOKEN_MD_NUMBER_DEFINITION);
    bool is_distinct = takes(r, TOKEN_DISTINCT);
    Draft draft = peek(r) == TOKEN_NODE_OPEN ? take_fields(r) : take_tuple(r);
    BUILD(r, (build_numbered_node(r->p, number, is_distinct, draft), finish_entity(r->p)));
}

INLINED void take_all(Parser *p, void (*take_one)(Run *)) {
    while (p->next < p->end) {
        Run look = {false, p, p->next, p->end - 1, true},
            build = {true, p, p->next, p->end - 1, true};
        take_one(&look);
        if (!look.fits)
            return;
        p->next = look.at;
        take_one(&build);
    }
}

void take_plain_statements(Parser *p) {
    take_all(p, take_statement);
}

void take_plain_nodes(Parser *p) {
    take_all(p, take_node);
}
