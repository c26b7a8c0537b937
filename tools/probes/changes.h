/* What became of the pseudo probes of one module in another. */
#ifndef TOOLS_PROBES_CHANGES_H
#define TOOLS_PROBES_CHANGES_H

#include "tools/probes/inventory.h"

typedef enum {
    CHANGE_LOST,
    CHANGE_COPIED,
    CHANGE_FACTOR,
    CHANGE_INLINED,
    CHANGE_MOVED,
    CHANGE_DELETED,
    CHANGE_ADDED,
    CHANGE_KIND_COUNT
} ChangeKind;

extern const char *const change_names[CHANGE_KIND_COUNT];

/* The probes of one function with one id and inline context. */
typedef struct {
    const Probe *const *probes;
    uint32_t count;
    double percent;
} Copies;

typedef struct {
    ChangeKind kind;
    Copies sides[2];            /* before and after; one may be empty */
    const Probe *probe;         /* the first copy, on the first side that has one */
    const Inventory *inventory; /* of that side */
} Change;

/* A function whose CFG hash has changed, so that its profile no longer applies. */
typedef struct {
    uint64_t guid;
    Text name;
    uint64_t hashes[2];
} StaleHash;

typedef struct {
    VECTOR(Change) list;
    VECTOR(StaleHash) stale;
    uint32_t counts[CHANGE_KIND_COUNT];
    const Probe **sorted[2];
} Changes;

/* `functions` is a pattern for glob_selects. The result refers to both inventories. */
Changes changes_find(const Inventory *before, const Inventory *after, const char *functions);
void changes_free(Changes *changes);

#endif
