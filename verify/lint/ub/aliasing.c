/* False claims that two accesses do not alias: ub-noalias and ub-alias-metadata. */
#include "verify/lint/ub/aliasing.h"

#include "ir/analysis/alias_metadata.h"

/* ub-noalias */

/* Where the attribute of a parameter is written: on the callee, or else on the call. */
static SourceRange noalias_range(UbChecker *ub, const MemoryEvent *event, Value parameter) {
    const Module *m = ub->m;
    const Inst *call = value_inst(m, event->inst);
    bool is_on_call = parameter.id == event->route.id &&
                      attr_set_has(m, argument_attrs(m, call, event->operand - 1), ATTR_NOALIAS);
    return range_word(is_on_call ? inst_operand_loc(m, call, event->operand)
                                 : value_loc(m, parameter),
                      "noalias");
}

/* Returns whether `event` goes through a noalias parameter that `other` does not. */
static bool report_if_noalias(UbChecker *ub, const MemoryEvent *event, const MemoryEvent *other) {
    Value parameter = event_noalias_parameter(&ub->fa, event);
    if (!parameter.id && event->inner_inst.id == other->inner_inst.id)
        parameter = event->inner_noalias;
    if (!parameter.id)
        return false;
    const Inst *call = value_inst(ub->m, event->inst);
    const char *name = show_value(ub->v, parameter);
    ub->inst = call;
    Diagnostic *diagnostic = ub_report_operand(
        ub, call, event->operand, RULE_UB_NOALIAS,
        "%s %s %s through the 'noalias' parameter %s, and %s the same bytes through %s",
        show_accessor(ub, call), event_verb(event), show_event_memory(ub, event), name,
        event_verb(other), show_value(ub->v, other->route));
    ub->inst = NULL;
    note_event(ub, diagnostic, event, event, "uses the 'noalias' parameter");
    note_event(ub, diagnostic, event, other, "accesses the same bytes in another way");
    diagnostic_note_at(diagnostic, noalias_range(ub, event, parameter), "the attribute is here");
    diagnostic_help(diagnostic, "pass a copy, or remove 'noalias' from %s", name);
    return true;
}

static bool report_noalias_conflict(UbChecker *ub, const Inst *call, Span events) {
    const MemoryEvent *all = ub->fa.events.items + events.first;
    for (const MemoryEvent *a = all; a < all + events.count; a++) {
        for (const MemoryEvent *b = all; a->kind == EVENT_WRITE && b < all + events.count; b++) {
            if (a->route.id == b->route.id || !event_is_access(b) ||
                !locations_overlap(&a->at, &b->at))
                continue;
            bool are_certain =
                (a->execution == MUST_EXECUTE && b->execution == MUST_EXECUTE) ||
                call_has(ub->m, call, absint_callee(&ub->fa, call).function, ATTR_WILLRETURN);
            if (are_certain && (report_if_noalias(ub, a, b) || report_if_noalias(ub, b, a)))
                return true;
        }
    }
    return false;
}

/* Whether an argument points into the object, or into a slot that holds a pointer to it. */
static bool leads_to_object(const FunctionAnalysis *fa, const Inst *call, uint32_t index,
                            Value object) {
    AbstractValue argument = absint_operand(fa, call, index + 1);
    uint32_t slot = slots_find(&fa->slots, argument);
    FOR_SPAN (i, slots_state(&fa->slots, inst_state(fa, call)->before, slot)->cells)
        if (fa->slots.cells.items[i].av.base.id == object.id)
            return true;
    return argument.base.id == object.id;
}

/* Whether a noalias argument points into an object that the callee can reach in another way too. */
static bool shares_noalias_object(const UbChecker *ub, const Inst *call, const Global *callee) {
    enum { MOST_ARGUMENTS = 16 };
    const Module *m = ub->m;
    uint32_t count = MIN(callee->arguments.count, MOST_ARGUMENTS);
    for (uint32_t i = 0; i < count; i++) {
        if (!attr_set_has(m, argument_attrs(m, call, i), ATTR_NOALIAS) &&
            !attr_set_has(m, attr_list_param(m, callee->attrs, i), ATTR_NOALIAS))
            continue;
        AbstractValue pointer = absint_operand(&ub->fa, call, i + 1);
        const Global *global = value_global(m, pointer.base);
        if (pointer.kind != AV_BASED || (global && global->flags & GLOBAL_CONSTANT))
            continue;
        for (uint32_t j = 0; j < count; j++)
            if (global || (j != i && leads_to_object(&ub->fa, call, j, pointer.base)))
                return true;
    }
    return false;
}

void check_noalias(UbChecker *ub, const Inst *call, Span events) {
    FunctionAnalysis *fa = &ub->fa;
    if (!rule_is_on(ub->v, RULE_UB_NOALIAS) || report_noalias_conflict(ub, call, events))
        return;
    /* The summary holds for all arguments, so it lacks loops and lengths that depend on them. */
    Callee callee = absint_callee(fa, call);
    if (!callee.summary || !shares_noalias_object(ub, call, callee.function))
        return;
    uint32_t first = fa->events.count;
    absint_replay_call(fa, call);
    report_noalias_conflict(ub, call, (Span){first, fa->events.count - first});
    fa->events.count = first;
}

/* ub-alias-metadata */

/* Whether the event may give the bytes a type that the read allows. */
static bool may_retype(UbChecker *ub, const MemoryEvent *event, const void *context) {
    const MemoryEvent *read = context;
    return event->kind != EVENT_READ && event->kind != EVENT_SCOPE &&
           event_may_touch(&ub->fa, event, &read->at) &&
           !(event->kind == EVENT_WRITE && tbaa_tags_are_disjoint(ub->m, event->tbaa, read->tbaa));
}

/* Only a read can be at fault. A write may give any memory another type, as placement new does. */
static const MemoryEvent *find_tbaa_fault(UbChecker *ub, const MemoryEvent *first,
                                          const MemoryEvent *second) {
    if (second->kind != EVENT_READ || !first->tbaa.id || !second->tbaa.id ||
        first->tbaa.id == second->tbaa.id ||
        !tbaa_tags_are_disjoint(ub->m, first->tbaa, second->tbaa))
        return NULL;
    const MemoryEvent *culprit = event_implying_both(ub, first, second);
    return culprit && !may_lie_between(ub, first, second, may_retype, second) ? culprit : NULL;
}

static uint32_t attached_node(const Module *m, const Inst *inst, AttachmentKind kind) {
    const Attachment *attachment = attachment_find(m, inst->attachments, kind);
    return attachment ? attachment->node.id : 0;
}

/* Many instructions share their lists, so the answer for a long list is remembered. */
static Value disjoint_domain(UbChecker *ub, const Inst *a, const Inst *b) {
    enum { NO_DOMAIN = VALUE_NUMBER, MOST_IN_SHORT_LIST = 4 };
    const Module *m = ub->m;
    uint32_t scopes = attached_node(m, a, ATTACH_ALIAS_SCOPE);
    if (!scopes)
        return NO_VALUE;
    if (value_node(m, (Value){scopes})->operands.count <= MOST_IN_SHORT_LIST)
        return scopes_disjoint_domain(m, a, b);
    Map *known = &ub->pairs.scope_domains;
    uint64_t lists = (uint64_t)attached_node(m, b, ATTACH_ALIAS_SCOPE) << (AV_BITS / 2) |
                     attached_node(m, b, ATTACH_NOALIAS);
    /* The two lists of `b` get a number. It is no node, so no key is taken for another. */
    uint32_t *number = map_at(known, lists);
    if (!*number)
        *number = value_make(VALUE_NUMBER, known->entries.count).id;
    uint32_t *answer = map_at(known, (uint64_t)*number << (AV_BITS / 2) | scopes);
    if (!*answer) {
        Value domain = scopes_disjoint_domain(m, a, b);
        *answer = domain.id ? domain.id : NO_DOMAIN;
    }
    return *answer == NO_DOMAIN ? NO_VALUE : (Value){*answer};
}

typedef struct {
    Value domain;
    const MemoryLocation *at;
} ScopeClaim;

/* A scope that is declared anew says nothing about the accesses before the declaration. */
static bool ends_scope_claim(UbChecker *ub, const MemoryEvent *event, const void *context) {
    const ScopeClaim *claim = context;
    if (event->kind == EVENT_SCOPE)
        return scope_declaration_domain(ub->m, value_inst(ub->m, event->origin)).id ==
               claim->domain.id;
    return restarts_lifetime(ub, event, claim->at);
}

/* Scopes hold within one call of a function, so both instructions must be of the same function. */
static const MemoryEvent *find_scope_fault(UbChecker *ub, const MemoryEvent *first,
                                           const MemoryEvent *second) {
    bool is_one_call = first->inst.id == second->inst.id;
    const Inst *a = value_inst(ub->m, is_one_call ? first->inner_inst : first->inst);
    const Inst *b = value_inst(ub->m, is_one_call ? second->inner_inst : second->inst);
    if (a == b || !a->attachments.count || !b->attachments.count)
        return NULL;
    ScopeClaim claim = {disjoint_domain(ub, a, b), &second->at};
    if (!claim.domain.id)
        claim.domain = disjoint_domain(ub, b, a);
    const MemoryEvent *culprit = claim.domain.id ? event_implying_both(ub, first, second) : NULL;
    return culprit && !may_lie_between(ub, first, second, ends_scope_claim, &claim) ? culprit
                                                                                    : NULL;
}

static inline bool has_scopes(const Module *m, Value value) {
    const Inst *inst = value_inst(m, value);
    if (!inst)
        return false;
    FOR_SPAN (i, inst->attachments)
        if (m->attachments.items[i].kind == ATTACH_ALIAS_SCOPE ||
            m->attachments.items[i].kind == ATTACH_NOALIAS)
            return true;
    return false;
}

bool event_has_scopes(const UbChecker *ub, const MemoryEvent *event) {
    return has_scopes(ub->m, event->inst) || has_scopes(ub->m, event->inner_inst);
}

void check_alias_metadata(UbChecker *ub, const MemoryEvent *event, const EarlierEvents *earlier) {
    if (!rule_is_on(ub->v, RULE_UB_ALIAS_METADATA))
        return;
    bool is_scoped = event_has_scopes(ub, event);
    for (uint32_t i = 0; i < earlier->count; i++) {
        const MemoryEvent *first = earlier->items[i];
        if (share_a_route(first, event))
            continue;
        const MemoryEvent *by_type = find_tbaa_fault(ub, first, event);
        const MemoryEvent *culprit =
            by_type || !is_scoped ? by_type : find_scope_fault(ub, first, event);
        if (!culprit)
            continue;
        const MemoryEvent *other = culprit == event ? first : event;
        Diagnostic *diagnostic = report_event(
            ub, culprit, RULE_UB_ALIAS_METADATA,
            by_type ? "but !tbaa says that it cannot alias another access to the same bytes"
                    : "but alias scopes say that it cannot alias another access to the same bytes");
        note_event(ub, diagnostic, culprit, other,
                   other->kind == EVENT_WRITE ? "writes the same bytes" : "reads the same bytes");
        diagnostic_help(diagnostic, "%s",
                        by_type ? "give both accesses the same !tbaa tag, or remove it from one"
                                : "remove the scope from !noalias or from !alias.scope");
        return;
    }
}
