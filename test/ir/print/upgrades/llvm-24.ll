; flags: --llvm=24
declare i1 @llvm.coro.end(ptr, i1, token)
declare i1 @llvm.coro.end.async(ptr, i1, ...)
define i1 @coroutine(ptr %p) {
  %unused = tail call i1 @llvm.coro.end(ptr noundef %p, i1 false, token none), !note !0
  %resumed = call i1 @llvm.coro.end(ptr %p, i1 true, token none)
  %async = call i1 (ptr, i1, ...) @llvm.coro.end.async(ptr %p, i1 false, ptr @coroutine, ptr %p)
  %both = and i1 %resumed, %async
  ret i1 %both
}

declare <2 x float> @llvm.vp.fadd.v2f32(<2 x float>, <2 x float>, <2 x i1>, i32)
declare <2 x float> @llvm.vp.roundtozero.v2f32(<2 x float>, <2 x i1>, i32)
declare <2 x float> @llvm.vp.fabs.v2f32(<2 x float>, <2 x i1>, i32)
define void @predicated(<2 x float> %x, <2 x i1> %m, i32 %n) {
  %sum = tail call nnan <2 x float> @llvm.vp.fadd.v2f32(<2 x float> noundef %x, <2 x float> %x, <2 x i1> %m, i32 %n), !note !0
  %whole = tail call nsz <2 x float> @llvm.vp.roundtozero.v2f32(<2 x float> noundef %sum, <2 x i1> %m, i32 %n), !note !0
  %less = call <2 x i1> @llvm.vp.fcmp(<2 x float> %x, <2 x float> %whole, metadata !"olt", <2 x i1> %m, i32 %n)
  %chosen = call nnan <2 x float> @llvm.vp.select(<2 x i1> %less, <2 x float> %x, <2 x float> %sum, i32 %n)
  %narrow = call <2 x half> @llvm.vp.fptrunc(<2 x float> %chosen, <2 x i1> %m, i32 %n)
  %signed = call <2 x i8> @llvm.vp.sext(<2 x i1> %less, <2 x i1> %m, i32 %n)
  %unsigned = call <2 x i32> @llvm.vp.zext(<2 x i8> %signed, <2 x i1> %m, i32 %n)
  %low = call <2 x i16> @llvm.vp.trunc(<2 x i32> %unsigned, <2 x i1> %m, i32 %n)
  %wide = call <2 x double> @llvm.vp.fpext(<2 x float> %chosen, <2 x i1> %m, i32 %n)
  ret void
}

declare half @llvm.nvvm.f2f16.rn(float)
declare float @llvm.nvvm.add.rm.f(float, float)
declare float @llvm.nvvm.mul.rn.f(float, float)
declare void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.reduce.or.tile.2d(ptr addrspace(3), ptr, i32, i32, i64, i1)
define void @targets(float %x, ptr %p, ptr addrspace(3) %s, ptr addrspace(1) %g, target("aarch64.svcount") %count) {
  %half = tail call nnan noundef half @llvm.nvvm.f2f16.rn(float noundef %x) nounwind, !note !0
  %sum = tail call nnan noundef float @llvm.nvvm.add.rm.f(float noundef %x, float %x), !note !0
  %high = tail call noundef i32 @llvm.nvvm.mulhi.ui(i32 noundef 1, i32 2), !note !0
  tail call void @llvm.nvvm.mbarrier.init(ptr noundef %p, i32 1), !note !0
  tail call void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6) noundef null, i32 1), !note !0
  tail call void @llvm.nvvm.cp.async.bulk.tensor.reduce.xor.tile.1d(ptr addrspace(3) %s, ptr %p, i32 1, i64 2, i1 true)
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cta(ptr addrspace(3) %s, ptr addrspace(3) %s, ptr addrspace(1) %g, i32 1, i64 2, i1 true)
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(3) %s, ptr addrspace(3) %s, ptr addrspace(1) %g, i32 1, i16 3, i64 2, i1 true, i1 true)
  %predicate = tail call <vscale x 16 x i1> @llvm.aarch64.sve.convert.to.svbool.taarch64.svcountt(target("aarch64.svcount") %count)
  %plain = tail call noundef ptr @llvm.strip.invariant.group.p0(ptr %p)
  ret void
}

!0 = !{}
