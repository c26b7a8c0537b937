; Old names and signatures, and calls without a declaration.
define void @f(i8* %p, <2 x i1> %m) {
  call void @llvm.memset.p0i8.i64(i8* %p, i8 0, i64 4, i32 2, i1 false)
  %a = call i8 @llvm.ctlz.i8(i8 1)
  %b = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 1, <2 x i1> %m, <2 x i8> undef)
  %c = call i8 @llvm.experimental.vector.reduce.add.v2i8(<2 x i8> %b)
  %d = tail call ptr @llvm.thread.pointer()
  %e = call i8 @llvm.umax(i8 %a, i8 %c)
  ret void
}
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)
declare i8 @llvm.ctlz.i8(i8)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, i32, <2 x i1>, <2 x i8>)
declare i8 @llvm.experimental.vector.reduce.add.v2i8(<2 x i8>)
declare ptr @llvm.thread.pointer()
