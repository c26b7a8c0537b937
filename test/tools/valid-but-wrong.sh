# The rules of -Wall from the outside: selection, notes, fixes, older releases, threads and budgets.
rules() { json "[f['rule'] for f in it['findings']] == '$*'.split()"; }

cat >a.ll <<'END'
define void @set(ptr %p) {
  store i64 0, ptr %p, align 8
  ret void
}
define void @f() {
  %a = alloca i32
  call void @set(ptr %a)
  ret void
}
END
llvet 0 check -Werror a.ll
llvet 0 check -Wall --format=json a.ll
rules ub-out-of-bounds
json "sorted(n['line'] for n in it['findings'][0]['notes']) == [2, 6] and it['findings'][0]['help']"
# An operand gets one diagnostic, but a rule that is off hides none.
llvet 0 check --select=ub-misaligned --format=json a.ll
rules ub-misaligned
# The analyses wait for a module that verifies.
echo "$BAD" >>a.ll
llvet 1 check -Wall --format=json a.ll
rules undefined-name

# module TAIL ATTRIBUTES RETURNS_TWICE
module() {
  cat <<END
declare void @copies(ptr byval([2 x i64]) align 8)
declare void @use(ptr)
declare i32 @setjmp(ptr)
define void @f(ptr %p) {
  %a = alloca i8
  $1call void @use(ptr %a)
  call void @copies(ptr noundef $2%p)
  %r = call i32 @setjmp(ptr noundef %p)$3 nounwind
  ret void
}
END
}
module 'tail ' '' '' >a.ll
llvet 0 check -Wall --fix a.ll
module '' 'byval([2 x i64]) align 8 ' ' returns_twice' | cmp - a.ll

# The intrinsics had other signatures.
cat >old.ll <<'END'
define void @f(i1 %c) {
entry:
  %a = alloca i32
  %bytes = bitcast i32* %a to i8*
  call void @llvm.lifetime.end.p0i8(i64 4, i8* %bytes)
  store i32 0, i32* %a
  br label %loop
loop:
  %mark = call ptr @llvm.stacksave()
  %b = alloca i32
  call void @llvm.stackrestore(ptr %mark)
  br label %loop
}
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i8(i64, i8*)
declare ptr @llvm.stacksave()
declare void @llvm.stackrestore(ptr)
END
llvet 0 check --llvm=17 -Wall --format=json old.ll
rules ub-lifetime

# A long chain of callees, and enough callers of it for several threads.
python3 - >many.ll <<'END'
print("define void @c0(ptr %p) {\n  store i8 0, ptr %p\n  ret void\n}")
for i in range(1, 6000):
    print(f"define void @c{i}(ptr %p) {{\n  call void @c{i - 1}(ptr %p)\n  ret void\n}}")
for i in range(6000):
    print(f"define void @f{i}(ptr %p) {{\n  call void @c5999(ptr {'%p' if i % 100 else 'null'})\n  ret void\n}}")
END
llvet 0 check -Wall -j1 --format=json many.ll
json "it['warnings'] == 60"
cp "$work/.out" one.json
llvet 0 check -Wall -j8 --format=json many.ll
cmp one.json "$work/.out"

# A 1 that moves one slot further on each turn outlasts the budget. No slot may then pass for zero,
# and what needs no slot is still found.
python3 - >slow.ll <<'END'
count = 300
print("define void @f(i1 %c) {\nentry:")
for i in range(count):
    print(f"  %s{i} = alloca i8\n  store i8 {int(i == 0)}, ptr %s{i}")
print("  br label %loop\nloop:\n  %i = phi i8 [ 0, %entry ], [ 1, %loop ]")
for i in range(count - 1, 0, -1):
    print(f"  %v{i} = load i8, ptr %s{i - 1}\n  store i8 %v{i}, ptr %s{i}")
print(f"  udiv i8 1, %v{count - 1}\n  udiv i8 1, %i\n  store i16 0, ptr %s0, align 1")
print("  br i1 %c, label %loop, label %done\ndone:\n  ret void\n}")
END
llvet 0 check -Wall --format=json slow.ll
rules ub-out-of-bounds
