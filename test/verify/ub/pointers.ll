; ub-misaligned, ub-null-access, ub-constant-write and ub-overlap.
; flags: -Wall
@large = global [8 x i32] zeroinitializer
@small = global [2 x i32] zeroinitializer
define void @wide(ptr %p) {
  store i64 0, ptr %p, align 8
  ret void
}
define void @alignment(i64 %i, i1 %c, ptr byval([2 x i64]) %unstated) {
  %a = alloca [8 x i32], align 16
  %loose = alloca [8 x i32], align 4
  %at4 = getelementptr i8, ptr %a, i64 4
  %at8 = getelementptr i8, ptr %a, i64 8
  %at12 = getelementptr i8, ptr %a, i64 12
  store i64 0, ptr %at8, align 8
  store i64 0, ptr %at4, align 8 ; warning[ub-misaligned]@16-23: this store claims align 8, but offset 4 of %a has align 4
  store i64 0, ptr %loose, align 8 ; warning[ub-misaligned]@16-25: this store claims align 8, but offset 0 of %loose has align 4
  %either = select i1 %c, ptr %at4, ptr %at12
  store i64 0, ptr %either, align 8 ; warning[ub-misaligned]@16-26: this store claims align 8, but offset 4 of %a has align 4
  %any_word = getelementptr i32, ptr %loose, i64 %i
  store i64 0, ptr %any_word, align 8
  %any_pair = getelementptr i64, ptr %at4, i64 %i
  store i64 0, ptr %any_pair, align 8 ; warning[ub-misaligned]@16-28: this store claims align 8, but offset 4 of %a has align 4
  store i64 0, ptr @large, align 16
  store i64 0, ptr @small, align 8 ; warning[ub-misaligned]@16-25: this store claims align 8, but offset 0 of @small has align 4
  store i64 0, ptr %unstated, align 16
  call void @llvm.memcpy(ptr align 16 %a, ptr align 16 %loose, i64 4, i1 false) ; warning[ub-misaligned]@43-61: @llvm.memcpy.p0.p0.i64 claims align 16, but offset 0 of %loose has align 4
  call void @wide(ptr %at8)
  call void @wide(ptr %at12) ; warning[ub-misaligned]@19-27: @wide claims align 8, but offset 12 of %a has align 4
  ret void
}
define void @tests_the_address() {
  %a = alloca [16 x i8], align 2
  %number = ptrtoint ptr %a to i64
  %low = and i64 %number, 7
  %lies_well = icmp eq i64 %low, 0
  br i1 %lies_well, label %fast, label %done
fast:
  store i64 0, ptr %a, align 8
  br label %done
done:
  %odd = getelementptr i8, ptr %a, i64 1
  store i64 0, ptr %odd, align 8 ; warning[ub-misaligned]@16-23: this store claims align 8, but offset 1 of %a has align 1
  ret void
}
; ----
; flags: -Wall
define i32 @read(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}
define void @apply(ptr %function) {
  call void %function()
  ret void
}
define ptr @nothing() {
  ret ptr null
}
declare i64 @strlen(ptr)
define void @null(i1 %c, ptr %p, i64 %number) {
  %slot = alloca ptr
  store ptr null, ptr %slot
  %loaded = load ptr, ptr %slot
  %field = getelementptr inbounds { i32, i32 }, ptr %loaded, i32 0, i32 1
  store i32 0, ptr %field ; warning[ub-null-access]@16-25: this store writes through null + 4
  store i32 0, ptr undef ; warning[ub-null-access]@16-24: this store writes through undef
  store i32 0, ptr inttoptr (i64 0 to ptr) ; warning[ub-null-access]@16-42: this store writes through null
  call void poison() ; warning[ub-null-access]@13-18: this call goes through poison
  %never = select i1 %c, ptr null, ptr undef
  store i32 0, ptr %never ; warning[ub-null-access]@16-25: this store writes through null
  call i32 @read(ptr %loaded) ; warning[ub-null-access]@18-28: @read reads through null
  call void @apply(ptr null) ; warning[ub-null-access]@20-27: @apply makes a call through null
  %returned = call ptr @nothing()
  call i64 @strlen(ptr %returned) ; warning[ub-null-access]@20-32: @strlen reads through null

  %maybe = select i1 %c, ptr null, ptr %p
  store i32 0, ptr %maybe
  store volatile i32 0, ptr null
  call void @llvm.memset(ptr null, i8 0, i64 1, i1 true)
  call void @llvm.memcpy(ptr null, ptr null, i64 %number, i1 false)
  store i32 0, ptr addrspace(1) null
  store {} zeroinitializer, ptr null
  store i1 true, ptr poison
  %address = getelementptr i8, ptr null, i64 %number
  store i32 0, ptr %address
  store i32 0, ptr getelementptr (i8, ptr null, i64 1073741824)
  ret void
}
define void @kernel() null_pointer_is_valid {
  store i32 0, ptr null
  ret void
}
; ----
; flags: -Wall
@text = constant [4 x i8] c"abc\00"
@other = external constant i32
@variable = global i32 0
@handles = constant { ptr, ptr } { ptr @variable, ptr @text }
declare ptr @strcpy(ptr, ptr)
define void @clear(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define void @constant(i1 %c, i64 %i) {
entry:
  %any = getelementptr i8, ptr @text, i64 %i
  store i8 0, ptr %any ; warning[ub-constant-write]@15-22: this store writes to @text, which is constant
  store i8 0, ptr @clear ; warning[ub-constant-write]@15-24: this store writes to @clear, which is a function
  %x = cmpxchg ptr @other, i32 0, i32 1 monotonic monotonic ; warning[ub-constant-write]@16-25: this cmpxchg writes to @other, which is constant
  %both = select i1 %c, ptr @text, ptr @other
  call void @clear(ptr %both) ; warning[ub-constant-write]@20-28: @clear writes to @text, which is constant
  %one = select i1 %c, ptr @text, ptr @variable
  call void @clear(ptr %one)
  %first = load ptr, ptr @handles
  store i8 0, ptr %first
  %second = load ptr, ptr getelementptr (ptr, ptr @handles, i64 1)
  call ptr @strcpy(ptr %second, ptr @text) ; warning[ub-constant-write]@20-30: @strcpy writes to @text, which is constant
  call void @llvm.memcpy(ptr @variable, ptr @text, i64 4, i1 false)
  br label %loop
loop:
  %p = phi ptr [ @text, %entry ], [ %next, %loop ]
  store i8 0, ptr %p ; warning[ub-constant-write]@15-20: this store writes to @text, which is constant
  %next = getelementptr i8, ptr %p, i64 1
  br i1 %c, label %loop, label %done
done:
  ret void
}
; ----
; flags: -Wall
define void @overlap(ptr %p, ptr %q, i1 %c) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %again = load ptr, ptr %slot
  %at4 = getelementptr i8, ptr %again, i64 4
  %at6 = getelementptr i8, ptr %again, i64 6
  call void @llvm.memcpy(ptr %p, ptr %at4, i64 5, i1 false) ; warning[ub-overlap]@34-41: @llvm.memcpy.p0.p0.i64 copies 5 bytes within %p, between places that are 4 apart
  %either = select i1 %c, ptr %at4, ptr %at6
  call void @llvm.memcpy(ptr %either, ptr %p, i64 8, i1 false) ; warning[ub-overlap]@39-44: @llvm.memcpy.p0.p0.i64 copies 8 bytes within %p, between places that are 4 apart
  call void @llvm.memcpy(ptr %either, ptr %p, i64 6, i1 false)
  call void @llvm.memcpy(ptr %p, ptr %at4, i64 4, i1 false)
  call void @llvm.memcpy(ptr %p, ptr %again, i64 8, i1 false)
  call void @llvm.memcpy(ptr %q, ptr %at4, i64 8, i1 false)
  call void @llvm.memmove(ptr %p, ptr %at4, i64 8, i1 false)
  ret void
}
; ----
; flags: -Wall
define void @copy_to_second(ptr %to, ptr %from) {
  %second = getelementptr i64, ptr %to, i64 1
  call void @llvm.memcpy(ptr %second, ptr %from, i64 8, i1 false)
  ret void
}
define void @overlap_in_a_callee(ptr %p, ptr %q) {
  %at4 = getelementptr i8, ptr %p, i64 4
  %at8 = getelementptr i8, ptr %p, i64 8
  call void @copy_to_second(ptr %p, ptr %at4) ; warning[ub-overlap]@37-44: @copy_to_second copies 8 bytes within %p, between places that are 4 apart
  call void @copy_to_second(ptr %p, ptr %at8)
  call void @copy_to_second(ptr %p, ptr %p)
  call void @copy_to_second(ptr %q, ptr %at4)
  ret void
}
