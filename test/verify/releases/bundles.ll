; flags: --llvm=19
define void @f(ptr %p) {
  call void %p() [ "tag"(metadata !"x") ] ; error[llvm-version]: metadata in an operand bundle
  ret void
}
