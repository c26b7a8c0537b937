; flags: --llvm=13
@a = global i8 0
define <vscale x 2 x i32> @f0() {
  ret <vscale x 2 x i32>  shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> undef, i32 5, i32 0), <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer)
}
define <vscale x 2 x i32> @f1() {
  ret <vscale x 2 x i32>  shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 0, i32 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer)
}
define <vscale x 2 x i32> @f2() {
  ret <vscale x 2 x i32> add (<vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 5, i32 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer), <vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 6, i32 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer))
}
define i32 @f3() {
  ret i32 extractelement (<vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 5, i32 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer), i32 1)
}
define <vscale x 2 x i32> @f4() {
  ret <vscale x 2 x i32>  shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 5, i64 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer)
}
