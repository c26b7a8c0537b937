; A long node is judged once, and each of its users gets the same answer.
define void @f(ptr %p) {
  load i8, ptr %p, !noalias !0, !annotation !3
  load i8, ptr %p, !alias.scope !0, !annotation !3
  ret void
}
!0 = !{!1, !1, !1, !1, !1, !1, !1, !1, !1, !1, !1, !1, !1, !1, !1, !1, !2}
!1 = !{!"scope", !{!"domain"}}
!2 = !{!"no domain"} ; error[metadata]: used as an alias scope
!3 = !{!4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4}
!4 = !{!"a"}
; ----
!n = !{!0, !1, !2}
!0 = !DISubroutineType(types: !3)
!1 = !DICompositeType(tag: DW_TAG_union_type, elements: !3) ; error[debug-info]@47-55: lists null
!2 = !DICompositeType(tag: DW_TAG_class_type, elements: !3) ; error[debug-info]@47-55: lists null
!3 = !{!4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, !4, null}
!4 = !DIBasicType()
; ----
!n = !{! {}} ; error[metadata]: written in place
