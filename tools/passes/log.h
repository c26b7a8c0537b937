/* Reads a log of passes as a stream of dumps. It holds one dump at a time, and parses nothing. */
#ifndef TOOLS_PASSES_LOG_H
#define TOOLS_PASSES_LOG_H

#include "ir/support/vector.h"
#include "tools/passes/banner.h"

typedef enum {
    DUMP_OTHER, /* machine code, or nothing */
    DUMP_LOOP,
    DUMP_FUNCTIONS,
    DUMP_MODULE,
} DumpKind;

/* The definition of a function, with the comment above it. */
typedef struct {
    Span text;     /* in Dump.text */
    uint32_t line; /* in the log */
} Definition;

/* The texts hold until the next dump is read. */
typedef struct {
    Banner banner;
    Text banner_line;
    uint32_t line; /* of the banner; the text starts on the next */
    DumpKind kind;
    Text text; /* whole entities only */
    VECTOR(Definition) definitions;
    bool is_cut_off;  /* it ends within a line or a function */
    bool is_last;     /* the log ends after it, or LLVM crashed */
    bool has_trailer; /* it reaches the attribute groups or metadata, which end a module */
} Dump;

typedef struct {
    int fd;
    int error; /* an errno value */
    bool is_at_end;
    Buffer window;
    size_t kept, next; /* in the window: the first byte that is still needed, and the next line */
    uint32_t lines;    /* how many have been taken */
    Dump dump;
} Log;

/* The next dump, or NULL at the end or after an error. Banners of kind BANNER_REMARK have none. */
const Dump *log_next(Log *log);
void log_free(Log *log);

static inline Text definition_text(const Dump *dump, const Definition *definition) {
    return (Text){dump->text.bytes + definition->text.first, definition->text.count};
}

/* As the text spells it, without `@` and quotes. */
Text definition_name(Text definition);

#endif
