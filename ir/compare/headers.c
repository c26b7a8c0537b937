/* Compares what belongs to no global: the target, the module asm and the summary. */
#include "ir/compare/comparer.h"

static Loc assembly_loc(const Module *m, uint32_t index) {
    return index < m->assembly.count ? m->assembly.items[index].loc : NOWHERE;
}

/* Empty at the end. */
static Text next_line_of_code(Text *rest) {
    Text line = TEXT("");
    while (rest->size && !line.size)
        line = text_split(rest, '\n');
    return line;
}

/* Empty lines do not count: before LLVM 23 they are printed, and then lost on reading. */
static bool same_code(Text a, Text b) {
    while (a.size || b.size)
        if (!text_equal(next_line_of_code(&a), next_line_of_code(&b)))
            return false;
    return true;
}

static bool same_assembly(Comparer *c, const ModuleAsm *a, const ModuleAsm *b) {
    return same_string(c, a->features, b->features) && same_string(c, a->cpu, b->cpu) &&
           same_code(buffer_text(&a->code), buffer_text(&b->code));
}

/* The first block from `index` on that has some code, or the count of blocks. */
static uint32_t next_assembly(const Module *m, uint32_t index) {
    while (index < m->assembly.count &&
           same_code(buffer_text(&m->assembly.items[index].code), TEXT("")))
        index++;
    return index;
}

static void compare_assembly(Comparer *c) {
    const Module *a = c->a, *b = c->b;
    uint32_t in_a = next_assembly(a, 0), in_b = next_assembly(b, 0);
    while (in_a < a->assembly.count && in_b < b->assembly.count &&
           same_assembly(c, &a->assembly.items[in_a], &b->assembly.items[in_b])) {
        in_a = next_assembly(a, in_a + 1);
        in_b = next_assembly(b, in_b + 1);
    }
    if (in_a < a->assembly.count || in_b < b->assembly.count)
        differ(c, assembly_loc(a, in_a), assembly_loc(b, in_b), "the module asm differs");
}

void compare_headers(Comparer *c) {
    const Module *a = c->a, *b = c->b;
    compare_assembly(c);
    if (!same_string(c, a->triple, b->triple))
        differ(c, a->triple.id ? a->triple_loc : NOWHERE, b->triple.id ? b->triple_loc : NOWHERE,
               "the target triple differs");
    if (!same_string(c, a->layout_string, b->layout_string))
        differ(c, a->layout_string.id ? a->layout_loc : NOWHERE,
               b->layout_string.id ? b->layout_loc : NOWHERE, "the data layout differs");
}

static bool same_summary_item(Comparer *c, const SummaryItem *a, const SummaryItem *b) {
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
