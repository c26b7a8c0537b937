; to: 22 21
; writes: ptr captures(none), ptr readonly captures(address)
; to: 20 16
; writes: declare void @f(ptr nocapture, ptr readonly)
; notes: <stdin>:7: note: rewritten 'captures(none)' -> 'nocapture' (2 times)
; notes: widened any other 'captures'
declare void @f(ptr captures(none), ptr readonly captures(address))
declare void @g(ptr captures(none))
; ----
; to: 16
; from: 16
; writes: ptr nocapture
; to: 22
; same
declare void @f(ptr nocapture)
; ----
; to: 22
; writes: memory(argmem: read, target_mem0: write, target_mem1: write)
; to: 21
; writes: memory(argmem: read, inaccessiblemem: write)
; writes: memory(errnomem: write)
; notes: widened 'target_mem'
; to: 20 16
; writes: memory(argmem: read, inaccessiblemem: write)
; writes: memory(write, argmem: none, inaccessiblemem: none)
; writes: memory(read, inaccessiblemem: none)
; notes: widened 'errnomem'
declare void @state() memory(argmem: read, target_mem: write)
declare void @errno() memory(errnomem: write)
declare void @narrow() memory(read, inaccessiblemem: none, errnomem: none, target_mem: none)
; ----
; to: 23
; from: 19
; writes: memory(inaccessiblemem: write, target_mem: write)
; notes: widened an older 'inaccessiblemem'
; to: 21 16
; from: 19
; writes: memory(inaccessiblemem: write)
declare void @state() memory(inaccessiblemem: write)
; ----
; to: 22 16
; writes: { "denormal-fp-math"="preserve-sign,ieee" "nooutline" }
; writes: { "denormal-fp-math-f32"="positive-zero,positive-zero" }
; writes: { "denormal-fp-math"="dynamic,dynamic" "denormal-fp-math-f32"="ieee,ieee" }
; notes: rewritten 'denormal_fpenv'
declare void @both() denormal_fpenv(preservesign|ieee) nooutline
declare void @single() denormal_fpenv(float: positivezero)
declare void @double() denormal_fpenv(dynamic, float: ieee)
; ----
; to: 23
; writes: { nooutline denormal_fpenv(preservesign|ieee) }
; writes: { denormal_fpenv(float: positivezero) }
; lacks: denormal-fp-math
declare void @both() "denormal-fp-math"="preserve-sign,ieee" "nooutline"
define void @single() "denormal-fp-math-f32"="positive-zero" {
  call void @both() "denormal-fp-math"="dynamic"
  ret void
}
; ----
; to: 22
; writes: ptr dead_on_return dead_on_unwind writable initializes((0, 4)), ptr, i8 noext
; notes: dropped 'dead_on_return' with a size
; notes: dropped 'flatten'
; to: 16
; writes: declare i32 @f(ptr, ptr, i8, float)\n
; notes: dropped 'range'
declare range(i32 0, 4) i32 @f(ptr dead_on_return dead_on_unwind writable initializes((0, 4)), ptr dead_on_return(4), i8 noext, float nofpclass(nan)) flatten noipa nocreateundeforpoison nodivergencesource optdebug coro_elide_safe coro_only_destroy_when_complete
; ----
; to: 21
; writes: "frame-pointer"="reserved"
; writes: "frame-pointer"="non-leaf"
; writes: !"frame-pointer", i32 1}
; to: 18
; writes: "frame-pointer"="all"
declare void @f() "frame-pointer"="reserved"
declare void @g() "frame-pointer"="non-leaf-no-reserve"
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"frame-pointer", i32 4}
; ----
; to: 19
; refuses: @f: the attribute 'sanitize_type' needs LLVM 20
; refuses: @g: the attribute 'sanitize_type' needs LLVM 20
; refuses: @h: the attribute 'sanitize_alloc_token' needs LLVM 22
declare void @f() sanitize_type
declare void @g() sanitize_type
declare void @h() sanitize_alloc_token
; ----
; to: 19
; writes: declare { float, float } @f({ float, float }, float nofpclass(nan))\n
; writes: call { float, float } @f({ float, float } zeroinitializer, float 0.000000e+00)\n
; to: 20
; writes: nofpclass(inf) { float, float } @f
; writes: vector-function-abi-variant
declare nofpclass(inf) { float, float } @f({ float, float } nofpclass(nan), float nofpclass(nan))
define void @g(float %x) {
  %pair = call nofpclass(inf) { float, float } @f({ float, float } zeroinitializer, float 0.0)
  %again = call { float, float } @h(float %x) "vector-function-abi-variant"="_ZGVsMxv_h(wide)"
  ret void
}
declare { float, float } @h(float)
; ----
; to: 22 23 16
; lacks: jumptable
; notes: dropped 'jumptable' on a call
declare void @g()
define void @f() {
  call void @g() jumptable
  ret void
}
; ----
; to: 21
; same
; to: 20 16
; refuses: declare: 'alignstack' on a result needs LLVM 21
declare alignstack(8) i32 @f()
