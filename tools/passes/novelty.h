/* Which findings are new in a dump. Passes move lines and renumber values, so a finding is known by
 * its rule and its words, and is new if there are more of its kind than before. */
#ifndef TOOLS_PASSES_NOVELTY_H
#define TOOLS_PASSES_NOVELTY_H

#include "ir/findings/diagnostic.h"
#include "ir/support/hash.h"

/* The findings of one function. A dump of the function alone cannot show all that a dump of its
 * module does, so those of the last module are kept beside it. A zeroed one is empty. */
typedef struct {
    Map in_module, alone;
} KnownFindings;

/* `findings` are all those of the function in one dump, and from now on the known ones. Leaves in
 * the vector those that are new. */
typedef VECTOR(Diagnostic) FindingList;
void known_update(KnownFindings *known, bool is_in_module, const Source *source,
                  FindingList *findings);
void known_add(KnownFindings *known, const Diagnostic *finding);
/* Whether one of its kind is known. */
bool known_has(const KnownFindings *known, const Diagnostic *finding);
void known_free(KnownFindings *known);

#endif
