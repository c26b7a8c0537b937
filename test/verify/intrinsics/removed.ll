; Target intrinsics that LLVM has removed, and names that only look like them.
define void @f(<8 x i16> %a) {
  %r = call <8 x i16> @llvm.x86.sse2.pmaxs.w(<8 x i16> %a, <8 x i16> %a)
  call void @llvm.nvvm.barrier0()
  %s = call i32 @llvm.amdgcn.atomic.inc.i32.p0(ptr null, i32 1)
  ret void
}
; ----
define void @f(<8 x i16> %a, <4 x i32> %b) {
  %r = call <8 x i16> @llvm.x86.sse2.pmaxs.w(<8 x i16> %a, <4 x i32> %b) ; error[intrinsic]@60-71: argument 2 of llvm.x86.sse2.pmaxs.w is <4 x i32>, expected <8 x i16>
  ret void
}
; ----
define void @f(float %x) {
  %r = call i32 @llvm.nvvm.rotate.b32(i32 1, i32 2)
  %s = call i32 @llvm.nvvm.rotate.b32(float %x, i32 2) ; error[intrinsic]@39-46: argument 1 of llvm.nvvm.rotate.b32.renamed is float, expected i32
  ret void
}
; ----
define void @f() {
  %r = call <2 x i64> @llvm.x86.avx512.mask.expand.load.q.128(ptr null, <2 x i64> undef, i8 1)
  ret void
}
; ----
define void @f() {
  call void @llvm.x86.sse2.lfence.now() ; error[undefined-name]@13-37: @llvm.x86.sse2.lfence.now is not declared, and is no intrinsic that LLVM knows
  ret void
}
; ----
declare void @llvm.nvvm.barrier.of.mine() ; warning[unknown-intrinsic]@14-39: @llvm.nvvm.barrier.of.mine is no intrinsic that LLVM knows, so calls of it cannot be compiled
; ----
declare i64 @llvm.x86.rdtscp(ptr)
define void @f() {
  %r = call i64 @llvm.x86.rdtscp(ptr null)
  ret void
}
; ----
declare i8 @llvm.x86.rdtscp(i8) ; error[intrinsic]@12-27: llvm.x86.rdtscp has 1 argument here, expected 0
define void @f() {
  %r = call i8 @llvm.x86.rdtscp(i8 0)
  ret void
}
; ----
declare i8 @llvm.nvvm.fmax.f(i8) ; error[intrinsic]@12-28: llvm.nvvm.fmax.f has 1 argument here, expected 2
define void @f() {
  %r = call i8 @llvm.nvvm.fmax.f(i8 0)
  ret void
}
; ----
declare i32 @p(...)
define void @f() personality ptr @p {
  invoke void @llvm.nvvm.barrier0() to label %on unwind label %pad ; error[intrinsic]@3-8: the intrinsic @llvm.nvvm.barrier0 cannot be invoked
pad:
  %l = landingpad i8 cleanup
  unreachable
on:
  ret void
}
; ----
declare i32 @p(...)
define void @f() personality ptr @p {
  invoke void (...) @llvm.fake.use(i8 0) to label %on unwind label %pad
pad:
  %l = landingpad i8 cleanup
  unreachable
on:
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %r = call i32 @llvm.x86.bmi.pext.32(i32 1, i32 2)
  ret void
}
