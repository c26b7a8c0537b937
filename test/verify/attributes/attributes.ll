; Attributes of parameters, results and functions.
declare void @f(ptr sret(i8), ptr sret(i8)) ; error[attribute]@35-38: 'sret' may be on only one parameter
; ----
declare void @f(i8, i8, ptr sret(i8)) ; error[attribute]@29-32: 'sret' must be on the first or second parameter
; ----
declare i8 @f(ptr sret(i8)) ; error[attribute]@19-22: 'sret' needs a function that returns void
; ----
declare i8 @f(i8, ptr sret(i8)) ; error[attribute]@23-26: 'sret' needs a function that returns void
; ----
declare void @f(ptr byval(i8) inreg) ; error[attribute]@31-35: 'byval' and 'inreg' exclude each other
; ----
declare void @f(ptr sret(i8) inreg)
; ----
declare void @f(ptr inalloca(i8), i8) ; error[attribute]@21-28: 'inalloca' must be on the last parameter
; ----
declare void @f(ptr byval([4294967296 x i8])) ; error[attribute]@21-25: 'byval' names the type [4294967296 x i8], which takes 4 GiB or more
; ----
%T = type opaque
declare void @f(ptr sret(%T))
; ----
declare void @f(i8 zeroext signext) ; error[attribute]@28-34: 'zeroext' and 'signext' exclude each other
; ----
declare void @f(i8 zeroext noext)
; ----
declare void @f(<2 x i8> zeroext) ; error[attribute]@26-32: 'zeroext' cannot apply to <2 x i8>: it applies only to an integer
; ----
declare void @f(i8 nest) ; error[attribute]@20-23: 'nest' cannot apply to i8: it applies only to a pointer
; ----
declare void @f(i8 swiftself)
; ----
declare i16 @f(i8 returned) ; error[attribute]@19-26: 'returned' needs a parameter of the type that is returned
; ----
declare <2 x i8> @f(<1 x i16> returned)
; ----
declare void @f(i8 immarg) ; error[attribute]@20-25: 'immarg' is only for intrinsics
; ----
declare void @f(ptr elementtype(i8)) ; error[attribute]@21-31: 'elementtype' is only for calls of intrinsics and inline asm
; ----
declare void @f(i8 range(i16 0, 1)) ; error[attribute]@20-24: this range is of i16, expected i8
; ----
declare void @f(<2 x ptr> align 4)
; ----
declare void @f(<2 x ptr> nonnull) ; error[attribute]@27-33: 'nonnull' cannot apply to <2 x ptr>: it applies only to a pointer
; ----
declare void @f(i8 nofpclass(nan)) ; error[attribute]@20-28: 'nofpclass' cannot apply to i8: it applies only to a floating-point type
; ----
declare noundef void @f() ; error[attribute]@9-15: 'noundef' cannot apply to void: it applies only to a value
; ----
declare void @f() optnone ; error[attribute]@19-25: 'optnone' requires 'noinline'
; ----
declare void @f() noinline optnone optsize ; error[attribute]@36-42: 'optnone' and 'optsize' exclude each other
; ----
declare void @f() builtin ; error[attribute]@19-25: 'builtin' is for calls, not for functions
; ----
declare void @f() jumptable ; error[attribute]@19-27: 'jumptable' needs a function that is unnamed_addr
; ----
declare void @f(ptr) allocsize(0) ; error[attribute]@22-30: 'allocsize' names parameter 0, counted from 0, which is not an integer
; ----
declare void @f(i8) allocsize(0, 1) ; error[attribute]@21-29: 'allocsize' names parameter 1, counted from 0, which does not exist
; ----
declare void @f() allockind("alloc,free") ; error[attribute]@19-27: 'allockind' must say exactly one of alloc, realloc and free
; ----
declare void @f() vscale_range(4, 2) ; error[attribute]@19-30: 'vscale_range' runs from 4 down to 2
; ----
declare void @f() vscale_range(3) ; error[attribute]@19-30: 'vscale_range' has the bound 3, expected a power of two
; ----
declare void @f() #0
attributes #0 = { "frame-pointer"="some" } ; error[attribute]@19-33: "frame-pointer" is "some", expected all, non-leaf,
; ----
declare void @f() "no-jump-tables"="maybe" ; error[attribute]@19-34: "no-jump-tables" is "maybe", expected "true" or "false"
; ----
declare void @f() "warn-stack-size"="-1" ; error[attribute]@19-35: "warn-stack-size" is "-1", expected a number of at most 32 bits
; ----
; flags: --llvm=22
declare void @f() "denormal-fp-math"="ieee,flush" ; error[attribute]@19-36: "denormal-fp-math" is "ieee,flush", expected one or two of ieee,
; ----
declare void @f() "target-features"="+a,b" ; error[attribute]@19-35: "target-features" is "+a,b", expected features that start with + or
; ----
declare void @f() "target-features"="+a," ; error[attribute]@19-35: "target-features" is "+a,", expected features that start with + or -,
; ----
declare void @f() "sign-return-address-key"="a_key" ; error[attribute]@19-43: "sign-return-address-key" requires "sign-return-address"
; ----
declare void @f() "aarch64_in_za" "aarch64_out_za" ; error[attribute]@35-50: "aarch64_in_za" and "aarch64_out_za" exclude each other
; ----
declare void @f(i8) "modular-format"="printf,1,2" ; error[attribute]@21-36: "modular-format" is "printf,1,2", expected a kind, the positions of
; ----
declare void @f(ptr, ...) "modular-format"="printf,1,2,impl,name,float"
; ----
declare void @f(ptr) "modular-format"="printf,1,5,impl,name,float" ; error[attribute]@22-37: "modular-format" is "printf,1,5,impl,name,float", expected a kind,
; ----
declare void @f() "alloc-variant-zeroed"="g" ; error[attribute]@19-40: "alloc-variant-zeroed" names @g, which lacks allockind("zeroed")
declare void @g()
; ----
define void @f(i8 %x) {
  call void @f(i8 0) "vector-function-abi-variant"="_ZGV_LLVM_N2v_f(v)"
  ret void
}
; ----
define void @f(i8 %x) {
  call void @f(i8 0) "vector-function-abi-variant"="_ZGV_LLVM_N2vv_f(v)" ; error[attribute]@22-50: "_ZGV_LLVM_N2vv_f(v)" is not the name of a vector variant of a
  ret void
}
; ----
define void @f(i8 %x) naked {
  %y = add i8 %x, 1 ; error[function]@12-16: %x is a parameter of a naked function, which cannot use its parameters
  %reported_once = add i8 %x, 2
  ret void
}
; ----
declare void @f() personality ptr null ; error[function]@19-29: @f has a personality but no body
; ----
declare token @f() ; error[function]@15-16: @f returns token, which only an intrinsic can
; ----
declare void @f(metadata) ; error[function]@17-24: @f takes metadata, which only an intrinsic can
; ----
declare !prof !{!"function_entry_count", i64 1} void @f() ; error[metadata]: @f is a declaration, and so cannot have !prof
; ----
define void @f() !prof !{!"count", i64 1} { ; error[metadata]: this node is used as a function's !prof, which takes
  ret void
}
; ----
define void @f() !kcfi_type !{i64 1} { ; error[metadata]: this node is used as !kcfi_type, which takes one i32
  ret void
}
; ----
declare amdgpu_kernel i8 @f() ; error[calling-convention]@26-27: @f has the convention amdgpu_kernel, which needs the result type void
; ----
declare amdgpu_vs void @f(ptr byval(i8)) ; error[calling-convention]@27-39: @f has the convention amdgpu_vs, which passes nothing on the stack
; ----
declare x86_intrcc void @f(ptr) ; error[calling-convention]@28-30: @f has the convention x86_intrcc, which needs 'byval' on the first
; ----
declare amdgpu_gfx_whole_wave void @f(i8) ; error[calling-convention]@36-37: @f has the convention amdgpu_gfx_whole_wave, which needs a first
; ----
declare void @f() "alloc-variant-zeroed"="g" "alloc-family"="a" ; error[attribute]@19-40: "alloc-variant-zeroed" names @g, which has another "alloc-family"
declare void @g() allockind("alloc,zeroed")
