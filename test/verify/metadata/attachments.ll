; Attachments, and the shapes of their nodes.
define void @f(ptr %p) {
  %x = load i8, ptr %p, !range !{i8 0, i8 2, i8 2, i8 4} ; error[metadata]: range 2 of this node overlaps or touches another
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load i8, ptr %p, !range !{i8 4, i8 6, i8 0, i8 2} ; error[metadata]: range 2 of this node does not start after the one before it
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load i8, ptr %p, !range !{i8 -2, i8 2, i8 4, i8 -3}
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load i8, ptr %p, !range !{i16 0, i16 2} ; error[metadata]: bound 1 of these ranges is not an integer of type i8, as their use
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !range !{i8 0, i8 2} ; error[metadata]: !range is attached to store, but is only for load, call and invoke
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load i8, ptr %p, !nonnull !{} ; error[metadata]: !nonnull is attached to load, but is only for a load of a pointer
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load ptr, ptr %p, !align !{i64 3} ; error[metadata]: this node is used as !align, which takes a power of two up to 2^32
  ret void
}
; ----
define void @f(ptr %p) {
  %x = load ptr, ptr %p, !dereferenceable !{i32 8} ; error[metadata]: this node is used as !dereferenceable, which takes one i64
  ret void
}
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  %x = load ptr, ptr %p, !nofree !{} ; error[metadata]: !nofree is attached to load, but is only for an inttoptr that gives a pointer
  ret void
}
; ----
define void @f(ptr %p) {
  %x = fadd float 0.0, 0.0, !fpmath !{double 1.0} ; error[metadata]: this node is used as !fpmath, which takes one positive, finite float
  ret void
}
; ----
define void @f(ptr %p) {
  fence acquire, !invariant.group !{} ; error[metadata]: !invariant.group is attached to fence, but is only for load and store
  ret void
}
; ----
define void @f(ptr %p) {
  store ptr %p, ptr %p, !captures !{!"none"} ; error[metadata]: this node is used as !captures, which takes some of "address",
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !llvm.access.group !{!{}} ; error[metadata]: this node is used as !llvm.access.group, which takes a group,
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !annotation !{} ; error[metadata]: this node is used as !annotation, which takes one or more strings or
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !mmra !{!"a"} ; error[metadata]: this node is used as !mmra, which takes a pair of strings, or a list
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !noalias !{!{!"scope"}} ; error[metadata]: this node is used as an alias scope, which is itself or a string, a
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !alias.scope !{!{!"scope", !{!"domain"}}}
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa.struct !{i8 1}
  ret void
}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !nontemporal !{!"a"}
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(), !callee_type !{!{i64 0, !"a"}} ; error[metadata]: this node is used as !callee_type, which takes nodes like !{i64 0,
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(), !alloc_token !{!"a"} ; error[metadata]: this node is used as !alloc_token, which takes a string and an integer
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(), !callsite !{} ; error[metadata]: this node is used as a call stack, which is one or more integers
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}, !"cold", !"more"}}, !callsite !{i64 1} ; error[metadata]: this node is used as a context of !memprof, which is a call stack, a
  ret void
}
; ----
define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 3, i64 1, i64 1, i64 1} ; error[metadata]: a "VP" profile takes a kind from 0 to 2, a total, and pairs of a
  ret void
}
; ----
define void @f(i1 %c) {
  br i1 %c, label %a, label %a, !prof !{!"branch_weights", i32 1} ; error[metadata]: this br has 1 branch weight, expected 2
a:
  ret void
}
; ----
define void @f(i1 %c) {
  br i1 %c, label %a, label %a, !prof !{!"branch_weights", !"expected", i32 1, i32 2}
a:
  ret void
}
; ----
define void @f() {
  ret void, !prof !{!"branch_weights", i32 1} ; error[metadata]: !prof is attached to ret, but weights are only for branches, calls and
}
; ----
define void @f() {
  br label %a, !llvm.loop !0
a:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.estimated_trip_count", i64 1}} ; error[metadata]: llvm.loop.estimated_trip_count takes one integer of at most 32 bits
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !0, i64 4}
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
!1 = !{!"pair", !0, i64 0, !0, i64 4}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !0, i64 2} ; error[metadata]: this node is used as a TBAA tag, but has an offset that does not land
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
!1 = !{!"pair", !0, i64 0, !0, i64 4}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !1, i64 0} ; error[metadata]: this node is used as a TBAA tag, but has an access type that is no
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
!1 = !{!"pair", !0, i64 0, !0, i64 4}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !0, i32 0} ; error[metadata]: this node is used as a TBAA tag, but has an offset of another type
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
!1 = !{!"pair", !0, i64 0, !0, i64 4}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !0, i64 0, i64 2} ; error[metadata]: this node is used as a TBAA tag, but has an immutability flag that is
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
!1 = !{!"pair", !0, i64 0, !0, i64 4}
; ----
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!{!"other", !0, i64 4, !0, i64 0}, !0, i64 0} ; error[metadata]: this TBAA type has offsets that do not rise
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
!1 = !{!"pair", !0, i64 0, !0, i64 4}
; ----
define void @f(ptr %p) {
  fence acquire, !tbaa !{!0, !0, i64 0} ; error[metadata]: !tbaa is attached to fence, but is only for memory accesses and calls
  ret void
}
!0 = !{!"int", !{!"root"}, i64 0}
!1 = !{!"pair", !0, i64 0, !0, i64 4}
; ----
define void @f() {
  call void @f(), !prof !0
  ret void
}
!0 = !{!"unknown"} ; error[metadata]: an "unknown" profile takes one more string
; ----
define void @f() {
  call void @f(), !prof !{!"branch_weights"} ; error[metadata]: this call has 0 branch weights, expected 1
  ret void
}
