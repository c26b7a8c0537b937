; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g({ i32, i32 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i32, i32 } zeroinitializer) ; warning[abi-aggregate]: @g gets each member of { i32, i32 } separately, but C passes this type packed into registers
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g({ float, float })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ float, float } zeroinitializer) ; warning[abi-aggregate]: packed
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g({ i64, double })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i64, double } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g({ i32, ptr })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i32, ptr } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g({ [2 x i16] })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ [2 x i16] } zeroinitializer) ; warning[abi-aggregate]: packed
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g({ i64, i64, i64 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i64, i64, i64 } zeroinitializer) ; warning[abi-aggregate]: in memory
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g([4000000000 x i8])
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g([4000000000 x i8] zeroinitializer) ; warning[abi-aggregate]: in memory
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g({})
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({} zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare { <2 x float>, float } @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call { <2 x float>, float } @g()
  store { <2 x float>, float } %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare { x86_fp80, x86_fp80 } @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call { x86_fp80, x86_fp80 } @g()
  store { x86_fp80, x86_fp80 } %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare { i32, i32 } @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call { i32, i32 } @g() ; warning[abi-aggregate]: C returns this type packed
  store { i32, i32 } %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare { i32, i32 } @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call { i32, i32 } @g()
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare { i64, i64, i64 } @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call { i64, i64, i64 } @g() ; warning[abi-aggregate]: in memory
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare { i64, i64, i64, i64 } @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call { i64, i64, i64, i64 } @g()
  store { i64, i64, i64, i64 } %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare void @g({ i32, i32 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i32, i32 } zeroinitializer) ; warning[abi-aggregate]: as one integer
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare void @g({ double })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ double } zeroinitializer) ; warning[abi-aggregate]: as one integer
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare void @g({ ptr })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ ptr } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare void @g({ ptr, i64 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ ptr, i64 } zeroinitializer) ; warning[abi-aggregate]: in memory
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g({ float, float })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ float, float } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g([4 x double])
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g([4 x double] zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g([2 x i64])
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g([2 x i64] zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g({ i64, double })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i64, double } zeroinitializer) ; warning[abi-aggregate]: integer registers
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g({ float, double })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ float, double } zeroinitializer) ; warning[abi-aggregate]: integer registers
  ret void
}
; ----
; flags: -Wall
target triple = "arm64-apple-macosx14"
declare void @g({ i8, i8 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i8, i8 } zeroinitializer) ; warning[abi-aggregate]: integer registers
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare { i64, i64, i64, i64 } @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call { i64, i64, i64, i64 } @g() ; warning[abi-aggregate]: in memory
  store { i64, i64, i64, i64 } %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare [9 x i64] @g()
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  %r = call [9 x i64] @g()
  store [9 x i64] %r, ptr %p
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @_ZN3geo4draw17h0123456789abcdefE({ i32, i32 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @_ZN3geo4draw17h0123456789abcdefE({ i32, i32 } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @geo.draw({ i32, i32 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @geo.draw({ i32, i32 } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "i686-linux-gnu"
declare void @g({ i32, i32 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i32, i32 } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
declare void @g({ i32, i32 })
define void @f(ptr %p, i32 %n, i64 %w, double %d, float %x) {
  call void @g({ i32, i32 } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(ptr byval({ i32, i32 }))
define void @f(ptr %p) {
  call void @g(ptr byval({ i32, i32 }) %p) ; warning[abi-aggregate]: uses 'byval' for { i32, i32 }, but C does not
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(ptr sret({ i32, i32 }))
define void @f(ptr %p) {
  call void @g(ptr sret({ i32, i32 }) %p) ; warning[abi-aggregate]: uses 'sret'
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(ptr byval({ i64, i64, i64 }))
define void @f(ptr %p) {
  call void @g(ptr byval({ i64, i64, i64 }) %p)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(ptr byval(<{ i8, i32 }>))
define void @f(ptr %p) {
  call void @g(ptr byval(<{ i8, i32 }>) %p)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(ptr dead_on_unwind sret({ ptr }))
define void @f(ptr %p) {
  call void @g(ptr dead_on_unwind sret({ ptr }) %p)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(i64, i64, i64, i64, i64, ptr byval({ i64, i64 }))
define void @f(ptr %p) {
  call void @g(i64 0, i64 0, i64 0, i64 0, i64 0, ptr byval({ i64, i64 }) %p)
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(i64, i64, i64, i64, i64, { i64, i64 })
define void @f(ptr %p) {
  call void @g(i64 0, i64 0, i64 0, i64 0, i64 0, { i64, i64 } zeroinitializer) ; warning[abi-aggregate]: once the registers run out
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-linux-gnu"
declare void @g(i64, i64, i64, i64, { i64, i64 })
define void @f(ptr %p) {
  call void @g(i64 0, i64 0, i64 0, i64 0, { i64, i64 } zeroinitializer)
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g(ptr byval({ i64, i64, i64 }))
define void @f(ptr %p) {
  call void @g(ptr byval({ i64, i64, i64 }) %p) ; warning[abi-aggregate]: uses 'byval'
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g(ptr sret({ i64, i64, i64 }))
define void @f(ptr %p) {
  call void @g(ptr sret({ i64, i64, i64 }) %p)
  ret void
}
; ----
; flags: -Wall
target triple = "aarch64-linux-gnu"
declare void @g(ptr sret({ double, double, double }))
define void @f(ptr %p) {
  call void @g(ptr sret({ double, double, double }) %p) ; warning[abi-aggregate]: uses 'sret'
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare void @g(ptr sret({ i32, i32 }))
define void @f(ptr %p) {
  call void @g(ptr sret({ i32, i32 }) %p) ; warning[abi-aggregate]: uses 'sret'
  ret void
}
; ----
; flags: -Wall
target triple = "x86_64-pc-windows-msvc"
declare void @g(ptr sret({ i64, i64 }))
define void @f(ptr %p) {
  call void @g(ptr sret({ i64, i64 }) %p)
  ret void
}
