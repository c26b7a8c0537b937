; mem-call-write, mem-call-read and mem-captured.
; flags: -Wall
@g = global i32 0
@fixed = constant i32 0
declare void @unknown()
define void @set(ptr %p) {
  store i32 1, ptr %p
  ret void
}
define i32 @get(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}
define void @set_global() {
  call void @set(ptr @g)
  ret void
}
define i32 @get_global() {
  %x = load i32, ptr @g
  ret i32 %x
}
define void @set_perhaps(i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  store i32 1, ptr @g
  br label %no
no:
  %unused = load i32, ptr @g
  ret void
}
define void @set_late() {
  call void @unknown()
  store i32 1, ptr @g
  ret void
}
define weak void @replaceable() {
  store i32 1, ptr @g
  ret void
}
define void @given_it(ptr %p) {
  store i32 1, ptr @g
  ret void
}
define void @on_the_call(ptr %p) {
  %own = alloca i32
  call void @set_global() memory(argmem: readwrite) ; warning[mem-call-write]@13-23: @set_global writes the global @g, but this call is 'memory(argmem: readwrite)'
  call void @set_global() memory(write)
  call void @set(ptr %own) memory(read) ; warning[mem-call-write]@18-25: @set writes through %own, but this call is 'memory(read)'
  call void @set(ptr %own) memory(argmem: write)
  call void @set(ptr readonly %p) ; warning[mem-call-write]@18-32: @set writes through %p, but this argument is 'readonly'
  call i32 @get(ptr readnone %p) ; warning[mem-call-read]@17-31: @get reads through %p, but this argument is 'readnone'
  call i32 @get(ptr readonly %p)
  call i32 @get(ptr @fixed) memory(none)
  call i32 @get_global() memory(none) ; warning[mem-call-read]@12-22: @get_global reads the global @g, but this call is 'memory(none)'
  call void @set_perhaps(i1 false) memory(none)
  call void @set_late() memory(none)
  call void @set_late() willreturn memory(none) ; warning[mem-call-write]@13-21: @set_late writes the global @g, but this call is 'memory(none)'
  call void @replaceable() memory(none)
  call void @unknown() memory(none)
  call void @given_it(ptr @g) memory(argmem: write)
  ret void
}
define void @on_the_caller(ptr %p) memory(argmem: read) {
  %own = alloca i32
  call void @set(ptr %own)
  call i32 @get(ptr %p)
  call void @set(ptr %p) ; warning[mem-call-write]@18-23: @set writes through %p, but @on_the_caller is 'memory(argmem: read)'
  call i32 @get(ptr @g) ; warning[mem-call-read]@17-22: @get reads the global @g, but @on_the_caller is 'memory(argmem: read)'
  call void @set_global() ; warning[mem-call-write]@13-23: @set_global writes the global @g, but @on_the_caller is 'memory(argmem: read)'
  ret void
}
define void @on_a_parameter(ptr readonly %p, ptr %q, i1 %c) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %again = load ptr, ptr %slot
  call void @set(ptr %again) ; warning[mem-call-write]@18-27: @set writes through %p, but %p is 'readonly'
  %inside = getelementptr i32, ptr %again, i64 1
  store i32 0, ptr %inside ; warning[mem-param-write]@16-26: this writes through %p, which is 'readonly'
  store i32 0, ptr %p ; warning[mem-param-write]@16-21: this writes through %p, which is 'readonly'
  %either = select i1 %c, ptr %p, ptr %q
  call void @set(ptr %either)
  ret void
}
; ----
; flags: -Wall
; A callee that breaks its own promise is the one at fault.
@g = global i32 0
define void @liar() memory(none) {
  store i32 1, ptr @g ; warning[mem-body-write]@16-21: this writes the global @g, but @liar is memory(none)
  ret void
}
define void @f() memory(none) {
  call void @liar() memory(none)
  ret void
}
; ----
; flags: -Wall
@kept = global ptr null
@count = global i32 0
declare void @unknown()
define ptr @same(ptr %p) {
  ret ptr %p
}
define void @keep(ptr %p) {
  store ptr %p, ptr @kept
  ret void
}
define void @borrow(ptr captures(none) %p) {
  store ptr %p, ptr @kept
  store ptr null, ptr @kept
  ret void
}
define void @may_be_cleared(ptr captures(none) %p) {
  store ptr %p, ptr @kept
  call void @unknown()
  ret void
}
define void @left(ptr nocapture %p, i1 %c) {
  store ptr %p, ptr @kept ; warning[mem-captured]@9-14: this store leaves %p in @kept, but it is promised not to be captured
  store i32 1, ptr @count
  br i1 %c, label %clear, label %done
clear:
  store ptr null, ptr @kept
  br label %done
done:
  ret void
}
define void @in_a_callee(ptr captures(none) %p) {
  call void @keep(ptr %p) ; warning[mem-captured]@19-24: @keep leaves %p in @kept, but it is promised not to be captured
  ret void
}
define ptr @returned(ptr captures(none) %p, i1 %c) {
  %q = call ptr @same(ptr %p)
  %r = select i1 %c, ptr %q, ptr null
  ret ptr %r ; warning[mem-captured]@7-12: this returns %p, which is promised not to be captured
}
define ptr @allowed(ptr captures(ret: address, provenance) %p) {
  ret ptr %p
}
define ptr @on_the_call(ptr %p) {
  call void @keep(ptr captures(none) %p) ; warning[mem-captured]@19-39: @keep leaves this argument in @kept, but it is promised not to be captured
  call void @borrow(ptr captures(none) %p)
  %q = call ptr @same(ptr captures(none) %p) ; warning[mem-captured]@23-43: @same returns this argument, which is promised not to be captured
  ret ptr %q
}
; ----
; flags: -Wall
; Each branch writes, though no one store is sure to run.
@g = global i32 0
define void @both(i1 %c) {
  br i1 %c, label %one, label %other
one:
  store i32 1, ptr @g
  ret void
other:
  store i32 2, ptr @g
  ret void
}
define void @two_of_three(i2 %n) {
  switch i2 %n, label %done [ i2 1, label %one
                              i2 2, label %other ]
one:
  store i32 1, ptr @g
  br label %done
other:
  store i32 2, ptr @g
  br label %done
done:
  ret void
}
define void @f(i1 %c, i2 %n) memory(none) {
  call void @both(i1 %c) ; warning[mem-call-write]@13-17: @both writes the global @g, but @f is 'memory(none)'
  call void @two_of_three(i2 %n)
  ret void
}
