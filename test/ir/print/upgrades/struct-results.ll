; An intrinsic gives a literal, unpacked struct, from which the written one is put together.
%pair = type { i32, i1 }

define %pair @named(i32 %a) {
  %r = call %pair @llvm.sadd.with.overflow.i32(i32 %a, i32 1)
  ret %pair %r
}

define <{ i8, i1 }> @packed(i8 %a) {
  %r = call <{ i8, i1 }> @llvm.umul.with.overflow.i8(i8 %a, i8 3)
  ret <{ i8, i1 }> %r
}

declare %pair @llvm.sadd.with.overflow.i32(i32, i32)
declare <{ i8, i1 }> @llvm.umul.with.overflow.i8(i8, i8)
