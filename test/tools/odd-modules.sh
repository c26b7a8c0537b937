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

# A struct that a fragment defines is not unknown above its definition, and so nothing is believed of it there.
printf '@g = global %%T { i8 1, i8 2 }\n%%T = type { i64 }\n' >late.ll
llvet 1 check --fragment late.ll
printf '@g = external global %%T\n@h = global %%U { i8 1 }\n%%T = type { i64 }\n' >late.ll
llvet 0 print --fragment late.ll; out_has '%T = type { i64 }'; out_has '%U { i8 1 }'

# An upgrade asks for the size of a type after a fragment's sizes have been forgotten.
cat >sizes.ll <<'END'
define void @f(ptr %p) {
  alloca [4096 x i64]
  call [4096 x i64] @llvm.masked.gather.v2i32.v2p0(ptr %p, i32 0, i1 true, i8 0)
  ret void
}
END
llvet 1 check --fragment --llvm=22 sizes.ll; out_has '[intrinsic]'

# A syntax error excuses a gap in the numbering of its own function, and not in the parameters of the next.
printf 'define void @f() {\n  store i32 1\n  ret void\n}\ndeclare void @g()\ndefine void @h(i8 %%1) {\n  ret void\n}\n' >gap.ll
llvet 1 check --llvm=15 gap.ll; out_has '[syntax]'; out_has 'a gap in the numbering'

# An upgraded declaration is not upgraded again when the print is read, whatever its types.
printf 'declare i8 @llvm.masked.load.i8.p0(ptr, float, i1, i8)\ndeclare void @llvm.masked.compressstore.v2i9(<2 x i8>, ptr, <2 x i1>)\n' >upgraded.ll
llvet 0 roundtrip --llvm=22 upgraded.ll
cat >unnamed.ll <<'END'
%0 = type { i8 }
%1 = type opaque
declare %0* @llvm.ssa.copy.p0s_s.0(%0* returned)
declare %1* @llvm.ssa.copy.p0s_s.1(%1* returned)
declare %0** @llvm.ssa.copy.p0p0s_s.1(%0** returned)
END
llvet 0 roundtrip --llvm=10 unnamed.ll

# Across a broken definition, the first layout that needs a newer release is named, wherever the parser pauses.
printf 'target datalayout = "ve"\ndefine void @f g()\ntarget datalayout = "ve"\n' >twice.ll
llvet 1 check twice.ll; out_has 'twice.ll:1:21: warning'

# A node's definition goes to the margin in one pass, also if a space follows its `!`.
printf ' ! 0=!{}\n' | llvet 0 fmt -; out_is '!0 = !{}'
