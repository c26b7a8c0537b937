@a = global i8 0
@b = global i8 0

define void @f(ptr %p) {
  ; Undefined and zero operands
  store i8 trunc (i32 undef to i8), ptr %p, align 1
  store i8 trunc (i32 poison to i8), ptr %p, align 1
  store ptr inttoptr (i64 0 to ptr), ptr %p, align 1
  store ptr addrspace(1) addrspacecast (ptr null to ptr addrspace(1)), ptr %p, align 1
  ; Pairs of casts
  store i8 trunc (i32 ptrtoint (ptr @a to i32) to i8), ptr %p, align 1
  store i32 bitcast (float bitcast (i32 ptrtoint (ptr @a to i32) to float) to i32), ptr %p, align 1
  store ptr addrspacecast (ptr addrspace(1) addrspacecast (ptr @a to ptr addrspace(1)) to ptr), ptr %p, align 1
  ; Bits
  store float bitcast (i32 1065353216 to float), ptr %p, align 1
  store i128 bitcast (fp128 0xL00000000000000003FFF000000000000 to i128), ptr %p, align 1
  store ppc_fp128 bitcast (i128 1 to ppc_fp128), ptr %p, align 1
  store bfloat bitcast (half 1.0 to bfloat), ptr %p, align 1
  store i16 bitcast (<1 x half> <half 1.0> to i16), ptr %p, align 1
  store <2 x i16> bitcast (i32 7 to <2 x i16>), ptr %p, align 1
  store <2 x i16> bitcast (i32 -1 to <2 x i16>), ptr %p, align 1
  store i64 bitcast (<2 x i32> splat (i32 -1) to i64), ptr %p, align 1
  store i8 trunc (i128 513 to i8), ptr %p, align 1
  ; Lane by lane
  store <2 x i8> trunc (<2 x i32> <i32 257, i32 undef> to <2 x i8>), ptr %p, align 1
  store <2 x i32> ptrtoint (<2 x ptr> <ptr @a, ptr null> to <2 x i32>), ptr %p, align 1
  store <2 x i8> trunc (<2 x i16> bitcast (i32 7 to <2 x i16>) to <2 x i8>), ptr %p, align 1
  store <vscale x 2 x i8> trunc (<vscale x 2 x i32> splat (i32 261) to <vscale x 2 x i8>), ptr %p, align 1
  store <vscale x 2 x i32> ptrtoint (<vscale x 2 x ptr> splat (ptr @a) to <vscale x 2 x i32>), ptr %p, align 1
  ret void
}
