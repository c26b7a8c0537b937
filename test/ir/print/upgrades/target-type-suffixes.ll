; The suffix for a target type spells its name, its types and its numbers.
define void @f(target("plain") %a, target("full", i8, <2 x float>, 3, 4) %b, target("code", i8 (ptr), void (i8, ...)) %c) {
  %x = call target("plain") @llvm.ssa.copy(target("plain") %a)
  %y = call target("full", i8, <2 x float>, 3, 4) @llvm.ssa.copy(target("full", i8, <2 x float>, 3, 4) %b)
  %z = call target("code", i8 (ptr), void (i8, ...)) @llvm.ssa.copy(target("code", i8 (ptr), void (i8, ...)) %c)
  ret void
}
