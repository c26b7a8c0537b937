/* Module flags, and the other named metadata that LLVM knows. */
#include "verify/metadata/metadata.h"

enum {
    MERGE_ERROR = 1,
    MERGE_WARNING,
    MERGE_REQUIRE,
    MERGE_OVERRIDE,
    MERGE_APPEND,
    MERGE_APPEND_UNIQUE,
    MERGE_MAX,
    MERGE_MIN
};

static bool is_call_graph(const Module *m, const Node *edges) {
    for (uint32_t i = 0; edges && i < node_size(edges); i++) {
        const Node *edge = node_child(m, edges, i);
        if (!edge || node_size(edge) != 3 ||
            !type_is_integer(m, value_type(m, node_operand(m, edge, 2))))
            return false;
        for (uint32_t end = 0; end < 2; end++)
            if (node_operand(m, edge, end).id &&
                !value_function(m, value_strip_casts(m, node_operand(m, edge, end))))
                return false;
    }
    return edges;
}

/* NULL if the value suits the flag. */
static const char *value_wanted(const Verifier *v, uint64_t behaviour, Text key, Value value) {
    const Module *m = v->m;
    const Node *node = md_node(m, value);
    bool is_integer = constant_is_integer(m, value);
    if (behaviour == MERGE_MIN && (!is_integer || constant_signed(m, value) < 0))
        return "an integer that is not negative";
    if (!is_integer && (behaviour == MERGE_MAX || text_is(key, "wchar_size") ||
                        text_is(key, "SemanticInterposition")))
        return "an integer";
    if (behaviour == MERGE_REQUIRE &&
        (!node || node_size(node) != 2 || !md_is_string(node_operand(m, node, 0))))
        return "a node with the name of another flag and its value";
    if ((behaviour == MERGE_APPEND || behaviour == MERGE_APPEND_UNIQUE) && !node)
        return "a node";
    if (text_is(key, "CG Profile") && !is_call_graph(m, node))
        return "a list of nodes with two functions and a count";
    if (follows_llvm_23(v) && text_starts_with(key, "ptrauth-init-fini") &&
        (!is_integer || constant_unsigned(m, value) > 1))
        return "0 or 1";
    return NULL;
}

static void check_flag(Verifier *v, const Node *flag, Map *flag_by_key) {
    const Module *m = v->m;
    if (node_size(flag) != 3 || !node_has_integer(m, flag, 0) ||
        node_integer(m, flag, 0) - 1 >= MERGE_MIN || !md_is_string(node_operand(m, flag, 1))) {
        report(v, flag->loc, RULE_MODULE_FLAG,
               "this node is used as a module flag, which is a behaviour from 1 to 8, a name and a "
               "value");
        return;
    }
    Text key = md_text(m, node_operand(m, flag, 1));
    const char *wanted = value_wanted(v, node_integer(m, flag, 0), key, node_operand(m, flag, 2));
    if (wanted)
        report(v, flag->loc, RULE_MODULE_FLAG, "the value of the module flag \"%s\" must be %s",
               show_text(v, key), wanted);
    if (text_is(key, "Linker Options") && !named_metadata_find(m, TEXT("llvm.linker.options")))
        report(v, flag->loc, RULE_MODULE_FLAG,
               "the module flag \"Linker Options\" is no longer read; list the options in "
               "!llvm.linker.options");
    if (node_integer(m, flag, 0) == MERGE_REQUIRE)
        return;
    uint32_t *earlier = map_at(flag_by_key, node_operand(m, flag, 1).id);
    if (*earlier)
        diagnostic_note(report(v, flag->loc, RULE_MODULE_FLAG,
                               "the module flag \"%s\" is listed twice", show_text(v, key)),
                        m->nodes.items[*earlier].loc, "the first is here");
    *earlier = (uint32_t)(flag - m->nodes.items);
}

static void check_requirement(Verifier *v, const Node *flag, const Map *flag_by_key) {
    const Module *m = v->m;
    const Node *pair = node_child(m, flag, 2);
    if (!node_has_integer(m, flag, 0) || node_integer(m, flag, 0) != MERGE_REQUIRE || !pair ||
        !md_is_string(node_operand(m, pair, 0)))
        return;
    uint32_t other = map_get(flag_by_key, node_operand(m, pair, 0).id);
    if (!other || node_operand(m, &m->nodes.items[other], 2).id != node_operand(m, pair, 1).id)
        report(v, flag->loc, RULE_MODULE_FLAG, "this flag requires the flag \"%s\", which %s",
               show_text(v, md_text(m, node_operand(m, pair, 0))),
               other ? "has another value" : "is not there");
}

static bool flag_is_set(const Module *m, const char *key) {
    return constant_is_integer(m, module_flag(m, key)) && !constant_is_zero(m, module_flag(m, key));
}

static void check_flag_pairs(Verifier *v, Loc loc) {
    const Module *m = v->m;
    if (constant_is_integer(m, module_flag(m, "aarch64-elf-pauthabi-platform")) !=
        constant_is_integer(m, module_flag(m, "aarch64-elf-pauthabi-version")))
        report(v, loc, RULE_MODULE_FLAG,
               "the flags \"aarch64-elf-pauthabi-platform\" and \"aarch64-elf-pauthabi-version\" "
               "must both be there, or neither");
    if (follows_llvm_23(v) && flag_is_set(m, "ptrauth-init-fini-address-discrimination") &&
        !flag_is_set(m, "ptrauth-init-fini"))
        report(v, loc, RULE_MODULE_FLAG,
               "the flag \"ptrauth-init-fini-address-discrimination\" needs the flag "
               "\"ptrauth-init-fini\"");
}

void check_module_flags(Verifier *v) {
    const Module *m = v->m;
    const NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    Map flag_by_key = {0};
    bool is_whole = flags;
    for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
        if (value_is_broken(m, flags->nodes.items[i]))
            is_whole = false;
        else
            check_flag(v, value_node(m, flags->nodes.items[i]), &flag_by_key);
    }
    for (uint32_t i = 0; is_whole && i < flags->nodes.count; i++)
        check_requirement(v, value_node(m, flags->nodes.items[i]), &flag_by_key);
    if (is_whole)
        check_flag_pairs(v, flags->loc);
    map_free(&flag_by_key);
}

static void check_named_entry(Verifier *v, const NamedMetadata *list, Value entry) {
    const Module *m = v->m;
    Text name = string_get(m, list->name);
    const Node *node = value_node(m, entry);
    if (text_is(name, "llvm.ident") || text_is(name, "llvm.commandline"))
        node_require(v, node_size(node) == 1 && md_is_string(node_operand(m, node, 0)), node,
                     "this node is listed in !%s, which takes nodes of one string",
                     show_text(v, name));
    else if (text_is(name, "llvm.errno.tbaa"))
        check_tbaa_tag(v, node);
    else if (text_is(name, "llvm.dbg.cu") && node->kind != MD_UNIT)
        report(v, list->loc, RULE_DEBUG_INFO, "!llvm.dbg.cu lists %s, expected a !DICompileUnit",
               show_value(v, entry));
}

void check_named_metadata(Verifier *v) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < m->named_metadata.count; i++) {
        const NamedMetadata *list = &m->named_metadata.items[i];
        Text name = string_get(m, list->name);
        if (text_starts_with(name, "llvm.dbg.") && !text_is(name, "llvm.dbg.cu"))
            report(v, list->loc, RULE_DEBUG_INFO,
                   "found !%s, but !llvm.dbg.cu is the only list of debug info",
                   show_text(v, name));
        if (text_is(name, "llvm.errno.tbaa") && !list->nodes.count && v->survey->is_whole)
            report(v, list->loc, RULE_METADATA,
                   "!llvm.errno.tbaa is empty, expected at least one tag");
        for (uint32_t k = 0; k < list->nodes.count; k++)
            if (!value_is_broken(m, list->nodes.items[k]))
                check_named_entry(v, list, list->nodes.items[k]);
    }
}
