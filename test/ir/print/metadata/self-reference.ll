; A node that refers to itself absorbs an equal node above it, but not one below.
!n = !{!0, !1, !2}
!0 = !{!1, !"a"}
!1 = !{!1, !"a"}
!2 = !{!1, !"a"}
; Merges pass through users, round a cycle too.
!chain = !{!10, !11, !12, !13}
!10 = !{!12, !16}
!11 = !{!13, !16}
!12 = !{!14, !16}
!13 = !{!15, !16}
!14 = !{i8 1}
!15 = !{i8 1}
!16 = !{!10, !11, null}
