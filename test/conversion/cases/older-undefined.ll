; to: 10 7
; writes: store volatile i32 %x, i32* %
; writes: %one = load volatile i32, i32* %
; writes: zext i1 %b to i8
; writes: %bit = trunc i8
; writes: load volatile <2 x i8>
; writes: %pair = insertvalue { i8*, float }
; writes: add i32 %sure, 0
; writes: mul i32 %plain, %shifted
; writes: %signed = add i32 %sure, 1\n%far
; writes: %i.next = add i32 %i, 1\n%after
; writes: %kept = load volatile
; writes: %risky = add nsw i32
; writes: %unknown = load volatile
; writes: %partly = load volatile
; writes: sub i32 %read, %called
; lacks: freeze
; notes: expanded 'freeze' -> a volatile store and load (8 times)
; notes: dropped 'freeze' of a value that cannot be undef or poison (8 times)
; to: 11
; writes: %one = freeze i32 %x
; writes: freeze i32 undef
; notes: widened 'poison' -> 'undef'
; to: 12
; writes: freeze i32 poison
declare noundef i32 @get()
define void @f(i32 %x, i1 %b, <2 x i1> %v, { ptr, float } %s, i32 noundef %sure, ptr %p) {
entry:
  %one = freeze i32 %x
  %bit = freeze i1 %b
  %bits = freeze <2 x i1> %v
  %pair = freeze { ptr, float } %s
  %same = freeze i32 %sure
  %zero = freeze i32 poison
  %sum = add i32 %same, %zero
  %plain = add i32 %sure, 1
  %shifted = shl i32 %sure, 3
  %a = freeze i32 %plain
  %c = freeze i32 %shifted
  %product = mul i32 %a, %c
  %signed = add nsw i32 %sure, 1
  %wrapped = freeze i32 %signed
  %far = shl i32 1, %sure
  %unknown = freeze i32 %far
  %whole = freeze <2 x i32> <i32 1, i32 2>
  %partly = freeze <2 x i32> <i32 1, i32 undef>
  %read = load i32, ptr %p, !noundef !{}
  %called = call i32 @get()
  %d = freeze i32 %read
  %e = freeze i32 %called
  %difference = sub i32 %d, %e
  %racy = load i32, ptr %p
  %last = freeze i32 %racy
  br label %again
again:
  %i = phi i32 [ 0, %entry ], [ %after, %again ]
  %i.next = add nuw i32 %i, 1
  %fixed = freeze i32 %i.next
  %after = xor i32 %fixed, %sure
  %risky = add nsw i32 %after, %x
  %kept = freeze i32 %risky
  br label %again
}
; ----
; to: 9
; refuses: %all: 'freeze' of an aggregate with over 1024 members
define void @f([2000 x i1] %x) {
  %all = freeze [2000 x i1] %x
  ret void
}
; ----
; Each function returns 0 only if all uses of a frozen value agree. Without the freezes, opt finds
; both sides of a comparison true.
; to: 7 8 9 10 11
; runs
define internal i32 @integer(i32 %x) {
  %f = freeze i32 %x
  %is = icmp ult i32 %f, 5
  %not = icmp uge i32 %f, 5
  %wrong = icmp eq i1 %is, %not
  %r = zext i1 %wrong to i32
  ret i32 %r
}
define internal i32 @bit(i1 %x) {
  %f = freeze i1 %x
  %wide = zext i1 %f to i32
  %chosen = select i1 %f, i32 1, i32 0
  %one = call i32 @hide(i32 %wide)
  %r = xor i32 %one, %chosen
  ret i32 %r
}
define internal i32 @members({ <2 x i5>, ptr, double } %x) {
  %f = freeze { <2 x i5>, ptr, double } %x
  %lanes = extractvalue { <2 x i5>, ptr, double } %f, 0
  %lane = extractelement <2 x i5> %lanes, i32 1
  %wide = zext i5 %lane to i32
  %set = or i5 %lane, 1
  %wider = zext i5 %set to i32
  %also = or i32 %wide, 1
  %a = xor i32 %wider, %also
  %number = extractvalue { <2 x i5>, ptr, double } %f, 2
  %less = fcmp olt double %number, 1.0
  %other = fcmp uge double %number, 1.0
  %wrong = icmp eq i1 %less, %other
  %b = zext i1 %wrong to i32
  %r = or i32 %a, %b
  ret i32 %r
}
define i32 @hide(i32 %x) noinline optnone {
  ret i32 %x
}
define i32 @main() {
  %a = call i32 @integer(i32 poison)
  %b = call i32 @bit(i1 undef)
  %c = call i32 @members({ <2 x i5>, ptr, double } poison)
  %ab = or i32 %a, %b
  %abc = or i32 %ab, %c
  %wrong = icmp ne i32 %abc, 0
  %r = zext i1 %wrong to i32
  ret i32 %r
}
; ----
; The program must still be in the call when the alarm ends it.
; to: 7 9 11
; runs
declare ptr @signal(i32, ptr)
declare i32 @ualarm(i32, i32)
declare void @_exit(i32)
define void @stop(i32 %signal) {
  call void @_exit(i32 0)
  ret void
}
define void @spin() noinline nounwind memory(none) {
  br label %again
again:
  br label %again
}
define i32 @main() {
  call ptr @signal(i32 14, ptr @stop)
  call i32 @ualarm(i32 20000, i32 0)
  call void @spin()
  ret i32 1
}
; ----
; to: 11 7
; writes: again:
; writes: %more = call i1 @pure()\ncall void @llvm.sideeffect()\nbr i1 %more, label %again
; writes: %even = icmp ne i32 %k.next, %n\ncall void @llvm.sideeffect()
; writes: %every = icmp ule i32 %l.next, %n\ncall void @llvm.sideeffect()
; writes: call void @llvm.sideeffect()\ncall void @ping()
; notes: expanded a loop or recursion that may never end -> the same with 'llvm.sideeffect' (4 times)
; notes: dropped the memory effects of a function or call that may not return (1 time)
; writes: { nounwind readnone
; lacks: readonly
; to: 12
; lacks: sideeffect
; writes: readonly
declare i1 @pure() nounwind willreturn memory(none)
declare i1 @waits() memory(read)
define void @loops(i32 %n, ptr %p) {
entry:
  br label %again
again:
  %more = call i1 @pure()
  br i1 %more, label %again, label %promised
promised:
  br i1 %more, label %promised, label %polls, !llvm.loop !0
polls:
  %flag = load volatile i1, ptr %p
  br i1 %flag, label %polls, label %counted
counted:
  %i = phi i32 [ 0, %polls ], [ %i.next, %counted ]
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %test, label %counted
test:
  %j = phi i32 [ %j.next, %body ], [ 0, %counted ]
  %inside = icmp slt i32 %j, %i
  br i1 %inside, label %body, label %by_two
body:
  %j.next = add i32 %j, 1
  br label %test
by_two:
  %k = phi i32 [ 0, %test ], [ %k.next, %by_two ]
  %k.next = add i32 %k, 2
  %even = icmp ne i32 %k.next, %n
  br i1 %even, label %by_two, label %inclusive
inclusive:
  %l = phi i32 [ 0, %by_two ], [ %l.next, %inclusive ]
  %l.next = add i32 %l, 1
  %every = icmp ule i32 %l.next, %n
  br i1 %every, label %inclusive, label %end
end:
  ret void
}
define void @ping() {
  call void @pong()
  ret void
}
define void @pong() {
  call void @ping()
  call void @ends()
  ret void
}
define void @ends() mustprogress {
  call void @ends()
  br label %spin
spin:
  br label %spin
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
; ----
; to: 7
; from: 11
; same
declare i1 @waits(i8* nonnull) readonly
define void @f(i8* %p) {
entry:
  br label %again
again:
  br label %again
}
; ----
; A promise that gives poison when it is broken was undefined behaviour.
; to: 11
; writes: declare i8* @f(i8*, i8* noundef nonnull align 4, i8* nonnull dereferenceable(1), i32* byval(i32) align 16)
; writes: i8* align 8 %p
; notes: dropped 'nonnull' or 'align' without 'noundef' (3 times)
; to: 12
; writes: declare nonnull i8* @f(i8* nonnull align 4,
; to: 15
; writes: %a = load i32, ptr %p, align 4\n
; writes: %b = load i32, ptr %p, align 4, !range !0, !noundef
; writes: %c = load ptr, ptr %p, align 8\n
; writes: call noundef i32 @h(), !range
; writes: %e = call i32 @h()\n
declare nonnull ptr @f(ptr nonnull align 4, ptr noundef nonnull align 4, ptr nonnull dereferenceable(1), ptr byval(i32) align 16)
declare i32 @h()
define void @g(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 0, i64 8, i1 false)
  %a = load i32, ptr %p, !range !0
  %b = load i32, ptr %p, !range !0, !noundef !{}
  %c = load ptr, ptr %p, !nonnull !{}, !align !{i64 8}
  %d = call noundef i32 @h(), !range !0
  %e = call i32 @h(), !range !0
  ret void
}
!0 = !{i32 0, i32 2}
; ----
; The maximum of undef and 5 is at least 5, so both uses of an operand must see one value.
; to: 7 10
; writes: store volatile i32 %x
; writes: store volatile i32 %y
; writes: icmp sgt i32 %sure, 5
define i32 @f(i32 %x, i32 %y, i32 noundef %sure) {
  %max = call i32 @llvm.smax.i32(i32 %x, i32 5)
  %size = call i32 @llvm.abs.i32(i32 %y, i1 false)
  %cheap = call i32 @llvm.smax.i32(i32 %sure, i32 5)
  ret i32 %max
}
