; String attributes.
declare void @f(ptr "no-jump-tables"="maybe") ; error[attribute]@21-36: "no-jump-tables" is "maybe", expected "true" or "false"
declare "less-precise-fpmad"="1" i8 @g() ; error[attribute]@9-28: "less-precise-fpmad" is "1", expected "true" or "false"
declare void @h(ptr "frame-pointer"="x" "branch-target-enforcement"="x" "no-jump-tables"="true")
; ----
; The finding is in the group that holds the string.
declare void @f() #0 #1
declare void @g() #1
attributes #0 = { "other" }
attributes #1 = { nounwind "warn-stack-size"="-1" } ; error[attribute]@28-44: "warn-stack-size" is "-1", expected a number of at most 32 bits
; ----
; LLVM checks only the first name of a list.
declare float @f0(float, ptr) "vector-function-abi-variant"="_ZGVnN2vv_f,_ZGVnN4v_f"
declare float @f1(float, ptr) "vector-function-abi-variant"="_ZGVsMxvl4a8_f(g)"
declare { float, float } @f2(i1, i32) "vector-function-abi-variant"="_ZGVrNxuls0_f"
declare void @f3(double) "vector-function-abi-variant"="_ZGVsNxv_f"
declare void @f4(i8) "vector-function-abi-variant"="_ZGV_LLVM_N2Ln1_f(g)"
; ----
declare float @f0(float) "vector-function-abi-variant"="_ZGVnNxv_f" ; error[attribute]@26-54: "_ZGVnNxv_f" is not the name of a vector variant of a function of type
declare float @f1(fp128) "vector-function-abi-variant"="_ZGVsNxv_f" ; error[attribute]@26-54: "_ZGVsNxv_f" is not the name of a vector variant of a function of type
declare void @f2(float) "vector-function-abi-variant"="_ZGVsNxu_f" ; error[attribute]@25-53: "_ZGVsNxu_f" is not the name of a vector variant of a function of type
declare { float, i1 } @f3(float) "vector-function-abi-variant"="_ZGVsNxv_f" ; error[attribute]@34-62: "_ZGVsNxv_f" is not the name of a vector variant of a function of type {
declare void @f4(i8) "vector-function-abi-variant"="_ZGVnN2va3_f" ; error[attribute]@22-50: "_ZGVnN2va3_f" is not the name of a vector variant of a function of type
declare void @f5(i8) "vector-function-abi-variant"="_ZGVnN2ls_f" ; error[attribute]@22-50: "_ZGVnN2ls_f" is not the name of a vector variant of a function of type
declare void @f6(i8) "vector-function-abi-variant"="_ZGVnX2v_f" ; error[attribute]@22-50: "_ZGVnX2v_f" is not the name of a vector variant of a function of type
declare void @f7(i8) "vector-function-abi-variant"="_ZGV_LLVM_N2v_f" ; error[attribute]@22-50: "_ZGV_LLVM_N2v_f" is not the name of a vector variant of a function of
declare void @f8(i8) "vector-function-abi-variant"="f" ; error[attribute]@22-50: "f" is not the name of a vector variant of a function of type void (i8)
; ----
; flags: --llvm=22
declare void @f(ptr, ...) "modular-format"="printf,1,0,a,b" ; error[attribute]@27-42: "modular-format" is "printf,1,0,a,b", expected a kind, the positions of
declare void @g(ptr, ...) "modular-format"="printf,2,2,a,b"
declare void @h(ptr, ...) "modular-format"="printf,0,2,a,b"
declare void @i() "aarch64_zt0_undef" ; error[attribute]@19-37: "aarch64_zt0_undef" is for calls, not for functions
; ----
; flags: --llvm=23
declare void @f(ptr, ...) "modular-format"="printf,1,0,a,b"
declare void @g(ptr, ...) "modular-format"="printf,2,2,a,b"
declare void @h(ptr, ...) "modular-format"="printf,0,2,a,b" ; error[attribute]@27-42: "modular-format" is "printf,0,2,a,b", expected a kind, the positions of
declare void @i() "aarch64_zt0_undef"
; ----
declare void @f() "aarch64_zt0_undef" ; warning[needs-llvm-23]@19-37: "aarch64_zt0_undef" on a function needs LLVM 23
; ----
; flags: --llvm=21
declare void @f() "unsafe-fp-math"="x" ; error[attribute]@19-34: "unsafe-fp-math" is "x", expected "true" or "false"
declare void @g() "frame-pointer"="non-leaf-no-reserve" ; error[llvm-version]@19-33: "frame-pointer"="non-leaf-no-reserve" needs LLVM 22
declare void @h() "target-features"="a" "modular-format"="a"
; ----
; flags: --llvm=18
declare void @f() "frame-pointer"="reserved" ; error[llvm-version]@19-33: "frame-pointer"="reserved" needs LLVM 19
declare void @g() "branch-target-enforcement" ; error[attribute]@19-45: "branch-target-enforcement" is "", expected "true" or "false"
declare void @h() "aarch64_pstate_za_new" "aarch64_pstate_za_shared" ; error[attribute]@43-68: "aarch64_pstate_za_new" and "aarch64_pstate_za_shared" exclude each other
declare void @i(ptr byval(i8) align 32768) ; error[llvm-version]@31-35: an alignment above 16384 on a 'byval' parameter needs LLVM 19
; ----
; flags: --llvm=18
declare void @f(ptr byval([4294967296 x i8])) "sign-return-address-key"="a_key" "denormal-fp-math"="x"
; ----
; flags: --llvm=19
declare void @f({ float, float } nofpclass(nan)) ; error[llvm-version]@34-42: 'nofpclass' on a struct needs LLVM 20
declare void @llvm.g(i8 immarg range(i8 1, 3)) ; warning[unknown-intrinsic]@14-20: @llvm.g is no intrinsic that LLVM knows, so calls of it cannot be compiled ; error[llvm-version]@32-36: 'range' on an 'immarg' parameter needs LLVM 21
; ----
; flags: --llvm=16
declare void @f() vscale_range(3, 5) "vector-function-abi-variant"="x"
; ----
; flags: --llvm=19
declare { float, float } @f(float) "vector-function-abi-variant"="_ZGVsMxv_f" ; error[attribute]@36-64: "_ZGVsMxv_f" is not the name of a vector variant of a function of type {
; ----
; flags: --llvm=24
declare void @f() "mnop-mcount" ; error[attribute]: "mnop-mcount" requires "fentry-call"="true"
declare void @g() "mrecord-mcount" "fentry-call"="false" ; error[attribute]: "mrecord-mcount" requires
declare void @h() "mnop-mcount" "mrecord-mcount" "fentry-call"="true"
; ----
; flags: --llvm=23
declare void @f() "mnop-mcount"
