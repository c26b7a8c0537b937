; to: 15
; writes: { readnone willreturn }
; writes: { argmemonly readonly willreturn }
; writes: { inaccessiblemem_or_argmemonly willreturn }
; writes: { willreturn }
; notes: rewritten 'memory(...)' -> 'readonly', 'argmemonly' and similar keywords (2 times)
; notes: widened a 'memory(...)' that no keywords express -> the nearest that allows as much (2 times)
declare void @a() willreturn memory(none)
declare void @b() willreturn memory(argmem: read)
declare void @c() willreturn memory(argmem: read, inaccessiblemem: write)
declare void @d() willreturn memory(read, argmem: readwrite)
; ----
; to: 7
; writes: "null-pointer-is-valid"="true"
; writes: { uwtable "no-frame-pointer-elim"="true"
; writes: { "no-frame-pointer-elim-non-leaf" }
; writes: { "coroutine.presplit"="0" "no-frame-pointer-elim"="false" }
; writes: declare void @e()\n
; to: 9
; writes: declare void @d(i8*, <2 x i8*>)
; writes: "frame-pointer"="all"
; to: 13
; writes: declare void @d(i8* nofree, <2 x i8*> noundef)
; to: 14
; writes: <2 x i8*> noundef align 4
declare void @a() null_pointer_is_valid uwtable(sync) "frame-pointer"="reserved"
declare void @b() "frame-pointer"="non-leaf"
declare void @c() presplitcoroutine "frame-pointer"="none"
declare void @d(ptr nofree, <2 x ptr> noundef align 4) hot nofree nosync nomerge nocallback vscale_range(1,1)
declare void @e() sanitize_thread disable_sanitizer_instrumentation
; ----
; to: 15 22
; from: 7
; writes: { null_pointer_is_valid "frame-pointer"="all" }
; writes: { presplitcoroutine "frame-pointer"="non-leaf" }
; writes: declare void @c(i32) #2
; writes: "frame-pointer"="none"
; writes: "denormal-fp-math-f32"="preserve-sign,preserve-sign"
declare void @a() "null-pointer-is-valid"="true" "no-frame-pointer-elim"="true" "no-frame-pointer-elim-non-leaf"
declare void @b() "coroutine.presplit"="0" "no-frame-pointer-elim"="false" "no-frame-pointer-elim-non-leaf"
declare void @c(i32 align 4) "no-frame-pointer-elim"="false" "nvptx-f32ftz"="true"
; ----
; to: 10
; writes: { "denormal-fp-math"="preserve-sign" "nvptx-f32ftz"="true" }
; writes: { "nvptx-f32ftz"="true" }
; writes: !"align", i32 65544
; lacks: alignstack
target triple = "nvptx64-nvidia-cuda"
declare void @a() "denormal-fp-math"="preserve-sign,preserve-sign"
declare void @b({ i32, i32 } alignstack(8)) "denormal-fp-math-f32"="preserve-sign,preserve-sign"
; ----
; to: 11
; writes: @table = global [2 x i8*] [i8* bitcast (void ()* @near to i8*), i8* bitcast (void ()* @far to i8*)]
; writes: !{i8* @quiet, null, null, i1 false, i1 true}
; writes: !{i8* @late, null, null, i1 true, i1 false}
@table = global [2 x ptr] [ptr dso_local_equivalent @near, ptr no_cfi @far]
@quiet = global i8 0, no_sanitize_address
@late = global i8 0, sanitize_address_dyninit
declare dso_local void @near()
declare void @far()
; ----
; to: 7
; refuses: @one: 'dso_local_equivalent' of a function that is not 'dso_local' needs LLVM 16
; refuses: @two: 'no_cfi' of an alias, or of a function with '!type' needs LLVM 14
; refuses: @tagged: 'sanitize_memtag' on a variable needs LLVM 15
; refuses: @apart: 'partition' needs LLVM 9
; refuses: @kept: a 'nodeduplicate' comdat for ELF needs LLVM 13
; refuses: @wide: an alignment above 536870912
; refuses: @left: '!exclude' needs LLVM 15
; refuses: @hardened: the attribute 'speculative_load_hardening' needs LLVM 8
target triple = "x86_64-unknown-linux-gnu"
$group = comdat nodeduplicate
@one = global ptr dso_local_equivalent @far
@two = global ptr no_cfi @far
@tagged = global i8 0, sanitize_memtag
@apart = global i8 0, partition "part"
@kept = global i8 0, comdat($group)
@wide = global i8 0, align 1073741824
@left = global i8 0, section "x", !exclude !{}
declare !type !{i64 0, !"t"} void @far()
declare void @hardened() speculative_load_hardening
; ----
; to: 15
; writes: !{i32 7, !"PIC Level", i32 2}
; writes: !{i32 8, !"cf-protection-branch", i32 1}
; lacks: ^0
; to: 14
; writes: !{i32 4, !"cf-protection-branch", i32 1}
; writes: !{i32 1, !"other", i32 1}
; to: 9
; writes: !{i32 2, !"Dwarf Version", i32 5}
; lacks: IsPartialProfile
; writes: TotalCount
; to: 7
; writes: !{i32 2, !"Dwarf Version", i32 4}
!llvm.module.flags = !{!0, !1, !2, !3, !4}
!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 8, !"cf-protection-branch", i32 1}
!2 = !{i32 8, !"other", i32 1}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 1, !"ProfileSummary", !{!{!"TotalCount", i64 1}, !{!"IsPartialProfile", i64 0}}}
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
; ----
; to: 7
; lacks: access.group
; lacks: dereferenceable
; lacks: branch_weights
; writes: !nosanitize
declare void @g()
define void @f(i64 %n) personality ptr @g {
  %p = inttoptr i64 %n to ptr, !dereferenceable !{i64 1}
  %v = load i8, ptr %p, !llvm.access.group !0, !nosanitize !{}
  invoke void @g() to label %next unwind label %pad, !prof !{!"branch_weights", i32 1, i32 2}
next:
  ret void
pad:
  %caught = landingpad i8 cleanup
  ret void
}
!0 = distinct !{}
; ----
; to: 15
; writes: call void @llvm.dbg.declare(metadata ptr %slot
; writes: call void @llvm.dbg.value(metadata i32 %a
; lacks: DIAssignID
; writes: DW_LANG_C_plus_plus_14
; writes: @text = constant i8 0, !dbg
; to: 14
; writes: @text = constant i8 0\n
; writes: name: "outer"
; to: 12
; writes: (metadata i32 %b, metadata !
; writes: !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value))
; lacks: DIArgList
; notes: dropped a location that is computed from several values (1 time)
; writes: !DIDerivedType(tag: DW_TAG_const_type
; writes: !DIDerivedType(tag: DW_TAG_typedef, name: "set"
; writes: !DISubrange(count: -1)
; to: 10
; writes: !DISubrange(count: 4, lowerBound: 2)
; writes: !DIBasicType(name: "word", size: 8
; writes: value: 18446744073709551615
; lacks: name: "huge"
; lacks: checksum
; writes: !DIBasicType(tag: DW_TAG_unspecified_type)
; to: 7
; writes: declare void @g()
; writes: !DINamespace(name: "shared"
; writes: emissionKind: LineTablesOnly
; writes: DIFlagFixedEnum
; lacks: Trivial
; lacks: dwarfAddressSpace
@text = constant i8 0, !dbg !6
declare !dbg !30 void @g()
define void @f(i32 %a, i32 %b) !dbg !3 {
  %slot = alloca i32, !DIAssignID !8
    #dbg_assign(i1 poison, !5, !DIExpression(), !8, ptr %slot, !DIExpression(), !4)
  store i32 %a, ptr %slot, !DIAssignID !9
    #dbg_assign(i32 %a, !5, !DIExpression(), !9, ptr %slot, !DIExpression(), !4)
    #dbg_value(!DIArgList(i32 %b), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_plus_uconst, 1, DW_OP_stack_value), !4)
    #dbg_value(!DIArgList(i32 %a, i32 %b), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !4)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_20, file: !1, emissionKind: DebugDirectivesOnly, globals: !{!6, !7}, enums: !{!20},
                             retainedTypes: !{!11, !12, !13, !14, !15, !16})
!1 = !DIFile(filename: "a.c", directory: "/", checksumkind: CSK_SHA256, checksum: "0000000000000000000000000000000000000000000000000000000000000000")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3, type: !10)
!6 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!7 = !DIGlobalVariableExpression(var: !32, expr: !DIExpression())
!8 = distinct !DIAssignID()
!9 = distinct !DIAssignID()
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DIDerivedType(tag: DW_TAG_immutable_type, baseType: !10)
!12 = !DIDerivedType(tag: DW_TAG_set_type, name: "set", baseType: !10)
!13 = !DIStringType(name: "word", size: 8)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, elements: !{!17, !18, !19, !21})
!15 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", flags: DIFlagNonTrivial)
!16 = !DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: !10, dwarfAddressSpace: 1)
!17 = !DISubrange(lowerBound: 2, upperBound: 5)
!18 = !DISubrange(count: !DIExpression(DW_OP_constu, 3))
!19 = !DIGenericSubrange(lowerBound: !DIExpression(DW_OP_constu, 1), upperBound: !DIExpression(DW_OP_constu, 3), stride: !DIExpression(DW_OP_constu, 4))
!20 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", flags: DIFlagEnumClass, elements: !{!22, !23})
!21 = !DISubrange(count: 2, lowerBound: !DIExpression(DW_OP_constu, 1))
!22 = !DIEnumerator(name: "large", value: 18446744073709551615, isUnsigned: true)
!23 = !DIEnumerator(name: "huge", value: 18446744073709551616, isUnsigned: true)
!30 = !DISubprogram(name: "g", spFlags: 0)
!31 = distinct !DIGlobalVariable(type: !10, isDefinition: true)
!32 = distinct !DIGlobalVariable(name: "outer", scope: !DICommonBlock(scope: !1, name: "shared"), isDefinition: false)
; ----
; to: 12
; writes: target datalayout = "A5"
; writes: %anon.0 = type { i8 }
; writes: @llvm.ssa.copy.s_anon.1s(
; writes: call void @outside(), !dbg
; writes: !DILocation(line: 0
; to: 7
; writes: %p = extractelement <1 x i8*> %v, i32 0
; writes: call void @outside()\n
; writes: tag: DW_TAG_union_type, file: !
%0 = type { i8 }
%1 = type { i16 }
declare !dbg !4 void @outside()
define void @f(%0 %a, %1 %b, <1 x ptr> %v) !dbg !3 {
  %slot = alloca i8, addrspace(5)
  %c = call %0 @llvm.ssa.copy.s_s.0(%0 %a)
  %d = call %1 @llvm.ssa.copy.s_s.1(%1 %b)
  %p = bitcast <1 x ptr> %v to ptr
  call void dso_local_equivalent @outside()
  ret void
}
declare %0 @llvm.ssa.copy.s_s.0(%0)
declare %1 @llvm.ssa.copy.s_s.1(%1)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, retainedTypes: !{!DICompositeType(tag: DW_TAG_union_type)})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubprogram(name: "outside", spFlags: 0)
; ----
; to: 11
; refuses: @hook: is extern_weak, and so cannot be dllimport
; to: 12
; same
declare extern_weak dllimport void @hook()
