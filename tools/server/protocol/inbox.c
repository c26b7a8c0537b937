/* A short queue of messages over the wire. */
#include "tools/server/protocol/inbox.h"

enum { MOST_WAITING = 1024 };

json_t *json_at(const json_t *value, const char *path) {
    json_t *found = NULL;
    for (Text rest = text_of(path); rest.bytes; value = found) {
        Text key = text_split(&rest, '.');
        found = json_object_getn(value, key.bytes, key.size);
    }
    return found;
}

bool json_is_word(const json_t *value, const char *word) {
    return json_is_string(value) &&
           text_is((Text){json_string_value(value), json_string_length(value)}, word);
}

static void read_ahead(Inbox *inbox) {
    while (inbox->waiting.count < MOST_WAITING) {
        json_t *message = wire_receive(&inbox->wire, false);
        if (!message)
            return;
        vector_push(&inbox->waiting, message);
    }
}

json_t *inbox_take(Inbox *inbox, bool waits) {
    if (!inbox->waiting.count)
        return wire_receive(&inbox->wire, waits);
    json_t **waiting = inbox->waiting.items, *first = waiting[0];
    memmove(waiting, waiting + 1, --inbox->waiting.count * sizeof(json_t *));
    return first;
}

bool inbox_is_empty(Inbox *inbox) {
    read_ahead(inbox);
    return !inbox->waiting.count;
}

static bool holds(Inbox *inbox, const char *method, const char *path, const json_t *value) {
    read_ahead(inbox);
    for (uint32_t i = 0; i < inbox->waiting.count; i++) {
        const json_t *message = inbox->waiting.items[i];
        if (json_is_word(json_object_get(message, "method"), method) &&
            json_equal(json_at(message, path), value))
            return true;
    }
    return false;
}

bool inbox_cancels(Inbox *inbox, const json_t *id) {
    return holds(inbox, "$/cancelRequest", "params.id", id);
}

bool inbox_changes(Inbox *inbox, const char *uri) {
    json_t *value = json_string(uri);
    bool changes = holds(inbox, "textDocument/didChange", "params.textDocument.uri", value);
    json_decref(value);
    return changes;
}

void inbox_free(Inbox *inbox) {
    while (inbox->waiting.count)
        json_decref(vector_pop(&inbox->waiting));
    vector_free(&inbox->waiting);
    wire_free(&inbox->wire);
}
