/* The answers to requests about a document. Each returns its result; or NULL, which stands for
 * `null` unless the request has failed or holds its result as text. */
#ifndef TOOLS_SERVER_FEATURES_FEATURES_H
#define TOOLS_SERVER_FEATURES_FEATURES_H

#include "tools/server/request.h"

/* findings.c */
json_t *list_diagnostics(Document *document);
json_t *answer_code_action(Request *request);

/* navigation.c */
json_t *answer_definition(Request *request);
json_t *answer_references(Request *request);
json_t *answer_highlight(Request *request);

/* rename.c */
json_t *answer_prepare_rename(Request *request);
json_t *answer_rename(Request *request);

/* structure.c */
json_t *answer_document_symbols(Request *request);
json_t *answer_folding(Request *request);

/* colours.c */
json_t *semantic_token_legend(void);
json_t *answer_semantic_tokens(Request *request);

/* completion.c */
json_t *answer_completion(Request *request);

/* formatting.c */
json_t *answer_formatting(Request *request);

/* hover/hover.c */
json_t *answer_hover(Request *request);

#endif
