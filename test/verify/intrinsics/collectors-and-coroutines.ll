; Statepoints, coroutines, and two rules of vectors.
define void @f() gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) memory(read) [ "deopt"() ] ; error[intrinsic]@50-81: this call of llvm.experimental.gc.statepoint must be free to read and write all memory
  ret void
}
; ----
define void @f() gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void (ptr, ...)) null, i32 1, i32 0, ptr sret(i8) null, i32 0, i32 0) ; error[intrinsic]@150-166: argument 6 of llvm.experimental.gc.statepoint cannot be 'sret', since the wrapped function is variadic
  ret void
}
; ----
define void @f() gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr null) ]
  %r = call ptr @llvm.experimental.gc.relocate(token %t, i32 0, i32 0) ; error[intrinsic]@58-62: argument 2 of llvm.experimental.gc.relocate must pick a pointer in address space 1, which the collector manages
  ret void
}
; ----
define void @f() gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate(token %t, i32 0, i32 0)
  ret void
}
; ----
define void @f() gc "coreclr" {
  %a = call i8 @llvm.experimental.gc.result(token poison)
  %b = call i8 @llvm.experimental.gc.result(token none) ; error[intrinsic]@45-54: argument 1 of llvm.experimental.gc.result must be the token of a statepoint
  ret void
}
; ----
; flags: --llvm=22
define void @f() {
  %r = call ptr addrspace(2) @llvm.experimental.gc.get.pointer.base(ptr null) ; error[intrinsic]@69-76: argument 1 of llvm.experimental.gc.get.pointer.base must have the type of the result
  ret void
}
; ----
@parts = constant [1 x ptr] [ptr @f]
@numbers = constant [2 x i16] [i16 1, i16 2]
@gaps = constant [2 x i16] [i16 1, i16 undef]
@later = externally_initialized constant [1 x ptr] [ptr @f]
define void @f() {
  %parts = call token @llvm.coro.id(i32 0, ptr null, ptr @f, ptr @parts)
  %numbers = call token @llvm.coro.id(i32 0, ptr null, ptr @f, ptr @numbers) ; error[intrinsic]@64-75: argument 4 of llvm.coro.id must be null or a constant global that holds a struct or array
  %gaps = call token @llvm.coro.id(i32 0, ptr null, ptr @f, ptr @gaps)
  %later = call token @llvm.coro.id(i32 0, ptr null, ptr @f, ptr @later) ; error[intrinsic]@62-71: argument 4 of llvm.coro.id must be null or a constant global that holds a struct or array
  ret void
}
; ----
; flags: --llvm=23
@parts = constant [1 x ptr] [ptr @f]
define void @f(i32 %n, ptr %p) {
  %a = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @parts) ; error[intrinsic]@50-57: argument 3 of llvm.coro.id cannot be null once the last argument is set
  %b = call token @llvm.coro.id(i32 %n, ptr %p, ptr %p, ptr null) ; error[intrinsic]@33-38: argument 1 of llvm.coro.id must be a literal alignment ; error[intrinsic]@41-46: argument 2 of llvm.coro.id must be null or an alloca ; error[intrinsic]: argument 3 of llvm.coro.id must be null or a function
  %c = call ptr @llvm.coro.begin(token %b, ptr null)
  %d = call ptr @llvm.coro.begin.custom.abi(token none, ptr null, i32 0) ; error[intrinsic]@45-54: argument 1 of llvm.coro.begin.custom.abi must be the token of llvm.coro.id
  ret void
}
; ----
define void @f() {
  %a = call <2 x float> @llvm.vector.partial.reduce.fadd(<2 x float> undef, <3 x float> undef) ; error[intrinsic]@77-93: argument 2 of llvm.vector.partial.reduce.fadd must have a whole multiple of the lanes of the first
  ret void
}
; ----
define void @f() {
  %r = call <2 x i8> @llvm.vp.lrint(<4 x float> undef, <2 x i1> undef, i32 0)
  ret void
}
