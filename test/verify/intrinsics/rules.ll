; Signatures, and the special rules of particular intrinsics.
declare i8 @llvm.trap()
; ----
define void @f() {
  %x = call i8 @llvm.trap()
  ret void
}
declare i8 @llvm.trap() ; error[intrinsic]: the result of llvm.trap is i8, expected void
; ----
define void @f() {
  %x = call float @llvm.ctpop.f32(float 0.0)
  ret void
}
declare float @llvm.ctpop.f32(float) ; error[intrinsic]: the result of llvm.ctpop.f32 is float, expected an integer type
; ----
define void @f() {
  call void @llvm.trap(i8 0) ; error[intrinsic]: llvm.trap has 1 argument here, expected 0
  ret void
}
declare void @llvm.trap()
; ----
define void @f() {
  call void @llvm.unheard.of(i8 0) ; error[intrinsic]: this calls the intrinsic @llvm.unheard.of as void (i8), but its type
  ret void
}
declare void @llvm.unheard.of() ; warning[unknown-intrinsic]: @llvm.unheard.of is no intrinsic that LLVM knows, so calls of it
; ----
define void @llvm.mine() { ; error[intrinsic]: @llvm.mine has a body, but names that start with 'llvm.' are for
  ret void
}
; ----
define void @f() {
  %x = call i8 @llvm.bswap(i8 0) ; error[intrinsic]: argument 1 of llvm.bswap must be an even number of bytes wide
  ret void
}
; ----
define void @f() {
  %x = call i1 @llvm.scmp(i8 0, i8 0) ; error[intrinsic]: this call of llvm.scmp must give at least 2 bits
  ret void
}
; ----
define void @f() {
  %x = call i8 @llvm.smul.fix(i8 0, i8 0, i32 8) ; error[intrinsic]: argument 3 of llvm.smul.fix is out of range, expected 0 to 7
  ret void
}
; ----
define void @f() {
  %x = call i8 @llvm.umul.fix(i8 0, i8 0, i32 8)
  ret void
}
; ----
define void @f() {
  %x = call i1 @llvm.is.fpclass(float 0.0, i32 1024) ; error[intrinsic]: argument 2 of llvm.is.fpclass is out of range, expected 0 to 1023
  ret void
}
; ----
define void @f() {
  %x = call <2 x i32> @llvm.lrint(float 0.0) ; error[intrinsic]: argument 1 of llvm.lrint must have as many lanes as the result
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call ptr @llvm.ptrmask(ptr %p, i32 0) ; error[intrinsic]: argument 2 of llvm.ptrmask must be i64, as wide as an index of that
  ret void
}
; ----
define void @f() {
  %x = call half @llvm.fptrunc.round(float 0.0, metadata !"round.dynamic") ; error[intrinsic]: argument 2 of llvm.fptrunc.round must be a metadata string, one of:
  ret void
}
; ----
define void @f() strictfp {
  %x = call float @llvm.experimental.constrained.fadd(float 0.0, float 0.0, metadata !"round.up", metadata !"fpexcept.strict") ; error[intrinsic]: argument 3 of llvm.experimental.constrained.fadd must be a metadata
  ret void
}
; ----
define void @f() strictfp {
  %x = call i1 @llvm.experimental.constrained.fcmp(float 0.0, float 0.0, metadata !"true", metadata !"fpexcept.strict") ; error[intrinsic]: argument 3 of llvm.experimental.constrained.fcmp must be a metadata
  ret void
}
; ----
define void @f() strictfp {
  %x = call half @llvm.experimental.constrained.fpext(float 0.0, metadata !"fpexcept.strict") ; error[intrinsic]: argument 1 of llvm.experimental.constrained.fpext must have narrower
  ret void
}
; ----
define void @f(<2 x i8> %v, <2 x i1> %m) {
  %x = call <2 x i16> @llvm.vp.trunc(<2 x i8> %v, <2 x i1> %m, i32 2) ; error[intrinsic]: argument 1 of llvm.vp.trunc must have wider lanes than the result
  ret void
}
; ----
define void @f(<4 x i8> %v) {
  %x = call <2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 1) ; error[intrinsic]: argument 2 of llvm.vector.extract must be a multiple of the number of
  ret void
}
; ----
define void @f(<4 x i8> %v) {
  %x = call <2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 4) ; error[intrinsic]: argument 2 of llvm.vector.extract puts the subvector past the end of
  ret void
}
; ----
define void @f(<4 x i8> %v) {
  %x = call <vscale x 2 x i8> @llvm.vector.extract(<4 x i8> %v, i64 0)
  ret void
}
; ----
; flags: --llvm=22
define void @f(<4 x i8> %v) {
  %x = call <4 x i8> @llvm.vector.splice.left(<4 x i8> %v, <4 x i8> %v, i32 4) ; error[intrinsic]: argument 3 of llvm.vector.splice.left is out of range, expected 0 to 3
  ret void
}
; ----
define void @f(<4 x i8> %v) {
  %x = call <4 x i8> @llvm.vector.splice.right(<4 x i8> %v, <4 x i8> %v, i32 4)
  ret void
}
; ----
define void @f(<4 x float> %v) {
  %x = call float @llvm.vector.reduce.add(<4 x float> %v) ; error[intrinsic]: argument 1 of llvm.vector.reduce.add must be a vector of integers
  ret void
}
; ----
define void @f(<4 x i8> %v) {
  %x = call i8 @llvm.vector.reduce.fmaximum(<4 x i8> %v)
  ret void
}
; ----
define void @f(<4 x i8> %v) {
  %x = call <4 x i8> @llvm.matrix.transpose(<4 x i8> %v, i32 2, i32 3) ; error[intrinsic]: argument 1 of llvm.matrix.transpose needs a vector with a lane for
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call <4 x i8> @llvm.matrix.column.major.load(ptr %p, i64 1, i1 false, i32 2, i32 2) ; error[intrinsic]: argument 2 of llvm.matrix.column.major.load is the stride, and must
  ret void
}
; ----
define void @f() {
  %x = call <4 x i1> @llvm.stepvector() ; error[intrinsic]: this call of llvm.stepvector must give integers of at least 8 bits
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.lifetime.start(ptr %p) ; error[intrinsic]: argument 1 of llvm.lifetime.start must be an alloca or poison
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.prefetch(ptr %p, i32 0, i32 4, i32 0) ; error[intrinsic]: argument 3 of llvm.prefetch is out of range, expected 0 to 3
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic(ptr %p, i8 0, i64 8, i32 4) ; error[intrinsic]: argument 1 of llvm.memset.element.unordered.atomic needs an 'align'
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.va_start(ptr %p) ; error[intrinsic]: this call of llvm.va_start is in a function that is not variadic
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.stackprotector(ptr %p, ptr %p) ; error[intrinsic]: argument 2 of llvm.stackprotector must be an alloca
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p) ; error[intrinsic]: argument 2 of llvm.init.trampoline must be a function
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call ptr @llvm.threadlocal.address(ptr @f) ; error[intrinsic]: argument 1 of llvm.threadlocal.address must be a thread_local global
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call ptr @llvm.invariant.start(i64 -2, ptr %p) ; error[intrinsic]: argument 1 of llvm.invariant.start must be a size, or -1
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr %p) ; error[intrinsic]: argument 4 of llvm.coro.id must be null or a constant global that
  ret void
}
; ----
define void @f() {
  call void @llvm.reloc.none(metadata !{}) ; error[intrinsic]: argument 1 of llvm.reloc.none must be a metadata string
  ret void
}
; ----
define void @f() {
  %x = call i64 @llvm.alloc.token.id(metadata !"a")
  ret void
}
; ----
define void @f() {
  %x = call i64 @llvm.read_register(metadata !"a")
  ret void
}
; ----
define void @f() {
  %x = call i1 @llvm.allow.runtime.check(metadata !{})
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call <4 x i8> @llvm.loop.dependence.war.mask(ptr %p, ptr %p, i64 1)
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call ptr @llvm.gcread(ptr %p, ptr %p) ; error[intrinsic]: this call of llvm.gcread is in a function that names no collector
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call ptr @llvm.localrecover(ptr @f, ptr %p, i32 0) ; error[intrinsic]: argument 3 of llvm.localrecover must be below the number of values
  ret void
}
; ----
define void @f(ptr %p) {
  %a = alloca i8
  call void (...) @llvm.localescape(ptr %a)
  %x = call ptr @llvm.localrecover(ptr @f, ptr %p, i32 0)
  ret void
}
; ----
define void @f() {
  call void (...) @llvm.experimental.deoptimize() [ "deopt"() ] ; error[intrinsic]: this call of llvm.experimental.deoptimize must be followed by a ret
  unreachable
}
; ----
define void @f(ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 2)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i8)
  call void %p(ptr preallocated(i8) %a) [ "preallocated"(token %t) ] ; error[intrinsic]: this call has 1 'preallocated' argument, expected as many as were set
  ret void
}
; ----
define void @f(ptr %p) gc "erlang" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
  %r = call ptr @llvm.experimental.gc.relocate(token %t, i32 0, i32 1) ; error[intrinsic]: argument 3 of llvm.experimental.gc.relocate must pick a pointer among
  ret void
}
; ----
define void @f(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i8 ()) %p, i32 0, i32 0, i32 0, i32 0)
  %r = call i16 @llvm.experimental.gc.result(token %t) ; error[intrinsic]: this call of llvm.experimental.gc.result gives another type than the
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call i64 @llvm.aarch64.ldxr(ptr %p) ; error[intrinsic]: argument 1 of llvm.aarch64.ldxr lacks the attribute 'elementtype'
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.aarch64.prefetch(ptr %p, i32 0, i32 4, i32 0, i32 0) ; error[intrinsic]: argument 3 of llvm.aarch64.prefetch is out of range, expected 0 to 3
  ret void
}
; ----
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 25) ; error[intrinsic]: argument 1 of llvm.nvvm.setmaxnreg.inc.sync.aligned.u32 must be a
  ret void
}
; ----
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 8) ; error[intrinsic]: argument 1 of @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32 is 8,
  ret void
}
; ----
define void @f(i32 %x) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %x, i32 0) ; error[intrinsic]: argument 1 of llvm.amdgcn.init.exec.from.input must be a parameter of
  ret void
}
; ----
; differs: LLVM leaves a call that does not fit the old signature alone
define void @f() {
  %x = call i32 @llvm.x86.sse2.pmulu.dq(i32 0) ; error[intrinsic]@17-39: llvm.x86.sse2.pmulu.dq has 1 argument here, expected 2
  ret void
}
declare i32 @llvm.x86.sse2.pmulu.dq(i32)
; ----
define void @f() {
  %a = call i8 @llvm.ctlz.i8(i4 1) ; error[intrinsic]: this calls the intrinsic @llvm.ctlz.i8 as i8 (i4), but its type is i8
  ret void
}
declare i8 @llvm.ctlz.i8(i8)
; ----
declare void @llvm.trap() builtin ; error[attribute]: 'builtin' is for calls, not for functions
; ----
declare { i32, i8 } @llvm.sadd.with.overflow.i32(i32, i32) ; error[intrinsic]: member 2 of the result of llvm.sadd.with.overflow.i32 is i8, expected i1 in the shape of i32
declare i32 @llvm.ssub.with.overflow.i32(i32, i32) ; error[intrinsic]: the result of llvm.ssub.with.overflow.i32 is i32, expected a plain struct of 2 members
declare i32 @llvm.umax.i32(i32, i64) ; error[intrinsic]: argument 2 of llvm.umax.i32 is i64, expected i32
declare i8 @llvm.vector.reduce.add.v2i32(<2 x i32>) ; error[intrinsic]: is i8, expected the lane type of <2 x i32>
define void @f() {
  call { i32, i8 } @llvm.sadd.with.overflow.i32(i32 0, i32 0)
  call i32 @llvm.ssub.with.overflow.i32(i32 0, i32 0)
  call i32 @llvm.umax.i32(i32 0, i64 0)
  call i8 @llvm.vector.reduce.add.v2i32(<2 x i32> poison)
  ret void
}
; ----
define void @f() {
  call i32 @llvm.read_register.i32(metadata !2)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = distinct !DISubprogram(unit: !0)
!2 = !DILocation(scope: !1, inlinedAt: !DILocation(scope: !1)) ; error[debug-info]: this node holds a !DILocation
!3 = !{i32 2, !"Debug Info Version", i32 3}
