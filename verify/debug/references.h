/* Checks the fields of a debug info node against what md_fields.def lets them refer to. */
#ifndef VERIFY_DEBUG_REFERENCES_H
#define VERIFY_DEBUG_REFERENCES_H

#include "verify/metadata/metadata.h"

/* Returns whether all fit. */
bool check_references(Verifier *v, const Node *node);
bool md_is_debug_type(const Module *m, Value value);
/* What a value is, as in "a !DIFile" or "null". */
const char *show_sort(Verifier *v, Value value);

#endif
