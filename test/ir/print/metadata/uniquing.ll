; Equal nodes merge, also through forward references; one that names itself is distinct.
!n = !{!0, !1, !4, !5, !6}
!0 = !{!2}
!1 = !{!3}
!2 = !{!"a", i8 1, null}
!3 = !{!"a", i8 1, null}
!4 = !{!4}
!5 = distinct !{!2}
!6 = distinct !{!2}
!7 = !{!"unused"}
