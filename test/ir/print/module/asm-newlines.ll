module asm "ends its line\0A"
module asm ""
module asm "does not"
