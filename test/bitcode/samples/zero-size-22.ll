; ModuleID = '<stdin>'
source_filename = "<stdin>"

!n = !{!0, !1, !2, !3}

!0 = !DIBasicType(name: "a")
!1 = !DIBasicType(name: "a")
!2 = !DIDerivedType(tag: DW_TAG_member, baseType: null, size: 8)
!3 = !DIDerivedType(tag: DW_TAG_member, baseType: null, size: 8)
