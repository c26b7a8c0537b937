; flags: -Wall
declare i32 @sqrt(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @sqrt(i32 %n) ; warning[libc-prototype]: argument 1 of @sqrt is passed as i32, but the C library reads double
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare double @sqrt(double)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call double @sqrt(double %d)
  store double %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare float @pow(float, float)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call float @pow(float %x, float %x) ; warning[libc-prototype]: passed as float, but the C library reads double
  store float %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "powerpc64le-linux-gnu"
declare float @pow(float, float)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call float @pow(float %x, float %x)
  store float %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "armv7-linux-gnueabi"
declare i64 @sqrt(i64)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @sqrt(i64 %w)
  store i64 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare double @abs(double)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call double @abs(double %d) ; warning[libc-prototype]: passed as double, but the C library reads int
  store double %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare double @sqrtl(double)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call double @sqrtl(double %d) ; warning[libc-prototype]: reads long double
  store double %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare double @sqrtl(double)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call double @sqrtl(double %d)
  store double %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare float @atof(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call float @atof(ptr %p) ; warning[libc-prototype]: the result of @atof is taken as float, but the C library returns double
  store float %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare float @atof(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call float @atof(ptr %p)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @malloc(i64)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @malloc(i64 8) ; warning[libc-prototype]: taken as i32, but the C library returns a pointer
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "i686-linux-gnu"
declare i32 @malloc(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @malloc(i32 8)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @puts(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @puts(i32 %n) ; warning[libc-prototype]: passed as i32, but the C library reads a pointer
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @fflush(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @fflush(i32 0)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
declare ptr @calloc(i32, i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call ptr @calloc(i32 1, i32 %n)
  store ptr %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @strlen(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @strlen(ptr %p)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i64 @atoi(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @atoi(ptr %p) ; warning[libc-prototype]: taken as i64, but the C library returns int
  store i64 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "riscv64-linux-gnu"
declare i64 @atoi(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @atoi(ptr %p)
  store i64 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i64 @atoi(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @atoi(ptr %p)
  %t = trunc i64 %r to i32
  store i32 %t, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "i686-linux-gnu"
declare i64 @strlen(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @strlen(ptr %p) ; warning[libc-prototype]: returns size_t
  store i64 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare i64 @atol(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @atol(ptr %p) ; warning[libc-prototype]: returns long
  store i64 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "i686-linux-gnu"
declare ptr @malloc(i64)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call ptr @malloc(i64 %w)
  store ptr %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "i686-linux-gnu"
declare ptr @calloc(i64, i64)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call ptr @calloc(i64 %w, i64 %w) ; warning[libc-prototype]: argument 1 of @calloc is passed as i64
  store ptr %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "armv7-linux-gnueabihf"
declare ptr @realloc(ptr, i64)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call ptr @realloc(ptr %p, i64 %w) ; warning[libc-prototype]: argument 2 of @realloc
  ret void
}
; ----
; flags: -Wall
target triple = "armeb-linux-gnueabi"
declare ptr @malloc(i64)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call ptr @malloc(i64 %w) ; warning[libc-prototype]: reads size_t
  store ptr %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "i686-linux-gnu"
declare i64 @llabs(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @llabs(i32 %n) ; warning[libc-prototype]: reads long long
  store i64 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "wasm32-wasi"
declare ptr @malloc(i64)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call ptr @malloc(i64 %w) ; warning[libc-prototype]: reads size_t
  store ptr %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "wasm32-wasi"
declare void @puts(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @puts(ptr %p) ; warning[libc-prototype]: taken as void
  ret void
}
; ----
; flags: -Wall
target triple = "wasm32-wasi"
declare i64 @atoi(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i64 @atoi(ptr %p) ; warning[libc-prototype]: taken as i64
  store i64 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @puts(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @puts(ptr %p)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @srand(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @srand(i32 1) ; warning[libc-prototype]: returns void
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "arm64-apple-macosx14"
declare i32 @printf(ptr, i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @printf(ptr %p, i32 %n) ; warning[libc-prototype]: @printf has 1 fixed parameter and then '...', but this call passes 2 as fixed
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare i32 @printf(ptr, double)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @printf(ptr %p, double %d)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @printf(ptr, i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @printf(ptr %p, i32 %n)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @printf(ptr, double)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @printf(ptr %p, double %d) ; warning[libc-prototype]: passes 2 as fixed
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "arm64-apple-macosx14"
declare i32 @printf(ptr, ...)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 (ptr, ...) @printf(ptr %p, double %d)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "arm64-apple-macosx14"
declare i32 @puts(...)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 (...) @puts(ptr %p) ; warning[libc-prototype]: passes 0 as fixed
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare double @sqrt(...)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call double (...) @sqrt(double %d)
  store double %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "wasm32-wasi"
declare i32 @printf(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @printf(ptr %p) ; warning[libc-prototype]: passes 1 as fixed
  store i32 %r, ptr %p
  ret void
}
; ----
; These are not the functions of the C library.
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @log(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @log(i32 %n)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @log(ptr)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @log(ptr %p)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @pow(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @pow(i32 %n)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare i32 @sqrt(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @sqrt(i32 %n) nobuiltin
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "nvptx64"
declare i32 @sqrt(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @sqrt(i32 %n)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "genx64"
declare i32 @sqrt(i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call i32 @sqrt(i32 %n)
  store i32 %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "arm64-apple-macosx14"
declare void @dprintf(ptr, ptr, i32)
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @dprintf(ptr %p, ptr %p, i32 %n)
  ret void
}
