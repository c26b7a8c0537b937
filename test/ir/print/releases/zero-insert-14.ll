; flags: --llvm=14
define <vscale x 4 x i32> @f() {
  ret <vscale x 4 x i32> insertelement (<vscale x 4 x i32> zeroinitializer, i32 0, i32 0)
}
