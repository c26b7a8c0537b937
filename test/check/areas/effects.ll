; The edges of the memory-effect rules. Their plain cases are the examples in rules.def.
define void @f(ptr byval(i8) %p) memory(none) {
  %a = alloca i8
  store volatile i8 0, ptr %a
  store i8 0, ptr %p
  store i8 0, ptr @c
  store i8 0, ptr @__counter
  %unused = load i8, ptr @g
  ret void
dead:
  store i8 0, ptr @g
  ret void
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f() memory(errnomem { ; error[mem-syntax]: found '{', expected ')' or ','
  write): %x = load i8, ptr @g
  store i8 %x, ptr @g
  ret void
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f(ptr %p, i1 %c) memory(argmem { ; error[mem-syntax]: found '{', expected ')' or ','
  write): %q = select i1 %c, ptr %p, ptr @g
  store i8 0, ptr %q
  ret void
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f(ptr %p) memory(argmem { ; error[mem-syntax]: found '{', expected ')' or ','
  write): %same = icmp eq ptr %p, @g
  store i8 0, ptr @g
  ret void
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f(ptr %p) memory(argmem { ; error[mem-syntax]: found '{', expected ')' or ','
  read): %same = icmp eq ptr %p, @g
  store i8 0, ptr @g
  ret void
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f(ptr readonly %p) memory(read) {
e:
  br label %l
l:
  %q = phi ptr [ %p, %e ], [ %r, %l ]
  %r = getelementptr i8, ptr %q, i64 1
  %x = atomicrmw add ptr %r, i8 1 monotonic ; warning[mem-param-write]: this writes through %p, which is 'readonly'
  br label %l
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f(ptr readonly %p) {
  %q = load ptr, ptr %p
  store i8 0, ptr %q
  ret void
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f(ptr readnone %p, i64 %n) {
  call void @llvm.memcpy(ptr @g, ptr %p, i64 %n, i1 false)
  call void @llvm.memcpy(ptr @g, ptr %p, i64 1, i1 false) ; warning[mem-param-read]: this reads through %p, which is 'readnone'
  ret void
}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
define void @f() memory(none) {
  store i8 0, ptr @g, !tbaa !{!0, !0, i64 0, i64 1}
  ret void
}
!0 = !{!"byte", !{!"root"}}
@g = global i8 0
@c = constant i8 0
@__counter = global i8 0
; ----
declare void @f() argmemonly readonly
; ----
declare void @f() readonly #0 ; warning[mem-overridden]: memory(argmem: readwrite) replaces memory(read)
attributes #0 = { argmemonly }
; ----
declare void @f() memory(read, argmem: write)
; ----
declare void @f() memory(argmem: read, argmem: write) ; warning[mem-overridden]: this memory(...) gives one place two different accesses, and only the
; ----
declare void @f(ptr byval(i32) readonly initializes((0, 4)))
