; Intrinsics that depend on the frame or the control flow of their caller.
define void @f() {
  %r = call i32 @llvm.get.dynamic.area.offset() ; error[intrinsic]: as wide as a stack pointer
  ret void
}
; ----
define void @f() {
  %r = call i64 @llvm.get.dynamic.area.offset()
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  ret void
indirect:
  %v = call i32 @llvm.callbr.landingpad(i32 0) ; error[intrinsic]: must be the result of a callbr
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  ret void
indirect:
  %v = call i32 @llvm.callbr.landingpad(i32 %r)
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %b [label %a]
a:
  ret void
b:
  %v = call i32 @llvm.callbr.landingpad(i32 %r) ; error[intrinsic]: as an indirect target
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %a [label %b]
a:
  ret void
b:
  %v = call i32 @llvm.callbr.landingpad(i32 %r)
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  br label %indirect
indirect:
  %v = call i32 @llvm.callbr.landingpad(i32 %r) ; error[intrinsic]: only its callbr jumps to
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  ret void
indirect:
  %v = call i32 @llvm.callbr.landingpad(i32 %r)
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  ret void
indirect:
  %first = add i32 0, 0
    %v = call i32 @llvm.callbr.landingpad(i32 %r) ; error[intrinsic]: must be first in a block
  ret void
}
; ----
define void @f() {
  %r = callbr i32 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  ret void
indirect:
  %v = call i32 @llvm.callbr.landingpad(i32 %r)
  ret void
}
; ----
define void @f() personality ptr null {
  invoke void @f() to label %done unwind label %switch
switch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %s []
  %c = call i32 @llvm.eh.exceptioncode(token none) ; error[intrinsic]: must be a catchpad
  catchret from %pad to label %done
done:
  ret void
}
; ----
define void @f() personality ptr null {
  invoke void @f() to label %done unwind label %switch
switch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %s []
  %c = call i32 @llvm.eh.exceptioncode(token %pad)
  catchret from %pad to label %done
done:
  ret void
}
; ----
define void @f() personality ptr null {
  invoke void @f() to label %done unwind label %switch
switch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %s []
  %p = call ptr @llvm.eh.exceptionpointer(token none) ; error[intrinsic]: must be a catchpad
  catchret from %pad to label %done
done:
  ret void
}
; ----
define void @f() personality ptr null {
  invoke void @f() to label %done unwind label %switch
switch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %s []
  %p = call ptr @llvm.eh.exceptionpointer(token %pad)
  catchret from %pad to label %done
done:
  ret void
}
