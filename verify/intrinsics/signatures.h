/* Findings about the type of an intrinsic. In each, `call` is NULL for the declaration. */
#ifndef VERIFY_INTRINSICS_SIGNATURES_H
#define VERIFY_INTRINSICS_SIGNATURES_H

#include "verify/checks.h"

/* The rule under which a fault is reported: probes and provenance have their own. */
Rule intrinsic_rule(const Global *intrinsic, Rule for_probe);

/* For a type that does not fit the intrinsic's signature. */
void report_signature(Verifier *v, const Global *intrinsic, const Inst *call, Rule rule);
/* The same, for the outcome of any match. */
Diagnostic *report_mismatch(Verifier *v, const Global *intrinsic, const Inst *call, Rule rule,
                            SignatureMatch match);

#endif
