; flags: --llvm=13
define void @f() {
  %bits = alloca <16 x i1>
  %odd = alloca <3 x i24>
  %listed = alloca <64 x i1>
  ret void
}
