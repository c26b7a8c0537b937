; Landing pads and funclets.
define void @f(ptr %p) personality ptr null {
  invoke void %p() to label %a unwind label %a ; error[exception-handling]@39-46: this invoke unwinds to %a, which does not start with a pad such as
a:
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
  br label %a ; error[exception-handling]@3-4: this br jumps to %a, which starts with landingpad and can be reached
a:
  %e = landingpad i8 cleanup
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
  ret void
a:
  %e = landingpad i8 ; error[exception-handling]@8-17: this landingpad has no clause, expected 'cleanup', 'catch' or 'filter'
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
  ret void
a:
  %e = landingpad i8 catch i8 0 ; error[type-mismatch]@28-31: the catch clause of landingpad has type i8, expected a pointer
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
  ret void
a:
  %e = landingpad i8 cleanup
  resume i16 0 ; error[exception-handling]@3-8: this resume has type i16, but the function's exceptions have type i8
}
; ----
define void @f(ptr %p) personality ptr null {
  ret void
a:
  fence acquire
  %e = landingpad i8 cleanup ; error[exception-handling]@8-17: this landingpad follows fence, but only phis may come before it
  ret void
}
; ----
define void @f() personality ptr null {
  %c = cleanuppad within none [] ; error[exception-handling]@8-17: cleanuppad cannot be in the entry block
  ret void
}
; ----
define void @f() personality ptr null {
  ret void
a:
  %c = cleanuppad within none []
  %d = cleanuppad within %c [] ; error[exception-handling]@8-17: this cleanuppad follows cleanuppad, but only phis may come before it
  ret void
}
; ----
define void @f() personality ptr null {
  ret void
a:
  %c = cleanuppad within none []
  catchret from %c to label %b ; error[exception-handling]@17-18: this catchret names %c, expected a catchpad
b:
  ret void
}
; ----
define void @f() personality ptr null {
  ret void
a:
  %s = catchswitch within none [label %b] unwind to caller ; error[exception-handling]@33-40: the handler %b starts with ret, expected catchpad
b:
  ret void
}
; ----
define void @f() personality ptr null {
  ret void
a:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %a ; error[exception-handling]@29-36: this cleanupret unwinds to a pad that cannot handle what is thrown
}
; ----
define void @f() personality ptr null {
  ret void
a:
  %c = cleanuppad within none [] ; error[exception-handling]@8-17: this cleanuppad is one of a cycle of pads that unwind to each other
  cleanupret from %c unwind label %b
b:
  %d = cleanuppad within none []
  cleanupret from %d unwind label %a
}
; ----
define void @f(i1 %x) personality ptr null {
  ret void
a:
  %c = cleanuppad within none []
  br i1 %x, label %l, label %r
l:
  cleanupret from %c unwind to caller
r:
  cleanupret from %c unwind label %b ; error[exception-handling]@3-12: this cleanupret unwinds out of %c to another place than an earlier
b:
  %d = cleanuppad within none []
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
  invoke void %p() to label %z unwind label %b ; error[exception-handling]@39-46: this invoke unwinds to a pad that lies within a pad that this
a:
  %c = cleanuppad within none []
  unreachable
b:
  %d = cleanuppad within %c [] ; error[dominance]@26-27: %c is not defined on every path to this use in %b
  unreachable
z:
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
  ret void
a:
  %s = catchswitch within none [label %h] unwind to caller
h:
  %c = catchpad within %s []
  invoke void %p() [ "funclet"(token %c) ] to label %z unwind label %b ; error[exception-handling]@3-8: this invoke unwinds out of %s to another place than an earlier way out
b:
  %d = cleanuppad within none []
  unreachable
z:
  ret void
}
; ----
define void @f(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void %p() to label %z unwind label %a
a:
  %c = cleanuppad within none []
  call void @llvm.objc.release(ptr %p) ; error[exception-handling]@3-6: this call of llvm.objc.release is within a funclet, but lacks the
  unreachable
z:
  ret void
}
declare i32 @__CxxFrameHandler3(...)
; ----
define void @f() personality ptr null {
  cleanupret from undef unwind label %pad ; error[exception-handling]@19-23: this cleanupret names undef, expected a cleanuppad
pad:
  %p = cleanuppad within none []
  unreachable
}
