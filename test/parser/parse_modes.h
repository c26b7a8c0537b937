/* The modes in which the tests parse a text. All must give the same result. */
#ifndef TEST_PARSER_PARSE_MODES_H
#define TEST_PARSER_PARSE_MODES_H

#include "ir/support/source.h"
#include "parser/parser.h"

/* The serial ones come first. */
typedef enum {
    PARSE_DEFAULT,
    PARSE_GRAMMAR,
    PARSE_ENTITIES,
    PARSE_IN_TURNS,
    PARSE_THREADS,
    PARSE_CHUNKS,
    PARSE_MODE_COUNT
} ParseMode;

typedef struct {
    const char *name;
    unsigned threads;
    ParseTestHooks hooks;
} ParseModeInfo;

extern const ParseModeInfo parse_modes[PARSE_MODE_COUNT];

/* Returns the diagnostics, the order and locations of the records, and the printed module, as one
 * text. `hooks` receives the counts of what ran. */
Buffer parse_and_describe(ParseMode mode, const Source *source, unsigned release,
                          ParseTestHooks *hooks);

#endif
