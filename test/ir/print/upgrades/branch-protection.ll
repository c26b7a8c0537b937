target triple = "thumbv8m.main"
define void @plain() {
  ret void
}
define void @own() "branch-target-enforcement"="false" "guarded-control-stack"="true" "sign-return-address"="none" {
  ret void
}
!llvm.module.flags = !{!0, !1, !2, !3}
!0 = !{i32 8, !"branch-target-enforcement", i32 1}
!1 = !{i32 8, !"sign-return-address", i32 1}
!2 = !{i32 8, !"sign-return-address-with-bkey", i32 1}
!3 = !{i32 8, !"branch-protection-pauth-lr", i32 3}
