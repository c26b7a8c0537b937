/* The nodes of alias analysis: scope lists, and type-based access tags in both formats. */
#include "verify/metadata/metadata.h"

static bool is_named_or_self(const Module *m, const Node *node) {
    return md_is_string(node_operand(m, node, 0)) || node_child(m, node, 0) == node;
}

void check_scope_list(Verifier *v, const Node *list) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < node_size(list); i++) {
        const Node *scope = node_child(m, list, i),
                   *domain = scope ? node_child(m, scope, 1) : NULL;
        if (!scope) {
            node_require(v, false, list,
                         "this list of alias scopes holds something that is no node");
            return;
        }
        bool fits = domain && node_size(scope) <= 3 && is_named_or_self(m, scope) &&
                    (node_size(scope) < 3 || md_is_string(node_operand(m, scope, 2)));
        if (node_require(v, fits, scope,
                         "this node is used as an alias scope, which is itself or a string, a "
                         "domain, and perhaps a name") &&
            domain)
            node_require(v,
                         node_size(domain) <= 2 && is_named_or_self(m, domain) &&
                             (node_size(domain) < 2 || md_is_string(node_operand(m, domain, 1))),
                         domain,
                         "this node is used as an alias domain, which is itself or a string, and "
                         "perhaps a name");
    }
}

/* The old format is (name, {member, offset}); the new is (parent, size, name, {member, offset,
 * size}). */
typedef struct {
    Verifier *v;
    const Module *m;
    bool is_new;
    uint32_t first_member, stride;
} Format;

static bool is_root(const Node *type) {
    return node_size(type) < 2;
}

static bool is_scalar_type(const Module *m, const Node *type) {
    /* A chain longer than the number of nodes is a circle. */
    for (uint32_t steps = 0; type && steps < m->nodes.count; steps++) {
        if (node_size(type) < 2 || node_size(type) > 3 || !md_is_string(node_operand(m, type, 0)) ||
            (node_size(type) == 3 && (!node_has_integer(m, type, 2) || node_integer(m, type, 2))))
            return false;
        type = node_child(m, type, 1);
        if (type && is_root(type))
            return true;
    }
    return false;
}

static const char *member_fault(const Format *f, const Node *type, uint32_t at) {
    const Module *m = f->m;
    if (!node_child(m, type, at) || !node_has_integer(m, type, at + 1) ||
        (f->is_new && !node_has_integer(m, type, at + 2)))
        return f->is_new ? "has a member that is not a node, an offset and a size"
                         : "has a member that is not a node and an offset";
    if (value_type(m, node_operand(m, type, at + 1)).id !=
        value_type(m, node_operand(m, type, f->first_member + 1)).id)
        return "has offsets of different types";
    return at > f->first_member &&
                   node_integer(m, type, at + 1) < node_integer(m, type, at + 1 - f->stride)
               ? "has offsets that do not rise"
               : NULL;
}

static bool check_type(const Format *f, const Node *type) {
    const Module *m = f->m;
    Memo memo = memo_start(f->v, MEMO_TBAA_TYPE, f->is_new, (uint32_t)(type - m->nodes.items));
    const char *fault = NULL;
    if (memo.has_passed)
        return true;
    if (node_size(type) == 2)
        fault = is_scalar_type(m, type) ? NULL : "is not a name and a parent that leads to a root";
    else if ((node_size(type) - f->first_member) % f->stride)
        fault = "has the wrong number of operands";
    else if (f->is_new ? !node_has_integer(m, type, 1) : !md_is_string(node_operand(m, type, 0)))
        fault = f->is_new ? "lacks its size" : "does not start with its name";
    for (uint32_t at = f->first_member; !fault && node_size(type) > 2 && at < node_size(type);
         at += f->stride)
        fault = member_fault(f, type, at);
    node_require(f->v, !fault, type, "this TBAA type %s", fault);
    return memo_finish(f->v, memo);
}

/* The member that holds `*offset`, which then counts from the member. NULL if there is none. */
static const Node *step_into(const Format *f, const Node *type, uint64_t *offset) {
    const Module *m = f->m;
    if (node_size(type) <= f->first_member + 1)
        return node_child(m, type, node_size(type) == 2);
    uint32_t low = 0, high = (node_size(type) - f->first_member) / f->stride;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (node_integer(m, type, f->first_member + middle * f->stride + 1) <= *offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low)
        return NULL;
    uint32_t at = f->first_member + (low - 1) * f->stride;
    *offset -= node_integer(m, type, at + 1);
    return node_child(m, type, at);
}

static const char *path_fault(const Format *f, const Node *tag) {
    const Module *m = f->m;
    const Node *type = node_child(m, tag, 0), *access = node_child(m, tag, 1);
    uint64_t offset = node_integer(m, tag, 2);
    bool has_met_access = false;
    for (uint32_t steps = 0; type && !is_root(type); type = step_into(f, type, &offset)) {
        if (steps++ > m->nodes.count)
            return "leads into a circle of types";
        if (!check_type(f, type))
            return NULL;
        has_met_access |= type == access;
        if (offset && (type == access || is_scalar_type(m, type)))
            return "has an offset that does not land on the start of a scalar";
        if (node_size(type) > f->first_member + 1 &&
            value_type(m, node_operand(m, type, f->first_member + 1)).id !=
                value_type(m, node_operand(m, tag, 2)).id)
            return "has an offset of another type than the offsets in its base type";
        if (f->is_new && has_met_access)
            return NULL;
    }
    return !type            ? "has an offset before the first member of a type"
           : has_met_access ? NULL
                            : "has an access type that its base type does not hold at that offset";
}

static const char *tag_fault(const Format *f, const Node *tag) {
    const Module *m = f->m;
    uint32_t size = f->is_new ? 4 : 3;
    if (node_size(tag) < size || node_size(tag) > size + 1 || !node_child(m, tag, 0) ||
        !node_child(m, tag, 1) || !node_has_integer(m, tag, 2) ||
        !node_has_integer(m, tag, size - 1))
        return f->is_new ? "is not a base type, an access type, an offset and a size"
                         : "is not a base type, an access type and an offset";
    if (node_size(tag) > size &&
        (!node_has_integer(m, tag, size) || node_integer(m, tag, size) > 1))
        return "has an immutability flag that is not 0 or 1";
    if (!f->is_new && !is_scalar_type(m, node_child(m, tag, 1)))
        return "has an access type that is no scalar type";
    return path_fault(f, tag);
}

void check_tbaa_tag(Verifier *v, const Node *tag) {
    const Module *m = v->m;
    const Node *access = node_child(m, tag, 1);
    bool is_new = access && node_size(access) >= 3 && node_child(m, access, 0);
    const char *fault = tag_fault(&(Format){v, m, is_new, is_new ? 3 : 1, is_new ? 3 : 2}, tag);
    node_require(v, !fault, tag, "this node is used as a TBAA tag, but %s", fault);
}
