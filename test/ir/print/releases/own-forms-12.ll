; flags: --llvm=12
%pair = type { i32, i32 }

$c = comdat noduplicates

@text = global [2 x i8] c"\5C\22", comdat($c)
@empty = global [0 x i8] []
@target = global i8* blockaddress(@forms, %addressed)

define void @forms(i32, i32 %named, %pair* nocapture byval(%pair) align 4 %p, i32* %q) uwtable readonly argmemonly nounwind {
  %slot = alloca i64
  %word = load i32, i32* %q
  store i32 %word, i32* %q, align 4
  %old = atomicrmw add i32* %q, i32 1 monotonic
  %lanes = shufflevector <2 x i8> undef, <2 x i8> undef, <2 x i32> <i32 0, i32 undef>
  br label %2
  ret void
  ret void
addressed:
  ret void
}

declare void @result(%pair* noalias sret(%pair), i32* inalloca) #0
declare void @redundant() argmemonly #1
declare void @either() inaccessiblemem_or_argmemonly writeonly

attributes #0 = { mustprogress willreturn cold inaccessiblememonly "key"="value" }
attributes #1 = { readnone }

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}
!kept = !{!4, !5, !6, !7}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"PIC Level", i32 2}
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, nameTableKind: GNU)
!3 = !DIFile(filename: "a.c", directory: "")
!4 = !DISubprogram(name: "f", isLocal: true, isDefinition: false, scopeLine: 2, virtuality: DW_VIRTUALITY_virtual, flags: DIFlagPublic, isOptimized: true)
!5 = !DISubrange(count: 4, lowerBound: 0)
!6 = !DIModule(scope: null, name: "m", line: 0)
!7 = !DIDerivedType(tag: DW_TAG_member, baseType: null, flags: 83886080)
