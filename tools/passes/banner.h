/* The line that LLVM writes above each dump, such as `; *** IR Dump After SROAPass on main ***`. */
#ifndef TOOLS_PASSES_BANNER_H
#define TOOLS_PASSES_BANNER_H

#include "ir/support/text.h"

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
} Banner;

/* The texts are parts of `line`. */
Banner banner_read(Text line);

#endif
