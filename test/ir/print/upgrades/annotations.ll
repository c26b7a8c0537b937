; An annotation with four arguments gets a null as its fifth.
define ptr @f(ptr %p) {
  call void @llvm.var.annotation(ptr %p, ptr null, ptr null, i32 1)
  %r = call ptr @llvm.ptr.annotation.p0(ptr %p, ptr null, ptr null, i32 2)
  ret ptr %r
}

declare void @llvm.var.annotation(ptr, ptr, ptr, i32)
declare ptr @llvm.ptr.annotation.p0(ptr, ptr, ptr, i32)
