; to: 16
; refuses: %r =: a register-preserving convention
; to: 17
; writes: preserve_mostcc
target triple = "x86_64-pc-linux-gnu"
define void @f(ptr %p) {
  %r = call preserve_mostcc i32 %p()
  ret void
}
; ----
; to: 16
; refuses: @f: a register-preserving convention
target triple = "aarch64-unknown-linux-gnu"
declare preserve_allcc void @f()
; ----
; to: 16
; writes: preserve_mostcc
target triple = "x86_64-pc-linux-gnu"
declare preserve_mostcc void @f()
; ----
; to: 19 20
; writes: call fp128 @sinf128(
; writes: call fp128 @cosf128(
; to: 21
; writes: @llvm.sincos.f128
target triple = "x86_64-pc-linux-gnu"
define void @f(fp128 %x) {
  %r = call { fp128, fp128 } @llvm.sincos.f128(fp128 %x)
  ret void
}
; ----
; to: 16 21
; writes: call fp128 @sinf128(
; to: 22
; writes: @llvm.sincos.f128
target triple = "powerpc64le-unknown-linux-gnu"
define void @f(fp128 %x) {
  %r = call { fp128, fp128 } @llvm.sincos.f128(fp128 %x)
  ret void
}
; ----
; to: 17 20
; writes: call fp128 @ldexpf128(
; to: 21
; lacks: @ldexpf128
target triple = "powerpc64le-unknown-linux-gnu"
define void @f(fp128 %x) {
  %r = call fp128 @llvm.ldexp.f128.i32(fp128 %x, i32 2)
  ret void
}
; ----
; to: 19 20
; writes: call fp128 @tanf128(
target triple = "powerpc64le-unknown-linux-gnu"
define void @f(fp128 %x) {
  %r = call fp128 @llvm.tan.f128(fp128 %x)
  ret void
}
; ----
; to: 20
; refuses: %r =: cannot compile this operation on
; to: 21
; writes: @llvm.sin.f128
target triple = "i686-pc-linux-gnu"
define void @f(ptr %p) {
  %x = load fp128, ptr %p
  %r = call fp128 @llvm.sin.f128(fp128 %x)
  ret void
}
; ----
; to: 18
; writes: call double @__exp10(
; to: 19
; writes: call double @llvm.exp10
target triple = "arm64-apple-macosx14.0.0"
define void @f(double %x) {
  %r = call double @llvm.exp10.f64(double %x)
  ret void
}
; ----
; to: 17 18
; writes: call float @ldexpf(
; to: 19
; lacks: @ldexpf
target triple = "aarch64-unknown-linux-gnu"
define void @f(half %x) {
  %r = call half @llvm.ldexp.f16.i32(half %x, i32 2)
  ret void
}
; ----
; to: 21 22
; writes: freeze float
; writes: @llvm.trunc.f16
; to: 23
; writes: @llvm.modf.f16
target triple = "x86_64-pc-linux-gnu"
define void @f(half %x) {
  %r = call { half, half } @llvm.modf.f16(half %x)
  ret void
}
; ----
; to: 20
; lacks: call float @llvm.minimumnum
; to: 21
; writes: call float @llvm.minimumnum
target triple = "armv7-unknown-linux-gnueabihf"
define void @f(float %x) {
  %r = call float @llvm.minimumnum.f32(float %x, float %x)
  ret void
}
; ----
; to: 20 21
; lacks: call fp128 @llvm.minimumnum
target triple = "aarch64-unknown-linux-gnu"
define void @f(fp128 %x) {
  %r = call fp128 @llvm.minimumnum.f128(fp128 %x, fp128 %x)
  ret void
}
; ----
; to: 22
; lacks: call fp128 @llvm.minimum
target triple = "aarch64-unknown-linux-gnu"
define void @f(fp128 %x) {
  %r = call fp128 @llvm.minimum.f128(fp128 %x, fp128 %x)
  ret void
}
; ----
; to: 19
; lacks: call float @llvm.minimum
; to: 20
; writes: call float @llvm.minimum
target triple = "riscv64-unknown-linux-gnu"
define void @f(float %x) {
  %r = call float @llvm.minimum.f32(float %x, float %x)
  ret void
}
; ----
; to: 16
; writes: %r = call float @llvm.nearbyint.f32(float %x)
; to: 17
; lacks: nearbyint
target triple = "wasm32-unknown-wasi"
define void @f(float %x) {
  %r = call float @llvm.roundeven.f32(float %x)
  ret void
}
; ----
; to: 17
; refuses: %r =: cannot compile this 'atomicrmw'
; to: 18
; writes: atomicrmw fadd
target triple = "s390x-unknown-linux-gnu"
define void @f(ptr %p) {
  %r = atomicrmw fadd ptr %p, float 1.0 seq_cst
  ret void
}
; ----
; to: 16 17
; refuses: @i =: an ifunc for Mach-O needs LLVM 18
; to: 18
; writes: ifunc
target triple = "arm64-apple-macosx14.0.0"
@i = ifunc void (), ptr @r
define ptr @r() {
  ret ptr null
}
; ----
; to: 22
; refuses: @i =: an ifunc for AIX needs LLVM 23
target triple = "powerpc64-ibm-aix"
@i = ifunc void (), ptr @r
define ptr @r() {
  ret ptr null
}
; ----
; to: 16
; refuses: @t =: another kind of thread-local storage
; to: 22
; from: 16
; refuses: @t =: another kind of thread-local storage
; to: 17
; from: 22
; writes: thread_local
target triple = "aarch64-unknown-linux-android29"
@t = external thread_local global i32
; ----
; to: 16
; refuses: @t =: another kind of thread-local storage
target triple = "aarch64-unknown-linux-ohos"
@t = external thread_local global i32
; ----
; to: 16 22
; writes: thread_local
target triple = "aarch64-unknown-linux-android28"
@t = external thread_local global i32
; ----
; to: 16 22
; writes: thread_local
target triple = "aarch64-unknown-linux-android29"
@t = internal thread_local global i32 0
; ----
; to: 16
; refuses: @f: in x18 and not in gp
; to: 17
; writes: shadowcallstack
target triple = "riscv64-unknown-linux-gnu"
define void @f() shadowcallstack {
  ret void
}
; ----
; to: 22
; refuses: @f: in gp and not in x18
; to: 22
; from: 17
; writes: shadowcallstack
target triple = "riscv64-unknown-linux-gnu"
define void @f() shadowcallstack "target-features"="+reserve-x18" {
  ret void
}
; ----
; to: 16 18 19
; refuses: @f: between functions differently
; to: 16 18
; from: 19
; writes: "+sign-ext,-multivalue"
; notes: dropped WebAssembly's 'multivalue'
; to: 19
; from: 20
; writes: +multivalue
; to: 17
; from: 16
; writes: +multivalue
; to: 19
; from: 18
; refuses: @f: between functions differently
target triple = "wasm32-unknown-wasi"
declare i128 @f() "target-features"="+multivalue,+sign-ext"
; ----
; to: 18 19
; refuses: @f: between functions differently
; to: 18
; from: 19
; writes: -multivalue
target triple = "wasm32-unknown-wasi"
declare { i32, i32 } @f() "target-features"="+multivalue,+sign-ext"
; ----
; to: 18 24
; writes: +multivalue
; to: 19 23
; refuses: !0 =: ignores the module flag "target-abi"
target triple = "wasm32-unknown-wasi"
declare { i32, i32 } @f() "target-features"="+multivalue,+sign-ext"
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"target-abi", !"experimental-mv"}
; ----
; to: 16 17
; writes: "+d,-lsx"
; to: 18
; writes: "+d,+lasx,+lsx"
target triple = "loongarch64-unknown-linux-gnu"
declare void @f() "target-features"="+d,+lasx,+lsx"
; ----
; to: 17
; refuses: @f: between functions differently
target triple = "loongarch64-unknown-linux-gnu"
declare void @f(<4 x i32>) "target-features"="+d,+lsx"
; ----
; to: 17
; writes: <4 x i32>
target triple = "loongarch64-unknown-linux-gnu"
declare void @f(<4 x i32>)
; ----
; to: 17
; refuses: !0 =: "RegCallv4" has no equivalent
; to: 18
; writes: RegCallv4
target triple = "x86_64-pc-windows-msvc"
define void @f(ptr %p) {
  call x86_regcallcc void %p()
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"RegCallv4", i32 1}
; ----
; to: 17
; writes: RegCallv4
target triple = "x86_64-pc-windows-msvc"
declare void @f()
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"RegCallv4", i32 1}
; ----
; to: 17
; refuses: target triple: "arm64ec" has no equivalent
; to: 18
; writes: arm64ec
target triple = "arm64ec-pc-windows-msvc"

; ----
; to: 23
; refuses: @f: "mnop-mcount" has no equivalent
; refuses: @f: "mrecord-mcount" has no equivalent
; to: 24
; writes: mnop-mcount
target triple = "x86_64-pc-linux-gnu"
define void @f() "fentry-call"="true" "mnop-mcount" "mrecord-mcount" {
  ret void
}
; ----
; to: 18
; refuses: !1 =: "cfi-normalize-integers"
; to: 21
; refuses: !2 =: "kcfi-hash"="FNV-1a"
; to: 22
; writes: FNV-1a
target triple = "x86_64-pc-linux-gnu"
declare void @f() sanitize_address
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"kcfi", i32 1}
!1 = !{i32 1, !"cfi-normalize-integers", i32 1}
!2 = !{i32 1, !"kcfi-hash", !"FNV-1a"}
; ----
; to: 18
; writes: FNV-1a
target triple = "x86_64-pc-linux-gnu"
declare void @f()
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"kcfi", i32 1}
!1 = !{i32 1, !"cfi-normalize-integers", i32 1}
!2 = !{i32 1, !"kcfi-hash", !"FNV-1a"}
; ----
; to: 22
; refuses: !1 =: "cfguard-mechanism"
; to: 23
; writes: cfguard-mechanism
target triple = "x86_64-pc-windows-msvc"
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"cfguard", i32 2}
!1 = !{i32 1, !"cfguard-mechanism", i32 1}
; ----
; to: 22
; writes: cfguard-mechanism
target triple = "x86_64-pc-windows-msvc"
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"cfguard", i32 2}
!1 = !{i32 1, !"cfguard-mechanism", i32 2}
; ----
; to: 22
; refuses: !0 =: "amdgpu.buffer.oob.mode"="2"
target triple = "amdgcn-amd-amdhsa"
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"amdgpu.buffer.oob.mode", i32 2}
; ----
; to: 22
; writes: oob.mode
target triple = "amdgcn-amd-amdhsa"
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"amdgpu.buffer.oob.mode", i32 1}
; ----
; to: 16 18
; writes: "+v9a,-sve"
; to: 19 22
; writes: "+v9a" }
; to: 22
; from: 16
; writes: "+v9a,+sve,+sve2"
; to: 18
; from: 16
; writes: "+v9a" }
target triple = "aarch64-unknown-linux-gnu"
define void @f() "target-features"="+v9a" {
  ret void
}
; ----
; to: 16
; writes: "+v9a" }
; to: 22
; writes: "+v9a,+sve,+sve2"
target triple = "aarch64-unknown-linux-gnu"
define void @f(<vscale x 4 x i32> %v) "target-features"="+v9a" {
  ret void
}
; ----
; to: 16 22
; refuses: @f: whether Armv9 implies SVE
target triple = "aarch64-unknown-linux-gnu"
define void @f(<vscale x 4 x i32> %v) "target-features"="+v9a,+sme" {
  ret void
}
; ----
; to: 18
; refuses: @wrapped: between functions differently
; refuses: @lanes: between functions differently
target triple = "wasm32-unknown-wasi"
declare { [1 x i128] } @wrapped() "target-features"="+multivalue"
declare <2 x i32> @lanes() "target-features"="+multivalue"
; ----
; to: 19
; refuses: @f: passes half between functions differently
; to: 19
; from: 20
; refuses: @f: passes half between functions differently
; to: 23
; from: 22
; same
declare void @f(half, ptr)
; ----
; to: 21
; writes: call double @llvm.fma.f64(
define void @f(ptr %p) {
  %x = load half, ptr %p
  %y = call half @llvm.fma.f16(half %x, half %x, half %x)
  store half %y, ptr %p
  ret void
}
; ----
; to: 19
; refuses: atomicrmw: the orderings of atomic operations
define ptx_kernel void @f(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
; ----
; to: 22
; writes: call fp128 @exp10l(
; to: 21 23
; writes: call fp128 @llvm.exp10.f128(
target triple = "wasm32-unknown-wasi"
define fp128 @f(fp128 %x) {
  %y = call fp128 @llvm.exp10.f128(fp128 %x)
  ret fp128 %y
}
; ----
; to: 16 23
; refuses: %checked =: cannot compile a type test
; to: 22
; writes: %checked = call i1 @llvm.type.test(
; to: 16
; from: 19
; writes: %checked = call i1 @llvm.type.test(
declare i1 @llvm.type.test(ptr, metadata)
define i1 @f(ptr %p) {
  %checked = call i1 @llvm.type.test(ptr %p, metadata !"A")
  ret i1 %checked
}
; ----
; to: 7
; writes: +vfp4,+d16,+fp-only-sp"
target triple = "thumbv7em-unknown-none-eabihf"
define void @f() "target-features"="+vfp2sp,+vfp3d16sp,+vfp4d16sp,-vfp2,-fp64,-d32" {
  ret void
}
; ----
; to: 14
; from: 7
; writes: "+vfp4,-d32,-fp64"
target triple = "thumbv7em-unknown-none-eabihf"
define void @f() "target-features"="+vfp4,+d16,+fp-only-sp" {
  ret void
}
; ----
; to: 14
; from: 13
; writes: "+sse4.2,+crc32"
; to: 7
; from: 13
; writes: target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
; writes: load i8*, i8* addrspace(257)* null
; to: 15
; from: 16
; lacks: call void @llvm.prefetch
target triple = "x86_64-unknown-linux-gnu"
declare i8* @llvm.thread.pointer()
declare void @llvm.prefetch.p0i8(i8*, i32, i32, i32)
define void @f() "target-features"="+sse4.2" {
  %p = call i8* @llvm.thread.pointer()
  call void @llvm.prefetch.p0i8(i8* %p, i32 0, i32 3, i32 0)
  ret void
}
; ----
; to: 15
; refuses: sdiv: cannot compile a division of i256
; refuses: sitofp: cannot compile a cast between so wide an integer and double
; to: 14
; refuses: @g: passes half between functions differently
target triple = "x86_64-unknown-linux-gnu"
declare void @g(half, ptr)
define double @f(i256 %a, i256 %b) {
  %q = sdiv i256 %a, %b
  %r = sitofp i256 %q to double
  ret double %r
}
; ----
; to: 8
; writes: target datalayout = "e-p:32:32"
; notes: dropped 'F' in the data layout
; notes: dropped 'G' in the data layout
target datalayout = "e-p:32:32-Fi8-G1"
