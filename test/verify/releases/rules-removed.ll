; Each rule is shown with the last release that has it, and then with the first that lacks it.
; flags: --llvm=17
!n = !{!0}
!0 = distinct !DISubprogram(unit: !8, file: !1) ; error[debug-info]: must both have a file with a 'source:'
!1 = !DIFile(filename: "b.h", directory: "", source: "int x;")
!llvm.dbg.cu = !{!8}
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=18
!n = !{!0}
!0 = distinct !DISubprogram(unit: !8, file: !1)
!1 = !DIFile(filename: "b.h", directory: "", source: "int x;")
!llvm.dbg.cu = !{!8}
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=18
@1 = global i8 0 ; error[llvm-version]: a gap in the numbering of globals needs LLVM 19
; ----
; flags: --llvm=19
@1 = global i8 0
; ----
; flags: --llvm=18
define void @f() {
  %a = call i8 @llvm.umax(i8 0, i8 0) ; error[llvm-version]: with several types needs LLVM 19
  %b = call i16 @llvm.umax(i16 0, i16 0)
  ret void
}
; ----
; flags: --llvm=19
define void @f() {
  %a = call i8 @llvm.umax(i8 0, i8 0)
  %b = call i16 @llvm.umax(i16 0, i16 0)
  ret void
}
; ----
; flags: --llvm=18
declare void @f() "aarch64_pstate_za_new" "aarch64_pstate_za_preserved" ; error[attribute]: exclude each other
; ----
; flags: --llvm=19
declare void @f() "aarch64_pstate_za_new" "aarch64_pstate_za_preserved"
; ----
; flags: --llvm=19
declare void @f(i8 range(i8 0, 0)) ; error[llvm-version]: an empty 'range' needs LLVM 20
; ----
; flags: --llvm=20
declare void @f(i8 range(i8 0, 0))
; ----
; flags: --llvm=20
@g = global i8 0, section "data", sanitize_memtag ; error[global]: cannot be sanitize_memtag
; ----
; flags: --llvm=21
@g = global i8 0, section "data", sanitize_memtag
; ----
; flags: --llvm=20
@g = global i8 7
uselistorder i8 7, { 1, 0 } ; error[use-list-order]: has 1 use before it
; ----
; flags: --llvm=21
@g = global i8 7
uselistorder i8 7, { 1, 0 }
; ----
; flags: --llvm=20
declare void @llvm.assume() ; error[intrinsic]: expected 1
; ----
; flags: --llvm=21
declare void @llvm.assume()
; ----
; flags: --llvm=20
declare void @llvm.memset.p0.i64(i8, i8, i64, i1) ; error[intrinsic]: pointer
; ----
; flags: --llvm=21
declare void @llvm.memset.p0.i64(i8, i8, i64, i1)
; ----
; flags: --llvm=21
target triple = "x86_64"
declare void @f(<16 x float>) "target-features"="+avx512f,-evex512" ; error[function]: passes a vector of 512 bits
; ----
; flags: --llvm=22
target triple = "x86_64"
declare void @f(<16 x float>) "target-features"="+avx512f,-evex512"
; ----
; flags: --llvm=21
define void @f() {
  %r = call i8 @llvm.ctlz.i8(i8 0) ; error[llvm-version]: upgrades this outdated intrinsic only if it is
  ret void
}
; ----
; flags: --llvm=22
define void @f() {
  %r = call i8 @llvm.ctlz.i8(i8 0)
  ret void
}
; ----
; flags: --llvm=21
define void @f() {
  %r = call i32 @llvm.flt.rounds() ; error[llvm-version]: upgrades this outdated intrinsic only if it is
  ret void
}
; ----
; flags: --llvm=22
define void @f() {
  %r = call i32 @llvm.flt.rounds()
  ret void
}
; ----
; The next release has the same bounds as a range on the parameter.
; flags: --llvm=20
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 16) ; error[intrinsic]: expected 24 to 256
  ret void
}
declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
; ----
; flags: --llvm=20
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 24)
  ret void
}
declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
; ----
; flags: --llvm=20
@g = global i8 7
@h = global i8 7
@data = global [2 x i8] [i8 7, i8 8]
uselistorder i8 7, { 1, 0 }
; ----
; flags: --llvm=20
declare void @llvm.assume(i8)
; ----
; An empty 'source:' is none, also when the print is read again.
; flags: --llvm=17
!llvm.dbg.cu = !{!8}
!n = !{!0}
!0 = distinct !DISubprogram(unit: !8, file: !DIFile(filename: "b.h", directory: "", source: ""))
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
