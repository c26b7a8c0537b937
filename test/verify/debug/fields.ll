; Fields whose values are wrong alone or together.
!n = !{!0}
!0 = !DIBasicTyp(size: 8) ; error[metadata]: no kind of metadata node
; ----
!n = !{!0}
!0 = !DIBasicType(flags: DIFlagZero) ; error[metadata]: does not read DIFlagZero
; ----
!n = !{!0}
!0 = !DIBasicType(name: 1) ; error[metadata]: expected a string
; ----
!n = !{!0}
!0 = !DIBasicType(align: "8") ; error[metadata]: expected a number
; ----
!n = !{!0}
!0 = !DIFile(filename: "a", directory: "", checksumkind: CSK_MD5) ; error[metadata]: go together
; ----
!n = !{!0}
!0 = distinct !DICompileUnit(file: !{}) ; error[metadata]: exactly one of
; ----
!n = !{!0}
!0 = distinct !DICompileUnit(language: 1, sourceLanguageVersion: 1, file: !{}) ; error[metadata]: without 'sourceLanguageName:'
; ----
!n = !{!0}
!0 = !DIEnumerator(name: "e", value: -1, isUnsigned: true) ; error[metadata]: negative value
; ----
!n = !{!0}
!0 = !DIAssignID() ; error[metadata]: must be distinct
; ----
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !DIBasicType(encoding: DW_ATE_float)) ; error[debug-info]@43-51: is a set
; ----
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !DICompositeType(tag: DW_TAG_enumeration_type))
