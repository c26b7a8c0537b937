; flags: --llvm=19
declare <2 x i64> @llvm.llround.v2i64.v2f32(<2 x float>)
define void @f() {
  %r = call <2 x i64> @llvm.llround.v2i64.v2f32(<2 x float> undef) ; error[intrinsic]@49-65: argument 1 of llvm.llround is a vector, which needs LLVM 20
  ret void
}
; ----
; flags: --llvm=17
declare <2 x i64> @llvm.llrint.v2i64.v2f32(<2 x float>)
define void @f() {
  %r = call <2 x i64> @llvm.llrint.v2i64.v2f32(<2 x float> undef) ; error[intrinsic]@48-64: argument 1 of llvm.llrint is a vector, which needs LLVM 18
  ret void
}
; ----
; flags: --llvm=21
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
define amdgpu_gs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr null, i32 -1, i32 inreg 0, i32 0, i32 0) ; error[intrinsic]@44-79: this call of llvm.amdgcn.cs.chain is in a function whose calling convention cannot chain
  unreachable
}
; ----
; flags: --llvm=21
declare void @llvm.lifetime.start.p0(ptr) ; error[llvm-version]@14-36: this signature of llvm.lifetime.start.p0 needs LLVM 22
define void @f() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  ret void
}
; ----
; flags: --llvm=21
declare void @llvm.lifetime.start.p0(ptr)
; ----
; flags: --llvm=19
declare void @llvm.lifetime.start.p0(i32, ptr) ; error[intrinsic]: argument 1 of llvm.lifetime.start.p0 is i32, expected i64
define void @f() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(i32 1, ptr %a)
  ret void
}
; ----
; flags: --llvm=18
declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
define void @f(i64 %n) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr null, ptr null, i64 %n, i1 false) ; error[intrinsic]@63-68: argument 3 of @llvm.memcpy.inline.p0.p0.i64 is %n, but must be a literal number
  ret void
}
; ----
; flags: --llvm=19
declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
define void @f(i64 %n) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr null, ptr null, i64 %n, i1 false)
  ret void
}
; ----
; flags: --llvm=16
declare i1 @llvm.coro.end(ptr, i1)
define void @f() {
  %r = call i1 @llvm.coro.end(ptr null, i1 false)
  ret void
}
; ----
; flags: --llvm=19
declare i1 @llvm.coro.end(ptr, i1)
define void @f() {
  %r = call i1 @llvm.coro.end(ptr null, i1 false)
  ret void
}
; ----
; flags: --llvm=22
declare i1 @llvm.coro.end(ptr, i1)
define void @f() {
  %r = call i1 @llvm.coro.end(ptr null, i1 false) ; error[llvm-version]@3-4: a result of llvm.coro.end was last read by LLVM 21
  ret void
}
; ----
; flags: --llvm=22
define void @f() {
  %1 = call i1 @llvm.coro.end(ptr null, i1 false) ; error[llvm-version]@3-4: a result of llvm.coro.end was last read by LLVM 21
  %not = xor i1 %1, true
  ret void
}
; ----
; flags: --llvm=18
declare i8 @llvm.scmp.i8.i8(i8, i8) ; warning[unknown-intrinsic]@12-27: llvm.scmp.i8.i8 needs LLVM 19; LLVM 18 takes it for an external function
; ----
; flags: --llvm=18 -Wall
declare i8 @llvm.scmp.i8.i8(i8, i8) ; warning[intrinsic-not-in-release]@12-27: llvm.scmp.i8.i8 needs LLVM 19; LLVM 18 takes it for an external function
declare void @llvm.va_start.p0(ptr) ; warning[intrinsic-not-in-release]@14-30: llvm.va_start.p0 needs LLVM 19; LLVM 18 takes it for an external function
declare void @llvm.va_end(ptr)
; ----
; flags: --llvm=18
declare void @llvm.scmp() ; warning[unknown-intrinsic]: llvm.scmp needs LLVM 19
define void @f() {
  call void @llvm.scmp()
  ret void
}
; ----
; flags: --llvm=19
define void @f() {
  %r = call i8 @llvm.stepvector() ; error[llvm-version]@16-31: llvm.stepvector is not declared, and is an intrinsic only since LLVM 20
  ret void
}
; ----
; flags: --llvm=18
define void @f() {
  %r = call i8 @llvm.scmp.i8.i8(i8 0, i8 0) ; warning[unknown-intrinsic]@16-31: llvm.scmp.i8.i8 needs LLVM 19; LLVM 18 takes it for an external function
  ret void
}
; ----
declare void @llvm.coro.dead(ptr)
; ----
; flags: -Wall
declare void @llvm.coro.dead(ptr) ; warning[intrinsic-not-in-release]@14-28: llvm.coro.dead needs LLVM 23; LLVM 22 takes it for an external function
; ----
declare void @llvm.aarch64.tcommit() ; warning[unknown-intrinsic]@14-34: llvm.aarch64.tcommit was last an intrinsic in LLVM 21; LLVM 22 takes it for an external function
; ----
define void @f() {
  call void @llvm.coro.dead(ptr null) ; warning[needs-llvm-23]@13-27: llvm.coro.dead is not declared, and is an intrinsic only since LLVM 23
  ret void
}
; ----
declare <4 x i1> @llvm.loop.dependence.war.mask.v4i1.i64(i64, i64, i64) ; warning[needs-llvm-23]: this needs LLVM 23; for LLVM 22, argument 1 of llvm.loop.dependence.war.mask.v4i1.i64 is i64, expected ptr
define void @f() {
  %m = call <4 x i1> @llvm.loop.dependence.war.mask.v4i1.i64(i64 0, i64 8, i64 4)
  ret void
}
; ----
; flags: --llvm=22
declare <4 x i1> @llvm.loop.dependence.war.mask.v4i1.i64(i64, i64, i64) ; error[intrinsic]@58-60: argument 1 of llvm.loop.dependence.war.mask.v4i1.i64 is i64, expected ptr
define void @f() {
  %m = call <4 x i1> @llvm.loop.dependence.war.mask.v4i1.i64(i64 0, i64 8, i64 4)
  ret void
}
; ----
; flags: --llvm=22
declare float @llvm.vector.reduce.add.v2f32(<2 x float>)
; ----
; flags: --llvm=23
declare float @llvm.vector.reduce.add.v2f32(<2 x float>) ; error[intrinsic]@45-55: argument 1 of llvm.vector.reduce.add.v2f32 is <2 x float>, expected a vector of integers
; ----
; flags: --llvm=22
define void @f() {
  %r = call <4 x i8> @llvm.vector.interleave3(<1 x i8> undef, <1 x i8> undef, <1 x i8> undef)
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %r = call <4 x i8> @llvm.vector.interleave3(<1 x i8> undef, <1 x i8> undef, <1 x i8> undef) ; error[intrinsic]@22-45: argument 1 of llvm.vector.interleave3 is <1 x i8>, expected a vector with a fixed share of the lanes of <4 x i8>
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %r = call <2 x i8> @llvm.vector.splice.left(<2 x i8> undef, <2 x i8> undef, i32 5)
  ret void
}
; ----
declare i32 @llvm.ctlz(i32) ; error[intrinsic]@13-22: llvm.ctlz has 1 argument here, expected 2
define void @f() {
  %r = call i32 @llvm.ctlz(i32 1)
  ret void
}
; ----
@g = global ptr @llvm.trap ; error[undefined-name]@17-26: @llvm.trap is not declared, and without a declaration an intrinsic can only be called
define void @f() {
  call void @llvm.trap()
  ret void
}
; ----
define void @f() {
  %p = call ptr addrspace(1) @llvm.thread.pointer() ; error[intrinsic]@30-49: this call of llvm.thread.pointer must give a pointer in the address space of globals
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %p = call ptr addrspace(1) @llvm.sponentry() ; error[intrinsic]@30-44: this call of llvm.sponentry must give a pointer in the address space of the stack
  ret void
}
; ----
%t0 = type [2 x i8]
%t1 = type [1 x {%t0, %t0}]
%t2 = type [1 x {%t1, %t1}]
%t3 = type [1 x {%t2, %t2}]
%t4 = type [1 x {%t3, %t3}]
%t5 = type [1 x {%t4, %t4}]
%t6 = type [1 x {%t5, %t5}]
%t7 = type [1 x {%t6, %t6}]
%t8 = type [1 x {%t7, %t7}]
%t9 = type [1 x {%t8, %t8}]
%t10 = type [1 x {%t9, %t9}]
%t11 = type [1 x {%t10, %t10}]
%t12 = type [1 x {%t11, %t11}]
%t13 = type [1 x {%t12, %t12}]
%t14 = type [1 x {%t13, %t13}]
declare %t14 @llvm.ssa.copy(%t14) ; error[limit]@14-27: the type suffixes of llvm.ssa.copy would be longer than 65536 bytes
; differs: llvet limits the length of a suffix
; ----
; flags: --llvm=20
define void @f(ptr %map) {
  call void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.gpu(ptr %map, i32 128)
  call void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.gpu(ptr %map, i32 64) ; error[intrinsic]: must be 128
  ret void
}
; ----
; flags: --llvm=18
define void @f(<2 x i8> %v) {
  %last = call <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -2)
  %past = call <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 2) ; error[intrinsic]: is beyond the lanes
  %step = call <2 x i4> @llvm.experimental.stepvector.v2i4() ; error[intrinsic]: at least 8 bits
  ret void
}
; ----
; flags: --llvm=21
define void @f(ptr %anywhere) {
  call void @llvm.lifetime.start.p0(i64 4, ptr %anywhere)
  ret void
}
; ----
; flags: --llvm=7 -Wall
; These came back later, but LLVM 7 upgrades them.
declare <4 x float> @llvm.x86.fma.vfmaddsub.ps(<4 x float>, <4 x float>, <4 x float>)
declare <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8>, <16 x i8>)
declare i8 @llvm.x86.avx512.mask.cmp.ps.128(<4 x float>, <4 x float>, i32, i8)
declare i16 @llvm.x86.avx512.mask.cmp.ps.512(<16 x float>, <16 x float>, i32, i16, i32)
; ----
; flags: --llvm=10
declare i8 @llvm.bswap.i8(i8)
define i8 @f(i8 %x) {
  %y = call i8 @llvm.bswap.i8(i8 %x)
  ret i8 %y
}
; ----
; flags: --llvm=12
declare void @llvm.made.up() ; warning[unknown-intrinsic]: llvm.made.up
@address = global void ()* @llvm.made.up
define void ()* @f() {
  ret void ()* @llvm.made.up ; error[intrinsic]: takes the address
}
; ----
; flags: --llvm=10
declare void @g()
declare token @llvm.experimental.gc.statepoint.p0f_isVoidf(i64, i32, void ()*, i32, i32, ...)
declare i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token, i32, i32)
define void @f(i8 addrspace(1)* %p) gc "statepoint-example" {
  %t = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 0, i32 0, void ()* @g, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(i8 addrspace(1)* %p) ]
  %q = call i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token %t, i32 0, i32 0) ; error[intrinsic]: must pick a pointer
  ret void
}
