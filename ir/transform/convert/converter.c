/* Records what the steps change and refuse, and makes small edits for them. */
#include "ir/transform/convert/converter.h"

/* The parser upgrades older spellings, so going back to the source's own is no change. */
static bool restores_source(const Converter *c, Step step) {
    const StepInfo *info = &step_table[step];
    bool has_row = info->tie != TIE_ANY && info->tie != TIE_EACH && info->tie != TIE_MISFIT;
    bool is_newer_form = step_releases(step).first > c->from;
    return info->action == ACTION_RESPELT && has_row && info->tie != TIE_RULE && is_newer_form;
}

void note_change_of(Converter *c, Step step, const char *subject, Loc loc) {
    if (!c->changes || restores_source(c, step))
        return;
    for (uint32_t i = 0; i < c->changes->count; i++) {
        Change *change = &c->changes->items[i];
        if (change->step == step && (!subject || strcmp(change->subject, subject) == 0)) {
            change->count++;
            change->first = loc < change->first ? loc : change->first;
            return;
        }
    }
    vector_push(c->changes, (Change){step, subject, 1, loc});
}

Diagnostic *refuse_with(Converter *c, Place at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding =
        diagnostics_add_list(c->findings, at, RULE_LLVM_VERSION, format, arguments);
    va_end(arguments);
    c->refusals++;
    return finding;
}

Diagnostic *refuse_row(Converter *c, Step step, const char *subject, Releases releases, Place at) {
    Buffer thing = {0};
    step_describe(&thing, step, subject);
    bool is_removed = releases.last < c->to;
    Diagnostic *finding =
        refuse_with(c, at, "%s %s LLVM %u, and has no equivalent in LLVM %u", buffer_string(&thing),
                    is_removed ? "was last read by" : "needs",
                    is_removed ? releases.last : releases.first, c->to);
    buffer_free(&thing);
    return finding;
}

Diagnostic *refuse(Converter *c, Step step, Place at) {
    return refuse_row(c, step, NULL, step_releases(step), at);
}

AttrListId attr_list_with_param(Module *m, AttrListId list, uint32_t index, AttrSetId set) {
    VECTOR(AttrSetId) sets = {0};
    Span old = attr_list_get(m, list)->params;
    (void)vector_append(&sets, m->param_attrs.items + old.first, old.count);
    vector_extend(&sets, index + 1);
    sets.items[index] = set;
    list = attr_list_with_params(m, list, sets.items, sets.count);
    vector_free(&sets);
    return list;
}

void node_set_operand(Module *m, Value node, uint32_t field, Value operand) {
    Node *record = &m->nodes.items[value_index(node)];
    if (field >= record->operands.count) {
        Value fields[NODE_MAX_FIELDS] = {0};
        for (uint32_t i = 0; i < record->operands.count; i++)
            fields[i] = node_operand(m, record, i);
        fields[field] = operand;
        node_define(m, node, record->kind, fields, field + 1);
        return;
    }
    m->node_operands.items[record->operands.first + field] = operand;
    bool has_fields = node_table[record->kind].field_count && record->kind != MD_GENERIC;
    while (has_fields && record->operands.count &&
           !node_operand(m, record, record->operands.count - 1).id)
        record->operands.count--;
}

void module_flag_change(Module *m, const char *key, const char *new_key, Value value) {
    NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
        const Node *flag = value_node(m, flags->nodes.items[i]);
        if (!text_is(md_text(m, node_operand(m, flag, 1)), key))
            continue;
        Value parts[] = {node_operand(m, flag, 0), md_string(m, text_of(new_key)),
                         value.id ? value : node_operand(m, flag, 2)};
        flags->nodes.items[i] = node_intern(m, MD_TUPLE, parts, COUNT_OF(parts), flag->loc);
    }
}
