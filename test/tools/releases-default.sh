# Which release reads a file without --llvm, and which one print writes for.
literals='@a = global float 0.1
@b = global double +inf
module asm "x\0A"'
llvet 0 check - <<<"$literals"; out_has '--llvm=23'; out_has 'print --to=22'; out_has 'write 0x3FB99999A0000000'
llvet 1 check -Werror --format=short - <<<"$literals"
out_is '<stdin>:1:19: warning: this floating-point literal needs LLVM 23 [needs-llvm-23]'
llvet 0 print - <<<"$literals"; out_has 'float 1.000000e-01'; out_has 'double +inf'; out_has '    ""'
llvet 0 print --to=22 - <<<"$literals"; out_has 'float 0x3FB99999A0000000'; out_has 'double 0x7FF0000000000000'

# One warning, for the newest release that the file needs.
newest="$literals
declare void @f(ptr nofreeobj)"
for command in check roundtrip; do
  llvet 0 $command --format=short - <<<"$newest"
  out_is "<stdin>:4:21: warning: 'nofreeobj' needs LLVM 24 [needs-llvm-24]"
done

# A file that no release reads gets the errors of the one that it is written for.
llvet 1 check --format=short - <<<"$newest $BAD"; out_lines 2; out_has '[undefined-name]'; out_has '[needs-llvm-24]'
untyped='!0 = distinct !DISubprogram(name: "f")
!1 = distinct !DISubprogram(name: "g")'
llvet 1 check --format=short - <<<"@a = global float 0.1
$untyped"
out_lines 1; out_has '0.1 cannot be represented exactly as float'

# A file that only older releases read fails, and its first help names them.
echo 'declare void @f(ptr sret(x86_mmx) dead_on_unwind)' >old.ll
llvet 1 check old.ll; out_has 'this file is read by LLVM 18 to 19'; out_has 'print --to=22'
llvet 1 roundtrip old.ll
llvet 1 print old.ll; out_lines 0
printf '%s\n' 'define void @h() {' '  %x = alloca x86_mmx' '  ret void' '}' >>old.ll
for command in 'print --to=22' fmt cfg probes 'diff old.ll'; do llvet 0 $command old.ll; done
echo "$BAD" >>old.ll
llvet 1 check old.ll; out_has 'x86_mmx'; [ "$(grep -c 'is read by' .out)" = 0 ]
llvet 1 print --to=22 --format=short old.ll; err_has '[undefined-name]'; [ "$(wc -l <.err)" = 1 ]

echo 'declare void @f({ i64, i8 }* byval)' >bare.ll
llvet 1 check bare.ll; out_has 'this file is read by LLVM 7 to 11'
for command in fmt cfg probes 'diff bare.ll'; do llvet 0 $command bare.ll; done
llvet 0 print --to=22 bare.ll; out_has 'declare void @f(ptr byval({ i64, i8 }))'

# A verifier rule that only some releases have.
cat >naked.ll <<'IR'
define void @f(i32 %x) naked {
  %y = add i32 %x, 1
  unreachable
}
IR
llvet 1 check naked.ll; out_has 'this file is read by LLVM 7 to 19'

# LLVM 24 replaces this intrinsic, and 16 and 17 take it for an external function.
cat >replaced.ll <<'IR'
define void @f(<2 x float> %x, <2 x i1> %mask) {
  %r = call <2 x i1> @llvm.vp.is.fpclass.v2f32(<2 x float> %x, i32 1024, <2 x i1> %mask, i32 2)
  ret void
}
declare <2 x i1> @llvm.vp.is.fpclass.v2f32(<2 x float>, i32, <2 x i1>, i32)
IR
llvet 1 check replaced.ll; out_has 'this file is read by LLVM 7 to 17'

# Up to LLVM 10, an alignment that is left out has no limit.
printf 'define void @f() {\n  %%slot = alloca <2147483648 x i32>\n  ret void\n}\n' >aligned.ll
llvet 1 check aligned.ll; out_has 'this file is read by LLVM 7 to 10'
