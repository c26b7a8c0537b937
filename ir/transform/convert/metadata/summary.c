/* Summary entries. */
#include "ir/transform/convert/converter.h"

static bool drops_summary_item(Converter *c, const SummaryItem *item) {
    Text key = string_get(c->m, item->key);
    if (c->applies[STEP_SUMMARY_TAIL] && text_is(key, "tail")) {
        note_change(c, STEP_SUMMARY_TAIL, item->loc);
        return true;
    }
    if (c->applies[STEP_SUMMARY_INDIRECT] && text_is(key, "indirect")) {
        note_change(c, STEP_SUMMARY_INDIRECT, item->loc);
        return true;
    }
    if (c->applies[STEP_IMPORT_TYPE] && text_is(key, "importType")) {
        note_change(c, STEP_IMPORT_TYPE, item->loc);
        return true;
    }
    if (c->applies[STEP_NO_RENAME] && text_is(key, "noRenameOnPromotion") && !item->number) {
        note_change(c, STEP_NO_RENAME, item->loc);
        return true;
    }
    return false;
}

static void convert_summary_list(Converter *c, SummaryItem *list) {
    SummaryItem *items = c->m->summary_items.items;
    uint32_t kept = 0;
    FOR_SPAN (i, list->items)
        if (!drops_summary_item(c, &items[i]))
            items[list->items.first + kept++] = items[i];
    list->items.count = kept;
}

void convert_summary_fields(Converter *c) {
    Module *m = c->m;
    /* It is only an analysis of the module, which the release can make again in its own form. */
    if (m->summary.count && c->applies[STEP_SUMMARY] && m->release > c->to) {
        note_change(c, STEP_SUMMARY, m->summary.items[0].item.loc);
        m->summary.count = m->summary_items.count = 0;
    }
    for (uint32_t i = 0; i < m->summary_items.count; i++)
        if (m->summary_items.items[i].kind == SUMMARY_LIST)
            convert_summary_list(c, &m->summary_items.items[i]);
}

/* An entry may name only what the module has, so that of an intrinsic which has gone or has another
 * name gives its GUID instead. */
void convert_summary_names(Converter *c) {
    Module *m = c->m;
    for (uint32_t i = 0; i < m->summary.count; i++) {
        const SummaryItem *entry = &m->summary.items[i].item;
        if (!text_is(string_get(m, entry->key), "gv") || !entry->items.count)
            continue;
        SummaryItem *first = &m->summary_items.items[entry->items.first];
        Text name = first->kind == SUMMARY_STRING ? string_get(m, first->text) : TEXT("");
        if (!text_starts_with(name, "llvm.") || global_find(m, name).id)
            continue;
        note_change(c, STEP_SUMMARY_NAME, first->loc);
        first->kind = SUMMARY_NUMBER;
        first->key = string_intern(m, TEXT("guid"));
        first->number = guid_of_text(name);
    }
}
