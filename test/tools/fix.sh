# check --fix, as a user sees it. test/tools/fixes.c has the engine's hard cases.
module() { printf 'declare fastcc void @g()\r\n; why\r\ndefine void @f() {\r\n  call   %svoid @g() ; how%s\r\n  ret void\r\n}' "$@"; }
module '' >wrong.ll
module 'fastcc ' | tr -d ' ' >right
is_right() { tr -d ' ' <"$1" | cmp - right; }

cp wrong.ll a.ll
llvet 0 check --statistics a.ll; out_has '1 fixable'
llvet 1 check --fix --diff a.ll; cmp a.ll wrong.ll; err_has 'would fix 1 diagnostic'
patch -s --binary -p0 <.out; is_right a.ll
llvet 0 check --fix --diff a.ll; out_is ''
llvet 2 check --diff a.ll
llvet 2 check --fix --diff --statistics a.ll

cp wrong.ll b.ll; chmod 640 b.ll; touch -d 2001-01-01 a.ll
llvet 0 check -Werror --fix --format=json a.ll b.ll; json "it['fixed'] == 1 and not it['findings']"
cmp a.ll b.ll; on_windows || [ "$(stat -c %a b.ll)" = 640 ]; [ "$(date -r a.ll +%Y)" = 2001 ]

# What remains is reported, and standard input is fixed onto standard output.
{ echo "@h = global ptr @missing"; cat wrong.ll; } >mixed.ll
llvet 1 check --fix - <mixed.ll; out_has fastcc; err_has undefined-name; cp .out piped
llvet 1 check --fix --format=short mixed.ll; out_lines 1; out_has undefined-name; cmp mixed.ll piped

# Guesses, and diagnostics that are not shown, are left alone.
unchanged() { cp c.ll before; llvet "$1" check --fix "${@:2}" c.ll; cmp c.ll before; }
echo "$GOOD ; llvet: ignore[integer-truncated]" >c.ll; unchanged 0; out_has unused-directive
module '' ' ; llvet: ignore[call-mismatch]' >c.ll; unchanged 0
cp wrong.ll c.ll; unchanged 0 --ignore=call-mismatch
{ echo '; RUN: not opt %s'; cat wrong.ll; } >c.ll; unchanged 0 --lit

# Under --lit, a fix lands in its part, and on a line that sed changes elsewhere.
{ printf '; RUN: split-file %%s %%t && opt %%t/a.ll\n;--- x.txt\nno IR\n;--- a.ll\n'; cat wrong.ll; } >c.ll
llvet 0 check -Werror --lit --fix c.ll; tail -n +5 c.ll | cmp - a.ll
{ echo "; RUN: sed 's/;ON//' %s | opt"; sed 's/^  call/;ON&/' wrong.ll; } >c.ll
llvet 0 check -Werror --lit --fix c.ll; tail -n +2 c.ll | sed 's/;ON//' | cmp - a.ll

# A write that fails loses nothing, and the diagnostic still stands.
{ cat wrong.ll; seq -f $'\n; %g' 1000; } >c.ll
if ! on_windows; then
  (limit_file_size; llvet 2 check --fix --format=short c.ll)
  err_has 'cannot write'; out_has call-mismatch; head -c "$(wc -c <wrong.ll)" c.ll | cmp - wrong.ll
fi

# An older release gets the declarations that it needs, after a last line that has no end.
printf '%s\n' 'define i32 @f(i32 %a) {' '  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, i32 %a)' \
  '  %b = call i32 @llvm.smax.i32(i32 %a, i32 1)' '  %c = call i32 @llvm.smax.i32(i32 %b, i32 2)' '  ret i32 %c' >calls.ll
printf '} ; the end' >>calls.ll
llvet 0 check --llvm=17 --fix calls.ll
printf '%s\n' '} ; the end' 'declare void @llvm.experimental.stackmap(i64, i32, ...)' 'declare i32 @llvm.smax.i32(i32, i32)' |
  cmp - <(tail -n 3 calls.ll)
