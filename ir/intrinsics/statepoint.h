/* What the token of gc.relocate and gc.result leads to. */
#ifndef IR_INTRINSICS_STATEPOINT_H
#define IR_INTRINSICS_STATEPOINT_H

#include "ir/module.h"

/* The call or invoke of gc.statepoint that gives the token, or that unwinds to the landing pad that
 * gives it; else NULL. */
const Inst *statepoint_of(const Module *m, Value token);
/* The value that argument 1 (the base) or 2 (the derived pointer) of gc.relocate picks, or none. */
Value statepoint_relocated(const Module *m, const Inst *relocate, uint32_t argument);
/* Fills Module.invoke_by_pad. */
void statepoints_index(Module *m);

#endif
