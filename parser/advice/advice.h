/* The cures for the mistakes that people make most. Each function looks for the mistakes of one
 * sort; if it knows the one in the scene, it adds a help and any fix, and returns true. */
#ifndef PARSER_ADVICE_ADVICE_H
#define PARSER_ADVICE_ADVICE_H

#include "parser/advice/scene.h"

/* A bare word: a name without its sigil, a word of another language, or a misspelt keyword. */
bool advise_on_word(const Scene *s);
/* Expressions, literals and declarations as C writes them. */
bool advise_on_habit(const Scene *s);
/* Types and commas that an operand lacks or has to spare. */
bool advise_on_operand(const Scene *s);
/* The outline of a definition or a statement. */
bool advise_on_outline(const Scene *s);

/* These two report an error of their own, if they know the mistake. */
bool report_untyped_value(Scene *s);
bool report_escaped_quote(Scene *s);

#endif
