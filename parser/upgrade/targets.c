/* What two targets once said in module-level metadata, and now say in each function's attributes.
 */
#include "parser/upgrade/upgrade.h"

static AttrSetId own_attributes(const Module *m, const Global *function) {
    return attr_list_get(m, function->attrs)->function;
}

static void set_string(Module *m, Global *function, const char *key, Text text) {
    AttrSetId set = attr_set_add(m, own_attributes(m, function), attr_from_strings(m, key, text));
    function->attrs = attr_list_with_function(m, function->attrs, set);
}

/* Sets one of up to three numbers, which commas separate; those before it default to 1. */
static void set_dimension(Module *m, Global *function, const char *key, unsigned dimension,
                          uint64_t number) {
    const Attr *old = attr_set_find_string(m, own_attributes(m, function), key);
    Text rest = old ? string_get(m, old->text) : (Text){0};
    Buffer text = {0};
    for (unsigned i = 0; i < 3 && (i <= dimension || rest.size); i++) {
        Text part = text_split(&rest, ',');
        buffer_add(&text, i ? "," : "");
        if (i == dimension)
            buffer_add_unsigned(&text, number);
        else
            buffer_add_text(&text, part.size ? part : TEXT("1"));
    }
    set_string(m, function, key, buffer_text(&text));
    buffer_free(&text);
}

/* Place 0 is the result. */
static void add_at(Module *m, Global *function, uint64_t place, Attr attr) {
    if (place > function->arguments.count)
        return;
    VECTOR(AttrSetId) sets = {0};
    vector_push(&sets, attr_list_get(m, function->attrs)->result);
    for (uint32_t i = 0; i < function->arguments.count; i++)
        vector_push(&sets, attr_list_param(m, function->attrs, i));
    sets.items[place] = attr_set_add(m, sets.items[place], attr);
    function->attrs = attr_list_with_params(m, function->attrs, sets.items + 1, sets.count - 1);
    m->attr_lists.items[function->attrs.id].result = sets.items[0];
    vector_free(&sets);
}

static bool apply_number(Module *m, Global *function, Text key, uint64_t number) {
    static const struct {
        const char *annotation, *attribute;
        bool has_dimension;
    } rows[] = {{"maxclusterrank", "nvvm.maxclusterrank", false},
                {"cluster_max_blocks", "nvvm.maxclusterrank", false},
                {"minctasm", "nvvm.minctasm", false},
                {"maxnreg", "nvvm.maxnreg", false},
                {"maxntid", "nvvm.maxntid", true},
                {"reqntid", "nvvm.reqntid", true},
                {"cluster_dim_", "nvvm.cluster_dim", true}};
    if (text_is(key, "kernel")) {
        function->convention = number ? CC_PTX_KERNEL : function->convention;
        return true;
    }
    if (text_is(key, "align") && (uint16_t)number) {
        add_at(m, function, number >> 16,
               (Attr){.kind = ATTR_ALIGNSTACK,
                      .number = align_bytes(align_from_bytes((uint16_t)number))});
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Text rest = key;
        if (text_consume(&rest, rows[i].annotation) &&
            (rows[i].has_dimension ? text_is_among(rest, "x y z") : !rest.size)) {
            set_dimension(m, function, rows[i].attribute,
                          rest.size ? (unsigned)(*rest.bytes - 'x') : 0, number);
            return true;
        }
    }
    return false;
}

static bool apply_annotation(Module *m, Global *function, Text key, Value value) {
    const Node *list = md_node_of(m, value, MD_TUPLE);
    if (!list || !text_is(key, "grid_constant"))
        return constant_is_integer(m, value) &&
               apply_number(m, function, key, constant_unsigned(m, value));
    FOR_SPAN (i, list->operands)
        if (constant_is_integer(m, m->node_operands.items[i]))
            add_at(m, function, constant_unsigned(m, m->node_operands.items[i]),
                   attr_from_strings(m, "nvvm.grid_constant", TEXT("")));
    return true;
}

/* Returns a node with the pairs that are left, or none. */
static Value upgrade_annotations_of(Module *m, Node node) {
    Value subject = node_operand(m, &node, 0);
    ValueVector left = {0};
    vector_push(&left, subject);
    for (uint32_t i = 1; i + 1 < node.operands.count; i += 2) {
        Value pair[] = {node_operand(m, &node, i), node_operand(m, &node, i + 1)};
        if (!value_function(m, subject) ||
            !apply_annotation(m, &m->globals.items[value_index(subject)], md_text(m, pair[0]),
                              pair[1]))
            (void)vector_append(&left, pair, 2);
    }
    Value rest = left.count > 1 && value_global(m, subject)
                     ? node_intern(m, MD_TUPLE, left.items, left.count, node.loc)
                     : NO_VALUE;
    vector_free(&left);
    return rest;
}

void upgrade_nvvm_annotations(Module *m) {
    NamedMetadata *named = named_metadata_find(m, TEXT("nvvm.annotations"));
    if (!named)
        return;
    Map seen = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < named->nodes.count; i++) {
        Value rest = (*map_at(&seen, named->nodes.items[i].id))++
                         ? NO_VALUE
                         : upgrade_annotations_of(m, *value_node(m, named->nodes.items[i]));
        if (rest.id)
            named->nodes.items[kept++] = rest;
    }
    named->nodes.count = kept;
    map_free(&seen);
}

static uint64_t flag_number(const Module *m, const char *key) {
    Value value = module_flag(m, key);
    return constant_is_integer(m, value) ? constant_unsigned(m, value) : 0;
}

static const char *const switches[] = {"branch-target-enforcement", "branch-protection-pauth-lr",
                                       "guarded-control-stack"};
static const char *const signing_flags[] = {"sign-return-address", "sign-return-address-all",
                                            "sign-return-address-with-bkey"};

static void protect_function(Module *m, Global *function) {
    AttrSetId set = own_attributes(m, function);
    const char *scope = flag_number(m, signing_flags[1])   ? "all"
                        : flag_number(m, signing_flags[0]) ? "non-leaf"
                                                           : NULL;
    const Attr *own = attr_set_find_string(m, set, "sign-return-address");
    if (own && text_is(string_get(m, own->text), "none")) {
        set = attr_set_remove(m, set, *own);
        function->attrs = attr_list_with_function(
            m, function->attrs,
            attr_set_remove(m, set, attr_from_strings(m, "sign-return-address-key", TEXT(""))));
    } else if (scope) {
        if (!own)
            set_string(m, function, "sign-return-address", text_of(scope));
        if (!attr_set_find_string(m, set, "sign-return-address-key"))
            set_string(m, function, "sign-return-address-key",
                       flag_number(m, signing_flags[2]) ? TEXT("b_key") : TEXT("a_key"));
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        own = attr_set_find_string(m, own_attributes(m, function), switches[i]);
        if (own && text_is(string_get(m, own->text), "false"))
            function->attrs = attr_list_with_function(
                m, function->attrs, attr_set_remove(m, own_attributes(m, function), *own));
        else if (own ? text_is(string_get(m, own->text), "true") : flag_number(m, switches[i]))
            set_string(m, function, switches[i], TEXT(""));
    }
}

/* The value 2 marks a flag whose setting the functions already carry. */
static void mark_as_copied(Module *m, NamedMetadata *flags, const char *key) {
    for (uint32_t i = 0; flags && i < flags->nodes.count && flag_number(m, key); i++) {
        const Node *flag = value_node(m, flags->nodes.items[i]);
        Value parts[] = {constant_integer(m, I32, 8), node_operand(m, flag, 1),
                         constant_integer(m, I32, 2)};
        if (text_is(md_text(m, parts[1]), key))
            flags->nodes.items[i] = node_intern(m, MD_TUPLE, parts, 3, flag->loc);
    }
}

void upgrade_branch_protection(Module *m) {
    NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    if (!flags || !(target_is(m, "arm") || target_is(m, "thumb") || target_is(m, "aarch64")))
        return;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (flag_number(m, switches[i]) == 2 || flag_number(m, signing_flags[i]) == 2)
            return;
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].blocks.count)
            protect_function(m, &m->globals.items[i]);
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        mark_as_copied(m, flags, switches[i]);
        mark_as_copied(m, flags, signing_flags[i]);
    }
}
