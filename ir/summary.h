/* Summary entries (`^0 = module: (...)`), as a tree of keys and values. */
#ifndef IR_SUMMARY_H
#define IR_SUMMARY_H

#include "ir/handles.h"

typedef enum {
    SUMMARY_WORD,      /* text */
    SUMMARY_STRING,    /* text */
    SUMMARY_NUMBER,    /* number */
    SUMMARY_NEGATIVE,  /* number: its magnitude */
    SUMMARY_REFERENCE, /* number: ^N */
    SUMMARY_LIST,      /* items: (...) */
    SUMMARY_RANGE,     /* items: [...] */
} SummaryKind;

typedef struct {
    uint8_t kind;
    bool prefixed; /* the key has no colon, as in `readonly ^2` */
    StrId key;     /* or none */
    union {
        StrId text;
        uint64_t number;
        Span items; /* in Module.summary_items */
    };
    Loc loc, value_loc;
} SummaryItem;

typedef struct {
    uint32_t number;
    SummaryItem item;
    Loc loc;
} SummaryEntry;

#endif
