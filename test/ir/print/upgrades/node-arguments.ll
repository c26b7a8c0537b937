; A tuple of one constant, or of null, is simplified where it is an argument.
declare void @llvm.sample(metadata)
define void @f() {
  call void @llvm.sample(metadata !{i32 0})
  call void @llvm.sample(metadata !1), !kept !1
  call void @llvm.sample(metadata !2)
  call void @llvm.sample(metadata !{null})
  call void @llvm.sample(metadata !{ptr @later})
  call void @llvm.sample(metadata !{!"text"})
  call void @llvm.sample(metadata !{i32 0, i32 1})
  ret void
}
@later = external global i8
!1 = !{i32 1}
!2 = distinct !{i32 2}
