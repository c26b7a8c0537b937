; flags: --llvm=16
define <2 x i32> @f(ptr %p) {
  %v = load <2 x i32>, ptr %p, !range !{i32 0, i32 4} ; error[llvm-version]: !range on a vector needs LLVM 17
  ret <2 x i32> %v
}
