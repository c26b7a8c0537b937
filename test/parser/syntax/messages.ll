; Everyday mistakes get their cause, and each gives one error.
define void @f(i32 %count) {
  %x = ad i32 %count, 1 ; error[syntax]: found 'ad', expected an instruction
  %y = add i32 %x, 1
  ret void
}
; ----
define void @f() {
  br label %exti ; error[undefined-name]: this function has no block %exti
exit:
  ret void
}
; ----
define void @f() {
  %x = add i32 1 2 ; error[syntax]: found '2', expected ','
  %y = add i32 %x, 1
  %z = fadd i32 %y, %y ; error[type-mismatch]: the operand of fadd has type i32, expected a floating-point type
  ret void
}
; ----
define void @f() {
  %2 = add i32 1, 2
  %1 = add i32 1, 2 ; error[numbering]: found the number 1, expected 3 or a higher one
  ret void
}
; ----
declare void @f() nounwnid ; error[syntax]: found 'nounwnid', expected the definition to end here
; ----
!0 = !DIFile(filenam: "a", directory: "") ; error[metadata]: !DIFile has no field 'filenam:'
; ----
@g = global double 1e5 ; error[constant]: 1e5 is no literal: LLVM needs digits and then a decimal point
; ----
@g = global half 0xH12345 ; error[constant]: 0xH12345 is not a form of literal that half takes
; ----
@g = global [2 x i8] c"abc" ; error[constant]: the string has 3 bytes, but its type is [2 x i8]
; ----
@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 2) ; error[llvm-version]: the constant expression 'mul' was last read by LLVM 20
; ----
@g = global i8 255
@h = global i8 256 ; warning[integer-truncated]: 256 does not fit in i8, and is read as 0
@i = global i8 -128
@j = global i8 -129 ; warning[integer-truncated]: -129 does not fit in i8, and is read as 127
; ----
@"a\00b" = global i8 0 ; error[syntax]: a name cannot hold a NUL byte
; ----
@g = global i8 0
@g = global i8 0 ; error[redefinition]: @g is defined twice
; ----
%T = type { %T } ; error[llvm-version]: a struct that contains itself was last read by LLVM 19
; ----
@g = external global <0 x i8> ; error[invalid-type]: the vector has 0 elements, expected at least one
; ----
@g = external global i0 ; error[invalid-type]: this type is too narrow, expected a width from 1 to 8388608 bits
; ----
target datalayout = "p:0:8" ; error[data-layout]: the data layout has 'p:0:8', expected a size from 1 to 16777215 bits
; ----
define void @f() {
  %x = zext i64 0 to i32 ; error[type-mismatch]: cannot cast i64 to i32 with zext, which widens an integer
  ret void
}
; ----
define void @f() {
  %x = select i8 0, i8 0, i8 0 ; error[type-mismatch]: the condition of select has type i8, expected i1, or a vector of i1
  ret void
}
; ----
define void @f() {
  %x = icmp oeq i8 0, 0 ; error[instruction]: found 'oeq', expected an integer predicate
  ret void
}
; ----
define void @f() {
  %x = extractvalue { i8 } zeroinitializer, 1 ; error[instruction]: index 1 is past the end of { i8 }, which has 1 member, counted from 0
  ret void
}
; ----
define void @f(ptr %p) {
  %x = getelementptr { i8 }, ptr %p, i64 0, i64 0 ; error[instruction]: this index picks a member of the struct { i8 }, so it must be an i32
  ret void
}
; ----
define void @f() {
  %x = shufflevector <2 x i8> undef, <2 x i8> undef, <1 x i32> <i32 4> ; error[instruction]: the mask of shufflevector must be a constant whose lanes are poison
  ret void
}
; ----
define void @f() {
  %x = store i8 0, ptr null ; error[instruction]: this store gives no value, so it cannot be named %x
  ret void
}
; ----
define void @f(i8 %t) {
  %x = icmp eq i8 noundef %t, 0 ; error[syntax]: found 'noundef', expected a value after the type
  ret void
}
