; flags: --llvm=18
%pair = type { i8, i8 }
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata)
define void @f(ptr %p) !dbg !3 {
  tail call void @llvm.dbg.value(metadata %pair undef, metadata !4, metadata !DIExpression()) cold, !dbg !5, !note !{}
  %slot = alloca i8, !DIAssignID !6
  call void @llvm.dbg.assign(metadata i1 undef, metadata !4, metadata !DIExpression(), metadata !6, metadata ptr %slot, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.addr(metadata ptr %p, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.declare(metadata !{}, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.value(metadata !DIArgList(ptr %p), metadata !4, metadata !DIExpression(DW_OP_LLVM_arg, 0)), !dbg !5
  call void @llvm.dbg.label(metadata !DILabel(scope: !3, name: "end", file: !2, line: 1)), !dbg !5
  ret void
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(scope: !3)
!6 = distinct !DIAssignID()
