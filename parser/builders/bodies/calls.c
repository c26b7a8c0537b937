/* call, invoke and callbr. The arguments and the bundles' operands wait on the operand stack until
 * the callee, which comes first in the instruction, has been given its type. */
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

static uint32_t tail_flag(Token word) {
    switch (word.kind) {
    case TOKEN_TAIL:
        return FLAG_TAIL;
    case TOKEN_MUSTTAIL:
        return FLAG_MUSTTAIL;
    case TOKEN_NOTAIL:
        return FLAG_NOTAIL;
    default:
        return 0;
    }
}

TypeAt open_call(Parser *p, Token opcode, Flags flags, uint32_t convention, Token space,
                 TypeAt type) {
    Statement *statement = &p->statement;
    uint32_t tail = tail_flag(opcode);
    if (tail)
        opcode.row = OP_CALL;
    open_instruction(p, opcode, flags, NO_TYPE);
    p->inst.flags |= tail;
    if (space.kind && opcode.row == OP_CALLBR)
        parser_fail(p, space.loc, RULE_SYNTAX, "callbr does not take an address space");
    else if (space.kind)
        require_feature(p, FEATURE_FUNCTION_ADDRESS_SPACE, space.loc);
    uint32_t number = space.kind ? (uint32_t)space.number : p->m->layout.program_space;
    statement->callee_space = opcode.row != OP_CALLBR ? number : 0;
    statement->convention = convention;
    statement->result_attrs = take_attributes(p, ON_RESULT);
    statement->first_bundle = p->m->bundles.count;
    return type;
}

void build_argument(Parser *p, Operand argument) {
    if (p->statement.has_bare_attribute)
        fill_bare_attributes(p, argument.type);
    AttrSetId attrs = take_attributes(p, ON_PARAM);
    vector_push(&p->param_attrs, attrs);
    validate_argument(VALIDATOR(p), argument);
    push_operand(p, argument);
}

void build_bundle(Parser *p, Token tag, uint32_t mark) {
    Bundle bundle = {literal_string(p, tag), {1 + mark, p->operands.count - mark}, tag.loc};
    module_append_bundle(p->m, bundle);
}

static TypeId type_from_arguments(Parser *p, TypeAt result, uint32_t count) {
    uint32_t mark = p->types.count;
    for (uint32_t i = 0; i < count; i++)
        push_type(p, (TypeAt){p->operands.items[i].type, p->operands.items[i].loc});
    return build_function_type(p, result, mark, false).id;
}

/* A call does not write the type of its callee. Two releases take more than one. */
static TypeId typed_callee_type(Parser *p, TypeId function_type, Token callee, uint32_t space) {
    Module *m = p->m;
    TypeId known = callee.kind == TOKEN_LOCAL
                       ? value_type(m, local_find(p, literal_symbol(p, callee)))
                       : NO_TYPE;
    if (type_is_pointer(m, known) && !type_pointee(m, known).id)
        return type_pointer(m, space);
    if (space && type_address_space(m, known) != space &&
        !release_has(m->release, FEATURE_FUNCTION_ADDRESS_SPACE))
        space = 0;
    return type_typed_pointer(m, function_type, space);
}

static Operand build_callee(Parser *p, TypeId function_type, Token callee) {
    uint32_t space = callee.kind == TERM_ASM ? 0 : p->statement.callee_space;
    TypeAt type = {p->m->has_typed_pointers ? typed_callee_type(p, function_type, callee, space)
                                            : type_pointer_to(p->m, function_type, space),
                   callee.loc};
    if (callee.kind != TERM_ASM)
        return build_operand(p, type, callee);
    Constant shape = {.kind = CONST_INLINE_ASM,
                      .flags = callee.row,
                      .type = type.id,
                      .element_type = function_type};
    Value strings[] = {value_make(VALUE_STRING, callee.parts[0]),
                       value_make(VALUE_STRING, callee.parts[1])};
    return (Operand){.value = constant_with_operands(p->m, shape, strings, 2),
                     .type = type.id,
                     .loc = callee.loc};
}

/* `...` passes on the caller's variable arguments, which only a musttail call does, and must. */
static void check_ellipsis(Parser *p) {
    Token ellipsis = p->statement.ellipsis;
    bool forwards = p->inst.flags & FLAG_MUSTTAIL && p->body.is_vararg;
    if (ellipsis.kind && !forwards)
        parser_fail(p, ellipsis.loc, RULE_CALL,
                    "'...' is an argument only of a musttail call in a variadic function");
    else if (!ellipsis.kind && forwards)
        parser_fail(p, p->inst.loc, RULE_CALL,
                    "a musttail call in a variadic function must end its arguments with '...'");
}

void build_call(Parser *p, TypeAt type, Token callee) {
    Module *m = p->m;
    Call call = {
        .function_type = type.id,
        .convention = p->statement.convention,
        .argument_count = p->param_attrs.count,
        .bundles = {p->statement.first_bundle, m->bundles.count - p->statement.first_bundle}};
    if (callee.kind >= TERM_ARRAY && callee.kind <= TERM_PACKED) /* which no pointer can be */
        parser_fail(p, callee.loc, RULE_CALL, "found an aggregate, expected a function to call");
    check_ellipsis(p);
    if (!p->statement.failed && type_kind(m, type.id) != TYPE_FUNCTION)
        call.function_type = type_from_arguments(p, type, call.argument_count);
    call.attrs = take_attribute_list(p, false);
    p->inst.type = type_get(m, call.function_type)->element;
    p->inst.call = module_append_call(m, call);
    if (p->statement.failed)
        return;
    add_operand(p, build_callee(p, call.function_type, callee));
    add_operands(p, 0);
}

void build_invoke_targets(Parser *p, Token to, Operand normal, Operand unwind) {
    require_call_opcode(p, to, OP_INVOKE);
    add_successor(p, normal);
    add_successor(p, unwind);
}

void finish_call_without_targets(Parser *p) {
    if (p->inst.opcode == OP_CALL)
        return;
    diagnostic_help(parser_fail(p, p->inst.loc, RULE_SYNTAX, "this %s has no targets",
                                opcode_table[p->inst.opcode].spelling),
                    p->inst.opcode == OP_INVOKE ? "add 'to label %%normal unwind label %%pad'"
                                                : "add 'to label %%next [label %%other]'");
}
