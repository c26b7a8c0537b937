/* The front end for bitcode: bytes to module. */
#ifndef PARSER_BITCODE_BITCODE_H
#define PARSER_BITCODE_BITCODE_H

#include "ir/module.h"

/* By its magic number, with or without the wrapper. */
bool source_is_bitcode(const Source *source);

/* What a file says beside its module. */
typedef struct {
    char producer[64];                     /* as a message names it; clipped if long */
    bool names_release;                    /* the producer is a release that llvet knows */
    bool has_summary, has_use_list_orders; /* these are not read */
} BitcodeInfo;

/* Reads it as the release that wrote it, or else as the oldest that has all its records. The module
 * has passed ir/validate and is upgraded, and its locations are byte offsets in the bitcode.
 * Returns NULL after one located error, which gives the bit offset. */
Module *bitcode_read(const Source *source, unsigned threads, BitcodeInfo *info,
                     Diagnostics *diagnostics);

#endif
