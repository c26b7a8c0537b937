; Terminators, phis and dominance.
define void @f() {
entry:
  br label %entry ; error[terminator]@6-17: this jumps to %entry, the entry block, which nothing may jump to
}
; ----
define void @f() {
  ret i8 0 ; error[type-mismatch]@7-10: this returns i8, but @f returns void
}
; ----
define void @f() {
  br i8 1, label %a, label %a ; error[type-mismatch]@6-9: the condition of br has type i8, expected i1
a:
  ret void
}
; ----
define void @f(i8 %x) {
  switch i8 %x, label %a [ i8 1, label %a i8 1, label %a ] ; error[terminator]@43-46: this switch has the case 1 twice
a:
  ret void
}
; ----
define void @f(i8 %x) {
  switch i8 %x, label %a [ i8 %x, label %a ] ; error[terminator]@28-32: the case %x is not an integer literal
a:
  ret void
}
; ----
define void @f(i8 %x) {
  switch i8 %x, label %a [ i16 1, label %a ] ; error[type-mismatch]@28-32: the case of switch has type i16, expected i8
a:
  ret void
}
; ----
define void @f() {
  indirectbr i8 0, [] ; error[type-mismatch]@14-17: the address of indirectbr has type i8, expected a pointer
}
; ----
define void @f() {
  %x = add i8 %x, 1 ; error[dominance]@12-16: %x is used in its own definition
  ret void
}
; ----
define void @f() {
  ret void
dead:
  %x = add i8 %x, 1
  ret void
}
; ----
define void @f() {
  %y = add i8 %x, 1 ; error[dominance]@12-16: %x is used before it is defined
  %x = add i8 1, 1
  ret void
}
; ----
define void @f(i1 %c) {
e:
  br i1 %c, label %a, label %a
a:
  %x = phi i8 [ 0, %e ] ; error[phi]@8-10: this phi lacks an entry for one of the edges from %e
  ret void
}
; ----
define void @f(i1 %c) {
e:
  br i1 %c, label %a, label %a
a:
  %x = phi i8 [ 0, %e ], [ 1, %e ] ; error[phi]@28-28: this phi has two different values for %e
  ret void
}
; ----
define void @f() {
e:
  br label %a
a:
  %x = phi i8 [ 0, %e ], [ 0, %e ] ; error[phi]@28-28: this phi has more entries for %e than the 1 edge from there
  ret void
}
; ----
define void @f() {
e:
  br label %a
a:
  %x = phi i8 [ 0, %a ] ; error[phi]@20-21: this phi has an entry for %a, which does not jump to %a
  ret void
}
; ----
define void @f() {
e:
  br label %a
a:
  fence acquire
  %x = phi i8 [ 0, %e ] ; error[phi]@8-10: this phi follows fence, but phis come first in their block
  ret void
}
; ----
define void @f() {
e:
  br label %a
a:
  %x = phi token [ none, %e ] ; error[phi]@8-10: a phi cannot have type token
  ret void
}
; ----
define void @f() {
e:
  br label %a
a:
  %x = phi fast i8 [ 0, %e ] ; error[instruction]@8-10: this phi has fast-math flags, but gives i8, which is not
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
  %x = invoke i8 %p() to label %a unwind label %b
a:
  ret void
b:
  %e = landingpad i8 cleanup
  %y = add i8 %x, 1 ; error[dominance]@12-16: %x is used where its invoke may not have returned
  ret void
}
; ----
define void @f(ptr %p) personality ptr null {
e:
  %x = invoke i8 %p() to label %a unwind label %b
a:
  %y = phi i8 [ %x, %e ], [ 0, %b ]
  ret void
b:
  %l = landingpad i8 cleanup
  br label %a
}
; ----
define void @f(i8 %x) {
  %a = add i8 %x, 1
  %b = add i8 %x, 2
  ret void
  uselistorder i8 %x, { 2, 0, 1 } ; error[use-list-order]@3-14: this order has 3 indexes, but %x has 2 uses before it
}
; ----
; An invoke's result reaches a loop that only its normal edge enters, but not a block with another way in.
define void @f(ptr %p, i1 %c) personality ptr @f {
  %x = invoke i8 %p() to label %loop unwind label %pad
loop:
  store i8 %x, ptr %p
  %y = invoke i8 %p() to label %join unwind label %pad
pad:
  %lp = landingpad i8 cleanup
  ret void
join:
  store i8 %y, ptr %p
  br i1 %c, label %loop, label %join
}
define void @g(ptr %p) personality ptr @f {
  %x = invoke i8 %p() to label %join unwind label %pad
pad:
  %lp = landingpad i8 cleanup
  br label %join
join:
  store i8 %x, ptr %p ; error[dominance]@9-13: %x is used where its invoke may not have returned
  ret void
}
