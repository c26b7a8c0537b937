; Rules of the verifier that came or went up to LLVM 16, in a release on each side of the change.
; flags: --llvm=15
declare void @f() readnone inaccessiblememonly ; error[attribute]: 'readnone' and 'inaccessiblememonly' exclude each other
; ----
; flags: --llvm=16
declare void @f() readnone inaccessiblememonly ; warning[mem-legacy-conflict]: 'inaccessiblememonly' contradicts 'readnone', and together they mean memory(none)
; ----
; flags: --llvm=15
declare void @f() readonly #0 ; error[attribute]: 'readonly' and 'writeonly' exclude each other
attributes #0 = { writeonly }
; ----
; flags: --llvm=16
declare void @f() readonly #0 ; warning[mem-overridden]: memory(write) replaces memory(read); the two are not combined
attributes #0 = { writeonly }
; ----
; flags: --llvm=11
declare void @f(i32 align 4)
; ----
; flags: --llvm=12
declare void @f(i32 align 4) ; error[attribute]: 'align' cannot apply to i32: it applies only to a pointer or a vector of pointers
; ----
; flags: --llvm=13
declare void @f(<2 x i8*> align 4) ; error[attribute]: 'align' cannot apply to <2 x i8*>: it applies only to a pointer
; ----
; flags: --llvm=14
declare void @f(<2 x i8*> align 4)
; ----
; flags: --llvm=14
declare void @f(i8* byval(i8) align 32768)
; ----
; flags: --llvm=15
declare void @f(i8* byval(i8) align 32768) ; error[llvm-version]: an alignment above 16384 on a 'byval' parameter needs LLVM 19
; ----
; flags: --llvm=13
declare void @f() vscale_range(0, 1)
; ----
; flags: --llvm=14
declare void @f() vscale_range(0, 1) ; error[attribute]: 'vscale_range' has the bound 0, expected a power of two
; ----
; flags: --llvm=12
declare void @f(x86_amx)
; ----
; flags: --llvm=13
declare void @f(x86_amx) ; error[function]: @f takes x86_amx, which only an intrinsic can
; ----
; flags: --llvm=11
declare x86_intrcc void @f(i8*)
; ----
; flags: --llvm=12
declare x86_intrcc void @f(i8*) ; error[calling-convention]: @f has the convention x86_intrcc, which needs 'byval' on the first parameter
; ----
; flags: --llvm=9
declare void @f() "frame-pointer"="some"
; ----
; flags: --llvm=10
declare void @f() "frame-pointer"="some" ; error[attribute]: "frame-pointer" is "some", expected all, non-leaf, non-leaf-no-reserve, none or reserved
; ----
; flags: --llvm=14
define void @f() {
  %p = alloca swifterror i32
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  %p = alloca swifterror i32 ; error[instruction]: a swifterror alloca must hold exactly one pointer
  ret void
}
; ----
; flags: --llvm=12
define void @f() {
  %p = alloca i8, addrspace(1) ; error[llvm-version]: an alloca outside the data layout's address space for the stack needs LLVM 13
  ret void
}
; ----
; flags: --llvm=13
define void @f() {
  %p = alloca i8, addrspace(1)
  ret void
}
; ----
; flags: --llvm=12
target datalayout = "ni:1"
define void @f() {
  %v = ptrtoint i8 addrspace(1)* null to i64 ; error[llvm-version]: a cast between an integer and a non-integral pointer needs LLVM 13
  ret void
}
; ----
; flags: --llvm=13
target datalayout = "ni:1"
define void @f() {
  %v = ptrtoint i8 addrspace(1)* null to i64
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  call void undef(<8192 x i32> undef)
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  call void undef(<8192 x i32> undef) ; error[llvm-version]: passing or returning a type that is aligned above 16384 needs LLVM 19
  ret void
}
; ----
; flags: --llvm=8
define void @f() {
  %v = atomicrmw xchg float* null, float 0.0 monotonic ; error[llvm-version]: atomicrmw xchg on a floating-point value needs LLVM 9
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  %v = atomicrmw xchg float* null, float 0.0 monotonic
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  %v = atomicrmw xchg i8** null, i8* null monotonic ; error[llvm-version]: atomicrmw xchg on a pointer needs LLVM 15
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  %v = atomicrmw xchg i8** null, i8* null monotonic
  ret void
}
; ----
; flags: --llvm=12
define void @f() {
  %v = cmpxchg i32* null, i32 0, i32 1 monotonic seq_cst ; error[llvm-version]: a failure ordering that is stronger than the one on success needs LLVM 13
  ret void
}
; ----
; flags: --llvm=13
define void @f() {
  %v = cmpxchg i32* null, i32 0, i32 1 monotonic seq_cst
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  %v = call fast [2 x float] undef() ; error[llvm-version]: a fast-math flag on an array result needs LLVM 10
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  %v = call fast [2 x float] undef()
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  %v = call fast float (...) undef() ; error[llvm-version]: a fast-math flag on a variadic call needs LLVM 10
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  %v = call fast float (...) undef()
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  ret void
b:
  %v = phi i32 ; error[llvm-version]: a phi without entries needs LLVM 16
  ret void
}
; ----
; flags: --llvm=16
define void @f() {
  ret void
b:
  %v = phi i32
  ret void
}
; ----
; flags: --llvm=12
define i8 @f() {
  %r = musttail call i8 @f()
  ret i8 undef ; error[call]: this ret follows a musttail call, but does not return its result
}
; ----
; flags: --llvm=13
define i8 @f() {
  %r = musttail call i8 @f()
  ret i8 undef
}
; ----
; flags: --llvm=12
define tailcc void @f(i8 %x) {
  musttail call tailcc void undef() ; error[call]: this musttail call has another number of parameters than its caller
  ret void
}
; ----
; flags: --llvm=13
define tailcc void @f(i8 %x) {
  musttail call tailcc void undef()
  ret void
}
; ----
; flags: --llvm=10
define i8* @f(i8* returned %p) {
  %r = musttail call i8* @f(i8* %p) ; error[call]: argument 1 of this musttail call differs in 'returned' from that parameter of @f
  ret i8* %r
}
; ----
; flags: --llvm=11
define i8* @f(i8* returned %p) {
  %r = musttail call i8* @f(i8* %p)
  ret i8* %r
}
; ----
; flags: --llvm=7
define void @f(i32* byval %p) {
  musttail call void undef(i8* byval null)
  ret void
}
; ----
; flags: --llvm=15
@g = hidden dllexport global i8 0
; ----
; flags: --llvm=16
@g = hidden dllexport global i8 0 ; error[global]: @g is hidden, and so cannot be dllexport
; ----
; flags: --llvm=9
$g = comdat any
@g = private global i8 0, comdat ; error[global]: the comdat key @g has private linkage, which this release does not allow
; ----
; flags: --llvm=10
$g = comdat any
@g = private global i8 0, comdat
; ----
; flags: --llvm=15
@g = available_externally global i8 0
@a = available_externally alias i8, i8* @g ; error[llvm-version]: an available_externally alias needs LLVM 16
; ----
; flags: --llvm=16
@g = available_externally global i8 0
@a = available_externally alias i8, i8* @g
; ----
; flags: --llvm=14
@i = ifunc void (), void ()* ()* @r
declare void ()* @r()
; ----
; flags: --llvm=15
@i = ifunc void (), void ()* ()* @r ; error[global]: the resolver of the ifunc @i, @r, is not defined in this module
declare void ()* @r()
; ----
; flags: --llvm=14
@i = available_externally ifunc void (), void ()* ()* @r
define void ()* @r() {
  ret void ()* null
}
; ----
; flags: --llvm=15
@i = available_externally ifunc void (), void ()* ()* @r ; error[global]: the ifunc @i has available_externally linkage, which no ifunc can have
define void ()* @r() {
  ret void ()* null
}
; ----
; flags: --llvm=8
@llvm.global_ctors = appending global [0 x { i32, void ()* }] zeroinitializer
; ----
; flags: --llvm=9
@llvm.global_ctors = appending global [0 x { i32, void ()* }] zeroinitializer ; error[global]: the entries of @llvm.global_ctors have type { i32, void ()* }, expected { i32, void ()*, i8* }
; ----
; flags: --llvm=13
define void @f() {
  call void asm "", "*m"(i32* null)
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  call void asm "", "*m"(i32* null) ; error[inline-asm]: the constraint of argument 1 is indirect, so it must be a pointer with 'elementtype'
  ret void
}
; ----
; flags: --llvm=13
define void @f() {
  call void asm "", "*m"(i32* elementtype(i32) null) ; error[llvm-version]: 'elementtype' on an operand of inline asm needs LLVM 14
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  call void asm "", "*m"(i32* elementtype(i32) null)
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  call void asm "", "@2ab"(i8 1) ; error[inline-asm]: constraint 1 of this asm, "@2ab", is malformed
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  call void asm "", "@2ab"(i8 1)
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  callbr void asm "", ""() to label %b [label %c]
c:
  ret void
b:
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  callbr void asm "", ""() to label %b [label %c] ; error[call]: the blockaddress of this indirect target is not among the arguments
c:
  ret void
b:
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  callbr void asm "", "X"(i8* blockaddress(@f, %c)) to label %b [label %c]
c:
  ret void
b:
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  callbr void asm "", "X"(i8* blockaddress(@f, %c)) to label %b [label %c] ; error[inline-asm]: the constraints have 0 labels, but this callbr has 1 indirect target
c:
  ret void
b:
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  %v = callbr i32 asm "", "=r"() to label %b [] ; error[llvm-version]: a result of callbr needs LLVM 11
b:
  ret void
}
; ----
; flags: --llvm=11
define void @f() {
  %v = callbr i32 asm "", "=r"() to label %b []
b:
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  callbr void asm "", "X"(label %b) to label %b [] ; error[call]: this argument of callbr is a label, expected a blockaddress
b:
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  callbr void asm "", "X"(label %b) to label %b []
b:
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  callbr void asm "", "X"(i8* blockaddress(@f, %b)) to label %b [label %b] ; error[call]: this callbr has the target %b twice
b:
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  call void undef() [ "ptrauth"(i64 0) ]
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  call void undef() [ "ptrauth"(i64 0) ] ; error[operand-bundle]: the bundle "ptrauth" has the wrong operands, expected an i32 literal and an i64
  ret void
}
; ----
; flags: --llvm=13
define void @f() {
  %v = call i8* undef() [ "clang.arc.attachedcall"(i64 0) ]
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  %v = call i8* undef() [ "clang.arc.attachedcall"(i64 0) ] ; error[operand-bundle]: the bundle "clang.arc.attachedcall" has the wrong operands, expected objc_retainAutoreleasedReturnValue, objc_claimAutoreleasedReturnValue or objc_unsafeClaimAutoreleasedReturnValue
  ret void
}
; ----
; flags: --llvm=15
define void @f() {
  %v = load i8*, i8** null, !nonnull !{i8 0}
  ret void
}
; ----
; flags: --llvm=16
define void @f() {
  %v = load i8*, i8** null, !nonnull !{i8 0} ; error[metadata]: this node is used as !nonnull, which takes an empty node
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  br label %b, !prof !{}
b:
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  br label %b, !prof !{} ; error[metadata]: this node is used as !prof, which takes "branch_weights", "VP" or "unknown", and then its data
b:
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  %p = inttoptr i32 1 to i8*, !dereferenceable !{i64 1} ; error[llvm-version]: !dereferenceable on inttoptr needs LLVM 10
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  %p = inttoptr i32 1 to i8*, !dereferenceable !{i64 1}
  ret void
}
; ----
; flags: --llvm=13
define void @f() {
  %v = load i8, i8* null, !noalias !{i8 0}
  ret void
}
; ----
; flags: --llvm=14
define void @f() {
  %v = load i8, i8* null, !noalias !{i8 0} ; error[metadata]: this list of alias scopes holds something that is no node
  ret void
}
; ----
; flags: --llvm=14
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"a", i32 1} ; error[llvm-version]: a module flag with the behaviour 8 (min) needs LLVM 15
; ----
; flags: --llvm=15
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"a", i32 1}
; ----
; flags: --llvm=7
!llvm.commandline = !{!0}
!0 = !{}
; ----
; flags: --llvm=8
!llvm.commandline = !{!0}
!0 = !{} ; error[metadata]: this node is listed in !llvm.commandline, which takes nodes of one string
; ----
; flags: --llvm=8
declare !dbg !0 void @f() ; error[llvm-version]: !dbg on a declaration needs LLVM 9
!0 = !DISubprogram(isDefinition: false)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=9
declare !dbg !0 void @f()
!0 = !DISubprogram(isDefinition: false)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=15
define void @f() !dbg !0 {
  call void @g() ; error[debug-info]: this call has no location, but both @g and its caller have debug info
  ret void
}
declare !dbg !1 void @g()
!0 = distinct !DISubprogram(unit: !9)
!1 = !DISubprogram(isDefinition: false)
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=16
define void @f() !dbg !0 {
  call void @g()
  ret void
}
declare !dbg !1 void @g()
!0 = distinct !DISubprogram(unit: !9)
!1 = !DISubprogram(isDefinition: false)
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=9
define void @f() !dbg !0 {
  call void @llvm.dbg.value(metadata i8 0, metadata !1, metadata !DIExpression()), !dbg !DILocation(scope: !0) ; error[debug-info]: this expression is empty, but the variable's type has DIFlagBlockByrefStruct
  ret void
}
declare void @llvm.dbg.value(metadata, metadata, metadata)
!0 = distinct !DISubprogram(unit: !9)
!1 = !DILocalVariable(scope: !0, type: !DICompositeType(tag: DW_TAG_structure_type, flags: DIFlagBlockByrefStruct))
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=11
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_class_type) ; error[llvm-version]: a class or union without 'file:' needs LLVM 12
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=12
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_class_type)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=13
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_namelist) ; error[llvm-version]: a type with DW_TAG_namelist needs LLVM 14
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=14
!n = !{!0}
!0 = !DICompositeType(tag: DW_TAG_namelist)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=12
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_set_type, baseType: null) ; error[llvm-version]: a type with DW_TAG_set_type needs LLVM 13
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=13
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_set_type, baseType: null)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=8
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: null, dwarfAddressSpace: 1) ; error[llvm-version]: 'dwarfAddressSpace:' on an rvalue reference needs LLVM 9
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=9
!n = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: null, dwarfAddressSpace: 1)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=11
!n = !{!0}
!0 = !DIBasicType(tag: DW_TAG_string_type) ; error[llvm-version]: a type with DW_TAG_string_type needs LLVM 12
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=12
!n = !{!0}
!0 = !DIBasicType(tag: DW_TAG_string_type)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=11
!n = !{!0}
!0 = !DIBasicType(flags: DIFlagBigEndian | DIFlagLittleEndian) ; error[llvm-version]: a !DIBasicType with both byte orders needs LLVM 12
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=12
!n = !{!0}
!0 = !DIBasicType(flags: DIFlagBigEndian | DIFlagLittleEndian)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=10
!n = !{!0}
!0 = !DIGlobalVariable(name: "a", isDefinition: false) ; error[llvm-version]: a !DIGlobalVariable without 'type:' needs LLVM 11
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=11
!n = !{!0}
!0 = !DIGlobalVariable(name: "a", isDefinition: false)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=12
!n = !{!0}
!0 = !DISubrange(count: !DIExpression()) ; error[llvm-version]: a !DIExpression as the 'count:' of a subrange needs LLVM 13
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=13
!n = !{!0}
!0 = !DISubrange(count: !DIExpression())
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=7
!n = !{!0}
!0 = !DILocalVariable(scope: !DISubprogram(isDefinition: false), type: !DISubroutineType(types: null))
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=8
!n = !{!0}
!0 = !DILocalVariable(scope: !DISubprogram(isDefinition: false), type: !DISubroutineType(types: null)) ; error[debug-info]: the 'type:' of this !DILocalVariable is a !DISubroutineType, expected a type other than !DISubroutineType
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=12
!n = !{!0}
!0 = !DIExpression(DW_OP_LLVM_entry_value, 1, DW_OP_deref) ; error[debug-info]: in this !DIExpression, DW_OP_LLVM_entry_value must be the only operation
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=13
!n = !{!0}
!0 = !DIExpression(DW_OP_LLVM_entry_value, 1, DW_OP_deref)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=10
define void @f() !dbg !0 {
  ret void, !dbg !DILocation(scope: !1)
}
!0 = distinct !DISubprogram(unit: !9)
!1 = distinct !DISubprogram(name: "f", unit: !9)
!llvm.dbg.cu = !{!9}
!9 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
