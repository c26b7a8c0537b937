define i32 @k(ptr byval(i32) %p, i32 %n) {
  ret i32 %n
}
!nvvm.annotations = !{!0, !1, !2, !0}
!0 = !{ptr @k, !"kernel", i32 1, !"maxntidy", i32 8, !"maxntidx", i32 4, !"maxnreg", i32 32}
!1 = !{ptr @k, !"align", i32 8, !"align", i32 131088, !"grid_constant", !3}
!2 = !{ptr @k, !"reqntidz", i32 2, !"mine", i32 5}
!3 = !{i32 1}
