/* Merges attribute groups into their users. Each combination of sets is merged once and in one
 * step, however many groups it has and however many lists share it. */
#include "parser/resolve/finish.h"

typedef struct {
    Module *m;
    VECTOR(AttrSetId) sets; /* of the current list */
    IndexVector last_index; /* by AttrSetId: its last index in `sets` */
    Map combinations;       /* by a combination and one more set: the number of the longer one */
    Map merged;             /* by combination: the AttrSetId */
} Merger;

static void push_set(Merger *merger, AttrSetId set) {
    if (!set.id)
        return;
    merger->last_index.items[set.id] = merger->sets.count;
    vector_push(&merger->sets, set);
}

/* The list's own set and then its groups. A set that is repeated counts only where it is last. */
static void gather_sets(Merger *merger, const AttrList *list) {
    const Module *m = merger->m;
    merger->sets.count = 0;
    push_set(merger, list->function);
    FOR_SPAN (i, list->written)
        if (m->written_effects.items[i].kind == ATTR_GROUP)
            push_set(merger, m->attr_groups.items[m->written_effects.items[i].value].set);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < merger->sets.count; i++)
        if (merger->last_index.items[merger->sets.items[i].id] == i)
            merger->sets.items[kept++] = merger->sets.items[i];
    merger->sets.count = kept;
}

/* memory(...) replaces an earlier one, but the older keywords add up. */
static AttrSetId merge_sets(Module *m, const AttrSetId *sets, uint32_t count) {
    AttrSetId merged = attr_sets_merge(m, sets, count);
    if (release_has(m->release, FEATURE_MEMORY_ATTRIBUTE))
        return merged;
    unsigned keywords = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Attr *memory = attr_set_find(m, sets[i], ATTR_MEMORY);
        keywords |= memory ? attr_keywords(memory) : 0;
    }
    return keywords ? attr_set_add(m, merged, attr_from_keywords(keywords)) : merged;
}

static AttrSetId merge_gathered(Merger *merger) {
    if (merger->sets.count <= 1)
        return merger->sets.count ? merger->sets.items[0] : (AttrSetId){0};
    uint32_t combination = 0;
    for (uint32_t i = 0; i < merger->sets.count; i++) {
        uint32_t *longer =
            map_at(&merger->combinations, (uint64_t)combination << 32 | merger->sets.items[i].id);
        if (!*longer)
            *longer = merger->combinations.entries.count;
        combination = *longer;
    }
    uint32_t *merged = map_at(&merger->merged, combination);
    if (!*merged)
        *merged = merge_sets(merger->m, merger->sets.items, merger->sets.count).id;
    return (AttrSetId){*merged};
}

static void merge_groups(Module *m) {
    Merger merger = {.m = m};
    vector_extend(&merger.last_index, m->attr_sets.count);
    for (uint32_t i = 1; i < m->attr_lists.count; i++) {
        gather_sets(&merger, &m->attr_lists.items[i]);
        m->attr_lists.items[i].function = merge_gathered(&merger);
    }
    vector_free(&merger.sets);
    vector_free(&merger.last_index);
    map_free(&merger.combinations);
    map_free(&merger.merged);
}

static void warn_of_undefined_groups(Parser *p) {
    for (uint32_t i = 0; i < p->m->attr_groups.count; i++) {
        const AttrGroup *group = &p->m->attr_groups.items[i];
        if (!group->defined)
            diagnostic_help(
                parser_report(p, group->loc, RULE_UNDEFINED_ATTRIBUTE_GROUP,
                              "the attribute group #%u is not defined, so LLVM ignores it",
                              group->number),
                "add 'attributes #%u = { ... }', or correct the number", group->number);
    }
}

/* Among a function's attributes, `align` is the function's own alignment. */
static void lift_alignments(Module *m) {
    Map without_align = {0}; /* by AttrSetId */
    for (uint32_t i = 1; i < m->globals.count; i++) {
        Global *function = &m->globals.items[i];
        AttrSetId set = global_attrs(m, function);
        const Attr *align = attr_set_find(m, set, ATTR_ALIGN);
        if (function->kind != GLOBAL_FUNCTION || !align)
            continue;
        function->align = align_from_bytes(align->number);
        uint32_t *rest = map_at(&without_align, set.id);
        if (!*rest)
            *rest = attr_set_remove(m, set, *align).id;
        function->attrs = function->written_attrs =
            attr_list_with_function(m, function->attrs, (AttrSetId){*rest});
    }
    map_free(&without_align);
}

void finish_attribute_groups(Parser *p) {
    if (!p->scope.is_verbatim)
        merge_groups(p->m);
    if (!p->scope.is_truncated && !p->scope.is_fragment)
        warn_of_undefined_groups(p);
    lift_alignments(p->m);
}
