; ub-alias-metadata.
; flags: -Wall
@g = global i32 0
@g.pointer = global ptr null
declare void @unknown(ptr)
define float @punned(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !10
  store i32 1, ptr %q, !tbaa !10
  %byte = load i8, ptr %p, !tbaa !12
  %member = load i32, ptr %p, !tbaa !13
  %other_root = load i32, ptr %p, !tbaa !15
  %untagged = load float, ptr %p
  %x = load float, ptr %p, !tbaa !11 ; warning[ub-alias-metadata]@20-25: this load reads %p, but !tbaa says that it cannot alias another access to the same bytes
  %next = getelementptr i8, ptr %p, i64 4
  %y = load float, ptr %next, !tbaa !11
  ret float %x
}
define void @members(ptr %p, i64 %i) {
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %a, !tbaa !13
  %x = load i32, ptr %b, !tbaa !14 ; warning[ub-alias-metadata]@18-23: this load reads %p, but !tbaa says that it cannot alias another access to the same bytes
  ret void
}
define void @checksum(ptr %p) {
  store i8 1, ptr %p, !tbaa !{!{!"bytes", !1, i64 0, !1, i64 1}, !1, i64 0}
  %word = load i32, ptr %p, !tbaa !10
  ret void
}
define void @only_read(ptr %p) {
  %x = load i32, ptr %p, !tbaa !10
  %y = load float, ptr %p, !tbaa !11
  ret void
}
define void @reused(ptr %p, ptr %q, i1 %c) {
entry:
  store i32 1, ptr %p, !tbaa !10
  store float 1.0, ptr %p, !tbaa !11
  %x = load float, ptr %p, !tbaa !11
  call void @unknown(ptr %p)
  %y = load i32, ptr %p, !tbaa !10
  store i32 1, ptr %p, !tbaa !10
  br i1 %c, label %retype, label %join
retype:
  store float 1.0, ptr %q, !tbaa !11
  br label %join
join:
  %z = load float, ptr %p, !tbaa !11
  ret void
}
define void @across_a_branch(ptr %p, i1 %c) {
entry:
  %own = alloca float
  store i32 1, ptr %p, !tbaa !10
  br i1 %c, label %other, label %join
other:
  store float 1.0, ptr %own, !tbaa !11
  br label %join
join:
  %z = load float, ptr %p, !tbaa !11 ; warning[ub-alias-metadata]@20-25: this load reads %p, but !tbaa says that it cannot alias another access to the same bytes
  ret void
}
define void @either_type(ptr %p, i1 %c) {
  br i1 %c, label %write, label %read
write:
  store i32 1, ptr %p, !tbaa !10
  ret void
read:
  %z = load float, ptr %p, !tbaa !11
  ret void
}
define void @scalars() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 1, ptr %slot, !tbaa !10
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.lifetime.start.p0(ptr %slot)
  store float 1.0, ptr %slot, !tbaa !11
  store i32 1, ptr @g, !tbaa !10
  store float 1.0, ptr @g, !tbaa !11
  %new = load float, ptr @g, !tbaa !11
  %old = load i32, ptr @g, !tbaa !10 ; warning[ub-alias-metadata]@20-25: this load reads @g, but !tbaa says that it cannot alias another access to the same bytes
  ret void
}
define i32 @two_types(ptr %i, ptr %f) {
  store i32 1, ptr %i, !tbaa !10
  store float 1.0, ptr %f, !tbaa !11
  %x = load i32, ptr %i, !tbaa !10
  ret i32 %x
}
define float @get(ptr %f) {
  %x = load float, ptr %f, !tbaa !11
  ret float %x
}
define float @construct_and_get(ptr %f) {
  call void @unknown(ptr %f)
  %x = load float, ptr %f, !tbaa !11
  ret float %x
}
define void @through_callees(ptr %p, ptr %q, ptr %r, ptr %s) {
  call i32 @two_types(ptr %p, ptr %p) ; warning[ub-alias-metadata]@23-28: @two_types reads %p, but !tbaa says that it cannot alias another access to the same bytes
  call i32 @two_types(ptr %p, ptr %q)
  store i32 1, ptr %r, !tbaa !10
  call float @get(ptr %r) ; warning[ub-alias-metadata]@19-24: @get reads %r, but !tbaa says that it cannot alias another access to the same bytes
  store i32 1, ptr %s, !tbaa !10
  call float @construct_and_get(ptr %s) willreturn
  ret void
}
define void @new_format(ptr %p) {
  store i32 1, ptr %p, !tbaa !33
  %byte = load i8, ptr %p, !tbaa !35
  %x = load float, ptr %p, !tbaa !34 ; warning[ub-alias-metadata]@20-25: this load reads %p, but !tbaa says that it cannot alias another access to the same bytes
  ret void
}

define void @scopes(ptr %p, ptr %q, ptr %r, ptr %s) {
  store i32 1, ptr %p, !alias.scope !23
  %x = load i32, ptr %p, !noalias !25 ; warning[ub-alias-metadata]@18-23: this load reads %p, but alias scopes say that it cannot alias another access to the same bytes
  store i32 1, ptr %q, !alias.scope !25
  %y = load i32, ptr %q, !noalias !23
  %a = load i32, ptr %r, !alias.scope !23
  %b = load i32, ptr %r, !noalias !23
  call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 0, i1 false), !noalias !23
  call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 4, i1 false), !noalias !23
  %next = getelementptr i8, ptr %s, i64 4
  %c = load i32, ptr %next, !alias.scope !23
  %d = load i64, ptr %s, !alias.scope !23 ; warning[ub-alias-metadata]@18-23: this load reads %s, but alias scopes say that it cannot alias another access to the same bytes
  ret void
}
define void @long_lists(ptr %p) {
  store i32 1, ptr %p, !alias.scope !{!21, !22, !26, !27, !28}
  %x = load i32, ptr %p, !noalias !25
  %y = load i32, ptr %p, !noalias !25
  %z = load i32, ptr %p, !noalias !{!28, !27, !26, !22, !21} ; warning[ub-alias-metadata]@18-23: this load reads %p, but alias scopes say that it cannot alias another access to the same bytes
  ret void
}
define void @declared_anew(ptr %p) {
  store i32 1, ptr %p, !noalias !23
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  %x = load i32, ptr %p, !alias.scope !23
  ret void
}
define void @on_one_path(ptr %p, i1 %c) {
  br i1 %c, label %write, label %join
write:
  store i32 1, ptr %p, !noalias !23 ; warning[ub-alias-metadata]@16-21: this store writes %p, but alias scopes say that it cannot alias another access to the same bytes
  br label %join
join:
  %x = load i32, ptr %p, !alias.scope !23
  ret void
}
define void @in_a_loop(ptr %p, ptr %q, i1 %c) {
entry:
  br label %head
head:
  %r = load ptr, ptr @g.pointer
  br i1 %c, label %body, label %done
body:
  store i32 1, ptr %p, !noalias !23 ; warning[ub-alias-metadata]@16-21: this store writes %p, but alias scopes say that it cannot alias another access to the same bytes
  store i32 1, ptr %r, !noalias !23
  br i1 %c, label %sometimes, label %latch
sometimes:
  store i32 1, ptr %q, !noalias !23 ; warning[ub-alias-metadata]@16-21: this store writes %q, but alias scopes say that it cannot alias another access to the same bytes
  br label %latch
latch:
  %z = load i32, ptr %q, !alias.scope !23
  br label %head
done:
  %x = load i32, ptr %p, !alias.scope !23
  %y = load i32, ptr %r, !alias.scope !23
  ret void
}
define void @declared_in_a_loop(ptr %p, i1 %c) {
entry:
  br label %head
head:
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  br i1 %c, label %body, label %done
body:
  store i32 1, ptr %p, !noalias !23
  br label %head
done:
  %x = load i32, ptr %p, !alias.scope !23
  ret void
}
define void @scoped_copy(ptr %to, ptr %from) {
  %x = load i32, ptr %from, !alias.scope !23
  store i32 %x, ptr %to, !noalias !23
  ret void
}
define void @scopes_of_one_call(ptr %p, ptr %q, ptr %r) {
  call void @scoped_copy(ptr %p, ptr %q)
  call void @scoped_copy(ptr %q, ptr %p)
  call void @scoped_copy(ptr %r, ptr %r) ; warning[ub-alias-metadata]@26-31: @scoped_copy writes %r, but alias scopes say that it cannot alias another access to the same bytes
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!5 = !{!"another root"}
!6 = !{!"int", !5, i64 0}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!1, !1, i64 0}
!13 = !{!4, !2, i64 0}
!14 = !{!4, !2, i64 4}
!15 = !{!6, !6, i64 0}
!20 = distinct !{!20}
!21 = distinct !{!21, !20}
!22 = distinct !{!22, !20}
!23 = !{!21}
!25 = !{!21, !22}
!26 = distinct !{!26, !20}
!27 = distinct !{!27, !20}
!28 = distinct !{!28, !20}
!30 = !{!0, i64 1, !"char"}
!31 = !{!30, i64 4, !"int"}
!32 = !{!30, i64 4, !"float"}
!33 = !{!31, !31, i64 0, i64 4}
!34 = !{!32, !32, i64 0, i64 4}
!35 = !{!30, !30, i64 0, i64 1}
