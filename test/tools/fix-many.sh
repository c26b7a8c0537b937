# --fix applies every safe fix, however many are unsafe, and says how many it leaves out.

# repeat COUNT TEXT: @N@ stands for the number of each copy.
repeat() { for ((i = 0; i < $1; i++)); do printf '%b' "${2//@N@/$i}"; done; }
# fixes STATUS LEFT_OUT [FLAG...]: a.ll becomes wanted.ll, and a second run changes nothing.
fixes() {
  llvet "$1" check --fix "${@:3}" a.ll; cmp a.ll wanted.ll
  if [ "$2" = 0 ]; then [[ $(<.err) != *'left out'* ]]; else err_has "a.ll: left out $2 fix"; fi
  llvet "$1" check --fix "${@:3}" a.ll; cmp a.ll wanted.ll
}
# mixed LEFT_OUT HEAD ITEM TAIL: 200 items, in which only `ptr 0` has a safe fix.
mixed() {
  { printf '%b' "$2"; repeat 200 "$3"; printf '%b' "$4"; } >a.ll
  sed 's/ptr 0/ptr null/g' a.ll >wanted.ll
  fixes 1 "$1"
}

# The new error is at the fix, on its line, at a use of its name, or elsewhere in its function.
mixed 200 '' '@a@N@ = global ptr 0\n@b@N@ = global half 1e9\n' ''
mixed 200 '' '@a@N@ = global ptr 0 @b@N@ = global half 1e9 ' '\n'
mixed 200 '' '@a@N@ = global ptr 0\n@b@N@ = global int 1.5\n' ''
mixed 200 'define void @f() {\n' '%a@N@ = add int 1, 1\nstore i64 %a@N@, ptr 0\nstore i64 %a@N@, ptr null\n' 'ret void\n}\n'
mixed 200 '' '%t@N@ = type { int }\n@a@N@ = global ptr 0\n@b@N@ = global %t@N@ { i8 1 }\n' ''
mixed 200 '' 'define int @f@N@() {\nret i8 1\n}\n@a@N@ = global ptr 0\n' ''
mixed 1 'define int @f() {\nret i8 1\n}\n' '@a@N@ = global ptr 0\n' ''
llvet 1 check --fix --format=sarif a.ll; out_has 'left out 1 fix '

# Nothing ties this error to the fix that uncovers it, so that fix is found by halving.
mixed 1 '%t = type { int }\n%u = type { %t }\n@u = global %u zeroinitializer\n' '@a@N@ = global ptr 0\n' \
  'define void @f(%u %u) {\n%x = extractvalue %u %u, 0, 1\nret void\n}\n'

# An error that is blamed on the whole function does not keep a safe fix out.
mixed 201 '%t = type { int }\n%u = type { %t }\ndefine void @f(%u %v) {\n%x = extractvalue %u %v, 0, 1\n' \
  '%a@N@ = add int 1, 1\nstore i64 %a@N@, ptr 0\n' 'ret void\n}\n'

# Long lists, in which only the first mistake is reported.
{ printf '%%t = type {'; repeat 300 'int, char, { short }, i8[2], ptr*, '; echo 'i1}'; } >a.ll
{ printf '%%t = type {'; repeat 300 'i32, i8, { i16 }, [2 x i8], ptr, '; echo 'i1}'; } >wanted.ll
fixes 0 0
{ echo '@a = global [901 x i64] ['; repeat 300 'i64 1L, i64 2u, i64 3, // c\n'; echo 'i64 0]'; } >a.ll
{ echo '@a = global [901 x i64] ['; repeat 300 'i64 1, i64 2, i64 3, ; c\n'; echo 'i64 0]'; } >wanted.ll
fixes 0 0
{ printf '!0 = !{'; repeat 300 '!"a\\"b", '; echo '!"c"} ; "\""'; } >a.ll
{ printf '!0 = !{'; repeat 300 '!"a\\22b", '; echo '!"c"} ; "\""'; } >wanted.ll
fixes 0 0
call() { echo 'define void @f(ptr %p) {'; printf 'call void %%p('; repeat 300 "$1, "; printf 'i8 0)\nret void\n}\n'; }
call %p >a.ll; call 'ptr %p' >wanted.ll
fixes 0 0

# Each of these fixes alone leaves the two types different.
printf '%s\n' '%t = type { int, int }' '@g = global %t { int 1, int 2 }' '@h = global half 1e9' >a.ll
sed 's/int/i32/g' a.ll >wanted.ll
fixes 1 1

# The other fix reveals a value that takes the next number, so the number stays.
printf '%s\n' 'declare void @g()' 'define i32 @f() {' '%1 = call void @g()' 'add int 1, 1' 'add int 2, 2' 'ret i32 %2' '}' >a.ll
sed 's/int/i32/' a.ll >wanted.ll
fixes 1 0
printf '%s\n' 'declare void @g()' 'define i32 @f() {' '%1 = call void @g()' '%a = add int 0, 0 add i32 1, 1 add i32 2, 2' 'ret i32 %2' '}' >a.ll
sed 's/int/i32/' a.ll >wanted.ll
fixes 1 0

# No line is added to a test that sed rewrites.
printf '%s\n' "; RUN: sed 's/TY/i32/g' %s | opt" 'define void @f() {' 'call void @llvm.trap()' 'ret void' '}' >a.ll
cp a.ll wanted.ll
fixes 1 0 --lit --llvm=17

# A call that is right in one of the modules that sed makes stays as it is.
printf '%s\n' "; RUN: sed 's/CC/fastcc/' %s | opt" "; RUN: sed 's/CC/ccc/' %s | opt" 'declare CC void @g()' \
  'define void @f() {' 'call void @g()' 'ret void' '}' >a.ll
cp a.ll wanted.ll
fixes 0 0 --lit; out_has call-mismatch

# A name that is too long to be shown is not declared.
{ echo 'define void @f() {'; printf 'call void @llvm.trap()\ncall ptr @llvm.ssa.copy.%0200d(ptr null)\nret void\n}\n' 0; } >a.ll
{ cat a.ll; echo 'declare void @llvm.trap()'; } >wanted.ll
fixes 1 0 --llvm=17
