; The edges of the provenance rules. Their plain cases are the examples in rules.def.
define void @f(ptr %p, i1 %c) {
  %u = select i1 %c, ptr %p, ptr unknown_provenance
  store atomic volatile i8 0, ptr %p release, ptr_provenance ptr %u, align 1
  ret void
}
; ----
define void @f(ptr %p, i1 %c) {
  %u = select i1 %c, ptr %p, ptr unknown_provenance
  %v = getelementptr i8, ptr %u ; error[prov-unknown-escape]@26-31: unknown_provenance reaches this getelementptr as an ordinary value
  ret void
}
; ----
define void @f(i8* %p) {
  %x = load i8, i8* %p, ptr_provenance i8* undef
  ret void
}
; ----
define void @f() {
  %a = alloca i8
  %b = getelementptr i8, ptr %a
  store i8 0, ptr %b, ptr_provenance ptr %a
  ret void
}
; ----
define void @f(ptr %p) {
e:
  %d = call ptr @llvm.noalias.decl(ptr null, i64 0, metadata !0)
  br label %l
l:
  %m = phi ptr [ %d, %e ], [ %m, %l ]
  %v = call ptr @llvm.provenance.noalias(ptr %p, ptr %m, ptr null, ptr undef, i64 0, metadata !0)
  br label %l
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
; ----
define void @f(ptr %p) {
e:
  %d = call ptr @llvm.noalias.decl(ptr null, i64 0, metadata !0)
  br label %l
l:
  %m = phi ptr [ %d, %e ], [ %n, %l ]
  %n = call ptr @llvm.noalias.decl(ptr null, i64 1, metadata !0)
  %v = call ptr @llvm.provenance.noalias(ptr %p, ptr %m, ptr null, ptr undef, i64 0, metadata !0) ; error[prov-decl-mismatch]@8-11: this call has another id than its llvm.noalias.decl
  br label %l
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
; ----
define void @f(ptr %p) {
e:
  br label %l
l:
  %m = phi ptr [ null, %e ]
  %v = call ptr @llvm.provenance.noalias(ptr %p, ptr %m, ptr null, ptr undef, i64 0, metadata !0) ; error[prov-decl-ref]@50-55: the declaration is %m, expected null or a call of llvm.noalias.decl, directly or through phis
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
; ----
; flags: --llvm=22
define void @f(ptr %p) {
  store i8 0, ptr %p, ptr_provenance ptr %p ; error[llvm-version]@23-36: 'ptr_provenance' is an extension that LLVM 22 does not read
  ret void
}
; ----
; Both joining intrinsics pair an address with a provenance, as an access does.
define void @f(ptr %p) {
  %a = alloca [2 x i8]
  %b = alloca i8
  %inside = getelementptr i8, ptr %a, i64 1
  %right = call ptr @llvm.experimental.ptr.provenance(ptr %inside, ptr %a)
  %open = call ptr @llvm.experimental.ptr.provenance(ptr %p, ptr %b)
  %wrong = call ptr @llvm.experimental.ptr.provenance(ptr %inside, ptr %b) ; warning[prov-object-mismatch]@68-73: the address points into %a, but its provenance is another object, %b
  %older = call ptr @llvm.noalias.arg.guard(ptr %b, ptr %right) ; warning[prov-object-mismatch]@53-62: the address points into %b, but its provenance is another object, %a
  ret void
}
; ----
; A phi or select leads to an object if all of its inputs do.
define void @f(i1 %c) {
entry:
  %a = alloca [8 x i8]
  %b = alloca i8
  %either = select i1 %c, ptr %a, ptr %b
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %p, i64 1
  store i8 0, ptr %p, ptr_provenance ptr %a
  store i8 0, ptr %p, ptr_provenance ptr %either
  store i8 0, ptr %p, ptr_provenance ptr %b ; warning[prov-object-mismatch]@38-43: the address points into %a, but its provenance is another object, %b
  br label %loop
}
