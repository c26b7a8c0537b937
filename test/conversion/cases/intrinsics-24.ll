; to: 23 16
; from: 24
; writes: mul i128
; writes: %signed = trunc i128
; writes: zext <2 x i8> %v to <2 x i16>
; writes: br i1 false
; lacks: mulh
; to: 24
; from: 24
; same
define i64 @f(i64 %a, <2 x i8> %v, ptr %p) {
  %signed = call i64 @llvm.smulh(i64 %a, i64 %a)
  %unsigned = call <2 x i8> @llvm.umulh(<2 x i8> %v, <2 x i8> %v)
  %safe = call i1 @llvm.can.load.speculatively(ptr %p, i64 16)
  br i1 %safe, label %done, label %done
done:
  ret i64 %signed
}
; ----
; to: 23 19 16
; from: 24
; writes: call i32 @llvm.vector.reduce.umin.nxv4i32(
; writes: %before = icmp ult <vscale x 4 x i32>
; writes: %whole = select <vscale x 2 x i1>
; writes: call i32 @llvm.vector.reduce.smin.nxv4i32(
; writes: call i16 @llvm.vector.reduce.smax.v3i16(
; writes: %least = select nsz i1
; writes: call i32 @llvm.vscale.i32()
; writes: call fastcc i64 @oracle(i8 signext 3)
; writes: %lanes = bitcast <vscale x 16 x i8>
; writes: udiv i64 %n, 8
; writes: %pointers = call <2 x ptr> @llvm.masked.load.v2p0.p0(ptr %p,
; lacks: llvm.speculative
define internal fastcc i64 @oracle(i8 signext %n) "oracle-function" nounwind nosync willreturn memory(none) {
  ret i64 4
}
define internal void @f(<vscale x 4 x i1> %mask, <2 x i64> %pair, <vscale x 4 x float> %reals, <3 x half> %halves, ptr %p, i64 %n, <2 x i1> %two) {
  %before = call <vscale x 4 x i1> @llvm.mask.beforefirst(<vscale x 4 x i1> %mask)
  %whole = call <vscale x 2 x i64> @llvm.vector.repeat(<2 x i64> %pair)
  %least = call nsz float @llvm.vector.reduce.fminimumnum(<vscale x 4 x float> %reals)
  %most = call half @llvm.vector.reduce.fmaximumnum(<3 x half> %halves)
  %lanes = call <vscale x 4 x i32> (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 true, ptr @oracle, i8 3)
  %pointers = call <2 x ptr> (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, i64 %n)
  %own = call <2 x ptr> @llvm.masked.load(ptr align 8 %p, <2 x i1> %two, <2 x ptr> %pointers)
  ret void
}
; ----
; to: 23
; from: 24
; refuses: %least =: llvm.vector.reduce.fminimumnum.v2ppcf128 needs LLVM 24
define void @f(<2 x ppc_fp128> %v) {
  %least = call ppc_fp128 @llvm.vector.reduce.fminimumnum(<2 x ppc_fp128> %v)
  ret void
}
; ----
; to: 19
; from: 24
; writes: @llvm.vector.reduce.umin.v4i32(<4 x i32> %4) [ "funclet"(token %pad) ]
; writes: call nnan double @llvm.sin.f64(double %8) #0 [ "funclet"(token %pad) ]
; writes: #0 = { strictfp }
declare i32 @__CxxFrameHandler3(...)
declare void @work()
define void @f(<4 x i1> %mask, double %x) strictfp personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  %before = call <4 x i1> @llvm.mask.beforefirst(<4 x i1> %mask) [ "funclet"(token %pad) ]
  %both = call nnan { double, double } @llvm.sincos(double %x) strictfp [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
; ----
; to: 24
; from: 23
; writes: %sum = fadd nnan <2 x float> %x, %x
; writes: %less = icmp slt <2 x i32> %i, %i
; writes: %chosen = select <2 x i1> %less, <2 x i32> %i, <2 x i32> zeroinitializer
; writes: %size = call <2 x i32> @llvm.abs.v2i32(<2 x i32> %i, i1 false)
; writes: %plain = call ptr @llvm.launder.invariant.group.p0(ptr %p)
; writes: %high = call <8 x i16> @llvm.umulh.v8i16(<8 x i16> %w, <8 x i16> %w)
; lacks: llvm.vp.
define void @f(<2 x float> %x, <2 x i32> %i, <2 x i1> %m, i32 %n, i1 %flag, ptr %p, <8 x i16> %w) {
  %sum = call nnan <2 x float> @llvm.vp.fadd(<2 x float> %x, <2 x float> %x, <2 x i1> %m, i32 %n)
  %less = call <2 x i1> @llvm.vp.icmp(<2 x i32> %i, <2 x i32> %i, metadata !"slt", <2 x i1> %m, i32 %n)
  %chosen = call <2 x i32> @llvm.vp.select(<2 x i1> %less, <2 x i32> %i, <2 x i32> zeroinitializer, i32 %n)
  %size = call <2 x i32> @llvm.vp.abs(<2 x i32> %i, i1 %flag, <2 x i1> %m, i32 %n)
  %plain = call ptr @llvm.strip.invariant.group(ptr %p)
  %high = call <8 x i16> @llvm.x86.sse2.pmulhu.w(<8 x i16> %w, <8 x i16> %w)
  ret void
}
; ----
; to: 24
; from: 16
; writes: %zeros = call <2 x i32> @llvm.ctlz.v2i32(<2 x i32> %i, i1 true)
declare <2 x i32> @llvm.vp.ctlz.v2i32(<2 x i32>, <2 x i1>, i32, i1)
define void @f(<2 x i32> %i, <2 x i1> %m, i32 %n) {
  %zeros = call <2 x i32> @llvm.vp.ctlz.v2i32(<2 x i32> %i, <2 x i1> %m, i32 %n, i1 true)
  ret void
}
; ----
; to: 24
; from: 23
; writes: @llvm.nvvm.fadd.ftz.f32(float %x, float %x, /* rnd=rp */ i32 2)
; writes: @llvm.nvvm.f2f16.rn(float %x, i1 false)
; writes: @llvm.nvvm.mbarrier.init.p3(ptr addrspace(3) %s, i32 1, /* layout=v0 */ i32 0)
; writes: %g, i32 16, i32 0, i32 0, i64 7, i1 true, i1 false, /* flag_valid_pattern=disabled */ i32 0)
define void @f(float %x, ptr addrspace(3) %s, ptr addrspace(1) %g) {
  %sum = call float @llvm.nvvm.add.rp.ftz.f(float %x, float %x)
  %half = call half @llvm.nvvm.f2f16.rn(float %x)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %s, i32 1)
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cta(ptr addrspace(3) %s, ptr addrspace(3) %s, ptr addrspace(1) %g, i32 16, i64 7, i1 true)
  ret void
}
; ----
; to: 23 22
; from: 24
; writes: @llvm.nvvm.add.rp.f(float %x, float %x)
; writes: @llvm.nvvm.f2f16.rn(float %x)
; writes: @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %s, i32 1)
; writes: @llvm.nvvm.mbarrier.init(ptr null, i32 1)
; writes: @llvm.nvvm.st.bulk.shared.cta(ptr addrspace(3) %s, i64 8, i64 0)
; writes: %g, i32 16, i64 7, i1 true)
define void @f(float %x, ptr addrspace(3) %s, ptr addrspace(1) %g) {
  %sum = call float @llvm.nvvm.fadd(float %x, float %x, i32 2)
  %half = call half @llvm.nvvm.f2f16.rn(float %x, i1 false)
  call void @llvm.nvvm.mbarrier.init(ptr addrspace(3) %s, i32 1, i32 0)
  call void @llvm.nvvm.mbarrier.init(ptr null, i32 1, i32 0)
  call void @llvm.nvvm.st.bulk(ptr addrspace(3) %s, i64 8, i64 0)
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cta(ptr addrspace(3) %s, ptr addrspace(3) %s, ptr addrspace(1) %g, i32 16, i32 0, i32 0, i64 7, i1 true, i1 false, i32 0)
  ret void
}
; ----
; to: 23
; from: 24
; refuses: %half =: this signature of llvm.nvvm.f2f16.rn needs LLVM 24
; refuses: %sum =: llvm.nvvm.fadd.bf16 needs LLVM 24
define void @f(float %x, bfloat %y) {
  %half = call half @llvm.nvvm.f2f16.rn(float %x, i1 true)
  %sum = call bfloat @llvm.nvvm.fadd(bfloat %y, bfloat %y, i32 1)
  ret void
}
; ----
; to: 24
; from: 23
; refuses: i64 1, i64 %index: must be a literal
define void @f(i64 %index) {
  call void @llvm.pseudoprobe(i64 1, i64 %index, i32 0, i64 -1)
  ret void
}
