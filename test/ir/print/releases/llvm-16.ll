; flags: --llvm=16
@g = global i64 select (i1 icmp ult (ptr @g, ptr @f), i64 zext (i32 ptrtoint (ptr @g to i32) to i64), i64 1)
declare void @f(x86_mmx)
