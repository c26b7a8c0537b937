; Lists of ranges.
define void @f(ptr %p) {
  load i128, ptr %p, !range !0
  load i8, ptr %p, !range !1
  load i8, ptr %p, !range !2
  load i128, ptr %p, !range !3
  ret void
}
!0 = !{i128 0, i128 18446744073709551620, i128 18446744073709551617, i128 18446744073709551630} ; error[metadata]: overlaps or touches
!1 = !{i8 4, i8 6, i8 0, i8 2} ; error[metadata]: does not start after
!2 = !{i8 1} ; error[metadata]: pairs of bounds
!3 = !{i128 0, i128 18446744073709551616}
; ----
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{!{ptr null, null, i64 1}}} ; error[module-flag]: two functions and a count
; ----
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{!{ptr @f, null, i64 1}}}
declare void @f()
