; What LLVM 24 adds, drops and checks anew, each beside what LLVM 23 says of it.
; flags: --llvm=24
declare nofreeobj ptr @f()
; ----
; flags: --llvm=23
declare nofreeobj ptr @f() ; error[llvm-version]: 'nofreeobj' needs LLVM 24
; ----
; flags: --llvm=24
declare wasm_emscripten_invokecc void @f()
; ----
; flags: --llvm=23
declare wasm_emscripten_invokecc void @f() ; error[llvm-version]: 'wasm_emscripten_invokecc' needs LLVM 24
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = addrspacecast nonnull ptr %p to ptr addrspace(1)
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = addrspacecast nonnull ptr %p to ptr addrspace(1) ; error[llvm-version]: 'nonnull' on addrspacecast needs LLVM 24
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load atomic elementwise <2 x i8>, ptr %p monotonic, align 2
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load atomic elementwise <2 x i8>, ptr %p monotonic, align 2 ; error[llvm-version]: 'elementwise' on a load or store needs LLVM 24
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = atomicrmw xchg ptr %p, <2 x ptr> poison monotonic
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = atomicrmw xchg ptr %p, <2 x ptr> poison monotonic ; error[llvm-version]: atomicrmw xchg on a whole vector needs LLVM 24
  ret void
}
; ----
; flags: --llvm=24
define void @f(b32 %b) {
  %x = bitextract i8, b32 %b, i32 8
  ret void
}
; ----
; flags: --llvm=23
define void @f(b32 %b) {
  %x = bitextract i8, b32 %b, i32 8 ; error[llvm-version]: 'bitextract' needs LLVM 24
  ret void
}
; ----
; flags: --llvm=24
define void @f(b32 %b) {
  %x = bitinsert b32 %b, half 1.0, i32 8
  ret void
}
; ----
; flags: --llvm=23
define void @f(b32 %b) {
  %x = bitinsert b32 %b, half 1.0, i32 8 ; error[llvm-version]: 'bitinsert' needs LLVM 24
  ret void
}
; ----
; flags: --llvm=24
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) {
  %x = alloca i8, addrspace(13)
  ret void
}
; ----
; flags: --llvm=23
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p) {
  %x = alloca i8, addrspace(13) ; error[llvm-version]: an alloca in address space 13 of an AMD GPU needs LLVM 24
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load i8, ptr %p, !noalias !0
  ret void
}
!0 = !{!1}
!1 = !{!1, !2}
!2 = !{!2, i1 true, !"name"}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load i8, ptr %p, !noalias !0
  ret void
}
!0 = !{!1}
!1 = !{!1, !2}
!2 = !{!2, i1 true, !"name"} ; error[llvm-version]: an i1 in an alias domain needs LLVM 24
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  call void %p(), !alloc_token !0
  ret void
}
!0 = !{!"T", i1 true, !"f"}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void %p(), !alloc_token !0
  ret void
}
!0 = !{!"T", i1 true, !"f"} ; error[llvm-version]: a function's name in !alloc_token needs LLVM 24
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  call void %p(), !callee_type !{!0}
  ret void
}
!0 = !{!"_ZTSFvvE"}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  call void %p(), !callee_type !{!0}
  ret void
}
!0 = !{!"_ZTSFvvE"} ; error[llvm-version]: a name in !callee_type that does not end in ".generalized" needs LLVM 24
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DIProperty(name: "x")
; ----
; flags: --llvm=23
!named = !{!0}
!0 = !DIProperty(name: "x") ; error[llvm-version]: '!DIProperty' needs LLVM 24
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DIExpression(DW_OP_lit5)
; ----
; flags: --llvm=23
!named = !{!0}
!0 = !DIExpression(DW_OP_lit5) ; error[debug-info]: DW_OP_lit5 is no operation
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = atomicrmw elementwise add ptr %p, <2 x i4> poison monotonic
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = atomicrmw elementwise add ptr %p, <2 x i4> poison monotonic ; error[llvm-version]: 'elementwise' on lanes of less than a byte was last read by LLVM 23
  ret void
}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = va_arg ptr %p, { i8 }
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = va_arg ptr %p, { i8 } ; error[llvm-version]: va_arg of a struct or an array was last read by LLVM 23
  ret void
}
; ----
; flags: --llvm=23
define void @f() {
  call void @f() [ "tag"(label %next) ]
  br label %next
next:
  ret void
}
; ----
; flags: --llvm=24
define void @f() {
  call void @f() [ "tag"(label %next) ] ; error[llvm-version]: a label in an operand bundle was last read by LLVM 23
  br label %next
next:
  ret void
}
; ----
; flags: --llvm=23
declare void @f() hot cold
; ----
; flags: --llvm=24
declare void @f() hot cold ; error[llvm-version]: 'hot' together with 'cold' was last read by LLVM 23
; ----
; flags: --llvm=23
declare void @f(ptr byval(<vscale x 1 x i8>))
; ----
; flags: --llvm=24
declare void @f(ptr byval(<vscale x 1 x i8>)) ; error[llvm-version]: 'byval' of a scalable type was last read by LLVM 23
; ----
; flags: --llvm=23
target triple = "amdgcn-amd-amdhsa"
@g = external addrspace(13) global i8
; ----
; flags: --llvm=24
target triple = "amdgcn-amd-amdhsa"
@g = external addrspace(13) global i8 ; error[llvm-version]: a variable in address space 13 of an AMD GPU was last read by LLVM 23
; ----
; flags: --llvm=23
declare void @f() "sign-return-address-harden"="none"
; ----
; flags: --llvm=24
declare void @f() "sign-return-address-harden"="none" ; error[llvm-version]: "sign-return-address-harden" without signing was last read by LLVM 23
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load i8, ptr %p, !noalias !0
  ret void
}
!0 = !{!1}
!1 = !{!1, !2}
!2 = !{!2, !"name"}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load i8, ptr %p, !noalias !0
  ret void
}
!0 = !{!1}
!1 = !{!1, !2}
!2 = !{!2, !"name"} ; error[llvm-version]: an alias domain without an i1 was last read by LLVM 23
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load i8, ptr %p, !tbaa !0
  ret void
}
!0 = !{!"int", !1}
!1 = !{!"root"}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load i8, ptr %p, !tbaa !0
  ret void
}
!0 = !{!"int", !1} ; error[llvm-version]: a scalar type as a TBAA tag was last read by LLVM 23
!1 = !{!"root"}
; ----
; flags: --llvm=23
!named = !{!0}
!0 = !{!"llvm.loop.vectorize.predicate.enable", i1 true}
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !{!"llvm.loop.vectorize.predicate.enable", i1 true} ; error[llvm-version]: an operand of this loop hint was last read by LLVM 23
; ----
; flags: --llvm=23
define void @f() !prof !0 {
  ret void
}
!0 = !{!"synthetic_function_entry_count", i64 1}
; ----
; flags: --llvm=24
define void @f() !prof !0 {
  ret void
}
!0 = !{!"synthetic_function_entry_count", i64 1} ; error[llvm-version]: "synthetic_function_entry_count" was last read by LLVM 23
; ----
; flags: --llvm=23
!named = !{!0}
!0 = !DINamespace(scope: !1)
!1 = distinct !DINamespace(scope: !1)
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DINamespace(scope: !1)
!1 = distinct !DINamespace(scope: !1) ; error[llvm-version]: a scope that lies within itself was last read by LLVM 23
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load i8, ptr %p, !tbaa.struct !0
  ret void
}
!0 = !{i64 4, i64 4, null, i64 0, i64 4, null}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load i8, ptr %p, !tbaa.struct !0
  ret void
}
!0 = !{i64 4, i64 4, null, i64 0, i64 4, null} ; error[metadata]: in the order of the offsets
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load i8, ptr %p, !tbaa.struct !0
  ret void
}
!0 = !{i64 4, i64 4}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load i8, ptr %p, !tbaa.struct !0
  ret void
}
!0 = !{i64 4, i64 4} ; error[metadata]: a tag or null for each field
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  fence acquire, !tbaa.struct !0
  ret void
}
!0 = !{i64 0, i64 4, !{!1, !1, i64 0}}
!1 = !{!"int", !{!"root"}}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  fence acquire, !tbaa.struct !0 ; error[metadata]: memory accesses and calls
  ret void
}
!0 = !{i64 0, i64 4, !{!1, !1, i64 0}}
!1 = !{!"int", !{!"root"}}
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = load i8, ptr %p, !amdgpu.cfs !0
  ret void
}
!0 = !{i32 4}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load i8, ptr %p, !amdgpu.cfs !0
  ret void
}
!0 = !{i32 4} ; error[metadata]: one i32 from 0 to 3
; ----
; flags: --llvm=23
define void @f(ptr %p) {
  %x = inttoptr <2 x i64> poison to <2 x ptr>, !nofreeobj !{}
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = inttoptr <2 x i64> poison to <2 x ptr>, !nofreeobj !{} ; error[metadata]: an inttoptr that gives a pointer
  ret void
}
; ----
; flags: --llvm=23
!named = !{!0}
!0 = !{!"llvm.loop.align", i32 3}
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !{!"llvm.loop.align", i32 3} ; error[metadata]: a power of two
; ----
; flags: --llvm=23
!named = !{!0}
!0 = !DIExpression(DW_OP_reg0, DW_OP_stack_value, DW_OP_deref)
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DIExpression(DW_OP_reg0, DW_OP_stack_value, DW_OP_deref) ; error[debug-info]: may be followed only by
; ----
; flags: --llvm=23
declare void @f() "tail-pad-to-size"="x"
; ----
; flags: --llvm=24
declare void @f() "tail-pad-to-size"="x" ; error[attribute]: a number of at most 32 bits
; ----
; flags: --llvm=23
declare void @f() "ptrauth-returns" "sign-return-address-harden"="x"
; ----
; flags: --llvm=24
declare void @f() "ptrauth-returns" "sign-return-address-harden"="x" ; error[attribute]: none or load-return-address
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"float-abi", !"ieeequad"}
; ----
; flags: --llvm=24
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"float-abi", !"ieeequad"} ; error[module-flag]: "soft" or "hard"
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"thread-model", !"single"}
; ----
; flags: --llvm=24
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"thread-model", !"single"} ; error[module-flag]: with the behaviour 1
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"exception-model", !"aix"}
; ----
; flags: --llvm=24
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"exception-model", !"aix"} ; error[module-flag]: none, dwarf
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"long-double-type", !"half"}
; ----
; flags: --llvm=24
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"long-double-type", !"half"} ; error[module-flag]: float, double
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"target-abi", !""}
; ----
; flags: --llvm=24
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"target-abi", !""} ; error[module-flag]: not empty
; ----
; flags: --llvm=23
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdgpu.xnack", i32 2}
; ----
; flags: --llvm=24
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdgpu.xnack", i32 2} ; error[module-flag]: 0 or 1
; ----
; flags: --llvm=24
declare void @f(i8 nofreeobj) ; error[attribute]: nofreeobj
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = zext nonnull i8 1 to i16 ; error[instruction]: does not take the flag 'nonnull'
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = addrspacecast noundef ptr %p to ptr addrspace(1) ; error[instruction]: does not take the flag 'noundef'
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load elementwise <2 x i8>, ptr %p ; error[atomic]: not atomic
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  store atomic elementwise i8 0, ptr %p monotonic, align 1 ; error[atomic]: a vector, since
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  store atomic elementwise <vscale x 2 x i8> poison, ptr %p monotonic, align 1 ; error[atomic]: fixed size
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load atomic elementwise <2 x i8>, ptr %p seq_cst, align 2 ; error[atomic]: seq_cst
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = bitextract i8, i32 0, i32 0 ; error[type-mismatch]: a byte type
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = bitextract i8, b32 0, i64 0 ; error[type-mismatch]: i32
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = bitextract <2 x i8>, b32 0, i32 0 ; error[type-mismatch]: expected an integer
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = bitinsert b32 0, ptr %p, i32 0 ; error[type-mismatch]: wider than b32
  ret void
}
; ----
; flags: --llvm=24
target triple = "amdgcn-amd-amdhsa"
define void @f(i32 %n) {
  %x = alloca i8, i32 %n, addrspace(13) ; error[instruction]: address space 5
  ret void
}
; ----
; flags: --llvm=24
define void @f(ptr %p) {
  %x = load i8, ptr %p, !noalias !0
  ret void
}
!0 = !{!1}
!1 = !{!1, !2}
!2 = !{!2, i8 1} ; error[metadata]: alias domain
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DILayerLocList() ; error[debug-info]: one or more !DILayerLoc
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DILayerLocList(!{}) ; error[debug-info]: one or more !DILayerLoc
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DILayerLoc(file: !9, kind: "") ; error[debug-info]: an empty 'kind:'
!9 = !DIFile(filename: "a", directory: "")
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DIProperty(backing_storage: !DIDerivedType(tag: DW_TAG_typedef, baseType: null)) ; error[debug-info]: no DW_TAG_member
; ----
; flags: --llvm=24
!named = !{!0}
!0 = !DIStringType(charType: !{}) ; error[debug-info]: expected a type
; ----
; flags: --llvm=23
declare void @f(i8 nofree)
; ----
; flags: --llvm=24
declare void @f(<2 x ptr> nofree) ; error[llvm-version]: 'nofree' on a parameter that is no pointer was last read by LLVM 23
