!n = !{!0, !1, !2}
!llvm.dbg.cu = !{!3}
!0 = !DISubrangeType(size: i16 8, lowerBound: i16 1, upperBound: 2)
!1 = !DIGenericSubrange(count: 3, lowerBound: !DIExpression(DW_OP_constu, 1), stride: !DIExpression(DW_OP_consts, 4, DW_OP_stack_value))
!2 = !{!DIArgList(i8 1)}
!3 = distinct !DICompileUnit(sourceLanguageName: 0, file: !DIFile(filename: "a", directory: "", source: ""))
