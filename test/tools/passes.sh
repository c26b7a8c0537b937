F=-3706093650706652785
# body: @f as LLVM dumps it, without the type, the globals, the group and the nodes that it names.
body() { cat <<IR
; Function Attrs: nounwind
define i32 @f(ptr %p, i1 %c) #0 !dbg !4 {
entry:
  call void @llvm.pseudoprobe(i64 $F, i64 1, i32 0, i64 -1), !dbg !5
  %at = getelementptr %struct.S, ptr %p, i32 0, i32 2, i32 1
  %pair = call %struct.P @make(ptr byval(%struct.S) %at, ptr @table) #1
  br i1 %c, label %then, label %end

then:                                             ; preds = %entry
  call void @llvm.pseudoprobe(i64 $F, i64 2, i32 0, i64 -1)
  %x = extractvalue %struct.P %pair, 1
  %more = insertvalue %struct.P { i8 1, i32 2 }, i32 %x, 1
  store i32 %x, ptr %at, align 4, !tbaa !9
  br label %end

end:                                              ; preds = %then, %entry
  ret i32 0
}
IR
}
after() { echo "; *** IR Dump After $1 on ${2:-f} ***"; }
same() { cat; }
shrink() { sed '/%more/d'; }
early_use() { sed '/%at = /{h;d}; /%pair = /G'; }
lose() { sed '/i64 2, i32 0/d'; }
# log EDIT: four dumps of 19 lines or so, of which the last two have that edit.
log() { after One; body; after Two; body | sed 's/!4/!40/; s/#1/#7/; s/%then, %entry/%entry, %then/'
        after Three; body | $1; after Four; body | $1; }

log same >same.log
llvet 0 passes same.log; out_is 'no pass is at fault: 4 dumps, 0 changes'
log shrink >shrink.log
llvet 0 passes --diff - <shrink.log
out_is '<stdin>:39: Three on @f: 10 -> 9 instructions
<stdin>:32: in @f, this instruction is only in one module
  - %more = insertvalue %struct.P { i8 1, i32 2 }, i32 %x, 1
no pass is at fault: 4 dumps, 1 change'
sed 's/$/\r/' shrink.log >crlf.log; llvet 0 passes crlf.log; out_has '4 dumps, 1 change'

# An error is reported once, with what its pass changed.
log early_use >broken.log
llvet 1 passes broken.log; out_has 'broken.log:44:32: error: %at is used before it is defined [dominance]'
out_has '  + %at = getelementptr' || out_has '  + %pair = call'
[ "$(grep -c 'error:' .out)" = 1 ]
[ "$(tail -1 .out)" = 'broken.log:39: first at fault: Three on @f: the IR is invalid on line 44' ]
llvet 1 passes --format=json broken.log; err_has 'first at fault: Three'
json "[(f['line'], f['message']) for f in it['findings']] == [(44, 'Three on @f: %at is used before it is defined')]"
llvet 1 passes --format=sarif broken.log; json "len(it['runs'][0]['results']) == 1"
llvet 1 passes --format=github broken.log; out_has '::error file=broken.log,line=44,'
llvet 2 passes --function=g broken.log; err_has "no function matches 'g'"
garble() { sed 's/%x = extractvalue/%x = extract/; s/label %then,/label %gone,/'; }
log garble >garbled.log
llvet 1 passes --diff --probes --max-errors=1 garbled.log; out_has 'first at fault: Three'; out_has '1 more; --max-errors=0'

# A probe is lost only if its block is still there and can run.
log lose >lost.log
llvet 0 passes --probes lost.log; out_has "lost.log:49:8: warning: probe 2 of GUID $F is lost, though its block %then is still there [probe-lost]"
out_has 'last seen on line 30'; out_has '  lost    @f        f       2'
[ "$(tail -1 .out)" = 'lost.log:39: first at fault: Three on @f: a probe is lost on line 49' ]
llvet 1 passes -Werror lost.log
llvet 0 passes -Werror --ignore=probe-lost lost.log
fold() { sed '/^then:/,/^$/d; s/br i1.*/br label %end/'; }
starve() { lose | sed 's/br i1 %c/br i1 false/'; }
switch_away() { lose | sed 's/br i1.*/switch i8 1, label %then [ i8 1, label %end ]/'; }
trap_first() { lose | sed 's/  br i1.*/  store i1 true, ptr poison, align 1\n&/'; }
for edit in fold starve switch_away trap_first; do
  log $edit >fine.log; llvet 0 passes -Werror fine.log; out_has 'no pass is at fault: 4 dumps, 1 change, 1 probe gone'
done
# A pass may overwrite a probe: with a new index, with the index of another, or with a GUID whose sum with it stays.
for edit in 's/i64 2, i32 0/i64 7, i32 0/; /%more/d' 's/i64 2, i32 0/i64 1, i32 0/' "s/$F, i64 2,/$((F - 1)), i64 3,/"; do
  { after One; body; after Two; body | sed "$edit"; } >overwritten.log
  llvet 1 passes -Werror overwritten.log; out_has "probe 2 of GUID $F is lost"
done
# Of two copies, one may sink into the other.
copy() { sed "s/  ret i32 0/  call void @llvm.pseudoprobe(i64 $F, i64 2, i32 0, i64 -1)\n&/"; }
{ after One; body | copy; after Two; body | lose | copy; } >sunk.log; llvet 0 passes -Werror sunk.log
# Another probe shows that it is the same block, though other edges lead to it.
mate() { sed "s/  store i32.*/&\n  call void @llvm.pseudoprobe(i64 $F, i64 3, i32 0, i64 -1)/"; }
{ after One; body | mate; after Two; body | mate | lose | sed 's/label %then, label %end/label %then, label %then/'; } >mate.log
llvet 1 passes -Werror mate.log; out_has 'probe 2 of'

# A warning that appears; the last line is for the gravest fault.
zero() { sed 's/i64 2, i32 0/i64 2, i32 64/'; }
{ log zero; after Five; body | zero | early_use; } >warns.log
llvet 1 passes --format=short warns.log; out_has '[probe-attr-bits]'
[ "$(tail -2 .out | cut -d: -f3-)" = ' first at fault: Three on @f: a warning appears on line 49
 first at fault: Five on @f: the IR is invalid on line 82' ]
divide() { sed 's/  ret i32 0/  %q = udiv i32 1, 0\n  ret i32 %q/'; }
log divide >wall.log
llvet 0 passes -Werror wall.log
llvet 1 passes -Werror -Wall wall.log; out_has 'first at fault: Three on @f: a warning appears on line 56'

# Before a pass stands what the one before it did. A loop pass shows only in the next dump.
sed 's/Dump After/Dump Before/' broken.log >before.log
llvet 1 passes before.log; out_has 'before.log:39: first at fault: Two on @f:'
{ after One; body; after LICMPass 'loop %l in function f'; printf '\n; Preheader:\n  br label %%l\n'
  echo '*** IR Dump After Old on <unnamed loop> ***'; printf '; Loop:\nl:\n'; after Two; body | early_use; } >loop.log
llvet 1 passes loop.log; out_has 'first at fault: Two on @f (or a loop pass: LICMPass):'
{ after One; body | early_use; } >first.log
llvet 1 passes first.log; out_has 'One on @f (or its input: this is the first dump)'
sed 's/After/Before/' first.log >earlier.log; llvet 1 passes earlier.log; out_has 'first at fault: a pass before One'

# Modules, among other text.
module() { printf "; ModuleID = '${1:-m}'\ntarget datalayout = \"e\"\n%%struct.P = type { i8, i32 }\n%%struct.S = type { i8, i8, %%struct.P }\n"
  printf 'module asm "nop"\n@table = global i8 0\n\n'; body | sed 's/ !dbg !4//; s/, !dbg !5//; s/, !tbaa !9//; /pseudoprobe/d'
  printf '\ndeclare %%struct.P @make(ptr, ptr)\n\ndefine void @"g h"() {\n  call void @z(), !mine !1\n  ret void\n}\n\n'
  printf 'define void @z() {\n  ret void\n}\n\nattributes #0 = { nounwind }\nattributes #1 = { cold }\n\n!0 = !{}\n!1 = !{!0}\n'; }
{ echo 'warning: noise'; echo '*** IR Dump At Start ***'; module; echo '  indented noise'
  echo '*** IR Dump After Idle on f omitted because no change ***'; echo '*** IR Pass Manager on f ignored ***'
  after Same '[module]'; module; after Attrs '[module]'; module | sed 's/cold/hot/'
  after Remove '[module]'; module | sed 's/cold/hot/; /define void @"g h"/,/^}/d'
  after Add '[module]'; module | sed 's/cold/hot/' | shrink
  printf '# *** IR Dump After Greedy (greedy) ***:\n# Machine code for function f: NoPHIs\n'; module; } >modules.log
llvet 0 passes modules.log
[ "$(cut -d' ' -f2- .out)" = 'Attrs on the module: outside its functions
Remove on @g h: deleted, 2 instructions
Add on @f: 8 -> 7 instructions
Add on @g h: new, 2 instructions
pass is at fault: 5 dumps, 4 changes' ]
llvet 0 passes --diff modules.log; out_has 'its attributes: -cold, +hot'
llvet 0 passes --function='g*' modules.log; out_lines 3
{ after One '[module]'; module; after Two '[module]'; module; after Three '[module]'; module | early_use; } >scope.log
llvet 1 passes scope.log; out_has 'scope.log:83: first at fault: Three on @f: the IR is invalid on line 94'; out_has 'scope.log:54: in @f'; out_lines 14
{ after One '[module]'; module; after Two z; printf 'define void @z() {\n  ret void, !mine !8\n}\n'
  after Three '[module]'; module | sed '/@z() {/{n;s/$/, !mine !8/}'; after Four z; printf 'define void @z() {\n  ret void\n}\n'; } >hidden.log
llvet 1 passes hidden.log; out_has 'first at fault: Three on @z (or an earlier pass: -print-module-scope would tell)'
{ echo '*** IR Dump At Start ***'; module | early_use; } >input.log
llvet 1 passes input.log; out_has 'first at fault: the input, in @f'
{ after One '[module]'; module; after One '[module]'; module other | shrink; } >two.log
llvet 0 passes two.log; out_is 'no pass is at fault: 2 dumps, 0 changes'

# The log of an older release.
old() { sed 's/  ret i32 0/  ret i32 zext (i1 icmp eq (ptr @a, ptr @b) to i32)/'; }
log old >old.log; llvet 0 passes old.log; llvet 1 passes --llvm=22 old.log

# Wherever a log is cut off, what is whole is read and the rest is no error.
{ after One '[module]'; module; after Two '[module]'; module; } >whole.log
for lines in 42 46 55 68 72 76 79 80 81; do
  head -n $lines whole.log >cut.log
  llvet 0 passes cut.log; out_has 'cut.log:42:1: warning: the log is cut off in this dump'; out_has '[log-cut-off]'
done
for bytes in 3 9 40 400; do head -c -$bytes whole.log >cut.log; llvet 0 passes cut.log; out_has 'the log is cut off in the dump on line 42'; done
{ head -c -4 whole.log; printf 'PLEASE submit a bug report\nStack dump:\n'; } >cut.log; llvet 0 passes cut.log; out_has 'cut off'
head -n 70 broken.log >cut.log; llvet 1 passes cut.log; out_has 'cut off'; out_has 'first at fault: Three'

echo "$GOOD" >module.ll; llvet 2 passes module.ll; err_has 'module.ll holds no dump'
llvet 2 passes missing.log; err_has 'cannot read missing.log'
mkdir folder; llvet 2 passes folder; err_has 'cannot read folder'

# The other commands know a log, and diff and fmt take one dump.
for i in {1..10}; do cat same.log; done >long.log
for file in same.log modules.log long.log first.log; do
  llvet 1 check --format=short $file; out_lines 1; out_has "is a log of LLVM's passes, not a module; 'llvet passes' reads it [pass-log]"
done
{ after One '[module]'; module; } >commented.ll; llvet 0 check commented.ll
{ after One '[module]'; module | early_use; } >commented.ll; llvet 1 check commented.ll; out_has '[dominance]'
body >a.ll; { echo '*** IR Dump After Two on f ***'; body | lose; } >b.ll
llvet 0 fmt a.ll; out_has '%x = extractvalue %struct.P %pair, 1'
llvet 0 fmt b.ll; out_has '; *** IR Dump After Two on f ***'
llvet 1 diff --format=short a.ll b.ll; out_is 'a.ll:10: in @f, this instruction is only in one module'
sed 's/i32 2, i32 1/i32 2, i32 0/; s/i8 1, i32 2/i8 1, i32 3/; s/@table/@other/' a.ll >c.ll
llvet 1 diff --format=short a.ll c.ll; out_lines 3
module >whole.ll; sed -n '/@f(/,/^}/p' whole.ll >part.ll
llvet 0 diff whole.ll part.ll; llvet 0 diff part.ll whole.ll
llvet 1 check a.ll; out_has '[undefined-name]'
