; Each rule is shown with the last release that lacks it, and then with the first that has it.
; flags: --llvm=16
define void @f() {
  %x = load i8, ptr null, !range !0
  ret void
}
!0 = !{i8 5, i8 5}
; ----
; flags: --llvm=17
define void @f() {
  %x = load i8, ptr null, !range !0
  ret void
}
!0 = !{i8 5, i8 5} ; error[metadata]: has equal bounds
; ----
; flags: --llvm=16
!n = !{!0}
!0 = !DISubprogram(spFlags: 0, declaration: !DISubprogram(spFlags: 0))
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=17
!n = !{!0}
!0 = !DISubprogram(spFlags: 0, declaration: !DISubprogram(spFlags: 0)) ; error[debug-info]: must lead from a definition
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=16
declare cc104 i32 @f()
; ----
; flags: --llvm=17
declare cc104 i32 @f() ; error[calling-convention]: needs the result type void
; ----
; flags: --llvm=16
define void @f(ptr %p) {
  call cc105 void %p()
  ret void
}
; ----
; flags: --llvm=17
define void @f(ptr %p) {
  call cc105 void %p() ; error[calling-convention]: cannot be called
  ret void
}
; ----
; flags: --llvm=16
define void @f() {
  %r = call <4 x float> @llvm.matrix.multiply.v4f32.v3f32.v4f32(<3 x float> poison, <4 x float> poison, i32 2, i32 2, i32 2)
  ret void
}
declare <4 x float> @llvm.matrix.multiply.v4f32.v3f32.v4f32(<3 x float>, <4 x float>, i32, i32, i32)
; ----
; flags: --llvm=17
define void @f() {
  %r = call <4 x float> @llvm.matrix.multiply.v4f32.v3f32.v4f32(<3 x float> poison, <4 x float> poison, i32 2, i32 2, i32 2) ; error[intrinsic]: a lane for each row and column
  ret void
}
declare <4 x float> @llvm.matrix.multiply.v4f32.v3f32.v4f32(<3 x float>, <4 x float>, i32, i32, i32)
; ----
; flags: --llvm=17
define void @f() {
  %r = call ptr @llvm.ptrmask.p0.i32(ptr null, i32 0)
  ret void
}
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
; ----
; flags: --llvm=18
define void @f() {
  %r = call ptr @llvm.ptrmask.p0.i32(ptr null, i32 0) ; error[intrinsic]: as wide as an index
  ret void
}
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
; ----
; flags: --llvm=17
define amdgpu_cs void @f(ptr %next) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 0, i32 0, i32 0, i32 0)
  unreachable
}
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
; ----
; flags: --llvm=18
define amdgpu_cs void @f(ptr %next) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 0, i32 0, i32 0, i32 0) ; error[intrinsic]: must be 'inreg'
  unreachable
}
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
; ----
; flags: --llvm=17
target datalayout = "p:32:32:32:64"
; ----
; flags: --llvm=18
target datalayout = "p:32:32:32:64" ; error[data-layout]: no wider than the pointer
; ----
; flags: --llvm=18
define void @f() {
  call void @llvm.va_start(ptr null)
  ret void
}
declare void @llvm.va_start(ptr)
; ----
; flags: --llvm=19
define void @f() {
  call void @llvm.va_start(ptr null) ; error[intrinsic]: not variadic
  ret void
}
declare void @llvm.va_start(ptr)
; ----
; flags: --llvm=18
define void @f() {
  %r = call ptr @llvm.threadlocal.address.p0(ptr null)
  ret void
}
declare ptr @llvm.threadlocal.address.p0(ptr)
; ----
; flags: --llvm=19
define void @f() {
  %r = call ptr @llvm.threadlocal.address.p0(ptr null) ; error[intrinsic]: must be a thread_local global
  ret void
}
declare ptr @llvm.threadlocal.address.p0(ptr)
; ----
; flags: --llvm=18
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 1}
; ----
; flags: --llvm=19
!llvm.module.flags = !{!0} ; error[module-flag]: must both be there
!0 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 1}
; ----
; flags: --llvm=19
target datalayout = "i0:8-e1-f32:32:32:32-a:0:0-a:0:64:64-Fi0-p:32:32:32:32:32"
; ----
; flags: --llvm=20
target datalayout = "i0:8-e1-f32:32:32:32-a:0:0-a:0:64:64-Fi0-p:32:32:32:32:32" ; error[data-layout]: expected a size
; ----
; flags: --llvm=19
@g = external global [2 x target("unknown")]
; ----
; flags: --llvm=20
@g = external global [2 x target("unknown")] ; error[global]: cannot be global
; ----
; flags: --llvm=19
declare void @f(target("aarch64.svcount", 1))
; ----
; flags: --llvm=20
declare void @f(target("aarch64.svcount", 1)) ; error[invalid-type]: expected no parameters
; ----
; flags: --llvm=19
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_structure_type, elements: !{null})
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=20
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_structure_type, elements: !{null}) ; error[debug-info]: lists null
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=20
%o = type opaque
@g = global %o undef
; ----
; flags: --llvm=21
%o = type opaque
@g = global %o undef ; error[constant]: there is no undef
; ----
; flags: --llvm=20
%o = type opaque
@g = global { %o } undef
; ----
; flags: --llvm=21
%o = type opaque
@g = global { %o } undef ; error[global]: has no size
; ----
; flags: --llvm=20
%o = type opaque
declare void @f(%o)
; ----
; flags: --llvm=21
%o = type opaque
declare void @f(%o) ; error[invalid-type]: cannot be the type of a parameter
; ----
; flags: --llvm=20
%o = type opaque
define void @f() {
  %x = va_arg ptr null, %o
  ret void
}
; ----
; flags: --llvm=21
%o = type opaque
define void @f() {
  %x = va_arg ptr null, %o ; error[invalid-type]: cannot give a value
  ret void
}
; ----
; flags: --llvm=20
declare void @f(label)
; ----
; flags: --llvm=21
declare void @f(label) ; error[invalid-type]: cannot be the type of a parameter
; ----
; flags: --llvm=20
define void @f() {
entry:
  call void @f() [ "tag"(label %entry) ]
  ret void
}
; ----
; flags: --llvm=21
define void @f() {
entry:
  call void @f() [ "tag"(label %entry) ] ; error[terminator]: is the entry block
  ret void
}
; ----
; flags: --llvm=20
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 4), "nonnull"() ]
  ret void
}
declare void @llvm.assume(i1)
; ----
; flags: --llvm=21
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 4), "nonnull"() ] ; error[operand-bundle]: expected 1
  ret void
}
declare void @llvm.assume(i1)
; ----
; flags: --llvm=20
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nocapture"(ptr %p) ]
  ret void
}
declare void @llvm.assume(i1)
; ----
; flags: --llvm=21
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nocapture"(ptr %p) ] ; error[operand-bundle]: does not know the tag
  ret void
}
declare void @llvm.assume(i1)
; ----
; flags: --llvm=20
define void @f() {
  %r = call i16 @llvm.get.dynamic.area.offset.i16()
  ret void
}
declare i16 @llvm.get.dynamic.area.offset.i16()
; ----
; flags: --llvm=21
define void @f() {
  %r = call i16 @llvm.get.dynamic.area.offset.i16() ; error[intrinsic]: as wide as a stack pointer
  ret void
}
declare i16 @llvm.get.dynamic.area.offset.i16()
; ----
; flags: --llvm=20
define void @f() {
  %r = call <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8> poison, <2 x i8> poison, i32 2, <2 x i1> poison, i32 0, i32 0)
  ret void
}
declare <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8>, <2 x i8>, i32, <2 x i1>, i32, i32)
; ----
; flags: --llvm=21
define void @f() {
  %r = call <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8> poison, <2 x i8> poison, i32 2, <2 x i1> poison, i32 0, i32 0) ; error[intrinsic]: is beyond the lanes
  ret void
}
declare <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8>, <2 x i8>, i32, <2 x i1>, i32, i32)
; ----
; flags: --llvm=20
define void @f() {
  call void @llvm.amdgcn.init.exec.from.input(i32 0, i32 0)
  ret void
}
declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
; ----
; flags: --llvm=21
define void @f() {
  call void @llvm.amdgcn.init.exec.from.input(i32 0, i32 0) ; error[intrinsic]: must be a parameter
  ret void
}
declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
; ----
; flags: --llvm=20
define amdgpu_cs void @f(ptr %next) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 0, i32 inreg 0, i32 0, i32 0)
  ret void
}
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
; ----
; flags: --llvm=21
define amdgpu_cs void @f(ptr %next) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 0, i32 inreg 0, i32 0, i32 0) ; error[intrinsic]: must be followed by unreachable
  ret void
}
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
; ----
; flags: --llvm=20
define void @f() !dbg !0 {
  #dbg_declare(float 0.0, !1, !DIExpression(), !DILocation(scope: !0))
  ret void
}
!0 = distinct !DISubprogram(unit: !8)
!1 = !DILocalVariable(scope: !0)
!llvm.dbg.cu = !{!8}
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=21
define void @f() !dbg !0 {
  #dbg_declare(float 0.0, !1, !DIExpression(), !DILocation(scope: !0)) ; error[debug-info]: expected a pointer or an integer
  ret void
}
!0 = distinct !DISubprogram(unit: !8)
!1 = !DILocalVariable(scope: !0)
!llvm.dbg.cu = !{!8}
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=20
target triple = "arm64ec-pc-windows-msvc"
define void @f(ptr %p) personality ptr @"#__CxxFrameHandler3" {
  invoke void %p() to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %pad = cleanuppad within none []
  call void @llvm.objc.release(ptr %p)
  cleanupret from %pad unwind to caller
}
declare i32 @"#__CxxFrameHandler3"(...)
; ----
; flags: --llvm=21
target triple = "arm64ec-pc-windows-msvc"
define void @f(ptr %p) personality ptr @"#__CxxFrameHandler3" {
  invoke void %p() to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %pad = cleanuppad within none []
  call void @llvm.objc.release(ptr %p) ; error[exception-handling]: lacks the bundle
  cleanupret from %pad unwind to caller
}
declare i32 @"#__CxxFrameHandler3"(...)
; ----
; flags: --llvm=21
declare cc124 void @f()
; ----
; flags: --llvm=22
declare cc124 void @f() ; error[calling-convention]: needs a first parameter
; ----
; flags: --llvm=21
define void @f() {
  %r = call <4 x float> @llvm.matrix.column.major.load.v4f32.i128(ptr null, i128 2, i1 false, i32 2, i32 2)
  ret void
}
declare <4 x float> @llvm.matrix.column.major.load.v4f32.i128(ptr, i128, i1, i32, i32)
; ----
; flags: --llvm=22
define void @f() {
  %r = call <4 x float> @llvm.matrix.column.major.load.v4f32.i128(ptr null, i128 2, i1 false, i32 2, i32 2) ; error[intrinsic]: at most 64 bits
  ret void
}
declare <4 x float> @llvm.matrix.column.major.load.v4f32.i128(ptr, i128, i1, i32, i32)
