; A value of type label is no block.
define void @f() {
  br label %next
next:
  %1 = select i1 true, label %next, label %next
  br label %1 ; error[type-mismatch]: is a value of type label, but is used as a block
last:
  ret void
}
; ----
; flags: --llvm=20
define void @f(label %x) {
  br label %x ; error[type-mismatch]: is used as a block
next:
  ret void
}
; ----
; flags: --llvm=20
define void @f(label %x) {
  br label %next
next:
  %p = phi i8 [ 0, %x ] ; error[type-mismatch]: is used as a block
  ret void
}
; ----
; flags: --llvm=20
define void @f(label %x) {
  call void @f(label %x)
  ret void
}
