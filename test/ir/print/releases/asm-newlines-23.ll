; flags: --llvm=23
module asm "ends its line\0A"
module asm ""
module asm "does not"
module asm(target_cpu: "x") "" "keyed"
