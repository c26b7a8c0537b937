/* Creates the parts of a module. A reader appends them in order. A transform uses a Builder, which
 * inserts instructions anywhere as part of an Edit. */
#ifndef IR_BUILDER_H
#define IR_BUILDER_H

#include "ir/edit.h"

/* Appending. The reader sets the spans by which a function, block or instruction owns its parts. */

static inline Value module_append_global(Module *m, const Global *global) {
    vector_push(&m->globals, *global);
    return value_make(VALUE_GLOBAL, m->globals.count - 1);
}

static inline Value module_append_argument(Module *m, TypeId type, Loc loc) {
    vector_push(&m->arguments, (Argument){.type = type, .loc = loc});
    return value_make(VALUE_ARGUMENT, m->arguments.count - 1);
}

/* The block starts at the next instruction. */
static inline Value module_append_block(Module *m, Loc loc) {
    vector_push(&m->blocks, (Block){.insts = {m->insts.count, 0}, .loc = loc});
    return value_make(VALUE_BLOCK, m->blocks.count - 1);
}

static inline Inst *module_append_inst(Module *m, const Inst *inst) {
    vector_push(&m->insts, *inst);
    return &vector_last(&m->insts);
}

ALWAYS_INLINE void module_append_operand(Module *m, Value operand, Loc loc) {
    vector_push(&m->operands, operand);
    vector_push(&m->operand_locs, loc);
}

/* Returns the value for Inst.call. */
static inline uint32_t module_append_call(Module *m, Call call) {
    vector_push(&m->calls, call);
    return m->calls.count - 1;
}

static inline void module_append_bundle(Module *m, Bundle bundle) {
    vector_push(&m->bundles, bundle);
}

/* Inserting. A new instruction gets the location and the !dbg of the one that it is put before. */

typedef struct {
    Edit *edit;
    Module *m;
    Value function;
    Value before;       /* an instruction, or a block to append to */
    Value entry;        /* what emit_alloca inserts before */
    uint32_t first_new; /* instructions from this index on are the builder's */
} Builder;

/* `function` may be none for a builder that emits no alloca. */
Builder builder_at(Edit *edit, Value function, Value before);
/* Calls `visit` for each instruction that the module had at the last commit, and still has. */
void each_inst(Edit *edit, void (*visit)(const Builder *b, void *context), void *context);

Value emit(const Builder *b, Inst inst, const Value *operands, uint32_t count);
Value emit_binary(const Builder *b, Opcode opcode, Value left, Value right);
/* Emits nothing if the value already has the type. */
Value emit_cast(const Builder *b, Opcode opcode, Value value, TypeId type);
/* An icmp or an fcmp, as the operands call for. */
Value emit_compare(const Builder *b, unsigned predicate, Value left, Value right);
Value emit_select(const Builder *b, Value condition, Value then, Value otherwise);
/* A member of a struct or an array, or a lane of a vector. */
Value emit_extract(const Builder *b, Value whole, uint32_t index);
Value emit_insert(const Builder *b, Value whole, Value part, uint32_t index);
/* `mask` is a constant. */
Value emit_shuffle(const Builder *b, Value left, Value right, Value mask);
Value emit_splat(const Builder *b, TypeId vector, Value lane);
Value emit_plain_call(const Builder *b, Value function, const Value *arguments, uint32_t count);
/* Before a call, the new one also gets its "funclet" bundle, 'strictfp' and fast-math flags. */
Value emit_call(const Builder *b, Value function, const Value *arguments, uint32_t count);
/* At the start of the function that `b` is in. */
Value emit_alloca(const Builder *b, TypeId type, Align align);

/* Removes the instruction `before`. `value`, which may be none, gets its uses and, if the builder
 * made it, its name. */
void replace_inst(const Builder *b, Value value);

/* The name of an intrinsic with its suffixes for this type; none if the type does not fit in
 * `release`. Unnamed structs make a name ambiguous. `is_ambiguous` may be NULL. */
StrId intrinsic_mangled_name(Module *m, IntrinsicId intrinsic, unsigned release, TypeId type,
                             bool *is_ambiguous);
/* Makes a function the intrinsic, which may be none. If its type fits in `release`, it gets that
 * release's attributes. */
void function_set_intrinsic(Module *m, Value function, IntrinsicId intrinsic, unsigned release);

/* An integer, or a vector of it. */
Value constant_of_lanes(Module *m, TypeId type, int64_t lane);
/* The integer type, or vector of it, whose lanes are as wide as those of `type`. */
TypeId type_of_bits(Module *m, TypeId type);

#endif
