/* What the steps for the target share. ../targets.c runs them. */
#ifndef IR_TRANSFORM_CONVERT_TARGET_TARGET_H
#define IR_TRANSFORM_CONVERT_TARGET_TARGET_H

#include "ir/target/processors.h"
#include "ir/transform/convert/converter.h"

#define ARCH_ANY ARCH_UNKNOWN /* in keys.def */

static inline bool row_is_for(Arch row, Arch arch) {
    return row == ARCH_ANY || row == arch;
}

#define FOR_FUNCTIONS(function, m)                                                                 \
    for (Global *function = (m)->globals.items + 1; /* NOLINT(bugprone-macro-parentheses) */       \
         (function) < (m)->globals.items + (m)->globals.count; (function)++)                       \
        if ((function)->kind == GLOBAL_FUNCTION && !(function)->intrinsic.id)

/* edits.c */

/* Empty if the function has no such attribute. */
Text function_string(const Module *m, const Global *function, const char *key);
void function_add_string(Module *m, Global *function, const char *key, Text value);
/* The set with this value for the key or, if the value is empty, without the key. */
AttrSetId attr_set_with_string(Module *m, AttrSetId set, const char *key, Text value);
/* Appends to "target-features". `feature` has its sign. */
AttrSetId attr_set_with_feature(Module *m, AttrSetId set, const char *feature);
void feature_list_add(Buffer *list, Text feature);

Loc module_flag_loc(const Module *m, const char *key);
/* Changes the value of a flag, or adds the flag. */
void module_flag_set(Module *m, const char *key, Value value, Loc loc);
void module_flag_remove(Module *m, const char *key);
void module_set_triple(Module *m, Text triple);

/* abi.c: whether a WebAssembly module wants functions to return several values. */
bool asks_for_multivalue_abi(const Module *m);

/* The steps, each in the file of its name. */
void convert_triple_keys(Converter *c);
void convert_keys(Converter *c);
void convert_abi_flags(Converter *c);
void convert_amdgpu_triple(Converter *c);
void convert_amdgpu_flags(Converter *c);
void convert_features(Converter *c, const BackEnd *back_end);
void convert_riscv_isa(Converter *c, const BackEnd *back_end);

enum { WIDE_BITS = 128 };

static inline bool is_i128(const Module *m, TypeId type) {
    return type_is_integer(m, type) && type_get(m, type)->count == WIDE_BITS;
}

#endif
