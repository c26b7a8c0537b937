; What a call may pass, and where its arguments come from.
; A call of another type is indirect to LLVM.
define void @f(ptr %p) {
  call void @g(i32 1) [ "ptrauth"(i32 0, i64 1) ] ; warning[call-mismatch]@13-14: this calls @g as void (i32), but its type is void ()
  %t = call token @g() ; error[call]@8-11: this call passes or returns token, which only a call of an intrinsic can ; warning[call-mismatch]@19-20: this calls @g as token (), but its type is void ()
  ret void
}
declare void @g()
; ----
define void @f(ptr %p) {
  call void (...) %p(ptr swiftself %p, ptr swiftself %p)
  call void (...) %p(ptr nest %p, ptr nest %p) ; error[attribute]@39-42: 'nest' may be on only one parameter
  call void (...) %p(ptr inalloca(i8) %p, i8 0) ; error[attribute]@26-33: 'inalloca' must be on the last parameter
  call void %p(<1073741824 x i64> poison) ; error[call]@16-40: this call passes or returns <1073741824 x i64>, whose alignment is above 4
  ret void
}
; ----
define void @f(ptr %p) {
  %a = alloca i8
  %b = call ptr %p(ptr returned %a)
  %c = getelementptr inbounds i8, ptr %b, i64 1
  %d = getelementptr i8, ptr %b, i64 1
  call void %p(ptr inalloca(i8) %c) ; error[call]@16-34: this 'inalloca' argument comes from a plain alloca
  call void %p(ptr inalloca(i8) %b) ; error[call]@16-34: this 'inalloca' argument comes from a plain alloca
  call void %p(ptr inalloca(i8) %d)
  ret void
dead:
  %x = bitcast ptr %y to ptr
  %y = bitcast ptr %x to ptr
  call void %p(ptr inalloca(i8) %x)
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.wide(i128 18446744073709551617)
  call void @llvm.wide(i128 -1)
  call void @llvm.wide(i128 18446744073709551619) ; error[intrinsic]@24-48: argument 1 of @llvm.wide is 18446744073709551619, expected at least -5 and
  call void @llvm.wraps(i8 -128)
  call void @llvm.wraps(i8 0) ; error[intrinsic]@25-28: argument 1 of @llvm.wraps is 0, expected at least 100 and below -100
  call void @llvm.plain(i8 immarg 0) ; error[attribute]@25-35: argument 1 is 'immarg' on the call, but not on @llvm.plain itself
  ret void
}
declare void @llvm.wide(i128 immarg range(i128 -5, 18446744073709551619)) ; warning[unknown-intrinsic]: @llvm.wide is no intrinsic that LLVM knows, so calls of it cannot be
declare void @llvm.wraps(i8 immarg range(i8 100, -100)) ; warning[unknown-intrinsic]: @llvm.wraps is no intrinsic that LLVM knows, so calls of it cannot be
declare void @llvm.plain(i8) ; warning[unknown-intrinsic]: @llvm.plain is no intrinsic that LLVM knows, so calls of it cannot be
; ----
define void @f(ptr %p) {
  %a = alloca swifterror ptr
  store ptr %a, ptr %a
  call void %a()
  call void %p(ptr %a) ; error[instruction]@16-21: %a is a swifterror value: it can only be loaded from, stored to, or passed
  %b = bitcast ptr %a to ptr ; error[instruction]@16-21: %a is a swifterror value: it can only be loaded from, stored to, or passed
  ret void
}
; ----
define void @f(ptr %p) {
  callbr void @llvm.amdgcn.kill(i1 true) [ "deopt"() ] to label %a [label %b] ; error[operand-bundle]@44-50: a callbr of an intrinsic cannot have bundles
a:
  ret void
b:
  unreachable
}
; ----
; flags: --llvm=21
define void @f(ptr %p) {
  callbr void @llvm.amdgcn.kill(i1 true) to label %a [label %b] ; error[llvm-version]@3-8: callbr of an intrinsic needs LLVM 22
a:
  ret void
b:
  unreachable
}
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  call ptx_kernel void %p()
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call ptx_kernel void %p() ; error[calling-convention]@8-17: this call has the convention ptx_kernel, which is for entry points that
  call void %p() jumptable ; error[attribute]@18-26: 'jumptable' needs a function that is unnamed_addr
  ret void
}
; ----
; flags: --llvm=20
define void @f(ptr %p) {
  call amdgpu_cs void %p()
  ret void
}
; ----
; flags: --llvm=21
define void @f(ptr %p) {
  call amdgpu_cs void %p() ; error[calling-convention]@8-16: this call has the convention amdgpu_cs, which is for entry points that
  ret void
}
; ----
; flags: --llvm=16
define void @f(ptr %p) {
  call void %p() [ "convergencectrl"() ]
  ret void
}
; ----
define tailcc void @f(ptr inreg %p) {
  musttail call tailcc void %p() ; error[call]@3-10: this musttail call or its caller has a parameter with 'inreg', which
  ret void
}
define tailcc void @g(ptr %p, ...) {
  musttail call tailcc void (ptr, ...) %p(ptr %p, ...) ; error[call]@3-10: this musttail call is variadic, which its convention does not allow
  ret void
}
define void @h(ptr inreg %p) {
  musttail call void @llvm.trap() ; error[call]: argument 1 of this musttail call differs in 'inreg' from that parameter of
  ret void
}
define void @i(ptr byval(i8) align 4 %p) {
  musttail call void %p(ptr byval(i8) %p) ; error[call]@25-40: argument 1 of this musttail call differs in 'align' from that parameter of
  ret void
}
define void @j(ptr %p) {
  musttail call void %p(i8 0) ; error[call]@3-10: this musttail call has other parameter types than its caller
  ret void
}
define void @k() {
  musttail call void asm "", ""() ; error[call]@3-10: this musttail call calls inline asm, expected a function
  ret void
}
; ----
; A thunk may be called with any type.
define void @f() {
  call void @thunk(i32 1)
  ret void
}
declare void @thunk(ptr, ...) "thunk"
; ----
; flags: --llvm=22
define ptr @cast(ptr %p) {
  %r = musttail call ptr %p(ptr %p)
  %s = bitcast ptr %r to ptr
  ret ptr %s
}
define ptr @other(ptr %p) {
  %r = musttail call ptr %p(ptr %p)
  ret ptr %p ; error[call]@7-12: this ret follows a musttail call, but does not return its result
}
define void @variadic(ptr %p) {
  musttail call void (ptr, ...) %p(ptr %p) ; error[call]@3-10: this musttail call and its caller must both be variadic, or neither
  ret void
}
define i8 @result(ptr %p) {
  musttail call void %p(ptr %p) ; error[call]@3-10: this musttail call has another result type than its caller
  ret i8 poison
}
; ----
; An intrinsic may stand in the one bundle that calls it.
define void @f(ptr %p) {
  %r = call ptr %p() [ "a"(ptr @llvm.trap), "b"(), "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue), "c"(), "d"() ] ; error[intrinsic]@28-41: this takes the address of the intrinsic @llvm.trap, which can only be
  call void %p(ptr @llvm.trap) [ "a"(i8 0) ] ; error[intrinsic]@16-29: this takes the address of the intrinsic @llvm.trap, which can only be
  ret void
}
declare void @llvm.trap()
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
; ----
; flags: --llvm=18
define void @f(ptr %p) {
  call void %p(<4096 x i32> poison, <8192 x i32> poison) ; error[llvm-version]@37-55: passing or returning a type that is aligned above 16384 needs LLVM 19
  ret void
}
