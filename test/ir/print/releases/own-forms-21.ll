; flags: --llvm=21
target datalayout = "e"
target triple = "aarch64"
declare void @llvm.lifetime.start.p0(i64, ptr)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, i32, <2 x i1>, <2 x i8>)
declare <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8>, <2 x i8>, i32)
declare <2 x i8> @llvm.experimental.stepvector.v2i8()
declare ptr @llvm.thread.pointer()
declare i8 @llvm.scmp.i8.i8(i8, i8) cold
declare void @llvm.unheard.of()
define void @f(ptr noundef nocapture noalias %p) "branch-target-enforcement"="true" {
  call void @llvm.lifetime.start.p0(i64 2, ptr %p)
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 4, <2 x i1> <i1 true, i1 true>, <2 x i8> undef)
  %s = call <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)
  ret void
}
!nvvm.annotations = !{!0}
!llvm.module.flags = !{!1, !2}
!0 = !{ptr @f, !"maxntidx", i32 2, !"grid_constant", !{i32 1}}
!1 = !{i32 1, !"amdgpu_code_object_version", i32 400}
!2 = !{i32 8, !"sign-return-address", i32 1}
