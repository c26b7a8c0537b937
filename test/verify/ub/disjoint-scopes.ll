; ub-alias-metadata in a domain whose scopes are disjoint.
; flags: -Wall --llvm=24
define void @f(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !{!1}
  %x = load i32, ptr %p, !alias.scope !{!2} ; warning[ub-alias-metadata]@18-23: this load reads %p, but alias scopes say that it cannot alias another access to the same bytes
  store i32 1, ptr %q, !alias.scope !{!1}
  %y = load i32, ptr %q, !alias.scope !{!1, !2}
  ret void
}
!0 = distinct !{!0, i1 true}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
