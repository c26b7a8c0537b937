; Only the last layout is read.
target datalayout = "x"
target datalayout = "e-p2:32:32-p1:16:16-i24:64-i16:32"

; An integer bit that contradicts the exponent.
@floats = global [2 x x86_fp80] [x86_fp80 0xK00008000000000000000, x86_fp80 0xK3FFF4000000000000003]

define void @layouts() #0 {
  %a = alloca target("spirv.Type", 1, 32, 32)
  %b = alloca target("spirv.Type", 1, 64, 8)
  %c = alloca target("spirv.Type", 1, 0, 0)
  %d = alloca ptr addrspace(1)
  %e = alloca i20
  %f = alloca target("riscv.vector.tuple", <vscale x 8 x i8>, 4)
  %g = alloca target("aarch64.svcount")
  ret void
}

define void @repeated_indexes(i1 %c) #1 {
  br i1 %c, label %a, label %end
a:
  br i1 %c, label %b, label %end
b:
  br i1 %c, label %d, label %end
d:
  br label %end
end:
  ret void
  uselistorder label %end, { u0x3, 0, 3, 0 }
}

declare void @later_group_wins() "k"="own" #2 #3 #2

attributes #0 = { align=7 alignstack=6 }
attributes #1 = { align=0 }
attributes #2 = { "k"="2" }
attributes #3 = { "k"="3" "other" }
