# --lit: each test is read as its RUN lines would read it.
# lit STATUS RUN-LINE [TEXT]: checks a test that has this RUN line and then the text, wrong by default.
lit() { printf '; RUN: %s\n%s\n' "$2" "${3:-$BAD}" >t.ll; llvet "$1" check --lit --verbose --format=short t.ll; }
passes() { lit 0 "$@"; out_is ''; [ ! -s .err ]; }
skips() { lit 0 "$1"; out_is ''; err_has "$2"; err_has 'skipped 1 of 1 file'; }
places() { [ "$(cut -d: -f2,3 .out | xargs)" = "$1" ]; }

for run in 'opt -S %s | FileCheck %s' 'llc < %s' '%my_opt "%s" -o %t' 'cat %s | opt-22' 'opt %S/t.ll' \
  'cp %s %t.ll && llvm-as %/t.ll' 'not opt -bad-flag %s; opt %s' 'opt -disable-verify=0 %s' 'clang -x ir %s' \
  'env A=1 opt %s 2>&1 >%t' '%if asserts %{ not opt %s %} %else %{ llc %s %}' $'opt \\\n; RUN: <%s' \
  $'true\n; DEFINE: %{o} = not opt\n; DEFINE: %{run} = %{o} %s\n; REDEFINE: %{o} = opt\n; RUN: %{run}' \
  $'opt %s\n; XFAIL: target=aix'; do
  lit 1 "$run"; out_lines 1; out_has '[undefined-name]'
done
for run in 'not llvm-as <%s 2>&1 | FileCheck %s' 'not --crash llc %s' 'opt -disable-verify %s' 'opt %s || true' \
  'env A=1 not opt %s' 'cat %s | not opt' $'opt %s\n; XFAIL: *' $'not opt %s\n; END.\n; RUN: opt %s' \
  '%if a %{ %if b %{ not opt %s %} %} %else %{ not llc %s %}'; do
  passes "$run"
done
skips 'llvm-dis %s.bc -o - | FileCheck %s' 'no RUN line reads it'
skips 'llc -x mir %s' 'no RUN line reads it'
skips 'echo %%s | opt' 'no RUN line reads it'
skips 'cp %s %t.ll; llvm-extract x.bc -o %t.ll; opt %t.ll' 'no RUN line reads it'
for run in '%python %s | opt' 'grep -v x %s >%t; opt %t' 'cat %S/other.ll %s | opt' 'sed y/a/b/ %s | opt' \
  'sed -f script %s | opt' "sed 's/\\(a\\)\\1//' %s | opt" "sed -E 's/(a{99}){99}//' %s | opt" 'sed s/a %s | opt' \
  "sed '$(printf 's/./&&&&&&&&/g;%.0s' {1..12})' %s | opt"; do
  skips "$run" 'does not follow'
done
llvet 0 check --lit --format=json t.ll; json "it['skipped'] == 1"
passes 'touch made; rm t.ll; opt %s' "$GOOD"; [ ! -e made ]; [ -e t.ll ]

# A file without RUN lines is an ordinary module, unless it is an input of tests.
mkdir Inputs; echo "$BAD" | tee plain.ll >Inputs/a.ll
llvet 1 check --lit plain.ll
llvet 0 check --lit Inputs; err_has 'skipped 1'

# Comments hold in a test that may fail, and its warnings count only if it has no error.
passes 'not opt %s' "$BAD ; llvet: expect[undefined-name]"
passes 'not opt %s' "$BAD"$'\n@h = global i8 300'
lit 0 'not opt %s' "$WARNS"; out_has integer-truncated

broken=$'!n = !{!0}\n!0 = !DILocation(scope: !{})'
lit 0 'opt %s' "$broken"; out_has 'warning:'
lit 1 'opt %s; opt -disable-upgrade-debug-info %s' "$broken"
program=$'define void @f(ptr addrspace(7) %p) {\n  call void %p()\n  ret void\n}'
passes 'llvm-as -data-layout=P7 %s' "$program"
lit 1 'llvm-as -data-layout P8 %s' "$program"; out_has t.ll:3:

# sed
passes "sed 's/TYPE/i8/g' %s | opt" '@g = global [1 x TYPE] [TYPE 1]'
passes "sed -e 's,TYPE,i8,' -e \"s/ONE/1/\" <%s >%t.ll; opt %t.ll" '@g = global TYPE ONE'
passes "sed -E 's/^(.*) <- (i[0-9]+)/\\1 = global \\2/' %s | opt" '@g <- i8 1'
passes "sed 's/x/i8/2I;s//1/2' %s | opt" '@x = global X x'
passes "sed --expression='/missing/d' %s | opt" "$BAD"$'\n'"$GOOD"
passes "sed -n '/^BEGIN/,/^END/!p' %s | opt" $'BEGIN\nwrong\nEND\n'"$GOOD"
passes "sed '2,3d;\$d' %s | opt" $'wrong\nwrong\n'"$GOOD"$'\nwrong'
passes "sed -n 's/^keep//p' %s | opt" $'wrong\nkeep'"$GOOD"
passes "cp %s %t; sed -i 's/ *;[;]/\\n/' %t; opt %t" "$GOOD ;;@h = global ptr @g"
lit 1 "sed 's/;A://' %s | opt; sed 's/;B://' %s | not opt" ";A:$BAD"$'\n;B:wrong'; places 2:20
lit 1 "sed 2d %s | sed s/TYPE/i0/ | opt" $'wrong\n@g = global TYPE 1'; places 3:13
lit 1 "sed s/T/i8/ %s | opt; sed s/T/i16/ %s | opt" '@g = global { T, ptr } { T 1, ptr @missing }'; out_lines 1

# split-file
cat >split.ll <<'EOF_TEST'
; RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
; RUN: not llvm-as bad.ll 2>&1 | FileCheck %s --input-file=expected.ll
; RUN: opt ./good.ll -profile list.txt
; RUN: cat head.ll %t/tail.ll >both.ll; llc <both.ll
;--- bad.ll
@g = global ptr @missing
;--- good.ll
@g   = global i8 1
//--- list.txt
no   IR
;--- expected.ll
no IR
;--- head.ll
@a = global ptr @b
;--- tail.ll
@b = global i8 1
;--- unnamed.ll
@g = global i8 1
EOF_TEST
llvet 1 check split.ll
llvet 0 check --lit split.ll; out_is ''
llvet 0 roundtrip --lit split.ll; out_is ''
sed 's/i8 1/ptr @nowhere/' split.ll >wrong.ll
llvet 1 check --lit --format=short wrong.ll; places '8:19 16:17 18:17'
llvet 1 roundtrip --lit --format=short wrong.ll; places '8:19 16:17 18:17'

llvet 0 fmt --lit split.ll; sed 's/@g   =/@g =/' split.ll | cmp - .out
sed 's/@g   =/@g/' split.ll >wrong.ll
llvet 1 fmt --lit --check wrong.ll; err_has wrong.ll:8:
printf "; RUN: sed 's/T  /i8 /' %%s | opt\n@g = global T  1\n" >edited.ll
llvet 0 fmt --lit --check edited.ll; err_has 'skipped 1'
printf '; RUN: not opt %%s\ndefine  (\n' >negative.ll
echo --lit >.llvetrc
llvet 0 fmt --check negative.ll
