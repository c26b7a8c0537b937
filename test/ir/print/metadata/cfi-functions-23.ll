; flags: --llvm=23
; Each entry gets its function's GUID, unless the first has one.
!cfi.functions = !{!0, !1, !2, !3}
!0 = !{!"\01main", i8 0}
!1 = distinct !{!"f", i8 1, !4}
!2 = !{!"g", i8 0, i64 7, !4}
!3 = !{!"h", i8 0, i32 7}
!4 = !{i64 0, !"type"}
