/* A baseline: the diagnostics that a tree is known to have. docs/formats.md describes the file. */
#ifndef TOOLS_CHECK_BASELINE_H
#define TOOLS_CHECK_BASELINE_H

#include "ir/diagnostics/diagnostic.h"

typedef struct Baseline Baseline;

/* `tree` is the real path of the one folder that is being checked, or NULL. Returns NULL with the
 * reason in `problem`. */
Baseline *baseline_read(const char *path, const char *tree, Buffer *problem);
/* Whether the file can be read and begins as a baseline does, of any version. */
bool baseline_is_at(const char *path);
/* Drops the diagnostics that it records, each as often as it does. Many threads may call it. */
void baseline_hide(const Baseline *baseline, const Source *source, Diagnostics *diagnostics);
void baseline_free(Baseline *baseline);

/* The real path that the names in a new baseline at `path` start from, for the caller to free.
 * `tree` is the one folder that is being checked, or NULL. */
char *baseline_root(const char *path, const char *tree);
/* Appends the entries for one file. */
void baseline_add_entries(Buffer *entries, const char *root, const Source *source,
                          const Diagnostics *diagnostics);
/* Appends the whole of a baseline that is to be stored at `path`. */
void baseline_compose(Buffer *out, const char *path, const char *root, Text entries);

#endif
