/* Changes to function bodies, for upgrades, lowering and conversion. They are gathered, and take
 * effect together in one pass over the module. Until then every Value keeps its meaning. */
#ifndef IR_TRANSFORM_EDIT_H
#define IR_TRANSFORM_EDIT_H

#include "ir/module.h"

/* An instruction's neighbours in its block, or 0. */
typedef struct {
    uint32_t previous, next;
    bool is_removed;
} EditLink;

/* Start with the module and zeros. */
typedef struct {
    Module *m;
    Map replacements;        /* by Value */
    uint32_t replaced_kinds; /* a bit for each ValueKind among them */
    VECTOR(EditLink) links;  /* by instruction; empty until one is added or removed */
} Edit;

/* At once. `operands` must not point into the module; `locs` may be NULL. */
void edit_set_operands(Module *m, Value inst, const Value *operands, const Loc *locs,
                       uint32_t count);
/* For an instruction, a constant or a global. */
void edit_replace_uses(Edit *edit, Value old, Value replacement);
void edit_remove(Edit *edit, Value inst);
/* Adds an instruction right after one that is no terminator, or right before any. */
Value edit_insert_after(Edit *edit, Value after, Inst inst, const Value *operands, uint32_t count);
Value edit_insert_before(Edit *edit, Value before, Inst inst, const Value *operands,
                         uint32_t count);
/* At once: declares a function, under a name that is free, at the end of the module. */
Value edit_declare(Module *m, StrId name, TypeId type, Loc loc);
/* Drops the function, whose uses must be gone by the commit. */
void edit_remove_global(Edit *edit, Value global);
void edit_commit(Edit *edit);

#endif
