/* Builds the fixes that consist of one edit. */
#include "parser/advice/fixits.h"

#include "ir/numbers/float.h"

Fix *fixit_start(Diagnostic *diagnostic, Applicability applicability, const char *verb,
                 const char *text) {
    Text shown = text_trim(text_of(text));
    return applicability == SURE
               ? diagnostic_fix(diagnostic, "%s '%.*s'", verb, (int)shown.size, shown.bytes)
               : diagnostic_guess(diagnostic, "%s '%.*s'", verb, (int)shown.size, shown.bytes);
}

/* Frees `text`. */
static Diagnostic *add_edit(Diagnostic *diagnostic, Applicability applicability, Splice splice,
                            SourceRange at, char *text) {
    fix_edit(
        fixit_start(diagnostic, applicability, splice == SPLICE_REPLACE ? "write" : "add", text),
        splice, at, "%s", text);
    free(text);
    return diagnostic;
}

Diagnostic *fixit_replace(Diagnostic *diagnostic, Applicability applicability, SourceRange at,
                          const char *format, ...) {
    return add_edit(diagnostic, applicability, SPLICE_REPLACE, at, FORMATTED(format));
}

Diagnostic *fixit_insert(Diagnostic *diagnostic, Applicability applicability, Splice splice,
                         SourceRange at, const char *format, ...) {
    return add_edit(diagnostic, applicability, splice, at, FORMATTED(format));
}

Diagnostic *fixit_remove(Diagnostic *diagnostic, Applicability applicability, SourceRange at,
                         const char *what) {
    fix_remove(fixit_start(diagnostic, applicability, "remove", what), at);
    return diagnostic;
}

Diagnostic *fixit_decimal(Parser *p, Diagnostic *diagnostic, Applicability applicability,
                          TypeKind kind, SourceRange at, const char *format, ...) {
    Buffer literal = {0};
    char *written = FORMATTED(format);
    buffer_add(&literal, written);
    free(written);
    Text decimal = text_of(buffer_string(&literal));
    /* A release that is only on trial may have been chosen for this very literal. */
    unsigned release = p->m->release_origin == RELEASE_ON_TRIAL ? RELEASE_DEFAULT : p->m->release;
    FloatBits bits;
    bool is_respelt = float_parse(decimal, kind, release, &bits) != FLOAT_OK &&
                      float_parse(decimal, kind, feature_releases(FEATURE_FLOAT_LITERAL).first,
                                  &bits) == FLOAT_OK;
    if (is_respelt) {
        literal.size = 0;
        float_print(&literal, kind, bits, release);
    }
    diagnostic_help(diagnostic, "write %s%s", show_text(p, buffer_text(&literal)),
                    is_respelt ? ", the nearest value of this type" : "");
    fixit_replace(diagnostic, applicability, at, "%s", buffer_string(&literal));
    buffer_free(&literal);
    return diagnostic;
}

bool is_octal_in_c(Text integer) {
    text_consume(&integer, "-");
    bool has_zero = false;
    while (text_consume(&integer, "0"))
        has_zero = true;
    return has_zero && integer.size > 1 && strspn(integer.bytes, "01234567") >= integer.size;
}

Diagnostic *refuse_feature(Parser *p, Feature feature, SourceRange at) {
    if (release_require(p->m, feature, p->diagnostics, at))
        return NULL;
    return &vector_last(&p->diagnostics->list);
}

Loc end_of_token(const Parser *p, Loc loc) {
    return lexeme_at(p->m->source, loc).end;
}

Text text_before_on_line(const Parser *p, Loc loc) {
    Text before = {p->m->source->bytes, loc};
    while (text_ends_with(before, " ") || text_ends_with(before, "\t"))
        before.size--;
    return before;
}
