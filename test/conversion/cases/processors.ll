; to: 18
; writes: "target-cpu"="znver4" "target-features"="+avx512vp2intersect,+avxvnni,+movdir64b,+movdiri,+prefetchi,-sha" "tune-cpu"="znver4"
; notes: rewritten the unknown processor 'znver5' -> its nearest predecessor, with the features that differ (4 times)
; to: 19 24
; writes: "target-cpu"="znver5" "target-features"="-sha" "tune-cpu"="znver5"
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="znver5" "target-features"="-sha" "tune-cpu"="znver5" {
  ret void
}
define void @g() "target-cpu"="znver5" "target-features"="-sha" "tune-cpu"="znver5" {
  ret void
}
; ----
; to: 22
; writes: "target-cpu"="znver5" "target-features"="+sse4.2" }
; notes: a processor that no release knows
; notes: dropped a feature that no release knows
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="znver9" "target-features"="+made-up,,+sse4.2" "tune-cpu"="made-up" {
  ret void
}
; ----
; to: 18 21
; writes: "target-features"="+avx512f,+evex512"
; notes: rewritten AVX-512
; to: 16 22 24
; lacks: evex512
; to: 19
; from: 19
; lacks: evex512
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="x86-64-v3" "target-features"="+avx512f" {
  ret void
}
; ----
; to: 19
; lacks: +evex512
; to: 17
; writes: "target-features"="+avx512f"
; notes: dropped an entry that disables an unknown feature
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-features"="+avx512f,-evex512" {
  ret void
}
define void @g() "target-cpu"="x86-64-v4" {
  ret void
}
define void @h() "target-features"="+avx512f,-avx2" {
  ret void
}
; ----
; to: 21
; writes: "target-features"="+avx10.2-256,+avx10.2-512,+avx10.1-256,+avx10.1-512"
; to: 19
; writes: "target-features"="+avx10.1-256,+avx10.1-512"
; to: 16
; writes: +avx512fp16
; lacks: avx10
; notes: the unknown feature 'avx10.2' -> the features that it implies
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-features"="+avx10.2" {
  ret void
}
; ----
; to: 22
; refuses: @f: this function depends on the feature 'reserve-r12', which LLVM 22 lacks
; to: 23
; writes: +reserve-r12
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-features"="+reserve-r12" {
  ret void
}
; ----
; to: 19
; writes: "target-features"="+v9.5a,+sve2,+sve2-aes,+aes,+sve2-bitperm"
; notes: the renamed feature 'sve-aes'
; to: 16
; writes: +v9.4a
; lacks: v9.5a
target triple = "aarch64-unknown-linux-gnu"
define void @f() "target-features"="+v9.5a,+sve2,+sve-aes,+aes,+sve-bitperm" {
  ret void
}
; ----
; to: 19
; lacks: sve2
; notes: dropped the unknown feature 'sve-bitperm'
target triple = "aarch64-unknown-linux-gnu"
define void @f() "target-features"="+sve-bitperm" {
  ret void
}
; ----
; to: 18
; writes: "target-cpu"="apple-m3"
; writes: +sme2
; to: 19 22
; writes: "target-cpu"="apple-m4" }
target triple = "arm64-apple-macosx14.0.0"
define void @f() "target-cpu"="apple-m4" {
  ret void
}
; ----
; to: 16
; writes: "target-features"="+read-tp-hard"
target triple = "armv7-unknown-linux-gnueabihf"
define void @f() "target-features"="+read-tp-tpidruro" {
  ret void
}
; ----
; to: 16
; refuses: @f: 'read-tp-tpidrprw'
target triple = "armv7-unknown-linux-gnueabihf"
define void @f() "target-features"="+read-tp-tpidrprw" {
  ret void
}
; ----
; to: 17
; writes: "target-cpu"="cortex-m55" "target-features"="-fix-cmse-cve-2021-35465
target triple = "thumbv8.1m.main-unknown-none-eabi"
define void @f() "target-cpu"="star-mc3" {
  ret void
}
; ----
; to: 16
; writes: "target-features"="+64bit,+a,+zba,+zbb,+zbs,+experimental-zca"
; to: 17
; writes: +zca,+experimental-zicond,-zvfh"
target triple = "riscv64-unknown-linux-gnu"
define void @f() "target-features"="+64bit,+a,+b,+zaamo,+zalrsc,+zca,+zicond,-zvfh" {
  ret void
}
; ----
; to: 22
; writes: "target-features"="+64bit,+a,+c,+m,+zicond"
; notes: a whole RISC-V extension with its part 'zaamo'
; to: 19
; writes: +a,+c,+m,+zicond,-zaamo,-zca"
target triple = "riscv64-unknown-linux-gnu"
define void @f() "target-features"="+64bit,+a,+c,+m,+experimental-zicond,-zaamo,-zca,-zmmul" {
  ret void
}
; ----
; to: 22
; writes: "target-features"="+d,-f"
; to: 18
; writes: "target-features"="-fast-unaligned-access"
target triple = "riscv64-unknown-linux-gnu"
define void @f() "target-features"="+d,-f" {
  ret void
}
define void @g() "target-cpu"="sifive-p670" "target-features"="-unaligned-vector-mem" {
  ret void
}
; ----
; to: 18
; refuses: %old =: this instruction depends on the feature 'zaamo'
; to: 17
; refuses: %v =: this instruction depends on the feature 'zvfhmin'
; to: 16
; refuses: %b =: this instruction depends on the feature 'zfbfmin'
target triple = "riscv64-unknown-linux-gnu"
define void @f(ptr %p) "target-features"="+zaamo" {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
define void @g(ptr %p) "target-features"="+v,+zvfhmin,+zfbfmin" {
  %v = load <vscale x 4 x half>, ptr %p
  %b = load bfloat, ptr %p
  ret void
}
; ----
; to: 16
; lacks: zaamo
; lacks: zvfhmin
target triple = "riscv64-unknown-linux-gnu"
define void @f(ptr %p) "target-features"="+zaamo,+v,+zvfhmin" {
  %v = load <4 x half>, ptr %p
  ret void
}
; ----
; to: 18
; writes: !"rv64i2p1_m2p0_a2p1_zve32x1p0"
; notes: rewritten "riscv-isa"
; to: 19
; writes: !"rv64i2p1_m2p0_a2p1_zaamo1p0_zve32x1p0_supm1p0_zalasr0p1"
; to: 22
; writes: _supm1p0_zalasr1p0"
target triple = "riscv64-unknown-linux-gnu"
!llvm.module.flags = !{!0}
!0 = !{i32 6, !"riscv-isa", !1}
!1 = !{!"rv64i2p1_m2p0_a2p1_zaamo1p0_zve32x1p0_supm1p0_zalasr1p0"}
; ----
; to: 18
; writes: "target-cpu"="pwr10" "target-features"="+64bit"
target triple = "powerpc64le-unknown-linux-gnu"
define void @f() "target-cpu"="pwr11" "target-features"="+64bit-support" {
  ret void
}
; ----
; to: 19
; writes: "target-features"="+bulk-memory,+half-precision"
target triple = "wasm32-unknown-wasip1"
define void @f() "target-features"="+bulk-memory,+bulk-memory-opt,+fp16" {
  ret void
}
; ----
; to: 16
; writes: "target-cpu"="sm_90" "target-features"="+ptx78,+sm_90"
; notes: the unknown PTX or SM version 'ptx87'
; to: 19
; writes: "target-cpu"="sm_90" "target-features"="+ptx85,+sm_90"
target triple = "nvptx64-nvidia-cuda"
define void @f() "target-cpu"="sm_100a" "target-features"="+ptx87,+sm_100a" {
  ret void
}
; ----
; to: 17
; writes: { "backchain" "target-cpu"="z16"
target triple = "s390x-unknown-linux-gnu"
define void @f() "target-cpu"="z17" "target-features"="+backchain" {
  ret void
}
; ----
; to: 19
; refuses: @f: LLVM 19 does not know the GPU 'gfx950'
target triple = "amdgcn-amd-amdhsa"
define void @f() "target-cpu"="gfx950" {
  ret void
}
; ----
; to: 23
; writes: module asm(target_features: "+64bit,+experimental-zicfiss")
; writes: module asm\n"ret"
target triple = "riscv64-unknown-linux-gnu"
module asm(target_features: "+64bit,+zicfiss,-sspmp")
    "nop"
module asm
    "ret"
; ----
; Without a triple, the back end is the one that knows the names.
; to: 16
; lacks: neoverse-v3
; lacks: +sme-f8f16
; writes: +sve2
define void @f() "target-cpu"="neoverse-v3" "target-features"="+sme-f8f16,+sve2" {
  ret void
}
; ----
; to: 18
; lacks: zaamo
define void @f() "target-features"="+64bit,+a,+m,+zaamo" {
  ret void
}
; ----
; Both back ends for Arm know these.
; to: 14
; writes: "target-cpu"="cortex-a510"
define void @f() "target-cpu"="cortex-a510" "target-features"="+neon" {
  ret void
}
; ----
; to: 16
; writes: "target-features"="+cumode,+precise-memory"
define amdgpu_kernel void @f() "target-features"="+cumode,+precise-memory" {
  ret void
}
; ----
; to: 16
; refuses: @f(: depends on the feature 'precise-memory'
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @f() "target-features"="+cumode,+precise-memory" {
  ret void
}
