/* Module flags, and the other named metadata that LLVM knows. */
#include "ir/target/target.h"
#include "verify/metadata/metadata.h"

/* The operands of the node that a flag of BEHAVIOUR_REQUIRE holds. */
enum { REQUIRED_KEY, REQUIRED_VALUE, REQUIREMENT_SIZE };

static bool is_call_graph(const Module *m, const Node *edges) {
    enum { CALLER, CALLEE, COUNT, EDGE_SIZE };
    for (uint32_t i = 0; edges && i < node_size(edges); i++) {
        const Node *edge = node_child(m, edges, i);
        if (!edge || node_size(edge) != EDGE_SIZE ||
            !type_is_integer(m, value_type(m, node_operand(m, edge, COUNT))))
            return false;
        for (uint32_t end = CALLER; end <= CALLEE; end++)
            if (node_operand(m, edge, end).id &&
                !value_function(m, value_strip_casts(m, node_operand(m, edge, end))))
                return false;
    }
    return edges;
}

static bool needs_integer(Verifier *v, Text key) {
    return text_is(key, "wchar_size") ||
           (text_is(key, "SemanticInterposition") &&
            release_allows(v, FEATURE_INTERPOSITION_FLAG_RULE)) ||
           (text_is_among(key, "aarch64-elf-pauthabi-platform aarch64-elf-pauthabi-version") &&
            release_allows(v, FEATURE_PTRAUTH_FLAG_RULES));
}

/* The flags that choose among a target's options. Modules that differ in one cannot be linked. */
static const struct {
    const char *key, *choices, *wanted;
} option_flags[] = {
    {"float-abi", "soft hard", "\"soft\" or \"hard\", with the behaviour 1 (error)"},
    {"thread-model", "posix single", "\"posix\" or \"single\", with the behaviour 1 (error)"},
    {"exception-model", "none dwarf sjlj arm wineh wasm emscripten",
     "none, dwarf, sjlj, arm, wineh, wasm or emscripten, with the behaviour 1 (error)"},
    {"long-double-type", "float double fp128 x86_fp80 ppc_fp128",
     "float, double, fp128, x86_fp80 or ppc_fp128, with the behaviour 1 (error)"},
};

/* This and the next return NULL if the value suits the flag. */
static const char *option_wanted(const Module *m, uint64_t behaviour, Text key, Value value) {
    Text text = md_text(m, value);
    /* LLVM upgrades this as it reads it, so only a converted module still has it. */
    if (text_is(key, "float-abi") && flag_gives_long_double(m, value) &&
        behaviour == BEHAVIOUR_ERROR)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(option_flags); i++)
        if (text_is(key, option_flags[i].key) &&
            (behaviour != BEHAVIOUR_ERROR || !text_is_among(text, option_flags[i].choices)))
            return option_flags[i].wanted;
    if (text_is(key, "target-abi") && !text.size)
        return "a string that is not empty";
    if (text_is_among(key, "amdgpu.xnack amdgpu.sramecc") &&
        (behaviour != BEHAVIOUR_ERROR || !constant_is_integer(m, value) ||
         constant_unsigned(m, value) > 1))
        return "0 or 1, with the behaviour 1 (error)";
    return NULL;
}

static const char *value_wanted(Verifier *v, uint64_t behaviour, Text key, Value value) {
    const Module *m = v->m;
    const Node *node = md_node(m, value);
    bool is_integer = constant_is_integer(m, value);
    if (behaviour == BEHAVIOUR_MIN && (!is_integer || constant_signed(m, value) < 0))
        return "an integer that is not negative";
    if (!is_integer && (behaviour == BEHAVIOUR_MAX || needs_integer(v, key)))
        return "an integer";
    if (behaviour == BEHAVIOUR_REQUIRE && (!node || node_size(node) != REQUIREMENT_SIZE ||
                                           !md_is_string(node_operand(m, node, REQUIRED_KEY))))
        return "a node with the name of another flag and its value";
    if ((behaviour == BEHAVIOUR_APPEND || behaviour == BEHAVIOUR_APPEND_UNIQUE) && !node)
        return "a node";
    if (text_is(key, "CG Profile") && !is_call_graph(m, node))
        return "a list of nodes with two functions and a count";
    if (text_is_among(key, "ptrauth-init-fini ptrauth-init-fini-address-discrimination") &&
        release_allows(v, FEATURE_PTRAUTH_FLAG_RULES) &&
        (!is_integer || constant_unsigned(m, value) > 1))
        return "0 or 1";
    enum { LAST_BUFFER_MODE = 2 };
    if (text_is_among(key, "amdgpu.buffer.oob.mode amdgpu.tbuffer.oob.mode") &&
        release_allows(v, FEATURE_BUFFER_MODE_FLAG_RULES) &&
        (behaviour != BEHAVIOUR_MAX || constant_unsigned(m, value) > LAST_BUFFER_MODE))
        return "0, 1 or 2, with the behaviour 7 (max)";
    const char *wanted = option_wanted(m, behaviour, key, value);
    return wanted && release_allows(v, FEATURE_TARGET_OPTION_FLAG_RULES) ? wanted : NULL;
}

/* 0 if it has none. */
static uint64_t flag_behaviour(const Module *m, const Node *flag) {
    return node_has_integer(m, flag, MODULE_FLAG_BEHAVIOUR)
               ? node_integer(m, flag, MODULE_FLAG_BEHAVIOUR)
               : 0;
}

static void check_flag(Verifier *v, const Node *flag, Map *flag_by_key) {
    const Module *m = v->m;
    uint64_t behaviour = flag_behaviour(m, flag);
    if (node_size(flag) != MODULE_FLAG_SIZE || behaviour < BEHAVIOUR_ERROR ||
        behaviour > BEHAVIOUR_MIN || !md_is_string(node_operand(m, flag, MODULE_FLAG_KEY))) {
        report(v, flag->loc, RULE_MODULE_FLAG,
               "this node is used as a module flag, which is a behaviour from 1 to 8, a name and a "
               "value");
        return;
    }
    if (behaviour == BEHAVIOUR_MIN)
        require_feature_at(v, FEATURE_MIN_BEHAVIOUR, flag->loc);
    Text key = md_text(m, node_operand(m, flag, MODULE_FLAG_KEY));
    const char *wanted = value_wanted(v, behaviour, key, node_operand(m, flag, MODULE_FLAG_VALUE));
    if (wanted)
        report(v, flag->loc, RULE_MODULE_FLAG, "the value of the module flag \"%s\" must be %s",
               show_text(v, key), wanted);
    if (text_is(key, "Linker Options") && !named_metadata_find(m, TEXT("llvm.linker.options")))
        report(v, flag->loc, RULE_MODULE_FLAG,
               "the module flag \"Linker Options\" is no longer read; list the options in "
               "!llvm.linker.options");
    if (behaviour == BEHAVIOUR_REQUIRE)
        return;
    uint32_t *earlier = map_at(flag_by_key, node_operand(m, flag, MODULE_FLAG_KEY).id);
    if (*earlier)
        diagnostic_note(report(v, flag->loc, RULE_MODULE_FLAG,
                               "the module flag \"%s\" is listed twice", show_text(v, key)),
                        m->nodes.items[*earlier].loc, "the first is here");
    *earlier = node_index(m, flag);
}

static void check_requirement(Verifier *v, const Node *flag, const Map *flag_by_key) {
    const Module *m = v->m;
    const Node *pair = node_child(m, flag, MODULE_FLAG_VALUE);
    if (flag_behaviour(m, flag) != BEHAVIOUR_REQUIRE || !pair ||
        !md_is_string(node_operand(m, pair, REQUIRED_KEY)))
        return;
    uint32_t other = map_get(flag_by_key, node_operand(m, pair, REQUIRED_KEY).id);
    if (!other || node_operand(m, &m->nodes.items[other], MODULE_FLAG_VALUE).id !=
                      node_operand(m, pair, REQUIRED_VALUE).id)
        report(v, flag->loc, RULE_MODULE_FLAG, "this flag requires the flag \"%s\", which %s",
               show_text(v, md_text(m, node_operand(m, pair, REQUIRED_KEY))),
               other ? "has another value" : "is not there");
}

/* LLVM takes an i64 of all ones for an absent flag. */
static bool has_pauth_flag(const Module *m, const char *key) {
    Value value = module_flag(m, key);
    return constant_is_integer(m, value) && constant_unsigned(m, value) != UINT64_MAX;
}

static void check_flag_pairs(Verifier *v, Loc loc) {
    const Module *m = v->m;
    if (has_pauth_flag(m, "aarch64-elf-pauthabi-platform") !=
            has_pauth_flag(m, "aarch64-elf-pauthabi-version") &&
        release_allows(v, FEATURE_PAUTH_ABI_PAIR_RULE))
        report(v, loc, RULE_MODULE_FLAG,
               "the flags \"aarch64-elf-pauthabi-platform\" and \"aarch64-elf-pauthabi-version\" "
               "must both be there, or neither");
    if (release_allows(v, FEATURE_PTRAUTH_FLAG_RULES) &&
        module_flag_is_on(m, "ptrauth-init-fini-address-discrimination") &&
        !module_flag_is_on(m, "ptrauth-init-fini"))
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

static bool is_errno_list(Verifier *v, Text name) {
    return text_is(name, "llvm.errno.tbaa") && release_allows(v, FEATURE_ERRNO_TBAA_RULE);
}

static void check_named_entry(Verifier *v, const NamedMetadata *list, Value entry) {
    const Module *m = v->m;
    Text name = string_get(m, list->name);
    const Node *node = value_node(m, entry);
    if (text_is(name, "llvm.ident") ||
        (text_is(name, "llvm.commandline") && release_allows(v, FEATURE_COMMAND_LINE_RULE)))
        node_require(v, node_size(node) == 1 && md_is_string(node_operand(m, node, 0)), node,
                     "this node is listed in !%s, which takes nodes of one string",
                     show_text(v, name));
    else if (is_errno_list(v, name))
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
        if (is_errno_list(v, name) && !list->nodes.count && v->module_info->is_whole)
            report(v, list->loc, RULE_METADATA,
                   "!llvm.errno.tbaa is empty, expected at least one tag");
        for (uint32_t k = 0; k < list->nodes.count; k++)
            if (!value_is_broken(m, list->nodes.items[k]))
                check_named_entry(v, list, list->nodes.items[k]);
    }
}
