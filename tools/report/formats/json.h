/* llvet's own JSON, and what every writer of JSON needs. */
#ifndef TOOLS_REPORT_FORMATS_JSON_H
#define TOOLS_REPORT_FORMATS_JSON_H

#include "ir/handles.h"
#include "tools/report/presenter.h"
#include "tools/report/totals.h"

#include <jansson.h>

/* A JSON string of any bytes. */
json_t *json_from_text(Text text);
/* A name or number without its sigil. */
json_t *json_name(const Module *m, Name name);
/* Appends `value` and releases it. */
void json_append(Buffer *out, json_t *value, size_t flags);

void json_add_opening(Buffer *out);
json_t *diagnostic_to_json(const Presenter *presenter, const Diagnostic *diagnostic);
void json_add_closing(Buffer *out, const Totals *total);

#endif
