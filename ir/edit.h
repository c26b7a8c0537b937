/* Changes a module. The functions that take a Module act at once. Those that take an Edit are
 * collected, and edit_commit applies them together in time linear in the module. Every handle keeps
 * its meaning until then. None of them checks its result: that is the verifier's job. */
#ifndef IR_EDIT_H
#define IR_EDIT_H

#include "ir/module.h"

/* The instructions of a block form a circular list that includes the block itself. */
typedef struct {
    Value previous, next;
    Value next_block; /* of a block; of a function, its entry block */
    bool is_removed;
} EditLink;

typedef VECTOR(EditLink) EditLinks;

/* Start with the module and zeros. It can be used again after a commit. */
typedef struct {
    Module *m;
    Map replacements;                                  /* by Value */
    uint32_t replaced_kinds;                           /* a bit for each ValueKind among them */
    Map type_replacements;                             /* by TypeId */
    EditLinks inst_links, block_links, function_links; /* empty until a body changes */
    ValueVector released_nodes;                        /* those that removed users referred to */
    bool has_removed_edges, has_removed_named_metadata;
} Edit;

/* Instructions */

static inline Inst *inst_to_edit(Module *m, Value inst) {
    return &m->insts.items[value_index(inst)];
}

static inline void set_operand(Module *m, Value inst, uint32_t index, Value operand) {
    m->operands.items[value_inst(m, inst)->operands.first + index] = operand;
}

/* `operands` must not point into the module. `locs` may be NULL. */
void set_operands(Module *m, Value inst, const Value *operands, const Loc *locs, uint32_t count);
/* Adds an instruction before another one, or at the end if `before` is a block. */
Value edit_insert_before(Edit *edit, Value before, Inst inst, const Value *operands,
                         uint32_t count);
/* Adds an instruction after another one, or at the start if `after` is a block. */
Value edit_insert_after(Edit *edit, Value after, Inst inst, const Value *operands, uint32_t count);
/* The instruction is OP_BROKEN until the commit. Its uses become poison, unless they are replaced.
 * If it is a terminator, phis lose their entries for the edges that no longer exist. */
void edit_remove(Edit *edit, Value inst);

/* Calls */

typedef struct {
    Value value;
    AttrSetId attrs;
    Loc loc;
} CallArgument;

static inline Call *call_to_edit(Module *m, Value call) {
    return &m->calls.items[value_inst(m, call)->call];
}

/* Replaces a run of arguments. The others keep their attributes, and the bundles their operands.
 * The function type does not change until call_set_callee. */
void call_replace_arguments(Module *m, Value call, Span old, const CallArgument *arguments,
                            uint32_t count);
void call_insert_argument(Module *m, Value call, uint32_t index, Value argument);
void call_remove_argument(Module *m, Value call, uint32_t index);
void call_add_bundle(Module *m, Value call, StrId tag, const Value *operands, uint32_t count);
void call_remove_bundle(Module *m, Value call, uint32_t index);
/* The call also gets the function type and the result type of `function`. */
void call_set_callee(Module *m, Value call, Value function);

/* Blocks */

/* Adds an empty block after another one, or as the entry if `after` is a function. */
Value edit_insert_block(Edit *edit, Value after, Name name);
/* Moves an instruction of `block` and all that follow it to a new block, which comes next. The
 * caller ends `block` again, and renames it in the phis of its former successors. */
Value edit_split_block(Edit *edit, Value block, Value first_moved);
/* Removes a block and its instructions. By the commit, no branch may lead to it. */
void edit_remove_block(Edit *edit, Value block);

/* Globals */

static inline Global *global_to_edit(Module *m, Value global) {
    return &m->globals.items[value_index(global)];
}

/* Adds a global at the end of the module. Its name must be free. A function gets its arguments. */
Value add_global(Module *m, Global global);
Value declare_function(Module *m, StrId name, TypeId type, Loc loc);
/* Makes a function a declaration. By the commit, nothing that stays may use a part of the body. */
void edit_remove_body(Edit *edit, Value function);
/* Removes a global and its body, and frees its name. Its uses become poison, unless they are
 * replaced. */
void edit_remove_global(Edit *edit, Value global);

/* Metadata */

/* The list stays in its place, empty, until the commit. */
void edit_remove_named_metadata(Edit *edit, NamedMetadata *list);
/* Lets the commit remove every node that is not used, for a transform that drops uses in place. */
void edit_release_all_nodes(Edit *edit);

/* Any value or type */

/* Constants that contain `old` are rebuilt, so `replacement` must not be one of them. */
void edit_replace_uses(Edit *edit, Value old, Value replacement);
/* Replaces a constant by a changed copy of its record, which may have fewer operands. */
void edit_replace_constant(Edit *edit, Value old, Constant changed);
/* Types and constants that contain `old` are rebuilt, so `replacement` must not be one of them. */
void edit_replace_type(Edit *edit, TypeId old, TypeId replacement);

/* Applies the changes. Afterwards, equal types, constants and nodes have equal handles, the arrays
 * hold nothing of what was removed, and the derived tables are up to date. Handles of locals and of
 * rebuilt types and constants are no longer valid. */
void edit_commit(Edit *edit);

/* A reader calls this once the module is complete. It merges equal nodes and computes the derived
 * tables. Until then a commit leaves both alone, and keeps metadata that is no longer used. */
void module_finish(Module *m, unsigned threads);

/* For edit_commit: the links of an instruction, a block or a function. */
EditLink *edit_link(Edit *edit, Value value);
/* For edit_commit: where the replacements of `value` lead. */
Value edit_resolve(Edit *edit, Value value);
/* For edit_commit: rebuilds the types, attributes and constants whose parts are replaced. */
void edit_intern_again(Edit *edit);

#endif
