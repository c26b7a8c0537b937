; Convergence control.
define void @f() {
  %t = call token @llvm.experimental.convergence.anchor()
  call void @g() ; error[convergence]@3-6: this call of @g is convergent and has no token, but others in this
  ret void
}
declare void @g() convergent
; ----
define void @f() convergent {
  br label %a
a:
  %t = call token @llvm.experimental.convergence.entry() ; error[convergence]@8-11: this call of @llvm.experimental.convergence.entry is not in the entry
  ret void
}
declare void @g() convergent
; ----
define void @f() {
  %t = call token @llvm.experimental.convergence.loop() ; error[convergence]@8-11: this call of @llvm.experimental.convergence.loop lacks the bundle
  ret void
}
declare void @g() convergent
; ----
define void @f() {
  call void @g() [ "convergencectrl"(token none) ] ; error[operand-bundle]@38-47: the bundle "convergencectrl" has the wrong operands, expected the
  ret void
}
declare void @g() convergent
; ----
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor()
  call void @g() [ "convergencectrl"(token %a) ]
  call void @g() [ "convergencectrl"(token %b) ] ; error[convergence]@38-45: this call of @g uses a token whose region has ended: convergence
  ret void
}
declare void @g() convergent
; ----
define void @f() {
  %t = call token @llvm.experimental.convergence.anchor()
  br label %l
l:
  call void @g() [ "convergencectrl"(token %t) ] ; error[convergence]@38-45: this call of @g uses a token from outside its cycle, which only
  br label %l
}
declare void @g() convergent
; ----
define void @f() {
  %t = call token @llvm.experimental.convergence.anchor()
  br label %l
l:
  %h = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
  call void @g() [ "convergencectrl"(token %h) ]
  br label %l
}
declare void @g() convergent
; ----
define void @f() {
  %t = call token @llvm.experimental.convergence.anchor()
  br label %l
l:
  br label %m
m:
  %h = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ] ; error[convergence]@8-11: this call of @llvm.experimental.convergence.loop does not dominate
  br label %l
}
declare void @g() convergent
; ----
define void @f(i1 %c) {
  %t = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %l, label %m
l:
  %h = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ] ; error[convergence]@8-11: this call of @llvm.experimental.convergence.loop does not dominate
  br label %m
m:
  br label %l
}
declare void @g() convergent
