; to: 16 18
; refuses: call i32: the operand bundle "ptrauth" has no equivalent
; refuses: @f: the attribute "ptrauth-returns" has no equivalent
; to: 19
; writes: [ "ptrauth"(i32 0, i64 0) ]
; to: 18
; from: 18
; writes: "ptrauth-returns"
target triple = "aarch64-unknown-linux-gnu"
define void @f(ptr %p) "ptrauth-returns" {
  call i32 %p() [ "ptrauth"(i32 0, i64 0) ]
  ret void
}
; ----
; to: 21
; refuses: call void: "kcfi" has no equivalent in LLVM 21; it needs LLVM 22 to 24
; to: 22
; writes: "kcfi"
target triple = "armv7-unknown-linux-gnueabihf"
define void @f(ptr %p)  {
  call void %p() [ "kcfi"(i32 1) ]
  ret void
}
; ----
; to: 19
; refuses: call void: metadata in an operand bundle
; to: 20
; writes: "tag"(metadata !"x")
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p)  {
  call void %p() [ "tag"(metadata !"x") ]
  ret void
}
; ----
; to: 17
; refuses: @f: "probe-stack"="inline-asm"
; to: 18
; writes: "probe-stack"="inline-asm"
target triple = "aarch64-unknown-linux-gnu"
define void @f() "probe-stack"="inline-asm" {
  ret void
}
; ----
; to: 17
; lacks: guarded-control-stack
; lacks: pauthabi
; notes: dropped the string attribute 'guarded-control-stack'
; notes: dropped the module flag 'guarded-control-stack'
; writes: "ptrauth-elf-got", i32 0
; to: 23
; writes: pauthabi-platform
target triple = "aarch64-unknown-linux-gnu"
define void @f() "guarded-control-stack" {
  ret void
}
declare void @g() "ptrauth-calls"
!llvm.module.flags = !{!0, !1, !2, !3, !4}
!0 = !{i32 1, !"guarded-control-stack", i32 2}
!1 = !{i32 1, !"aarch64-elf-pauthabi-platform", i32 268435458}
!2 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 0}
!3 = !{i32 1, !"ptrauth-elf-got", i32 0}
!4 = !{i32 1, !"ptrauth-init-fini", i32 1}
; ----
; to: 22
; refuses: !0 =: the module flag "ptrauth-init-fini"
target triple = "aarch64-unknown-linux-gnu"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr null }]
define void @f()  {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ptrauth-init-fini", i32 1}
; ----
; to: 16 18
; writes: { "aarch64_pstate_za_new" }
; writes: { "aarch64_pstate_za_shared" }
; lacks: preserves
; notes: 'aarch64_preserves_za' -> the release's name (2 times)
target triple = "aarch64-unknown-linux-gnu"
declare void @g() "aarch64_preserves_za"
define void @f() "aarch64_new_za" {
  call void @g() "aarch64_preserves_za"
  ret void
}
; ----
; to: 18
; refuses: @f: "aarch64_new_za" has no equivalent
target triple = "arm64-apple-macosx14.0.0"
declare void @g() "aarch64_preserves_za"
define void @f() "aarch64_new_za" {
  call void @g() "aarch64_preserves_za"
  ret void
}
; ----
; to: 19 24
; writes: { "aarch64_inout_za" }
target triple = "aarch64-unknown-linux-gnu"
define void @f() "aarch64_pstate_za_shared" "aarch64_pstate_za_preserved" {
  ret void
}
; ----
; to: 17
; refuses: !0 =: "target-abi"="ilp32e"
; to: 18
; writes: ilp32e
target triple = "riscv32-unknown-none-elf"
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"target-abi", !"ilp32e"}
; ----
; to: 23
; writes: !"target-abi", !"aapcs-linux"
; writes: !"float-abi", !"hard"
; writes: !"exception-model", !"arm"
target triple = "armv7-unknown-linux-gnueabihf"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"target-abi", !"aapcs-linux"}
!1 = !{i32 1, !"float-abi", !"hard"}
!2 = !{i32 1, !"exception-model", !"arm"}
; ----
; to: 23
; refuses: !0 =: ignores the module flag "target-abi"
; refuses: !1 =: ignores the module flag "float-abi"
; refuses: !2 =: ignores the module flag "exception-model"
; to: 24
; writes: !"apcs-gnu"
target triple = "armv7-unknown-linux-gnueabihf"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"target-abi", !"apcs-gnu"}
!1 = !{i32 1, !"float-abi", !"soft"}
!2 = !{i32 1, !"exception-model", !"sjlj"}
; ----
; to: 23
; writes: !"target-abi", !"apcs-gnu"
; writes: !"float-abi", !"soft"
; writes: !"exception-model", !"sjlj"
target triple = "thumbv7-apple-ios9"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"target-abi", !"apcs-gnu"}
!1 = !{i32 1, !"float-abi", !"soft"}
!2 = !{i32 1, !"exception-model", !"sjlj"}
; ----
; to: 23
; refuses: !0 =: ignores the module flag "target-abi"
; refuses: !1 =: ignores the module flag "float-abi"
; refuses: !2 =: ignores the module flag "exception-model"
; to: 24
; writes: !"aapcs"
target triple = "thumbv7-apple-ios9"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"target-abi", !"aapcs"}
!1 = !{i32 1, !"float-abi", !"hard"}
!2 = !{i32 1, !"exception-model", !"dwarf"}
; ----
; to: 23
; writes: !"target-abi", !"aapcs16"
; writes: !"float-abi", !"hard"
; writes: !"exception-model", !"dwarf"
target triple = "thumbv7k-apple-watchos2"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"target-abi", !"aapcs16"}
!1 = !{i32 1, !"float-abi", !"hard"}
!2 = !{i32 1, !"exception-model", !"dwarf"}
; ----
; to: 23
; writes: !"target-abi", !"elfv1"
; writes: !"float-abi", !"soft"
; writes: !"exception-model", !"dwarf"
target triple = "powerpc64-unknown-linux-gnu"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"target-abi", !"elfv1"}
!1 = !{i32 1, !"float-abi", !"soft"}
!2 = !{i32 1, !"exception-model", !"dwarf"}
; ----
; to: 23
; refuses: !0 =: ignores the module flag "target-abi"
; to: 24
; writes: !"elfv2"
target triple = "powerpc64-unknown-linux-gnu"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"target-abi", !"elfv2"}
; ----
; to: 23
; writes: !"target-abi", !"n64"
target triple = "mips64el-unknown-linux-gnuabi64"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"target-abi", !"n64"}
; ----
; to: 23
; refuses: !0 =: ignores the module flag "target-abi"
; to: 24
; writes: !"n32"
target triple = "mips64el-unknown-linux-gnuabi64"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"target-abi", !"n32"}
; ----
; to: 23
; refuses: !0 =: ignores the module flag "exception-model"
; to: 24
; writes: !"wasm"
target triple = "wasm32-unknown-unknown"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"exception-model", !"wasm"}
; ----
; to: 23
; writes: !"exception-model", !"wineh"
target triple = "x86_64-w64-windows-gnu"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"exception-model", !"wineh"}
; ----
; to: 23
; refuses: !0 =: ignores the module flag "exception-model"
; to: 24
; writes: !"dwarf"
target triple = "x86_64-w64-windows-gnu"
declare i32 @personality(...)
define void @f() personality ptr @personality {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"exception-model", !"dwarf"}
; ----
; to: 20
; writes: target triple = "x86_64-unknown-windows"
; notes: the triple's part 'uefi'
; to: 21
; writes: x86_64-unknown-uefi
target triple = "x86_64-unknown-uefi"

; ----
; to: 17
; refuses: target triple =: "xros1.0" has no equivalent
; to: 18
; writes: xros1.0
target triple = "arm64-apple-xros1.0"

; ----
; to: 16
; writes: !"amdgpu_code_object_version", i32 400
; to: 17 18
; writes: !"amdgpu_code_object_version", i32 500
; notes: code object version that the release cannot write
; to: 19
; writes: i32 600
target triple = "amdgcn-amd-amdhsa"
define void @f()  {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
; ----
; to: 16
; refuses: !0 =: cannot write code object version 600
; to: 17
; writes: i32 500
target triple = "amdgcn-amd-amdhsa"
declare void @library()
define void @f()  {
  call void @library()
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
; ----
; to: 16 18
; refuses: !0 =: cannot write code object version 600
target triple = "amdgcn-amd-amdhsa"
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define void @f()  {
  call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
; ----
; to: 16 22
; refuses: call ptr: the module states no code object version
; to: 16
; from: 22
; refuses: target triple =: this module depends on the version
; to: 17
; from: 22
; writes: !"amdgpu_code_object_version", i32 500
; to: 18 24
; from: 22
; lacks: code_object_version
; to: 22
; from: 16
; writes: !"amdhsa_code_object_version", i32 400
target triple = "amdgcn-amd-amdhsa"
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
define void @f()  {
  call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret void
}
; ----
; to: 22
; writes: target triple = "amdgcn-amd-amdhsa"
; writes: { "target-cpu"="gfx90a" "target-features"="+tgsplit,+xnack,-sramecc" }
; lacks: amdgpu.xnack
target triple = "amdgpu9.0a-amd-amdhsa"
define void @f() "amdgpu-tg-split" {
  ret void
}
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"amdgpu.xnack", i32 1}
!1 = !{i32 1, !"amdgpu.sramecc", i32 0}
; ----
; to: 24
; writes: target triple = "amdgpu9.0a-amd-amdhsa"
; writes: { "amdgpu-tg-split" "target-cpu"="gfx90a" "target-features"="+dpp" }
; writes: !"amdgpu.xnack", i32 1
; writes: !"amdgpu.sramecc", i32 0
; to: 23
; writes: target triple = "amdgcn-amd-amdhsa"
target triple = "amdgcn-amd-amdhsa"
define void @f() "target-cpu"="gfx90a" "target-features"="+dpp,+tgsplit,+xnack,-sramecc" {
  ret void
}
; ----
; to: 24
; refuses: @g: sets 'xnack' for the whole module
target triple = "amdgcn-amd-amdhsa"
define void @f() "target-features"="+xnack" {
  ret void
}
define void @g() "target-features"="-xnack" {
  ret void
}
; ----
; to: 24
; writes: amdgpu10.3-amd
target triple = "amdgcn-amd-amdhsa"
define void @f() "target-cpu"="gfx10-3-generic" {
  ret void
}
; ----
; to: 24
; writes: amdgcn-amd
target triple = "amdgcn-amd-amdhsa"
define void @f() "target-cpu"="gfx900" {
  ret void
}
define void @g() "target-cpu"="gfx906" {
  ret void
}
; ----
; to: 20
; writes: "target-cpu"="gfx9-4-generic"
target triple = "amdgpu9.4-amd-amdhsa"
define void @f()  {
  ret void
}
