; flags: --llvm=19
; The alignment argument of the masked accesses, which LLVM 22 has as an attribute.
define void @f(ptr %p, <2 x ptr> %ps, <2 x i1> %mask, <2 x i32> %v) {
  call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %mask, <2 x i32> %v)
  call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 0, <2 x i1> %mask, <2 x i32> %v) ; error[intrinsic]: must be a power of two
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr %p, i32 3, <2 x i1> %mask) ; error[intrinsic]: must be a power of two
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> %ps, i32 0, <2 x i1> %mask)
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> %ps, i32 6, <2 x i1> %mask) ; error[intrinsic]: must be a power of two
  ret void
}
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, i32, <2 x i1>)
declare void @llvm.masked.scatter.v2i32.v2p0(<2 x i32>, <2 x ptr>, i32, <2 x i1>)
