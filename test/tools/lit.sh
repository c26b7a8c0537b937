# --lit: each test is read as its RUN lines would read it.
# lit STATUS RUN-LINE [TEXT]: checks a test that has this RUN line and then the text, wrong by default.
lit() { printf '; RUN: %s\n%s\n' "$2" "${3:-$BAD}" >t.ll; llvet "$1" check --lit --verbose --format=short t.ll; }
passes() { lit 0 "$@"; out_is ''; [ ! -s .err ]; }
skips() { lit 0 "$1"; out_is ''; err_has "$2"; err_has 'skipped 1 of 1 file'; }
places() { [ "$(cut -d: -f2,3 .out | xargs)" = "$1" ]; }

for run in 'opt -S %s | FileCheck %s' 'llc < %s' 'opt "%s" -o %t' 'cat %s | opt-22' 'opt %S/t.ll' 'llc -O0 %s' \
  'cp %s %t.ll && llvm-as %/t.ll' 'not opt -bad-flag %s && opt %s' 'opt -disable-verify=0 %s' 'opt %s 2>%t.err' \
  'env A=1 opt %s 2>&1 >%t' '%if asserts %{ not opt %s %} %else %{ llc %s %}' $'op\\\n; RUN:t <%s' \
  'echo %%x | llvm-as %s' $'opt %s\n; XFAIL: target=aix' $'opt %s\n; REQUIRES: asserts\n; UNSUPPORTED: a, b'; do
  lit 1 "$run"; out_lines 1; out_has '[undefined-name]'
done
for run in 'not llvm-as <%s 2>&1 | FileCheck %s' 'not --crash llc %s' 'opt -disable-verify %s' \
  'env A=1 not opt %s' 'cat %s | not opt' $'not opt %s\n; END.\n; RUN: opt %s' \
  $'opt %s\n; '{XFAIL,UNSUPPORTED}': '{'*',true,'a, true'}; do
  passes "$run"
done
skips 'llvm-dis %s.bc -o - | FileCheck %s' 'no RUN line reads it'
skips 'cp %s %t.ll && llvm-extract x.bc -o=%t.ll && opt %t.ll' 'no RUN line reads it'
skips 'cp %s %t.ll && false 2>%t.ll && opt %t.ll' 'no RUN line reads it'

# Standard input is read only if no other file is named.
skips 'opt -S %S/other.ll <%s' 'no RUN line reads it'
skips 'opt -O1 %S/other.ll <%s' 'a command or an option'
lit 1 'opt -o - - <%s'; lit 1 'llc -mtriple x86_64 <%s'

# A tool of one release says nothing about another.
skips 'opt-16 %s' 'another release'
llvet 1 check --lit --llvm=16 t.ll
llvet 0 check --lit --llvm=17 t.ll; err_has 'skipped 1'
lit 1 'llvm-as %s -o %t && llvm-link-16 %t'

# Anything that is not modelled skips the whole test, even beside a command that is.
unmodelled() { for run in "${@:2}"; do skips "$run"$'\n; RUN: opt %s' "$1"; done; }
unmodelled 'shell syntax' 'opt %s || true' 'opt %s; true' 'opt %s &' '(opt %s)' 'opt $X' 'opt "$X"' 'opt `x`' 'opt *.ll' \
  "opt 'a" 'opt a\ b' 'opt >a >b' 'opt >&2' 'opt # x' '| opt'
skips 'opt %s \' 'shell syntax'
unmodelled substitution '%my_opt %s' '%python x' 'opt %{flags}' 'opt %(line)' '%spirv_opt' 'opt %target' \
  '%if a %{ %if b %{ not opt %s %} %} %else %{ not llc %s %}' '%if false %{ opt %s %}'
unmodelled 'a command or an option' 'my-opt %s' 'pushd %t' 'env -u A not opt %s' 'A=1 opt %s' 'llc -x mir %s' 'opt @flags' \
  'opt --version %s' 'cat -n %s' 'cp -r a b' 'cd a' 'sed -i s/a/b/ %t' 'sed -n p %s' 'split-file --x %s %t' \
  'opt -profile %s <%t.bc' 'llc a.mir'
unmodelled 'a command or an option' 'llc -mcpu=help <%s' 'llc -mattr=+help,+avx %s' 'llc -mcpu help %s' 'opt a.bc %s'
unmodelled 'does not verify all' 'llvm-extract -func=f %s' 'llvm-link --only-needed a.bc %s' 'lli <%s' 'llvm-split %s'
unmodelled 'a path' 'opt %t/a/../b.ll'
unmodelled 'a condition' $'true\n; XFAIL: !false' $'true\n; UNSUPPORTED: target={{.*}}' $'true\n; REQUIRES: false'
unmodelled 'change it' 'grep -v x %s >%t && opt %t' 'cat %S/other.ll %s | opt' 'echo >%s' 'split-file %S/other %t' \
  'cp %s %t && echo x >>%t && opt %t' 'opt -data-layout=%t %s'
for edit in y/a/b/ 's/\(a\)\1//' 's/\(a\{99\}\)\{99\}//' s/a 2d /a/,/b/d s/a/b/2 s//b/ 's/a/\U&/' 's|a\|b|c|' s/a/%t/ \
  's/\(/a/' "$(printf 's/./&&&&&&&&/g;%.0s' {1..12})"; do
  unmodelled 'change it' "sed '$edit' %s | opt"
done
llvet 0 check --lit --format=json t.ll; json "it['skipped'] == 1"
passes 'touch made && rm t.ll && opt %s' "$GOOD"; [ ! -e made ]; [ -e t.ll ]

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
lit 1 'opt %s && opt -disable-upgrade-debug-info %s' "$broken"
program=$'define void @f(ptr addrspace(7) %p) {\n  call void %p()\n  ret void\n}'
passes 'llvm-as -data-layout=P7 %s' "$program"
lit 1 'llvm-as -data-layout P8 %s' "$program"; out_has t.ll:3:
passes 'opt -data-layout=P7 %s' $'target datalayout = "e" ; overridden\n'"$program"
lit 1 'opt -data-layout=e %s' $'target datalayout = "P7"\n'"$program"; out_has t.ll:4:
lit 0 'opt -data-layout=P7 %s' $'target  datalayout="e"\n'"$program"; err_has 'skipped 1'

# opt and llc take the data layout from the target, and llvm-as does not.
program=${program/7/1}
passes 'llc -mtriple=avr <%s' "$program"
llvet 0 fmt --lit --check t.ll; llvet 0 roundtrip --lit t.ll
passes 'llc -march avr <%s' "$program"
passes 'opt %s' $'target triple = "avr"\n'"$program"
lit 1 'llvm-as %s' $'target triple = "avr"\n'"$program"
lit 1 'opt -mtriple=x86_64 %s' $'target triple = "avr"\n'"$program"
lit 1 'llc -mtriple=avr <%s' "$program"$'\n'"$BAD"; out_lines 1; out_has '[undefined-name]'

# llc alone replaces the text's own layout.
passes 'llc -mtriple=avr <%s' $'target datalayout = "e"\n'"$program"
passes 'llc <%s' 'target datalayout = "bad"'
lit 1 'opt -mtriple=x86_64 %s' 'target datalayout = "bad"'
lit 1 'llc -mtriple=x86_64 <%s && opt %s' 'target datalayout = "bad"'

# sed
passes "sed 's/TYPE/i8/g' %s | opt" '@g = global [1 x TYPE] [TYPE 1]'
passes "sed -e 's,TYPE,i8,' -e \"s/ONE/1/\" <%s >%t.ll && opt %t.ll" '@g = global TYPE ONE'
passes "sed -E 's/^(.*) <- (i[0-9]+)/\\1 = global \\2/' %s | opt" '@g <- i8 1'
passes "sed '/missing/d' %s | opt" "$BAD"$'\n'"$GOOD"
passes "sed 's/ *;[;]/\\n/; s/a\\/b/i8/' %s | opt" '@g = global a/b 1 ;;@h = global ptr @g'
lit 1 "sed 's/;A://' %s | opt && sed 's/;B://' %s | not opt" ";A:$BAD"$'\n;B:wrong'; places 2:20
lit 1 "sed /^wrong/d %s | sed s/TYPE/i0/ | opt" $'wrong\n@g = global TYPE 1'; places 3:13
lit 1 "sed s/T/i8/ %s | opt && sed s/T/i16/ %s | opt" '@g = global { T, ptr } { T 1, ptr @missing }'; out_lines 1

# split-file
cat >split.ll <<'EOF_TEST'
; RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
; RUN: not llvm-as bad.ll 2>&1 | FileCheck %s --input-file=expected.ll
; RUN: opt ./good.ll -profile=list.txt
; RUN: cat head.ll %t/tail.ll >both.ll && llc <both.ll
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
llvet 1 check --lit --format=short wrong.ll; places '8:19 16:17'
llvet 1 roundtrip --lit --format=short wrong.ll; places '8:19 16:17'

llvet 0 fmt --lit split.ll; sed 's/@g   =/@g =/' split.ll | cmp - .out
sed 's/@g   =/@g/' split.ll >wrong.ll
llvet 1 fmt --lit --check wrong.ll; err_has wrong.ll:8:
printf "; RUN: sed 's/T  /i8 /' %%s | opt\n@g = global T  1\n" >edited.ll
llvet 0 fmt --lit --check edited.ll; err_has 'skipped 1'
printf '; RUN: not opt %%s\ndefine  (\n' >negative.ll
echo --lit >.llvetrc
llvet 0 fmt --check negative.ll

# A repeat is not tried on a very long line, from each byte of which it might read the rest.
long_line() { printf "; RUN: sed '%s' %%s | opt\n; %05000d\n@g = global TY 0\n" "$1" 0; }
llvet 1 check --lit - < <(long_line s/TY/void/)
llvet 0 check --lit - < <(long_line 's/TY*/void/'); err_has 'skipped 1'
