/* Limits the searches for similar names, and turns a match into a "did you mean" help and a fix. */
#include "parser/advice/advice.h"

#include "parser/advice/fixits.h"

#include <ctype.h>

bool may_suggest(Parser *p, SearchKind sort) {
    SearchBudget *budget = &p->scope.budget;
    return budget->work_left && budget->searches[sort]++ < budget->most_searches;
}

static bool needs_quotes(Text name) {
    for (size_t i = 0; i < name.size; i++)
        if (!isalnum((unsigned char)name.bytes[i]) && !strchr("-$._", name.bytes[i]))
            return true;
    return isdigit((unsigned char)*name.bytes);
}

static bool needs_escapes(Text name) {
    for (size_t i = 0; i < name.size; i++)
        if (iscntrl((unsigned char)name.bytes[i]) || name.bytes[i] == '"' || name.bytes[i] == '\\')
            return true;
    return false;
}

/* The misspelt word is the text of the diagnostic's token, or a part of it. */
static void offer_guess(Parser *p, Diagnostic *diagnostic, const Nearest *nearest) {
    const Source *source = p->m->source;
    Lexeme lexeme = lexeme_at(source, diagnostic->at.loc);
    Text text = lexeme_text(source, lexeme);
    const char *found =
        system_memmem(text.bytes, text.size, nearest->written.bytes, nearest->written.size);
    if (!found || needs_escapes(nearest->best))
        return;
    Loc start = (Loc)(found - source->bytes);
    const char *quote =
        !(lexeme.token.form & FORM_QUOTED) && needs_quotes(nearest->best) ? "\"" : "";
    fixit_replace(diagnostic, GUESS, range_between(start, start + (Loc)nearest->written.size),
                  "%s%s%s", quote, show_text(p, nearest->best), quote);
}

bool suggest(Parser *p, Diagnostic *diagnostic, const char *sigil, const Nearest *nearest) {
    p->scope.budget.work_left -= MIN(p->scope.budget.work_left, nearest->work);
    if (!nearest->best.size)
        return false;
    diagnostic_help(diagnostic, "did you mean '%s%s'?", sigil, show_text(p, nearest->best));
    offer_guess(p, diagnostic, nearest);
    return true;
}
