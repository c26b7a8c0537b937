/* Lists of alias scopes, as !alias.scope, !noalias and the intrinsics that declare scopes take. */
#include "verify/metadata/metadata.h"

enum { SCOPE_IDENTITY, SCOPE_DOMAIN, SCOPE_NAME };
enum { DOMAIN_IDENTITY, DOMAIN_IS_DISJOINT }; /* a name may follow either */

static bool has_identity(const Module *m, const Node *node, uint32_t at) {
    return md_is_string(node_operand(m, node, at)) || node_child(m, node, at) == node;
}

static bool ends_with_optional_name(const Module *m, const Node *node, uint32_t at) {
    return node_size(node) <= at ||
           (node_size(node) == at + 1 && md_is_string(node_operand(m, node, at)));
}

static bool check_domain(Verifier *v, const Node *domain) {
    const Module *m = v->m;
    Value flag = node_operand(m, domain, DOMAIN_IS_DISJOINT);
    bool has_flag = constant_is_integer(m, flag) && value_type(m, flag).id == ID_I1;
    return node_require(v,
                        has_identity(m, domain, DOMAIN_IDENTITY) &&
                            ends_with_optional_name(m, domain, DOMAIN_IS_DISJOINT + has_flag),
                        domain,
                        "this node is used as an alias domain, which is itself or a string, "
                        "from LLVM 24 on an i1, and perhaps a name") &&
           require_feature_at(v, has_flag ? FEATURE_DOMAIN_WITH_FLAG : FEATURE_DOMAIN_WITHOUT_FLAG,
                              domain->loc);
}

static bool check_scope(Verifier *v, const Node *list, uint32_t at) {
    const Module *m = v->m;
    const Node *scope = node_child(m, list, at);
    if (!scope)
        return node_require(v, false, list,
                            "this list of alias scopes holds something that is no node");
    const Node *domain = node_child(m, scope, SCOPE_DOMAIN);
    if (!domain || !has_identity(m, scope, SCOPE_IDENTITY) ||
        !ends_with_optional_name(m, scope, SCOPE_NAME))
        return node_require(v, false, scope,
                            "this node is used as an alias scope, which is itself or a string, a "
                            "domain, and perhaps a name");
    return check_domain(v, domain);
}

/* Reports every fault, and returns the place of the first, or the list's size. */
static uint32_t check_scopes(Verifier *v, const Node *list, uint32_t detail) {
    (void)detail;
    uint32_t first_fault = node_size(list);
    for (uint32_t i = 0; i < node_size(list); i++)
        if (!check_scope(v, list, i) && i < first_fault)
            first_fault = i;
    return first_fault;
}

void check_scope_list(Verifier *v, const Node *list) {
    if (!release_allows(v, FEATURE_ALIAS_SCOPE_RULES))
        return;
    uint32_t first_fault = cached_result(v, CACHE_SCOPE_LIST, list, 0, check_scopes);
    /* Every user of a faulty list gets a diagnostic, since some callers go by that. */
    if (first_fault < node_size(list))
        check_scope(v, list, first_fault);
}
