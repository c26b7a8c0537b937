cat >old.ll <<'IR'
declare void @llvm.lifetime.start.p0(i64, ptr)
define void @f(ptr nocapture %p) {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(i64 1, ptr %slot)
  ret void
}
IR
for release in 16 17 18 19 20 21; do
  llvet 0 print --llvm=$release old.ll -o printed.ll
  grep -qF '@llvm.lifetime.start.p0(i64 1, ptr %slot)' printed.ll
  llvet 0 check --llvm=$release printed.ll
  llvet 0 roundtrip --llvm=$release old.ll
done
llvet 0 print --llvm=20 old.ll; out_has '@f(ptr nocapture %p)'
llvet 0 print --llvm=21 old.ll; out_has '@f(ptr captures(none) %p)'
llvet 0 print --llvm=16 --to=22 old.ll
out_has '@f(ptr captures(none) %p)'; out_has '@llvm.lifetime.start.p0(ptr %slot)'

# Only releases up to 18 read the second file, and the first is then read as that release too.
{ cat old.ll; echo '@g = global i1 icmp ult (ptr @f, ptr @g)'; } >older.ll
llvet 1 diff --format=short old.ll older.ll; out_lines 1; out_has '@g'
llvet 1 diff --format=short older.ll old.ll; out_lines 1; out_has '@g'
echo '@h = global i8 0, code_model "small"
declare void @k(ptr dead_on_return)' >new.ll
llvet 1 diff older.ll new.ll; out_has '@k'

# The lints see the older forms.
cat >wrong.ll <<'IR'
@g = global ptr null
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
define void @f(ptr nocapture %p) {
  store ptr %p, ptr @g
  ret void
}
define void @late() {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(i64 1, ptr %slot)
  call void @llvm.lifetime.end.p0(i64 1, ptr %slot)
  store i8 0, ptr %slot
  ret void
}
IR
for release in 16 21 22; do
  llvet 0 check -Wall --format=short --llvm=$release wrong.ll; out_has 'wrong.ll:5:'; out_has 'wrong.ll:12:'
done
