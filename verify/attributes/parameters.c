/* Attributes of parameters and results:
 * - each applies to a type that suits it, and any type that it names has a size;
 * - some exclude each other;
 * - some may be on only one parameter, only in one position, or only on intrinsics;
 * - 'writable' needs effects that allow writing. */
#include "verify/attributes/attributes.h"
#include "verify/checks.h"

/* A parameter, an argument or the result. */
typedef struct {
    AttrSetId set;
    TypeId type;
    Loc loc;
} Slot;

const Attr *call_param_attr(const Module *m, const Inst *call, uint32_t index, AttrKind kind) {
    const Attr *attr = attr_set_find(m, attr_list_param(m, inst_call(m, call)->attrs, index), kind);
    const Global *callee = attr ? NULL : call_matching_callee(m, call);
    return callee ? attr_set_find(m, attr_list_param(m, callee->attrs, index), kind) : attr;
}

bool call_has_attr(const Module *m, const Inst *call, AttrKind kind) {
    const Global *callee = call_callee(m, call);
    return attr_set_has(m, attr_list_get(m, inst_call(m, call)->attrs)->function, kind) ||
           (callee && attr_set_has(m, global_attrs(m, callee), kind));
}

bool type_holds_floats(const Module *m, TypeId type) {
    const Type *record = type_get(m, type);
    if (record->kind == TYPE_STRUCT) {
        if (record->flags & TYPE_NAMED || !record->members.count)
            return false;
        type = type_member(m, record, 0);
        for (uint32_t i = 1; i < record->members.count; i++)
            if (type_member(m, record, i).id != type.id)
                return false;
    } else {
        while (type_kind(m, type) == TYPE_ARRAY)
            type = type_get(m, type)->element;
    }
    return type_is_float(type_scalar(m, type));
}

static SourceRange slot_range(Slot slot, AttrKind kind) {
    SourceRange place = range_word(slot.loc, attr_table[kind].spelling);
    place.synonym = kind == ATTR_CAPTURES ? "nocapture" : NULL;
    return place;
}

static bool is_about_effects(AttrKind kind) {
    return kind == ATTR_READNONE || kind == ATTR_READONLY || kind == ATTR_WRITABLE ||
           kind == ATTR_INITIALIZES || kind == ATTR_CAPTURES || kind == ATTR_NOCAPTURE;
}

/* NULL if the type suits the attribute. */
static const char *type_wanted(const Module *m, AttrKind kind, TypeId type) {
    TypeId lane = type_scalar(m, type);
    switch ((AttrNeeds)attr_table[kind].needs) {
    case NEEDS_VALUE:
        return type.id != TYPE_VOID ? NULL : "a value";
    case NEEDS_INTEGER:
        if (type_kind(m, type) == TYPE_BYTE && kind != ATTR_ALLOCALIGN)
            return NULL;
        return type_is_integer(m, type) ? NULL : "an integer";
    case NEEDS_INTEGERS:
        return type_is_integer(m, lane) ? NULL : "an integer or a vector of integers";
    case NEEDS_POINTER:
        return type_is_pointer(m, type) ? NULL : "a pointer";
    case NEEDS_POINTERS:
        return type_is_pointer(m, lane) ? NULL : "a pointer or a vector of pointers";
    case NEEDS_FLOATS:
        return type_holds_floats(m, type) ? NULL : "a floating-point type";
    default:
        return NULL;
    }
}

static const char *type_wanted_in_release(Verifier *v, AttrKind kind, TypeId type) {
    const Module *m = v->m;
    const char *wanted = type_wanted(m, kind, type);
    TypeId pointee = type_pointee(m, type);
    if (wanted && (kind == ATTR_ALIGN || kind == ATTR_NOUNDEF))
        return release_allows(v, FEATURE_ALIGN_ON_ANY_TYPE) ? NULL : wanted;
    if (kind == ATTR_ALIGN && !type_is_pointer(m, type) &&
        !release_allows(v, FEATURE_ALIGN_ON_ANY_TYPE) &&
        !release_allows(v, FEATURE_ALIGN_OF_POINTER_LANES))
        return "a pointer";
    if (kind == ATTR_SWIFTERROR && pointee.id && !type_is_pointer(m, pointee))
        return "a pointer to a pointer";
    return wanted;
}

static void check_pointee(Verifier *v, Slot slot, const Attr *attr) {
    const Module *m = v->m;
    const char *fault = NULL;
    TypeId pointee = type_pointee(m, slot.type);
    if (pointee.id && pointee.id != attr->type.id && attr->kind != ATTR_SRET &&
        !type_is_broken(m, pointee)) {
        report_at(v, slot_range(slot, attr->kind), RULE_ATTRIBUTE,
                  "'%s' names the type %s, but the pointer is to %s",
                  attr_table[attr->kind].spelling, show_type(v, attr->type), show_type(v, pointee));
        return;
    }
    if (attr->kind == ATTR_ELEMENTTYPE || attr->kind == ATTR_SRET ||
        type_has_trait(m, attr->type, TRAIT_BROKEN))
        return;
    if (!type_has_trait(m, attr->type, TRAIT_SIZED))
        fault = "has no size";
    else if (attr->kind == ATTR_BYVAL && type_has_trait(m, attr->type, TRAIT_NOT_LOCAL))
        fault = "cannot be on the stack";
    else if (type_alloc_size(m, attr->type) > UINT32_MAX &&
             !release_allows(v, FEATURE_HUGE_POINTEE))
        fault = "takes 4 GiB or more";
    if (fault)
        report_at(v, slot_range(slot, attr->kind), RULE_ATTRIBUTE,
                  "'%s' names the type %s, which %s", attr_table[attr->kind].spelling,
                  show_type(v, attr->type), fault);
}

/* Only a guess, since what is wrong may be the type or the other attribute. */
static void offer_removal(Diagnostic *diagnostic, Slot slot, AttrKind kind) {
    if (attr_table[kind].argument == ARGUMENT_NONE)
        fix_remove(diagnostic_guess(diagnostic, "remove '%s'", attr_table[kind].spelling),
                   slot_range(slot, kind));
}

static void report_wrong_type(Verifier *v, Slot slot, AttrKind kind, const char *wanted) {
    Diagnostic *diagnostic = report_at(
        v, slot_range(slot, kind), is_about_effects(kind) ? RULE_MEM_PARAM_TYPE : RULE_ATTRIBUTE,
        "'%s' cannot apply to %s: it applies only to %s", attr_table[kind].spelling,
        show_type(v, slot.type), wanted);
    offer_removal(diagnostic_help(diagnostic, "remove the attribute"), slot, kind);
}

static void check_attr_type(Verifier *v, Slot slot, const Attr *attr) {
    const Module *m = v->m;
    const AttrInfo *info = &attr_table[attr->kind];
    const char *wanted = type_wanted_in_release(v, attr->kind, slot.type);
    if (wanted)
        report_wrong_type(v, slot, attr->kind, wanted);
    else if (info->argument == ARGUMENT_TYPE)
        check_pointee(v, slot, attr);
    else if (attr->kind == ATTR_RANGE && attr->type.id != type_scalar(m, slot.type).id)
        report_at(v, slot_range(slot, ATTR_RANGE), RULE_ATTRIBUTE,
                  "this range is of %s, expected %s", show_type(v, attr->type),
                  show_type(v, type_scalar(m, slot.type)));
    else if (attr->kind == ATTR_WRITEONLY && !type_is_pointer(m, type_scalar(m, slot.type)))
        report_at(v, slot_range(slot, ATTR_WRITEONLY), RULE_MEM_WRITEONLY_TYPE,
                  "'writeonly' is applied to %s, but it has an effect only on a pointer",
                  show_type(v, slot.type));
}

static void require_in_slot(Verifier *v, Slot slot, AttrKind kind, Feature feature) {
    release_require(v->m, feature, &v->diagnostics, slot_range(slot, kind));
}

/* The uses of old attributes that older releases refuse. */
static void check_newer_uses(Verifier *v, Slot slot) {
    const Module *m = v->m;
    const Attr *align = attr_set_find(m, slot.set, ATTR_ALIGN);
    if (align && align->number > OLD_LARGEST_PASSED_ALIGN &&
        attr_set_has(m, slot.set, ATTR_BYVAL) && !release_allows(v, FEATURE_ANY_PASSED_ALIGN))
        require_in_slot(v, slot, ATTR_ALIGN, FEATURE_LARGE_BYVAL_ALIGN);
    if (attr_set_has(m, slot.set, ATTR_NOFREE) && !type_is_pointer(m, slot.type))
        require_in_slot(v, slot, ATTR_NOFREE, FEATURE_NOFREE_ON_ANY_TYPE);
    const Attr *byval = attr_set_find(m, slot.set, ATTR_BYVAL);
    if (byval && type_has_trait(m, byval->type, TRAIT_HOLDS_SCALABLE))
        require_in_slot(v, slot, ATTR_BYVAL, FEATURE_SCALABLE_BYVAL);
    if (attr_set_has(m, slot.set, ATTR_NOFPCLASS) && type_kind(m, slot.type) == TYPE_STRUCT)
        require_in_slot(v, slot, ATTR_NOFPCLASS, FEATURE_AGGREGATE_NOFPCLASS);
    if (attr_set_has(m, slot.set, ATTR_IMMARG) && attr_set_has(m, slot.set, ATTR_RANGE))
        require_in_slot(v, slot, ATTR_RANGE, FEATURE_IMMARG_RANGE);
}

static void report_clash(Verifier *v, Slot slot, AttrKind a, AttrKind b, Rule rule) {
    Diagnostic *diagnostic =
        report_at(v, slot_range(slot, b), rule, "'%s' and '%s' exclude each other",
                  attr_table[a].spelling, attr_table[b].spelling);
    diagnostic_help(diagnostic, "remove one of them");
    offer_removal(diagnostic, slot, a);
    offer_removal(diagnostic, slot, b);
}

static void check_exclusions(Verifier *v, Slot slot) {
    static const struct {
        AttrKind first, second;
        Rule rule;
    } pairs[] = {{ATTR_READNONE, ATTR_READONLY, RULE_MEM_PARAM_CONFLICT},
                 {ATTR_READNONE, ATTR_WRITEONLY, RULE_MEM_PARAM_CONFLICT},
                 {ATTR_READONLY, ATTR_WRITEONLY, RULE_MEM_PARAM_CONFLICT},
                 {ATTR_WRITABLE, ATTR_READNONE, RULE_MEM_PARAM_CONFLICT},
                 {ATTR_WRITABLE, ATTR_READONLY, RULE_MEM_PARAM_CONFLICT},
                 {ATTR_INALLOCA, ATTR_READONLY, RULE_MEM_PARAM_CONFLICT},
                 {ATTR_SRET, ATTR_RETURNED, RULE_ATTRIBUTE},
                 {ATTR_ZEROEXT, ATTR_SIGNEXT, RULE_ATTRIBUTE}};
    /* The ways to pass an argument. Only 'sret' and 'inreg' go together. */
    static const uint8_t ways[] = {ATTR_BYVAL, ATTR_INALLOCA, ATTR_PREALLOCATED, ATTR_NEST,
                                   ATTR_BYREF, ATTR_SRET,     ATTR_INREG};
    const Module *m = v->m;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (attr_set_has(m, slot.set, pairs[i].first) && attr_set_has(m, slot.set, pairs[i].second))
            report_clash(v, slot, pairs[i].first, pairs[i].second, pairs[i].rule);
    for (size_t a = 0; ways[a] != ATTR_SRET; a++)
        for (size_t b = a + 1; attr_set_has(m, slot.set, ways[a]) && b < COUNT_OF(ways); b++)
            if (attr_set_has(m, slot.set, ways[b]))
                report_clash(v, slot, ways[a], ways[b], RULE_ATTRIBUTE);
    if (attr_set_has(m, slot.set, ATTR_IMMARG) &&
        attr_set_get(m, slot.set)->attrs.count > 1U + attr_set_has(m, slot.set, ATTR_RANGE))
        report_at(v, slot_range(slot, ATTR_IMMARG), RULE_ATTRIBUTE,
                  "'immarg' cannot be combined with any attribute but 'range'");
}

static void check_slot(Verifier *v, Slot slot) {
    const Module *m = v->m;
    Memo memo = memo_start(v, MEMO_PARAM_SET, slot.set.id, slot.type.id);
    if (!slot.set.id || memo.has_passed)
        return;
    check_exclusions(v, slot);
    check_newer_uses(v, slot);
    if (attr_set_has(m, slot.set, ATTR_STRING))
        check_value_strings(v, slot.set, slot.loc);
    FOR_SPAN (i, attr_set_get(m, slot.set)->attrs)
        if (m->attrs.items[i].kind != ATTR_STRING)
            check_attr_type(v, slot, &m->attrs.items[i]);
    memo_finish(v, memo);
}

static Slot param_slot(const Module *m, const AttrOwner *owner, uint32_t index) {
    AttrSetId set = attr_list_param(m, owner->attrs, index);
    if (owner->call)
        return (Slot){set, operand_type(m, owner->call, index + 1),
                      inst_operand_loc(m, owner->call, index + 1)};
    Span arguments = owner->function->arguments;
    return (Slot){set, type_member(m, type_get(m, owner->type), index),
                  index < arguments.count ? m->arguments.items[arguments.first + index].loc
                                          : owner->loc};
}

static bool casts_without_loss(const Module *m, TypeId from, TypeId to) {
    bool from_vector = type_kind(m, from) == TYPE_VECTOR,
         to_vector = type_kind(m, to) == TYPE_VECTOR;
    if (from_vector && to_vector &&
        (type_get(m, from)->flags ^ type_get(m, to)->flags) & TYPE_SCALABLE)
        return false;
    if ((from_vector || from.id == TYPE_X86_AMX) && (to_vector || to.id == TYPE_X86_AMX))
        return type_primitive_bits(m, from) == type_primitive_bits(m, to);
    return types_agree_but_for_pointee(m, from, to);
}

/* This and the next return NULL if the attribute is allowed on this parameter. */
static const char *sret_fault(const Module *m, const AttrOwner *owner, uint32_t index) {
    const Type *type = type_get(m, owner->type);
    if (index >= type->members.count) {
        /* A statepoint's variable arguments are those of the call that it wraps. */
        bool is_wrapped = inst_intrinsic(m, owner->call) == INTRINSIC_EXPERIMENTAL_GC_STATEPOINT;
        return is_wrapped ? NULL : "cannot apply to a variadic argument";
    }
    if (index > 1)
        return "must be on the first or second parameter";
    return owner->function && type->element.id != TYPE_VOID ? "needs a function that returns void"
                                                            : NULL;
}

static const char *placement_fault(const Module *m, const AttrOwner *owner, uint32_t index,
                                   Slot slot, AttrKind kind) {
    const Type *type = type_get(m, owner->type);
    bool is_fixed = index < type->members.count;
    uint32_t count = is_fixed ? type->members.count : inst_call(m, owner->call)->argument_count;
    switch (kind) {
    case ATTR_IMMARG:
        return is_fixed && !owner->is_intrinsic ? "is only for intrinsics" : NULL;
    case ATTR_ELEMENTTYPE:
        if (owner->function || (is_fixed && !owner->is_intrinsic && !owner->is_asm))
            return "is only for calls of intrinsics and inline asm";
        return NULL;
    case ATTR_RETURNED:
        if (!casts_without_loss(m, slot.type, type->element))
            return "needs a parameter of the type that is returned";
        return NULL;
    case ATTR_SRET:
        return sret_fault(m, owner, index);
    case ATTR_INALLOCA:
        return index + 1 == count ? NULL : "must be on the last parameter";
    default:
        return NULL;
    }
}

/* Among variable arguments LLVM counts only 'nest' and 'returned'. */
static bool is_unique_in_list(AttrKind kind, bool is_fixed) {
    if (kind == ATTR_NEST || kind == ATTR_RETURNED)
        return true;
    return is_fixed && (kind == ATTR_SRET || kind == ATTR_SWIFTSELF || kind == ATTR_SWIFTASYNC ||
                        kind == ATTR_SWIFTERROR);
}

static void check_writable(Verifier *v, const AttrOwner *owner, Slot slot) {
    Effects effects = attr_set_effects(v->m, attr_list_get(v->m, owner->attrs)->function);
    if (!(effects_at(effects, MEMLOC_ARGMEM) & ACCESS_WRITE))
        diagnostic_help(
            report_at(v, slot_range(slot, ATTR_WRITABLE), RULE_MEM_WRITABLE_EFFECTS,
                      "this parameter is 'writable', but %s does not allow writing argmem",
                      describe_effects(&v->diagnostics, v->m, effects)),
            "remove 'writable', or allow 'argmem: write'");
}

static void check_result(Verifier *v, const AttrOwner *owner) {
    Slot slot = {attr_list_get(v->m, owner->attrs)->result, type_get(v->m, owner->type)->element,
                 owner->loc};
    check_slot(v, slot);
    if (owner->function && attr_set_has(v->m, slot.set, ATTR_ELEMENTTYPE))
        report_at(v, slot_range(slot, ATTR_ELEMENTTYPE), RULE_ATTRIBUTE,
                  "'elementtype' is only for calls");
}

void check_attribute_list(Verifier *v, const AttrOwner *owner) {
    const Module *m = v->m;
    bool seen[ATTR_STRING + 1] = {0};
    check_result(v, owner);
    for (uint32_t i = 0; i < attr_list_get(m, owner->attrs)->params.count; i++) {
        Slot slot = param_slot(m, owner, i);
        bool is_fixed = i < type_get(m, owner->type)->members.count;
        check_slot(v, slot);
        FOR_SPAN (at, attr_set_get(m, slot.set)->attrs) {
            AttrKind kind = m->attrs.items[at].kind;
            const char *fault = seen[kind] && is_unique_in_list(kind, is_fixed)
                                    ? "may be on only one parameter"
                                    : placement_fault(m, owner, i, slot, kind);
            seen[kind] = true;
            if (fault)
                report_at(v, slot_range(slot, kind), RULE_ATTRIBUTE, "'%s' %s",
                          attr_table[kind].spelling, fault);
            else if (kind == ATTR_WRITABLE)
                check_writable(v, owner, slot);
        }
    }
    check_function_attributes(v, owner);
}
