define void @f(ptr addrspace(1) %callee) gc "statepoint-example" {
  call addrspace(1) void %callee()
  %p = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token poison, i32 0, i32 0)
  ret void
}
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
