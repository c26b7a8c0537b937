; What LLVM 23 adds, and what it no longer takes.
@a = global float 0.1 ; warning[needs-llvm-23]: this floating-point literal needs LLVM 23
; ----
@a = global b8 1 ; warning[needs-llvm-23]: the byte type needs LLVM 23
@b = global double +inf
; ----
; flags: --llvm=22
@a = global b8 1 ; error[llvm-version]: the byte type needs LLVM 23
; ----
; flags: --llvm=23
@g = global half 65520.0 ; error[constant]: 65520.0 is beyond the range of half
; ----
; flags: --llvm=23
@g = global float 1.0e-46 ; error[constant]: 1.0e-46 is beyond the range of float
; ----
; flags: --llvm=23
@g = global double 0x1p3 ; error[syntax]: found 'p3', expected the definition to end here
; ----
; flags: --llvm=23
@g = global float f0x3F80 ; error[constant]: f0x3F80 is not a form of literal that float takes
; ----
; flags: --llvm=23
@g = global double +nan ; error[syntax]: this character cannot start a token
; ----
; flags: --llvm=23
@g = global bfloat 0xH3C00
; ----
; flags: --llvm=23
@g = global b8388609 0 ; error[invalid-type]: this type is too wide, expected a width from 1 to 8388608 bits
; ----
; flags: --llvm=23
define void @f(b8 %x) {
  %y = add b8 %x, %x ; error[type-mismatch]: the operand of add has type b8, expected an integer type
  ret void
}
; ----
; flags: --llvm=23
define void @f(b8 %x) {
  %y = zext b8 %x to i16 ; error[type-mismatch]: cannot cast b8 to i16 with zext, which widens an integer
  ret void
}
; ----
; flags: --llvm=23
define void @f(b8 %x, ptr %p) {
  %y = atomicrmw xchg ptr %p, b8 %x seq_cst ; error[atomic]: this atomic operation is on b8, expected an integer, floating-point
  ret void
}
; ----
; flags: --llvm=23
define void @f(b64 %x, ptr %p) {
  %y = bitcast b64 %x to ptr
  %z = bitcast b64 %x to double
  store atomic b64 %x, ptr %p seq_cst, align 8
  ret void
}
; ----
; flags: --llvm=23
@g = global target("wasm.externref") zeroinitializer
; ----
; flags: --llvm=23
define void @f() {
  %x = alloca target("amdgpu.stridemark"), align 4 ; error[invalid-type]: cannot allocate target("amdgpu.stridemark"), which has no
  ret void
}
; ----
; flags: --llvm=23
target datalayout = "pzo3:32:32" ; error[data-layout]: the data layout has 'pzo3:32:32', expected at most one of the flags
; ----
; flags: --llvm=23
module asm(target_arch: "a") "nop" ; error[syntax]: found 'target_arch:', expected 'target_features:' or 'target_cpu:'
; ----
; flags: --llvm=23
declare void @f() denormal_fpenv(double: ieee) ; error[attribute]: denormal_fpenv takes a general mode and then one for 'float:', and no
; ----
; flags: --llvm=23
define void @f() {
  call void @f() denormal_fpenv(ieee) ; error[attribute]: 'denormal_fpenv' is for functions, not for calls
  ret void
}
; ----
; flags: --llvm=23
declare void @f() "denormal-fp-math"="any" "no-nans-fp-math"="any"
; ----
; flags: --llvm=23
declare void @f(ptr dead_on_return(0)) ; error[attribute]: dead_on_return is given 0, expected a number above 0
; ----
; flags: --llvm=23
declare void @f() memory(target_mem0: read, target_mem: write) ; error[mem-syntax]: target_mem must come before target_mem0 and target_mem1
; ----
; flags: --llvm=23
declare elementtype(i8) ptr @f() ; error[attribute]: 'elementtype' is only for calls
; ----
; flags: --llvm=23
declare void @f() prefalign(3) ; error[syntax]: the alignment is 3, expected a power of two from 1 to 4294967296
; ----
; flags: --llvm=23
define void @f() {
  %x = uitofp nneg fast i8 0 to float ; error[instruction]: the flag 'fast' is repeated, or must come earlier
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = atomicrmw fmaximumnum ptr %p, i32 0 seq_cst ; error[atomic]: this atomic operation is on i32, expected a floating-point type
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = atomicrmw xchg ptr %p, <2 x i8> zeroinitializer monotonic ; error[llvm-version]: atomicrmw xchg on a whole vector needs LLVM 24
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = atomicrmw elementwise add ptr %p, <2 x i8> zeroinitializer seq_cst ; error[atomic]: atomicrmw cannot have the ordering 'seq_cst'
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = atomicrmw elementwise add ptr %p, i8 0 monotonic ; error[atomic]: this atomic operation is on i8, expected a vector, since it is
  ret void
}
; ----
; flags: --llvm=23
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !{}, dialect: 0) ; error[metadata]: 'dialect:' is given 0, expected a language dialect
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load float, ptr %p, !nofpclass !{i32 0} ; error[metadata]: this node is used as !nofpclass, which takes one i32 from 1 to 1023
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void %p(), !inline_history !{i8 0} ; error[metadata]: this node is used as !inline_history, which takes functions or null
  ret void
}
; ----
; flags: --llvm=23
@g = global i8 0, !elf_section_properties !{i32 1} ; error[metadata]: this node is used as !elf_section_properties, which takes two integers
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  store i8 0, ptr %p, !mem.cache_hint !{i32 1, !{!"key", i32 1}}
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  store i8 0, ptr %p, !mem.cache_hint !{i32 0, !{}} ; error[metadata]: this node is used as !mem.cache_hint, which takes pairs of a pointer
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void %p(), !callee_type !{!{i64 0, !"a.generalized"}} ; error[metadata]: this node is used as !callee_type, which takes nodes like
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = call { float, float } %p(), !fpmath !{float 1.0}
  ret void
}
; ----
; flags: --llvm=23
!n = !{!0}
!0 = !DISubprogram(spFlags: 0) ; error[metadata]: this !DISubprogram has no 'type:', which LLVM 23 requires
; ----
; flags: --llvm=23
define void @f() {
  ret void, !dbg !{} ; error[debug-info]: the location of this ret is a tuple, expected a !DILocation
}
; ----
; flags: --llvm=23
define void @f() {
  ret void
}
uselistorder_bb @f, %a, { 1, 0 } ; error[llvm-version]: 'uselistorder_bb' was last read by LLVM 22 ; error[undefined-name]: @f has no block %a
; ----
; flags: --llvm=23
declare i8 @llvm.trap() ; error[intrinsic]: the result of llvm.trap is i8, expected void
; ----
; flags: --llvm=23
define ptr @f() {
  %x = musttail call ptr @f() ; error[call]: this musttail call is followed by bitcast, expected ret
  %y = bitcast ptr %x to ptr
  ret ptr %y
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = getelementptr <8 x i1>, ptr %p, i64 0, i64 1 ; error[instruction]: this index goes into <8 x i1>, whose lanes are not whole bytes
  ret void
}
; ----
; flags: --llvm=23
target datalayout = "p:16:16"
@g = external global [65536 x i8] ; error[global]: the variable @g has type [65536 x i8], which is too large for its
; ----
; flags: --llvm=23
define void @f(i8 %x) personality ptr null {
  ret void
a:
  %s = catchswitch within none [label %h] unwind to caller
h:
  %c = catchpad within %s [i8 %x] ; error[exception-handling]: this argument of catchpad is %x, expected a constant or an alloca
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "nofree"(ptr %p) ] ; error[operand-bundle]: llvm.assume does not know the tag "nofree"
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i128 8) ] ; error[operand-bundle]: the bundle "align" has the wrong operands, expected a pointer, an
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = call i8 %p(), !noundef !{} ; error[metadata]: !noundef is attached to call, but is only for a load
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  store i8 0, ptr %p, !invariant.load !{} ; error[metadata]: !invariant.load is attached to store, but is only for loads and intrinsics
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}, !"cold"}} ; error[metadata]: !memprof is attached to call, but is only for a call that also has
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 0, i64 2, i64 7, i64 1, i64 7, i64 1} ; error[metadata]: the values of a "VP" profile must be different integers
  ret void
}
; ----
; flags: --llvm=23
define void @f() !reqd_work_group_size !{i32 1, i32 1} { ; error[metadata]: this node is used as !reqd_work_group_size, which takes three
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %t = call token @llvm.coro.id(i32 0, ptr %p, ptr null, ptr null) ; error[intrinsic]: argument 2 of llvm.coro.id must be null or an alloca
  %slot = alloca i64
  %cast = bitcast ptr %slot to ptr
  %u = call token @llvm.coro.id(i32 0, ptr %cast, ptr null, ptr null) ; error[intrinsic]: argument 2 of llvm.coro.id must be null or an alloca
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = call ptr @llvm.coro.begin(token none, ptr %p) ; error[intrinsic]: argument 1 of llvm.coro.begin must be the token of llvm.coro.id
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %x = call ptr addrspace(1) @llvm.sponentry() ; error[intrinsic]: this call of llvm.sponentry must give a pointer in the address space
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %x = alloca i8 ; error[instruction]: the module flag "require-logical-pointer" forbids alloca
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"require-logical-pointer", i32 1}
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0} ; error[module-flag]: the flag "ptrauth-init-fini-address-discrimination" needs the flag
!0 = !{i32 1, !"ptrauth-init-fini-address-discrimination", i32 1}
; ----
; flags: --llvm=23
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr ptrauth (ptr @f, i32 0), ptr null }] ; error[global]: entry 1 of @llvm.global_ctors is a ptrauth constant, which LLVM 23
declare void @f()
; ----
; flags: --llvm=23
declare void @f() "alloc-variant-zeroed"="g" ; error[attribute]: "alloc-variant-zeroed" names @g, which has another calling convention
declare fastcc void @g() allockind("alloc,zeroed")
; ----
; flags: --llvm=23
declare void @f(ptr, ...) "modular-format"="printf,0,2,impl,name" ; error[attribute]: "modular-format" is "printf,0,2,impl,name", expected a kind, the
; ----
; flags: --llvm=23
!n = !{!0}
!0 = !DIBasicType(line: 1) ; error[debug-info]: this !DIBasicType has a 'line:' but no 'file:'
; ----
; flags: --llvm=23
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !3)
!2 = distinct !DISubprogram(type: !4, unit: !0, retainedNodes: !{!DIBasicType(scope: !2)})
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIFile(filename: "a", directory: "")
!4 = !DISubroutineType(types: null)
!n = !{!2}
; ----
; flags: --llvm=23
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !3, imports: !{!DIImportedEntity(tag: DW_TAG_imported_module, scope: !2)}) ; error[debug-info]: this !DICompileUnit lists something whose scope is within a function
!2 = distinct !DISubprogram(type: !4, unit: !0)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIFile(filename: "a", directory: "")
!4 = !DISubroutineType(types: null)
!n = !{!2}
; ----
; flags: --llvm=23
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !3)
!2 = distinct !DISubprogram(type: !4, unit: !0, retainedNodes: !{!DILocalVariable(name: "a", arg: 1, scope: !2), !DILocalVariable(arg: 1, scope: !2)}) ; error[debug-info]: this !DISubprogram retains two variables with the same 'arg:'
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIFile(filename: "a", directory: "")
!4 = !DISubroutineType(types: null)
!n = !{!2}
; ----
; flags: --llvm=23
define void @f() {
  %x = call i4 @llvm.convert.to.arbitrary.fp(float 0.0, metadata !"Float8E5M2", metadata !"round.upward", i1 false) ; error[intrinsic]: this call of llvm.convert.to.arbitrary.fp must use i8, the width of
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %x = call float @llvm.convert.from.arbitrary.fp(i8 0, metadata !"Float8") ; error[intrinsic]: argument 2 of llvm.convert.from.arbitrary.fp must be a metadata
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = call ptr (ptr, ...) @llvm.structured.gep(ptr elementtype({ i8 }) %p, i32 1) ; error[intrinsic]: argument 2 of llvm.structured.gep must be an integer that picks a
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %x = call ptr @llvm.structured.alloca() ; error[intrinsic]: this call of llvm.structured.alloca lacks 'elementtype' on its result
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  call void @llvm.write_volatile_register(metadata !{}, i8 0) ; error[intrinsic]: argument 1 of llvm.write_volatile_register must be a node that holds
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  %x = call i64 @llvm.ptrauth.auth.with.pc.and.resign(i64 0, i32 2, i64 0, i64 0, i32 0, i64 0) ; error[intrinsic]: argument 2 of llvm.ptrauth.auth.with.pc.and.resign is out of range,
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = call <2 x i1> @llvm.loop.dependence.raw.mask(ptr %p, ptr %p, i64 1) ; error[intrinsic]: argument 1 of llvm.loop.dependence.raw.mask is ptr, expected an
  ret void
}
