; A guard that the program decides in a way that the analysis cannot follow silences what is behind it.
; A guard that depends on the input does not.
; flags: -Wall
@table = global [4 x i32] zeroinitializer, align 4
@length = global i32 4
declare noalias ptr @allocate(i64)
declare void @fill(ptr)
declare void @abort() noreturn
declare i64 @strlen(ptr)
declare i1 @is_aligned(ptr)
@word = constant [3 x i8] c"hi\00"
define void @on_the_heap(i32 %input) {
  %block = call ptr @allocate(i64 4)
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %no_memory, label %test
no_memory:
  store i32 0, ptr null ; warning[ub-null-access]: writes through null
  ret void
test:
  call void @fill(ptr %block)
  %flag = load i32, ptr %block
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %guarded, label %join
guarded:
  store i32 0, ptr null
  udiv i32 1, 0
  br label %join
join:
  %matches = icmp eq i32 %flag, %input
  br i1 %matches, label %by_input, label %loop
by_input:
  udiv i32 2, 0 ; warning[ub-arithmetic]: divides by 0
  br label %loop
loop:
  %more = load i1, ptr %block
  br i1 %more, label %loop, label %after
after:
  udiv i32 3, 0 ; warning[ub-arithmetic]: divides by 0
  ret void
}
define void @by_addresses_and_constants() {
  %far = getelementptr i32, ptr @table, i64 9
  %inside = icmp ult ptr %far, getelementptr (i32, ptr @table, i64 4)
  br i1 %inside, label %write, label %next
write:
  store i32 0, ptr %far
  br label %next
next:
  %size = call i64 @strlen(ptr @word)
  %bits = call i64 @llvm.ctpop.i64(i64 %size)
  switch i64 %bits, label %odd [ i64 1, label %last ]
odd:
  store i8 0, ptr @word
  br label %last
last:
  %aligned = call i1 @is_aligned(ptr @table)
  br i1 %aligned, label %fast, label %done
fast:
  store i32 0, ptr @table, align 16
  store i32 0, ptr %far ; warning[ub-out-of-bounds]: at offset 36
  br label %done
done:
  ret void
}
define void @bounds_check() {
  %length = load i32, ptr @length
  %inside = icmp ult i32 9, %length
  br i1 %inside, label %long, label %short
long:
  store i32 0, ptr getelementptr inbounds (i32, ptr @table, i64 9)
  store i32 0, ptr null ; warning[ub-null-access]: writes through null
  ret void
short:
  store i32 0, ptr getelementptr (i32, ptr @table, i64 8) ; warning[ub-out-of-bounds]: at offset 32
  ret void
}
define void @vectorised(i64 %count, i64 %i) {
  %bytes = alloca [10 x i8]
  %at = getelementptr i8, ptr %bytes, i64 %i
  %is_short = icmp ult i64 %count, 16
  br i1 %is_short, label %short, label %long
long:
  store <16 x i8> zeroinitializer, ptr %at, align 1
  store i8 0, ptr getelementptr (i32, ptr @table, i64 9) ; warning[ub-out-of-bounds]: at offset 36
  ret void
short:
  store <16 x i8> zeroinitializer, ptr %at, align 1 ; warning[ub-out-of-bounds]: writes 16 bytes of %bytes
  ret void
}
define void @require(i1 %holds) {
  br i1 %holds, label %fine, label %fail
fail:
  call void @abort()
  unreachable
fine:
  ret void
}
define void @check_index(ptr %context, i32 %index, i32 %length) {
  %inside = icmp ult i32 %index, %length
  call void @require(i1 %inside)
  ret void
}
define void @check_against(ptr %array, i32 %index) {
  %length = load i32, ptr %array
  call void @check_index(ptr null, i32 %index, i32 %length)
  ret void
}
define void @assertion_in_a_callee(ptr %context, i32 %input) {
  call void @check_index(ptr %context, i32 1, i32 4)
  call void @check_index(ptr %context, i32 9, i32 %input)
  udiv i32 1, 0 ; warning[ub-arithmetic]: divides by 0
  call void @check_index(ptr %context, i32 9, i32 4)
  store i32 0, ptr getelementptr (i32, ptr @table, i64 9)
  ret void
}
define void @assertion_about_the_heap() {
  %array = call ptr @allocate(i64 4)
  call void @fill(ptr %array)
  call void @check_against(ptr %array, i32 9)
  store i32 0, ptr getelementptr (i32, ptr @table, i64 9)
  ret void
}
declare void @panic()
declare void @check_bounds(i32, i32)
define void @handler_that_seems_to_return(i1 %input) {
  br i1 %input, label %log, label %test
log:
  call void @panic()
  br label %test
test:
  udiv i32 1, 0 ; warning[ub-arithmetic]: divides by 0
  %length = load i32, ptr @length
  %outside = icmp uge i32 9, %length
  br i1 %outside, label %fail, label %write
fail:
  call void @panic()
  br label %write
write:
  store i32 0, ptr getelementptr (i32, ptr @table, i64 9)
  %is_zero = icmp eq i32 0, 0
  br i1 %is_zero, label %fail_again, label %divide
fail_again:
  call void @panic()
  br label %divide
divide:
  udiv i32 1, 0
  ret void
}
define void @external_check(i32 %input) {
  call void @check_bounds(i32 %input, i32 %input)
  udiv i32 1, 0 ; warning[ub-arithmetic]: divides by 0
  call void @check_bounds(i32 9, i32 4)
  store i32 0, ptr getelementptr (i32, ptr @table, i64 9)
  ret void
}
define i1 @is_set(ptr %p) {
  %r = icmp ne ptr %p, null
  ret i1 %r
}
define void @test_in_a_callee() {
  %set = call i1 @is_set(ptr null)
  br i1 %set, label %write, label %done
write:
  store i32 0, ptr null
  br label %done
done:
  ret void
}
; ----
; flags: -Wall
; Execution need not go on after a volatile access, unless it is to the program's own memory.
@counter = global i32 0
declare void @exit(i32)
define void @crash() {
  store volatile i32 0, ptr null
  ret void
}
define void @signal(ptr %register) {
  store volatile i32 1, ptr %register
  ret void
}
define void @after_a_crash() {
  call void @crash()
  udiv i32 1, 0
  ret void
}
define void @after_a_signal(ptr %register) noreturn {
  call void @signal(ptr %register)
  udiv i32 1, 0 ; warning[ub-arithmetic]: divides by 0
  ret void
}
define void @halts() noreturn {
  call void asm sideeffect "hlt", ""()
  ret void
}
define void @exits() noreturn "no-builtins" {
  call void @exit(i32 0)
  ret void
}
define void @counts() noreturn {
  store volatile i32 1, ptr @counter
  ret void ; warning[ub-noreturn]: this returns from @counts
}
; ----
; flags: -Wall
; With asynchronous exceptions, any instruction of a `try` may lead to its handler.
declare i32 @__CxxFrameHandler3(...)
define i32 @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  %step = alloca i32
  store i32 0, ptr %step
  invoke void @llvm.seh.try.begin() to label %try unwind label %dispatch
try:
  store i32 1, ptr %step
  store volatile i32 0, ptr %p
  ret i32 0
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 0, ptr null]
  %reached = load i32, ptr %step
  %r = udiv i32 1, %reached
  %wrong = udiv i32 1, 0 ; warning[ub-arithmetic]: divides by 0
  catchret from %pad to label %done
done:
  ret i32 %r
}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"eh-asynch", i32 1}
