; to: 7
; writes: icmp sgt i32 %2, %4\n%max = select i1 
; writes: sub i32 0, %
; writes: , i32 -2147483648, i32 2147483647
; writes: icmp ult i32
; writes: ashr i64
; writes: sdiv i64
; writes: mul <2 x i64>
; writes: %funnel = or i32
; lacks: call
; to: 11
; writes: call i32 @llvm.sadd.sat.i32(
; lacks: @llvm.smax
; lacks: @llvm.sshl.sat
define void @f(i32 %a, i32 %b, <2 x i32> %v) {
  %max = call i32 @llvm.smax(i32 %a, i32 %b)
  %size = call i32 @llvm.abs(i32 %a, i1 false)
  %sum = call i32 @llvm.sadd.sat(i32 %a, i32 %b)
  %more = call i32 @llvm.uadd.sat(i32 %a, i32 %b)
  %shifted = call i32 @llvm.sshl.sat(i32 %a, i32 %b)
  %product = call i32 @llvm.smul.fix.sat(i32 %a, i32 %b, i32 4)
  %quotient = call i32 @llvm.sdiv.fix(i32 %a, i32 %b, i32 4)
  %pair = call { <2 x i32>, <2 x i1> } @llvm.umul.with.overflow(<2 x i32> %v, <2 x i32> %v)
  %funnel = call i32 @llvm.fshl(i32 %a, i32 %a, i32 %b)
  ret void
}
; ----
; to: 7
; writes: , 2139095040
; writes: , 2143289344\n%class = or i1
; writes: , 1.280000e+02
; writes: , -1.280000e+02
; writes: %long = select i1
; writes: call float @llvm.nearbyint.f32(
; writes: call float @llvm.powi.f32(float %x, i32
; writes: load volatile float
; lacks: minimum
; lacks: .sat
; notes: expanded 'llvm.lround'
define void @f(float %x, i16 %n, <2 x float> %v) {
  %class = call i1 @llvm.is.fpclass(float %x, i32 774)
  %byte = call i8 @llvm.fptosi.sat(float %x)
  %count = call i8 @llvm.fptoui.sat(float %x)
  %long = call i64 @llvm.lround(float %x)
  %even = call float @llvm.roundeven(float %x)
  %power = call float @llvm.powi(float %x, i16 %n)
  %fenced = call float @llvm.arithmetic.fence(float %x)
  %least = call float @llvm.vector.reduce.fminimum(<2 x float> %v)
  ret void
}
; ----
; to: 8
; writes: call float @llvm.trunc.f32(
; lacks: call float @llvm.round
; to: 9
; writes: @llvm.round.f32(
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x) {
  %y = call float @llvm.round(float %x)
  ret float %y
}
; ----
; to: 7 14
; writes: call i32 @llvm.nvvm.barrier0.popc(i32
; writes: %all = icmp ne i32
target triple = "nvptx64-nvidia-cuda"
define void @f(i1 %vote) {
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %vote)
  %all = call i1 @llvm.nvvm.barrier.cta.red.and.aligned.all(i32 0, i1 %vote)
  ret void
}
; ----
; to: 9
; writes: @llvm.experimental.constrained.fmul.f32(
; writes: @llvm.experimental.constrained.ceil.f32(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
; to: 7
; refuses: %y =: needs LLVM 10
define void @f(float %x) strictfp {
  %y = call float @llvm.experimental.constrained.ceil(float %x, metadata !"fpexcept.strict") strictfp
  %z = call float @llvm.experimental.constrained.fmuladd(float %x, float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}
; ----
; to: 7 11
; writes: shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> <i32 0, i32 1>
; writes: fadd float %start,
; writes: %back = shufflevector <4 x i32> %v, <4 x i32> undef, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
; writes: %joined = shufflevector <4 x i32> %v, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, <4 x i32> <i32 3, i32 4, i32 5, i32 6>
; writes: %part = shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> <i32 2, i32 3>
; writes: <4 x i32> <i32 4, i32 5, i32 2, i32 3>
; writes: %active = and <4 x i1>
; lacks: call
define void @f(<4 x i32> %v, <3 x float> %reals, float %start, i32 %n) {
  %most = call i32 @llvm.vector.reduce.umax(<4 x i32> %v)
  %sum = call float @llvm.vector.reduce.fadd(float %start, <3 x float> %reals)
  %steps = call <4 x i32> @llvm.stepvector()
  %back = call <4 x i32> @llvm.vector.reverse(<4 x i32> %v)
  %joined = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %v, <4 x i32> %steps, i32 1)
  %part = call <2 x i32> @llvm.vector.extract(<4 x i32> %v, i64 2)
  %whole = call <4 x i32> @llvm.vector.insert(<4 x i32> %v, <2 x i32> %part, i64 0)
  %active = call <4 x i1> @llvm.get.active.lane.mask(i32 %n, i32 7)
  ret void
}
; ----
; to: 22
; from: 11
; writes: icmp ule <4 x i32>
declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)
define <4 x i1> @f(i32 %base, i32 %last) {
  %active = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %base, i32 %last)
  ret <4 x i1> %active
}
; ----
; to: 9
; from: 7
; writes: call fast float @llvm.experimental.vector.reduce.v2.fadd.f32.v2f32(float 0.000000e+00,
; writes: @llvm.experimental.vector.reduce.add.v2i32(
; writes: @llvm.objectsize.i64.p0i8(i8* %p, i1 false, i1 true, i1 false)
; to: 22
; from: 7
; writes: %sum = fadd fast float %
; lacks: float undef
; writes: @llvm.vector.reduce.add.v2i32(
; writes: @llvm.get.rounding()
declare float @llvm.experimental.vector.reduce.fadd.f32.f32.v2f32(float, <2 x float>)
declare i32 @llvm.experimental.vector.reduce.add.i32.v2i32(<2 x i32>)
declare i64 @llvm.objectsize.i64.p0i8(i8*, i1, i1)
declare i32 @llvm.flt.rounds()
define void @f(<2 x float> %reals, <2 x i32> %v, i8* %p) {
  %sum = call fast float @llvm.experimental.vector.reduce.fadd.f32.f32.v2f32(float undef, <2 x float> %reals)
  %total = call i32 @llvm.experimental.vector.reduce.add.i32.v2i32(<2 x i32> %v)
  %size = call i64 @llvm.objectsize.i64.p0i8(i8* %p, i1 false, i1 true)
  %mode = call i32 @llvm.flt.rounds()
  ret void
}
; ----
; to: 7 12
; writes: %sum = add <2 x i32> %v, %v
; writes: select <2 x i1> %
; writes: <2 x i32> <i32 1, i32 1>
; writes: @llvm.masked.load.v2i32.p0v2i32(
; writes: @llvm.masked.scatter.v2i32.v2p0i32(
; writes: float -0.000000e+00, i32 0
; lacks: call <2 x i32> @llvm.vp.
; to: 16
; writes: call <2 x i32> @llvm.vp.add.v2i32(
; writes: call <2 x i32> @llvm.abs.v2i32(
; writes: %merged = select
target triple = "x86_64-unknown-linux-gnu"
define void @f(<2 x i32> %v, <2 x i1> %mask, i32 %n, ptr %p, <2 x ptr> %places, <2 x float> %reals) {
  %sum = call <2 x i32> @llvm.vp.add(<2 x i32> %v, <2 x i32> %v, <2 x i1> %mask, i32 %n)
  %size = call <2 x i32> @llvm.vp.abs(<2 x i32> %v, i1 false, <2 x i1> %mask, i32 %n)
  %quotient = call <2 x i32> @llvm.vp.udiv(<2 x i32> %v, <2 x i32> %v, <2 x i1> %mask, i32 %n)
  %merged = call <2 x i32> @llvm.vp.merge(<2 x i1> %mask, <2 x i32> %v, <2 x i32> %sum, i32 %n)
  %loaded = call <2 x i32> @llvm.vp.load(ptr align 8 %p, <2 x i1> %mask, i32 %n)
  %gathered = call <2 x i32> @llvm.vp.gather(<2 x ptr> %places, <2 x i1> %mask, i32 %n)
  call void @llvm.vp.store(<2 x i32> %v, ptr %p, <2 x i1> %mask, i32 %n)
  call void @llvm.vp.scatter(<2 x i32> %v, <2 x ptr> %places, <2 x i1> %mask, i32 %n)
  %least = call i32 @llvm.vp.reduce.smin(i32 0, <2 x i32> %v, <2 x i1> %mask, i32 %n)
  %product = call i32 @llvm.vp.reduce.mul(i32 3, <2 x i32> %v, <2 x i1> %mask, i32 %n)
  %total = call float @llvm.vp.reduce.fadd(float 1.0, <2 x float> %reals, <2 x i1> %mask, i32 %n)
  ret void
}
; ----
; to: 7
; writes: load <16 x i8>
; writes: store volatile <2 x i8>
; writes: store i32 1, i32* @local
; writes: %aligned = getelementptr i8, i8* %p
; writes: @llvm.objectsize.i64.p0i8(i8* %p, i1 false, i1 true)
; writes: @llvm.var.annotation(i8* %p, i8* %q, i8* %q, i32 1)
; writes: call i8* @objc_retain(i8* %p)
; writes: @llvm.masked.gather.v2i32.v2p0i32(
; writes: @llvm.flt.rounds()
; writes: call void @llvm.trap()
; writes: ret i1 false
; lacks: !noalias
; lacks: inline
; notes: dropped '!noalias'
@local = thread_local global i32 0
define i1 @f(ptr %p, ptr %q, <2 x i1> %mask, i32 %n) {
  call void @llvm.memcpy.inline(ptr align 16 %p, ptr %q, i64 17, i1 false)
  call void @llvm.memset.inline(ptr %p, i8 1, i64 3, i1 true)
  %address = call ptr @llvm.threadlocal.address(ptr @local)
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 1, ptr %address, !noalias !0, !nontemporal !3
  %aligned = call ptr @llvm.ptrmask(ptr %p, i64 -16)
  %size = call i64 @llvm.objectsize(ptr %p, i1 false, i1 true, i1 true)
  call void @llvm.var.annotation(ptr %p, ptr %q, ptr %q, i32 1, ptr null)
  %kept = call ptr @llvm.objc.retain(ptr %p)
  %packed = call <2 x i32> @llvm.masked.expandload(ptr %p, <2 x i1> %mask, <2 x i32> zeroinitializer)
  %mode = call i32 @llvm.get.rounding()
  call void @llvm.ubsantrap(i8 3)
  %known = call i1 @llvm.is.constant(i32 %n)
  ret i1 %known
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = !{i32 1}
; ----
; to: 7
; refuses: %frame =: needs LLVM 8, and has no equivalent in LLVM 7
; refuses: %lanes =: needs LLVM 14, and has no equivalent in LLVM 7
declare <4 x float> @llvm.wasm.fma.v4f32(<4 x float>, <4 x float>, <4 x float>)
define void @f(<4 x float> %v) {
  %frame = call ptr @llvm.sponentry()
  %lanes = call <4 x float> @llvm.wasm.fma.v4f32(<4 x float> %v, <4 x float> %v, <4 x float> %v)
  ret void
}
; ----
; to: 22
; from: 14
; writes: zext i32 %mask to i64
; writes: %aligned = getelementptr i8, ptr %p
; writes: call i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(
declare i8* @llvm.ptrmask.p0i8.i32(i8*, i32)
declare i64 @llvm.experimental.patchpoint.i64(i64, i32, i8*, i32, ...)
define void @f(i8* %p, i32 %mask) {
  %aligned = call i8* @llvm.ptrmask.p0i8.i32(i8* %p, i32 %mask)
  %patched = call i64 (i64, i32, i8*, i32, ...) @llvm.experimental.patchpoint.i64(i64 1, i32 16, i8* %p, i32 0)
  ret void
}
; ----
; LLVM 7 to 10 upgrade this name by themselves.
; to: 7 10
; writes: call <4 x float> @llvm.x86.fma.vfmaddsub.ps(
declare <4 x float> @llvm.x86.fma.vfmaddsub.ps(<4 x float>, <4 x float>, <4 x float>)
define <4 x float> @f(<4 x float> %a) {
  %r = call <4 x float> @llvm.x86.fma.vfmaddsub.ps(<4 x float> %a, <4 x float> %a, <4 x float> %a)
  ret <4 x float> %r
}
