/* Moves what !nvvm.annotations once said into the attributes of each function. */
#include "ir/transform/upgrade/upgrade.h"

enum {
    DIMENSIONS = 3,
    ALIGNED_INDEX_SHIFT = 16 /* "align" has the parameter's index above the alignment */
};

/* Sets one of up to three numbers, which commas separate; those before it default to 1. */
static void set_dimension(Module *m, Global *function, const char *key, unsigned dimension,
                          uint64_t number) {
    const Attr *old = attr_set_find_string(m, global_attrs(m, function), key);
    Text rest = old ? string_get(m, old->text) : (Text){0};
    Buffer text = {0};
    for (unsigned i = 0; i < DIMENSIONS && (i <= dimension || rest.size); i++) {
        Text part = text_split(&rest, ',');
        buffer_add(&text, i ? "," : "");
        if (i == dimension)
            buffer_add_unsigned(&text, number);
        else
            buffer_add_text(&text, part.size ? part : TEXT("1"));
    }
    AttrSetId set =
        attr_set_add(m, global_attrs(m, function), attr_from_strings(m, key, buffer_text(&text)));
    function->attrs = attr_list_with_function(m, function->attrs, set);
    buffer_free(&text);
}

/* Index 0 is the result. */
static void add_at(Module *m, Global *function, uint64_t index, Attr attr) {
    if (index > function->arguments.count)
        return;
    VECTOR(AttrSetId) sets = {0};
    vector_push(&sets, attr_list_get(m, function->attrs)->result);
    for (uint32_t i = 0; i < function->arguments.count; i++)
        vector_push(&sets, attr_list_param(m, function->attrs, i));
    sets.items[index] = attr_set_add(m, sets.items[index], attr);
    function->attrs = attr_list_intern(m, (AttrListParts){.function = global_attrs(m, function),
                                                          .result = sets.items[0],
                                                          .params = sets.items + 1,
                                                          .param_count = sets.count - 1});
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
        add_at(m, function, number >> ALIGNED_INDEX_SHIFT,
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
    if (!list || !text_is(key, "grid_constant") ||
        !release_has(m->release, FEATURE_NVVM_GRID_CONSTANT_ATTRIBUTE))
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
    /* An intrinsic would lose the attributes when the print is read. */
    bool takes_attributes = value_function(m, subject) && !value_function(m, subject)->intrinsic.id;
    ValueVector left = {0};
    vector_push(&left, subject);
    for (uint32_t i = 1; i + 1 < node.operands.count; i += 2) {
        Value pair[] = {node_operand(m, &node, i), node_operand(m, &node, i + 1)};
        if (!takes_attributes || !apply_annotation(m, &m->globals.items[value_index(subject)],
                                                   md_text(m, pair[0]), pair[1]))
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
