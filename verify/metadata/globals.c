/* Metadata attached to variables, functions and ifuncs. */
#include "verify/metadata/metadata.h"

Value value_strip_casts_and_aliases(const Module *m, Value value) {
    enum { MOST_STEPS = 256 }; /* aliases may form a circle */
    value = value_strip_casts(m, value);
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        const Global *alias = value_global(m, value);
        if (!alias || alias->kind != GLOBAL_ALIAS)
            break;
        value = value_strip_casts(m, alias->value);
    }
    return value;
}

static void check_reference(Verifier *v, const Global *global, const Attachment *attachment,
                            const Node *node) {
    const Module *m = v->m;
    Value value = node_size(node) == 1 ? node_operand(m, node, 0) : NO_VALUE,
          target = value_strip_casts_and_aliases(m, value);
    const char *kind = attachment->kind == ATTACH_ASSOCIATED ? "associated" : "implicit.ref";
    if (attachment->kind == ATTACH_IMPLICIT_REF && global_is_declaration(global))
        report(v, attachment->loc, RULE_METADATA,
               "%s is a declaration, and so cannot have !implicit.ref", show_global(v, global));
    else if (node_require(v, value_is_constant(value) && type_is_pointer(m, value_type(m, value)),
                          node, "this node is used as !%s, which takes one pointer to a global",
                          kind) &&
             target.id == global_value(m, global).id)
        report(v, attachment->loc, RULE_METADATA,
               "the !%s of %s names %s itself, expected another global", kind,
               show_global(v, global), show_global(v, global));
}

static void check_absolute_symbol(Verifier *v, const Global *global, const Node *node) {
    const Module *m = v->m;
    uint32_t bits =
        data_layout_pointer(&m->layout, (uint32_t)type_get(m, global->type)->count)->bits;
    TypeId type = value_type(m, node_operand(m, node, 0));
    if (node_require(
            v, type_is_integer(m, type) && type_get(m, type)->count == bits, node,
            "this node is used as !absolute_symbol, which takes pairs of bounds of type i%u", bits))
        check_ranges(v, node, type, ATTACH_ABSOLUTE_SYMBOL);
}

static void check_debug_attachment(Verifier *v, const Global *global, const Attachment *attachment,
                                   const Node *node) {
    bool is_declaration = global_is_declaration(global);
    const char *wanted = NULL;
    if (global->kind == GLOBAL_VARIABLE) {
        if (node->kind != MD_GLOBAL_EXPRESSION)
            wanted = "a !DIGlobalVariableExpression";
    } else if (is_declaration) {
        if (node->flags & NODE_DISTINCT)
            wanted = "a node that is not distinct, since it is a declaration";
        else
            require_feature_at(v, FEATURE_DECLARATION_SUBPROGRAM, attachment->loc);
    } else if (node->kind != MD_SUBPROGRAM ||
               (!(node->flags & NODE_DISTINCT) &&
                !release_allows(v, FEATURE_UNIQUED_DEFINITION_INFO))) {
        wanted = "a distinct !DISubprogram";
    }
    if (wanted && !(global->flags & BODY_BROKEN))
        diagnostic_note(report(v, attachment->loc, RULE_DEBUG_INFO,
                               "the !dbg of %s is %s, expected %s", show_global(v, global),
                               show_value(v, attachment->node), wanted),
                        node->loc, "that node is here");
}

static bool is_work_group_size(const Module *m, const Node *node) {
    enum { DIMENSIONS = 3 };
    uint64_t product = 1;
    for (uint32_t i = 0; i < DIMENSIONS; i++)
        if (!node_has_integer(m, node, i) ||
            __builtin_mul_overflow(product, node_integer(m, node, i), &product))
            return false;
    return node_size(node) == DIMENSIONS;
}

static void check_function_attachment(Verifier *v, const Global *function,
                                      const Attachment *attachment, const Node *node) {
    const Module *m = v->m;
    if (attachment->kind == ATTACH_PROF && global_is_declaration(function))
        report(v, attachment->loc, RULE_METADATA, "%s is a declaration, and so cannot have !prof",
               show_global(v, function));
    else if (attachment->kind == ATTACH_PROF)
        check_entry_count(v, node);
    else if (attachment->kind == ATTACH_KCFI_TYPE)
        node_require(v, node_is_one_integer(m, node, I32), node,
                     "this node is used as !kcfi_type, which takes one i32");
    else if (release_allows(v, FEATURE_WORK_GROUP_SIZE_RULE) &&
             text_is(attachment_kind_name(m, attachment->kind), "reqd_work_group_size"))
        node_require(v, is_work_group_size(m, node), node,
                     "this node is used as !reqd_work_group_size, which takes three integers whose "
                     "product fits 64 bits");
}

/* Of some kinds LLVM looks up only one attachment, however many the global has. */
static bool is_overlooked(Verifier *v, const Global *global, uint32_t at) {
    const Module *m = v->m;
    uint32_t kind = m->attachments.items[at].kind;
    if (kind < ATTACH_KNOWN_COUNT && !release_is_among(v, attachment_kind_releases(kind)))
        return true;
    if (kind != ATTACH_ASSOCIATED && kind != ATTACH_ABSOLUTE_SYMBOL &&
        kind != ATTACH_ELF_SECTION_PROPERTIES)
        return false;
    if (!release_allows(v, FEATURE_GLOBAL_REFERENCE_RULES))
        return true;
    Span all = global->attachments;
    if (release_allows(v, FEATURE_LAST_ATTACHMENT_COUNTS))
        return at + 1 < all.first + all.count && m->attachments.items[at + 1].kind == kind;
    return at > all.first && m->attachments.items[at - 1].kind == kind;
}

void check_global_attachments(Verifier *v, const Global *global) {
    const Module *m = v->m;
    FOR_SPAN (i, global->attachments) {
        const Attachment *attachment = &m->attachments.items[i];
        const Node *node = value_node(m, attachment->node);
        uint32_t kind = attachment->kind;
        bool is_repeat = i > global->attachments.first && attachment[-1].kind == kind;
        if (!node || node->flags & NODE_TAINTED || is_overlooked(v, global, i))
            continue;
        v->saw_suspect_node |= kind != ATTACH_LOOP && node_may_hold_locations(m, node);
        if (is_repeat && global->blocks.count &&
            (kind == ATTACH_DBG || kind == ATTACH_PROF || kind == ATTACH_KCFI_TYPE))
            report(v, attachment->loc, kind == ATTACH_DBG ? RULE_DEBUG_INFO : RULE_METADATA,
                   "%s has !%s twice", show_global(v, global),
                   show_text(v, attachment_kind_name(m, kind)));
        else if (global->kind == GLOBAL_IFUNC && (kind == ATTACH_DBG || kind == ATTACH_PROF))
            report(v, attachment->loc, RULE_METADATA, "an ifunc cannot have !%s",
                   show_text(v, attachment_kind_name(m, kind)));
        else if (kind == ATTACH_DBG)
            check_debug_attachment(v, global, attachment, node);
        else if (kind == ATTACH_ASSOCIATED || kind == ATTACH_IMPLICIT_REF)
            check_reference(v, global, attachment, node);
        else if (kind == ATTACH_ABSOLUTE_SYMBOL)
            check_absolute_symbol(v, global, node);
        else if (kind == ATTACH_ELF_SECTION_PROPERTIES)
            node_require(v,
                         node_size(node) == 2 && node_has_integer(m, node, 0) &&
                             node_has_integer(m, node, 1),
                         node,
                         "this node is used as !elf_section_properties, which takes two integers");
        else if (global->kind == GLOBAL_FUNCTION)
            check_function_attachment(v, global, attachment, node);
    }
}
