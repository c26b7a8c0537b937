; ub-call-abi, ub-tail-call, ub-noreturn, ub-nounwind and stack-growth.
; flags: -Wall
%one = type { i64, i64 }
%same = type [2 x i64]
declare void @copies(ptr byval(%one))
declare void @fills(ptr sret(%one))
declare void @plain(ptr, i8)
declare zeroext i1 @narrow(i8 signext)
declare signext i32 @putchar(i32 signext)
declare void @__runtime(ptr)
declare void @objc_setProperty(i1)
declare void @variadic(i32, ...)
define void @abi(ptr %p) {
  call void @copies(ptr byval(%same) %p)
  call void @copies(ptr byval(i64) %p) ; warning[ub-call-abi]@21-37: this argument is 'byval(i64)', but @copies has 'byval(%one)'
  call void @copies(ptr %p) ; warning[ub-call-abi]@21-26: this argument is 'byval(%one)' in @copies, but not here
  call void @fills(ptr sret(%one) %p)
  call void @fills(ptr %p) ; warning[ub-call-abi]@20-25: this argument is 'sret(%one)' in @fills, but not here
  call void @plain(ptr nonnull %p, i8 noundef 1)
  call void @plain(ptr %p, i8 inreg 1) ; warning[ub-call-abi]@28-37: this argument is 'inreg' here, but not in @plain
  call zeroext i1 @narrow(i8 signext 1)
  call zeroext i1 @narrow(i8 zeroext 1) ; warning[ub-call-abi]@27-38: this argument is 'signext' in @narrow, but not here
  call i1 @narrow(i8 signext 1)
  call i32 @putchar(i32 10)
  call void @__runtime(ptr sret(%one) %p)
  call void @objc_setProperty(i1 zeroext true)
  call void (i32, ...) @variadic(i32 1, ptr byval(i64) %p)
  %slot = alloca ptr
  store ptr @fills, ptr %slot
  %function = load ptr, ptr %slot
  call void %function(ptr %p) ; warning[ub-call-abi]@23-28: this argument is 'sret(%one)' in @fills, but not here
  ret void
}
; ----
; flags: -Wall
declare void @use(ptr)
declare void @looks(ptr readnone)
declare void @copies(ptr byval(i32))
define void @tail(ptr %theirs, ptr byval(i32) %copy, i1 %c) {
  %own = alloca i32
  %slot = alloca ptr
  store ptr %own, ptr %slot
  %again = load ptr, ptr %slot
  tail call void @use(ptr %again) ; warning[ub-tail-call]@23-32: this points into %own, but a 'tail' call may not use its caller's frame
  %both = select i1 %c, ptr %own, ptr %copy
  tail call void @use(ptr %both) ; warning[ub-tail-call]@23-31: this points into %own, but a 'tail' call may not use its caller's frame
  %one = select i1 %c, ptr %own, ptr %theirs
  tail call void @use(ptr %one)
  tail call void @looks(ptr %own)
  tail call void @copies(ptr byval(i32) %own)
  notail call void @use(ptr %own)
  ret void
}
define void @must(ptr %p) {
  %own = alloca i32
  musttail call void @use(ptr %own) ; warning[ub-tail-call]@27-34: this points into %own, but a 'musttail' call may not use its caller's frame
  ret void
}
; ----
; flags: -Wall
declare void @abort()
define void @die() {
  call void @abort()
  ret void
}
define void @comes_back() {
  ret void
}
define void @after_a_callee_that_ends() noreturn {
  call void @die()
  ret void
}
define void @after_an_endless_loop() noreturn {
entry:
  %going = alloca i1
  store i1 true, ptr %going
  br label %loop
loop:
  %c = load i1, ptr %going
  br i1 %c, label %loop, label %done
done:
  ret void
}
define void @on_one_path(i1 %c) noreturn {
  br i1 %c, label %stop, label %done
stop:
  call void @comes_back() noreturn ; warning[ub-noreturn]@3-6: this call is 'noreturn', but @comes_back always returns
  ret void
done:
  ret void ; warning[ub-noreturn]@3-5: this returns from @on_one_path, which is 'noreturn'
}
; ----
; flags: -Wall
declare void @__cxa_throw(ptr, ptr, ptr)
declare void @unknown()
declare void @quiet() nounwind
declare i32 @personality(...)
define void @throws(ptr %e) {
  call void @__cxa_throw(ptr %e, ptr null, ptr null)
  unreachable
}
define void @may_throw(ptr %e, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  call void @throws(ptr %e)
  unreachable
no:
  ret void
}
define void @may_exit_first(ptr %e) {
  call void @unknown()
  call void @throws(ptr %e)
  unreachable
}
define void @in_a_callee(ptr %e, i1 %c) nounwind {
  call void @may_throw(ptr %e, i1 false)
  br i1 %c, label %one, label %other
one:
  call void @may_exit_first(ptr %e)
  unreachable
other:
  call void @throws(ptr %e) ; warning[ub-nounwind]@3-6: @throws throws out of @in_a_callee, which is 'nounwind'
  ret void
}
define void @on_the_call(ptr %e) {
  call void @throws(ptr %e) nounwind ; warning[ub-nounwind]@3-6: this call is 'nounwind', but @throws always throws
  ret void
}
define void @resumes() nounwind personality ptr @personality {
  invoke void @quiet() to label %next unwind label %never
next:
  invoke void @unknown() to label %done unwind label %cleanup
never:
  %none = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %none
cleanup:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e ; warning[ub-nounwind]@3-8: this resume throws out of @resumes, which is 'nounwind'
done:
  ret void
}
; ----
; flags: -Wall
define void @growth(i1 %c, i32 %n) {
entry:
  br label %once
once:
  %in_no_cycle = alloca i32
  br i1 false, label %once, label %before
before:
  %between = alloca i32
  br label %inner
inner:
  %mark = call ptr @llvm.stacksave()
  %undone = alloca i32
  call void @llvm.stackrestore(ptr %mark)
  br i1 %c, label %inner, label %last
last:
  %meant = alloca i32, i32 %n
  br i1 %c, label %last, label %done
done:
  ret void
}
define void @bypassed(i1 %c) {
entry:
  br label %loop
loop:
  %mark = call ptr @llvm.stacksave()
  br label %body
body:
  %a = alloca i32 ; warning[stack-growth]@8-13: this alloca takes another 4 bytes of stack on each turn of a loop
  br i1 %c, label %loop, label %restore
restore:
  call void @llvm.stackrestore(ptr %mark)
  br label %loop
}
define void @saved_too_late() {
entry:
  br label %loop
loop:
  %a = alloca [2 x i32] ; warning[stack-growth]@8-13: this alloca takes another 8 bytes of stack on each turn of a loop
  %mark = call ptr @llvm.stacksave()
  call void @llvm.stackrestore(ptr %mark)
  br label %loop
}
define void @two_ways_in(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = alloca i8 ; warning[stack-growth]@8-13: this alloca takes another 1 byte of stack on each turn of a loop
  br label %right
right:
  br i1 %c, label %left, label %leave
leave:
  %b = alloca i8
  ret void
}
; ----
; flags: -Wall
; A difference that changes no value is not reported.
@last = global ptr null
declare zeroext i1 @extends()
declare i1 @does_not_extend(i64 signext)
declare void @unknown()
declare void @takes(i1 zeroext)
define void @relies(i8 signext %x) {
  ret void
}
define i1 @results() {
  call void @takes(i1 true)
  call void @relies(i8 1) ; warning[ub-call-abi]: this argument is 'signext' in @relies, but not here
  %a = call i1 @extends()
  call zeroext i1 @does_not_extend(i64 1)
  %b = call zeroext i1 @does_not_extend(i64 1) ; warning[ub-call-abi]: this result is 'zeroext' here, but not in @does_not_extend
  %r = and i1 %a, %b
  ret i1 %r
}
define i1 @compares(ptr %p, ptr %q) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %again = load ptr, ptr %slot
  %next = load ptr, ptr %q
  store i32 0, ptr %next
  %r = icmp eq ptr %again, %q
  ret i1 %r
}
define linkonce_odr i1 @passes_on(ptr %p, ptr %q) {
  %r = call i1 @compares(ptr %p, ptr %q)
  ret i1 %r
}
define void @publishes(ptr %p) {
  store ptr %p, ptr @last
  call void @unknown()
  ret void
}
define void @tail_calls(ptr %other) {
  %own = alloca i32
  tail call i1 @passes_on(ptr %own, ptr %other)
  tail call i1 @passes_on(ptr %other, ptr %own) ; warning[ub-tail-call]: this points into %own
  tail call void @publishes(ptr %own) ; warning[ub-tail-call]: this points into %own
  ret void
}
