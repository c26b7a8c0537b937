; The special rules of the targets' intrinsics.
define amdgpu_cs void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i32 inreg 0, i32 0, i32 0)
  call void @llvm.amdgcn.unreachable()
  ret void
}
; ----
define amdgpu_ps void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i32 0, i32 inreg 0, i32 0) ; error[intrinsic]@44-64: this call of llvm.amdgcn.cs.chain is in a function whose calling convention cannot chain ; error[intrinsic]: this call of llvm.amdgcn.cs.chain must be followed by unreachable ; error[intrinsic]: argument 3 of llvm.amdgcn.cs.chain is for scalar registers, and must be 'inreg' ; error[intrinsic]: argument 4 of llvm.amdgcn.cs.chain is for vector registers, and cannot be 'inreg'
  ret void
}
; ----
; flags: --llvm=22
define amdgpu_cs_chain void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i32 inreg 0, i32 0, i32 2)
  unreachable
rest:
  ret void
}
; ----
; flags: --llvm=23
define amdgpu_cs_chain void @f() {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i32 inreg 0, i32 0, i32 2) ; error[intrinsic]@104-108: argument 5 of llvm.amdgcn.cs.chain is out of range, expected 0 to 1
  unreachable
rest:
  ret void
}
; ----
define amdgpu_cs_chain void @f(i32 %x) {
  %r = call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 %x)
  ret void
}
; ----
define void @f(i32 inreg %x) {
  %r = call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 inreg %x) ; error[intrinsic]@17-51: this call of llvm.amdgcn.set.inactive.chain.arg is in a function that is not amdgpu_cs_chain or amdgpu_cs_chain_preserve ; error[intrinsic]: argument 2 of llvm.amdgcn.set.inactive.chain.arg cannot be 'inreg' ; error[intrinsic]: argument 2 of llvm.amdgcn.set.inactive.chain.arg must be a parameter of this function that is not 'inreg'
  ret void
}
; ----
declare amdgpu_gfx_whole_wave void @w(i1, i32)
declare void @plain(i1)
define void @f() {
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @w, i32 1)
  ret void
}
; ----
declare amdgpu_gfx_whole_wave void @w(i1, i32)
declare void @plain(i1)
define void @f() {
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @plain) ; error[intrinsic]@53-62: argument 1 of llvm.amdgcn.call.whole.wave must name an amdgpu_gfx_whole_wave function
  ret void
}
; ----
declare amdgpu_gfx_whole_wave void @w(i1, i32)
declare void @plain(i1)
define void @f() {
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @w) ; error[intrinsic]@24-51: this call of llvm.amdgcn.call.whole.wave must pass every argument of the function but its first
  ret void
}
; ----
declare amdgpu_gfx_whole_wave void @w(i1, i32)
declare void @plain(i1)
define void @f() {
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @w, i64 1) ; error[intrinsic]@61-65: argument 2 of llvm.amdgcn.call.whole.wave differs in type or 'inreg' from that parameter of the function
  ret void
}
; ----
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<6 x i32> undef, <8 x i32> undef, <4 x float> undef, i32 2, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}
; ----
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<4 x i32> undef, <8 x i32> undef, <4 x float> undef, i32 2, i32 0, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]@70-84: argument 1 of llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4 is too short for the format in argument 4
  ret void
}
; ----
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<5 x i32> undef, <8 x i32> undef, <4 x float> undef, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]@70-84: argument 1 of llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4 must be a vector of 4, 6 or 8 i32
  ret void
}
; ----
define void @f() {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> undef, <8 x i32> undef, <4 x float> undef, i32 5, i32 0, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]@123-127: argument 4 of llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4 is out of range, expected 0 to 4
  ret void
}
; ----
define void @f() {
  %r = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4(i32 0, <8 x i32> undef, i32 4, <8 x i32> undef, i16 0, <8 x float> undef) ; error[intrinsic]@71-85: argument 2 of llvm.amdgcn.wmma.f32.16x16x128.f8f6f4 is too short for the format in argument 1
  ret void
}
; ----
define void @f() {
  %r = call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr null, i32 3, metadata !{!"agent"})
  %s = call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr addrspace(3) null, i32 0, metadata !{!"agent"}) ; error[intrinsic]@60-80: argument 1 of llvm.amdgcn.cooperative.atomic.load.32x4B must be a flat or global pointer
  ret void
}
; ----
define void @f() {
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(4) null, i32 0)
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(9) null, i32 0) ; error[intrinsic]@42-62: argument 1 of llvm.amdgcn.s.prefetch.data must be a flat, global or constant pointer
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(10) null, i32 0)
  ret void
}
; ----
define void @f() {
  callbr void @llvm.amdgcn.kill(i1 true) to label %on [label %dead]
dead:
  unreachable
on:
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  callbr void @llvm.amdgcn.kill(i1 true) to label %on [label %dead] ; error[intrinsic]@15-31: this call of llvm.amdgcn.kill must have an indirect target that is unreachable
dead:
  %p = phi i8 [ 0, %0 ]
  unreachable
on:
  ret void
}
; ----
define void @f() {
  callbr void @llvm.amdgcn.kill(i1 true) to label %on [label %dead, label %on] ; error[intrinsic]@15-31: this call of llvm.amdgcn.kill must have exactly one indirect target
dead:
  unreachable
on:
  ret void
}
; ----
; flags: --llvm=22
define void @f() {
  call void @llvm.amdgcn.load.to.lds(ptr null, ptr addrspace(3) null, i32 8, i32 0, i32 0)
  call void @llvm.amdgcn.load.to.lds(ptr null, ptr addrspace(3) null, i32 12, i32 0, i32 0)
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  call void @llvm.amdgcn.load.to.lds(ptr null, ptr addrspace(3) null, i32 8, i32 0, i32 0) ; error[intrinsic]@71-75: argument 3 of llvm.amdgcn.load.to.lds is a size in bytes, and must be 1, 2, 4, 12 or 16
  call void @llvm.amdgcn.load.to.lds(ptr null, ptr addrspace(3) null, i32 12, i32 0, i32 0)
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  call void @llvm.amdgcn.av.store.b128(ptr null, <4 x i32> undef, metadata !{!"a", !"b"}) ; error[intrinsic]@67-88: argument 3 of llvm.amdgcn.av.store.b128 must be a node that holds one string
  ret void
}
; ----
define void @f() {
  %a = call i64 @llvm.aarch64.ldxr(ptr null) ; error[intrinsic]@36-43: argument 1 of llvm.aarch64.ldxr lacks the attribute 'elementtype'
  %b = call i32 @llvm.arm.strex(i32 0, ptr null) ; error[intrinsic]@40-47: argument 2 of llvm.arm.strex lacks the attribute 'elementtype'
  %c = call i32 @llvm.arm.ldrex(ptr elementtype(i8) null)
  ret void
}
; ----
define void @f() {
  call void @llvm.aarch64.prefetch(ptr null, i32 1, i32 3, i32 1, i32 1)
  call void @llvm.aarch64.prefetch(ptr null, i32 0, i32 4, i32 0, i32 0) ; error[intrinsic]@53-57: argument 3 of llvm.aarch64.prefetch is out of range, expected 0 to 3
  call void @llvm.aarch64.range.prefetch(ptr null, i32 0, i32 2, i64 0) ; error[intrinsic]@59-63: argument 3 of llvm.aarch64.range.prefetch is out of range, expected 0 to 1
  ret void
}
; ----
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 32)
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 36) ; error[intrinsic]@56-61: argument 1 of llvm.nvvm.setmaxnreg.dec.sync.aligned.u32 must be a multiple of 8
  ret void
}
