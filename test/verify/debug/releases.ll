; Rules of debug info that hold in some releases only.
; flags: --llvm=23
!n = !{!0}
!0 = !DISubprogram(spFlags: 0) ; error[metadata]: has no 'type:'
; ----
; flags: --llvm=22
!n = !{!0}
!0 = !DISubrangeType(file: !{})
; ----
; flags: --llvm=23
!n = !{!0}
!0 = !DISubrangeType(file: !{}) ; error[debug-info]@22-26: expected a !DIFile
; ----
; flags: --llvm=23
!n = !{!0}
!0 = !DIBasicType(line: 3) ; error[debug-info]@19-23: but no 'file:'
; ----
; flags: --llvm=21
!n = !{!0}
!0 = !DISubrangeType(upperBound: !DIDerivedType(tag: DW_TAG_member, baseType: null)) ; error[llvm-version]: needs LLVM 22
; ----
; flags: --llvm=21
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_member, baseType: null, extraData: !{})
; ----
; flags: --llvm=22
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_member, baseType: null, extraData: !DIDerivedType(tag: DW_TAG_member, baseType: null)) ; error[debug-info]@57-66: a member cannot have
; ----
; flags: --llvm=22
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_template_alias, baseType: null, extraData: i8 0) ; error[debug-info]: must be a tuple
; ----
; flags: --llvm=22
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: null, extraData: !{}) ; error[debug-info]: must be a type
; ----
; flags: --llvm=21
!n = !{!0}
!0 = !{!DIExpression(DW_OP_neg)} ; error[debug-info]: DW_OP_neg is no operation
; ----
; flags: --llvm=22
!n = !{!0}
!0 = !{!DIExpression(DW_OP_neg)}
; ----
; flags: --llvm=20
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_variant) ; error[llvm-version]: needs LLVM 21
; ----
; flags: --llvm=20
!n = !{!0}
!0 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: null)
; ----
; flags: --llvm=20
!n = !{!0}
!0 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: null) ; error[llvm-version]: needs LLVM 21
; ----
; flags: --llvm=18
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_template_alias, baseType: null) ; error[llvm-version]: needs LLVM 19
; ----
; flags: --llvm=18
!n = !{!0}
!0 = !DIDerivedType(tag: 17152, baseType: null) ; error[llvm-version]: needs LLVM 19
; ----
; flags: --llvm=18
!n = !{!0}
!0 = !DISubrange(lowerBound: 1) ; error[llvm-version]: needs LLVM 19
; ----
; flags: --llvm=18
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_Fortran90, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
!n = !{!0}
!0 = !DISubrange(lowerBound: 1)
; ----
; flags: --llvm=17
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_variable, baseType: null, flags: DIFlagStaticMember) ; error[llvm-version]: needs LLVM 18
; ----
; flags: --llvm=17
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_array_type)
; ----
; flags: --llvm=19
!n = !{!0}
!0 = !DIBasicType(num_extra_inhabitants: 1) ; error[llvm-version]: needs LLVM 20
; ----
; flags: --llvm=16
!0 = distinct !DICompileUnit(language: 1, file: !{}, nameTableKind: 3) ; error[llvm-version]: needs LLVM 17
; ----
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_array_type, baseType: !DIStringType(), flags: DIFlagVector, elements: !{!GenericDINode(tag: 33)})
; ----
!n = !{!0}
!0 = !{!DIArgList(i8 1)}
