!llvm.ident = !{!0}
!0 = !DINamespace(scope: null, name: "x") ; error[metadata]: takes nodes of one string
; ----
define void @f(ptr %p) {
  load i8, ptr %p, !tbaa !0
  ret void
}
!0 = !{!1, !1, i64 0} ; error[metadata]: has an access type that is no scalar type
!1 = !{!"a", !2}
!2 = !DIBasicType()
