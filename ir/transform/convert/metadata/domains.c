/* Alias domains, whose second operand says in newer releases whether their scopes are disjoint. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/convert/converter.h"

enum { SCOPE_DOMAIN = 1 };
enum { DOMAIN_IDENTITY, DOMAIN_IS_DISJOINT };

typedef struct {
    Converter *c;
    bool adds_flag;
    Map converted; /* by old domain: the new one */
    Map is_converted_list;
} Domains;

/* The result is a new node, because the old one may have other uses, such as the root of TBAA. */
static Value convert_domain(const Domains *d, Value old) {
    Module *m = d->c->m;
    Node node = *value_node(m, old);
    Value new = node_reserve(m, node.loc), identity = node_operand(m, &node, DOMAIN_IDENTITY);
    Value name = node_operand(m, &node, DOMAIN_IS_DISJOINT + !d->adds_flag);
    bool is_disjoint =
        !d->adds_flag && !constant_is_zero(m, node_operand(m, &node, DOMAIN_IS_DISJOINT));
    Value parts[3] = {identity.id == old.id ? new : identity};
    uint32_t count = 1;
    if (d->adds_flag)
        parts[count++] = constant_zero(m, I1);
    if (name.id)
        parts[count++] = name;
    node_define(m, new, MD_TUPLE, parts, count);
    /* Two domains that differ only in the flag must stay two. */
    if (node.flags & NODE_DISTINCT || is_disjoint)
        m->nodes.items[value_index(new)].flags = NODE_DISTINCT;
    else
        d->c->has_equal_nodes = true;
    Step dropping = is_disjoint ? STEP_DISJOINT_DOMAIN : STEP_DOMAIN_FLAG;
    note_change(d->c, d->adds_flag ? STEP_FLAGLESS_DOMAIN : dropping, node.loc);
    return new;
}

static void convert_scope(Domains *d, Value scope) {
    Module *m = d->c->m;
    const Node *node = md_node_of(m, scope, MD_TUPLE);
    Value old = node ? node_operand(m, node, SCOPE_DOMAIN) : NO_VALUE;
    if (!md_node_of(m, old, MD_TUPLE) ||
        d->adds_flag ==
            (value_type(m, node_operand(m, value_node(m, old), DOMAIN_IS_DISJOINT)).id == ID_I1))
        return;
    Value new = {map_get(&d->converted, old.id)};
    if (!new.id) {
        new = convert_domain(d, old);
        *map_at(&d->converted, old.id) = new.id;
    }
    node_set_operand(m, scope, SCOPE_DOMAIN, new);
}

static void convert_scope_list(Domains *d, Value list) {
    const Module *m = d->c->m;
    if (!md_node_of(m, list, MD_TUPLE) || (*map_at(&d->is_converted_list, list.id))++)
        return;
    for (uint32_t i = 0; i < value_node(m, list)->operands.count; i++)
        convert_scope(d, node_operand(m, value_node(m, list), i));
}

void convert_alias_domains(Converter *c) {
    const Module *m = c->m;
    Domains d = {.c = c, .adds_flag = c->applies[STEP_FLAGLESS_DOMAIN]};
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (inst_intrinsic(m, inst) == INTRINSIC_EXPERIMENTAL_NOALIAS_SCOPE_DECL)
            convert_scope_list(&d, call_argument(m, inst, 0));
        FOR_SPAN (i, inst->attachments) {
            const Attachment *attachment = &m->attachments.items[i];
            if (attachment->kind == ATTACH_ALIAS_SCOPE || attachment->kind == ATTACH_NOALIAS)
                convert_scope_list(&d, attachment->node);
        }
    }
    map_free(&d.converted);
    map_free(&d.is_converted_list);
}
