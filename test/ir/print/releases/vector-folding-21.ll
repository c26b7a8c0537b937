; flags: --llvm=21
@a = global i8 0
define <vscale x 2 x i32> @f0() {
  ret <vscale x 2 x i32>  shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> undef, i32 5, i32 0), <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer)
}
define <vscale x 2 x i32> @f1() {
  ret <vscale x 2 x i32> trunc (<vscale x 2 x i64> shufflevector (<vscale x 2 x i64> insertelement (<vscale x 2 x i64> poison, i64 5, i64 0), <vscale x 2 x i64> poison, <vscale x 2 x i32> zeroinitializer) to <vscale x 2 x i32>)
}
define <2 x ptr addrspace(5)> @f2() {
  ret <2 x ptr addrspace(5)> addrspacecast (<2 x ptr addrspace(1)> zeroinitializer to <2 x ptr addrspace(5)>)
}
define i64 @f3() {
  ret i64 bitcast (<4 x i16> <i16 -1, i16 -1, i16 -1, i16 -1> to i64)
}
define <2 x i32> @f4() {
  ret <2 x i32> trunc (<2 x i64> bitcast (<4 x i32> <i32 1, i32 2, i32 3, i32 4> to <2 x i64>) to <2 x i32>)
}
