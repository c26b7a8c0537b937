; libc-format, libc-string, libc-free and libc-setjmp.
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
@int = constant [4 x i8] c"%d\0A\00"
@hex = constant [6 x i8] c"%#04x\00"
@long = constant [4 x i8] c"%ld\00"
@real = constant [5 x i8] c"%.2f\00"
@extended = constant [4 x i8] c"%Lf\00"
@string = constant [3 x i8] c"%s\00"
@many = constant [30 x i8] c"%%%-*.*s %hhu%hd %c %zu%lld%p\00"
@positional = constant [5 x i8] c"%1$s\00"
@variable = global [3 x i8] c"%s\00"
@word = constant [2 x i8] c"hi"
declare i32 @printf(ptr, ...)
declare i32 @snprintf(ptr, i64, ptr, ...)
define void @print(ptr %p, i1 %c) {
  call i32 (ptr, ...) @printf(ptr @int, i32 1)
  call i32 (ptr, ...) @printf(ptr @int, i32 1, i32 2)
  call i32 (ptr, ...) @printf(ptr @int) ; warning[libc-format]@31-38: the call has no argument for '%d' in this format
  call i32 (ptr, ...) @printf(ptr @int, i8 1) ; warning[libc-format]@41-44: this argument is i8, but '%d' takes i32
  call i32 (ptr, ...) @printf(ptr @int, i64 1) ; warning[libc-format]@41-45: this argument is i64, but '%d' takes i32
  call i32 (ptr, ...) @printf(ptr @long, i32 1) ; warning[libc-format]@42-46: this argument is i32, but '%ld' takes i64
  call i32 (ptr, ...) @printf(ptr @real, double 1.0)
  call i32 (ptr, ...) @printf(ptr @real, float 1.0) ; warning[libc-format]@42-50: this argument is float, but '%.2f' takes double
  call i32 (ptr, ...) @printf(ptr @extended, double 1.0) ; warning[libc-format]@46-55: this argument is double, but '%Lf' takes a long double
  call i32 (ptr, ...) @printf(ptr @extended, x86_fp80 undef)
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr null, i64 0, ptr @string, i32 1) ; warning[libc-format]@73-77: this argument is i32, but '%s' takes ptr
  call i32 (ptr, ...) @printf(ptr @string, ptr @word) ; warning[libc-string]@44-52: @printf reads a string up to a zero, but @word does not end in one
  call i32 (ptr, ...) @printf(ptr @many, i32 1, i32 2, ptr @word, i32 3, i32 4, i32 5, i64 6, i64 7, ptr %p)
  call i32 (ptr, ...) @printf(ptr @many, i32 1, i64 2) ; warning[libc-format]@49-53: this argument is i64, but '%-*.*s' takes i32
  call i32 (ptr, ...) @printf(ptr @positional, i32 1)
  call i32 (ptr, ...) @printf(ptr @variable, i32 1)
  call i32 (ptr, ...) @printf(ptr @string, i32 1) nobuiltin
  %both = select i1 %c, ptr @int, ptr @hex
  call i32 (ptr, ...) @printf(ptr %both, double 1.0) ; warning[libc-format]@42-51: this argument is double, but '%d' takes i32
  %one = select i1 %c, ptr @int, ptr @real
  call i32 (ptr, ...) @printf(ptr %one, double 1.0)
  ret void
}
; ----
; flags: -Wall
; A long has 32 bits on Windows.
target triple = "x86_64-pc-windows-msvc"
@long = constant [4 x i8] c"%ld\00"
declare i32 @printf(ptr, ...)
define void @f() {
  call i32 (ptr, ...) @printf(ptr @long, i32 1)
  call i32 (ptr, ...) @printf(ptr @long, i64 1) ; warning[libc-format]@42-46: this argument is i64, but '%ld' takes i32
  ret void
}
; ----
; flags: -Wall
target triple = "spir64"
@real = constant [3 x i8] c"%f\00"
declare i32 @printf(ptr, ...)
define void @f() {
  call i32 (ptr, ...) @printf(ptr @real, float 1.0)
  ret void
}
; ----
; flags: -Wall
@format = constant [22 x i8] c"%d%% %*s %3[^]%d] %lf\00"
declare i32 @scanf(ptr, ...)
define void @scan() {
  %int = alloca i32
  %text = alloca [4 x i8]
  %double = alloca double
  %float = alloca float
  call i32 (ptr, ...) @scanf(ptr @format, ptr %int, ptr %text, ptr %double)
  call i32 (ptr, ...) @scanf(ptr @format, ptr %int, ptr %text, ptr %float) ; warning[libc-format]@64-73: '%lf' stores 8 bytes, more than %float has room for
  call i32 (ptr, ...) @scanf(ptr @format, i32 1, ptr %text, ptr %double) ; warning[libc-format]@43-47: this argument is i32, but '%d' takes ptr
  call i32 (ptr, ...) @scanf(ptr @format, ptr %int, ptr %text) ; warning[libc-format]@30-40: the call has no argument for '%lf' in this format
  ret void
}
; ----
; flags: -Wall
@word = constant [2 x i8] c"hi"
@two = constant [4 x i8] c"a\00bc"
declare i32 @puts(ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
define void @say(ptr %text) {
  call i32 @puts(ptr %text)
  ret void
}
define void @strings(ptr %p) {
  call i32 @strcmp(ptr %p, ptr @word) ; warning[libc-string]@28-36: @strcmp reads a string up to a zero, but @word does not end in one
  call i32 @strncmp(ptr %p, ptr @word, i64 2)
  call void @say(ptr @two)
  call void @say(ptr getelementptr (i8, ptr @two, i64 2)) ; warning[libc-string]@18-56: @say reads a string up to a zero, but @two does not end in one
  ret void
}
; ----
; flags: -Wall
; A function of the module's own is not the library's.
@word = constant [2 x i8] c"hi"
define i32 @puts(ptr %p) {
  ret i32 0
}
define void @f() {
  call i32 @puts(ptr @word)
  ret void
}
; ----
; flags: -Wall
@g = global i32 0
declare void @free(ptr)
define void @destroy(ptr %p) {
  call void @free(ptr %p)
  ret void
}
define void @f(ptr %p) {
  %own = alloca i32
  call void @free(ptr %p)
  call void @free(ptr null)
  call void @free(ptr %own) ; warning[libc-free]@19-26: @free frees %own, which is not from malloc
  call void @destroy(ptr @g) ; warning[libc-free]@22-27: @destroy frees @g, which is not from malloc
  ret void
}
; ----
; flags: -Wall
declare i32 @vfork()
declare i32 @__sigsetjmp(ptr, i32)
declare i32 @setjmp(ptr) returns_twice
define void @f(ptr %buffer) {
  call i32 @vfork() ; warning[libc-setjmp]@12-17: @vfork can return twice, but neither it nor this call is 'returns_twice'
  call i32 @__sigsetjmp(ptr %buffer, i32 0) ; warning[libc-setjmp]@12-23: @__sigsetjmp can return twice, but neither it nor this call is 'returns_twice'
  call i32 @vfork() returns_twice
  call i32 @setjmp(ptr %buffer)
  ret void
}
; ----
; flags: -Wall
; A name means the library's function only if the attributes and the parameters allow it.
@pool = global i32 0
@string = constant [3 x i8] c"%s\00"
declare void @free(ptr)
declare ptr @realloc(ptr, i64) nobuiltin
declare i32 @puts(ptr, i32)
declare i32 @strlen(...)
declare i32 @printf(ptr, i32)
declare i32 @dprintf(ptr, ptr, i32)
define void @freestanding() "no-builtins" {
  call void @free(ptr @pool)
  ret void
}
define void @own_free() "no-builtin-free" {
  call void @free(ptr @pool)
  ret void
}
define void @f() "no-builtin-memcpy" {
  call void @free(ptr @pool) ; warning[libc-free]: @free frees @pool
  call ptr @realloc(ptr @pool, i64 8)
  call ptr @realloc(ptr @pool, i64 8) builtin ; warning[libc-free]: @realloc frees @pool
  call i32 @puts(ptr null, i32 1)
  call i32 (ptr, ...) @strlen(ptr null) ; warning[ub-null-access]: @strlen reads through null
  call i32 @printf(ptr @string, i32 1) ; warning[libc-format]: this argument is i32, but '%s' takes ptr
  call i32 @dprintf(ptr null, ptr @string, i32 1)
  ret void
}
; ----
; flags: -Wall
; Without a target, a long may have either width, and a long double any format.
@format = constant [13 x i8] c"%ld %zu %Lf\0A\00"
@address = constant [6 x i8] c"%p %c\00"
declare i32 @printf(ptr, ...)
define void @f(ptr %p) {
  call i32 (ptr, ...) @printf(ptr @format, i32 1, i32 2, double 3.0)
  call i32 (ptr, ...) @printf(ptr @format, ptr %p, i64 2, i64 undef, fp128 undef)
  call i32 (ptr, ...) @printf(ptr @format, i16 1, i64 2, double 3.0) ; warning[libc-format]: this argument is i16, but '%ld' takes i32 or i64
  call i32 (ptr, ...) @printf(ptr @address, i64 1, i8 signext 2)
  ret void
}
; ----
; flags: -Wall
; Nothing is known of the sizes on a target that LLVM does not know.
target triple = "z80-unknown-none"
@format = constant [3 x i8] c"%d\00"
declare i32 @printf(ptr, ...)
define void @f(ptr %p) {
  %word = alloca i16
  store ptr %p, ptr %word, align 1
  call i32 (ptr, ...) @printf(ptr @format, i16 1)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-linux-android"
@format = constant [4 x i8] c"%Lf\00"
declare i32 @printf(ptr, ...)
define void @f() {
  call i32 (ptr, ...) @printf(ptr @format, fp128 undef)
  call i32 (ptr, ...) @printf(ptr @format, x86_fp80 undef) ; warning[libc-format]: '%Lf' takes a long double
  ret void
}
; ----
; flags: -Wall
; `%n` writes, so what a callee reads after it need not be the caller's.
@counts = constant [7 x i8] c"%%a%ln\00"
@plain = constant [6 x i8] c"%%n%p\00"
declare i32 @printf(ptr, ...)
define i32 @writes(ptr %p) {
  call i32 (ptr, ...) @printf(ptr @counts, ptr %p)
  %n = load i32, ptr %p
  %r = udiv i32 1, %n
  ret i32 %r
}
define i32 @only_prints(ptr %p) {
  call i32 (ptr, ...) @printf(ptr @plain, ptr %p)
  %n = load i32, ptr %p
  %r = udiv i32 1, %n
  ret i32 %r
}
define void @f() {
  %a = alloca i64
  %b = alloca i64
  call i32 @writes(ptr %a)
  call i32 @only_prints(ptr %b) ; warning[ub-uninitialized]: @only_prints reads %b
  ret void
}

; ----
; flags: -Wall
; On MIPS, clang pads the arguments before a long double.
target triple = "mips64-unknown-linux-gnuabi64"
@format = constant [7 x i8] c"%Lf %d\00"
declare i32 @printf(ptr, ...)
define void @f(fp128 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 undef, fp128 %x, i32 1)
  call i32 (ptr, ...) @printf(ptr @format, i64 undef, fp128 %x, i64 1) ; warning[libc-format]: this argument is i64, but '%d' takes i32
  ret void
}
