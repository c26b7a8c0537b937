; Linkage, visibility, DLL storage and comdats.
declare internal void @f() ; error[global]@9-16: the declaration @f has internal linkage, expected external or
; ----
define extern_weak void @f() { ; error[global]@8-18: the function @f has extern_weak linkage, which is for declarations
  ret void
}
; ----
define common void @f() { ; error[global]@8-13: the function @f has common linkage, which only a variable can have
  ret void
}
; ----
@g = appending global i8 0 ; error[global]@6-14: the variable @g has appending linkage, which only an array can have
; ----
@g = internal hidden global i8 0 ; error[global]@6-13: the variable @g has internal linkage, and so cannot have a visibility
; ----
@g = private dllexport global i8 0 ; error[global]@14-22: @g is private, and so cannot be dllexport
; ----
@g = hidden dllexport global i8 0 ; error[global]@13-21: @g is hidden, and so cannot be dllexport
; ----
@g = protected dllexport global i8 0
; ----
@g = external dso_local dllimport global i8 ; error[global]@25-33: @g is dso_local, and so cannot be dllimport
; ----
@g = dllimport global i8 0 ; error[global]@6-14: @g is defined here, and so cannot be dllimport
; ----
@g = available_externally dllimport global i8 0
; ----
@g = common constant i8 0 ; error[global]@6-11: the constant @g has common linkage, which is for variables that can
; ----
$g = comdat any
@g = available_externally global i8 0, comdat ; error[global]@40-45: @g is available_externally, and so cannot be in a comdat
; ----
$f = comdat any
declare void @f() comdat ; error[global]@19-24: @f is a declaration, and so cannot be in a comdat
; ----
target triple = "x86_64-pc-windows-msvc"
$g = comdat any
@g = private global i8 0, comdat ; error[global]@6-12: the comdat key @g has private linkage, which COFF does not allow
; ----
$g = comdat any
@g = private global i8 0, comdat
; ----
@g = external global <vscale x 2 x i8> ; error[global]@1-2: the variable @g has type <vscale x 2 x i8>, whose size is not fixed
; ----
%T = type opaque
@g = global %T undef ; error[constant]: there is no undef of type %T
; ----
@g = external global target("unknown") ; error[global]@1-2: the variable @g has type target("unknown"), which is or holds a
; ----
@llvm.used = global [1 x ptr] [ptr @g] ; error[global]@1-10: the special array @llvm.used has external linkage, expected appending
@g = global i8 0
; ----
@llvm.used = appending global [1 x ptr] zeroinitializer ; error[global]@41-55: @llvm.used is zeroinitializer, expected a list of globals
; ----
@llvm.used = appending global [0 x ptr] [] ; error[global]@41-42: @llvm.used is poison, expected a list of globals
; ----
@llvm.used = appending global [1 x ptr] [ptr @0] ; error[global]@41-48: @llvm.used holds @0, expected a variable, function or alias with a
@0 = global i8 0
; ----
@llvm.used = appending global [1 x ptr] [ptr @g]
@g = global ptr @llvm.used ; error[global]@17-26: @llvm.used is for the linker alone, and cannot be referred to
; ----
@llvm.global_ctors = appending global [0 x { i64, ptr, ptr }] zeroinitializer ; error[global]@1-18: the entries of @llvm.global_ctors have type { i64, ptr, ptr },
; ----
@g = global ptr dso_local_equivalent @g ; error[constant]@17-36: dso_local_equivalent names @g, expected a function
; ----
@g = global ptr no_cfi @g
; ----
@g = global ptr blockaddress(@f, %entry) ; error[constant]@17-28: this takes the address of the entry block of @f, which nothing may
define void @f() {
entry:
  ret void
}
; ----
@g = global ptr @llvm.trap ; error[intrinsic]@17-26: this takes the address of the intrinsic @llvm.trap, which can only be
declare void @llvm.trap()
; ----
@g = global ptr @llvm.unheard.of ; error[intrinsic]@17-32: this takes the address of the intrinsic @llvm.unheard.of, which can
declare void @llvm.unheard.of() ; warning[unknown-intrinsic]: @llvm.unheard.of is no intrinsic that LLVM knows, so calls of it
; ----
@g = global i8 0, !associated !{ptr @g} ; error[metadata]: the !associated of @g names @g itself, expected another global
; ----
@g = global i8 0, !associated !{i8 1} ; error[metadata]: this node is used as !associated, which takes one pointer to a global
; ----
@g = external global i8, !absolute_symbol !{i64 -1, i64 -1}
; ----
@g = external global i8, !absolute_symbol !{i32 0, i32 1} ; error[metadata]: this node is used as !absolute_symbol, which takes pairs of bounds of type i64
; ----
@g = global i8 0, !implicit.ref !{ptr @g} ; error[metadata]: the !implicit.ref of @g names @g itself, expected another global
; ----
@g = external global i8, !implicit.ref !{ptr @h} ; error[metadata]: @g is a declaration, and so cannot have !implicit.ref
@h = global i8 0
; ----
@g = global i8 0, !dbg !{} ; error[debug-info]: the !dbg of @g is !{...}, expected a !DIGlobalVariableExpression
; ----
@g = global i8 0, code_model "large", section "a"
