; What subprograms and units may list.
; flags: --llvm=22
!n = !{!0}
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DICompositeType(tag: DW_TAG_class_type, scope: !0)}) ; error[llvm-version]: in 'retainedNodes:' needs LLVM 23
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
!n = !{!0}
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!1}) ; warning[needs-llvm-23]: in 'retainedNodes:' needs LLVM 23
!1 = !DIGlobalVariableExpression(var: !DIGlobalVariable(scope: !0, isDefinition: false), expr: !DIExpression())
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
; flags: --llvm=23
!n = !{!0, !1, !2, !3}
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DILocalVariable(scope: !0, arg: 1), !DILocalVariable(name: "b", scope: !0, arg: 1)}) ; error[debug-info]@51-64: two variables with the same 'arg:'
!1 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!93, !DILocalVariable(scope: !0)}) ; error[debug-info]: scope is not within it
!2 = !DISubprogram(type: !93, spFlags: 0, retainedNodes: !{!93}) ; error[debug-info]: scope is not within it
!3 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!91}) ; error[debug-info]: no local variable, label or import
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
; flags: --llvm=21
!n = !{!0}
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DILocalVariable(scope: !1)})
!1 = distinct !DISubprogram(type: !93, unit: !90)
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
; flags: --llvm=23
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !91, imports: !{!2}) ; error[debug-info]@62-69: scope is within a function
!1 = distinct !DISubprogram(type: !93, unit: !90)
!2 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !1)
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
