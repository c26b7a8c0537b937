%in_record = type { i8 }
%in_instruction = type { i16 }

define void @f() !dbg !1 {
    #dbg_value(%in_record poison, !4, !DIExpression(), !DILocation(scope: !1))
  %a = alloca %in_instruction
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!1 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!2 = !DIFile(filename: "f.c", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DILocalVariable(name: "v", scope: !1)
