declare void @f(ptr alignstack(4294967296)) ; error[attribute]@32-41: expected a number that fits in 32 bits
; ----
attributes #0 = { nounwind align=4294967296 } ; error[syntax]@34-43: expected a number from 0 to 4294967295
; ----
target datalayout = "e-S0" ; error[data-layout]@21-26: the data layout has 'S0'
; ----
; flags: --llvm=19
target datalayout = "e-S0"
; ----
target datalayout = "e"
target datalayout = "x" ; error[data-layout]@21-23: the data layout has 'x'
; ----
target datalayout = "p1(a):32:32-p2(a):32:32" ; error[data-layout]: a name that no other address space has
; ----
target datalayout = "p1(a):32:32-p1(b):32:32-p2(a):32:32" ; error[data-layout]: a name that no other address space has
; ----
define void @f(ptr %p) {
  %a = alloca <1073741824 x i64> ; error[instruction]@15-15: is aligned to 8589934592 bytes
  %b = load <1073741824 x i64>, ptr %p ; error[instruction]: is aligned to 8589934592 bytes
  %c = alloca <1073741824 x i64>, align 8
  ret void
}
; ----
@g = global ptr getelementptr ([2 x <vscale x 1 x i8>], ptr @g, i64 1) ; error[llvm-version]@32-32: over a scalable type was last read by LLVM 21
; ----
%t = type { target("a", %t) } ; error[llvm-version]@1-2: a struct that contains itself
; ----
%t = type { void (%t)* } ; error[invalid-type]@19-20: %t cannot be the type of a parameter
; ----
%t = type { i8 }* ; error[syntax]@11-11: starts with '{' must end with its bracket
; ----
%pair = type { i8, i8 }
%same = type %pair
%maker = type %pair ({ i8 })
@g = external global %same ; error[undefined-name]: the type %same is not defined
; ----
@g = external global target("a", 1, target("b", i8, 2)) ; error[invalid-type]@37-42: found a type after an integer
; ----
define void @f(ptr %p) {
  call void (...) %p(label %next) ; error[invalid-type]@22-26: label cannot be the type of an argument
  %v = va_arg ptr %p, metadata ; error[invalid-type]@23-30: va_arg cannot give a value of type metadata
  br label %next
next:
  ret void
}
; ----
define void @f(i1 %c) {
  %r = select i1 %c, target("dx.Texture") poison, target("dx.Texture") poison
  ret void
}
; ----
define void @f(i8 %x) {
  %a = add i8 %x, %x
  %b = add i8 %x, 1
  ret void
  uselistorder i8 %x, { 0, 0, 2 } ; error[use-list-order]@28-28: found the index 0, expected each of 0 to 2 exactly once
  uselistorder i8 %x, { 0, 3, 0 } ; error[use-list-order]@28-28: found the index 3
}
; ----
!n = !{! {}} ; error[metadata]: named metadata cannot hold a node written in place
; ----
; A struct has a size from its definition on.
%outer = type { %inner }
%inner = type { %late }
define void @early(ptr %p) {
  %a = load %outer, ptr %p ; error[invalid-type]@13-18: %outer has no size
  ret void
}
%late = type { i8 }
define void @late(ptr %p) {
  %a = load %outer, ptr %p
  ret void
}
; ----
; Recovery does not read on within a comment.
define void @f(i32 %x) {
  %a = add i32 %x 1 /* ; error[syntax]@19-19: found '1', expected ','
  %b = add i32 %x 2
  */
  %c = add i32 %x 3 ; error[syntax]@19-19: found '3', expected ','
  ret void
}
