/* One short walk over the tokens for each sort of aim. */
#include "lexer/locate.h"

#include "lexer/lexer.h"

#include <sys/param.h>

/* These bounds keep many findings on one very long line from costing its length each. */
enum { REACH = 16 * 1024, MOST_OPERAND_TOKENS = 64 };

/* The tokens of one line, from an anchor on. */
typedef struct {
    Lexer lexer;
    Loc line_end;
    Token token;
    int depth; /* of brackets, after the token */
} Walk;

static Loc end_of_line(const Source *source, Loc from) {
    Loc reach = MIN(source->size - from, REACH);
    const char *start = source->bytes + from, *end = memchr(start, '\n', reach);
    if (!end)
        end = start + reach;
    if (end > start && end[-1] == '\r')
        end--;
    return (Loc)(end - source->bytes);
}

static Walk walk_start(const Source *source, Loc anchor) {
    return (Walk){.lexer = lexer_start(source, anchor), .line_end = end_of_line(source, anchor)};
}

static bool walk_next(Walk *walk) {
    walk->token = lexer_next(&walk->lexer);
    if (walk->token.kind >= TOKEN_CLOSE_PAREN)
        walk->depth--;
    else if (walk->token.kind >= TOKEN_OPEN_PAREN)
        walk->depth++;
    return walk->token.kind != TOKEN_END && walk->token.loc < walk->line_end;
}

static Place walk_place(const Walk *walk) {
    return place_range(walk->token.loc, MIN(lexer_position(&walk->lexer), walk->line_end));
}

static Text walk_text(const Walk *walk) {
    Place place = walk_place(walk);
    return (Text){walk->lexer.source->bytes + place.loc, place.end - place.loc};
}

/* Where no token starts, as in a comment or a string, it is one byte. */
static Place find_token(const Source *source, Loc anchor) {
    Walk walk = walk_start(source, anchor);
    if (walk_next(&walk) && walk.token.loc == anchor)
        return walk_place(&walk);
    return place_range(anchor, MIN(anchor + 1, walk.line_end));
}

static bool follows_operand(TokenKind kind) {
    return kind == TOKEN_COMMA || kind == TOKEN_TO || kind == TOKEN_ORDERING ||
           kind == TOKEN_SYNCSCOPE;
}

static bool ends_operand(const Walk *walk, TokenKind before) {
    bool opens_arguments = walk->token.kind == TOKEN_OPEN_PAREN && walk->depth == 1 &&
                           (before == TOKEN_LOCAL || before == TOKEN_GLOBAL);
    bool names_next_block = walk->token.kind == TOKEN_UNWIND && before == TOKEN_LOCAL;
    return walk->depth < 0 || opens_arguments || names_next_block ||
           (walk->depth == 0 && follows_operand(walk->token.kind));
}

static bool find_operand(const Source *source, Place *place) {
    Walk walk = walk_start(source, place->loc);
    if (!walk_next(&walk) || walk.token.loc != place->loc)
        return false;
    Place last = walk_place(&walk);
    for (int count = 1; count < MOST_OPERAND_TOKENS; count++) {
        int depth_before = walk.depth;
        TokenKind before = walk.token.kind;
        if (!walk_next(&walk) || ends_operand(&walk, before))
            break;
        /* A value in brackets counts as one token. */
        last = place_range(depth_before > 0 ? last.loc : walk.token.loc, walk_place(&walk).end);
    }
    *place = place->aim == AIM_VALUE ? last : place_range(place->loc, last.end);
    return true;
}

static bool find_opcode(const Source *source, Place *place) {
    Walk walk = walk_start(source, place->loc);
    if (!walk_next(&walk))
        return false;
    bool is_named = walk.token.kind == TOKEN_LOCAL;
    if (is_named && !(walk_next(&walk) && walk.token.kind == TOKEN_EQUALS && walk_next(&walk)))
        return false;
    *place = walk_place(&walk);
    return true;
}

static bool is_wanted(const Walk *walk, const Place *place) {
    Text text = walk_text(walk);
    if (place->aim == AIM_FIELD) {
        /* Deeper labels are those of nodes that are written inside this one. */
        return walk->depth == 1 && text_consume(&text, place->word) && text_is(text, ":");
    }
    return text_is(text, place->word) || (place->synonym && text_is(text, place->synonym));
}

static bool find_word(const Source *source, Place *place) {
    for (Walk walk = walk_start(source, place->loc); walk_next(&walk);)
        if (is_wanted(&walk, place)) {
            *place = walk_place(&walk);
            return true;
        }
    return false;
}

static bool find(const Source *source, Place *place) {
    switch (place->aim) {
    case AIM_TOKEN:
        *place = find_token(source, place->loc);
        return true;
    case AIM_OPERAND:
    case AIM_VALUE:
        return find_operand(source, place);
    case AIM_OPCODE:
        return find_opcode(source, place);
    case AIM_WORD:
    case AIM_FIELD:
        return find_word(source, place);
    case AIM_EXACT:
        break;
    }
    return true;
}

bool place_locate(const Source *source, Place *place) {
    if (find(source, place))
        return true;
    *place = find_token(source, place->loc);
    return false;
}

static bool locate_edit(const Source *source, TextEdit *edit) {
    if (!place_locate(source, &edit->at))
        return false;
    Place *at = &edit->at;
    if (edit->splice == SPLICE_BEFORE) {
        at->end = at->loc;
    } else if (edit->splice == SPLICE_AFTER) {
        at->loc = at->end;
    } else if (edit->splice == SPLICE_REMOVE) {
        /* The space after it, or failing that the one before, so that no double or stray one stays.
         */
        if (source->bytes[at->end] == ' ')
            at->end++;
        else if (at->loc && source->bytes[at->loc - 1] == ' ')
            at->loc--;
    }
    edit->splice = SPLICE_REPLACE;
    return true;
}

static void locate_fixes(const Source *source, Diagnostic *finding) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < finding->fixes.count; i++) {
        Fix *fix = &finding->fixes.items[i];
        bool is_whole = true;
        for (uint32_t k = 0; k < fix->edits.count; k++)
            is_whole = is_whole && locate_edit(source, &fix->edits.items[k]);
        if (is_whole)
            finding->fixes.items[kept++] = *fix;
        else
            fix_free(fix);
    }
    finding->fixes.count = kept;
}

void findings_locate(const Source *source, Diagnostics *findings) {
    for (uint32_t i = 0; i < findings->list.count; i++) {
        Diagnostic *finding = &findings->list.items[i];
        place_locate(source, &finding->at);
        for (uint32_t k = 0; k < finding->notes.count; k++)
            place_locate(source, &finding->notes.items[k].at);
        locate_fixes(source, finding);
    }
    diagnostics_sort(findings);
}
