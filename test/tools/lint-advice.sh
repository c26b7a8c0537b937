# The helps and fixes of the probe lints, which the cases in test/verify do not show.

# probed ATTACHMENT FIELDS GUID FACTOR: a function with one probe and no descriptor.
probed() {
  cat <<END
define void @renamed() $1 {
  call void @llvm.pseudoprobe(i64 $3, i64 1, i32 0, i64 $4)
  ret void
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!1 = distinct !DISubprogram($2, type: !DISubroutineType(types: !{}), unit: !0)
END
}
GUID_OF_F=-3706093650706652785
GUID_OF_MAIN=-2624081020897602054

# LLVM hashes the linkage name, else the subprogram's name, else the function's.
probed '!dbg !1' 'name: "main", linkageName: "f"' $GUID_OF_F -1 >a.ll
llvet 0 check --format=json a.ll
json "it['findings'][0]['help'] == 'list !{i64 $GUID_OF_F, i64 HASH, !\"f\"} there'"
probed '!dbg !1' 'name: "main"' 7 -1 >a.ll
llvet 0 check --format=json a.ll
json "it['findings'][0]['help'] == 'the GUID of @renamed is $GUID_OF_MAIN'"
probed '' 'name: "main"' 7 -1 | sed s/@renamed/@f/ >a.ll
llvet 0 check --format=json a.ll
json "it['findings'][0]['help'] == 'the GUID of @f is $GUID_OF_F'"

probed '' 'name: "f"' 7 25 >a.ll
llvet 0 check --fix --diff --format=json a.ll; out_is ''
llvet 0 check --format=json a.ll
json "[(f['guess'], f['edits'][0]['text']) for f in it['findings'][1]['fixes']] == [(True, '4611686018427387900')]"
