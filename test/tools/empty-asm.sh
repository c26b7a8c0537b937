# Before LLVM 23, empty lines of module asm are printed but not read, so they are no difference.
printf '%s\n' 'module asm "\0Anop\0A\0Aret"' >gaps.ll
printf '%s\n' 'module asm "\0A"' >blank.ll
printf '%s\n' 'module asm "nop\0Aret"' >tight.ll
printf '%s\n' 'module asm "\0Anop\0A\0Anop"' >other.ll
llvet 0 roundtrip gaps.ll blank.ll; out_is ''
llvet 0 roundtrip --llvm=23 gaps.ll blank.ll; out_is ''
llvet 0 diff gaps.ll tight.ll; out_is ''
llvet 1 diff gaps.ll other.ll; out_has 'the module asm differs'
llvet 1 diff blank.ll tight.ll; out_has 'the module asm differs'
