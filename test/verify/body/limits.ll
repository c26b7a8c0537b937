; Operands and results that an instruction cannot have.
define void @f() {
  %a = select i1 true, label %0, label %0 ; error[terminator]@24-31: %0 is the entry block, which cannot be an operand ; error[terminator]@34-41: %0 is the entry block, which cannot be an operand
  ret void
}
; ----
define void @f(ptr %p) {
  %b = atomicrmw fadd ptr %p, <vscale x 2 x half> poison monotonic ; error[atomic]: this atomic operation is on <vscale x 2 x half>, expected a type of fixed
  %c = atomicrmw add ptr %p, float 0.0 monotonic ; error[atomic]: this atomic operation is on float, expected an integer
  %d = atomicrmw add i8 0, i8 0 monotonic ; error[type-mismatch]@22-25: the address of atomicrmw has type i8, expected a pointer
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %a = getelementptr { <4 x i1> }, ptr %p, i32 0, <2 x i32> zeroinitializer, i32 1 ; error[instruction]@78-82: this index goes into <4 x i1>, whose lanes are not whole bytes
  %b = getelementptr { i8, <4 x i1> }, ptr %p, i32 0, <2 x i32> splat (i32 1), i32 1 ; error[instruction]@80-84: this index goes into <4 x i1>, whose lanes are not whole bytes
  ret void
}
; ----
; flags: --llvm=16
define void @f(ptr %p) {
  %r = callbr i8 asm "", "=r,!i"() to label %a [label %b]
a:
  store i8 %r, ptr %p
  ret void
b:
  store i8 %r, ptr %p ; error[llvm-version]@9-10: the result of callbr past an indirect target needs LLVM 17
  ret void
}
; ----
; flags: --llvm=17
define void @f(ptr %p) {
  %r = callbr i8 asm "", "=r,!i"() to label %a [label %b]
a:
  store i8 %r, ptr %p
  ret void
b:
  store i8 %r, ptr %p
  ret void
}
; ----
; A broken operand hides neither the dominance of another nor the blocks of a phi.
define void @f(ptr %p) {
  %a = add i32 %unknown, %later ; error[undefined-name]: this function has no value %unknown ; error[dominance]@26-31: %later is used before it is defined
  %later = add i32 1, 1
  br label %b
b:
  %q = phi i32 [ %unknown, %0 ], [ 1, %b ] ; error[phi]@39-40: this phi has an entry for %b, which does not jump to %b
  ret void
}
