# Modules that no compiler writes. Most were found by the fuzzers.

# A later data layout excuses the errors of an earlier one, and of nothing in between.
printf 'target datalayout = "bad"\nattributes #0 = { %s }\ntarget datalayout = "e"\n' noinline >layouts.ll
llvet 0 check --llvm=8 layouts.ll
sed -i.old s/noinline/sanitize_memtag/ layouts.ll
llvet 1 check --llvm=8 layouts.ll; out_has "'sanitize_memtag' needs LLVM 9"

# An intrinsic has only the attributes of its definition, so its annotations stay what they are.
printf 'declare void @llvm.trap()\n!nvvm.annotations = !{!0}\n!0 = !{ptr @llvm.trap, !"maxntidx", i32 2}\n' >annotated.ll
llvet 0 print annotated.ll; out_has '!{ptr @llvm.trap, !"maxntidx", i32 2}'

# The only typed pointer is folded away, so LLVM 15 reads the print with opaque ones.
cat >folded.ll <<'END'
@g = global i64 add (i64 ptrtoint (i64* @g to i64), i64 poison)
define void @f() {
  call void @f()
  call void asm "", ""()
  ret void
}
END
llvet 0 roundtrip --llvm=15 folded.ll
