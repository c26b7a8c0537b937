/* Metadata. Specialised nodes are printed from md_fields.def. */
#include "ir/expression.h"
#include "ir/numbers/bigint.h"
#include "ir/print/printer.h"

/* The word that the printer's release has for a value, or NULL. */
static const char *word_for(const Printer *p, Vocabulary vocabulary, uint64_t value) {
    Words words = vocabulary_words(vocabulary);
    for (const Word *word = words.items; word < words.items + words.count; word++)
        if (word->value == value && releases_include(word->releases, p->release))
            return word->spelling;
    return NULL;
}

/* Every release reads the number in place of a word that it lacks. */
static void print_word(Printer *p, Vocabulary vocabulary, uint64_t value) {
    const char *spelling = word_for(p, vocabulary, value);
    if (spelling)
        put(p, spelling);
    else
        put_number(p, value);
}

/* LLVM prints an invalid expression as bare numbers. */
static void print_expression(Printer *p, const Node *node) {
    enum { CONVERT_ENCODING = 2 }; /* the argument of DW_OP_LLVM_convert that is a word */
    uint32_t at, operation = 0;
    bool is_valid = !expression_fault(p->m, node, p->release, &at);
    put(p, "!DIExpression(");
    for (uint32_t i = 0, next = 0; i < node->operands.count; i++) {
        uint64_t number = node_number(p->m, node, i);
        put_comma(p, i);
        if (is_valid && i == next) {
            print_word(p, WORDS_DW_OP, number);
            next += expression_operation_size(number);
            operation = i;
        } else if (is_valid && i == operation + CONVERT_ENCODING &&
                   node_number(p->m, node, operation) == DW_OP_LLVM_convert) {
            print_word(p, WORDS_DW_ATE, number);
        } else {
            put_number(p, number);
        }
    }
    put_char(p, ')');
}

static void print_list(Printer *p, const Node *node, uint32_t first, const char *open, char close) {
    put(p, open);
    for (uint32_t i = first; i < node->operands.count && !printer_is_full(p); i++) {
        put_comma(p, i > first);
        print_metadata(p, node_operand(p->m, node, i));
    }
    put_char(p, close);
}

static void print_flag_part(Printer *p, Vocabulary vocabulary, uint64_t part, uint64_t *rest) {
    if (!part)
        return;
    *rest &= ~part;
    print_word(p, vocabulary, part);
    put(p, *rest ? " | " : "");
}

static void print_flag_set(Printer *p, Vocabulary vocabulary, uint64_t flags) {
    put(p, flags ? "" : "0");
    if (vocabulary == WORDS_DI_FLAG) { /* the words of two bits come first */
        print_flag_part(p, vocabulary, flags & DI_FLAG_PUBLIC, &flags);
        print_flag_part(p, vocabulary, flags & DI_FLAG_VIRTUAL_INHERITANCE, &flags);
        if ((flags & DI_FLAG_INDIRECT_VIRTUAL_BASE) == DI_FLAG_INDIRECT_VIRTUAL_BASE)
            print_flag_part(p, vocabulary, DI_FLAG_INDIRECT_VIRTUAL_BASE, &flags);
    }
    for (uint64_t bits = flags; bits; bits &= bits - 1)
        if (word_for(p, vocabulary, bits & -bits))
            print_flag_part(p, vocabulary, bits & -bits, &flags);
    if (flags)
        put_number(p, flags);
}

/* The fields marked OWN, whose printing depends on other fields. */
static bool shows_own(const Module *m, const Node *node, uint32_t index, Value value) {
    switch (node->kind) {
    case MD_UNIT:
        return value.id || (index == DI_UNIT_LANGUAGE &&
                            !node_operand(m, node, DI_UNIT_SOURCE_LANGUAGE_NAME).id);
    case MD_SUBPROGRAM:
        return value.id || node_number(m, node, DI_SUBPROGRAM_SP_FLAGS) &
                               (SP_FLAG_VIRTUAL | SP_FLAG_PURE_VIRTUAL);
    case MD_DERIVED_TYPE:
        return node_number(m, node, DI_DERIVED_TYPE_TAG) == DW_TAG_LLVM_ptrauth_type;
    default: /* MD_FIXED_POINT_TYPE */
        if (node_number(m, node, DI_FIXED_POINT_TYPE_KIND) == FIXED_POINT_RATIONAL)
            return index != DI_FIXED_POINT_TYPE_FACTOR;
        return index == DI_FIXED_POINT_TYPE_FACTOR && value.id;
    }
}

static bool field_is_set(const Printer *p, const Node *node, uint32_t index,
                         const FieldInfo *field) {
    Value value = node_operand(p->m, node, index);
    if (field->default_number)
        return md_number(p->m, value) != field->default_number;
    if (field->kind == FIELD_SIZE && md_is_number(value))
        return md_number(p->m, value);
    if (field->kind == FIELD_REST)
        return index < node->operands.count;
    if (node->kind == MD_SUBRANGE && index == DI_SUBRANGE_LOWER_BOUND &&
        !printer_has(p, FEATURE_ZERO_LOWER_BOUND))
        return md_number(p->m, value);
    if (node->kind == MD_FILE && index == DI_FILE_SOURCE && !md_text(p->m, value).size)
        return value.id && printer_has(p, FEATURE_KEEPS_EMPTY_SOURCE);
    return value.id;
}

static bool field_is_shown(const Printer *p, const Node *node, uint32_t index,
                           const FieldInfo *field) {
    if (!releases_include(field->releases, p->release))
        return false;
    switch (field->shown) {
    case SHOWN_IF_SET:
        return field_is_set(p, node, index, field);
    case SHOWN_OWN:
        return shows_own(p->m, node, index, node_operand(p->m, node, index));
    default:
        return field->shown == SHOWN_ALWAYS;
    }
}

/* An expression that only pushes a signed constant is printed as that number. */
static void print_expression_bound(Printer *p, Value value) {
    enum { OPERATION, CONSTANT, NEXT_OPERATION };
    const Node *bound = md_node_of(p->m, value, MD_EXPRESSION);
    bool is_constant = bound && bound->operands.count > CONSTANT &&
                       node_number(p->m, bound, OPERATION) == DW_OP_consts &&
                       (bound->operands.count == NEXT_OPERATION ||
                        node_number(p->m, bound, NEXT_OPERATION) == DW_OP_stack_value);
    if (is_constant)
        buffer_add_signed(&p->out, (int64_t)node_number(p->m, bound, CONSTANT));
    else
        print_metadata(p, value);
}

static void print_field_value(Printer *p, const Node *node, uint32_t index, FieldKind kind) {
    Value value = node_operand(p->m, node, index);
    uint64_t number = md_number(p->m, value);
    switch (kind) {
    case FIELD_BOOL:
        put(p, number ? "true" : "false");
        break;
    case FIELD_FLAGS:
    case FIELD_SP_FLAGS:
        print_flag_set(p, field_vocabulary(kind), number);
        break;
    case FIELD_STRING:
    case FIELD_NAME:
    case FIELD_MAYBE_STRING:
        print_quoted(p, md_text(p->m, value));
        break;
    case FIELD_REST:
        print_list(p, node, index, "{", '}');
        break;
    case FIELD_ANY_INTEGER:
        if (value.id)
            bigint_print(&p->out, p->m, value);
        else
            put_char(p, '0');
        break;
    case FIELD_EXPRESSION_BOUND:
        print_expression_bound(p, value);
        break;
    default:
        if (value.id ? !md_is_number(value) : kind >= FIELD_BOUND)
            print_metadata(p, value);
        else if (kind == FIELD_BOUND && node->kind == MD_SUBRANGE_TYPE)
            buffer_format(&p->out, "i64 %" PRId64, (int64_t)number);
        else if (kind == FIELD_I32 || kind == FIELD_BOUND)
            buffer_add_signed(&p->out, (int64_t)number);
        else if (field_vocabulary(kind) != VOCABULARY_COUNT)
            print_word(p, field_vocabulary(kind), number);
        else
            put_number(p, number);
    }
}

/* Before 'spFlags:', the fields that it stands for were spread among the others. Each follows the
 * place of the field `index`, and 'scope:' has always come before. */
static void print_subprogram_flags(Printer *p, const Node *node, uint32_t index) {
    uint64_t flags = node_number(p->m, node, DI_SUBPROGRAM_SP_FLAGS),
             virtuality = flags & (SP_FLAG_VIRTUAL | SP_FLAG_PURE_VIRTUAL);
    if (index == DI_SUBPROGRAM_TYPE) {
        put(p, flags & SP_FLAG_LOCAL_TO_UNIT ? ", isLocal: true" : ", isLocal: false");
        put(p, flags & SP_FLAG_DEFINITION ? ", isDefinition: true" : ", isDefinition: false");
    } else if (index == DI_SUBPROGRAM_CONTAINING_TYPE && virtuality) {
        put(p, ", virtuality: ");
        print_word(p, WORDS_DW_VIRTUALITY, virtuality);
    } else if (index == DI_SUBPROGRAM_FLAGS) {
        put(p, flags & SP_FLAG_OPTIMIZED ? ", isOptimized: true" : ", isOptimized: false");
    }
}

static void print_fields(Printer *p, const Node *node) {
    bool spreads_flags = node->kind == MD_SUBPROGRAM && !printer_has(p, FEATURE_SUBPROGRAM_FLAGS);
    const NodeInfo *info = &node_table[node->kind];
    bool is_later = false;
    put_char(p, '!');
    put(p, info->spelling);
    put_char(p, '(');
    for (uint32_t index = 0; index < info->field_count; index++) {
        const FieldInfo *field = &info->fields[index];
        if (spreads_flags && index)
            print_subprogram_flags(p, node, index - 1);
        if (field->shown == SHOWN_IF_SET && !field->default_number && index >= node->operands.count)
            continue;
        if (!field_is_shown(p, node, index, field) ||
            (spreads_flags && index == DI_SUBPROGRAM_SP_FLAGS))
            continue;
        put_comma(p, is_later);
        buffer_add_text(&p->out, (Text){field->spelling, field->spelling_size});
        put(p, ": ");
        print_field_value(p, node, index, field->kind);
        is_later = true;
    }
    put_char(p, ')');
}

void print_node_body(Printer *p, const Node *node) {
    if (node->kind == MD_VALUE)
        print_typed(p, node_operand(p->m, node, 0));
    else if (node->kind == MD_EXPRESSION)
        print_expression(p, node);
    else if (node->kind == MD_ARG_LIST)
        print_list(p, node, 0, "!DIArgList(", ')');
    else if (node->kind == MD_LAYER_LIST)
        print_list(p, node, 0, "!DILayerLocList(", ')');
    else if (node->kind <= MD_TUPLE)
        print_list(p, node, 0, "!{", '}');
    else
        print_fields(p, node);
}

/* In a message: the number that the user gave the node, or else its kind. */
static void print_node_as_written(Printer *p, const Node *node) {
    const char *kind = node_table[node->kind].spelling;
    if (node->is_numbered)
        put_wrapped(p, "!", node->number, "");
    else if (kind)
        buffer_format(&p->out, "!%s(...)", kind);
    else
        put(p, "!{...}");
}

void print_metadata(Printer *p, Value value) {
    const Node *node = value_node(p->m, value);
    if (node && (node_is_inline(node) ||
                 (p->numbering && !p->numbering->values[VALUE_NODE][value_index(value)]))) {
        print_node_body(p, node);
    } else if (node && p->numbering) {
        put_wrapped(p, "!", p->numbering->values[VALUE_NODE][value_index(value)] - 1, "");
    } else if (node) {
        print_node_as_written(p, node);
    } else if (value_kind(value) == VALUE_STRING) {
        put_char(p, '!');
        print_quoted(p, md_text(p->m, value));
    } else if (value_is_constant(value) || value_is_local(value)) {
        print_typed(p, value);
    } else if (md_is_number(value)) {
        put_number(p, md_number(p->m, value));
    } else {
        put(p, value.id ? "<broken>" : "null");
    }
}

void print_attachments(Printer *p, Span attachments, const char *separator) {
    FOR_SPAN (i, attachments) {
        put(p, separator);
        print_metadata_name(p, attachment_kind_name(p->m, p->m->attachments.items[i].kind));
        put_char(p, ' ');
        print_metadata(p, p->m->attachments.items[i].node);
    }
}

void print_named_metadata(Printer *p, const NamedMetadata *named) {
    print_metadata_name(p, string_get(p->m, named->name));
    put(p, " = !{");
    for (uint32_t i = 0; i < named->nodes.count; i++) {
        put_comma(p, i);
        print_metadata(p, named->nodes.items[i]);
    }
    put(p, "}\n");
}
