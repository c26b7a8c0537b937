; flags: --llvm=14
declare i32* @llvm.stacksave() ; error[intrinsic]: is i32*, expected a pointer to i8
declare void @llvm.gcroot(i8*, i8*) ; error[intrinsic]: is i8*, expected a pointer to i8*
declare <2 x i32> @llvm.masked.expandload.v2i32(i8*, <2 x i1>, <2 x i32>) ; error[intrinsic]: expected a pointer to the lane type of <2 x i32>
declare <2 x i32> @llvm.masked.load.v2i32.p0i8(i8*, i32, <2 x i1>, <2 x i32>)
define void @f(i8* %p, <2 x i1> %mask) gc "shadow-stack" {
  %stack = call i32* @llvm.stacksave()
  call void @llvm.gcroot(i8* %p, i8* null)
  %packed = call <2 x i32> @llvm.masked.expandload.v2i32(i8* %p, <2 x i1> %mask, <2 x i32> undef)
  %lanes = call <2 x i32> @llvm.masked.load.v2i32.p0i8(i8* %p, i32 4, <2 x i1> %mask, <2 x i32> undef) ; error[intrinsic]: must point to the type of the vector
  ret void
}
; ----
; flags: --llvm=14
declare i64 @llvm.aarch64.ldxr.p0i32(i32*)
declare void @llvm.prefetch.p0i8(i8*, i32, i32, i32)
declare {}* @llvm.invariant.start.p0i32(i64, i32*)
define void @f(i32* %p) {
  %word = call i64 @llvm.aarch64.ldxr.p0i32(i32* %p)
  call void @llvm.prefetch.p0i8(i8* null, i32 0, i32 0, i32 2)
  %mark = call {}* @llvm.invariant.start.p0i32(i64 4, i32* %p)
  ret void
}
; ----
; flags: --llvm=7
declare i32 @llvm.ctlz.i32(i32, i1)
declare token @llvm.experimental.gc.statepoint.p0f_isVoidf(i64, i32, void ()*, i32, i32, ...)
define void @f(i1 %flag, void ()* %g) gc "statepoint-example" {
  %zeros = call i32 @llvm.ctlz.i32(i32 1, i1 %flag) ; error[intrinsic]: must be a literal
  %good = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 0, i32 0, void ()* %g, i32 0, i32 0, i32 0, i32 1, i32 7)
  %short = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 0, i32 0, void ()* %g, i32 0, i32 0, i32 0, i32 2, i32 7) ; error[intrinsic]: must have two lists
  ret void
}
; ----
; flags: --llvm=8
target datalayout = "e-Fi8" ; error[llvm-version]: 'F' in a data layout needs LLVM 9
