/* Runs a comparison, records its differences, and compares the top-level entities. */
#include "ir/compare/compare.h"
#include "ir/compare/comparer.h"

static bool same_comdat(Comparer *c, ComdatId a, ComdatId b) {
    if (!a.id || !b.id)
        return a.id == b.id;
    const Comdat *left = &c->a->comdats.items[a.id], *right = &c->b->comdats.items[b.id];
    if (!same_string(c, left->name, right->name))
        return false;
    return !left->defined || !right->defined || left->selection == right->selection ||
           blame(c, left->loc, right->loc);
}

Difference *differ(Comparer *c, Loc a, Loc b, const char *format, ...) {
    const char *message =
        ADD_FORMATTED(&c->found.words, range_token(0), RULE_DIFFERENCE, format)->message;
    vector_push(&c->found.list, (Difference){.locs = {a, b},
                                             .causes = {c->causes[0], c->causes[1]},
                                             .message = message,
                                             .subject = c->subject,
                                             .order = a});
    blame(c, NOWHERE, NOWHERE);
    return &vector_last(&c->found.list);
}

bool blame(Comparer *c, Loc a, Loc b) {
    c->causes[0] = a;
    c->causes[1] = b;
    return false;
}

typedef struct {
    Comparer *c;
    const Global *a, *b;
} Globals;

static void expect(const Globals *pair, bool is_same, const char *aspect) {
    Comparer *c = pair->c;
    if (!is_same)
        differ(c, pair->a->loc, pair->b->loc, "%s differs in its %s",
               describe_name(&c->found.words, c->a, '@', pair->a->name), aspect);
}

static bool same_keywords(const Global *a, const Global *b) {
    enum { WRITTEN_FLAGS = GLOBAL_RESERVED_NAME - 1 };
    return !((a->flags ^ b->flags) & WRITTEN_FLAGS) && a->tls_model == b->tls_model &&
           a->unnamed_addr == b->unnamed_addr && a->code_model == b->code_model;
}

static void compare_globals(Comparer *c, const Global *a, const Global *b) {
    const Globals *pair = &(Globals){c, a, b};
    expect(pair, a->kind == b->kind && !a->blocks.count == !b->blocks.count, "kind");
    expect(pair, same_type(c, a->value_type, b->value_type), "type");
    expect(pair, type_address_space(c->a, a->type) == type_address_space(c->b, b->type),
           "address space");
    expect(pair, a->linkage == b->linkage, "linkage");
    /* An ifunc is read with the keywords of an alias, but they mean nothing and are not printed. */
    bool is_ifunc = a->kind == GLOBAL_IFUNC;
    expect(pair, a->visibility == b->visibility && (is_ifunc || a->dll_storage == b->dll_storage),
           "visibility or DLL storage");
    expect(pair, is_ifunc ? !((a->flags ^ b->flags) & GLOBAL_DSO_LOCAL) : same_keywords(a, b),
           "keywords");
    expect(pair, a->align == b->align && a->preferred_align == b->preferred_align, "alignment");
    expect(pair,
           same_string(c, a->section, b->section) && same_string(c, a->partition, b->partition),
           "section or partition");
    expect(pair, same_comdat(c, a->comdat, b->comdat), "comdat");
    expect(pair, same_value(c, a->value, b->value),
           a->kind == GLOBAL_VARIABLE ? "initializer" : "target");
    const char *attributes = different_attributes(c, a->attrs, b->attrs);
    expect(pair, !attributes, attributes);
    expect(pair, a->convention == b->convention, "calling convention");
    expect(pair, same_string(c, a->gc, b->gc), "collector");
    expect(pair,
           same_value(c, a->prefix, b->prefix) && same_value(c, a->prologue, b->prologue) &&
               same_value(c, a->personality, b->personality),
           "prefix, prologue or personality");
    const char *kind = different_attachment(c, a->attachments, b->attachments);
    if (kind)
        differ(c, a->loc, b->loc, "%s differs in its !%s",
               describe_name(&c->found.words, c->a, '@', a->name), kind);
    if (a->blocks.count && b->blocks.count)
        compare_bodies(c, a, b);
}

/* Of a fragment, only the bodies are known. */
static bool is_compared(const Comparer *c, const Module *m, const Global *global) {
    return global->kind != GLOBAL_BROKEN && (!m->is_fragment || global->blocks.count) &&
           glob_selects_function(c->functions, m, global);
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
        const Global *left = value_global(c->a, a), *right = value_global(c->b, b);
        c->subject = left ? a : c->waiting_values.items[i].subject;
        if (!left)
            compare_nodes(c, value_node(c->a, a), value_node(c->b, b));
        else if (is_compared(c, c->a, left) && is_compared(c, c->b, right))
            compare_globals(c, left, right);
    }
    c->subject = NO_VALUE;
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

/* Its instructions are not listed. What a module has beyond a fragment is no difference. */
static void report_unpaired(Comparer *c, bool is_first) {
    const Module *m = is_first ? c->a : c->b, *other = is_first ? c->b : c->a;
    if (other->is_fragment && !m->is_fragment)
        return;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value value = m->global_order.items[i];
        const Global *global = value_global(m, value);
        if (!is_unpaired(is_first ? &c->partner_in_b : &c->partner_in_a, value) ||
            !is_compared(c, m, global))
            continue;
        Difference *difference = differ(
            c, is_first ? global->loc : NOWHERE, is_first ? NOWHERE : global->loc,
            "%s is only in one module", describe_name(&c->found.words, m, '@', global->name));
        difference->subject = value;
        difference->subject_is_in_second = !is_first;
    }
}

static void pair_named_globals(Comparer *c) {
    for (uint32_t i = 0; i < c->a->global_order.count; i++) {
        Value own = c->a->global_order.items[i];
        Text name = name_text(c->a, value_name(c->a, own));
        Value partner = name.size ? global_find(c->b, name) : NO_VALUE;
        if (partner.id && is_compared(c, c->a, value_global(c->a, own)))
            pair_values(c, own, partner);
    }
}

static int by_place(const void *left, const void *right) {
    const Difference *a = left, *b = right;
    const Loc keys[][2] = {
        {a->order, b->order}, {a->locs[0], b->locs[0]}, {a->locs[1], b->locs[1]}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return strcmp(a->message, b->message);
}

static void comparer_free(Comparer *c) {
    Map *maps[] = {&c->partner_in_a,   &c->partner_in_b, &c->type_results, &c->value_results,
                   &c->string_results, &c->set_results,  &c->classes,      &c->plain_loops};
    vector_free(&c->set_changes);
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    pairing_free(&c->locals);
    vector_free(&c->waiting_types);
    vector_free(&c->waiting_values);
}

Differences modules_compare_with(const Module *a, const Module *b, CompareOptions options) {
    Comparer c = {.a = a,
                  .b = b,
                  .ignores_debug_info = options.ignores_debug_info,
                  .functions = options.functions,
                  .locals = pairing_start(a, options.ignores_debug_info),
                  .causes = {NOWHERE, NOWHERE}};
    pair_named_globals(&c);
    if (!options.functions && !a->is_fragment && !b->is_fragment) {
        compare_headers(&c);
        compare_summaries(&c);
        compare_named_metadata(&c);
    }
    work_off_queues(&c);
    pair_unnamed_globals(&c);
    report_unpaired(&c, true);
    report_unpaired(&c, false);
    vector_sort(&c.found.list, by_place);
    comparer_free(&c);
    return c.found;
}

Differences modules_compare(const Module *a, const Module *b, bool ignores_debug_info) {
    return modules_compare_with(a, b, (CompareOptions){.ignores_debug_info = ignores_debug_info});
}

void differences_free(Differences *differences) {
    vector_free(&differences->list);
    diagnostics_free(&differences->words);
}
