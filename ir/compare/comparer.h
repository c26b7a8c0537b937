/* The state of a comparison. What has an identity (a global, a named struct, a node) is paired with
 * its partner when the two are first met in the same role, and their contents are compared later,
 * from a queue. So a difference is reported once, where it is, and nothing follows references by
 * recursion. */
#ifndef IR_COMPARE_COMPARER_H
#define IR_COMPARE_COMPARER_H

#include "ir/compare/compare.h"
#include "ir/compare/pairing.h"
#include "ir/print/describe.h"

typedef struct {
    uint32_t a, b;
    Value subject; /* the global that led to them */
} Pair;

typedef VECTOR(Pair) Pairs;

enum { MOST_NAMED_ATTRS = 8 };

/* How two attribute sets differ. Only the first few changes are kept. */
typedef struct {
    uint32_t count;
    const Attr *attrs[MOST_NAMED_ATTRS];
    bool is_added[MOST_NAMED_ATTRS];
} SetChanges;

typedef struct {
    const Module *a, *b;
    bool ignores_debug_info;
    const char *functions;
    Differences found;
    Map partner_in_b, partner_in_a; /* by Value: globals and distinct nodes */
    Pairing locals;
    Map type_results, value_results, string_results; /* by both ids */
    Map set_results; /* by the ids of two large attribute sets: a place in `set_changes`, from 1 */
    VECTOR(SetChanges) set_changes;
    /* What has several partners may be met in many more pairs than the modules have parts. */
    uint64_t queued_operands;
    Map classes; /* by a side and a type or node: its parent in a disjoint-set forest, plus one */
    Map plain_loops; /* by a side and a node: whether it holds only locations, plus one */
    Pairs waiting_types, waiting_values;
    Value subject; /* these two are for the next difference */
    Loc causes[2];
} Comparer;

/* The result holds until the next call. */
Difference *differ(Comparer *c, Loc a, Loc b, const char *format, ...) PRINTF_LIKE(4);
/* Gives the next difference its causes. Returns false, for "not the same". */
bool blame(Comparer *c, Loc a, Loc b);

bool same_string(Comparer *c, StrId a, StrId b);
bool same_type(Comparer *c, TypeId a, TypeId b);
bool same_value(Comparer *c, Value a, Value b);
/* NULL if they are the same, else "attributes: " and those that are not. */
const char *different_attributes(Comparer *c, AttrListId a, AttrListId b);
/* NULL if they are the same, else the name of a kind that is not. */
const char *different_attachment(Comparer *c, Span a, Span b);

/* Returns false if either has another partner. */
bool pair_values(Comparer *c, Value a, Value b);

void compare_bodies(Comparer *c, const Global *a, const Global *b);
void compare_nodes(Comparer *c, const Node *a, const Node *b);
void compare_named_metadata(Comparer *c);
/* The target, the module asm and the summary. */
void compare_headers(Comparer *c);
void compare_summaries(Comparer *c);

#endif
