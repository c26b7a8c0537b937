; flags: --llvm=11
@a = global i8 0
define <vscale x 2 x i32> @f0() {
  ret <vscale x 2 x i32>  shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> undef, i32 5, i32 0), <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer)
}
define <vscale x 2 x i32> @f1() {
  ret <vscale x 2 x i32>  shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> undef, i32 0, i32 0), <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer)
}
define <vscale x 2 x i32> @f2() {
  ret <vscale x 2 x i32> add (<vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> undef, i32 5, i32 0), <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer), <vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> undef, i32 6, i32 0), <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer))
}
define i32 @f3() {
  ret i32 extractelement (<vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> undef, i32 5, i32 0), <vscale x 2 x i32> undef, <vscale x 2 x i32> zeroinitializer), i32 1)
}
define i8* @f4() {
  ret i8* getelementptr (i8, i8* getelementptr ([8 x i8], [8 x i8]* bitcast (i8* @a to [8 x i8]*), i64 1, i64 1), i64 2)
}
define i8* @f5() {
  ret i8* getelementptr (i8, i8* getelementptr ([8 x i8], [8 x i8]* bitcast (i8* @a to [8 x i8]*), i64 1, i64 1), i64 9)
}
define i8* @f6() {
  ret i8* getelementptr (i8, i8* getelementptr ([8 x i8], [8 x i8]* bitcast (i8* @a to [8 x i8]*), i64 1, i64 1), i64 -1)
}
define i8* @f7() {
  ret i8* getelementptr (i8, i8* getelementptr ([0 x i8], [0 x i8]* bitcast (i8* @a to [0 x i8]*), i64 1, i64 1), i64 8)
}
