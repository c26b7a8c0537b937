; The contents of slots pass through memcpy and through struct values.
; flags: -Wall
define void @pointer_by_memcpy(ptr readonly %p) {
  %a = alloca ptr
  %b = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  %q = load ptr, ptr %b
  store i8 1, ptr %q ; warning[mem-param-write]: readonly
  ret void
}
define void @pointer_by_struct(ptr readonly %p) {
  %a = alloca { i64, ptr }
  %s = insertvalue { i64, ptr } zeroinitializer, ptr %p, 1
  store { i64, ptr } %s, ptr %a
  %copy = load { i64, ptr }, ptr %a
  %q = extractvalue { i64, ptr } %copy, 1
  store i8 1, ptr %q ; warning[mem-param-write]: readonly
  ret void
}
define void @unwritten_by_memcpy() {
  %a = alloca i64
  %b = alloca i64
  store i32 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  %low = load i32, ptr %b
  udiv i32 1, %low
  %whole = load i64, ptr %b ; warning[ub-uninitialized]: nothing has written a part of it
  udiv i64 1, %whole
  ret void
}
define void @unwritten_member() {
  %s = alloca { i32, i32 }
  store i32 1, ptr %s
  %v = load { i32, i32 }, ptr %s ; warning[ub-uninitialized]: nothing has written a part of it
  %first = extractvalue { i32, i32 } %v, 0
  udiv i32 1, %first
  %second = extractvalue { i32, i32 } %v, 1
  udiv i32 1, %second
  ret void
}
define void @part_of_a_cell() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 16, i1 false)
  store i64 0, ptr %a
  %from = getelementptr i8, ptr %a, i64 4
  call void @llvm.memmove.p0.p0.i64(ptr %b, ptr %from, i64 8, i1 false)
  %to = getelementptr i8, ptr %b, i64 4
  %zero = load i32, ptr %to
  udiv i32 1, %zero ; warning[ub-arithmetic]: divides by 0
  ret void
}
declare void @fill(ptr)
define void @written_through_the_copy() {
  %x = alloca i32
  %a = alloca ptr
  %b = alloca ptr
  store ptr %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  call void @fill(ptr %b)
  %v = load i32, ptr %x
  udiv i32 1, %v
  ret void
}
