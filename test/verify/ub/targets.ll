; flags: -Wall
target triple = "x86-64-pc-linux-gnu" ; warning[target-triple]: knows the architecture 'x86'
; ----
; flags: -Wall
target triple = "x64-windows" ; warning[target-triple]: knows the architecture 'x64'
; ----
; flags: -Wall
target triple = "aarch46-linux" ; warning[target-triple]: knows the architecture 'aarch46'
; ----
; flags: -Wall
target triple = "riscv-unknown-elf" ; warning[target-triple]: knows the architecture 'riscv'
; ----
; flags: -Wall
target triple = "riscv64gc-unknown-linux-gnu" ; warning[target-triple]: knows the architecture 'riscv64gc'
; ----
; flags: -Wall
target triple = "wasm-unknown-unknown" ; warning[target-triple]: knows the architecture 'wasm'
; ----
; flags: -Wall
target triple = "X86_64-linux" ; warning[target-triple]: knows the architecture 'X86_64'
; ----
; flags: -Wall
target triple = "x86_64-linux"
; ----
; flags: -Wall
target triple = "unknown-unknown-unknown"
; ----
; flags: -Wall
target triple = "sbf-solana"
; ----
; flags: -Wall
target triple = "genx64"
; ----
; flags: -Wall
target triple = "z80"
; ----
; flags: -Wall
target triple = "sw_64-linux"
; ----
; flags: -Wall
target triple = "amdgpu9.0a-amd-amdhsa"
; ----
; flags: -Wall
target datalayout = "e-p:32:32" ; warning[target-layout]: has 32-bit pointers, but the target has 64-bit ones
target triple = "x86_64-pc-linux-gnu"
; ----
; flags: -Wall
target datalayout = "e" ; warning[target-layout]: has 64-bit pointers
target triple = "i686-linux-gnu"
; ----
; flags: -Wall
target datalayout = "E" ; warning[target-layout]: is big-endian
target triple = "x86_64-pc-linux-gnu"
; ----
; flags: -Wall
target datalayout = "e" ; warning[target-layout]: is little-endian
target triple = "s390x-linux"
; ----
; flags: -Wall
target datalayout = "e-p:32:32"
target triple = "x86_64-linux-gnux32"
; ----
; flags: -Wall
target datalayout = "e-p270:32:32"
target triple = "x86_64-pc-linux-gnu"
; ----
; flags: -Wall
target datalayout = "E-p:32:32"
target triple = "mips64-linux-gnu"
; ----
; flags: -Wall
target datalayout = "E"
target triple = "genx64"
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @llvm.x86.sse2.pause() ; warning[target-intrinsic]: cannot be compiled for aarch64
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @llvm.x86.sse2.pause()
  ret void
}
; ----
; flags: -Wall
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @llvm.x86.sse2.pause()
  ret void
}
; ----
; flags: -Wall
target triple = "spirv64-amd-amdhsa"
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @llvm.amdgcn.s.barrier()
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  br i1 true, label %done, label %other
  other:
  call void @llvm.x86.sse2.pause()
  br label %done
  done:
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
define void @main() {
  ret void ; warning[main-signature]: @main returns void here
}
; ----
; flags: -Wall
define void @main() {
  ret void ; warning[main-signature]: @main returns void here
}
; ----
; flags: -Wall
target triple = "arm64-apple-macosx14"
define double @main() {
  ret double zeroinitializer ; warning[main-signature]: @main returns double here
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
define i64 @main() {
  ret i64 zeroinitializer
}
; ----
; flags: -Wall
target triple = "thumbv7em-none-eabi"
define void @main() {
  ret void
}
; ----
; flags: -Wall
target triple = "dxil-pc-shadermodel6.0-compute"
define void @main() {
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
define void @main() "no-builtins" {
  ret void
}
; ----
; flags: -Wall
define void @f() {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null) ; warning[coro-presplit]: @f is a coroutine that has not been split
  %r = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}
; ----
; flags: -Wall
define void @f() {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null) ; warning[coro-presplit]: @f is a coroutine that has not been split
  %r = call i64 @llvm.coro.size.i64()
  ret void
}
; ----
; flags: -Wall
define void @f() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %r = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}
; ----
; flags: -Wall
define void @f() {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %r = call i1 @llvm.coro.alloc(token %id)
  ret void
}
; ----
; flags: -Wall
target triple = "spir64_gen-unknown-unknown"
; ----
; flags: -Wall
target triple = "wasm32-unknown-wasi"
define void @main() {
  ret void ; warning[main-signature]: returns void
}
