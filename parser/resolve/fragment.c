/* Placeholders for what a fragment names and does not define. */
#include "parser/resolve/fragment.h"

void fragment_assume_struct(Parser *p, TypeId type) {
    if (p->scope.is_fragment)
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

void fragment_infer_type(Parser *p, Value local, TypeId used_as) {
    if (value_is_inst(p->m, local, OP_EXTRACTVALUE) &&
        is_unknown_struct(p->m, p->scope.is_fragment, value_type(p->m, local)))
        p->m->insts.items[value_index(local)].type = used_as;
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
            m->types.items[id].traits = 0;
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
