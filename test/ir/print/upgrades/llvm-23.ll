; flags: --llvm=23
declare i16 @llvm.convert.to.fp16.f32(float)
define void @f0(float %p1) {
  %r = call i16 (float) @llvm.convert.to.fp16.f32(float %p1)
  ret void
}
declare double @llvm.convert.from.fp16.f64(i16)
define void @f1(i16 %p1) {
  %r = call double (i16) @llvm.convert.from.fp16.f64(i16 %p1)
  ret void
}
declare void @llvm.lifetime.end.p0(i64, ptr)
define void @f2(i64 %p1, ptr %p2) {
  call void (i64, ptr) @llvm.lifetime.end.p0(i64 0, ptr %p2)
  ret void
}
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x4.f32.v8f32.v2f32(i1, <2 x float>, i1, <2 x float>, i16, <8 x float>, i1, i1)
define void @f3(i1 %p1, <2 x float> %p2, i1 %p3, <2 x float> %p4, i16 %p5, <8 x float> %p6, i1 %p7, i1 %p8) {
  %r = call <8 x float> (i1, <2 x float>, i1, <2 x float>, i16, <8 x float>, i1, i1) @llvm.amdgcn.wmma.f32.16x16x4.f32.v8f32.v2f32(i1 false, <2 x float> %p2, i1 false, <2 x float> %p4, i16 0, <8 x float> %p6, i1 false, i1 false)
  ret void
}
declare ptr @llvm.returnaddress(i32)
define void @f4(i32 %p1) {
  %r = call ptr (i32) @llvm.returnaddress(i32 0)
  ret void
}
