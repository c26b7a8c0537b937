; ub-lifetime, ub-uninitialized and ub-dangling.
; flags: -Wall
define i32 @read(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}
declare void @use(ptr)
define i32 @lifetime(i1 %c) {
entry:
  %a = alloca i32
  %b = alloca i32
  %p = alloca ptr
  store i32 0, ptr %a ; warning[ub-lifetime]@16-21: this store writes %a where its lifetime has not started
  call void @llvm.lifetime.start(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %a)
  store ptr %a, ptr %p
  br i1 %c, label %left, label %right
left:
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.end(ptr %b)
  br label %join
right:
  call void @llvm.lifetime.end(ptr %a)
  br label %join
join:
  store i32 0, ptr %b
  %again = load ptr, ptr %p
  store i32 0, ptr %again ; warning[ub-lifetime]@16-25: this store writes %a after its lifetime has ended
  call i32 @read(ptr %a) ; warning[ub-lifetime]@18-23: @read reads %a after its lifetime has ended
  %early = load i32, ptr %a
  %x = select i1 %c, i32 %early, i32 0
  ret i32 %x
}
define void @next_turn(i1 %c) {
entry:
  %a = alloca i32
  br label %loop
loop:
  call void @llvm.lifetime.start(ptr %a)
  store i32 0, ptr %a
  call void @llvm.lifetime.end(ptr %a)
  br i1 %c, label %loop, label %done
done:
  store i32 0, ptr %a ; warning[ub-lifetime]@16-21: this store writes %a after its lifetime has ended
  ret void
}
; ----
; flags: -Wall
declare void @takes(i32)
declare void @needs(i32 noundef)
declare void @fill(ptr)
define void @straight(ptr %out) {
  %pair = alloca { i32, i32 }
  %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 1, ptr %pair
  %written = load i32, ptr %pair
  call void @needs(i32 %written)
  %unwritten = load i32, ptr %second ; warning[ub-uninitialized]@26-36: this reads %pair where nothing has written it
  call void @needs(i32 %unwritten)
  call void @needs(i32 %unwritten)
  %summand = load i32, ptr %second ; warning[ub-uninitialized]@24-34: this reads %pair where nothing has written it
  %sum = add i32 %summand, 1
  store i32 %sum, ptr %out

  %padding = load i32, ptr %second
  store i32 %padding, ptr %out
  call void @takes(i32 %padding)
  %field = and i32 %padding, -8
  call void @needs(i32 %field)
  %meant = load volatile i32, ptr %second
  call void @needs(i32 %meant)
  %whole = load i64, ptr %pair, align 4
  %low = trunc i64 %whole to i32
  call void @needs(i32 %low)
  call void @fill(ptr %pair)
  %filled = load i32, ptr %second
  call void @needs(i32 %filled)
  ret void
}
define void @through_slots() {
  %x = alloca i32
  %copy = alloca i32
  %p = alloca ptr
  %wild = alloca { ptr }
  store ptr %x, ptr %p
  %address = load ptr, ptr %p
  %value = load i32, ptr %address ; warning[ub-uninitialized]@22-33: this reads %x where nothing has written it
  store i32 %value, ptr %copy
  %again = load i32, ptr %copy
  call void @needs(i32 %again)
  %holder = load { ptr }, ptr %wild ; warning[ub-uninitialized]@27-35: this reads %wild where nothing has written it
  %pointer = extractvalue { ptr } %holder, 0
  store i32 0, ptr %pointer
  ret void
}
define void @through_phis(i1 %c) {
entry:
  %never = alloca i32
  %sometimes = alloca i32
  %early = load i32, ptr %never
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %sometimes
  %on_one_edge = load i32, ptr %never ; warning[ub-uninitialized]@28-37: this reads %never where nothing has written it
  call void @needs(i32 %early) ; warning[ub-uninitialized]@20-29: @needs uses a value from a slot that nothing has written
  br label %join
join:
  %x = phi i32 [ 0, %entry ], [ %on_one_edge, %then ]
  call void @needs(i32 %x)
  %y = load i32, ptr %sometimes
  call void @needs(i32 %y)
  ret void
}
define void @in_a_loop(i1 %c) {
entry:
  %previous = alloca i32
  %fresh = alloca [100 x i32]
  br label %loop
loop:
  call void @llvm.lifetime.start(ptr %fresh)
  br i1 %c, label %later, label %next
later:
  %x = load i32, ptr %previous
  call void @needs(i32 %x)
  %y = load i32, ptr %fresh ; warning[ub-uninitialized]@18-27: this reads %fresh where nothing has written it
  call void @needs(i32 %y)
  br label %next
next:
  store i32 1, ptr %previous
  store i32 1, ptr %fresh
  call void @llvm.lifetime.end(ptr %fresh)
  br label %loop
}
; ----
; flags: -Wall
declare i32 @putchar(i32)
define void @show(i8 %c) {
  %wide = zext i8 %c to i32
  call i32 @putchar(i32 %wide)
  ret void
}
define void @branches_on(ptr %p) {
  %x = load i32, ptr %p
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %done, label %done
done:
  ret void
}
define void @passes_on(ptr %p) {
  call void @branches_on(ptr %p)
  ret void
}
define void @writes_first(ptr %p) {
  store i32 0, ptr %p
  call void @branches_on(ptr %p)
  ret void
}
define i32 @computes_ahead(ptr %p, i1 %is_there) {
  %x = load i32, ptr %p
  %y = add i32 %x, 1
  %z = mul i32 %y, 2
  %result = select i1 %is_there, i32 %z, i32 0
  ret i32 %result
}
define i32 @falls_off_the_end() {
  %result = alloca i32
  %x = load i32, ptr %result
  ret i32 %x
}
define i32 @main() {
  %a = alloca i32
  %b = alloca i32
  %c = alloca i32
  %d = alloca i32
  %byte = load i8, ptr %a ; warning[ub-uninitialized]@20-25: this reads %a where nothing has written it
  call void @show(i8 %byte)
  call void @passes_on(ptr %a) ; warning[ub-uninitialized]@24-29: @passes_on reads %a where nothing has written it
  call void @writes_first(ptr %b)
  call i32 @computes_ahead(ptr %c, i1 false)
  call i32 @falls_off_the_end()
  %x = call i32 @falls_off_the_end()
  call i32 @putchar(i32 %x) ; warning[ub-uninitialized]@21-26: @putchar uses a value from a slot that nothing has written
  %status = load i32, ptr %d ; warning[ub-uninitialized]@23-28: this reads %d where nothing has written it
  ret i32 %status
}
; ----
; flags: -Wall
@g = global i32 0
define ptr @same(ptr %p) {
  ret ptr %p
}
define ptr @field(ptr byval({ i32, i32 }) %copy) {
  %p = getelementptr i32, ptr %copy, i64 1
  ret ptr %p ; warning[ub-dangling]@7-12: this returns the address of %copy, which ends with the function
}
define ptr @both(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  %p = select i1 %c, ptr %a, ptr %b
  %q = call ptr @same(ptr %p)
  ret ptr %q ; warning[ub-dangling]@7-12: this returns the address of %a, which ends with the function
}
define ptr @one(i1 %c) {
  %a = alloca i32
  %p = select i1 %c, ptr %a, ptr @g
  ret ptr %p
}
define { ptr, i64 } @slice() {
  %a = alloca [4 x i8]
  %start = insertvalue { ptr, i64 } poison, ptr %a, 0
  %whole = insertvalue { ptr, i64 } %start, i64 4, 1
  ret { ptr, i64 } %whole ; warning[ub-dangling]@7-25: this returns the address of %a, which ends with the function
}
define { ptr } @replaced() {
  %a = alloca i32
  %first = insertvalue { ptr } poison, ptr %a, 0
  %second = insertvalue { ptr } %first, ptr @g, 0
  ret { ptr } %second
}
; ----
; flags: -Wall
define void @promised() {
  %a = alloca i32
  %x = load i32, ptr %a, !noundef !{} ; warning[ub-uninitialized]@18-23: this reads %a where nothing has written it
  store i32 0, ptr %a
  %y = load i32, ptr %a, !noundef !{}
  ret void
}
; ----
; flags: -Wall
; The slots of a coroutine move to its frame.
define ptr @coroutine(ptr %memory) {
  %promise = alloca i64
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  ret ptr %promise
}
; ----
; flags: -Wall
; In older IR a marker may name its slot through a select. The upgrade drops that marker.
define void @restarted(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %a)
  call void @llvm.lifetime.end.p0(i64 4, ptr %a)
  %either = select i1 %c, ptr %a, ptr %b
  call void @llvm.lifetime.start.p0(i64 4, ptr %either)
  store i32 0, ptr %a
  ret void
}
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
