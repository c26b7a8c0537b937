/* Builds the fixes that consist of one edit. */
#include "parser/advice/remedies.h"

Fix *remedy_start(Diagnostic *finding, Certainty certainty, const char *verb, const char *text) {
    Text shown = text_trim(text_of(text));
    return certainty == SURE
               ? diagnostic_fix(finding, "%s '%.*s'", verb, (int)shown.size, shown.bytes)
               : diagnostic_guess(finding, "%s '%.*s'", verb, (int)shown.size, shown.bytes);
}

static void add_edit(Diagnostic *finding, Certainty certainty, Splice splice, Place at,
                     const char *format, va_list arguments) {
    Buffer buffer = {0};
    buffer_format_list(&buffer, format, arguments);
    const char *text = buffer_string(&buffer);
    fix_edit(remedy_start(finding, certainty, splice == SPLICE_REPLACE ? "write" : "add", text),
             splice, at, "%s", text);
    buffer_free(&buffer);
}

Diagnostic *remedy_replace(Diagnostic *finding, Certainty certainty, Place at, const char *format,
                           ...) {
    va_list arguments;
    va_start(arguments, format);
    add_edit(finding, certainty, SPLICE_REPLACE, at, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *remedy_insert(Diagnostic *finding, Certainty certainty, Splice splice, Place at,
                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_edit(finding, certainty, splice, at, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *remedy_remove(Diagnostic *finding, Certainty certainty, Place at, const char *what) {
    fix_remove(remedy_start(finding, certainty, "remove", what), at);
    return finding;
}

Diagnostic *refuse_feature(Parser *p, Feature feature, Place at) {
    if (dialect_require(p->m->dialect, feature, p->diagnostics, at))
        return NULL;
    return &vector_last(&p->diagnostics->list);
}

Loc end_of_token(const Parser *p, Loc loc) {
    Lexer lexer = lexer_start(p->m->source, loc);
    lexer_next(&lexer);
    return lexer_position(&lexer);
}

Place word_with_arguments(const Parser *p, Loc loc) {
    enum { MOST_TOKENS = 256 };
    Place word = place_range(loc, end_of_token(p, loc));
    Lexer lexer = lexer_start(p->m->source, word.end);
    if (lexer_next(&lexer).kind != TOKEN_OPEN_PAREN)
        return word;
    for (int depth = 1, count = 0; count < MOST_TOKENS; count++) {
        TokenKind kind = lexer_next(&lexer).kind;
        depth += (kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN);
        Loc end = lexer_position(&lexer);
        if (!depth)
            return memchr(p->m->source->bytes + loc, '\n', end - loc) ? word
                                                                      : place_range(loc, end);
    }
    return word;
}
