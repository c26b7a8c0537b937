; Lowered and run, this exits with 42.
define i32 @main(i32 %count) !noalias !3 {
  %slot = alloca i32
  %decl = call ptr @llvm.noalias.decl.p0.p0.i64(ptr null, i64 0, metadata !0)
  %tagged = call ptr @llvm.noalias.p0.p0.p0.i64(ptr %slot, ptr %decl, ptr null, i64 0, metadata !0)
  %path = call ptr @llvm.provenance.noalias.p0.p0.p0.p0.i64(ptr %slot, ptr %decl, ptr null, ptr undef, i64 0, metadata !0)
  store i32 40, ptr %tagged, ptr_provenance ptr %path, !noalias !0
  %joined = call ptr @llvm.experimental.ptr.provenance.p0.p0(ptr %tagged, ptr %path)
  %old = atomicrmw add ptr %joined, i32 2 monotonic
  %none = icmp eq i32 %count, 0
  %either = select i1 %none, ptr %path, ptr unknown_provenance
  %result = load i32, ptr %slot, ptr_provenance ptr %either
  ret i32 %result
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = !{!4}
!4 = distinct !{!4, !2}
