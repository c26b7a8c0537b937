target datalayout = "i32:3" ; error[data-layout]: the data layout has 'i32:3', expected
; ----
target datalayout = "i32:32:7" ; error[data-layout]: the data layout has 'i32:32:7', expected
; ----
target datalayout = "i32" ; error[data-layout]: the data layout has 'i32', expected SIZE:ABI or
; ----
target datalayout = "i0:8" ; error[data-layout]: the data layout has 'i0:8', expected
; ----
target datalayout = "i8:16" ; error[data-layout]: the data layout has 'i8:16', expected i8 to be aligned
; ----
target datalayout = "a" ; error[data-layout]: the data layout has 'a', expected a:ABI or
; ----
target datalayout = "p1x:32:32" ; error[data-layout]: the data layout has 'p1x:32:32', expected an address space, and then
; ----
target datalayout = "p1(G):32:32" ; error[data-layout]: the data layout has 'p1(G):32:32', expected a name other than
; ----
target datalayout = "p16777216:32:32" ; error[data-layout]: the data layout has 'p16777216:32:32', expected
; ----
target datalayout = "pu0:32:32" ; error[data-layout]: the data layout has 'pu0:32:32', expected the flags 'u' and 'e' only
; ----
target datalayout = "p:32" ; error[data-layout]: the data layout has 'p:32', expected p[SPACE]
; ----
target datalayout = "p:32:32:32:64" ; error[data-layout]: the data layout has 'p:32:32:32:64', expected an index no wider
; ----
target datalayout = "ni" ; error[data-layout]: the data layout has 'ni', expected ni:SPACE
; ----
target datalayout = "ni:0" ; error[data-layout]: the data layout has 'ni:0', expected an address space from 1
; ----
target datalayout = "n8:0" ; error[data-layout]: the data layout has 'n8:0', expected
; ----
target datalayout = "F8" ; error[data-layout]: the data layout has 'F8', expected 'Fi' or 'Fn'
; ----
target datalayout = "Ax" ; error[data-layout]: the data layout has 'Ax', expected
; ----
target datalayout = "G16777216" ; error[data-layout]: the data layout has 'G16777216', expected
; ----
target datalayout = "s0:64-Fi8-A5-G1-ni:7"
; ----
target datalayout = "p3:16:16"
define void @f(ptr addrspace(3) %p) {
  %fits = ptrtoaddr ptr addrspace(3) %p to i16
  %wide = ptrtoaddr ptr addrspace(3) %p to i64 ; error[type-mismatch]: an address of this pointer has 16 bits
  ret void
}
