; to: 22
; writes: enums: !2, retainedTypes: !10, globals: !12)
; writes: name: "Local", scope: !4
; writes: #dbg_declare_value
; lacks: !DILexicalBlock
; notes: widened a block as the scope
; to: 18
; writes: call void @llvm.dbg.declare(metadata ptr %slot, metadata !
; writes: call void @llvm.dbg.value(metadata i32 %n, metadata !
; writes: call void @llvm.dbg.value(metadata !DIArgList(i32 %n, i32 1)
; writes: call void @llvm.dbg.value(metadata ptr poison, metadata !7, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 16))
; writes: call void @llvm.dbg.label(
; writes: cleanup\ncall void @llvm.dbg.value(metadata i32 2,
; writes: musttail call i32 @f(i32 %n), !dbg !16\nret
; lacks: atomGroup
; lacks: imports:
; notes: dropped the field 'atomGroup' (1 time)
; notes: dropped the one location or bound that uses 'DW_OP_neg'
; notes: dropped a debug record where no call is allowed
; to: 16
; writes: imports:
define i32 @f(i32 %n) personality ptr null !dbg !3 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !5, !DIExpression(), !7)
    #dbg_declare_value(i32 %n, !5, !DIExpression(), !7)
    #dbg_value(!DIArgList(i32 %n, i32 1), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
    #dbg_value(i32 %n, !5, !DIExpression(DW_OP_neg, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !7)
    #dbg_label(!14, !7)
  %first = invoke i32 @f(i32 0) to label %done unwind label %pad, !dbg !7
pad:
    #dbg_value(i32 2, !5, !DIExpression(), !7)
  %caught = landingpad i32 cleanup
  ret i32 0
done:
  %again = musttail call i32 @f(i32 %n), !dbg !7
    #dbg_value(i32 3, !5, !DIExpression(), !7)
  ret i32 %again
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5, !6, !9, !10, !13}, keyInstructions: true)
!4 = !DISubroutineType(types: null)
!5 = !DILocalVariable(name: "n", scope: !3, type: !8)
!6 = !DIDerivedType(tag: DW_TAG_typedef, name: "Local", scope: !12, baseType: !8)
!7 = !DILocation(line: 3, scope: !3, atomGroup: 1, atomRank: 1)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Kind", scope: !3)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "calls", scope: !3, type: !8, isLocal: true)
!12 = distinct !DILexicalBlock(scope: !3)
!13 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !3, entity: !8)
!14 = !DILabel(scope: !3, name: "again", file: !1, line: 4)
; ----
; to: 23
; from: 16
; writes: enums: !2, globals: !2, imports: !2)
; writes: retainedNodes: !6)
; writes: !6 = !{!7, !8, !11}
; writes: !DISubroutineType(types: null)
; notes: dropped the 'line:' of a type without a file
; to: 17
; from: 16
; notes: rewritten a local import
define void @f() !dbg !3 {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, enums: !{!4}, globals: !{!5}, imports: !{!8})
!1 = !DIFile(filename: "f.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Kind", scope: !3, line: 2)
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "calls", scope: !3, type: !7, isLocal: true)
!7 = !DIBasicType(name: "int", size: 32)
!8 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !3, entity: !7)
; ----
; to: 16
; writes: language: DW_LANG_C_plus_plus_14,
; writes: language: DW_LANG_Fortran18,
; writes: language: DW_LANG_Rust,
; writes: tag: DW_TAG_member, name: "shared"
; writes: tag: DW_TAG_typedef, name: "Alias"
; writes: !DIDerivedType(tag: DW_TAG_typedef, baseType:
; writes: tag: DW_TAG_typedef, name: "Digit"
; writes: !DISubrange(lowerBound: 0, upperBound: 9)
; writes: !DISubrange(count: -1, lowerBound: 1)
; writes: !DISubrange(count: -1)
; writes: !DIBasicType(name: "Money", size: 32, encoding: DW_ATE_signed_fixed)
; writes: name: "Sized")
; writes: @g = global i32 0\n
; lacks: Apple
; lacks: Simplified
; notes: rewritten the DWARF name 'DW_CC_LLVM_SwiftTail'
@g = global i32 0, !dbg !15
!llvm.dbg.cu = !{!0, !2, !3}
!llvm.module.flags = !{!17}
!types = !{!5, !6, !7, !8, !9, !10, !11, !12, !13, !14}
!0 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !1, nameTableKind: Apple, globals: !{!15})
!1 = !DIFile(filename: "f.c", directory: "/src")
!2 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_Fortran, file: !1)
!3 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_Rust, file: !1)
!4 = !DIBasicType(name: "int", size: 32, flags: DIFlagNameIsSimplified)
!5 = !DIDerivedType(tag: DW_TAG_variable, name: "shared", baseType: !4, flags: DIFlagStaticMember)
!6 = !DIDerivedType(tag: DW_TAG_template_alias, name: "Alias", baseType: !4)
!7 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !4, ptrAuthKey: 2)
!8 = !DISubrangeType(name: "Digit", baseType: !4, lowerBound: 0, upperBound: 9)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !{!8})
!10 = !DIFixedPointType(name: "Money", size: 32, encoding: DW_ATE_signed_fixed, kind: Decimal, factor: -2)
!11 = !DICompositeType(tag: DW_TAG_variant, name: "Sized", size: !DIExpression(DW_OP_constu, 8))
!12 = !DISubrange(lowerBound: 1)
!13 = !DISubrange(count: !DIExpression(DW_OP_constu, 1, DW_OP_abs))
!14 = !DISubroutineType(cc: DW_CC_LLVM_SwiftTail, types: null)
!15 = !DIGlobalVariableExpression(var: !16, expr: !DIExpression(DW_OP_neg))
!16 = distinct !DIGlobalVariable(name: "g", type: !4)
!17 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; to: 22
; writes: !{i64 0, !"_ZTSFvE.generalized"}
; writes: declare !type
; writes: !mmra
; lacks: !fpmath
; lacks: !inline_history
; to: 16
; writes: !{!"branch_weights", i32 9, i32 1}
; writes: !own.kind
; lacks: !callee_type
; lacks: !mmra
; lacks: !annotation
; lacks: unknown
; notes: dropped the attachment 'mmra'
; notes: dropped metadata on an ifunc
@chosen = ifunc void (), ptr @resolve, !own.kind !{}
declare !callgraph !0 { float, float } @g()
define ptr @resolve() {
  ret ptr null
}
define void @f(ptr %p, i1 %c) {
  call void %p(), !callee_type !{!0}, !inline_history !{}, !own.kind !{}
  %pair = call { float, float } @g(), !fpmath !{float 2.0}, !annotation !{!{!"a"}}
  fence acquire, !mmra !{!"a", !"b"}
  %either = select i1 %c, i8 0, i8 1, !prof !{!"unknown", !"pass"}
  br i1 %c, label %done, label %done, !prof !{!"branch_weights", !"expected", i32 9, i32 1}
done:
  ret void
}
!0 = !{!"_ZTSFvE.generalized"}
; ----
; to: 23
; writes: !{!"_ZTSFvE.generalized"}
; writes: !callgraph
; lacks: !noundef
; lacks: !invariant.load
declare !type !0 void @g()
define void @f(ptr %p) {
  call void %p(), !callee_type !{!0}, !noundef !{}
  store i8 0, ptr %p, !invariant.load !{}
  ret void
}
!0 = !{i64 0, !"_ZTSFvE.generalized"}
; ----
; to: 21
; refuses: @keeper: '!implicit.ref' needs LLVM 22
@kept = global i8 0
@keeper = global i8 0, section "a", !implicit.ref !{ptr @kept}
; ----
; to: 17
; refuses: %before: in a coroutine that is yet to be split needs LLVM 18
define void @f() presplitcoroutine {
  %before = alloca i8, !coro.outside.frame !{}
  ret void
}
; ----
; to: 17
; lacks: !coro
define void @f() {
  %after = alloca i8, !coro.outside.frame !{}
  ret void
}
; ----
; to: 16
; writes: load <2 x i8>, ptr %p, align 2\n
; writes: load i8, ptr %p, align 1, !range
; writes: @llvm.dbg.value(metadata ptr poison
; lacks: !memprof
; to: 20
; writes: !memprof
; writes: DW_OP_LLVM_entry_value
define void @f(ptr swiftasync %p) !dbg !3 {
    #dbg_value(ptr %p, !DILocalVariable(name: "p", scope: !3), !DIExpression(DW_OP_LLVM_entry_value, 1), !DILocation(scope: !3))
  %lanes = load <2 x i8>, ptr %p, !range !{i8 0, i8 2}
  %byte = load i8, ptr %p, !range !{i8 0, i8 2}
  %new = call ptr %p(), !memprof !{!{!{i64 1, i64 2}, !"cold", !{i64 3, i64 4}}}, !callsite !{i64 1}
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Swift, file: !1)
!1 = !DIFile(filename: "f.swift", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
; ----
; to: 19
; writes: #dbg_value
; to: 18 16
; refuses: #dbg_value: lies in the subprogram
define void @f(i32 %x) !dbg !0 {
  #dbg_value(i32 %x, !DILocalVariable(scope: !1), !DIExpression(), !DILocation(scope: !1))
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
; to: 19
; writes: #dbg_label
; to: 18 16
; refuses: DILabel: the 'file:' of this !DILabel
define void @f(i32 %x) !dbg !0 {
  #dbg_label(!DILabel(scope: !0, name: "a", file: !0, line: 1), !DILocation(scope: !0))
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
; to: 18
; writes: DW_OP_LLVM_entry_value
; to: 17 16
; lacks: DW_OP_LLVM_entry_value
; notes: dropped the entry value of a location that is gone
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
