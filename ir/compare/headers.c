/* Compares what belongs to no global: the target, the module asm and the summary. */
#include "ir/compare/comparer.h"

static Loc assembly_loc(const Module *m, uint32_t index) {
    return index < m->assembly.count ? m->assembly.items[index].loc : NOWHERE;
}

static bool same_assembly(const Comparer *c, const ModuleAsm *a, const ModuleAsm *b) {
    return same_string(c, a->features, b->features) && same_string(c, a->cpu, b->cpu) &&
           text_equal(buffer_text(&a->code), buffer_text(&b->code));
}

void compare_headers(Comparer *c) {
    const Module *a = c->a, *b = c->b;
    uint32_t same = 0;
    while (same < a->assembly.count && same < b->assembly.count &&
           same_assembly(c, &a->assembly.items[same], &b->assembly.items[same]))
        same++;
    if (same < a->assembly.count || same < b->assembly.count)
        differ(c, assembly_loc(a, same), assembly_loc(b, same), "the module asm differs");
    if (!same_string(c, a->triple, b->triple))
        differ(c, a->triple.id ? a->triple_loc : NOWHERE, b->triple.id ? b->triple_loc : NOWHERE,
               "the target triple differs");
    if (!same_string(c, a->layout_string, b->layout_string))
        differ(c, a->layout_string.id ? a->layout_loc : NOWHERE,
               b->layout_string.id ? b->layout_loc : NOWHERE, "the data layout differs");
}

static bool same_summary_item(const Comparer *c, const SummaryItem *a, const SummaryItem *b) {
    if (a->kind != b->kind || a->prefixed != b->prefixed || !same_string(c, a->key, b->key))
        return false;
    if (a->kind < SUMMARY_LIST)
        return a->kind <= SUMMARY_STRING ? same_string(c, a->text, b->text)
                                         : a->number == b->number;
    for (uint32_t i = 0; i < a->items.count && a->items.count == b->items.count; i++)
        if (!same_summary_item(c, &c->a->summary_items.items[a->items.first + i],
                               &c->b->summary_items.items[b->items.first + i]))
            return false;
    return a->items.count == b->items.count;
}

void compare_summaries(Comparer *c) {
    for (uint32_t i = 0; i < c->a->summary.count || i < c->b->summary.count; i++) {
        const SummaryEntry *a = i < c->a->summary.count ? &c->a->summary.items[i] : NULL,
                           *b = i < c->b->summary.count ? &c->b->summary.items[i] : NULL;
        if (!a || !b || a->number != b->number || !same_summary_item(c, &a->item, &b->item))
            differ(c, a ? a->loc : NOWHERE, b ? b->loc : NOWHERE,
                   a && b ? "this summary entry differs"
                          : "this summary entry is only in one module");
    }
}
