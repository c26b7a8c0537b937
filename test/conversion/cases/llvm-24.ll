; to: 23 22
; from: 24
; writes: declare cc99 ptr @callee(ptr)
; writes: addrspacecast ptr %p to
; writes: atomicrmw xchg ptr %p, i128 %
; writes: to <2 x ptr>
; writes: inttoptr i64 8 to ptr, !nofree !
; writes: , !amdgpu.ignore.denormal.mode !
; writes: !{!"T", i1 true}
; lacks: !callee_type
; writes: !"float-abi", !"ieeequad"}
; to: 19 16
; from: 24
; lacks: !nofree
; notes: dropped the attachment 'nofreeobj'
target triple = "powerpc64le-unknown-linux-gnu"
declare wasm_emscripten_invokecc nofreeobj ptr @callee(ptr nofreeobj)
define <2 x ptr> @f(ptr %p, <2 x ptr> %new) {
  %cast = addrspacecast nonnull ptr %p to ptr addrspace(1)
  %old = atomicrmw xchg ptr %p, <2 x ptr> %new monotonic
  %made = inttoptr i64 8 to ptr, !nofreeobj !{}
  %sum = atomicrmw fadd ptr %p, float 1.0 monotonic, !atomic.ignore.denormal.mode !{}
  call void %p(), !alloc_token !{!"T", i1 true, !"f"}, !callee_type !{!{!"_ZTSFvvE"}}
  ret <2 x ptr> %old
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"long-double-type", !"fp128"}
; ----
; to: 23 16
; from: 24
; writes: !2 = distinct !{!2, !"own"}
; writes: !5 = distinct !{!"shared"}
; writes: !7 = !{!"shared"}
; writes: !{!"llvm.loop.vectorize.enable", i1 false}
; writes: !{!"llvm.loop.distribute.enable", i1 true}
; notes: widened an alias domain of disjoint scopes
define void @f(ptr %p) {
  call void @llvm.experimental.noalias.scope.decl(metadata !{!0})
  store i8 0, ptr %p, !noalias !{!{!"a", !{!"shared", i1 true}}, !{!"a", !{!"shared", i1 false}}}
  ret void, !llvm.loop !2
}
!0 = distinct !{!0, !1}
!1 = distinct !{!1, i1 false, !"own"}
!2 = distinct !{!2, !{!"llvm.loop.vectorize.disable"}, !{!"llvm.loop.distribute.enable"}}
; ----
; to: 24
; from: 23
; writes: , i1 false, !"own"}
; writes: !{!"root", i1 false}
; writes: !{!"root"}
; writes: !{!"llvm.loop.vectorize.scalable.disable"}
; writes: !{!"llvm.loop.vectorize.enable"}
; writes: !nofreeobj
; writes: !atomic.ignore.denormal.mode
; writes: { cold }
; lacks: !prof
; lacks: !tbaa.struct
define void @f(ptr %p) hot cold !prof !{!"synthetic_function_entry_count", i64 1} {
  store i8 0, ptr %p, !alias.scope !{!0, !{!"a", !3}}, !tbaa !4, !tbaa.struct !{i64 0, i64 1, !4}
  %made = inttoptr i64 8 to ptr, !nofree !{}
  %sum = atomicrmw fadd ptr %p, float 1.0 monotonic, !amdgpu.ignore.denormal.mode !{}
  ret void, !llvm.loop !2
}
!0 = distinct !{!0, !1}
!1 = distinct !{!1, !"own"}
!2 = distinct !{!2, !{!"llvm.loop.vectorize.scalable.enable", i1 false}, !{!"llvm.loop.vectorize.enable", i1 true}}
!3 = !{!"root"}
!4 = !{!"char", !3}
; ----
; to: 23 19
; from: 24
; writes: language: DW_LANG_C11
; writes: !DIObjCProperty(name: "x", line: 3)
; writes: !DIExpression(DW_OP_constu, 3, DW_OP_plus_uconst, 50)
; lacks: irlayers
; lacks: DILayerLoc
; lacks: charType
define void @f() !dbg !1 {
  ret void, !dbg !DILocation(scope: !1, irlayers: !DILayerLocList(!3))
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}
!named = !{!3, !4, !5, !DIExpression(DW_OP_lit3, DW_OP_plus_uconst, 50)}
!0 = distinct !DICompileUnit(language: DW_LANG_C23, file: !2)
!1 = distinct !DISubprogram(type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = !DILayerLoc(file: !2, kind: "high")
!4 = !DIProperty(name: "x", line: 3)
!5 = !DIStringType(charType: !DIBasicType())
!6 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; to: 23
; from: 24
; refuses: %part =: 'bitextract'
; refuses: %whole =: 'bitinsert'
; refuses: %lanes =: 'elementwise' on a load or store
; refuses: @note =: metadata_section_kind
@note = constant i8 0, section ".note", !metadata_section_kind !{}
define void @f(ptr %p, b32 %bits) {
  %part = bitextract i8, b32 %bits, i32 8
  %whole = bitinsert b32 %bits, i8 %part, i32 0
  %lanes = load atomic elementwise <2 x i32>, ptr %p acquire, align 4
  ret void
}
; ----
; to: 23
; from: 24
; writes: calls: ((callee: ^1, tail: 1))
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, calls: ((callee: ^1, tail: 1, indirect: 1)))))
; ----
; to: 24
; writes: @f(i8, ptr nofree)
declare void @f(i8 nofree, ptr nofree)
