; These old calls are made anew from their own arguments, whatever their declarations say.
define void @f(ptr %p, <2 x i1> %m, <2 x i8> %v) {
  call void @llvm.masked.store.v4i8.p0(<2 x i8> %v, ptr %p, i32 1, <2 x i1> %m)
  %s = call <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)
  ret void
}
declare void @llvm.masked.store.v4i8.p0(<4 x i8>, ptr, i32, <4 x i1>)
declare <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8>, <2 x i8>, i8)
