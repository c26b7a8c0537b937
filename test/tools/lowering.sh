restrict=$PROJECT/test/sample_programs/restrict.ll
llvet 1 check --llvm=22 "$restrict"; out_has '--lower-provenance'
llvet 0 print --lower-provenance -o lowered.ll "$restrict"
llvet 0 check --llvm=22 -Werror lowered.ll
[ -z "$(sed -nE '3,$ {/provenance|noalias/p}' lowered.ll)" ]
grep -qF 'store i32 40, ptr %slot, align 4' lowered.ll

printf '@a = global i8 0\n@b = global i8 0\ndefine void @f() {\n  store i8 0, ptr @a, ptr_provenance ptr @b\n  ret void\n}\n' >unsound.ll
llvet 1 print --lower-provenance unsound.ll; out_is ''; err_has 'unsound.ll:4:'

cat >declared-first.ll <<'END'
declare ptr @llvm.experimental.ptr.provenance.p0.p0(ptr, ptr)
define i8 @f(ptr %p) {
  %next = getelementptr i8, ptr %p, i64 1
  %joined = call ptr @llvm.experimental.ptr.provenance.p0.p0(ptr %next, ptr %p)
  %byte = load i8, ptr %joined
  ret i8 %byte
}
END
llvet 0 print --lower-provenance declared-first.ll; out_has '%byte = load i8, ptr %next'
[ -z "$(sed -nE '/call|declare /p' "$work/.out")" ]
