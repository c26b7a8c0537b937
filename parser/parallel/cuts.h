/* Where to cut a source into stretches. */
#ifndef PARSER_PARALLEL_CUTS_H
#define PARSER_PARALLEL_CUTS_H

#include "ir/support/source.h"

/* The start of each stretch, and last the size of the source. The first stretch, which may be
 * empty, is the prologue: the header lines and the types. Each other one starts with a line that
 * looks like the start of an entity. That is a guess, for the line may lie in a string or a
 * comment. */
IndexVector cuts_find(const Source *source, uint32_t stretch_size);

#endif
