/* The server's life: one thread takes the messages in order, and checks the changed documents when
 * none is waiting. */
#include "tools/server/server.h"

#include "tools/server/features/features.h"
#include "tools/server/methods.h"

#include <malloc.h>

typedef enum { PHASE_NEW, PHASE_SERVING, PHASE_SHUT_DOWN } Phase;

typedef struct {
    const GivenList *given;
    Inbox inbox;
    Client client;
    Phase phase;
    bool has_exited;
    VECTOR(Document *) documents;
} Server;

static const char *uri_in(const json_t *params) {
    return json_string_value(json_at(params, "textDocument.uri"));
}

/* Where the document that `params` names stands in the list, or NULL. */
static Document **find_document(const Server *server, const json_t *params) {
    const char *uri = uri_in(params);
    for (uint32_t i = 0; uri && i < server->documents.count; i++)
        if (strcmp(server->documents.items[i]->uri, uri) == 0)
            return &server->documents.items[i];
    return NULL;
}

static void send_diagnostics(Server *server, const Document *document, json_t *diagnostics) {
    wire_notify(&server->inbox.wire, "textDocument/publishDiagnostics",
                json_pack("{sssIso}", "uri", document->uri, "version",
                          (json_int_t)document->version, "diagnostics", diagnostics));
}

static void publish(Server *server, Document *document) {
    document_findings(document);
    if (document->owes_problem)
        wire_complain(&server->inbox.wire, text_of(document->problem));
    document->owes_problem = false;
    if (inbox_changes(&server->inbox, document->uri))
        return;
    send_diagnostics(server, document, list_diagnostics(document));
    document->is_published = true;
}

/* Does one piece of the work that no request waits for. Returns false if there is none. */
static bool catch_up(Server *server) {
    for (uint32_t i = 0; i < server->documents.count; i++) {
        if (!server->documents.items[i]->is_published) {
            publish(server, server->documents.items[i]);
            return true;
        }
    }
    for (uint32_t i = 0; i < server->documents.count; i++) {
        if (!server->documents.items[i]->is_outlined) {
            document_outline(server->documents.items[i]);
            return true;
        }
    }
    return false;
}

/* Notifications. Each returns NULL, or what is wrong with it. */

static const char *apply_change(Document *document, const json_t *change) {
    const json_t *range = json_object_get(change, "range");
    Point start = {0, 0}, end = {UINT32_MAX, 0};
    Text text;
    if (!read_text(json_object_get(change, "text"), &text))
        return "it has no text";
    if (range && !json_is_null(range) && !read_range(range, &document->sheet, &start, &end))
        return "its range is malformed or outside the text; open the document again";
    return document_replace(document, start, end, text) ? NULL : "the text grows too large";
}

static void note_version(Document *document, const json_t *params) {
    document->version = json_integer_value(json_at(params, "textDocument.version"));
    document_doubt(document);
}

static const char *open_document(Server *server, const json_t *params) {
    const json_t *item = json_object_get(params, "textDocument");
    if (!uri_in(params) || !json_is_string(json_object_get(item, "text")))
        return "it needs a URI and a text";
    if (!find_document(server, params))
        vector_push(&server->documents,
                    document_create(uri_in(params), server->client.counts_bytes, server->given));
    Document *document = *find_document(server, params);
    note_version(document, params);
    return apply_change(document, item);
}

static const char *change_document(Server *server, const json_t *params) {
    Document **slot = find_document(server, params);
    const json_t *changes = json_object_get(params, "contentChanges");
    if (!slot)
        return "the document is not open";
    note_version(*slot, params);
    const char *fault = json_is_array(changes) ? NULL : "it has no contentChanges";
    for (size_t i = 0; !fault && i < json_array_size(changes); i++)
        fault = apply_change(*slot, json_array_get(changes, i));
    return fault;
}

static const char *close_document(Server *server, const json_t *params) {
    Document **slot = find_document(server, params);
    if (!slot)
        return "the document is not open";
    send_diagnostics(server, *slot, json_array());
    document_free(*slot);
    *slot = vector_pop(&server->documents);
    return NULL;
}

static const char *doubt_document(Server *server, const json_t *params) {
    Document **slot = find_document(server, params);
    if (slot)
        document_doubt(*slot);
    return NULL;
}

static const char *doubt_all(Server *server, const json_t *params) {
    (void)params;
    for (uint32_t i = 0; i < server->documents.count; i++)
        document_doubt(server->documents.items[i]);
    return NULL;
}

/* The protocol has unknown ones passed over. The inbox sees to `$/cancelRequest`. */
static void take_notification(Server *server, const json_t *method, const json_t *params) {
    static const struct {
        const char *name;
        const char *(*take)(Server *server, const json_t *params);
    } known[] = {{"textDocument/didOpen", open_document},
                 {"textDocument/didChange", change_document},
                 {"textDocument/didClose", close_document},
                 {"textDocument/didSave", doubt_document},
                 {"workspace/didChangeWatchedFiles", doubt_all}};
    server->has_exited = json_is_word(method, "exit");
    for (size_t i = 0; server->phase == PHASE_SERVING && i < COUNT_OF(known); i++) {
        const char *fault =
            json_is_word(method, known[i].name) ? known[i].take(server, params) : NULL;
        if (!fault)
            continue;
        Buffer message = {0};
        buffer_format(&message, "llvet cannot follow %s: %s", known[i].name, fault);
        wire_complain(&server->inbox.wire, buffer_text(&message));
        buffer_free(&message);
    }
}

/* Requests */

static bool read_subject(Request *request, Subject subject) {
    const Sheet *sheet = &request->document->sheet;
    Point start = {0, 0}, end = {UINT32_MAX, 0};
    if (subject == ABOUT_POSITION) {
        if (!read_position(json_object_get(request->params, "position"), sheet, &start))
            return false;
        end = start;
    }
    if (subject == ABOUT_RANGE &&
        !read_range(json_object_get(request->params, "range"), sheet, &start, &end))
        return false;
    request->range = (Range){sheet_loc(sheet, start), sheet_loc(sheet, end)};
    return true;
}

static json_t *answer_about_document(Server *server, Request *request, const Method *method) {
    Document **slot = find_document(server, request->params);
    if (!slot)
        return request_fail(request, ERROR_INVALID_PARAMS, "expected the URI of an open document");
    request->document = *slot;
    request->source = document_source(*slot);
    if (!read_subject(request, method->subject))
        return request_fail(request, ERROR_INVALID_PARAMS, "expected a %s within the text",
                            method->subject == ABOUT_RANGE ? "range" : "position");
    return method->answer(request);
}

static json_t *initialize(Server *server, Request *request) {
    if (server->phase != PHASE_NEW)
        return request_fail(request, ERROR_INVALID_REQUEST, "the server is initialized already");
    if (!json_is_object(request->params))
        return request_fail(request, ERROR_INVALID_PARAMS, "expected an object of parameters");
    server->client = client_read(json_object_get(request->params, "capabilities"));
    server->phase = PHASE_SERVING;
    return server_describe(&server->client);
}

/* A script may send everything at once, and is still owed its diagnostics. */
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

static json_t *answer(Server *server, Request *request, const json_t *id, const json_t *name) {
    if (json_is_word(name, "initialize"))
        return initialize(server, request);
    if (server->phase == PHASE_NEW)
        return request_fail(request, ERROR_NOT_INITIALIZED, "'initialize' must come first");
    if (server->phase == PHASE_SHUT_DOWN)
        return request_fail(request, ERROR_INVALID_REQUEST, "the server has been shut down");
    if (json_is_word(name, "shutdown"))
        return shut_down(server);
    const Method *method = method_find(name);
    if (!method)
        return request_fail(request, ERROR_METHOD_NOT_FOUND, "llvet has no method '%s'",
                            json_string_value(name));
    json_t *result = NULL;
    if (!inbox_cancels(&server->inbox, id))
        result = answer_about_document(server, request, method);
    if (!request->error && inbox_cancels(&server->inbox, id))
        request_fail(request, ERROR_CANCELLED, "the request was cancelled");
    return result;
}

static void take_request(Server *server, json_t *id, const json_t *name, const json_t *params) {
    Request request = {.client = &server->client, .params = params};
    json_t *result = answer(server, &request, id, name);
    if (request.error) {
        json_decref(result);
        wire_refuse(&server->inbox.wire, id, request.error, buffer_string(&request.reason));
    } else {
        if (!request.result.size)
            add_json(&request.result, result ? result : json_null());
        wire_respond(&server->inbox.wire, id, buffer_text(&request.result));
    }
    buffer_free(&request.reason);
    buffer_free(&request.result);
}

static void take_message(Server *server, const json_t *message) {
    json_t *id = json_object_get(message, "id");
    const json_t *method = json_object_get(message, "method"),
                 *params = json_object_get(message, "params");
    bool has_id = json_is_integer(id) || json_is_string(id);
    bool is_response = json_object_get(message, "result") || json_object_get(message, "error");
    if (id && !method && is_response)
        return;
    if (!json_is_word(json_object_get(message, "jsonrpc"), "2.0") || !json_is_string(method) ||
        (id && !has_id))
        wire_refuse(&server->inbox.wire, has_id ? id : NULL, ERROR_INVALID_REQUEST,
                    "expected a request or notification of JSON-RPC 2.0");
    else if (id)
        take_request(server, id, method, params);
    else
        take_notification(server, method, params);
}

/* Left to itself, glibc raises this threshold after the first check. A module's arrays then come
 * from the heaps of the threads, which fragment and grow. */
static void keep_memory_level(void) {
    enum { LEAST_MAPPED_SIZE = 128 * 1024 };
    mallopt(M_MMAP_THRESHOLD, LEAST_MAPPED_SIZE);
}

bool server_run(const GivenList *given) {
    keep_memory_level();
    Server server = {.given = given};
    while (!server.has_exited) {
        while (inbox_is_empty(&server.inbox) && catch_up(&server))
            continue;
        json_t *message = inbox_take(&server.inbox, true);
        if (!message)
            break;
        take_message(&server, message);
        json_decref(message);
    }
    while (server.documents.count)
        document_free(vector_pop(&server.documents));
    vector_free(&server.documents);
    inbox_free(&server.inbox);
    return server.phase == PHASE_SHUT_DOWN;
}
