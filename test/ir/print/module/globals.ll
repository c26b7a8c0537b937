; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-p1:32:32-i64:64"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"

%0 = type { %"a b" }
%"a b" = type <{ i8 }>
%Opaque = type opaque

$c = comdat largest

@0 = private unnamed_addr constant %0 zeroinitializer, section "s", partition "p", align 2
@c = weak_odr hidden thread_local(initialexec) addrspace(1) externally_initialized global i8 1, comdat, !type !0
@o = external dllimport global %Opaque, code_model "large", no_sanitize_address
@t = external global target("spirv.Image", i8, 1)

@a = internal alias i8, getelementptr (i8, ptr @0, i64 1)

@i = ifunc void (), ptr @"r\01"

define linkonce_odr dso_local fastcc ptr @"r\01"() section "t" comdat($c) align 16 gc "shadow-stack" prefix i8 1 prologue i8 2 {
  ret ptr null
}

declare extern_weak cc999 void @w(i8, ...)

!0 = !{i64 0, !"t"}
