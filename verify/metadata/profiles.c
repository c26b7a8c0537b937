/* Profile data: !prof on instructions and functions, !memprof and !callsite. */
#include "verify/metadata/metadata.h"

static bool are_integers(const Module *m, const Node *node, uint32_t from) {
    for (uint32_t i = from; i < node_size(node); i++)
        if (!node_has_integer(m, node, i))
            return false;
    return true;
}

static void check_unknown_profile(Verifier *v, const Node *node) {
    node_require(v, node_size(node) == 2 && md_text(v->m, node_operand(v->m, node, 1)).size, node,
                 "an \"unknown\" profile takes one more string, the name of the pass");
}

/* 0 if the instruction takes no weights. */
static uint32_t weight_count(const Module *m, const Inst *inst) {
    if (inst->opcode == OP_CALL || inst->opcode == OP_SELECT)
        return inst->opcode == OP_CALL ? 1 : 2;
    return inst->opcode >= OP_BR && inst->opcode <= OP_CALLBR ? inst_successor_count(m, inst) : 0;
}

static void check_weights(Verifier *v, const Inst *inst, const Attachment *attachment,
                          const Node *node) {
    const Module *m = v->m;
    uint32_t first = md_is_string(node_operand(m, node, 1)) && node_size(node) >= 3 ? 2 : 1,
             count = node_size(node) - first, wanted = weight_count(m, inst);
    if (count != wanted && !(inst->opcode == OP_INVOKE && count == 1))
        diagnostic_note(report(v, attachment->loc, RULE_METADATA,
                               "this %s has %u branch weight%s, expected %u", show_opcode(inst),
                               count, plural(count), wanted),
                        node->loc, "the weights are here");
    else
        node_require(v, are_integers(m, node, first), node,
                     "these branch weights are not all integers");
}

static void check_value_profile(Verifier *v, const Inst *inst, const Attachment *attachment,
                                const Node *node) {
    enum { LAST_CALL_KIND = 1, LAST_KIND = 2 };
    const Module *m = v->m;
    if (!node_require(
            v,
            node_size(node) >= 5 && node_size(node) % 2 && node_has_integer(m, node, 1) &&
                node_integer(m, node, 1) <= LAST_KIND,
            node,
            "a \"VP\" profile takes a kind from 0 to 2, a total, and pairs of a value and a count"))
        return;
    if (node_integer(m, node, 1) <= LAST_CALL_KIND && !opcode_is_call(inst->opcode))
        report(v, attachment->loc, RULE_METADATA,
               "this kind of \"VP\" profile stands on %s, but is only for calls",
               show_opcode(inst));
    Map seen = {0};
    for (uint32_t i = 3; i < node_size(node) && follows_llvm_23(v); i += 2)
        node_require(v,
                     node_has_integer(m, node, i) && !(*map_at(&seen, node_integer(m, node, i)))++,
                     node, "the values of a \"VP\" profile must be different integers");
    map_free(&seen);
}

void check_profile(Verifier *v, const Inst *inst, const Attachment *attachment) {
    const Module *m = v->m;
    const Node *node = value_node(m, attachment->node);
    Text name = md_text(m, node_operand(m, node, 0));
    if (!node_require(v, text_is_among(name, "branch_weights VP unknown"), node,
                      "this node is used as !prof, which takes \"branch_weights\", \"VP\" or "
                      "\"unknown\", and then its data"))
        return;
    if (text_is(name, "VP"))
        check_value_profile(v, inst, attachment, node);
    else if (!weight_count(m, inst))
        report(v, attachment->loc, RULE_METADATA,
               "!prof stands on %s, but weights are only for branches, calls and select",
               show_opcode(inst));
    else if (text_is(name, "unknown"))
        check_unknown_profile(v, node);
    else
        check_weights(v, inst, attachment, node);
}

void check_entry_count(Verifier *v, const Node *node) {
    Text name = md_text(v->m, node_operand(v->m, node, 0));
    if (text_is(name, "unknown"))
        check_unknown_profile(v, node);
    else
        node_require(
            v,
            text_is_among(name, "function_entry_count synthetic_function_entry_count") &&
                value_is_constant(node_operand(v->m, node, 1)),
            node,
            "this node is used as a function's !prof, which takes \"function_entry_count\" or "
            "\"synthetic_function_entry_count\", and a number");
}

void check_call_stack(Verifier *v, const Node *stack) {
    node_require(v, node_size(stack) && are_integers(v->m, stack, 0), stack,
                 "this node is used as a call stack, which is one or more integers");
}

static void check_allocation_context(Verifier *v, const Node *context) {
    const Module *m = v->m;
    bool fits = node_child(m, context, 0) && md_is_string(node_operand(m, context, 1));
    for (uint32_t at = 2; fits && at < node_size(context); at++)
        fits = node_child(m, context, at) && node_size(node_child(m, context, at)) == 2 &&
               are_integers(m, node_child(m, context, at), 0);
    if (node_require(v, fits, context,
                     "this node is used as a context of !memprof, which is a call stack, a string, "
                     "and perhaps pairs of integers"))
        check_call_stack(v, node_child(m, context, 0));
}

void check_memprof(Verifier *v, const Node *node) {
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
