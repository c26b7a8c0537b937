; The first bytes of a slot are the high part of an integer on a big-endian target.
; flags: -Wall
target datalayout = "E"
define void @f() {
  %slot = alloca i64
  store i32 1, ptr %slot
  %both = load i64, ptr %slot ; warning[ub-uninitialized]@21-29: this reads %slot where nothing has written a part of it
  %low = trunc i64 %both to i32
  udiv i32 1, %low
  ret void
}
