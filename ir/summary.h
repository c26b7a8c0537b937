/* Summary entries (`^0 = module: (...)`), as a tree of keys and values, and the shapes that
 * md_summary.def allows for them. */
#ifndef IR_SUMMARY_H
#define IR_SUMMARY_H

#include "ir/language/release.h"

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

typedef enum {
#define SUMMARY_SHAPE(id, form) SHAPE_##id,
#define SUMMARY_PART(...)
#include "ir/language/md_summary.def"
    SHAPE_COUNT
} SummaryShapeId;

typedef enum { PARTS_ONCE, PARTS_REPEATED, PARTS_REPEATED_OR_EMPTY } SummaryForm;

typedef enum {
    PART_REQUIRED,
    PART_OPTIONAL,
    PART_OR_NEXT,   /* it may appear instead of the next part */
    PART_UNORDERED, /* such parts follow the others, in any order and any number of times */
} SummaryPresence;

typedef enum {
    SORT_LIST,
    SORT_WORD,
    SORT_NUMBER,
    SORT_NUMBER32,
    SORT_GUID, /* a number other than 0 */
    SORT_STRING,
    SORT_BOUNDS, /* [low, high] */
    SORT_LINKAGE,
    SORT_VISIBILITY,
    /* A ^reference to: */
    SORT_ENTRY,  /* any entry */
    SORT_GLOBAL, /* a `gv` */
    SORT_GLOBAL_OR_NULL,
    SORT_ACCESS, /* a `gv`, perhaps after `readonly` or `writeonly` */
    SORT_TYPE,   /* a type id that is defined further down */
    SORT_TYPE_OR_NUMBER,
} SummarySort;

typedef enum { DEFAULT_NONE, DEFAULT_FILLED, DEFAULT_OMITTED } SummaryDefault;

typedef struct {
    const char *key; /* empty if it has none */
    SummaryPresence presence;
    SummarySort sort;
    SummaryShapeId shape; /* of a SORT_LIST */
    const char *words;    /* of a SORT_WORD, with spaces between */
    SummaryDefault by_default;
    Feature feature;          /* FEATURE_COUNT if every release reads it */
    const char *default_word; /* NULL if the default is the number 0 */
} SummaryPart;

typedef struct {
    SummaryForm form;
    const SummaryPart *parts, *end;
} SummaryShape;

static inline bool summary_part_is_in(const SummaryPart *part, unsigned release) {
    return part->feature == FEATURE_COUNT || release_has(release, part->feature);
}

SummaryShape summary_shape(SummaryShapeId id);
bool summary_item_is(const Module *m, const SummaryItem *item, const SummaryPart *part);
/* The first part of the shape that has the item's key, or NULL. */
const SummaryPart *summary_part_of(const Module *m, const SummaryItem *item, SummaryShape shape);

/* The number by which summaries, probes and CFI name a function: the low half of an MD5 digest. */
uint64_t guid_of_text(Text text);
/* The same without a first byte \01, which only turns mangling off. */
uint64_t guid_of_symbol(Text name);

#endif
