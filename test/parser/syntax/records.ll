define void @f(i32 %x) {
    #dbg_value(i32 %x, !0, !0) ; error[syntax]: this #dbg_value has 3 operands, expected 4 with the location last
  ret void
}
!0 = !{}
; ----
define void @f(i32 %x) {
    #dbg_value(i32 %x, i32 %x, !0, !0) ; error[syntax]: operand 2 of #dbg_value must be a metadata node
  ret void
}
!0 = !{}
; ----
declare void @llvm.dbg.value(metadata, metadata, metadata)
define void @f(i32 %x) !dbg !0 {
    #dbg_value(i32 %x, !1, !DIExpression(), !2)
  call void @llvm.dbg.value(metadata i32 %x, metadata !1, metadata !DIExpression()), !dbg !2 ; error[syntax]: both llvm.dbg.* calls and debug records
  ret void
}
!llvm.dbg.cu = !{!3}
!llvm.module.flags = !{!4}
!0 = distinct !DISubprogram(name: "f", unit: !3)
!1 = !DILocalVariable(name: "x", scope: !0)
!2 = !DILocation(scope: !0)
!3 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!4 = !{i32 2, !"Debug Info Version", i32 3}
