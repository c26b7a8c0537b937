cat >debug.ll <<'IR'
define i8 @f(i8 %x) !dbg !1 {
  #dbg_value(i8 %x, !DILocalVariable(scope: !1), !DIExpression(), !2)
  %y = add nsw i8 %x, 1, !dbg !2
  ret i8 %y
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = distinct !DISubprogram(unit: !0)
!2 = !DILocation(scope: !1)
!3 = !{i32 2, !"Debug Info Version", i32 3}
IR
printf 'define i8 @f(i8) {\n  %%2 = add nsw i8 %%0, 1\n  ret i8 %%2\n}\n' >plain.ll
sed 's/nsw //' plain.ll >wraps.ll
llvet 1 diff debug.ll plain.ll
llvet 0 diff --ignore-debug-info debug.ll plain.ll; out_is ''
llvet 1 diff --ignore-debug-info debug.ll wraps.ll
out_is 'debug.ll:3 wraps.ll:2: in @f, this add differs in its flags
  - %y = add nsw i8 %x, 1, !dbg !2
  + %2 = add i8 %0, 1'
llvet 0 roundtrip debug.ll plain.ll; out_is ''

# An old intrinsic that one call does not fit stays beside its successor, under a name of its own.
printf 'declare i8 @llvm.ctlz.i8(i8)\ndefine void @f() {\n  call i8 @llvm.ctlz.i8(i4 1)\n  ret void\n}\n' >stray.ll
llvet 0 diff --no-verify stray.ll stray.ll

# One instruction inserted and another deleted are two differences, however alike the rest is.
# chain STEP INSERTED DELETED: 1,000 additions, with one more after either of those lines.
chain() {
  awk -v step="$1" -v at="$2" -v extra="$3" 'BEGIN {
    print "define i32 @f(i32 %v0) {"
    for (i = 1; i <= 1000; i++) {
      printf "  %%v%d = add i32 %%v%d, %d\n", i, i - 1, step ? step : i
      if (i == at) printf "  %%extra = %s i32 %%v%d, 1\n", extra, i
    }
    print "  ret i32 %v1000\n}" }'
}
for step in 0 1; do
  for extra in add mul; do
    chain $step 100 $extra >early.ll; chain $step 900 $extra >late.ll
    llvet 1 diff late.ll early.ll
    out_is "early.ll:102: in @f, this instruction is only in one module
  + %extra = $extra i32 %v100, 1
late.ll:902: in @f, this instruction is only in one module
  - %extra = $extra i32 %v900, 1"
  done
done

# The same for blocks.
blocks() {
  awk -v at="$1" 'BEGIN {
    print "define void @f(ptr %p) {"
    for (i = 0; i < 700; i++) {
      printf "b%d:\n  store i32 %d, ptr %%p\n  br label %%b%d\n", i, i, i + 1
      if (i == at) print "dead:\n  unreachable"
    }
    print "b700:\n  ret void\n}" }'
}
blocks 5 >early.ll; blocks 690 >late.ll
llvet 1 diff --format=short early.ll late.ll
out_is 'early.ll:20: in @f, this block is only in one module
late.ll:2075: in @f, this block is only in one module'

# Where two lines are equal, what they refer to is shown.
cat >a.ll <<'IR'
@g = global i8 1
define void @f(ptr noundef %p) #0 {
  store i8 0, ptr %p, !mine !0
  ret void
}
define void @"a b"() {
  ret void
}
attributes #0 = { cold nounwind "k"="1" }
!0 = !{}
IR
sed 's/cold nounwind "k"="1"/nounwind "k"="2"/' a.ll >group.ll
llvet 1 diff a.ll group.ll
out_is 'a.ll:2 group.ll:2: @f differs in its attributes: -cold, -"k"="1", +"k"="2"
  - attributes #0 = { cold nounwind "k"="1" }
  + attributes #0 = { nounwind "k"="2" }'
sed 's/noundef/nonnull/' a.ll >param.ll
llvet 1 diff a.ll param.ll; out_has '-noundef on parameter 1'; out_has '+nonnull on parameter 1'
sed 's/!0 = /&distinct /' a.ll >node.ll
llvet 1 diff a.ll node.ll
out_is 'a.ll:3 node.ll:3: in @f, this store differs in its !mine
  - !0 = !{}
  + !0 = distinct !{}'
long=$(printf 'x%.0s' {1..400})
echo "@s = global [401 x i8] c\"${long}a\"" >long-a.ll; echo "@s = global [401 x i8] c\"${long}b\"" >long-b.ll
llvet 1 diff long-a.ll long-b.ll; out_has 'xxxa"'; out_has 'xxxb"'; out_has '  - ...x'
printf '\ntarget triple = "a"\nmodule asm "x"\n' >target-a.ll; printf 'target triple = "b"\ntarget datalayout = "E"\n' >target-b.ll
llvet 1 diff --format=short target-a.ll target-b.ll
out_is 'target-a.ll:2 target-b.ll:1: the target triple differs
target-a.ll:3: the module asm differs
target-b.ll:2: the data layout differs'

# The formats, --stat and --function.
sed 's/i8 1$/i8 2/; s/store i8 0/store i8 7/; s/@"a b"() {/&\n  fence acquire/' a.ll >b.ll
llvet 1 diff --format=json a.ll b.ll
json "it['version'] == 1 and [d['function'] for d in it['differences']] == [None, 'f', 'a b']"
json "it['differences'][2]['a'] is None and it['differences'][2]['b'] == {'file': 'b.ll', 'line': 7, 'text': 'fence acquire'}"
llvet 0 diff --format=json a.ll a.ll; json "it['differences'] == []"
llvet 1 diff --format=sarif a.ll b.ll
json "[(r['ruleId'], r['locations'][0]['physicalLocation']['region']['startLine']) for r in it['runs'][0]['results']] == [(\"difference\", n) for n in (1, 3, 7)]"
llvet 1 diff --format=github a.ll b.ll; out_lines 3; out_has '::error file=b.ll,line=3,'; out_has 'a.ll:3 has: store i8 0'
llvet 1 diff --stat a.ll b.ll
out_is 'a.ll:1 b.ll:1: @g has 1 difference: 1 changed, 0 removed, 0 added
a.ll:3 b.ll:3: @f has 1 difference: 1 changed, 0 removed, 0 added
b.ll:7: @"a b" has 1 difference: 0 changed, 0 removed, 1 added'
llvet 1 diff --format=short --function='a*' a.ll b.ll; out_lines 1; out_has 'b.ll:7'
llvet 0 diff --function='@a b' a.ll group.ll
llvet 2 diff --function=nothing a.ll b.ll; err_has "no function matches 'nothing'"

# Folders.
mkdir -p old/sub new/sub empty
cp a.ll old/same.ll; cp a.ll new/same.ll; cp a.ll old/sub/x.ll; cp node.ll new/sub/x.ll; cp a.ll old/gone.ll; cp a.ll new/sub.ll
llvet 1 diff --format=short old/ new
out_is 'old/gone.ll: this file is only in one directory
new/sub.ll: this file is only in one directory
old/sub/x.ll:3 new/sub/x.ll:3: in @f, this store differs in its !mine'
llvet 1 diff --format=json old new; json "[(bool(d['a']), bool(d['b'])) for d in it['differences']] == [(True, False), (False, True), (True, True)]"
llvet 1 diff --format=sarif old new; json "len(it['runs'][0]['results']) == 3"
llvet 0 diff --exclude=gone.ll --exclude='sub*' old new
echo "$BAD" >new/same.ll
llvet 1 diff --format=json old new; err_has '@missing'; json "it['errors'] == 1 and len(it['differences']) == 3"
llvet 2 diff old a.ll; err_has 'old is a directory and a.ll is not'
llvet 2 diff empty empty; err_has 'found no .ll file'

for pass in APass BPass; do printf '; *** IR Dump After %s on f ***\ndefine void @f() {\n  ret void\n}\n' $pass; done >passes.log
llvet 1 diff --format=short passes.log a.ll; err_has 'passes.log:1:1: error: this is a log'; err_has '[pass-log]'

# A field of a summary that is left at its default equals one that is written out.
summary() { echo '^0 = module: (path: "a", hash: (0, 0, 0, 0, 0))'
  echo "^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (linkage: external$1), insts: 1)))"; }
summary '' >terse.ll; summary ', visibility: default, live: 0' >spelt.ll; summary ', live: 1' >live.ll
llvet 0 diff terse.ll spelt.ll
llvet 1 diff terse.ll live.ll; out_has 'this summary entry differs'

# Many differences on one long line, in calls that share a large group.
long() {
  printf 'define void @f(ptr %%p) { '
  for i in {1..80}; do printf 'call void %%p(i%d 0) #0 ' "$i"; done
  printf 'ret void }\nattributes #0 = { '; printf '"k%d"="'"$1"'" ' {10..50}; echo '}'
}
long 1 >long1.ll; long 2 >long2.ll
llvet 1 diff long1.ll long2.ll; [ "$(grep -c '+"k10"="2".* and 74 more' "$work/.out")" = 80 ]
long 1 | sed 's/ 0)/ 1)/g' >long2.ll
llvet 1 diff --format=json long1.ll long2.ll
json '[len(each["a"]["text"]) > 1500 for each in it["differences"]] == [True] + [False] * 79'

# Each node of one file meets many of the other, and a single difference is still found.
lattice() {
  echo '!n = !{!0}'
  for i in {0..299}; do echo "!$i = !{!$(((i + 1) % 300)), !$(((i + $1) % 300)), i8 $((i == $2))}"; done
}
lattice 1 -1 >narrow.ll; lattice 2 -1 >wide.ll; lattice 2 299 >other.ll
llvet 0 diff narrow.ll wide.ll
llvet 1 diff narrow.ll other.ll; out_has 'the nodes differ in operand 3'

# Past the attributes that are named, the others are still counted.
echo "declare void @f() $(printf '"k%d" ' {10..59})" >many.ll
echo 'declare void @f() "k40" "k50"="other" "z"' >few.ll
llvet 1 diff many.ll few.ll; out_has 'and 43 more'
llvet 1 diff few.ll many.ll; out_has 'and 43 more'
