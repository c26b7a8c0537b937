; What LLVM folds as it reads, and what it leaves.
@g = global [4 x i8] zeroinitializer
@a = global i8 add (i8 1, i8 2)
@b = global i64 sub nsw (i64 ptrtoint (ptr @g to i64), i64 0)
@c = global i32 trunc (i64 xor (i64 ptrtoint (ptr @g to i64), i64 1) to i32)
@d = global ptr getelementptr inbounds ([4 x i8], ptr @g, i64 0, i64 0)
@e = global ptr getelementptr nusw nuw inrange(-1, 2) (i8, ptr @g, i64 1)
@h = global ptr inttoptr (i64 ptrtoint (ptr @g to i64) to ptr)
@i = global <2 x ptr addrspace(1)> addrspacecast (<2 x ptr> zeroinitializer to <2 x ptr addrspace(1)>)
@j = global float bitcast (i32 1065353216 to float)
@k = global i8 extractelement (<2 x i8> <i8 1, i8 2>, i32 1)
@l = global ptr ptrauth (ptr @g, i32 1, i64 2)
@m = global { ptr, ptr, ptr } { ptr dso_local_equivalent @f, ptr no_cfi @f, ptr blockaddress(@f, %next) }
define void @f() {
  br label %next
next:
  ret void
}
