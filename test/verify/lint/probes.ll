; The edges of the probe rules. Their plain cases are the examples in rules.def.
define void @f() {
  call void @llvm.pseudoprobe(i64 -3706093650706652785, i64 4294967295, i32 7, i64 101)
  call void @llvm.pseudoprobe(i64 14740650423002898831, i64 1, i32 0, i64 0) memory(inaccessiblemem: write)
  ret void
}
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
define void @f() {
  call void @llvm.pseudoprobe(i64 -3706093650706652785, i64 4294967296, i32 0, i64 1) ; warning[probe-index-range]@57-70: this probe has the index 4294967296, expected 1 to 4294967295 ; warning[probe-factor-scale]@80-84: this probe has the factor 1, which looks like a percentage but means almost zero
  ret void
}
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
define void @f() {
  call void @llvm.pseudoprobe(i64 7, i64 1, i32 0, i64 -1) ; warning[probe-desc-missing]@31-35: the GUID 7 has no descriptor in !llvm.pseudo_probe_desc
  call void @llvm.pseudoprobe(i64 7, i64 2, i32 0, i64 -1)
  ret void
}
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
define void @f() {
  call void @llvm.pseudoprobe(i64 7, i64 1, i32 0, i64 -1)
  ret void
}
!llvm.module.flags = !{!1}
!1 = !{i32 1, !"EnableSplitLTOUnit", i32 0}
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
define available_externally void @g() {
  call void @llvm.pseudoprobe(i64 7, i64 1, i32 0, i64 -1)
  ret void
}
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
define void @f() {
  call void @llvm.pseudoprobe(i64 7, i64 1, i64 0, i64 -1) ; error[probe-signature]@45-49: argument 3 of llvm.pseudoprobe (attributes) is i64, expected i32
  ret void
}
declare void @llvm.pseudoprobe(i64 immarg, i64 immarg, i32 immarg, i64 immarg)
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
define void @f() {
  call void @llvm.pseudoprobe(i64 7, i64 1, i32 0)
  ret void
}
declare void @llvm.pseudoprobe(i64, i64, i32) ; error[probe-signature]@14-30: llvm.pseudoprobe has 3 arguments here, expected 4
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
declare void @llvm.pseudoprobe.i64(i64, i64, i32, i64) ; warning[probe-decl-unusable]@14-34: @llvm.pseudoprobe.i64 is not the probe intrinsic, and becomes a call of an external symbol
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
; ----
; A fourth field is ignored, and a missing third is not.
!llvm.pseudo_probe_desc = !{!0, !1}
!0 = !{i64 -3706093650706652785, i64 0, !"f", null}
!1 = !{i64 1, i64 0} ; warning[probe-desc-shape]@1-2: this probe descriptor is not two i64 and a string
; ----
; The discriminators: a direct call with index 2 and factor 100, the same of kind 0, and no probe.
define void @f() !dbg !2 {
  call void @g(), !dbg !DILocation(scope: !DILexicalBlockFile(scope: !2, discriminator: 455082007))
  call void @g(), !dbg !DILocation(scope: !DILexicalBlockFile(scope: !2, discriminator: 320864279)) ; warning[probe-call-encoding]@3-6: the probe in this call's discriminator 320864279 has kind 0, index 2 and factor 100%
  call void @g(), !dbg !DILocation(scope: !DILexicalBlockFile(scope: !2, discriminator: 31))
  ret void
}
declare void @g()
!llvm.pseudo_probe_desc = !{!0}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!3}
!0 = !{i64 -3706093650706652785, i64 0, !"f"}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!2 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !1)
!3 = !{i32 2, !"Debug Info Version", i32 3}
