; to: 7
; writes: %a = fsub nsz float -0.000000e+00, %x
; writes: %b = fsub <2 x double> <double -0.000000e+00, double -0.000000e+00>, %v
; to: 8
; writes: fneg nsz float
; writes: select i1 %c
; to: 9
; writes: select fast i1 %c
; writes: phi float
; writes: call [2 x float]
; to: 13
; writes: load i8, i8* %p, align 536870912
; writes: (i8* align 536870912 %p)
; to: 15
; writes: ret float poison
declare [2 x float] @pair(ptr)
define float @f(float %x, <2 x double> %v, i1 %c, ptr %p) {
entry:
  %a = fneg nsz float %x
  %b = fneg <2 x double> %v
  %s = select fast i1 %c, float %a, float %x
  %both = call nnan [2 x float] @pair(ptr align 1073741824 %p)
  %byte = load i8, ptr %p, align 4294967296
  br label %next
next:
  %m = phi fast float [ %s, %entry ]
  ret float %m
dead:
  %none = phi float
  ret float %none
}
; ----
; to: 8
; writes: atomicrmw xchg i32*
; to: 12
; writes: i32 0, i32 1 acquire acquire\n
; writes: i32 0, i32 2 seq_cst seq_cst\n
; writes: i32 0, i32 3 release acquire\n
; notes: dropped an alignment of atomicrmw or cmpxchg above the size of the value (1 time)
; to: 13
; writes: monotonic acquire, align 8
define void @f(ptr %p) {
  %a = atomicrmw xchg ptr %p, float 1.0 monotonic
  %b = cmpxchg ptr %p, i32 0, i32 1 monotonic acquire, align 8
  %c = cmpxchg ptr %p, i32 0, i32 2 release seq_cst
  %d = cmpxchg ptr %p, i32 0, i32 3 release acquire
  ret void
}
; ----
; to: 7
; refuses: %odd: an alignment of atomicrmw or cmpxchg below the size of the value needs LLVM 13
; refuses: %most: an atomic maximum or minimum whose intrinsic the release lacks too needs LLVM 23
; refuses: %slot: an alignment above 536870912 of a global or an 'alloca' needs LLVM 14
; refuses: callbr: 'callbr' needs LLVM 9
; refuses: %brain: 'bfloat' needs LLVM 11
; refuses: %lanes: a scalable vector needs LLVM 11
define void @f(ptr %p) {
  %odd = atomicrmw add ptr %p, i32 1 monotonic, align 2
  %most = atomicrmw fmaximumnum ptr %p, float 1.0 monotonic
  %slot = alloca i8, align 1073741824
  %brain = load bfloat, ptr %p
  %lanes = load <vscale x 1 x i8>, ptr %p
  callbr void asm "", ""() to label %next []
next:
  ret void
}
; ----
; Each bit of the exit status stands for some of the results, old values and new.
; to: 7 8 14 15 18
; runs
; lacks: usub_
; writes: syncscope("singlethread") release monotonic
; notes: expanded atomicrmw 'usub_sat' -> a loop around 'cmpxchg' (2 times)
; to: 15
; writes: cmpxchg volatile
define i32 @differs(i32 %old, i32 %was, ptr %p, i32 %is) {
  %new = load i32, ptr %p
  %a = xor i32 %old, %was
  %b = xor i32 %new, %is
  %c = or i32 %a, %b
  ret i32 %c
}
define i32 @main() {
entry:
  %p = alloca i32
  %q = alloca float
  %v = alloca <2 x float>, align 8
  store i32 1, ptr %p
  store float 1.0, ptr %q
  store <2 x float> <float 1.0, float 2.0>, ptr %v
  br label %again
again:
  %round = phi i32 [ 0, %entry ], [ 1, %again ]
  %o1 = atomicrmw volatile uinc_wrap ptr %p, i32 2 seq_cst
  %first = icmp eq i32 %round, 0
  %f1 = atomicrmw fadd ptr %q, float 2.0 acq_rel
  br i1 %first, label %again, label %rest
rest:
  %seen = phi i32 [ %o1, %again ]
  %d1 = call i32 @differs(i32 %seen, i32 2, ptr %p, i32 0)
  %o2 = atomicrmw udec_wrap ptr %p, i32 9 monotonic
  %d2 = call i32 @differs(i32 %o2, i32 0, ptr %p, i32 9)
  %o3 = atomicrmw udec_wrap ptr %p, i32 9 monotonic
  %o4 = atomicrmw udec_wrap ptr %p, i32 7 monotonic
  %d3 = call i32 @differs(i32 %o4, i32 8, ptr %p, i32 7)
  %o5 = atomicrmw usub_cond ptr %p, i32 8 acquire
  %o6 = atomicrmw usub_cond ptr %p, i32 2 acquire
  %o7 = atomicrmw usub_sat ptr %p, i32 1 syncscope("singlethread") release
  %o8 = atomicrmw usub_sat ptr %p, i32 9 monotonic
  %d4 = call i32 @differs(i32 %o8, i32 4, ptr %p, i32 0)
  %f2 = atomicrmw fsub ptr %q, float 1.0 monotonic
  %f3 = atomicrmw fmax ptr %q, float 0x7FF8000000000000 monotonic
  %f4 = atomicrmw fmin ptr %q, float 2.0 monotonic
  %bits = bitcast float %f4 to i32
  %d5 = call i32 @differs(i32 %bits, i32 u0x40800000, ptr %q, i32 u0x40000000)
  %v1 = atomicrmw fadd ptr %v, <2 x float> <float 3.0, float 1.0> monotonic
  %d6 = call i32 @differs(i32 0, i32 0, ptr %v, i32 u0x40800000)
  %a = or i32 %d1, %d2
  %b = or i32 %d3, %d4
  %c = or i32 %d5, %d6
  %ab = or i32 %a, %b
  %abc = or i32 %ab, %c
  %wrong = icmp ne i32 %abc, 0
  %r = zext i1 %wrong to i32
  ret i32 %r
}
; ----
; to: 7
; writes: %a = call float @llvm.nvvm.atomic.load.add.f32.p1f32(
; writes: %b = call double @llvm.nvvm.atomic.load.add.f64.p0f64(
; writes: %c = call i32 @llvm.nvvm.atomic.load.inc.32.p0i32(
; writes: %d = call i32 @llvm.nvvm.atomic.load.dec.32.p0i32(
; writes: load volatile i32
; to: 14
; writes: %a = atomicrmw fadd
; writes: %c = call i32 @llvm.nvvm.atomic.load.inc.32.p0i32(
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p, ptr addrspace(1) %g) "target-cpu"="sm_70" {
  %a = atomicrmw fadd ptr addrspace(1) %g, float 1.0 monotonic
  %b = atomicrmw fadd ptr %p, double 1.0 seq_cst
  %c = atomicrmw uinc_wrap ptr %p, i32 7 monotonic
  %d = atomicrmw udec_wrap ptr %p, i32 7 monotonic
  %e = atomicrmw fmax ptr %p, float 1.0 monotonic
  ret void
}
; ----
; to: 13 9
; writes: "r,X,X,~{cc}"(i32 %n, i8* blockaddress(@main, %wrong), i8* blockaddress(@main, %right))
; runs
; to: 14
; writes: "r,i,i,~{cc}"(i32 %n, i8* blockaddress(@main, %wrong), i8* blockaddress(@main, %right))
; runs
target triple = "x86_64-unknown-linux-gnu"
define i32 @main(i32 %n) {
  callbr void asm sideeffect "test $0, $0; jz ${1:l}; jmp ${2:l}", "r,!i,!i,~{cc}"(i32 %n) to label %next [label %wrong, label %right]
next:
  ret i32 1
wrong:
  ret i32 2
right:
  ret i32 0
}
; ----
; to: 15 22
; from: 13
; writes: "=r,!i,0,~{cc}"(i32 %n)
; notes: rewritten a target of 'callbr' as an argument -> the constraint '!i'
define i32 @f(i32 %n) {
  %r = callbr i32 asm "", "=r,X,0,~{cc}"(i8* blockaddress(@f, %other), i32 %n) to label %next [label %other]
next:
  ret i32 %r
other:
  ret i32 0
}
; ----
; to: 11 7
; lacks: "align"
; to: 15
; writes: call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]\ncall void @llvm.assume(i1 true)\n
define void @f(ptr %p, ptr %q) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p, ptr %q) ]
  ret void
}
; ----
; A division that the program does not reach must not trap.
; to: 15 22
; from: 14
; runs
; notes: expanded the constant expression 'sdiv'
@absent = extern_weak global i8
@present = global i8 0
define i32 @main() {
entry:
  %is_there = icmp ne i8* @absent, null
  br i1 %is_there, label %divide, label %end
divide:
  br label %end
end:
  %q = phi i64 [ sdiv (i64 7, i64 ptrtoint (i8* @absent to i64)), %divide ], [ udiv (i64 7, i64 ptrtoint (i8* @present to i64)), %entry ]
  %r = trunc i64 %q to i32
  ret i32 %r
}
; ----
; to: 9
; writes: call double (i32, ...) @sum(
; writes: define i8* @forward(i8* %p)
; writes: musttail call i8* @other(i8* %p)
; to: 11
; writes: call fast double
; writes: @forward(i8* returned %p)
; to: 20
; writes: sret(<1 x i64>)
declare double @sum(i32, ...)
declare ptr @other(ptr)
declare void @lanes(ptr sret(x86_mmx))
define ptr @forward(ptr returned %p) {
  %s = call fast double (i32, ...) @sum(i32 0)
  %r = musttail call ptr @other(ptr noundef align 8 %p)
  ret ptr %r
}
; ----
; to: 10
; refuses: i32 3, i32 4: must be a multiple of the element size
; refuses: %r =: must be the token of a statepoint
define void @f(ptr %p) gc "statepoint-example" {
  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 4 %p, i8 0, i32 3, i32 4)
  %r = call i32 @llvm.experimental.gc.result.i32(token poison)
  ret void
}
; ----
; to: 12 15 22
; writes: i32 5, i32 0, i32 0) [ "gc-transition"(i32 6), "deopt"(i32 7, i32 8), "gc-live"(
; writes: (token %t, i32 0, i32 1)
; writes: (token %pad, i32 0, i32 0)
; notes: rewritten the lists of values among a statepoint's arguments -> operand bundles (2 times)
; to: 10
; writes: (token %t, i32 11, i32 12)
; lacks: "deopt"
declare void @callee(i32)
declare i32 @personality()
declare token @llvm.experimental.gc.statepoint.p0f_isVoidi32f(i64, i32, void (i32)*, i32, i32, ...)
declare i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token, i32, i32)
define i8 addrspace(1)* @f(i8 addrspace(1)* %a, i8 addrspace(1)* %b) gc "statepoint-example" personality i32 ()* @personality {
  %t = call token (i64, i32, void (i32)*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidi32f(i64 0, i32 0, void (i32)* @callee, i32 1, i32 1, i32 5, i32 1, i32 6, i32 2, i32 7, i32 8, i8 addrspace(1)* %a, i8 addrspace(1)* %b)
  %r = call i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token %t, i32 11, i32 12)
  %u = invoke token (i64, i32, void (i32)*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidi32f(i64 0, i32 0, void (i32)* @callee, i32 1, i32 0, i32 9, i32 0, i32 0, i8 addrspace(1)* %r)
          to label %done unwind label %thrown
done:
  ret i8 addrspace(1)* null
thrown:
  %pad = landingpad token cleanup
  %s = call i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token %pad, i32 8, i32 8)
  ret i8 addrspace(1)* %s
}
; ----
; to: 7 10
; writes: i32 5, i32 0, i32 2, i32 7, i32 8, i8 addrspace(1)* %a, i8 addrspace(1)* %b)\n%r
; writes: (token %t, i32 10, i32 11)
; notes: rewritten the operand bundles of a statepoint -> lists among its arguments
; to: 11 19
; writes: (token %t, i32 0, i32 1)
declare void @callee(i32)
define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i32)) @callee, i32 1, i32 0, i32 5, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %a, ptr addrspace(1) %b), "deopt"(i32 7, i32 8) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  ret ptr addrspace(1) %r
}
