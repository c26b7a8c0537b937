; flags: --llvm=23
@a = global i8 0
@b = global i8 0

define void @f(ptr %p) {
  store bfloat bitcast (half 1.0 to bfloat), ptr %p, align 1
  store i16 bitcast (<1 x half> <half 1.0> to i16), ptr %p, align 1
  store half bitcast (<1 x half> <half 1.0> to half), ptr %p, align 1
  store i16 bitcast (<1 x b16> <b16 3> to i16), ptr %p, align 1
  store ptr bitcast (b64 bitcast (ptr @a to b64) to ptr), ptr %p, align 1
  store float bitcast (b32 3 to float), ptr %p, align 1
  ret void
}
