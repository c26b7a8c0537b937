define void @f() {
  call void @llvm.nvvm.tensormap.replace.elemtype.p0(ptr null, i32 2)
  ret void
}
