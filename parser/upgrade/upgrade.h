/* Rewrites older spellings as LLVM does once it has read a file. Both steps run on the whole
 * module, which may have errors, after names and attribute groups are resolved and before
 * nodes_unique and types_measure_all. */
#ifndef PARSER_UPGRADE_UPGRADE_H
#define PARSER_UPGRADE_UPGRADE_H

#include "ir/module.h"

/* Declares the intrinsics that are called without a declaration, sets Global.intrinsic, installs
 * each one's attributes, and rewrites old names, signatures and llvm.dbg.* calls.
 *
 * On entry an undeclared one is a GLOBAL_BROKEN with GLOBAL_IMPLICIT and GLOBAL_RESERVED_NAME that
 * has not been reported: it is for this step to declare or to report. */
void upgrade_intrinsics(Module *m, Diagnostics *diagnostics, uint32_t most_suggestions);

/* Before that step: whether the name or the type of some intrinsic suits `release`, where the
 * default release would refuse a call of it. */
bool intrinsics_need_release(const Module *m, unsigned release);

/* Old metadata shapes, module flags, attributes, sections and special globals. */
void upgrade_module(Module *m);

/* Parts of upgrade_module. */
void upgrade_nvvm_annotations(Module *m);
void upgrade_branch_protection(Module *m);

#endif
