; llvm.dbg.addr gains a dereference. An llvm.dbg.value with an offset stays only if that is zero.
define void @f(ptr %p, i64 %n) !dbg !3 {
  call void @llvm.dbg.addr(metadata ptr %p, metadata !4, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.addr(metadata ptr %p, metadata !4, metadata !DIExpression(DW_OP_plus_uconst, 8, DW_OP_LLVM_fragment, 0, 32)), !dbg !6
  call void @llvm.dbg.value(metadata i64 %n, i64 0, metadata !4, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i64 7, i64 8, metadata !4, metadata !DIExpression()), !dbg !6
  ret void
}

declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3, type: !5)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DISubroutineType(types: !{null})
