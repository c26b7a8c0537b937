/* From text to a module and its findings: the one way in for every command and for the tests. */
#ifndef TOOLS_LOAD_H
#define TOOLS_LOAD_H

#include "parser/parser.h"

typedef enum { STAGE_PARSE, STAGE_VERIFY } Stage;

typedef struct {
    ParseOptions parse;
    Stage stage;
    RuleSet opted; /* the opt-in rules that are on */
} LoadOptions;

/* Always returns a module. The findings are located and sorted. */
Module *load_module(const Source *source, const LoadOptions *options, Diagnostics *findings);

#endif
