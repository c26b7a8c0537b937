/* Finds which names the whole text contains, so that a fix does not choose between two things of
 * the same name. The first query lexes the text. Only hashes are kept: a collision merely turns a
 * safe fix into a guess. */
#include "parser/advice/advice.h"

/* `function` is where the function of a local starts. */
static uint64_t name_key(const Source *source, Token name, NameSort sort, Loc function) {
    enum { HASH_BITS = 32 };
    Text text = name.form & FORM_NUMBERED ? (Text){(const char *)&name.number, sizeof name.number}
                                          : token_text(source, name);
    return (uint64_t)(sort == NAME_OF_LOCAL ? function : 0) << HASH_BITS |
           hash_bytes(text.bytes, text.size, sort);
}

static void gather_names(const Source *source, Map *names) {
    *map_at(names, 0) = true; /* marks the map as built */
    Loc function = 0;
    for (TokenCursor at = cursor_start(source, 0); at.current.token.kind; cursor_advance(&at)) {
        Token token = at.current.token, next = at.ahead[0].token, after_next = at.ahead[1].token;
        /* A definition that lacks its sigil may be of either sort. */
        bool is_bare = token.kind == TOKEN_WORD && next.kind == TOKEN_EQUALS;
        if (token.kind == TOKEN_DEFINE)
            function = token.loc;
        if (token.kind == TOKEN_GLOBAL || is_bare)
            *map_at(names, name_key(source, token, NAME_OF_GLOBAL, function)) = true;
        NameSort sort = after_next.kind == TOKEN_TYPE_WORD ? NAME_OF_TYPE : NAME_OF_LOCAL;
        if (token.kind == TOKEN_LOCAL || is_bare)
            *map_at(names, name_key(source, token, sort, function)) = true;
    }
}

bool is_name_written(Parser *p, Token name, NameSort sort) {
    if (sort == NAME_OF_LOCAL && !p->body.is_open)
        return false;
    if (!p->scope.written_names.entries.count)
        gather_names(p->m->source, &p->scope.written_names);
    Loc function =
        sort == NAME_OF_LOCAL ? p->m->globals.items[value_index(p->body.function)].start_loc : 0;
    return map_get(&p->scope.written_names, name_key(p->m->source, name, sort, function));
}
