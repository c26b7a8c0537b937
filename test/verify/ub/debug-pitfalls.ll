; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", type: !3, spFlags: DISPFlagDefinition, unit: !0)
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0) ; warning[debug-pitfall]: has no 'type:', which can make llc crash
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: NoDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", scope: !5, type: !3, spFlags: DISPFlagDefinition, unit: !0) ; warning[debug-pitfall]: so opt strips all debug info
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "A", identifier: "A")
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", scope: !5, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "A")
; ----
; flags: -Wall --llvm=17
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", scope: !5, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "A", identifier: "A")
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", scope: !5, type: !3, declaration: !DISubprogram(name: "f", scope: !5, type: !3, spFlags: 0), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "A", identifier: "A")
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug, imports: !{!5})
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !7, entity: !6) ; warning[debug-pitfall]: is local to a block
!6 = !DIModule(scope: null, name: "m")
!7 = distinct !DILexicalBlock(scope: !4)
; ----
; flags: -Wall --llvm=16
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug, imports: !{!5})
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !7, entity: !6)
!6 = !DIModule(scope: null, name: "m")
!7 = distinct !DILexicalBlock(scope: !4)
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug, imports: !{!5})
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !6)
!6 = !DIModule(scope: null, name: "m")
!7 = distinct !DILexicalBlock(scope: !4)
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug, imports: !{!5})
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0) ; warning[debug-pitfall]: has no 'entity:'
!6 = !DIModule(scope: null, name: "m")
!7 = distinct !DILexicalBlock(scope: !4)
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
    #dbg_declare(ptr %p, !5, !DIExpression(), !DILocation(scope: !4))
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "v", scope: !4) ; warning[debug-pitfall]: has no 'type:'
; ----
; flags: -Wall
define void @f(ptr %p) !dbg !4 {
    #dbg_value(ptr %p, !5, !DIExpression(), !DILocation(scope: !4))
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_D, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.d", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "v", scope: !4)
