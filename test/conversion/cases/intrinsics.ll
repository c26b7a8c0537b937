; to: 22
; same
; to: 21 16
; writes: call void @llvm.lifetime.start.p0(i64 24, ptr nonnull %fixed) [ "tag"(i32 %n) ]
; writes: call void @llvm.lifetime.end.p0(i64 -1, ptr %varying)
; writes: call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 8, <2 x i1> %mask, <2 x i32> poison)
; writes: call void @llvm.masked.store.v2i32.p0(<2 x i32> %lanes, ptr %p, i32 1, <2 x i1> %mask)
; to: 17
; writes: call void @llvm.va_start(ptr %p)
; writes: call ptr @llvm.stacksave()
; writes: declare void @llvm.vendor.own(i32)
; notes: rewritten the type suffixes of an intrinsic -> those of the release (2 times)
declare void @llvm.vendor.own(i32)
define void @f(ptr %p, i32 %n, <2 x i1> %mask, ...) {
  %fixed = alloca i64, i32 3
  %varying = alloca i8, i32 %n
  call void @llvm.lifetime.start(ptr nonnull %fixed) [ "tag"(i32 %n) ]
  call void @llvm.lifetime.end(ptr %varying)
  %lanes = call <2 x i32> @llvm.masked.load(ptr align 8 %p, <2 x i1> %mask, <2 x i32> poison)
  call void @llvm.masked.store(<2 x i32> %lanes, ptr %p, <2 x i1> %mask)
  call void @llvm.va_start(ptr %p)
  %stack = call ptr @llvm.stacksave()
  call void @llvm.vendor.own(i32 %n)
  ret void
}
; ----
; to: 16 23
; from: 16
; lacks: start.i64
declare void @llvm.lifetime.start.p0(i64, ptr)
define void @f() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  ret void
}
; ----
; to: 18
; writes: call i1 @llvm.coro.end(ptr %frame, i1 false, token none)
; to: 17
; writes: call i1 @llvm.coro.end(ptr %frame, i1 false)
define void @f(ptr %frame) {
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret void
}
; ----
; to: 22
; from: 16
; writes: call i1 @llvm.coro.is_in_ramp()\n%resumed = xor i1 %1, true\ncall void @llvm.coro.end(ptr null, i1 true, token none)\nret i1 %resumed
; to: 19
; from: 16
; writes: %resumed = call i1 @llvm.coro.end(ptr null, i1 true, token none)
declare i1 @llvm.coro.end(ptr, i1)
define i1 @f() {
  %resumed = call i1 @llvm.coro.end(ptr null, i1 true)
  ret i1 %resumed
}
; ----
; to: 16
; writes: @llvm.vp.abs.v2i8(<2 x i8> %v, <2 x i1> %mask, i32 2, i1 true)
; writes: @llvm.xray.typedevent(i16 1, ptr null, i32 2)
; writes: @llvm.experimental.vector.reverse.v2i8(
; writes: @llvm.experimental.stepvector.v2i8()
; writes: @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %steps, i32 -1)
; writes: ret <2 x i8> %steps
; lacks: fake.use
; lacks: nvvm
; notes: dropped an unused declaration
; to: 20
; writes: @llvm.vector.splice.v2i8(
target triple = "riscv64-unknown-linux-gnu"
declare i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32, i1)
define <2 x i8> @f(<2 x i8> %v, <2 x i1> %mask) {
  %size = call <2 x i8> @llvm.vp.abs(<2 x i8> %v, i1 true, <2 x i1> %mask, i32 2)
  call void @llvm.xray.typedevent(i64 1, ptr null, i64 2)
  %back = call <2 x i8> @llvm.vector.reverse(<2 x i8> %v)
  %steps = call <2 x i8> @llvm.stepvector()
  %last = call <2 x i8> @llvm.vector.splice.right(<2 x i8> %v, <2 x i8> %steps, i32 1)
  %none = call <2 x i8> @llvm.vector.splice.right(<2 x i8> %v, <2 x i8> %steps, i32 0)
  call void (...) @llvm.fake.use(<2 x i8> %v)
  ret <2 x i8> %none
}
; ----
; to: 22
; from: 16
; writes: zext i32 %size to i64
declare void @llvm.xray.customevent(ptr, i32)
define void @f(i32 %size) {
  call void @llvm.xray.customevent(ptr null, i32 %size)
  ret void
}
; ----
; to: 18
; writes: %1 = freeze i8 %a\n%2 = icmp sgt i8 %1, 5\n%3 = zext i1 %2 to i2\n%4 = icmp sgt i8 5, %1\n%5 = zext i1 %4 to i2\n%order = sub i2 %3, %5
; writes: icmp ugt <2 x i8>
; writes: select <2 x i1> %mask, <2 x i8> %v, <2 x i8> <i8 1, i8 1>\n%rests = srem <2 x i8> %v
; writes: %product = xor i2
; writes: %packed = or i2
; writes: %spread = or i2
; writes: ret i1 true
; notes: expanded 'llvm.scmp' -> integer instructions (1 time)
define i1 @f(i8 %a, <2 x i8> %v, <2 x i1> %mask) {
  %order = call i2 @llvm.scmp(i8 %a, i8 5)
  %orders = call <2 x i8> @llvm.ucmp(<2 x i8> %v, <2 x i8> zeroinitializer)
  %rests = call <2 x i8> @llvm.masked.srem(<2 x i8> %v, <2 x i8> %v, <2 x i1> %mask)
  %product = call i2 @llvm.clmul(i2 %order, i2 1)
  %packed = call i2 @llvm.pext(i2 %order, i2 %product)
  %spread = call i2 @llvm.pdep(i2 %order, i2 %product)
  %allowed = call i1 @llvm.allow.ubsan.check(i8 1)
  ret i1 %allowed
}
; ----
; to: 16
; writes: call float @llvm.sin.f32(
; writes: call float @llvm.cos.f32(
; writes: call float @llvm.trunc.f32(
; writes: icmp slt i32
; writes: %tangent = call float @tanf(float %x)
; writes: call double @atan2(double
; writes: %scaled = call x86_fp80 @ldexpl(x86_fp80 %long, i32 signext 3)
; writes: call float @frexpf(float %x, ptr %
; writes: %greatest = select i1 
define void @f(float %x, <2 x double> %v, x86_fp80 %long) {
  %circle = call { float, float } @llvm.sincos(float %x)
  %parts = call { float, float } @llvm.modf(float %x)
  %least = call float @llvm.minimumnum(float %x, float 1.0)
  %tangent = call float @llvm.tan(float %x)
  %angles = call <2 x double> @llvm.atan2(<2 x double> %v, <2 x double> %v)
  %scaled = call x86_fp80 @llvm.ldexp(x86_fp80 %long, i32 3)
  %split = call { float, i32 } @llvm.frexp(float %x)
  %greatest = call double @llvm.vector.reduce.fmaximum(<2 x double> %v)
  ret void
}
; ----
; to: 16
; writes: <4 x i32> <i32 0, i32 5, i32 2, i32 7>
; writes: shufflevector <4 x i8> %woven, <4 x i8> poison, <2 x i32> <i32 1, i32 3>
; writes: @llvm.vector.extract.v2i8.v4i8(<4 x i8> %woven, i64 2)
; writes: %first = select i1
; writes: %last = select i1
; to: 19
; writes: @llvm.experimental.vector.partial.reduce.add
define void @f(<2 x i8> %v, <2 x i1> %mask) {
  %woven = call <4 x i8> @llvm.vector.interleave2(<2 x i8> %v, <2 x i8> zeroinitializer)
  %halves = call { <2 x i8>, <2 x i8> } @llvm.vector.deinterleave2(<4 x i8> %woven)
  %sums = call <2 x i8> @llvm.vector.partial.reduce.add(<2 x i8> %v, <4 x i8> %woven)
  %first = call i32 @llvm.experimental.cttz.elts(<2 x i1> %mask, i1 false)
  %last = call i8 @llvm.experimental.vector.extract.last.active(<2 x i8> %v, <2 x i1> %mask, i8 0)
  ret void
}
; ----
; to: 23
; from: 21
; writes: fptrunc float %x to half\n%bits = bitcast half
; writes: %lanes = shufflevector
declare i16 @llvm.convert.to.fp16.f32(float)
declare <2 x i16> @llvm.experimental.vp.splat.v2i16(i16, <2 x i1>, i32)
define void @f(float %x, <2 x i1> %mask) {
  %bits = call i16 @llvm.convert.to.fp16.f32(float %x)
  %lanes = call <2 x i16> @llvm.experimental.vp.splat.v2i16(i16 %bits, <2 x i1> %mask, i32 2)
  ret void
}
; ----
; to: 16
; refuses: %leader: llvm.nvvm.elect.sync needs LLVM 20, and has no equivalent in LLVM 16
; refuses: %tangent: llvm.tan.f32 needs LLVM 19
; refuses: %woven: llvm.vector.interleave2.nxv4i8 needs LLVM 19
; refuses: %stack: this signature of llvm.stacksave.p5 needs LLVM 18
target triple = "nvptx64-nvidia-cuda"
define void @f(float %x, <vscale x 2 x i8> %v) {
  %leader = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %tangent = call float @llvm.tan(float %x)
  %woven = call <vscale x 4 x i8> @llvm.vector.interleave2(<vscale x 2 x i8> %v, <vscale x 2 x i8> %v)
  %stack = call ptr addrspace(5) @llvm.stacksave()
  ret void
}
; ----
; to: 18
; from: 22
; refuses: %tangent: llvm.tan.f64 needs LLVM 19
; refuses: %object: llvm.objc.claimAutoreleasedReturnValue needs LLVM 21
@tan = global i8 0
declare ptr @make()
declare ptr @llvm.objc.claimAutoreleasedReturnValue(ptr)
define void @f(double %x) {
  %tangent = call double @llvm.tan(double %x)
  %object = call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.claimAutoreleasedReturnValue) ]
  ret void
}
; ----
; to: 19
; writes: bitcast <16 x i8> %bytes to <4 x i32>
; writes: %dot = call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %sums, <4 x i32> %1, <4 x i32> %2)
; writes: %sum = bitcast x86_mmx
define void @f(<4 x i32> %sums, <16 x i8> %bytes, <1 x i64> %narrow) {
  %dot = call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %sums, <16 x i8> %bytes, <16 x i8> %bytes)
  %sum = call <1 x i64> @llvm.x86.mmx.padd.b(<1 x i64> %narrow, <1 x i64> %narrow)
  ret void
}
; ----
; to: 16
; from: 22
; refuses: %greatest: has no equivalent
; refuses: %sum: has no equivalent
; refuses: @llvm.vendor.pair: returns a named or packed struct needs LLVM 18
%Pair = type { i8, i8 }
declare %Pair @llvm.vendor.pair()
define void @f(<4 x i8> %v, float %x) {
  %greatest = call i8 @llvm.vector.reduce.fmaximum(<4 x i8> %v)
  %sum = call float @llvm.vector.partial.reduce.fadd(float %x, float %x)
  ret void
}
; ----
; to: 21
; refuses: %far: has no equivalent
define void @f(<vscale x 2 x i8> %v) vscale_range(2, 4) {
  %near = call <vscale x 2 x i8> @llvm.vector.splice.left(<vscale x 2 x i8> %v, <vscale x 2 x i8> %v, i32 3)
  %far = call <vscale x 2 x i8> @llvm.vector.splice.left(<vscale x 2 x i8> %v, <vscale x 2 x i8> %v, i32 4)
  ret void
}
; ----
; to: 16 19
; from: 17
; has: call void @llvm.lifetime.start.p0(i64 4, ptr %p)
declare void @llvm.lifetime.start.p0(i64, ptr)
define void @f(ptr %p) {
  call void @llvm.lifetime.start.p0(i64 4, ptr %p)
  ret void
}
; ----
; to: 16 18
; from: 19
; has: @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)
define <2 x i8> @f(<2 x i8> %v) {
  %s = call <2 x i8> @llvm.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)
  ret <2 x i8> %s
}
; ----
; to: 17 19 22
; from: 16
; has: !DIExpression(DW_OP_deref)
; lacks: llvm.dbg.addr
declare void @llvm.dbg.addr(metadata, metadata, metadata)
define void @f(ptr %p) !dbg !3 {
  tail call void @llvm.dbg.addr(metadata ptr %p, metadata !4, metadata !DIExpression()), !dbg !DILocation(scope: !3)
  ret void
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
; ----
; to: 22 23
; from: 17
; lacks: call void @llvm.lifetime
; notes: dropped every lifetime marker
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
define void @f(i1 %c) {
  %slot = alloca i32
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  %same = select i1 %c, ptr %slot, ptr %slot
  call void @llvm.lifetime.start.p0(i64 4, ptr %same)
  store i32 0, ptr %slot
  ret void
}
