; The parts of a triple are known by position alone.
target triple = "x86_64-windows"
$k = comdat any
@k = private global i32 0, comdat
; ----
target triple = "riscv64-pc-windows"
$k = comdat any
@k = private global i32 0, comdat
; ----
target triple = "armv7eb-pc-windows"
$k = comdat any
@k = private global i32 0, comdat
; ----
target triple = "x86_64-pc-windows-elf"
$k = comdat any
@k = private global i32 0, comdat
; ----
target triple = "mips64el-pc-windows"
$k = comdat any
@k = private global i32 0, comdat
; ----
target triple = "mipsel-pc-windows"
$k = comdat any
@k = private global i32 0, comdat ; error[global]@6-12: the comdat key @k has private linkage, which COFF does not allow
; ----
target triple = "aarch64-pc-uefi"
$k = comdat any
@k = private global i32 0, comdat ; error[global]@6-12: the comdat key @k has private linkage, which COFF does not allow
; ----
target triple = "riscv64-a-b-coff"
$k = comdat any
@k = private global i32 0, comdat ; error[global]@6-12: the comdat key @k has private linkage, which COFF does not allow
; ----
target triple = "amdgcnx-a-b"
define void @f() {
  %a = alloca i8
  ret void
}
; ----
target triple = "r600"
define void @f() {
  %a = alloca i8 ; error[instruction]@8-13: this alloca is not in address space 5, as AMD GPUs need
  ret void
}
; ----
; flags: --llvm=20
target triple = "amdgcn"
define void @f() {
  %a = alloca i8
  ret void
}
; ----
; flags: --llvm=22
target triple = "amdgpu9.00-amd-amdhsa"
define void @f() {
  %a = alloca i8
  ret void
}
; ----
; flags: --llvm=23
target triple = "amdgpu9.00-amd-amdhsa"
define void @f() {
  %a = alloca i8 ; error[instruction]@8-13: this alloca is not in address space 5, as AMD GPUs need
  ret void
}
; ----
; flags: --llvm=20
target triple = "x86_64-mingw32"
$k = comdat any
@k = private global i32 0, comdat ; error[global]@6-12: the comdat key @k has private linkage, which COFF does not allow
