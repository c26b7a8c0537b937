; Constants that may not stand just anywhere, and the uses within constants.
@a = global i8 0
@good = global ptr ptrauth (ptr @a, i32 0, i64 0, ptr null, ptr @a)
@bad = global ptr ptrauth (ptr @a, i32 0, i64 0, ptr null, ptr undef) ; error[constant]@19-25: the deactivation symbol of this ptrauth is undef, expected a global or
define void @f() prefix ptr ptrauth (ptr @a, i32 0, i64 0, ptr null, ptr undef) {
  ret void
}
; ----
declare void @llvm.trap()
!n = !{!0, !1}
!0 = !{ptr @llvm.trap}
!1 = !{i64 ptrtoint (ptr @llvm.trap to i64)} ; error[intrinsic]@1-2: this takes the address of the intrinsic @llvm.trap, which can only be
; ----
declare void @llvm.trap()
define void @f() prologue ptr @llvm.trap { ; error[intrinsic]@18-25: this takes the address of the intrinsic @llvm.trap, which can only be
  ret void
}
; ----
; A constant in metadata uses its operands, and a splat uses each lane.
@a = global i8 0
!0 = !{ptr @a, ptr getelementptr (i8, ptr @a, i32 1)}
@b = global <2 x ptr> splat (ptr @a)
uselistorder ptr @a, { 2, 1, 0 }
; ----
@a = global i8 0
@b = global ptr @a
uselistorder ptr @a, { 1, 0 } ; error[use-list-order]@1-12: this order has 2 indexes, but @a has 1 use before it
!0 = !{ptr getelementptr (i8, ptr @a, i32 1)}
; ----
; Plain data has no list of uses.
uselistorder <2 x i8> <i8 1, i8 2>, { 1, 0 }
uselistorder [2 x float] [float 1.0, float 2.0], { 1, 0 }
uselistorder <2 x i7> <i7 1, i7 2>, { 1, 0 } ; error[use-list-order]@1-12: this order has 2 indexes, but <i7 1, i7 2> has 0 uses before it
; ----
@g = global i8 0
@a = alias i8, ptr @g
@b = alias i8, ptr @a ; error[global]@16-21: the alias @b leads to @a, an alias that the linker may replace
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
; ----
@llvm.used = appending global [1 x i8] [i8 1] ; error[global]@1-10: the entries of @llvm.used have type i8, expected pointers
@llvm.compiler.used = external global [1 x ptr]
@llvm.global_dtors = appending global [1 x i8] [i8 1] ; error[global]@1-18: the entries of @llvm.global_dtors have type i8, expected { i32, ptr, ptr }
; ----
@i = available_externally ifunc void (), ptr @r ; error[global]@6-25: the ifunc @i has available_externally linkage, which no ifunc can have
define ptr @r() {
  ret ptr null
}
