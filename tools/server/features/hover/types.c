/* Sizes and alignments. The module keeps no place for a type without a name, so the text under the
 * cursor is read again. */
#include "tools/server/features/hover/facts.h"

#include "ir/print/printer.h"

#include <inttypes.h>

enum { DEEPEST_TYPE = 64, LONGEST_TYPE = 400 };

static bool take(Lexemes *at, TokenKind kind) {
    bool is_there = at->current.token.kind == kind;
    if (is_there)
        lexemes_advance(at);
    return is_there;
}

static bool take_number(Lexemes *at, uint64_t most, uint64_t *number) {
    *number = at->current.token.number;
    return !at->current.token.form && *number <= most && take(at, TOKEN_INTEGER);
}

static TypeId find_named(const Module *m, Spelling spelling) {
    Buffer plain = {0};
    spelling_add(&plain, spelling);
    Name name = spelling.is_number ? name_from_number(spelling.number)
                                   : name_from_string(string_find(m, buffer_text(&plain)));
    buffer_free(&plain);
    for (uint32_t i = 1; name.id && i < m->types.count; i++)
        if (m->types.items[i].flags & TYPE_NAMED && m->types.items[i].name.id == name.id)
            return (TypeId){i};
    return NO_TYPE;
}

static TypeId read_nested(Module *m, Lexemes *at, unsigned depth);

static TypeId read_pointer(Module *m, Lexemes *at) {
    uint64_t space = 0;
    if (take(at, TOKEN_ADDRSPACE) &&
        !(take(at, TOKEN_OPEN_PAREN) && take_number(at, TYPE_MAX_ADDRESS_SPACE, &space) &&
          take(at, TOKEN_CLOSE_PAREN)))
        return NO_TYPE;
    return type_pointer(m, (uint32_t)space);
}

/* After the brace. */
static TypeId read_struct(Module *m, Lexemes *at, unsigned depth, bool is_packed) {
    TypeVector members = {0};
    bool is_whole = true;
    while (is_whole && !take(at, TOKEN_CLOSE_BRACE)) {
        TypeId member =
            !members.count || take(at, TOKEN_COMMA) ? read_nested(m, at, depth) : NO_TYPE;
        vector_push(&members, member);
        is_whole = member.id;
    }
    is_whole = is_whole && (!is_packed || take(at, TOKEN_CLOSE_ANGLE));
    TypeId type = is_whole ? type_struct(m, members.items, members.count, is_packed) : NO_TYPE;
    vector_free(&members);
    return type;
}

/* `N x TYPE` and the closing bracket. */
static TypeId read_elements(Module *m, Lexemes *at, unsigned depth, TokenKind closing) {
    bool is_vector = closing == TOKEN_CLOSE_ANGLE;
    bool is_scalable = is_vector && take(at, TOKEN_VSCALE) && take(at, TOKEN_X);
    uint64_t count;
    if (!take_number(at, is_vector ? UINT32_MAX : UINT64_MAX, &count) || !take(at, TOKEN_X))
        return NO_TYPE;
    TypeId element = read_nested(m, at, depth);
    if (!element.id || !take(at, closing))
        return NO_TYPE;
    if (!is_vector)
        return type_array(m, element, count);
    bool is_lane = type_is_integer(m, element) || type_is_float(element) ||
                   type_is_pointer(m, element) || type_kind(m, element) == TYPE_BYTE;
    return is_lane && count ? type_vector(m, element, (uint32_t)count, is_scalable) : NO_TYPE;
}

static TypeId read_nested(Module *m, Lexemes *at, unsigned depth) {
    Token token = at->current.token;
    if (++depth > DEEPEST_TYPE)
        return NO_TYPE;
    lexemes_advance(at);
    switch (token.kind) {
    case TOKEN_TYPE:
        return (TypeId){token.row};
    case TOKEN_SIZED_TYPE:
        if (!token.number || token.number > TYPE_MAX_BITS)
            return NO_TYPE;
        return (token.row == TYPE_BYTE ? type_byte : type_integer)(m, (uint32_t)token.number);
    case TOKEN_PTR:
        return read_pointer(m, at);
    case TOKEN_LOCAL:
        return find_named(m, spelling_of(m->source, token));
    case TOKEN_OPEN_BRACE:
        return read_struct(m, at, depth, false);
    case TOKEN_OPEN_BRACKET:
        return read_elements(m, at, depth, TOKEN_CLOSE_BRACKET);
    case TOKEN_OPEN_ANGLE:
        return take(at, TOKEN_OPEN_BRACE) ? read_struct(m, at, depth, true)
                                          : read_elements(m, at, depth, TOKEN_CLOSE_ANGLE);
    default:
        return NO_TYPE;
    }
}

TypeId type_read(Module *m, Lexemes *at) {
    return read_nested(m, at, 0);
}

void add_type(Buffer *out, const Module *m, const char *before, TypeId type) {
    if (!type.id)
        return;
    Printer p = {.m = m, .release = print_release_for(m), .limit = LONGEST_TYPE};
    print_type(&p, type);
    buffer_format(out, "%s%s\n", before, buffer_string(&p.out));
    buffer_free(&p.out);
}

void add_size(Buffer *out, Module *m, TypeId type) {
    if (!type.id)
        return;
    bool is_sized = type_measure(m, type);
    if (type_has_trait(m, type, TRAIT_BROKEN))
        return;
    if (!is_sized) {
        buffer_add(out, "; has no size\n");
        return;
    }
    uint64_t size = type_alloc_size(m, type);
    buffer_format(out, "; size %s%" PRIu64 " byte%s, alignment %" PRIu64 "\n",
                  type_has_trait(m, type, TRAIT_HOLDS_SCALABLE) ? "vscale x " : "", size,
                  size == 1 ? "" : "s", align_bytes(type_get(m, type)->abi_align));
}
