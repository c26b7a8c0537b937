/* Profile data: !prof on instructions and functions, !memprof and !callsite. */
#include "verify/metadata/metadata.h"

static uint32_t compute_only_integers(Verifier *v, const Node *node, uint32_t from) {
    for (uint32_t i = from; i < node_size(node); i++)
        if (!node_has_integer(v->m, node, i))
            return false;
    return true;
}

static bool are_integers(Verifier *v, const Node *node, uint32_t from) {
    return cached_result(v, CACHE_ONLY_INTEGERS, node, from, compute_only_integers);
}

static void check_unknown_profile(Verifier *v, const Node *node) {
    if (release_allows(v, FEATURE_PROFILE_WITHOUT_PASS))
        node_require(v, node_size(node) == 1, node, "an \"unknown\" profile takes nothing more");
    else
        node_require(v, node_size(node) == 2 && md_text(v->m, node_operand(v->m, node, 1)).size,
                     node, "an \"unknown\" profile takes one more string, the name of the pass");
}

/* 0 if the instruction takes no weights. */
static uint32_t weight_count(const Module *m, const Inst *inst) {
    if (inst->opcode == OP_CALL)
        return 1;
    if (inst->opcode == OP_SELECT)
        return 2;
    return inst->opcode >= OP_BR && inst->opcode <= OP_CALLBR ? inst_successor_count(m, inst) : 0;
}

static void check_weights(Verifier *v, const Inst *inst, const Attachment *attachment,
                          const Node *node) {
    const Module *m = v->m;
    /* After the name, a string such as "expected" may say where the weights come from. */
    enum { ORIGIN = 1 };
    bool has_origin = md_is_string(node_operand(m, node, ORIGIN)) && node_size(node) > ORIGIN + 1;
    if (has_origin)
        require_feature_at(v, FEATURE_WEIGHTS_ORIGIN, node->loc);
    uint32_t first = ORIGIN + has_origin, count = node_size(node) - first,
             wanted = weight_count(m, inst);
    if (count != wanted && !(inst->opcode == OP_INVOKE && count == 1))
        diagnostic_note(report(v, attachment->loc, RULE_METADATA,
                               "this %s has %u branch weight%s, expected %u", show_opcode(inst),
                               count, plural(count), wanted),
                        node->loc, "the weights are here");
    else
        node_require(v, are_integers(v, node, first), node,
                     "these branch weights are not all integers");
    if (inst->opcode == OP_INVOKE && count == wanted)
        require_feature_at(v, FEATURE_INVOKE_WEIGHTS, attachment->loc);
}

/* The operands of a "VP" profile. Pairs of a value and its count follow the total. */
enum { VP_NAME, VP_KIND, VP_TOTAL, VP_FIRST_VALUE };

static uint32_t compute_values_differ(Verifier *v, const Node *node, uint32_t detail) {
    (void)detail;
    Map seen = {0};
    bool differ = true;
    for (uint32_t i = VP_FIRST_VALUE; differ && i < node_size(node); i += 2)
        differ =
            node_has_integer(v->m, node, i) && !(*map_at(&seen, node_integer(v->m, node, i)))++;
    map_free(&seen);
    return differ;
}

static void check_value_profile(Verifier *v, const Inst *inst, const Attachment *attachment,
                                const Node *node) {
    enum { LAST_CALL_KIND = 1, LAST_KIND = 2 };
    const Module *m = v->m;
    bool has_pairs =
        node_size(node) > VP_FIRST_VALUE && (node_size(node) - VP_FIRST_VALUE) % 2 == 0;
    if (!node_require(
            v,
            has_pairs && node_has_integer(m, node, VP_KIND) &&
                node_integer(m, node, VP_KIND) <= LAST_KIND,
            node,
            "a \"VP\" profile takes a kind from 0 to 2, a total, and pairs of a value and a count"))
        return;
    if (node_integer(m, node, VP_KIND) <= LAST_CALL_KIND && !opcode_is_call(inst->opcode))
        report(v, attachment->loc, RULE_METADATA,
               "this kind of \"VP\" profile is attached to %s, but is only for calls",
               show_opcode(inst));
    if (release_allows(v, FEATURE_PROFILED_VALUES_DIFFER))
        node_require(v, cached_result(v, CACHE_PROFILED_VALUES, node, 0, compute_values_differ),
                     node, "the values of a \"VP\" profile must be different integers");
}

void check_profile(Verifier *v, const Inst *inst, const Attachment *attachment) {
    const Module *m = v->m;
    const Node *node = value_node(m, attachment->node);
    Text name = md_text(m, node_operand(m, node, 0));
    bool has_data = md_is_string(node_operand(m, node, 0)) && node_size(node) > 1;
    if (has_data && !text_is(name, "branch_weights") &&
        !release_allows(v, FEATURE_PROFILE_KIND_RULES))
        return;
    if (!node_require(v, text_is_among(name, "branch_weights VP unknown"), node,
                      "this node is used as !prof, which takes \"branch_weights\", \"VP\" or "
                      "\"unknown\", and then its data"))
        return;
    if (text_is(name, "VP"))
        check_value_profile(v, inst, attachment, node);
    else if (!weight_count(m, inst))
        report(v, attachment->loc, RULE_METADATA,
               "!prof is attached to %s, but weights are only for branches, calls and select",
               show_opcode(inst));
    else if (text_is(name, "unknown"))
        check_unknown_profile(v, node);
    else
        check_weights(v, inst, attachment, node);
}

void check_entry_count(Verifier *v, const Node *node) {
    Text name = md_text(v->m, node_operand(v->m, node, 0));
    if (text_is(name, "unknown")) {
        if (require_feature_at(v, FEATURE_PROFILE_MARKED_UNKNOWN, node->loc))
            check_unknown_profile(v, node);
    } else if (!text_is(name, "synthetic_function_entry_count") ||
               require_feature_at(v, FEATURE_SYNTHETIC_ENTRY_COUNT, node->loc)) {
        node_require(
            v,
            text_is_among(name, "function_entry_count synthetic_function_entry_count") &&
                value_is_constant(node_operand(v->m, node, 1)),
            node,
            "this node is used as a function's !prof, which takes \"function_entry_count\" or "
            "\"synthetic_function_entry_count\", and a number");
    }
}

void check_call_stack(Verifier *v, const Node *stack) {
    node_require(v, node_size(stack) && are_integers(v, stack, 0), stack,
                 "this node is used as a call stack, which is one or more integers");
}

static void check_allocation_context(Verifier *v, const Node *context) {
    const Module *m = v->m;
    enum { STACK, ALLOCATION_TYPE, FIRST_SIZE };
    if (!is_first_check(v, CACHE_MEMPROF_CONTEXT, context, 0))
        return;
    bool fits =
        node_child(m, context, STACK) && md_is_string(node_operand(m, context, ALLOCATION_TYPE));
    uint32_t at = FIRST_SIZE;
    while (release_allows(v, FEATURE_MEMPROF_TAGS) && md_is_string(node_operand(m, context, at)))
        at++;
    for (; fits && at < node_size(context); at++) {
        const Node *pair = node_child(m, context, at);
        fits = pair && node_size(pair) == 2 && are_integers(v, pair, 0);
        if (fits)
            require_feature_at(v, FEATURE_MEMPROF_SIZES, pair->loc);
    }
    if (node_require(v, fits, context,
                     "this node is used as a context of !memprof, which is a call stack, a string, "
                     "and perhaps pairs of integers"))
        check_call_stack(v, node_child(m, context, STACK));
}

void check_memprof(Verifier *v, const Node *node) {
    if (!is_first_check(v, CACHE_MEMPROF, node, 0))
        return;
    bool fits = node_size(node);
    for (uint32_t i = 0; fits && i < node_size(node); i++) {
        const Node *context = node_child(v->m, node, i);
        fits = context;
        if (context)
            check_allocation_context(v, context);
    }
    node_require(v, fits, node,
                 "this node is used as !memprof, which is a list of one or more contexts");
}
