; Without --llvm, a file passes if LLVM 22 or LLVM 23 reads the whole of it.
@a = global float 0.1 ; warning[needs-llvm-23]@19-21: this floating-point literal needs LLVM 23
@b = global b8 1
declare void @f() noipa
; ----
; Only the verifier of 22 refuses this.
declare void @f() "denormal-fp-math"="flush" ; warning[needs-llvm-23]: needs LLVM 23
; ----
; To 22 this is a target type like any other, which no global may have.
@a = global target("wasm.externref") zeroinitializer ; warning[needs-llvm-23]: for LLVM 22, there is no zeroinitializer
; ----
declare void @f(target("wasm.externref"))
; ----
; Only 22 reads this.
@a = global double 1.0e999
; ----
; A mixture gets the errors of the release that has fewer.
@a = global b8 1 ; warning[needs-llvm-23]: the byte type needs LLVM 23
@b = global b16 1
@c = global double 1.0e999 ; error[constant]@20-26: 1.0e999 is beyond the range of double
; ----
@a = global b8 1 ; error[llvm-version]@13-14: the byte type needs LLVM 23
@b = global double 1.0e999
@c = global double 1.0e-999
; ----
; A plain mistake does not hide the release.
@a = global b8 1 ; warning[needs-llvm-23]: the byte type needs LLVM 23
@b = global ptr @missing ; error[undefined-name]: @missing
; ----
; flags: --llvm=23
declare void @f() denormal_fpenv(ieee,)
declare void @g() denormal_fpenv(float: ieee,) ; error[syntax]@45-45: found ',', expected ')'
declare void @h() memory(target_mem: read, write) ; error[mem-syntax]@44-48: the default access 'write' follows a location
@a = global i64 bitcast (b64 bitcast (ptr @a to b64) to i64) ; error[type-mismatch]@17-23: joins these two bitcasts into one from ptr to i64
