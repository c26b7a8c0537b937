; Calls without a declaration, suffixes for structs, and a mention in metadata, which LLVM drops.
%0 = type { i8 }
%1 = type { i16 }
%s = type { i32, i1 }
define void @f() {
  %a = call %0 @llvm.ssa.copy(%0 undef)
  %b = call %1 @llvm.ssa.copy(%1 undef)
  %c = call %s @llvm.ssa.copy(%s undef)
  %d = call %s @llvm.uadd.with.overflow.i32(i32 1, i32 2)
  %e = call <2 x i8> @llvm.vector.splice.v2i8(<2 x i8> undef, <2 x i8> undef, i32 -1)
  %f = call <2 x i8> @llvm.vector.splice.v2i8(<2 x i8> undef, <2 x i8> undef, i32 1)
  ret void
}
declare <2 x i8> @llvm.vector.splice.v2i8(<2 x i8>, <2 x i8>, i32)
!named = !{!0}
!0 = !{ptr @llvm.trap}
