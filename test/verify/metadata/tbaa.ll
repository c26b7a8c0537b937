; The way from a tag's base type to its access type.
define void @f(ptr %p) {
  load i8, ptr %p, !tbaa !20
  load i8, ptr %p, !tbaa !21
  load i8, ptr %p, !tbaa !22
  load i8, ptr %p, !tbaa !23
  ret void
}
!0 = !{!"root"}
!1 = !{!"t1", !0, i64 0}
!2 = !{!"t2", !1, i64 0}
!3 = !{!"t3", !2, i64 0}
!4 = !{!"t4", !3, i64 0}
!5 = !{!"t5", !4, i64 0}
!6 = !{!"t6", !5, i64 0}
!7 = !{!"t7", !6, i64 0}
!8 = !{!"t8", !7, i64 0}
!9 = !{!"t9", !8, i64 0}
!20 = !{!9, !2, i64 0}
!21 = !{!8, !5, i64 0}
!22 = !{!4, !7, i64 0} ; error[metadata]@1-3: does not hold at that offset
!23 = !{!9, !9, i32 0} ; error[metadata]: offset of another type
; ----
define void @f(ptr %p) {
  load i8, ptr %p, !tbaa !4
  load i8, ptr %p, !tbaa !5
  load i8, ptr %p, !tbaa !7
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"holds itself", !1, i64 0, !2, i64 4}
!3 = !{!"starts with itself", !3, i64 0, !1, i64 4}
!4 = !{!2, !1, i64 4} ; error[metadata]: cycle of types
!5 = !{!3, !1, i64 0} ; error[metadata]: cycle of types
!6 = !{!"late", !1, i64 8, !1, i64 12}
!7 = !{!6, !1, i64 4} ; error[metadata]: before the first member
; ----
define void @f(ptr %p) {
  load i8, ptr %p, !tbaa !11
  load i8, ptr %p, !tbaa !12
  load i8, ptr %p, !tbaa !13
  load i8, ptr %p, !tbaa !14
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"s", !1, i64 0, !1} ; error[metadata]: wrong number of operands
!3 = !{!"s", !1, i64 4, !1, i64 0} ; error[metadata]: do not rise
!4 = !{!"s", !1, i64 0, !1, i32 4} ; error[metadata]: offsets of different types
!5 = !{i8 0, !1, i64 0} ; error[metadata]: does not start with its name
!11 = !{!2, !1, i64 0}
!12 = !{!3, !1, i64 0}
!13 = !{!4, !1, i64 0}
!14 = !{!5, !1, i64 0}
; ----
define void @f(ptr %p) {
  load i8, ptr %p, !tbaa !4
  load i8, ptr %p, !tbaa !5
  load i8, ptr %p, !tbaa !7
  load i8, ptr %p, !tbaa !9
  ret void
}
!0 = !{!"root"}
!1 = !{!0, i64 1, !"char"}
!2 = !{!1, i64 4, !"int"}
!3 = !{!1, i64 8, !"pair", !2, i64 0, i64 4, !2, i64 4, i64 4}
!4 = !{!3, !2, i64 4, i64 4}
!5 = !{!2, !1, i64 0, i64 1} ; error[metadata]: does not land on the start
!6 = !{!1, !"no size", !"s"} ; error[metadata]: lacks its size
!7 = !{!6, !2, i64 0, i64 4}
!8 = !{!1, i64 4, !"s", !2, i64 0, null} ; error[metadata]: an offset and a size
!9 = !{!8, !2, i64 0, i64 4}
