; ub-invariant.
; flags: -Wall
@pair = global { i32, i32 } { i32 1, i32 2 }
@unset = global i32 undef
@table = constant [2 x i32] [i32 3, i32 4]
define void @put(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}
define i32 @get(ptr %p) {
  %x = load i32, ptr %p, !invariant.load !{}
  ret i32 %x
}
define void @written_before(ptr %p, ptr %q, ptr %r, i32 %n) {
  store i32 1, ptr %p
  %a = load i32, ptr %p, !invariant.load !{}
  store i32 %n, ptr %q
  call void @put(ptr %q, i32 %n)
  %b = load i32, ptr %q, !invariant.load !{}
  store i32 1, ptr %r
  call void @put(ptr %r, i32 2)
  store i32 2, ptr %r
  call i32 @get(ptr %r) ; warning[ub-invariant]@17-22: @get reads %r, which changes although the load is !invariant.load
  ret void
}
define void @written_after(ptr %p, ptr %q, ptr %r, i1 %c) {
  %a = load i32, ptr %p, !invariant.load !{}
  store i32 %a, ptr %p
  call void @put(ptr %p, i32 %a)
  %next = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %next
  %b = call i32 @get(ptr %q)
  store i32 %b, ptr %q
  br i1 %c, label %yes, label %join
yes:
  %sum = add i32 %a, 1
  store i32 %sum, ptr %p ; warning[ub-invariant]@19-24: this store writes %p, which an !invariant.load has read
  %d = load i32, ptr %r, !invariant.load !{} ; warning[ub-invariant]@18-23: this load reads %r, which changes although the load is !invariant.load
  br label %join
join:
  call void @llvm.memset.p0.i64(ptr %r, i8 1, i64 8, i1 false)
  ret void
}
define void @initializers() {
  store i32 1, ptr @pair
  %a = load i32, ptr @pair, !invariant.load !{}
  store i32 1, ptr @pair
  store i32 1, ptr getelementptr (i8, ptr @pair, i64 4)
  %b = load i32, ptr getelementptr (i8, ptr @pair, i64 4), !invariant.load !{} ; warning[ub-invariant]@18-57: this load reads @pair, which changes although the load is !invariant.load
  store i32 1, ptr @unset
  %c = load i32, ptr @unset, !invariant.load !{}
  ret void
}
define void @transfers(ptr %p, ptr %q, ptr %r, ptr %s) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  store float 0.0, ptr %p
  %a = load float, ptr %p, !invariant.load !{}
  store i32 1, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr @table, i64 8, i1 false)
  %b = load i32, ptr %q, !invariant.load !{} ; warning[ub-invariant]@18-23: this load reads %q, which changes although the load is !invariant.load
  call void @llvm.memcpy.p0.p0.i64(ptr %r, ptr @table, i64 8, i1 false)
  store i32 3, ptr %r
  %c = load i32, ptr %r, !invariant.load !{}
  store i32 1, ptr %s
  store i8 1, ptr %s
  %d = load i32, ptr %s, !invariant.load !{}
  ret void
}
define void @two_lifetimes() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 1, ptr %slot
  %a = load i32, ptr %slot, !invariant.load !{}
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 2, ptr %slot
  %b = load i32, ptr %slot, !invariant.load !{}
  ret void
}
define void @on_different_paths(ptr %p, i1 %c) {
  br i1 %c, label %read, label %write
read:
  %a = load i32, ptr %p, !invariant.load !{}
  ret void
write:
  store i32 2, ptr %p
  ret void
}
define void @computed_again(ptr %p, ptr %q, i32 %x) {
  %a = add i32 %x, 1
  store i32 %a, ptr %p
  store i32 %a, ptr %q
  %v = load i32, ptr %p, !invariant.load !{}
  %w = load i32, ptr %q, !invariant.load !{}
  %b = add i32 %x, 1
  store i32 %b, ptr %p
  %commuted = add i32 1, %x
  store i32 %commuted, ptr %p
  %c = add i32 %x, 2
  store i32 %c, ptr %q ; warning[ub-invariant]: this store writes %q
  ret void
}
define void @copied(ptr %p, ptr %q, ptr %r, i1 %c, i32 %x) {
  %v = load i32, ptr %p, !invariant.load !{}
  %bits = bitcast i32 %v to float
  store float %bits, ptr %p
  %w = load i32, ptr %q, !invariant.load !{}
  %either = select i1 %c, i32 %w, i32 %x
  store i32 %either, ptr %q
  ret void
}
define void @compared(ptr %p, i32 %x) {
  %v = load i32, ptr %p, !invariant.load !{}
  %c = icmp eq i32 %v, %x
  br i1 %c, label %same, label %different
same:
  store i32 %x, ptr %p
  ret void
different:
  store i32 %x, ptr %p ; warning[ub-invariant]: this store writes %p
  ret void
}
