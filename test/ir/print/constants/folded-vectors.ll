@a = global i8 0
@b = global i8 0

define void @f(ptr %p) {
  ; extractelement
  store i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 1), ptr %p, align 1
  store i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 2), ptr %p, align 1
  store i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 undef), ptr %p, align 1
  store i32 extractelement (<2 x i32> undef, i32 0), ptr %p, align 1
  store i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 ptrtoint (ptr @a to i32)), ptr %p, align 1
  store ptr extractelement (<2 x ptr> getelementptr (i8, ptr @a, <2 x i64> <i64 1, i64 2>), i32 1), ptr %p, align 1
  store i32 extractelement (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> splat (i32 1), i32 9, i32 0), i32 0), ptr %p, align 1
  store i32 extractelement (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> splat (i32 1), i32 9, i32 0), i8 5), ptr %p, align 1
  ; insertelement
  store <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 7, i32 1), ptr %p, align 1
  store <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 7, i32 2), ptr %p, align 1
  store <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 7, i32 poison), ptr %p, align 1
  store <2 x i32> insertelement (<2 x i32> zeroinitializer, i32 0, i32 ptrtoint (ptr @a to i32)), ptr %p, align 1
  store <vscale x 2 x i32> insertelement (<vscale x 2 x i32> splat (i32 1), i32 9, i32 0), ptr %p, align 1
  ; shufflevector
  store <3 x i32> shufflevector (<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>, <3 x i32> <i32 3, i32 poison, i32 0>), ptr %p, align 1
  store <2 x i32> shufflevector (<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 1, i32 2>, <2 x i32> <i32 undef, i32 poison>), ptr %p, align 1
  store <2 x i32> shufflevector (<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 1, i32 2>, <2 x i32> zeroinitializer), ptr %p, align 1
  store <vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 5, i64 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer), ptr %p, align 1
  ; getelementptr
  store ptr getelementptr (i8, ptr poison, i64 1), ptr %p, align 1
  store ptr getelementptr ([2 x i8], ptr @a, i64 0, i64 undef), ptr %p, align 1
  store <2 x ptr> getelementptr (i8, ptr @a, <2 x i64> zeroinitializer), ptr %p, align 1
  store <2 x ptr> getelementptr ({ i8, [2 x i8] }, <2 x ptr> <ptr @a, ptr @b>, i64 1, <2 x i32> splat (i32 1), i32 1), ptr %p, align 1
  ret void
}
