; flags: --llvm=24
target datalayout = "e"
target triple = "powerpc64le-unknown-linux-gnu"

@note = constant i8 0, section ".note", !own !{}, !metadata_section_kind !{}

declare cc99 noundef nofreeobj ptr @callee(ptr nonnull nofreeobj nofree)

define void @f(ptr %p, b64 %bits) !dbg !1 {
  %cast = addrspacecast nonnull ptr %p to ptr addrspace(1), !dbg !4
  %part = bitextract float, b64 %bits, i32 8
  %whole = bitinsert b64 %bits, ptr %p, i32 0
  %lanes = load atomic volatile elementwise <2 x i32>, ptr %p acquire, align 4
  store atomic elementwise <2 x i32> %lanes, ptr %p release, align 4
  %old = atomicrmw xchg ptr %p, <2 x i32> %lanes monotonic
  %sum = atomicrmw fadd ptr %p, float %part monotonic, !own !{}, !atomic.ignore.denormal.mode !{}
  %made = inttoptr i64 8 to ptr, !nofree !{}, !guid !{}, !nofreeobj !{}
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!10, !11}
!named = !{!7, !8, !DIExpression(DW_OP_lit3, DW_OP_swap, DW_OP_xderef_size, 4)}

!0 = distinct !DICompileUnit(language: 62, file: !2)
!1 = distinct !DISubprogram(type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = !DIBasicType(name: "char")
!4 = !DILocation(irlayers: !5, scope: !1, inlinedAt: !DILocation(scope: !1))
!5 = !DILayerLocList(!6, !DILayerLoc(kind: "low", file: !2))
!6 = distinct !DILayerLoc(kind: "high", file: !DIFile(filename: "a.mlir", directory: ""), column: 2, line: 1)
!7 = !DIProperty(backing_storage: !DIDerivedType(tag: DW_TAG_member, baseType: null), type: !DIBasicType(), line: 3, file: !2, name: "x")
!8 = !DIStringType(charType: !3, stringLength: !{!"length"})
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 1, !"float-abi", !"ieeequad"}
