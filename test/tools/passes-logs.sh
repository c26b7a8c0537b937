# Which logs `passes` reads, which it refuses, and what it must not assume about them.
after() { echo "; *** IR Dump After $1 on ${2:-f} ***"; }
f() { printf 'define void @%s(ptr %%p) {\n%b  ret void\n}\n' "${2:-f}" "${1:-}"; }
module() { printf "; ModuleID = 'm'\n%b" "${1:-}"; }
OVERFLOW='  %u = alloca i32, align 4\n  store i64 0, ptr %u, align 4\n'

# The diffs of -print-changed=diff and cdiff, of a function, a module and machine code; any other text.
for text in ' \n-  ret void\n' ' entry:\n+  ret void\n' '\e[31m-entry:\e[0m\n' '\n*** IR for function f ***\n' \
            ' # Machine code for function f: IsSSA\n' 'warning: noise\n'; do
  { echo '*** IR Dump At Start ***'; module; f; after One; printf "$text"; after Two; f; } >diff.log
  llvet 2 passes diff.log; err_has 'is not IR; the diffs of -print-changed=diff'; out_is ''
done
err_has 'diff.log:7: '
# -print-changed=dot-cfg writes files, and nothing to the log.
llvet 2 passes - </dev/null; err_has 'holds no dump'
{ after One '[module]'; module; f; echo noise; f '' g; } >torn.log
llvet 2 passes torn.log; err_has 'torn.log:6: '
{ after One '[module]'; module; f; echo noise; module; f; } >output.log; llvet 0 passes output.log

# Dumps of some blocks are skipped, and the verdict says so if no later dump shows their function.
for text in 'l:   ; preds = %l\n' '"a b":\n' '\n  br label %l\n'; do
  { after One; f; after Loop 'loop %l in function f'; printf '%b' "$text"; } >loop.log
  llvet 0 passes loop.log; out_has 'checking the last loop passes needs -print-module-scope'
done
{ after One; f; after Scc; echo 'Printing <null> Function'; after Loop 'loop %l in function f'; echo ' (loop: %l)'; f "$OVERFLOW"; } >scope.log
llvet 1 passes -Wall -Werror scope.log; out_has 'first at fault: Loop on @f:'

# The words of a crash report, in the program's own text.
for words in 'LLVM ERROR: ' 'Stack dump:' 'PLEASE submit a bug report'; do
  for line in "@m = constant [${#words} x i8] c\"$words\"" "@\"$words\" = global i8 0" "@m = global i8 0 ; $words" \
              "; $words\n!0 = !{!\";\", !\"$words\"}" "source_filename = \"$words\""; do
    { after One '[module]'; module "$line\n"; after Two "$words"; f '' "\"$words\""; } >words.log
    llvet 0 passes words.log; out_has 'no pass is at fault: 2 dumps'; [ "$(grep -c 'cut off\|crash' .out)" = 0 ]
  done
  { after One '[module]'; module "@m = constant [4 x i8] c\"a$words\n"; } >crash.log
  llvet 0 passes crash.log; out_has '[log-cut-off]'
  { after One; f; echo "$words"; } >crash.log
  llvet 0 passes crash.log; out_has 'LLVM reports a crash on line 5'
done

# Without a module in the log, nothing may depend on the data layout.
STORE='  %u = alloca i32, align 4\n  store ptr %p, ptr %u, align 4\n'
for body in "$STORE" \
  '  %u = alloca [12 x i8], align 8\n  %q = getelementptr { i32, i64 }, ptr %u, i32 0, i32 1\n  store i64 0, ptr %q, align 4\n' \
  '  %u = alloca i8, align 1\n  %q = getelementptr i8, ptr %u, i32 65536\n  store i8 0, ptr %q, align 1\n' \
  '  %a = ptrtoaddr ptr %p to i32\n' '  %q = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 -8)\n'; do
  { after One; f "$body"; } >alone.log
  llvet 0 passes -Wall -Werror --llvm=22 alone.log
done
{ after One; f "$OVERFLOW"; } >alone.log; llvet 1 passes -Wall -Werror alone.log
stores_pointer() { { after One '[module]'; module "$2"; f; after Two; f "$STORE"; } >layout.log; llvet "$1" passes -Wall -Werror layout.log; }
stores_pointer 1 ''
stores_pointer 0 'target datalayout = "p:32:32"\n'
stores_pointer 0 'target triple = "armv7-unknown-linux-gnueabi"\n'
stores_pointer 1 'target triple = "x86_64-unknown-linux-gnu"\n'
stores_pointer 1 'target datalayout = "p:32:32"\n@g = global ptr @missing\n'; [ "$(grep -c ub-out .out)" = 0 ]

# An intrinsic of another release is no fault unless the release is named.
{ after One; f; after Two; f '  %a = call i32 @llvm.pext.i32(i32 1, i32 2)\n'; } >newer.log
llvet 0 passes -Wall -Werror newer.log; llvet 0 passes -Werror newer.log; llvet 1 passes -Wall -Werror --llvm=22 newer.log

# The code generator edits the IR of a function that it compiles. No later pass is to blame for that.
legacy() { echo "*** IR Dump After $1 ***${2:+ (function: $2)}"; module; }
machine() { printf '# *** IR Dump After Merge disjoint stack slots ***:\n# Machine code for function %s: IsSSA\n' "$1"; }
clean() { llvet 0 passes -Wall -Werror "$1"; out_has ' 0 changes'; }
{ legacy One 'é'; f '' '"\C3\A9"'; machine 'é'; legacy Two; f "$OVERFLOW" '"\C3\A9"'; } >machine.log; clean machine.log
{ legacy One f; f; f '' g; legacy One g; f "$OVERFLOW"; f '' g; } >unseen.log; clean unseen.log
{ legacy One g; f "$OVERFLOW"; f '' g; } >filtered.log; clean filtered.log
{ after One; f; machine f; after FreeMachineFunctionPass; f "$OVERFLOW"; } >freed.log; clean freed.log
{ cat unseen.log; legacy Two g; f "$OVERFLOW"; f "$OVERFLOW" g; } >real.log
llvet 1 passes -Wall -Werror real.log; out_has 'first at fault: Two on @g:'
{ cat unseen.log; legacy Two f; f "$OVERFLOW"; f '' g; } >again.log
llvet 1 passes -Wall -Werror again.log; out_has 'first at fault: Two on @f:'
{ after One; f; machine f; echo '*** IR Dump After Two ***'; f "$OVERFLOW"; } >again.log
llvet 1 passes -Wall -Werror again.log; out_has 'first at fault: Two on @f:'
