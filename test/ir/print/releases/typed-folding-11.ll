; flags: --llvm=11
@too_far = global i32 shl (i32 1, i32 40)
@no_lane = global i32 extractelement (<1 x i32> <i32 1>, i32 3)

define <vscale x 2 x i8> @scalable() {
  ret <vscale x 2 x i8> shufflevector (<vscale x 2 x i8> insertelement (<vscale x 2 x i8> undef, i8 1, i32 0), <vscale x 2 x i8> undef, <vscale x 2 x i32> zeroinitializer)
}
