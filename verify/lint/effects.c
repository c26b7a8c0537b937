/* The mem-* warnings about attributes as they are written: keywords that contradict each other,
 * effects that are replaced, and `initializes` on what cannot be written. */
#include "verify/checks.h"

static bool keywords_conflict(AttrKind a, AttrKind b) {
    static const uint8_t pairs[][2] = {{ATTR_READONLY, ATTR_WRITEONLY},
                                       {ATTR_READNONE, ATTR_READONLY},
                                       {ATTR_READNONE, ATTR_WRITEONLY},
                                       {ATTR_READNONE, ATTR_INACCESSIBLEMEMONLY},
                                       {ATTR_READNONE, ATTR_INACCESSIBLEMEM_OR_ARGMEMONLY},
                                       {ATTR_ARGMEMONLY, ATTR_INACCESSIBLEMEMONLY}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if ((pairs[i][0] == a && pairs[i][1] == b) || (pairs[i][0] == b && pairs[i][1] == a))
            return true;
    return false;
}

/* What a list comes to so far. */
typedef struct {
    bool is_set;
    Effects effects;
    Loc loc;
} Stated;

static void replace(Verifier *v, Stated *stated, Stated later, Loc loc) {
    if (stated->is_set && later.is_set && stated->effects != later.effects)
        diagnostic_note(report(v, loc, RULE_MEM_OVERRIDDEN,
                               "%s replaces %s; the two are not combined",
                               describe_effects(&v->diagnostics, v->m, later.effects),
                               describe_effects(&v->diagnostics, v->m, stated->effects)),
                        stated->loc, "this one is lost");
    if (later.is_set)
        *stated = later;
}

static void check_keyword(Verifier *v, bool *seen, WrittenEffect keyword) {
    for (unsigned kind = 0; kind < ATTR_WORD_COUNT; kind++)
        if (seen[kind] && keywords_conflict(kind, keyword.kind))
            diagnostic_help(report(v, keyword.loc, RULE_MEM_LEGACY_CONFLICT,
                                   "'%s' contradicts '%s', and together they mean memory(none)",
                                   attr_table[keyword.kind].spelling, attr_table[kind].spelling),
                            "say what is meant with one memory(...)");
    seen[keyword.kind] = true;
}

/* The attributes written in place on one function or call, or in one group. */
static Stated check_list(Verifier *v, Span written) {
    Stated modern = {0}, legacy = {.effects = EFFECTS_ALL};
    bool seen[ATTR_WORD_COUNT] = {0};
    FOR_SPAN (i, written) {
        WrittenEffect item = v->m->written_effects.items[i];
        Effects mask;
        if (item.repeats)
            report(v, item.loc, RULE_MEM_OVERRIDDEN,
                   "this memory(...) gives one place two different accesses, and only the last "
                   "counts");
        if (item.kind == ATTR_MEMORY) {
            replace(v, &modern, (Stated){true, (Effects)item.value, item.loc}, item.loc);
        } else if (attr_legacy_effects(item.kind, &mask)) {
            check_keyword(v, seen, item);
            legacy = (Stated){true, legacy.effects & mask, item.loc};
        }
    }
    replace(v, &modern, legacy, legacy.loc);
    return modern;
}

void check_written_effects(Verifier *v) {
    const Module *m = v->m;
    if (!release_has(m->release, FEATURE_MEMORY_ATTRIBUTE))
        return; /* the keywords add up there, and a contradiction is an error */
    Stated *groups = memory_zeroed(m->attr_groups.count + 1, sizeof *groups);
    for (uint32_t i = 0; i < m->attr_groups.count; i++)
        groups[i] = check_list(v, m->attr_groups.items[i].written);
    for (uint32_t i = 1; i < m->attr_lists.count; i++) {
        Stated stated = check_list(v, m->attr_lists.items[i].written);
        FOR_SPAN (at, m->attr_lists.items[i].written) {
            WrittenEffect item = m->written_effects.items[at];
            if (item.kind == ATTR_GROUP)
                replace(v, &stated, groups[item.value], item.loc);
        }
    }
    free(groups);
}

/* The attribute that forbids writing through a parameter, or NULL. */
static const char *obstacle_to_writing(Verifier *v, const Global *function, AttrSetId parameter) {
    const Module *m = v->m;
    if (attr_set_has(m, parameter, ATTR_READONLY))
        return "'readonly'";
    if (attr_set_has(m, parameter, ATTR_READNONE))
        return "'readnone'";
    Effects effects = attr_set_effects(m, global_attrs(m, function));
    bool may_write = effects_at(effects, MEMLOC_ARGMEM) & ACCESS_WRITE;
    return may_write ? NULL : describe_effects(&v->diagnostics, m, effects);
}

void check_declared_effects(Verifier *v, const Global *function) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < attr_list_get(m, function->attrs)->params.count; i++) {
        AttrSetId set = attr_list_param(m, function->attrs, i);
        if (!attr_set_has(m, set, ATTR_INITIALIZES) || attr_set_has(m, set, ATTR_BYVAL))
            continue;
        const char *obstacle = obstacle_to_writing(v, function, set);
        if (obstacle)
            report_at(
                v, range_word(m->arguments.items[function->arguments.first + i].loc, "initializes"),
                RULE_MEM_INITIALIZES_UNWRITABLE,
                "parameter %u of %s promises a write with 'initializes', but %s forbids it", i + 1,
                show_global(v, function), obstacle);
    }
}
