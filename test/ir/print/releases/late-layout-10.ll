; flags: --llvm=10
define void @f(i8** %p) {
  %v = load i8*, i8** %p
  ret void
}

target datalayout = "p:16:16"
