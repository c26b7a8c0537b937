; ub-noalias.
; flags: -Wall
@g = global [4 x i32] zeroinitializer
declare void @unknown()
declare void @llvm.memcpy.p0.p0.i64(ptr noalias, ptr noalias, i64, i1)
define void @copy(ptr noalias %to, ptr %from) {
  %to.slot = alloca ptr
  store ptr %to, ptr %to.slot
  %x = load i32, ptr %from
  %again = load ptr, ptr %to.slot
  store i32 %x, ptr %again
  ret void
}
define void @plain_copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  ret void
}
define weak void @replaceable(ptr noalias %to, ptr %from) {
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  ret void
}
define i32 @reads(ptr noalias %a, ptr noalias %b) {
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %sum = add i32 %x, %y
  ret i32 %sum
}
define i32 @writes_global(ptr noalias %p) {
  store i32 1, ptr getelementptr (i32, ptr @g, i64 1)
  %x = load i32, ptr %p
  ret i32 %x
}
define void @copy_at(ptr noalias %to, ptr %from, i32 %i, i32 %j) {
  %wide = sext i32 %i to i64
  %source = getelementptr i32, ptr %from, i32 %j
  %target = getelementptr i32, ptr %to, i64 %wide
  %x = load i32, ptr %source
  store i32 %x, ptr %target
  ret void
}
define void @copy_perhaps(ptr noalias %to, ptr %from, i1 %c) {
  store i32 0, ptr %to
  br i1 %c, label %yes, label %no
yes:
  store i32 1, ptr %from
  br label %no
no:
  ret void
}
define void @copy_late(ptr noalias %to, ptr %from) {
  store i32 0, ptr %to
  call void @unknown()
  store i32 1, ptr %from
  ret void
}
define void @from_a_copy(ptr noalias %to, ptr byval(i32) %from) {
  %x = load i32, ptr %from
  store i32 %x, ptr %to
  ret void
}
define void @wrapper(ptr %a, ptr %b) {
  call void @copy(ptr %a, ptr %b)
  ret void
}
define void @one_after_the_other(ptr %a, ptr %b, ptr %c) {
  call void @copy(ptr %a, ptr %c)
  store i32 0, ptr %b
  ret void
}
define void @calls(ptr %p, ptr %q, i32 %i, i32 %j, i1 %c) {
  %next = getelementptr i32, ptr %p, i64 1
  %some = getelementptr i32, ptr %p, i32 %i
  %either = select i1 %c, ptr %p, ptr %q
  call void @copy(ptr %p, ptr %p) ; warning[ub-noalias]@19-24: @copy writes %p through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @copy(ptr %some, ptr %some) ; warning[ub-noalias]@19-27: @copy writes %p through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @copy(ptr %either, ptr %either) ; warning[ub-noalias]@19-29: @copy writes %either through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @copy(ptr %either, ptr %p)
  call void @copy(ptr %some, ptr %p)
  call void @copy(ptr %p, ptr %next)
  call void @copy(ptr %p, ptr %q)
  call void @plain_copy(ptr %next, ptr noalias %next) ; warning[ub-noalias]@36-52: @plain_copy reads %p through the 'noalias' parameter %from, and writes the same bytes through %to
  call void @plain_copy(ptr %p, ptr %p)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 8, i1 false)
  call void @replaceable(ptr %p, ptr %p)
  call i32 @reads(ptr %p, ptr %p)
  call i32 @writes_global(ptr getelementptr (i8, ptr @g, i64 4)) ; warning[ub-noalias]@27-63: @writes_global reads @g through the 'noalias' parameter %p, and writes the same bytes through @g
  call i32 @writes_global(ptr @g)
  call void @copy_at(ptr %p, ptr %p, i32 %i, i32 %i) ; warning[ub-noalias]@22-27: @copy_at writes %p through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @copy_at(ptr %next, ptr %p, i32 1, i32 2) ; warning[ub-noalias]@22-30: @copy_at writes %p through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @copy_at(ptr %p, ptr %p, i32 %i, i32 %j)
  call void @copy_at(ptr %some, ptr %some, i32 %i, i32 %j)
  call void @copy_perhaps(ptr %p, ptr %p, i1 %c)
  call void @copy_perhaps(ptr %p, ptr %p, i1 false)
  call void @copy_perhaps(ptr %p, ptr %p, i1 true) ; warning[ub-noalias]@27-32: @copy_perhaps writes %p through the 'noalias' parameter %to, and writes the same bytes through %from
  call void @copy_late(ptr %p, ptr %p)
  call void @from_a_copy(ptr %p, ptr byval(i32) %p)
  call void @wrapper(ptr %p, ptr %p) ; warning[ub-noalias]@22-27: @wrapper writes %p through the 'noalias' parameter %to, and reads the same bytes through %b
  call void @one_after_the_other(ptr %p, ptr %p, ptr %q)
  ret void
}

; A loop and a length are followed with the arguments of the call.
define void @copy_loop(ptr noalias %to, ptr %from, i64 %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i64 %i, %n
  br i1 %more, label %body, label %done
body:
  %source = getelementptr i32, ptr %from, i64 %i
  %target = getelementptr i32, ptr %to, i64 %i
  %x = load i32, ptr %source
  store i32 %x, ptr %target
  %next = add i64 %i, 1
  br label %test
done:
  ret void
}
define void @move(ptr noalias %to, ptr %from, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  ret void
}
define void @lengths(ptr %p, i64 %n) {
  %later = getelementptr i32, ptr %p, i64 4
  call void @copy_loop(ptr %p, ptr %p, i64 1) ; warning[ub-noalias]@24-29: @copy_loop writes %p through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @copy_loop(ptr %later, ptr %p, i64 5) ; warning[ub-noalias]@24-33: @copy_loop writes %p through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @copy_loop(ptr %later, ptr %p, i64 4)
  call void @copy_loop(ptr %p, ptr %p, i64 0)
  call void @copy_loop(ptr %p, ptr %p, i64 %n)
  call void @move(ptr %later, ptr %p, i64 17) ; warning[ub-noalias]@19-28: @move writes %p through the 'noalias' parameter %to, and reads the same bytes through %from
  call void @move(ptr %later, ptr %p, i64 16)
  call void @move(ptr %p, ptr %p, i64 0)
  ret void
}
; ----
; flags: -Wall
; The second access goes through a pointer that another argument holds.
define i32 @through_holder(ptr noalias %a, ptr %holder) {
  store i32 1, ptr %a
  %held = load ptr, ptr %holder
  %x = load i32, ptr %held
  ret i32 %x
}
define i32 @replaces_held(ptr noalias %a, ptr %holder) {
  store ptr %a, ptr %holder
  store i32 1, ptr %a
  %held = load ptr, ptr %holder
  %x = load i32, ptr %held
  ret i32 %x
}
define void @holds(ptr %p) {
  %same = alloca ptr
  %next = alloca ptr
  %replaced = alloca ptr
  store ptr %p, ptr %same
  call i32 @through_holder(ptr %p, ptr %same) ; warning[ub-noalias]: and reads the same bytes through %held
  %q = getelementptr i8, ptr %p, i64 4
  store ptr %q, ptr %next
  call i32 @through_holder(ptr %p, ptr %next)
  store ptr %p, ptr %replaced
  call i32 @replaces_held(ptr %p, ptr %replaced)
  ret void
}
