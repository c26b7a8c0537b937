/* The messages that have arrived and wait their turn. Reading ahead is what lets the server skip a
 * cancelled request, and the check of a text that has already changed again. */
#ifndef TOOLS_SERVER_PROTOCOL_INBOX_H
#define TOOLS_SERVER_PROTOCOL_INBOX_H

#include "ir/support/vector.h"
#include "tools/server/protocol/wire.h"

/* A zeroed inbox is ready for use. */
typedef struct {
    Wire wire;
    VECTOR(json_t *) waiting;
} Inbox;

/* As wire_receive. */
json_t *inbox_take(Inbox *inbox, bool waits);
bool inbox_is_empty(Inbox *inbox);
/* Whether a waiting message cancels the request with this id. */
bool inbox_cancels(Inbox *inbox, const json_t *id);
/* Whether a waiting message changes the document with this URI. */
bool inbox_changes(Inbox *inbox, const char *uri);
void inbox_free(Inbox *inbox);

/* The value that a path of keys such as "params.id" leads to, or NULL. */
json_t *json_at(const json_t *value, const char *path);
/* Whether `value`, which may be NULL, is this string. */
bool json_is_word(const json_t *value, const char *word);

#endif
