; Constraint strings.
; Each alternative ties apart, and apart from a constraint without alternatives.
define void @f(ptr %p) {
  %v0 = call i8 asm "", "=r|m,r|0,0"(i8 1, i8 1)
  %v1 = call i8 asm "", "=r|m,0|r,r|0"(i8 1, i8 1)
  %v2 = call i8 asm "", "=r,00,r"(i8 1, i8 1)
  %v3 = call i8 asm "", "=^ab,@2ab,%{a}"(i8 1, i8 1)
  ret void
}
; ----
define void @f(ptr %p) {
  %v0 = call i8 asm "", "=r|m,0|r,0|r"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "0|r", is malformed
  %v1 = call i8 asm "", "=r,0|r,r"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 2 of this asm, "0|r", is malformed
  %v2 = call i8 asm "", "=r|m,r|r|0,r"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 2 of this asm, "r|r|0", is malformed
  %v3 = call i8 asm "", "=r,r,1"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "1", is malformed
  %v4 = call i8 asm "", "=r,r,5"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "5", is malformed
  %v5 = call i8 asm "", "=r,r,^a"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "^a", is malformed
  %v6 = call i8 asm "", "=r,r,@2a"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "@2a", is malformed
  %v7 = call i8 asm "", "=r,r,{a"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "{a", is malformed
  %v8 = call i8 asm "", "=r,r,&r"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "&r", is malformed
  %v9 = call i8 asm "", "=r,r,%"(i8 1, i8 1) ; error[inline-asm]@17-22: constraint 3 of this asm, "%", is malformed
  %v10 = call i8 asm "", "=r,r,r,~r"(i8 1, i8 1) ; error[inline-asm]@18-23: constraint 4 of this asm, "~r", is malformed
  %v11 = call i8 asm "", "=r,~{a},r,r"(i8 1, i8 1) ; error[inline-asm]@18-23: in the constraints of this asm, an input or label follows a clobber
  ret void
}
; ----
define void @f(ptr %p) {
  %a = call { i8, i8 } asm "", "=r,=r"()
  %b = call { i8 } asm "", "=r"() ; error[inline-asm]@20-25: the constraints have 1 output, but the call gives { i8 }
  call void (...) asm "", ""() ; error[inline-asm]@19-24: inline asm cannot be variadic
  call void asm "", "r"(ptr elementtype(i8) %p) ; error[inline-asm]@25-46: argument 1 has 'elementtype', but its constraint is not indirect
  ret void
}
; ----
define void @f(ptr %p) {
  callbr void asm unwind "", ""() to label %a [] ; error[inline-asm]@15-27: the asm of a callbr cannot unwind
a:
  ret void
}
