/* The main loop. One thread handles the messages in order, and checks the changed documents
 * whenever no message is waiting. */
#include "tools/commands/commands.h"

#include "ir/support/name_table.h"
#include "ir/system/system.h"
#include "tools/server/features/features.h"
#include "tools/server/surrogates.h"

typedef enum { PHASE_NEW, PHASE_SERVING, PHASE_SHUT_DOWN } ServerPhase;

typedef struct {
    const GivenList *given;
    Connection connection;
    ClientCapabilities client;
    ServerPhase phase;
    bool has_exited;
    VECTOR(Document *) documents;
    NameTable places; /* by URI: a uint32_t, which is the place in `documents` if it is open */
    uint32_t published, outlined; /* so many documents need no such work until the next message */
} Server;

static const char *uri_in(const json_t *params) {
    return json_string_value(json_at(params, "textDocument.uri"));
}

static uint32_t *place_of(Server *server, const char *uri) {
    void **place = name_table_at(&server->places, uri);
    if (!*place)
        *place = memory_zeroed(1, sizeof(uint32_t));
    return *place;
}

/* Returns the slot of the document that `params` names, or NULL. */
static Document **find_document(Server *server, const json_t *params) {
    const char *uri = uri_in(params);
    uint32_t place = uri ? *place_of(server, uri) : UINT32_MAX;
    bool is_open = uri && place < server->documents.count &&
                   strcmp(server->documents.items[place]->uri, uri) == 0;
    return is_open ? &server->documents.items[place] : NULL;
}

static void send_diagnostics(Server *server, const Document *document, json_t *diagnostics) {
    send_notification(&server->connection, "textDocument/publishDiagnostics",
                      json_pack("{sssIso}", "uri", document->uri, "version",
                                (json_int_t)document->version, "diagnostics", diagnostics));
}

static void publish(Server *server, Document *document) {
    if (!document->is_out_of_sync)
        document_diagnostics(document);
    if (document->is_problem_unreported)
        send_show_message(&server->connection, text_of(document->problem));
    document->is_problem_unreported = false;
    if (connection_has_change(&server->connection, document->uri))
        return;
    send_diagnostics(server, document, list_diagnostics(&server->client, document));
    document->is_published = true;
}

/* Does one piece of background work. Returns false if there is none. */
static bool do_idle_work(Server *server) {
    Document **documents = server->documents.items;
    for (; server->published < server->documents.count; server->published++) {
        if (!documents[server->published]->is_published) {
            publish(server, documents[server->published]);
            return true;
        }
    }
    for (; server->outlined < server->documents.count; server->outlined++) {
        if (!documents[server->outlined]->is_outlined) {
            document_outline(documents[server->outlined]);
            return true;
        }
    }
    return false;
}

/* Each handler of a notification returns NULL, or what is wrong with the notification. */

/* After a change that fails, only a change that gives the whole text is applied. */
static const char *apply_change(Document *document, const json_t *change) {
    const json_t *range = json_object_get(change, "range");
    bool is_whole = !range || json_is_null(range);
    TextPosition start = {0, 0}, end = {UINT32_MAX, 0};
    Text text;
    const char *problem;
    if (!is_whole && document->is_out_of_sync)
        return NULL;
    if (!read_text(json_object_get(change, "text"), &text))
        problem = "it has no text";
    else if (!is_whole && !read_range(range, &document->buffer, &start, &end))
        problem = "its range is malformed or outside the text";
    else
        problem = document_replace(document, start, end, text);
    document->is_out_of_sync = problem;
    return problem;
}

static void note_version(Document *document, const json_t *params) {
    document->version = json_integer_value(json_at(params, "textDocument.version"));
    document_invalidate(document);
}

/* A change to an unknown document was lost, so any of them may be out of sync. */
static const char *lose_message(Server *server, const json_t *params) {
    (void)params;
    for (uint32_t i = 0; i < server->documents.count; i++) {
        Document *document = server->documents.items[i];
        if (!document->is_out_of_sync)
            document_invalidate(document);
        document->is_out_of_sync = true;
    }
    return NULL;
}

static const char *open_document(Server *server, const json_t *params) {
    if (!uri_in(params)) {
        lose_message(server, params);
        return "it has no URI";
    }
    if (!find_document(server, params)) {
        *place_of(server, uri_in(params)) = server->documents.count;
        vector_push(&server->documents,
                    document_create(uri_in(params), server->client.counts_bytes, server->given));
    }
    Document *document = *find_document(server, params);
    note_version(document, params);
    return apply_change(document, json_object_get(params, "textDocument"));
}

static const char *change_document(Server *server, const json_t *params) {
    Document **slot = find_document(server, params);
    const json_t *changes = json_object_get(params, "contentChanges"),
                 *version = json_at(params, "textDocument.version");
    if (!uri_in(params))
        lose_message(server, params);
    if (!slot)
        return "the document is not open";
    const char *problem = json_is_array(changes) ? NULL : "it has no contentChanges";
    if (json_is_integer(version) && json_integer_value(version) < (*slot)->version)
        problem = "it is older than the previous change";
    (*slot)->is_out_of_sync |= problem != NULL;
    note_version(*slot, params);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *own = apply_change(*slot, json_array_get(changes, i));
        problem = problem ? problem : own;
    }
    return (*slot)->is_out_of_sync ? problem : NULL;
}

static const char *close_document(Server *server, const json_t *params) {
    Document **slot = find_document(server, params);
    if (!slot)
        return "the document is not open";
    send_diagnostics(server, *slot, json_array());
    *place_of(server, vector_last(&server->documents)->uri) =
        (uint32_t)(slot - server->documents.items);
    document_free(*slot);
    *slot = vector_pop(&server->documents);
    return NULL;
}

static const char *save_document(Server *server, const json_t *params) {
    Document **slot = find_document(server, params);
    if (!slot)
        return NULL;
    document_invalidate(*slot);
    bool restores = (*slot)->is_out_of_sync && json_object_get(params, "text");
    return restores ? apply_change(*slot, params) : NULL;
}

static const char *watch_configs(Server *server, const json_t *params) {
    (void)params;
    if (server->client.watches_files)
        send_request(&server->connection, "watch", "client/registerCapability",
                     json_pack("{s[{sssss{s[{ss}]}}]}", "registrations", "id", "llvetrc", "method",
                               "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                               "globPattern", "**/.llvetrc"));
    return NULL;
}

static const char *invalidate_all(Server *server, const json_t *params) {
    (void)params;
    for (uint32_t i = 0; i < server->documents.count; i++)
        document_invalidate(server->documents.items[i]);
    return NULL;
}

/* Unknown notifications are ignored, as the protocol requires. `$/cancelRequest` takes effect while
 * it is still in the queue. */
static void handle_notification(Server *server, const json_t *method, const json_t *params) {
    static const struct {
        const char *name;
        const char *(*take)(Server *server, const json_t *params);
    } known[] = {{"initialized", watch_configs},
                 {LOST_MESSAGE, lose_message},
                 {"textDocument/didOpen", open_document},
                 {"textDocument/didChange", change_document},
                 {"textDocument/didClose", close_document},
                 {"textDocument/didSave", save_document},
                 {"workspace/didChangeWatchedFiles", invalidate_all}};
    server->has_exited = json_string_is(method, "exit");
    for (size_t i = 0; server->phase == PHASE_SERVING && i < COUNT_OF(known); i++) {
        const char *problem =
            json_string_is(method, known[i].name) ? known[i].take(server, params) : NULL;
        if (!problem)
            continue;
        Buffer message = {0};
        buffer_format(&message, "llvet cannot follow %s: %s", known[i].name, problem);
        send_show_message(&server->connection, buffer_text(&message));
        buffer_free(&message);
    }
}

typedef enum { PARAMS_DOCUMENT, PARAMS_POSITION, PARAMS_RANGE } ParamsKind;

/* What a request does when its document is out of sync. One that offers edits is not answered. It
 * fails if the user asked for it, and has no result if editors send it on their own. */
typedef enum { STALE_ANSWERS, STALE_FAILS, STALE_IS_EMPTY } StalePolicy;

typedef struct {
    const char *name;
    ParamsKind params_kind;
    json_t *(*handle)(Request *request);
    StalePolicy when_stale;
} Method;

static const Method methods[] = {
    {"textDocument/codeAction", PARAMS_RANGE, handle_code_action, STALE_IS_EMPTY},
    {"textDocument/definition", PARAMS_POSITION, handle_definition, STALE_ANSWERS},
    {"textDocument/references", PARAMS_POSITION, handle_references, STALE_ANSWERS},
    {"textDocument/documentHighlight", PARAMS_POSITION, handle_document_highlight, STALE_ANSWERS},
    {"textDocument/prepareRename", PARAMS_POSITION, handle_prepare_rename, STALE_FAILS},
    {"textDocument/rename", PARAMS_POSITION, handle_rename, STALE_FAILS},
    {"textDocument/hover", PARAMS_POSITION, handle_hover, STALE_ANSWERS},
    {"textDocument/completion", PARAMS_POSITION, handle_completion, STALE_IS_EMPTY},
    {"textDocument/documentSymbol", PARAMS_DOCUMENT, handle_document_symbols, STALE_ANSWERS},
    {"textDocument/foldingRange", PARAMS_DOCUMENT, handle_folding_range, STALE_ANSWERS},
    {"textDocument/formatting", PARAMS_DOCUMENT, handle_formatting, STALE_FAILS},
    {"textDocument/rangeFormatting", PARAMS_RANGE, handle_formatting, STALE_FAILS},
    {"textDocument/semanticTokens/full", PARAMS_DOCUMENT, handle_semantic_tokens, STALE_ANSWERS},
    {"textDocument/semanticTokens/range", PARAMS_RANGE, handle_semantic_tokens, STALE_ANSWERS},
};

static const Method *method_find(const json_t *name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (json_string_is(name, methods[i].name))
            return &methods[i];
    return NULL;
}

static bool read_request_range(Request *request, ParamsKind params_kind) {
    const TextBuffer *buffer = &request->document->buffer;
    TextPosition start = {0, 0}, end = {UINT32_MAX, 0};
    if (params_kind == PARAMS_POSITION) {
        if (!read_position(json_object_get(request->params, "position"), buffer, &start))
            return false;
        end = start;
    }
    if (params_kind == PARAMS_RANGE &&
        !read_range(json_object_get(request->params, "range"), buffer, &start, &end))
        return false;
    request->range = (Range){text_buffer_offset(buffer, start), text_buffer_offset(buffer, end)};
    return true;
}

static json_t *handle_document_request(Server *server, Request *request, const Method *method) {
    Document **slot = find_document(server, request->params);
    if (!slot)
        return request_fail(request, ERROR_INVALID_PARAMS, "expected the URI of an open document");
    if ((*slot)->is_out_of_sync && method->when_stale == STALE_FAILS)
        return request_fail(request, ERROR_REQUEST_FAILED, OUT_OF_SYNC_MESSAGE);
    if ((*slot)->is_out_of_sync && method->when_stale == STALE_IS_EMPTY)
        return json_array();
    request->document = *slot;
    request->source = document_source(*slot);
    if (!read_request_range(request, method->params_kind))
        return request_fail(request, ERROR_INVALID_PARAMS, "expected a %s within the text",
                            method->params_kind == PARAMS_RANGE ? "range" : "position");
    return method->handle(request);
}

static json_t *initialize(Server *server, Request *request) {
    if (server->phase != PHASE_NEW)
        return request_fail(request, ERROR_INVALID_REQUEST, "the server is initialized already");
    if (!json_is_object(request->params))
        return request_fail(request, ERROR_INVALID_PARAMS, "expected an object of parameters");
    server->client = read_client_capabilities(json_object_get(request->params, "capabilities"));
    server->phase = PHASE_SERVING;
    return initialize_result(&server->client);
}

/* A script may send all of its messages at once, and must still get its diagnostics. */
static json_t *shut_down(Server *server) {
    while (server->documents.count) {
        Document *document = vector_pop(&server->documents);
        if (!document->is_published)
            publish(server, document);
        document_free(document);
    }
    server->phase = PHASE_SHUT_DOWN;
    return NULL;
}

static json_t *handle(Server *server, Request *request, const json_t *id, const json_t *name) {
    if (json_string_is(name, "initialize"))
        return initialize(server, request);
    if (server->phase == PHASE_NEW)
        return request_fail(request, ERROR_NOT_INITIALIZED, "'initialize' must come first");
    if (server->phase == PHASE_SHUT_DOWN)
        return request_fail(request, ERROR_INVALID_REQUEST, "the server has been shut down");
    if (json_string_is(name, "shutdown"))
        return shut_down(server);
    const Method *method = method_find(name);
    if (!method)
        return request_fail(request, ERROR_METHOD_NOT_FOUND, "llvet has no method '%s'",
                            json_string_value(name));
    json_t *result = NULL;
    if (!connection_has_cancellation(&server->connection, id))
        result = handle_document_request(server, request, method);
    if (!request->error && connection_has_cancellation(&server->connection, id))
        request_fail(request, ERROR_CANCELLED, "the request was cancelled");
    return result;
}

static void handle_request(Server *server, json_t *id, const json_t *name, const json_t *params) {
    Request request = {.client = &server->client, .params = params};
    json_t *result = handle(server, &request, id, name);
    if (request.error) {
        json_decref(result);
        send_error(&server->connection, id, request.error, buffer_string(&request.reason));
    } else {
        if (!request.result.size)
            append_json(&request.result, result ? result : json_null());
        send_result(&server->connection, id, buffer_text(&request.result));
    }
    buffer_free(&request.reason);
    buffer_free(&request.result);
}

static void handle_message(Server *server, const json_t *message) {
    json_t *id = json_object_get(message, "id");
    const json_t *method = json_object_get(message, "method"),
                 *params = json_object_get(message, "params");
    bool has_id = json_is_integer(id) || json_is_string(id);
    bool is_response = json_object_get(message, "result") || json_object_get(message, "error");
    if (id && !method && is_response)
        return;
    bool is_valid = json_string_is(json_object_get(message, "jsonrpc"), "2.0") &&
                    json_is_string(method) && (!id || has_id);
    bool is_change = json_string_is(method, "textDocument/didChange") ||
                     json_string_is(method, "textDocument/didOpen");
    /* A batch may hold a change too. */
    if (json_array_size(message) ||
        (is_change ? !is_valid || id : !!json_at(params, "contentChanges")))
        lose_message(server, params);
    if (!is_valid)
        send_error(&server->connection, has_id ? id : NULL, ERROR_INVALID_REQUEST,
                   "expected a request or notification of JSON-RPC 2.0");
    else if (id)
        handle_request(server, id, method, params);
    else
        handle_notification(server, method, params);
}

/* The protocol asks for status 1 from a server that ends without `shutdown`. */
Status run_server(const Inputs *inputs) {
    system_return_large_blocks();
    Server server = {.given = inputs->given};
    while (!server.has_exited) {
        while (connection_is_idle(&server.connection) && do_idle_work(&server))
            continue;
        json_t *message = connection_receive(&server.connection);
        if (!message)
            break;
        handle_message(&server, message);
        server.published = server.outlined = 0;
        json_decref(message);
    }
    while (server.documents.count)
        document_free(vector_pop(&server.documents));
    vector_free(&server.documents);
    name_table_free(&server.places, free);
    connection_free(&server.connection);
    return server.phase == PHASE_SHUT_DOWN ? EXIT_CLEAN : EXIT_DIAGNOSTICS;
}
