# Probes that `passes` can follow only through metadata: those of calls, and inline contexts.
G=-4929062420463572052
after() { echo "; *** IR Dump After $1 on ${2:-[module]} ***"; }
module() { cat <<IR
; ModuleID = 'm'
declare i32 @step(i32)
define i32 @twice(i32 %x) !dbg !3 {
  call void @llvm.pseudoprobe(i64 $G, i64 1, i32 0, i64 -1), !dbg !4
  %a = call i32 @step(i32 %x), !dbg !6
  %b = call i32 @step(i32 %x), !dbg !8
  call void @llvm.pseudoprobe(i64 $G, i64 1, i32 0, i64 -1), !dbg !12
  ret i32 %x, !dbg !4
}
declare void @llvm.pseudoprobe(i64, i64, i32, i64)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!9}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "demo.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, column: 3, scope: !3)
!5 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 455082007)
!6 = !DILocation(line: 2, column: 3, scope: !5)
!7 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 455082015)
!8 = !DILocation(line: 2, column: 9, scope: !7)
!9 = !{i64 $G, i64 1, !"twice"}
!10 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 455082023)
!11 = distinct !DILocation(line: 3, column: 3, scope: !10)
!12 = !DILocation(line: 2, column: 3, scope: !3, inlinedAt: !11)
IR
}
alone() { after "$1" twice; module | sed -n '/^define/,/^}/p'; }
# loses EDIT INDEX HELP: after that edit by sed, `passes` names the pass, and `probes` agrees.
loses() {
  module >a.ll; module | sed "$1" >b.ll
  llvet 1 probes a.ll b.ll
  { after One; cat a.ll; after Two; cat b.ll; } >lost.log
  llvet 1 passes -Werror lost.log; out_has "probe $2 of GUID $G is lost, though its call is still there"; out_has "$3"
  out_has 'first at fault: Two on @twice: a probe is lost'
  llvet 1 passes -Werror --function=twice --format=json lost.log; json "it['findings'][-1]['rule'] == 'probe-lost'"
}
overwrite='s/455082015/2/'
# With one more call, the calls can no longer be paired by their order.
grow='s/^  ret i32/  call void @other(), !dbg !4\n&/; s/^declare i32.*/&\ndeclare void @other()/'
for more in '' "$grow"; do
  loses "$overwrite; $more" 3 'the discriminator'
  loses "s/455082015/455082039/; $more" 3 'the discriminator'
  loses "s/, !dbg !8/, !dbg !4/; $more" 3 'the discriminator'
  loses "s/, !dbg !8//; $more" 3 'has lost its !dbg'
  loses "/pseudo_probe_desc/d; $more" 2 'the discriminator'
done
loses 's/, !dbg !8/, !dbg !6/' 3 'the discriminator'
loses "/%b = /{h;d}; /!dbg !12/G; $overwrite" 3 'the discriminator'
loses 's/455082023/2/' 1 'the inline context'
loses 's/, !dbg !12//' 1 'has lost its !dbg'
llvet 0 passes -Werror --ignore=probe-lost lost.log; out_has '1 probe gone'

# A call may be deleted, merged with another, hoisted or inlined.
no_line='s/^!6 = .*/!6 = !DILocation(line: 0, scope: !3)/'
for edit in '/%b = /d' "/%b = /d; $no_line" "/!dbg !4$/{/pseudoprobe/{h;d}}; /%a = /G; $no_line"; do
  { after One; module; after Two; module | sed "$edit"; } >fine.log
  llvet 0 passes -Werror fine.log; out_has ' gone'; out_has 'no pass is at fault'
done
{ after One; module; after Two; module | sed '/%b = /d; s/^  ret i32.*/  ret i32 %x, !dbg !13/'
  echo '!13 = !DILocation(line: 2, column: 3, scope: !3, inlinedAt: !8)'; } >inlined.log
llvet 0 passes -Werror inlined.log; [ "$(tail -1 .out)" = 'no pass is at fault: 2 dumps, 1 change' ]

# Dumps of functions hide these probes until the next dump of the module.
{ after One; module; alone Two; } >hidden.log
llvet 0 passes hidden.log; out_has '; checking the probes of calls needs -print-module-scope'
{ cat hidden.log; after Three; module; } >kept.log
llvet 0 passes kept.log; out_is 'no pass is at fault: 3 dumps, 0 changes'
{ cat hidden.log; after Three; module | sed "$overwrite"; } >late.log
llvet 1 passes -Werror late.log; out_has 'first at fault: Three on @twice (or an earlier pass: -print-module-scope would tell)'

# Nothing can be said of the calls before the first dump of the module, or in a function that is gone by the next.
{ alone One; after Two; module | sed "$overwrite"; } >early.log
{ cat hidden.log; after Three; module | sed '/^define/,/^}/d'; } >deleted.log
{ cat hidden.log; after Three; module | sed "1s/'m'/'other'/"; } >other.log
for log in early deleted other; do
  llvet 0 passes $log.log; out_has '; checking the probes of calls needs -print-module-scope'
done
