; Every kind of name. %pair is a type, and a value too.
target datalayout = "e-i64:64"

%pair = type { i8, i64 }
%word = type i32

$shared = comdat any

@shared = global %pair { i8 1, i64 2 }, comdat
@other = global float 0x3FB99999A0000000, comdat($shared)
@"é😀" = global ptr blockaddress(@count, %again)

define i32 @count(ptr noundef %start, i32 %limit) #0 !dbg !4 {
entry:
  %pair = load %pair, ptr %start, align 8
  %first = extractvalue %pair %pair, 0
  call void @llvm.pseudoprobe(i64 77, i64 1, i32 0, i64 9223372036854775807), !dbg !6
  br label %again

again:                                            ; preds = %again, %entry
  %i = phi i32 [ 0, %entry ], [ %next, %again ]
  %next = add %word %i, %limit, !dbg !7
  %done = icmp eq i32 %next, %limit
  br i1 %done, label %end, label %again

end:                                              ; preds = %again
  %sum = call i32 @numbered(i32 %i, i32 1), !dbg !9
  ret i32 %sum
}

define i32 @numbered(i32 %0, i32) memory(argmem: read) {
  %3 = add i32 %0, %1
  mul i32 %3, 2
  br label %5

5:                                                ; preds = %2
  %6 = phi i32 [ %4, %2 ]
  %i = alloca [3 x <4 x i16>], align 8
  ret i32 %6
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)

attributes #0 = { nounwind "note"="```" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!11}
!notes = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "count", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "step", file: !8, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 12, column: 5, scope: !4)
!7 = !DILocation(line: 2, column: 14, scope: !5, inlinedAt: !6)
!8 = !DIFile(filename: "step.h", directory: "/src")
!9 = !DILocation(line: 14, column: 3, scope: !10)
!10 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 186646551)
!11 = !{i64 77, i64 1, !"count"}
