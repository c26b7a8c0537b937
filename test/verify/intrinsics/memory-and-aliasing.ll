; Element sizes, fill patterns, access indexes and alias scopes.
define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic(ptr align 4 %p, i8 0, i32 12, i32 3) ; error[intrinsic]: must be a power of two
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic(ptr align 4 %p, i8 0, i32 12, i32 4)
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.experimental.memset.pattern(ptr %p, target("opaque") poison, i64 1, i1 false) ; error[intrinsic]: must have a size
  ret void
}
; ----
define void @f(ptr %p) {
  call void @llvm.experimental.memset.pattern(ptr %p, i32 poison, i64 1, i1 false)
  ret void
}
; ----
define void @f(ptr %p) {
  %r = call ptr @llvm.preserve.array.access.index(ptr %p, i32 0, i32 1) ; error[intrinsic]: elementtype
  ret void
}
; ----
define void @f(ptr %p) {
  %r = call ptr @llvm.preserve.array.access.index(ptr elementtype([2 x i8]) %p, i32 0, i32 1)
  ret void
}
; ----
define void @f(ptr %p) {
  %r = call ptr @llvm.preserve.struct.access.index(ptr %p, i32 0, i32 0) ; error[intrinsic]: elementtype
  ret void
}
; ----
define void @f(ptr %p) {
  %r = call ptr @llvm.preserve.struct.access.index(ptr elementtype({ i8 }) %p, i32 0, i32 0)
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %r = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([2 x i8]) %p, i32 1, i32 0) ; error[intrinsic]: picks a part of the type
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %r = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([2 x i8]) %p, i32 1)
  ret void
}
; ----
define void @f() {
  call void @llvm.experimental.noalias.scope.decl(metadata !0) ; error[intrinsic]: exactly one scope
  ret void
}
!0 = !{!1, !1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
; ----
define void @f() {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
