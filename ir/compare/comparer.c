/* Records differences. */
#include "ir/compare/comparer.h"

Difference *differ(Comparer *c, Loc a, Loc b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message =
        diagnostics_add_list(&c->found.words, place_token(0), RULE_DIFFERENCE, format, arguments)
            ->message;
    va_end(arguments);
    vector_push(&c->found.list, (Difference){.locs = {a, b},
                                             .causes = {c->causes[0], c->causes[1]},
                                             .message = message,
                                             .subject = c->subject,
                                             .order = a});
    blame(c, NOWHERE, NOWHERE);
    return &vector_last(&c->found.list);
}

bool blame(Comparer *c, Loc a, Loc b) {
    c->causes[0] = a;
    c->causes[1] = b;
    return false;
}
