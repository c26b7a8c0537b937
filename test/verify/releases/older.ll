; What each older release cannot read, and what only it can.
; flags: --llvm=19
declare void @f(ptr captures(none)) ; error[llvm-version]: 'captures' needs LLVM 20
; ----
; flags: --llvm=19
declare void @f(x86_mmx)
; ----
; flags: --llvm=19
define void @f() {
  %x = icmp samesign eq i8 0, 0 ; error[llvm-version]: 'samesign' needs LLVM 20
  ret void
}
; ----
; flags: --llvm=19
define void @f(ptr %p) {
  %x = load atomic <2 x i8>, ptr %p monotonic, align 2 ; error[llvm-version]: an atomic load or store of a vector needs LLVM 22
  ret void
}
; ----
; flags: --llvm=19
@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 2)
; ----
; flags: --llvm=19
define void @f(ptr %p) {
  call void @llvm.lifetime.start.p0(i64 1, ptr %p)
  ret void
}
declare void @llvm.lifetime.start.p0(i64, ptr)
; ----
; flags: --llvm=16
@g = global i8 select (i1 icmp eq (ptr @g, ptr null), i8 0, i8 1)
; ----
; flags: --llvm=16
@g = global ptr getelementptr ({ [2 x ptr] }, ptr @g, i32 0, inrange i32 0, i32 1)
; ----
; flags: --llvm=16
define void @f() {
  %x = or disjoint i8 0, 0 ; error[llvm-version]: 'disjoint' needs LLVM 18
  ret void
}
; ----
; flags: --llvm=16
define void @f() {
  call void @llvm.trap() ; error[llvm-version]: a call to an undeclared intrinsic needs LLVM 18
  ret void
}
; ----
; flags: --llvm=16
@g = global <2 x i8> splat (i8 1) ; error[llvm-version]: 'splat' needs LLVM 18
; ----
; flags: --llvm=16
declare void @f(i8 range(i8 0, 1)) ; error[llvm-version]: 'range' needs LLVM 19
; ----
@g = global i1 icmp eq (ptr @g, ptr null) ; error[llvm-version]: the constant expression 'icmp' was last read by LLVM 18
; ----
; flags: --llvm=16
define void @f() {
  #dbg_label(!0, !1) ; error[llvm-version]: '#dbg_label' needs LLVM 19
  ret void
}
!0 = !DILabel(scope: !2, name: "l", file: null, line: 1)
!1 = !DILocation(scope: !2)
!2 = distinct !DISubprogram(unit: !3)
!3 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!llvm.dbg.cu = !{!3}
; ----
; flags: --llvm=19
define void @f() {
  call void (...) @llvm.fake.use() ; error[llvm-version]: llvm.fake.use is not declared, and is an intrinsic only since LLVM 20
  ret void
}
; ----
; flags: --llvm=18
define void @f() {
  call void (...) @llvm.fake.use() ; warning[unknown-intrinsic]: LLVM 18 takes it for an external function
  ret void
}
; ----
; flags: --llvm=9
target datalayout = "S24"
; ----
; flags: --llvm=10
target datalayout = "S24" ; error[data-layout]: power of two
; ----
; flags: --llvm=13
define void @f() {
  %x = alloca <134217728 x i64> ; error[instruction]: but the limit is 536870912
  ret void
}
