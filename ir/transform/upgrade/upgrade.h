/* Rewrites older spellings as LLVM does once it has read a file. Both steps run on the whole
 * module, which may have errors, after names and attribute groups are resolved and before
 * nodes_unique and types_measure_all. */
#ifndef IR_TRANSFORM_UPGRADE_UPGRADE_H
#define IR_TRANSFORM_UPGRADE_UPGRADE_H

#include "ir/module.h"

/* Declares the intrinsics that are called without a declaration, sets Global.intrinsic, installs
 * each one's attributes, and rewrites old names, signatures and llvm.dbg.* calls.
 *
 * On entry an undeclared one is a GLOBAL_BROKEN with GLOBAL_IMPLICIT and GLOBAL_RESERVED_NAME that
 * has not been reported: it is for this step to declare or to report. */
void upgrade_intrinsics(Module *m, Diagnostics *diagnostics, uint32_t most_suggestions);

/* The last step of reading or building a module: parses the triple, runs upgrade_intrinsics and
 * upgrade_module, merges equal nodes and measures the types. */
void upgrade_new_module(Module *m, unsigned threads, Diagnostics *diagnostics,
                        uint32_t most_suggestions);

/* Old metadata shapes, module flags, attributes, sections and special globals. */
void upgrade_module(Module *m);

/* For a finished and valid module that is to be converted for `release`: rewrites the forms that
 * its own release keeps and a later one upgrades. Its release stays. */
void upgrade_for_conversion(Module *m, unsigned release, Diagnostics *diagnostics);

/* What only a reader of bitcode upgrades, and its parts. It comes before upgrade_new_module. */
void upgrade_as_bitcode(Module *m);
void upgrade_objective_c_of_bitcode(Module *m);
void upgrade_imports_of_bitcode(Module *m);
void upgrade_layout_of_bitcode(Module *m);
void upgrade_attributes_of_bitcode(Module *m);
/* The start of an entry of the data layout that LLVM's own upgrade makes invalid, or NULL. */
const char *layout_entry_split_by_upgrade(const Module *m);

/* Parts of upgrade_module. The first is the module flags and the other two. */
void upgrade_target_settings(Module *m);
void upgrade_nvvm_annotations(Module *m);
void upgrade_branch_protection(Module *m);
void infer_inbounds(Module *m);

/* Takes from each distinct subprogram the retained types whose scope does not lie in it. */
void drop_foreign_retained_types(Module *m);

#endif
