; Debug info nodes. One that nothing uses is not verified.
!0 = !DIBasicType(tag: DW_TAG_pointer_type)
; ----
!0 = !DIBasicType(tag: DW_TAG_pointer_type) ; error[debug-info]: this !DIBasicType has a tag that is not for this kind of node
!n = !{!0}
; ----
!0 = !DIBasicType(flags: DIFlagBigEndian | DIFlagLittleEndian)
!n = !{!0}
; ----
!0 = !DIStringType(size: !{})
!n = !{!0}
; ----
!0 = !DISubrange(count: 1, upperBound: 2) ; error[debug-info]: this !DISubrange has both 'count:' and 'upperBound:', but takes only
!n = !{!0}
; ----
!0 = !DISubrange(count: !{}) ; error[debug-info]: the 'count:' of this !DISubrange is a tuple, expected a number, a
!n = !{!0}
; ----
!0 = !DISubrange(count: null) ; error[metadata]: 'count:' is given null, expected a number or a node
!n = !{!0}
; ----
!0 = !DISubrange(lowerBound: null)
!n = !{!0}
; ----
!0 = !DIGenericSubrange(count: 1, stride: 1) ; error[debug-info]: the 'lowerBound:' of this !DIGenericSubrange is null, expected a
!n = !{!0}
; ----
!0 = !DIDerivedType(tag: DW_TAG_array_type, baseType: null) ; error[debug-info]: this !DIDerivedType has a tag that is not for this kind of node
!n = !{!0}
; ----
!0 = !DIDerivedType(tag: DW_TAG_member, baseType: null, extraData: !{!{}}) ; error[debug-info]: this !DIDerivedType has an 'extraData:' that a member cannot have
!n = !{!0}
; ----
!0 = !DIDerivedType(tag: DW_TAG_member, baseType: null, extraData: !DIBasicType()) ; error[debug-info]: this !DIDerivedType has an 'extraData:' that a member cannot have
!n = !{!0}
; ----
!0 = !DIDerivedType(tag: DW_TAG_template_alias, baseType: null, extraData: i8 0) ; error[debug-info]: this !DIDerivedType is a template alias, so its 'extraData:' must be
!n = !{!0}
; ----
!0 = !DIDerivedType(tag: DW_TAG_typedef, baseType: null, dwarfAddressSpace: 1) ; error[debug-info]: this !DIDerivedType has a 'dwarfAddressSpace:', which is only for
!n = !{!0}
; ----
!0 = !DIDerivedType(tag: DW_TAG_typedef, baseType: null, file: !{}) ; error[debug-info]: the 'file:' of this !DIDerivedType is a tuple, expected a !DIFile
!n = !{!0}
; ----
!0 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !"name") ; error[debug-info]: the 'baseType:' of this !DIDerivedType is a string, expected a type
!n = !{!0}
; ----
!0 = !DICompositeType(tag: DW_TAG_array_type) ; error[debug-info]: this !DICompositeType is an array, but has no 'baseType:' for its
!n = !{!0}
; ----
!0 = !DICompositeType(tag: DW_TAG_structure_type, elements: !{null}) ; error[debug-info]: the 'elements:' of this !DICompositeType lists null, expected a node
!n = !{!0}
; ----
!0 = !DICompositeType(tag: DW_TAG_structure_type, rank: 1) ; error[debug-info]: this !DICompositeType has 'rank:', which is only for DW_TAG_array_type
!n = !{!0}
; ----
!0 = !DICompositeType(tag: DW_TAG_structure_type, templateParams: !{!{}}) ; error[debug-info]: the 'templateParams:' of this !DICompositeType lists a tuple,
!n = !{!0}
; ----
!0 = !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagTypePassByValue | DIFlagTypePassByReference) ; error[debug-info]: this !DICompositeType has both DIFlagTypePassByValue and
!n = !{!0}
; ----
!0 = !DISubroutineType(types: !{null, !{}}) ; error[debug-info]: the 'types:' of this !DISubroutineType lists a tuple, expected a type
!n = !{!0}
; ----
!0 = !DIFile(filename: "a", directory: "", checksumkind: CSK_MD5, checksum: "00") ; error[debug-info]: this !DIFile has a checksum that is not 32 hex digits for MD5, 40 for
!n = !{!0}
; ----
!0 = !DISubprogram(line: 1, spFlags: 0) ; error[debug-info]: this !DISubprogram has a 'line:' but no 'file:'
!n = !{!0}
; ----
!0 = distinct !DISubprogram(spFlags: DISPFlagDefinition) ; error[debug-info]: this !DISubprogram is a definition, but has no 'unit:'
!n = !{!0}
; ----
!0 = !DILexicalBlock(scope: !DISubprogram(spFlags: 0)) ; error[debug-info]: this !DILexicalBlock has as its scope a !DISubprogram that is no
!n = !{!0}
; ----
!0 = !DILocation(scope: !{}) ; error[debug-info]: the 'scope:' of this !DILocation is a tuple, expected a !DISubprogram
!n = !{!0}
; ----
!0 = !DIGlobalVariable(name: "g") ; error[debug-info]: this !DIGlobalVariable is a definition, but has no 'type:'
!n = !{!0}
; ----
!0 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: null, entity: !{}) ; error[debug-info]: the 'entity:' of this !DIImportedEntity is a tuple, expected a debug
!n = !{!0}
; ----
!0 = !DIImportedEntity(tag: DW_TAG_imported_unit, scope: null) ; error[debug-info]: this !DIImportedEntity has a tag that is not for this kind of node
!n = !{!0}
; ----
!0 = !DIMacro(type: DW_MACINFO_start_file, name: "a") ; error[debug-info]: this !DIMacro has a tag that is not for this kind of node
!n = !{!0}
; ----
!0 = !DIModule(scope: null, name: "") ; error[debug-info]: this !DIModule has an empty name
!n = !{!0}
; ----
!0 = !DINamespace(scope: !{}) ; error[debug-info]: the 'scope:' of this !DINamespace is a tuple, expected a scope
!n = !{!0}
; ----
!0 = !DIExpression(DW_OP_stack_value, DW_OP_deref) ; error[debug-info]: in this !DIExpression, DW_OP_stack_value may be followed only by
!n = !{!0}
; ----
!0 = !DIFixedPointType(encoding: DW_ATE_signed) ; error[debug-info]: this !DIFixedPointType needs the encoding DW_ATE_signed_fixed or
!n = !{!0}
; ----
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: "")) ; error[debug-info]: this !DICompileUnit is not listed in !llvm.dbg.cu
!n = !{!0}
; ----
!0 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", type: !DIBasicType(size: 8)), expr: !DIExpression(DW_OP_LLVM_fragment, 0, 8)) ; error[debug-info]: this DW_OP_LLVM_fragment covers all of its variable
!n = !{!0}
; ----
!0 = !DIExpression(DW_OP_plus, 1) ; error[debug-info]: in this !DIExpression, 1 appears where an operation is expected
!n = !{!0}
; ----
!n = !{!0}
!0 = !DISubrange(count: float 1.0) ; error[debug-info]: has a constant for 'count:' that is no integer
