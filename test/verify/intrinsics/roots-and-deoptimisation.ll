; Roots, statepoints that unwind, deoptimisation and patch points.
define void @f() {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr null) ; error[intrinsic]: names no collector
  ret void
}
; ----
define void @f() gc "shadow-stack" {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr null)
  ret void
}
; ----
define void @f(ptr %p) gc "shadow-stack" {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %p, ptr null) ; error[intrinsic]: alloca
  ret void
}
; ----
define void @f(ptr %p) gc "shadow-stack" {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr null)
  ret void
}
; ----
define void @f() gc "shadow-stack" {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr %a) ; error[intrinsic]: must be a constant
  ret void
}
; ----
define void @f() gc "shadow-stack" {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr @f)
  ret void
}
; ----
define void @f() gc "shadow-stack" {
  %a = alloca i32
  call void @llvm.gcroot(ptr %a, ptr null) ; error[intrinsic]: cannot be null
  ret void
}
; ----
define void @f() gc "shadow-stack" {
  %a = alloca i32
  call void @llvm.gcroot(ptr %a, ptr @f)
  ret void
}
; ----
define void @f() gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i32) null, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]: with the type of the function
  ret void
}
; ----
define void @f() gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0)
  ret void
}
; ----
define void @f() gc "coreclr" personality ptr null {
  %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null) ] to label %next unwind label %pad
next:
  %u = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null) ] to label %done unwind label %pad
pad:
  %l = landingpad token cleanup
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate(token %l, i32 0, i32 0) ; error[intrinsic]: more than one invoke shares
  ret void
other:
  %m = landingpad token cleanup
  ret void
done:
  ret void
}
; ----
define void @f() gc "coreclr" personality ptr null {
  %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null) ] to label %next unwind label %pad
next:
  %u = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null) ] to label %done unwind label %other
pad:
  %l = landingpad token cleanup
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate(token %l, i32 0, i32 0)
  ret void
other:
  %m = landingpad token cleanup
  ret void
done:
  ret void
}
; ----
define void @f() {
  call void (i1, ...) @llvm.experimental.guard(i1 true) ; error[intrinsic]: lacks the bundle "deopt"
  ret void
}
; ----
define void @f() {
  call void (i1, ...) @llvm.experimental.guard(i1 true) [ "deopt"() ]
  ret void
}
; ----
define i32 @f() {
  %r = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ] ; error[intrinsic]: followed by a ret of its result
  ret i32 0
}
; ----
define i32 @f() {
  %r = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  ret i32 %r
}
; ----
define void @f() {
  %r = call anyregcc { i64, i64 } (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.sl_i64i64s(i64 0, i32 16, ptr null, i32 0) ; error[intrinsic]: cannot give an aggregate
  ret void
}
declare anyregcc { i64, i64 } @llvm.experimental.patchpoint.sl_i64i64s(i64, i32, ptr, i32, ...)
; ----
define void @f() {
  %r = call anyregcc i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(i64 0, i32 16, ptr null, i32 0)
  ret void
}
declare anyregcc i64 @llvm.experimental.patchpoint.i64(i64, i32, ptr, i32, ...)
