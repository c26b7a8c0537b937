; Syntax that came or went up to LLVM 16, in a release on each side of the change.
; flags: --llvm=11
@g = global i32 poison ; error[llvm-version]: 'poison' needs LLVM 12
; ----
; flags: --llvm=12
@g = global i32 poison
; ----
; flags: --llvm=8
declare void @f(<vscale x 1 x i32>) ; error[llvm-version]: a scalable vector needs LLVM 9
; ----
; flags: --llvm=9
declare void @f(<vscale x 1 x i32>)
; ----
; flags: --llvm=11
declare void @f({ <vscale x 1 x i8> }) ; error[llvm-version]: a scalable vector in a struct needs LLVM 12
; ----
; flags: --llvm=12
declare void @f({ <vscale x 1 x i8> })
; ----
; flags: --llvm=12
define void @f(i32* %p) {
  %v = atomicrmw add i32* %p, i32 1 monotonic, align 4 ; error[llvm-version]: an alignment on atomicrmw or cmpxchg needs LLVM 13
  ret void
}
; ----
; flags: --llvm=13
define void @f(i32* %p) {
  %v = atomicrmw add i32* %p, i32 1 monotonic, align 4
  ret void
}
; ----
; flags: --llvm=11
declare void @f(i32* byval)
; ----
; flags: --llvm=12
declare void @f(i32* byval) ; error[llvm-version]: 'byval' without a type was last read by LLVM 11
; ----
; flags: --llvm=8
declare void @f(i32* byval(i32)) ; error[llvm-version]: a type on 'byval' needs LLVM 9
; ----
; flags: --llvm=9
declare void @f(i32* byval(i32))
; ----
; flags: --llvm=11
declare void @f(i32* sret)
; ----
; flags: --llvm=12
declare void @f(i32* sret) ; error[llvm-version]: 'sret' without a type was last read by LLVM 11
; ----
; flags: --llvm=11
declare void @f(i32* sret(i32)) ; error[llvm-version]: a type on 'sret' needs LLVM 12
; ----
; flags: --llvm=12
declare void @f(i32* sret(i32))
; ----
; flags: --llvm=12
declare void @f(i32* inalloca)
; ----
; flags: --llvm=13
declare void @f(i32* inalloca) ; error[llvm-version]: 'inalloca' without a type was last read by LLVM 12
; ----
; flags: --llvm=12
declare void @f(i32* inalloca(i32)) ; error[llvm-version]: a type on 'inalloca' needs LLVM 13
; ----
; flags: --llvm=13
declare void @f(i32* inalloca(i32))
; ----
; flags: --llvm=9
declare void @f(i32* nofree) ; error[llvm-version]: 'nofree' on a parameter needs LLVM 10
; ----
; flags: --llvm=10
declare void @f(i32* nofree)
; ----
; flags: --llvm=10
declare void @f(i32* align(4)) ; error[llvm-version]: 'align(N)' needs LLVM 11
; ----
; flags: --llvm=11
declare void @f(i32* align(4))
; ----
; flags: --llvm=12
declare void @f(i32* alignstack(4)) ; error[llvm-version]: 'alignstack' on a parameter needs LLVM 13
; ----
; flags: --llvm=13
declare void @f(i32* alignstack(4))
; ----
; flags: --llvm=9
declare void @f(i32 %0) ; error[llvm-version]: a number as the name of a parameter needs LLVM 10
; ----
; flags: --llvm=10
declare void @f(i32 %0)
; ----
; flags: --llvm=8
define void @f() {
  br label %1 ; error[undefined-name]: this function has no block %1
1:
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  br label %1
1:
  ret void
}
; ----
; flags: --llvm=7
declare void @f() addrspace(1) ; error[llvm-version]: an address space on a function or call needs LLVM 8
; ----
; flags: --llvm=8
declare void @f() addrspace(1)
; ----
; flags: --llvm=7
define void @f() {
  call addrspace(0) void undef() ; error[llvm-version]: an address space on a function or call needs LLVM 8
  ret void
}
; ----
; flags: --llvm=8
define void @f() {
  call addrspace(0) void undef()
  ret void
}
; ----
; flags: --llvm=15
@g = addrspace("A") global i32 0 ; error[llvm-version]: a name as an address space needs LLVM 16
; ----
; flags: --llvm=16
@g = addrspace("A") global i32 0
; ----
; flags: --llvm=8
define void @f() {
  %v = select fast i1 true, float 0.0, float 1.0 ; error[llvm-version]: a fast-math flag on select needs LLVM 9
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  %v = select fast i1 true, float 0.0, float 1.0
  ret void
}
; ----
; flags: --llvm=9
define void @f() {
  br label %b
b:
  %v = phi fast float [ 0.0, %0 ] ; error[llvm-version]: a fast-math flag on phi needs LLVM 10
  ret void
}
; ----
; flags: --llvm=10
define void @f() {
  br label %b
b:
  %v = phi fast float [ 0.0, %0 ]
  ret void
}
; ----
; flags: --llvm=12
define void @f() {
  call void asm unwind "", ""() ; error[llvm-version]: 'unwind' on inline asm needs LLVM 13
  ret void
}
; ----
; flags: --llvm=13
define void @f() {
  call void asm unwind "", ""()
  ret void
}
; ----
; flags: --llvm=8
@g = global i32 0, partition "a" ; error[llvm-version]: 'partition' needs LLVM 9
; ----
; flags: --llvm=9
@g = global i32 0, partition "a"
; ----
; flags: --llvm=14
@g = global i32 0, no_sanitize_address ; error[llvm-version]: a sanitizer's keyword on a variable needs LLVM 15
; ----
; flags: --llvm=15
@g = global i32 0, no_sanitize_address
; ----
; flags: --llvm=11
declare void @f()
@g = global void ()* dso_local_equivalent @f ; error[llvm-version]: 'dso_local_equivalent' needs LLVM 12
; ----
; flags: --llvm=12
declare void @f()
@g = global void ()* dso_local_equivalent @f
; ----
; flags: --llvm=13
declare void @f()
@g = global void ()* no_cfi @f ; error[llvm-version]: 'no_cfi' needs LLVM 14
; ----
; flags: --llvm=14
declare void @f()
@g = global void ()* no_cfi @f
; ----
; flags: --llvm=14
declare void @f() uwtable(sync) ; error[llvm-version]: a kind of 'uwtable' needs LLVM 15
; ----
; flags: --llvm=15
declare void @f() uwtable(sync)
; ----
; flags: --llvm=15
declare void @f() memory(none) ; error[llvm-version]: 'memory(...)' needs LLVM 16
; ----
; flags: --llvm=16
declare void @f() memory(none)
; ----
; flags: --llvm=15
declare void @f(target("a")) ; error[llvm-version]: a target type needs LLVM 16
; ----
; flags: --llvm=16
declare void @f(target("a"))
; ----
; flags: --llvm=12
$c = comdat noduplicates
; ----
; flags: --llvm=13
$c = comdat noduplicates ; error[llvm-version]: 'noduplicates' was last read by LLVM 12
; ----
; flags: --llvm=12
deplibs = ["a", "b"]
; ----
; flags: --llvm=13
deplibs = ["a", "b"] ; error[llvm-version]: 'deplibs' was last read by LLVM 12
; ----
; flags: --llvm=10
@g = global i32 0
target datalayout = "e"
; ----
; flags: --llvm=11
@g = global i32 0
target datalayout = "e" ; error[syntax]: found 'target' after a definition, but it must come before all of them
; ----
; flags: --llvm=13
@g = global i32 0, align 1073741824 ; error[llvm-version]: an alignment above 536870912 needs LLVM 14
; ----
; flags: --llvm=14
@g = global i32 0, align 1073741824
; ----
; flags: --llvm=13
@g = external global i16777215
; ----
; flags: --llvm=14
@g = external global i16777215 ; error[invalid-type]: this type is too wide, expected a width from 1 to 8388608 bits
; ----
; flags: --llvm=12
@g = external global x86_amx
; ----
; flags: --llvm=13
@g = external global x86_amx ; error[invalid-type]: x86_amx cannot be the type of a global variable
; ----
; flags: --llvm=10
%late = type { %later }
define void @f() {
  %p = alloca %late
  ret void
}
%later = type { i32 }
; ----
; flags: --llvm=11
%late = type { %later }
define void @f() {
  %p = alloca %late ; error[invalid-type]: %late has no size, but alloca needs one
  ret void
}
%later = type { i32 }
; ----
; flags: --llvm=12
!n = !{!0}
!0 = !{!DIArgList(i32 1)} ; error[llvm-version]: !DIArgList needs LLVM 13
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=13
!n = !{!0}
!0 = !{!DIArgList(i32 1)}
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=10
!n = !{!0}
!0 = !DIEnumerator(name: "a", value: 18446744073709551616) ; error[llvm-version]: an enumerator of over 64 bits needs LLVM 11
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=11
!n = !{!0}
!0 = !DIEnumerator(name: "a", value: 18446744073709551616)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=10
!n = !{!0}
!0 = !DISubrange(upperBound: 1) ; error[llvm-version]: a subrange without 'count:', or with a node as 'lowerBound:' needs LLVM 11 ; error[llvm-version]: 'upperBound:' on !DISubrange needs LLVM 11
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=11
!n = !{!0}
!0 = !DISubrange(upperBound: 1)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=7
!n = !{!0}
!0 = !DISubprogram(spFlags: 0) ; error[llvm-version]: 'spFlags:' needs LLVM 8
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=8
!n = !{!0}
!0 = !DISubprogram(spFlags: 0)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=14
!n = !{!0}
!0 = !DIGlobalVariable(isDefinition: false) ; error[llvm-version]: a !DIGlobalVariable without 'name:' needs LLVM 15
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=15
!n = !{!0}
!0 = !DIGlobalVariable(isDefinition: false)
!llvm.module.flags = !{!99}
!99 = !{i32 2, !"Debug Info Version", i32 3}
; ----
; flags: --llvm=7
target datalayout = "P1"
define void @f(void () addrspace(1)* %p, void ()* %q) {
  call void %p()
  call void %q()
  call void @g()
  ret void
}
declare void @g()
