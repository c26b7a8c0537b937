; An entry value is of a swiftasync parameter or of nothing, and never of a list.
define void @f(i32 %x) !dbg !0 {
  #dbg_value(i32 undef, !DILocalVariable(scope: !0), !DIExpression(DW_OP_LLVM_entry_value, 1), !DILocation(scope: !0))
  ret void
}
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = distinct !DISubprogram(type: !93, unit: !90)
; ----
define void @f(i32 %x) !dbg !0 {
  #dbg_value(!DIArgList(i32 undef), !DILocalVariable(scope: !0), !DIExpression(DW_OP_LLVM_entry_value, 1), !DILocation(scope: !0)) ; error[debug-info]: outside a list
  ret void
}
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = distinct !DISubprogram(type: !93, unit: !90)
; ----
define void @f(ptr swiftasync %x) !dbg !0 {
  #dbg_value(!DIArgList(ptr %x), !DILocalVariable(scope: !0), !DIExpression(DW_OP_LLVM_entry_value, 1), !DILocation(scope: !0)) ; error[debug-info]: outside a list
  ret void
}
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = distinct !DISubprogram(type: !93, unit: !90)
; ----
; flags: --llvm=17
define void @f(i32 %x) !dbg !0 {
  call void @llvm.dbg.value(metadata i32 undef, metadata !DILocalVariable(scope: !0), metadata !DIExpression(DW_OP_LLVM_entry_value, 1)), !dbg !DILocation(scope: !0) ; error[llvm-version]: of a value that is gone needs LLVM 18
  ret void
}
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = distinct !DISubprogram(type: !93, unit: !90)
declare void @llvm.dbg.value(metadata, metadata, metadata)
; ----
; flags: --llvm=16
define void @f(ptr swiftasync %x) !dbg !0 {
  call void @llvm.dbg.value(metadata ptr %x, metadata !DILocalVariable(scope: !0), metadata !DIExpression(DW_OP_LLVM_entry_value, 1)), !dbg !DILocation(scope: !0) ; error[llvm-version]: swiftasync argument needs LLVM 17
  ret void
}
!llvm.dbg.cu = !{!90}
!llvm.module.flags = !{!92}
!90 = distinct !DICompileUnit(language: DW_LANG_C11, file: !91)
!91 = !DIFile(filename: "a.c", directory: "")
!92 = !{i32 2, !"Debug Info Version", i32 3}
!93 = !DISubroutineType(types: null)
!0 = distinct !DISubprogram(type: !93, unit: !90)
!1 = distinct !DISubprogram(type: !93, unit: !90)
declare void @llvm.dbg.value(metadata, metadata, metadata)
