/* Metadata that every release reads, but whose numbers or strings a back end decodes differently.
 */
#include "ir/transform/convert/converter.h"

/* A call probe is a discriminator whose low bits are all set. A newer flag says that the top bits
 * of its index hold the discriminator that it replaced. */
static void convert_call_probe(Converter *c, Value scope) {
    enum { MARKER = 0x7, HAS_BASE = 1 << 28, BASE = 0x7 << 16 };
    Module *m = c->m;
    uint64_t bits = node_number(m, value_node(m, scope), DI_BLOCK_FILE_DISCRIMINATOR);
    if ((bits & (MARKER | HAS_BASE)) != (MARKER | HAS_BASE))
        return;
    node_set_operand(m, scope, DI_BLOCK_FILE_DISCRIMINATOR,
                     md_from_number(m, bits & ~(uint64_t)(HAS_BASE | BASE)));
    note_change(c, STEP_CALL_PROBE, value_loc(m, scope));
    c->has_equal_nodes = true;
}

/* A back end writes the newer form directly before a function's entry, as it does prefix data. It
 * writes the older form after the entry, and callers look in only one of these places. */
static void convert_function_signature(Converter *c, Global *function) {
    Module *m = c->m;
    const Attachment *found = attachment_find(m, function->attachments, ATTACH_FUNC_SANITIZE);
    if (!found)
        return;
    const Node *node = value_node(m, found->node);
    Value words[] = {node_operand(m, node, 0), node_operand(m, node, 1)};
    Step step = constant_is_integer(m, words[1]) ? STEP_SANITIZER_HASH : STEP_SANITIZER_POINTER;
    if (!words[1].id || !step_is_needed(c, step))
        return;
    if (value_type(m, words[0]).id != ID_I32 || value_type(m, words[1]).id != ID_I32 ||
        function->prefix.id || attachment_find(m, function->attachments, ATTACH_KCFI_TYPE) ||
        attr_set_find_string(m, global_attrs(m, function), "patchable-function-prefix")) {
        refuse(c, step, range_token(found->loc));
        return;
    }
    note_change(c, step, found->loc);
    if (function->blocks.count)
        function->prefix =
            constant_aggregate(m, type_array(m, I32, COUNT_OF(words)), words, COUNT_OF(words));
    Attachment *all = m->attachments.items + function->attachments.first;
    size_t index = (size_t)(found - all);
    memmove(all + index, all + index + 1, (--function->attachments.count - index) * sizeof *all);
}

/* An older back end takes the options for a part of the section's name. */
static bool has_section_options(const Module *m, Value sections) {
    FOR_SPAN (i, value_node(m, sections)->operands)
        if (text_contains(md_text(m, m->node_operands.items[i]), "!"))
            return true;
    return false;
}

static void check_section_options(Converter *c) {
    const Module *m = c->m;
    Map answers = {0}; /* by node, plus one */
    for (uint32_t i = 0; i < m->attachments.count; i++) {
        const Attachment *attachment = &m->attachments.items[i];
        if (attachment->kind != ATTACH_PCSECTIONS || !attachment->node.id)
            continue;
        uint32_t *answer = map_at(&answers, attachment->node.id);
        if (!*answer)
            *answer = 1U + has_section_options(m, attachment->node);
        if (*answer > 1)
            refuse(c, STEP_SECTION_OPTIONS, range_token(attachment->loc));
    }
    map_free(&answers);
}

void convert_encodings(Converter *c) {
    const Module *m = c->m;
    if (c->applies[STEP_CALL_PROBE] && named_metadata_find(c->m, TEXT("llvm.pseudo_probe_desc")))
        for (uint32_t i = 1; i < m->nodes.count; i++)
            if (m->nodes.items[i].kind == MD_BLOCK_FILE)
                convert_call_probe(c, value_make(VALUE_NODE, i));
    for (uint32_t i = 0; i < m->global_order.count; i++)
        convert_function_signature(c, global_to_edit(c->m, m->global_order.items[i]));
    if (step_is_needed(c, STEP_SECTION_OPTIONS))
        check_section_options(c);
}
