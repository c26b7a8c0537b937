/* From text to a module and its diagnostics: the one way in for every command and for the tests. */
#ifndef TOOLS_LOAD_H
#define TOOLS_LOAD_H

#include "parser/parser.h"

typedef enum { STAGE_PARSE, STAGE_VERIFY } Stage;

typedef struct {
    ParseOptions parse;
    Stage stage;
    /* Without a named release: a text that only releases before the default one read is no error.
     */
    bool accepts_older;
    /* Without a named release: a text with pointee types keeps them, if some release agrees. */
    bool prefers_typed;
    RuleSet opted; /* the opt-in rules that are on */
} LoadOptions;

/* Always returns a module. The diagnostics are located and sorted. */
Module *load_module(const Source *source, const LoadOptions *options, Diagnostics *diagnostics);

#endif
