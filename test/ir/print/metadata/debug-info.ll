; ModuleID = '<stdin>'
source_filename = "<stdin>"

@g = global i32 0, !dbg !0

define void @f(ptr %p) !dbg !23 {
  %a = alloca i8, align 1, !DIAssignID !40
    #dbg_assign(i8 0, !22, !DIExpression(), !40, ptr %a, !DIExpression(), !41)
    #dbg_declare(ptr %p, !22, !DIExpression(DW_OP_deref), !41)
    #dbg_declare_value(ptr %p, !22, !DIExpression(), !41)
    #dbg_value(!DIArgList(ptr %p, i8 1), !22, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !41)
    #dbg_label(!42, !41)
  ret void, !dbg !43
}

!llvm.dbg.cu = !{!3, !15}
!llvm.module.flags = !{!16}
!more = !{!17, !18, !31, !32, !33, !34, !35, !37, !10, !39}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = !DIGlobalVariable(name: "g", scope: null, type: !2, isLocal: true, isDefinition: true)
!2 = !DIBasicType(name: "int", size: 32, align: 8, dataSize: 30, encoding: DW_ATE_signed, num_extra_inhabitants: 1, flags: DIFlagBigEndian)
!3 = distinct !DICompileUnit(language: DW_LANG_C, file: !4, producer: "p", isOptimized: false, flags: "-g", runtimeVersion: 1, splitDebugFilename: "a.dwo", emissionKind: FullDebug, enums: !5, retainedTypes: !6, globals: !7, imports: !8, macros: !11, dwoId: 7, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: GNU, rangesBaseAddress: true, sysroot: "/", sdk: "s")
!4 = !DIFile(filename: "a.c", directory: "/", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "")
!5 = !{}
!6 = !{!2}
!7 = !{!0}
!8 = !{!9}
!9 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !10)
!10 = !DIModule(scope: null, name: "m", configMacros: "-D", includePath: "/", apinotes: "n", isDecl: true)
!11 = !{!12}
!12 = !DIMacroFile(line: 1, file: !4, nodes: !13)
!13 = !{!14}
!14 = !DIMacro(type: DW_MACINFO_define, name: "M", value: "1")
!15 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 11, file: !4, isOptimized: false, runtimeVersion: 0, emissionKind: NoDebug)
!16 = !{i32 2, !"Debug Info Version", i32 3}
!17 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!4, null})
!18 = !DICompositeType(tag: DW_TAG_array_type, baseType: !2, offset: 8, elements: !19, runtimeLang: DW_LANG_C, vtableHolder: !2, identifier: "id", dataLocation: !22, associated: !22, allocated: !22, rank: 2, specification: !2, enumKind: DW_APPLE_ENUM_KIND_Open, bitStride: i64 8)
!19 = !{!20, !21}
!20 = !DISubrange(upperBound: 3, stride: 1)
!21 = !DIGenericSubrange(count: 1, lowerBound: 0, stride: 4)
!22 = !DILocalVariable(name: "p", arg: 1, scope: !23, type: !2)
!23 = distinct !DISubprogram(name: "f", linkageName: "_f", scope: null, file: !4, line: 1, type: !24, scopeLine: 2, containingType: !2, virtualIndex: 1, thisAdjustment: -4, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !3, templateParams: !28, declaration: !26, retainedNodes: !27, thrownTypes: !6, annotations: !5, targetFuncName: "t", keyInstructions: true)
!24 = !DISubroutineType(cc: DW_CC_nocall, types: !25)
!25 = !{null}
!26 = !DISubprogram(scope: null, spFlags: 0)
!27 = !{!22}
!28 = !{!29, !30}
!29 = !DITemplateTypeParameter(type: !2, defaulted: true)
!30 = !DITemplateValueParameter(value: i8 1)
!31 = !DIEnumerator(name: "e", value: 18446744073709551615, isUnsigned: true)
!32 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -1, denominator: -3)
!33 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!34 = !DIStringType(stringLength: !22, stringLengthExpression: !DIExpression(), stringLocationExpression: !DIExpression())
!35 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !36, extraData: i8 0, ptrAuthKey: 1, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 2, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: true)
!36 = !DISubrangeType(baseType: null, bias: i64 1)
!37 = !DICommonBlock(scope: !38, declaration: null, name: "c")
!38 = !DINamespace(scope: null, exportSymbols: true)
!39 = !DIObjCProperty(name: "o", setter: "s", getter: "g", attributes: 1)
!40 = distinct !DIAssignID()
!41 = !DILocation(line: 0, scope: !23)
!42 = !DILabel(scope: !23, name: "l", file: !4, line: 1, column: 2, isArtificial: true, coroSuspendIdx: 0)
!43 = !DILocation(line: 1, column: 2, scope: !44, inlinedAt: !41, isImplicitCode: true, atomGroup: 1, atomRank: 2)
!44 = !DILexicalBlockFile(scope: !45, discriminator: 0)
!45 = distinct !DILexicalBlock(scope: !23, file: !4, line: 1, column: 1)
