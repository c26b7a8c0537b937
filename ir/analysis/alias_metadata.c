/* Evaluates alias metadata by the rules of the Language Reference. verify/metadata/tbaa.c describes
 * the two formats of !tbaa. */
#include "ir/analysis/alias_metadata.h"

enum { MOST_DEPTH = 32, MOST_SCOPES = 64 };
enum { TAG_BASE, TAG_ACCESS, TAG_OFFSET };
enum { NEW_TYPE_FIELDS = 3 };

static bool is_new_format(const Module *m, const Node *type) {
    return type->operands.count >= NEW_TYPE_FIELDS && md_node(m, node_operand(m, type, 0));
}

/* 0 if the operand is absent. */
static uint64_t integer_at(const Module *m, const Node *node, uint32_t index) {
    Value operand = node_operand(m, node, index);
    return constant_is_integer(m, operand) ? constant_unsigned(m, operand) : 0;
}

/* The member of `type` at `*offset`, which becomes relative to that member. For a scalar it is the
 * parent, and for a root NULL. */
static const Node *immediate_parent(const Module *m, const Node *type, uint64_t *offset) {
    if (is_new_format(m, type))
        return md_node(m, node_operand(m, type, 0));
    uint32_t next =
        LOWER_BOUND(i, type->operands.count / 2, integer_at(m, type, 2 * i + 2) <= *offset);
    if (!next)
        return NULL;
    *offset -= integer_at(m, type, 2 * next);
    return md_node(m, node_operand(m, type, 2 * next - 1));
}

typedef struct {
    const Node *base, *access;
    uint64_t offset;
} AccessTag;

/* Of a tag in the new format, only a scalar access type is used. */
static bool read_tag(const Module *m, Value value, AccessTag *tag) {
    const Node *node = md_node(m, value);
    if (!node)
        return false;
    *tag =
        (AccessTag){md_node(m, node_operand(m, node, TAG_BASE)),
                    md_node(m, node_operand(m, node, TAG_ACCESS)), integer_at(m, node, TAG_OFFSET)};
    if (!tag->base || !tag->access || !is_new_format(m, tag->access))
        return tag->base && tag->access;
    *tag = (AccessTag){tag->access, tag->access, 0};
    return tag->access->operands.count == NEW_TYPE_FIELDS;
}

/* The root that `from` leads to. It is NULL if the way passes through `avoided`, or is too long. */
static const Node *root_avoiding(const Module *m, AccessTag from, AccessTag avoided) {
    const Node *type = from.base;
    for (unsigned depth = 0; depth < MOST_DEPTH; depth++) {
        if (type == avoided.base && (from.offset == avoided.offset || type == avoided.access))
            return NULL;
        const Node *parent = immediate_parent(m, type, &from.offset);
        if (!parent)
            return type;
        type = parent;
    }
    return NULL;
}

static bool are_unrelated(const Module *m, AccessTag a, AccessTag b) {
    const Node *root = root_avoiding(m, a, b);
    return root && root == root_avoiding(m, b, a);
}

bool tbaa_tags_are_disjoint(const Module *m, Value a, Value b) {
    AccessTag first, second;
    if (a.id == b.id || !read_tag(m, a, &first) || !read_tag(m, b, &second))
        return false;
    /* To LLVM, a char member of a struct cannot alias an int. Programs that take the checksum of a
     * struct rely on the opposite, so the access types alone may also permit the alias. */
    AccessTag first_scalar = {first.access, first.access, 0};
    AccessTag second_scalar = {second.access, second.access, 0};
    return are_unrelated(m, first, second) &&
           (first.access == second.access || are_unrelated(m, first_scalar, second_scalar));
}

enum { SCOPE_DOMAIN = 1, DOMAIN_IS_DISJOINT = 1 };

static Value domain_of(const Module *m, Value scope) {
    const Node *node = md_node(m, scope);
    return node ? node_operand(m, node, SCOPE_DOMAIN) : NO_VALUE;
}

static const Node *scope_list(const Module *m, const Inst *inst, AttachmentKind kind) {
    const Attachment *attachment = attachment_find(m, inst->attachments, kind);
    const Node *list = attachment ? md_node(m, attachment->node) : NULL;
    return list && list->operands.count <= MOST_SCOPES ? list : NULL;
}

static bool list_has(const Module *m, const Node *list, Value scope) {
    FOR_SPAN (i, list->operands)
        if (m->node_operands.items[i].id == scope.id)
            return true;
    return false;
}

/* How many scopes of `list` are in the domain, and how many of those `other` has too. */
typedef struct {
    uint32_t in_domain, shared;
} ScopeCounts;

static ScopeCounts count_scopes(const Module *m, const Node *list, Value domain,
                                const Node *other) {
    ScopeCounts counts = {0};
    FOR_SPAN (i, list->operands) {
        Value scope = m->node_operands.items[i];
        if (domain_of(m, scope).id != domain.id)
            continue;
        counts.in_domain++;
        counts.shared += list_has(m, other, scope);
    }
    return counts;
}

static bool is_first_of_domain(const Module *m, const Node *list, uint32_t index) {
    Value domain = domain_of(m, node_operand(m, list, index));
    while (index-- > 0)
        if (domain_of(m, node_operand(m, list, index)).id == domain.id)
            return false;
    return md_node(m, domain);
}

Value scopes_disjoint_domain(const Module *m, const Inst *a, const Inst *b) {
    const Node *scopes = scope_list(m, a, ATTACH_ALIAS_SCOPE);
    const Node *excluded = scope_list(m, b, ATTACH_NOALIAS);
    const Node *others = scope_list(m, b, ATTACH_ALIAS_SCOPE);
    for (uint32_t i = 0; scopes && i < scopes->operands.count; i++) {
        if (!is_first_of_domain(m, scopes, i))
            continue;
        Value domain = domain_of(m, node_operand(m, scopes, i));
        ScopeCounts counts;
        if (excluded) {
            counts = count_scopes(m, scopes, domain, excluded);
            if (counts.shared == counts.in_domain)
                return domain;
        }
        if (others && integer_at(m, md_node(m, domain), DOMAIN_IS_DISJOINT)) {
            counts = count_scopes(m, others, domain, scopes);
            if (counts.in_domain && !counts.shared)
                return domain;
        }
    }
    return NO_VALUE;
}

Value scope_declaration_domain(const Module *m, const Inst *call) {
    const Node *list = md_node(m, md_unwrap(m, call_argument(m, call, 0)));
    return list ? domain_of(m, node_operand(m, list, 0)) : NO_VALUE;
}
