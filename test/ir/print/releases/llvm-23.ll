; flags: --llvm=23
target datalayout = "po3:32:32-pz4:32:32-ve"
target triple = "amdgpu9.00-amd-amdhsa"
module asm(target_cpu: "c", target_features: "+f") "one" "two"
module asm "three"
@a = global { float, float, double, half } { float 0.1, float 0.9, double 0.7, half 0.1 }
@b = global { float, double, fp128, x86_fp80 } { float f0x7F800001, double -qnan, fp128 0x1.8p1, x86_fp80 1.5 }
@c = global { ppc_fp128, half, float } { ppc_fp128 -inf, half +nan(0x3), float 0x3FF8000000000000 }
@d = global { b1, [2 x b8], <2 x b8> } { b1 1, [2 x b8] [b8 104, b8 105], <2 x b8> <b8 7, b8 7> }
@e = global <2 x ptr> zeroinitializer
define void @f(ptr captures(none) dead_on_return(4) %p, b8 signext %b) nooutline noipa flatten denormal_fpenv(dynamic|ieee, float: preservesign) memory(target_mem0: read, target_mem1: read, argmem: readwrite) prefalign(16) {
  %1 = uitofp fast nneg i8 0 to float
  %2 = atomicrmw volatile elementwise fminimumnum ptr %p, <2 x half> zeroinitializer monotonic
  %3 = atomicrmw add ptr %p, <2 x i8> zeroinitializer monotonic
  %4 = load float, ptr %p, !mine !{}, !nofpclass !{i32 3}
  %5 = call i1 @llvm.is.fpclass(float %4, i32 3)
  %6 = call i8 @llvm.pext(i8 1, i8 2)
  %7 = call <2 x i8> @llvm.masked.udiv(<2 x i8> %3, <2 x i8> %3, <2 x i1> zeroinitializer)
  %8 = call ptr @llvm.returnaddress(i32 0)
  %9 = call <2 x i8> @llvm.vector.splice.left(<2 x i8> %3, <2 x i8> %3, i32 ptrtoint (ptr @a to i32))
  %s = call elementtype(i8) ptr @llvm.structured.alloca()
  call void @llvm.looptrap()
  ret void
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_HIP, file: !1, dialect: 1, retainedTypes: !{!DIBasicType(line: 1, file: !1, scope: !1)})
!1 = !DIFile(filename: "a", directory: "")
^0 = module: (path: "a", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, noRenameOnPromotion: 1), insts: 1)))
