/* The requests about a document that the server answers, and the capabilities that announce them.
 */
#ifndef TOOLS_SERVER_METHODS_H
#define TOOLS_SERVER_METHODS_H

#include "tools/server/request.h"

typedef enum { ABOUT_DOCUMENT, ABOUT_POSITION, ABOUT_RANGE } Subject;

typedef struct {
    const char *name;
    Subject subject;
    json_t *(*answer)(Request *request);
} Method;

/* NULL if there is none. */
const Method *method_find(const json_t *name);

Client client_read(const json_t *capabilities);
/* The result of `initialize`. */
json_t *server_describe(const Client *client);

#endif
