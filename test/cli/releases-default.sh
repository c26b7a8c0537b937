# Without --llvm: one warning for a file that only LLVM 23 reads, and the release that print writes.
literals='@a = global float 0.1
@b = global double +inf
module asm "x\0A"'
llvet 0 check - <<<"$literals"; out_has '--llvm=23'; out_has 'print --to=22'
llvet 1 check -Werror --format=short - <<<"$literals"
out_is '<stdin>:1:19: warning: this floating-point literal needs LLVM 23 [needs-llvm-23]'

llvet 0 print - <<<"$literals"; out_has 'float 0x3FB99999A0000000'; out_has 'module asm "x"'
llvet 0 print - <<<"$literals declare void @f() noipa"
out_has 'float 1.000000e-01'; out_has 'double +inf'; out_has '    ""'
