; The size goes, and LLVM 22 leaves an unused declaration behind.
define void @f(i8* %p) {
  %a = alloca i32
  %b = bitcast i32* %a to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %b)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %p)
  call void @llvm.lifetime.end.p0(i64 4, ptr %a)
  ret void
}
declare void @llvm.lifetime.start.p0i8(i64, i8*)
