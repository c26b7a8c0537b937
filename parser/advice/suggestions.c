/* Rations the searches for near names, and turns what they find into a help and a guess. */
#include "parser/advice/suggestions.h"

#include "parser/advice/remedies.h"

#include <ctype.h>
#include <sys/param.h>

bool may_suggest(Parser *p, SearchSort sort) {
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

/* The misspelt word is the text of the finding's token, or a part of it. */
static void offer_guess(Parser *p, Diagnostic *finding, const Nearest *nearest) {
    const Source *source = p->m->source;
    Lexer lexer = lexer_start(source, finding->at.loc);
    Token token = lexer_next(&lexer);
    const char *found = memmem(source->bytes + token.loc, lexer_position(&lexer) - token.loc,
                               nearest->written.bytes, nearest->written.size);
    if (!found || needs_escapes(nearest->best))
        return;
    Loc start = (Loc)(found - source->bytes);
    const char *quote = !(token.form & FORM_QUOTED) && needs_quotes(nearest->best) ? "\"" : "";
    remedy_replace(finding, GUESS, place_range(start, start + (Loc)nearest->written.size), "%s%s%s",
                   quote, show_text(p, nearest->best), quote);
}

bool suggest(Parser *p, Diagnostic *finding, const char *sigil, const Nearest *nearest) {
    p->scope.budget.work_left -= MIN(p->scope.budget.work_left, nearest->work);
    if (!nearest->best.size)
        return false;
    diagnostic_help(finding, "did you mean '%s%s'?", sigil, show_text(p, nearest->best));
    offer_guess(p, finding, nearest);
    return true;
}
