/* Looks through a text for `ptr` and `*` before it is parsed. */
#include "parser/resolve/pointers.h"

#include "lexer/lexer.h"

#include <ctype.h>

/* The first token of either kind, or the end of the text. */
static Token find_token(const Source *source, TokenKind one, TokenKind other) {
    Lexer lexer = lexer_start(source, 0);
    Token token = lexer_next(&lexer);
    while (token.kind && token.kind != one && token.kind != other)
        token = lexer_next(&lexer);
    return token;
}

bool text_starts_typed(const Source *source) {
    return find_token(source, TOKEN_PTR, TOKEN_STAR).kind == TOKEN_STAR;
}

static bool continues_name(char c) {
    return isalnum((unsigned char)c) || (c && strchr("%@!$._-", c));
}

/* Much faster than lexing, and nearly always says no to a text with typed pointers. */
static bool may_hold_ptr(const Source *source) {
    const char *start = source->bytes, *end = start + source->size;
    for (const char *at = start; (at = memchr(at, 'p', (size_t)(end - at))); at++)
        if (at[1] == 't' && at[2] == 'r' && !isalnum((unsigned char)at[3]) &&
            (at == start || at[-1] == ':' || at[-1] == '"' ? at[3] != '"'
                                                           : !continues_name(at[-1])))
            return true;
    return false;
}

bool report_opaque_pointer(const Module *m, Diagnostics *diagnostics) {
    Token token =
        may_hold_ptr(m->source) ? find_token(m->source, TOKEN_PTR, TOKEN_PTR) : (Token){0};
    if (!token.kind)
        return false;
    Releases releases = feature_releases(FEATURE_OPAQUE_POINTERS);
    Diagnostic *error;
    if (module_supports(m, releases)) {
        error = diagnostics_add(diagnostics, token.loc, RULE_LLVM_VERSION,
                                "LLVM %u does not read 'ptr' after a typed pointer", m->release);
        diagnostic_help(error, "use one kind of pointer throughout");
    } else {
        release_report(m, releases, diagnostics, range_token(token.loc), "'ptr'", NULL);
        error = &vector_last(&diagnostics->list);
        diagnostic_help(
            error,
            "write the pointee type, as in 'i8*', or convert the file with 'llvet print "
            "--to=%u'",
            m->release);
    }
    error->differing =
        release_set_of(releases) | release_set_of(feature_releases(FEATURE_MIXED_POINTERS));
    return true;
}
