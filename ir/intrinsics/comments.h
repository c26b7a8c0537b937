/* The comments that LLVM prints before some arguments of NVVM intrinsics. */
#ifndef IR_INTRINSICS_COMMENTS_H
#define IR_INTRINSICS_COMMENTS_H

#include "ir/module.h"

/* Whether the table gives any argument of the intrinsic a comment in `release`. */
bool intrinsic_has_comments(IntrinsicId intrinsic, unsigned release);

/* Appends the comment for an argument, with its marks and a space. False if it has none, or one
 * without a label, such as that of llvm.is.fpclass, which is for the printer to spell. */
bool intrinsic_argument_comment(const Module *m, const Inst *call, uint32_t argument,
                                unsigned release, Buffer *out);

#endif
