/* What an instruction surely does to memory, as a short list of events in order. The rules about
 * aliasing compare pairs of them. The events of a call are those of its callee's summary, with the
 * arguments in place of the parameters. */
#ifndef IR_ANALYSIS_ABSINT_EVENTS_H
#define IR_ANALYSIS_ABSINT_EVENTS_H

#include "ir/analysis/absint/precondition.h"

/* The `size` bytes at `base + index * stride + offset`. If the stride is 0 and there is an index,
 * the index is itself a pointer into `base`, and the bytes are at `index + offset`. A location with
 * neither base nor index may be anywhere. */
typedef struct {
    Value base, index;
    uint64_t stride;
    int64_t offset;
    uint64_t size; /* 0 if it may be any part of the base */
} MemoryLocation;

typedef enum {
    EVENT_READ,
    EVENT_WRITE,
    EVENT_MAY_WRITE,
    EVENT_LIFETIME, /* a lifetime starts or ends */
    EVENT_SCOPE,    /* `origin` declares an alias scope */
} MemoryEventKind;

typedef struct MemoryEvent {
    MemoryLocation at;
    /* What is read or written, if that is known. These two are as in a Cell. */
    AbstractValue value;
    TypeId type;
    Value inst, origin; /* the current instruction; and it or the access in a callee */
    Value tbaa;         /* a tag, or none */
    Value route;        /* the callee's parameter or the global through which a call gets there */
    /* The callee's own instruction that leads to `origin`. If that is a call too, and it reaches
     * the bytes through a noalias parameter, `inner_noalias` is that parameter. */
    Value inner_inst, inner_noalias;
    uint32_t operand; /* of the current instruction; for a call, 0 if no argument is involved */
    uint8_t kind;
    uint8_t execution; /* once the current instruction runs */
    bool is_invariant; /* it is an !invariant.load */
    bool writes_back;  /* it writes what was read from there */
} MemoryEvent;

typedef VECTOR(MemoryEvent) MemoryEvents;

enum { MOST_SUMMARY_EVENTS = 32 };

/* The events of a function that its callers see, while they are gathered. */
typedef struct {
    MemoryEvent items[MOST_SUMMARY_EVENTS];
    uint32_t count;
    uint32_t block; /* of the latest */
} SummaryEvents;

static inline bool event_is_access(const MemoryEvent *event) {
    return event->kind <= EVENT_WRITE;
}

static inline bool locations_are_comparable(const MemoryLocation *a, const MemoryLocation *b) {
    return a->base.id == b->base.id && a->index.id == b->index.id && a->stride == b->stride &&
           a->size && b->size;
}

/* Whether they surely share a byte. */
static inline bool locations_overlap(const MemoryLocation *a, const MemoryLocation *b) {
    uint64_t distance = (uint64_t)b->offset - (uint64_t)a->offset;
    return (a->offset <= b->offset ? distance < a->size : -distance < b->size) &&
           locations_are_comparable(a, b);
}

static inline bool locations_are_equal(const MemoryLocation *a, const MemoryLocation *b) {
    return a->offset == b->offset && a->size == b->size && locations_are_comparable(a, b);
}

#endif
