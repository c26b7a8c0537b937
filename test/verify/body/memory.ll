; Memory and atomic instructions.
define void @f() {
  %x = load i8, i64 0 ; error[type-mismatch]@17-21: the address of load has type i64, expected a pointer
  ret void
}
; ----
define void @f(ptr %p) {
  store token none, ptr %p, align 1 ; error[invalid-type]@3-7: this store is of type token, which has no size
  ret void
}
; ----
define void @f() {
  %x = alloca i8, float 1.0 ; error[type-mismatch]@19-27: the count of alloca has type float, expected an integer
  ret void
}
; ----
define void @f() {
  %x = alloca swifterror i8 ; error[instruction]@15-24: a swifterror alloca must hold exactly one pointer
  ret void
}
; ----
define void @f() {
  %x = alloca swifterror ptr
  %y = getelementptr i8, ptr %x ; error[instruction]@26-31: %x is a swifterror value: it can only be loaded from, stored to, or
  ret void
}
; ----
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %x = alloca i8 ; error[instruction]@8-13: this alloca is not in address space 5, as AMD GPUs need
  ret void
}
; ----
define void @f(ptr %p) {
  %x = getelementptr { <vscale x 1 x i8> }, ptr %p, i64 1 ; error[invalid-type]@8-20: getelementptr cannot step over { <vscale x 1 x i8> }, a struct with a
  ret void
}
; ----
define void @f(ptr %p) {
  store atomic i8 0, ptr %p acquire, align 1 ; error[atomic]@29-35: store cannot have the ordering 'acquire'
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load atomic i24, ptr %p monotonic, align 4 ; error[atomic]@8-11: this atomic operation is on i24, expected a size of 8, 16, 32 or
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load atomic { i8 }, ptr %p monotonic, align 1 ; error[atomic]@8-11: this atomic operation is on { i8 }, expected an integer,
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load atomic <2 x i8>, ptr %p monotonic, align 2
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load atomic <vscale x 2 x i8>, ptr %p monotonic, align 2
  ret void
}
; ----
define void @f() {
  fence monotonic ; error[atomic]@9-17: fence cannot have the ordering 'monotonic'
  ret void
}
; ----
define void @f(ptr %p) {
  %x = cmpxchg ptr %p, i8 0, i8 1 seq_cst release ; error[atomic]@43-49: cmpxchg cannot have the failure ordering 'release'
  ret void
}
; ----
define void @f(ptr %p) {
  %x = cmpxchg ptr %p, i8 0, i16 1 seq_cst seq_cst ; error[type-mismatch]: the new value of cmpxchg has type i16, expected i8
  ret void
}
; ----
define void @f(ptr %p) {
  %x = cmpxchg ptr %p, float 0.0, float 1.0 seq_cst seq_cst ; error[atomic]: this atomic operation is on float, expected an integer or a pointer
  ret void
}
; ----
define void @f(ptr %p) {
  %x = atomicrmw add ptr %p, float 1.0 seq_cst ; error[atomic]: this atomic operation is on float, expected an integer
  ret void
}
; ----
define void @f(ptr %p) {
  %x = atomicrmw fadd ptr %p, <2 x float> zeroinitializer seq_cst
  ret void
}
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  %x = atomicrmw xchg ptr %p, <2 x float> zeroinitializer seq_cst ; error[llvm-version]: atomicrmw xchg on a whole vector needs LLVM 24
  ret void
}
; ----
define void @f(ptr %p) {
  %x = atomicrmw add ptr %p, i8 1 unordered ; error[atomic]@35-43: atomicrmw cannot have the ordering 'unordered'
  ret void
}
; ----
define void @f(ptr %p) {
  %x = va_arg i8 0, i8
  ret void
}
; ----
define void @f() {
  %x = freeze token none
  ret void
}
