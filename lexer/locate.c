/* Resolves each kind of range with a short walk over the tokens of one line. */
#include "lexer/locate.h"

#include "lexer/cursor.h"

#include <ctype.h>

/* These bounds keep many diagnostics on one very long line from costing its length each. */
enum { REACH = 16 * 1024, MOST_OPERAND_TOKENS = 64 };

static Loc end_of_line(const Source *source, Loc from) {
    Loc reach = MIN(source->size - from, REACH);
    const char *start = source->bytes + from, *end = memchr(start, '\n', reach);
    if (!end)
        end = start + reach;
    if (end > start && end[-1] == '\r')
        end--;
    return (Loc)(end - source->bytes);
}

static bool is_before(const TokenCursor *at, Loc line_end) {
    return at->current.token.kind != TOKEN_END && at->current.token.loc < line_end;
}

static SourceRange clipped(Lexeme lexeme, Loc line_end) {
    return range_between(lexeme.token.loc, MIN(lexeme.end, line_end));
}

/* Where no token starts, as in a comment or a string, the range is one byte. */
static SourceRange find_token(const Source *source, Loc anchor, Loc line_end) {
    Lexeme first = lexeme_at(source, anchor);
    if (first.token.kind != TOKEN_END && first.token.loc == anchor)
        return clipped(first, line_end);
    return range_between(anchor, MIN(anchor + 1, line_end));
}

static bool follows_operand(TokenKind kind) {
    return kind == TOKEN_COMMA || kind == TOKEN_TO || kind == TOKEN_ORDERING ||
           kind == TOKEN_SYNCSCOPE;
}

static bool ends_operand(const TokenCursor *at) {
    TokenKind before = at->previous.token.kind, kind = at->current.token.kind;
    bool opens_arguments = kind == TOKEN_OPEN_PAREN && at->depth == 1 &&
                           (before == TOKEN_LOCAL || before == TOKEN_GLOBAL);
    bool names_next_block = kind == TOKEN_UNWIND && before == TOKEN_LOCAL;
    return at->depth < 0 || opens_arguments || names_next_block ||
           (at->depth == 0 && follows_operand(kind));
}

static bool find_operand(TokenCursor at, Loc line_end, SourceRange *place) {
    if (!is_before(&at, line_end) || at.current.token.loc != place->loc)
        return false;
    SourceRange last = clipped(at.current, line_end);
    for (int count = 1; count < MOST_OPERAND_TOKENS; count++) {
        int depth_before = at.depth;
        cursor_advance(&at);
        if (!is_before(&at, line_end) || ends_operand(&at))
            break;
        /* A value in brackets counts as one token. */
        last = range_between(depth_before > 0 ? last.loc : at.current.token.loc,
                             MIN(at.current.end, line_end));
    }
    *place = place->kind == RANGE_VALUE ? last : range_between(place->loc, last.end);
    return true;
}

static bool find_opcode(TokenCursor at, Loc line_end, SourceRange *place) {
    if (at.current.token.kind == TOKEN_LOCAL) {
        if (at.ahead[0].token.kind != TOKEN_EQUALS)
            return false;
        at.current = at.ahead[1];
    }
    if (!is_before(&at, line_end))
        return false;
    *place = clipped(at.current, line_end);
    return true;
}

static bool is_wanted(const TokenCursor *at, const SourceRange *place) {
    Text text = lexeme_text(at->lexer.source, at->current);
    if (place->kind == RANGE_FIELD) {
        /* Deeper labels belong to nodes that are written inside this one. */
        return at->depth == 1 && text_consume(&text, place->word) && text_is(text, ":");
    }
    return text_is(text, place->word) || (place->synonym && text_is(text, place->synonym));
}

static bool find_word(TokenCursor at, Loc line_end, SourceRange *place) {
    for (; is_before(&at, line_end); cursor_advance(&at))
        if (is_wanted(&at, place)) {
            *place = clipped(at.current, line_end);
            return true;
        }
    return false;
}

bool range_locate(const Source *source, SourceRange *place) {
    if (place->kind == RANGE_EXACT)
        return true;
    Loc line_end = end_of_line(source, place->loc);
    bool is_token = place->kind == RANGE_TOKEN, is_found = false;
    if (place->kind == RANGE_OPERAND || place->kind == RANGE_VALUE)
        is_found = find_operand(cursor_start(source, place->loc), line_end, place);
    else if (place->kind == RANGE_OPCODE)
        is_found = find_opcode(cursor_start(source, place->loc), line_end, place);
    else if (!is_token)
        is_found = find_word(cursor_start(source, place->loc), line_end, place);
    if (!is_found)
        *place = find_token(source, place->loc, line_end);
    return is_found || is_token;
}

/* Whether the bytes before `start` and at `end` would run together as one token. */
static bool would_join(const Source *source, Loc start, Loc end) {
    return start && isalnum((unsigned char)source->bytes[start - 1]) &&
           (isalnum((unsigned char)source->bytes[end]) || source->bytes[end] == '-');
}

/* Extends a removal to the space after it, or else the one before, so that no stray space remains.
 */
static void widen_removal(const Source *source, TextEdit *edit) {
    SourceRange *at = &edit->at;
    if (source->bytes[at->end] == ' ') {
        at->end += !would_join(source, at->loc, at->end + 1);
    } else if (at->loc && source->bytes[at->loc - 1] == ' ') {
        at->loc -= !would_join(source, at->loc - 1, at->end);
    } else if (would_join(source, at->loc, at->end)) {
        free(edit->text);
        edit->text = string_copy(TEXT(" "));
    }
}

static bool locate_edit(const Source *source, TextEdit *edit) {
    if (!range_locate(source, &edit->at))
        return false;
    SourceRange *at = &edit->at;
    if (edit->splice == SPLICE_BEFORE) {
        at->end = at->loc;
    } else if (edit->splice == SPLICE_AFTER) {
        at->loc = at->end;
    } else if (edit->splice == SPLICE_REMOVE) {
        widen_removal(source, edit);
    }
    edit->splice = SPLICE_REPLACE;
    return true;
}

static void locate_fixes(const Source *source, Diagnostic *diagnostic) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < diagnostic->fixes.count; i++) {
        Fix *fix = &diagnostic->fixes.items[i];
        bool is_whole = true;
        for (uint32_t k = 0; k < fix->edits.count; k++)
            is_whole = is_whole && locate_edit(source, &fix->edits.items[k]);
        if (is_whole)
            diagnostic->fixes.items[kept++] = *fix;
        else
            fix_free(fix);
    }
    diagnostic->fixes.count = kept;
}

typedef struct {
    SourceRange asked, found;
} LocatedPlace;

/* Many diagnostics and notes may be at one place, where the tokens may be long. */
typedef struct {
    Map index; /* by anchor and kind: a place in `places`, from 1 */
    VECTOR(LocatedPlace) places;
} PlaceCache;

static void locate_once(const Source *source, PlaceCache *cache, SourceRange *at) {
    if (at->kind == RANGE_EXACT)
        return;
    uint32_t *place = map_at(&cache->index, pair_key(at->loc, at->kind));
    const SourceRange *known = *place ? &cache->places.items[*place - 1].asked : NULL;
    if (!known || known->word != at->word || known->synonym != at->synonym) {
        vector_push(&cache->places, (LocatedPlace){*at, *at});
        range_locate(source, &vector_last(&cache->places).found);
        *place = cache->places.count;
    }
    *at = cache->places.items[*place - 1].found;
}

void diagnostics_locate(const Source *source, Diagnostics *diagnostics) {
    PlaceCache cache = {0};
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *diagnostic = &diagnostics->list.items[i];
        locate_once(source, &cache, &diagnostic->at);
        for (uint32_t k = 0; k < diagnostic->notes.count; k++)
            locate_once(source, &cache, &diagnostic->notes.items[k].at);
        locate_fixes(source, diagnostic);
    }
    map_free(&cache.index);
    vector_free(&cache.places);
    diagnostics_sort(diagnostics);
}
