/* The rules of each kind of debug info node, beyond what its fields may refer to. */
#include "ir/expression.h"
#include "verify/metadata/metadata.h"

#include <ctype.h>

typedef struct {
    Verifier *v;
    const Module *m;
    const Node *node;
} Subject;

static Value field(const Subject *s, unsigned index) {
    return node_operand(s->m, s->node, index);
}

static uint64_t number(const Subject *s, unsigned index) {
    return node_number(s->m, s->node, index);
}

enum { NO_FIELD = NODE_MAX_FIELDS }; /* a diagnostic about the node as a whole */

static bool require(const Subject *s, bool holds, unsigned index, const char *fault) {
    if (!holds)
        report_at(s->v, node_field_range(s->node, index), RULE_DEBUG_INFO, "this !%s %s",
                  node_table[s->node->kind].spelling, fault);
    return holds;
}

/* `tags` ends in 0. The tag is the first field wherever there is one. */
static void require_tag(const Subject *s, const uint16_t *tags) {
    for (const uint16_t *tag = tags; *tag; tag++)
        if (*tag == number(s, 0))
            return;
    Vocabulary words = field_vocabulary(node_table[s->node->kind].fields[0].kind);
    Buffer choices = {0};
    for (; *tags; tags++)
        buffer_format(&choices, "%s%s", choices.size ? ", " : "", word_spelling(words, *tags));
    diagnostic_help(report_at(s->v, node_field_range(s->node, 0), RULE_DEBUG_INFO,
                              "this !%s has a tag that is not for this kind of node",
                              node_table[s->node->kind].spelling),
                    "it takes %s", buffer_string(&choices));
    buffer_free(&choices);
}

static bool require_field_feature(const Subject *s, Feature feature, unsigned index) {
    return release_require(s->m, feature, &s->v->diagnostics, node_field_range(s->node, index));
}

static void check_reference_flags(const Subject *s, unsigned index) {
    require(s, ~number(s, index) & (DI_FLAG_LVALUE_REFERENCE | DI_FLAG_RVALUE_REFERENCE), index,
            "has both DIFlagLValueReference and DIFlagRValueReference");
    require(s, ~number(s, index) & (DI_FLAG_TYPE_PASS_BY_VALUE | DI_FLAG_TYPE_PASS_BY_REFERENCE),
            index, "has both DIFlagTypePassByValue and DIFlagTypePassByReference");
}

static void check_line_has_file(const Subject *s, unsigned line, unsigned file) {
    if (number(s, line) && !field(s, file).id &&
        (s->node->kind == MD_SUBPROGRAM || release_allows(s->v, FEATURE_TYPE_LINE_NEEDS_FILE)))
        require(s, false, line, "has a 'line:' but no 'file:'");
}

static bool is_declared_subprogram(const Module *m, Value value) {
    const Node *subprogram = md_node_of(m, value, MD_SUBPROGRAM);
    return subprogram && !(node_number(m, subprogram, DI_SUBPROGRAM_SP_FLAGS) & SP_FLAG_DEFINITION);
}

static void check_local_scope(const Subject *s, unsigned index) {
    require(s, !is_declared_subprogram(s->m, field(s, index)), index,
            "has as its scope a !DISubprogram that is no definition");
}

static bool is_set_base(const Module *m, const Node *base) {
    uint64_t encoding = node_number(m, base, DI_BASIC_TYPE_ENCODING);
    if (base->kind == MD_BASIC_TYPE)
        return encoding == DW_ATE_boolean ||
               (encoding >= DW_ATE_signed && encoding <= DW_ATE_unsigned_char);
    return base->kind == MD_SUBRANGE_TYPE ||
           (base->kind == MD_COMPOSITE_TYPE &&
            node_number(m, base, DI_COMPOSITE_TYPE_TAG) == DW_TAG_enumeration_type);
}

static bool is_member_data(const Module *m, Value data) {
    const Node *node = value_node(m, data);
    return !node || node->kind == MD_OBJC_PROPERTY ||
           (node->kind == MD_TUPLE && node->operands.count == 1 &&
            value_is_constant(node_operand(m, node, 0)));
}

static void check_extra_data(const Subject *s, uint64_t tag) {
    const Module *m = s->m;
    Value extra = field(s, DI_DERIVED_TYPE_EXTRA_DATA);
    if (tag == DW_TAG_ptr_to_member_type)
        require(s, md_is_debug_type(m, extra), DI_DERIVED_TYPE_EXTRA_DATA,
                "points to a member, so its 'extraData:' must be a type");
    if (!release_allows(s->v, FEATURE_EXTRA_DATA_RULES))
        return;
    if (tag == DW_TAG_template_alias)
        require(s, md_node_of(m, extra, MD_TUPLE), DI_DERIVED_TYPE_EXTRA_DATA,
                "is a template alias, so its 'extraData:' must be a tuple");
    else if (tag == DW_TAG_member || tag == DW_TAG_inheritance || tag == DW_TAG_variable)
        require(s, is_member_data(m, extra), DI_DERIVED_TYPE_EXTRA_DATA,
                "has an 'extraData:' that a member cannot have");
}

static void check_subrange_type(const Subject *s) {
    for (unsigned index = DI_SUBRANGE_TYPE_LOWER_BOUND; index <= DI_SUBRANGE_TYPE_UPPER_BOUND;
         index++)
        if (md_node_of(s->m, field(s, index), MD_DERIVED_TYPE))
            require_field_feature(s, FEATURE_MEMBER_AS_BOUND, index);
    check_line_has_file(s, DI_SUBRANGE_TYPE_LINE, DI_SUBRANGE_TYPE_FILE);
}

static void check_derived_type(const Subject *s) {
    const Module *m = s->m;
    uint64_t tag = number(s, DI_DERIVED_TYPE_TAG);
    Value base = field(s, DI_DERIVED_TYPE_BASE_TYPE);
    if (tag == DW_TAG_variable && number(s, DI_DERIVED_TYPE_FLAGS) & DI_FLAG_STATIC_MEMBER)
        require_field_feature(s, FEATURE_STATIC_MEMBER_AS_VARIABLE, DI_DERIVED_TYPE_TAG);
    else
        require_tag(
            s, (const uint16_t[]){DW_TAG_member, DW_TAG_pointer_type, DW_TAG_typedef,
                                  DW_TAG_const_type, DW_TAG_ptr_to_member_type,
                                  DW_TAG_reference_type, DW_TAG_rvalue_reference_type,
                                  DW_TAG_immutable_type, DW_TAG_volatile_type, DW_TAG_restrict_type,
                                  DW_TAG_atomic_type, DW_TAG_LLVM_ptrauth_type, DW_TAG_inheritance,
                                  DW_TAG_friend, DW_TAG_set_type, DW_TAG_template_alias, 0});
    if (tag == DW_TAG_set_type || tag == DW_TAG_immutable_type)
        require_field_feature(s, tag == DW_TAG_set_type ? FEATURE_SET_TYPE : FEATURE_IMMUTABLE_TYPE,
                              DI_DERIVED_TYPE_TAG);
    else if (tag == DW_TAG_rvalue_reference_type &&
             field(s, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE).id)
        require_field_feature(s, FEATURE_RVALUE_ADDRESS_SPACE, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE);
    else if (tag == DW_TAG_template_alias)
        require_field_feature(s, FEATURE_TEMPLATE_ALIAS_TYPE, DI_DERIVED_TYPE_TAG);
    else if (tag == DW_TAG_LLVM_ptrauth_type)
        require_field_feature(s, FEATURE_PTRAUTH_TYPE, DI_DERIVED_TYPE_TAG);
    if (field(s, DI_DERIVED_TYPE_EXTRA_DATA).id)
        check_extra_data(s, tag);
    if (tag == DW_TAG_set_type && base.id)
        require(s, is_set_base(m, value_node(m, base)), DI_DERIVED_TYPE_BASE_TYPE,
                "is a set, so its 'baseType:' must be an enumeration, a subrange or an integer");
    require(s,
            !field(s, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE).id || tag == DW_TAG_pointer_type ||
                tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type,
            DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE,
            "has a 'dwarfAddressSpace:', which is only for pointers and references");
    check_line_has_file(s, DI_DERIVED_TYPE_LINE, DI_DERIVED_TYPE_FILE);
}

static bool is_subrange(const Module *m, const Node *node) {
    return node->kind == MD_SUBRANGE || node->kind == MD_SUBRANGE_TYPE ||
           (node->kind == MD_GENERIC &&
            node_number(m, node, DI_GENERIC_TAG) == DW_TAG_subrange_type);
}

static void check_composite_type(const Subject *s) {
    const Module *m = s->m;
    uint64_t tag = number(s, DI_COMPOSITE_TYPE_TAG), flags = number(s, DI_COMPOSITE_TYPE_FLAGS);
    const Node *elements = value_node(m, field(s, DI_COMPOSITE_TYPE_ELEMENTS)),
               *first = elements ? node_child(m, elements, 0) : NULL;
    require_tag(s, (const uint16_t[]){DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_array_type,
                                      DW_TAG_union_type, DW_TAG_enumeration_type,
                                      DW_TAG_variant_part, DW_TAG_variant, DW_TAG_namelist, 0});
    if (tag == DW_TAG_variant || tag == DW_TAG_namelist)
        require_field_feature(s,
                              tag == DW_TAG_variant ? FEATURE_VARIANT_TYPE : FEATURE_NAMELIST_TYPE,
                              DI_COMPOSITE_TYPE_TAG);
    const Node *file = node_child(m, s->node, DI_COMPOSITE_TYPE_FILE);
    if ((tag == DW_TAG_class_type || tag == DW_TAG_union_type) &&
        (!file || !node_operand(m, file, DI_FILE_FILENAME).id))
        require_field_feature(s, FEATURE_CLASS_WITHOUT_FILE, DI_COMPOSITE_TYPE_FILE);
    check_reference_flags(s, DI_COMPOSITE_TYPE_FLAGS);
    require(s, !(flags & DI_FLAG_RESERVED_BIT4) || release_allows(s->v, FEATURE_BLOCK_BYREF_STRUCT),
            DI_COMPOSITE_TYPE_FLAGS, "has DIFlagReservedBit4, which is no longer supported");
    require(s,
            !(flags & DI_FLAG_VECTOR) ||
                (first && elements->operands.count == 1 && is_subrange(m, first)),
            DI_COMPOSITE_TYPE_ELEMENTS,
            "is a vector, so its 'elements:' must be exactly one subrange");
    require(s, !field(s, DI_COMPOSITE_TYPE_DISCRIMINATOR).id || tag == DW_TAG_variant_part,
            DI_COMPOSITE_TYPE_DISCRIMINATOR,
            "has a 'discriminator:', which is only for DW_TAG_variant_part");
    for (unsigned index = DI_COMPOSITE_TYPE_DATA_LOCATION; index <= DI_COMPOSITE_TYPE_RANK; index++)
        if (field(s, index).id && tag != DW_TAG_array_type)
            report_at(s->v, node_field_range(s->node, index), RULE_DEBUG_INFO,
                      "this !DICompositeType has '%s:', which is only for DW_TAG_array_type",
                      node_table[s->node->kind].fields[index].spelling);
    require(s,
            tag != DW_TAG_array_type || field(s, DI_COMPOSITE_TYPE_BASE_TYPE).id ||
                !release_allows(s->v, FEATURE_ARRAY_NEEDS_BASE_TYPE),
            DI_COMPOSITE_TYPE_BASE_TYPE, "is an array, but has no 'baseType:' for its elements");
    check_line_has_file(s, DI_COMPOSITE_TYPE_LINE, DI_COMPOSITE_TYPE_FILE);
}

static void check_basic_type(const Subject *s) {
    require_tag(
        s, (const uint16_t[]){DW_TAG_base_type, DW_TAG_unspecified_type, DW_TAG_string_type, 0});
    if (number(s, DI_BASIC_TYPE_TAG) == DW_TAG_string_type)
        require_field_feature(s, FEATURE_STRING_BASIC_TYPE, DI_BASIC_TYPE_TAG);
    if (!(~number(s, DI_BASIC_TYPE_FLAGS) & (DI_FLAG_BIG_ENDIAN | DI_FLAG_LITTLE_ENDIAN)))
        require_field_feature(s, FEATURE_BOTH_BYTE_ORDERS, DI_BASIC_TYPE_FLAGS);
    check_line_has_file(s, DI_BASIC_TYPE_LINE, DI_BASIC_TYPE_FILE);
}

static void check_fixed_point_type(const Subject *s) {
    uint64_t encoding = number(s, DI_FIXED_POINT_TYPE_ENCODING);
    require_tag(s, (const uint16_t[]){DW_TAG_base_type, 0});
    require(s, encoding == DW_ATE_signed_fixed || encoding == DW_ATE_unsigned_fixed,
            DI_FIXED_POINT_TYPE_ENCODING,
            "needs the encoding DW_ATE_signed_fixed or DW_ATE_unsigned_fixed");
    if (number(s, DI_FIXED_POINT_TYPE_KIND) == FIXED_POINT_RATIONAL)
        require(s, !number(s, DI_FIXED_POINT_TYPE_FACTOR), DI_FIXED_POINT_TYPE_FACTOR,
                "is rational, and so cannot have a 'factor:'");
    else
        for (unsigned index = DI_FIXED_POINT_TYPE_NUMERATOR;
             index <= DI_FIXED_POINT_TYPE_DENOMINATOR; index++)
            require(s, !field(s, index).id || constant_is_zero(s->m, field(s, index)), index,
                    "is not rational, and so has no numerator or denominator");
    check_line_has_file(s, DI_FIXED_POINT_TYPE_LINE, DI_FIXED_POINT_TYPE_FILE);
}

/* Older releases let only Fortran leave an array's size open. */
static bool is_fortran_module(const Module *m) {
    const NamedMetadata *units = named_metadata_find(m, TEXT("llvm.dbg.cu"));
    const Node *unit =
        units && units->nodes.count ? md_node_of(m, units->nodes.items[0], MD_UNIT) : NULL;
    const char *language =
        unit ? word_spelling(WORDS_DW_LANG, node_number(m, unit, DI_UNIT_LANGUAGE)) : NULL;
    return language && text_starts_with(text_of(language), "DW_LANG_Fortran");
}

/* The fields of a !DIGenericSubrange have the same places. */
static void check_subrange(const Subject *s) {
    Value count = field(s, DI_SUBRANGE_COUNT);
    if (!count.id && !field(s, DI_SUBRANGE_UPPER_BOUND).id &&
        (s->node->kind == MD_GENERIC_SUBRANGE || !is_fortran_module(s->m) ||
         !release_allows(s->v, FEATURE_OPEN_FORTRAN_ARRAY)))
        require_field_feature(s, FEATURE_SUBRANGE_WITHOUT_END, DI_SUBRANGE_COUNT);
    if (s->node->kind == MD_SUBRANGE && md_node_of(s->m, count, MD_EXPRESSION))
        require_field_feature(s, FEATURE_EXPRESSION_AS_COUNT, DI_SUBRANGE_COUNT);
    require(s, !count.id || !field(s, DI_SUBRANGE_UPPER_BOUND).id, DI_SUBRANGE_UPPER_BOUND,
            "has both 'count:' and 'upperBound:', but takes only one");
    require(s, s->node->kind != MD_SUBRANGE || !value_is_constant(count), DI_SUBRANGE_COUNT,
            "has a constant for 'count:' that is no integer");
    require(s, (int64_t)md_number(s->m, count) >= -1, DI_SUBRANGE_COUNT, "has a 'count:' below -1");
}

static void check_file(const Subject *s) {
    static const uint8_t digits[] = {[CSK_MD5] = 32, [CSK_SHA1] = 40, [CSK_SHA256] = 64};
    Text checksum = md_text(s->m, field(s, DI_FILE_CHECKSUM));
    bool fits = checksum.size == digits[number(s, DI_FILE_CHECKSUMKIND) % COUNT_OF(digits)];
    for (size_t i = 0; i < checksum.size; i++)
        fits &= isxdigit((unsigned char)checksum.bytes[i]) != 0;
    require(s, fits, DI_FILE_CHECKSUM,
            "has a checksum that is not 32 hex digits for MD5, 40 for SHA1 or 64 for SHA256");
}

static const char *unit_item_fault(Verifier *v, Value value, unsigned list_field) {
    const Module *m = v->m;
    const Node *item = value_node(m, value);
    if (list_field == DI_UNIT_RETAINED_TYPES)
        return item->kind == MD_SUBPROGRAM && !is_declared_subprogram(m, value)
                   ? "retains a !DISubprogram that is a definition"
                   : NULL;
    if (list_field == DI_UNIT_ENUMS &&
        node_number(m, item, DI_COMPOSITE_TYPE_TAG) != DW_TAG_enumeration_type)
        return "lists among its 'enums:' a type that is no enumeration";
    if (release_allows(v, FEATURE_UNIT_LISTS_NOTHING_LOCAL) &&
        module_info_subprogram(v->module_info, node_scope(m, item)).id)
        return "lists something whose scope is within a function";
    return NULL;
}

/* The place of the first faulty item, or the list's size. */
static uint32_t find_unit_fault(Verifier *v, const Node *list, uint32_t list_field) {
    uint32_t at = 0;
    while (at < list->operands.count &&
           !unit_item_fault(v, node_operand(v->m, list, at), list_field))
        at++;
    return at;
}

static void check_unit(const Subject *s) {
    const Module *m = s->m;
    const ModuleInfo *module_info = s->v->module_info;
    require(s, node_operand(m, value_node(m, field(s, DI_UNIT_FILE)), DI_FILE_FILENAME).id,
            DI_UNIT_FILE, "has a file with an empty name");
    bool is_listed =
        map_get(&module_info->listed_units, value_make(VALUE_NODE, node_index(m, s->node)).id);
    require(s, is_listed || !module_info->lists_only_units, NO_FIELD,
            "is not listed in !llvm.dbg.cu");
    for (unsigned index = DI_UNIT_ENUMS; index <= DI_UNIT_IMPORTS; index++) {
        const Node *list = value_node(m, field(s, index));
        if (!list)
            continue;
        uint32_t at = cached_result(s->v, CACHE_UNIT_LIST, list, index, find_unit_fault);
        if (at < list->operands.count)
            require(s, false, index, unit_item_fault(s->v, node_operand(m, list, at), index));
    }
}

static bool check_retained_kind(const Subject *s, const Node *item) {
    if (item && item->kind == MD_IMPORT)
        return require_field_feature(s, FEATURE_IMPORTS_RETAINED, DI_SUBPROGRAM_RETAINED_NODES);
    if (item && (item->kind == MD_LOCAL_VARIABLE || item->kind == MD_LABEL))
        return true;
    if (item && (item->kind == MD_GLOBAL_EXPRESSION || node_is_type(item)))
        return require_field_feature(s, FEATURE_RETAINED_TYPES_AND_GLOBALS,
                                     DI_SUBPROGRAM_RETAINED_NODES);
    return require(s, false, DI_SUBPROGRAM_RETAINED_NODES,
                   "retains a node that is no local variable, label or import");
}

static bool check_retained_scope(const Subject *s, const Node *item) {
    if (!release_allows(s->v, FEATURE_RETAINED_SCOPE_RULE))
        return true;
    Value scope = node_scope(s->m, item);
    if (!md_node_of(s->m, scope, MD_LOCATION) &&
        value_node(s->m, module_info_subprogram(s->v->module_info, scope)) == s->node)
        return true;
    diagnostic_note(report_at(s->v, node_field_range(s->node, DI_SUBPROGRAM_RETAINED_NODES),
                              RULE_DEBUG_INFO,
                              "this !DISubprogram retains a node whose scope is not within it"),
                    item->loc, "that node is here");
    return false;
}

static bool check_retained_argument(const Subject *s, const Node *item, Map *variable_by_argument) {
    uint64_t argument =
        item->kind == MD_LOCAL_VARIABLE ? node_number(s->m, item, DI_LOCAL_VARIABLE_ARG) : 0;
    if (!argument || !release_allows(s->v, FEATURE_RETAINED_ARGUMENTS_DIFFER))
        return true;
    uint32_t *first = map_at(variable_by_argument, argument);
    if (!*first)
        *first = node_index(s->m, item);
    return require(s, *first == node_index(s->m, item), DI_SUBPROGRAM_RETAINED_NODES,
                   "retains two variables with the same 'arg:'");
}

/* It stops at the first fault, so that a shared list is read to its end for one subprogram at most.
 */
static void check_retained_nodes(const Subject *s, const Node *list) {
    Map variable_by_argument = {0};
    bool fits = true;
    for (uint32_t i = 0; fits && i < list->operands.count; i++) {
        const Node *item = node_child(s->m, list, i);
        fits = check_retained_kind(s, item) && check_retained_scope(s, item) &&
               check_retained_argument(s, item, &variable_by_argument);
    }
    map_free(&variable_by_argument);
}

static bool embeds_source(const Module *m, const Node *file) {
    return md_text(m, node_operand(m, file, DI_FILE_SOURCE)).size;
}

static void check_embedded_source(const Subject *s) {
    const Module *m = s->m;
    const Node *unit = node_child(m, s->node, DI_SUBPROGRAM_UNIT),
               *file = node_child(m, s->node, DI_SUBPROGRAM_FILE),
               *unit_file =
                   unit ? md_node_of(m, node_operand(m, unit, DI_UNIT_FILE), MD_FILE) : NULL;
    if (file && unit_file && embeds_source(m, file) != embeds_source(m, unit_file))
        require(s, !release_allows(s->v, FEATURE_EMBEDDED_SOURCE_RULE), DI_SUBPROGRAM_FILE,
                "and its unit must both have a file with a 'source:', or neither");
}

static void check_subprogram(const Subject *s) {
    bool is_definition = number(s, DI_SUBPROGRAM_SP_FLAGS) & SP_FLAG_DEFINITION;
    Value declaration = field(s, DI_SUBPROGRAM_DECLARATION);
    check_line_has_file(s, DI_SUBPROGRAM_LINE, DI_SUBPROGRAM_FILE);
    check_reference_flags(s, DI_SUBPROGRAM_FLAGS);
    check_embedded_source(s);

    require(s,
            !declaration.id ||
                (is_declared_subprogram(s->m, declaration) &&
                 (is_definition || !release_allows(s->v, FEATURE_DECLARATION_FIELD_RULE))),
            DI_SUBPROGRAM_DECLARATION,
            "has a 'declaration:', which must lead from a definition to a declaration");
    require(s, is_definition == (field(s, DI_SUBPROGRAM_UNIT).id != 0), DI_SUBPROGRAM_UNIT,
            is_definition ? "is a definition, but has no 'unit:'"
                          : "has a 'unit:', but lacks DISPFlagDefinition");
    require(s, is_definition || !(number(s, DI_SUBPROGRAM_FLAGS) & DI_FLAG_ALL_CALLS_DESCRIBED),
            DI_SUBPROGRAM_FLAGS, "has DIFlagAllCallsDescribed, but is no definition");
    if (field(s, DI_SUBPROGRAM_RETAINED_NODES).id)
        check_retained_nodes(s, value_node(s->m, field(s, DI_SUBPROGRAM_RETAINED_NODES)));
}

static void check_expression(const Subject *s) {
    uint32_t at = 0;
    const char *fault = expression_fault(s->m, s->node, s->m->release, &at),
               *name = word_spelling(WORDS_DW_OP, number(s, at));
    if (fault)
        (void)release_is_among(s->v, expression_operation_releases(number(s, at)));
    if (fault && number(s, at) == DW_OP_LLVM_entry_value)
        (void)release_allows(s->v,
                             at ? FEATURE_ENTRY_VALUE_OF_ARGUMENT : FEATURE_ENTRY_VALUE_WITH_MORE);
    if (fault && release_has(s->m->release, FEATURE_WHOLE_EXPRESSION_RULE))
        (void)release_allows(s->v, FEATURE_WHOLE_EXPRESSION_RULE);
    if (fault && name)
        report(s->v, s->node->loc, RULE_DEBUG_INFO, "in this !DIExpression, %s %s", name, fault);
    else if (fault)
        diagnostic_help(report(s->v, s->node->loc, RULE_DEBUG_INFO,
                               "in this !DIExpression, %llu appears where an operation is expected",
                               (unsigned long long)number(s, at)),
                        "DW_OP_constu pushes a number, and DW_OP_plus_uconst adds one");
}

static void check_layer_list(const Subject *s) {
    bool fits = s->node->operands.count;
    for (uint32_t i = 0; i < s->node->operands.count; i++)
        fits &= md_node_of(s->m, field(s, i), MD_LAYER) != NULL;
    require(s, fits, NO_FIELD, "must list one or more !DILayerLoc, and nothing else");
}

static void check_property(const Subject *s) {
    const Node *storage = value_node(s->m, field(s, DI_PROPERTY_BACKING_STORAGE));
    require(s, !storage || node_number(s->m, storage, DI_DERIVED_TYPE_TAG) == DW_TAG_member,
            DI_PROPERTY_BACKING_STORAGE, "has a 'backing_storage:' that is no DW_TAG_member");
}

void check_debug_node(Verifier *v, const Node *node) {
    const Subject *s = &(Subject){v, v->m, node};
    if (!check_references(v, node))
        return;
    if (v->module_info->is_in_scope_cycle &&
        v->module_info->is_in_scope_cycle[node_index(v->m, node)])
        require_field_feature(s, FEATURE_CIRCULAR_SCOPE, NO_FIELD);
    switch (node->kind) {
    case MD_LAYER:
        require(s, field(s, DI_LAYER_KIND).id, DI_LAYER_KIND, "has an empty 'kind:'");
        break;
    case MD_LAYER_LIST:
        check_layer_list(s);
        break;
    case MD_PROPERTY:
        check_property(s);
        break;
    case MD_LOCATION:
        check_local_scope(s, DI_LOCATION_SCOPE);
        break;
    case MD_LEXICAL_BLOCK:
        require(s, number(s, DI_LEXICAL_BLOCK_LINE) || !number(s, DI_LEXICAL_BLOCK_COLUMN),
                DI_LEXICAL_BLOCK_COLUMN, "has a 'column:' but no 'line:'");
        /* fall through */
    case MD_BLOCK_FILE:
        check_local_scope(s, DI_BLOCK_FILE_SCOPE);
        break;
    case MD_EXPRESSION:
        check_expression(s);
        break;
    case MD_GLOBAL_EXPRESSION:
        if (field(s, DI_GLOBAL_EXPRESSION_EXPR).id)
            check_fragment(v, node_child(v->m, node, DI_GLOBAL_EXPRESSION_VAR),
                           node_child(v->m, node, DI_GLOBAL_EXPRESSION_EXPR), node->loc);
        break;
    case MD_GENERIC:
        require(s, number(s, DI_GENERIC_TAG), DI_GENERIC_TAG, "has the tag 0");
        break;
    case MD_SUBRANGE:
    case MD_GENERIC_SUBRANGE:
        check_subrange(s);
        break;
    case MD_BASIC_TYPE:
        check_basic_type(s);
        break;
    case MD_FIXED_POINT_TYPE:
        check_fixed_point_type(s);
        break;
    case MD_STRING_TYPE:
        require_tag(s, (const uint16_t[]){DW_TAG_string_type, 0});
        break;
    case MD_DERIVED_TYPE:
        check_derived_type(s);
        break;
    case MD_SUBRANGE_TYPE:
        check_subrange_type(s);
        break;
    case MD_COMPOSITE_TYPE:
        check_composite_type(s);
        break;
    case MD_SUBROUTINE_TYPE:
        check_reference_flags(s, DI_SUBROUTINE_TYPE_FLAGS);
        break;
    case MD_FILE:
        check_file(s);
        break;
    case MD_UNIT:
        check_unit(s);
        break;
    case MD_SUBPROGRAM:
        check_subprogram(s);
        break;
    case MD_MODULE:
        require(s, field(s, DI_MODULE_NAME).id, DI_MODULE_NAME, "has an empty name");
        break;
    case MD_VALUE_PARAMETER:
        require_tag(s, (const uint16_t[]){DW_TAG_template_value_parameter,
                                          DW_TAG_GNU_template_template_param,
                                          DW_TAG_GNU_template_parameter_pack, 0});
        break;
    case MD_GLOBAL_VARIABLE:
        if (!field(s, DI_GLOBAL_VARIABLE_TYPE).id &&
            require(s, !number(s, DI_GLOBAL_VARIABLE_IS_DEFINITION), DI_GLOBAL_VARIABLE_TYPE,
                    "is a definition, but has no 'type:'"))
            require_field_feature(s, FEATURE_UNTYPED_DEBUG_GLOBAL, DI_GLOBAL_VARIABLE_TYPE);
        break;
    case MD_IMPORT:
        require_tag(s, (const uint16_t[]){DW_TAG_imported_module, DW_TAG_imported_declaration, 0});
        break;
    case MD_MACRO:
        require_tag(s, (const uint16_t[]){DW_MACINFO_define, DW_MACINFO_undef, 0});
        require(s, field(s, DI_MACRO_NAME).id, DI_MACRO_NAME, "has an empty name");
        break;
    case MD_MACRO_FILE:
        require_tag(s, (const uint16_t[]){DW_MACINFO_start_file, 0});
        break;
    default:
        break;
    }
}
