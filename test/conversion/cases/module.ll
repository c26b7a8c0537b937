; to: 22
; writes: module asm "nop"\nmodule asm "ret"
; writes: float 0x3FB99999A0000000
; writes: splat (i32 7)
; writes: @f() align 16
; notes: rewritten a floating-point literal of the newer forms -> the same bits in hexadecimal (1 time)
; notes: dropped the processor and features of 'module asm'
; to: 17
; writes: <i32 7, i32 7>
; notes: rewritten 'splat'
module asm(target_cpu: "x86-64")
    "nop"
    "ret"
@tenth = global float 0.1
@half = global float 0.5
@lanes = global <2 x i32> splat (i32 7)
define void @f() align 4 prefalign(16) {
  ret void
}
; ----
; to: 17
; refuses: @bytes: the byte type needs LLVM 23
; refuses: @signed: the 'ptrauth' constant needs LLVM 19
; refuses: @far: 'code_model' needs LLVM 18
@bytes = global [2 x b8] zeroinitializer
@signed = global ptr ptrauth (ptr @g, i32 0)
@far = global i8 0, code_model "large"
@g = global i8 0
; ----
; to: 18 16
; writes: ptr @table, i32 0, inrange i32 1, i32 2)
; writes: getelementptr inbounds (i8, ptr @table, i64 16)
; notes: dropped any other 'inrange(LO, HI)'
@table = external global { [2 x ptr], [3 x ptr] }
@member = global ptr getelementptr inbounds inrange(-16, 8) ({ [2 x ptr], [3 x ptr] }, ptr @table, i32 0, i32 1, i32 2)
@bytes = global ptr getelementptr inbounds inrange(-16, 8) (i8, ptr @table, i64 16)
; ----
; to: 19 23
; from: 18
; writes: getelementptr inbounds inrange(-16, 8) ({
@table = external global { [2 x ptr], [3 x ptr] }
@member = global ptr getelementptr inbounds ({ [2 x ptr], [3 x ptr] }, ptr @table, i32 0, inrange i32 1, i32 2)
; ----
; to: 23
; from: 16
; writes: [i32 -6, i32 8, i32 14, i32 48, i32 1073741823, i32 -1, i32 255, i32 -1, i32 5]
; writes: [i1 false, i1 true, i1 true, i1 true, i1 false, i1 false, i1 false, i1 false, i1 true, i1 true]
@numbers = global [9 x i32] [i32 mul (i32 -2, i32 3), i32 and (i32 12, i32 10), i32 or (i32 12, i32 10), i32 shl (i32 3, i32 4), i32 lshr (i32 -1, i32 2), i32 ashr (i32 -1, i32 2), i32 zext (i8 -1 to i32), i32 sext (i8 -1 to i32), i32 select (i1 icmp eq (i8 1, i8 2), i32 4, i32 5)]
@truths = global [10 x i1] [i1 icmp eq (i8 -1, i8 1), i1 icmp ne (i8 -1, i8 1), i1 icmp ugt (i8 -1, i8 1), i1 icmp uge (i8 -1, i8 1), i1 icmp ult (i8 -1, i8 1), i1 icmp ule (i8 -1, i8 1), i1 icmp sgt (i8 -1, i8 1), i1 icmp sge (i8 -1, i8 1), i1 icmp slt (i8 -1, i8 1), i1 icmp sle (i8 -1, i8 1)]
; ----
; to: 23 19
; from: 16
; writes: entry:\n%0 = icmp ne ptr @weak, null\n%1 = zext i1 %0 to i64
; writes: getelementptr i8, ptr @weak, i64 %1
; writes: insertvalue { i8, i64 } { i8 1, i64 poison }, i64 %1, 1
; writes: shufflevector <2 x i64>
; writes: phi i64 [ %1, %entry ]
; notes: expanded the constant expression 'zext'
; to: 17
; from: 16
; writes: phi i64 [ zext (
@weak = extern_weak global i8
define i64 @f(ptr %p) {
entry:
  store { i8, i64 } { i8 1, i64 zext (i1 icmp ne (ptr @weak, ptr null) to i64) }, ptr getelementptr (i8, ptr @weak, i64 zext (i1 icmp ne (ptr @weak, ptr null) to i64))
  store <2 x i64> <i64 zext (i1 icmp ne (ptr @weak, ptr null) to i64), i64 zext (i1 icmp ne (ptr @weak, ptr null) to i64)>, ptr %p
  br label %next
next:
  %is_there = phi i64 [ zext (i1 icmp ne (ptr @weak, ptr null) to i64), %entry ]
  ret i64 %is_there
}
; ----
; to: 21
; from: 20
; refuses: @twice: the constant expression 'mul' was last read by LLVM 20
@g = global i8 0
@twice = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 2)
; ----
; to: 20 23
; from: 19
; writes: call <1 x i64> @llvm.x86.mmx.padd.b(<1 x i64> %a, <1 x i64> %a)
; notes: rewritten 'x86_mmx'
declare x86_mmx @llvm.x86.mmx.padd.b(x86_mmx, x86_mmx)
define internal x86_mmx @f(x86_mmx %a) {
  %sum = call x86_mmx @llvm.x86.mmx.padd.b(x86_mmx %a, x86_mmx %a)
  ret x86_mmx %sum
}
; ----
; to: 18
; from: 17
; refuses: declare: the calling convention 'webkit_jscc' was last read by LLVM 17
declare webkit_jscc void @f()
; ----
; to: 18
; lacks: importType
; notes: dropped 'importType'
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (linkage: external, importType: declaration), insts: 1)))
; ----
; to: 18
; writes: ^0 = gv: (guid: 10503707574114331847)
declare i8 @llvm.ucmp.i8.i8(i8, i8)
^0 = gv: (name: "llvm.ucmp.i8.i8")
; ----
; to: 21
; refuses: datalayout: LLVM 21 would refuse this
target datalayout = "pu1:64:64"
; ----
; to: 21
; refuses: @signed: a fifth operand of 'ptrauth' needs LLVM 22
@g = global i8 0
@signed = global ptr ptrauth (ptr @g, i32 0, i64 0, ptr null, ptr @g)
; ----
; to: 20
; from: 19
; refuses: %Self: was last read by LLVM 19
%Self = type { %Self }
declare void @f(%Self)
; ----
; to: 22
; refuses: call: 'elementtype' on a result needs LLVM 23
define void @f(ptr %p) {
  %result = call elementtype(i8) ptr %p()
  ret void
}
; ----
; to: 18
; refuses: call: LLVM 18 would refuse this
define void @f(ptr %p, i64 %size) {
  call void @llvm.memset.inline(ptr %p, i8 0, i64 %size, i1 false)
  ret void
}
; ----
; to: 17
; refuses: @f: an array of scalable vectors needs LLVM 18
; to: 18
; writes: [2 x <vscale x 2 x i8>]
declare void @f([2 x <vscale x 2 x i8>])
; ----
; to: 16
; refuses: %pair: LLVM 16 would refuse this
; refuses: %count: the unknown target type
; to: 19 17
; refuses: %tuple: the unknown target type
; to: 20
; writes: %tuple = alloca
define void @f() {
  %pair = alloca { <vscale x 2 x i8>, <vscale x 2 x i8> }
  %count = alloca target("aarch64.svcount")
  %tuple = alloca target("riscv.vector.tuple", <vscale x 8 x i8>, 2)
  ret void
}
; ----
; to: 21
; same
; to: 20 16
; refuses: declare: a vector of a target type
declare <2 x target("llvm.test.vectorelement")> @f()
; ----
; to: 18
; writes: tail: 1
; to: 17 16
; writes: (callee: ^1, hotness: hot)
; notes: dropped 'tail' on a call in a summary
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1)
^2 = gv: (guid: 2, summaries: (function: (module: ^0, flags: (linkage: external), insts: 1, calls: ((callee: ^1, hotness: hot, tail: 1)))))
