/* Probes and their changes, as tables and as JSON. docs/probes.md describes both. */
#ifndef TOOLS_PROBES_SHOW_H
#define TOOLS_PROBES_SHOW_H

#include "tools/probes/changes.h"

/* `functions` is a pattern for glob_selects. */
void probes_as_table(Buffer *out, const Inventory *inventory, const char *functions);
void probes_as_json(Buffer *out, const Inventory *inventory, const char *functions);

void changes_as_table(Buffer *out, const Changes *changes, const char *indent);
void changes_as_json(Buffer *out, const Changes *changes);

/* The name of a GUID, or else its number, as readable text. */
void add_probe_origin(Buffer *out, const Inventory *inventory, uint64_t guid);

#endif
