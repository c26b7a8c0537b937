/* A DW_OP_LLVM_fragment describes a part of its variable: not all of it, and nothing beyond it. */
#include "ir/expression.h"
#include "verify/metadata/metadata.h"

/* 0 if it has none, or is no type. */
static uint64_t own_bits(const Module *m, const Node *type) {
    static const uint8_t size_fields[NODE_KIND_COUNT] = {
        [MD_BASIC_TYPE] = DI_BASIC_TYPE_SIZE,
        [MD_FIXED_POINT_TYPE] = DI_FIXED_POINT_TYPE_SIZE,
        [MD_STRING_TYPE] = DI_STRING_TYPE_SIZE,
        [MD_DERIVED_TYPE] = DI_DERIVED_TYPE_SIZE,
        [MD_SUBRANGE_TYPE] = DI_SUBRANGE_TYPE_SIZE,
        [MD_COMPOSITE_TYPE] = DI_COMPOSITE_TYPE_SIZE};
    return size_fields[type->kind] ? node_number(m, type, size_fields[type->kind]) : 0;
}

/* The type from which one such as a typedef takes its size, or NULL. */
static const Node *size_source(const Module *m, const Node *type) {
    if (type->kind != MD_DERIVED_TYPE || own_bits(m, type))
        return NULL;
    return node_child(m, type, DI_DERIVED_TYPE_BASE_TYPE);
}

/* The end of that chain. Each link first stands for itself, which also ends a cycle. */
static const Node *sized_type(Verifier *v, const Node *type) {
    const Module *m = v->m;
    const Node *end = type;
    uint32_t links = 0;
    for (; size_source(m, end); end = size_source(m, end), links++) {
        uint32_t *known = cache_slot(v, CACHE_SIZED_TYPE, end, 0);
        if (*known) {
            end = &m->nodes.items[*known];
            break;
        }
        *known = node_index(m, end);
    }
    for (; links; links--, type = size_source(m, type))
        *cache_slot(v, CACHE_SIZED_TYPE, type, 0) = node_index(m, end);
    return end;
}

/* The place of the fragment in a valid expression, or else the expression's size. */
static uint32_t find_fragment(Verifier *v, const Node *expression, uint32_t detail) {
    (void)detail;
    const Module *m = v->m;
    uint32_t size = expression->operands.count, at = 0, faulty;
    while (at < size && node_number(m, expression, at) != DW_OP_LLVM_fragment)
        at += expression_operation_size(node_number(m, expression, at));
    if (at >= size || expression_fault(m, expression, m->release, &faulty))
        return size;
    return at;
}

void check_fragment(Verifier *v, const Node *variable, const Node *expression, Loc loc) {
    enum { FRAGMENT_OFFSET = 1, FRAGMENT_SIZE };
    const Module *m = v->m;
    uint32_t at = cached_result(v, CACHE_FRAGMENT, expression, 0, find_fragment);
    if (at == expression->operands.count)
        return;
    const Node *type = node_child(m, variable,
                                  variable->kind == MD_LOCAL_VARIABLE ? DI_LOCAL_VARIABLE_TYPE
                                                                      : DI_GLOBAL_VARIABLE_TYPE);
    uint64_t bits = type ? own_bits(m, sized_type(v, type)) : 0;
    uint64_t size = node_number(m, expression, at + FRAGMENT_SIZE);
    uint64_t end = node_number(m, expression, at + FRAGMENT_OFFSET) + size;
    if (bits && (end > bits || size == bits))
        diagnostic_note(report(v, loc, RULE_DEBUG_INFO, "this DW_OP_LLVM_fragment %s its variable",
                               end > bits ? "reaches past the end of" : "covers all of"),
                        variable->loc, "the variable is here");
}
