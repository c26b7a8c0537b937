; An i128 that does not fit the registers, as a named and as a variadic argument.
; to: 16 19
; writes: define i64 @last(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, ptr byval(i128) align 16 %x, i64 %f) #0 {\n%1 = load i128, ptr %x, align 16\n%low = trunc i128 %1 to i64
; writes: call i64 @last(i64 0, i64 0, i64 0, i64 0, i64 0, ptr byval(i128) align 16 %
; writes: i64 4, ptr byval(i128) align 16 %
; writes: declare void @fits(i64, i128)
; writes: memory(argmem: read)
; lacks: tail call
; to: 20 22
; lacks: byval
; to: 19
; from: 19
; lacks: byval
target triple = "x86_64-pc-linux-gnu"
declare void @fits(i64, i128)
declare void @variadic(i64, ...)
define i64 @last(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %x, i64 %f) memory(none) {
  %low = trunc i128 %x to i64
  ret i64 %low
}
define void @caller() {
  %r = tail call i64 @last(i64 0, i64 0, i64 0, i64 0, i64 0, i128 7, i64 42)
  call void (i64, ...) @variadic(i64 0, i64 1, i64 2, i64 3, i64 4, i128 7, i64 42)
  ret void
}
; ----
; The data layout shows that the module is from a release that splits the number.
; to: 16 17
; same
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
declare void @last(i64, i64, i64, i64, i64, i128, i64)
; ----
; to: 19
; refuses: @odd: passes i96 between functions differently
; refuses: @pair: passes { i64, i128 } between functions differently
; refuses: musttail: passes i128 between functions differently
target triple = "x86_64-pc-linux-gnu"
declare void @odd(i64, i64, i64, i64, i64, i96)
declare void @pair(i64, i64, i64, i64, { i64, i128 })
define void @f(i64 %a, i64 %b, i64 %c, i64 %d, ptr %e, i128 %x) {
  musttail call void %e(i64 %a, i64 %b, i64 %c, i64 %d, ptr %e, i128 %x)
  ret void
}
; ----
; to: 19
; writes: @variadic(i32 1, <2 x i64> %
; to: 20
; lacks: <2 x i64>
target triple = "wasm32"
declare void @variadic(...)
define void @f(i128 %x) {
  call void (...) @variadic(i32 1, i128 noundef %x)
  ret void
}
; ----
; to: 21
; refuses: @outside: passes [2 x half] between functions differently
; refuses: internal half @taken: passes half between functions differently
; refuses: %pointer(: passes half between functions differently
; to: 22
; refuses: @outside: passes [2 x half] between functions differently
; to: 22 24
; from: 22
; writes: declare void @outside([2 x half])
target triple = "powerpc64le-unknown-linux-gnu"
@table = global ptr @taken
declare void @outside([2 x half])
define internal half @taken() {
  %pointer = load ptr, ptr @table
  %r = call half %pointer()
  ret half %r
}
; ----
; Both sides of these calls are in the module, or all releases agree.
; to: 18
; writes: define internal void @local(<8 x bfloat> %x)
target triple = "aarch64-unknown-linux-gnu"
declare void @with_feature(<8 x bfloat>) "target-features"="+bf16"
define internal void @local(<8 x bfloat> %x) {
  call void @local(<8 x bfloat> %x)
  ret void
}
; ----
; to: 20
; refuses: @f: passes fp128 between functions differently
target triple = "i686-pc-linux-gnu"
declare void @f(i32, fp128)
; ----
; to: 20
; refuses: @f: passes x86_mmx between functions differently
; from: 19
target triple = "x86_64-pc-linux-gnu"
declare void @f(x86_mmx)
; ----
; to: 16 18
; lacks: call float @llvm.maximum
; lacks: call float @llvm.vector.reduce
; lacks: fcmp uno float %x
; writes: call i1 @llvm.is.fpclass.f32(
; to: 16 19
; writes: load volatile float
; writes: call i64 @llvm.lrint.i64.f32(
; to: 16 18
; writes: call fp128 @fmaf128(fp128 %q, fp128 %q, fp128 %q)
; writes: call fp128 @fmodf128(fp128 %q, fp128 %q)
; writes: call fp128 @tanf128(fp128 %q)
; writes: call i64 @lroundf128(fp128 %q)
; writes: call double @tan(double 1.000000e+00)
; to: 22
; same
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define void @f(<2 x float> %v, half %h, fp128 %q) {
  %a = call float @llvm.vector.reduce.fmaximum(<2 x float> %v)
  %b = call <2 x float> @llvm.canonicalize(<2 x float> %v)
  %c = call i64 @llvm.lrint.i64.f16(half %h)
  %d = call fp128 @llvm.fma(fp128 %q, fp128 %q, fp128 %q)
  %e = frem fp128 %q, %q
  %f = call fp128 @llvm.tan(fp128 %q)
  %g = call i32 @llvm.lround.i32.f128(fp128 %q)
  ret void
}
define void @strict(float %x) strictfp {
  %a = call float @llvm.maximum(float %x, float 1.0) strictfp
  %b = call double @llvm.experimental.constrained.tan.f64(double 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}
; ----
; to: 16
; writes: call double @llvm.minimum.f64(
target triple = "aarch64-unknown-linux-gnu"
define double @f(double %x, double %y) {
  %r = call double @llvm.minimum(double %x, double %y)
  ret double %r
}
; ----
; to: 18
; refuses: fadd: cannot compile arithmetic on bfloat
; refuses: fptrunc: cannot compile arithmetic on bfloat
; refuses: call bfloat: cannot compile arithmetic on bfloat
target triple = "aarch64-unknown-linux-gnu"
define void @f(bfloat %x) {
  %a = fadd bfloat %x, %x
  %b = fptrunc float 1.0 to bfloat
  %c = call bfloat @llvm.sqrt(bfloat %x)
  ret void
}
; ----
; to: 17
; refuses: sdiv: cannot compile a division of i128
; refuses: call void (...): cannot compile a variadic function
target triple = "amdgcn-amd-amdhsa"
declare void @variadic(...)
define void @f(i128 %x) {
  %a = sdiv i128 1, %x
  call void (...) @variadic(i32 1)
  ret void
}
; ----
; to: 21
; writes: fence syncscope("agent") acquire
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  fence syncscope("cluster") acquire
  ret void
}
; ----
; to: 19
; writes: {\ncall void @llvm.nvvm.membar.cta()\n%a = load atomic i32, ptr %p monotonic, align 4\ncall void @llvm.nvvm.membar.sys()
; writes: call void @llvm.nvvm.membar.gl()\n%b = cmpxchg ptr %p, i32 0, i32 1 syncscope("device") monotonic monotonic, align 4\nret
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) {
  fence syncscope("block") seq_cst
  %a = load atomic i32, ptr %p acquire, align 4
  %b = cmpxchg ptr %p, i32 0, i32 1 syncscope("device") release monotonic
  ret void
}
; ----
; The handler goes on after an inner one, and its calls need the outer pad.
; to: 16
; writes: call double @ldexp(double %0, i32 signext 2) #0 [ "funclet"(token %outer) ]
; writes: call double @tan(double 2.000000e+00) #0\n
target triple = "x86_64-pc-windows-msvc"
declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)
define void @f(float %x) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @may_throw() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %outer = catchpad within %switch [ptr null, i32 64, ptr null]
  invoke void @may_throw() [ "funclet"(token %outer) ] to label %rest unwind label %dispatch_inner
dispatch_inner:
  %switch_inner = catchswitch within %outer [label %handler_inner] unwind to caller
handler_inner:
  %inner = catchpad within %switch_inner [ptr null, i32 64, ptr null]
  catchret from %inner to label %rest
rest:
  %a = call float @llvm.ldexp.f32.i32(float %x, i32 2)
  catchret from %outer to label %done
done:
  %b = call double @llvm.tan(double 2.0)
  ret void
}
; ----
; to: 17
; writes: call float @__exp10f(float %1)
target triple = "arm64-apple-macosx13.0.0"
define half @f(half %x) {
  %r = call half @llvm.exp10(half %x)
  ret half %r
}
; ----
; to: 19
; refuses: @f: the unknown target type 'riscv.vector.tuple' needs LLVM 20
declare void @f(target("riscv.vector.tuple", <vscale x 8 x i8>, 2))
; ----
; to: 16
; writes: discriminator: 186646551)
; to: 19
; writes: discriminator: 455147543)
!llvm.pseudo_probe_desc = !{}
!named = !{!0}
!0 = !DILexicalBlockFile(scope: !1, discriminator: 455147543)
!1 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !2)
!2 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: "/"))
!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!3}
!3 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; to: 16
; refuses: @f(): '!func_sanitize' with a hash needs LLVM 17
; refuses: ret void: an option in '!pcsections' needs LLVM 17
define void @f() prefix i8 0 !func_sanitize !{i32 1, i32 2} {
  ret void, !pcsections !{!"section!C"}
}
; ----
; to: 22
; lacks: call double @llvm.minimumnum
; notes: that the back end cannot select
target triple = "armv7-unknown-linux-gnueabihf"
define double @f(double %x, double %y) {
  %r = call double @llvm.minimumnum(double %x, double %y)
  ret double %r
}
; ----
; to: 22
; writes: %r = select i1
target triple = "powerpc64le-unknown-linux-gnu"
define i32 @f(<2 x i32> %v, <2 x i1> %mask) {
  %r = call i32 @llvm.experimental.vector.extract.last.active(<2 x i32> %v, <2 x i1> %mask, i32 0)
  ret i32 %r
}
; ----
; to: 16
; refuses: @f: a register-preserving convention that the back end implements wrongly needs LLVM 17
; to: 17
; writes: preserve_mostcc
target triple = "x86_64-pc-linux-gnu"
declare preserve_mostcc i64 @f()
; ----
; A newer back end would assume an alignment that the other module does not provide.
; to: 22
; writes: @g = external global i128, align 8
; writes: ptr sret({ i128, i128 }) align 8, ptr byval({ i128, i128 }) align 8)
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
@g = external global i128
declare void @f(ptr sret({ i128, i128 }), ptr byval({ i128, i128 }))
; ----
; to: 17
; writes: %1 = call i64 @llvm.lrint.i64.f64(double %x)\n%r = trunc i64 %1 to i32
target triple = "riscv64-unknown-linux-gnu"
define i32 @f(double %x) {
  %r = call i32 @llvm.lrint.i32.f64(double %x)
  ret i32 %r
}
; ----
; to: 24
; writes: !"long-double-type", !"fp128"
target triple = "powerpc64le-unknown-linux-gnu"
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"float-abi", !"ieeequad"}
; ----
; to: 21
; lacks: call double @llvm.maximumnum
; lacks: call i32 @llvm.experimental.vector.extract.last.active
; to: 22
; same
target triple = "x86_64-pc-linux-gnu"
define void @f(double %x, <2 x i32> %v, <2 x i1> %mask) {
  %a = call double @llvm.maximumnum(double %x, double 0.0)
  %b = call i32 @llvm.experimental.vector.extract.last.active(<2 x i32> %v, <2 x i1> %mask, i32 0)
  ret void
}
; ----
; to: 16
; writes: define void @f() prefix [2 x i32] [i32 1, i32 2] {
define void @f() !func_sanitize !{i32 1, i32 2} {
  ret void
}
; ----
; to: 16 21
; writes: call double @llvm.fma.f64(double %
; writes: fptrunc double %
; to: 22
; same
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define half @f(half %a, half %b, half %c) {
  %r = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %r
}
; ----
; to: 21
; refuses: @result: passes i96 between functions differently
target triple = "s390x-unknown-linux-gnu"
declare i96 @result()
declare void @argument(i96)
; ----
; to: 19
; writes: ret half %x
declare i32 @llvm.amdgcn.workitem.id.x()
define half @only_for_a_gpu(half %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret half %x
}
; ----
; to: 19
; same
define <vscale x 4 x half> @scalable(<vscale x 4 x half> %x) {
  ret <vscale x 4 x half> %x
}
; ----
; to: 20
; writes: ret i128 %x
target datalayout = "e-p:64:64"
define i128 @not_for_i386_or_sparc(i128 %x) {
  ret i128 %x
}
; ----
; to: 7
; writes: define { <2 x i64>, i32 } @pair({ <2 x i64>, i32 } %a, i128 %n, [2 x { <2 x i64> }] %b)
; writes: store { <2 x i64>, i32 } %a,
; writes: store [2 x { <2 x i64> }] %b,
; writes: call { <2 x i64>, i32 } @outside({ <2 x i64>, i32 }
; writes: !kept
; notes: rewritten an i128 in a struct that is passed or returned for NVPTX
; to: 8 19
; writes: define { i128, i32 } @pair({ i128, i32 } %a, i128 %n, [2 x { <2 x i64> }] %b)
; notes: an i128 in an array
; to: 22
; lacks: i64>
target triple = "nvptx64-nvidia-cuda"
declare { i128, i32 } @outside({ i128, i32 })
define { i128, i32 } @pair({ i128, i32 } %a, i128 %n, [2 x { i128 }] %b) {
  %x = extractvalue [2 x { i128 }] %b, 1, 0
  %sum = add i128 %x, %n
  %c = insertvalue { i128, i32 } %a, i128 %sum, 0
  %r = call { i128, i32 } @outside({ i128, i32 } %c), !kept !{}
  ret { i128, i32 } %r
}
; ----
; The convention shows that the module is for Arm, whose back ends agree.
; to: 19
; same
define arm_aapcs_vfpcc <8 x half> @f(<8 x half> %a, i64, i64, i64, i64, i64, i128) {
  ret <8 x half> %a
}
; ----
; to: 19
; refuses: @f(half: passes half between functions differently
define arm_aapcs_vfpcc void @g() {
  ret void
}
define amdgpu_ps half @f(half %a) {
  ret half %a
}
