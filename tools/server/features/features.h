/* The answers to requests about a document. Each returns its result; or NULL, which stands for
 * `null` unless the request has failed or holds its result as text. */
#ifndef TOOLS_SERVER_FEATURES_FEATURES_H
#define TOOLS_SERVER_FEATURES_FEATURES_H

#include "tools/server/request.h"

/* findings.c */
json_t *list_diagnostics(Document *document);
json_t *answer_code_action(Request *request);

#endif
