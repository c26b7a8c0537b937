; Old forms of target intrinsics that only need casts or other arguments.
declare i32 @llvm.x86.sse41.ptestz(<4 x float>, <4 x float>)
define void @f0(<4 x float> %p1, <4 x float> %p2) {
  %r = call i32 (<4 x float>, <4 x float>) @llvm.x86.sse41.ptestz(<4 x float> %p1, <4 x float> %p2)
  ret void
}
declare <2 x double> @llvm.x86.sse41.dppd(<2 x double>, <2 x double>, i32)
define void @f1(<2 x double> %p1, <2 x double> %p2, i32 %p3) {
  %r = call <2 x double> (<2 x double>, <2 x double>, i32) @llvm.x86.sse41.dppd(<2 x double> %p1, <2 x double> %p2, i32 0)
  ret void
}
declare <2 x double> @llvm.x86.xop.vfrcz.sd(<2 x double>, <2 x double>)
define void @f2(<2 x double> %p1, <2 x double> %p2) {
  %r = call <2 x double> (<2 x double>, <2 x double>) @llvm.x86.xop.vfrcz.sd(<2 x double> %p1, <2 x double> %p2)
  ret void
}
declare <8 x i16> @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float>, <4 x float>)
define void @f3(<4 x float> %p1, <4 x float> %p2) {
  %r = call <8 x i16> (<4 x float>, <4 x float>) @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float> %p1, <4 x float> %p2)
  ret void
}
declare <4 x i32> @llvm.x86.avx2.vpdpbssd.128(<4 x i32>, <4 x i32>, <4 x i32>)
define void @f4(<4 x i32> %p1, <4 x i32> %p2, <4 x i32> %p3) {
  %r = call <4 x i32> (<4 x i32>, <4 x i32>, <4 x i32>) @llvm.x86.avx2.vpdpbssd.128(<4 x i32> %p1, <4 x i32> %p2, <4 x i32> %p3)
  ret void
}
declare <2 x float> @llvm.arm.neon.bfdot.v2f32.v8i8(<2 x float>, <8 x i8>, <8 x i8>)
define void @f5(<2 x float> %p1, <8 x i8> %p2, <8 x i8> %p3) {
  %r = call <2 x float> (<2 x float>, <8 x i8>, <8 x i8>) @llvm.arm.neon.bfdot.v2f32.v8i8(<2 x float> %p1, <8 x i8> %p2, <8 x i8> %p3)
  ret void
}
declare <vscale x 4 x float> @llvm.aarch64.sve.bfdot.lane(<vscale x 4 x float>, <vscale x 8 x bfloat>, <vscale x 8 x bfloat>, i64)
define void @f6(<vscale x 4 x float> %p1, <vscale x 8 x bfloat> %p2, <vscale x 8 x bfloat> %p3, i64 %p4) {
  %r = call <vscale x 4 x float> (<vscale x 4 x float>, <vscale x 8 x bfloat>, <vscale x 8 x bfloat>, i64) @llvm.aarch64.sve.bfdot.lane(<vscale x 4 x float> %p1, <vscale x 8 x bfloat> %p2, <vscale x 8 x bfloat> %p3, i64 0)
  ret void
}
declare <4 x i1> @llvm.arm.mve.vctp64(i32)
define void @f7(i32 %p1) {
  %r = call <4 x i1> (i32) @llvm.arm.mve.vctp64(i32 %p1)
  ret void
}
declare <2 x i64> @llvm.arm.cde.vcx1q.predicated.v2i64.v4i1(i32, <2 x i64>, i32, <4 x i1>)
define void @f8(i32 %p1, <2 x i64> %p2, i32 %p3, <4 x i1> %p4) {
  %r = call <2 x i64> (i32, <2 x i64>, i32, <4 x i1>) @llvm.arm.cde.vcx1q.predicated.v2i64.v4i1(i32 0, <2 x i64> %p2, i32 0, <4 x i1> %p4)
  ret void
}
declare <8 x i32> @llvm.amdgcn.wmma.i32.16x16x64.iu8.v8i32.v8i32(i1, <8 x i32>, i1, <8 x i32>, <8 x i32>, i1, i1)
define void @f9(i1 %p1, <8 x i32> %p2, i1 %p3, <8 x i32> %p4, <8 x i32> %p5, i1 %p6, i1 %p7) {
  %r = call <8 x i32> (i1, <8 x i32>, i1, <8 x i32>, <8 x i32>, i1, i1) @llvm.amdgcn.wmma.i32.16x16x64.iu8.v8i32.v8i32(i1 false, <8 x i32> %p2, i1 false, <8 x i32> %p4, <8 x i32> %p5, i1 false, i1 false)
  ret void
}
declare i16 @llvm.nvvm.neg.bf16(i16)
define void @f10(i16 %p1) {
  %r = call i16 (i16) @llvm.nvvm.neg.bf16(i16 %p1)
  ret void
}
declare ptr addrspace(3) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3), i32)
define void @f11(ptr addrspace(3) %p1, i32 %p2) {
  %r = call ptr addrspace(3) (ptr addrspace(3), i32) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) %p1, i32 %p2)
  ret void
}
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i16, i64, i1, i1)
define void @f12(ptr addrspace(3) %p1, ptr addrspace(3) %p2, ptr %p3, i32 %p4, i16 %p5, i64 %p6, i1 %p7, i1 %p8) {
  call void (ptr addrspace(3), ptr addrspace(3), ptr, i32, i16, i64, i1, i1) @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(3) %p1, ptr addrspace(3) %p2, ptr %p3, i32 %p4, i16 %p5, i64 %p6, i1 false, i1 false)
  ret void
}
declare i64 @llvm.riscv.sm4ks.i64(i64, i64, i8)
define void @f13(i64 %p1, i64 %p2, i8 %p3) {
  %r = call i64 (i64, i64, i8) @llvm.riscv.sm4ks.i64(i64 %p1, i64 %p2, i8 0)
  ret void
}
declare void @llvm.nvvm.tensormap.replace.swizzle.mode.p1(ptr addrspace(1), i32)
define void @f14(ptr addrspace(1) %p1, i32 %p2) {
  call void (ptr addrspace(1), i32) @llvm.nvvm.tensormap.replace.swizzle.mode.p1(ptr addrspace(1) %p1, i32 0)
  ret void
}
