/* The kinds, tags, fields and words of debug nodes. */
#include "ir/transform/convert/converter.h"

typedef struct {
    Converter *c;
    Module *m;
    /* By kind, a bit for each field that the release lacks, or that may hold what it lacks. */
    uint32_t watched[NODE_KIND_COUNT];
} NodeConverter;

static Value field_of(const Module *m, Value node, uint32_t field) {
    return node_operand(m, value_node(m, node), field);
}

static void set_field(const NodeConverter *n, Step step, Value node, uint32_t field, Value value) {
    note_change(n->c, step, value_loc(n->m, node));
    node_set_operand(n->m, node, field, value);
}

/* Makes the node one of another kind, with the fields that both kinds spell alike. */
static void change_kind(Module *m, Value node, NodeKind kind) {
    const NodeInfo *old = &node_table[value_node(m, node)->kind], *new = &node_table[kind];
    Value fields[NODE_MAX_FIELDS] = {0};
    for (uint32_t i = 0; i < new->field_count; i++)
        for (uint32_t k = 0; k < old->field_count; k++)
            if (strcmp(new->fields[i].spelling, old->fields[k].spelling) == 0)
                fields[i] = field_of(m, node, k);
    node_define(m, node, kind, fields, new->field_count);
}

/* Subrange types */

static Value plain_subrange(Module *m, Value type) {
    Value fields[DI_SUBRANGE_FIELD_COUNT] = {
        [DI_SUBRANGE_LOWER_BOUND] = field_of(m, type, DI_SUBRANGE_TYPE_LOWER_BOUND),
        [DI_SUBRANGE_UPPER_BOUND] = field_of(m, type, DI_SUBRANGE_TYPE_UPPER_BOUND),
        [DI_SUBRANGE_STRIDE] = field_of(m, type, DI_SUBRANGE_TYPE_STRIDE)};
    for (uint32_t i = 0; i < DI_SUBRANGE_FIELD_COUNT; i++)
        if (md_node_of(m, fields[i], MD_DERIVED_TYPE)) /* a member, which is no bound here */
            fields[i] = NO_VALUE;
    return node_intern(m, MD_SUBRANGE, fields, DI_SUBRANGE_FIELD_COUNT, value_loc(m, type));
}

/* `converted` has what each list became, since many types may share one. */
static void convert_elements(const NodeConverter *n, Value type, Map *converted) {
    Module *m = n->m;
    Value list = field_of(m, type, DI_COMPOSITE_TYPE_ELEMENTS);
    bool differs = false;
    if (!md_node_of(m, list, MD_TUPLE) ||
        md_number(m, field_of(m, type, DI_COMPOSITE_TYPE_TAG)) != DW_TAG_array_type)
        return;
    uint32_t *known = map_at(converted, list.id);
    ValueVector elements = {0};
    for (uint32_t i = 0; !*known && i < value_node(m, list)->operands.count; i++) {
        Value old = field_of(m, list, i), new = old;
        if (md_node_of(m, old, MD_SUBRANGE_TYPE))
            new = plain_subrange(m, old);
        differs |= new.id != old.id;
        vector_push(&elements, new);
    }
    if (!*known)
        *known =
            differs
                ? node_intern(m, MD_TUPLE, elements.items, elements.count, value_loc(m, list)).id
                : list.id;
    if (*known != list.id)
        node_set_operand(m, type, DI_COMPOSITE_TYPE_ELEMENTS, (Value){*known});
    vector_free(&elements);
}

/* Gives a subrange a 'count:' where the release needs one, or cannot read the one that it has. */
static void convert_subrange(const NodeConverter *n, Value range) {
    Module *m = n->m;
    const bool *applies = n->c->applies;
    Value count = field_of(m, range, DI_SUBRANGE_COUNT), unknown = md_from_number(m, UINT64_MAX);
    Value lower = field_of(m, range, DI_SUBRANGE_LOWER_BOUND);
    Value upper = field_of(m, range, DI_SUBRANGE_UPPER_BOUND);
    if (applies[STEP_COMPUTED_COUNT] && md_node_of(m, count, MD_EXPRESSION))
        set_field(n, STEP_COMPUTED_COUNT, range, DI_SUBRANGE_COUNT, unknown);
    else if (!count.id && !upper.id && step_is_needed(n->c, STEP_ENDLESS_SUBRANGE))
        set_field(n, STEP_ENDLESS_SUBRANGE, range, DI_SUBRANGE_COUNT, unknown);
    if (applies[STEP_COMPUTED_BOUND] && lower.id && !md_is_number(lower))
        set_field(n, STEP_COMPUTED_BOUND, range, DI_SUBRANGE_LOWER_BOUND, NO_VALUE);
    if (!applies[STEP_UPPER_BOUND] || !upper.id)
        return;
    uint64_t length = md_number(m, upper) - md_number(m, lower) + 1;
    bool is_known = md_is_number(lower) && md_is_number(upper) && length <= INT64_MAX;
    node_set_operand(m, range, DI_SUBRANGE_UPPER_BOUND, NO_VALUE);
    set_field(n, STEP_UPPER_BOUND, range, DI_SUBRANGE_COUNT,
              is_known ? md_from_number(m, length) : unknown);
}

/* Tags and kinds */

/* Kinds that become another, with the fields that both have. */
static const struct {
    Step step;
    NodeKind kind, older;
} kind_changes[] = {
    {STEP_FIXED_POINT_TYPE, MD_FIXED_POINT_TYPE, MD_BASIC_TYPE},
    {STEP_PROPERTY, MD_PROPERTY, MD_OBJC_PROPERTY},
    {STEP_STRING_NODE, MD_STRING_TYPE, MD_BASIC_TYPE},
    {STEP_GENERIC_SUBRANGE, MD_GENERIC_SUBRANGE, MD_SUBRANGE},
    {STEP_COMMON_BLOCK, MD_COMMON_BLOCK, MD_NAMESPACE},
};

static const struct {
    Step step;
    NodeKind kind;
    uint32_t tag, older;
} tag_changes[] = {
    {STEP_STATIC_MEMBER, MD_DERIVED_TYPE, DW_TAG_variable, DW_TAG_member},
    {STEP_TEMPLATE_ALIAS, MD_DERIVED_TYPE, DW_TAG_template_alias, DW_TAG_typedef},
    {STEP_PTRAUTH_TYPE, MD_DERIVED_TYPE, DW_TAG_LLVM_ptrauth_type, DW_TAG_typedef},
    {STEP_VARIANT_TYPE, MD_COMPOSITE_TYPE, DW_TAG_variant, DW_TAG_structure_type},
    {STEP_NAMELIST_TYPE, MD_COMPOSITE_TYPE, DW_TAG_namelist, DW_TAG_structure_type},
    {STEP_IMMUTABLE_TYPE, MD_DERIVED_TYPE, DW_TAG_immutable_type, DW_TAG_const_type},
    {STEP_SET_TYPE, MD_DERIVED_TYPE, DW_TAG_set_type, DW_TAG_typedef},
    {STEP_STRING_TYPE, MD_BASIC_TYPE, DW_TAG_string_type, DW_TAG_base_type},
};

static void convert_tag(const NodeConverter *n, Value type) {
    _Static_assert((int)DI_DERIVED_TYPE_TAG == (int)DI_COMPOSITE_TYPE_TAG &&
                       (int)DI_DERIVED_TYPE_TAG == (int)DI_BASIC_TYPE_TAG,
                   "one index for all");
    Module *m = n->m;
    for (size_t i = 0; i < COUNT_OF(tag_changes); i++)
        if (n->c->applies[tag_changes[i].step] &&
            value_node(m, type)->kind == tag_changes[i].kind &&
            md_number(m, field_of(m, type, DI_DERIVED_TYPE_TAG)) == tag_changes[i].tag)
            set_field(n, tag_changes[i].step, type, DI_DERIVED_TYPE_TAG,
                      md_from_number(m, tag_changes[i].older));
    if (n->c->applies[STEP_REFERENCE_SPACE] && value_node(m, type)->kind == MD_DERIVED_TYPE &&
        md_number(m, field_of(m, type, DI_DERIVED_TYPE_TAG)) == DW_TAG_rvalue_reference_type &&
        field_of(m, type, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE).id)
        set_field(n, STEP_REFERENCE_SPACE, type, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE, NO_VALUE);
}

static void give_file(const NodeConverter *n, Value type) {
    Module *m = n->m;
    uint64_t tag = md_number(m, field_of(m, type, DI_COMPOSITE_TYPE_TAG));
    if ((tag != DW_TAG_class_type && tag != DW_TAG_union_type) ||
        field_of(m, type, DI_COMPOSITE_TYPE_FILE).id)
        return;
    const NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    if (units && units->nodes.count)
        set_field(n, STEP_FILELESS_CLASS, type, DI_COMPOSITE_TYPE_FILE,
                  field_of(m, units->nodes.items[0], DI_UNIT_FILE));
}

/* Each language name is also that of a language code, or the start of some. The last is the newest.
 */
static uint32_t language_named(const Converter *c, uint64_t name) {
    const char *spelling = word_spelling(WORDS_DW_LNAME, name);
    Words languages = vocabulary_words(WORDS_DW_LANG);
    uint32_t found = DW_LANG_C;
    for (uint32_t i = 0; spelling && i < languages.count; i++) {
        Text rest = text_drop(text_of(languages.items[i].spelling), strlen("DW_LANG_"));
        uint64_t year;
        if (!text_consume(&rest,
                          name == DW_LNAME_OpenCL_C ? "OpenCL" : spelling + strlen("DW_LNAME_")))
            continue;
        if (!rest.size)
            return languages.items[i].value;
        if (text_to_number(rest, UINT32_MAX, &year) && target_has(c, languages.items[i].releases))
            found = languages.items[i].value;
    }
    return found;
}

static void convert_unit(const NodeConverter *n, Value unit) {
    Module *m = n->m;
    Value name = field_of(m, unit, DI_UNIT_SOURCE_LANGUAGE_NAME);
    if (name.id && n->c->applies[STEP_LANGUAGE_NAME]) {
        node_set_operand(m, unit, DI_UNIT_LANGUAGE,
                         md_from_number(m, language_named(n->c, md_number(m, name))));
        set_field(n, STEP_LANGUAGE_NAME, unit, DI_UNIT_SOURCE_LANGUAGE_NAME, NO_VALUE);
    }
}

static void convert_kind(const NodeConverter *n, Value value) {
    Module *m = n->m;
    const bool *applies = n->c->applies;
    for (size_t i = 0; i < COUNT_OF(kind_changes); i++) {
        if (value_node(m, value)->kind == kind_changes[i].kind && applies[kind_changes[i].step]) {
            change_kind(m, value, kind_changes[i].older);
            note_change(n->c, kind_changes[i].step, value_loc(m, value));
            n->c->has_equal_nodes = true;
        }
    }
    Node node = *value_node(m, value);
    if (node.kind == MD_SUBRANGE_TYPE && applies[STEP_SUBRANGE_TYPE]) {
        change_kind(m, value, MD_DERIVED_TYPE);
        set_field(n, STEP_SUBRANGE_TYPE, value, DI_DERIVED_TYPE_TAG,
                  md_from_number(m, DW_TAG_typedef));
    } else if ((node.kind == MD_LAYER || node.kind == MD_LAYER_LIST) && applies[STEP_LAYER]) {
        node_define(m, value, MD_TUPLE, NULL, 0); /* for any user other than 'irlayers:' */
        note_change(n->c, STEP_LAYER, node.loc);
        n->c->has_equal_nodes = true;
    } else if (node.kind == MD_DERIVED_TYPE || node.kind == MD_COMPOSITE_TYPE ||
               node.kind == MD_BASIC_TYPE) {
        convert_tag(n, value);
        if (node.kind == MD_COMPOSITE_TYPE && applies[STEP_FILELESS_CLASS])
            give_file(n, value);
    } else if (node.kind == MD_UNIT) {
        convert_unit(n, value);
    } else if (node.kind == MD_SUBRANGE) {
        convert_subrange(n, value);
    } else if (node.kind == MD_FILE && applies[STEP_SHA256] &&
               node_number(m, &node, DI_FILE_CHECKSUMKIND) == CSK_SHA256) {
        node_set_operand(m, value, DI_FILE_CHECKSUM, NO_VALUE);
        set_field(n, STEP_SHA256, value, DI_FILE_CHECKSUMKIND, NO_VALUE);
    } else if (node.kind == MD_GLOBAL_VARIABLE && applies[STEP_UNTYPED_GLOBAL] &&
               !node_operand(m, &node, DI_GLOBAL_VARIABLE_TYPE).id) {
        Value tag = md_from_number(m, DW_TAG_unspecified_type);
        set_field(n, STEP_UNTYPED_GLOBAL, value, DI_GLOBAL_VARIABLE_TYPE,
                  node_intern(m, MD_BASIC_TYPE, &tag, 1, node.loc));
    } else if (node.kind == MD_SUBPROGRAM && applies[STEP_UNTYPED_SUBPROGRAM] &&
               !node_operand(m, &node, DI_SUBPROGRAM_TYPE).id) {
        set_field(n, STEP_UNTYPED_SUBPROGRAM, value, DI_SUBPROGRAM_TYPE,
                  node_intern(m, MD_SUBROUTINE_TYPE, NULL, 0, node.loc));
    }
}

/* Fields */

static bool is_dialect_of_cpp(uint64_t language) {
    return language == DW_LANG_HIP || language == DW_LANG_SYCL || language == DW_LANG_Metal ||
           language == DW_LANG_HLSL || language == DW_LANG_OpenCL_CPP ||
           language == DW_LANG_CPP_for_OpenCL || language == DW_LANG_C_plus_plus_17 ||
           language == DW_LANG_C_plus_plus_20 || language == DW_LANG_C_plus_plus_23;
}

static uint64_t without_newer_flags(const NodeConverter *n, Vocabulary vocabulary, uint64_t flags,
                                    Loc loc) {
    Words words = vocabulary_words(vocabulary);
    for (const Word *word = words.items; word < words.items + words.count; word++) {
        /* Some bits have had several meanings, and that of an enum class two names. */
        if (flags & word->value && !target_has(n->c, word->releases) &&
            word->value != DI_FLAG_ENUM_CLASS &&
            word == word_in_release(vocabulary, word->value, n->m->release)) {
            note_change_of(n->c, STEP_DEBUG_WORD, word->spelling, loc);
            flags &= ~(uint64_t)word->value;
        }
    }
    return flags;
}

/* The printer writes the number of a DWARF name that the release lacks. */
static uint64_t convert_word(const NodeConverter *n, FieldKind kind, uint64_t number, Loc loc) {
    Vocabulary vocabulary = field_vocabulary(kind);
    if (kind == FIELD_FLAGS || kind == FIELD_SP_FLAGS)
        return without_newer_flags(n, vocabulary, number, loc);
    const Word *word = word_of_value(vocabulary, number);
    if (!word || target_has(n->c, word->releases))
        return number;
    if (kind == FIELD_NAME_TABLE || kind == FIELD_EMISSION) {
        note_change_of(n->c, STEP_DEBUG_WORD, word->spelling, loc);
        return kind == FIELD_EMISSION ? EMISSION_LINE_TABLES : 0;
    }
    note_change_of(n->c, STEP_DWARF_NAME, word->spelling, loc);
    if (kind == FIELD_LANG && (number == DW_LANG_C17 || number == DW_LANG_C23))
        return DW_LANG_C11;
    return kind == FIELD_LANG && is_dialect_of_cpp(number) ? DW_LANG_C_plus_plus_14 : number;
}

static Value convert_field(const NodeConverter *n, const FieldInfo *field, Value value, Loc loc) {
    Module *m = n->m;
    if (!target_has(n->c, field->releases)) {
        note_change_of(n->c, STEP_OTHER_FIELD, field->spelling, loc);
        return NO_VALUE;
    }
    if (field->kind != FIELD_SIZE) {
        uint64_t old = md_number(m, value), new = convert_word(n, field->kind, old, loc);
        if (new == old)
            return value;
        return new ? md_from_number(m, new) : NO_VALUE;
    }
    if (md_is_number(value))
        return md_number(m, value) ? value : NO_VALUE;
    note_change(n->c, STEP_COMPUTED_SIZE, loc);
    return NO_VALUE;
}

static void convert_fields(NodeConverter *n, Value node) {
    Module *m = n->m;
    Node record = *value_node(m, node);
    for (uint32_t rest = n->watched[record.kind]; rest; rest &= rest - 1) {
        uint32_t field = (uint32_t)__builtin_ctz(rest);
        Value old = node_operand(m, &record, field);
        Value new = old.id
                        ? convert_field(n, &node_table[record.kind].fields[field], old, record.loc)
                        : old;
        if (new.id != old.id) {
            node_set_operand(m, node, field, new);
            n->c->has_equal_nodes = true;
        }
    }
}

static bool lacks_some_word(const Converter *c, unsigned vocabulary) {
    Words words = vocabulary == VOCABULARY_COUNT ? (Words){0} : vocabulary_words(vocabulary);
    for (uint32_t i = 0; i < words.count; i++)
        if (!target_has(c, words.items[i].releases))
            return true;
    return false;
}

static void drop_fileless_line(const NodeConverter *n, Value type) {
    const NodeInfo *info = &node_table[value_node(n->m, type)->kind];
    for (uint32_t i = 1; i < info->field_count; i++) /* `file:` comes right before `line:` */
        if (strcmp(info->fields[i].spelling, "line") == 0 && field_of(n->m, type, i).id &&
            !field_of(n->m, type, i - 1).id)
            set_field(n, STEP_FILELESS_LINE, type, i, NO_VALUE);
}

void convert_debug_nodes(Converter *c) {
    Module *m = c->m;
    NodeConverter n = {.c = c, .m = m};
    for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < node_table[kind].field_count; i++) {
            const FieldInfo *field = &node_table[kind].fields[i];
            bool is_watched = !target_has(c, field->releases) ||
                              lacks_some_word(c, field_vocabulary(field->kind)) ||
                              (field->kind == FIELD_SIZE && c->applies[STEP_COMPUTED_SIZE]);
            n.watched[kind] |= (uint32_t)is_watched << i;
        }
    }
    Map lists = {0};
    /* While the subrange types still have their bounds. */
    for (uint32_t i = 1; c->applies[STEP_SUBRANGE_TYPE] && i < m->nodes.count; i++)
        if (m->nodes.items[i].kind == MD_COMPOSITE_TYPE)
            convert_elements(&n, value_make(VALUE_NODE, i), &lists);
    map_free(&lists);
    for (uint32_t i = 1; i < m->nodes.count; i++) {
        Value node = value_make(VALUE_NODE, i);
        if (m->nodes.items[i].flags & NODE_MERGED)
            continue;
        convert_kind(&n, node);
        convert_fields(&n, node);
        if (c->applies[STEP_FILELESS_LINE] && node_is_type(value_node(m, node)))
            drop_fileless_line(&n, node);
    }
}
