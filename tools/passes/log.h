/* Reads a log of passes as a stream of dumps. It holds one dump at a time, and parses nothing. */
#ifndef TOOLS_PASSES_LOG_H
#define TOOLS_PASSES_LOG_H

#include "ir/support/text.h"
#include "ir/support/vector.h"

/* The line above each dump, such as `; *** IR Dump After SROAPass on main ***`. */
typedef enum {
    BANNER_NONE,
    BANNER_START, /* -print-changed shows its input */
    BANNER_BEFORE,
    BANNER_AFTER,
    BANNER_REMARK, /* a pass changed nothing, or was filtered out; no dump follows */
} BannerKind;

typedef struct {
    BannerKind kind;
    Text pass;
    Text unit; /* what it ran on, in LLVM's words; empty in the code generator */
    /* The function that a pass of the code generator ran on, if the dump shows a whole module. */
    Text function;
} Banner;

/* The texts are parts of `line`. */
Banner banner_read(Text line);

typedef enum {
    DUMP_EMPTY,
    DUMP_UNKNOWN, /* text that is none of the others, such as a diff */
    DUMP_MACHINE, /* only its first line is read, which names the function */
    DUMP_LOOP,    /* or any other set of blocks */
    DUMP_FUNCTIONS,
    DUMP_MODULE,
} DumpKind;

/* The definition of a function, with the comment above it. */
typedef struct {
    Span text;     /* in Dump.text */
    uint32_t line; /* in the log */
} DumpedDefinition;

/* The texts hold until the next dump is read. */
typedef struct {
    Banner banner;
    Text banner_line;
    uint32_t line, text_line; /* of the banner, and where the text starts */
    DumpKind kind;
    Text text; /* whole entities only */
    VECTOR(DumpedDefinition) definitions;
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
    uint32_t unread_line; /* the first line of a dump that could not be read, or 0 */
    uint32_t crash_line;  /* where LLVM first reports a crash, or 0 */
    Dump dump;
} Log;

/* The next dump, or NULL at the end or after an error. Banners of kind BANNER_REMARK have none. */
const Dump *log_next(Log *log);
void log_free(Log *log);

static inline Text definition_text(const Dump *dump, const DumpedDefinition *definition) {
    return (Text){dump->text.bytes + definition->text.first, definition->text.count};
}

/* The dump must hold machine code. LLVM does not escape this name. */
Text machine_function_name(const Dump *dump);
/* Returns the name as the IR spells it, without `@` and quotes. */
Text definition_name(Text definition);

#endif
