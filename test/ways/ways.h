/* The ways of reading one text, which must all give the same. */
#ifndef TEST_WAYS_WAYS_H
#define TEST_WAYS_WAYS_H

#include "ir/support/source.h"
#include "parser/options.h"

/* The serial ones come first. */
typedef enum {
    WAY_USUAL,
    WAY_GRAMMAR,
    WAY_PHRASES,
    WAY_ENTITIES,
    WAY_THREADS,
    WAY_STRETCHES,
    WAY_COUNT
} Way;

typedef struct {
    const char *name;
    ParseOptions options;
} WayInfo;

extern const WayInfo ways[WAY_COUNT];

/* The findings, the order and places of the records, and the print, as one text. */
Buffer way_read(Way way, const Source *source, unsigned release);

#endif
