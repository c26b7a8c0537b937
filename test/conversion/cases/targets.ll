; to: 17 16
; writes: target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
; writes: %Pair.padded = type <{ i8, [15 x i8], i128 }>
; writes: @pair = global %Pair.padded <{ i8 1, [15 x i8] zeroinitializer, i128 2 }>, align 16
; writes: @wide = global i128 3, align 16
; writes: @odd = global [32 x i8] c"\01\02\00
; writes: @second = global ptr getelementptr (%Pair.padded, ptr @pair, i64 0, i32 2)
; writes: alloca [2 x %Pair.padded], align 16
; writes: getelementptr [2 x %Pair.padded], ptr %slot, i64 0, i64 %index, i32 2
; writes: getelementptr inbounds i8, ptr %p, i64 16\n%4 = load i128, ptr %3, align 16
; writes: store i128 %6, ptr %7, align 16
; writes: ptr byval(%Pair.padded) align 16 %p
; writes: getelementptr %Still, ptr %p, i64 0, i32 1
; notes: rewritten the data layout
; to: 18 23
; lacks: padded
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
%Pair = type { i8, i128 }
%Still = type { i128, i128 }
@pair = global %Pair { i8 1, i128 2 }
@wide = global i128 3
@odd = global i192 513
@second = global ptr getelementptr (%Pair, ptr @pair, i64 0, i32 1)
define void @f(ptr byval(%Pair) %p, i64 %index) {
  %slot = alloca [2 x %Pair]
  %member = getelementptr [2 x %Pair], ptr %slot, i64 0, i64 %index, i32 1
  %whole = load %Pair, ptr %p
  store %Pair %whole, ptr %slot
  %other = getelementptr %Still, ptr %p, i64 0, i32 1
  ret void
}
; ----
; to: 18 23
; from: 16
; writes: i64:64-i128:128-f80:128
; writes: @pair = global <{ i8, [7 x i8], i128 }> zeroinitializer, align 8
; to: 22 23
; writes: i128:128
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@pair = global { i8, i128 } zeroinitializer
; ----
; to: 16
; from: 22
; writes: @pair = external global <{ i8, [15 x i8], i128 }>, align 16
; writes: target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@pair = external global { i8, i128 }
; ----
; to: 16
; refuses: load: lays out [2000 x { i8, i128 }] differently
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p) {
  %all = load [2000 x { i8, i128 }], ptr %p
  ret void
}
; ----
; to: 17
; writes: store i128 %wide, ptr %1, align 16\ncall void (i32, ...) @log(i32 0, i128 %wide, i128 %wide, ptr byval(i128) align 16 %1, i32 1)
; to: 20
; lacks: byval
target triple = "x86_64-unknown-linux-gnu"
declare void @log(i32, ...)
define void @f(i128 %wide) {
  tail call void (i32, ...) @log(i32 0, i128 %wide, i128 %wide, i128 %wide, i32 1)
  ret void
}
; ----
; to: 19
; writes: "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
; writes: { "branch-target-enforcement" }
; to: 18
; writes: -n32:64-S128"
; writes: { "branch-target-enforcement"="true" }
; writes: { "branch-target-enforcement"="false" }
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"
define void @guarded() "branch-target-enforcement" {
  ret void
}
define void @bare() {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"branch-target-enforcement", i32 2}
; ----
; to: 18
; from: 23
; writes: "e-p:64:64-p7:160:256:256:32-p8:128:128-p9:192:256:256:32-i64:64-G1-ni:7:8:9"
; writes: target triple = "amdgcn-amd-amdhsa"
; writes: { "target-cpu"="gfx90a" "uniform-work-group-size"="true" }
; writes: !"amdgpu_code_object_version"
; to: 16
; from: 23
; refuses: @kernel: ptr addrspace(8) has another size in the data layout of LLVM 16
target datalayout = "e-m:e-p:64:64-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-ni:7:8:9"
target triple = "amdgpu9.0a-amd-amdhsa"
define amdgpu_kernel void @kernel(ptr addrspace(8) %buffer) "uniform-work-group-size" {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
; ----
; to: 23
; writes: { "uniform-work-group-size" }
; writes: @uneven()\n
declare void @even() "uniform-work-group-size"="true"
declare void @uneven() "uniform-work-group-size"="false"
; ----
; to: 22
; same
; to: 21
; writes: !"grid_constant", !1}\n!1 = !{i32 1}
; writes: "nvvm.maxntid"="8,4"
; to: 18
; writes: !{ptr @kernel, !"kernel", i32 1}
; writes: !{ptr @kernel, !"maxntidx", i32 8}
; writes: !{ptr @kernel, !"maxntidy", i32 4}
; writes: !{ptr @kernel, !"maxnreg", i32 32}
; writes: !{ptr @kernel, !"align", i32 131088}
; writes: call void @llvm.nvvm.bar.sync(i32 0)
; lacks: "nvvm.
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @kernel(ptr byval(i32) "nvvm.grid_constant" %in, { i32 } alignstack(16) %pair) "nvvm.maxntid"="8,4" "nvvm.maxnreg"="32" {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}
; ----
; to: 22
; writes: target datalayout = "e-p1:32:32"
; writes: @three = global [2 x [3 x float]] [[3 x float] [float 1.000000e+00, float 2.000000e+00, float 3.000000e+00], [3 x float] zeroinitializer], align 4
; notes: dropped 've'
; notes: dropped 'z'
target datalayout = "e-ve-pz1:32:32"
@three = global [2 x <3 x float>] [<3 x float> <float 1.0, float 2.0, float 3.0>, <3 x float> zeroinitializer]
; ----
; to: 22
; refuses: datalayout: 'o' in a pointer's layout needs LLVM 23
target datalayout = "e-po3:32:32"
; ----
; to: 22
; from: 23
; writes: declare ptr addrspace(10) @f(ptr addrspace(20))
target triple = "wasm32-unknown-unknown"
declare target("wasm.externref") @f(target("wasm.funcref"))
; ----
; to: 23
; writes: declare target("wasm.externref") @f(target("wasm.funcref"))
target triple = "wasm32-unknown-unknown"
declare ptr addrspace(10) @f(ptr addrspace(20))
; ----
; to: 20 16
; writes: define { i32 } @pair()
; writes: !{ptr @pair, !"align", i32 8}
target triple = "nvptx64-nvidia-cuda"
define alignstack(8) { i32 } @pair() {
  ret { i32 } zeroinitializer
}
; ----
; to: 13 7
; writes: @g = global <{ i8, [1 x i8], [2 x i8] }> zeroinitializer
; to: 14
; writes: @g = global { i8, <16 x i1> } zeroinitializer
@g = global { i8, <16 x i1> } zeroinitializer
; ----
; Functions that share a large group are each converted and counted.
; to: 16
; writes: !"maxnreg", i32 7
; lacks: "nvvm.maxnreg"
; writes: "k42"
; notes: (2 times)
target triple = "nvptx64-nvidia-cuda"
define void @f() #0 {
  ret void
}
define void @g() #0 {
  ret void
}
attributes #0 = { "nvvm.maxnreg"="7" "k10" "k11" "k12" "k13" "k14" "k15" "k16" "k17" "k18" "k19" "k20" "k21" "k22" "k23" "k24" "k25" "k26" "k27" "k28" "k29" "k30" "k31" "k32" "k33" "k34" "k35" "k36" "k37" "k38" "k39" "k40" "k41" "k42" }
; ----
; Each label gets its argument, and each operand loses its attribute.
; to: 11
; writes: "*m,*m,r,*m,X,X"(i8* %p, i8* %q, i32 signext 1, i8* %p, i8* blockaddress(@f, %a), i8* blockaddress(@f, %b))
define void @f(ptr %p, ptr %q) {
  callbr void asm "", "*m,*m,r,*m,!i,!i"(ptr elementtype(i8) %p, ptr elementtype(i8) %q, i32 signext 1, ptr elementtype(i8) %p)
          to label %end [label %a, label %b]
a:
  ret void
b:
  ret void
end:
  ret void
}
