/* Records what the steps change and refuse, and makes small edits for them. */
#include "ir/transform/convert/converter.h"

static void count_change(Converter *c, uint32_t place, uint32_t count, Loc loc) {
    Change *change = &c->changes->items[place];
    change->count += count;
    change->first = MIN(change->first, loc);
}

void note_change_of(Converter *c, Step step, const char *subject, Loc loc) {
    if (!c->changes)
        return;
    if (!c->is_noted[step])
        c->restores_source[step] = step_restores_source(c, step);
    c->is_noted[step] = true;
    if (c->restores_source[step])
        return;
    const Change *changes = c->changes->items;
    uint32_t place = 0;
    while (place < c->changes->count && (changes[place].step != step ||
                                         (subject && strcmp(changes[place].subject, subject) != 0)))
        place++;
    if (place == c->changes->count)
        vector_push(c->changes, (Change){step, subject, 0, loc});
    count_change(c, place, 1, loc);
    vector_push(&c->noted, place);
    vector_push(&c->noted, 1);
}

Span changes_since(Converter *c, uint32_t first) {
    Map counts = {0};
    for (; c->noted.count > first; c->noted.count -= 2)
        *map_at(&counts, c->noted.items[c->noted.count - 2]) += vector_last(&c->noted);
    for (uint32_t i = 0; i < counts.entries.count; i++) {
        vector_push(&c->noted, (uint32_t)counts.entries.items[i].key);
        vector_push(&c->noted, counts.entries.items[i].value);
    }
    map_free(&counts);
    return (Span){first, c->noted.count - first};
}

void repeat_changes(Converter *c, Span changes, Loc loc) {
    for (uint32_t i = changes.first; i < changes.first + changes.count; i += 2)
        count_change(c, c->noted.items[i], c->noted.items[i + 1], loc);
}

void commit(Converter *c) {
    bool has_new_handles = c->edit.type_replacements.entries.count ||
                           c->edit.replaced_kinds & (1U << VALUE_CONSTANT | 1U << VALUE_GLOBAL);
    edit_commit(&c->edit);
    map_free(&c->funclets);
    c->funclets = (Map){0};
    if (has_new_handles)
        c->constant_uses.count = c->type_uses.count = 0;
}

Diagnostic *refuse_with(Converter *c, SourceRange at, const char *format, ...) {
    c->refusals++;
    return ADD_FORMATTED(c->diagnostics, at, RULE_LLVM_VERSION, format);
}

Diagnostic *refuse_row(Converter *c, Step step, const char *subject, Releases releases,
                       SourceRange at) {
    Buffer thing = {0};
    step_describe(&thing, step, subject);
    bool is_removed = releases.last < c->to;
    Diagnostic *diagnostic =
        refuse_with(c, at, "%s %s LLVM %u, and has no equivalent in LLVM %u", buffer_string(&thing),
                    is_removed ? "was last read by" : "needs",
                    is_removed ? releases.last : releases.first, c->to);
    buffer_free(&thing);
    return diagnostic;
}

void refuse_without_triple(Converter *c, const char *what, Loc loc) {
    diagnostic_help(refuse_with(c, range_token(loc),
                                "on some targets, LLVM %u differs from later releases in %s", c->to,
                                what),
                    "add the 'target triple' that the module is meant for");
}

Diagnostic *refuse(Converter *c, Step step, SourceRange at) {
    return refuse_row(c, step, NULL, step_releases(step), at);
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
