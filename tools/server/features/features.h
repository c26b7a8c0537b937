/* The handlers of requests about a document, and what they share. A handler returns its result.
 * NULL means `null`, unless the request has failed or holds its result as JSON text. */
#ifndef TOOLS_SERVER_FEATURES_FEATURES_H
#define TOOLS_SERVER_FEATURES_FEATURES_H

#include "ir/intrinsics/intrinsic.h"
#include "tools/server/request.h"

json_t *handle_code_action(Request *request);
json_t *handle_completion(Request *request);
json_t *handle_definition(Request *request);
json_t *handle_document_highlight(Request *request);
json_t *handle_document_symbols(Request *request);
json_t *handle_folding_range(Request *request);
json_t *handle_formatting(Request *request);
json_t *handle_hover(Request *request);
json_t *handle_prepare_rename(Request *request);
json_t *handle_references(Request *request);
json_t *handle_rename(Request *request);
json_t *handle_semantic_tokens(Request *request);

ClientCapabilities read_client_capabilities(const json_t *capabilities);
json_t *initialize_result(const ClientCapabilities *client);
json_t *semantic_token_legend(void);
json_t *list_diagnostics(const ClientCapabilities *client, Document *document);

/* Appends a declaration such as `T0 @llvm.ctlz(T0, i1); T0: any int`. It may add types to `m`. */
void add_intrinsic_signature(Buffer *out, Module *m, IntrinsicId intrinsic, unsigned release);

/* Reads the type that starts at the current token, and moves past it. Returns NO_TYPE if none. */
TypeId type_read(Module *m, TokenCursor *at);
/* Each of these appends whole lines to a hover, or nothing. The module may have errors. */
void add_type(Buffer *out, const Module *m, const char *before, TypeId type);
void add_size(Buffer *out, Module *m, TypeId type);
void add_debug_location(Buffer *out, const Module *m, Value node);
void add_probe(Buffer *out, const Module *m, const Inst *inst);
/* `context` is the last floating-point type before the literal, or NO_TYPE. */
void add_float_value(Buffer *out, Text literal, TypeId context);

#endif
