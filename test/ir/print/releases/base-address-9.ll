; flags: --llvm=9
; differs: LLVM prints this field as 'rangesBaseAddress:', which it cannot read.
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, debugBaseAddress: true)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
