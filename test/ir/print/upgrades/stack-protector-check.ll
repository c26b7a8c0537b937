; llvm.stackprotectorcheck goes, with its calls.
define void @f(ptr %guard) {
  call void @llvm.stackprotectorcheck(ptr %guard)
  ret void
}

declare void @llvm.stackprotectorcheck(ptr)
