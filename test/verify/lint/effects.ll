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
define void @f() memory(errnomem: write) {
  %x = load i8, ptr @g
  store i8 %x, ptr @g
  ret void
}
@g = global i8 0
; ----
define void @f(ptr %p, i1 %c) memory(argmem: write) {
  %q = select i1 %c, ptr %p, ptr @g
  store i8 0, ptr %q
  ret void
}
@g = global i8 0
; ----
define void @f(ptr %p) memory(argmem: write) {
  %same = icmp eq ptr %p, @g
  store i8 0, ptr @g
  ret void
}
@g = global i8 0
; ----
define void @f(ptr %p) memory(argmem: read) {
  %same = icmp eq ptr %p, @g
  store i8 0, ptr @g ; warning[mem-body-write]@15-20: this writes the global @g, but @f is memory(argmem: read)
  ret void
}
@g = global i8 0
; ----
define void @f(ptr readonly %p) memory(read) {
e:
  br label %l
l:
  %q = phi ptr [ %p, %e ], [ %r, %l ]
  %r = getelementptr i8, ptr %q, i64 1
  %x = atomicrmw add ptr %r, i8 1 monotonic ; warning[mem-param-write]@22-27: this writes through %p, which is 'readonly'
  br label %l
}
; ----
define void @f(ptr readonly %p) {
  %q = load ptr, ptr %p
  store i8 0, ptr %q
  ret void
}
; ----
define void @f(ptr readnone %p, i64 %n) {
  call void @llvm.memcpy(ptr @g, ptr %p, i64 %n, i1 false)
  call void @llvm.memcpy(ptr @g, ptr %p, i64 1, i1 false) ; warning[mem-param-read]@34-39: this reads through %p, which is 'readnone'
  ret void
}
@g = global i8 0
; ----
define void @f() memory(none) {
  store i8 0, ptr @g, !tbaa !{!0, !0, i64 0, i64 1}
  ret void
}
!0 = !{!"byte", !{!"root"}}
@g = global i8 0
; ----
declare void @f() argmemonly readonly
; ----
declare void @f() readonly #0 ; warning[mem-overridden]@28-29: memory(argmem: readwrite) replaces memory(read)
attributes #0 = { argmemonly }
; ----
declare void @f() memory(read, argmem: write)
; ----
declare void @f() memory(argmem: read, argmem: write) ; warning[mem-overridden]@19-24: this memory(...) gives one place two different accesses, and only the last counts
; ----
declare void @f(ptr byval(i32) readonly initializes((0, 4)))
; ----
declare void @f(ptr readnone initializes((0, 4))) ; warning[mem-initializes-unwritable]@30-40: parameter 1 of @f promises a write with 'initializes', but 'readnone' forbids it
declare void @g(ptr initializes((0, 4))) memory(read) ; warning[mem-initializes-unwritable]@21-31: parameter 1 of @g promises a write with 'initializes', but memory(read) forbids it
declare void @h(ptr initializes((0, 4))) memory(argmem: write)
; ----
; The immutable flag of a tag in the newer format is its fifth field.
define void @f() #0 {
  store i8 0, ptr @g, !tbaa !{!0, !0, i64 0, i64 1, i64 1}
  store i8 0, ptr @g, !tbaa !{!0, !0, i64 0, i64 1} ; warning[mem-body-write]@15-20: this writes the global @g, but @f is memory(none)
  call void @llvm.memset(ptr @g, i8 0, i64 1, i1 false) ; warning[mem-body-write]@26-31: this writes the global @g, but @f is memory(none)
  call void @llvm.memmove(ptr @g, ptr @g, i64 0, i1 false)
  ret void
}
attributes #0 = { memory(none) }
!0 = !{!{!"root"}, i64 1, !"byte"}
@g = global i8 0
