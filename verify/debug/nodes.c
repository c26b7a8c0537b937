/* The rules of each kind of debug info node, beyond what its fields may refer to. */
#include "ir/expression.h"
#include "verify/debug/references.h"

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

static bool require(const Subject *s, bool holds, unsigned index, const char *fault) {
    if (!holds)
        report_at(s->v, node_field_place(s->node, index), RULE_DEBUG_INFO, "this !%s %s",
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
    diagnostic_help(report_at(s->v, node_field_place(s->node, 0), RULE_DEBUG_INFO,
                              "this !%s has a tag that is not for this kind of node",
                              node_table[s->node->kind].spelling),
                    "it takes %s", buffer_string(&choices));
    buffer_free(&choices);
}

static void check_reference_flags(const Subject *s, unsigned index) {
    require(s, ~number(s, index) & (DI_FLAG_LVALUE_REFERENCE | DI_FLAG_RVALUE_REFERENCE), index,
            "has both DIFlagLValueReference and DIFlagRValueReference");
    require(s, ~number(s, index) & (DI_FLAG_TYPE_PASS_BY_VALUE | DI_FLAG_TYPE_PASS_BY_REFERENCE),
            index, "has both DIFlagTypePassByValue and DIFlagTypePassByReference");
}

static void check_line_has_file(const Subject *s, unsigned line, unsigned file) {
    if (follows_llvm_23(s->v) || s->node->kind == MD_SUBPROGRAM)
        require(s, !number(s, line) || field(s, file).id, line, "has a 'line:' but no 'file:'");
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
    return !node || node->kind == MD_DERIVED_TYPE || node->kind == MD_OBJC_PROPERTY ||
           (node->kind == MD_TUPLE && node->operands.count == 1 &&
            value_is_constant(node_operand(m, node, 0)));
}

static void check_derived_type(const Subject *s) {
    const Module *m = s->m;
    uint64_t tag = number(s, DI_DERIVED_TYPE_TAG);
    Value base = field(s, DI_DERIVED_TYPE_BASE_TYPE), extra = field(s, DI_DERIVED_TYPE_EXTRA_DATA);
    if (tag != DW_TAG_variable || !(number(s, DI_DERIVED_TYPE_FLAGS) & DI_FLAG_STATIC_MEMBER))
        require_tag(
            s, (const uint16_t[]){DW_TAG_member, DW_TAG_pointer_type, DW_TAG_typedef,
                                  DW_TAG_const_type, DW_TAG_ptr_to_member_type,
                                  DW_TAG_reference_type, DW_TAG_rvalue_reference_type,
                                  DW_TAG_immutable_type, DW_TAG_volatile_type, DW_TAG_restrict_type,
                                  DW_TAG_atomic_type, DW_TAG_LLVM_ptrauth_type, DW_TAG_inheritance,
                                  DW_TAG_friend, DW_TAG_set_type, DW_TAG_template_alias, 0});
    if (tag == DW_TAG_ptr_to_member_type)
        require(s, !extra.id || md_is_debug_type(m, extra), DI_DERIVED_TYPE_EXTRA_DATA,
                "points to a member, so its 'extraData:' must be a type");
    else if (tag == DW_TAG_template_alias)
        require(s, !extra.id || md_node_of(m, extra, MD_TUPLE), DI_DERIVED_TYPE_EXTRA_DATA,
                "is a template alias, so its 'extraData:' must be a tuple");
    else if (tag == DW_TAG_member || tag == DW_TAG_inheritance || tag == DW_TAG_variable)
        require(s, is_member_data(m, extra), DI_DERIVED_TYPE_EXTRA_DATA,
                "has an 'extraData:' that a member cannot have");
    else if (tag == DW_TAG_set_type && base.id)
        require(s, is_set_base(m, value_node(m, base)), DI_DERIVED_TYPE_BASE_TYPE,
                "is a set, so its 'baseType:' must be an enumeration, a subrange or an integer");
    require(s,
            !field(s, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE).id || tag == DW_TAG_pointer_type ||
                tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type,
            DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE,
            "has a 'dwarfAddressSpace:', which is only for pointers and references");
    check_line_has_file(s, DI_DERIVED_TYPE_LINE, DI_DERIVED_TYPE_FILE);
}

static void check_composite_type(const Subject *s) {
    const Module *m = s->m;
    uint64_t tag = number(s, DI_COMPOSITE_TYPE_TAG), flags = number(s, DI_COMPOSITE_TYPE_FLAGS);
    const Node *elements = value_node(m, field(s, DI_COMPOSITE_TYPE_ELEMENTS)),
               *first = elements ? node_child(m, elements, 0) : NULL;
    require_tag(s, (const uint16_t[]){DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_array_type,
                                      DW_TAG_union_type, DW_TAG_enumeration_type,
                                      DW_TAG_variant_part, DW_TAG_variant, DW_TAG_namelist, 0});
    check_reference_flags(s, DI_COMPOSITE_TYPE_FLAGS);
    require(s, !(flags & DI_FLAG_RESERVED_BIT4), DI_COMPOSITE_TYPE_FLAGS,
            "has DIFlagReservedBit4, which is no longer supported");
    require(s,
            !(flags & DI_FLAG_VECTOR) ||
                (first && elements->operands.count == 1 &&
                 (first->kind == MD_SUBRANGE || first->kind == MD_SUBRANGE_TYPE)),
            DI_COMPOSITE_TYPE_ELEMENTS,
            "is a vector, so its 'elements:' must be exactly one subrange");
    require(s, !field(s, DI_COMPOSITE_TYPE_DISCRIMINATOR).id || tag == DW_TAG_variant_part,
            DI_COMPOSITE_TYPE_DISCRIMINATOR,
            "has a 'discriminator:', which is only for DW_TAG_variant_part");
    for (unsigned index = DI_COMPOSITE_TYPE_DATA_LOCATION; index <= DI_COMPOSITE_TYPE_RANK; index++)
        if (field(s, index).id && tag != DW_TAG_array_type)
            report_at(s->v, node_field_place(s->node, index), RULE_DEBUG_INFO,
                      "this !DICompositeType has '%s:', which is only for DW_TAG_array_type",
                      node_table[s->node->kind].fields[index].spelling);
    require(s, tag != DW_TAG_array_type || field(s, DI_COMPOSITE_TYPE_BASE_TYPE).id,
            DI_COMPOSITE_TYPE_BASE_TYPE, "is an array, but has no 'baseType:' for its elements");
    check_line_has_file(s, DI_COMPOSITE_TYPE_LINE, DI_COMPOSITE_TYPE_FILE);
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

static void check_subrange(const Subject *s) {
    Value count = field(s, DI_SUBRANGE_COUNT);
    require(s, !count.id || !field(s, DI_SUBRANGE_UPPER_BOUND).id, DI_SUBRANGE_UPPER_BOUND,
            "has both 'count:' and 'upperBound:', but takes only one");
    int64_t value = constant_is_integer(s->m, count) ? constant_signed(s->m, count)
                                                     : (int64_t)md_number(s->m, count);
    require(s, value >= -1, DI_SUBRANGE_COUNT, "has a 'count:' below -1");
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

/* Of a variable, label, import, type or global variable expression. */
static Value scope_of(const Module *m, const Node *node) {
    if (node && node->kind == MD_GLOBAL_EXPRESSION)
        node = md_node_of(m, node_operand(m, node, DI_GLOBAL_EXPRESSION_VAR), MD_GLOBAL_VARIABLE);
    for (uint32_t i = 0; node && i < node_table[node->kind].field_count; i++)
        if (!strcmp(node_table[node->kind].fields[i].spelling, "scope"))
            return node_operand(m, node, i);
    return NO_VALUE;
}

static void check_unit(const Subject *s) {
    const Module *m = s->m;
    require(s, node_operand(m, value_node(m, field(s, DI_UNIT_FILE)), DI_FILE_FILENAME).id,
            DI_UNIT_FILE, "has a file with an empty name");
    require(s,
            map_get(&s->v->survey->listed_units,
                    value_make(VALUE_NODE, (uint32_t)(s->node - m->nodes.items)).id) ||
                !s->v->survey->lists_only_units,
            NODE_MAX_FIELDS, "is not listed in !llvm.dbg.cu");
    for (unsigned index = DI_UNIT_ENUMS; index <= DI_UNIT_IMPORTS; index++) {
        const Node *list = value_node(m, field(s, index));
        for (uint32_t i = 0; list && i < list->operands.count; i++) {
            const Node *item = node_child(m, list, i);
            if (index == DI_UNIT_RETAINED_TYPES)
                require(s,
                        item->kind != MD_SUBPROGRAM ||
                            is_declared_subprogram(m, node_operand(m, list, i)),
                        index, "retains a !DISubprogram that is a definition");
            else if (index == DI_UNIT_ENUMS)
                require(s, node_number(m, item, DI_COMPOSITE_TYPE_TAG) == DW_TAG_enumeration_type,
                        index, "lists among its 'enums:' a type that is no enumeration");
            if (index != DI_UNIT_RETAINED_TYPES && follows_llvm_23(s->v))
                require(s, !survey_subprogram(s->v->survey, scope_of(m, item)).id, index,
                        "lists something whose scope is within a function");
        }
    }
}

static void check_retained_nodes(const Subject *s, const Node *list) {
    const Module *m = s->m;
    Map variable_by_argument = {0};
    for (uint32_t i = 0; i < list->operands.count; i++) {
        Value value = node_operand(m, list, i);
        const Node *item = value_node(m, value);
        bool is_local = item && (item->kind == MD_LOCAL_VARIABLE || item->kind == MD_LABEL ||
                                 item->kind == MD_IMPORT);
        bool is_new = item && (item->kind == MD_GLOBAL_EXPRESSION || md_is_debug_type(m, value)) &&
                      follows_llvm_23(s->v);
        if (!require(s, is_local || is_new, DI_SUBPROGRAM_RETAINED_NODES,
                     "retains a node that is no local variable, label or import"))
            break;
        Value scope = scope_of(m, item);
        if (md_node_of(m, scope, MD_LOCATION) ||
            value_node(m, survey_subprogram(s->v->survey, scope)) != s->node)
            diagnostic_note(
                report_at(s->v, node_field_place(s->node, DI_SUBPROGRAM_RETAINED_NODES),
                          RULE_DEBUG_INFO,
                          "this !DISubprogram retains a node whose scope is not within it"),
                item->loc, "that node is here");
        if (follows_llvm_23(s->v) && item->kind == MD_LOCAL_VARIABLE &&
            node_number(m, item, DI_LOCAL_VARIABLE_ARG)) {
            uint32_t *earlier =
                map_at(&variable_by_argument, node_number(m, item, DI_LOCAL_VARIABLE_ARG));
            require(s, !*earlier || *earlier == value.id, DI_SUBPROGRAM_RETAINED_NODES,
                    "retains two variables with the same 'arg:'");
            *earlier = value.id;
        }
    }
    map_free(&variable_by_argument);
}

static void check_subprogram(const Subject *s) {
    bool is_definition = number(s, DI_SUBPROGRAM_SP_FLAGS) & SP_FLAG_DEFINITION;
    Value declaration = field(s, DI_SUBPROGRAM_DECLARATION);
    check_line_has_file(s, DI_SUBPROGRAM_LINE, DI_SUBPROGRAM_FILE);
    check_reference_flags(s, DI_SUBPROGRAM_FLAGS);

    require(s, !declaration.id || (is_definition && is_declared_subprogram(s->m, declaration)),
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

/* 0 if it is unknown. */
static uint64_t variable_bits(const Module *m, const Node *variable) {
    static const uint8_t size_fields[NODE_KIND_COUNT] = {
        [MD_BASIC_TYPE] = DI_BASIC_TYPE_SIZE,
        [MD_FIXED_POINT_TYPE] = DI_FIXED_POINT_TYPE_SIZE,
        [MD_STRING_TYPE] = DI_STRING_TYPE_SIZE,
        [MD_DERIVED_TYPE] = DI_DERIVED_TYPE_SIZE,
        [MD_SUBRANGE_TYPE] = DI_SUBRANGE_TYPE_SIZE,
        [MD_COMPOSITE_TYPE] = DI_COMPOSITE_TYPE_SIZE};
    enum { MOST_STEPS = 4096 }; /* a typedef may name itself */
    const Node *type = node_child(m, variable,
                                  variable->kind == MD_LOCAL_VARIABLE ? DI_LOCAL_VARIABLE_TYPE
                                                                      : DI_GLOBAL_VARIABLE_TYPE);
    for (unsigned step = 0; type && size_fields[type->kind] && step < MOST_STEPS; step++) {
        uint64_t bits = node_number(m, type, size_fields[type->kind]);
        if (bits || type->kind != MD_DERIVED_TYPE)
            return bits;
        type = node_child(m, type, DI_DERIVED_TYPE_BASE_TYPE);
    }
    return 0;
}

void check_fragment(Verifier *v, const Node *variable, const Node *expression, Loc loc) {
    const Module *m = v->m;
    uint32_t at = 0, faulty;
    while (at < expression->operands.count && node_number(m, expression, at) != DW_OP_LLVM_fragment)
        at += expression_operation_size(node_number(m, expression, at));
    uint64_t bits = at < expression->operands.count && !expression_fault(m, expression, &faulty)
                        ? variable_bits(m, variable)
                        : 0;
    uint64_t offset = node_number(m, expression, at + 1), size = node_number(m, expression, at + 2);
    if (bits && (offset + size > bits || size == bits))
        diagnostic_note(report(v, loc, RULE_DEBUG_INFO, "this DW_OP_LLVM_fragment %s its variable",
                               offset + size > bits ? "reaches past the end of" : "covers all of"),
                        variable->loc, "the variable is here");
}

static void check_expression(const Subject *s) {
    uint32_t at = 0;
    const char *fault = expression_fault(s->m, s->node, &at),
               *name = word_spelling(WORDS_DW_OP, number(s, at));
    if (fault && name)
        report(s->v, s->node->loc, RULE_DEBUG_INFO, "in this !DIExpression, %s %s", name, fault);
    else if (fault)
        diagnostic_help(report(s->v, s->node->loc, RULE_DEBUG_INFO,
                               "in this !DIExpression, %llu stands where an operation belongs",
                               (unsigned long long)number(s, at)),
                        "DW_OP_constu pushes a number, and DW_OP_plus_uconst adds one");
}

void check_debug_node(Verifier *v, const Node *node) {
    const Subject *s = &(Subject){v, v->m, node};
    if (!check_references(v, node))
        return;
    switch (node->kind) {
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
        require_tag(s, (const uint16_t[]){DW_TAG_base_type, DW_TAG_unspecified_type,
                                          DW_TAG_string_type, 0});
        check_line_has_file(s, DI_BASIC_TYPE_LINE, DI_BASIC_TYPE_FILE);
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
        check_line_has_file(s, DI_SUBRANGE_TYPE_LINE, DI_SUBRANGE_TYPE_FILE);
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
        require(
            s, field(s, DI_GLOBAL_VARIABLE_TYPE).id || !number(s, DI_GLOBAL_VARIABLE_IS_DEFINITION),
            DI_GLOBAL_VARIABLE_TYPE, "is a definition, but has no 'type:'");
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
