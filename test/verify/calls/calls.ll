; Arguments, tail calls, bundles and inline asm.
define void @f(ptr %p) {
  call void (i8, i8) %p(i8 0) ; error[call]: this call has 1 argument, but its type void (i8, i8) asks for 2
  ret void
}
; ----
define void @f(ptr %p) {
  call void (i8) %p(i8 0, i8 0) ; error[call]@27-30: this call has 2 arguments, but its type void (i8) asks for 1
  ret void
}
; ----
define void @f(ptr %p) {
  call void (i8, ...) %p(i8 0, ptr sret(i8) %p) ; error[attribute]@36-39: 'sret' cannot apply to a variadic argument
  ret void
}
; ----
define void @f(ptr %p) {
  %t = call token %p() ; error[call]@8-11: this call passes or returns token, which only a call of an intrinsic
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(metadata !{}) ; error[call]@16-27: this call passes or returns metadata, which only a call of an
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p() speculatable ; error[attribute]@18-29: this call is 'speculatable', but the function that it calls is not
  ret void
}
; ----
define void @f(ptr %p) {
  call amdgpu_kernel void %p() ; error[calling-convention]@8-20: this call has the convention amdgpu_kernel, which is for entry points
  ret void
}
; ----
define void @f(ptr %p) {
  %a = alloca i8
  call void %p(ptr inalloca(i8) %a) ; error[call]@16-34: this 'inalloca' argument comes from a plain alloca
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(ptr swifterror %p) ; error[call]@16-32: this 'swifterror' argument is %p, expected a swifterror alloca or
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(ptr preallocated(i8) %p) ; error[call]@16-38: a 'preallocated' argument needs either a "preallocated" bundle or a
  ret void
}
; ----
define void @f() {
  call i32 @printf(ptr null) ; warning[call-mismatch]@12-18: this calls @printf as i32 (ptr), but its type is i32 (ptr, ...)
  ret void
}
declare i32 @printf(ptr, ...)
; ----
define void @f() {
  call void (i32, ...) @old(i32 1)
  ret void
}
declare void @old(...)
; ----
define void @f(ptr %p) {
  musttail call void %p(ptr %p) ; error[call]@3-10: this musttail call is followed by fence, expected ret
  fence acquire
  ret void
}
; ----
define void @f(ptr %p) {
  musttail call void %p() ; error[call]@3-10: this musttail call has another number of parameters than its caller
  ret void
}
; ----
define void @f(ptr %p) {
  musttail call fastcc void %p(ptr %p) ; error[call]@3-10: this musttail call has another calling convention than its caller
  ret void
}
; ----
define void @f(ptr %p) {
  musttail call void %p(ptr inreg %p) ; error[call]@25-36: argument 1 of this musttail call differs in 'inreg' from that
  ret void
}
; ----
define tailcc void @f(ptr %p) {
  musttail call tailcc void %p(i8 0, i8 1)
  ret void
}
; ----
define tailcc void @f(ptr inreg %p) {
  musttail call tailcc void %p() ; error[call]@3-10: this musttail call or its caller has a parameter with 'inreg', which
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p() [ "deopt"(), "deopt"() ] ; error[operand-bundle]@31-37: this call has the bundle "deopt" twice
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p() [ "funclet"(token none) ] ; error[operand-bundle]@30-39: the bundle "funclet" has the wrong operands, expected one catchpad or
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p() [ "ptrauth"(i32 0, i32 0) ] ; error[operand-bundle]@37-41: the bundle "ptrauth" has the wrong operands, expected an i32 literal
  ret void
}
; ----
define void @f() {
  call void @f() [ "ptrauth"(i32 0, i64 0) ] ; error[operand-bundle]@20-28: the bundle "ptrauth" is on a direct call, but is only for indirect
  ret void
}
; ----
define void @f(ptr %p) {
  %x = call ptr %p() [ "clang.arc.attachedcall"(ptr @f) ] ; error[operand-bundle]@49-54: the bundle "clang.arc.attachedcall" has the wrong operands, expected
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p) ] ; error[operand-bundle]@37-43: the bundle "align" has the wrong operands, expected a pointer, an
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p), "cold"(), "align"(ptr %p, i64 8, i64 1) ]
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"() ] ; error[operand-bundle]@37-45: the assumption "nonnull" has 0 operands, expected 1
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nothing"() ] ; error[operand-bundle]@37-45: llvm.assume does not know the tag "nothing"
  ret void
}
; ----
define void @f(ptr %p, i1 %c) {
  call void @llvm.assume(i1 %c) [ "nonnull"(ptr %p) ] ; error[operand-bundle]@26-30: an llvm.assume with bundles must have the condition 'true'
  ret void
}
; ----
; flags: --llvm=22
define void @f(ptr %p, i64 %n) {
  call void @llvm.assume(i1 true) [ "dereferenceable_or_null"(ptr %p, i64 %n) ] ; error[operand-bundle]@71-76: the number in the assumption "dereferenceable_or_null" must be a
  ret void
}
; ----
define void @f() {
  call void asm "", "r,=r"(i8 0) ; error[inline-asm]@13-18: in the constraints of this asm, an output follows an input, label or
  ret void
}
; ----
define void @f() {
  call void asm "", "~{memory},r"(i8 0) ; error[inline-asm]@13-18: in the constraints of this asm, an input or label follows a clobber
  ret void
}
; ----
define void @f() {
  call void asm "", "{eax"(i8 0) ; error[inline-asm]@13-18: constraint 1 of this asm, "{eax", is malformed
  ret void
}
; ----
define void @f() {
  call void asm "", "0"(i8 0) ; error[inline-asm]@13-18: constraint 1 of this asm, "0", is malformed
  ret void
}
; ----
define void @f() {
  call void asm "", "r,"(i8 0) ; error[inline-asm]@13-18: constraint 2 of this asm, "", is malformed
  ret void
}
; ----
define void @f() {
  %x = call { i8, i8 } asm "", "=r,=&r,0,~{cc}"(i8 0)
  ret void
}
; ----
define void @f(ptr %p) {
  call void asm "", "=*m"(ptr %p) ; error[inline-asm]@27-32: the constraint of argument 1 is indirect, so it must be a pointer
  ret void
}
; ----
define void @f(ptr %p) {
  call void asm "", "r"(ptr elementtype(i8) %p) ; error[inline-asm]@25-46: argument 1 has 'elementtype', but its constraint is not indirect
  ret void
}
; ----
define void @f() {
  callbr void asm "", ""() to label %a [label %a] ; error[inline-asm]@15-20: the constraints have 0 labels, but this callbr has 1 indirect target
a:
  ret void
}
; ----
define void @f(ptr %p) {
  callbr void %p() to label %a [] ; error[call]: callbr calls %p, expected inline asm
a:
  ret void
}
; ----
; The convention is that of the call which the patchpoint makes.
define i64 @f() {
  %r = call anyregcc i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(i64 0, i32 16, ptr null, i32 0)
  ret i64 %r
}
declare i64 @llvm.experimental.patchpoint.i64(i64, i32, ptr, i32, ...)
