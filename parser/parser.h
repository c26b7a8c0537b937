/* The front end's one entry: text to module. */
#ifndef PARSER_PARSER_H
#define PARSER_PARSER_H

#include "ir/module.h"

/* Lets a test choose how a text is parsed, and see which optimisations really ran. */
typedef struct {
    bool disable_fast_path;
    uint32_t chunk_size; /* if not 0, the text is split into chunks of this size, however short */
    uint32_t gap_size;   /* what the main parser then reads before each chunk */
    _Atomic uint32_t fast_path_tokens, merged_chunks;
} ParseTestHooks;

typedef struct {
    unsigned release; /* only tools/load.h takes RELEASE_ANY */
    ReleaseOrigin release_origin;
    unsigned threads;
    /* The text is part of a module, such as the dump of one function. What it names and does not
     * define is unknown, and no error. */
    bool is_fragment;
    /* For printing a fragment, and not for verifying it: nothing is upgraded, merged or declared,
     * and no alignment is filled in without a data layout. */
    bool is_verbatim;
    /* The data layout of a text that gives none, as for `opt -data-layout`. It may be empty. */
    Text default_layout;
    bool ignores_own_layout; /* it is also that of a text that gives one, as for llc */
    /* How many errors will be shown, or 0 for all. Later ones get no "did you mean". */
    uint32_t errors_shown;
    ParseTestHooks *test_hooks; /* NULL except in tests */
} ParseOptions;

/* Always returns a module, which holds every entity that parsed. Diagnostics are added unsorted.
 * If the text needs a newer release than the one on trial, the module may be empty. */
Module *parse_module(const Source *source, const ParseOptions *options, Diagnostics *diagnostics);

#endif
