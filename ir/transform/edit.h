/* Changes to function bodies, for upgrades and lowering. They are gathered, and take effect
 * together in one pass over the module. Until then every Value keeps its meaning. */
#ifndef IR_TRANSFORM_EDIT_H
#define IR_TRANSFORM_EDIT_H

#include "ir/module.h"

/* Start with the module and zeros. */
typedef struct {
    Module *m;
    Map replacements; /* by Value */
    Map removed;      /* by instruction */
    Map inserted;     /* by instruction: the one that is inserted right after it */
} Edit;

/* At once. `operands` must not point into the module; `locs` may be NULL. */
void edit_set_operands(Module *m, Value inst, const Value *operands, const Loc *locs,
                       uint32_t count);
/* For an instruction, a constant or a global. */
void edit_replace_uses(Edit *edit, Value old, Value replacement);
void edit_remove(Edit *edit, Value inst);
/* Adds an instruction after one that is no terminator and has no other insertion. */
Value edit_insert_after(Edit *edit, Value after, Inst inst, const Value *operands, uint32_t count);
/* Drops the function, whose uses must be gone by the commit. */
void edit_remove_global(Edit *edit, Value global);
void edit_commit(Edit *edit);

#endif
