/* Labels, debug records, and the commonest instructions. */
#include "parser/builders/bodies/accesses.h"
#include "parser/builders/bodies/body.h"
#include "parser/builders/bodies/calls.h"
#include "parser/builders/bodies/instructions.h"
#include "parser/builders/globals/globals.h"
#include "parser/builders/values/operations.h"
#include "parser/shortcuts/metadata.h"
#include "parser/shortcuts/shortcuts.h"

INLINED Flags take_flags(Run *r) {
    Flags flags = NO_FLAGS;
    while (peek(r) == TOKEN_FLAG) {
        Token flag = take(r, TOKEN_FLAG);
        flags = BUILT(r, Flags, build_flag(r->p, flags, flag));
    }
    return flags;
}

INLINED void take_call(Run *r, Token first) {
    if (first.kind == TOKEN_TAIL)
        take(r, TOKEN_CALL);
    Flags flags = take_flags(r);
    Token word = peek(r) == TOKEN_CONVENTION ? take(r, TOKEN_CONVENTION) : NO_TOKEN;
    uint32_t convention = r->builds && word.kind ? build_convention(r->p, word, NO_TOKEN) : CC_C;
    take_attributes_if_any(r);
    TypeAt type = take_result_type(r);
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
    BUILD(r, build_call(r->p, type, callee));
    if (first.kind != TOKEN_INVOKE) {
        BUILD(r, finish_call_without_targets(r->p));
        return;
    }
    Token to = take(r, TOKEN_TO);
    Operand normal = take_typed(r);
    take(r, TOKEN_UNWIND);
    Operand unwind = take_typed(r);
    BUILD(r, build_invoke_targets(r->p, to, normal, unwind));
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

/* With one index. */
INLINED void take_member_access(Run *r, Token opcode) {
    uint32_t mark = r->p->operands.count;
    do {
        Operand operand = take_typed(r);
        BUILD(r, push_operand(r->p, operand));
        take(r, TOKEN_COMMA);
    } while (r->fits && peek(r) != TOKEN_INTEGER);
    Token index = take(r, TOKEN_INTEGER);
    BUILD(r, (push_index(r->p, index), build_plain(r->p, opcode, NO_FLAGS, mark)));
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
    case TOKEN_INVOKE:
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
    case TOKEN_EXTRACTVALUE:
    case TOKEN_INSERTVALUE:
        take_member_access(r, opcode);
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

INLINED Operand take_record_operand(Run *r) {
    if (peek(r) != TOKEN_ARG_LIST_OPEN)
        return take_metadata(r);
    Token open = take(r, TOKEN_ARG_LIST_OPEN);
    uint32_t mark = take_operand_list(r);
    take(r, TOKEN_CLOSE_PAREN);
    return BUILT(r, Operand, build_arg_list(r->p, open, mark));
}

INLINED void take_record(Run *r) {
    Token opcode = take(r, TOKEN_RECORD);
    uint32_t mark = r->p->operands.count;
    take(r, TOKEN_OPEN_PAREN);
    do {
        Operand operand = take_record_operand(r);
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

void take_plain_statements(Parser *p) {
    take_all(p, take_statement);
}
