; flags: --llvm=23
define void @f(ptr %p) {
  %v = load float, ptr %p, !mine !{i8 1}, !guid !{i8 2}, !nofpclass !{i32 3}, !nontemporal !{i32 1}
  ret void
}
