/* The rules that compare two accesses to the same bytes, and what they share. */
#ifndef VERIFY_LINT_UB_ALIASING_H
#define VERIFY_LINT_UB_ALIASING_H

#include "verify/lint/ub/checker.h"

/* access_pairs.c */

/* The events of the function that come before one in the order of the blocks, and surely touch some
 * of its bytes. They are the latest few writes, and then for a write the latest few reads. Of each
 * kind, the latest is first. */
enum { MOST_EARLIER_EVENTS = 32 };

typedef struct {
    const MemoryEvent *items[2 * MOST_EARLIER_EVENTS];
    uint32_t count;
} EarlierEvents;

/* Whether `first` has happened whenever `second` happens. */
bool event_dominates(UbChecker *ub, const MemoryEvent *first, const MemoryEvent *second);
/* One of the two whose instruction cannot run unless both happen, in this order; or NULL. */
const MemoryEvent *event_implying_both(UbChecker *ub, const MemoryEvent *first,
                                       const MemoryEvent *second);

typedef bool EventTest(UbChecker *ub, const MemoryEvent *event, const void *context);

/* Whether an event that passes the test may lie between the two. It also says so once the
 * function's budget is spent. */
bool may_lie_between(UbChecker *ub, const MemoryEvent *first, const MemoryEvent *second,
                     EventTest *test, const void *context);
/* An EventTest for a lifetime marker on the object of a MemoryLocation. */
bool restarts_lifetime(UbChecker *ub, const MemoryEvent *event, const void *location);

/* Whether the check of the instruction or of its callee has compared the two already. */
static inline bool share_a_route(const MemoryEvent *a, const MemoryEvent *b) {
    return a->inst.id == b->inst.id && a->route.id == b->route.id;
}

static inline const char *event_verb(const MemoryEvent *event) {
    return event->kind == EVENT_WRITE ? "writes" : "reads";
}

/* The name of the memory, such as "%p". */
const char *show_event_memory(UbChecker *ub, const MemoryEvent *event);
/* Reports at the event's operand, with a note at the access if a callee makes it. The message is
 * "this store writes %p, " and then `fault`. */
Diagnostic *report_event(UbChecker *ub, const MemoryEvent *event, Rule rule, const char *fault);
/* A note at the access: "this store " and then `words`. If the access is in a callee of another
 * instruction than that of `reported`, that call gets a note too. */
Diagnostic *note_event(UbChecker *ub, Diagnostic *diagnostic, const MemoryEvent *reported,
                       const MemoryEvent *event, const char *words);

/* aliasing.c */

/* For the events of one call, in FunctionAnalysis.events. */
void check_noalias(UbChecker *ub, const Inst *call, Span events);
/* Whether !alias.scope or !noalias applies to the access. */
bool event_has_scopes(const UbChecker *ub, const MemoryEvent *event);
void check_alias_metadata(UbChecker *ub, const MemoryEvent *event, const EarlierEvents *earlier);

/* invariant.c */

void check_invariant(UbChecker *ub, const MemoryEvent *event, const EarlierEvents *earlier);

#endif
