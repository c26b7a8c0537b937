/* The signature of an intrinsic, for people to read. */
#ifndef TOOLS_SERVER_FEATURES_SIGNATURE_H
#define TOOLS_SERVER_FEATURES_SIGNATURE_H

#include "ir/intrinsics/intrinsic.h"
#include "ir/support/text.h"

/* Appends a declaration such as `T0 @llvm.ctlz(T0, i1); T0: any int`. Types may be added to `m`.
 */
void add_intrinsic_signature(Buffer *out, Module *m, IntrinsicId intrinsic, unsigned release);

#endif
