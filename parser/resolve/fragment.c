/* Placeholders for what a fragment names and does not define. */
#include "parser/resolve/fragment.h"

#include "lexer/cursor.h"
#include "parser/builders/values/literals.h"

static void find_type_definitions(Parser *p) {
    for (TokenCursor at = cursor_start(p->m->source, 0); at.current.token.kind; cursor_advance(&at))
        if (at.current.token.kind == TOKEN_LOCAL && at.ahead[0].token.kind == TOKEN_EQUALS &&
            at.ahead[1].token.kind == TOKEN_TYPE_WORD)
            *map_at(&p->scope.fragment_types, symbol_key(literal_symbol(p, at.current.token))) =
                true;
    p->scope.knows_fragment_types = true;
}

void fragment_assume_struct(Parser *p, Symbol name, TypeId type) {
    if (!p->scope.is_fragment)
        return;
    if (!p->scope.knows_fragment_types)
        find_type_definitions(p);
    if (!map_get(&p->scope.fragment_types, symbol_key(name)))
        type_set_body(p->m, type, NULL, 0, false);
}

Value fragment_struct_constant(Parser *p, TypeId type, Span list, bool is_packed) {
    ValueVector elements = {0};
    if (is_packed)
        p->m->types.items[type.id].flags |= TYPE_PACKED;
    FOR_SPAN (i, list)
        if (value_is_constant(p->operands.items[i].value))
            vector_push(&elements, p->operands.items[i].value);
    Value constant = constant_aggregate(p->m, type, elements.items, elements.count);
    vector_free(&elements);
    return constant;
}

bool fragment_guesses_type(const Parser *p, Opcode opcode, uint32_t operand_count, TypeId result) {
    enum { BASE_AND_FIRST_INDEX = 2 };
    if (opcode == OP_GETELEMENTPTR && operand_count > BASE_AND_FIRST_INDEX)
        result = type_pointee(p->m, type_scalar(p->m, result));
    else if (opcode != OP_EXTRACTVALUE)
        return false;
    return is_unknown_struct(p->m, p->scope.is_fragment, result);
}

static bool may_take_type(const Parser *p, Value value, TypeId used_as) {
    Computation parts = value_computation(p->m, value);
    return fragment_guesses_type(p, parts.opcode, parts.count, value_type(p->m, value)) &&
           (parts.opcode == OP_EXTRACTVALUE || type_is_pointer(p->m, type_scalar(p->m, used_as)));
}

void fragment_infer_type(Parser *p, Value local, TypeId used_as) {
    if (may_take_type(p, local, used_as))
        inst_to_edit(p->m, local)->type = used_as;
}

Value fragment_retype(Parser *p, Value constant, TypeId used_as) {
    Module *m = p->m;
    if (!may_take_type(p, constant, used_as))
        return constant;
    Constant shape = *value_constant(m, constant);
    ValueVector operands = {0};
    (void)vector_append(&operands, m->constant_operands.items + shape.operands.first,
                        shape.operands.count);
    shape.type = used_as;
    constant = constant_with_operands(m, shape, operands.items, operands.count);
    vector_free(&operands);
    return constant;
}

Value fragment_unknown_block(Parser *p, Symbol label) {
    return label.numbered ? md_from_number(p->m, label.id) : value_make(VALUE_STRING, label.id);
}

/* As if a `declare` with the type of this call were at the first mention. */
static void declare_callee(Module *m, const Inst *call, Value callee) {
    Global *function = &m->globals.items[value_index(callee)];
    const Type *signature = type_get(m, inst_call(m, call)->function_type);
    function->kind = GLOBAL_FUNCTION;
    function->value_type = inst_call(m, call)->function_type;
    function->convention = inst_call(m, call)->convention;
    function->start_loc = function->loc;
    function->arguments = (Span){m->arguments.count, signature->members.count};
    for (uint32_t i = 0; i < signature->members.count; i++)
        module_append_argument(m, type_member(m, signature, i), function->loc);
    function->flags = GLOBAL_RESERVED_NAME;
    vector_push(&m->global_order, callee);
}

static bool is_undeclared_intrinsic(const Global *global) {
    return global && global->flags & GLOBAL_PENDING && global->flags & GLOBAL_RESERVED_NAME;
}

/* Sizes that were worked out from a placeholder no longer hold. */
static void forget_sizes(Module *m) {
    for (uint32_t id = 1; id < m->types.count; id++)
        if (type_is_aggregate(m, (TypeId){id}))
            m->types.items[id].size_bits = m->types.items[id].traits = 0;
}

void finish_fragment(Parser *p) {
    Module *m = p->m;
    forget_sizes(m);
    for (uint32_t i = 1; i < m->insts.count && !p->scope.is_verbatim; i++) {
        const Inst *inst = &m->insts.items[i];
        Value callee = opcode_is_call(inst->opcode) ? inst_operand(m, inst, 0) : NO_VALUE;
        if (is_undeclared_intrinsic(value_global(m, callee)))
            declare_callee(m, inst, callee);
    }
}
