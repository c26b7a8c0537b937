/* The keyword attributes of a function or call as a whole:
 * - some exclude each other, and 'optnone' needs 'noinline';
 * - the arguments of 'allockind', 'allocsize' and 'vscale_range' make sense;
 * - some are only for functions, or only for calls. */
#include "verify/attributes/attributes.h"
#include "verify/checks.h"

static void check_combinations(Verifier *v, const AttrOwner *owner) {
    static const uint8_t pairs[][2] = {{ATTR_NOINLINE, ATTR_ALWAYSINLINE},
                                       {ATTR_OPTNONE, ATTR_OPTSIZE},
                                       {ATTR_OPTNONE, ATTR_MINSIZE},
                                       {ATTR_OPTNONE, ATTR_OPTDEBUG},
                                       {ATTR_OPTDEBUG, ATTR_OPTSIZE},
                                       {ATTR_OPTDEBUG, ATTR_MINSIZE},
                                       {ATTR_SANITIZE_REALTIME, ATTR_SANITIZE_REALTIME_BLOCKING}};
    const Module *m = v->m;
    AttrSetId set = owner_attrs(v, owner);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (attr_set_has(m, set, pairs[i][0]) && attr_set_has(m, set, pairs[i][1]))
            diagnostic_help(report_attr(v, owner, pairs[i][1], "'%s' and '%s' exclude each other",
                                        attr_table[pairs[i][0]].spelling,
                                        attr_table[pairs[i][1]].spelling),
                            "remove one of them");
    if (attr_set_has(m, set, ATTR_HOT) && attr_set_has(m, set, ATTR_COLD))
        release_require(m, FEATURE_HOT_AND_COLD, &v->diagnostics, attr_range(v, owner, ATTR_HOT));
    if (attr_set_has(m, set, ATTR_OPTNONE) && !attr_set_has(m, set, ATTR_NOINLINE) &&
        !m->is_fragment) {
        Diagnostic *diagnostic =
            report_attr(v, owner, ATTR_OPTNONE, "'optnone' requires 'noinline'");
        diagnostic_help(diagnostic, "add 'noinline'");
        fix_edit(diagnostic_fix(diagnostic, "add 'noinline'"), SPLICE_BEFORE,
                 attr_range(v, owner, ATTR_OPTNONE), "noinline ");
    }
}

/* Only a release without memory(...) remembers keywords that contradict each other. */
static void check_memory_keywords(Verifier *v, const AttrOwner *owner, unsigned keywords) {
    for (unsigned a = 0; a < LEGACY_KEYWORD_COUNT; a++) {
        for (unsigned b = a + 1; keywords >> a & 1 && b < LEGACY_KEYWORD_COUNT; b++) {
            AttrKind first = attr_legacy_keywords[a], second = attr_legacy_keywords[b];
            bool clashes = first == ATTR_READNONE
                               ? second != ATTR_ARGMEMONLY
                               : first == ATTR_READONLY && second == ATTR_WRITEONLY;
            if (keywords >> b & 1 && clashes && !release_allows(v, FEATURE_MEMORY_ATTRIBUTE))
                diagnostic_help(report_attr(v, owner, second, "'%s' and '%s' exclude each other",
                                            attr_table[first].spelling,
                                            attr_table[second].spelling),
                                "remove one of them");
        }
    }
}

static void check_alloc_kind(Verifier *v, const AttrOwner *owner, uint64_t kind) {
    const char *fault = NULL;
    if (!is_power_of_two(kind & (ALLOC_KIND_ALLOC | ALLOC_KIND_REALLOC | ALLOC_KIND_FREE)))
        fault = "must say exactly one of alloc, realloc and free";
    else if (kind & ALLOC_KIND_FREE && kind != ALLOC_KIND_FREE)
        fault = "says free, which goes with no other word";
    else if (kind & ALLOC_KIND_ZEROED && kind & ALLOC_KIND_UNINITIALIZED)
        fault = "says both zeroed and uninitialized";
    if (fault)
        report_attr(v, owner, ATTR_ALLOCKIND, "'allockind' %s", fault);
}

static void check_vscale_range(Verifier *v, const AttrOwner *owner, uint32_t least, uint32_t most) {
    bool takes_any = release_allows(v, FEATURE_ANY_VSCALE_BOUNDS);
    bool least_fits =
        takes_any ? least || release_allows(v, FEATURE_ZERO_VSCALE) : is_power_of_two(least);
    bool most_fits = takes_any || !most || is_power_of_two(most); /* 0 means no bound */
    if (!least_fits || !most_fits)
        report_attr(v, owner, ATTR_VSCALE_RANGE,
                    "'vscale_range' has the bound %u, expected a power of two",
                    least_fits ? most : least);
    else if (most && least > most)
        report_attr(v, owner, ATTR_VSCALE_RANGE,
                    "'vscale_range' runs from %u down to %u; the smaller comes first", least, most);
}

static void check_size_param(Verifier *v, const AttrOwner *owner, uint32_t index) {
    const Type *type = type_get(v->m, owner->type);
    if (index >= type->members.count || !type_is_integer(v->m, type_member(v->m, type, index)))
        report_attr(v, owner, ATTR_ALLOCSIZE,
                    "'allocsize' names parameter %u, counted from 0, which %s", index,
                    index < type->members.count ? "is not an integer" : "does not exist");
}

/* The rules that depend on the set alone. */
static void check_set(Verifier *v, const AttrOwner *owner) {
    AttrSetId set = owner_attrs(v, owner);
    Memo memo = memo_start(v, MEMO_FUNCTION_SET, set.id, 0);
    if (memo.has_passed)
        return;
    const Attr *kind = attr_set_find(v->m, set, ATTR_ALLOCKIND),
               *vscale = attr_set_find(v->m, set, ATTR_VSCALE_RANGE);
    const Attr *memory = attr_set_find(v->m, set, ATTR_MEMORY);
    check_combinations(v, owner);
    if (memory)
        check_memory_keywords(v, owner, attr_keywords(memory));
    if (kind)
        check_alloc_kind(v, owner, kind->number);
    if (vscale)
        check_vscale_range(v, owner, vscale->pair[0], vscale->pair[1]);
    if (attr_set_has(v->m, set, ATTR_STRING))
        check_string_values(v, owner);
    memo_finish(v, memo);
}

static bool may_be_jump_table(Verifier *v, const AttrOwner *owner) {
    return owner->function ? owner->function->unnamed_addr == UNNAMED_ADDR_GLOBAL
                           : release_allows(v, FEATURE_JUMPTABLE_CALL);
}

void check_function_attributes(Verifier *v, const AttrOwner *owner) {
    const Module *m = v->m;
    AttrSetId set = owner_attrs(v, owner);
    if (!set.id)
        return;
    check_set(v, owner);
    if (attr_set_has(m, set, ATTR_STRING))
        check_string_uses(v, owner);
    const Attr *size = attr_set_find(m, set, ATTR_ALLOCSIZE);
    if (size)
        check_size_param(v, owner, size->pair[0]);
    if (size && size->pair[1] != UINT32_MAX)
        check_size_param(v, owner, size->pair[1]);
    if (owner->function && attr_set_has(m, set, ATTR_BUILTIN))
        report_attr(v, owner, ATTR_BUILTIN, "'builtin' is for calls, not for functions");
    if (owner->call && attr_set_has(m, set, ATTR_DENORMAL_FPENV))
        report_attr(v, owner, ATTR_DENORMAL_FPENV,
                    "'denormal_fpenv' is for functions, not for calls");
    if (attr_set_has(m, set, ATTR_JUMPTABLE) && !may_be_jump_table(v, owner))
        report_attr(v, owner, ATTR_JUMPTABLE, "'jumptable' needs a function that is unnamed_addr");
}
