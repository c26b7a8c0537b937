probe() { echo "  call void @llvm.pseudoprobe(i64 $1, i64 $2, i32 0, i64 ${3:--1})"; }
define() { printf 'define void @%s() {\nentry:\n%s\n  ret void\n}\n' "$1" "$2"; }
F=-3706093650706652785 MAIN=-2624081020897602054
{ define main "$(probe $MAIN 1; probe $MAIN 2; probe $MAIN 3)"; define f "$(probe $F 1; probe $F 2)"
  echo "!llvm.pseudo_probe_desc = !{!0} !0 = !{i64 $MAIN, i64 77, !\"main\"}"; } >before.ll
define main "$(probe $MAIN 1; probe $MAIN 1; probe $MAIN 2 4611686018427387904; probe $MAIN 3; probe $F 1)" >after.ll

llvet 0 probes before.ll; out_has "@main  GUID $MAIN  hash 77"; out_has '4     2      block  100%    %entry  main'
llvet 0 probes before.ll before.ll; out_is 'no change'
llvet 0 probes --format=json before.ll after.ll
json "sorted((c['change'], c['function'], c['index']) for c in it['changes']) == [('copied', 'main', 1), ('deleted', 'f', 2), ('factor', 'main', 2), ('inlined', 'f', 1), ('inlined', 'main', 1)]"
sed -i '/i64 3,/d' after.ll
llvet 1 probes before.ll after.ll; out_has 'lost'

# A call's own probe, which goes when the call is inlined.
cat >call.ll <<'IR'
define void @main() !dbg !1 {
  call void @f(), !dbg !3
  ret void
}
declare void @f()
!llvm.dbg.cu = !{!0}
!llvm.pseudo_probe_desc = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = distinct !DISubprogram(name: "main", unit: !0)
!2 = distinct !DISubprogram(name: "f", unit: !0)
!3 = !DILocation(scope: !DILexicalBlockFile(scope: !1, discriminator: 455082007))
!4 = !{i64 -2624081020897602054, i64 0, !"main"}
IR
sed "2s/.*/$(probe $F 1), !dbg !DILocation(scope: !2, inlinedAt: !3)/" call.ll >inlined.ll
llvet 0 probes call.ll; out_has '2      direct-call  100%'
llvet 0 probes --format=json inlined.ll
json "it['functions'][0]['probes'][0]['inlined_at'] == [{'guid': '$MAIN', 'origin': 'main', 'index': 2}]"
llvet 0 probes call.ll inlined.ll; out_has 'inlined'

# Totals, --function, and the place in the source.
llvet 0 probes before.ll; out_has 'total: 5 probes in 2 functions; 5 of blocks, 0 of calls, 0 inlined'
llvet 0 probes --function=f --format=json before.ll; json "[f['name'] for f in it['functions']] == ['f'] and it['totals']['blocks'] == 2"
llvet 0 probes --function=f before.ll after.ll; out_has 'total: 1 inlined, 1 deleted'
llvet 2 probes --function=g before.ll; err_has "no function matches 'g'"
llvet 2 probes --function=g before.ll after.ll
echo "$GOOD" >none.ll; llvet 0 probes none.ll; out_is 'no probes'
sed 's/DILocation(/&line: 12, /; s/DILexicalBlockFile(/&file: !DIFile(filename: "src\/main.c", directory: ""), /' call.ll >source.ll
llvet 0 probes source.ll; out_has 'main    main.c:12'
llvet 0 probes --format=json source.ll; json "it['functions'][0]['probes'][0]['source'] == {'file': 'src/main.c', 'line': 12}"

# A new CFG hash makes the profile stale. Only a -Werror on the command line fails on that.
sed 's/i64 77,/i64 78,/' before.ll >rehashed.ll
llvet 0 probes before.ll rehashed.ll
out_is 'CHANGE  FUNCTION  CFG HASH BEFORE  AFTER
hash    @main     77               78
total: 1 with a stale profile'
llvet 1 probes -Werror --format=json before.ll rehashed.ll
json "it['hashes'] == [{'function': 'main', 'guid': '$MAIN', 'before': '77', 'after': '78'}]"
llvet 0 probes -Werror --function=f before.ll rehashed.ll
echo -Werror >.llvetrc; llvet 0 probes before.ll rehashed.ll; rm .llvetrc

# The clone of a coroutine counts under the coroutine's name.
sed 's/@main/@main.resume/; s/name: "main"/&, linkageName: "main.resume"/' call.ll >clone.ll
llvet 0 probes clone.ll; out_has "@main.resume  GUID $MAIN  hash 0"
llvet 0 probes --format=json clone.ll; json "it['functions'][0]['probes'][0]['origin'] == 'main'"

# Long names lose their middle, and what has no room goes below its row.
long=$(printf 'né%.0s' {1..90})
sed "s/name: \"main\"/name: \"start${long}end\"/; s/@main/@\"$long\"/" inlined.ll >long.ll
for COLUMNS in 70 100; do
  export COLUMNS
  for files in long.ll 'long.ll inlined.ll'; do
    llvet 0 probes $files; out_has '      inlined at'; out_has '   startné'; out_has 'néend:2'; out_has '...'
    python3 -c "assert $COLUMNS - 10 < max(len(l.rstrip()) for l in open('.out', encoding='utf-8')) <= $COLUMNS"
  done
done

# A wide character takes two columns.
wide=$(printf '漢%.0s' {1..90})
sed "s/name: \"main\"/name: \"$wide\"/; s/@main/@\"$wide\"/" inlined.ll >wide.ll
for COLUMNS in 70 71 72 73; do
  export COLUMNS
  llvet 0 probes wide.ll; out_has '漢...漢'
  python3 -c "assert $COLUMNS - 10 < max(len(l.rstrip()) + l.count('\u6f22') for l in open('.out', encoding='utf-8')) <= $COLUMNS"
done

# deep INDEX NAME: a probe that is inlined 150 deep, and whose outermost call has that index.
deep() {
  printf 'define void @%s() !dbg !4 {\n  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1), !dbg !160\n  ret void\n}\n' "$2"
  printf '!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}\n!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)\n'
  printf '!1 = !DIFile(filename: "a.c", directory: "")\n!2 = !{i32 2, !"Debug Info Version", i32 3}\n!3 = !DISubroutineType(types: !{})\n'
  printf '!4 = distinct !DISubprogram(name: "%s", type: !3, spFlags: DISPFlagDefinition, unit: !0)\n' "$2"
  printf '!5 = !DILexicalBlockFile(scope: !4, discriminator: %d)\n!10 = !DILocation(scope: !5)\n' $((186646535 + 8 * $1))
  for i in {11..160}; do printf '!%d = distinct !DILocation(scope: !4, inlinedAt: !%d)\n' $i $((i - 1)); done
}
deep 1 f >deep1.ll; deep 2 f >deep2.ll; deep 1 "a$(printf 'n%.0s' {1..9000})z" >huge.ll
llvet 0 probes deep1.ll; out_has ' 50 more'
llvet 0 probes --format=json deep1.ll; json "[(len(p['inlined_at']), p['inline_depth']) for p in it['functions'][0]['probes']] == [(100, 150)]"
llvet 0 probes deep1.ll deep1.ll; out_is 'no change'
llvet 1 probes deep1.ll deep2.ll; out_has '1 lost'
llvet 0 probes --format=json huge.ll; json "len(it['functions'][0]['name']) == 9002"
json "it['functions'][0]['probes'][0]['inlined_at'][0]['origin'] == 'a' + 'n' * 255 + '...' + 'n' * 255 + 'z'"
