/* What each rule means, from the columns of rules.def that only the tools need. */
#ifndef TOOLS_REPORT_EXPLANATIONS_H
#define TOOLS_REPORT_EXPLANATIONS_H

#include "ir/findings/diagnostic.h"

const char *rule_summary(Rule rule);
/* Appends a module that breaks the rule, or the same put right. Returns false if there is none. */
bool rule_example(Rule rule, bool is_right, Buffer *out);

#endif
