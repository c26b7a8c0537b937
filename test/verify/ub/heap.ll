; ub-freed, and the contents of heap blocks.
; flags: -Wall
@kept = global ptr null
@format = constant [5 x i8] c"%p%s\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare void @_ZdlPv(ptr) nobuiltin
declare void @release(i32, ptr allocptr) allockind("free") "alloc-family"="pool"
declare i32 @puts(ptr)
declare void @unknown(ptr)
define void @destroy(ptr %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %done, label %free
free:
  call void @free(ptr %p)
  br label %done
done:
  ret void
}
define void @destroy_perhaps(ptr %p, i1 %c) {
  br i1 %c, label %done, label %free
free:
  call void @free(ptr %p)
  br label %done
done:
  ret void
}
define void @set(ptr %p) {
  store i32 0, ptr %p
  ret void
}
define void @uses(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  call void @unknown(ptr %p)
  call void @free(ptr %p)
  %field = getelementptr i8, ptr %p, i64 %n
  store i8 0, ptr %field ; warning[ub-freed]@15-24: this store writes %p after it was freed
  call void @set(ptr %p) ; warning[ub-freed]@18-23: @set writes %p after it was freed
  call i32 @puts(ptr %p) ; warning[ub-freed]@18-23: @puts reads %p after it was freed
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 0, i1 false)
  call void @unknown(ptr %p)
  call ptr @realloc(ptr %p, i64 8) ; warning[ub-freed]@21-26: @realloc frees %p, which is already freed
  call void @destroy(ptr %p) ; warning[ub-freed]@22-27: @destroy frees %p, which is already freed
  ret void
}
define void @deallocators(ptr %p, ptr %q, ptr %r, ptr %s, ptr %t, ptr %u, i1 %c) {
  call void @destroy(ptr %p)
  store i8 0, ptr %p ; warning[ub-freed]@15-20: this store writes %p after it was freed
  call void @_ZdlPv(ptr %q) builtin
  store i8 0, ptr %q ; warning[ub-freed]@15-20: this store writes %q after it was freed
  call void @release(i32 0, ptr %r)
  call void @release(i32 0, ptr %r) ; warning[ub-freed]@29-34: @release frees %r, which is already freed
  call void @destroy_perhaps(ptr %s, i1 %c)
  store i8 0, ptr %s
  call void @free(ptr %t) nobuiltin
  store i8 0, ptr %t
  call ptr @realloc(ptr %u, i64 8)
  call void @free(ptr %u)
  call void @free(ptr null)
  call void @free(ptr null)
  ret void
}
define void @reallocated(ptr %p, ptr %q) {
  %new = call ptr @realloc(ptr %p, i64 8)
  %failed = icmp eq ptr %new, null
  br i1 %failed, label %failure, label %success
failure:
  store i8 0, ptr %p
  call void @free(ptr %p)
  ret void
success:
  store i8 0, ptr %new
  store i8 0, ptr %p ; warning[ub-freed]@15-20: this store writes %p after it was freed
  call i32 (ptr, ...) @printf(ptr @format, ptr %p, ptr %new)
  call i32 (ptr, ...) @printf(ptr @format, ptr %new, ptr %p) ; warning[ub-freed]@54-59: @printf reads %p after it was freed
  %stayed = icmp eq ptr %new, %p
  br i1 %stayed, label %in_place, label %moved
in_place:
  store i8 0, ptr %p
  br label %moved
moved:
  ret void
}
define void @branches(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @free(ptr %p)
  call void @free(ptr %q)
  br label %join
right:
  call void @free(ptr %p)
  br label %join
join:
  call void @free(ptr %p) ; warning[ub-freed]@19-24: @free frees %p, which is already freed
  store i8 0, ptr %q
  ret void
}
define void @only_null_twice(ptr %p, i1 %c) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %null, label %free
null:
  call void @free(ptr %p)
  call void @free(ptr %p)
  br label %join
free:
  call void @free(ptr %p)
  br label %join
join:
  br i1 %c, label %unguarded, label %test
unguarded:
  call void @free(ptr %p)
  ret void
test:
  br i1 %none, label %done, label %guarded
guarded:
  call void @free(ptr %p) ; warning[ub-freed]@19-24: @free frees %p, which is already freed
  br label %done
done:
  ret void
}
define void @list(ptr %head) {
entry:
  %slot = alloca ptr
  store ptr %head, ptr %slot
  br label %loop
loop:
  %node = load ptr, ptr %slot
  %early = load ptr, ptr %node
  call void @free(ptr %node)
  %again = load ptr, ptr %slot
  %next = load ptr, ptr %again ; warning[ub-freed]@21-30: this load reads %node after it was freed
  store ptr %next, ptr %slot
  br label %loop
}
define void @new_block_each_time() {
entry:
  br label %loop
loop:
  %p = call ptr @malloc(i64 4)
  store i32 0, ptr %p
  call void @free(ptr %p)
  br label %loop
}
define void @in_a_variable(ptr %other) {
  %p = load ptr, ptr @kept
  call void @free(ptr %p)
  %q = load ptr, ptr @kept
  %x = load i8, ptr %q ; warning[ub-freed]@17-22: this load reads %p after it was freed
  call void @unknown(ptr null)
  %r = load ptr, ptr @kept
  call void @free(ptr %r)
  store ptr null, ptr %other
  %s = load ptr, ptr @kept
  call void @free(ptr %s)
  fence acquire
  %t = load ptr, ptr @kept
  call void @free(ptr %t)
  ret void
}
define void @contents(i64 %n) {
  %p = call ptr @malloc(i64 8)
  %zeros = call ptr @calloc(i64 %n, i64 4)
  %shared = call ptr @calloc(i64 1, i64 4)
  store i32 1, ptr %p
  %one = load i32, ptr %p
  %zero = load i32, ptr %zeros
  udiv i32 1, %one
  udiv i32 1, %zero ; warning[ub-arithmetic]@15-19: this udiv divides by 0
  store ptr %shared, ptr @kept
  %any = load i32, ptr %shared
  udiv i32 1, %any
  %second = getelementptr i8, ptr %p, i64 4
  %unwritten = load i32, ptr %second ; warning[ub-uninitialized]@26-36: this reads %p where nothing has written it
  udiv i32 1, %unwritten
  ret void
}
