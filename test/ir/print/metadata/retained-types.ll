; flags: --llvm=23
; A subprogram keeps only the types that lie in it, even from a shared list.
!n = !{!0, !1, !2, !7, !8}
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !3)
!1 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !3)
!2 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !3)
!3 = !{!4, !5, !93, !DIBasicType(name: "c", scope: !6)}
!4 = !DIBasicType(name: "a", scope: !6)
!5 = !DIBasicType(name: "b", scope: !1)
!6 = !DILexicalBlock(scope: !DILexicalBlockFile(scope: !0, discriminator: 1))
!7 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!4, !DILocalVariable(scope: !7)})
!8 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DIBasicType(scope: !8)})
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
