/* The requirements that the special rules of several subjects share, and how they are worded. */
#include "verify/intrinsics/site.h"

#include "verify/attributes/attributes.h"

#include <inttypes.h>

bool site_require(const IntrinsicCall *s, bool holds, int argument, const char *format, ...) {
    if (holds)
        return true;
    char *fault = FORMATTED(format);
    const char *name = show_text(s->v, s->name);
    if ((uint32_t)argument < s->count)
        report_operand(s->v, s->inst, (uint32_t)argument + 1, RULE_INTRINSIC,
                       "argument %d of llvm.%s %s", argument + 1, name, fault);
    else
        report_operand(s->v, s->inst, 0, RULE_INTRINSIC, "this call of llvm.%s %s", name, fault);
    free(fault);
    return false;
}

bool site_require_at_most(const IntrinsicCall *s, int argument, uint64_t most) {
    return site_require(s, site_number(s, argument) <= most, argument,
                        "is out of range, expected 0 to %" PRIu64, most);
}

bool site_require_word(const IntrinsicCall *s, int argument, const char *choices) {
    return site_require(s, text_is_among(md_text(s->m, site_metadata(s, argument)), choices),
                        argument, "must be a metadata string, one of: %s", choices);
}

bool site_require_one_string(const IntrinsicCall *s, int argument) {
    const Node *node = md_node(s->m, site_metadata(s, argument));
    return site_require(s,
                        node && node->operands.count == 1 &&
                            value_kind(node_operand(s->m, node, 0)) == VALUE_STRING,
                        argument, "must be a node that holds one string");
}

bool site_require_same_shape(const IntrinsicCall *s, int argument, int other) {
    return site_require(s, type_same_shape(s->m, site_type(s, argument), site_type(s, other)),
                        argument, "must have as many lanes as %s",
                        other == WHOLE_CALL ? "the result" : "the other operand");
}

bool site_require_element_type(const IntrinsicCall *s, int argument) {
    bool is_access_index = text_starts_with(s->name, "preserve.");
    return site_require(s,
                        call_param_attr(s->m, s->inst, (uint32_t)argument, ATTR_ELEMENTTYPE) ||
                            !release_allows(s->v, is_access_index ? FEATURE_ACCESS_INDEX_ELEMENTTYPE
                                                                  : FEATURE_INTRINSIC_ELEMENTTYPE),
                        argument, "lacks the attribute 'elementtype'");
}

bool site_require_alloca(const IntrinsicCall *s, int argument) {
    return site_require(s, value_is_inst(s->m, site_object(s, argument), OP_ALLOCA), argument,
                        "must be an alloca");
}
