; What the rules rest on. A division by a value shows whether that is known to be zero.
; flags: -Wall
; Folding: each difference is zero.
define void @folds(i32 %x) {
  %a = mul i8 100, 3
  %b = udiv i8 %a, 4
  %c = sub i8 %b, 11
  udiv i8 1, %c ; warning[ub-arithmetic]@14-15: this udiv divides by 0
  %d = sdiv i8 -7, 2
  %e = srem i8 %d, 2
  %f = xor i8 %e, -1
  udiv i8 1, %f ; warning[ub-arithmetic]@14-15: this udiv divides by 0
  %g = urem i8 -1, 16
  %h = shl i8 %g, 4
  %i = ashr i8 %h, 4
  %j = lshr i8 %i, 7
  %k = or i8 %j, 2
  %l = and i8 %k, 4
  udiv i8 1, %l ; warning[ub-arithmetic]@14-15: this udiv divides by 0
  udiv i8 1, %k
  %m = zext i8 -1 to i32
  %n = add i32 %m, 1
  udiv i32 1, %n
  %o = trunc i32 %n to i8
  udiv i8 1, %o ; warning[ub-arithmetic]@14-15: this udiv divides by 0
  %p = and i32 %x, 0
  %q = call i32 @llvm.expect(i32 %p, i32 1)
  udiv i32 1, %q ; warning[ub-arithmetic]@15-16: this udiv divides by 0
  %r = or i32 -1, %x
  %s = add i32 %r, 1
  %t = insertvalue { i32, i32 } poison, i32 %s, 0
  %u = insertvalue { i32, i32 } %t, i32 1, 1
  %v = extractvalue { i32, i32 } %u, 0
  udiv i32 1, %v ; warning[ub-arithmetic]@15-16: this udiv divides by 0
  %w = ptrtoint ptr null to i64
  udiv i64 1, %w ; warning[ub-arithmetic]@15-16: this udiv divides by 0
  ret void
}
; ----
; flags: -Wall
; Each comparison is false.
@g = global [2 x i8] zeroinitializer
@absent = extern_weak global i8
define void @compares() {
  %own = alloca i8
  %a = icmp ugt i8 1, -1
  %b = icmp uge i8 1, -1
  %c = icmp ult i8 -1, 1
  %d = icmp ule i8 -1, 1
  %e = icmp sgt i8 -1, 1
  %f = icmp sge i8 -1, 1
  %g = icmp slt i8 1, -1
  %h = icmp sle i8 1, -1
  %i = icmp ne ptr null, null
  %j = icmp eq ptr %own, null
  %k = icmp eq ptr @g, getelementptr (i8, ptr @g, i64 1)
  %ab = or i1 %a, %b
  %cd = or i1 %c, %d
  %ef = or i1 %e, %f
  %gh = or i1 %g, %h
  %ij = or i1 %i, %j
  %ad = or i1 %ab, %cd
  %eh = or i1 %ef, %gh
  %ik = or i1 %ij, %k
  %ah = or i1 %ad, %eh
  %any = or i1 %ah, %ik
  %zero = select i1 %any, i8 1, i8 0
  udiv i8 1, %zero ; warning[ub-arithmetic]@14-18: this udiv divides by 0
  %open = icmp eq ptr @absent, null
  udiv i1 1, %open
  ret void
}
; ----
; flags: -Wall
; Only code that can run is judged.
declare void @exit(i32)
define void @reaches(i1 %c) {
entry:
  %n = select i1 %c, i32 5, i32 6
  switch i32 %n, label %other [ i32 1, label %dead ]
other:
  switch i32 2, label %dead [ i32 1, label %dead
                              i32 2, label %two ]
two:
  udiv i8 1, 0 ; warning[ub-arithmetic]@14-14: this udiv divides by 0
  call void @exit(i32 0)
  udiv i8 2, 0
  br label %dead
dead:
  udiv i8 3, 0
  ret void
}
; ----
; flags: -Wall
; What slots hold.
@initial = constant { i32, [2 x i32], [2 x i8] } { i32 1, [2 x i32] [i32 0, i32 2], [2 x i8] c"\01\00" }
define void @contents(i64 %i) {
  %s = alloca [4 x i32]
  %second = getelementptr i32, ptr %s, i64 1
  %third = getelementptr i32, ptr %s, i64 2
  call void @llvm.memset(ptr %s, i8 0, i64 16, i1 false)
  store i32 7, ptr %second
  %a = load i32, ptr %s
  udiv i32 1, %a ; warning[ub-arithmetic]@15-16: this udiv divides by 0
  %b = load i32, ptr %second
  udiv i32 1, %b
  %c = load i32, ptr %third
  udiv i32 1, %c ; warning[ub-arithmetic]@15-16: this udiv divides by 0
  call void @llvm.memcpy(ptr %s, ptr @initial, i64 14, i1 false)
  %d = load i32, ptr %second
  udiv i32 1, %d ; warning[ub-arithmetic]@15-16: this udiv divides by 0
  %e = load i32, ptr %third
  udiv i32 1, %e
  %last = getelementptr i8, ptr %s, i64 13
  %f = load i8, ptr %last
  udiv i8 1, %f ; warning[ub-arithmetic]@14-15: this udiv divides by 0
  store { i32, i32 } { i32 1, i32 0 }, ptr %s
  %g = load i32, ptr %second
  udiv i32 1, %g ; warning[ub-arithmetic]@15-16: this udiv divides by 0
  store i32 0, ptr %s
  store i8 1, ptr %s
  %h = load i32, ptr %s
  udiv i32 1, %h
  %somewhere = getelementptr i32, ptr %s, i64 %i
  store i32 1, ptr %somewhere
  %j = load i32, ptr %second
  udiv i32 1, %j
  ret void
}
; ----
; flags: -Wall
; Each way in which a slot may be written behind the tracer's back.
@kept = global ptr null
declare void @unknown(...)
declare i32 @setjmp(ptr) returns_twice
define void @escapes(i1 %c, ptr %out) {
entry:
  %stored = alloca i8
  %held = alloca i8
  %copied = alloca i8
  %numbered = alloca i8
  %punned = alloca i8
  %joined = alloca i8
  %chosen = alloca i8
  %passed = alloca i8
  %atomic = alloca i8
  %stays = alloca i8
  %p = alloca ptr
  %q = alloca ptr
  store i8 0, ptr %stored
  store i8 0, ptr %held
  store i8 0, ptr %copied
  store i8 0, ptr %numbered
  store i8 0, ptr %punned
  store i8 0, ptr %joined
  store i8 0, ptr %chosen
  store i8 0, ptr %passed
  store i8 0, ptr %atomic
  store i8 0, ptr %stays
  store ptr %stored, ptr @kept
  store ptr %copied, ptr %p
  call void @llvm.memcpy(ptr %out, ptr %p, i64 8, i1 false)
  store ptr %punned, ptr %p
  %bits = load i64, ptr %p, align 4
  store ptr %passed, ptr %p
  call void (...) @unknown(ptr byval(ptr) %p, ptr byval(i8) %stays)
  store ptr %held, ptr %p
  %number = ptrtoint ptr %numbered to i64
  %either = select i1 %c, ptr %chosen, ptr %out
  store i8 1, ptr %either
  atomicrmw add ptr %atomic, i8 1 monotonic
  store ptr %joined, ptr %q
  br i1 %c, label %then, label %join
then:
  %other = load ptr, ptr %out
  store ptr %other, ptr %q
  br label %join
join:
  %lost = load ptr, ptr %q
  call void (...) @unknown(ptr %p, i64 %number, i64 %bits, ptr %lost)
  %v1 = load i8, ptr %stored
  %v2 = load i8, ptr %held
  %v3 = load i8, ptr %copied
  %v4 = load i8, ptr %numbered
  %v5 = load i8, ptr %punned
  %v6 = load i8, ptr %joined
  %v7 = load i8, ptr %chosen
  %v8 = load i8, ptr %passed
  %v9 = load i8, ptr %atomic
  %zero = load i8, ptr %stays
  udiv i8 1, %v1
  udiv i8 1, %v2
  udiv i8 1, %v3
  udiv i8 1, %v4
  udiv i8 1, %v5
  udiv i8 1, %v6
  udiv i8 1, %v7
  udiv i8 1, %v8
  udiv i8 1, %v9
  udiv i8 1, %zero ; warning[ub-arithmetic]@14-18: this udiv divides by 0
  ret void
}
define void @returns_twice(ptr %buffer) {
entry:
  %n = alloca i8
  store i8 0, ptr %n
  %again = call i32 @setjmp(ptr %buffer)
  switch i32 %again, label %second [ i32 0, label %first ]
first:
  store volatile i8 1, ptr %n
  call void (...) @unknown()
  br label %first
second:
  %x = load i8, ptr %n
  udiv i8 1, %x
  udiv i8 1, 0 ; warning[ub-arithmetic]@14-14: this udiv divides by 0
  ret void
}
; ----
; flags: -Wall
; Loops: what they change is forgotten, and what they leave is kept.
define void @loops(i1 %c) {
entry:
  %changed = alloca i8
  %left = alloca i8
  store i8 0, ptr %changed
  store i8 0, ptr %left
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %same = phi i8 [ 0, %entry ], [ %same, %latch ]
  %next = add i8 %i, 1
  br i1 %c, label %inner, label %done
inner:
  %x = load i8, ptr %changed
  udiv i8 1, %x
  br i1 %c, label %latch, label %body
body:
  store i8 1, ptr %changed
  br label %inner
latch:
  br label %outer
done:
  %y = load i8, ptr %changed
  %z = load i8, ptr %left
  udiv i8 1, %i
  udiv i8 1, %y
  udiv i8 1, %z ; warning[ub-arithmetic]@14-15: this udiv divides by 0
  udiv i8 1, %same ; warning[ub-arithmetic]@14-18: this udiv divides by 0
  ret void
}
define void @entered_in_the_middle(i1 %c) {
entry:
  %n = alloca i8
  store i8 0, ptr %n
  br i1 %c, label %top, label %side
side:
  store i8 1, ptr %n
  br label %middle
top:
  %x = load i8, ptr %n
  udiv i8 1, %x
  br label %middle
middle:
  br label %top
}
; ----
; flags: -Wall
; A callee is judged by what every call of it does.
declare void @unknown()
declare i32 @putchar(i32)
define void @after_branches_and_a_loop(i8 %n, i1 %c) {
entry:
  br i1 %c, label %then, label %loop
then:
  call i32 @putchar(i32 10)
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  udiv i8 1, %n
  ret void
}
define void @after_a_check(i8 %n) {
  call void @unknown()
  udiv i8 1, %n
  ret void
}
define void @after_a_hang(i8 %n, i1 %c) {
entry:
  br i1 %c, label %hang, label %done
hang:
  br label %hang
done:
  udiv i8 1, %n
  ret void
}
define void @ping(i8 %n) {
  udiv i8 1, %n
  call void @pong(i8 %n)
  ret void
}
define void @pong(i8 %n) {
  call void @ping(i8 1)
  ret void
}
define linkonce_odr void @replaceable(i8 %n) {
  udiv i8 1, %n
  ret void
}
define void @f(i1 %c) {
  call void @after_branches_and_a_loop(i8 0, i1 %c) ; warning[ub-arithmetic]@40-43: @after_branches_and_a_loop divides by 0
  call void @after_a_check(i8 0)
  call void @after_a_hang(i8 0, i1 %c)
  call void @replaceable(i8 0)
  call void @ping(i8 0) ; warning[ub-arithmetic]@19-22: @ping divides by 0
  ret void
}
