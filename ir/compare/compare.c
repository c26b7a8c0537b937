/* Drives a comparison, and compares what stands at the top level. */
#include "ir/compare/comparer.h"

void differ(Comparer *c, Loc a, Loc b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message =
        diagnostics_add_list(&c->found.words, place_token(0), RULE_ROUNDTRIP, format, arguments)
            ->message;
    va_end(arguments);
    vector_push(&c->found.list, (Difference){{a, b}, message});
}

static bool same_comdat(const Comparer *c, ComdatId a, ComdatId b) {
    if (!a.id || !b.id)
        return a.id == b.id;
    const Comdat *left = &c->a->comdats.items[a.id], *right = &c->b->comdats.items[b.id];
    return same_string(c, left->name, right->name) && left->selection == right->selection;
}

static void compare_globals(Comparer *c, const Global *a, const Global *b) {
    enum { WRITTEN_FLAGS = GLOBAL_RESERVED_NAME - 1 };
    const struct {
        bool is_same;
        const char *what;
    } aspects[] = {
        {a->kind == b->kind && !a->blocks.count == !b->blocks.count, "kind"},
        {same_type(c, a->value_type, b->value_type), "type"},
        {same_type(c, a->type, b->type), "address space"},
        {a->linkage == b->linkage, "linkage"},
        {a->visibility == b->visibility && a->dll_storage == b->dll_storage,
         "visibility or DLL storage"},
        {!((a->flags ^ b->flags) & WRITTEN_FLAGS) && a->tls_model == b->tls_model &&
             a->unnamed_addr == b->unnamed_addr && a->code_model == b->code_model,
         "keywords"},
        {a->align == b->align && a->preferred_align == b->preferred_align, "alignment"},
        {same_string(c, a->section, b->section) && same_string(c, a->partition, b->partition),
         "section or partition"},
        {same_comdat(c, a->comdat, b->comdat), "comdat"},
        {same_value(c, a->value, b->value), a->kind == GLOBAL_VARIABLE ? "initializer" : "target"},
        {same_attr_list(c, a->attrs, b->attrs), "attributes"},
        {a->convention == b->convention, "calling convention"},
        {same_string(c, a->gc, b->gc), "collector"},
        {same_value(c, a->prefix, b->prefix) && same_value(c, a->prologue, b->prologue) &&
             same_value(c, a->personality, b->personality),
         "prefix, prologue or personality"},
    };
    for (size_t i = 0; i < COUNT_OF(aspects); i++)
        if (!aspects[i].is_same)
            differ(c, a->loc, b->loc, "%s differs in its %s",
                   describe_name(&c->found.words, c->a, '@', a->name), aspects[i].what);
    const char *kind = different_attachment(c, a->attachments, b->attachments);
    if (kind)
        differ(c, a->loc, b->loc, "%s differs in its !%s",
               describe_name(&c->found.words, c->a, '@', a->name), kind);
    if (a->blocks.count && b->blocks.count)
        compare_bodies(c, a, b);
}

static void compare_structs(Comparer *c, TypeId a, TypeId b) {
    const Type *left = type_get(c->a, a), *right = type_get(c->b, b);
    bool is_same = left->flags == right->flags && left->members.count == right->members.count;
    for (uint32_t i = 0; is_same && i < left->members.count; i++)
        is_same = same_type(c, type_member(c->a, left, i), type_member(c->b, right, i));
    if (!is_same)
        differ(c, left->loc, right->loc, "the type %s differs",
               describe_type(&c->found.words, c->a, a));
}

static void work_off_queues(Comparer *c) {
    /* First in, first out, so that nodes are paired in the order of the text. */
    for (uint32_t i = 0; i < c->waiting_values.count; i++) {
        Value a = {c->waiting_values.items[i].a}, b = {c->waiting_values.items[i].b};
        if (value_kind(a) == VALUE_GLOBAL)
            compare_globals(c, value_global(c->a, a), value_global(c->b, b));
        else
            compare_nodes(c, value_node(c->a, a), value_node(c->b, b));
    }
    c->waiting_values.count = 0;
    while (c->waiting_types.count) {
        Pair pair = vector_pop(&c->waiting_types);
        compare_structs(c, (TypeId){pair.a}, (TypeId){pair.b});
    }
}

static bool is_unpaired(const Map *partners, Value global) {
    return !map_get(partners, global.id);
}

/* Those without a name that no use has paired are taken in order. */
static void pair_unnamed_globals(Comparer *c) {
    uint32_t k = 0;
    for (uint32_t i = 0; i < c->a->global_order.count; i++) {
        Value a = c->a->global_order.items[i];
        if (name_string(value_name(c->a, a)).id || !is_unpaired(&c->partner_in_b, a))
            continue;
        while (k < c->b->global_order.count &&
               (name_string(value_name(c->b, c->b->global_order.items[k])).id ||
                !is_unpaired(&c->partner_in_a, c->b->global_order.items[k])))
            k++;
        if (k < c->b->global_order.count)
            pair_values(c, a, c->b->global_order.items[k]);
        work_off_queues(c);
    }
}

static void report_unpaired(Comparer *c, const Module *m, bool is_first) {
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (is_unpaired(is_first ? &c->partner_in_b : &c->partner_in_a, m->global_order.items[i]))
            differ(c, is_first ? global->loc : NOWHERE, is_first ? NOWHERE : global->loc,
                   "%s is only in one module",
                   describe_name(&c->found.words, m, '@', global->name));
    }
}

/* The start of the first line that holds `words` before any comment. */
static Loc line_with(const Module *m, const char *words) {
    for (Text rest = {m->source->bytes, m->source->size}; rest.bytes;) {
        Text line = text_split(&rest, '\n'), code = text_split(&line, ';');
        if (text_contains(code, words))
            return (Loc)(code.bytes - m->source->bytes);
    }
    return NOWHERE;
}

static void compare_headers(Comparer *c) {
    const Module *a = c->a, *b = c->b;
    bool same_assembly = a->assembly.count == b->assembly.count;
    for (uint32_t i = 0; same_assembly && i < a->assembly.count; i++) {
        const ModuleAsm *left = &a->assembly.items[i], *right = &b->assembly.items[i];
        same_assembly = same_string(c, left->features, right->features) &&
                        same_string(c, left->cpu, right->cpu) &&
                        text_equal(buffer_text(&left->code), buffer_text(&right->code));
    }
    if (!same_assembly)
        differ(c, line_with(a, "module asm"), line_with(b, "module asm"), "the module asm differs");
    if (!same_string(c, a->triple, b->triple))
        differ(c, line_with(a, "target triple"), line_with(b, "target triple"),
               "the target triple differs");
    if (!same_string(c, a->layout_string, b->layout_string))
        differ(c, line_with(a, "target datalayout"), line_with(b, "target datalayout"),
               "the data layout differs");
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

static void compare_summaries(Comparer *c) {
    for (uint32_t i = 0; i < c->a->summary.count || i < c->b->summary.count; i++) {
        const SummaryEntry *a = i < c->a->summary.count ? &c->a->summary.items[i] : NULL,
                           *b = i < c->b->summary.count ? &c->b->summary.items[i] : NULL;
        if (!a || !b || a->number != b->number || !same_summary_item(c, &a->item, &b->item))
            differ(c, a ? a->loc : NOWHERE, b ? b->loc : NOWHERE,
                   a && b ? "this summary entry differs"
                          : "this summary entry is only in one module");
    }
}

static int by_place(const void *left, const void *right) {
    const Difference *a = left, *b = right;
    for (size_t side = 0; side < 2; side++)
        if (a->locs[side] != b->locs[side])
            return a->locs[side] < b->locs[side] ? -1 : 1;
    return strcmp(a->message, b->message);
}

Differences modules_compare(const Module *a, const Module *b, bool ignores_debug_info) {
    Comparer c = {a,
                  b,
                  ignores_debug_info,
                  .block_partners = memory_zeroed(a->blocks.count, sizeof(uint32_t)),
                  .inst_partners = memory_zeroed(a->insts.count, sizeof(uint32_t)),
                  .argument_partners = memory_zeroed(a->arguments.count, sizeof(uint32_t))};
    compare_headers(&c);
    for (uint32_t i = 0; i < a->global_order.count; i++) {
        Text name = name_text(a, value_name(a, a->global_order.items[i]));
        if (name.size && global_find(b, name).id)
            pair_values(&c, a->global_order.items[i], global_find(b, name));
    }
    compare_named_metadata(&c);
    work_off_queues(&c);
    pair_unnamed_globals(&c);
    report_unpaired(&c, a, true);
    report_unpaired(&c, b, false);
    compare_summaries(&c);
    if (c.found.list.count)
        qsort(c.found.list.items, c.found.list.count, sizeof(Difference), by_place);

    Map *maps[] = {&c.partner_in_a, &c.partner_in_b, &c.type_verdicts, &c.value_verdicts};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    free(c.block_partners);
    free(c.inst_partners);
    free(c.argument_partners);
    vector_free(&c.waiting_types);
    vector_free(&c.waiting_values);
    return c.found;
}

void differences_free(Differences *differences) {
    vector_free(&differences->list);
    diagnostics_free(&differences->words);
}
