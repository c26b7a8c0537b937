/* Labels, debug records, and the commonest instructions. */
#include "parser/fast_path/fast_path.h"
#include "parser/fast_path/values.h"

ALWAYS_INLINE Flags take_flags(FastCursor *c) {
    Flags flags = NO_FLAGS;
    while (peek(c) == TOKEN_FLAG) {
        Token flag = take(c, TOKEN_FLAG);
        flags = BUILT(c, Flags, build_flag(c->p, flags, flag));
    }
    return flags;
}

ALWAYS_INLINE void take_call(FastCursor *c, Token first) {
    if (first.kind == TOKEN_TAIL)
        take(c, TOKEN_CALL);
    Flags flags = take_flags(c);
    Token word = peek(c) == TOKEN_CONVENTION ? take(c, TOKEN_CONVENTION) : NO_TOKEN;
    uint32_t convention = c->builds && word.kind ? build_convention(c->p, word, NO_TOKEN) : CC_C;
    take_attributes_if_any(c);
    TypeAt type = take_result_type(c);
    type = BUILT(c, TypeAt, open_call(c->p, first, flags, convention, NO_TOKEN, type));
    Token callee = take_value(c);
    take(c, TOKEN_OPEN_PAREN);
    for (bool has_more = peek(c) != TOKEN_CLOSE_PAREN; has_more;
         has_more = take_optional(c, TOKEN_COMMA)) {
        TypeAt argument_type = take_type(c);
        take_attributes_if_any(c);
        Operand argument = take_operand(c, argument_type);
        BUILD(c, build_argument(c->p, argument));
    }
    take(c, TOKEN_CLOSE_PAREN);
    take_attributes_if_any(c);
    BUILD(c, build_call(c->p, type, callee));
    if (first.kind != TOKEN_INVOKE) {
        BUILD(c, finish_call_without_targets(c->p));
        return;
    }
    Token to = take(c, TOKEN_TO);
    Operand normal = take_typed(c);
    take(c, TOKEN_UNWIND);
    Operand unwind = take_typed(c);
    BUILD(c, build_invoke_targets(c->p, to, normal, unwind));
}

ALWAYS_INLINE void take_access(FastCursor *c, Token opcode) {
    Flags flags = take_flags(c);
    if (opcode.kind == TOKEN_STORE) {
        Operand value = take_typed(c), address = take_comma_typed(c);
        BUILD(c, build_store(c->p, opcode, flags, value, address));
    } else if (opcode.kind == TOKEN_LOAD) {
        TypeAt type = take_type(c);
        Operand address = take_comma_typed(c);
        BUILD(c, build_load(c->p, opcode, flags, type, address));
    } else {
        TypeAt type = take_type(c);
        BUILD(c, build_alloca(c->p, opcode, flags, type));
    }
    Token keyword = take(c, TOKEN_COMMA_ALIGN), bytes = take(c, TOKEN_INTEGER);
    BUILD(c, build_access_align(c->p, keyword, bytes));
    BUILD(c, opcode.kind == TOKEN_ALLOCA ? finish_alloca(c->p) : finish_access(c->p));
}

ALWAYS_INLINE void take_phi(FastCursor *c, Token opcode) {
    Flags flags = take_flags(c);
    TypeAt type = take_type(c);
    type = BUILT(c, TypeAt, build_phi(c->p, opcode, flags, type));
    do {
        take(c, TOKEN_OPEN_BRACKET);
        Token value = take_value(c);
        take(c, TOKEN_COMMA);
        Token block = take(c, TOKEN_LOCAL);
        take(c, TOKEN_CLOSE_BRACKET);
        BUILD(c, build_incoming(c->p, type, value, block));
    } while (take_optional(c, TOKEN_COMMA));
}

ALWAYS_INLINE void take_operation(FastCursor *c, Token opcode) {
    Flags flags = take_flags(c);
    Token predicate = opcode.kind == TOKEN_COMPARE_OP ? take(c, TOKEN_WORD) : NO_TOKEN;
    Operand left = take_typed(c);
    if (opcode.kind == TOKEN_CAST_OP) {
        take(c, TOKEN_TO);
        TypeAt type = take_type(c);
        BUILD(c, build_conversion(c->p, opcode, flags, left, type));
        return;
    }
    take(c, TOKEN_COMMA);
    Token right = take_value(c);
    BUILD(c, predicate.kind ? build_compare(c->p, opcode, flags, predicate, left, right)
                            : build_binary(c->p, opcode, flags, left, right));
}

ALWAYS_INLINE void take_list_instruction(FastCursor *c, Token opcode) {
    Flags flags = opcode.kind == TOKEN_BR ? NO_FLAGS : take_flags(c);
    TypeAt type = {0};
    if (opcode.kind == TOKEN_GETELEMENTPTR) {
        type = take_type(c);
        take(c, TOKEN_COMMA);
    }
    uint32_t mark = take_operand_list(c);
    if (opcode.kind == TOKEN_GETELEMENTPTR)
        BUILD(c, build_getelementptr(c->p, opcode, flags, type, mark));
    else
        BUILD(c, opcode.kind == TOKEN_BR ? build_branch(c->p, opcode, mark)
                                         : build_plain(c->p, opcode, flags, mark));
}

/* With one index. */
ALWAYS_INLINE void take_member_access(FastCursor *c, Token opcode) {
    uint32_t mark = c->p->operands.count;
    do {
        Operand operand = take_typed(c);
        BUILD(c, push_operand(c->p, operand));
        take(c, TOKEN_COMMA);
    } while (peek(c) != TOKEN_INTEGER && peek(c) != TOKEN_END);
    Token index = take(c, TOKEN_INTEGER);
    BUILD(c, (push_index(c->p, index), build_plain(c->p, opcode, NO_FLAGS, mark)));
}

ALWAYS_INLINE void take_return(FastCursor *c, Token opcode) {
    uint32_t mark = c->p->operands.count;
    if (!take_optional(c, TOKEN_VOID)) {
        Operand result = take_typed(c);
        BUILD(c, push_operand(c->p, result));
    }
    BUILD(c, build_plain(c->p, opcode, NO_FLAGS, mark));
}

ALWAYS_INLINE void take_landingpad(FastCursor *c, Token opcode) {
    TypeAt type = take_type(c);
    BUILD(c, build_landingpad(c->p, opcode, type));
    for (Token word;
         word = *c->at, take_optional(c, TOKEN_CLEANUP) || take_optional(c, TOKEN_CATCH);) {
        Operand clause = word.kind == TOKEN_CATCH ? take_typed(c) : (Operand){0};
        BUILD(c, word.kind == TOKEN_CATCH ? build_clause(c->p, word, clause)
                                          : build_cleanup(c->p, word));
    }
}

ALWAYS_INLINE void take_instruction(FastCursor *c) {
    const Token *name = peek(c) == TOKEN_LOCAL_DEFINITION ? c->at++ : &no_token;
    Token opcode = take_if(c, peek(c) != TOKEN_END);
    switch (opcode.kind) {
    case TOKEN_LOAD:
    case TOKEN_STORE:
    case TOKEN_ALLOCA:
        take_access(c, opcode);
        break;
    case TOKEN_CALL:
    case TOKEN_TAIL:
    case TOKEN_INVOKE:
        take_call(c, opcode);
        break;
    case TOKEN_BINARY_OP:
    case TOKEN_COMPARE_OP:
    case TOKEN_CAST_OP:
        take_operation(c, opcode);
        break;
    case TOKEN_BR:
    case TOKEN_GETELEMENTPTR:
    case TOKEN_LIST_OP:
        take_list_instruction(c, opcode);
        break;
    case TOKEN_RET:
        take_return(c, opcode);
        break;
    case TOKEN_UNREACHABLE:
        BUILD(c, build_plain(c->p, opcode, NO_FLAGS, c->p->operands.count));
        break;
    case TOKEN_LANDINGPAD:
        take_landingpad(c, opcode);
        break;
    case TOKEN_PHI:
        take_phi(c, opcode);
        break;
    case TOKEN_EXTRACTVALUE:
    case TOKEN_INSERTVALUE:
        take_member_access(c, opcode);
        break;
    default:
        expect(c, false);
    }
    while (peek(c) == TOKEN_ATTACHMENT) {
        Token kind = take(c, TOKEN_ATTACHMENT), node = take(c, TOKEN_MD_NUMBER);
        BUILD(c, build_attachment(c->p, kind, build_node_reference(c->p, node)));
    }
    TokenKind next = peek(c);
    expect(c, next == TOKEN_LOCAL_DEFINITION || next == TOKEN_LABEL || next == TOKEN_RECORD ||
                  next == TOKEN_CLOSE_BRACE || token_starts_instruction(next));
    BUILD(c, finish_instruction(c->p, name));
}

ALWAYS_INLINE Operand take_record_operand(FastCursor *c) {
    if (peek(c) != TOKEN_ARG_LIST_OPEN)
        return take_metadata(c);
    Token open = take(c, TOKEN_ARG_LIST_OPEN);
    uint32_t mark = take_operand_list(c);
    take(c, TOKEN_CLOSE_PAREN);
    return BUILT(c, Operand, build_arg_list(c->p, open, mark));
}

ALWAYS_INLINE void take_record(FastCursor *c) {
    Token opcode = take(c, TOKEN_RECORD);
    uint32_t mark = c->p->operands.count;
    take(c, TOKEN_OPEN_PAREN);
    do {
        Operand operand = take_record_operand(c);
        BUILD(c, push_operand(c->p, operand));
    } while (take_optional(c, TOKEN_COMMA));
    take(c, TOKEN_CLOSE_PAREN);
    BUILD(c, build_record(c->p, opcode, mark));
}

ALWAYS_INLINE void take_statement(FastCursor *c) {
    if (peek(c) == TOKEN_RECORD) {
        take_record(c);
    } else if (peek(c) == TOKEN_LABEL) {
        Token label = take(c, TOKEN_LABEL);
        BUILD(c, build_label(c->p, label));
    } else {
        take_instruction(c);
    }
}

void try_parse_statements(Parser *p) {
    take_all(p, take_statement);
}
