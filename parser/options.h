/* How a text is to be read. */
#ifndef PARSER_OPTIONS_H
#define PARSER_OPTIONS_H

#include "ir/language/release.h"

typedef struct {
    Dialect dialect;
    unsigned threads;
    /* The text is part of a module, such as the dump of one function. What it names and does not
     * define is unknown, and no error. */
    bool is_fragment;
    /* How many errors will be shown, or 0 for all. Later ones get no "did you mean". */
    uint32_t errors_shown;
    /* For the tests, which compare the ways of reading one text. */
    bool without_shortcuts;
    bool with_phrases;     /* however short the text is */
    uint32_t stretch_size; /* the bytes that a thread reads at a time, or 0 for what suits */
} ParseOptions;

#endif
