; flags: --llvm=23
target datalayout = "ve-v128:128"

define void @f(ptr dead_on_return(18446744073709551615) %p) {
  %own = alloca <4 x i32>
  %element = alloca <2 x i32>
  %wasm = alloca target("wasm.externref")
  ret void
}
