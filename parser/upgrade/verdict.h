/* What the release that reads a module makes of an intrinsic as it was written. This is settled
 * here, because the verifier sees only what it was upgraded to. */
#ifndef PARSER_UPGRADE_VERDICT_H
#define PARSER_UPGRADE_VERDICT_H

#include "parser/upgrade/rewrites.h"

/* A function named llvm.*, or an undeclared call of one. */
typedef struct {
    Text name;
    TypeId type;
    IntrinsicId intrinsic;  /* or none */
    const Rewrite *rewrite; /* for an old form that is rewritten, or NULL */
    bool is_retired;        /* for one that is kept as written */
    bool is_foreign;        /* the release takes it for an outside function, and another does not */
} Written;

Written written_intrinsic(const Module *m, Text name, TypeId type);

/* Whether there may be something to report if it is called. */
bool form_is_in_doubt(const Module *m, const Written *written);
/* Reports a form that llvet could upgrade but the release refuses, and leaves evidence of one that
 * the default release would. */
void report_form(Upgrader *u, const Written *written, Loc loc);

#endif
