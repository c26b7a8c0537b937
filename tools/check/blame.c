/* One pass over the tokens finds the entities and the definitions. The text has errors, so these
 * are estimates: the caller checks the outcome of every verdict. */
#include "tools/check/blame.h"

#include "lexer/cursor.h"
#include "tools/check/draft.h"

/* `entity` is 0 for a name that the whole module sees. */
static uint64_t name_key(const Source *source, Token name, uint32_t entity) {
    enum { HASH_BITS = 32 };
    Text text = lexeme_text(source, lexeme_at(source, name.loc));
    return (uint64_t)entity << HASH_BITS | hash_bytes(text.bytes, text.size, 0);
}

static bool is_name(Token token) {
    return token.kind == TOKEN_LOCAL || token.kind == TOKEN_GLOBAL ||
           token.kind == TOKEN_MD_NUMBER || token.kind == TOKEN_MD_NAME ||
           token.kind == TOKEN_GROUP || token.kind == TOKEN_COMDAT_NAME;
}

static void index_source(Blame *blame) {
    LineIndex lines = line_index_build(blame->source);
    blame->lines = (IndexVector){lines.items, lines.count, lines.capacity};
    vector_push(&blame->entities, 0);
    bool awaits_name = false;
    for (TokenCursor at = cursor_start(blame->source, 0); at.current.token.kind;
         cursor_advance(&at)) {
        Token token = at.current.token, next = at.ahead[0].token, after_next = at.ahead[1].token;
        bool starts_function = token.kind == TOKEN_DEFINE || token.kind == TOKEN_DECLARE;
        bool is_assigned = is_name(token) && next.kind == TOKEN_EQUALS;
        bool is_local = token.kind == TOKEN_LOCAL && after_next.kind != TOKEN_TYPE_WORD;
        bool names_function = awaits_name && token.kind == TOKEN_GLOBAL;
        if (cursor_starts_entity(&at))
            vector_push(&blame->entities, token.loc);
        if (is_assigned || names_function)
            *map_at(&blame->definitions,
                    name_key(blame->source, token, is_local ? blame->entities.count : 0)) =
                token.loc + 1;
        awaits_name = starts_function || (awaits_name && !names_function);
    }
}

/* The search for one error in one scope. */
typedef struct {
    Blame *blame;
    const NewError *error;
    const IndexVector *sites;
    BlameScope scope;
} Search;

static void try_range(const Search *search, Loc start, Loc end) {
    if (offsets_below(search->sites, start) < offsets_below(search->sites, end))
        vector_push(&search->blame->ranges,
                    (BlamedRange){search->error->key, search->scope, start, end});
}

/* The range of `starts` that holds `loc`. The last one holds the end of the text too. */
static SourceRange range_around(const Blame *blame, const IndexVector *starts, Loc loc) {
    uint32_t next = offsets_below(starts, loc + 1);
    return range_between(starts->items[next - 1],
                         next < starts->count ? starts->items[next] : blame->source->size + 1);
}

static void try_around(const Search *search, const IndexVector *starts, Loc loc) {
    SourceRange range = range_around(search->blame, starts, loc);
    try_range(search, range.loc, range.end);
}

static void try_definitions(const Search *search, Loc start, Loc end) {
    enum { MOST_TOKENS = 64 };
    const Blame *blame = search->blame;
    uint32_t entity = offsets_below(&blame->entities, start + 1);
    Lexer lexer = lexer_start(blame->source, start);
    for (int count = 0; count < MOST_TOKENS; count++) {
        Token token = lexer_next(&lexer);
        if (token.kind == TOKEN_END || token.loc >= end)
            return;
        if (!is_name(token))
            continue;
        Loc defined = map_get(&blame->definitions, name_key(blame->source, token, entity));
        if (!defined)
            defined = map_get(&blame->definitions, name_key(blame->source, token, 0));
        if (defined)
            try_around(search, &blame->lines, defined - 1);
    }
}

static void try_related(const Search *search) {
    enum { NEARBY_BYTES = 256 }; /* so that many errors on one line do not each cost its length */
    const NewError *error = search->error;
    Blame *blame = search->blame;
    uint32_t before = blame->ranges.count;
    for (uint32_t i = 0; i < error->notes.count; i++)
        try_around(search, &blame->lines, error->notes.items[i]);
    if (blame->ranges.count > before)
        return;
    SourceRange line = range_around(blame, &blame->lines, error->at.loc);
    try_definitions(search, error->at.loc - line.loc < NEARBY_BYTES ? line.loc : error->at.loc,
                    line.end);
}

static void try_scope(const Search *search) {
    SourceRange at = search->error->at;
    if (search->scope == BLAME_PLACE)
        try_range(search, at.loc, MAX(at.end, at.loc + 1));
    else if (search->scope == BLAME_LINE)
        try_around(search, &search->blame->lines, at.loc);
    else if (search->scope == BLAME_RELATED)
        try_related(search);
    else
        try_around(search, &search->blame->entities, at.loc);
}

bool blame_error(Blame *blame, const NewError *error, const IndexVector *sites, BlameScope widest) {
    if (!blame->entities.count)
        index_source(blame);
    uint32_t *next_scope = map_at(&blame->scopes, error->key), before = blame->ranges.count;
    Search search = {blame, error, sites, MAX(*next_scope, (uint32_t)error->narrowest)};
    for (; search.scope <= widest && blame->ranges.count == before; search.scope++)
        try_scope(&search);
    bool is_found = blame->ranges.count > before;
    *next_scope = is_found || widest < BLAME_ENTITY ? search.scope : BLAME_FILE + 1;
    return is_found;
}

void blame_file(Blame *blame) {
    vector_push(&blame->ranges, (BlamedRange){0, BLAME_FILE, 0, blame->source->size + 1});
}

static int by_start(const void *left, const void *right) {
    const BlamedRange *a = left, *b = right;
    return COMPARE(a->start, b->start);
}

void blame_mark(const Blame *blame, const IndexVector *sites, bool *is_barred,
                IndexVector *doubtful) {
    if (!blame->ranges.count)
        return;
    vector_sort(&blame->ranges, by_start);
    Loc barred_until = 0;
    uint32_t next_site = 0;
    for (uint32_t i = 0; i < blame->ranges.count; i++) {
        const BlamedRange *range = &blame->ranges.items[i];
        if (range->scope != BLAME_FILE && map_get(&blame->scopes, range->error) != range->scope + 1)
            continue;
        uint32_t first = offsets_below(sites, range->start), end = offsets_below(sites, range->end);
        if (end - first > 1) {
            for (next_site = MAX(next_site, first); next_site < end; next_site++)
                vector_push(doubtful, sites->items[next_site]);
        } else {
            for (barred_until = MAX(barred_until, range->start); barred_until < range->end;)
                is_barred[barred_until++] = true;
        }
    }
    /* One that is blamed alone as well is not in doubt. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < doubtful->count; i++)
        if (!is_barred[doubtful->items[i]]) {
            is_barred[doubtful->items[i]] = true;
            doubtful->items[kept++] = doubtful->items[i];
        }
    doubtful->count = kept;
}

void blame_free(Blame *blame) {
    vector_free(&blame->lines);
    vector_free(&blame->entities);
    map_free(&blame->definitions);
    map_free(&blame->scopes);
    vector_free(&blame->ranges);
}
