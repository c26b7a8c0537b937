; Of the nodes that need LLVM 23, the first in the text that is used gets the warning.
define void @f() !dbg !1 {
  ret void
}
define void @g() !dbg !0 {
  ret void
}
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DICompositeType(tag: DW_TAG_class_type, scope: !0)}) ; warning[needs-llvm-23]: in 'retainedNodes:' needs LLVM 23
!1 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DICompositeType(tag: DW_TAG_class_type, scope: !1)})
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
define void @f() !dbg !1 {
  ret void
}
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DICompositeType(tag: DW_TAG_class_type, scope: !0)})
!1 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DICompositeType(tag: DW_TAG_class_type, scope: !1)}) ; warning[needs-llvm-23]: in 'retainedNodes:' needs LLVM 23
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
; ----
!0 = distinct !DISubprogram(type: !93, unit: !90, retainedNodes: !{!DICompositeType(tag: DW_TAG_class_type, scope: !0)})
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
