; The bundles of llvm.assume.
; flags: --llvm=22
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "dead_on_return"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "no-jump-tables"() ]
  call void @llvm.assume(i1 true) [ "denormal-fp-math"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "noreturn"() ]
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i128 8) ]
  ; LLVM 22 looks no further than "ignore".
  call void @llvm.assume(i1 true) [ "ignore"(), "unknown"() ]
  ret void
}
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "dead_on_return"(ptr %p, i64 8) ] ; error[operand-bundle]@37-52: the assumption "dead_on_return" has 2 operands, expected 1
  call void @llvm.assume(i1 true) [ "ignore"(ptr %p, i64 1, i64 2) ] ; error[operand-bundle]@37-44: the assumption "ignore" has 3 operands, expected at most 2
  call void @llvm.assume(i1 true) [ "frame-pointer"() ] ; error[operand-bundle]@37-51: llvm.assume does not know the tag "frame-pointer"; it takes those such as
  call void @llvm.assume(i1 true) [ "align"(ptr %p) ] ; error[operand-bundle]@37-43: the bundle "align" has the wrong operands, expected a pointer, an
  call void @llvm.assume(i1 true) [ "align"(ptr %p, ptr %p) ] ; error[operand-bundle]@53-58: the bundle "align" has the wrong operands, expected a pointer, an
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8, i64 0, i64 0) ] ; error[operand-bundle]@67-71: the bundle "align" has the wrong operands, expected a pointer, an
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "ignore"(ptr %p, i64 1, i64 2), "noundef"(ptr %p), "cold"() ]
  call void @llvm.assume(i1 true) [ "no-jump-tables"() ] ; error[operand-bundle]@37-52: llvm.assume does not know the tag "no-jump-tables"; it takes those such as
  call void @llvm.assume(i1 true) [ "ignore"(), "unknown"() ] ; error[operand-bundle]@49-57: llvm.assume does not know the tag "unknown"; it takes those such as
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i128 8) ] ; error[operand-bundle]@53-58: the bundle "align" has the wrong operands, expected a pointer, an
  ret void
}
; ----
; flags: --llvm=21
define void @f(ptr %p, i64 %n, i1 %c) {
  call void @llvm.assume(i1 %c) [ "dereferenceable"(ptr %p, i64 %n) ]
  ret void
}
; ----
; flags: --llvm=20
define void @f(ptr %p, i64 %n) {
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %p, i64 %n) ] ; error[llvm-version]@63-68: an assumption "dereferenceable" of a variable size needs LLVM 21
  ret void
}
