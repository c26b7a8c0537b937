; Convergence tokens in cycles.
; Nested loops, each with its heart.
define void @f(i1 %c) convergent {
  %e = call token @llvm.experimental.convergence.entry()
  br label %outer
outer:
  %o = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %e) ]
  br label %inner
inner:
  %i = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %o) ]
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %end
end:
  ret void
}
; ----
; A token skips a level.
define void @f(i1 %c) convergent {
  %e = call token @llvm.experimental.convergence.entry()
  br label %outer
outer:
  br label %inner
inner:
  %i = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %e) ] ; error[convergence]@8-11: this call of @llvm.experimental.convergence.loop does not dominate all of
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %end
end:
  ret void
}
; ----
; The cycle has a second entry, into an inner cycle.
define void @f(i1 %c) convergent {
  %e = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %a, label %side
side:
  br label %b
a:
  %t = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %e) ] ; error[convergence]@8-11: this call of @llvm.experimental.convergence.loop does not dominate all of
  br label %b
b:
  br i1 %c, label %b, label %a
}
; ----
; A region that is open on only one way in has ended.
define void @f(i1 %c) convergent {
  %e = call token @llvm.experimental.convergence.entry()
  %t0 = call token @llvm.experimental.convergence.anchor()
  %t1 = call token @llvm.experimental.convergence.anchor()
  %t2 = call token @llvm.experimental.convergence.anchor()
  %t3 = call token @llvm.experimental.convergence.anchor()
  %t4 = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %a, label %b
a:
  call void @g() [ "convergencectrl"(token %t1) ]
  %u0 = call token @llvm.experimental.convergence.anchor()
  %u1 = call token @llvm.experimental.convergence.anchor()
  %u2 = call token @llvm.experimental.convergence.anchor()
  %u3 = call token @llvm.experimental.convergence.anchor()
  br label %b
b:
  call void @g() [ "convergencectrl"(token %t2) ] ; error[convergence]@38-46: this call of @g uses a token whose region has ended: convergence regions
  call void @g() [ "convergencectrl"(token %t1) ]
  ret void
}
declare void @g() convergent
; ----
; flags: --llvm=20
define void @f(ptr %p) {
  %t = call token @llvm.experimental.convergence.anchor()
  call void %p() [ "convergencectrl"(token %t) ] ; error[llvm-version]@20-36: a convergence token on a call that is not 'convergent' needs LLVM 21
  ret void
}
