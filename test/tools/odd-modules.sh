# Modules that no compiler writes. Most were found by the fuzzers.

# From LLVM 16 on, a later data layout excuses the errors of an earlier one. It excuses nothing else.
printf 'target datalayout = "bad"\ntarget datalayout = "e"\n' >layouts.ll
llvet 0 check --llvm=16 layouts.ll
llvet 1 check --llvm=15 layouts.ll
printf 'target datalayout = "E"\nattributes #0 = { sanitize_memtag }\ntarget datalayout = "e"\n' >layouts.ll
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

# The intrinsics of a fragment are known only by their names when it is printed.
printf 'define void @f() {\n  ret void\n}\ndefine void @g(ptr %%p) {\n  call ptr @llvm.localrecover(ptr @f, ptr %%p, i32 0)\n  ret void\n}\n' >frame.ll
llvet 0 print --fragment --function=g frame.ll; out_has 'define void @f'
