@a = global i8 0
@b = global i8 0

define void @f(ptr %p) {
  store i32 add (i32 0, i32 ptrtoint (ptr @a to i32)), ptr %p, align 1
  store i32 sub (i32 ptrtoint (ptr @a to i32), i32 0), ptr %p, align 1
  store i32 add (i32 poison, i32 ptrtoint (ptr @a to i32)), ptr %p, align 1
  store i32 xor (i32 undef, i32 undef), ptr %p, align 1
  store i32 sub (i32 undef, i32 1), ptr %p, align 1
  store i8 add (i8 200, i8 100), ptr %p, align 1
  store i128 sub (i128 0, i128 1), ptr %p, align 1
  store i8 xor (i8 12, i8 10), ptr %p, align 1
  store i32 add (i32 1, i32 ptrtoint (ptr @a to i32)), ptr %p, align 1
  store i32 sub (i32 1, i32 ptrtoint (ptr @a to i32)), ptr %p, align 1
  store i32 add (i32 add (i32 ptrtoint (ptr @a to i32), i32 1), i32 2), ptr %p, align 1
  store i1 add (i1 ptrtoint (ptr @a to i1), i1 ptrtoint (ptr @b to i1)), ptr %p, align 1
  store <2 x i32> add (<2 x i32> <i32 1, i32 ptrtoint (ptr @a to i32)>, <2 x i32> <i32 undef, i32 2>), ptr %p, align 1
  store <vscale x 2 x i32> xor (<vscale x 2 x i32> splat (i32 1), <vscale x 2 x i32> splat (i32 3)), ptr %p, align 1
  ret void
}
