; flags: --llvm=24
define internal i64 @oracle(i32 %n) "oracle-function" nounwind nosync willreturn memory(argmem: read) {
  ret i64 0
}
define void @valid(ptr %p, <2 x i8> %pair) {
  call b128 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, i64 3)
  call <2 x ptr> (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 true, ptr @oracle, i32 1)
  call <vscale x 2 x i8> @llvm.vector.repeat(<2 x i8> %pair)
  call <2 x i1> @llvm.mask.beforefirst(<2 x i1> poison)
  call float @llvm.convert.from.arbitrary.fp(i8 0, metadata !"Float8E5M3FNU")
  call i64 @llvm.riscv.vsetvli(i64 1, i64 3, i64 7)
  call i32 @llvm.riscv.sati(i32 0, i32 32)
  call i32 @llvm.riscv.usati(i32 0, i32 0)
  call { i32, <4 x i8> } @llvm.nvvm.spcompress(<8 x i8> poison, i32 0, i32 2, i32 4)
  call { <2 x i32>, <16 x i8> } @llvm.nvvm.spcompress(<32 x i8> poison, i32 0, i32 4, i32 4)
  call <4 x i8> @llvm.nvvm.spdecompress(i32 0, <2 x i8> poison, i32 2, i32 4)
  callbr void @llvm.amdgcn.kill(i1 true) to label %alive [label %killed]
alive:
  ret void
killed:
  %lane = phi i8 [ 0, %0 ]
  unreachable
}
; ----
; flags: --llvm=24
declare i64 @plain() nounwind nosync willreturn memory(none)
define internal i64 @reads() "oracle-function" nounwind nosync willreturn memory(read) {
  ret i64 0
}
define internal i32 @narrow() "oracle-function" nounwind nosync willreturn memory(none) {
  ret i32 0
}
define internal i64 @oracle(i32 %n) "oracle-function" nounwind nosync willreturn memory(none) {
  ret i64 0
}
define void @loads(ptr %p) {
  call i32 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, i64 1) ; error[intrinsic]: must return a byte type or a vector
  call <3 x i8> (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, i64 1) ; error[intrinsic]: size in bytes is a power of two
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false) ; error[intrinsic]: needs a third argument
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, i32 1) ; error[intrinsic]: must be an i64 size or an oracle function
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, i64 1, i64 1) ; error[intrinsic]: is not allowed after an i64 size
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, ptr @plain) ; error[intrinsic]: must have the attribute "oracle-function"
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, ptr @reads) ; error[intrinsic]: at most memory(argmem: read)
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, ptr @narrow) ; error[intrinsic]: must return i64
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, ptr @oracle) ; error[intrinsic]: one argument for each parameter
  call b8 (ptr, i1, ...) @llvm.speculative.load(ptr %p, i1 false, ptr @oracle, i8 1) ; error[intrinsic]: differs in type
  call i64 @oracle(i32 1) ; error[intrinsic]: can be used only as argument 3
  ret void
}
; ----
; flags: --llvm=24
declare i64 @external() "oracle-function" ; error[intrinsic]: must have internal or private linkage
define internal i64 @listed() "oracle-function" { ; error[intrinsic]: can be used only as argument 3
  ret i64 0
}
@table = global [1 x ptr] [ptr @listed]
@address = global ptr @listed ; error[intrinsic]: can be used only as argument 3
; ----
; flags: --llvm=24
define void @vectors() {
  call <2 x i8> @llvm.vector.repeat(<2 x i8> poison) ; error[intrinsic]: must give a scalable vector
  call <vscale x 2 x i8> @llvm.vector.repeat(<vscale x 2 x i8> poison) ; error[intrinsic]: must be a fixed vector
  call <vscale x 4 x i8> @llvm.vector.repeat(<2 x i8> poison) ; error[intrinsic]: must have as many lanes
  call <vscale x 2 x i8> @llvm.vector.repeat(<2 x i16> poison) ; error[intrinsic]: must have the same lane type
  call <2 x i8> @llvm.mask.beforefirst(<2 x i8> poison) ; error[intrinsic]: must give a vector of i1
  call <vscale x 2 x i8> @llvm.vector.extract(<2 x i8> poison, i64 0) ; error[intrinsic]: cannot have a scalable subvector
  ret void
}
define void @targets() {
  call i16 @llvm.riscv.vsetvlimax(i16 3, i16 7) ; error[intrinsic]: must return i32 or i64
  call i64 @llvm.riscv.vsetvli(i64 1, i64 4, i64 0) ; error[intrinsic]: expected 0 to 3
  call i64 @llvm.riscv.vsetvlimax(i64 3, i64 4) ; error[intrinsic]: is a reserved LMUL
  call i32 @llvm.riscv.sati(i32 0, i32 0) ; error[intrinsic]: expected 1 to 32
  call i32 @llvm.riscv.usati(i32 0, i32 32) ; error[intrinsic]: expected 0 to 31
  call <4 x i8> @llvm.nvvm.spdecompress(i32 0, <2 x i8> poison, i32 2, i32 3) ; error[intrinsic]: expected 2, 4, 8 or 16
  call <4 x i8> @llvm.nvvm.spdecompress(i32 0, <2 x i16> poison, i32 2, i32 4) ; error[intrinsic]: both of i8 or both of i16
  call <4 x i8> @llvm.nvvm.spdecompress(i32 0, <3 x i8> poison, i32 2, i32 4) ; error[intrinsic]: no PTX sparsity layout
  call <12 x i8> @llvm.nvvm.spdecompress(i32 0, <3 x i8> poison, i32 2, i32 4) ; error[intrinsic]: no PTX sparsity layout
  call { <1 x i32>, <4 x i8> } @llvm.nvvm.spcompress(<8 x i8> poison, i32 0, i32 2, i32 4) ; error[intrinsic]: in 1 i32, as a scalar
  ret void
}
; ----
; flags: --llvm=24
; differs: LLVM builds an icmp without a valid predicate
define void @predicate(<2 x i8> %v, <2 x i1> %m) {
  call <2 x i1> @llvm.vp.icmp(<2 x i8> %v, <2 x i8> %v, metadata !"olt", <2 x i1> %m, i32 2) ; error[intrinsic]: must name a predicate of 'icmp'
  ret void
}
; ----
; flags: --llvm=24
define void @probe(i64 %index) {
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 %index, i32 0, i64 -1) ; error[intrinsic]: must be a literal number
  ret void
}
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 -2624081020897602054, i64 1, !"main"}
; ----
; flags: --llvm=23
declare i64 @external() "oracle-function"
define void @unchecked() {
  call i64 @external()
  call i64 @llvm.riscv.vsetvlimax(i64 4, i64 4)
  call <vscale x 2 x i8> @llvm.vector.extract(<2 x i8> poison, i64 0)
  ret void
}
; ----
; flags: --llvm=23
define void @format() {
  call float @llvm.convert.from.arbitrary.fp(i8 0, metadata !"Float8E5M3FNU") ; error[llvm-version]: needs LLVM 24
  ret void
}
