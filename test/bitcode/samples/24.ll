; ModuleID = '<stdin>'
source_filename = "sample.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm
    "nop"

%list = type { i32, ptr }

$pick = comdat largest

@head = weak_odr thread_local(initialexec) local_unnamed_addr global %list { i32 -7, ptr @head }, section "data", comdat($pick), align 16
@text = private unnamed_addr constant [3 x i8] c"hi\00"
@numbers = internal global { i128, x86_fp80, <2 x i16>, ptr } { i128 -36893488147419103232, x86_fp80 f0x3FFF8000000000000001, <2 x i16> <i16 1, i16 2>, ptr getelementptr inbounds ([3 x i8], ptr @text, i64 0, i64 1) }

@other = hidden alias [3 x i8], ptr @text

declare i32 @personality(...)

; Function Attrs: memory(argmem: read)
declare x86_64_sysvcc signext i8 @take(ptr align 8 captures(none) dereferenceable(16), ...) #0

; Function Attrs: uwtable
define float @sum(ptr %p, float %x) #1 personality ptr @personality !dbg !7 {
entry:
  %slot = alloca i64, align 8
  br label %loop

loop:                                             ; preds = %more, %entry
  %n = phi i32 [ 0, %entry ], [ %next, %more ]
  %field = getelementptr inbounds %list, ptr %p, i64 1, i32 0
  %v = load volatile i32, ptr %field, align 4, !dbg !14, !range !15
  %next = add nsw i32 %n, %v, !dbg !14
    #dbg_value(i32 %next, !16, !DIExpression(DW_OP_plus_uconst, 2), !14)
  %old = atomicrmw umax ptr %field, i32 3 syncscope("singlethread") acquire, align 4
  %pair = cmpxchg weak ptr %field, i32 %old, i32 1 seq_cst monotonic, align 4
  %c = invoke x86_64_sysvcc signext i8 (ptr, ...) @take(ptr %p, i32 %v) [ "deopt"(i32 %n) ]
          to label %more unwind label %pad

more:                                             ; preds = %loop
  switch i8 %c, label %loop [
    i8 1, label %done
  ]

done:                                             ; preds = %more
  %less = icmp slt i32 %v, 5
  %f = sitofp i32 %v to float
  %y = fmul nnan arcp float %f, %x
  %r = select i1 %less, float %y, float 1.500000e+00
  ret float %r

pad:                                              ; preds = %loop
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  resume { ptr, i32 } %e
}

attributes #0 = { memory(argmem: read) "frame-pointer"="all" }
attributes #1 = { uwtable }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "p", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2)
!1 = !DIFile(filename: "sample.c", directory: "/")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", file: !1, line: 2, size: 32, elements: !4)
!4 = !{!5}
!5 = !DIEnumerator(name: "low", value: -3)
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 3, type: !8, scopeLine: 4, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{null, !10}
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, size: 64, elements: !12)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{!13}
!13 = !DISubrange(count: 2, lowerBound: -1)
!14 = !DILocation(line: 5, column: 9, scope: !7)
!15 = !{i32 0, i32 9}
!16 = !DILocalVariable(name: "n", scope: !7, file: !1, line: 5, type: !11)
