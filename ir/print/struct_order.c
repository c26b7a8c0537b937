/* Finds the struct definitions to print. LLVM prints those that it can reach, as it reaches them.
 */
#include "ir/print/printer.h"

typedef struct {
    const Module *m;
    TypeVector found, pending_types;
    uint32_t struct_count; /* the search ends once it has found all */
    ValueVector pending_values;
    bool *seen_types, *seen_constants, *seen_lists;
    bool *seen_nodes; /* NULL if no metadata can lead to a struct */
} Finder;

static void push_type(Finder *f, TypeId type) {
    if (!f->seen_types[type.id])
        vector_push(&f->pending_types, type);
    f->seen_types[type.id] = true;
}

static void visit_new_type(Finder *f, TypeId root) {
    for (push_type(f, root); f->pending_types.count;) {
        TypeId id = vector_pop(&f->pending_types);
        const Type *type = type_get(f->m, id);
        if (type->flags & TYPE_NAMED)
            vector_push(&f->found, id);
        for (uint32_t i = type->members.count; i--;)
            push_type(f, type_member(f->m, type, i));
        push_type(f, type->element);
    }
}

static inline void visit_type(Finder *f, TypeId type) {
    if (!f->seen_types[type.id])
        visit_new_type(f, type);
}

static inline bool is_new_value(const Finder *f, Value value) {
    if (value_kind(value) == VALUE_NODE)
        return f->seen_nodes && !f->seen_nodes[value_index(value)];
    return value_kind(value) == VALUE_CONSTANT && !f->seen_constants[value_index(value)];
}

static void push_value(Finder *f, Value value) {
    if (is_new_value(f, value))
        vector_push(&f->pending_values, value);
}

NEVER_INLINE static void visit_new_value(Finder *f, Value root) {
    const Module *m = f->m;
    for (push_value(f, root); f->pending_values.count;) {
        Value value = vector_pop(&f->pending_values);
        const Constant *constant = value_constant(m, value);
        bool *seen = &(constant ? f->seen_constants : f->seen_nodes)[value_index(value)];
        if (*seen)
            continue;
        *seen = true;
        if (constant) {
            visit_type(f, constant->type);
            visit_type(f, constant->kind == CONST_EXPR ? constant->element_type : NO_TYPE);
        }
        for (uint32_t i = constant ? constant_operand_count(constant)
                                   : value_node(m, value)->operands.count;
             i--;)
            push_value(f, constant ? constant_operand(m, constant, i)
                                   : node_operand(m, value_node(m, value), i));
    }
}

static inline void visit_value(Finder *f, Value value) {
    if (is_new_value(f, value))
        visit_new_value(f, value);
}

static void visit_set(Finder *f, AttrSetId set) {
    FOR_SPAN (i, attr_set_get(f->m, set)->attrs) {
        const Attr *attr = &f->m->attrs.items[i];
        if (attr->kind == ATTR_STRING)
            break;
        if (attr_table[attr->kind].argument == ARGUMENT_TYPE)
            visit_type(f, attr->type);
    }
}

static void visit_attributes(Finder *f, AttrListId id) {
    const AttrList *list = attr_list_get(f->m, id);
    if (f->seen_lists[id.id])
        return;
    f->seen_lists[id.id] = true;
    visit_set(f, list->function);
    visit_set(f, list->result);
    FOR_SPAN (i, list->params)
        visit_set(f, f->m->param_attrs.items[i]);
}

static void visit_instruction(Finder *f, const Inst *inst) {
    const Module *m = f->m;
    bool is_call = opcode_is_call(inst->opcode);
    visit_type(f, inst->type);
    for (uint32_t i = is_call; i < inst->operands.count; i++)
        visit_value(f, inst_operand(m, inst, i));
    if (is_call) { /* to LLVM the callee is the last operand */
        visit_value(f, inst_operand(m, inst, 0));
        visit_attributes(f, inst_call(m, inst)->attrs);
    } else if (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR) {
        visit_type(f, inst->element_type);
    }
    FOR_SPAN (i, inst->attachments)
        visit_value(f, m->attachments.items[i].node);
}

/* To LLVM, debug records belong to the instruction that follows them, and come after it. */
static void visit_body(Finder *f, Span insts) {
    uint32_t first_record = insts.first;
    FOR_SPAN (at, insts) {
        const Inst *inst = &f->m->insts.items[at];
        if (opcode_is_record(inst->opcode) && !record_was_call(inst))
            continue;
        visit_instruction(f, inst);
        for (; first_record < at; first_record++)
            visit_instruction(f, &f->m->insts.items[first_record]);
        first_record = at + 1;
    }
}

static void visit_globals(Finder *f, GlobalKind kind) {
    for (uint32_t i = 0; i < f->m->global_order.count && f->found.count < f->struct_count; i++) {
        const Global *global = value_global(f->m, f->m->global_order.items[i]);
        if (global->kind != kind)
            continue;
        visit_type(f, global->value_type);
        visit_attributes(f, global->attrs);
        for (size_t part = 0; part < GLOBAL_OPERAND_COUNT; part++)
            visit_value(f, global->operands[part]);
        visit_body(f, global->insts);
    }
}

/* LLVM does not look here, and so writes a use of a struct without its definition. These come last,
 * which leaves the others in LLVM's order. */
static void visit_attachments_of_globals(Finder *f) {
    for (uint32_t i = 0; i < f->m->global_order.count; i++)
        FOR_SPAN (at, value_global(f->m, f->m->global_order.items[i])->attachments)
            visit_value(f, f->m->attachments.items[at].node);
}

static bool metadata_holds_more_than_numbers(const Module *m) {
    for (uint32_t i = 0; i < m->node_operands.count; i++) {
        const Constant *constant = value_constant(m, m->node_operands.items[i]);
        if (constant &&
            (constant->kind >= CONST_AGGREGATE || type_kind(m, constant->type) > TYPE_VECTOR ||
             type_pointee(m, type_scalar(m, constant->type)).id))
            return true;
    }
    return false;
}

TypeVector structs_in_use(const Module *m) {
    Finder f = {.m = m,
                .seen_types = memory_zeroed(m->types.count, sizeof(bool)),
                .seen_constants = memory_zeroed(m->constants.count, sizeof(bool)),
                .seen_lists = memory_zeroed(m->attr_lists.count, sizeof(bool)),
                .seen_nodes = metadata_holds_more_than_numbers(m)
                                  ? memory_zeroed(m->nodes.count, sizeof(bool))
                                  : NULL};
    for (uint32_t i = 1; i < m->types.count; i++)
        f.struct_count += (m->types.items[i].flags & TYPE_NAMED) != 0;
    visit_globals(&f, GLOBAL_VARIABLE);
    visit_globals(&f, GLOBAL_ALIAS);
    visit_globals(&f, GLOBAL_IFUNC);
    visit_globals(&f, GLOBAL_FUNCTION);
    for (uint32_t i = 0; i < m->named_metadata.count; i++)
        for (uint32_t at = 0; at < m->named_metadata.items[i].nodes.count; at++)
            visit_value(&f, m->named_metadata.items[i].nodes.items[at]);
    if (f.seen_nodes)
        visit_attachments_of_globals(&f);
    free(f.seen_types);
    free(f.seen_constants);
    free(f.seen_lists);
    free(f.seen_nodes);
    vector_free(&f.pending_types);
    vector_free(&f.pending_values);
    return f.found;
}
